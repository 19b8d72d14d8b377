// Converting values from one type to another.
#include "values.h"

bool bits_number(const Bits *bits, int64_t *number) {
  // llvm-tblgen lets bits beyond the 64th wrap around.
  uint64_t ones = 0;
  for (uint32_t at = 0; at < bits->width; at += 64) {
    if (bits->words[at / 32] != low_mask(bits->width - at))
      return false;
    ones |= bits->words[at / 32 + 1];
  }
  *number = (int64_t)ones;
  return true;
}

// A negative number fits if it does as a signed number.
static bool fits(int64_t number, uint32_t width) {
  return width >= 64 || number >> width == 0 || number >> (width - 1) % 64 == -1;
}

static const Value *convert_number(Evaluator *evaluator, const Value *value, const Type *type) {
  int64_t number = ((const Number *)value)->number;
  if (type->kind == TYPE_INT)
    return int_value(evaluator->records, number);
  if (type->kind == TYPE_BIT)
    return number == 0 || number == 1 ? &evaluator->records->bit_values[number].value : NULL;
  if (type->kind != TYPE_BITS ||
      (value->kind == VALUE_BIT ? type->count != 1 : !fits(number, type->count)))
    return NULL;
  return bits_from(evaluator, value, type->count);
}

static const Value *convert_list(Evaluator *evaluator, const List *list, const Type *element) {
  List *converted = NULL;
  for (uint32_t i = 0; i < list->count; i++) {
    const Value *item = value_convert(evaluator, list->items[i], element);
    if (!item)
      return NULL;
    if (item != list->items[i] && !converted) {
      converted = new_list(evaluator, element, list->count);
      memcpy((void *)converted->items, (const void *)list->items, i * sizeof list->items[0]);
    }
    if (converted)
      converted->items[i] = item;
  }
  return converted ? seal_list(evaluator, converted) : &list->value;
}

const Value *value_convert(Evaluator *evaluator, const Value *value, const Type *type) {
  if (value->type == type || value->kind == VALUE_UNSET)
    return value;
  int64_t number;
  switch (value->kind) {
  case VALUE_BIT:
  case VALUE_INT:
    return convert_number(evaluator, value, type);
  case VALUE_BITS:
    if (type->kind == TYPE_BIT && value->type->count == 1)
      return value_bit(evaluator, value, 0);
    return type->kind == TYPE_INT && number_of(value, &number)
               ? int_value(evaluator->records, number)
               : NULL;
  case VALUE_LIST:
    return type->kind == TYPE_LIST ? convert_list(evaluator, (const List *)value, type->element)
                                   : NULL;
  default:
    if (type_is_a(value->type, type))
      return value;
    if (value->type->kind != TYPE_BIT || type->kind != TYPE_BITS || type->count != 1)
      return NULL;
    BitsBuilder builder;
    bits_begin(&builder, evaluator, 1);
    bits_append_bit(&builder, value);
    return bits_end(&builder);
  }
}

const Value *value_cast(Evaluator *evaluator, const Value *value, const Type *type) {
  if (value->kind == VALUE_UNSET || type_is_a(value->type, type))
    return value;
  const Value *converted = value_convert(evaluator, value, type);
  if (converted || !type_converts(value->type, type))
    return converted;
  return new_operation(evaluator, &(Call){OP_CAST, 1, type, NULL, &value});
}

const Value *fit_field_slowly(Evaluator *evaluator, const Value *value, const Type *type) {
  value = value_cast(evaluator, value, type);
  if (!value || type->kind != TYPE_BITS || value->kind == VALUE_BITS)
    return value;
  return bits_from(evaluator, value, type->count);
}

const Value *unset_field(Evaluator *evaluator, const Type *type) {
  TypeInfo *info = (TypeInfo *)type;
  if (!info->unset)
    info->unset = keep(evaluator, fit_field(evaluator, &evaluator->records->unset, type));
  return info->unset;
}
