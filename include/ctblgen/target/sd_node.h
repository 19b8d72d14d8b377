// The kinds of node in a SelectionDAG: SDNode defs with their properties and type profiles.
#pragma once

#include "ctblgen/target/value_types.h"

// The SDNodeProperty defs, as masks. Their order shows in -gen-sd-node-info.
typedef enum NodeProperty {
  SDNP_COMMUTATIVE = 1 << 0,
  SDNP_ASSOCIATIVE = 1 << 1,
  SDNP_HAS_CHAIN = 1 << 2,
  SDNP_OUT_GLUE = 1 << 3,
  SDNP_IN_GLUE = 1 << 4,
  SDNP_OPT_IN_GLUE = 1 << 5,
  SDNP_MAY_LOAD = 1 << 6,
  SDNP_MAY_STORE = 1 << 7,
  SDNP_SIDE_EFFECT = 1 << 8,
  SDNP_MEM_OPERAND = 1 << 9,
  SDNP_VARIADIC = 1 << 10,
  SDNP_WANT_ROOT = 1 << 11,   // Only for a ComplexPattern, whichever way the release spells it.
  SDNP_WANT_PARENT = 1 << 12, // Likewise.
} NodeProperty;

// Reads a def's `Properties` list. Stops with an error at one that is not among `allowed`.
uint32_t node_properties_read(const Record *record, uint32_t allowed);

// The properties that an SDNode or an intrinsic may have.
enum { SDNP_OF_NODES = SDNP_WANT_ROOT - 1 };

// The subclasses of SDTypeConstraint, in the order in which generated tables sort them.
typedef enum TypeRuleKind {
  RULE_IS_TYPE,         // SDTCisVT
  RULE_IS_POINTER,      // SDTCisPtrTy
  RULE_IS_INTEGER,      // SDTCisInt
  RULE_IS_FLOAT,        // SDTCisFP
  RULE_IS_VECTOR,       // SDTCisVec
  RULE_SAME_AS,         // SDTCisSameAs
  RULE_NAMES_SMALLER,   // SDTCisVTSmallerThanOp
  RULE_SMALLER,         // SDTCisOpSmallerThanOp
  RULE_ELEMENT_OF,      // SDTCisEltOfVec
  RULE_SUBVECTOR_OF,    // SDTCisSubVecOfVec
  RULE_ELEMENT_IS_TYPE, // SDTCVecEltisVT
  RULE_SAME_LANE_COUNT, // SDTCisSameNumEltsAs
  RULE_SAME_SIZE,       // SDTCisSameSizeAs
} TypeRuleKind;

// The name of the TableGen class, such as "SDTCisVT".
const char *type_rule_class(TypeRuleKind kind);

// Whether the rule ties two positions together.
bool type_rule_is_relation(TypeRuleKind kind);

// One constraint of a type profile. Positions count the results and then the operands.
typedef struct TypeRule {
  const Record *record;
  const ModeTypes *type; // For RULE_IS_TYPE and RULE_ELEMENT_IS_TYPE; otherwise NULL.
  TypeRuleKind kind;
  uint32_t position; // What it constrains.
  uint32_t other;    // What it relates that to; `position` itself if it is no relation.
} TypeRule;

typedef struct SdNode {
  const Record *record;
  const Record *profile;  // Its SDTypeProfile.
  const char *opcode;     // The enumerator, such as "ISD::ADD"; unique as a pointer.
  const char *class_name; // The C++ class of its nodes.
  const TypeRule *rules;
  uint32_t rule_count;
  uint32_t result_count;
  int operand_count;   // Negative if it takes any number.
  uint32_t properties; // NodeProperty masks.
  uint32_t flags;      // TSFlags, or 0 in a release without them.
  bool is_strict_fp;
  // The type that the profile fixes for a result, iPTR for a pointer, or else Other.
  Mvt known_type;
} SdNode;

// Reads one def of class SDNode. Stops with an error if it is malformed.
const SdNode *sd_node_read(Arena *arena, const ValueTypes *types, const Record *record);
