// The subtarget names a stage's unit as `ItinerariesFU::Unit` and a bypass as
// `ItinerariesBypass::Name`, and declares only those that the itineraries list.
#include "ctblgen/target/packets.h"
#include "ctblgen/target/sched_checks.h"
#include "ctblgen/target/sched_classes.h"

typedef struct Checker {
  const Target *target;
  Arena *arena;
  const Record *itineraries;
  // The units and bypasses that they list, and the stages, InstrItinData defs and wrong names that
  // have been dealt with.
  Map known;
} Checker;

static bool is_new(Checker *checker, const Record *def) {
  bool added;
  map_insert(checker->arena, &checker->known, map_key(def), &added);
  return added;
}

static void check_listed(Checker *checker, const Record *data, RecordList used, const char *what) {
  vec_each (const Record *const, def, used) {
    if (!is_new(checker, *def))
      continue;
    record_error(itinerary_entry_place(checker->target, data),
                 "the itinerary of '%s' uses the %s '%s', which '%s' does not list",
                 record_def(data, "TheClass")->name, what, (*def)->name,
                 checker->itineraries->name);
    record_note(checker->itineraries, "add '%s' to the list here", (*def)->name);
  }
}

static void check_entry(Checker *checker, const Record *data) {
  RecordList stages = record_defs(data, "Stages");
  vec_each (const Record *const, stage, stages) {
    if (is_new(checker, *stage))
      check_listed(checker, data, record_defs(*stage, "Units"), "unit");
  }
  if (record_list(data, "OperandCycles")->count)
    check_listed(checker, data, record_defs(data, "Bypasses"), "bypass");
}

static void check_model(Checker *checker, const SchedModel *model, uint32_t class_count) {
  RecordList units = record_defs(model->itineraries, "FU");
  RecordList bypasses = record_defs(model->itineraries, "BP");
  vec_each (const Record *const, unit, units)
    is_new(checker, *unit);
  vec_each (const Record *const, bypass, bypasses)
    is_new(checker, *bypass);
  const Record *no_bypass = records_def(checker->target->records, "NoBypass");
  if (bypasses.count && no_bypass)
    is_new(checker, no_bypass);
  for (uint32_t i = 0; i < class_count; i++)
    if (model->itinerary_data[i] && is_new(checker, model->itinerary_data[i]))
      check_entry(checker, model->itinerary_data[i]);
}

static void *check(void *target, Arena *arena) {
  const Processors *processors = target_processors(target);
  Map checked = {0};
  vec_each (const SchedModel, model, processors->models) {
    bool is_first;
    map_insert(arena, &checked, map_key(model->itineraries), &is_first);
    if (is_first && model->itinerary_data)
      check_model(&(Checker){target, arena, model->itineraries}, model,
                  target_sched_classes(target)->all.count);
  }
  return target;
}

void itineraries_check(Target *target) {
  static const char key;
  pool_once(target->pool, &key, check, target);
}
