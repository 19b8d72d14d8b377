// The values of fields. They are immutable and unique: two values are equal exactly when their
// pointers are, and so are two texts that come from values, record names or field names.
//
// A JSON dump does not tell a bit from an int, bits from a list, or code from a string. Code that
// uses the functions here rather than `kind` works with both readers.
#pragma once

#include "ctblgen/support/out.h"
#include "ctblgen/support/vec.h"

typedef struct Record Record;
typedef struct Type Type;

typedef enum ValueKind {
  VALUE_UNSET,
  VALUE_BIT,
  VALUE_INT,
  VALUE_STRING,
  VALUE_CODE,
  VALUE_RECORD,
  VALUE_BITS,
  VALUE_LIST,
  VALUE_DAG,
  VALUE_VARIABLE,  // A reference to a field that has no value, as in `let Inst{3-0} = rd`.
  VALUE_BIT_OF,    // One bit of another value.
  VALUE_OPERATION, // Any other expression that could not be evaluated.
} ValueKind;

typedef struct Value {
  uint8_t kind;     // A ValueKind.
  uint8_t flags;    // Private to the record layer and the readers.
  uint16_t depth;   // Likewise.
  uint32_t open;    // Likewise.
  const Type *type; // NULL for an unset value; not reliable in records from a dump.
} Value;

typedef struct List {
  Value value;
  uint32_t count;
  const Value *items[];
} List;

typedef struct DagArg {
  const Value *value; // Unset for a bare `$name`.
  const char *name;   // Without its dollar sign, or NULL.
} DagArg;

typedef struct Dag {
  Value value;
  const Value *op;
  const char *name; // The operator's own name, or NULL.
  uint32_t count;
  DagArg items[];
} Dag;

static inline bool value_is_unset(const Value *value) {
  return value->kind == VALUE_UNSET;
}

// Each of these gives NULL, or false, for a value of another kind and for NULL.

static inline const Record *value_record(const Value *value) {
  return value && value->kind == VALUE_RECORD ? (const Record *)value : NULL;
}

static inline const List *value_list(const Value *value) {
  return value && value->kind == VALUE_LIST ? (const List *)value : NULL;
}

static inline const Dag *value_dag(const Value *value) {
  return value && value->kind == VALUE_DAG ? (const Dag *)value : NULL;
}

// The text of a string or of code.
const char *value_text(const Value *value);
// The number that an int, a bit, or up to 64 known bits stand for.
bool value_int(const Value *value, int64_t *number);
// The name of a VALUE_VARIABLE.
const char *value_variable(const Value *value);

typedef enum BitKind { BIT_ZERO, BIT_ONE, BIT_UNSET, BIT_SYMBOLIC } BitKind;

// The `index` of a symbolic bit whose source is itself a single bit.
#define BIT_WHOLE UINT32_MAX

typedef struct Bit {
  BitKind kind;
  uint32_t index;      // For a symbolic bit: which bit of `source` it is, or BIT_WHOLE.
  const Value *source; // For a symbolic bit: usually a VALUE_VARIABLE.
} Bit;

// Whether the value is bits, or a list from a dump that could have been.
bool value_is_bits(const Value *value);
uint32_t bits_width(const Value *bits);
// Bit 0 is the least significant.
Bit bits_at(const Value *bits, uint32_t index);
// Bits 64 * `word` and up, with 0 for those that are not known. `known` may be NULL.
uint64_t bits_word(const Value *bits, uint32_t word, uint64_t *known);

// Writes a value as TableGen source, the way -print-records does.
void value_emit(Out *out, const Value *value);
const char *value_to_text(Arena *arena, const Value *value);

typedef enum TypeKind {
  TYPE_BIT,
  TYPE_BITS,
  TYPE_INT,
  TYPE_STRING,
  TYPE_LIST,
  TYPE_DAG,
  TYPE_RECORD,
} TypeKind;

// Types are unique too.
struct Type {
  TypeKind kind;
  uint32_t count;               // The width of bits, or the number of `classes`.
  const Type *element;          // Of a list.
  const Record *const *classes; // Of a record: what it derives from, sorted by name.
};

void type_emit(Out *out, const Type *type);
