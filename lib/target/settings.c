// What the def of class Target says about all instructions, and helpers for their names and text.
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

void record_print_qualified(Out *out, const Record *record) {
  const char *name_space = record_optional_text(record, "Namespace");
  if (name_space && *name_space) {
    out_text(out, name_space);
    out_text(out, "::");
  }
  out_text(out, record->name);
}

const char *record_qualified_name(Arena *arena, const Record *record) {
  Out out = {.arena = arena};
  record_print_qualified(&out, record);
  return out_string(&out);
}

// The next brace that opens variants rather than `${operand}` or an escaped one, or NULL.
static const char *find_variants(const char *text) {
  const char *brace = strchr(text, '{');
  while (brace && brace > text && (brace[-1] == '$' || brace[-1] == '\\'))
    brace = strchr(brace + 1, '{');
  return brace;
}

// The brace that closes the one at `open`, or the end of the text.
static const char *find_close(const char *open) {
  const char *at = open;
  for (size_t depth = 0; *at; at++) {
    depth += *at == '{';
    if (*at == '}' && at[-1] != '\\' && --depth == 0)
      break;
  }
  return at;
}

const char *asm_string_variant(Arena *arena, const char *text, uint32_t variant,
                               const Record *user) {
  const char *open = find_variants(text);
  if (!open)
    return text;
  char *result = arena_raw(arena, strlen(text) + 1);
  char *end = result;
  for (const char *rest = text;; open = find_variants(rest)) {
    size_t plain = open ? (size_t)(open - rest) : strlen(rest) + 1;
    memcpy(end, rest, plain);
    end += plain;
    if (!open)
      return result;
    const char *close = find_close(open);
    if (!*close)
      record_warning("unclosed-variants", user,
                     "a '{' in the assembly string of '%s' is never closed, and is dropped; write "
                     "'\\\\{' for a brace",
                     user->name);
    uint32_t current = 0;
    for (const char *at = open + 1; at < close; at++) {
      if (*at == '|')
        current++;
      else if (current == variant)
        *end++ = *at;
    }
    rest = *close ? close + 1 : close;
  }
}
