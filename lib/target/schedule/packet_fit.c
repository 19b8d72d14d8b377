// With plain units this is bipartite matching, whose failure also shows which units run out. Combo
// units need a search.
#include "ctblgen/target/packet_fit.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/target/automaton.h"

typedef struct Fitter {
  Arena *scratch;
  const Packetizer *packetizer;
  const uint64_t *stages;
  uint32_t count;
  PacketFit fit;
  uint32_t holders[MAX_UNITS]; // By unit: the stage that has it, plus one.
  Table dead_ends;             // The pairs of a stage and the units in use that lead nowhere.
} Fitter;

// Finds a stage a unit, moving other stages on if need be. Adds the units that it tried to `tried`.
static bool match_stage(Fitter *fitter, uint32_t stage, uint64_t *tried) {
  for (int evicts = 0; evicts < 2; evicts++) {
    bitset_each (bit, &fitter->stages[stage], 1) {
      uint32_t holder = fitter->holders[bit];
      if (holder && (!evicts || bitset_has(tried, bit)))
        continue;
      bitset_add(tried, bit);
      if (!holder || match_stage(fitter, holder - 1, tried)) {
        fitter->holders[bit] = stage + 1;
        fitter->fit.bits[stage] = (uint8_t)bit;
        return true;
      }
    }
  }
  return false;
}

static bool search(Fitter *fitter, uint32_t stage, uint64_t used) {
  if (stage == fitter->count)
    return true;
  uint64_t key[] = {stage, used}, free = fitter->stages[stage] & ~used;
  if (fitter->dead_ends.entries.count > MAX_AUTOMATON_STATES ||
      table_find(&fitter->dead_ends, key, sizeof key))
    return false;
  bitset_each (bit, &free, 1) {
    uint64_t next = packetizer_take(fitter->packetizer, used, bit);
    fitter->fit.bits[stage] = (uint8_t)bit;
    if (next != used && search(fitter, stage + 1, next))
      return true;
  }
  table_insert(fitter->scratch, &fitter->dead_ends, key, sizeof key, NULL);
  return false;
}

PacketFit packet_fit(Arena *scratch, const Packetizer *packetizer, const uint64_t *stages,
                     uint32_t count) {
  Fitter fitter = {scratch, packetizer, stages, count};
  bool has_combos = false;
  for (uint32_t stage = 0; stage < count; stage++) {
    uint64_t tried = 0;
    if (!match_stage(&fitter, stage, &tried))
      return (PacketFit){FIT_NO, .scarce = tried};
  }
  for (uint32_t stage = 0; stage < count; stage++)
    has_combos |= packetizer->combos[fitter.fit.bits[stage]] != 0;
  if (has_combos && !search(&fitter, 0, 0))
    fitter.fit.verdict =
        fitter.dead_ends.entries.count > MAX_AUTOMATON_STATES ? FIT_UNKNOWN : FIT_NO;
  return fitter.fit;
}

void packet_emit_units(Out *out, const Packetizer *packetizer, const SchedModel *model,
                       uint64_t units, const char *separator) {
  bool first = true;
  bitset_each (bit, &units, 1) {
    const Record *unit = packetizer_unit(packetizer, model, bit);
    if (!unit)
      unit = packetizer_unit(packetizer, NULL, bit);
    out_separator(out, &first, separator);
    if (unit)
      out_text(out, unit->name);
    else
      out_printf(out, "unit %u", bit);
  }
}

void packet_emit_shortage(Out *out, const Packetizer *packetizer, const SchedModel *model,
                          const PacketFit *fit, const uint64_t *stages, uint32_t count) {
  uint32_t takers = 0, units = bitset_count(&fit->scarce, 1);
  uint64_t combos = 0;
  for (uint32_t i = 0; i < count; i++) {
    takers += !(stages[i] & ~fit->scarce);
    bitset_each (bit, &stages[i], 1) {
      combos |= (uint64_t)(packetizer->combos[bit] != 0) << bit;
    }
  }
  if (units == 1)
    out_printf(out, "%u stages need the one unit ", takers);
  else if (units)
    out_printf(out, "%u stages need one of the %u units ", takers, units);
  else
    out_text(out, "the stages cannot leave free all the units that make up ");
  packet_emit_units(out, packetizer, model, units ? fit->scarce : combos, units ? ", " : " or ");
}
