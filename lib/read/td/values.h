// Building values, keeping them, and converting them from one type to another.
#pragma once

#include "evaluator.h"

// The bits of `Value.open`, which sums up what is left to resolve anywhere inside a value. A stage
// skips a value that has none of the stage's bits. Several variables may share a bit, which only
// costs a look inside.
enum {
  OPEN_PENDING = 1 << 0,   // Any stage folds it, as `!and(0, x)` after it has been parsed.
  OPEN_LATE = 1 << 1,      // It looks a def up by name, which the last stage tries once more.
  OPEN_FIELD = 1 << 2,     // It refers to a field of its record.
  OPEN_ANONYMOUS = 1 << 3, // It holds the name of an anonymous def, which may still change.
  OPEN_FIRST_LOCAL = 4,    // Loop variables take the bits from this position on, by their names.
  OPEN_FIRST_TEMPLATE = 20 // Template arguments take the rest, by their class or multiclass.
};
#define OPEN_VARIABLES (~(uint32_t)(OPEN_PENDING | OPEN_LATE))

// Two values of `Memo.stamp` that no stage has.
#define KEPT_STAMP UINT32_MAX           // The value is temporary, and `result` is its kept copy.
#define INSTANCE_STAMP (UINT32_MAX - 1) // It is a kept `Class<...>`, and `result` is its def.

// The value of a loop variable, or just its name.
typedef struct Binding {
  const Symbol *name;
  const Value *value;
  const struct Binding *outer;
} Binding;

// An operator and its operands, before it is folded or made into an Operation.
typedef struct Call {
  Operator op;
  uint32_t count;
  const Type *type;
  const void *subject;
  const Value *const *items;
} Call;

// values.c: lists, dags, operations and variables.

// Applies the macro `visit` to each direct part of a value.
#define EACH_PART(whole, visit)                                                                    \
  do {                                                                                             \
    if ((whole)->kind == VALUE_LIST) {                                                             \
      for (uint32_t i = 0; i < ((List *)(whole))->count; i++)                                      \
        visit(((List *)(whole))->items[i]);                                                        \
    } else if ((whole)->kind == VALUE_DAG) {                                                       \
      visit(((Dag *)(whole))->op);                                                                 \
      for (uint32_t i = 0; i < ((Dag *)(whole))->count; i++)                                       \
        visit(((Dag *)(whole))->items[i].value);                                                   \
    } else if ((whole)->kind == VALUE_BITS) {                                                      \
      for (uint32_t i = 0; i < ((Bits *)(whole))->run_count; i++)                                  \
        visit(bits_runs((Bits *)(whole))[i].source);                                               \
    } else if ((whole)->kind == VALUE_OPERATION) {                                                 \
      for (uint32_t i = 0; i < ((Operation *)(whole))->count; i++)                                 \
        visit(((Operation *)(whole))->items[i]);                                                   \
    } else if ((whole)->kind == VALUE_BIT_OF) {                                                    \
      visit(((BitOf *)(whole))->source);                                                           \
    }                                                                                              \
  } while (0)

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

// Completes a new value, given the summary of its parts.
static inline const Value *sealed(Evaluator *evaluator, Value *value, Summary summary) {
  if (UNLIKELY(summary.depth >= MOST_VALUE_DEPTH))
    eval_over_limit(evaluator, "levels of nesting in a value", MOST_VALUE_DEPTH);
  value->open = summary.open;
  value->flags = (uint8_t)summary.flags;
  value->depth = (uint16_t)(summary.depth + 1);
  return value;
}

// Writes two adjacent fields at once, since hashing will soon read them as one word.
static inline void store_pair(void *first, uint32_t a, uint32_t b) {
  bool is_little = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
  uint64_t word = is_little ? (uint64_t)b << 32 | a : (uint64_t)a << 32 | b;
  memcpy(first, &word, sizeof word);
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
// The caller fills the operands, and then seals it. `call->items` is not used.
static inline Operation *begin_operation(Evaluator *evaluator, const Call *call) {
  Operation *operation = new_node(evaluator, VALUE_OPERATION, call->type,
                                  sizeof *operation + call->count * sizeof operation->items[0]);
  store_pair(&operation->op, call->op, call->count);
  operation->subject = call->subject;
  return operation;
}

// An operation that is not folded.
const Value *new_operation(Evaluator *evaluator, const Call *call);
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

const Value *keep_temporary(Evaluator *evaluator, const Value *value);

// The lasting, unique copy of a value.
static inline const Value *keep(Evaluator *evaluator, const Value *value) {
  return value->flags & VALUE_KEPT ? value : keep_temporary(evaluator, value);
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
  if (value->type == type && (!value_is_symbolic(value) || type->kind != TYPE_BITS))
    return value;
  return fit_field_slowly(evaluator, value, type);
}

// What a field of a type holds before it is set.
const Value *unset_field(Evaluator *evaluator, const Type *type);
