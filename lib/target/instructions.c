// Puts the instructions in the order of their opcodes.
#include "ctblgen/target/instructions.h"
#include "ctblgen/support/sort.h"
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
    instruction_read_into(builder->reader, builder->defs.items[index], &builder->read[index]);
  }
}

static bool less_by_name(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp((*(const Instruction *const *)a)->name, (*(const Instruction *const *)b)->name) < 0;
}

typedef Vec(const Instruction *) InstructionVec;

// `read` is in the order of `records_derived`, which differs from the bytewise one only where
// numbers of different lengths meet, so a merge sort has little to do.
static InstructionVec opcode_order(InstructionBuilder *builder, Arena *scratch, uint32_t *by_id) {
  const Target *target = builder->target;
  Instructions *all = builder->all;
  InstructionVec order = {0};
  vec_reserve(scratch, &order, builder->defs.count);
  for (uint32_t i = 0; i < builder->defs.count; i++)
    by_id[builder->defs.items[i]->id] = i + 1;
  RecordVec generic = generic_opcode_defs(target, scratch);
  vec_each (const Record *, def, generic) {
    uint32_t *entry = &by_id[(*def)->id];
    if (*entry)
      vec_push(scratch, &order, &builder->read[*entry - 1]);
    *entry = 0;
  }
  all->generic_count = order.count;

  const Record *specialised =
      records_class(target->records, "TargetSpecializedStandardPseudoInstruction");
  InstructionVec groups[GROUP_COUNT] = {0};
  for (const Instruction *item = builder->read; item < builder->read + builder->defs.count;
       item++) {
    if (!by_id[item->record->id])
      continue;
    Group group = instruction_has(item, PSEUDO) ? GROUP_PSEUDO : GROUP_REAL;
    if (item->is_generic || record_derives(item->record, specialised))
      group = GROUP_UNNUMBERED;
    vec_push(scratch, &groups[group], item);
  }
  for (Group group = 0; group < GROUP_COUNT; group++) {
    vec_sort_stable(scratch, &groups[group], less_by_name, NULL);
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
      .defs = records_derived(target->records, "Instruction"),
  };
  builder.read = arena_array(scratch, Instruction, builder.defs.count);
  while (builder.next < builder.defs.count)
    diag_try(read_remaining, &builder);
  if (diag_failed())
    diag_stop();

  uint32_t *by_id = arena_array(arena, uint32_t, records_id_limit(target->records));
  InstructionVec order = opcode_order(&builder, scratch, by_id);
  Instruction *items = arena_raw(arena, order.count * sizeof *items);
  for (uint32_t i = 0; i < order.count; i++) {
    items[i] = *order.items[i];
    items[i].index = i;
    all->operand_list_count = MAX(all->operand_list_count, items[i].operands->id + 1);
    all->has_variable_length |= items[i].is_variable_length;
    by_id[items[i].record->id] = i + 1;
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
