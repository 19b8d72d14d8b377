#include "tables.h"

#include "ctblgen/support/text.h"

// One of the two names of a pattern that has no braces left.
static const char *side_of(Arena *arena, const char *pattern, bool is_new) {
  char *name = arena_raw(arena, strlen(pattern) + 1), *end = name;
  for (bool is_kept = true; *pattern; pattern++) {
    if (strchr("<|>", *pattern))
      is_kept = *pattern == '>' || (*pattern == '|') == is_new;
    else if (is_kept)
      *end++ = *pattern;
  }
  *end = '\0';
  return name;
}

// Braces do not nest.
static void expand(Arena *arena, NamePairs *pairs, const char *pattern, unsigned flags) {
  const char *open = strchr(pattern, '{');
  if (!open) {
    vec_push(arena, pairs,
             (NamePair){side_of(arena, pattern, false), side_of(arena, pattern, true), flags});
    return;
  }
  const char *close = strchr(open, '}');
  for (const char *choice = open + 1; choice <= close;) {
    int length = (int)strcspn(choice, ",}");
    expand(
        arena, pairs,
        text_format(arena, "%.*s%.*s%s", (int)(open - pattern), pattern, length, choice, close + 1),
        flags);
    choice += length + 1;
  }
}

NamePairs x86_names(const Job *job, const NameRow *rows) {
  NamePairs pairs = {0};
  for (const NameRow *row = rows; row->patterns; row++) {
    if (row->releases && !release_set_has(row->releases, job->release->major))
      continue;
    TextVec patterns = text_split(job->arena, row->patterns, ' ');
    vec_each (const char *, pattern, patterns)
      expand(job->arena, &pairs, *pattern, row->flags);
  }
  return pairs;
}

Map x86_name_map(const Job *job, const NameRow *rows) {
  Map map = {0};
  NamePairs pairs = x86_names(job, rows);
  vec_each (const NamePair, pair, pairs) {
    const Record *def = records_def(job->records, pair->from);
    if (def)
      map_insert(job->arena, &map, map_key(def), NULL)->value.constant = pair->to;
  }
  return map;
}

bool x86_name_contains(const char *name, NamePairs parts) {
  vec_each (const NamePair, part, parts)
    if (strstr(name, part->from))
      return true;
  return false;
}

const Instruction *x86_find(const Job *job, const char *name) {
  const Record *def = records_def(job->records, name);
  return def ? instruction_of(target_instructions(job->target), def, def) : NULL;
}

const Instruction *x86_require(const Job *job, const char *name) {
  const Instruction *instruction = x86_find(job, name);
  if (!instruction)
    record_fatal(target_record(job->target),
                 "-%s of LLVM %u needs an instruction named '%s', but there is none",
                 job->generator->name, job->release->major, name);
  return instruction;
}

const Instruction *x86_find_shortened(const Job *job, const Instruction *instruction,
                                      size_t count) {
  return x86_find(job, text_copy(job->arena, instruction->name, strlen(instruction->name) - count));
}

const Option x86_options[] = {
    {"asmwriternum", OPTION_NUMBER, "0", "Which of the target's AssemblyWriters gives mnemonics"},
    {0},
};

uint32_t x86_variant(const Job *job) {
  const Record *writer = target_asm_writer(job->target, job_number(job, "asmwriternum"));
  return (uint32_t)record_int(writer, "Variant");
}

const char *x86_mnemonic(const Job *job, const Instruction *instruction, uint32_t variant) {
  static const char condition[] = "${cond}";
  // The operands are most of the text, and can be left out unless the tab is within braces.
  const char *text = instruction->asm_string;
  size_t length = strcspn(text, "\t{");
  if (text[length] == '{') {
    text = asm_string_variant(job->arena, text, variant, instruction->record);
    length = strcspn(text, "\t");
  }
  text = text_copy(job->arena, text, length);
  const char *at = strstr(text, condition);
  if (at)
    text = text_format(job->arena, "%.*sCC%s", (int)(at - text), text,
                       job->release->x86_mnemonic_ends_at_condition ? "" : at + strlen(condition));
  return text_upper(job->arena, text);
}

X86OperandKind x86_operand_kind(const Operand *operand) {
  const OperandClass *info = operand->info;
  if (info->kind == OPERAND_CUSTOM)
    return text_ends_with(info->operand_type, "::OPERAND_MEMORY")      ? X86_MEMORY
           : text_ends_with(info->operand_type, "::OPERAND_IMMEDIATE") ? X86_IMMEDIATE
                                                                       : X86_OTHER;
  return info->kind == OPERAND_REGISTER_OPERAND || record_is(info->record, "RegisterClass")
             ? X86_REGISTER
             : X86_OTHER;
}

int64_t x86_operand_size(const Operand *operand, const Instruction *user) {
  const Record *def = operand->record;
  if (x86_operand_kind(operand) == X86_REGISTER)
    return record_int(operand_unwrap(def), "Alignment");
  if (!record_is(def, "X86MemOperand"))
    record_fatal(user->record,
                 "the size of '%s' is needed for '%s', but only a register class or an "
                 "X86MemOperand has one",
                 def->name, user->name);
  return record_int(def, "Size");
}

bool x86_operands_clash(const Operand *a, const Operand *b, const Instruction *user) {
  X86OperandKind kind = a->record == b->record ? X86_OTHER : x86_operand_kind(a);
  if (kind == X86_OTHER || kind != x86_operand_kind(b))
    return false;
  return kind == X86_IMMEDIATE ? record_def(a->record, "Type") != record_def(b->record, "Type")
                               : x86_operand_size(a, user) != x86_operand_size(b, user);
}

const Operand *x86_operand(const Instruction *instruction, uint32_t index,
                           const Instruction *partner) {
  if (index >= instruction->operands->count)
    record_fatal(instruction->record, "'%s' is a form of '%s', but has too few operands for that",
                 instruction->name, partner->name);
  return &instruction->operands->items[index];
}
