#include "ctblgen/pattern/predicate.h"

#include "context.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"

// The kinds of memory access that a fragment can declare itself to be, as masks.
enum { LOAD = 1, STORE = 2, ATOMIC = 4, ANY_ACCESS = 7 };

static const char *const access_fields[] = {"IsLoad", "IsStore", "IsAtomic"};

// A test that a fragment asks for by setting a field, in the order in which tests are printed.
typedef struct BuiltinTest {
  const char *field;
  int value;         // What the field is set to.
  unsigned accesses; // Which kinds of access have the test.
  const char *code;  // With @Node@ for the C++ class of the access.
  bool is_extension; // A fragment may have only one of these.
} BuiltinTest;

#define ORDERING "cast<AtomicSDNode>(N)->getMergedOrdering()"
#define ORDERING_IS(name)                                                                          \
  {"IsAtomicOrdering" name, 1, ATOMIC, "if (" ORDERING " != AtomicOrdering::" name ")", false}
#define ORDERING_BOUND(name, value, negation)                                                      \
  {"IsAtomicOrdering" name, value, ATOMIC, "if (" negation "is" name "(" ORDERING "))", false}
#define EXTENSION(field, name)                                                                     \
  {field, 1, LOAD | ATOMIC, "if (cast<@Node@>(N)->getExtensionType() != ISD::" name ")", true}

static const BuiltinTest builtin_tests[] = {
    ORDERING_IS("Monotonic"),
    ORDERING_IS("Acquire"),
    ORDERING_IS("Release"),
    ORDERING_IS("AcquireRelease"),
    ORDERING_IS("SequentiallyConsistent"),
    ORDERING_BOUND("AcquireOrStronger", 1, "!"),
    ORDERING_BOUND("AcquireOrStronger", 0, ""),
    ORDERING_BOUND("ReleaseOrStronger", 1, "!"),
    ORDERING_BOUND("ReleaseOrStronger", 0, ""),
    {"IsUnindexed", 1, LOAD | STORE, "if (cast<@Node@>(N)->getAddressingMode() != ISD::UNINDEXED)",
     false},
    EXTENSION("IsNonExtLoad", "NON_EXTLOAD"),
    EXTENSION("IsAnyExtLoad", "EXTLOAD"),
    EXTENSION("IsSignExtLoad", "SEXTLOAD"),
    EXTENSION("IsZeroExtLoad", "ZEXTLOAD"),
    {"IsTruncStore", 0, STORE, " if (cast<@Node@>(N)->isTruncatingStore())", false},
    {"IsTruncStore", 1, STORE, " if (!cast<@Node@>(N)->isTruncatingStore())", false},
};

static bool is_true(const Record *record, const char *field) {
  return record_optional_bool(record, field) == 1;
}

static unsigned declared_accesses(const Record *record) {
  unsigned accesses = 0;
  for (unsigned i = 0; i < COUNT_OF(access_fields); i++)
    accesses |= (unsigned)is_true(record, access_fields[i]) << i;
  return accesses;
}

void predicate_classify(Fragment *fragment) {
  const Record *record = fragment->record;
  fragment->is_immediate = *record_text(record, "ImmediateCode") != '\0';
  fragment->has_predicate = fragment->is_immediate || *record_text(record, "PredicateCode") ||
                            declared_accesses(record) || is_true(record, "HasNoUse") ||
                            is_true(record, "HasOneUse");
  fragment->uses_operands = is_true(record, "PredicateCodeUsesOperands");
}

// The state of printing one fragment's tests.
typedef struct Tests {
  Out out;
  const Release *release;
  const Record *record;
  unsigned access;         // At most one of the masks.
  size_t alignment_length; // Of the test of MinAlignment, which is not enough for an atomic.
} Tests;

static void require_access(const Tests *tests, const char *field, unsigned accesses) {
  if (tests->access & accesses)
    return;
  Out wanted = {.arena = tests->out.arena};
  bool first = true;
  for (unsigned i = 0; i < COUNT_OF(access_fields); i++) {
    if (accesses >> i & 1) {
      out_separator(&wanted, &first, " or ");
      out_text(&wanted, access_fields[i]);
    }
  }
  record_fatal(tests->record, "the fragment '%s' sets %s, which needs %s", tests->record->name,
               field, out_string(&wanted));
}

static void emit_memory_tests(Tests *tests) {
  Out *out = &tests->out;
  const Record *record = tests->record;
  if (tests->access && !value_is_unset(record_value(record, "AddressSpaces"))) {
    out_text(out, "unsigned AddrSpace = cast<MemSDNode>(N)->getAddressSpace();\n if (");
    IntVec spaces = record_ints(out->arena, record, "AddressSpaces");
    bool first = true;
    vec_each (int64_t, space, spaces) {
      out_separator(out, &first, " && ");
      out_printf(out, "AddrSpace != %llu", (unsigned long long)*space);
    }
    out_text(out, ")\nreturn false;\n");
  }
  int64_t alignment = 0;
  if (tests->access && value_int(record_value(record, "MinAlignment"), &alignment) &&
      alignment > 0) {
    size_t start = out->length;
    out_printf(out, "if (cast<MemSDNode>(N)->getAlign() < Align(%lld))\nreturn false;\n",
               (long long)alignment);
    tests->alignment_length = out->length - start;
  }
  const Record *type = record_optional_def(record, "MemoryVT");
  if (type) {
    require_access(tests, "MemoryVT", ANY_ACCESS);
    out_printf(out, "if (cast<MemSDNode>(N)->getMemoryVT() != MVT::%s) return false;\n",
               type->name);
  }
}

static void emit_access_tests(Tests *tests) {
  static const char *const classes[] = {
      [0] = "", [LOAD] = "LoadSDNode", [STORE] = "StoreSDNode", [ATOMIC] = "AtomicSDNode"};
  const Record *record = tests->record;
  const char *extension = NULL;
  for (const BuiltinTest *test = builtin_tests; test < builtin_tests + COUNT_OF(builtin_tests);
       test++) {
    if (record_optional_bool(record, test->field) != test->value)
      continue;
    // llvm-tblgen overlooks this one setting on what is not atomic.
    if (tests->access != ATOMIC && !test->value && strstr(test->field, "ReleaseOrStronger"))
      continue;
    require_access(tests, test->field, test->accesses);
    if (test->is_extension && extension)
      record_fatal(record, "the fragment '%s' sets both %s and %s", record->name, extension,
                   test->field);
    if (test->is_extension)
      extension = test->field;
    if (test->is_extension && tests->access == ATOMIC && !tests->release->atomics_test_extension) {
      out_text(&tests->out, "return false;\n");
      continue;
    }
    out_template(&tests->out, test->code, "Node", classes[tests->access]);
    out_text(&tests->out, " return false;\n");
  }
  const Record *scalar = record_optional_def(record, "ScalarMemoryVT");
  if (scalar) {
    require_access(tests, "ScalarMemoryVT", LOAD | STORE);
    out_printf(&tests->out,
               "if (cast<%s>(N)->getMemoryVT().getScalarType() != MVT::%s) return false;\n",
               classes[tests->access], scalar->name);
  }
}

// Prints the tests that the fragment's fields ask for.
static void emit_builtin_tests(Tests *tests) {
  const Record *record = tests->record;
  if (tests->access & (tests->access - 1))
    record_fatal(record, "the fragment '%s' may set only one of IsLoad, IsStore and IsAtomic",
                 record->name);
  emit_memory_tests(tests);
  emit_access_tests(tests);
  if (tests->access && tests->out.length == (tests->access == ATOMIC ? tests->alignment_length : 0))
    record_fatal(record, "the fragment '%s' sets %s but nothing to test, such as MemoryVT",
                 record->name, access_fields[bit_length(tests->access) - 1]);
  bool by_value = tests->release->predicates_take_values;
  if (is_true(record, "HasNoUse"))
    out_printf(&tests->out, "if (%s) return false;\n",
               by_value ? "N->hasAnyUseOfValue(0)" : "!SDValue(N, 0).use_empty()");
  if (is_true(record, "HasOneUse"))
    out_printf(&tests->out, "if (%s) return false;\n",
               by_value ? "!N->hasNUsesOfValue(1, 0)" : "!SDValue(N, 0).hasOneUse()");
}

// The C++ class that all the fragment's alternatives have at their roots.
static const char *root_class(const Fragment *fragment) {
  const char *found = NULL;
  vec_each (PatternNode *, tree, fragment->trees) {
    const PatternSymbol *symbol = (*tree)->symbol;
    const char *name = symbol->kind == SYMBOL_NODE ? symbol->node->class_name : "SDNode";
    if (found && !text_equal(found, name))
      record_fatal(fragment->record,
                   "the predicate of '%s' needs one class of node, but its alternatives have %s "
                   "and %s",
                   fragment->record->name, found, name);
    found = name;
  }
  return found ? found : "SDNode";
}

const char *predicate_immediate_type(const Fragment *fragment) {
  if (is_true(fragment->record, "IsAPInt"))
    return "const APInt &";
  return is_true(fragment->record, "IsAPFloat") ? "const APFloat &" : "int64_t";
}

// A constant is no load or store. What is asked of it as an atomic is ignored.
static void check_immediate(const Record *record) {
  bool is_access = declared_accesses(record) & (LOAD | STORE) ||
                   record_optional_def(record, "MemoryVT") ||
                   record_optional_def(record, "ScalarMemoryVT");
  for (size_t i = 0; i < COUNT_OF(builtin_tests); i++)
    is_access |= builtin_tests[i].accesses != ATOMIC &&
                 record_optional_bool(record, builtin_tests[i].field) == builtin_tests[i].value;
  if (is_access)
    record_fatal(record, "the immediate leaf '%s' sets a field that is for loads or stores",
                 record->name);
}

static void emit_immediate_code(Out *out, const Release *release, const Fragment *fragment) {
  const Record *record = fragment->record;
  const char *node = release->predicates_take_values ? "Op.getNode()" : "Node";
  out_printf(out, "    %s Imm = ", predicate_immediate_type(fragment));
  if (is_true(record, "IsAPFloat"))
    out_printf(out, "cast<ConstantFPSDNode>(%s)->getValueAPF();\n", node);
  else if (is_true(record, "IsAPInt"))
    out_printf(out, "%s->getAsAPIntVal();\n", release->predicates_take_values ? "Op" : "Node");
  else
    out_printf(out, "cast<ConstantSDNode>(%s)->getSExtValue();\n", node);
  out_text(out, record_text(record, "ImmediateCode"));
}

const char *predicate_code(Arena *arena, const Release *release, const Fragment *fragment) {
  const Record *record = fragment->record;
  Out out = {.arena = arena};
  if (fragment->is_immediate) {
    check_immediate(record);
    emit_immediate_code(&out, release, fragment);
    return out_string(&out);
  }
  Tests tests = {{.arena = arena}, release, record, declared_accesses(record)};
  emit_builtin_tests(&tests);
  const char *node = release->predicates_take_values ? "Op.getNode()" : "Node";
  const char *class_name = root_class(fragment);
  if (text_equal(class_name, "SDNode"))
    out_printf(&out, "    SDNode *N = %s;\n", node);
  else
    out_printf(&out, "    auto *N = cast<%s>(%s);\n", class_name, node);
  const char *own = record_text(record, "PredicateCode");
  out_printf(&out, "    (void)N;\n%s%s", out_string(&tests.out), *own ? own : "return true;\n");
  return out_string(&out);
}
