// Layouts: the classes and the order of fields that records share. A record is only its layout and
// an array of values. If class B adds a field to class A, B's layout uses A's arrays and just
// counts one field more; a second class that adds another field to A needs a copy.
#include "ctblgen/record/store.h"

static void index_field(Layout *layout, uint32_t slot) {
  uint32_t at = symbol_of_text(layout->fields[slot].name)->hash;
  while (layout->slots[at & layout->mask])
    at++;
  layout->slots[at & layout->mask] = slot + 1;
}

// Gives a layout arrays of its own with room for some more fields. A field with no name is free,
// and a last one that is never free marks the end.
static void separate(Records *records, Layout *layout) {
  uint32_t room = layout->count + layout->count / 16 + 6;
  Field *fields = arena_array(records->arena, Field, room + 1);
  if (layout->count)
    memcpy(fields, layout->fields, layout->count * sizeof *fields);
  fields[room].name = "";
  layout->fields = fields;
  layout->mask = (uint32_t)low_mask(log2_ceil((uint64_t)room * 3 / 2));
  layout->slots = arena_array(records->arena, uint32_t, (size_t)layout->mask + 1);
  for (uint32_t slot = 0; slot < layout->count; slot++)
    index_field(layout, slot);
}

void layout_init_empty(Records *records) {
  records->empty_layout = (Layout){.type = &records->any_record_type.type, .owner = records};
  separate(records, &records->empty_layout);
}

Layout *layout_copy(Records *records, const Layout *base) {
  Layout *layout = arena_copy(records->arena, base, sizeof *base);
  layout->defs = NULL;
  return layout;
}

void layout_add_field(Records *records, Layout *layout, const Field *field) {
  if (layout->fields[layout->count].name)
    separate(records, layout);
  layout->fields[layout->count] = *field;
  index_field(layout, layout->count++);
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
