// The unique copy of each value.
#include "ctblgen/record/store.h"

// The stock includes alone bring about 60,000 texts and 40,000 other values.
enum { FIRST_SYMBOL_SLOTS = 1 << 17, FIRST_VALUE_SLOTS = 1 << 16 };

static inline uint8_t tag_of(uint32_t hash) {
  return (uint8_t)(hash >> 25 | 0x80);
}

static void resize(Records *records, UniqueSet *set, uint32_t size) {
  UniqueSet grown = {.arena = arena_create(records->arena), .mask = size - 1};
  grown.slots = arena_raw(grown.arena, size * (sizeof(UniqueSlot) + 1));
  grown.tags = memset(grown.slots + size, 0, size);
  grown.room = size / 4 * 3;
  for (size_t i = 0; set->slots && i <= set->mask; i++) {
    if (!set->tags[i])
      continue;
    uint32_t at = set->slots[i].hash & grown.mask;
    while (grown.tags[at])
      at = (at + 1) & grown.mask;
    grown.slots[at] = set->slots[i];
    grown.tags[at] = set->tags[i];
    grown.room--;
  }
  if (set->arena)
    arena_reset(set->arena);
  *set = grown;
}

static inline void fill(Records *records, UniqueSet *set, uint32_t at, uint32_t hash,
                        const Value *value) {
  set->tags[at] = tag_of(hash);
  set->slots[at] = (UniqueSlot){hash, value};
  if (UNLIKELY(!--set->room))
    resize(records, set, 2 * (set->mask + 1));
}

// Gives the symbol, or else NULL and the place where it belongs.
static ALWAYS_INLINE Symbol *probe_symbols(const Records *records, const char *bytes, size_t length,
                                           uint32_t hash, uint32_t *place) {
  const UniqueSet *set = &records->symbols;
  uint32_t at = hash & set->mask;
  for (; set->tags[at]; at = (at + 1) & set->mask) {
    if (set->tags[at] != tag_of(hash))
      continue;
    Symbol *symbol = (Symbol *)set->slots[at].value;
    if (symbol->length == length && same_bytes(symbol->text, bytes, length))
      return symbol;
  }
  *place = at;
  return NULL;
}

Symbol *symbol_find(const Records *records, const char *bytes, size_t length) {
  uint32_t place;
  return probe_symbols(records, bytes, length, (uint32_t)hash_bytes(bytes, length), &place);
}

static Value concrete(ValueKind kind, const Type *type) {
  return (Value){.kind = (uint8_t)kind, .flags = VALUE_CONCRETE | VALUE_KEPT, .type = type};
}

static NO_INLINE Symbol *add_symbol(Records *records, const char *bytes, size_t length,
                                    uint32_t hash, uint32_t place) {
  Symbol *symbol = arena_raw(records->arena, sizeof *symbol + length + 1);
  *symbol = (Symbol){concrete(VALUE_STRING, &records->string_type.type), .hash = hash,
                     .length = (uint32_t)length};
  if (length)
    memcpy(symbol->text, bytes, length);
  symbol->text[length] = 0;
  records->unique_bytes += sizeof *symbol + length;
  fill(records, &records->symbols, place, hash, &symbol->value);
  return symbol;
}

Symbol *symbol_intern(Records *records, const char *bytes, size_t length) {
  uint32_t hash = (uint32_t)hash_bytes(bytes, length), place;
  Symbol *symbol = probe_symbols(records, bytes, length, hash, &place);
  return symbol ? symbol : add_symbol(records, bytes, length, hash, place);
}

Meanings *symbol_meanings(Records *records, Symbol *symbol) {
  if (!symbol->meanings)
    symbol->meanings = arena_new(records->arena, Meanings);
  return symbol->meanings;
}

static NO_INLINE const Value *add_value(Records *records, const Value *value, size_t size,
                                        uint32_t hash, uint32_t place) {
  size_t memo = value->open || value->kind == VALUE_OPERATION ? sizeof(Memo) : 0;
  Value *copy = (Value *)((char *)arena_raw(records->arena, memo + size) + memo);
  memcpy(copy, value, size);
  copy->flags |= VALUE_KEPT;
  records->unique_bytes += size;
  if (memo)
    *value_memo(copy) = (Memo){0};
  fill(records, &records->values, place, hash, copy);
  return copy;
}

// A value's identity is its kind and every word from its type on. Each kind has its length ahead of
// its items, so the comparison stops before it can run past a shorter value.
const Value *value_unique(Records *records, const Value *value, size_t size) {
  const uint64_t *words = (const uint64_t *)value;
  size_t count = size / 8;
  uint64_t wide_hash = 0;
  for (size_t i = 1; i < count; i++)
    wide_hash = (wide_hash << 23 | wide_hash >> 41) + words[i] * UINT64_C(0x9e3779b97f4a7c15);
  uint32_t hash = (uint32_t)hash_mix(wide_hash, 0);

  const UniqueSet *set = &records->values;
  uint32_t at = hash & set->mask;
  for (; set->tags[at]; at = (at + 1) & set->mask) {
    if (set->tags[at] != tag_of(hash) || set->slots[at].value->kind != value->kind)
      continue;
    const uint64_t *other = (const uint64_t *)set->slots[at].value;
    size_t same = 1;
    while (same < count && other[same] == words[same])
      same++;
    if (same == count)
      return set->slots[at].value;
  }
  return add_value(records, value, size, hash, at);
}

Records *records_create(Arena *arena, Sources *sources) {
  Records *records = arena_new(arena, Records);
  records->arena = records->scratch.arena = arena_create(arena);
  records->sources = sources;
  pthread_mutex_init(&records->lock, NULL);
  resize(records, &records->symbols, FIRST_SYMBOL_SLOTS);
  resize(records, &records->values, FIRST_VALUE_SLOTS);
  records->bit_type.type.kind = TYPE_BIT;
  records->int_type.type.kind = TYPE_INT;
  records->string_type.type.kind = TYPE_STRING;
  records->dag_type.type.kind = TYPE_DAG;
  records->any_record_type.type.kind = TYPE_RECORD;
  layout_init_empty(records);
  records->unset = concrete(VALUE_UNSET, NULL);
  for (int i = 0; i < 2; i++)
    records->bit_values[i] = (Number){concrete(VALUE_BIT, &records->bit_type.type), i};
  for (int i = 0; i < SMALL_INT_COUNT; i++)
    records->small_ints[i] =
        (Number){concrete(VALUE_INT, &records->int_type.type), SMALL_INT_LOWEST + i};
  return records;
}

const char *make_text(Records *records, const char *bytes, size_t length) {
  return symbol_intern(records, bytes, length)->text;
}

const Value *make_unset(Records *records) {
  return &records->unset;
}

const Value *make_bit(Records *records, bool bit) {
  return &records->bit_values[bit].value;
}

const Value *make_large_int(Records *records, int64_t number) {
  Number draft = {concrete(VALUE_INT, &records->int_type.type), number};
  return value_unique(records, &draft.value, sizeof draft);
}

const Value *make_int(Records *records, int64_t number) {
  return int_value(records, number);
}

const Value *make_string(Records *records, const char *bytes, size_t length) {
  return &symbol_intern(records, bytes, length)->value;
}

const Value *make_code(Records *records, Symbol *text) {
  Code draft = {concrete(VALUE_CODE, &records->string_type.type), text};
  return value_unique(records, &draft.value, sizeof draft);
}

// Makes a value from a zeroed head, which the caller has filled, and the items that follow it.
static const Value *unique_with_items(Records *records, const void *head, size_t head_size,
                                      const void *items, size_t items_size) {
  Out *draft = &records->scratch;
  draft->length = 0;
  out_bytes(draft, head, head_size);
  out_bytes(draft, items, items_size);
  return value_unique(records, (const Value *)draft->data, draft->length);
}

const Value *make_list(Records *records, const Type *element, const Value *const *items,
                       uint32_t count) {
  List head;
  memset(&head, 0, sizeof head);
  head.value = concrete(VALUE_LIST, element ? type_list(records, element) : NULL);
  head.count = count;
  return unique_with_items(records, &head, sizeof head, (const void *)items, count * sizeof *items);
}

const Value *make_dag(Records *records, const Value *op, const char *name, const DagArg *arguments,
                      uint32_t count) {
  Dag head;
  memset(&head, 0, sizeof head);
  head.value = concrete(VALUE_DAG, &records->dag_type.type);
  head.op = op;
  head.name = name;
  head.count = count;
  return unique_with_items(records, &head, sizeof head, arguments, count * sizeof *arguments);
}

const Value *make_variable(Records *records, const char *name, const Type *type) {
  Variable draft = {{.kind = VALUE_VARIABLE, .type = type}, symbol_of_text(name)};
  return value_unique(records, &draft.value, sizeof draft);
}

const Value *make_bit_of(Records *records, const Value *source, uint32_t index) {
  BitOf draft = {{.kind = VALUE_BIT_OF, .type = &records->bit_type.type}, source, index};
  return value_unique(records, &draft.value, sizeof draft);
}

const Value *make_opaque(Records *records, const char *printed) {
  Operation draft = {{.kind = VALUE_OPERATION}, OP_OPAQUE, 0, symbol_of_text(printed)};
  return value_unique(records, &draft.value, sizeof draft);
}
