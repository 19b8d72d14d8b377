// Builds the table of subregister indices. Besides the defs of class SubRegIndex it holds two kinds
// that are made as registers need them:
//
//   composite      d1_then_hi selects `hi` of what `d1` selects
//   concatenation  hi_third selects the register that is made of `hi` and `third`
//
// The range of bits of such an index follows from those of its parts.
#include "ctblgen/target/subregister_indices.h"

#include "ctblgen/support/text.h"
#include "ctblgen/target/registers.h"

typedef enum Progress { UNVISITED, VISITING, VISITED } Progress;

static void update_has_offsets(const SubRegIndices *indices, SubRegIndex *index) {
  index->has_offsets = true;
  for (uint32_t mode = 0; mode < indices->mode_count; mode++)
    index->has_offsets &= index->ranges[mode].offset != UNKNOWN_BITS;
}

static uint16_t add_index(SubRegIndices *indices, const char *name, const char *name_space,
                          const Record *origin) {
  if (indices->all.count > MAX_SUBREG_INDICES)
    record_fatal(origin, "more than %d subregister indices are needed", MAX_SUBREG_INDICES);
  SubRegRange *ranges = arena_array(indices->arena, SubRegRange, indices->mode_count);
  for (uint32_t mode = 0; mode < indices->mode_count; mode++)
    ranges[mode] = (SubRegRange){UNKNOWN_BITS, UNKNOWN_BITS};
  vec_push(indices->arena, &indices->all,
           (SubRegIndex){.name = name,
                         .name_space = name_space,
                         .origin = origin,
                         .ranges = ranges,
                         .is_artificial = true,
                         .is_covered = true});
  return (uint16_t)subreg_index_count(indices);
}

static uint16_t read_bits(const Record *def, const char *field) {
  int64_t bits = record_int(def, field);
  if (bits < INT16_MIN || bits > UINT16_MAX)
    record_warning("truncated-range", def, "the %s of '%s' is %lld, which LLVM's 16 bits make %u",
                   field, def->name, (long long)bits, (uint16_t)bits);
  return (uint16_t)bits;
}

static void read_index(SubRegIndices *indices, Target *target, const Record *def) {
  const Modes *modes = target_modes(target);
  uint16_t number = add_index(indices, def->name, record_text(def, "Namespace"), def);
  SubRegIndex *index = &indices->all.items[number];
  const ModeSelect *select = NULL;
  if (target->release->subreg_ranges_go_by_mode)
    select = mode_select_find(modes, record_optional_def(def, "SubRegRanges"));
  for (uint32_t mode = 0; mode < modes->count; mode++) {
    const Record *chosen = select ? mode_select_get(select, mode) : NULL;
    const Record *source = chosen ? chosen : def;
    index->ranges[mode] =
        mode && !chosen ? index->ranges[DEFAULT_MODE]
                        : (SubRegRange){read_bits(source, "Offset"), read_bits(source, "Size")};
  }
  update_has_offsets(indices, index);
}

uint16_t subreg_index_of(const Map *numbers, const Record *def, const Record *user) {
  const MapEntry *entry = map_find(numbers, map_key(def));
  if (!entry)
    record_fatal(user, "'%s' is not a subregister index", def->name);
  return (uint16_t)entry->value.number;
}

static void read_relations(SubRegIndices *indices, const Map *numbers, uint16_t number) {
  SubRegIndex *index = &indices->all.items[number];
  const Record *def = index->origin;
  RecordList steps = record_defs(def, "ComposedOf");
  if (steps.count == 2) {
    uint16_t other = subreg_add_composite(indices, subreg_index_of(numbers, steps.items[0], def),
                                          subreg_index_of(numbers, steps.items[1], def), number);
    if (other)
      record_error(def, "'%s' and '%s' are both ComposedOf '%s' and '%s'", def->name,
                   indices->all.items[other].name, steps.items[0]->name, steps.items[1]->name);
  } else if (steps.count) {
    record_error(def, "the ComposedOf of '%s' must list exactly two indices", def->name);
  }
  RecordList parts = record_defs(def, "CoveringSubRegIndices");
  if (parts.count == 1)
    record_error(def, "the CoveringSubRegIndices of '%s' must list two or more indices", def->name);
  for (uint32_t i = 0; i < parts.count; i++)
    vec_push(indices->arena, &index->parts, subreg_index_of(numbers, parts.items[i], def));
}

SubRegIndices subreg_indices_read(Arena *arena, Target *target) {
  const Modes *modes = target_modes(target);
  SubRegIndices indices = {.arena = arena, .mode_count = modes->count};
  add_index(&indices, "", "", NULL);
  RecordList defs = records_derived(target->records, "SubRegIndex");
  for (uint32_t i = 0; i < defs.count; i++)
    read_index(&indices, target, defs.items[i]);
  const Map *numbers = subreg_index_numbers(target);
  for (uint32_t number = 1; number <= defs.count; number++)
    read_relations(&indices, numbers, (uint16_t)number);
  if (diag_failed())
    diag_stop();
  return indices;
}

SubRegIndices subreg_indices_copy(Arena *arena, const SubRegIndices *indices) {
  SubRegIndices copy = {.arena = arena, .mode_count = indices->mode_count};
  vec_append(arena, &copy.all, indices->all.items, indices->all.count);
  vec_each (SubRegIndex, index, copy.all) {
    ShortVec row = index->composed;
    index->composed = (ShortVec){0};
    vec_append(arena, &index->composed, row.items, row.count);
    index->ranges = arena_copy(arena, index->ranges, copy.mode_count * sizeof *index->ranges);
  }
  return copy;
}

uint16_t subreg_record_composite(SubRegIndices *indices, uint16_t first, uint16_t second,
                                 uint16_t result) {
  SubRegIndex *all = indices->all.items;
  for (uint32_t mode = 0; mode < indices->mode_count; mode++) {
    SubRegRange outer = all[first].ranges[mode], inner = all[second].ranges[mode];
    if (outer.offset == UNKNOWN_BITS || inner.offset == UNKNOWN_BITS ||
        all[result].ranges[mode].offset != UNKNOWN_BITS)
      continue;
    all[result].ranges[mode] = (SubRegRange){(uint16_t)(outer.offset + inner.offset), inner.size};
    update_has_offsets(indices, &all[result]);
  }
  ShortVec *row = &all[first].composed;
  while (row->count <= second)
    vec_push(indices->arena, row, 0);
  if (!row->items[second])
    row->items[second] = result;
  return row->items[second] == result ? 0 : row->items[second];
}

uint16_t subreg_composite(SubRegIndices *indices, uint16_t first, uint16_t second,
                          const Record *origin) {
  uint16_t result = subreg_compose(indices, first, second);
  if (result)
    return result;
  const SubRegIndex *all = indices->all.items;
  const char *name = text_format(indices->arena, "%s_then_%s", all[first].name, all[second].name);
  result = add_index(indices, name, all[first].name_space, origin);
  subreg_add_composite(indices, first, second, result);
  return result;
}

// The range of a concatenation has an offset only if each part starts where the last one ended.
static SubRegRange joined_range(const SubRegIndex *all, ShortVec parts, uint32_t mode) {
  SubRegRange last = all[parts.items[0]].ranges[mode], whole = last;
  for (uint32_t i = 1; i < parts.count; i++) {
    SubRegRange next = all[parts.items[i]].ranges[mode];
    bool has_size = whole.size != UNKNOWN_BITS && next.size != UNKNOWN_BITS;
    whole.size = has_size ? (uint16_t)(whole.size + next.size) : UNKNOWN_BITS;
    if (last.size == UNKNOWN_BITS || next.offset != last.offset + last.size)
      whole.offset = UNKNOWN_BITS;
    last = next;
  }
  return whole;
}

static TableEntry *parts_entry(SubRegIndices *indices, ShortVec parts, bool *added) {
  return table_insert(indices->arena, &indices->by_parts, parts.items,
                      parts.count * sizeof *parts.items, added);
}

uint16_t subreg_concatenation(SubRegIndices *indices, ShortVec parts, const Record *origin) {
  bool added;
  TableEntry *entry = parts_entry(indices, parts, &added);
  if (!added)
    return (uint16_t)entry->value.number;
  Out name = {.arena = indices->arena};
  bool first = true;
  vec_each (const uint16_t, part, parts) {
    out_separator(&name, &first, "_");
    out_text(&name, indices->all.items[*part].name);
  }
  uint16_t number =
      add_index(indices, out_string(&name), indices->all.items[parts.items[0]].name_space, origin);
  entry->value.number = number;
  SubRegIndex *index = &indices->all.items[number];
  vec_append(indices->arena, &index->parts, parts.items, parts.count);
  for (uint32_t mode = 0; mode < indices->mode_count; mode++)
    index->ranges[mode] = joined_range(indices->all.items, parts, mode);
  update_has_offsets(indices, index);
  return number;
}

static void flatten(SubRegIndices *indices, uint32_t number, uint8_t *progress) {
  SubRegIndex *index = &indices->all.items[number];
  if (progress[number] == VISITED)
    return;
  if (progress[number] == VISITING)
    record_fatal(index->origin, "subregister index '%s' is a part of itself", index->name);
  progress[number] = VISITING;
  ShortVec leaves = {0};
  vec_each (const uint16_t, part, index->parts) {
    flatten(indices, *part, progress);
    ShortVec inner = indices->all.items[*part].parts;
    vec_append(indices->arena, &leaves, inner.count ? inner.items : part, MAX(inner.count, 1));
    if (leaves.count > MAX_SUBREG_INDICES)
      record_fatal(index->origin, "subregister index '%s' has more than %d parts", index->name,
                   MAX_SUBREG_INDICES);
  }
  index->parts = leaves;
  progress[number] = VISITED;
}

void subreg_flatten_parts(SubRegIndices *indices) {
  uint8_t *progress = arena_array(indices->arena, uint8_t, indices->all.count);
  for (uint32_t number = 1; number < indices->all.count; number++) {
    flatten(indices, number, progress);
    if (!indices->all.items[number].parts.count)
      continue;
    bool added;
    TableEntry *entry = parts_entry(indices, indices->all.items[number].parts, &added);
    if (added)
      entry->value.number = number;
  }
}
