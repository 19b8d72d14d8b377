// Reads one instruction from its def.
#include "ctblgen/target/field_reader.h"
#include "ctblgen/target/instructions.h"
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
  MODE_ENCODINGS,
  ITINERARY,
  SCHED_OPERANDS,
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
    [MODE_ENCODINGS] = "EncodingInfos",
    [ITINERARY] = "Itinerary",
    [SCHED_OPERANDS] = "SchedRW",
};

// The flags that may be left to inference.
static const InstructionFlags inferable_flags =
    INSTRUCTION_FLAG(MAY_LOAD) | INSTRUCTION_FLAG(MAY_STORE) | INSTRUCTION_FLAG(HAS_SIDE_EFFECTS);

struct InstructionReader {
  OperandBuilder operands;
  FieldReader fields;
  // The values that were last seen to mean false and true. Values are unique, so nearly every flag
  // is read by comparing one pointer.
  const Value *truths[2];
  const char *generic_space; // The unique copy of "TargetOpcode".
};

InstructionReader *instruction_reader_create(const Target *target, Arena *arena) {
  InstructionReader *reader = arena_new(arena, InstructionReader);
  reader->operands = (OperandBuilder){.target = target, .arena = arena};
  reader->fields = field_reader_create(arena, target->records, field_names, FIELD_COUNT);
  reader->generic_space = records_text(target->records, "TargetOpcode");
  return reader;
}

static void read_flags(InstructionReader *reader, Instruction *instruction) {
  InstructionFlags flags = 0;
  for (uint32_t bit = 0; bit < INSTRUCTION_FLAG_COUNT; bit++) {
    const Value *value = field_find(&reader->fields, bit);
    if (LIKELY(value == reader->truths[false]) && value)
      continue;
    if (value && value == reader->truths[true]) {
      flags |= (InstructionFlags)1 << bit;
    } else if (value && value_is_unset(value) && (inferable_flags >> bit & 1)) {
      instruction->unset_flags |= (InstructionFlags)1 << bit;
    } else {
      bool is_set = record_bool(instruction->record, field_names[bit]);
      reader->truths[is_set] = value;
      flags |= (InstructionFlags)is_set << bit;
    }
  }
  if (instruction->operands->has_predicate)
    flags |= INSTRUCTION_FLAG(PREDICABLE);
  if (flags & INSTRUCTION_FLAG(UNPREDICABLE))
    flags &= ~INSTRUCTION_FLAG(PREDICABLE);
  instruction->flags = flags;
}

void instruction_read_next(InstructionReader *reader, RecordList defs, uint32_t index,
                           Instruction *instruction) {
  FieldReader *fields = &reader->fields;
  const Record *def = defs.items[index];
  record_prefetch(defs.items[MIN(index + RECORD_LOOK_AHEAD, defs.count - 1)],
                  defs.items[MIN(index + RECORD_LOOK_AHEAD / 2, defs.count - 1)]);
  field_reader_seek(fields, def);
  OperandSource source = {0};
  source.outs = field_dag(fields, OUTS);
  source.ins = field_dag(fields, INS);
  source.constraints = field_text(fields, CONSTRAINTS);
  if (reader->operands.target->release->has_disable_encoding)
    source.not_encoded = field_text(fields, NOT_ENCODED);
  instruction->record = def;
  instruction->name = def->name;
  instruction->operands = operands_build(&reader->operands, &source, def);
  instruction->name_space = field_text(fields, NAMESPACE);
  instruction->is_generic = instruction->name_space == reader->generic_space;
  instruction->asm_string = field_text(fields, ASM_STRING);
  instruction->implicit_defs = field_defs(fields, DEFS);
  instruction->implicit_uses = field_defs(fields, USES);
  read_flags(reader, instruction);
  instruction->itinerary = field_find(fields, ITINERARY);
  instruction->sched_operands = field_find(fields, SCHED_OPERANDS);
  instruction->encoding = field_find(fields, ENCODING);
  instruction->mode_encodings = value_record(field_find(fields, MODE_ENCODINGS));
}

const Instruction *instruction_read(InstructionReader *reader, const Value *value,
                                    const Record *user) {
  Arena *arena = reader->operands.arena;
  const Record *def = value_record(value);
  if (!record_is(def, "Instruction"))
    record_fatal(user, "'%s' in '%s' is not an instruction", value_to_text(arena, value),
                 user->name);
  Instruction *instruction = arena_new(arena, Instruction);
  instruction_read_next(reader, (RecordList){&def, 1}, 0, instruction);
  return instruction;
}
