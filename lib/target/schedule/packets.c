// Turns itineraries into what a packetizer sees. Each functional unit is a bit, by its position in
// the itineraries' list. With the units [Slot0, Slot1, Mul],
//
//   InstrItinData<IIMul, [InstrStage<1, [Slot0, Slot1]>, InstrStage<2, [Mul]>]>
//
// is the "demand" {011, 100}: one unit of each mask, whatever the cycles. Distinct demands are
// numbered, and the number is the "action" that the automaton reads.
#include "ctblgen/target/packets.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/target/sched_checks.h"
#include "ctblgen/target/sched_classes.h"

// Bits from here on share one entry in llvm-tblgen's table of combo units, and must here too.
enum { FIRST_SHARED_COMBO = 32 };

// Units, combo units and demands carry over from each packetizer to the next.
typedef struct Builder {
  Target *target;
  Arena *arena;
  Packets *packets;
  Map bits;                                // From a unit to the UnitPlace that gives it its bit.
  uint64_t combos[FIRST_SHARED_COMBO + 1]; // By bit, as in `Packetizer.combos`.
  const Record *shared_combo;              // The unit behind the last of those.
  Table actions;                           // From the stages of a demand to its action.
  Map by_stages;        // From a list of InstrStages to its action on the current packetizer.
  Vec(uint64_t) stages; // Those of the current demand.
} Builder;

static RecordList itinerary_units(const Record *itineraries) {
  RecordList units = record_defs(itineraries, "FU");
  if (units.count > MAX_UNITS)
    record_fatal(itineraries, "'%s' has %u functional units; the limit is %d, the bits of a mask",
                 itineraries->name, units.count, MAX_UNITS);
  return units;
}

const Record *itinerary_entry_place(const Target *target, const Record *data) {
  bool is_placed = !data->is_anonymous || target->release->instances_placed_at_use;
  return is_placed ? data : record_def(data, "TheClass");
}

static bool defined_earlier(const void *a, const void *b, void *records) {
  const Record *x = *(const Record *const *)a, *y = *(const Record *const *)b;
  if (records_know(records, RECORDS_ORDER))
    return x->id < y->id;
  Place first = sources_place(records_sources(records), record_outermost_loc(x));
  Place second = sources_place(records_sources(records), record_outermost_loc(y));
  if (first.file != second.file)
    return !first.file || (second.file && first.file->start < second.file->start);
  return first.line < second.line;
}

// Notes that the result depends on `first` having been defined before `second`. A saved dump cannot
// prove that: any two statements may be in a loop, and run in different turns of it.
static void rely_on_order(const Builder *builder, const Record *first, const Record *second) {
  const Records *records = builder->target->records;
  if (first == second || builder->packets->unordered[0] || records_know(records, RECORDS_ORDER))
    return;
  builder->packets->unordered[0] = first;
  builder->packets->unordered[1] = second;
}

static Packetizer *packetizer_named(Builder *builder, const Record *itineraries) {
  const char *name = record_text(itineraries, "PacketizerNamespace");
  vec_each (Packetizer, packetizer, builder->packets->packetizers) {
    if (packetizer->name == name)
      return packetizer;
  }
  vec_push(builder->arena, &builder->packets->packetizers, (Packetizer){.name = name});
  return &vec_last(builder->packets->packetizers);
}

static void group_models(Builder *builder) {
  const Processors *processors = target_processors(builder->target);
  RecordVec all = {0};
  vec_each (SchedModel, model, processors->models) {
    if (model->itinerary_data && record_list_find(record_list_of(all), model->itineraries) < 0)
      vec_push(builder->arena, &all, model->itineraries);
  }
  vec_sort_stable(builder->arena, &all, defined_earlier, (void *)builder->target->records);
  vec_each (const Record *, itineraries, all) {
    Packetizer *packetizer = packetizer_named(builder, *itineraries);
    RecordList units = itinerary_units(*itineraries);
    for (uint32_t i = 0; i < units.count; i++)
      vec_push(builder->arena, &packetizer->places, (UnitPlace){units.items[i], *itineraries, i});
  }
  for (uint32_t i = 1; i < all.count && builder->packets->packetizers.count > 1; i++)
    rely_on_order(builder, all.items[i - 1], all.items[i]);
  vec_each (SchedModel, model, processors->models) {
    if (!model->itinerary_data)
      continue;
    Packetizer *packetizer = packetizer_named(builder, model->itineraries);
    vec_push(builder->arena, &packetizer->models, model);
  }
}

// A part of a combo unit that no itineraries list has no bit, and is ignored.
static uint64_t bit_of(const Builder *builder, const Record *unit) {
  const MapEntry *entry = map_find(&builder->bits, map_key(unit));
  return entry ? UINT64_C(1) << ((const UnitPlace *)entry->value.constant)->position : 0;
}

static uint64_t bits_of(const Builder *builder, RecordList units) {
  uint64_t bits = 0;
  for (uint32_t i = 0; i < units.count; i++)
    bits |= bit_of(builder, units.items[i]);
  return bits;
}

static void number_units(Builder *builder, Packetizer *packetizer) {
  vec_each (UnitPlace, place, packetizer->places)
    map_insert(builder->arena, &builder->bits, map_key(place->unit), NULL)->value.constant = place;
  vec_each (UnitPlace, place, packetizer->places) {
    const UnitPlace *last = map_find(&builder->bits, map_key(place->unit))->value.constant;
    if (last->position != place->position)
      rely_on_order(builder, place->itineraries, last->itineraries);
  }
  RecordList lists = records_derived(builder->target->records, "ComboFuncUnits");
  for (uint32_t i = 0; i < lists.count; i++) {
    RecordList combos = record_defs(lists.items[i], "CFD");
    for (uint32_t k = 0; k < combos.count; k++) {
      const Record *unit = record_def(combos.items[k], "TheComboFunc");
      uint64_t bit = bit_of(builder, unit);
      unsigned entry = bit ? MIN(bit_length(bit) - 1, FIRST_SHARED_COMBO) : FIRST_SHARED_COMBO;
      builder->combos[entry] = bit | bits_of(builder, record_defs(combos.items[k], "FuncList"));
      if (entry == FIRST_SHARED_COMBO)
        builder->shared_combo = unit;
    }
  }
  for (unsigned bit = 0; bit < MAX_UNITS; bit++)
    packetizer->combos[bit] = builder->combos[MIN(bit, FIRST_SHARED_COMBO)];
}

static uint32_t action_of(Builder *builder, const Record *data) {
  RecordList stages = record_defs(data, "Stages");
  MapValue *known =
      &map_insert(builder->arena, &builder->by_stages, map_key(stages.items), NULL)->value;
  if (known->number)
    return (uint32_t)known->number;
  builder->stages.count = 0;
  vec_reserve(builder->arena, &builder->stages, stages.count + 1);
  for (uint32_t i = 0; i < stages.count; i++) {
    uint64_t units = bits_of(builder, record_defs(stages.items[i], "Units"));
    if (units)
      builder->stages.items[builder->stages.count++] = units;
  }
  TableEntry *entry = table_insert(builder->arena, &builder->actions, builder->stages.items,
                                   builder->stages.count * sizeof(uint64_t), NULL);
  if (!entry->value.number) {
    entry->value.number = builder->packets->demands.count;
    vec_push(builder->arena, &builder->packets->demands,
             (Demand){(const void *)entry->key, builder->stages.count, data});
  }
  known->number = entry->value.number;
  return (uint32_t)known->number;
}

static void find_misread_units(const Builder *builder, Packetizer *packetizer) {
  if (!builder->combos[FIRST_SHARED_COMBO])
    return;
  uint64_t used = 0;
  vec_each (Demand, demand, builder->packets->demands)
    for (uint32_t i = 0; i < demand->count; i++)
      used |= demand->stages[i];
  packetizer->shared_combo = builder->shared_combo;
  packetizer->misread_units =
      used & ~low_mask(FIRST_SHARED_COMBO) & ~bit_of(builder, builder->shared_combo);
}

static void *build_packets(void *context, Arena *arena) {
  Target *target = context;
  Builder builder = {.target = target, .arena = arena, .packets = arena_new(arena, Packets)};
  itineraries_check(target);
  group_models(&builder);
  uint32_t class_count = target_sched_classes(target)->all.count;
  const uint32_t **actions =
      arena_array(arena, const uint32_t *, target_processors(target)->models.count);
  builder.packets->actions = actions;
  vec_push(arena, &builder.packets->demands, (Demand){0});
  vec_each (Packetizer, packetizer, builder.packets->packetizers) {
    number_units(&builder, packetizer);
    map_clear(&builder.by_stages);
    vec_each (const SchedModel *, model, packetizer->models) {
      uint32_t *by_class = arena_array(arena, uint32_t, class_count);
      for (uint32_t i = 0; i < class_count; i++)
        if ((*model)->itinerary_data[i])
          by_class[i] = action_of(&builder, (*model)->itinerary_data[i]);
      actions[(*model)->index] = by_class;
    }
    find_misread_units(&builder, packetizer);
    packetizer->last_action = builder.packets->demands.count - 1;
  }
  return builder.packets;
}

const Packets *target_packets(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build_packets, target);
}

const Packetizer *packetizer_of(const Packets *packets, const SchedModel *model) {
  vec_each (Packetizer, packetizer, packets->packetizers) {
    vec_each (const SchedModel *, member, packetizer->models) {
      if (*member == model)
        return packetizer;
    }
  }
  return NULL;
}

const Record *packetizer_unit(const Packetizer *packetizer, const SchedModel *model, unsigned bit) {
  const UnitPlace *places = packetizer->places.items;
  for (uint32_t i = 0; i < packetizer->places.count; i++) {
    if (model && places[i].itineraries != model->itineraries)
      continue;
    uint32_t last = packetizer->places.count - 1;
    while (places[last].unit != places[i].unit)
      last--;
    if (places[last].position == bit)
      return places[i].unit;
  }
  return NULL;
}
