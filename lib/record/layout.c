// Layouts: the classes and the order of fields that records share.
#include "ctblgen/record/store.h"

static void index_field(FieldTable *table, uint32_t slot) {
  uint32_t at = symbol_of_text(table->fields.items[slot].name)->hash;
  while (table->slots[at & table->mask])
    at++;
  table->slots[at & table->mask] = slot + 1;
}

// Builds an index with room for `count` fields, at most half full.
static void index_fields(Arena *arena, FieldTable *table, uint32_t count) {
  table->mask = (uint32_t)low_mask(bit_length(2 * (uint64_t)count));
  table->slots = arena_array(arena, uint32_t, (size_t)table->mask + 1);
  for (uint32_t slot = 0; slot < table->fields.count; slot++)
    index_field(table, slot);
}

void layout_init_empty(Records *records) {
  FieldTable *table = arena_new(records->arena, FieldTable);
  index_fields(records->arena, table, 0);
  records->empty_layout =
      (Layout){.table = table, .type = &records->any_record_type.type, .owner = records};
}

Layout *layout_copy(Records *records, const Layout *base) {
  return arena_copy(records->arena, base, sizeof *base);
}

void layout_add_field(Records *records, Layout *layout, const Field *field) {
  Arena *arena = records->arena;
  FieldTable *table = layout->table;
  // The first layout to extend a table does so in place; its siblings need their own.
  if (table->fields.count != layout->count || !layout->count) {
    table = arena_new(arena, FieldTable);
    vec_reserve(arena, &table->fields, layout->count + 8);
    vec_append(arena, &table->fields, layout->table->fields.items, layout->count);
    layout->table = table;
  }
  if (table->fields.count == table->fields.capacity) {
    // The fields are copied, not moved, since a caller may hold a pointer to one.
    const Field *old = table->fields.items;
    table->fields.capacity += table->fields.count / 2;
    table->fields.items = arena_raw(arena, table->fields.capacity * sizeof *old);
    memcpy(table->fields.items, old, table->fields.count * sizeof *old);
  }
  if (2 * (layout->count + 1) > table->mask)
    index_fields(arena, table, layout->count + 1);
  table->fields.items[table->fields.count++] = *field;
  index_field(table, layout->count++);
}

static RecordList extended(Arena *arena, RecordList first, RecordList second, const Record *last) {
  RecordVec all = {0};
  vec_reserve(arena, &all, first.count + second.count + 1);
  vec_append(arena, &all, first.items, first.count);
  vec_append(arena, &all, second.items, second.count);
  vec_push(arena, &all, last);
  return record_list_of(all);
}

void layout_add_class(Records *records, Layout *layout, const Record *class) {
  layout->classes = extended(records->arena, layout->classes, class->layout->classes, class);
  layout->direct_classes = extended(records->arena, layout->direct_classes, (RecordList){0}, class);
  layout->type = type_record(records, layout->direct_classes);
}

const Layout *make_plain_layout(Records *records, RecordList classes, const Field *fields,
                                uint32_t count) {
  Out *key = &records->scratch;
  key->length = 0;
  size_t classes_size = classes.count * sizeof(const Record *);
  out_bytes(key, (const void *)classes.items, classes_size);
  for (uint32_t i = 0; i < count; i++) {
    uintptr_t field = (uintptr_t)fields[i].name + fields[i].may_be_open;
    out_bytes(key, &field, sizeof field);
  }
  TableEntry *entry =
      table_insert(records->arena, &records->plain_layouts, key->data, key->length, NULL);
  if (!entry->value.pointer) {
    Layout *layout = entry->value.pointer = layout_copy(records, &records->empty_layout);
    layout->classes = (RecordList){(const Record *const *)entry->key, classes.count};
    layout->type = type_record(records, layout->classes);
    for (uint32_t i = 0; i < count; i++)
      layout_add_field(records, layout,
                       &(Field){.name = fields[i].name, .may_be_open = fields[i].may_be_open});
  }
  return entry->value.pointer;
}
