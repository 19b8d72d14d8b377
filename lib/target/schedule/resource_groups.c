// Using a resource also uses every group that holds all of it. Given
//
//   def P01  : ProcResGroup<[P0, P1]>;
//   def P12  : ProcResGroup<[P1, P2]>;
//   def P012 : ProcResGroup<[P0, P1, P2]>;
//
// P0 implies P01 and P012, and P01 implies P012. Without P012 the model would be wrong, since the
// scheduler needs some group to hold all of any two groups that overlap.
//
// Groups are found through the units that they list, so those that share none are never compared.
#include "resource_groups.h"

#include "ctblgen/support/sort.h"

typedef enum Closure { UNKNOWN, CLOSED, OPEN } Closure;

// A unit is known by its resource number. One that a group lists but the model does not have gets a
// number after those.
typedef struct Groups {
  Arena *arena;
  MachineModel *machine;
  IndexVec all;      // The numbers of the groups.
  IndexVec *units;   // By resource: a group's units, rising and distinct, or the resource alone.
  IndexVec *holders; // By unit: the groups that list it, rising.
  Closure *closed;   // By group: see `is_closed`.
} Groups;

static IndexVec read_units(const Groups *groups, const Record *group, Map *foreign) {
  const MachineModel *machine = groups->machine;
  IndexVec units = {0};
  RecordList members = record_defs(group, "Resources");
  vec_each (const Record *const, member, members) {
    const MapEntry *entry = map_find(&machine->resource_numbers, map_key(*member));
    if (!entry) {
      MapEntry *other = map_insert(groups->arena, foreign, map_key(*member), NULL);
      other->value.number = machine->resources.count + (uint64_t)(other - foreign->entries.items);
      entry = other;
    }
    vec_push(groups->arena, &units, (uint32_t)entry->value.number);
  }
  sort_indices(units.items, units.count);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < units.count; i++)
    if (!kept || units.items[i] != units.items[kept - 1])
      units.items[kept++] = units.items[i];
  units.count = kept;
  return units;
}

static Groups read_groups(Arena *arena, MachineModel *machine) {
  uint32_t count = machine->resources.count;
  Groups groups = {arena, machine, .units = arena_array(arena, IndexVec, count),
                   .closed = arena_array(arena, Closure, count)};
  Map foreign = {0};
  for (uint32_t number = 1; number < count; number++) {
    const Resource *resource = &machine->resources.items[number];
    if (resource->is_group) {
      vec_push(arena, &groups.all, number);
      groups.units[number] = read_units(&groups, resource->record, &foreign);
    } else {
      vec_push(arena, &groups.units[number], number);
    }
  }
  groups.holders = arena_array(arena, IndexVec, count + foreign.entries.count);
  vec_each (const uint32_t, group, groups.all) {
    vec_each (const uint32_t, unit, groups.units[*group])
      vec_push(arena, &groups.holders[*unit], *group);
  }
  return groups;
}

static bool lists_unit(IndexVec units, uint32_t unit) {
  uint32_t low = 0, high = units.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (units.items[middle] < unit)
      low = middle + 1;
    else
      high = middle;
  }
  return low < units.count && units.items[low] == unit;
}

static bool holds(const Groups *groups, uint32_t group, uint32_t resource) {
  IndexVec whole = groups->units[group], part = groups->units[resource];
  if (part.count > whole.count)
    return false;
  vec_each (const uint32_t, unit, part) {
    if (!lists_unit(whole, *unit))
      return false;
  }
  return true;
}

static void find_implied(const Groups *groups, uint32_t number) {
  // A group that holds the resource lists, in particular, its rarest unit.
  IndexVec candidates = groups->all;
  vec_each (const uint32_t, unit, groups->units[number]) {
    if (groups->holders[*unit].count < candidates.count)
      candidates = groups->holders[*unit];
  }
  vec_each (const uint32_t, group, candidates) {
    if (*group != number && holds(groups, *group, number))
      vec_push(groups->arena, &groups->machine->resources.items[number].implied, *group);
  }
}

// Whether a group holds every group that it overlaps, as one of all ports does.
static bool is_closed(const Groups *groups, uint32_t group) {
  Closure *known = &groups->closed[group];
  if (*known != UNKNOWN)
    return *known == CLOSED;
  *known = OPEN;
  vec_each (const uint32_t, unit, groups->units[group]) {
    vec_each (const uint32_t, other, groups->holders[*unit]) {
      // Each other group is tested once, at its first unit.
      uint32_t first = groups->units[*other].items[0];
      if (first == *unit ? !holds(groups, group, *other) : !lists_unit(groups->units[group], first))
        return false;
    }
  }
  *known = CLOSED;
  return true;
}

static bool have_common_group(const Groups *groups, uint32_t group, uint32_t other) {
  vec_each (const uint32_t, outer, groups->machine->resources.items[group].implied) {
    if (holds(groups, *outer, other))
      return true;
  }
  return holds(groups, group, other);
}

// Reports the first later group that overlaps this one wrongly.
static void check_overlaps(const Groups *groups, uint32_t group) {
  const Resource *resources = groups->machine->resources.items;
  vec_each (const uint32_t, outer, resources[group].implied) {
    if (is_closed(groups, *outer))
      return;
  }
  if (is_closed(groups, group))
    return;
  uint32_t wrong = UINT32_MAX;
  vec_each (const uint32_t, unit, groups->units[group]) {
    vec_each (const uint32_t, other, groups->holders[*unit]) {
      if (*other > group && *other < wrong && !have_common_group(groups, group, *other))
        wrong = *other;
    }
  }
  if (wrong == UINT32_MAX)
    return;
  const Record *first = resources[group].record, *second = resources[wrong].record;
  record_error(first, "the groups '%s' and '%s' overlap, but no group holds both", first->name,
               second->name);
  record_note(second, "'%s' is defined here", second->name);
}

void resource_groups_relate(Arena *arena, MachineModel *machine) {
  Groups groups = read_groups(arena, machine);
  for (uint32_t number = 1; number < machine->resources.count; number++)
    find_implied(&groups, number);
  vec_each (const uint32_t, group, groups.all)
    check_overlaps(&groups, *group);
}
