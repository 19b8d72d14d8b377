// Types and the conversions between them.
#include "ctblgen/record/store.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/sort.h"

static TypeInfo *new_type(Records *records, Type type) {
  TypeInfo *info = arena_new(records->arena, TypeInfo);
  info->type = type;
  return info;
}

const Type *type_bits(Records *records, uint32_t width) {
  MapValue *known = width < COUNT_OF(records->narrow_bits_types)
                        ? &records->narrow_bits_types[width]
                        : &map_insert(records->arena, &records->bits_types, width, NULL)->value;
  if (!known->pointer)
    known->pointer = new_type(records, (Type){.kind = TYPE_BITS, .count = width});
  return known->pointer;
}

const Type *type_list(Records *records, const Type *element) {
  TypeInfo *info = (TypeInfo *)element;
  if (!info->list)
    info->list = &new_type(records, (Type){.kind = TYPE_LIST, .element = element})->type;
  return info->list;
}

void type_refresh(Records *records, const Type *type) {
  TypeInfo *info = (TypeInfo *)type;
  info->words = bitset_words(records->classes.count);
  info->ancestors = bitset_new(records->arena, info->words);
  for (uint32_t i = 0; i < type->count; i++) {
    bitset_add(info->ancestors, ((const Class *)type->classes[i])->index);
    vec_each (const Record *const, base, type->classes[i]->layout->classes)
      bitset_add(info->ancestors, ((const Class *)*base)->index);
  }
}

static bool name_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp((*(const Record *const *)a)->name, (*(const Record *const *)b)->name) < 0;
}

const Type *type_record(Records *records, RecordList classes) {
  if (!classes.count)
    return &records->any_record_type.type;
  Out *key = &records->scratch;
  key->length = 0;
  out_bytes(key, (const void *)classes.items, classes.count * sizeof(const Record *));
  sort_unstable(key->data, classes.count, sizeof(const Record *), name_less, NULL);
  TableEntry *entry =
      table_insert(records->arena, &records->record_types, key->data, key->length, NULL);
  if (!entry->value.pointer) {
    entry->value.pointer = new_type(records, (Type){.kind = TYPE_RECORD,
                                                    .count = classes.count,
                                                    .classes = (const Record *const *)entry->key});
    type_refresh(records, entry->value.pointer);
  }
  return entry->value.pointer;
}

bool type_converts(const Type *from, const Type *to) {
  while (from->kind == TYPE_LIST && to->kind == TYPE_LIST) {
    from = from->element;
    to = to->element;
  }
  if (from->kind == to->kind)
    return type_is_a(from, to);
  if (!type_is_numeric(from) || !type_is_numeric(to))
    return false;
  // Between a bit and bits, the width must be one.
  return from->kind == TYPE_INT || to->kind == TYPE_INT || from->count + to->count == 1;
}

// Finds the nearest classes, on each path up from `classes`, that `other` derives from too.
static void find_shared(Arena *arena, RecordList classes, const Type *other, RecordVec *shared) {
  vec_each (const Record *const, class, classes) {
    if (type_derives(other, *class))
      vec_push(arena, shared, *class);
    else
      find_shared(arena, (*class)->layout->direct_classes, other, shared);
  }
}

typedef struct CommonType {
  const Type *a, *b, *common;
} CommonType;

static const Type *common_record_type(Records *records, const Type *a, const Type *b) {
  uint64_t key = hash_mix(hash_mix(0, map_key(a)), map_key(b));
  const MapEntry *entry = map_find(&records->common_types, key);
  const CommonType *known = entry ? entry->value.constant : NULL;
  if (known && known->a == a && known->b == b)
    return known->common;
  RecordVec shared = {0};
  find_shared(records->arena, (RecordList){a->classes, a->count}, b, &shared);
  CommonType found = {a, b, type_record(records, record_list_of(shared))};
  map_insert(records->arena, &records->common_types, key, NULL)->value.constant =
      arena_copy(records->arena, &found, sizeof found);
  return found.common;
}

const Type *type_common(Records *records, const Type *a, const Type *b) {
  if (a == b)
    return a;
  if (a->kind == TYPE_RECORD && b->kind == TYPE_RECORD)
    return common_record_type(records, a, b);
  if (type_converts(a, b))
    return b;
  if (type_converts(b, a))
    return a;
  if (a->kind != TYPE_LIST || b->kind != TYPE_LIST)
    return NULL;
  const Type *element = type_common(records, a->element, b->element);
  return element ? type_list(records, element) : NULL;
}
