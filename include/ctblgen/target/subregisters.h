// How registers contain and overlap one another. Registers are known here by their index.
#pragma once

#include "ctblgen/target/registers.h"
#include "ctblgen/target/subregister_indices.h"

typedef struct SubRegister {
  uint16_t index; // A subregister index.
  uint16_t reg;   // What it selects.
} SubRegister;

typedef struct SubRegisterList {
  const SubRegister *items;
  uint32_t count;
} SubRegisterList;

typedef struct RegisterNode {
  SubRegisterList parts; // The subregisters that its def lists, in that order.
  SubRegisterList subs;  // All its subregisters, by rising subregister index.
  ShortVec supers;       // Its super-registers, each after those that it contains.
  IndexVec units;        // Its native units, rising.
  uint32_t shape;        // Equal for registers whose subregisters have the same indices and shapes.
  bool is_artificial;    // It exists only to account for lanes.
  bool is_covered;       // Its subregisters hold all its bits.
  bool has_disjoint_parts; // Two of its subregisters do not overlap.
  bool has_aliases;        // It lists another register in Aliases, or is listed by one.
} RegisterNode;

// Two registers overlap exactly when they share a unit.
typedef struct RegisterUnit {
  uint16_t roots[2];  // A register without subregisters, or two that are aliases.
  uint8_t root_count; // 1 or 2.
  bool is_artificial; // One of its roots is.
} RegisterUnit;

typedef struct SubRegisters {
  const Registers *registers;
  const RegisterNode *nodes; // By register.
  // Lacks the compositions that no register's naming needed; register_lanes.h adds them.
  SubRegIndices indices;
  Vec(RegisterUnit) units; // The native units.
  // By shape and then subregister index, the position in `subs` plus one, or 0.
  Vec(const uint16_t *) positions;
} SubRegisters;

const SubRegisters *target_subregisters(Target *target);
// Stops if the defs of registers or indices are at fault, for a fraction of the model's cost.
void subregisters_check(Target *target);

// The subregister that `index` selects, or NULL.
static inline const SubRegister *subregister_at(const SubRegisters *model, uint32_t reg,
                                                uint32_t index) {
  const RegisterNode *node = &model->nodes[reg];
  uint16_t position = model->positions.items[node->shape][index];
  return position ? &node->subs.items[position - 1] : NULL;
}

// Sets the entry of each subregister of `node`, in an array by register, to its index.
void subregisters_name(const RegisterNode *node, uint16_t *index_of);
// Zeroes those entries again.
void subregisters_unname(const RegisterNode *node, uint16_t *index_of);

// Adds to a bitset of registers all that their contents determine: their subregisters, and the
// covered registers whose subregisters are all there.
void subregisters_cover(Arena *scratch, const SubRegisters *model, RegisterList registers,
                        uint64_t *set);
