// unassigned-type. A type that a register class holds is usually legal, and is then passed to a
// calling convention as it is. If no rule takes it, the compiler stops at the first function with
// such an argument or result: "unable to allocate function argument".
#include "ctblgen/lint/lint.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/register_classes.h"

// Bounds the work on conventions that delegate to each other in a circle.
enum { MAX_STEPS = 10000 };

// The types that an argument may have been converted to so far.
typedef struct TypeSet {
  uint64_t words[MVT_LIMIT / 64];
} TypeSet;

typedef struct Search {
  const ValueTypes *types;
  uint32_t steps;
} Search;

static bool may_assign(Search *search, const Record *action, TypeSet *set);

static bool convention_may_assign(Search *search, const Record *convention, TypeSet set) {
  if (record_bool(convention, "Custom"))
    return true;
  RecordList actions = record_defs(convention, "Actions");
  vec_each (const Record *const, action, actions) {
    if (may_assign(search, *action, &set))
      return true;
  }
  return false;
}

// A test of the argument's flags, such as CCIfByVal, fails for an ordinary argument.
static bool is_for_special_arguments(const Record *action) {
  const char *code = record_optional_text(action, "Predicate");
  return code && text_starts_with(code, "ArgFlags.is") && !strstr(code, "VarArg") &&
         !strstr(code, "Consecutive") && !strstr(code, "||");
}

static bool condition_may_assign(Search *search, const Record *action, TypeSet *set) {
  TypeSet inner = *set;
  bool tests_type = record_is(action, "CCIfType");
  if (tests_type) {
    TypeSet listed = {0};
    RecordList defs = record_defs(action, "VTs");
    vec_each (const Record *const, def, defs)
      bitset_add(listed.words, value_type_of(search->types, *def));
    bitset_intersect(inner.words, listed.words, COUNT_OF(inner.words));
    bitset_subtract(set->words, listed.words, COUNT_OF(inner.words));
  }
  if (bitset_is_empty(inner.words, COUNT_OF(inner.words)) || is_for_special_arguments(action))
    return false;
  bool assigns = may_assign(search, record_def(action, "SubAction"), &inner);
  bitset_unite(set->words, inner.words, COUNT_OF(inner.words));
  return assigns;
}

// Whether the action may give a place to an argument of one of the types, which it may change.
static bool may_assign(Search *search, const Record *action, TypeSet *set) {
  if (++search->steps > MAX_STEPS)
    return true;
  if (record_is(action, "CCPredicateAction"))
    return condition_may_assign(search, action, set);
  if (record_is(action, "CCDelegateTo"))
    return convention_may_assign(search, record_def(action, "CC"), *set);
  if (!record_find(action, "DestTy"))
    return true;
  *set = (TypeSet){0};
  bitset_add(set->words, value_type_of(search->types, record_def(action, "DestTy")));
  return false;
}

static bool is_assigned(Target *target, Mvt type) {
  TypeSet set = {0};
  bitset_add(set.words, type);
  RecordList conventions = records_derived(target->records, "CallingConv");
  vec_each (const Record *const, convention, conventions) {
    if (convention_may_assign(&(Search){target_value_types(target)}, *convention, set))
      return true;
  }
  return false;
}

// `seen` holds the types that have been judged already.
static void check_class(Lint *lint, const RegisterClass *rc, TypeSet *seen) {
  const ValueTypes *types = target_value_types(lint->target);
  Out names = {.arena = lint->arena};
  bool is_first = true;
  vec_each (const ModeTypes *const, choice, rc->types) {
    vec_each (const ModeType, item, **choice) {
      const ValueType *type = &types->items[item->type];
      if (bitset_has(seen->words, item->type) || (!type->is_integer && !type->is_float))
        continue;
      bitset_add(seen->words, item->type);
      if (is_assigned(lint->target, item->type))
        continue;
      out_separator(&names, &is_first, ", ");
      out_text(&names, type->name);
    }
  }
  if (is_first)
    return;
  record_warning("unassigned-type", rc->def,
                 "'%s' holds %s, which no calling convention assigns, so a function that takes or "
                 "returns one stops the compiler; add a CCIfType that assigns or converts it",
                 rc->name, out_string(&names));
  const Record *convention = records_derived(lint->target->records, "CallingConv").items[0];
  record_note(convention, "'%s' is one of the conventions", convention->name);
}

void lint_unassigned_types(Lint *lint) {
  if (!records_derived(lint->target->records, "RegisterClass").count)
    return;
  TypeSet seen = {0};
  vec_each (const RegisterClass, rc, *target_declared_classes(lint->target)) {
    if (rc->is_allocatable)
      check_class(lint, rc, &seen);
  }
}
