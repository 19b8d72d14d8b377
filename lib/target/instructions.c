// Puts the instructions in the order of their opcodes.
#include "ctblgen/target/instructions.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/target/opcodes.h"
#include "generic_opcodes.h"

// The runs of `Instructions.items` after the generic one.
typedef enum Group { GROUP_PSEUDO, GROUP_REAL, GROUP_UNNUMBERED, GROUP_COUNT } Group;

static const char specialised_class[] = "TargetSpecializedStandardPseudoInstruction";

static Group group_of(const Record *def, bool is_pseudo, bool is_generic,
                      const Record *specialised) {
  if (is_generic || record_derives(def, specialised))
    return GROUP_UNNUMBERED;
  return is_pseudo ? GROUP_PSEUDO : GROUP_REAL;
}

typedef struct InstructionBuilder {
  const Target *target;
  Instructions *all;
  InstructionReader *reader;
  RecordList defs;
  Instruction *read; // In the order of `defs`.
  uint32_t next;     // The index of the next def to read.
} InstructionBuilder;

// Reads until the end or an error, after which it can be called again for the rest.
static void read_remaining(void *context) {
  InstructionBuilder *builder = context;
  while (builder->next < builder->defs.count) {
    uint32_t index = builder->next++;
    instruction_read_next(builder->reader, builder->defs, index, &builder->read[index]);
  }
}

// Unsorted defs are read fastest, but mistakes are reported in the order of the names.
static void read_all(InstructionBuilder *builder) {
  DiagList unordered = {0};
  if (diag_run(&unordered, read_remaining, builder)) {
    diag_adopt(&unordered);
    return;
  }
  diag_discard(&unordered);
  builder->defs = records_derived(builder->target->records, "Instruction");
  builder->next = 0;
  while (builder->next < builder->defs.count)
    diag_try(read_remaining, builder);
  diag_stop();
}

// Gives the defs in the order of `Instructions.items`. `by_id` gets their positions in `read`, plus
// one.
static RecordVec opcode_order(const InstructionBuilder *builder, Arena *scratch, uint32_t *by_id) {
  const Target *target = builder->target;
  Instructions *all = builder->all;
  RecordVec order = {0};
  vec_reserve(scratch, &order, builder->defs.count);
  RecordVec generic = generic_opcode_defs(target, scratch);
  vec_each (const Record *, def, generic) {
    if (!by_id[(*def)->id])
      vec_push(scratch, &order, *def);
    by_id[(*def)->id] = UINT32_MAX;
  }
  all->generic_count = order.count;

  const Record *specialised = records_class(target->records, specialised_class);
  RecordVec groups[GROUP_COUNT] = {0};
  for (uint32_t i = 0; i < builder->defs.count; i++) {
    const Instruction *item = &builder->read[i];
    Group group =
        group_of(item->record, instruction_has(item, PSEUDO), item->is_generic, specialised);
    if (!by_id[item->record->id])
      vec_push(scratch, &groups[group], item->record);
    by_id[item->record->id] = i + 1;
  }
  for (Group group = 0; group < GROUP_COUNT; group++) {
    record_sort_by_name(groups[group].items, groups[group].count, false);
    vec_append(scratch, &order, groups[group].items, groups[group].count);
  }
  all->pseudo_count = groups[GROUP_PSEUDO].count;
  all->count = order.count - groups[GROUP_UNNUMBERED].count;
  all->total = order.count;
  return order;
}

static void *build_instructions(void *context, Arena *arena) {
  Target *target = context;
  target_record(target);
  Arena *scratch = arena_create(arena);
  Instructions *all = arena_new(arena, Instructions);
  InstructionBuilder builder = {
      .all = all,
      .target = target,
      .reader = instruction_reader_create(target, arena),
      .defs = records_derived_unsorted(target->records, "Instruction"),
  };
  builder.read = arena_array(scratch, Instruction, builder.defs.count);
  read_all(&builder);

  uint32_t *by_id = arena_array(arena, uint32_t, records_id_limit(target->records));
  RecordVec order = opcode_order(&builder, scratch, by_id);
  Instruction *items = arena_raw(arena, order.count * sizeof *items);
  for (uint32_t i = 0; i < order.count; i++) {
    uint32_t *entry = &by_id[order.items[i]->id];
    items[i] = builder.read[*entry - 1];
    items[i].index = i;
    all->operand_list_count = MAX(all->operand_list_count, items[i].operands->id + 1);
    *entry = i + 1;
  }
  all->name_space = all->generic_count < all->count ? items[all->generic_count].name_space : "";
  all->items = items;
  all->by_id = by_id;
  arena_reset(scratch);
  return all;
}

const Instructions *target_instructions(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build_instructions, target);
}

// Where an instruction that is not generic stands in the order of opcodes.
typedef struct OpcodePlace {
  Group group;
  const char *name;
  Instruction *instruction;
  uint32_t newly_before; // The defs that precede it, but not the place before it.
} OpcodePlace;

static bool place_less(const void *left, const void *right, void *unused) {
  (void)unused;
  const OpcodePlace *a = left, *b = right;
  return a->group != b->group ? a->group < b->group : strcmp(a->name, b->name) < 0;
}

// `places` are sorted.
static void count_earlier_defs(const Target *target, Arena *scratch, const Map *generic,
                               OpcodePlace *places, uint32_t count) {
  enum { IS_PSEUDO, NAMESPACE };
  static const char *const names[] = {[IS_PSEUDO] = "isPseudo", [NAMESPACE] = "Namespace"};
  FieldReader fields = field_reader_create(scratch, target->records, names, COUNT_OF(names));
  const Record *specialised = records_class(target->records, specialised_class);
  const char *generic_space = records_text(target->records, "TargetOpcode");
  RecordList defs = records_derived_unsorted(target->records, "Instruction");
  for (uint32_t i = 0; i < defs.count; i++) {
    const Record *def = defs.items[i];
    record_prefetch(defs.items[MIN(i + RECORD_LOOK_AHEAD, defs.count - 1)],
                    defs.items[MIN(i + RECORD_LOOK_AHEAD / 2, defs.count - 1)]);
    field_reader_seek(&fields, def);
    OpcodePlace place = {group_of(def, field_int(&fields, IS_PSEUDO),
                                  field_text(&fields, NAMESPACE) == generic_space, specialised),
                         def->name};
    if (!place_less(&place, &places[count - 1], NULL) || map_find(generic, map_key(def)))
      continue;
    uint32_t low = 0;
    for (uint32_t high = count - 1; low < high;) {
      uint32_t middle = (low + high) / 2;
      if (place_less(&place, &places[middle], NULL))
        high = middle;
      else
        low = middle + 1;
    }
    places[low].newly_before++;
  }
}

void instructions_number(const Target *target, Arena *scratch, Instruction *const *chosen,
                         uint32_t count) {
  Map generic = {0};
  RecordVec listed = generic_opcode_defs(target, scratch);
  vec_each (const Record *, def, listed)
    map_insert(scratch, &generic, map_key(*def), NULL);
  const Record *specialised = records_class(target->records, specialised_class);
  Vec(OpcodePlace) places = {0};
  for (uint32_t i = 0; i < count; i++) {
    Instruction *item = chosen[i];
    const MapEntry *entry = map_find(&generic, map_key(item->record));
    Group group =
        group_of(item->record, instruction_has(item, PSEUDO), item->is_generic, specialised);
    if (entry)
      item->index = (uint32_t)(entry - generic.entries.items);
    else
      vec_push(scratch, &places, (OpcodePlace){group, item->name, item});
  }
  if (!places.count)
    return;
  vec_sort(&places, place_less, NULL);
  count_earlier_defs(target, scratch, &generic, places.items, places.count);
  uint32_t index = generic.entries.count;
  vec_each (const OpcodePlace, place, places) {
    index += place->newly_before;
    place->instruction->index = index;
  }
}

const Instruction *instruction_of(const Instructions *all, const Record *record,
                                  const Record *user) {
  const Instruction *instruction = instruction_find(all, record);
  if (!instruction)
    record_fatal(user, "'%s' is not an instruction", record->name);
  return instruction;
}
