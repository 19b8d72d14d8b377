// The types that a value in a pattern may still have, in each hardware mode. Sets are immutable and
// unique. A NULL set means that nothing is known yet.
#pragma once

#include "ctblgen/target/value_types.h"

enum { TYPE_WORDS = MVT_LIMIT / 64 };

// The types of one mode.
typedef struct TypeChoices {
  uint32_t mode;
  uint16_t count; // How many there are.
  Mvt first;      // The lowest, or MVT_INVALID if there is none.
  uint64_t bits[TYPE_WORDS];
} TypeChoices;

typedef struct TypeSet {
  // The set without the modes that add nothing. Two sets mean the same exactly when this is equal.
  const struct TypeSet *meaning;
  const struct TypeSet *expanded; // With the legal types in place of iAny and its kin.
  const ShortText
      *texts;     // By item, as comments have it: `:{ *:[i32] }`. Empty unless it has one type.
  uint64_t modes; // The modes that it lists, as a mask.
  uint64_t empty_modes; // The modes, listed or not, in which no type is left.
  uint32_t id;          // Unique and above 0; no output may depend on it.
  uint8_t count;        // Of `items`; at least 1.
  bool is_possible;     // Some mode has a type.
  bool is_decided;      // No mode has several types.
  // It began as a PtrValueType, or as a class whose first type is one. Only GlobalISel minds that.
  bool is_pointer;
  uint32_t address_space;
  TypeChoices items[]; // In rising order of mode, so a default comes first.
} TypeSet;

// The types in a mode. One that is not listed has those of the first, which is the default.
static inline const TypeChoices *type_set_in_mode(const TypeSet *set, uint32_t mode) {
  for (uint32_t i = 1; i < set->count; i++)
    if (set->items[i].mode == mode)
      return &set->items[i];
  return &set->items[0];
}
