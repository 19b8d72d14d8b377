// A back end's C++ also keeps patterns off subtargets, by the types that it makes legal and the
// nodes that it creates. Where the description shows that, the check stays silent.
#include "ctblgen/support/text.h"
#include "patterns.h"

// A type goes with a predicate if at least this many written patterns use it, and nine in ten of
// them need the predicate.
enum { LEAST_WITNESSES = 10 };

typedef struct Checker {
  Lint *lint;
  PredicateLogic *logic;
  Table answers;  // From a Question to a RecordVec.
  Map *witnesses; // By type, once needed: from the place of a def to a pattern that uses the type.
  Map guards;     // From a predicate's id and a type, to whether they go together.
} Checker;

typedef struct Question {
  const Value *given, *needed; // Lists of predicates.
  uint64_t mode;               // A hardware mode whose predicates are given too.
} Question;

static RecordVec given_predicates(const Checker *checker, const Pattern *pattern) {
  RecordVec given = record_list_copy(checker->lint->arena, pattern->predicates);
  RecordList of_mode = target_modes(checker->lint->target)->items[pattern->mode].predicates;
  vec_append(checker->lint->arena, &given, of_mode.items, of_mode.count);
  return given;
}

// Those predicates of an instruction that may fail where a pattern applies.
static RecordList find_unmet(Checker *checker, const Pattern *pattern, const Record *instruction) {
  Question question = {&pattern->origin->predicate_list->value,
                       record_find(instruction, "Predicates"), pattern->mode};
  if (question.given == question.needed)
    return (RecordList){0};
  Arena *arena = checker->lint->arena;
  MapValue *known =
      &table_insert(arena, &checker->answers, &question, sizeof question, NULL)->value;
  if (!known->pointer) {
    RecordVec given = given_predicates(checker, pattern);
    RecordVec unmet =
        lint_unmet(checker->lint, checker->logic, record_list_of(given), question.needed);
    known->pointer = arena_copy(arena, &unmet, sizeof unmet);
  }
  return record_list_of(*(RecordVec *)known->pointer);
}

static void add_witness(Checker *checker, const Pattern *pattern, const PatternNode *node) {
  for (uint32_t i = 0; i < node->type_count; i++)
    map_insert(checker->lint->arena, &checker->witnesses[node_type(node, i, pattern->mode)],
               record_loc(pattern->origin->record), NULL)
        ->value.constant = pattern;
  for (uint32_t i = 0; i < node->child_count; i++)
    add_witness(checker, pattern, node->children[i]);
}

// Adds the predicates of a result's instructions. Returns false if it has none of the target's.
static bool add_needs(Arena *arena, RecordVec *needs, const PatternNode *node) {
  bool is_specific = false;
  if (node->symbol->kind == SYMBOL_INSTRUCTION) {
    is_specific = !node->symbol->form->instruction->is_generic;
    RecordVec own = lint_predicates_in(arena, record_find(node->symbol->record, "Predicates"));
    vec_append(arena, needs, own.items, own.count);
  }
  for (uint32_t i = 0; i < node->child_count; i++)
    is_specific |= add_needs(arena, needs, node->children[i]);
  return is_specific;
}

static void find_witnesses(Checker *checker) {
  Lint *lint = checker->lint;
  Map *witnesses = checker->witnesses = arena_array(lint->arena, Map, MVT_LIMIT);
  vec_each (const Pattern, pattern, lint->patterns->all)
    if (!pattern->is_variant)
      add_witness(checker, pattern, pattern->source);
  // The commonest integer type is legal everywhere, whatever its patterns need.
  const ValueTypes *types = target_value_types(lint->target);
  uint32_t word = MVT_INVALID;
  for (uint32_t type = 0; type < types->count; type++)
    if (types->items[type].is_integer && !types->items[type].is_vector &&
        witnesses[type].entries.count > witnesses[word].entries.count)
      word = type;
  witnesses[word] = (Map){0};
}

static bool goes_with(Checker *checker, Mvt type, const Record *predicate) {
  Lint *lint = checker->lint;
  if (!checker->witnesses)
    find_witnesses(checker);
  uint32_t count = 0, against = 0, most = checker->witnesses[type].entries.count / 10;
  for (uint32_t i = 0; i < checker->witnesses[type].entries.count && against <= most; i++) {
    const Pattern *pattern = checker->witnesses[type].entries.items[i].value.constant;
    RecordVec needs = given_predicates(checker, pattern);
    if (!add_needs(lint->arena, &needs, pattern->origin->result))
      continue;
    count++;
    against += logic_may_lack(checker->logic, record_list_of(needs), predicate);
  }
  return count >= LEAST_WITNESSES && 10 * against <= count;
}

// Whether a node of a source seems to occur only where a predicate holds.
static bool is_guarded(Checker *checker, const PatternNode *node, uint32_t mode,
                       const Record *predicate) {
  if (node->symbol->kind == SYMBOL_NODE && !text_starts_with(node->symbol->node->opcode, "ISD::") &&
      records_derived(checker->lint->target->records, "SubtargetFeature").count)
    return true;
  for (uint32_t i = 0; i < node->type_count; i++) {
    Mvt type = node_type(node, i, mode);
    bool is_new;
    MapEntry *entry = map_insert(checker->lint->arena, &checker->guards,
                                 (uint64_t)predicate->id << 16 | type, &is_new);
    if (is_new)
      entry->value.number = goes_with(checker, type, predicate);
    if (entry->value.number)
      return true;
  }
  for (uint32_t i = 0; i < node->child_count; i++)
    if (is_guarded(checker, node->children[i], mode, predicate))
      return true;
  return false;
}

static void check_instruction(Checker *checker, const Pattern *pattern, const Record *instruction) {
  Lint *lint = checker->lint;
  RecordList unmet = find_unmet(checker, pattern, instruction);
  RecordVec missing = {0};
  vec_each (const Record *const, predicate, unmet)
    if (!is_guarded(checker, pattern->source, pattern->mode, *predicate))
      vec_push(lint->arena, &missing, *predicate);
  if (!missing.count || !lint_is_news(lint, pattern->origin->record))
    return;
  const char *given = pattern->predicates.count
                          ? text_format(lint->arena, "which does not follow from the pattern's %s",
                                        lint_names(lint, pattern->predicates))
                          : "but the pattern has no predicates";
  record_warning("missing-predicate", pattern->origin->record,
                 "this pattern emits %s, which requires %s, %s", instruction->name,
                 lint_names(lint, record_list_of(missing)), given);
  diag_note(record_loc(instruction), "%s is defined here", instruction->name);
}

static void check_result(Checker *checker, const Pattern *pattern, const PatternNode *node) {
  if (node->symbol->kind == SYMBOL_INSTRUCTION)
    check_instruction(checker, pattern, node->symbol->record);
  for (uint32_t i = 0; i < node->child_count; i++)
    check_result(checker, pattern, node->children[i]);
}

void lint_missing_predicates(Lint *lint) {
  Checker checker = {lint, logic_create(lint->target, lint->arena)};
  vec_each (const Pattern, pattern, lint->patterns->all)
    if (!pattern->is_variant && !pattern->origin->is_instruction)
      check_result(&checker, pattern, pattern->origin->result);
}
