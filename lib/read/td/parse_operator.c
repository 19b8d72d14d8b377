// The operators that begin with "!". Most are described by a table of what they take and give.
#include "observer.h"

// What an operand may be.
typedef enum Takes {
  TAKES_NOTHING,
  TAKES_ANY,
  TAKES_TYPED,
  TAKES_RESULT, // Anything, read with the type that is expected of the whole operator.
  // These are parsed expecting a type, to or from which the operand's own must convert.
  TAKES_LIKE_INT,
  TAKES_LIKE_STRING,
  TAKES_LIKE_DAG,
  TAKES_LIKE_RECORD,
  TAKES_LIKE_EARLIER, // The earlier operands, or else the list that is expected of the whole.
  // These are parsed expecting no type, and checked afterwards.
  TAKES_INT,
  TAKES_STRING,
  TAKES_LIST,
  TAKES_SIZED,
  TAKES_ORDERED,
  TAKES_EQUATABLE,
  TAKES_JOINABLE,
  TAKES_KEY,
  TAKES_RANGE_START,
  // These may also be unset.
  TAKES_INT_OR_UNSET,
  TAKES_STRING_OR_UNSET,
  TAKES_LIST_OR_UNSET,
  TAKES_NAMES_OR_UNSET,
} Takes;

static const char *const descriptions[] = {
    [TAKES_LIKE_EARLIER] = "a list",
    [TAKES_INT] = "an int",
    [TAKES_STRING] = "a string",
    [TAKES_LIST] = "a list",
    [TAKES_SIZED] = "a list, a string or a dag",
    [TAKES_ORDERED] = "a number or a string",
    [TAKES_EQUATABLE] = "a number, a string or a record",
    [TAKES_JOINABLE] = "a list of strings or numbers",
    [TAKES_KEY] = "an int or a string",
    [TAKES_RANGE_START] = "an int or a list",
    [TAKES_INT_OR_UNSET] = "an int",
    [TAKES_STRING_OR_UNSET] = "a string",
    [TAKES_LIST_OR_UNSET] = "a list",
    [TAKES_NAMES_OR_UNSET] = "a list of strings",
};

typedef enum Gives { GIVES_OTHER, GIVES_BIT, GIVES_INT, GIVES_STRING, GIVES_DAG } Gives;

typedef struct Form {
  Gives gives;
  Takes takes[3];
  uint8_t optional; // How many of the last operands may be left out.
  bool chains;      // It takes any number of operands from two, and nests them to the right.
  bool is_strict;   // What it gives is checked against what is expected before its operands are.
} Form;

#define NUMERIC {GIVES_INT, {TAKES_LIKE_INT, TAKES_LIKE_INT}, .is_strict = true}
#define CHAIN(gives, takes) {gives, {takes, takes}, .chains = true, .is_strict = true}
#define STRICT(gives, first, second) {gives, {first, second}, .is_strict = true}

static const Form forms[OPERATOR_COUNT] = {
    [OP_ADD] = CHAIN(GIVES_INT, TAKES_LIKE_INT),
    [OP_MUL] = CHAIN(GIVES_INT, TAKES_LIKE_INT),
    [OP_AND] = CHAIN(GIVES_INT, TAKES_LIKE_INT),
    [OP_OR] = CHAIN(GIVES_INT, TAKES_LIKE_INT),
    [OP_XOR] = CHAIN(GIVES_INT, TAKES_LIKE_INT),
    [OP_STRCONCAT] = CHAIN(GIVES_STRING, TAKES_LIKE_STRING),
    [OP_CON] = CHAIN(GIVES_DAG, TAKES_LIKE_DAG),
    [OP_LISTCONCAT] = CHAIN(GIVES_OTHER, TAKES_LIKE_EARLIER),
    [OP_SUB] = NUMERIC,
    [OP_DIV] = NUMERIC,
    [OP_SHL] = NUMERIC,
    [OP_SRA] = NUMERIC,
    [OP_SRL] = NUMERIC,
    [OP_EQ] = STRICT(GIVES_BIT, TAKES_EQUATABLE, TAKES_LIKE_EARLIER),
    [OP_NE] = STRICT(GIVES_BIT, TAKES_EQUATABLE, TAKES_LIKE_EARLIER),
    [OP_LE] = STRICT(GIVES_BIT, TAKES_ORDERED, TAKES_LIKE_EARLIER),
    [OP_LT] = STRICT(GIVES_BIT, TAKES_ORDERED, TAKES_LIKE_EARLIER),
    [OP_GE] = STRICT(GIVES_BIT, TAKES_ORDERED, TAKES_LIKE_EARLIER),
    [OP_GT] = STRICT(GIVES_BIT, TAKES_ORDERED, TAKES_LIKE_EARLIER),
    [OP_MATCH] = STRICT(GIVES_BIT, TAKES_LIKE_STRING, TAKES_LIKE_STRING),
    [OP_INTERLEAVE] = STRICT(GIVES_STRING, TAKES_JOINABLE, TAKES_STRING),
    [OP_LISTSPLAT] = STRICT(GIVES_OTHER, TAKES_TYPED, TAKES_INT),
    [OP_LISTREMOVE] = STRICT(GIVES_OTHER, TAKES_LIKE_EARLIER, TAKES_LIKE_EARLIER),
    [OP_SETDAGOP] = STRICT(GIVES_DAG, TAKES_LIKE_DAG, TAKES_LIKE_RECORD),
    [OP_SETDAGOPNAME] = STRICT(GIVES_DAG, TAKES_LIKE_DAG, TAKES_LIKE_STRING),
    [OP_GETDAGARG] = STRICT(GIVES_OTHER, TAKES_LIKE_DAG, TAKES_ORDERED),
    [OP_GETDAGNAME] = STRICT(GIVES_STRING, TAKES_LIKE_DAG, TAKES_LIKE_INT),
    [OP_NOT] = {GIVES_INT, {TAKES_ANY}},
    [OP_LOGTWO] = {GIVES_INT, {TAKES_ANY}},
    [OP_CAST] = {GIVES_OTHER, {TAKES_ANY}},
    [OP_ISA] = {GIVES_INT, {TAKES_ANY}},
    [OP_EXISTS] = {GIVES_INT, {TAKES_STRING}},
    [OP_INSTANCES] = {GIVES_OTHER, {TAKES_STRING}, .optional = 1},
    [OP_INITIALIZED] = {GIVES_INT, {TAKES_ANY}},
    [OP_SIZE] = {GIVES_INT, {TAKES_SIZED}},
    [OP_EMPTY] = {GIVES_INT, {TAKES_SIZED}},
    [OP_TOLOWER] = {GIVES_STRING, {TAKES_ANY}},
    [OP_TOUPPER] = {GIVES_STRING, {TAKES_ANY}},
    [OP_REPR] = {GIVES_STRING, {TAKES_ANY}},
    [OP_HEAD] = {GIVES_OTHER, {TAKES_LIST}},
    [OP_TAIL] = {GIVES_OTHER, {TAKES_LIST}},
    [OP_LISTFLATTEN] = {GIVES_OTHER, {TAKES_LIST}},
    [OP_GETDAGOP] = {GIVES_OTHER, {TAKES_ANY}},
    [OP_GETDAGOPNAME] = {GIVES_STRING, {TAKES_ANY}},
    [OP_IF] = {GIVES_OTHER, {TAKES_ANY, TAKES_RESULT, TAKES_RESULT}},
    [OP_SUBST] = {GIVES_OTHER, {TAKES_ANY, TAKES_RESULT, TAKES_RESULT}},
    [OP_RANGE] = {GIVES_OTHER, {TAKES_RANGE_START, TAKES_INT, TAKES_INT}, .optional = 2},
    [OP_DAG] = {GIVES_DAG, {TAKES_ANY, TAKES_LIST_OR_UNSET, TAKES_NAMES_OR_UNSET}},
    [OP_SETDAGARG] = {GIVES_DAG, {TAKES_ANY, TAKES_KEY, TAKES_ANY}},
    [OP_SETDAGNAME] = {GIVES_DAG, {TAKES_ANY, TAKES_KEY, TAKES_STRING_OR_UNSET}},
    [OP_SUBSTR] = {GIVES_STRING,
                   {TAKES_STRING_OR_UNSET, TAKES_INT_OR_UNSET, TAKES_INT_OR_UNSET},
                   .optional = 1,
                   .is_strict = true},
    [OP_FIND] = {GIVES_INT,
                 {TAKES_STRING_OR_UNSET, TAKES_STRING_OR_UNSET, TAKES_INT_OR_UNSET},
                 .optional = 1,
                 .is_strict = true},
};

// An operator that is being read.
typedef struct Reading {
  Parser *parser;
  Operator op;
  const char *name;
  Loc loc;
  const Type *expected; // Of the whole; may be NULL.
  const Type *earlier;  // What the operands so far have in common.
} Reading;

static bool is_taken(Takes takes, const Type *type) {
  bool is_list = type->kind == TYPE_LIST, is_string = type->kind == TYPE_STRING;
  switch (takes) {
  case TAKES_INT:
  case TAKES_INT_OR_UNSET:
    return type->kind == TYPE_INT;
  case TAKES_STRING:
  case TAKES_STRING_OR_UNSET:
    return is_string;
  case TAKES_LIKE_EARLIER:
  case TAKES_LIST:
  case TAKES_LIST_OR_UNSET:
    return is_list;
  case TAKES_NAMES_OR_UNSET:
    return is_list && type->element->kind == TYPE_STRING;
  case TAKES_SIZED:
    return is_list || is_string || type->kind == TYPE_DAG;
  case TAKES_ORDERED:
    return is_string || type_is_numeric(type);
  case TAKES_EQUATABLE:
    return is_string || type_is_numeric(type) || type->kind == TYPE_RECORD;
  case TAKES_JOINABLE:
    return is_list && is_taken(TAKES_ORDERED, type->element);
  case TAKES_KEY:
    return is_string || type->kind == TYPE_INT;
  case TAKES_RANGE_START:
    return is_list || type->kind == TYPE_INT;
  default:
    return true;
  }
}

static bool may_be_unset(Takes takes) {
  return takes == TAKES_INT_OR_UNSET || takes == TAKES_STRING_OR_UNSET ||
         takes == TAKES_LIST_OR_UNSET || takes == TAKES_NAMES_OR_UNSET;
}

// The type that an operand is parsed with, which gives a list such as `[]` its type; or NULL.
static const Type *type_in_mind(const Reading *reading, Takes takes) {
  Records *records = reading->parser->records;
  return takes == TAKES_RESULT         ? reading->expected
         : takes == TAKES_LIKE_INT     ? &records->int_type.type
         : takes == TAKES_LIKE_STRING  ? &records->string_type.type
         : takes == TAKES_LIKE_DAG     ? &records->dag_type.type
         : takes == TAKES_LIKE_RECORD  ? &records->any_record_type.type
         : takes == TAKES_LIKE_EARLIER ? (reading->earlier ? reading->earlier : reading->expected)
                                       : NULL;
}

static const Value *parse_operand(Reading *reading, Takes takes) {
  Parser *parser = reading->parser;
  Evaluator *evaluator = &parser->evaluator;
  const Type *in_mind = type_in_mind(reading, takes);
  Loc loc = here(parser);
  const Value *value = parse_value(parser, in_mind);
  if (takes == TAKES_ANY || takes == TAKES_RESULT || (!value->type && may_be_unset(takes)))
    return value;
  if (!value->type)
    diag_fatal(reading->loc, "an operand of !%s needs a type, so it cannot be '?'", reading->name);
  reading->earlier = in_mind ? type_common(parser->records, in_mind, value->type) : value->type;
  if (!reading->earlier)
    diag_fatal(loc, "!%s needs a '%s' here, but this is a '%s'", reading->name,
               show_type(evaluator, in_mind), show_type(evaluator, value->type));
  if (!in_mind && !is_taken(takes, value->type))
    diag_fatal(loc, "!%s needs %s here, but this is a '%s'", reading->name, descriptions[takes],
               show_type(evaluator, value->type));
  return value;
}

static void check_result(const Reading *reading, const Type *type) {
  Evaluator *evaluator = &reading->parser->evaluator;
  if (reading->expected && !type_converts(type, reading->expected))
    diag_fatal(reading->loc, "!%s gives a '%s', but a '%s' is needed here", reading->name,
               show_type(evaluator, type), show_type(evaluator, reading->expected));
}

// The type of a choice among values, some of which may be unset.
static const Type *choice_type(const Reading *reading, const Value *const *items, uint32_t count,
                               uint32_t stride) {
  Parser *parser = reading->parser;
  const Type *type = NULL;
  for (uint32_t i = 1; i < count; i += stride) {
    const Type *own = items[i]->type;
    const Type *common = type && own ? type_common(parser->records, type, own) : type ? type : own;
    if (own && !common)
      diag_fatal(here(parser), "the choices of !%s have the unrelated types '%s' and '%s'",
                 reading->name, show_type(&parser->evaluator, type),
                 show_type(&parser->evaluator, own));
    type = common;
  }
  if (!type)
    diag_fatal(here(parser), "!%s needs a choice other than '?' to give it a type", reading->name);
  return type;
}

// The type that !head, !tail or !listflatten gives. A list that is spelt out goes by its first
// item.
static const Type *list_part_type(const Reading *reading, const Value *value) {
  const List *list = value_list(value);
  if (list && !list->count)
    diag_fatal(reading->loc, "!%s is given an empty list", reading->name);
  const Type *item = list ? parser_known_type(list->items[0], reading->loc, "the first item")
                          : value->type->element;
  return reading->op == OP_HEAD || (reading->op == OP_LISTFLATTEN && item->kind == TYPE_LIST)
             ? item
             : type_list(reading->parser->records, item);
}

// Fills in the operands of !range(end), !range(list) and !range(start, end).
static void complete_range(const Reading *reading, Call *call, const Value **items) {
  Records *records = reading->parser->records;
  if (items[0]->type->kind == TYPE_LIST) {
    if (call->count > 1)
      diag_fatal(reading->loc, "!range takes nothing more after a list");
    items[0] = apply_now(reading->parser, (Call){OP_SIZE, 1, &records->int_type.type, NULL, items});
  }
  if (call->count == 1) {
    items[1] = items[0];
    items[0] = int_value(records, 0);
  }
  if (call->count < 3)
    items[2] = int_value(records, 1);
  call->count = 3;
  call->type = type_list(records, &records->int_type.type);
}

// Works out the type, and the operands that were left out, where the table cannot say.
static void complete_call(const Reading *reading, Call *call, const Value **items) {
  Records *records = reading->parser->records;
  switch (call->op) {
  case OP_LISTCONCAT:
  case OP_LISTREMOVE:
    call->type = reading->earlier;
    if (call->type->kind != TYPE_LIST)
      diag_fatal(reading->loc, "!%s takes lists", reading->name);
    break;
  case OP_LISTSPLAT:
    call->type = type_list(records, items[0]->type);
    check_result(reading, call->type);
    break;
  case OP_HEAD:
  case OP_TAIL:
  case OP_LISTFLATTEN:
    call->type = list_part_type(reading, items[0]);
    break;
  case OP_IF:
    call->type = choice_type(reading, items, 3, 1);
    break;
  case OP_SUBST:
    call->type = parser_known_type(items[2], here(reading->parser), "the last operand of !subst");
    break;
  case OP_RANGE:
    complete_range(reading, call, items);
    break;
  case OP_DAG:
    if (!items[1]->type && !items[2]->type)
      diag_fatal(reading->loc, "!dag needs its arguments or their names, but both are '?'");
    break;
  case OP_INSTANCES:
    if (!call->count)
      items[call->count++] = make_string(records, ".*", 2);
    break;
  case OP_SUBSTR:
  case OP_FIND:
    if (call->count == 2)
      items[call->count++] = int_value(records, call->op == OP_FIND ? 0 : INT64_MAX);
    break;
  default:
    break;
  }
}

// Starts a call with what the table says of its type, or with the `<type>` after its name.
static Call begin_call(const Reading *reading) {
  Parser *parser = reading->parser;
  Records *records = parser->records;
  Operator op = reading->op;
  const TypeInfo *const given[] = {[GIVES_BIT] = &records->bit_type,
                                   [GIVES_INT] = &records->int_type,
                                   [GIVES_STRING] = &records->string_type,
                                   [GIVES_DAG] = &records->dag_type};
  Call call = {op, 0, (const Type *)given[forms[op].gives]};
  if (op == OP_GETDAGOP && peek(parser) != '<') {
    call.type = &records->any_record_type.type;
  } else if (op == OP_CAST || op == OP_ISA || op == OP_EXISTS || op == OP_INSTANCES ||
             op == OP_GETDAGARG || op == OP_GETDAGOP) {
    expect(parser, '<', "'<' and a type");
    if (peek(parser) == KEYWORD_CODE)
      diag_fatal(here(parser), "an operator cannot name the type 'code'; write 'string'");
    const Type *stated = parse_type(parser);
    expect(parser, '>', "'>' after the type");
    if (op == OP_GETDAGOP && stated->kind != TYPE_RECORD)
      diag_fatal(here(parser), "the type of !getdagop must be a class");
    if (call.type)
      call.subject = stated;
    else
      call.type = op == OP_INSTANCES ? type_list(records, stated) : stated;
  }
  if (forms[op].is_strict && call.type)
    check_result(reading, call.type);
  return call;
}

// An operator may span many lines, so the place where its operands go wrong gets a note.
static _Noreturn void reject_count(const Reading *reading, bool has_too_many, uint32_t count,
                                   Loc end) {
  diag_error(reading->loc, "!%s %s %u operand%s", reading->name,
             has_too_many ? "takes at most" : "needs", count, count == 1 ? "" : "s");
  diag_note(end, has_too_many ? "one more follows this comma" : "its operands end here");
  diag_stop();
}

static const Value *parse_by_form(Reading *reading) {
  Parser *parser = reading->parser;
  const Form *form = &forms[reading->op];
  Call call = begin_call(reading);
  uint32_t most = form->takes[2] ? 3 : form->takes[1] ? 2 : 1, base = parser->values.count;
  expect(parser, '(', "'(' after the operator");
  Loc end = here(parser);
  for (bool more = peek(parser) != ')' || form->optional < most; more; more = accept(parser, ',')) {
    if (call.count == most && !form->chains)
      reject_count(reading, true, most, end);
    vec_push(parser->arena, &parser->values,
             parse_operand(reading, form->takes[MIN(call.count, most - 1)]));
    call.count++;
    end = here(parser);
  }
  expect(parser, ')', "',' or ')' after an operand");
  if (call.count < most - form->optional)
    reject_count(reading, false, most - form->optional, end);
  // There is room for the operands that were left out.
  vec_reserve(parser->arena, &parser->values, base + 3);
  const Value **items = parser->values.items + base;
  complete_call(reading, &call, items);
  for (; form->chains && call.count > 2; call.count--)
    items[call.count - 2] =
        apply_now(parser, (Call){call.op, 2, call.type, NULL, items + call.count - 2});
  call.items = items;
  parser->values.count = base;
  return apply_now(parser, call);
}

// The !cond of the conditions and values above `base` on the parser's stack.
static const Value *apply_cond(const Reading *reading, uint32_t base) {
  Parser *parser = reading->parser;
  uint32_t count = parser->values.count - base;
  const Value *const *items = parser_pop_values(parser, base);
  return apply_now(parser,
                   (Call){OP_COND, count, choice_type(reading, items, count, 2), NULL, items});
}

static const Value *parse_cond(const Reading *reading) {
  Parser *parser = reading->parser;
  uint32_t base = parser->values.count;
  expect(parser, '(', "'(' after !cond");
  while (!accept(parser, ')')) {
    vec_push(parser->arena, &parser->values, parse_value(parser, NULL));
    expect(parser, ':', "':' after the condition");
    vec_push(parser->arena, &parser->values, parse_value(parser, reading->expected));
    if (peek(parser) != ')')
      expect(parser, ',', "',' or ')' after the value");
  }
  return apply_cond(reading, base);
}

// `!switch(key, a: x, b: y, z)` is `!cond(!eq(key, a): x, !eq(key, b): y, true: z)`.
static const Value *parse_switch(const Reading *reading) {
  Parser *parser = reading->parser;
  Records *records = parser->records;
  uint32_t base = parser->values.count;
  expect(parser, '(', "'(' after !switch");
  const Value *pair[2] = {parse_value(parser, NULL)};
  const Type *key_type = pair[0]->type;
  for (;;) {
    expect(parser, ',', "',' and then another case or the default value");
    Loc loc = here(parser);
    pair[1] = parse_value(parser, NULL);
    if (accept(parser, ')'))
      break;
    expect(parser, ':', "':' after a case, or ')' after the default value");
    const Type *own = pair[1]->type, *earlier = key_type;
    key_type = earlier && own ? type_common(records, earlier, own) : earlier ? earlier : own;
    if (own && !key_type)
      diag_fatal(loc, "this case is a '%s', but the key of !switch is a '%s'",
                 show_type(&parser->evaluator, own), show_type(&parser->evaluator, earlier));
    vec_push(parser->arena, &parser->values,
             apply_now(parser, (Call){OP_EQ, 2, &records->bit_type.type, NULL, pair}));
    vec_push(parser->arena, &parser->values, parse_value(parser, reading->expected));
  }
  if (parser->values.count == base)
    diag_fatal(reading->loc, "!switch needs at least one case before its default value");
  const Value *converted =
      reading->expected ? value_convert(&parser->evaluator, pair[1], reading->expected) : NULL;
  vec_push(parser->arena, &parser->values, int_value(records, 1));
  vec_push(parser->arena, &parser->values, converted ? converted : pair[1]);
  return apply_cond(reading, base);
}

// Reads the name of a variable that an operator binds, and the comma after it.
static const Value *parse_bound_name(const Reading *reading) {
  Parser *parser = reading->parser;
  Loc loc = here(parser);
  Symbol *name = expect_name(parser, "the name of a variable");
  const Local *local = parser_find_local(parser, name);
  const Draft *draft = parser->context.draft;
  if ((local && local->kind == LOCAL_OPERATOR) ||
      (draft && layout_slot(draft->layout, name) != NO_SLOT))
    diag_fatal(loc, "'%s' is already a field or variable, so !%s cannot use the name", name->text,
               reading->name);
  expect(parser, ',', "',' after the variable");
  return &name->value;
}

// Reads the last operand, in which `count` variables are known.
static const Value *parse_body(const Reading *reading, const Value *const *names,
                               const Type *const *types, uint32_t count, const Type *expected) {
  Parser *parser = reading->parser;
  Context outside;
  parser_enter_block(parser, &outside);
  Draft stand_in = {.name = &parser->evaluator.unnamed->value,
                    .layout = &parser->records->empty_layout,
                    .locs = &(LocChain){reading->loc}};
  if (!parser->context.draft)
    parser->context.draft = &stand_in;
  parser->context.in_operator = true;
  for (uint32_t i = 0; i < count; i++) {
    Symbol *name = value_symbol(names[i]);
    parser_add_local(parser, name, &local_variable(&parser->evaluator, name, types[i])->value,
                     LOCAL_OPERATOR, reading->loc);
  }
  const Value *body = parse_value(parser, expected);
  parser_leave_block(parser, &outside);
  expect(parser, ')', "')' after the last operand");
  return body;
}

// !foreach, !filter and !sort.
static const Value *parse_foreach(Reading *reading) {
  Parser *parser = reading->parser;
  Records *records = parser->records;
  Operator op = reading->op;
  expect(parser, '(', "'(' after the operator");
  const Value *items[3] = {parse_bound_name(reading)};
  items[1] = parse_operand(reading, op == OP_FOREACH ? TAKES_TYPED : TAKES_LIST);
  expect(parser, ',', "',' after the list");
  const Type *type = items[1]->type, *expected = reading->expected;
  if (type->kind != TYPE_LIST && type->kind != TYPE_DAG)
    diag_fatal(here(parser), "!foreach needs a list or a dag, but this is a '%s'",
               show_type(&parser->evaluator, type));
  if (expected && expected->kind != type->kind)
    check_result(reading, type);
  const Type *item = type->kind == TYPE_LIST ? type->element : type;
  items[2] = parse_body(reading, items, &item, 1,
                        !expected || op == OP_SORT ? NULL
                        : op == OP_FILTER          ? &records->int_type.type
                                                   : expected->element);
  if (op == OP_FOREACH && type->kind == TYPE_LIST)
    type = type_list(records,
                     parser_known_type(items[2], here(parser), "the last operand of !foreach"));
  return apply_now(parser, (Call){op, 3, type, NULL, items});
}

static const Value *parse_foldl(Reading *reading) {
  Parser *parser = reading->parser;
  const Value *items[5];
  expect(parser, '(', "'(' after !foldl");
  items[0] = parse_operand(reading, TAKES_TYPED);
  expect(parser, ',', "',' after the starting value");
  items[1] = parse_operand(reading, TAKES_LIST);
  expect(parser, ',', "',' after the list");
  items[2] = parse_bound_name(reading);
  items[3] = parse_bound_name(reading);
  const Type *types[] = {items[0]->type, items[1]->type->element};
  Loc loc = here(parser);
  items[4] = parse_body(reading, items + 2, types, 2, NULL);
  if (parser_known_type(items[4], loc, "the last operand of !foldl") != types[0])
    diag_fatal(loc, "!foldl starts with a '%s', but this gives a '%s'",
               show_type(&parser->evaluator, types[0]),
               show_type(&parser->evaluator, items[4]->type));
  return apply_now(parser, (Call){OP_FOLDL, 5, types[0], NULL, items});
}

const Value *parse_operator(Parser *parser, const Type *expected) {
  Operator op = (Operator)parser->lexer.token.number;
  Reading reading = {parser, op, operator_spellings[op], here(parser), expected};
  lexer_next(&parser->lexer);
  switch (op) {
  case OP_COND:
    return parse_cond(&reading);
  case OP_SWITCH:
    return parse_switch(&reading);
  case OP_FOREACH:
  case OP_FILTER:
  case OP_SORT:
    return parse_foreach(&reading);
  case OP_FOLDL:
    return parse_foldl(&reading);
  default:
    break;
  }
  const Value *value = parse_by_form(&reading);
  OBSERVE(&parser->evaluator, observe_operator(parser, op, value, reading.loc));
  return value;
}
