// The register classes that the description declares. Inferred classes, and so class numbers, cost
// more and are in class_hierarchy.h. Both layers share the declared RegisterClass objects.
#pragma once

#include "ctblgen/support/bitset.h"
#include "ctblgen/target/registers.h"
#include "ctblgen/target/value_types.h"

typedef struct RegisterSize {
  uint32_t bits;      // Of the register.
  uint32_t spill;     // The size of a spill slot, in bits.
  uint32_t alignment; // Of a spill slot, in bits.
} RegisterSize;

typedef Vec(const ModeTypes *) ModeTypesVec;

typedef struct RegisterClass {
  const char *name;
  const char *name_space;     // May be empty.
  const char *qualified_name; // Followed by "RegClassID", it names the class's enumerator.
  const Record *def;          // NULL for an inferred class.
  const Record *model;        // Its def, or the one whose fields an inferred class inherits.
  uint32_t id;                // Dense: declared classes by name, then inferred ones. Not its enum.
  uint32_t count;             // The number of members.
  const uint64_t *members;    // A bitset of register indices, of `Registers.words` words.
  uint32_t first_word;        // Words of `members` before this one are zero,
  uint32_t end_word;          // and so are this one and those after it.
  const RegisterList *orders; // The members in allocation order, then each of the AltOrders.
  uint32_t order_count;       // At least 1.
  ModeTypesVec types;         // RegTypes; never empty.
  const RegisterSize *sizes;  // By hardware mode.
  bool has_one_size;          // Sizes are given for the default mode alone.
  bool is_allocatable;
  bool is_artificial; // No member is a real register.
} RegisterClass;

typedef Vec(const RegisterClass *) RegisterClassVec;

typedef struct DeclaredClasses {
  const Registers *registers;
  const uint64_t *artificial; // The artificial registers.
  const RegisterClass *items; // By id.
  uint32_t count;             // At least 1.
  RegisterClassVec sorted;    // In the order that they have in the enumeration.
  ModeTypesVec legal_types;   // The types of all classes, sorted and without repeats.
  Map by_record;              // From a def to its class, unless that is artificial.
} DeclaredClasses;

const DeclaredClasses *target_declared_classes(Target *target);
// Stops unless LLVM has a number for each type of each class. Without this, a type may be
// MVT_INVALID.
void register_classes_check_types(Target *target);

// The class of a def. NULL for any other record, and for a class with no real member.
const RegisterClass *register_class_find(const DeclaredClasses *classes, const Record *def);
// The same, but stops with an error at `user`, which may be NULL, and at `def`.
const RegisterClass *register_class_of(const DeclaredClasses *classes, const Record *def,
                                       const Record *user);

static inline bool register_class_contains(const RegisterClass *rc, const Register *reg) {
  return bitset_has(rc->members, reg->index);
}

// The class with the lowest enum value that holds a register, or NULL. It is never an inferred one.
const RegisterClass *register_first_class(const DeclaredClasses *classes, const Register *reg);
// The types of all the classes that hold a register, sorted and without repeats.
ModeTypesVec register_types(Arena *arena, const DeclaredClasses *classes, const Register *reg);

// Whether the members and sizes of `sub` let it replace `rc`. This is necessary for
// `register_class_has_subclass`, but not quite enough.
bool register_class_admits(const RegisterClass *rc, const RegisterClass *sub);
// The order of the enumeration, for sorting `const RegisterClass *`.
bool register_class_less(const void *a, const void *b, void *unused);
// Sets `members` and the fields that follow from it. `members` has `words` words.
void register_class_set_members(RegisterClass *rc, const uint64_t *members, uint32_t words);
