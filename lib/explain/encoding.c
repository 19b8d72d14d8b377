// -explain-encoding: the instructions that a word or some bytes can be, or else the nearest misses.
#include "decode.h"

#include "ctblgen/support/text.h"
#include "ctblgen/target/asm_conditions.h"

#include <stdlib.h>

enum { SHOWN_MISSES = 8, LONGEST_CODE = 1024 };

// A list of items with at most two digits each is bytes in memory. Anything else is one word, which
// may be written in pieces.
static MachineCode read_code(const Job *job) {
  static const char separators[] = " \t,[]";
  const char *order = job_text(job, "endian");
  if (!text_equal(order, "little") && !text_equal(order, "big"))
    diag_fatal(NO_LOC, "--endian takes little or big, not '%s'", order);
  MachineCode code = {.is_big_endian = text_equal(order, "big")};
  uint32_t items = 0;
  for (const char *at = job->argument; *(at += strspn(at, separators)); items++) {
    at += *at == '0' && (at[1] | 32) == 'x' ? 2 : 0;
    size_t digits = strspn(at, "0123456789abcdefABCDEF");
    if (!digits || !strchr(separators, at[digits]))
      diag_fatal(NO_LOC, "'%s' is neither a word such as 0x00b50533 nor bytes such as 33,05,b5,00",
                 job->argument);
    code.is_word |= digits > 2;
    for (size_t length; digits; digits -= length, at += length) {
      length = 2 - digits % 2;
      vec_push(job->arena, &code.bytes,
               (uint8_t)strtoul(text_copy(job->arena, at, length), NULL, 16));
    }
  }
  if (!items || code.bytes.count > LONGEST_CODE)
    diag_fatal(NO_LOC, "-explain-encoding takes from 1 to %d bytes", LONGEST_CODE);
  code.is_word |= items == 1;
  return code;
}

void decoding_add(Decoding *decoding, Subject *subject, Reading reading) {
  Arena *arena = subject->job->arena;
  RecordList predicates = record_defs(reading.instruction->record, "Predicates");
  vec_each (const Record *const, predicate, predicates)
    if (!reading.obstacle && subject_allows(subject, (RecordList){predicate, 1}, true) == TRUTH_NO)
      reading.obstacle = text_format(arena, "the bits match, but it needs %s", (*predicate)->name);
  vec_push(arena, reading.obstacle ? &decoding->misses : &decoding->matches, reading);
}

// Tabs only align the operands in a listing.
const char *syntax_of(Arena *arena, const Record *def) {
  const char *text =
      text_trim(arena, asm_string_variant(arena, record_text(def, "AsmString"), 0, def));
  char *copy = arena_copy(arena, text, strlen(text) + 1);
  for (char *blank = copy; (blank = strpbrk(blank, "\t\n"));)
    *blank = ' ';
  return copy;
}

static const char *register_word(const Register *reg) {
  return *reg->asm_name ? reg->asm_name : reg->name;
}

// The syntax with its registers filled in. How a number is printed is up to C++, so those keep
// their names.
static const char *with_registers(Arena *arena, const Reading *reading) {
  Out text = {.arena = arena};
  for (const char *at = syntax_of(arena, reading->instruction->record); *at;) {
    const char *name = at + (*at == '$' ? 1 + (at[1] == '{') : 0), *end = name;
    while (name > at && is_name_char(*end))
      end++;
    const Register *reg = NULL;
    vec_each (const OperandValue, value, reading->operands)
      if (strlen(value->name) == (size_t)(end - name) &&
          strncmp(value->name, name, (size_t)(end - name)) == 0)
        reg = value->reg;
    if (!reg || (name > at + 1 && *end != '}')) {
      at += *at == '\\' && at[1];
      out_char(&text, *at++);
      continue;
    }
    out_text(&text, register_word(reg));
    at = end + (name > at + 1);
  }
  return out_string(&text);
}

static TextVec other_names(Arena *arena, const Register *reg) {
  TextVec names = {0},
          listed = reg->tuples ? (TextVec){0} : record_texts(arena, reg->def, "AltNames");
  vec_each (const char *, name, listed)
    if (**name)
      vec_push(arena, &names, *name);
  return names;
}

static void explain_value(Answer *answer, const OperandValue *value, int width) {
  answer_object(answer, NULL);
  answer_say(answer, "  ");
  answer_column(answer, "name", width, value->name);
  answer_text(answer, "register", " = %s", value->reg ? value->reg->name : NULL);
  answer_text(answer, "address", " = %s", value->text);
  if (value->reg) {
    answer_text(answer, "asm_name", NULL, register_word(value->reg));
    answer_texts(answer, "alt_names", ", alias %s", other_names(answer->arena, value->reg));
  }
  if (value->width) {
    answer_number(answer, "value", value->reg ? NULL : " = %s", (int64_t)value->number);
    answer_number(answer, "bits", NULL, value->width);
  }
  if (!value->reg && value->width > 1 && value->width < 64 && value->number >> (value->width - 1))
    answer_say(answer, ", or %lld if signed", (long long)(value->number | ~low_mask(value->width)));
  if (!value->width && !value->text)
    answer_say(answer, " has no bits of its own");
  answer_text(answer, "type", " (%s)", value->type ? value->type->name : NULL);
  answer_say(answer, "\n");
  answer_close(answer);
}

static void explain_bits(Answer *answer, const char *key, const char *wording, IndexVec bits) {
  answer_list(answer, key);
  for (uint32_t i = 0; i < bits.count; i++)
    answer_number(answer, NULL, !wording ? NULL : i ? ", %s" : wording, bits.items[i]);
  answer_close(answer);
  answer_say(answer, "%s", wording && bits.count ? "\n" : "");
}

// A field of the def that has the encoding, or NULL if it is empty.
static const char *decoder_field(const Reading *reading, const char *field) {
  const char *text =
      reading->encoding ? record_optional_text(reading->encoding->record, field) : NULL;
  return text && *text ? text : NULL;
}

static void explain_match(Answer *answer, Subject *subject, const Reading *reading) {
  const Record *def = reading->instruction->record;
  answer_object(answer, NULL);
  answer_text(answer, "instruction", "\n  %s", def->name);
  answer_text(answer, "syntax", ": %s\n", with_registers(answer->arena, reading));
  answer_number(answer, "size", reading->size == 1 ? "    %s byte" : "    %s bytes", reading->size);
  answer_text(answer, "decoder_namespace", ", in the decoder table %s",
              decoder_field(reading, "DecoderNamespace"));
  answer_place(answer, "place", ", at %s", record_loc(def));
  answer_say(answer, "\n");
  RecordList listed = record_defs(def, "Predicates");
  RecordVec predicates = {0};
  vec_each (const Record *const, predicate, listed)
    if (is_asm_predicate(*predicate))
      vec_push(answer->arena, &predicates, *predicate);
  explain_predicates(answer, subject, record_list_of(predicates), "    needs %s");
  answer_text(answer, "decoder_method", "    decoded by %s, which may refuse it\n",
              decoder_field(reading, "DecoderMethod"));
  answer_text(answer, "doubt", "    but %s\n", reading->doubt);
  explain_bits(answer, "soft_fail_bits",
               "    unpredictable, since these bits of SoftFail differ: %s", reading->soft_bits);
  int width = 0;
  vec_each (const OperandValue, value, reading->operands)
    width = MAX(width, (int)strlen(value->name));
  answer_list(answer, "operands");
  vec_each (const OperandValue, value, reading->operands)
    explain_value(answer, value, width);
  answer_close(answer);
  answer_close(answer);
}

static void explain_misses(Answer *answer, const Job *job, Readings misses, const char *title) {
  uint32_t shown = answer_limit(answer, job, misses.count, SHOWN_MISSES);
  int width = 0;
  for (uint32_t i = 0; i < shown; i++)
    width = MAX(width, (int)strlen(misses.items[i].instruction->name));
  if (shown)
    answer_say(answer, "\n%s:\n", title);
  answer_list(answer, "misses");
  for (uint32_t i = 0; i < shown; i++) {
    answer_object(answer, NULL);
    answer_column(answer, "instruction", width, misses.items[i].instruction->name);
    answer_text(answer, "reason", "  %s\n", misses.items[i].obstacle);
    explain_bits(answer, "wrong_bits", NULL, misses.items[i].wrong_bits);
    answer_close(answer);
  }
  answer_close(answer);
  answer_say_rest(answer, shown, misses.count);
}

// A description does not say in which order the bytes of an instruction lie in memory.
static void explain_other_order(Answer *answer, Subject *subject, MachineCode code) {
  code.is_big_endian = !code.is_big_endian;
  Readings matches = decode_fields(subject, &code).matches;
  if (matches.count)
    answer_say(answer, "\nWith --endian=%s it is %s.\n", code.is_big_endian ? "big" : "little",
               matches.items->instruction->name);
}

static void run(Job *job) {
  Answer *answer = answer_begin(job);
  MachineCode code = read_code(job);
  Subject *subject = subject_create(job);
  bool is_x86 = records_derived_unsorted(job->records, "X86Inst").count;
  Decoding decoding = (is_x86 ? decode_x86 : decode_fields)(subject, &code);
  uint32_t count = decoding.matches.count;
  answer_text(answer, "code", "%s", job->argument);
  if (count > 1)
    answer_say(answer, " can be %u instructions", count);
  else if (count && decoding.matches.items->doubt)
    answer_say(answer, " may be one instruction");
  else
    answer_say(answer, " is %s instruction", count ? "one" : "no");
  explain_subject(answer, subject);
  answer_say(answer, ".\n");
  answer_list(answer, "matches");
  vec_each (const Reading, reading, decoding.matches)
    explain_match(answer, subject, reading);
  answer_close(answer);
  explain_misses(answer, job, decoding.misses, count ? "It is not" : "Nearest");
  if (!count && !is_x86 && !code.is_word && !answer->json)
    explain_other_order(answer, subject, code);
  answer_end(answer);
}

const Generator explain_encoding_generator = {
    .name = "explain-encoding",
    .argument = "CODE",
    .help = "Say which instructions a word, or a list of bytes, can be",
    .run = run,
    .options = (const Option[]){SUBJECT_OPTIONS,
                                {"endian", OPTION_TEXT, "little",
                                 "The order of a list of bytes: 'little' or 'big'"},
                                ANSWER_ALL_OPTION,
                                ANSWER_FORMAT_OPTION,
                                {0}},
    .is_own = true,
};
