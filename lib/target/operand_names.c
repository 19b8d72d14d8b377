// Finds operands by name, and applies the strings of an instruction that name its operands.
#include "ctblgen/support/text.h"
#include "operand_builder.h"

// A piece of a longer text.
typedef struct Span {
  const char *start;
  int length;
} Span;

#define SPAN_ARGUMENTS(span) (span).length, (span).start

static Span span_between(const char *start, const char *end) {
  return (Span){start, (int)(end - start)};
}

static Span span_of(const char *text) {
  return span_between(text, text + strlen(text));
}

static bool span_is(Span span, const char *text) {
  return text && strncmp(text, span.start, (size_t)span.length) == 0 && !text[span.length];
}

static bool is_blank(char c) {
  return c == ' ' || c == '\t';
}

static Span skip_blanks(Span span) {
  while (span.length && is_blank(span.start[0]))
    span = (Span){span.start + 1, span.length - 1};
  return span;
}

// Takes the next run of characters that are not `separators` from `*text`. Empty at the end.
static Span next_piece(const char **text, const char *separators) {
  const char *start = *text + strspn(*text, separators);
  *text = start + strcspn(start, separators);
  return span_between(start, *text);
}

static int find_operand(const Operands *operands, Span name) {
  for (uint32_t i = 0; i < operands->count; i++)
    if (span_is(name, operands->items[i].name))
      return (int)i;
  return -1;
}

// llvm-tblgen counts `variable_ops` when it notes which operand has a named part, but not when it
// looks that operand up, and so lands on a later one. Where there is none it has no defined result.
static uint32_t referred_slot(const Operands *operands, uint32_t slot, const Record *user) {
  const Operand *owner = &operands->items[operands->slots[slot].operand];
  if (owner->position >= operands->count)
    return slot;
  const Operand *found = &operands->items[owner->position];
  uint32_t referred = found->first_slot + slot - owner->first_slot;
  if (referred == slot || referred >= operands->slot_count)
    return slot;
  record_warning("misplaced-part", user,
                 "'$%s' of '%s' follows variable_ops, and so stands for operand %u instead of %u",
                 operands->slots[slot].name, user->name, referred, slot);
  return referred;
}

static int find_slot(const Operands *operands, Span name, const Record *user) {
  for (uint32_t i = 0; i < operands->slot_count; i++)
    if (span_is(name, operands->slots[i].name))
      return (int)referred_slot(operands, i, user);
  return -1;
}

int operands_find(const Operands *operands, const char *name) {
  for (uint32_t i = 0; i < operands->count; i++) {
    const char *own = operands->items[i].name;
    if (own == name || (own[0] == name[0] && text_equal(own, name)))
      return (int)i;
  }
  return -1;
}

int operands_find_slot(const Operands *operands, const char *name, const Record *user) {
  return find_slot(operands, span_of(name), user);
}

_Noreturn static void fail_no_operand(const Operands *operands, Span name, const Record *user) {
  Arena *arena = arena_create(NULL);
  Spelling spelling = {.word = text_copy(arena, name.start, (size_t)name.length)};
  vec_each (const Operand, operand, *operands)
    spelling_offer(&spelling, operand->name);
  record_error(user, "'%s' has no operand named '$%s'%s", user->name, spelling.word,
               spelling_hint(arena, &spelling));
  arena_destroy(arena);
  diag_stop();
}

uint32_t operands_named(const Operands *operands, const char *name, const Record *user) {
  int index = operands_find(operands, name);
  if (index < 0)
    fail_no_operand(operands, span_of(name), user);
  return (uint32_t)index;
}

static uint32_t parse_name(const Operands *operands, Span text, bool allow_whole,
                           const Record *user) {
  if (!text.length || text.start[0] != '$')
    record_fatal(user, "operand name '%.*s' in '%s' must start with '$'", SPAN_ARGUMENTS(text),
                 user->name);
  const char *end = text.start + text.length;
  const char *dot = memchr(text.start, '.', (size_t)text.length);
  Span name = span_between(text.start + 1, dot ? dot : end);
  int slot = find_slot(operands, name, user);
  if (slot >= 0 && !dot)
    return (uint32_t)slot;

  int index = find_operand(operands, name);
  if (index < 0 && slot < 0)
    fail_no_operand(operands, name, user);
  const Operand *operand = index < 0 ? NULL : &operands->items[index];
  if (operand && !dot) {
    if (operand->slot_count > 1 && !allow_whole)
      record_fatal(user, "operand '%.*s' of '%s' has %u parts; name one, as in '%.*s.part'",
                   SPAN_ARGUMENTS(text), user->name, operand->slot_count, SPAN_ARGUMENTS(text));
    return operand->first_slot;
  }

  Span part = span_between(dot ? dot + 1 : end, end);
  const Dag *parts = operand ? operand->info->parts : NULL;
  for (uint32_t i = 0; parts && i < parts->count; i++)
    if (span_is(part, parts->items[i].name))
      return operand->first_slot + i;
  record_fatal(user, "operand '$%.*s' of '%s' has no part named '%.*s'", SPAN_ARGUMENTS(name),
               user->name, SPAN_ARGUMENTS(part));
}

uint32_t operands_parse_name(const Operands *operands, const char *text, bool allow_whole,
                             const Record *user) {
  return parse_name(operands, span_of(text), allow_whole, user);
}

static void set_constraint(OperandSlot *slot, Constraint constraint, Span name,
                           const Record *instruction) {
  if (slot->constraint != CONSTRAINT_NONE)
    record_fatal(instruction, "operand '%.*s' of '%s' has more than one constraint",
                 SPAN_ARGUMENTS(name), instruction->name);
  slot->constraint = (uint8_t)constraint;
}

// The two names may come in either order. The constraint goes on the input.
static void tie(const Operands *operands, OperandSlot *slots, const Span names[2],
                const Record *instruction) {
  uint32_t found[2];
  for (int side = 0; side < 2; side++)
    found[side] = parse_name(operands, names[side], false, instruction);
  int output_side = found[0] < found[1] ? 0 : 1;
  uint32_t output = found[output_side];
  uint32_t input = found[1 - output_side];
  bool are_inputs = slots[output].operand >= operands->def_count;
  if (are_inputs || slots[input].operand < operands->def_count)
    record_fatal(instruction,
                 "'%.*s' and '%.*s' of '%s' are both %s; a tie joins an output to an input",
                 SPAN_ARGUMENTS(names[0]), SPAN_ARGUMENTS(names[1]), instruction->name,
                 are_inputs ? "inputs" : "outputs");
  for (uint32_t i = 0; i < operands->slot_count; i++)
    if (i != input && slots[i].constraint == CONSTRAINT_TIED && slots[i].tied_to == output)
      record_fatal(instruction, "more than one input of '%s' is tied to '%.*s'", instruction->name,
                   SPAN_ARGUMENTS(names[output_side]));
  set_constraint(&slots[input], CONSTRAINT_TIED, names[1 - output_side], instruction);
  slots[input].tied_to = (uint16_t)output;
}

// The first word of a text. What follows it and its blanks replaces the text.
static Span take_word(Span *text) {
  Span word = {text->start, 0};
  while (word.length < text->length && !is_blank(word.start[word.length]))
    word.length++;
  *text = skip_blanks((Span){text->start + word.length, text->length - word.length});
  return word;
}

// Blanks are allowed just where llvm-tblgen allows them, so that a description suits both.
static void apply_constraint(const Operands *operands, OperandSlot *slots, Span text,
                             const Release *release, const Record *instruction) {
  Span rest = skip_blanks(text);
  Span first = take_word(&rest);
  bool is_clobber = span_is(first, "@earlyclobber");
  if (is_blank(text.start[text.length - 1]) || (is_clobber && is_blank(text.start[0])))
    record_fatal(instruction, "constraint '%.*s' of '%s' must not %s with a space",
                 SPAN_ARGUMENTS(text), instruction->name,
                 is_blank(text.start[text.length - 1]) ? "end" : "start");
  if (is_clobber && rest.length) {
    uint32_t slot = parse_name(operands, rest, false, instruction);
    set_constraint(&slots[slot], CONSTRAINT_EARLY_CLOBBER, rest, instruction);
    return;
  }
  Span word = take_word(&rest);
  for (; rest.length && !memchr(word.start, '=', (size_t)word.length); word = take_word(&rest))
    record_warning("ignored-constraint", instruction, "'%.*s' in a constraint of '%s' is ignored",
                   SPAN_ARGUMENTS(word), instruction->name);
  const char *sign = memchr(word.start, '=', (size_t)word.length);
  if (sign && !release->ties_need_both_blanks) {
    word = span_between(sign, sign + 1);
    rest = skip_blanks(span_between(sign + 1, text.start + text.length));
  }
  if (!span_is(word, "=") || !rest.length)
    record_fatal(instruction,
                 "constraint '%.*s' of '%s' is neither '$input = $output', with its spaces, nor "
                 "'@earlyclobber $output'",
                 SPAN_ARGUMENTS(text), instruction->name);
  tie(operands, slots, (Span[]){first, rest}, instruction);
}

void operands_constrain(const Operands *operands, OperandSlot *slots, const OperandSource *source,
                        const Release *release, const Record *instruction) {
  Span piece;
  const char *text = source->constraints;
  while (*text && (piece = next_piece(&text, ",")).length)
    apply_constraint(operands, slots, piece, release, instruction);
  text = source->not_encoded;
  while (text && *text && (piece = next_piece(&text, " ,\t")).length)
    slots[parse_name(operands, piece, false, instruction)].is_not_encoded = true;
}
