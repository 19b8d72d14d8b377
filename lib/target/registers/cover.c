// Works out the register mask of a CalleeSavedRegs. Saving D0 = {S0, S1} preserves S0 and S1, and
// saving S2 and S3 preserves D1 = {S2, S3} if that is CoveredBySubRegs.
#include "ctblgen/support/bitset.h"
#include "ctblgen/target/subregisters.h"

typedef struct Cover {
  const RegisterNode *nodes;
  uint64_t *set;   // The registers found so far.
  uint16_t *found; // The same, in the order of finding.
  uint32_t count;  // Of `found`.
} Cover;

static bool add(Cover *cover, uint16_t reg) {
  if (bitset_has(cover->set, reg))
    return false;
  bitset_add(cover->set, reg);
  cover->found[cover->count++] = reg;
  return true;
}

static void add_with_subregisters(Cover *cover, uint16_t reg) {
  if (!add(cover, reg))
    return;
  vec_each (const SubRegister, part, cover->nodes[reg].parts)
    add_with_subregisters(cover, part->reg);
  vec_each (const SubRegister, sub, cover->nodes[reg].subs)
    add(cover, sub->reg);
}

void subregisters_cover(Arena *scratch, const SubRegisters *model, RegisterList registers,
                        uint64_t *set) {
  uint32_t words = model->registers->words, count = model->registers->count;
  Cover cover = {model->nodes, bitset_new(scratch, words),
                 arena_raw(scratch, count * sizeof(uint16_t))};
  for (uint32_t i = 0; i < registers.count; i++)
    add_with_subregisters(&cover, (uint16_t)registers.items[i]->index);

  // Counts the subregisters that each register has in the set.
  uint16_t *present = arena_array(scratch, uint16_t, count);
  for (uint32_t i = 0; i < cover.count; i++) {
    vec_each (const uint16_t, super, model->nodes[cover.found[i]].supers) {
      const RegisterNode *node = &model->nodes[*super];
      if (++present[*super] == node->subs.count && node->is_covered)
        add(&cover, *super);
    }
  }
  bitset_unite(set, cover.set, words);
}
