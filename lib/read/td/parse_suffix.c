// What may follow a value: .field, {bits}, [slices] and # pastes.
#include "observer.h"

#include "ctblgen/support/text.h"

static const Value *parse_bit_selection(Parser *parser, const Value *value, Loc loc) {
  Evaluator *evaluator = &parser->evaluator;
  IndexVec wanted = parse_bit_list(parser, '}');
  bool is_bits = value->type && value->type->kind == TYPE_BITS;
  if (!is_bits && value->kind != VALUE_INT)
    diag_fatal(loc, "%s is neither bits nor a known integer, so bits cannot be taken from it",
               show_value(evaluator, value));
  uint32_t width = is_bits ? value->type->count : 64;
  BitsBuilder builder;
  bits_begin(&builder, evaluator, wanted.count);
  for (uint32_t i = 0, count; i < wanted.count; i += count) {
    for (count = 1; i + count < wanted.count && wanted.items[i + count] == wanted.items[i] + count;)
      count++;
    uint32_t highest = MAX(wanted.items[i], wanted.items[i + count - 1]);
    if (highest >= width)
      diag_fatal(loc, "%s has %u bits, so it has no bit %u", show_value(evaluator, value), width,
                 highest);
    bits_append(&builder, value, wanted.items[i], count);
  }
  return bits_end(&builder);
}

static void require_int(Parser *parser, const Value *value, Loc loc) {
  if (parser_known_type(value, loc, "an index")->kind != TYPE_INT)
    diag_fatal(loc, "an index must be an int, but this is a '%s'",
               show_type(&parser->evaluator, value->type));
}

// An index, or a list of them, which may be written as a range.
static const Value *parse_indices(Parser *parser, const Type *int_list) {
  Loc loc = here(parser);
  const Value *ends[2] = {parse_value(parser, NULL)};
  if (accept(parser, TOKEN_ELLIPSIS) || accept(parser, '-')) {
    Loc end_loc = here(parser);
    ends[1] = parse_value(parser, NULL);
    require_int(parser, ends[1], end_loc);
  } else if (peek(parser) == TOKEN_NUMBER) {
    if (parser->lexer.token.number > 0)
      diag_fatal(here(parser), "a range cannot have a negative end");
    ends[1] = int_value(parser->records, (int64_t)-(uint64_t)parser->lexer.token.number);
    lexer_next(&parser->lexer);
  } else if (ends[0]->type == int_list) {
    return ends[0];
  }
  require_int(parser, ends[0], loc);
  return ends[1] ? apply_now(parser, (Call){OP_INTERVAL, 2, int_list, NULL, ends}) : ends[0];
}

static const Value *join_lists(Parser *parser, const Value *left, const Value *right) {
  const Value *pair[] = {left, right};
  return left ? apply_now(parser, (Call){OP_LISTCONCAT, 2, left->type, NULL, pair}) : right;
}

// Adds the single indices above `base` on the stack to a list of indices.
static const Value *flush_indices(Parser *parser, const Value *indices, uint32_t base) {
  uint32_t count = parser->values.count - base;
  if (!count)
    return indices;
  return join_lists(parser, indices,
                    list_from(&parser->evaluator, &parser->records->int_type.type,
                              parser_pop_values(parser, base), count));
}

static const Value *parse_slice(Parser *parser, const Value *list, Loc loc) {
  if (!list->type || list->type->kind != TYPE_LIST)
    diag_fatal(loc, "%s is not a list, so it has no items to take",
               show_value(&parser->evaluator, list));
  const Type *int_list = type_list(parser->records, &parser->records->int_type.type);
  const Value *operands[] = {list, NULL};
  uint32_t base = parser->values.count;
  Operator op = OP_SLICE;
  do {
    const Value *piece = parse_indices(parser, int_list);
    if (piece->type == int_list) {
      operands[1] = join_lists(parser, flush_indices(parser, operands[1], base), piece);
    } else if (!operands[1] && parser->values.count == base && peek(parser) != ',') {
      op = OP_ELEMENT;
      operands[1] = piece;
    } else {
      vec_push(parser->arena, &parser->values, piece);
    }
  } while (accept(parser, ',') && peek(parser) != ']');
  operands[1] = flush_indices(parser, operands[1], base);
  expect(parser, ']', "',' or ']' in the slice");
  return apply_now(
      parser, (Call){op, 2, op == OP_SLICE ? list->type : list->type->element, NULL, operands});
}

static const Value *parse_field(Parser *parser, const Value *value) {
  const Symbol *name = peek_name(parser, "the name of a field after '.'");
  // A def has all of its fields; an expression has those of the classes in its type.
  const Record *def = value_record(value);
  RecordList holders = {&def, 1};
  if (!def)
    holders = value->type && value->type->kind == TYPE_RECORD
                  ? (RecordList){value->type->classes, value->type->count}
                  : (RecordList){0};
  vec_each (const Record *const, holder, holders) {
    uint32_t slot = layout_slot((*holder)->layout, name);
    if (slot == NO_SLOT)
      continue;
    OBSERVE(&parser->evaluator, observe_member(parser, value, name));
    value = apply_now(
        parser, (Call){OP_FIELD, 1, layout_field((*holder)->layout, slot)->type, name, &value});
    lexer_next(&parser->lexer);
    return value;
  }
  Spelling spelling = {.word = name->text};
  vec_each (const Record *const, holder, holders) {
    for (uint32_t slot = 0; slot < record_field_count(*holder); slot++)
      spelling_offer(&spelling, record_field_at(*holder, slot)->name);
  }
  diag_fatal(here(parser), "%s has no field '%s'%s", show_value(&parser->evaluator, value),
             name->text, spelling_hint(parser->arena, &spelling));
}

static const Value *as_string(Parser *parser, const Value *value, Loc loc) {
  const Type *string = &parser->records->string_type.type;
  return parser_known_type(value, loc, "an operand of '#'") == string
             ? value
             : apply_now(parser, (Call){OP_CAST, 1, string, NULL, &value});
}

static const Value *parse_paste(Parser *parser, const Value *left, Loc loc, const Type *expected) {
  // Nothing need follow a paste at the end of a def's name.
  bool is_trailing = peek(parser) == ':' || peek(parser) == ';' || peek(parser) == '{';
  if (left->type && left->type->kind == TYPE_LIST)
    return is_trailing ? left : join_lists(parser, left, parse_value(parser, expected));
  const Value *pair[] = {as_string(parser, left, loc), &parser->evaluator.unnamed->value};
  if (!is_trailing)
    pair[1] = as_string(parser, parse_name_value(parser, NULL), loc);
  return apply_now(parser, (Call){OP_STRCONCAT, 2, pair[0]->type, NULL, pair});
}

const Value *parse_suffixes(Parser *parser, const Value *value, Loc loc, const Type *expected,
                            bool is_name) {
  for (;;) {
    Loc suffix_loc = here(parser);
    if (accept(parser, '.'))
      value = parse_field(parser, value);
    else if (accept(parser, '#'))
      value = parse_paste(parser, value, suffix_loc, expected);
    else if (accept(parser, '['))
      value = parse_slice(parser, value, loc);
    // After the name of a def, a brace begins its body.
    else if (!is_name && accept(parser, '{'))
      value = parse_bit_selection(parser, value, suffix_loc);
    else
      return value;
  }
}
