// Forms the pressure sets, which are sets of register units. With 16 registers of one unit each and
//
//   GPR = R0-R15    NoSP = R0-R14    Low = R0-R7    Args = R4-R11
//
// each class starts a set. NoSP is merged into GPR, since it is nearly as large. Low and Args
// overlap, and so add their union Low_with_Args. Sets are then merged once more, and sorted by
// size.
#include "ctblgen/target/register_pressure.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// A set is merged into a superset with fewer than this many further units.
enum { SIGNIFICANT_UNITS = 3 };

typedef struct Builder {
  Arena *arena, *scratch;
  const SubRegisters *model;
  const UnitWeights *units;
  uint32_t words;      // The size of a set of units.
  PressureSetVec sets; // Those found so far.
  Table known;         // Has their units as keys.
} Builder;

static uint32_t total_weight(const Builder *builder, const uint64_t *units) {
  uint32_t weight = 0;
  bitset_each (unit, units, builder->words)
    weight += builder->units->weights.items[unit];
  return weight;
}

// The real units of a class's registers.
static const uint64_t *class_units(const Builder *builder, const RegisterClass *rc,
                                   const uint64_t *artificial) {
  uint64_t *units = bitset_new(builder->scratch, builder->words);
  bitset_each (reg, rc->members, rc->end_word) {
    vec_each (const uint32_t, unit, builder->units->units[reg])
      bitset_add(units, *unit);
  }
  bitset_subtract(units, artificial, builder->words);
  return units;
}

// Adds a set for the caller to name, or returns NULL if there is one with these units.
static PressureSet *add_set(Builder *builder, const uint64_t *units) {
  bool added;
  const TableEntry *entry =
      table_insert(builder->arena, &builder->known, units, builder->words * sizeof *units, &added);
  if (!added)
    return NULL;
  vec_push(builder->arena, &builder->sets,
           (PressureSet){.units = (const uint64_t *)entry->key,
                         .count = bitset_count(units, builder->words)});
  return &vec_last(builder->sets);
}

// Sets with different weights, such as single and double registers, are kept apart.
static bool absorbs(const Builder *builder, const PressureSet *whole, const PressureSet *part) {
  uint32_t words = builder->words;
  if (!part->count || !bitset_is_subset(part->units, whole->units, words))
    return false;
  const uint32_t *weights = builder->units->weights.items;
  uint32_t weight = weights[bitset_next(part->units, words, 0)];
  while (!whole->units[words - 1])
    words--;
  uint32_t last = (words - 1) * 64 + bit_length(whole->units[words - 1]) - 1;
  return weight == weights[bitset_next(whole->units, words, 0)] && weight == weights[last];
}

// The first set that absorbs `part`, or NULL. `by_count` lists the sets of each size.
static PressureSet *find_absorber(const Builder *builder, const IndexVec *by_count,
                                  const PressureSet *part) {
  PressureSet *first = NULL;
  for (uint32_t count = part->count + 1; count < part->count + SIGNIFICANT_UNITS; count++) {
    vec_each (const uint32_t, at, by_count[count]) {
      PressureSet *whole = &builder->sets.items[*at];
      if (first && first < whole)
        break;
      if (absorbs(builder, whole, part))
        first = whole;
    }
  }
  return first;
}

// A merged set takes the shorter name, which is less likely to be that of an inferred class.
static void prune(Builder *builder) {
  PressureSetVec all = builder->sets;
  IndexVec *by_count =
      arena_array(builder->scratch, IndexVec, builder->units->weights.count + SIGNIFICANT_UNITS);
  for (uint32_t i = 0; i < all.count; i++)
    vec_push(builder->scratch, &by_count[all.items[i].count], i);
  bool *is_merged = arena_array(builder->scratch, bool, all.count);
  for (uint32_t i = 0; i < all.count; i++) {
    PressureSet *whole = find_absorber(builder, by_count, &all.items[i]);
    is_merged[i] = whole != NULL;
    if (whole && strlen(all.items[i].name) < strlen(whole->name))
      whole->name = all.items[i].name;
  }
  builder->sets = (PressureSetVec){0};
  builder->known = (Table){0};
  for (uint32_t i = 0; i < all.count; i++)
    if (!is_merged[i])
      add_set(builder, all.items[i].units)->name = all.items[i].name;
}

static void add_unions(Builder *builder) {
  uint32_t words = builder->words, count = builder->sets.count;
  uint64_t *both = bitset_new(builder->scratch, words);
  for (uint32_t i = 0; i < count; i++) {
    for (uint32_t j = i + 1; j < count; j++) {
      PressureSet a = builder->sets.items[i], b = builder->sets.items[j];
      if (!bitset_overlaps(a.units, b.units, words))
        continue;
      memcpy(both, a.units, words * sizeof *both);
      bitset_unite(both, b.units, words);
      PressureSet *set = add_set(builder, both);
      if (set)
        set->name = text_format(builder->arena, "%s_with_%s", a.name, b.name);
    }
  }
}

static bool is_smaller(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const PressureSet *)a)->count < ((const PressureSet *)b)->count;
}

static ClassPressure class_pressure(const Builder *builder, const RegisterClass *rc,
                                    const uint64_t *units) {
  ClassPressure pressure = {0};
  if (!rc->is_artificial) {
    pressure.limit = total_weight(builder, units);
    IndexVec first = builder->units->units[bitset_next(rc->members, rc->end_word, 0)];
    vec_each (const uint32_t, unit, first)
      pressure.weight += builder->units->weights.items[*unit];
  }
  if (rc->def && !value_is_unset(record_value(rc->def, "Weight")))
    pressure.weight = (uint32_t)record_int(rc->def, "Weight");
  if (rc->is_allocatable && !bitset_is_empty(units, builder->words))
    for (uint32_t set = 0; set < builder->sets.count; set++)
      if (bitset_is_subset(units, builder->sets.items[set].units, builder->words))
        vec_push(builder->arena, &pressure.sets, set);
  return pressure;
}

// Adds the sets of the classes that ask for one, and returns the units of every class.
static const uint64_t **add_class_sets(Builder *builder, const ClassHierarchy *hierarchy) {
  uint64_t *artificial = bitset_new(builder->scratch, builder->words);
  for (uint32_t unit = 0; unit < builder->model->units.count; unit++)
    if (builder->model->units.items[unit].is_artificial)
      bitset_add(artificial, unit);
  const uint64_t **units = arena_array(builder->scratch, const uint64_t *, hierarchy->count);
  for (uint32_t number = 0; number < hierarchy->count; number++) {
    const RegisterClass *rc = hierarchy->items[number];
    units[number] = class_units(builder, rc, artificial);
    if (!rc->is_allocatable || rc->is_artificial || !record_bool(rc->model, "GeneratePressureSet"))
      continue;
    PressureSet *set = add_set(builder, units[number]);
    if (set)
      set->name = rc->name;
  }
  if (!builder->sets.count)
    record_fatal(hierarchy->items[0]->model,
                 "there is no pressure set: at least one register class must be allocatable, have "
                 "a real register, and leave GeneratePressureSet on");
  return units;
}

static void *build(void *target, Arena *arena) {
  const SubRegisters *model = target_subregisters(target);
  const ClassHierarchy *hierarchy = target_class_hierarchy(target);
  RegisterPressure *pressure = arena_new(arena, RegisterPressure);
  pressure->units = weigh_units(arena, model, target_declared_classes(target));
  Builder builder = {arena, arena_create(arena), model, &pressure->units,
                     bitset_words(pressure->units.weights.count)};

  const uint64_t **units = add_class_sets(&builder, hierarchy);
  prune(&builder);
  add_unions(&builder);
  prune(&builder);
  vec_sort_stable(builder.scratch, &builder.sets, is_smaller, NULL);
  vec_each (PressureSet, set, builder.sets)
    set->limit = total_weight(&builder, set->units);
  pressure->sets = builder.sets;

  ClassPressure *classes = arena_array(arena, ClassPressure, hierarchy->count);
  for (uint32_t number = 0; number < hierarchy->count; number++)
    classes[number] = class_pressure(&builder, hierarchy->items[number], units[number]);
  pressure->classes = classes;
  arena_reset(builder.scratch);
  return pressure;
}

const RegisterPressure *target_register_pressure(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build, target);
}
