// How values are laid out in memory. Only the record layer, the native reader and the printers of
// whole records look this closely; everything else uses value.h.
#pragma once

#include "ctblgen/record/record.h"

// `Value.flags`.
enum {
  VALUE_CONCRETE = 1, // Nothing in it is left to evaluate.
  VALUE_KEPT = 2,     // It is the unique, lasting copy; the native reader also has temporary ones.
};

// A string, which is also every name. It points to the def, class and so on of that name, so that
// looking one up needs no second table.
typedef struct Symbol {
  Value value;
  Record *def;               // The def of this name, if any.
  struct Meanings *meanings; // What else it means; NULL if nothing.
  uint32_t hash;
  uint32_t length;
  char text[];
} Symbol;

static inline Symbol *symbol_of_text(const char *unique_text) {
  return (Symbol *)(unique_text - offsetof(Symbol, text));
}

typedef struct Code {
  Value value;
  Symbol *symbol;
} Code;

// The text of a string or of code, or NULL.
static inline Symbol *value_symbol(const Value *value) {
  return value->kind == VALUE_STRING ? (Symbol *)value
         : value->kind == VALUE_CODE ? ((const Code *)value)->symbol
                                     : NULL;
}

// Whether a value is a variable, a bit of another value or an operation.
static inline bool value_is_symbolic(const Value *value) {
  return value->kind == VALUE_VARIABLE || value->kind == VALUE_BIT_OF ||
         value->kind == VALUE_OPERATION;
}

// Whether a type is bit, bits or int.
static inline bool type_is_numeric(const Type *type) {
  return type->kind == TYPE_BIT || type->kind == TYPE_BITS || type->kind == TYPE_INT;
}

// An int or a bit.
typedef struct Number {
  Value value;
  int64_t number;
} Number;

enum { RUN_WHOLE = UINT16_MAX, BITS_WIDEST = UINT16_MAX - 1 };

// Adjacent bits that stand for adjacent bits of another value.
typedef struct Run {
  const Value *source;
  uint16_t at;    // The position of the first.
  uint16_t count; // 1 if `from` is RUN_WHOLE.
  uint16_t from;  // The first bit of `source`, or RUN_WHOLE if `source` is a single bit.
  uint16_t unused;
} Run;

// A bit that is neither known nor in a run is unset.
typedef struct Bits {
  Value value;
  uint32_t width;
  uint32_t run_count;
  // For each 64 bits, which are known and then which are one. The runs follow, in rising order.
  uint64_t words[];
} Bits;

static inline uint32_t bits_word_count(uint32_t width) {
  return 2 * ((width + 63) / 64);
}

static inline Run *bits_runs(const Bits *bits) {
  return (Run *)(bits->words + bits_word_count(bits->width));
}

typedef struct ParameterList ParameterList;

typedef struct Variable {
  Value value;
  Symbol *name;
  const ParameterList *owner; // The class or multiclass whose parameter it is, or NULL.
  uint64_t index;             // 0 for NAME, and from 1 for the parameters.
} Variable;

typedef struct BitOf {
  Value value;
  const Value *source;
  uint64_t index;
} BitOf;

typedef enum Operator {
#define OPERATOR(enumerator, spelling) enumerator,
#include "ctblgen/record/operators.def"
#undef OPERATOR
  OPERATOR_COUNT
} Operator;

extern const char *const operator_spellings[OPERATOR_COUNT];

typedef struct Operation {
  Value value;
  uint32_t op; // An Operator.
  uint32_t count;
  // What is fixed about it: the Symbol of OP_FIELD, OP_ANONYMOUS and OP_OPAQUE, the Signature of
  // OP_INSTANCE, and the Type that OP_ISA and OP_EXISTS test for.
  const void *subject;
  // In the order of the source. The variables that an operator binds are strings.
  const Value *items[];
} Operation;

// How many variables an operator binds in its last operand, and which operand names the first.
static inline uint32_t bound_operands(Operator op, uint32_t *first) {
  *first = op == OP_FOLDL ? 2 : 0;
  return op == OP_FOLDL ? 2 : op == OP_FOREACH || op == OP_FILTER || op == OP_SORT;
}

// The native reader's notes on a value. They lie just before each value that is temporary, open or
// an operation, and play no part in its identity.
typedef struct Memo {
  const Value *result; // What the value became in the stage that has this stamp.
  uint32_t stamp;
  union {
    Loc loc;       // Of an OP_INSTANCE: where it was first written.
    uint32_t uses; // Of any other kept value: see lib/read/td/field_memo.c.
  };
} Memo;

static inline Memo *value_memo(const Value *value) {
  return (Memo *)value - 1;
}

typedef struct Parameter {
  Symbol *name;
  const Variable *variable; // Its name is qualified by the template's.
  const Value *preset;      // Its default value.
  Loc loc;
  bool is_required;
  bool is_used;
} Parameter;

// The parameters of a class or multiclass.
struct ParameterList {
  Symbol *name;
  Vec(Parameter) parameters;
  const Variable *name_variable; // Its NAME.
  uint32_t open;                 // The bit of `Value.open` that its variables have.
  bool is_multiclass;
};

// Which parameters the arguments of an OP_INSTANCE are for.
typedef struct Signature {
  const struct Class *class;
  uint32_t positional;   // This many come first, in order.
  const uint32_t *named; // The parameter of each later argument.
} Signature;

// Every Record that `is_class` is the start of one of these.
typedef struct Class {
  Record record;
  ParameterList template;
  Signature signature;          // For arguments that are all positional.
  uint32_t index;               // Dense among classes.
  const Type *type;             // The type that the class's name stands for.
  const LocChain *declarations; // Each `class X;` that came before its definition.
  struct Draft *body;           // The native reader's form of it.
  // What it last made of a record with no classes yet, and of one with some.
  const struct Transition *as_first_base, *as_later_base;
  RecordList derived, sorted; // Its defs, once asked for.
} Class;
