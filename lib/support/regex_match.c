// Running the program of a regular expression on all of its paths at once.
//
// After some bytes, the paths wait at a set of steps. Each such set is a state of a deterministic
// automaton, which is built only as far as the texts lead, so a byte usually costs one look-up. A
// back reference makes a path depend on what its groups hold; those programs are searched instead.
#include "regex_program.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// The states are forgotten once they take this much memory.
enum { MOST_STATE_BYTES = 16 << 20 };

// Which of the steps that test a place pass there: a bit for each RegexOp.
typedef unsigned Passing;

#define PASSES(op) (1u << (op))

typedef struct State {
  const uint32_t *steps; // Each reads a byte, or tests a place that the next byte decides.
  uint32_t count;
  bool is_start;
  bool follows_word;  // The last byte was part of a word.
  ByteSet readable;   // Other bytes lead nowhere.
  uint16_t next[256]; // The state after each byte, or REGEX_UNKNOWN until that is needed.
} State;

typedef struct RegexAutomaton {
  Arena *arena; // Holds the next three.
  Vec(State) states;
  Table numbers; // From a sorted set of steps, then `follows_word`, to its RegexState.
  size_t bytes;

  RegexState start;
  bool is_anchored; // A match can begin only at the start of the text.
  IndexVec waiting; // The set of steps that is being gathered.
  IndexVec earlier; // The set that it is gathered from.
  IndexVec todo;
  uint32_t *seen; // For each step, the last `round` that reached it.
  uint32_t round;
} RegexAutomaton;

static bool reads(const Regex *regex, RegexStep step, unsigned char byte) {
  return step.op == RE_BYTE
             ? step.operand == byte
             : step.op == RE_SET && bitset_has(regex->sets.items[step.operand].words, byte);
}

static Passing word_tests(bool follows_word, bool precedes_word) {
  return follows_word == precedes_word ? 0 : PASSES(precedes_word ? RE_WORD_START : RE_WORD_END);
}

static void begin_gathering(RegexAutomaton *automaton) {
  automaton->waiting.count = 0;
  automaton->round++;
}

// Gathers the steps at which the paths from `first` must wait. Returns true if one accepts instead.
static bool gather(Regex *regex, uint32_t first, Passing passing) {
  RegexAutomaton *automaton = regex->automaton;
  automaton->todo.count = 0;
  for (uint32_t at = first;;) {
    RegexStep step = regex->steps.items[at];
    bool goes_on = automaton->seen[at] != automaton->round;
    automaton->seen[at] = automaton->round;
    if (step.op == RE_ACCEPT)
      return true;
    if (goes_on && step.op == RE_FORK) {
      vec_push(regex->arena, &automaton->todo, at + (uint32_t)step.operand);
    } else if (goes_on && step.op != RE_JUMP && step.op != RE_OPEN && step.op != RE_CLOSE &&
               !(passing & PASSES(step.op))) {
      goes_on = false;
      if (step.op != RE_TEXT_START)
        vec_push(regex->arena, &automaton->waiting, at);
    }
    if (goes_on)
      at += step.op == RE_JUMP ? (uint32_t)step.operand : 1;
    else if (automaton->todo.count)
      at = automaton->todo.items[--automaton->todo.count];
    else
      return false;
  }
}

// Makes the gathered steps the earlier ones.
static void swap_sets(RegexAutomaton *automaton) {
  IndexVec held = automaton->earlier;
  automaton->earlier = automaton->waiting;
  automaton->waiting = held;
  begin_gathering(automaton);
}

// Gathers what some steps lead to once these tests pass. Returns true if that accepts.
static bool pass_tests(Regex *regex, const uint32_t *steps, uint32_t count, Passing passing) {
  begin_gathering(regex->automaton);
  for (uint32_t i = 0; i < count; i++)
    if (gather(regex, steps[i], passing))
      return true;
  return false;
}

static ByteSet readable_bytes(const Regex *regex, const State *state) {
  ByteSet bytes = {0};
  if (regex->tests_words || !regex->automaton->is_anchored)
    memset(&bytes, 0xff, sizeof bytes);
  for (uint32_t i = 0; i < state->count; i++) {
    RegexStep step = regex->steps.items[state->steps[i]];
    if (step.op == RE_BYTE)
      bitset_add(bytes.words, (uint32_t)step.operand);
    else if (step.op == RE_SET)
      bitset_unite(bytes.words, regex->sets.items[step.operand].words, COUNT_OF(bytes.words));
  }
  return bytes;
}

// The state of the gathered steps, or REGEX_UNKNOWN if there is no room for a new one.
static RegexState gathered_state(Regex *regex, bool is_start, bool follows_word) {
  RegexAutomaton *automaton = regex->automaton;
  IndexVec *key = &automaton->waiting;
  uint32_t count = key->count;
  if (!count)
    return REGEX_FAILED;
  if (automaton->bytes > MOST_STATE_BYTES)
    return REGEX_UNKNOWN;
  sort_indices(key->items, count);
  vec_push(regex->arena, key, (uint32_t)is_start << 1 | follows_word);
  size_t size = key->count-- * sizeof key->items[0];
  TableEntry *entry = table_insert(automaton->arena, &automaton->numbers, key->items, size, NULL);
  if (!entry->value.number) {
    entry->value.number = REGEX_FIRST_OPEN_STATE + automaton->states.count;
    vec_reserve(automaton->arena, &automaton->states, automaton->states.count + 1);
    State *state = &automaton->states.items[automaton->states.count++];
    *state = (State){(const uint32_t *)entry->key, count, is_start, follows_word};
    state->readable = readable_bytes(regex, state);
    automaton->bytes += sizeof *state + size;
  }
  return (RegexState)entry->value.number;
}

static void forget_states(RegexAutomaton *automaton) {
  arena_reset(automaton->arena);
  automaton->states.items = NULL;
  automaton->states.count = automaton->states.capacity = 0;
  automaton->numbers = (Table){0};
  automaton->bytes = 0;
  automaton->start = REGEX_UNKNOWN;
}

RegexState regex_start(Regex *regex) {
  if (regex->referenced_groups)
    return REGEX_UNKNOWN;
  RegexAutomaton *automaton = regex->automaton;
  if (!automaton) {
    automaton = regex->automaton = arena_new(regex->arena, RegexAutomaton);
    automaton->arena = arena_create(regex->arena);
    automaton->seen = arena_array(regex->arena, uint32_t, regex->steps.count);
    begin_gathering(automaton);
    automaton->is_anchored = !gather(regex, 0, 0) && !automaton->waiting.count;
  }
  if (automaton->start == REGEX_UNKNOWN) {
    begin_gathering(automaton);
    automaton->start = gather(regex, 0, PASSES(RE_TEXT_START)) ? REGEX_MATCHED
                                                               : gathered_state(regex, true, false);
  }
  return automaton->start;
}

static State *state_of(const Regex *regex, RegexState number) {
  return &regex->automaton->states.items[number - REGEX_FIRST_OPEN_STATE];
}

// Leaves the steps of the next state gathered, even if there is no room for it.
static NO_INLINE RegexState find_next(Regex *regex, RegexState from, unsigned char byte) {
  RegexAutomaton *automaton = regex->automaton;
  const State *state = state_of(regex, from);
  const uint32_t *steps = state->steps;
  uint32_t count = state->count;
  bool is_word = regex->tests_words && is_name_char(byte);
  if (is_word != state->follows_word) {
    if (pass_tests(regex, steps, count, word_tests(state->follows_word, is_word)))
      return REGEX_MATCHED;
    swap_sets(automaton);
    steps = automaton->earlier.items;
    count = automaton->earlier.count;
  }
  begin_gathering(automaton);
  for (uint32_t i = 0; i < count; i++)
    if (reads(regex, regex->steps.items[steps[i]], byte) && gather(regex, steps[i] + 1, 0))
      return REGEX_MATCHED;
  // A match may also begin after this byte.
  gather(regex, 0, 0);
  return gathered_state(regex, false, is_word);
}

RegexState regex_advance(Regex *regex, RegexState state, unsigned char byte) {
  RegexState next = state_of(regex, state)->next[byte];
  if (LIKELY(next != REGEX_UNKNOWN))
    return next;
  next = bitset_has(state_of(regex, state)->readable.words, byte) ? find_next(regex, state, byte)
                                                                  : REGEX_FAILED;
  state_of(regex, state)->next[byte] = (uint16_t)next;
  return next;
}

// LLVM tests for the ends of the text before those of a word, so `a[[:>:]]$` matches nothing.
bool regex_matches_at_end(Regex *regex, RegexState number) {
  const State *state = state_of(regex, number);
  if (pass_tests(regex, state->steps, state->count,
                 PASSES(RE_TEXT_END) | (state->is_start ? PASSES(RE_TEXT_START) : 0)))
    return true;
  swap_sets(regex->automaton);
  IndexVec earlier = regex->automaton->earlier;
  return state->follows_word &&
         pass_tests(regex, earlier.items, earlier.count, PASSES(RE_WORD_END));
}

// Back references.

// How far one path has come. Two paths that agree in all of this end alike, so each is tried once.
typedef struct Path {
  uint32_t step, position;
  // Where each referenced group last began and ended, counted from 1; 0 if it has not.
  uint32_t opened[LAST_REFERABLE_GROUP + 1], closed[LAST_REFERABLE_GROUP + 1];
} Path;

// Takes one step other than a fork's jump. Returns false if the path ends there.
static bool take_step(const Regex *regex, Path *path, const char *text, uint32_t length) {
  RegexStep step = regex->steps.items[path->step];
  uint32_t at = path->position, group = (uint32_t)step.operand;
  path->step += step.op == RE_JUMP ? (uint32_t)step.operand : 1;
  switch (step.op) {
  case RE_BYTE:
  case RE_SET:
    return at < length && reads(regex, step, (unsigned char)text[path->position++]);
  case RE_TEXT_START:
  case RE_TEXT_END:
    return at == (step.op == RE_TEXT_START ? 0 : length);
  case RE_WORD_START:
  case RE_WORD_END:
    return word_tests(at && is_name_char(text[at - 1]), at < length && is_name_char(text[at])) ==
           PASSES(step.op);
  case RE_OPEN:
  case RE_CLOSE:
    if (group <= LAST_REFERABLE_GROUP && regex->referenced_groups >> group & 1)
      (step.op == RE_OPEN ? path->opened : path->closed)[group] = at + 1;
    return true;
  case RE_BACK_REFERENCE: {
    uint32_t size = path->closed[group] - path->opened[group];
    path->position += size;
    return path->closed[group] && size <= length - at &&
           !memcmp(text + at, text + path->opened[group] - 1, size);
  }
  default:
    return true;
  }
}

static RegexResult try_paths(const Regex *regex, Arena *arena, const char *text, uint32_t length) {
  // The table holds the paths at forks. Its entries also serve as the list of those still to try.
  Table forks = {0};
  uint32_t start = 0, tries = 0;
  for (uint32_t next_fork = 0; next_fork < forks.entries.count || start <= length;) {
    Path path = {.position = start};
    if (next_fork < forks.entries.count) {
      path = *(const Path *)forks.entries.items[next_fork++].key;
      path.step += (uint32_t)regex->steps.items[path.step].operand;
    } else {
      start++;
    }
    for (bool goes_on = true; goes_on; goes_on = goes_on && take_step(regex, &path, text, length)) {
      RegexOp op = regex->steps.items[path.step].op;
      if (op == RE_ACCEPT || ++tries > REGEX_MOST_TRIES)
        return op == RE_ACCEPT ? REGEX_MATCH : REGEX_TOO_HARD;
      if (op == RE_FORK)
        table_insert(arena, &forks, &path, sizeof path, &goes_on);
    }
  }
  return REGEX_NO_MATCH;
}

RegexResult regex_search(Regex *regex, const char *text, size_t length) {
  if (regex->referenced_groups) {
    Arena *arena = arena_create(NULL);
    RegexResult result = try_paths(regex, arena, text, (uint32_t)length);
    arena_destroy(arena);
    return result;
  }
  if (regex->automaton && regex->automaton->bytes > MOST_STATE_BYTES)
    forget_states(regex->automaton);
  RegexState state = regex_start(regex);
  for (size_t i = 0; i < length && state >= REGEX_FIRST_OPEN_STATE; i++) {
    state = regex_advance(regex, state, (unsigned char)text[i]);
    if (UNLIKELY(state == REGEX_UNKNOWN)) {
      forget_states(regex->automaton);
      state = gathered_state(regex, false, regex->tests_words && is_name_char(text[i]));
    }
  }
  bool matches =
      state >= REGEX_FIRST_OPEN_STATE ? regex_matches_at_end(regex, state) : state == REGEX_MATCHED;
  return matches ? REGEX_MATCH : REGEX_NO_MATCH;
}
