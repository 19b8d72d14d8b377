// The generic operations of a SelectionDAG, as finely as a back end declares them legal or not.
#pragma once

#include "ctblgen/pattern/patterns.h"

// An SDNode, or one form of it: an extending load, a truncating store, a sign extension from one
// type, or a comparison by one condition.
typedef struct DagOperation {
  const char *name; // That of the SDNode, or of the stock fragment for the form: "sextloadi8".
  const SdNode *node;
  // Which of its results and operands has the type that it is listed by, counting the results
  // first; -1 if it is not listed by type.
  int position;
  bool is_conversion;      // Its one operand may have any of several types for each result.
  uint32_t access;         // For memory: the BuiltinTests that hold.
  Mvt narrow_type;         // What a form loads, stores or extends; otherwise MVT_INVALID.
  const Record *condition; // The CondCode of a comparison, or NULL.
} DagOperation;

typedef Vec(DagOperation) Operations;

// Sorted by the names of their SDNodes, so that the forms of one are neighbours.
Operations generic_operations(Arena *arena, Target *target);
// Whether the operation exists at a type. `source` is the type of a conversion's operand, and is
// ignored otherwise.
bool operation_exists(const DagOperation *operation, const ValueTypes *types, Mvt type, Mvt source);
