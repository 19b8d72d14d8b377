// What the def of class Target says about all instructions, and the qualified names of defs.
#include "ctblgen/target/instructions.h"

const Record *target_instruction_set(const Target *target) {
  return record_def(target_record(target), "InstructionSet");
}

bool target_reverses_bits(const Target *target) {
  return record_bool(target_instruction_set(target), "isLittleEndianEncoding");
}

bool target_guesses_flags(const Target *target) {
  return record_bool(target_instruction_set(target), "guessInstructionProperties");
}

static const Record *numbered_entry(const Target *target, const char *field, uint64_t number) {
  const Record *def = target_record(target);
  RecordList list = record_defs(def, field);
  if (number >= list.count)
    record_fatal(def, "'%s' has no entry number %llu in its %s, which has %u", def->name,
                 (unsigned long long)number, field, list.count);
  return list.items[number];
}

const Record *target_asm_writer(const Target *target, uint64_t number) {
  return numbered_entry(target, "AssemblyWriters", number);
}

const Record *target_asm_parser(const Target *target, uint64_t number) {
  return numbered_entry(target, "AssemblyParsers", number);
}

RecordList target_asm_parser_variants(const Target *target) {
  return record_defs(target_record(target), "AssemblyParserVariants");
}

void record_emit_qualified(Out *out, const Record *record) {
  const char *name_space = record_optional_text(record, "Namespace");
  if (name_space && *name_space) {
    out_text(out, name_space);
    out_text(out, "::");
  }
  out_text(out, record->name);
}

const char *record_qualified_name(Arena *arena, const Record *record) {
  Out out = {.arena = arena};
  record_emit_qualified(&out, record);
  return out_string(&out);
}
