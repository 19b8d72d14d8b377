// Evaluating expressions. TableGen evaluates by substituting variables in stages, folding whatever
// becomes known, and the stage at which `Class<...>` is folded decides its anonymous number. So the
// stages are kept, and made cheap:
//
// - `Value.open` summarises the variables inside a value, so a stage skips what it cannot change;
// - values are built on a stack that is cut back after each record, and only those that a record
//   or a class retains are made unique (`keep`);
// - a value shared by several fields or records is substituted once for each stage (its Memo).
#pragma once

#include "bounds.h"
#include "ctblgen/record/store.h"
#include "ctblgen/release/release.h"

// `Value.open`.
enum {
  OPEN_PENDING = 1 << 0,   // Any stage may change it, even one that binds none of its variables.
  OPEN_LATE = 1 << 1,      // The last stage may change it: a lookup of a def by name.
  OPEN_FIELD = 1 << 2,     // It refers to a field of its record.
  OPEN_ANONYMOUS = 1 << 3, // It holds the name of an anonymous def.
  OPEN_FIRST_LOCAL = 4,    // Loop variables share the bits from here, by their names.
  OPEN_FIRST_TEMPLATE = 20 // Classes and multiclasses share the bits from here.
};
#define OPEN_VARIABLES (~(uint32_t)(OPEN_PENDING | OPEN_LATE))

// Stamps of no stage. The memo of a passing value holds its kept copy; that of a kept OP_INSTANCE
// holds its def.
#define KEPT_STAMP UINT32_MAX
#define INSTANCE_STAMP (UINT32_MAX - 1)

typedef struct Draft Draft;
typedef struct TempChunk TempChunk;

// A position in the stack of passing values.
typedef char *TempMark;

// What the body of a !foreach or !filter gave for an item.
typedef struct Mapped {
  const Value *body;
  const Symbol *name; // The variable that stood for the item.
  const Value *item, *result;
} Mapped;

typedef struct RecentLoc {
  LocChain contents;
  const LocChain *link;
} RecentLoc;

enum { MAPPED_BITS = 11, RECENT_LOCS_BITS = 8 };

typedef struct Evaluator {
  Records *records;
  const Release *release;
  Arena *arena;                // Lasts until the reading ends.
  char *temp;                  // The top of the stack of passing values.
  char *temp_start, *temp_end; // Those of its current chunk.
  size_t temp_bytes;
  Out text;                // For building one string at a time.
  Out printed;             // For !repr.
  Table transitions;       // From a layout and a class or field to the extended layout.
  Table signatures;        // Those with named arguments.
  RecordVec gathered;      // For !instances.
  Map references;          // From a layout to the fields that kept drafts are patches of.
  Map regexes;             // From a pattern to its Regex.
  Map removed;             // For !listremove.
  uint32_t last_stamp;     // That of the newest stage.
  uint32_t anonymous;      // The next anonymous number.
  uint32_t instance_depth; // How many `Class<...>` are being made.
  uint32_t argument_depth; // How many of their argument lists are being substituted.
  uint32_t dropped;        // Rises when folding discards an operand that had variables.
  Symbol *unnamed;         // The name of a record until its own is known.
  const Loc *here;         // The parser's place.
  const Draft *finishing;  // The innermost record in its last stage.
  uintptr_t stack_floor;   // The machine stack must not grow past this.
  struct Trace *trace;     // See observer.h; NULL in an ordinary run.
  bool keeps_overrides;
  bool lacks_defs;   // A statement failed, so a name that is not found may be no mistake.
  bool is_exhausted; // A limit was passed, so reading on would be of no use.
  Mapped mapped[1 << MAPPED_BITS];
  RecentLoc recent_locs[1 << RECENT_LOCS_BITS];
} Evaluator;

// The value of a loop variable; a NULL value hides a variable of that name instead.
typedef struct Binding {
  const Symbol *name;
  const Value *value;
  const struct Binding *outer;
} Binding;

// One stage of substitution.
typedef struct Scope {
  Evaluator *evaluator;
  uint32_t open;                 // The bits of the values that it can change.
  uint32_t stamp;                // Tells its memos from those of other stages.
  const Draft *draft;            // The record being worked on, if any.
  const ParameterList *template; // Whose parameters it binds, if any.
  const Value *const *arguments; // For NAME, which may be NULL, and then for each parameter.
  const Binding *bindings;
  uint32_t size;            // How many variables are bound.
  bool is_last;             // Names of defs that are not found are errors.
  bool keeps_unset_bits;    // A bit that refers to an unset bit stays a reference.
  const Binding *hidden;    // Variables that an inner operator binds, or that are being looked up.
  struct FieldCache *cache; // Set in the last stage, which binds the draft's fields.
  const struct Scope *base; // The same stage outside any operator, if this is not it.
} Scope;

// An operator and its operands, before it is folded or made into an Operation.
typedef struct Call {
  Operator op;
  uint32_t count;
  const Type *type;
  const void *subject;
  const Value *const *items;
} Call;

// evaluator.c: memory, limits and errors.

void evaluator_init(Evaluator *evaluator, Records *records, const Release *release, Arena *arena);
void *temp_refill(Evaluator *evaluator, size_t size);
void temp_unwind(Evaluator *evaluator, TempMark mark);

// `size` is a multiple of 8.
static inline void *temp_alloc(Evaluator *evaluator, size_t size) {
  char *memory = evaluator->temp;
  if (UNLIKELY(size > (size_t)(evaluator->temp_end - memory)))
    return temp_refill(evaluator, size);
  evaluator->temp = memory + size;
  return memory;
}

static inline void *temp_copy(Evaluator *evaluator, const void *data, size_t size) {
  return memcpy(temp_alloc(evaluator, size), data, size);
}

static inline const Value **temp_values(Evaluator *evaluator, size_t count) {
  return (const Value **)temp_alloc(evaluator, count * sizeof(const Value *));
}

static inline bool in_temp_chunk(const Evaluator *evaluator, TempMark mark) {
  return (uintptr_t)mark - (uintptr_t)evaluator->temp_start <=
         (uintptr_t)(evaluator->temp_end - evaluator->temp_start);
}

// Frees what was allocated since `evaluator->temp` was `mark`.
static inline void temp_release(Evaluator *evaluator, TempMark mark) {
  if (CHECKED_MEMORY || UNLIKELY(!in_temp_chunk(evaluator, mark)))
    temp_unwind(evaluator, mark);
  evaluator->temp = mark;
}

// Reports an error at a record, or at the parser's place if `draft` is NULL, with notes on what led
// to it.
void eval_error(Evaluator *evaluator, const Draft *draft, const char *format, ...)
    PRINTF_LIKE(3, 4);
// Adds notes that lead from an error in a class to the record that it was found in.
void eval_note_record(Evaluator *evaluator, const Draft *draft);
_Noreturn void eval_fatal(const Scope *scope, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void eval_over_limit(Evaluator *evaluator, const char *what, unsigned limit);
// Text for a message; a long value is cut short.
const char *show_value(Evaluator *evaluator, const Value *value);
const char *show_type(Evaluator *evaluator, const Type *type);

static inline void check_lasting_memory(Evaluator *evaluator) {
  if (UNLIKELY(evaluator->records->unique_bytes >> 20 > MOST_MEGABYTES))
    eval_over_limit(evaluator, "megabytes of records, texts and values", MOST_MEGABYTES);
}

static inline uint32_t new_stamp(Evaluator *evaluator) {
  if (UNLIKELY(++evaluator->last_stamp > MOST_STEPS))
    eval_over_limit(evaluator, "substitutions and turns of loops", MOST_STEPS);
  return evaluator->last_stamp;
}

// node.c: passing values.

// What the parts of a value add up to.
typedef struct Summary {
  uint32_t open, flags, depth;
} Summary;

#define NO_PARTS ((Summary){.flags = VALUE_CONCRETE})

static inline void summarise(Summary *whole, const Value *part) {
  whole->open |= part->open;
  whole->flags &= part->flags;
  whole->depth = MAX(whole->depth, part->depth);
}

// Completes the head of a new value.
static inline const Value *sealed(Evaluator *evaluator, Value *value, Summary summary) {
  if (UNLIKELY(summary.depth >= MOST_VALUE_DEPTH))
    eval_over_limit(evaluator, "levels of nesting in a value", MOST_VALUE_DEPTH);
  value->open = summary.open;
  value->flags = (uint8_t)summary.flags;
  value->depth = (uint16_t)(summary.depth + 1);
  return value;
}

// Allocates a value with room for its memo. Only its kind and type are set.
static inline void *new_node(Evaluator *evaluator, ValueKind kind, const Type *type, size_t size) {
  Memo *memo = temp_alloc(evaluator, sizeof *memo + size);
  memo->stamp = 0;
  Value *value = (Value *)(memo + 1);
  value->kind = (uint8_t)kind;
  value->type = type;
  return value;
}

// The caller fills the items of these, and then seals them.
List *new_list(Evaluator *evaluator, const Type *element, uint64_t count);
const Value *seal_list(Evaluator *evaluator, List *list);
Dag *new_dag(Evaluator *evaluator, const Value *op, const char *name, uint64_t count);
const Value *seal_dag(Evaluator *evaluator, Dag *dag);
const Value *list_from(Evaluator *evaluator, const Type *element, const Value *const *items,
                       uint32_t count);
const Value *new_operation(Evaluator *evaluator, const Call *call);
// The same as keeping a new OP_INSTANCE, but quicker, since it usually exists.
const Value *kept_instance(Evaluator *evaluator, const Call *call);
const Value *new_bit_of(Evaluator *evaluator, const Value *source, uint32_t index);
const Value *new_anonymous_name(Evaluator *evaluator);
Symbol *next_anonymous_symbol(Evaluator *evaluator);
// The string, or code, that `evaluator->text` holds.
const Value *evaluator_take_text(Evaluator *evaluator, bool is_code);

const Variable *field_variable(Evaluator *evaluator, Symbol *name, const Type *type);
const Variable *local_variable(Evaluator *evaluator, Symbol *name, const Type *type);
const Variable *parameter_variable(Evaluator *evaluator, const ParameterList *template,
                                   Symbol *name, const Type *type);
static inline uint32_t local_bit(const Symbol *name) {
  return 1u << (OPEN_FIRST_LOCAL + name->hash % (OPEN_FIRST_TEMPLATE - OPEN_FIRST_LOCAL));
}

// The bits of the values in which a loop variable of this name can occur.
static inline uint32_t local_open_bits(const Symbol *name) {
  return local_bit(name) | (name->meanings && name->meanings->is_field ? OPEN_FIELD : 0);
}

// The summary of an operator's operands, less the variables that it binds.
uint32_t call_open_bits(const Call *call);
// Whether a variable of this name occurs in a value.
bool value_mentions(const Value *value, const Symbol *name);

const Value *keep_passing(Evaluator *evaluator, const Value *value);

// The lasting, unique copy of a value.
static inline const Value *keep(Evaluator *evaluator, const Value *value) {
  return value->flags & VALUE_KEPT ? value : keep_passing(evaluator, value);
}

// bits.c.

enum { BUILDER_WIDTH = 128 };

// Builds bits from the lowest up.
typedef struct BitsBuilder {
  Evaluator *evaluator;
  uint32_t width, filled, run_count;
  uint64_t *words;
  Run *runs;
  uint64_t few_words[BUILDER_WIDTH / 32];
  Run few_runs[BUILDER_WIDTH];
} BitsBuilder;

void bits_begin(BitsBuilder *builder, Evaluator *evaluator, uint32_t width);
// Appends `count` bits of a value, starting with its bit `from`.
void bits_append(BitsBuilder *builder, const Value *value, uint32_t from, uint32_t count);
// Appends a value of type bit as it stands.
void bits_append_bit(BitsBuilder *builder, const Value *bit);
const Value *bits_end(BitsBuilder *builder);
// The lowest `width` bits of a value, as bits.
const Value *bits_from(Evaluator *evaluator, const Value *value, uint32_t width);
// One bit of any value, as a value.
const Value *value_bit(Evaluator *evaluator, const Value *value, uint32_t index);
const Value *resolve_bits(const Scope *scope, const Bits *bits);

// convert.c.

bool bits_number(const Bits *bits, int64_t *number);

// Reads an int, a bit or known bits.
static inline bool number_of(const Value *value, int64_t *number) {
  if (value->kind == VALUE_INT || value->kind == VALUE_BIT) {
    *number = ((const Number *)value)->number;
    return true;
  }
  return value->kind == VALUE_BITS && bits_number((const Bits *)value, number);
}

// Reads an int; a bit or bits will not do.
static inline bool int_of(const Value *value, int64_t *number) {
  return value->kind == VALUE_INT && number_of(value, number);
}

// The item at an index, or NULL; the list may be NULL too.
static inline const Value *list_item(const List *list, const Value *index) {
  int64_t at;
  return list && int_of(index, &at) && at >= 0 && at < list->count ? list->items[at] : NULL;
}

// Whether the left operand of an !and or !or is its result, whatever the right one is.
static inline bool decides_alone(const Evaluator *evaluator, Operator op, const Value *left,
                                 int64_t *number) {
  return (op == OP_AND || op == OP_OR) && evaluator->release->short_circuit_logic &&
         number_of(left, number) && *number == (op == OP_AND ? 0 : -1);
}

// These give NULL for a value that cannot have the type.

// Converts now.
const Value *value_convert(Evaluator *evaluator, const Value *value, const Type *type);
// Converts now if it can, and otherwise once more is known.
const Value *value_cast(Evaluator *evaluator, const Value *value, const Type *type);
const Value *fit_field_slowly(Evaluator *evaluator, const Value *value, const Type *type);

// Casts for storing in a field, where bits are always spelt out.
static inline const Value *fit_field(Evaluator *evaluator, const Value *value, const Type *type) {
  if (value->type == type && (value->kind < VALUE_VARIABLE || type->kind != TYPE_BITS))
    return value;
  return fit_field_slowly(evaluator, value, type);
}

// What a field of a type holds before it is set.
const Value *unset_field(Evaluator *evaluator, const Type *type);

// fold.c, and a file for each family of operators.

// Gives the result of an operator, or NULL if its operands do not decide it yet.
typedef const Value *Fold(const Scope *scope, const Call *call);

extern Fold *const folds[OPERATOR_COUNT];

static inline const Value *fold_call(const Scope *scope, const Call *call) {
  return folds[call->op](scope, call);
}

// Folds, or else makes an Operation.
const Value *call_apply(const Scope *scope, const Call *call);
// Joins strings or code; NULL if any is neither.
const Value *values_join(Evaluator *evaluator, const Value *const *items, uint32_t count);

// resolve.c.

const Value *resolve_open(const Scope *scope, const Value *value);

// Substitutes the variables that a stage binds, and folds what that decides.
static inline const Value *resolve(const Scope *scope, const Value *value) {
  return value->open & scope->open ? resolve_open(scope, value) : value;
}

// Begins a stage that binds nothing yet. Scopes are set up in place, since reading a struct back
// whole just after writing its fields stalls the processor.
static inline void scope_init(Scope *scope, Evaluator *evaluator, const Draft *draft) {
  uint32_t stamp = new_stamp(evaluator);
  memset(scope, 0, sizeof *scope);
  scope->evaluator = evaluator;
  scope->open = OPEN_PENDING;
  scope->stamp = stamp;
  scope->draft = draft;
}

void scope_bind_template(Scope *scope, const ParameterList *template,
                         const Value *const *arguments);
// `binding` must last as long as the scope.
void scope_bind(Scope *scope, Binding *binding, const Symbol *name, const Value *value);
// The last stage of a draft. `renamed` replaces its anonymous name, and may be NULL.
void scope_init_last(Scope *scope, Evaluator *evaluator, const Draft *draft, const Value *renamed);
// `Class<...>`: the record, if the arguments have no variables.
const Value *instance_apply(const Scope *scope, const Call *call, Loc loc, bool may_make);
