// Reading values.
#include "ctblgen/record/node.h"

const char *value_text(const Value *value) {
  const Symbol *symbol = value ? value_symbol(value) : NULL;
  return symbol ? symbol->text : NULL;
}

const char *value_variable(const Value *value) {
  return value && value->kind == VALUE_VARIABLE ? ((const Variable *)value)->name->text : NULL;
}

// Reads an item of a list from a dump as a bit. Returns false if no bits value could have held it.
static bool listed_bit(const Value *item, Bit *bit) {
  *bit = (Bit){BIT_SYMBOLIC, BIT_WHOLE, item};
  if (item->kind == VALUE_INT || item->kind == VALUE_BIT) {
    int64_t number = ((const Number *)item)->number;
    *bit = (Bit){.kind = number ? BIT_ONE : BIT_ZERO};
    return number == 0 || number == 1;
  }
  if (item->kind == VALUE_UNSET)
    *bit = (Bit){.kind = BIT_UNSET};
  else if (item->kind == VALUE_BIT_OF)
    *bit =
        (Bit){BIT_SYMBOLIC, (uint32_t)((const BitOf *)item)->index, ((const BitOf *)item)->source};
  return item->kind == VALUE_UNSET || value_is_symbolic(item);
}

bool value_is_bits(const Value *value) {
  const List *list = value_list(value);
  if (!list || value->type)
    return value && value->kind == VALUE_BITS;
  Bit bit;
  for (uint32_t i = 0; i < list->count; i++)
    if (!listed_bit(list->items[i], &bit))
      return false;
  return true;
}

uint32_t bits_width(const Value *bits) {
  return bits->kind == VALUE_LIST ? ((const List *)bits)->count : ((const Bits *)bits)->width;
}

Bit bits_at(const Value *value, uint32_t index) {
  Bit bit = {.kind = BIT_UNSET};
  if (index >= bits_width(value))
    return bit;
  if (value->kind == VALUE_LIST) {
    listed_bit(((const List *)value)->items[index], &bit);
    return bit;
  }
  const Bits *bits = (const Bits *)value;
  const uint64_t *pair = &bits->words[(size_t)index / 64 * 2];
  if (pair[0] >> (index % 64) & 1)
    return (Bit){.kind = pair[1] >> (index % 64) & 1 ? BIT_ONE : BIT_ZERO};
  const Run *run = bits_runs(bits);
  for (const Run *end = run + bits->run_count; run < end && run->at <= index; run++)
    if (index - run->at < run->count)
      return (Bit){BIT_SYMBOLIC, run->from == RUN_WHOLE ? BIT_WHOLE : run->from + index - run->at,
                   run->source};
  return bit;
}

uint64_t bits_word(const Value *value, uint32_t word, uint64_t *known) {
  uint64_t pair[2] = {0};
  uint64_t first = 64 * (uint64_t)word, width = bits_width(value);
  if (value->kind == VALUE_BITS && first < width)
    memcpy(pair, &((const Bits *)value)->words[2 * (size_t)word], sizeof pair);
  for (uint32_t i = 0; value->kind == VALUE_LIST && i < 64 && first + i < width; i++) {
    BitKind kind = bits_at(value, (uint32_t)first + i).kind;
    pair[0] |= (uint64_t)(kind == BIT_ZERO || kind == BIT_ONE) << i;
    pair[1] |= (uint64_t)(kind == BIT_ONE) << i;
  }
  if (known)
    *known = pair[0];
  return pair[1];
}

bool value_int(const Value *value, int64_t *number) {
  if (value && (value->kind == VALUE_INT || value->kind == VALUE_BIT)) {
    *number = ((const Number *)value)->number;
    return true;
  }
  if (!value_is_bits(value) || bits_width(value) > 64)
    return false;
  uint64_t known, ones = bits_word(value, 0, &known);
  if (known != low_mask(bits_width(value)))
    return false;
  *number = (int64_t)ones;
  return true;
}
