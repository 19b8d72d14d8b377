// Types and values, apart from operators.
#include "observer.h"

#include "ctblgen/support/text.h"

const Type *parse_type(Parser *parser) {
  Records *records = parser->records;
  Token token = parser->lexer.token;
  if (accept(parser, KEYWORD_STRING) || accept(parser, KEYWORD_CODE))
    return &records->string_type.type;
  if (accept(parser, KEYWORD_BIT))
    return &records->bit_type.type;
  if (accept(parser, KEYWORD_INT))
    return &records->int_type.type;
  if (accept(parser, KEYWORD_DAG))
    return &records->dag_type.type;
  if (accept(parser, KEYWORD_BITS)) {
    expect(parser, '<', "'<' after 'bits'");
    token = parser->lexer.token;
    expect(parser, TOKEN_NUMBER, "the number of bits");
    if (token.number < 0 || token.number > BITS_WIDEST)
      diag_fatal(token.loc, "the number of bits must be from 0 to the limit of %u", BITS_WIDEST);
    expect(parser, '>', "'>' after the number of bits");
    return type_bits(records, (uint32_t)token.number);
  }
  if (accept(parser, KEYWORD_LIST)) {
    expect(parser, '<', "'<' after 'list'");
    nest(parser);
    const Type *element = parse_type(parser);
    parser->depth--;
    expect(parser, '>', "'>' after the list's type");
    return type_list(records, element);
  }
  const Symbol *name = peek_name(parser, "a type");
  OBSERVE(&parser->evaluator, observe_type(parser, name));
  const Type *type = name->meanings && name->meanings->alias
                         ? name->meanings->alias
                         : parser_find_class(parser, name, token.loc)->type;
  lexer_next(&parser->lexer);
  return type;
}

const Type *parser_known_type(const Value *value, Loc loc, const char *role) {
  if (!value->type)
    diag_fatal(loc, "%s needs a type, so it cannot be '?'", role);
  return value->type;
}

const Value *const *parser_pop_values(Parser *parser, uint32_t base) {
  uint32_t count = parser->values.count - base;
  const Value **items = temp_values(&parser->evaluator, count);
  for (uint32_t i = 0; i < count; i++)
    items[i] = parser->values.items[base + i];
  parser->values.count = base;
  return items;
}

static int64_t range_bound(Parser *parser, const Value *value) {
  if (value->kind != VALUE_INT)
    diag_fatal(here(parser), "a range needs a known integer, but got %s",
               show_value(&parser->evaluator, value));
  return ((const Number *)value)->number;
}

void parse_range(Parser *parser, IndexVec *numbers, const Value *first) {
  int64_t from = range_bound(parser, first ? first : parse_value(parser, NULL)), to = from;
  if (from >= 0 && (accept(parser, TOKEN_ELLIPSIS) || accept(parser, '-'))) {
    to = range_bound(parser, parse_value(parser, NULL));
  } else if (from >= 0 && peek(parser) == TOKEN_NUMBER) {
    // In `7-0` the dash was read as the sign of the second number.
    to = (int64_t)-(uint64_t)parser->lexer.token.number;
    lexer_next(&parser->lexer);
  }
  if (from < 0 || to < 0)
    diag_fatal(here(parser), "a range cannot have a negative end");
  uint64_t count = (uint64_t)(MAX(from, to) - MIN(from, to)) + 1;
  if (count + numbers->count > MOST_LIST_ITEMS)
    eval_over_limit(&parser->evaluator, "items in a range", MOST_LIST_ITEMS);
  if (MAX(from, to) > UINT32_MAX)
    diag_fatal(here(parser), "the ends of this range must fit in 32 bits");
  if (numbers->count + count > numbers->capacity) {
    const uint32_t *old = numbers->items;
    numbers->capacity = (uint32_t)(2 * (numbers->count + count));
    numbers->items = temp_alloc(&parser->evaluator, numbers->capacity * sizeof *old);
    if (old)
      memcpy(numbers->items, old, numbers->count * sizeof *old);
  }
  for (int64_t i = 0; i < (int64_t)count; i++)
    numbers->items[numbers->count++] = (uint32_t)(from < to ? from + i : from - i);
}

IndexVec parse_bit_list(Parser *parser, int close) {
  IndexVec numbers = {0};
  do
    parse_range(parser, &numbers, NULL);
  while (accept(parser, ','));
  expect(parser, close, close == '}' ? "'}' after the range" : "'>' after the range");
  for (uint32_t low = 0, high = numbers.count - 1; low < high; low++, high--) {
    uint32_t held = numbers.items[low];
    numbers.items[low] = numbers.items[high];
    numbers.items[high] = held;
  }
  return numbers;
}

// Pushes the values up to `close`, which is consumed. Only a list may end with a comma.
static inline void parse_items(Parser *parser, const Type *expected, int close) {
  if (peek(parser) != close) {
    do
      vec_push(parser->arena, &parser->values, parse_value(parser, expected));
    while (accept(parser, ',') && peek(parser) != ']');
  }
  expect(parser, close, close == ']' ? "',' or ']' in the list" : "',' or '}' in the bits");
}

// Whether an item of `{ ... }` gives all of its bits, rather than being cast to one.
static bool spreads(const Value *item) {
  return item->kind == VALUE_BITS ||
         (item->kind == VALUE_VARIABLE && item->type->kind == TYPE_BITS);
}

static NO_INLINE const Value *parse_bits(Parser *parser, Loc loc) {
  Evaluator *evaluator = &parser->evaluator;
  uint32_t base = parser->values.count, width = 0;
  parse_items(parser, NULL, '}');
  uint32_t count = parser->values.count - base;
  const Value *const *items = parser_pop_values(parser, base);
  for (uint32_t i = 0; i < count && width <= BITS_WIDEST; i++)
    width += spreads(items[i]) ? items[i]->type->count : 1;
  BitsBuilder builder;
  bits_begin(&builder, evaluator, width);
  while (count--) {
    const Value *item = items[count];
    const Value *bit =
        spreads(item) ? item : value_cast(evaluator, item, &parser->records->bit_type.type);
    if (!bit)
      diag_fatal(loc, "%s cannot be one of these bits", show_value(evaluator, item));
    if (spreads(item))
      bits_append(&builder, item, 0, item->type->count);
    else
      bits_append_bit(&builder, bit);
  }
  return bits_end(&builder);
}

static _Noreturn void reject_list(Parser *parser, const Type *found, const Type *wanted) {
  diag_fatal(here(parser), "this list mixes items of type '%s' with type '%s'",
             show_type(&parser->evaluator, found), show_type(&parser->evaluator, wanted));
}

static const Value *parse_list(Parser *parser, const Type *expected) {
  if (UNLIKELY(expected && expected->kind != TYPE_LIST))
    diag_fatal(here(parser), "expected a '%s', but found a list",
               show_type(&parser->evaluator, expected));
  const Type *wanted = expected ? expected->element : NULL, *stated = NULL, *element = NULL;
  uint32_t base = parser->values.count;
  parse_items(parser, wanted, ']');
  if (accept(parser, '<')) {
    stated = parse_type(parser);
    expect(parser, '>', "'>' after the list's type");
  }
  for (uint32_t i = base; i < parser->values.count; i++) {
    const Type *type = parser->values.items[i]->type;
    if (!type || type == element)
      continue;
    const Type *common = element ? type_common(parser->records, element, type) : type;
    if (!common)
      reject_list(parser, type, element);
    element = common;
  }
  if (stated && element && !type_converts(element, stated))
    reject_list(parser, element, stated);
  element = stated ? stated : element ? element : wanted;
  if (!element)
    diag_fatal(here(parser), "the type of this list is not known; write it as in []<int>");
  if (wanted && element != wanted && !type_converts(element, wanted))
    diag_fatal(here(parser), "this list holds items of type '%s', but '%s' is needed",
               show_type(&parser->evaluator, element), show_type(&parser->evaluator, wanted));
  uint32_t count = parser->values.count - base;
  parser->values.count = base;
  return list_from(&parser->evaluator, element, count ? parser->values.items + base : NULL, count);
}

static const Value *parse_dag_name(Parser *parser) {
  const Symbol *name = parser->lexer.token.symbol;
  expect(parser, TOKEN_DOLLAR_NAME, "a $name after ':'");
  return &name->value;
}

static const Value *parse_dag(Parser *parser) {
  const Token *token = &parser->lexer.token;
  if (token->kind != TOKEN_NAME && token->kind != '?' &&
      !(token->kind == '[' && parser->release->list_dag_operators) &&
      !(token->kind == TOKEN_OPERATOR &&
        (token->number == OP_CAST || token->number == OP_GETDAGOP)))
    parser_unexpected(parser, "the name of the dag's operator");
  const Value *op = parse_value(parser, NULL);
  const char *name = accept(parser, ':') ? value_text(parse_dag_name(parser)) : NULL;
  uint32_t base = parser->values.count;
  for (bool more = peek(parser) != ')'; more; more = accept(parser, ',')) {
    bool is_bare = peek(parser) == TOKEN_DOLLAR_NAME;
    vec_push(parser->arena, &parser->values,
             is_bare ? &parser->records->unset : parse_value(parser, NULL));
    vec_push(parser->arena, &parser->values,
             is_bare || accept(parser, ':') ? parse_dag_name(parser) : NULL);
  }
  expect(parser, ')', "',' or ')' in the dag");
  Dag *dag = new_dag(&parser->evaluator, op, name, (parser->values.count - base) / 2);
  for (uint32_t i = 0; i < dag->count; i++) {
    const Value **pair = &parser->values.items[base + 2 * i];
    dag->items[i] = (DagArg){pair[0], value_text(pair[1])};
  }
  parser->values.count = base;
  return seal_dag(&parser->evaluator, dag);
}

static inline const Value *parse_word(Parser *parser, Symbol *name, Loc loc, bool is_name) {
  // The name of a named argument.
  if (peek(parser) == '=')
    return &name->value;
  if (peek(parser) == '<')
    return parse_instance(parser, name, loc);
  OBSERVE(&parser->evaluator, observe_word(parser, name, loc, is_name));
  const Value *value = parser_find_in_blocks(parser, name);
  if (value || is_name)
    return value ? value : &name->value;
  value = parser_find_global(name);
  if (LIKELY(value))
    return value;
  // A def may name itself, but it can be looked up only once it is whole.
  const Draft *draft = parser->context.draft;
  if (!draft || draft->class || parser->context.multiclass || draft->name != &name->value)
    parser_reject_name(parser, name, loc);
  return new_operation(&parser->evaluator,
                       &(Call){OP_CAST, 1, draft->layout->type, NULL, &draft->name});
}

// Strings that follow each other are one.
static const Value *parse_string(Parser *parser, Symbol *first) {
  if (LIKELY(peek(parser) != TOKEN_STRING))
    return &first->value;
  Out *text = &parser->evaluator.text;
  text->length = 0;
  out_bytes(text, first->text, first->length);
  for (; peek(parser) == TOKEN_STRING; lexer_next(&parser->lexer))
    out_bytes(text, parser->lexer.token.symbol->text, parser->lexer.token.symbol->length);
  return evaluator_take_text(&parser->evaluator, false);
}

static inline const Value *parse_primary(Parser *parser, const Type *expected, bool is_name) {
  Records *records = parser->records;
  const Token *token = &parser->lexer.token;
  Symbol *symbol = token->symbol;
  Loc loc = token->loc;
  const Value *value;
  switch (token->kind) {
  case TOKEN_OPERATOR:
    return parse_operator(parser, expected);
  case TOKEN_NAME:
    lexer_next(&parser->lexer);
    return parse_word(parser, symbol, loc, is_name);
  case TOKEN_STRING:
    lexer_next(&parser->lexer);
    return parse_string(parser, symbol);
  case '[':
    lexer_next(&parser->lexer);
    return parse_list(parser, expected);
  case '(':
    lexer_next(&parser->lexer);
    return parse_dag(parser);
  case '{':
    lexer_next(&parser->lexer);
    return parse_bits(parser, loc);
  case TOKEN_NUMBER:
    value = int_value(records, token->number);
    break;
  case TOKEN_BINARY:
    value = bits_from(&parser->evaluator, int_value(records, token->number), token->width);
    break;
  case KEYWORD_TRUE:
  case KEYWORD_FALSE:
    value = int_value(records, token->kind == KEYWORD_TRUE);
    break;
  case TOKEN_CODE:
    value = make_code(records, symbol);
    break;
  case '?':
    value = &records->unset;
    break;
  default:
    parser_unexpected(parser, "a value");
  }
  lexer_next(&parser->lexer);
  return value;
}

static inline const Value *parse_any(Parser *parser, const Type *expected, bool is_name) {
  Loc loc = here(parser);
  nest(parser);
  const Value *value = parse_primary(parser, expected, is_name);
  int next = peek(parser);
  if (next == '.' || next == '#' || next == '[' || next == '{')
    value = parse_suffixes(parser, value, loc, expected, is_name);
  parser->depth--;
  return value;
}

const Value *parse_value(Parser *parser, const Type *expected) {
  return parse_any(parser, expected, false);
}

const Value *parse_name_value(Parser *parser, const Type *expected) {
  return parse_any(parser, expected, true);
}
