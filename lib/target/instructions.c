// Puts the instructions in the order of their opcodes.
#include "ctblgen/target/instructions.h"
#include "generic_opcodes.h"

// The runs of `Instructions.items` after the generic one.
typedef enum Group { GROUP_PSEUDO, GROUP_REAL, GROUP_UNNUMBERED, GROUP_COUNT } Group;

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

  const Record *specialised =
      records_class(target->records, "TargetSpecializedStandardPseudoInstruction");
  RecordVec groups[GROUP_COUNT] = {0};
  for (uint32_t i = 0; i < builder->defs.count; i++) {
    const Instruction *item = &builder->read[i];
    Group group = instruction_has(item, PSEUDO) ? GROUP_PSEUDO : GROUP_REAL;
    if (item->is_generic || record_derives(item->record, specialised))
      group = GROUP_UNNUMBERED;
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

const Instruction *instruction_of(const Instructions *all, const Record *record,
                                  const Record *user) {
  const Instruction *instruction = instruction_find(all, record);
  if (!instruction)
    record_fatal(user, "'%s' is not an instruction", record->name);
  return instruction;
}
