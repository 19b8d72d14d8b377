// What a fragment tests beyond its tree, as data. Each selector prints its own code from this.
//
//   def sextloadi8 : PatFrag<...> { let IsLoad = true; let MemoryVT = i8; }
//
// has `accesses` ACCESS_LOAD and `memory_type` i8, and the `sextload` that it is written over has
// TEST_SIGN_EXTENDS among its `tests`.
#pragma once

#include "ctblgen/record/record.h"
#include "ctblgen/release/release.h"

// The kinds of memory access that a fragment can declare itself to be, as masks.
typedef enum MemoryAccess {
  ACCESS_LOAD = 1,   // IsLoad
  ACCESS_STORE = 2,  // IsStore
  ACCESS_ATOMIC = 4, // IsAtomic
} MemoryAccess;

// The tests that a fragment asks for by setting a bit field, as masks.
typedef enum BuiltinTest {
  TEST_MONOTONIC = 1 << 0,               // IsAtomicOrderingMonotonic
  TEST_ACQUIRE = 1 << 1,                 // IsAtomicOrderingAcquire
  TEST_RELEASE = 1 << 2,                 // IsAtomicOrderingRelease
  TEST_ACQUIRE_RELEASE = 1 << 3,         // IsAtomicOrderingAcquireRelease
  TEST_SEQUENTIALLY_CONSISTENT = 1 << 4, // IsAtomicOrderingSequentiallyConsistent
  TEST_ACQUIRE_OR_STRONGER = 1 << 5,     // IsAtomicOrderingAcquireOrStronger
  TEST_WEAKER_THAN_ACQUIRE = 1 << 6,     // The same field, set to false.
  TEST_RELEASE_OR_STRONGER = 1 << 7,     // IsAtomicOrderingReleaseOrStronger
  TEST_WEAKER_THAN_RELEASE = 1 << 8,     // The same field, set to false.
  TEST_UNINDEXED = 1 << 9,               // IsUnindexed
  TEST_DOES_NOT_EXTEND = 1 << 10,        // IsNonExtLoad
  TEST_ANY_EXTENDS = 1 << 11,            // IsAnyExtLoad
  TEST_SIGN_EXTENDS = 1 << 12,           // IsSignExtLoad
  TEST_ZERO_EXTENDS = 1 << 13,           // IsZeroExtLoad
  TEST_TRUNCATES = 1 << 14,              // IsTruncStore
  TEST_DOES_NOT_TRUNCATE = 1 << 15,      // The same field, set to false.
  TEST_NO_USE = 1 << 16,                 // HasNoUse
  TEST_ONE_USE = 1 << 17,                // HasOneUse
  TEST_EXTENSIONS = TEST_DOES_NOT_EXTEND | TEST_ANY_EXTENDS | TEST_SIGN_EXTENDS | TEST_ZERO_EXTENDS,
} BuiltinTest;

// What ImmediateCode receives as `Imm`.
typedef enum ImmediateKind { IMMEDIATE_INT64, IMMEDIATE_APINT, IMMEDIATE_APFLOAT } ImmediateKind;

// A fragment's fields as written. They may contradict each other; see `predicate_check`.
typedef struct FragmentPredicate {
  uint32_t accesses;                // MemoryAccess masks.
  uint32_t tests;                   // BuiltinTest masks.
  const Record *memory_type;        // MemoryVT, or NULL.
  const Record *scalar_memory_type; // ScalarMemoryVT, or NULL.
  int64_t least_alignment;          // MinAlignment, or 0.
  bool has_address_spaces;          // AddressSpaces is set, if only to an empty list.
  IntVec address_spaces;
  ImmediateKind immediate_kind;
  const char *code;           // PredicateCode; may be empty.
  const char *immediate_code; // ImmediateCode; may be empty.
} FragmentPredicate;

// Stops with an error at the fragment `record` if its fields contradict each other. llvm-tblgen
// minds that only in a fragment whose SelectionDAG code it prints.
void predicate_check(const FragmentPredicate *predicate, const Record *record,
                     const Release *release);

// The C++ type of `Imm`, such as "const APInt &".
const char *predicate_immediate_type(const FragmentPredicate *predicate);
