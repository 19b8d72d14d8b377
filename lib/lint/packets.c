// unpacketizable and unit-clash: itineraries that a packetizer would misread.
#include "ctblgen/lint/lint.h"
#include "ctblgen/target/packet_fit.h"
#include "ctblgen/target/sched_classes.h"

// How many instructions a warning points at.
enum { SHOWN_INSTRUCTIONS = 3 };

static void note_instructions(Target *target, const Record *itinerary) {
  const Instructions *instructions = target_instructions(target);
  const SchedClasses *classes = target_sched_classes(target);
  for (uint32_t i = 0, shown = 0; i < instructions->count && shown < SHOWN_INSTRUCTIONS; i++) {
    if (classes->all.items[classes->of_opcode[i]].itinerary != itinerary)
      continue;
    record_note(instructions->items[i].record, "'%s' has this itinerary",
                instructions->items[i].name);
    shown++;
  }
}

// `reported` holds the itinerary classes that have had their warning.
static void check_model(Target *target, Arena *arena, const Packetizer *packetizer,
                        const SchedModel *model, Map *reported) {
  const Packets *packets = target_packets(target);
  const SchedClasses *classes = target_sched_classes(target);
  bool *fits = arena_array(arena, bool, packets->demands.count);
  for (uint32_t i = 0; i < classes->all.count; i++) {
    uint32_t action = packets->actions[model->index][i];
    const Record *itinerary = classes->all.items[i].itinerary;
    if (!action || fits[action] || map_find(reported, map_key(itinerary)))
      continue;
    const Demand *demand = &packets->demands.items[action];
    PacketFit fit = packet_fit(arena, packetizer, demand->stages, demand->count);
    fits[action] = fit.verdict != FIT_NO;
    if (fits[action])
      continue;
    map_insert(arena, reported, map_key(itinerary), NULL);
    Out reason = {.arena = arena};
    packet_emit_shortage(&reason, packetizer, model, &fit, demand->stages, demand->count);
    record_warning("unpacketizable", itinerary_entry_place(target, model->itinerary_data[i]),
                   "'%s' fits no packet of '%s', since a packetizer ignores cycles: %s",
                   itinerary->name, model->itineraries->name, out_string(&reason));
    note_instructions(target, itinerary);
  }
}

void lint_unpacketizable(Lint *lint) {
  Target *target = lint->target;
  Arena *arena = lint->arena;
  const Packets *packets = target_packets(target);
  Map reported = {0};
  vec_each (Packetizer, packetizer, packets->packetizers) {
    vec_each (const SchedModel *, model, packetizer->models) {
      check_model(target, arena, packetizer, *model, &reported);
    }
  }
}

static void check_places(Arena *arena, const Packetizer *packetizer) {
  Map winners = {0};
  for (uint32_t i = packetizer->places.count; i--;) {
    const UnitPlace *place = &packetizer->places.items[i];
    bool is_winner;
    MapValue *winner = &map_insert(arena, &winners, map_key(place->unit), &is_winner)->value;
    if (is_winner)
      winner->constant = place;
    const UnitPlace *last = winner->constant;
    if (!last || last->position == place->position)
      continue;
    record_warning("unit-clash", place->unit,
                   "unit '%s' has position %u in '%s' and position %u in '%s', but one packet "
                   "automaton serves both and uses %u",
                   place->unit->name, place->position, place->itineraries->name, last->position,
                   last->itineraries->name, last->position);
    record_note(place->itineraries,
                "list the units in the same order, or set a PacketizerNamespace of its own");
    winner->constant = NULL;
  }
}

void lint_unit_clash(Lint *lint) {
  Target *target = lint->target;
  Arena *arena = lint->arena;
  const Packets *packets = target_packets(target);
  vec_each (Packetizer, packetizer, packets->packetizers) {
    check_places(arena, packetizer);
  }
}
