#include "ctblgen/target/x86.h"

typedef struct ByteField {
  const char *name;
  size_t offset; // In an X86Encoding.
  bool is_flag;
  bool may_be_absent; // Older releases lack it, or the disassembler does without.
} ByteField;

#define AT(member) offsetof(X86Encoding, member)

static const ByteField byte_fields[] = {
    {"FormBits", AT(form)},
    {"Opcode", AT(opcode)},
    {"OpMapBits", AT(map)},
    {"OpEncBits", AT(scheme)},
    {"OpPrefixBits", AT(prefix)},
    {"explicitOpPrefixBits", AT(explicit_prefix)},
    {"OpSizeBits", AT(operand_size)},
    {"AdSizeBits", AT(address_size)},
    {"CD8_Scale", AT(scale)},
    {"hasREX_W", AT(w), true},
    {"hasVEX_4V", AT(vvvv), true},
    {"hasVEX_L", AT(l), true},
    {"hasEVEX_L2", AT(l2), true},
    {"hasEVEX_K", AT(k), true},
    {"hasEVEX_Z", AT(z), true},
    {"hasEVEX_B", AT(b), true},
    {"hasEVEX_U", AT(u), true, .may_be_absent = true},
    {"hasEVEX_NF", AT(nf), true},
    {"ignoresVEX_L", AT(ignores_l), true},
    {"IgnoresW", AT(ignores_w), true},
    {"hasEVEX_RC", AT(has_rounding_operand), true, .may_be_absent = true},
    {"hasLockPrefix", AT(has_lock), true, .may_be_absent = true},
    {"hasNoTrackPrefix", AT(has_no_track), true, .may_be_absent = true},
    {"isAsmParserOnly", AT(is_parser_only), true},
    {"ForceDisassemble", AT(is_decoded), true},
};

// The fields that are read: the bytes, and then one text.
enum { BYTE_COUNT = COUNT_OF(byte_fields), VARIANT_NAME = BYTE_COUNT, FIELD_COUNT };

typedef struct Reader {
  FieldReader fields;
  // Neighbours mostly agree, so a field is converted only where its value changes.
  const Value *last_values[BYTE_COUNT];
  X86Encoding last;
} Reader;

static X86Encoding read_encoding(Reader *reader, const Instruction *instruction) {
  field_reader_seek(&reader->fields, instruction->record);
  for (uint32_t i = 0; i < BYTE_COUNT; i++) {
    const Value *value = field_find(&reader->fields, i);
    if (value && value == reader->last_values[i])
      continue;
    const ByteField *field = &byte_fields[i];
    int64_t number = 0;
    if ((value || !field->may_be_absent) &&
        (!value_int(value, &number) || (uint64_t)number > (field->is_flag ? 1 : UINT8_MAX)))
      record_fatal(instruction->record, "'%s' needs a field '%s' that is a constant %s",
                   instruction->name, field->name, field->is_flag ? "bit" : "byte");
    ((uint8_t *)&reader->last)[field->offset] = (uint8_t)number;
    reader->last_values[i] = value;
  }
  X86Encoding encoding = reader->last;
  encoding.is_decoded |= !instruction_has(instruction, CODEGEN_ONLY);
  encoding.is_decoded &= encoding.form != FORM_PSEUDO && !encoding.is_parser_only;
  return encoding;
}

static void *build(void *context, Arena *arena) {
  Target *target = context;
  const Instructions *all = target_instructions(target);
  const Record *base = records_class(target->records, "X86Inst");
  const char *names[FIELD_COUNT] = {[VARIANT_NAME] = "AsmVariantName"};
  for (uint32_t i = 0; i < BYTE_COUNT; i++)
    names[i] = byte_fields[i].name;
  Reader reader = {.fields = field_reader_create(arena, target->records, names, FIELD_COUNT)};
  const char *not_parsable = records_text(target->records, "NonParsable");
  X86Defs *defs = arena_new(arena, X86Defs);
  vec_reserve(arena, defs, all->count);
  vec_each (const Instruction, instruction, *all) {
    instructions_look_ahead(all, instruction->index);
    if (!record_derives(instruction->record, base))
      continue;
    X86Def def = {instruction, read_encoding(&reader, instruction)};
    def.is_parsable = field_text(&reader.fields, VARIANT_NAME) != not_parsable;
    vec_push(arena, defs, def);
  }
  return defs;
}

const X86Defs *target_x86_defs(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build, target);
}
