// What the files of the pattern layer share. A def goes through these steps, each in its own file:
//
//   symbols.c    what the defs that it mentions stand for
//   parse.c      from dags to trees
//   fragments.c  inlining fragments, which may give several alternatives
//   inputs.c     the names that it reads and sets, and the result of an instruction's own pattern
//   infer.c      types; explain.c says why they conflict
//   compile.c    the order of those steps, and the checks on what comes out
//   flags.c      the flags of instructions
//   variants.c   commuted and reassociated forms
//   patterns.c   hardware modes, conditions and the final list
#pragma once

#include "ctblgen/pattern/patterns.h"
#include "ctblgen/target/register_classes.h"
#include "type_store.h"

// Limits on one def, far beyond what a matcher table can hold. They keep a short description that
// stands for an enormous pattern from taking all time and memory.
enum {
  NODE_LIMIT = 1 << 20,     // The nodes made for it, its alternatives and variants included.
  CHILD_LIMIT = UINT16_MAX, // The operands of one node.
  NAME_LIMIT = 4096,        // The named operands written in it.
  DEPTH_LIMIT = 1000,       // The levels of its trees.
  NESTING_LIMIT = 100,      // Fragments within fragments.
};

// The TableGen classes that decide what a def stands for.
#define PATTERN_CLASSES(X)                                                                         \
  X(SDNode)                                                                                        \
  X(PatFrags)                                                                                      \
  X(OutPatFrag)                                                                                    \
  X(Instruction)                                                                                   \
  X(SDNodeXForm)                                                                                   \
  X(Intrinsic)                                                                                     \
  X(ComplexPattern)                                                                                \
  X(RegisterOperand)                                                                               \
  X(RegisterClass)                                                                                 \
  X(RegClassByHwMode)                                                                              \
  X(Register)                                                                                      \
  X(SubRegIndex)                                                                                   \
  X(ValueType)                                                                                     \
  X(CondCode)                                                                                      \
  X(GISelFlags) X(PointerLikeRegClass) X(Operand) X(OperandWithDefaultOps) X(unknown_class)

typedef struct PatternClasses {
#define X(name) const Record *name;
  PATTERN_CLASSES(X)
#undef X
} PatternClasses;

struct PatternContext {
  SharedMap symbols; // From a record's id plus one to its PatternSymbol.
  TypeStore *store;
  Target *target;
  const Release *release;
  const ValueTypes *types;
  const Modes *modes;
  const Instructions *instructions;
  const DeclaredClasses *register_classes;
  PatternClasses classes;       // NULL for one that is not defined.
  Map special_names;            // From a record to its SymbolName.
  const Record *null_frag;      // May be NULL.
  const TypeSet *pointer;       // What SDTCisPtrTy allows.
  PatternSymbol integer, unset; // Of the leaves that are not defs.
  PatternSymbol broken;         // Stands for each def whose error has been reported.
  // The file of LLVM's own nodes and fragments, which are read only if they are used; or NULL.
  const SourceFile *stock_file;
};

// Why a node's types were narrowed.
typedef enum CauseKind {
  CAUSE_LEAF,      // The leaf or ComplexPattern `symbol`.
  CAUSE_CONSTANT,  // The node is one.
  CAUSE_CAST,      // A cast to `symbol`.
  CAUSE_RULE,      // Rule `index` of the SDNode `symbol`.
  CAUSE_OPERAND,   // Operand `index` of the instruction `symbol`, or its part `part`.
  CAUSE_DEFS,      // The first of the Defs of the instruction `symbol`.
  CAUSE_INTRINSIC, // Type `index` of the intrinsic `symbol`.
  CAUSE_FRAGMENT,  // What is known of the fragment `symbol`.
  CAUSE_NAME,      // Another node has the same name.
  CAUSE_ROOTS,     // A pattern has the types of its result.
  CAUSE_INSERTION, // INSERT_SUBREG has the type of its first operand.
  CAUSE_CHOICE,    // Nothing decided the type of an instruction's result, so one was picked.
} CauseKind;

typedef struct Cause {
  CauseKind kind;
  uint32_t index;
  const PatternSymbol *symbol;
  const PatternSymbol *part;
} Cause;

// The types of one result of a node, or types that belong to no node.
typedef struct Slot {
  const TypeSet **types;
  PatternNode *node;
} Slot;

// One narrowing, in a run that repeats a failed one.
typedef struct TraceEvent {
  Cause cause;
  TypeOperation operation;
  const TypeSet *imposed; // The other side of the operation.
  const TypeSet *after;   // What was left.
  uint32_t result;        // Which of the node's.
  uint32_t previous;      // The node's history before this.
  uint32_t source;        // The history of the node on the other side, or 0.
  uint32_t source_result; // Which of that node's results.
  bool is_explained;      // A note has been given for it.
} TraceEvent;

typedef enum Tracing {
  TRACING_OFF,
  TRACING_INTO_FRAGMENTS, // Fragments are inlined as written, so that causes inside them show.
  TRACING_EXACTLY,        // For a conflict that does not arise that way.
} Tracing;

// A def whose symbol is being made.
typedef struct Pending {
  const Record *record;
  const struct Pending *outer;
  uint32_t depth;
} Pending;

// The state of the work on one def. An error stops it.
typedef struct Work {
  PatternContext *context;
  TypeStore *store;
  Arena *arena;   // For what lasts.
  Arena *scratch; // For trees while they can change.
  const Record *record;
  void *subject;                  // What `job` works on.
  void (*job)(struct Work *work); // Can be run again, to trace a conflict.
  const Pending *pending;
  const Fragment *fragment; // The one being finished, if any.
  uint32_t node_count;      // How many nodes it has made.
  uint32_t last_scope;      // The number of the latest use of a fragment that uses its operands.
  bool allows_impossible;   // A set may become empty: the tree may never be used.
  // For a TypeProbe: only what matching establishes counts, nothing is an error, and inference does
  // not descend into operands that have operands of their own.
  bool is_probe;
  bool saw_bitconvert; // In the current round of inference.
  Tracing tracing;
  Vec(TraceEvent) trace;
} Work;

// context.c

// Also checks every node, fragment and operand that the description adds to LLVM's.
// `*last_scope` gets the number of scopes that fragments took.
PatternContext *pattern_context_create(Arena *arena, Target *target, uint32_t *last_scope);
bool pattern_is_stock(const PatternContext *context, const Record *record);
Work work_for(PatternContext *context, Arena *arena, Arena *scratch, const Record *record);
void work_run(Work *work, void (*job)(Work *work), void *subject);

// Stops with an error at the def that is being worked on.
#define work_fatal(work, ...) record_fatal((work)->record, __VA_ARGS__)

// symbols.c

const PatternSymbol *symbol_make(Work *work, const Record *record);

// Stops if the def is malformed.
static inline const PatternSymbol *symbol_of(Work *work, const Record *record) {
  const PatternSymbol *symbol = shared_map_find(&work->context->symbols, (uint64_t)record->id + 1);
  return LIKELY(symbol && symbol != &work->context->broken) ? symbol : symbol_make(work, record);
}

void symbols_name_specials(Arena *arena, PatternContext *context);

// The def that the pattern names: an intrinsic rather than the node that carries it.
static inline const Record *symbol_def(const PatternSymbol *symbol) {
  return symbol->intrinsic ? symbol->intrinsic->record : symbol->record;
}

// tree.c

extern const NodeMarks marks_none;

// Makes a node in the scratch arena, with unknown types. Its children are for the caller to set.
// `types[0]` exists even if it has no results.
PatternNode *node_make(Work *work, const PatternSymbol *symbol, uint32_t child_count,
                       uint32_t type_count);
// Copies a node, and its pointers to its children.
PatternNode *node_copy(Work *work, const PatternNode *node);
// The same, but with unknown types.
PatternNode *node_copy_untyped(Work *work, const PatternNode *node);
PatternNode *tree_copy(Work *work, const PatternNode *node);
// Makes `(transform node)`.
PatternNode *node_transformed(Work *work, PatternNode *node, const PatternSymbol *transform);
// Copies a tree out of the scratch arena.
PatternNode *tree_keep(Arena *arena, const PatternNode *node);
const NodeMarks *marks_keep(Arena *arena, const NodeMarks *marks);
// A copy that the caller may change.
NodeMarks *marks_copy(Work *work, const NodeMarks *marks);
// A tree as a message quotes it.
const char *tree_text(Arena *arena, const PatternNode *node);

// parse.c

typedef enum Side { SIDE_SOURCE, SIDE_RESULT } Side;

// Parses the dags of one pattern or fragment.
NodeVec tree_parse_all(Work *work, const Value *const *values, uint32_t count, Side side);
// Parses the arguments of a dag, as parts of a result.
NodeVec tree_parse_arguments(Work *work, const Dag *dag);
bool pattern_mentions_null_frag(const PatternContext *context, const Value *value);

// fragments.c and predicate.c

// Parses a fragment, and finishes it too if it is one of LLVM's.
Fragment *fragment_read(Work *work);
// Inlines the fragments in a fragment and infers what it can of its types.
void fragment_finish(Work *work, Fragment *fragment);
// Adds the alternatives of a tree to `alternatives`. They may share nodes with each other and with
// `tree`, whose operators are changed in place unless it `is_shared`.
void fragments_inline(Work *work, PatternNode *tree, bool is_shared, NodeVec *alternatives);
// Adds a copy of `model` for each way to choose its children, the last child changing fastest.
void node_combine_children(Work *work, const PatternNode *model, const NodeVec *choices,
                           NodeVec *combinations);
void predicate_read(Arena *arena, Fragment *fragment);

// inputs.c

// The pattern of a def before its fragments are inlined.
typedef struct WrittenPattern {
  PatternNode *source, *result;
  RecordVec implicit_results;
  IndexVec result_order;
} WrittenPattern;

// An instruction's Pattern field, or NULL if it has no pattern.
const List *pattern_of_instruction(const PatternContext *context, const Record *record);
// How many of its operands such a pattern sets.
uint32_t pattern_count_outputs(Work *work, const List *pattern);
// These give a NULL source for a pattern that is switched off, as by null_frag.
WrittenPattern pattern_read_instruction(Work *work);
WrittenPattern pattern_read_standalone(Work *work);
