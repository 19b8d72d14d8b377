// The target's registers, tuples included, in the order of their enumeration.
//
// The register model has layers, each built on first use from those before it:
//   registers.h          registers
//   register_classes.h   the classes that the description declares
//   subregisters.h       subregister indices, sub- and super-registers, native units
//   class_hierarchy.h    inferred classes, class numbers, sub- and superclasses
//   class_projections.h  which classes a subregister index maps to which
//   register_lanes.h     every composition of indices, and lane masks
//   register_pressure.h  unit weights and pressure sets
#pragma once

#include "ctblgen/record/set.h"
#include "ctblgen/support/map.h"
#include "ctblgen/target/target.h"

// Generated tables hold enum values in 16 bits.
enum { MAX_REGISTERS = UINT16_MAX };

typedef struct Register {
  const char *name;
  const char *qualified_name; // With "Namespace::" if it has one.
  const char *asm_name;       // May be empty.
  // Its def. A tuple has none, and takes Namespace, AltNames, RegAltNameIndices, HWEncoding and
  // the like from the def of its first member, which is given here.
  const Record *def;
  const Record *tuples; // The RegisterTuples def that made it, or NULL.
  RecordList parts;     // Its SubRegs, for `register_of`.
  uint32_t index;       // Its position in `Registers.items`. Its enum value is one more.
  uint32_t rank;        // Grows in the order of creation, with tuples after all defs.
} Register;

typedef struct RegisterList {
  const Register *const *items;
  uint32_t count;
} RegisterList;

typedef struct Registers {
  const Register *items;
  uint32_t count;
  uint32_t words;          // The size of a bitset of register indices.
  const char *name_space;  // That of the first register.
  uint32_t first_tuple_id; // The id of the record that stands for the first tuple made.
  uint32_t first_id;       // The lowest id of a def of class Register.
  uint32_t id_span;        // The ids of all such defs are within this many of the lowest.
  const uint32_t *numbers; // Enum values: of defs by id, then of tuples by creation.
  const Sets *sets;        // Knows the tuples. Evaluate register sets with `sets_extend` of it.
} Registers;

const Registers *target_registers(Target *target);

// The register of a def or of a member of a register set. NULL for any other record.
const Register *register_find(const Registers *registers, const Record *record);
// The same, but stops with an error at `user`.
const Register *register_of(const Registers *registers, const Record *record, const Record *user);
RegisterList registers_of(Arena *arena, const Registers *registers, RecordList records,
                          const Record *user);

// Where to report an error about a register.
static inline const Record *register_origin(const Register *reg) {
  return reg->tuples ? reg->tuples : reg->def;
}

// The first register with this AsmName, or NULL.
const Register *register_by_asm_name(Target *target, const char *asm_name);
// The enum value of a def of class SubRegIndex, from 1; 0 for any other record.
uint32_t subreg_index_number(Target *target, const Record *def);
// The map from each such def to its enum value.
const Map *subreg_index_numbers(Target *target);

// Sorts by PositionOrder and name, as defs and each def's tuples are sorted to be numbered.
void registers_sort(Arena *scratch, const Register **items, uint32_t count);
// "Namespace::name", or just the name if the namespace is empty.
const char *qualify_name(Arena *arena, const char *name_space, const char *name);
