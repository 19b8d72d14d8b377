// Machine value types, numbered as LLVM's MVT enumeration numbers them, and types that depend on
// the hardware mode.
#pragma once

#include "ctblgen/target/modes.h"

// An MVT enumerator. It indexes `ValueTypes.items`.
typedef uint16_t Mvt;
// MVT_INVALID is LLVM's INVALID_SIMPLE_VALUE_TYPE. Every number is below MVT_LIMIT.
enum { MVT_INVALID = 0, MVT_LIMIT = 512 };

typedef struct ValueType {
  const Record *record; // NULL for MVT_INVALID and for a number that no type has.
  const char *name;     // The enumerator without "MVT::", such as "i32" or "Other".
  uint32_t size;        // In bits; for a scalable vector, the least.
  uint32_t lanes;       // The least number of elements of a vector; 0 for any other type.
  Mvt scalar;           // A vector's element type; for any other type, the type itself.
  bool is_integer;      // An integer or a vector of them.
  bool is_float;        // A floating-point number or a vector of them.
  bool is_vector;       // Fixed or scalable, but not a tuple.
  bool is_scalable;     // A scalable vector.
  bool is_tuple;        // A RISC-V tuple of vectors.
  bool is_capability;   // A CHERI capability.
  bool is_normal;       // Between FIRST_VALUETYPE and LAST_VALUETYPE.
} ValueType;

typedef struct ModeType {
  uint32_t mode;
  Mvt type;
} ModeType;

// What a def of class ValueType stands for: one type in the default mode, or a type for each of
// several modes.
typedef struct ModeTypes {
  const Record *record;  // The def.
  const ModeType *items; // In rising order of mode, so a default comes first.
  uint32_t count;        // 0 only for a ValueTypeByHwMode with empty lists.
} ModeTypes;

typedef struct ValueTypes {
  const ValueType *items; // Indexed by Mvt.
  uint32_t count;
  // The types that have a meaning of their own. One that the release lacks is MVT_INVALID.
  Mvt other, glue, is_void, untyped, i8, i16, i32, i64;
  Mvt iptr, cptr; // The pointer-sized integer and capability.
  Mvt any, integer_any, float_any, vector_any;
  Mvt pointer_any; // pAny, formerly iPTRAny.
  Map by_record;   // From a def of class ValueType to its ModeTypes.
} ValueTypes;

const ValueTypes *target_value_types(Target *target);

// What a def stands for, or NULL if it is not of class ValueType.
const ModeTypes *mode_types_find(const ValueTypes *types, const Record *record);
// The same, but stops with an error at `user` if `record` is not a value type.
const ModeTypes *mode_types_of(const ValueTypes *types, const Record *record, const Record *user);
// The type of a def that does not depend on the mode; MVT_INVALID for any other record.
Mvt value_type_of(const ValueTypes *types, const Record *record);

// Whether there is a type for the default mode and no other.
static inline bool mode_types_is_simple(const ModeTypes *types) {
  return types->count == 1 && types->items[0].mode == DEFAULT_MODE;
}

// The type in a mode, else the default mode's, else MVT_INVALID.
Mvt mode_types_get(const ModeTypes *types, uint32_t mode);
// Orders by the (mode, type) pairs, ignoring the def. Gives -1, 0 or 1.
int mode_types_compare(const ModeTypes *a, const ModeTypes *b);
