// Parsing a regular expression into the program that regex_program.h describes.
#include "regex_program.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"

enum { MOST_STEPS = 100000, MOST_GROUP_DEPTH = 1000, MOST_REPEATS = 255, UNBOUNDED = INT32_MAX };

typedef struct Compiler {
  Regex *regex;
  const char *at, *end;   // The rest of the pattern.
  const char *problem;    // The first thing that was found wrong with it.
  int32_t groups;         // How many have been opened.
  uint32_t closed_groups; // A bit for each referable group that has been closed.
} Compiler;

// Dropping the rest of the pattern ends every loop of the parser.
static void fail(Compiler *compiler, const char *problem) {
  if (!compiler->problem)
    compiler->problem = problem;
  compiler->at = compiler->end;
}

static bool at_end(const Compiler *compiler) {
  return compiler->at == compiler->end;
}

static bool sees(const Compiler *compiler, const char *text) {
  size_t length = strlen(text);
  return (size_t)(compiler->end - compiler->at) >= length && !memcmp(compiler->at, text, length);
}

static bool takes(Compiler *compiler, const char *text) {
  bool found = sees(compiler, text);
  compiler->at += found ? strlen(text) : 0;
  return found;
}

static bool sees_digit(const Compiler *compiler, ptrdiff_t ahead) {
  return compiler->end - compiler->at > ahead && is_digit(compiler->at[ahead]);
}

static int32_t next_position(const Compiler *compiler) {
  return (int32_t)compiler->regex->steps.count;
}

static void add_step(Compiler *compiler, RegexOp op, int32_t operand) {
  vec_push(compiler->regex->arena, &compiler->regex->steps, (RegexStep){op, operand});
  if (next_position(compiler) > MOST_STEPS)
    fail(compiler, "it needs more than the limit of 100000 steps once its repeats are written out");
}

// Puts a fork before the steps from `first` on, whose other way leads `beyond` steps past them.
static void insert_fork(Compiler *compiler, int32_t first, int32_t beyond) {
  int32_t count = next_position(compiler) - first;
  add_step(compiler, RE_FORK, 0);
  RegexStep *steps = compiler->regex->steps.items + first;
  memmove(steps + 1, steps, (size_t)count * sizeof *steps);
  steps[0] = (RegexStep){RE_FORK, count + 1 + beyond};
}

// Bracket expressions.

static void add_range(ByteSet *set, int low, int high) {
  for (; low <= high; low++)
    bitset_add(set->words, (unsigned char)low);
}

// Reads past the next `close`, and gives the text before it.
static const char *take_until(Compiler *compiler, const char *close, size_t *length) {
  const char *first = compiler->at;
  while (!at_end(compiler) && !sees(compiler, close))
    compiler->at++;
  *length = (size_t)(compiler->at - first);
  if (!takes(compiler, close))
    fail(compiler, "a [ is never closed");
  return first;
}

static void parse_class(Compiler *compiler, ByteSet *set) {
  // Each has pairs of a first and a last byte.
  static const struct {
    const char *name, *ranges;
  } classes[] = {
      {"alnum", "09AZaz"},   {"alpha", "AZaz"},   {"blank", "\t\t  "}, {"cntrl", "\1\37\177\177"},
      {"digit", "09"},       {"graph", "!~"},     {"lower", "az"},     {"print", " ~"},
      {"punct", "!/:@[`{~"}, {"space", "\t\r  "}, {"upper", "AZ"},     {"xdigit", "09AFaf"},
  };
  size_t length;
  const char *name = take_until(compiler, ":]", &length);
  for (size_t i = 0; i < COUNT_OF(classes); i++) {
    if (strlen(classes[i].name) != length || memcmp(classes[i].name, name, length) != 0)
      continue;
    for (const char *range = classes[i].ranges; *range; range += 2)
      add_range(set, range[0], range[1]);
    return;
  }
  fail(compiler, "it names a class of characters that does not exist");
}

// POSIX's names of characters, in the order of their codes. A slash joins two names of one, and a
// letter has no name but itself.
static const char character_names[] =
    "NUL SOH STX ETX EOT ENQ ACK BEL/alert BS/backspace HT/tab LF/newline VT/vertical-tab "
    "FF/form-feed CR/carriage-return SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC IS4/FS "
    "IS3/GS IS2/RS IS1/US space exclamation-mark quotation-mark number-sign dollar-sign "
    "percent-sign ampersand apostrophe left-parenthesis right-parenthesis asterisk plus-sign comma "
    "hyphen/hyphen-minus period/full-stop slash/solidus zero one two three four five six seven "
    "eight nine colon semicolon less-than-sign equals-sign greater-than-sign question-mark "
    "commercial-at A B C D E F G H I J K L M N O P Q R S T U V W X Y Z left-square-bracket "
    "backslash/reverse-solidus right-square-bracket circumflex/circumflex-accent "
    "underscore/low-line grave-accent a b c d e f g h i j k l m n o p q r s t u v w x y z "
    "left-brace/left-curly-bracket vertical-line right-brace/right-curly-bracket tilde DEL ";

// Reads the inside of [.x.] or [=x=], which is one character or the name of one.
static int parse_named_character(Compiler *compiler, const char *close) {
  size_t length;
  const char *name = take_until(compiler, close, &length);
  if (length == 1)
    return (signed char)*name;
  int code = 0;
  for (const char *known = character_names; *known;) {
    size_t known_length = strcspn(known, " /");
    if (known_length == length && !memcmp(known, name, length))
      return code;
    code += known[known_length] == ' ';
    known += known_length + 1;
  }
  fail(compiler, "it names a character that does not exist");
  return 0;
}

// In a range, bytes above 127 come first, as they do where LLVM's `char` is signed.
static int parse_set_character(Compiler *compiler) {
  if (takes(compiler, "[."))
    return parse_named_character(compiler, ".]");
  return at_end(compiler) ? 0 : (signed char)*compiler->at++;
}

static void parse_set_member(Compiler *compiler, ByteSet *set) {
  if (sees(compiler, "-")) {
    fail(compiler, "a - in brackets must come first or last, or end a range");
  } else if (takes(compiler, "[:")) {
    parse_class(compiler, set);
  } else if (takes(compiler, "[=")) {
    if (sees(compiler, "-") || sees(compiler, "]"))
      fail(compiler, "a - or ] cannot follow [=");
    bitset_add(set->words, (unsigned char)parse_named_character(compiler, "=]"));
  } else {
    int low = parse_set_character(compiler), high = low;
    if (!sees(compiler, "-]") && takes(compiler, "-") && !at_end(compiler))
      high = parse_set_character(compiler);
    if (high < low)
      fail(compiler, "a range of characters runs backwards");
    add_range(set, low, high);
  }
}

static void add_set(Compiler *compiler, ByteSet set, bool is_negated) {
  Regex *regex = compiler->regex;
  for (size_t i = 0; is_negated && i < COUNT_OF(set.words); i++)
    set.words[i] = ~set.words[i];
  vec_push(regex->arena, &regex->sets, set);
  add_step(compiler, RE_SET, (int32_t)regex->sets.count - 1);
}

static void parse_brackets(Compiler *compiler) {
  bool is_word_start = takes(compiler, "[:<:]]");
  if (is_word_start || takes(compiler, "[:>:]]")) {
    compiler->regex->tests_words = true;
    add_step(compiler, is_word_start ? RE_WORD_START : RE_WORD_END, 0);
    return;
  }
  ByteSet set = {0};
  bool is_negated = takes(compiler, "^");
  if (takes(compiler, "]") || takes(compiler, "-"))
    bitset_add(set.words, (unsigned char)compiler->at[-1]);
  while (!at_end(compiler) && !sees(compiler, "]") && !sees(compiler, "-]"))
    parse_set_member(compiler, &set);
  if (takes(compiler, "-"))
    bitset_add(set.words, '-');
  if (!takes(compiler, "]"))
    fail(compiler, "a [ is never closed");
  add_set(compiler, set, is_negated);
}

// Repeats.

static bool sees_repeat(const Compiler *compiler) {
  return sees(compiler, "*") || sees(compiler, "+") || sees(compiler, "?") ||
         (sees(compiler, "{") && sees_digit(compiler, 1));
}

static int32_t parse_count(Compiler *compiler) {
  int32_t count = 0;
  while (sees_digit(compiler, 0) && count <= MOST_REPEATS)
    count = 10 * count + (*compiler->at++ - '0');
  if (count > MOST_REPEATS)
    fail(compiler, "a count in braces is above 255");
  return count;
}

// Makes the steps from `first` on match from `least` to `most` times: `x{2,4}` becomes `xxx?x?`,
// and `x{2,}` becomes `xx+`.
static void repeat(Compiler *compiler, int32_t first, int32_t least, int32_t most) {
  Regex *regex = compiler->regex;
  int32_t size = next_position(compiler) - first;
  int32_t copies = most == UNBOUNDED ? MAX(least, 1) : most;
  if (!copies)
    regex->steps.count = (uint32_t)first;
  for (int32_t copy = 0; copy < copies && !compiler->problem; copy++) {
    int32_t start = copy ? next_position(compiler) : first;
    for (int32_t i = 0; copy && i < size; i++) {
      RegexStep step = regex->steps.items[first + !least + i];
      add_step(compiler, step.op, step.operand);
    }
    if (most == UNBOUNDED && copy + 1 == copies)
      add_step(compiler, RE_FORK, -size);
    if (copy >= least)
      insert_fork(compiler, start, 0);
  }
}

static void parse_repeat(Compiler *compiler, int32_t first) {
  char sign = *compiler->at++;
  int32_t least = sign == '+', most = sign == '?' ? 1 : UNBOUNDED;
  if (sign == '{') {
    least = most = parse_count(compiler);
    if (takes(compiler, ","))
      most = sees_digit(compiler, 0) ? parse_count(compiler) : UNBOUNDED;
    if (least > most)
      fail(compiler, "the counts in braces run backwards");
    if (!takes(compiler, "}"))
      fail(compiler, "braces must hold one count or two, as in {2} or {2,4}");
  }
  repeat(compiler, first, least, most);
}

// Atoms, sequences and alternatives.

static void parse_alternatives(Compiler *compiler, unsigned depth);

static void parse_group(Compiler *compiler, unsigned depth) {
  int32_t group = ++compiler->groups;
  add_step(compiler, RE_OPEN, group);
  if (depth > MOST_GROUP_DEPTH)
    fail(compiler, "its groups nest deeper than the limit of 1000");
  if (!at_end(compiler) && !sees(compiler, ")"))
    parse_alternatives(compiler, depth);
  if (!takes(compiler, ")"))
    fail(compiler, "a ( is never closed");
  add_step(compiler, RE_CLOSE, group);
  compiler->closed_groups |= group <= LAST_REFERABLE_GROUP ? 1u << group : 0;
}

static void parse_escape(Compiler *compiler) {
  if (at_end(compiler)) {
    fail(compiler, "it ends with a backslash");
    return;
  }
  unsigned char byte = (unsigned char)*compiler->at++;
  if (byte < '1' || byte > '9') {
    add_step(compiler, RE_BYTE, byte);
    return;
  }
  int32_t group = byte - '0';
  if (!(compiler->closed_groups >> group & 1))
    fail(compiler, "a back reference comes before the end of its group");
  compiler->regex->referenced_groups |= 1u << group;
  add_step(compiler, RE_BACK_REFERENCE, group);
}

static void parse_atom(Compiler *compiler, unsigned depth) {
  unsigned char byte = (unsigned char)*compiler->at++;
  if (byte == '(')
    parse_group(compiler, depth + 1);
  else if (byte == ')')
    fail(compiler, "a ) has no (");
  else if (byte == '[')
    parse_brackets(compiler);
  else if (byte == '.')
    add_set(compiler, (ByteSet){0}, true);
  else if (byte == '^' || byte == '$')
    add_step(compiler, byte == '^' ? RE_TEXT_START : RE_TEXT_END, 0);
  else if (byte == '\\')
    parse_escape(compiler);
  else
    add_step(compiler, RE_BYTE, byte);
}

static void parse_sequence(Compiler *compiler, unsigned depth) {
  int32_t start = next_position(compiler);
  while (!at_end(compiler) && !sees(compiler, "|") && !(depth && sees(compiler, ")"))) {
    if (sees_repeat(compiler)) {
      fail(compiler, "a *, +, ? or count has nothing to repeat");
      return;
    }
    int32_t first = next_position(compiler);
    bool is_repeatable = !sees(compiler, "^");
    parse_atom(compiler, depth);
    if (is_repeatable && sees_repeat(compiler))
      parse_repeat(compiler, first);
  }
  if (next_position(compiler) == start)
    fail(compiler, "it or one of its alternatives is empty; write (A)? for (A|)");
}

static void parse_alternatives(Compiler *compiler, unsigned depth) {
  // Each alternative but the last ends in a jump to the end. Until that is known, the operand of
  // each jump holds the position of the one before.
  int32_t jump = -1, start = next_position(compiler);
  for (parse_sequence(compiler, depth); takes(compiler, "|"); parse_sequence(compiler, depth)) {
    insert_fork(compiler, start, 1);
    add_step(compiler, RE_JUMP, jump);
    start = next_position(compiler);
    jump = start - 1;
  }
  while (jump >= 0) {
    RegexStep *step = &compiler->regex->steps.items[jump];
    int32_t earlier = step->operand;
    step->operand = next_position(compiler) - jump;
    jump = earlier;
  }
}

Regex *regex_compile(Arena *arena, const char *pattern, size_t length, const char **problem) {
  Regex *regex = arena_new(arena, Regex);
  regex->arena = arena;
  Compiler compiler = {regex, pattern, pattern + length};
  parse_alternatives(&compiler, 0);
  add_step(&compiler, RE_ACCEPT, 0);
  *problem = compiler.problem;
  return compiler.problem ? NULL : regex;
}
