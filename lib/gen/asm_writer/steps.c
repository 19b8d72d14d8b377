// Splits each instruction's assembly string into the statements that print it. Equal statements
// share a number, so that everything later compares numbers.
//
// "ld $d, ${p:base}" has the mnemonic "ld " and this script:
//   printOperand(MI, 0, O);   O << ", ";   printOperand(MI, 1, O, "base");   return;
#include "writer.h"

#include "ctblgen/support/text.h"

typedef struct StepReader {
  const Writer *writer;
  Arena *scratch; // Is reset for each instruction.
  Scripts scripts;
  Table codes;    // The keys are the statements.
  Table literals; // From a literal's text to its statement.
  Table calls;    // From a Call and its modifier to its statement.
  Out literal;    // The literal so far, as the inside of a C string.
  IndexVec steps; // Those of the current instruction.
  const Instruction *instruction;
  const char *mnemonic; // NULL until the first operand is met.
} StepReader;

// A call of a print method. It has no padding, so that it can be a key.
typedef struct Call {
  const char *method;
  uint32_t slot; // NO_SLOT for PrintSpecial.
  uint32_t takes_address;
} Call;

enum { RETURN_STATEMENT = 0 };
#define NO_SLOT UINT32_MAX

// The bytes that the inside of a C string stands for.
static const char *unescape(Arena *arena, const char *text, size_t length) {
  static const char letters[] = "abefnrtv\"'\\", meanings[] = "\a\b\033\f\n\r\t\v\"'\\";
  char *result = arena_raw(arena, length + 1), *end = result;
  for (size_t i = 0; i < length; i++) {
    const char *letter = text[i] == '\\' && i + 1 < length ? strchr(letters, text[i + 1]) : NULL;
    *end++ = letter ? meanings[letter - letters] : text[i];
    i += letter != NULL;
  }
  *end = 0;
  return result;
}

static uint32_t add_statement(StepReader *reader, const char *code) {
  uint32_t number = table_number(reader->writer->arena, &reader->codes, code, strlen(code));
  if (number == reader->scripts.statements.count)
    vec_push(reader->writer->arena, &reader->scripts.statements, code);
  return number;
}

static void end_literal(StepReader *reader) {
  Arena *arena = reader->writer->arena;
  Out *literal = &reader->literal;
  if (!reader->mnemonic) {
    reader->mnemonic = unescape(arena, literal->data, literal->length);
  } else if (literal->length) {
    TableEntry *entry =
        table_insert(arena, &reader->literals, literal->data, literal->length, NULL);
    if (!entry->value.number) {
      char quote = literal->length == 1 ? '\'' : '"';
      entry->value.number =
          add_statement(reader, text_format(arena, "O << %c%s%c;", quote, entry->key, quote));
    }
    vec_push(arena, &reader->steps, (uint32_t)entry->value.number);
  }
  literal->length = 0;
}

static const char *call_code(const Writer *writer, Call call, const char *modifier) {
  Out code = {.arena = writer->arena};
  out_printf(&code, "%s(MI%s", call.method, call.takes_address ? ", Address" : "");
  if (call.slot != NO_SLOT)
    out_printf(&code, ", %u", call.slot);
  out_text(&code, writer->passes_subtarget ? ", STI, O" : ", O");
  if (*modifier)
    out_printf(&code, ", \"%s\"", modifier);
  out_text(&code, ");");
  return out_string(&code);
}

static void add_call(StepReader *reader, Call call, const char *modifier, size_t modifier_length) {
  Arena *arena = reader->writer->arena;
  end_literal(reader);
  Out *key = &reader->literal;
  out_bytes(key, &call, sizeof call);
  out_bytes(key, modifier, modifier_length);
  TableEntry *entry = table_insert(arena, &reader->calls, key->data, key->length, NULL);
  key->length = 0;
  if (!entry->value.number)
    entry->value.number =
        add_statement(reader, call_code(reader->writer, call, entry->key + sizeof call));
  vec_push(arena, &reader->steps, (uint32_t)entry->value.number);
}

static _Noreturn void reject(const StepReader *reader, const char *problem) {
  const Instruction *instruction = reader->instruction;
  record_fatal(instruction->record, "the assembly string of '%s' has %s: \"%s\"", instruction->name,
               problem, instruction->asm_string);
}

size_t script_name_length(const char *text) {
  size_t length = 0;
  while (is_name_char(text[length]))
    length++;
  return length;
}

// Reads what follows a dollar sign: "name", "{name}", "{name:modifier}" or "{:modifier}".
static const char *read_reference(StepReader *reader, const char *at) {
  bool is_braced = *at == '{';
  const char *name = at + is_braced, *modifier = "";
  size_t name_length = script_name_length(name), modifier_length = 0;
  at = name + name_length;
  if (is_braced && *at == ':') {
    modifier = at + 1;
    modifier_length = script_name_length(modifier);
    if (!modifier_length)
      reject(reader, "no modifier after a ':'");
    at = modifier + modifier_length;
  }
  if (is_braced && *at++ != '}')
    reject(reader, "a '${' that is not followed by a name and a '}'");
  if (!name_length && !modifier_length)
    reject(reader, "a '$' with no name (write '$$' for the character)");

  Call call = {"PrintSpecial", NO_SLOT};
  if (name_length) {
    const Operands *operands = reader->instruction->operands;
    const Operand *operand = &operands->items[operands_named(
        operands, text_copy(reader->scratch, name, name_length), reader->instruction->record)];
    call = (Call){operand->info->print_method, operand->first_slot,
                  text_equal(operand->info->operand_type, "MCOI::OPERAND_PCREL")};
  }
  add_call(reader, call, modifier, modifier_length);
  return at;
}

static void read_escape(StepReader *reader, char c) {
  if (!c || !strchr("nt${|}\\", c))
    reject(reader, "a backslash that is not followed by one of n t $ { | } \\");
  if (is_letter(c))
    out_char(&reader->literal, '\\');
  out_char(&reader->literal, c);
}

static void read_script(void *context) {
  StepReader *reader = context;
  Arena *arena = reader->writer->arena;
  const Instruction *instruction = reader->instruction;
  reader->literal.length = reader->steps.count = 0;
  reader->mnemonic = NULL;
  const char *at = asm_string_variant(reader->scratch, instruction->asm_string,
                                      reader->writer->variant, instruction->record);
  for (char c; (c = *at++);) {
    if (c == '\\')
      read_escape(reader, *at++);
    else if (c == '$' && *at == '$')
      out_char(&reader->literal, *at++);
    else if (c == '$')
      at = read_reference(reader, at);
    else if (c == '\n' || c == '\t' || c == '"')
      out_bytes(&reader->literal, c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\\"", 2);
    else
      out_char(&reader->literal, c);
  }
  end_literal(reader);
  vec_push(arena, &reader->steps, RETURN_STATEMENT);

  Script *script = arena_raw(arena, sizeof *script);
  size_t size = reader->steps.count * sizeof *script->steps;
  *script = (Script){instruction, reader->mnemonic, arena_copy(arena, reader->steps.items, size),
                     reader->steps.count};
  vec_push(arena, &reader->scripts.all, script);
}

Scripts scripts_read(const Writer *writer) {
  Arena *arena = writer->arena;
  StepReader reader = {writer, arena_create(arena), .literal = {.arena = arena}};
  add_statement(&reader, "return;");
  const Instructions *all = writer->instructions;
  vec_reserve(arena, &reader.scripts.all, all->count);
  for (uint32_t i = 0; i < all->count; i++) {
    const Instruction *next = &all->items[MIN(i + PREFETCH_DISTANCE, all->count - 1)];
    __builtin_prefetch(next->asm_string);
    __builtin_prefetch(next->operands);
    reader.instruction = &all->items[i];
    if (!*reader.instruction->asm_string ||
        (i < all->generic_count && text_equal(reader.instruction->name, "PHI")))
      continue;
    diag_try(read_script, &reader);
    arena_reset(reader.scratch);
  }
  reader.scripts.marks = arena_array(arena, uint32_t, reader.scripts.statements.count);
  return reader.scripts;
}

uint32_t scripts_number_by_step(const Scripts *scripts, ScriptVec list, uint32_t position,
                                uint32_t *numbers) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < list.count; i++) {
    uint32_t *mark = &scripts->marks[list.items[i]->steps[position]];
    if (!*mark)
      *mark = ++count;
    numbers[i] = *mark - 1;
  }
  for (uint32_t i = 0; i < list.count; i++)
    scripts->marks[list.items[i]->steps[position]] = 0;
  return count;
}
