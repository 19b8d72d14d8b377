// The rules of a packetizer's automaton: each stage of an itinerary takes one of its units. With
// the stages [Slot0, Slot1] and [Port], an empty packet leads to the usages {Slot0, Port} and
// {Slot1, Port}, and a packet that has taken Port leads nowhere.
#include "ctblgen/target/automaton.h"

// How many classes an error about a large automaton names.
enum { SHOWN_CAUSES = 5 };

typedef struct PacketRules {
  const Target *target;
  Arena *arena;
  const Packetizer *packetizer;
  const Demand *demands; // By action.
  Map partial[2];        // From a usage that some stages reach to the number of ways they do.
} PacketRules;

static void refuse(void *context, bool has_many_states, uint32_t *blame) {
  const PacketRules *rules = context;
  record_error(rules->packetizer->models.items[0]->itineraries,
               "the packet automaton has more than %d %s; use fewer units, or fewer stages that "
               "choose among many",
               has_many_states ? MAX_AUTOMATON_STATES : MAX_AUTOMATON_STEPS,
               has_many_states ? "states" : "ways to assign units");
  // Classes with less than a hundredth of the worst one's share are not causes.
  uint32_t least = 1;
  for (int shown = 0; shown < SHOWN_CAUSES; shown++) {
    uint32_t worst = 0;
    for (uint32_t i = 1; i <= rules->packetizer->last_action; i++)
      if (blame[i] > blame[worst])
        worst = i;
    if (blame[worst] < least)
      break;
    least = MAX(least, blame[worst] / 100);
    const Record *data = rules->demands[worst].data;
    record_note(itinerary_entry_place(rules->target, data),
                "class '%s' led to %u of the states so far", record_def(data, "TheClass")->name,
                blame[worst]);
    blame[worst] = 0;
  }
}

// Goes on from a usage with each unit of a stage. After the last stage, `into` is NULL.
static void take_stage(PacketRules *rules, AutomatonBuilder *builder, uint32_t action,
                       uint64_t units, MapEntry from, Map *into) {
  for (; units; units &= units - 1) {
    uint64_t next = packetizer_take(rules->packetizer, from.key, (unsigned)__builtin_ctzll(units));
    if (next == from.key)
      continue;
    if (!into) {
      automaton_reach(builder, action, next, from.value.number);
      continue;
    }
    map_insert(rules->arena, into, next, NULL)->value.number += from.value.number;
    automaton_check_size(builder, action, into->entries.count, 1);
  }
}

static void apply_demand(PacketRules *rules, AutomatonBuilder *builder, uint32_t action,
                         uint64_t used) {
  const Demand *demand = &rules->demands[action];
  MapEntry start = {used, {.number = 1}};
  const MapEntry *from = &start;
  uint32_t count = 1;
  if (!demand->count)
    automaton_reach(builder, action, used, 1);
  for (uint32_t stage = 0; stage < demand->count; stage++) {
    // Two orders of the same units must not multiply the work of the stages that follow.
    Map *into = stage + 1 < demand->count ? &rules->partial[stage % 2] : NULL;
    if (into)
      map_clear(into);
    for (uint32_t i = 0; i < count; i++)
      take_stage(rules, builder, action, demand->stages[stage], from[i], into);
    if (into) {
      from = into->entries.items;
      count = into->entries.count;
    }
  }
}

static void leave(void *context, AutomatonBuilder *builder, uint64_t used) {
  PacketRules *rules = context;
  for (uint32_t action = 1; action <= rules->packetizer->last_action; action++)
    if (demand_may_fit(&rules->demands[action], used))
      apply_demand(rules, builder, action, used);
}

static void *build(void *context, Arena *arena) {
  PacketRules *rules = context;
  rules->arena = arena;
  return (void *)automaton_build(
      arena, &(AutomatonRules){rules->packetizer->last_action, leave, refuse, rules});
}

const Automaton *packetizer_automaton(Target *target, const Packetizer *packetizer) {
  PacketRules rules = {
      .target = target, .packetizer = packetizer, .demands = target_packets(target)->demands.items};
  return pool_once(target->pool, packetizer, build, &rules);
}
