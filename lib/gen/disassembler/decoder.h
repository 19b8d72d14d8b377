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
  uint64_t soft_zeros; // The bits of SoftFail that should be 0,
  uint64_t soft_ones;  // and those that should be 1.
  uint32_t opcode;     // What the table gives for it.
  uint32_t width;      // For a fixed length this follows Size, and may be less than `Inst`.
  uint32_t routine;    // An index into `Routines.distinct`.
  uint32_t predicate;  // An index into `Decoder.predicates`, or NO_PREDICATE.
  TextVec omissions;   // A message for each operand that the routine cannot decode.
  bool may_decline;    // Its routine may fail in a way that lets other candidates be tried.
  bool has_soft_fail;  // Its leaf tests `soft_zeros` and `soft_ones`.
  bool is_additional;  // It is an AdditionalEncoding.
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

typedef struct FieldCase {
  uint64_t value; // Of the field.
  Node *node;
} FieldCase;

// A leaf, or a test of one field. A conflict leaves a test with no branches.
struct Node {
  const Candidate *candidate; // NULL unless it is a leaf.
  const FieldCheck *checks;   // A leaf's bits that no test above has seen, from the lowest up.
  const FieldCase *branches;  // A test's outcomes, by rising value.
  Node *otherwise; // If this fails: the candidates in which the field is not constant, or NULL.
  BitRange range;  // The field of a test.
  uint32_t count;  // Of `checks` or of `branches`.
  uint32_t size;   // Of its byte code without `otherwise`; filled in by the printer.
};

typedef struct DecoderTable {
  uint32_t width; // For variable lengths, that of the longest encoding.
  uint32_t size;  // The Size of its candidates, where that tells tables apart; else 0.
  uint32_t mode;
  const char *name_space;
  const char *name; // The namespace, and "_Mode" unless the mode is the default.
  CandidateVec candidates;
  Node *root;
} DecoderTable;

typedef enum RoutineStepKind {
  STEP_SET_CONSTANT,  // tmp = constant
  STEP_SET_FIELD,     // tmp = field << from
  STEP_OR_FIELD,      // tmp |= field << from
  STEP_ADD_IMMEDIATE, // tmp is the operand.
  STEP_CALL_ON_VALUE, // A method makes the operand from tmp,
  STEP_CALL_ALONE,    // or from nothing,
  STEP_CALL_ON_WHOLE, // or makes all the operands from the instruction.
} RoutineStepKind;

// One statement of a routine. Routines are compared as bytes, so there is no padding, and unused
// members are zero.
typedef struct RoutineStep {
  uint64_t constant;
  const char *method; // Unique as a pointer.
  BitRange range;
  uint32_t from;        // The place of the field in the operand.
  uint16_t kind;        // A RoutineStepKind.
  uint16_t may_decline; // If the method fails, other candidates are tried.
} RoutineStep;

// Makes the routines, and keeps one of each.
typedef struct Routines {
  Arena *arena;
  const Release *release;
  const DecoderOptions *options;
  Table distinct;         // Each key is an array of steps.
  Table methods;          // The unique copies of the names of methods.
  Map types;              // From an operand's def to how it is decoded.
  Vec(RoutineStep) steps; // Of the routine at hand.
  Vec(EncodingRun) runs;  // Of the operand at hand.
  IndexVec slots_of_runs; // For the variable-length encoding at hand.
  TextVec omissions;      // Of the routine at hand; see `Candidate.omissions`.
  bool is_finished;       // A step of the routine at hand has made all the remaining operands.
  bool may_decline;       // Of the routine at hand; see `Candidate.may_decline`.
} Routines;

// The routine that decodes an encoding's operands, as an index into `routines->distinct`.
uint32_t decoder_routine(Routines *routines, const Encoding *encoding);
// The method that decodes an operand of this type, or "". `is_named` may be NULL; it tells whether
// the description names the method itself.
const char *decoder_operand_method(Arena *arena, const Release *release, const Record *type,
                                   bool *is_named);

typedef struct Decoder {
  Job *job;
  const DecoderOptions *options;
  bool is_variable; // The target has encodings of variable length.
  bool conflicts_are_errors;
  CandidateVec candidates;    // By opcode and mode, then the additional encodings.
  Vec(DecoderTable *) tables; // In the order in which they are printed.
  Routines routines;
  Table predicates; // Each distinct condition, as code.
} Decoder;

// Fills in everything but the trees.
void decoder_collect(Decoder *decoder);
// Reports the candidates that no field tells apart, and gives a tree that is whole if none were.
Node *decoder_tree(const Decoder *decoder, Worker *worker, const DecoderTable *table);

void decoder_find_overlaps(const Decoder *decoder, DecoderOverlap *report, void *context);

// Numbers things in the order in which the tables first use them.
typedef struct Numbering {
  uint32_t *numbers; // For each thing, its number plus one, or 0.
  IndexVec used;     // For each number, its thing.
} Numbering;

// What the tables so far have used.
typedef struct TableUses {
  Numbering routines, predicates;
  bool has_soft_fail, has_try_decode;
} TableUses;

// Numbers a leaf's routine and predicate. Gives the bytes that checking the predicate and SoftFail
// and decoding take in either byte code, without any jumps.
uint32_t decoder_measure_leaf(const Decoder *decoder, const Candidate *candidate, TableUses *uses);
// Writes "Instruction", or "Encoding:Instruction" if the bits come from another def.
void decoder_emit_name(const Decoder *decoder, const Encoding *encoding);

// The byte code with scopes.
void scope_emit_table(const Decoder *decoder, const DecoderTable *table, TableUses *uses);
// Writes decodeInstruction, with only the operations that the tables use.
void scope_emit_interpreter(const Decoder *decoder, const TableUses *uses);

// The byte code with filters and jumps.
void filter_emit_table(const Decoder *decoder, const DecoderTable *table, TableUses *uses);
void filter_emit_helpers(const Decoder *decoder);
void filter_emit_interpreter(const Decoder *decoder, const TableUses *uses);
