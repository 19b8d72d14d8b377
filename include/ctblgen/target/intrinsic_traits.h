// What an intrinsic's IntrProperties say about it, together with the default properties.
#pragma once

#include "ctblgen/target/target.h"

// Where generated code orders sets of function attributes, it compares these masks as numbers.
enum {
  INTRINSIC_NO_UNDEF_OR_POISON = 1 << 0,
  INTRINSIC_STRICT_FP = 1 << 1,
  INTRINSIC_SIDE_EFFECTS = 1 << 2,
  INTRINSIC_SPECULATABLE = 1 << 3,
  INTRINSIC_CONVERGENT = 1 << 4,
  INTRINSIC_COLD = 1 << 5,
  INTRINSIC_WILL_RETURN = 1 << 6,
  INTRINSIC_NO_FREE = 1 << 7,
  INTRINSIC_NO_SYNC = 1 << 8,
  INTRINSIC_NO_CALLBACK = 1 << 9,
  INTRINSIC_NO_RETURN = 1 << 10,
  INTRINSIC_NO_MERGE = 1 << 11,
  INTRINSIC_NO_DUPLICATE = 1 << 12,
  INTRINSIC_THROWS = 1 << 13,
  INTRINSIC_COMMUTATIVE = 1 << 14,
};

// Memory effects have two bits for each location, as LLVM's MemoryEffects does: one for reading
// and above it one for writing.
enum {
  MEMORY_ARGUMENT = 3 << 0,
  MEMORY_INACCESSIBLE = 3 << 2,
  MEMORY_ERRNO = 3 << 4,
  MEMORY_OTHER = 3 << 6,
  MEMORY_TARGET_0 = 3 << 8,
  MEMORY_TARGET_1 = 3 << 10,
  MEMORY_READ_ALL = 0x555,
  MEMORY_WRITE_ALL = 0xaaa,
  MEMORY_UNKNOWN = MEMORY_READ_ALL | MEMORY_WRITE_ALL,
};

// In the order in which the attributes of one argument are written.
typedef enum ArgumentAttributeKind {
  ARGUMENT_NO_CAPTURE,
  ARGUMENT_NO_ALIAS,
  ARGUMENT_NO_UNDEF,
  ARGUMENT_NON_NULL,
  ARGUMENT_RETURNED,
  ARGUMENT_READ_ONLY,
  ARGUMENT_WRITE_ONLY,
  ARGUMENT_READ_NONE,
  ARGUMENT_IMM_ARG,
  ARGUMENT_ALIGN,
  ARGUMENT_DEREFERENCEABLE,
  ARGUMENT_RANGE,
} ArgumentAttributeKind;

typedef struct ArgumentAttribute {
  uint32_t position; // 0 for the result, 1 for the first parameter.
  ArgumentAttributeKind kind;
  uint64_t values[2]; // An alignment, a number of bytes, or the bounds of a range; otherwise 0.
} ArgumentAttribute;

// What an ArgInfo says: how to print an argument.
typedef struct ArgumentLabel {
  uint32_t parameter;  // From 0.
  const char *name;    // May be empty.
  const char *printer; // The name of a C++ function, or empty.
} ArgumentLabel;

typedef struct IntrinsicTraits {
  uint32_t flags;                    // INTRINSIC_ masks.
  uint32_t memory;                   // What it may do to memory.
  Vec(ArgumentAttribute) attributes; // Sorted by position, kind and values.
  Vec(ArgumentLabel) labels;
  const Record *unknown; // A property that has no meaning to LLVM, or NULL.
} IntrinsicTraits;

// The result depends only on the fields IntrProperties and DisableDefaultAttributes.
const IntrinsicTraits *intrinsic_traits_read(Arena *arena, Target *target, const Record *record);

// Orders by position, kind and values. Gives -1, 0 or 1.
int argument_attribute_compare(const ArgumentAttribute *a, const ArgumentAttribute *b);
// The enumerator of llvm::Attribute.
const char *argument_kind_name(ArgumentAttributeKind kind);
