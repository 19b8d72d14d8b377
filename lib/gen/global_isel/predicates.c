// The predicates that fragments have left on an operator, as checks on its instruction.
// `sextloadi8` leaves three: that the load is unindexed, which every G_LOAD is; that it extends the
// sign, which has already chosen G_SEXTLOAD; and its MemoryVT, which becomes a check of the size.
#include "importer.h"

typedef struct OrderingCheck {
  BuiltinTest test;
  GiKind kind;
  const char *ordering;
} OrderingCheck;

// If a fragment tests several atomic orderings, only the first in this table is checked.
static const OrderingCheck ordering_checks[] = {
    {TEST_MONOTONIC, GI_CHECK_ORDERING, "Monotonic"},
    {TEST_ACQUIRE, GI_CHECK_ORDERING, "Acquire"},
    {TEST_RELEASE, GI_CHECK_ORDERING, "Release"},
    {TEST_ACQUIRE_RELEASE, GI_CHECK_ORDERING, "AcquireRelease"},
    {TEST_SEQUENTIALLY_CONSISTENT, GI_CHECK_ORDERING, "SequentiallyConsistent"},
    {TEST_ACQUIRE_OR_STRONGER, GI_CHECK_ORDERING_AT_LEAST, "Acquire"},
    {TEST_WEAKER_THAN_ACQUIRE, GI_CHECK_ORDERING_BELOW, "Acquire"},
    {TEST_RELEASE_OR_STRONGER, GI_CHECK_ORDERING_AT_LEAST, "Release"},
    {TEST_WEAKER_THAN_RELEASE, GI_CHECK_ORDERING_BELOW, "Release"},
};

static const OrderingCheck *ordering_check(const FragmentPredicate *predicate) {
  for (const OrderingCheck *check = ordering_checks;
       check < ordering_checks + COUNT_OF(ordering_checks); check++)
    if (predicate->tests & check->test &&
        (predicate->accesses & ACCESS_ATOMIC || check->kind != GI_CHECK_ORDERING))
      return check;
  return NULL;
}

static bool is_unindexed(const FragmentPredicate *predicate) {
  return predicate->accesses & (ACCESS_LOAD | ACCESS_STORE) && predicate->tests & TEST_UNINDEXED;
}

static bool is_allowed_at_root(const Importer *importer, const Fragment *fragment) {
  const FragmentPredicate *predicate = &fragment->predicate;
  uint32_t sized_accesses = ACCESS_LOAD | ACCESS_ATOMIC |
                            (importer->release->gi_root_takes_store_type ? ACCESS_STORE : 0);
  if (fragment->is_immediate || is_unindexed(predicate) ||
      predicate->tests &
          (TEST_NO_USE | TEST_ONE_USE | TEST_EXTENSIONS | TEST_TRUNCATES | TEST_DOES_NOT_TRUNCATE))
    return true;
  if ((predicate->accesses & sized_accesses && predicate->memory_type) ||
      (predicate->accesses &&
       (predicate->address_spaces.count || predicate->least_alignment > 0)) ||
      (predicate->accesses & ACCESS_ATOMIC && ordering_check(predicate)))
    return true;
  const FragmentCode *code = fragment_code(importer, fragment);
  return code && code->tests_instruction;
}

bool import_allows_root(Import *import, const PatternNode *root) {
  for (uint32_t i = 0; i < root->marks->call_count; i++) {
    const Fragment *fragment = root->marks->calls[i].fragment;
    if (!is_allowed_at_root(import->importer, fragment))
      return skip(import, SKIP_PREDICATE, fragment->record->name);
  }
  return true;
}

// What becomes of a fragment's built-in tests. Only one of them is ever checked.
typedef enum Verdict {
  VERDICT_UNKNOWN,     // GlobalISel knows none of them.
  VERDICT_IMPLIED,     // The opcode says it all.
  VERDICT_CHECK,       // A check does.
  VERDICT_MEMORY_SIZE, // The size of its MemoryVT is to be checked.
} Verdict;

static Verdict check_with(GiStep *place, GiStep step) {
  *place = step;
  return VERDICT_CHECK;
}

static Verdict judge_builtin(const Release *release, const FragmentPredicate *predicate,
                             const NodeEquivalent *equivalent, GiStep *step) {
  uint32_t accesses = predicate->accesses, tests = predicate->tests;
  bool is_load =
      accesses & (ACCESS_LOAD | (release->gi_checks_atomic_extension ? ACCESS_ATOMIC : 0));
  if (accesses && predicate->address_spaces.count)
    return check_with(step, (GiStep){GI_CHECK_ADDRESS_SPACE, .list = &predicate->address_spaces,
                                     .value = predicate->address_spaces.count});
  if (accesses && predicate->least_alignment > 0)
    return check_with(step, (GiStep){GI_CHECK_ALIGNMENT, .value = predicate->least_alignment});
  if (is_load && tests & TEST_DOES_NOT_EXTEND)
    return check_with(step, (GiStep){.kind = GI_CHECK_MEMORY_SAME_SIZE});
  if (is_load && tests & TEST_ANY_EXTENDS)
    return check_with(step, (GiStep){.kind = GI_CHECK_MEMORY_SMALLER});
  if (accesses & ACCESS_STORE && tests & TEST_TRUNCATES)
    return predicate->memory_type ? VERDICT_MEMORY_SIZE
                                  : check_with(step, (GiStep){.kind = GI_CHECK_MEMORY_SMALLER});
  if (accesses & ACCESS_STORE && tests & TEST_DOES_NOT_TRUNCATE)
    return check_with(step, (GiStep){.kind = GI_CHECK_MEMORY_SAME_SIZE});
  if (tests & TEST_DOES_NOT_TRUNCATE ||
      (equivalent && equivalent->if_sign_extends && tests & TEST_SIGN_EXTENDS) ||
      (equivalent && equivalent->if_zero_extends && tests & TEST_ZERO_EXTENDS))
    return VERDICT_IMPLIED;
  if (accesses && predicate->memory_type)
    return VERDICT_MEMORY_SIZE;
  if (is_unindexed(predicate))
    return VERDICT_IMPLIED;
  const OrderingCheck *check = ordering_check(predicate);
  return check ? check_with(step, (GiStep){check->kind, .name = check->ordering}) : VERDICT_UNKNOWN;
}

static bool check_memory_size(Import *import, GiInsn *insn, const Record *memory_type) {
  const ValueTypes *types = import->importer->types;
  GiType type = gi_value_type(types, value_type_of(types, memory_type));
  if (!type)
    return skip(import, SKIP_TYPE, memory_type->name);
  gi_check_insn(insn, (GiStep){GI_CHECK_MEMORY_SIZE, .value = (gi_type_bits(type) + 7) / 8});
  return true;
}

static bool import_call(Import *import, GiInsn *insn, const PredicateCall *call,
                        const NodeEquivalent *equivalent) {
  static const GiKind immediate_checks[] = {[IMMEDIATE_INT64] = GI_CHECK_I64_PREDICATE,
                                            [IMMEDIATE_APINT] = GI_CHECK_APINT_PREDICATE,
                                            [IMMEDIATE_APFLOAT] = GI_CHECK_APFLOAT_PREDICATE};
  const Fragment *fragment = call->fragment;
  const FragmentPredicate *predicate = &fragment->predicate;
  const FragmentCode *code = fragment_code(import->importer, fragment);
  if (fragment->is_immediate) {
    gi_check_insn(insn,
                  (GiStep){immediate_checks[predicate->immediate_kind], .name = code->enumerator});
    return true;
  }
  GiStep step = {0};
  Verdict verdict = judge_builtin(import->importer->release, predicate, equivalent, &step);
  if (step.kind == GI_CHECK_ALIGNMENT && step.value > UINT8_MAX &&
      import->importer->release->gi_memory_checks_take_bytes)
    record_warning(
        "wrong-match-table", fragment->record,
        "the MinAlignment of '%s' does not fit in the one byte that GlobalISel's table has "
        "for it; test it in GISelPredicateCode instead",
        fragment->record->name);
  if (verdict == VERDICT_CHECK)
    gi_check_insn(insn, step);
  if (verdict == VERDICT_MEMORY_SIZE && !check_memory_size(import, insn, predicate->memory_type))
    return false;
  if (predicate->tests & TEST_NO_USE)
    gi_check_insn(insn, (GiStep){.kind = GI_CHECK_NO_USE});
  if (predicate->tests & TEST_ONE_USE)
    gi_check_insn(insn, (GiStep){.kind = GI_CHECK_ONE_USE});
  if (!code || !code->tests_instruction)
    return verdict != VERDICT_UNKNOWN || predicate->tests & (TEST_NO_USE | TEST_ONE_USE) ||
           skip(import, SKIP_PREDICATE, fragment->record->name);
  if (fragment->uses_operands) {
    vec_push(import->scratch, &import->readers, *call);
    import->awaited_operands = fragment->parameters.count;
  }
  gi_check_insn(insn, (GiStep){GI_CHECK_CODE, .name = code->enumerator});
  return true;
}

bool import_predicates(Import *import, GiInsn *insn, const PatternNode *node,
                       const NodeEquivalent *equivalent) {
  for (uint32_t i = 0; i < node->marks->call_count; i++)
    if (!import_call(import, insn, &node->marks->calls[i], equivalent))
      return false;
  return true;
}
