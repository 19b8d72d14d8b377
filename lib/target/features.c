#include "ctblgen/target/features.h"

static void *build_features(void *context, Arena *arena) {
  const Target *target = context;
  Features *features = arena_new(arena, Features);
  RecordList records = records_derived(target->records, "SubtargetFeature");
  features->words = bitset_words(records.count);
  vec_reserve(arena, &features->all, records.count);
  for (uint32_t i = 0; i < records.count; i++) {
    const Record *record = records.items[i];
    map_insert(arena, &features->by_record, map_key(record), NULL)->value.number = i;
    vec_push(arena, &features->all,
             (Feature){.record = record,
                       .index = i,
                       .name = record_text(record, "Name"),
                       .field = record_text(record, "FieldName"),
                       .value = record_text(record, "Value")});
  }
  vec_each (Feature, feature, features->all) {
    feature->implies = features_listed(arena, features, feature->record, "Implies");
  }
  return features;
}

const Features *target_features(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build_features, target);
}

const Feature *features_find(const Features *features, const Record *record) {
  const MapEntry *entry = map_find(&features->by_record, map_key(record));
  return entry ? &features->all.items[entry->value.number] : NULL;
}

IndexVec features_listed(Arena *arena, const Features *features, const Record *record,
                         const char *field) {
  RecordList listed = record_defs(record, field);
  IndexVec indices = {0};
  vec_reserve(arena, &indices, listed.count);
  for (uint32_t i = 0; i < listed.count; i++) {
    const Feature *feature = features_find(features, listed.items[i]);
    if (!feature)
      record_fatal(record, "'%s' in %s is not a SubtargetFeature", listed.items[i]->name, field);
    vec_push(arena, &indices, feature->index);
  }
  return indices;
}

void features_enable(const Features *features, uint64_t *set, uint32_t index) {
  if (bitset_has(set, index))
    return;
  bitset_add(set, index);
  vec_each (uint32_t, implied, features->all.items[index].implies) {
    features_enable(features, set, *implied);
  }
}
