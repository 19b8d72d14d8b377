// Subtarget features and what they imply.
#pragma once

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/map.h"
#include "ctblgen/target/target.h"

typedef struct Feature {
  const Record *record;
  uint32_t index;    // Its bit in a feature mask.
  const char *name;  // As written after -mattr; may be empty.
  const char *field; // The member of the subtarget that it sets.
  const char *value; // What it sets the member to, as C++.
  IndexVec implies;  // The features that it lists itself.
} Feature;

typedef struct Features {
  Vec(Feature) all; // Sorted by the names of their records.
  uint32_t words;   // The size of a set of features.
  Map by_record;    // See `features_find`.
} Features;

const Features *target_features(Target *target);

// Returns NULL if the record is not a feature.
const Feature *features_find(const Features *features, const Record *record);
// The indices of the features that a list-valued field of `record` names.
IndexVec features_listed(Arena *arena, const Features *features, const Record *record,
                         const char *field);
// Adds a feature and all that it implies, however indirectly, to a set that holds the implications
// of its present members.
void features_enable(const Features *features, uint64_t *set, uint32_t index);
