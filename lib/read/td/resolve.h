// Resolving: replacing variables by their values, and folding the operators that this decides.
//
// TableGen does so in stages. Take
//
//   class Size<int bytes> { int Bits = !mul(bytes, 8); }
//   class Load<int n> { int Bytes = n; int Width = Size<Bytes>.Bits; int Fixed = Size<n>.Bits; }
//   multiclass Loads<int n> { def _x2 : Load<!add(n, n)>; }
//   defm L : Loads<2>;
//
//   stage                   Bytes         Width               Fixed
//   Load's arguments        !add(n, n)    Size<Bytes>.Bits    Size<!add(n, n)>.Bits
//   Loads's arguments       4             Size<Bytes>.Bits    32
//   L_x2's own fields       4             32                  32
//
// Each turn of a `foreach`, and of !foreach and its kin, is a stage as well. The one that binds the
// record's own fields is its last stage.
//
// `Size<4>` becomes a def, anonymous_N, in the stage that resolves its last variable. Those numbers
// show in generated files, so the stages cannot be merged or reordered. They are made cheap
// instead:
//
// - a stage skips every part of a value that has none of its variables (`Value.open`);
// - a part that occurs several times is resolved once in each stage (`Memo`);
// - a field whose inputs were met in an earlier record is not resolved again (field_memo.c).
#pragma once

#include "values.h"

// What the last stage of a draft knows beyond the draft itself.
typedef struct OwnFields {
  const Value **resolved; // By slot: the fields that others have needed. NULL until one has.
  // The anonymous name that the draft had, and the one that replaces it; both NULL if none does.
  const Value *old_name, *new_name;
} OwnFields;

// One stage.
typedef struct Scope {
  Evaluator *evaluator;
  uint32_t open;      // The bits of the values that it can change.
  uint32_t stamp;     // Marks the memos that it writes.
  const Draft *draft; // The record being worked on, if any.

  // What it binds.
  const ParameterList *template; // The arguments of this class or multiclass, if any.
  const Value *const *arguments; // The value of NAME, which may be NULL, and then of each argument.
  const Binding *bindings;       // Loop variables, innermost first.
  OwnFields *fields;             // The draft's fields, in its last stage.
  uint32_t bound_count;          // How many arguments and loop variables that is.

  bool is_last; // No def is still to come, so !cast fails and !exists gives 0 for a missing one.

  // Inside the body of !foreach or the arguments of `Class<...>`, a stage goes on in a copy.
  const struct Scope *base; // The stage that this is a copy of, or NULL.
  const Binding *hidden;    // Variables that the copy leaves alone, such as the one of !foreach.
} Scope;

// Every stage and turn takes a stamp, so the limit on stamps ends a runaway description.
static inline uint32_t new_stamp(Evaluator *evaluator) {
  if (UNLIKELY(++evaluator->last_stamp > MOST_STEPS))
    eval_over_limit(evaluator, "substitutions and turns of loops", MOST_STEPS);
  return evaluator->last_stamp;
}

// Begins a stage that binds nothing yet. Scopes are set up in place, since copying a struct just
// after writing its fields stalls the processor.
static inline void scope_init(Scope *scope, Evaluator *evaluator, const Draft *draft) {
  uint32_t stamp = new_stamp(evaluator);
  memset(scope, 0, sizeof *scope);
  scope->evaluator = evaluator;
  scope->open = OPEN_PENDING;
  scope->stamp = stamp;
  scope->draft = draft;
}

static inline void scope_bind_template(Scope *scope, const ParameterList *template,
                                       const Value *const *arguments) {
  scope->template = template;
  scope->arguments = arguments;
  scope->open |= template->open;
  scope->bound_count += template->parameters.count + (arguments[0] != NULL);
}

// `binding` must last as long as the scope.
static inline void scope_bind(Scope *scope, Binding *binding, const Symbol *name,
                              const Value *value) {
  *binding = (Binding){name, value, scope->bindings};
  scope->bindings = binding;
  scope->open |= local_open_bits(name);
  scope->bound_count++;
}

// Begins the last stage of a draft. `renamed` replaces its anonymous name, and may be NULL.
void scope_init_last(Scope *scope, Evaluator *evaluator, const Draft *draft, const Value *renamed);

// The value of a template argument or loop variable as it was given, or NULL if the stage does not
// bind the variable.
static inline const Value *scope_given(const Scope *scope, const Variable *variable) {
  if (variable->owner)
    return variable->owner == scope->template ? scope->arguments[variable->index] : NULL;
  const Binding *binding = scope->bindings;
  while (binding && binding->name != variable->name)
    binding = binding->outer;
  return binding ? binding->value : NULL;
}

// Reports an error at the stage's record, and stops.
_Noreturn void eval_fatal(const Scope *scope, const char *format, ...) PRINTF_LIKE(2, 3);

// These two take a value that has some of the stage's bits.
const Value *resolve_open(const Scope *scope, const Value *value);
const Value *resolve_bits(const Scope *scope, const Bits *bits);

// What a value becomes in a stage.
static inline const Value *resolve(const Scope *scope, const Value *value) {
  return value->open & scope->open ? resolve_open(scope, value) : value;
}

// `Class<...>` as it is written at `loc`: its def, if the arguments have no variables.
const Value *instance_apply(const Scope *scope, const Call *call, Loc loc);

// Folding: fold.c, and a file for each family of operators.

// Gives the result of an operator, or NULL if its operands do not decide it yet.
typedef const Value *Fold(const Scope *scope, const Call *call);

extern Fold *const folds[OPERATOR_COUNT];

// Folds, or else makes an Operation.
const Value *call_apply(const Scope *scope, const Call *call);
// Joins strings or code; NULL if any is neither.
const Value *values_join(Evaluator *evaluator, const Value *const *items, uint32_t count);
