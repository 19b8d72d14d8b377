// Drafts: classes and defs while they are put together, and the defs inside multiclasses and loops.
#pragma once

#include "resolve.h"

// An `assert`, or a `dump` if it has no condition.
typedef struct Check {
  Loc loc;
  const Value *condition;
  const Value *message;
} Check;

static inline void check_resolve(const Scope *scope, Check *check) {
  if (check->condition)
    check->condition = resolve(scope, check->condition);
  check->message = resolve(scope, check->message);
}

static inline void check_keep(Evaluator *evaluator, Check *check) {
  if (check->condition)
    check->condition = keep(evaluator, check->condition);
  check->message = keep(evaluator, check->message);
}

// An Override whose record does not exist yet.
typedef struct DraftOverride {
  Override override;
  const struct DraftOverride *next;
} DraftOverride;

// The defs of a multiclass are so many and so alike that each keeps only the fields in which it
// differs from an earlier one. A list of these ends with a NULL value.
typedef struct __attribute__((packed, aligned(4))) Patch {
  const Value *value;
  uint32_t slot;
} Patch;

// A draft and its arrays are temporary memory until `draft_keep`.
struct Draft {
  const Value *name;
  const Layout *layout;
  const Value **fields;
  const Patch *patches; // If set, `fields` belongs to another draft, and these complete it.
  uint64_t *unsettled;  // A bitset of the fields that may not be concrete and kept.
  uint32_t capacity;    // Room in `fields` and `unsettled`.
  uint32_t id;
  Check *checks;
  uint32_t check_count;
  bool is_anonymous;
  const LocChain *locs; // Outermost first, which is the reverse of a record's.
  const DraftOverride *overrides;
  Class *class;       // If it is the body of one.
  Record *record;     // In the last stage: what it becomes.
  const Draft *outer; // In the last stage: the record whose field needed it.
};

typedef enum LetMode { LET_REPLACE, LET_APPEND, LET_PREPEND } LetMode;

// A `let` of a field, or of some of its bits.
typedef struct Assignment {
  Symbol *name;
  Loc loc;
  IndexVec bits; // Where each bit of the value goes, lowest first; empty for the whole field.
  const Value *value;
  LetMode mode;
} Assignment;

// The value of a def's field, or NULL if it is not concrete, does not exist, or may not be read.
static inline const Value *known_field(const Scope *scope, const Record *def, const Symbol *name) {
  uint32_t slot = layout_slot(def->layout, name);
  if (UNLIKELY(slot == NO_SLOT || (scope->draft && def == scope->draft->record)))
    return NULL;
  return def->fields[slot]->flags & VALUE_CONCRETE ? def->fields[slot] : NULL;
}

// field_memo.c.

const Value *resolve_by_inputs(const Scope *scope, const Value *value);

// The same as `resolve` for the whole value of a field of `scope->draft`, but often quicker.
static inline const Value *resolve_field_value(const Scope *scope, const Value *value) {
  if (!(value->open & scope->open))
    return value;
  bool may_recur = value->flags & VALUE_KEPT && (value->depth > 1 || value->kind == VALUE_BITS);
  return may_recur ? resolve_by_inputs(scope, value) : resolve_open(scope, value);
}

// draft.c.

// A link in lasting memory. The defs of one loop or defm mostly get the same one.
const LocChain *lasting_loc(Evaluator *evaluator, Loc loc, const LocChain *next);
Draft *draft_new(Evaluator *evaluator, const Value *name, Loc loc);
// A copy with a new id and without dumps. `defm`, unless it is NO_LOC, is added to its places.
Draft *draft_copy(Evaluator *evaluator, const Draft *draft, Loc defm);
// A copy in lasting memory. Unless it is a class, its fields can then be read only by `draft_copy`.
Draft *draft_keep(Evaluator *evaluator, Draft *draft);
// Declares a field, or unsets it if it exists.
void draft_declare(Evaluator *evaluator, Draft *draft, const Field *field);
void draft_assign(Evaluator *evaluator, Draft *draft, const Assignment *assignment);
// Applies the `let` statements that enclose a record, outermost first.
void draft_apply_lets(Evaluator *evaluator, Draft *draft, const Assignment *lets, uint32_t count);
void draft_add_check(Evaluator *evaluator, Draft *draft, Check check);
// `arguments` has a value for NAME, which may be NULL, and then one for each parameter.
void draft_inherit(Evaluator *evaluator, Draft *draft, const Class *class,
                   const Value *const *arguments, Loc loc);
void draft_resolve(const Scope *scope, Draft *draft);
// The name as a message shows it.
const char *draft_name(Evaluator *evaluator, const Draft *draft);
_Noreturn void draft_no_such_field(Evaluator *evaluator, const Draft *draft, const Symbol *name,
                                   Loc loc);
// The values of all parameters, given the arguments of a call. NAME is left NULL.
const Value **template_arguments(Evaluator *evaluator, const ParameterList *template,
                                 const Signature *signature, const Value *const *given,
                                 uint32_t count);

// finish.c.

// Makes a draft into a def.
const Record *finish_def(Evaluator *evaluator, Draft *draft);
// Makes the def that a kept OP_INSTANCE stands for.
const Record *finish_instance(Evaluator *evaluator, const Operation *instance);
// Ends a class's definition.
void finish_class(Evaluator *evaluator, Class *class);
// Reports a failed `assert` or prints a `dump`. Returns false for a failure.
bool check_run(Evaluator *evaluator, Check check);
