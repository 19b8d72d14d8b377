// Intrinsics: their names, numbers and types. LLVM defines thousands, so each is read on request.
#pragma once

#include "ctblgen/target/intrinsic_traits.h"
#include "ctblgen/target/sd_node.h"

typedef struct Intrinsic {
  const Record *record;
  const char *name;     // As in LLVM IR, such as "llvm.ctpop".
  const char *prefix;   // Its TargetPrefix; unique as a pointer.
  const Mvt *types;     // Those of its results, then those of its parameters.
  RecordList type_defs; // The LLVMType of each of those.
  const IntrinsicTraits *traits;
  uint32_t result_count, parameter_count;
  uint32_t properties; // NodeProperty masks.
  uint32_t number;     // Its Intrinsic::ID, once `intrinsics_number` has been given it.
  bool is_overloaded;
  bool is_commutative;
  bool reads_memory, writes_memory;
  bool has_side_effects; // It says so, or it puts no bound on what it does to memory.
} Intrinsic;

// Reads one def of class Intrinsic. Stops with an error if it is malformed.
Intrinsic *intrinsic_read(Arena *arena, Target *target, const Record *record);
// Reads and checks only its name and prefix, which decide its number.
Intrinsic *intrinsic_identify(Arena *arena, const Record *record);
// Stops if it has more results than a signature can encode.
uint32_t intrinsic_result_count(Target *target, const Record *record);
// The record that has its fields Types, TypeSig and isOverloaded, or NULL if it has no types.
const Record *intrinsic_type_holder(const Release *release, const Record *record);
// Stops if a type such as LLVMMatchType<1> refers to an overloaded type that is not there.
void intrinsic_check_matches(const Record *record, const Record *holder);

// Parameters are counted from 0. One that does not exist gives false.
bool intrinsic_parameter_is_pointer(const Intrinsic *intrinsic, uint32_t index);
bool intrinsic_parameter_is_immediate(const Intrinsic *intrinsic, uint32_t index);

// Sets the `number` of some intrinsics, in one pass over all that are defined. Sorts `chosen`.
// If names `are_unique`, stops at one that is defined twice.
void intrinsics_number(Arena *scratch, const Records *records, Intrinsic **chosen, uint32_t count,
                       bool are_unique);

// Reports those of some intrinsics whose names clash with others. Numbers and sorts `chosen`.
void intrinsics_check_names(Arena *scratch, const Records *records, Intrinsic **chosen,
                            uint32_t count);

// The same for intrinsics that are already in the order of their numbers.
void intrinsics_check_sorted(Arena *scratch, const Records *records, Intrinsic *const *chosen,
                             uint32_t count);

// The def whose Intrinsic::ID is `number`, or NULL. This is slow.
const Record *intrinsic_with_number(Arena *scratch, const Records *records, int64_t number);
