// The set of all records: adding to it, and finding records by name and by class.
#include "ctblgen/record/store.h"

static Record new_record(Records *records, const char *name) {
  return (Record){.value = {.kind = VALUE_RECORD, .flags = VALUE_CONCRETE | VALUE_KEPT},
                  .name = name,
                  .id = records->next_id++};
}

Record *make_def(Records *records, const char *name) {
  Symbol *symbol = symbol_of_text(name);
  if (!symbol->def) {
    symbol->def = arena_new(records->arena, Record);
    *symbol->def = new_record(records, name);
    vec_push(records->arena, &records->defs, symbol->def);
  }
  return symbol->def;
}

Record *make_class(Records *records, const char *name) {
  Meanings *meanings = symbol_meanings(records, symbol_of_text(name));
  if (!meanings->class) {
    Class *class = meanings->class = arena_new(records->arena, Class);
    class->record = new_record(records, name);
    class->record.is_class = true;
    class->record.layout = &records->empty_layout;
    class->template.name = symbol_of_text(name);
    class->signature = (Signature){class, UINT32_MAX};
    class->index = records->classes.count;
    vec_push(records->arena, &records->classes, &class->record);
    class->type = type_record(records, (RecordList){&vec_last(records->classes), 1});
  }
  return &meanings->class->record;
}

void records_index_def(Records *records, const Record *def) {
  Layout *layout = (Layout *)def->layout;
  DefChunk *chunk = layout->defs;
  if (!chunk)
    vec_push(records->arena, &records->used_layouts, layout);
  if (!chunk || chunk->count == chunk->capacity) {
    uint32_t capacity = chunk ? MIN(2 * chunk->capacity, 64) : 2;
    layout->defs = arena_raw(records->arena, sizeof *chunk + capacity * sizeof chunk->items[0]);
    *layout->defs = (DefChunk){chunk, 0, capacity};
    chunk = layout->defs;
  }
  chunk->items[chunk->count++] = def;
  records->indexed_defs++;
}

void records_gather(const Records *records, const Type *type, Arena *arena, RecordVec *defs) {
  uint32_t count = defs->count;
  vec_each (Layout *, layout, records->used_layouts) {
    if (type_is_a((*layout)->type, type))
      for (const DefChunk *chunk = (*layout)->defs; chunk; chunk = chunk->earlier)
        count += chunk->count;
  }
  vec_reserve(arena, defs, count + 1);
  defs->count = count;
  // Chunks lead backwards, so the vector is filled from its end.
  for (uint32_t i = records->used_layouts.count; i-- > 0;) {
    const Layout *layout = records->used_layouts.items[i];
    if (!type_is_a(layout->type, type))
      continue;
    for (const DefChunk *chunk = layout->defs; chunk; chunk = chunk->earlier) {
      count -= chunk->count;
      memcpy((void *)(defs->items + count), (const void *)chunk->items,
             chunk->count * sizeof chunk->items[0]);
    }
  }
}

void records_freeze(Records *records, RecordFacts facts) {
  records->facts = facts;
  while (records->indexed_defs < records->defs.count) {
    Record *def = (Record *)records->defs.items[records->indexed_defs];
    if (!def->layout)
      def->layout = &records->empty_layout;
    records_index_def(records, def);
  }
}

bool records_know(const Records *records, RecordFacts facts) {
  return (records->facts & facts) == facts;
}

const Sources *records_sources(const Records *records) {
  return records->sources;
}

uint32_t records_id_limit(const Records *records) {
  return records->next_id;
}

OverrideVec records_overrides(const Records *records) {
  return records->overrides;
}

const Record *records_def(const Records *records, const char *name) {
  const Symbol *symbol = symbol_find(records, name, strlen(name));
  return symbol ? symbol->def : NULL;
}

const Record *records_class(const Records *records, const char *name) {
  const Symbol *symbol = symbol_find(records, name, strlen(name));
  return symbol && symbol->meanings ? (const Record *)symbol->meanings->class : NULL;
}

const char *records_text(const Records *records, const char *text) {
  const Symbol *symbol = symbol_find(records, text, strlen(text));
  return symbol ? symbol->text : NULL;
}

// These two are called with the lock held.

static RecordList collect_derived(Records *records, Class *class) {
  if (class->derived.items)
    return class->derived;
  RecordVec defs = {0};
  records_gather(records, class->type, records->arena, &defs);
  return class->derived = record_list_of(defs);
}

// Other threads go on while a large list is sorted. If two sort the same one, the first result
// stands.
static RecordList sort_once(Records *records, RecordList *sorted, RecordList list, bool numeric) {
  if (sorted->items || !list.count)
    return *sorted;
  RecordVec copy = record_list_copy(records->arena, list);
  pthread_mutex_unlock(&records->lock);
  record_sort_by_name(copy.items, copy.count, numeric);
  pthread_mutex_lock(&records->lock);
  if (!sorted->items)
    *sorted = record_list_of(copy);
  return *sorted;
}

static RecordList find_derived(const Records *frozen, const char *class_name, bool sorted) {
  Records *records = (Records *)frozen;
  Class *class = (Class *)records_class(records, class_name);
  if (!class)
    return (RecordList){0};
  pthread_mutex_lock(&records->lock);
  RecordList list = collect_derived(records, class);
  if (sorted)
    list = sort_once(records, &class->sorted, list, true);
  pthread_mutex_unlock(&records->lock);
  return list;
}

RecordList records_derived(const Records *records, const char *class_name) {
  return find_derived(records, class_name, true);
}

RecordList records_derived_unsorted(const Records *records, const char *class_name) {
  return find_derived(records, class_name, false);
}

static RecordList sort_all(Records *records, RecordList *sorted, RecordVec all) {
  pthread_mutex_lock(&records->lock);
  RecordList list = sort_once(records, sorted, record_list_of(all), false);
  pthread_mutex_unlock(&records->lock);
  return list;
}

RecordList records_all_defs(const Records *records) {
  return sort_all((Records *)records, &((Records *)records)->sorted_defs, records->defs);
}

RecordList records_all_classes(const Records *records) {
  return sort_all((Records *)records, &((Records *)records)->sorted_classes, records->classes);
}
