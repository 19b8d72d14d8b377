#include "ctblgen/target/modes.h"
#include "ctblgen/support/text.h"

static const char default_name[] = "DefaultMode";

typedef struct ModeBuilder {
  const Release *release;
  Modes *modes;
  Arena *arena;
  const Record *record; // The HwModeSelect being read.
} ModeBuilder;

static void read_modes(const Target *target, Arena *arena, Modes *modes) {
  RecordList defs = records_derived(target->records, "HwMode");
  Mode *items = arena_array(arena, Mode, defs.count + 1);
  items[modes->count++] = (Mode){.name = default_name, .features = ""};
  vec_each (const Record *const, def, defs) {
    if (text_equal((*def)->name, default_name))
      continue;
    if (modes->count == MODE_LIMIT)
      record_fatal(*def, "'%s' is one hardware mode too many: a target can have %d", (*def)->name,
                   MODE_LIMIT - 1);
    items[modes->count++] = (Mode){
        .record = *def,
        .name = (*def)->name,
        .predicates = record_defs(*def, "Predicates"),
        .features = target->release->modes_have_features ? record_text(*def, "Features") : "",
    };
  }
  modes->items = items;
}

static uint32_t mode_number(const Modes *modes, const Record *mode, const Record *user) {
  for (uint32_t i = 0; i < modes->count; i++)
    if (text_equal(modes->items[i].name, mode->name))
      return i;
  record_fatal(user, "'%s' in the modes of '%s' is not a HwMode", mode->name, user->name);
}

static void report_repeat(const ModeBuilder *builder, uint32_t mode, const Record *first,
                          const Record *second) {
  const Record *record = builder->record;
  const char *problem =
      text_format(builder->arena, "'%s' chooses both '%s' and '%s' for hardware mode '%s'",
                  record->name, first->name, second->name, builder->modes->items[mode].name);
  if (!builder->release->modes_may_repeat)
    record_fatal(record, "%s", problem);
  record_warning("repeated-mode", record, "%s; the first counts", problem);
}

static void read_select(void *context) {
  ModeBuilder *builder = context;
  const Record *record = builder->record;
  RecordList keys = record_defs(record, "Modes");
  RecordList objects = record_defs(record, "Objects");
  if (keys.count != objects.count)
    record_fatal(record, "'%s' lists %u hardware modes but %u objects to choose from", record->name,
                 keys.count, objects.count);

  ModeChoice *written = arena_array(builder->arena, ModeChoice, keys.count);
  const Record *by_mode[MODE_LIMIT] = {0};
  uint32_t count = 0;
  for (uint32_t i = 0; i < keys.count; i++) {
    uint32_t mode = mode_number(builder->modes, keys.items[i], record);
    if (by_mode[mode]) {
      report_repeat(builder, mode, by_mode[mode], objects.items[i]);
      continue;
    }
    by_mode[mode] = objects.items[i];
    written[count++] = (ModeChoice){mode, objects.items[i]};
  }

  ModeChoice *sorted = arena_array(builder->arena, ModeChoice, count);
  for (uint32_t mode = 0, next = 0; next < count; mode++)
    if (by_mode[mode])
      sorted[next++] = (ModeChoice){mode, by_mode[mode]};
  vec_push(builder->arena, &builder->modes->selects, (ModeSelect){record, sorted, written, count});
}

static void *build_modes(void *context, Arena *arena) {
  const Target *target = context;
  Modes *modes = arena_new(arena, Modes);
  read_modes(target, arena, modes);
  RecordList selects = records_derived(target->records, "HwModeSelect");
  vec_each (const Record *const, def, selects)
    diag_try(read_select, &(ModeBuilder){target->release, modes, arena, *def});
  vec_each (ModeSelect, select, modes->selects)
    map_insert(arena, &modes->by_record, map_key(select->record), NULL)->value.constant = select;
  return modes;
}

const Modes *target_modes(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build_modes, target);
}

const ModeSelect *mode_select_find(const Modes *modes, const Record *record) {
  const MapEntry *entry = map_find(&modes->by_record, map_key(record));
  return entry ? entry->value.constant : NULL;
}

const Record *mode_select_get(const ModeSelect *select, uint32_t mode) {
  const Record *object = NULL;
  vec_each (const ModeChoice, choice, *select) {
    if (choice->mode == mode || choice->mode == DEFAULT_MODE)
      object = choice->object;
  }
  return object;
}
