// Reads the fields of a fragment that make up its predicate, and checks them against each other.
#include "context.h"

// In the order of the MemoryAccess bits.
static const char *const access_fields[] = {"IsLoad", "IsStore", "IsAtomic"};

enum { ANY_ACCESS = ACCESS_LOAD | ACCESS_STORE | ACCESS_ATOMIC, ANY_NODE = 0 };

// A bit field of PatFrags. Left unset, it asks for no test.
typedef struct TestField {
  const char *name;
  uint32_t if_true, if_false; // BuiltinTest masks.
  uint32_t accesses;          // The fragment must be one of these kinds of access, or ANY_NODE.
} TestField;

static const TestField test_fields[] = {
    {"IsAtomicOrderingMonotonic", TEST_MONOTONIC, 0, ACCESS_ATOMIC},
    {"IsAtomicOrderingAcquire", TEST_ACQUIRE, 0, ACCESS_ATOMIC},
    {"IsAtomicOrderingRelease", TEST_RELEASE, 0, ACCESS_ATOMIC},
    {"IsAtomicOrderingAcquireRelease", TEST_ACQUIRE_RELEASE, 0, ACCESS_ATOMIC},
    {"IsAtomicOrderingSequentiallyConsistent", TEST_SEQUENTIALLY_CONSISTENT, 0, ACCESS_ATOMIC},
    {"IsAtomicOrderingAcquireOrStronger", TEST_ACQUIRE_OR_STRONGER, TEST_WEAKER_THAN_ACQUIRE,
     ACCESS_ATOMIC},
    {"IsAtomicOrderingReleaseOrStronger", TEST_RELEASE_OR_STRONGER, TEST_WEAKER_THAN_RELEASE,
     ACCESS_ATOMIC},
    {"IsUnindexed", TEST_UNINDEXED, 0, ACCESS_LOAD | ACCESS_STORE},
    {"IsNonExtLoad", TEST_DOES_NOT_EXTEND, 0, ACCESS_LOAD | ACCESS_ATOMIC},
    {"IsAnyExtLoad", TEST_ANY_EXTENDS, 0, ACCESS_LOAD | ACCESS_ATOMIC},
    {"IsSignExtLoad", TEST_SIGN_EXTENDS, 0, ACCESS_LOAD | ACCESS_ATOMIC},
    {"IsZeroExtLoad", TEST_ZERO_EXTENDS, 0, ACCESS_LOAD | ACCESS_ATOMIC},
    {"IsTruncStore", TEST_TRUNCATES, TEST_DOES_NOT_TRUNCATE, ACCESS_STORE},
    {"HasNoUse", TEST_NO_USE, 0, ANY_NODE},
    {"HasOneUse", TEST_ONE_USE, 0, ANY_NODE},
};

#define each_test_field(field)                                                                     \
  for (const TestField *field = test_fields; (field) < test_fields + COUNT_OF(test_fields);        \
       (field)++)

// Gives 1, 0, or -1 if the field is unset or the release lacks it.
static int read_bit(const Record *record, const char *field) {
  return record_find(record, field) ? record_optional_bool(record, field) : -1;
}

void predicate_read(Arena *arena, Fragment *fragment) {
  const Record *record = fragment->record;
  FragmentPredicate *predicate = &fragment->predicate;
  for (unsigned i = 0; i < COUNT_OF(access_fields); i++)
    predicate->accesses |= (unsigned)(read_bit(record, access_fields[i]) == 1) << i;
  each_test_field(field) {
    int value = read_bit(record, field->name);
    predicate->tests |= value == 1 ? field->if_true : value == 0 ? field->if_false : 0;
  }
  predicate->memory_type = record_optional_def(record, "MemoryVT");
  predicate->scalar_memory_type = record_optional_def(record, "ScalarMemoryVT");
  value_int(record_value(record, "MinAlignment"), &predicate->least_alignment);
  predicate->has_address_spaces = !value_is_unset(record_value(record, "AddressSpaces"));
  if (predicate->has_address_spaces)
    predicate->address_spaces = record_ints(arena, record, "AddressSpaces");
  predicate->immediate_kind = read_bit(record, "IsAPInt") == 1     ? IMMEDIATE_APINT
                              : read_bit(record, "IsAPFloat") == 1 ? IMMEDIATE_APFLOAT
                                                                   : IMMEDIATE_INT64;
  predicate->code = record_text(record, "PredicateCode");
  predicate->immediate_code = record_text(record, "ImmediateCode");

  fragment->is_immediate = *predicate->immediate_code != '\0';
  fragment->has_predicate = fragment->is_immediate || *predicate->code || predicate->accesses ||
                            predicate->tests & (TEST_NO_USE | TEST_ONE_USE);
  fragment->uses_operands = read_bit(record, "PredicateCodeUsesOperands") == 1;
}

const char *predicate_immediate_type(const FragmentPredicate *predicate) {
  static const char *const types[] = {[IMMEDIATE_INT64] = "int64_t",
                                      [IMMEDIATE_APINT] = "const APInt &",
                                      [IMMEDIATE_APFLOAT] = "const APFloat &"};
  return types[predicate->immediate_kind];
}

static void require_access(const FragmentPredicate *predicate, const Record *record,
                           const char *field, uint32_t accesses) {
  if (accesses == ANY_NODE || predicate->accesses & accesses)
    return;
  record_fatal(record, "the fragment '%s' sets %s, which needs %s%s%s%s%s", record->name, field,
               accesses & ACCESS_LOAD ? "IsLoad" : "",
               accesses & ACCESS_LOAD && accesses != ACCESS_LOAD ? " or " : "",
               accesses & ACCESS_STORE ? "IsStore" : "",
               accesses & ACCESS_STORE && accesses & ACCESS_ATOMIC ? " or " : "",
               accesses & ACCESS_ATOMIC ? "IsAtomic" : "");
}

// A constant is no load or store. What is asked of it as an atomic is ignored.
static void check_immediate(const FragmentPredicate *predicate, const Record *record) {
  uint32_t access_tests =
      TEST_UNINDEXED | TEST_EXTENSIONS | TEST_TRUNCATES | TEST_DOES_NOT_TRUNCATE;
  if (predicate->accesses & (ACCESS_LOAD | ACCESS_STORE) || predicate->tests & access_tests ||
      predicate->memory_type || predicate->scalar_memory_type)
    record_fatal(record, "the immediate leaf '%s' sets a field that is for loads or stores",
                 record->name);
}

static void check_test_fields(const FragmentPredicate *predicate, const Record *record,
                              const Release *release) {
  const char *extension = NULL;
  each_test_field(field) {
    // llvm-tblgen overlooks TEST_WEAKER_THAN_RELEASE on what is not atomic.
    uint32_t test =
        predicate->tests & (field->if_true | field->if_false) & ~(uint32_t)TEST_WEAKER_THAN_RELEASE;
    if (!test)
      continue;
    bool is_for_loads_only =
        test & (TEST_DOES_NOT_EXTEND | TEST_ANY_EXTENDS) && !release->atomics_test_extension;
    require_access(predicate, record, field->name,
                   is_for_loads_only ? ACCESS_LOAD : field->accesses);
    if (test & TEST_EXTENSIONS && extension)
      record_fatal(record, "the fragment '%s' sets both %s and %s", record->name, extension,
                   field->name);
    if (test & TEST_EXTENSIONS)
      extension = field->name;
  }
}

// Whether a fragment that is one kind of access tests anything about it.
static bool tests_its_access(const FragmentPredicate *predicate) {
  if (predicate->memory_type || predicate->scalar_memory_type || predicate->has_address_spaces)
    return true;
  uint32_t tests = predicate->tests & ~(uint32_t)(TEST_NO_USE | TEST_ONE_USE);
  if (predicate->accesses == ACCESS_ATOMIC)
    return tests != 0;
  return tests & ~(uint32_t)TEST_WEAKER_THAN_RELEASE || predicate->least_alignment > 0;
}

void predicate_check(const FragmentPredicate *predicate, const Record *record,
                     const Release *release) {
  if (*predicate->immediate_code) {
    check_immediate(predicate, record);
    return;
  }
  if (predicate->accesses & (predicate->accesses - 1))
    record_fatal(record, "the fragment '%s' may set only one of IsLoad, IsStore and IsAtomic",
                 record->name);
  if (predicate->memory_type)
    require_access(predicate, record, "MemoryVT", ANY_ACCESS);
  check_test_fields(predicate, record, release);
  if (predicate->scalar_memory_type)
    require_access(predicate, record, "ScalarMemoryVT", ACCESS_LOAD | ACCESS_STORE);
  if (predicate->accesses && !tests_its_access(predicate))
    record_fatal(record, "the fragment '%s' sets %s but nothing to test, such as MemoryVT",
                 record->name, access_fields[bit_length(predicate->accesses) - 1]);
}
