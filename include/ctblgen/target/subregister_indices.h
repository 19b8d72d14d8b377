// The table of subregister indices and how they compose. An index is known by its enum value, which
// starts at 1; 0 stands for none.
#pragma once

#include "ctblgen/target/modes.h"

// The generated tables grow with the square of the number of indices.
enum { MAX_SUBREG_INDICES = 8192 };
// An offset or size that is not known.
enum { UNKNOWN_BITS = UINT16_MAX };

typedef Vec(uint16_t) ShortVec;

typedef struct SubRegRange {
  uint16_t offset, size; // In bits.
} SubRegRange;

typedef struct SubRegIndex {
  const char *name;
  const char *name_space; // May be empty.
  const Record *origin;   // Its def, or the register that it was made for.
  SubRegRange *ranges;    // By hardware mode.
  ShortVec composed;      // What it gives when followed by each index; may be short or empty.
  ShortVec parts;         // The indices that it is the concatenation of, if any.
  bool has_offsets;       // Its offset is known in every mode.
  bool is_artificial;     // It names no real subregister.
  bool is_covered;        // Every register that has it is covered by its subregisters.
} SubRegIndex;

typedef struct SubRegIndices {
  Arena *arena;         // Where the table grows.
  Vec(SubRegIndex) all; // By enum value, so the first is unused.
  uint32_t mode_count;
  Table by_parts; // From the parts of a concatenation to its index.
} SubRegIndices;

// The number of indices, which is also the highest enum value.
static inline uint32_t subreg_index_count(const SubRegIndices *indices) {
  return indices->all.count - 1;
}

// The index that `first` followed by `second` amounts to, or 0.
static inline uint16_t subreg_compose(const SubRegIndices *indices, uint32_t first,
                                      uint32_t second) {
  const ShortVec *row = &indices->all.items[first].composed;
  return second < row->count ? row->items[second] : 0;
}

// What follows builds the table.

// Reads the defs of class SubRegIndex.
SubRegIndices subreg_indices_read(Arena *arena, Target *target);
// A copy that can be given more compositions.
SubRegIndices subreg_indices_copy(Arena *arena, const SubRegIndices *indices);
// The enum value of a def, given `subreg_index_numbers`. Stops at `user` if it is not an index.
uint16_t subreg_index_of(const Map *numbers, const Record *def, const Record *user);

uint16_t subreg_record_composite(SubRegIndices *indices, uint16_t first, uint16_t second,
                                 uint16_t result);

// Notes that `first` followed by `second` is `result`, and derives the range of `result` if it has
// none. If the two already compose as something else, that stands and is returned; otherwise 0.
static inline uint16_t subreg_add_composite(SubRegIndices *indices, uint16_t first, uint16_t second,
                                            uint16_t result) {
  if (subreg_compose(indices, first, second) == result && indices->all.items[result].has_offsets)
    return 0;
  return subreg_record_composite(indices, first, second, result);
}

// These find an index, or make one on behalf of the register `origin`.
uint16_t subreg_composite(SubRegIndices *indices, uint16_t first, uint16_t second,
                          const Record *origin);
uint16_t subreg_concatenation(SubRegIndices *indices, ShortVec parts, const Record *origin);

// Replaces parts that are concatenations by their own parts. Must precede `subreg_concatenation`.
void subreg_flatten_parts(SubRegIndices *indices);
