#include "ctblgen/target/predicate_logic.h"

#include "ctblgen/support/text.h"
#include "ctblgen/target/asm_conditions.h"
#include "ctblgen/target/features.h"

// Longer C++ is one opaque test, and of a list with more cases nothing is known.
enum { LONGEST_CONDITION = 2048, MOST_CASES = 64 };
// What fewer than the least processors have in common may be chance, unless the target has many.
enum { LEAST_PROCESSORS = 3, MANY_PROCESSORS = 10 };

typedef enum FormulaKind { ALWAYS, FEATURE, OPAQUE, NOT, AND, OR } FormulaKind;

typedef struct Formula {
  FormulaKind kind;
  uint32_t number; // Of a feature, or of an opaque test in `PredicateLogic.tests`.
  const struct Formula *left, *right;
} Formula;

// What one Predicate def means.
typedef struct Meaning {
  const Formula *code;      // Its CondString.
  const Formula *assembler; // Its AssemblerCondDag, or NULL.
} Meaning;

// A feature or an opaque test, and whether it holds.
typedef struct Fact {
  const Formula *test;
  bool holds;
  bool is_explained; // It is part of a predicate that also names its features.
  const struct Fact *next;
} Fact;

// One way for a list of predicates to hold.
typedef struct Case {
  const Fact *facts;
  uint64_t *features;     // All that the facts turn on.
  const uint64_t *lacked; // Features that are off without a fact to say so, or NULL.
  uint64_t *usual;        // Once needed: those, and what processors show to go with them.
} Case;

typedef Vec(Case) Cases;

struct PredicateLogic {
  Arena *arena;
  const Features *features;
  Vec(uint64_t *) processors; // The features of each.
  uint64_t *modes; // Features such as Is64Bit that no processor has, so that C++ must set them.
  Table getters;   // From a getter's name in lower case to its Feature, or NULL if unclear.
  Table tests;     // The texts of opaque tests.
  Map meanings;    // From a Predicate.
  Table cases;     // From a RecordList to its Cases, of which there are none if it is unclear.
};

static void add_getter(PredicateLogic *logic, const char *name, const Feature *feature) {
  bool is_new;
  TableEntry *entry =
      table_insert_text(logic->arena, &logic->getters, text_lower(logic->arena, name), &is_new);
  entry->value.constant = is_new ? feature : NULL;
}

static void read_processors(PredicateLogic *logic, const Records *records) {
  RecordList processors = records_derived(records, "Processor");
  vec_each (const Record *const, processor, processors) {
    uint64_t *enabled = bitset_new(logic->arena, logic->features->words);
    IndexVec listed = features_listed(logic->arena, logic->features, *processor, "Features");
    vec_each (uint32_t, index, listed)
      features_enable(logic->features, enabled, *index);
    vec_push(logic->arena, &logic->processors, enabled);
  }
  logic->modes = bitset_new(logic->arena, logic->features->words);
  vec_each (const Feature, feature, logic->features->all)
    if (processors.count >= LEAST_PROCESSORS && text_starts_with(feature->field, "Is"))
      bitset_add(logic->modes, feature->index);
  vec_each (uint64_t *, enabled, logic->processors)
    bitset_subtract(logic->modes, *enabled, logic->features->words);
}

PredicateLogic *logic_create(Target *target, Arena *arena) {
  PredicateLogic *logic = arena_new(arena, PredicateLogic);
  *logic = (PredicateLogic){arena, target_features(target)};
  vec_each (const Feature, feature, logic->features->all) {
    // A feature that raises a level has, by custom, a getter named after the level.
    if (text_equal(feature->value, "true"))
      add_getter(logic, feature->field, feature);
    else if (is_letter(*feature->value) && !text_equal(feature->value, "false"))
      add_getter(logic, text_format(arena, "has%s", feature->value), feature);
  }
  read_processors(logic, target->records);
  return logic;
}

static const Formula *make(PredicateLogic *logic, Formula formula) {
  return arena_copy(logic->arena, &formula, sizeof formula);
}

// The function's name in a test of the form `object->name()` or `object.name()`, or else NULL.
static const char *getter_name(Arena *arena, const char *text) {
  const char *name = text;
  while (is_name_char(*name))
    name++;
  name += *name == '.' ? 1 : text_starts_with(name, "->") ? 2 : 0;
  const char *end = name;
  while (is_name_char(*end))
    end++;
  return end > name && text_equal(end, "()") ? text_copy(arena, name, (size_t)(end - name)) : NULL;
}

static const Formula *read_test(PredicateLogic *logic, const char *text) {
  if (!*text || text_equal(text, "true") || text_equal(text, "1"))
    return make(logic, (Formula){ALWAYS});
  const char *name = getter_name(logic->arena, text);
  const TableEntry *getter =
      name ? table_find_text(&logic->getters, text_lower(logic->arena, name)) : NULL;
  if (getter && getter->value.constant)
    return make(logic, (Formula){FEATURE, ((const Feature *)getter->value.constant)->index});
  return make(logic,
              (Formula){OPAQUE, table_number(logic->arena, &logic->tests, text, strlen(text))});
}

// The first place outside parentheses where `token` starts, or NULL.
static const char *find_outermost(const char *text, const char *end, const char *token) {
  for (int depth = 0; text < end; text++) {
    depth += (*text == '(') - (*text == ')');
    if (depth == 0 && text_starts_with(text, token))
      return text;
  }
  return NULL;
}

// Whether the text is a name, a call or a parenthesis, so that a `!` before it covers all of it.
static bool is_primary(const char *text, const char *end) {
  for (int depth = 0; text < end; text++) {
    if (depth == 0 && text_starts_with(text, "->"))
      text++;
    else if (depth == 0 && !is_name_char(*text) && !strchr("(.:!", *text))
      return false;
    depth += (*text == '(') - (*text == ')');
  }
  return true;
}

static const Formula *read_code(PredicateLogic *logic, const char *text, const char *end) {
  if (end - text <= LONGEST_CONDITION && !find_outermost(text, end, "?")) {
    const char *split = find_outermost(text, end, "||");
    split = split ? split : find_outermost(text, end, "&&");
    if (split && split + 2 <= end) {
      const Formula *left = read_code(logic, text, split);
      return make(logic, (Formula){*split == '|' ? OR : AND, .left = left,
                                   .right = read_code(logic, split + 2, end)});
    }
    if (text < end && *text == '!' && is_primary(text, end))
      return make(logic, (Formula){NOT, .left = read_code(logic, text + 1, end)});
    if (text < end && *text == '(' && find_outermost(text, end, ")") == end - 1)
      return read_code(logic, text + 1, end - 1);
  }
  return read_test(logic, text_copy(logic->arena, text, (size_t)(end - text)));
}

static const Formula *read_dag(PredicateLogic *logic, const Record *predicate, const Value *node) {
  ConditionKind kind = asm_condition_kind(predicate, node);
  if (kind == CONDITION_FEATURE) {
    const Feature *feature = features_find(logic->features, value_record(node));
    return make(logic, feature ? (Formula){FEATURE, feature->index} : (Formula){ALWAYS});
  }
  const Dag *dag = value_dag(node);
  const Formula *formula = read_dag(logic, predicate, dag->items[0].value);
  if (kind == CONDITION_NOT)
    return make(logic, (Formula){NOT, .left = formula});
  for (uint32_t i = 1; i < dag->count; i++)
    formula = make(logic, (Formula){kind == CONDITION_ALL ? AND : OR, .left = formula,
                                    .right = read_dag(logic, predicate, dag->items[i].value)});
  return formula;
}

static const Meaning *meaning_of(PredicateLogic *logic, const Record *predicate) {
  MapValue *known = &map_insert(logic->arena, &logic->meanings, map_key(predicate), NULL)->value;
  if (known->pointer)
    return known->pointer;
  Out code = {.arena = logic->arena};
  for (const char *c = record_text(predicate, "CondString"); *c; c++)
    if (!is_space(*c))
      out_char(&code, *c);
  const char *text = out_string(&code);
  Meaning meaning = {read_code(logic, text, text + code.length)};
  const Dag *dag = value_dag(record_find(predicate, "AssemblerCondDag"));
  if (dag && dag->count && is_asm_predicate(predicate))
    meaning.assembler = read_dag(logic, predicate, &dag->value);
  return known->pointer = arena_copy(logic->arena, &meaning, sizeof meaning);
}

// Narrows each case to those in which a formula has the value that `fact` gives. Stops growing once
// there are too many.
static Cases assume(PredicateLogic *logic, Cases cases, const Formula *formula, Fact fact) {
  Cases narrowed = {0};
  if (cases.count > MOST_CASES)
    return cases;
  switch (formula->kind) {
  case ALWAYS:
    return fact.holds ? cases : narrowed;
  case NOT:
    fact.holds = !fact.holds;
    return assume(logic, cases, formula->left, fact);
  case AND:
  case OR: {
    Cases left = assume(logic, cases, formula->left, fact);
    if ((formula->kind == AND) == fact.holds)
      return assume(logic, left, formula->right, fact);
    Cases right = assume(logic, cases, formula->right, fact);
    vec_append(logic->arena, &narrowed, left.items, left.count);
    vec_append(logic->arena, &narrowed, right.items, right.count);
    return narrowed;
  }
  default:
    fact.test = formula;
    vec_each (Case, one, cases) {
      fact.next = one->facts;
      vec_push(logic->arena, &narrowed, (Case){arena_copy(logic->arena, &fact, sizeof fact)});
    }
    return narrowed;
  }
}

static Truth truth_of(const Case *one, const Formula *formula) {
  if (formula->kind == ALWAYS)
    return TRUTH_YES;
  if (formula->kind == NOT)
    return TRUTH_YES - truth_of(one, formula->left);
  if (formula->kind == AND || formula->kind == OR) {
    Truth left = truth_of(one, formula->left), right = truth_of(one, formula->right);
    return formula->kind == AND ? MIN(left, right) : MAX(left, right);
  }
  if (formula->kind == FEATURE && bitset_has(one->features, formula->number))
    return TRUTH_YES;
  if (formula->kind == FEATURE && one->lacked && bitset_has(one->lacked, formula->number))
    return TRUTH_NO;
  for (const Fact *fact = one->facts; fact; fact = fact->next)
    if (fact->test->kind == formula->kind && fact->test->number == formula->number)
      return fact->holds ? TRUTH_YES : TRUTH_NO;
  return TRUTH_UNSURE;
}

// Fills in the features of a case, and tells whether its facts agree.
static bool complete_case(PredicateLogic *logic, Case *one) {
  one->features = bitset_new(logic->arena, logic->features->words);
  for (const Fact *fact = one->facts; fact; fact = fact->next)
    if (fact->holds && fact->test->kind == FEATURE)
      features_enable(logic->features, one->features, fact->test->number);
  for (const Fact *fact = one->facts; fact; fact = fact->next)
    if (truth_of(one, fact->test) != (fact->holds ? TRUTH_YES : TRUTH_NO))
      return false;
  return true;
}

static const Cases *cases_of(PredicateLogic *logic, RecordList list) {
  MapValue *known = &table_insert(logic->arena, &logic->cases, list.count ? (void *)list.items : "",
                                  list.count * sizeof(Record *), NULL)
                         ->value;
  if (known->pointer)
    return known->pointer;
  Cases all = {0}, *possible = arena_new(logic->arena, Cases);
  vec_push(logic->arena, &all, (Case){0});
  vec_each (const Record *const, predicate, list) {
    const Meaning *meaning = meaning_of(logic, *predicate);
    Fact holds = {.holds = true, .is_explained = meaning->assembler};
    all = assume(logic, all, meaning->code, holds);
    // The selector does not test a predicate that is only for the assembler.
    if (meaning->assembler && meaning->code->kind != ALWAYS)
      all = assume(logic, all, meaning->assembler, holds);
  }
  for (uint32_t i = 0; i < all.count && all.count <= MOST_CASES; i++)
    if (complete_case(logic, &all.items[i]))
      vec_push(logic->arena, possible, all.items[i]);
  return known->pointer = possible;
}

static bool implies_one(PredicateLogic *logic, RecordList given, const Record *wanted) {
  if (record_list_find(given, wanted) >= 0)
    return true;
  const Cases *cases = cases_of(logic, given);
  const Formula *code = meaning_of(logic, wanted)->code;
  vec_each (const Case, one, *cases)
    if (truth_of(one, code) != TRUTH_YES)
      return false;
  return cases->count;
}

bool logic_implies(PredicateLogic *logic, RecordList given, RecordList wanted) {
  vec_each (const Record *const, predicate, wanted)
    if (!implies_one(logic, given, *predicate))
      return false;
  return true;
}

const uint64_t *logic_mode_features(const PredicateLogic *logic) {
  return logic->modes;
}

Truth logic_decide(PredicateLogic *logic, const uint64_t *has, const uint64_t *lacks,
                   const Record *predicate, bool for_assembler) {
  const Meaning *meaning = meaning_of(logic, predicate);
  Case subtarget = {.features = (uint64_t *)has, .lacked = lacks};
  Truth truth = for_assembler ? TRUTH_UNSURE : truth_of(&subtarget, meaning->code);
  if (truth == TRUTH_UNSURE && meaning->assembler)
    return truth_of(&subtarget, meaning->assembler);
  return for_assembler ? TRUTH_YES : truth;
}

static bool refutes(PredicateLogic *logic, RecordList given, RecordList others) {
  const Cases *cases = cases_of(logic, given);
  vec_each (const Case, one, *cases) {
    bool is_refuted = false;
    vec_each (const Record *const, other, others)
      is_refuted |= truth_of(one, meaning_of(logic, *other)->code) == TRUTH_NO;
    if (!is_refuted)
      return false;
  }
  return cases->count;
}

bool logic_excludes(PredicateLogic *logic, RecordList a, RecordList b) {
  return refutes(logic, a, b) || refutes(logic, b, a);
}

// Whether a test is a getter that asks for one thing, rather than C++ that may combine others.
static bool is_plain_getter(const PredicateLogic *logic, const Formula *test) {
  const char *name = getter_name(logic->arena, logic->tests.entries.items[test->number].key);
  return name && (text_starts_with(name, "has") || text_starts_with(name, "is"));
}

// Whether a case rests on C++ that might imply features.
static bool is_murky(const PredicateLogic *logic, const Case *one) {
  for (const Fact *fact = one->facts; fact; fact = fact->next)
    if (fact->test->kind == OPAQUE && !fact->is_explained && logic->features->all.count)
      return true;
  return false;
}

// Adds to `usual` what all the processors with some features have, if there are enough of them.
static void add_companions(const PredicateLogic *logic, uint64_t *usual, const uint64_t *features) {
  uint32_t words = logic->features->words, count = 0;
  uint64_t *shared = memset(bitset_new(logic->arena, words), 0xff, words * sizeof(uint64_t));
  vec_each (uint64_t *const, processor, logic->processors)
    if (bitset_is_subset(features, *processor, words)) {
      bitset_intersect(shared, *processor, words);
      count++;
    }
  if (count >= (logic->processors.count >= MANY_PROCESSORS ? 1 : LEAST_PROCESSORS))
    bitset_unite(usual, shared, words);
}

static const uint64_t *usual_features(const PredicateLogic *logic, Case *one) {
  uint32_t words = logic->features->words;
  if (one->usual)
    return one->usual;
  one->usual = arena_copy(logic->arena, one->features, words * sizeof(uint64_t));
  bitset_unite(one->usual, logic->modes, words);
  add_companions(logic, one->usual, one->features);
  add_companions(logic, one->usual, bitset_new(logic->arena, words));
  for (const Fact *fact = one->facts; fact; fact = fact->next)
    if (fact->holds && fact->test->kind == FEATURE) {
      uint64_t *alone = bitset_new(logic->arena, words);
      bitset_add(alone, fact->test->number);
      add_companions(logic, one->usual, alone);
    }
  return one->usual;
}

// Whether the least capable subtarget of a case lacks something that a formula asks for.
static bool lacks(const PredicateLogic *logic, Case *one, const Formula *formula) {
  switch (formula->kind) {
  case AND:
    return lacks(logic, one, formula->left) || lacks(logic, one, formula->right);
  case OR:
    return lacks(logic, one, formula->left) && lacks(logic, one, formula->right);
  case FEATURE:
    return !bitset_has(usual_features(logic, one), formula->number);
  case OPAQUE:
    return truth_of(one, formula) != TRUTH_YES &&
           (!logic->features->all.count || (!one->facts && is_plain_getter(logic, formula)));
  default:
    return false;
  }
}

bool logic_may_lack(PredicateLogic *logic, RecordList given, const Record *needed) {
  if (implies_one(logic, given, needed))
    return false;
  const Meaning *meaning = meaning_of(logic, needed);
  const Cases *cases = cases_of(logic, given);
  vec_each (Case, one, *cases)
    if (!is_murky(logic, one) && truth_of(one, meaning->code) != TRUTH_YES &&
        lacks(logic, one, meaning->assembler ? meaning->assembler : meaning->code))
      return true;
  return false;
}
