// A factored matcher as a table of bytes. layout.c numbers what its steps call and measures it,
// table.c and steps.c print it, and functions.c prints the C++ that it calls.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/target/register_classes.h"
#include "matcher.h"

// Fragments whose predicates have the same code, and so share a case.
typedef struct PredicateCase {
  const char *code;
  Vec(const Fragment *) fragments; // Sorted by name.
} PredicateCase;

typedef Vec(PredicateCase) PredicateCases;

typedef struct MatcherTable {
  const Job *job;
  const ValueTypes *types;
  const DeclaredClasses *classes;
  bool has_comments, has_coverage;
  Matcher root;
  // These map what steps refer to onto numbers, and list it in the order of the numbers.
  Map conditions; // Keys are texts.
  Map complexes;  // Keys are ComplexPatterns.
  Map transforms; // Keys are Symbols.
  Map predicates; // From a Fragment to its position in one of `cases`; in no particular order.
  PredicateCases cases[2]; // Those that do not use operands, and those that do.
  Table covered;           // From the text of a pattern to its def, by coverage index.
  uint32_t histogram[STEP_KIND_COUNT];
} MatcherTable;

// By StepKind.
extern const char *const step_opcodes[];

static inline const void *entry_pointer(const MapEntry *entry) {
  return (const void *)(uintptr_t)entry->key; // NOLINT(performance-no-int-to-ptr)
}

static inline uint32_t number_in(const Map *map, const void *key) {
  return (uint32_t)map_find(map, map_key(key))->value.number;
}

// The bytes of a signed number in SLEB128.
static inline uint32_t sleb_size(int64_t value) {
  return bit_length((uint64_t)(value < 0 ? ~value : value)) / 7 + 1;
}

// A signed number as its magnitude with the sign in the lowest bit.
static inline uint64_t rotate_sign(int64_t value) {
  return value < 0 ? -(uint64_t)value << 1 | 1 : (uint64_t)value << 1;
}

// The width of i32 or i64, which many steps have opcodes for; 0 for any other type.
static inline uint32_t word_width(const ValueTypes *types, Mvt type) {
  return type == types->i32 ? 32 : type == types->i64 ? 64 : 0;
}

// Likewise for the types that have opcodes to emit an integer.
static inline uint32_t integer_width(const ValueTypes *types, Mvt type) {
  return type == types->i8 ? 8 : type == types->i16 ? 16 : word_width(types, type);
}

// Whether an enumerator can be written by name, because it is sure to take one byte.
static inline bool is_short_enumerator(const Release *release, const Step *step) {
  return release->matcher_has_string_integers || sleb_size(step->extra) == 1;
}

// Whether a register's enum value takes two bytes.
static inline bool is_wide_register(const Register *reg) {
  return reg && reg->index >= UINT8_MAX;
}

// Whether the chains to merge have an opcode of their own.
static inline bool is_short_merge(const StepList *list) {
  return list->slot_count == 1 && list->items[0] < 3;
}

// Nodes with fewer results than this have the number in their opcode.
enum { SHORT_RESULTS = 3 };

// What an EMIT_NODE or MORPH step adds to its opcode in place of a byte of flags, or NULL.
const char *step_flags_suffix(const Release *release, const Step *step);

// The C++ class of the node that an SDNodeXForm receives.
static inline const char *transform_class(const PatternSymbol *transform) {
  return record_text(record_def(transform->record, "Opcode"), "SDClass");
}

// Fills in the rest of a table that has its root. Stops if a number does not fit.
void matcher_lay_out(MatcherTable *table);
// The bytes of a step, and of what precedes an arm of a branch.
uint32_t step_size(const MatcherTable *table, const Step *step);
uint32_t matcher_arm_head_size(const MatcherTable *table, const Matcher *branch,
                               const Matcher *arm);

// Writes the lines of the table's initializer.
void matcher_emit(Out *out, const MatcherTable *table);
// Writes a step that starts at column `indent`, not counting the offset.
void step_emit(Out *out, const MatcherTable *table, const Step *step, uint32_t indent);
// These write a number and a type without a comma.
void matcher_emit_vbr(Out *out, const MatcherTable *table, uint64_t value);
void matcher_emit_type(Out *out, const MatcherTable *table, Mvt type);
// With --stable, drops the numbers from the names of anonymous records written since `start`.
void matcher_settle_comment(Out *out, const MatcherTable *table, size_t start);

// The body of the case that tests a fragment's predicate. Stops if its fields contradict each
// other.
const char *matcher_predicate_code(Arena *arena, const Release *release, const Fragment *fragment);

// Writes the start of a member function of the selector, up to its body, and the end.
void matcher_function_begin(Out *out, const char *type, const char *declarator, bool overrides);
void matcher_function_end(Out *out);
// Writes the functions that test predicates, run transforms and tell about coverage.
void matcher_emit_functions(Out *out, const MatcherTable *table);
