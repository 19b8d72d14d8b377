// The unique copy of each value.
#include "unique_set.h"

#include "ctblgen/support/text.h"

static ALWAYS_INLINE bool has_text(const Value *value, const void *bytes, size_t length) {
  const Symbol *symbol = (const Symbol *)value;
  return symbol->length == length && same_bytes(symbol->text, bytes, length);
}

// Half of all defs are named anonymous_N. Those names are found by their numbers, which is quicker
// than hashing them and keeps the table small. Returns false for any other text.
static inline bool anonymous_number(const char *bytes, size_t length, uint32_t *number) {
  if (LIKELY(length < 11 || load64(bytes) != load64("anonymou")))
    return false;
  if (length > 17 || bytes[8] != 's' || bytes[9] != '_' || (bytes[10] == '0' && length > 11))
    return false;
  *number = 0;
  for (size_t i = 10; i < length; i++) {
    if (!is_digit(bytes[i]))
      return false;
    *number = 10 * *number + (uint32_t)(bytes[i] - '0');
  }
  return true;
}

Symbol *symbol_find(const Records *records, const char *bytes, size_t length) {
  uint32_t place;
  if (anonymous_number(bytes, length, &place)) {
    Symbol **page = records->anonymous[place / ANONYMOUS_PAGE];
    return page ? page[place % ANONYMOUS_PAGE] : NULL;
  }
  return (Symbol *)unique_set_find(&records->symbols, (uint32_t)hash_bytes(bytes, length), has_text,
                                   bytes, length);
}

static Value concrete(ValueKind kind, const Type *type) {
  return (Value){.kind = (uint8_t)kind, .flags = VALUE_CONCRETE | VALUE_KEPT, .type = type};
}

static inline Symbol *new_symbol(Records *records, const char *bytes, size_t length,
                                 uint32_t hash) {
  Symbol *symbol = arena_raw(records->arena, sizeof *symbol + length + 1);
  *symbol = (Symbol){concrete(VALUE_STRING, &records->string_type.type), .hash = hash,
                     .length = (uint32_t)length};
  if (length)
    memcpy(symbol->text, bytes, length);
  symbol->text[length] = 0;
  records->unique_bytes += sizeof *symbol + length;
  return symbol;
}

static NO_INLINE Symbol *add_symbol(Records *records, const char *bytes, size_t length,
                                    uint32_t hash) {
  Symbol *symbol = new_symbol(records, bytes, length, hash);
  unique_set_add(&records->symbols, hash, &symbol->value);
  return symbol;
}

Symbol *anonymous_symbol(Records *records, uint32_t number) {
  static const char prefix[] = "anonymous_";
  char buffer[32], *end = buffer + sizeof buffer, *name = end;
  for (uint32_t rest = number; rest || name == end; rest /= 10)
    *--name = (char)('0' + rest % 10);
  name = memcpy(name - strlen(prefix), prefix, strlen(prefix));
  size_t length = (size_t)(end - name);
  if (UNLIKELY(number >= ANONYMOUS_LIMIT))
    return symbol_intern(records, name, length);
  Symbol ***page = &records->anonymous[number / ANONYMOUS_PAGE];
  if (!*page)
    *page = arena_array(records->arena, Symbol *, ANONYMOUS_PAGE);
  Symbol **symbol = &(*page)[number % ANONYMOUS_PAGE];
  if (!*symbol)
    *symbol = new_symbol(records, name, length, (uint32_t)hash_bytes(name, length));
  return *symbol;
}

Symbol *symbol_intern(Records *records, const char *bytes, size_t length) {
  uint32_t number;
  if (anonymous_number(bytes, length, &number))
    return anonymous_symbol(records, number);
  uint32_t hash = (uint32_t)hash_bytes(bytes, length);
  Symbol *symbol = (Symbol *)unique_set_recall(&records->symbols, hash, has_text, bytes, length);
  return symbol ? symbol : add_symbol(records, bytes, length, hash);
}

Meanings *symbol_meanings(Records *records, Symbol *symbol) {
  if (!symbol->meanings)
    symbol->meanings = arena_new(records->arena, Meanings);
  return symbol->meanings;
}

static NO_INLINE const Value *add_value(Records *records, const Value *value, size_t size,
                                        uint32_t hash) {
  size_t memo = value->open || value->kind == VALUE_OPERATION ? sizeof(Memo) : 0;
  Value *copy = (Value *)((char *)arena_raw(records->arena, memo + size) + memo);
  memcpy(copy, value, size);
  copy->flags |= VALUE_KEPT;
  records->unique_bytes += size;
  if (memo)
    *value_memo(copy) = (Memo){0};
  unique_set_add(&records->values, hash, copy);
  return copy;
}

// A value's identity is its kind and every word from its type on. Each kind has its length ahead of
// its items, so the comparison stops before it can run past a shorter value.
static ALWAYS_INLINE bool has_words(const Value *value, const void *wanted, size_t size) {
  if (value->kind != ((const Value *)wanted)->kind)
    return false;
  size_t same = 1;
  while (same < size / 8 && ((const uint64_t *)value)[same] == ((const uint64_t *)wanted)[same])
    same++;
  return same == size / 8;
}

const Value *value_unique(Records *records, const Value *value, size_t size) {
  const uint64_t *words = (const uint64_t *)value;
  uint64_t wide_hash = 0;
  for (size_t i = 1; i < size / 8; i++)
    wide_hash = (wide_hash << 23 | wide_hash >> 41) + words[i] * UINT64_C(0x9e3779b97f4a7c15);
  uint32_t hash = (uint32_t)hash_mix(wide_hash, 0);
  const Value *known = unique_set_recall(&records->values, hash, has_words, value, size);
  return known ? known : add_value(records, value, size, hash);
}

void records_end_making(Records *records) {
  arena_reset(records->values.arena);
}

Records *records_create(Arena *arena, Sources *sources) {
  Records *records = arena_new(arena, Records);
  records->arena = records->scratch.arena = arena_create(arena);
  records->sources = sources;
  pthread_mutex_init(&records->lock, NULL);
  unique_set_init(&records->symbols, records->arena);
  unique_set_init(&records->values, records->arena);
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
