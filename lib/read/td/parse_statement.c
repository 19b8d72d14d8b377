// Statements other than class, def, multiclass and defm.
#include "observer.h"

void parser_add_entry(Parser *parser, Entry *entry) {
  const Context *context = &parser->context;
  Expansion expansion = {&parser->evaluator, NULL, context->defsets, !context->multiclass};
  if (context->loop)
    expansion.into = &context->loop->body;
  else if (context->multiclass)
    expansion.into = &context->multiclass->entries;
  // The outermost loop is expanded as far as its list is known, even inside a multiclass.
  if (entry->loop && !context->loop) {
    Scope scope;
    scope_init(&scope, &parser->evaluator, NULL);
    expand_loop(&expansion, &scope, entry->loop);
  } else {
    expansion_deliver(&expansion, entry);
  }
}

static void parse_braced(Parser *parser) {
  Loc loc = here(parser);
  expect(parser, '{', "'{'");
  parse_statements(parser);
  if (accept(parser, '}'))
    return;
  diag_error(here(parser), "expected a statement or '}', but found %s",
             lexer_describe(&parser->lexer));
  diag_note(loc, "the block begins here");
  parser->lexer.is_lost = true;
  diag_stop();
}

static void parse_one_or_braced(Parser *parser) {
  if (peek(parser) == '{')
    parse_braced(parser);
  else
    parse_statement(parser);
}

static Symbol *parse_global_name(Parser *parser) {
  const Symbol *name = peek_name(parser, "a name");
  if (parser_find_global(name))
    diag_fatal(here(parser), "'%s' is already a def or a global variable", name->text);
  return parser->defining = expect_name(parser, "a name");
}

static void set_global(Parser *parser, Symbol *name, const Value *value) {
  symbol_meanings(parser->records, name)->global = keep(&parser->evaluator, value);
  vec_push(parser->arena, &parser->globals, name->text);
  OBSERVE(&parser->evaluator, observe_global(parser, name, name->meanings->global));
}

void parse_defvar(Parser *parser) {
  const Context *context = &parser->context;
  lexer_next(&parser->lexer);
  Loc loc = here(parser);
  Symbol *name = peek_name(parser, "a name after 'defvar'");
  const Local *local = parser_find_local(parser, name);
  if (local && local->block == context->block && local->kind == LOCAL_DEFVAR)
    diag_fatal(here(parser), "'%s' is already a variable in this block", name->text);
  if (context->draft && layout_slot(context->draft->layout, name) != NO_SLOT)
    diag_fatal(here(parser), "'%s' is already a field", name->text);
  if (context->block)
    lexer_next(&parser->lexer);
  else
    parse_global_name(parser);
  expect(parser, '=', "'=' after the variable");
  const Value *value = parse_value(parser, NULL);
  expect(parser, ';', "';' after the value");
  if (context->block)
    parser_add_local(parser, name, keep(&parser->evaluator, value), LOCAL_DEFVAR, loc);
  else
    set_global(parser, name, value);
}

static void parse_defset(Parser *parser) {
  lexer_next(&parser->lexer);
  Defset defset = {parser->context.defsets, here(parser)};
  defset.element = parse_type(parser)->element;
  if (!defset.element)
    diag_fatal(defset.loc, "the type of a defset must be a list");
  Symbol *name = parse_global_name(parser);
  expect(parser, '=', "'=' after the name");
  parser->context.defsets = &defset;
  parse_braced(parser);
  parser->context.defsets = defset.outer;
  set_global(parser, name,
             list_from(&parser->evaluator, defset.element, (const Value *const *)defset.defs.items,
                       defset.defs.count));
}

static void parse_deftype(Parser *parser) {
  lexer_next(&parser->lexer);
  Symbol *name = peek_name(parser, "a name after 'deftype'");
  Meanings *meanings = symbol_meanings(parser->records, name);
  if (meanings->alias || meanings->class)
    diag_fatal(here(parser), "'%s' is already a type", name->text);
  lexer_next(&parser->lexer);
  expect(parser, '=', "'=' after the name");
  Loc loc = here(parser);
  const Type *type = parse_type(parser);
  if (type->kind == TYPE_RECORD)
    diag_fatal(loc, "deftype cannot give another name to a class");
  meanings->alias = type;
  OBSERVE(&parser->evaluator, observe_global(parser, name, NULL));
  expect(parser, ';', "';' after the type");
}

static const Value *parse_dump_message(Parser *parser) {
  const Value *message = parse_value(parser, NULL);
  if (message->kind == VALUE_RECORD)
    return apply_now(parser,
                     (Call){OP_REPR, 1, &parser->records->string_type.type, NULL, &message});
  if (parser->context.draft || !parser->release->dump_settles)
    return message;
  Scope scope;
  scope_init(&scope, &parser->evaluator, NULL);
  scope.is_last = true;
  scope.open |= OPEN_LATE;
  return resolve(&scope, message);
}

void parse_check(Parser *parser) {
  Check check = {here(parser)};
  if (accept(parser, KEYWORD_DUMP)) {
    check.message = parse_dump_message(parser);
  } else {
    lexer_next(&parser->lexer);
    check.loc = here(parser);
    check.condition = parse_value(parser, NULL);
    expect(parser, ',', "',' and a message after the condition");
    check.message = parse_value(parser, NULL);
  }
  expect(parser, ';', "';' after the message");
  if (parser->context.draft)
    draft_add_check(&parser->evaluator, parser->context.draft, check);
  else
    parser_add_entry(
        parser, entry_new(&parser->evaluator,
                          (Entry){.check = temp_copy(&parser->evaluator, &check, sizeof check)}));
}

static void parse_loop_body(Parser *parser, Loc loc, Symbol *name, const Value *list) {
  Loop *loop = temp_copy(&parser->evaluator, &(Loop){list, name, .loc = loc}, sizeof(Loop));
  Context outside;
  parser_enter_block(parser, &outside);
  parser->context.loop = loop;
  if (name)
    parser_add_local(parser, name,
                     &local_variable(&parser->evaluator, name, list->type->element)->value,
                     LOCAL_LOOP, loc);
  parse_one_or_braced(parser);
  parser_leave_block(parser, &outside);
  parser_add_entry(parser, entry_new(&parser->evaluator, (Entry){.loop = loop}));
}

// A list, a range, or ranges in braces.
static const Value *parse_loop_list(Parser *parser) {
  IndexVec numbers = {0};
  if (accept(parser, '{')) {
    do
      parse_range(parser, &numbers, NULL);
    while (accept(parser, ','));
    expect(parser, '}', "',' or '}' after the range");
  } else {
    Loc loc = here(parser);
    const Value *value = parse_value(parser, NULL);
    if (parser_known_type(value, loc, "the list of a foreach")->kind == TYPE_LIST)
      return value;
    parse_range(parser, &numbers, value);
  }
  List *list = new_list(&parser->evaluator, &parser->records->int_type.type, numbers.count);
  for (uint32_t i = 0; i < numbers.count; i++)
    list->items[i] = int_value(parser->records, numbers.items[i]);
  return seal_list(&parser->evaluator, list);
}

static void parse_foreach(Parser *parser) {
  Loc loc = here(parser);
  lexer_next(&parser->lexer);
  Symbol *name = expect_name(parser, "the name of a variable after 'foreach'");
  expect(parser, '=', "'=' after the variable");
  const Value *list = parse_loop_list(parser);
  expect(parser, KEYWORD_IN, "'in' after the list");
  parse_loop_body(parser, loc, name, list);
}

static void parse_if(Parser *parser) {
  Loc loc = here(parser);
  lexer_next(&parser->lexer);
  const Value *condition = parse_value(parser, NULL), *one = make_bit(parser->records, true);
  expect(parser, KEYWORD_THEN, "'then' after the condition");
  const Value *once = list_from(&parser->evaluator, one->type, &one, 1);
  const Value *never = list_from(&parser->evaluator, one->type, NULL, 0);
  Call choice = {OP_IF, 3, once->type, NULL, (const Value *[]){condition, once, never}};
  parse_loop_body(parser, loc, NULL, apply_now(parser, choice));
  choice.items = (const Value *[]){condition, never, once};
  if (accept(parser, KEYWORD_ELSE)) {
    OBSERVE(&parser->evaluator, observe_else(parser));
    parse_loop_body(parser, loc, NULL, apply_now(parser, choice));
  }
}

static void parse_let(Parser *parser) {
  uint32_t outer_lets = parser->lets.count;
  lexer_next(&parser->lexer);
  do {
    Assignment let = parse_let_field(parser);
    // A development snapshot may be from either side of the change to braces, so both are taken.
    if (accept(parser, '<'))
      let.bits = parse_bit_list(parser, '>');
    else if (parser->release->braces_in_outer_let && accept(parser, '{'))
      let.bits = parse_bit_list(parser, '}');
    expect(parser, '=', "'=' after the field");
    let.value = parse_value(parser, NULL);
    // Kept now, it need not be for each of the records that get it.
    let.value = keep(&parser->evaluator, let.value);
    OBSERVE(&parser->evaluator, observe_let(parser, &let));
    vec_push(parser->arena, &parser->lets, let);
  } while (accept(parser, ','));
  parser->context.let_count = parser->lets.count;
  expect(parser, KEYWORD_IN, "',' or 'in' after the value");
  if (peek(parser) == '{') {
    Context outside;
    parser_enter_block(parser, &outside);
    parse_braced(parser);
    parser_leave_block(parser, &outside);
  } else {
    parse_statement(parser);
  }
  parser->context.let_count = parser->lets.count = outer_lets;
}

static void forbid_inside(Parser *parser, bool in_multiclass, bool in_loop) {
  if (in_multiclass || in_loop)
    diag_fatal(here(parser), "'%s' cannot be used inside %s", parser->lexer.token.symbol->text,
               in_multiclass ? "a multiclass" : "a foreach or an if");
}

void parse_statement(Parser *parser) {
  const Context *context = &parser->context;
  TempMark mark = parser->evaluator.temp;
  nest(parser);
  OBSERVE(&parser->evaluator, observe_statement(parser));
  switch (peek(parser)) {
  case KEYWORD_DEF:
    parse_def(parser);
    break;
  case KEYWORD_DEFM:
    parse_defm(parser);
    break;
  case KEYWORD_LET:
    parse_let(parser);
    break;
  case KEYWORD_CLASS:
    forbid_inside(parser, context->multiclass, context->loop);
    parse_class(parser);
    break;
  case KEYWORD_MULTICLASS:
    forbid_inside(parser, context->multiclass, context->loop);
    parse_multiclass(parser);
    break;
  case KEYWORD_DEFSET:
    forbid_inside(parser, context->multiclass, false);
    parse_defset(parser);
    break;
  case KEYWORD_DEFVAR:
    parse_defvar(parser);
    break;
  case KEYWORD_DEFTYPE:
    parse_deftype(parser);
    break;
  case KEYWORD_FOREACH:
    parse_foreach(parser);
    break;
  case KEYWORD_IF:
    parse_if(parser);
    break;
  case KEYWORD_ASSERT:
  case KEYWORD_DUMP:
    parse_check(parser);
    break;
  default:
    parser_unexpected(parser, "a statement such as 'def', 'class' or 'let'");
  }
  parser->depth--;
  if (!context->multiclass && !context->loop)
    temp_release(&parser->evaluator, mark);
}
