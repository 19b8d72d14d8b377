// The C++ with which SelectionDAG tests a fragment's predicate: one case of CheckNodePredicate.
#include "table.h"

#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"

#define ORDERING "cast<AtomicSDNode>(N)->getMergedOrdering()"

// In the order in which they are printed. @Node@ is the C++ class of the access.
static const struct {
  BuiltinTest test;
  const char *refusal; // What precedes " return false;".
} refusals[] = {
    {TEST_MONOTONIC, "if (" ORDERING " != AtomicOrdering::Monotonic)"},
    {TEST_ACQUIRE, "if (" ORDERING " != AtomicOrdering::Acquire)"},
    {TEST_RELEASE, "if (" ORDERING " != AtomicOrdering::Release)"},
    {TEST_ACQUIRE_RELEASE, "if (" ORDERING " != AtomicOrdering::AcquireRelease)"},
    {TEST_SEQUENTIALLY_CONSISTENT, "if (" ORDERING " != AtomicOrdering::SequentiallyConsistent)"},
    {TEST_ACQUIRE_OR_STRONGER, "if (!isAcquireOrStronger(" ORDERING "))"},
    {TEST_WEAKER_THAN_ACQUIRE, "if (isAcquireOrStronger(" ORDERING "))"},
    {TEST_RELEASE_OR_STRONGER, "if (!isReleaseOrStronger(" ORDERING "))"},
    {TEST_WEAKER_THAN_RELEASE, "if (isReleaseOrStronger(" ORDERING "))"},
    {TEST_UNINDEXED, "if (cast<@Node@>(N)->getAddressingMode() != ISD::UNINDEXED)"},
    {TEST_DOES_NOT_EXTEND, "if (cast<@Node@>(N)->getExtensionType() != ISD::NON_EXTLOAD)"},
    {TEST_ANY_EXTENDS, "if (cast<@Node@>(N)->getExtensionType() != ISD::EXTLOAD)"},
    {TEST_SIGN_EXTENDS, "if (cast<@Node@>(N)->getExtensionType() != ISD::SEXTLOAD)"},
    {TEST_ZERO_EXTENDS, "if (cast<@Node@>(N)->getExtensionType() != ISD::ZEXTLOAD)"},
    {TEST_DOES_NOT_TRUNCATE, " if (cast<@Node@>(N)->isTruncatingStore())"},
    {TEST_TRUNCATES, " if (!cast<@Node@>(N)->isTruncatingStore())"},
};

// The tests that every MemSDNode has.
static void emit_memory_tests(Out *out, const FragmentPredicate *predicate) {
  if (predicate->has_address_spaces) {
    out_text(out, "unsigned AddrSpace = cast<MemSDNode>(N)->getAddressSpace();\n if (");
    bool first = true;
    vec_each (const int64_t, space, predicate->address_spaces) {
      out_separator(out, &first, " && ");
      out_printf(out, "AddrSpace != %llu", (unsigned long long)*space);
    }
    out_text(out, ")\nreturn false;\n");
  }
  if (predicate->least_alignment > 0)
    out_printf(out, "if (cast<MemSDNode>(N)->getAlign() < Align(%lld))\nreturn false;\n",
               (long long)predicate->least_alignment);
  if (predicate->memory_type)
    out_printf(out, "if (cast<MemSDNode>(N)->getMemoryVT() != MVT::%s) return false;\n",
               predicate->memory_type->name);
}

// The tests that only loads, stores or atomics have.
static void emit_access_tests(Out *out, const Release *release,
                              const FragmentPredicate *predicate) {
  bool is_atomic = predicate->accesses == ACCESS_ATOMIC;
  const char *node = is_atomic                             ? "AtomicSDNode"
                     : predicate->accesses == ACCESS_STORE ? "StoreSDNode"
                                                           : "LoadSDNode";
  for (size_t i = 0; i < COUNT_OF(refusals); i++) {
    uint32_t test = refusals[i].test;
    if (!(predicate->tests & test) || (test == TEST_WEAKER_THAN_RELEASE && !is_atomic))
      continue;
    if (test & TEST_EXTENSIONS && is_atomic && !release->atomics_test_extension) {
      out_text(out, "return false;\n");
    } else {
      out_template(out, refusals[i].refusal, "Node", node);
      out_text(out, " return false;\n");
    }
  }
  if (predicate->scalar_memory_type)
    out_printf(out, "if (cast<%s>(N)->getMemoryVT().getScalarType() != MVT::%s) return false;\n",
               node, predicate->scalar_memory_type->name);
}

static void emit_use_tests(Out *out, const Release *release, uint32_t tests) {
  bool by_value = release->predicates_take_values;
  if (tests & TEST_NO_USE)
    out_printf(out, "if (%s) return false;\n",
               by_value ? "N->hasAnyUseOfValue(0)" : "!SDValue(N, 0).use_empty()");
  if (tests & TEST_ONE_USE)
    out_printf(out, "if (%s) return false;\n",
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

static void emit_immediate_test(Out *out, const Release *release,
                                const FragmentPredicate *predicate, const char *node) {
  out_printf(out, "    %s Imm = ", predicate_immediate_type(predicate));
  if (predicate->immediate_kind == IMMEDIATE_APFLOAT)
    out_printf(out, "cast<ConstantFPSDNode>(%s)->getValueAPF();\n", node);
  else if (predicate->immediate_kind == IMMEDIATE_APINT)
    out_printf(out, "%s->getAsAPIntVal();\n", release->predicates_take_values ? "Op" : "Node");
  else
    out_printf(out, "cast<ConstantSDNode>(%s)->getSExtValue();\n", node);
  out_text(out, predicate->immediate_code);
}

const char *matcher_predicate_code(Arena *arena, const Release *release, const Fragment *fragment) {
  const FragmentPredicate *predicate = &fragment->predicate;
  predicate_check(predicate, fragment->record, release);
  const char *node = release->predicates_take_values ? "Op.getNode()" : "Node";
  Out out = {.arena = arena};
  if (fragment->is_immediate) {
    emit_immediate_test(&out, release, predicate, node);
    return out_string(&out);
  }
  const char *class_name = root_class(fragment);
  if (text_equal(class_name, "SDNode"))
    out_printf(&out, "    SDNode *N = %s;\n", node);
  else
    out_printf(&out, "    auto *N = cast<%s>(%s);\n", class_name, node);
  out_text(&out, "    (void)N;\n");
  if (predicate->accesses) {
    emit_memory_tests(&out, predicate);
    emit_access_tests(&out, release, predicate);
  }
  emit_use_tests(&out, release, predicate->tests);
  out_text(&out, *predicate->code ? predicate->code : "return true;\n");
  return out_string(&out);
}
