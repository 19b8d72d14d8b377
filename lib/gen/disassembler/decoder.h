// The general decoder. Encodings become candidates, which are grouped into tables by width,
// namespace and mode. A tree of tests on fields tells the candidates of a table apart, and is
// printed as byte code. Each leaf names a routine that decodes the operands.
#pragma once

#include "disassembler.h"

#include "ctblgen/target/encodings.h"

// The widest instruction that can be decoded, which bounds the depth of a tree.
enum { DECODER_BIT_LIMIT = 1 << 13 };

#define NO_PREDICATE UINT32_MAX

// An encoding that the decoder must recognise.
typedef struct Candidate {
  const Encoding *encoding;
  const char *name_space; // Its DecoderNamespace.
  // The constant bits that must match. It is the encoding's `known` unless SoftFail has a 1.
  const uint64_t *required;
  uint32_t width;     // For a fixed length this follows Size, and may be less than `Inst`.
  uint32_t routine;   // An index into `Routines.distinct`.
  uint32_t predicate; // An index into `Decoder.predicates`, or NO_PREDICATE.
  TextVec omissions;  // A message for each operand that the routine cannot decode.
} Candidate;

typedef Vec(const Candidate *) CandidateVec;

// Consecutive bits of an instruction.
typedef struct BitRange {
  uint32_t start, width;
} BitRange;

typedef struct FieldCheck {
  BitRange range;
  uint64_t value;
} FieldCheck;

typedef struct Node Node;

typedef struct Branch {
  uint64_t value; // Of the field.
  Node *node;
} Branch;

// A leaf, or a test of one field.
struct Node {
  const Candidate *candidate; // NULL unless it is a leaf.
  const FieldCheck *checks;   // A leaf's bits that no test above has seen, from the lowest up.
  const Branch *branches;     // A test's outcomes, by rising value.
  Node *otherwise; // If this fails: the candidates in which the field is not constant, or NULL.
  BitRange range;  // The field of a test.
  uint32_t count;  // Of `checks` or of `branches`.
  uint32_t size;   // Of its byte code without `otherwise`; filled in by `decoder_emit_table`.
};

typedef struct DecoderTable {
  uint32_t width; // For variable lengths, that of the longest encoding.
  uint32_t mode;
  const char *name_space;
  CandidateVec candidates;
  Node *root;
} DecoderTable;

typedef enum StepKind {
  STEP_SET_CONSTANT,  // tmp = constant
  STEP_SET_FIELD,     // tmp = field << from
  STEP_OR_FIELD,      // tmp |= field << from
  STEP_ADD_IMMEDIATE, // tmp is the operand.
  STEP_CALL_ON_VALUE, // A method makes the operand from tmp,
  STEP_CALL_ALONE,    // or from nothing,
  STEP_CALL_ON_WHOLE, // or makes all the operands from the instruction.
} StepKind;

// One statement of a routine. Routines are compared as bytes, so there is no padding, and unused
// members are zero.
typedef struct Step {
  uint64_t constant;
  const char *method; // Unique as a pointer.
  BitRange range;
  uint32_t from;        // The place of the field in the operand.
  uint16_t kind;        // A StepKind.
  uint16_t may_decline; // If the method fails, other candidates are tried.
} Step;

// Makes the routines, and keeps one of each.
typedef struct Routines {
  Arena *arena;
  const DecoderOptions *options;
  Table distinct;         // Each key is an array of steps.
  Table methods;          // The unique copies of the names of methods.
  Map types;              // From an operand's def to how it is decoded.
  Vec(Step) steps;        // Of the routine at hand.
  Vec(EncodingRun) runs;  // Of the operand at hand.
  IndexVec slots_of_runs; // For the variable-length encoding at hand.
  TextVec omissions;      // Of the routine at hand; see `Candidate.omissions`.
} Routines;

// The routine that decodes an encoding's operands, as an index into `routines->distinct`.
uint32_t decoder_routine(Routines *routines, const Encoding *encoding);
// The method that decodes an operand of this type, or "". `is_named` may be NULL; it tells whether
// the description names the method itself.
const char *decoder_operand_method(Arena *arena, const Record *type, bool *is_named);

typedef struct Decoder {
  Job *job;
  const DecoderOptions *options;
  bool is_variable;           // The target has encodings of variable length.
  CandidateVec candidates;    // By opcode and mode, then the additional encodings.
  Vec(DecoderTable *) tables; // By width, then namespace, then mode.
  Routines routines;
  Table predicates; // Each distinct condition, as code.
} Decoder;

// Fills in everything but the trees.
void decoder_collect(Decoder *decoder);
// Reports the candidates that no field tells apart, and gives a tree that is whole if none were.
Node *decoder_tree(Worker *worker, const DecoderTable *table);

// Numbers things in the order in which the tables first use them.
typedef struct Numbering {
  uint32_t *numbers; // For each thing, its number plus one, or 0.
  IndexVec used;     // For each number, its thing.
} Numbering;

// What the tables so far have used.
typedef struct TableUses {
  Numbering routines, predicates;
  bool has_soft_fail;
} TableUses;

void decoder_emit_table(const Decoder *decoder, const DecoderTable *table, TableUses *uses);
// Writes decodeInstruction, with only the operations that the tables use.
void decoder_emit_interpreter(const Decoder *decoder, const TableUses *uses);
