// Reads the instructions and puts them in the order of their opcodes.
#include "ctblgen/target/instructions.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/field_reader.h"
#include "generic_opcodes.h"
#include "operand_builder.h"

// The fields that are read, after those of the flags.
enum {
  NAMESPACE = INSTRUCTION_FLAG_COUNT,
  ASM_STRING,
  OUTS,
  INS,
  CONSTRAINTS,
  NOT_ENCODED,
  DEFS,
  USES,
  ENCODING,
  FIELD_COUNT
};

static const char *const field_names[FIELD_COUNT] = {
#define FLAG(name, field) #field,
#include "ctblgen/target/instruction_flags.def"
#undef FLAG
    [NAMESPACE] = "Namespace",
    [ASM_STRING] = "AsmString",
    [OUTS] = "OutOperandList",
    [INS] = "InOperandList",
    [CONSTRAINTS] = "Constraints",
    [NOT_ENCODED] = "DisableEncoding",
    [DEFS] = "Defs",
    [USES] = "Uses",
    [ENCODING] = "Inst",
};

// The flags that may be left to inference.
static const InstructionFlags inferable_flags =
    INSTRUCTION_FLAG(MAY_LOAD) | INSTRUCTION_FLAG(MAY_STORE) | INSTRUCTION_FLAG(HAS_SIDE_EFFECTS);

// The runs of `Instructions.items` after the generic one.
typedef enum Group { GROUP_PSEUDO, GROUP_REAL, GROUP_UNNUMBERED, GROUP_COUNT } Group;

typedef struct InstructionBuilder {
  Instructions *all;
  OperandBuilder operands;
  FieldReader reader;
  RecordList defs;
  Instruction *read;         // In the order of `defs`.
  uint32_t next;             // The index of the next def to read.
  const Value *truths[2];    // The values that were last seen to mean false and true.
  const char *generic_space; // The unique copy of "TargetOpcode".
} InstructionBuilder;

static void read_flags(InstructionBuilder *builder, Instruction *instruction) {
  InstructionFlags flags = 0;
  for (uint32_t bit = 0; bit < INSTRUCTION_FLAG_COUNT; bit++) {
    const Value *value = field_find(&builder->reader, bit);
    if (LIKELY(value == builder->truths[false]) && value)
      continue;
    if (value && value == builder->truths[true]) {
      flags |= (InstructionFlags)1 << bit;
    } else if (value && value_is_unset(value) && (inferable_flags >> bit & 1)) {
      instruction->unset_flags |= (uint8_t)(1 << bit);
    } else {
      bool is_set = record_bool(instruction->record, field_names[bit]);
      builder->truths[is_set] = value;
      flags |= (InstructionFlags)is_set << bit;
    }
  }
  if (instruction->operands->has_predicate)
    flags |= INSTRUCTION_FLAG(PREDICABLE);
  if (flags & INSTRUCTION_FLAG(UNPREDICABLE))
    flags &= ~INSTRUCTION_FLAG(PREDICABLE);
  instruction->flags = flags;
}

static void read_instruction(InstructionBuilder *builder, const Record *def,
                             Instruction *instruction) {
  FieldReader *reader = &builder->reader;
  field_reader_seek(reader, def);
  OperandSource source = {0};
  source.outs = field_dag(reader, OUTS);
  source.ins = field_dag(reader, INS);
  source.constraints = field_text(reader, CONSTRAINTS);
  if (builder->operands.target->release->has_disable_encoding)
    source.not_encoded = field_text(reader, NOT_ENCODED);
  instruction->record = def;
  instruction->name = def->name;
  instruction->operands = operands_build(&builder->operands, &source, def);
  instruction->name_space = field_text(reader, NAMESPACE);
  instruction->is_generic = instruction->name_space == builder->generic_space;
  instruction->asm_string = field_text(reader, ASM_STRING);
  instruction->implicit_defs = field_defs(reader, DEFS);
  instruction->implicit_uses = field_defs(reader, USES);
  read_flags(builder, instruction);
  builder->all->has_variable_length |= value_dag(field_find(reader, ENCODING)) != NULL;
}

// Reads until the end or an error, after which it can be called again for the rest.
static void read_remaining(void *context) {
  InstructionBuilder *builder = context;
  while (builder->next < builder->defs.count) {
    uint32_t index = builder->next++;
    read_instruction(builder, builder->defs.items[index], &builder->read[index]);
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
  const Target *target = builder->operands.target;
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
      .operands = {.target = target, .arena = arena},
      .reader = field_reader_create(scratch, target->records, field_names, FIELD_COUNT),
      .defs = records_derived(target->records, "Instruction"),
      .generic_space = records_text(target->records, "TargetOpcode"),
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
    by_id[items[i].record->id] = i + 1;
  }
  all->name_space = all->generic_count < all->count ? items[all->generic_count].name_space : "";
  all->items = items;
  all->by_id = by_id;
  all->operand_list_count = builder.operands.list_count;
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
