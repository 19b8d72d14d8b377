// Remembers what a field's expression resolved to for given values of its variables. In
//
//   class Inst { bit IsLoad; bits<2> Unit; let TSFlags{0} = IsLoad; let TSFlags{2-1} = Unit; }
//
// every instruction inherits the same expression for TSFlags, and thousands of them give it the
// same IsLoad and Unit. Only the first few of those evaluate it. Any `Class<...>` in the expression
// is made by the first, so the later ones would have had no effect either.
#include "draft.h"

enum {
  // `Memo.uses` counts how often an expression has been a field's value. From this count on, it is
  // instead this plus the position of the expression's Formula.
  USES_BEFORE_STUDY = 16,
  NEVER_MEMOISED = INT32_MAX,
  // A smaller expression is as quick to evaluate as to look up.
  FEWEST_NODES = 8,
  MOST_NODES = 2000,
  // An expression may miss this many times, and a few more for each hit. Then it is not looked up
  // for
  // a while.
  FREE_MISSES = 64,
  USES_OF_REST = 512,
  MISSES_PER_HIT = 3,
  // All results are forgotten once their keys take this much.
  MOST_KEY_BYTES = 256 << 10,
};

typedef struct Input {
  const Variable *variable;
  const char *name;
  uint32_t slot; // Where the last record had a field of that name.
} Input;

// An expression that is worth remembering the results of.
typedef struct Formula {
  Vec(Input) inputs;
  uint32_t nodes; // How many of its parts have something to resolve.
  int64_t credit; // How many more misses it may have, or minus the uses for which it has rested.
} Formula;

typedef struct FieldMemos {
  Vec(Formula *) formulas;
  // From a formula, whether the stage is the last, and the value of each input, to the result.
  Table results;
  Arena *results_arena;
  size_t key_bytes;
} FieldMemos;

// Lists the variables of a value. Returns false if the value is too large, or if its result depends
// on more than they do: on which defs exist, or on the name of an anonymous def.
static bool find_inputs(Arena *arena, Formula *formula, const Value *value) {
  if (!value->open)
    return true;
  if (value->open & (OPEN_LATE | OPEN_ANONYMOUS) || ++formula->nodes > MOST_NODES)
    return false;
  if (value->kind == VALUE_VARIABLE) {
    const Variable *variable = (const Variable *)value;
    vec_each (const Input, input, formula->inputs) {
      if (input->variable == variable)
        return true;
    }
    vec_push(arena, &formula->inputs, (Input){variable, variable->name->text});
  }
  bool is_usable = true;
#define SEARCH(part) is_usable = is_usable && find_inputs(arena, formula, part)
  EACH_PART(value, SEARCH);
#undef SEARCH
  return is_usable;
}

// Gives the expression's new `Memo.uses`.
static NO_INLINE uint32_t study(Evaluator *evaluator, const Value *expression) {
  Arena *arena = evaluator->arena;
  Formula formula = {.credit = FREE_MISSES};
  if (!find_inputs(arena, &formula, expression) || formula.nodes < FEWEST_NODES)
    return NEVER_MEMOISED;
  if (!evaluator->field_memos) {
    evaluator->field_memos = arena_new(arena, FieldMemos);
    evaluator->field_memos->results_arena = arena_create(arena);
  }
  vec_push(arena, &evaluator->field_memos->formulas, arena_copy(arena, &formula, sizeof formula));
  return USES_BEFORE_STUDY + evaluator->field_memos->formulas.count - 1;
}

// These two give the kept value that a stage puts in place of each input. They return false if one
// of those has to be resolved first.

static bool read_arguments(const Scope *scope, const Formula *formula, const Value **values) {
  vec_each (const Input, input, formula->inputs) {
    const Value *given = scope_given(scope, input->variable);
    if (given && (!(given->flags & VALUE_KEPT) || given->open & scope->open ||
                  (given->open && given->kind != VALUE_VARIABLE)))
      return false;
    *values++ = given ? given : &input->variable->value;
  }
  return true;
}

static bool read_fields(const Scope *scope, const Formula *formula, const Value **values) {
  const Layout layout = *scope->draft->layout;
  const Value **fields = scope->draft->fields;
  for (Input *input = formula->inputs.items, *end = input + formula->inputs.count; input < end;
       input++) {
    if (UNLIKELY(input->slot >= layout.count || layout.fields[input->slot].name != input->name)) {
      input->slot = layout_slot(&layout, input->variable->name);
      if (input->slot == NO_SLOT) {
        *values++ = &input->variable->value;
        continue;
      }
    }
    if (fields[input->slot]->open)
      return false;
    *values++ = keep(scope->evaluator, fields[input->slot]);
  }
  return true;
}

static TableEntry *find_result(FieldMemos *memos, const void **key, size_t size, bool *is_new) {
  if (memos->key_bytes > MOST_KEY_BYTES) {
    arena_reset(memos->results_arena);
    memos->results = (Table){0};
    memos->key_bytes = 0;
  }
  TableEntry *entry =
      table_insert(memos->results_arena, &memos->results, (const void *)key, size, is_new);
  memos->key_bytes += *is_new ? size + sizeof *entry : 0;
  return entry;
}

static const Value *resolve_formula(const Scope *scope, Formula *formula, const Value *expression) {
  Evaluator *evaluator = scope->evaluator;
  size_t size = (formula->inputs.count + 2) * sizeof(const void *);
  const void **key = (const void **)temp_alloc(evaluator, size);
  key[0] = formula;
  key[1] = scope->fields ? formula : NULL;
  if (!(scope->fields ? read_fields : read_arguments)(scope, formula, (const Value **)key + 2))
    return resolve_open(scope, expression);
  bool is_new;
  const Value *result = find_result(evaluator->field_memos, key, size, &is_new)->value.constant;
  if (result) {
    formula->credit += 1 + MISSES_PER_HIT;
    return result;
  }
  result = resolve_open(scope, expression);
  // Before the last stage a result might not have had to be kept, so that waits for a second use.
  if (is_new && !scope->fields)
    return result;
  result = keep(evaluator, result);
  find_result(evaluator->field_memos, key, size, &is_new)->value.constant = result;
  return result;
}

const Value *resolve_by_inputs(const Scope *scope, const Value *value) {
  Memo *memo = value_memo(value);
  bool is_instance =
      value->kind == VALUE_OPERATION && ((const Operation *)value)->op == OP_INSTANCE;
  if (is_instance || memo->uses == NEVER_MEMOISED || memo->stamp == scope->stamp)
    return resolve_open(scope, value);
  if (memo->uses < USES_BEFORE_STUDY) {
    if (++memo->uses == USES_BEFORE_STUDY)
      memo->uses = study(scope->evaluator, value);
    return resolve_open(scope, value);
  }
  Formula *formula = scope->evaluator->field_memos->formulas.items[memo->uses - USES_BEFORE_STUDY];
  if (--formula->credit < -USES_OF_REST)
    formula->credit = FREE_MISSES;
  return formula->credit > 0 ? resolve_formula(scope, formula, value) : resolve_open(scope, value);
}
