// class, def, multiclass and defm.
#include "observer.h"

#include "ctblgen/support/text.h"

// The lets that enclose the current statement.
static void apply_lets(void *context, Draft *draft) {
  Parser *parser = context;
  draft_apply_lets(&parser->evaluator, draft, parser->lets.items, parser->lets.count);
}

// A class with its arguments, as it follows the colon of a class, def or defm.
typedef struct Base {
  Evaluator *evaluator;
  const Class *class;
  const Value **arguments;
  Loc loc;
} Base;

static const Value **parse_template_use(Parser *parser, const ParameterList *template, Loc loc,
                                        bool casts) {
  lexer_next(&parser->lexer);
  Arguments given = parse_template_arguments(parser, template, loc, casts);
  const Value **arguments =
      template_arguments(&parser->evaluator, template, &given.signature, given.items, given.count);
  OBSERVE(&parser->evaluator, observe_base(parser, template, arguments, loc));
  return arguments;
}

static Base parse_base(Parser *parser) {
  Loc loc = here(parser);
  const Class *class = parser_find_class(parser, peek_name(parser, "the name of a class"), loc);
  return (Base){&parser->evaluator, class, parse_template_use(parser, &class->template, loc, true),
                loc};
}

static void inherit(void *context, Draft *draft) {
  Base *base = context;
  base->arguments[0] = draft->class ? &draft->class->template.name_variable->value : draft->name;
  draft_inherit(base->evaluator, draft, base->class, base->arguments, base->loc);
}

static void parse_declaration(Parser *parser, Draft *draft) {
  Field field = {.may_be_open = accept(parser, KEYWORD_FIELD)};
  field.type = parse_type(parser);
  field.loc = here(parser);
  Symbol *name = expect_name(parser, "the name of a field");
  const Local *local = parser_find_local(parser, name);
  if (name == parser->name_symbol)
    diag_fatal(field.loc, "NAME is reserved for the name of the def");
  if (local && local->block == parser->context.block)
    diag_fatal(field.loc, "'%s' is already a variable here", name->text);
  field.name = name->text;
  draft_declare(&parser->evaluator, draft, &field);
  OBSERVE(&parser->evaluator, observe_declaration(parser, &field));
  if (accept(parser, '=')) {
    Assignment assignment = {name, here(parser)};
    assignment.value = parse_value(parser, field.type);
    OBSERVE(&parser->evaluator, observe_initializer(parser, assignment.value));
    draft_assign(&parser->evaluator, draft, &assignment);
  }
  expect(parser, ';', "';' after the declaration");
}

Assignment parse_let_field(Parser *parser) {
  Assignment let = {.loc = here(parser)};
  let.name = expect_name(parser, "the name of a field after 'let'");
  if (LIKELY(peek(parser) != TOKEN_NAME))
    return let;
  // `append` and `prepend` are not keywords: a field may have either name.
  let.mode = text_equal(let.name->text, "append")    ? LET_APPEND
             : text_equal(let.name->text, "prepend") ? LET_PREPEND
                                                     : LET_REPLACE;
  if (let.mode == LET_REPLACE)
    return let;
  if (!parser->release->has_let_append)
    diag_fatal(here(parser), "LLVM %u has no 'let %s'", parser->release->major, let.name->text);
  let.loc = here(parser);
  let.name = expect_name(parser, "the name of a field");
  return let;
}

static void parse_field_let(Parser *parser, Draft *draft) {
  Assignment let = parse_let_field(parser);
  if (accept(parser, '{'))
    let.bits = parse_bit_list(parser, '}');
  expect(parser, '=', "'=' after the field");
  uint32_t slot = layout_slot(draft->layout, let.name);
  if (slot == NO_SLOT)
    draft_no_such_field(&parser->evaluator, draft, let.name, let.loc);
  const Type *type = layout_field(draft->layout, slot)->type;
  if (let.bits.count && type->kind == TYPE_BITS)
    type = type_bits(parser->records, let.bits.count);
  let.value = parse_value(parser, type);
  OBSERVE(&parser->evaluator, observe_let(parser, &let));
  expect(parser, ';', "';' after the value");
  draft_assign(&parser->evaluator, draft, &let);
}

static void end_braces(Parser *parser) {
  Loc loc = here(parser);
  if (accept(parser, ';'))
    diag_error(loc, "a body ends at its '}'; remove this ';'");
}

// Reads the classes and the body of a class or def.
static void parse_contents(Parser *parser, Draft *draft) {
  Context outside;
  parser_enter_block(parser, &outside);
  parser->context.draft = draft;
  parser->context.draft_block = parser->context.block;
  for (bool more = accept(parser, ':'); more; more = accept(parser, ',')) {
    Base base = parse_base(parser);
    inherit(&base, draft);
  }
  apply_lets(parser, draft);
  if (!accept(parser, ';')) {
    expect(parser, '{', "'{' or ';'");
    while (!accept(parser, '}')) {
      if (accept(parser, KEYWORD_LET))
        parse_field_let(parser, draft);
      else if (peek(parser) == KEYWORD_DEFVAR)
        parse_defvar(parser);
      else if (peek(parser) == KEYWORD_ASSERT || peek(parser) == KEYWORD_DUMP)
        parse_check(parser);
      else
        parse_declaration(parser, draft);
    }
    end_braces(parser);
  }
  parser_leave_block(parser, &outside);
}

void parse_class(Parser *parser) {
  lexer_next(&parser->lexer);
  Loc loc = here(parser);
  Symbol *name = peek_name(parser, "the name of the class");
  Class *class = (Class *)make_class(parser->records, name->text);
  // A class with nothing in it is only declared, and may be defined later.
  const Layout *layout = class->record.layout;
  if (layout->count || layout->classes.count || class->template.parameters.count) {
    diag_error(loc, "class '%s' is already defined", name->text);
    record_note(&class->record, "the earlier definition is here");
    diag_stop();
  }
  parser->defining = name;
  if (name->meanings->alias)
    diag_fatal(loc, "'%s' is already a type, from a deftype", name->text);
  lexer_next(&parser->lexer);
  if (class->record.locs)
    class->declarations =
        lasting_loc(&parser->evaluator, record_loc(&class->record), class->declarations);
  Draft *body = class->body = draft_new(&parser->evaluator, &name->value, loc);
  body->class = class;
  Context outside;
  parser_enter_block(parser, &outside);
  parser->context.draft = body;
  parser->context.draft_block = parser->context.block;
  parse_parameters(parser, &class->template);
  parse_contents(parser, body);
  parser_leave_block(parser, &outside);
  warn_of_unused_parameters(&class->template);
  finish_class(&parser->evaluator, class);
}

static const Value *after_multiclass_name(Parser *parser, const Value *name) {
  const Value *pair[] = {&parser->context.multiclass->template.name_variable->value, name};
  return new_operation(&parser->evaluator, &(Call){OP_STRCONCAT, 2, pair[0]->type, NULL, pair});
}

// The name of a def or defm, or NULL if it has none. In a multiclass, `def X` means `def NAME#X`
// unless X mentions NAME.
static const Value *parse_record_name(Parser *parser) {
  if (peek(parser) == ':' || peek(parser) == ';' || peek(parser) == '{')
    return NULL;
  Loc loc = here(parser);
  const Value *name = parse_name_value(parser, &parser->records->string_type.type);
  if (value_is_unset(name))
    return NULL;
  const Multiclass *multiclass = parser->context.multiclass;
  if (multiclass && !value_mentions(name, multiclass->template.name_variable->name))
    return after_multiclass_name(parser, name);
  if (name->type->kind != TYPE_STRING)
    diag_fatal(loc, "a name must be a string, but %s is a '%s'",
               show_value(&parser->evaluator, name), show_type(&parser->evaluator, name->type));
  return name;
}

void parse_def(Parser *parser) {
  Evaluator *evaluator = &parser->evaluator;
  Loc loc = here(parser);
  lexer_next(&parser->lexer);
  Loc name_loc = peek(parser) == TOKEN_NAME ? here(parser) : loc;
  const Value *name = parse_record_name(parser);
  if (name && value_symbol(name))
    parser->defining = value_symbol(name);
  Draft *draft =
      draft_new(evaluator, name ? name : new_anonymous_name(evaluator), name ? name_loc : loc);
  draft->is_anonymous = !name;
  OBSERVE(evaluator, observe_def(parser, draft));
  parse_contents(parser, draft);
  parser_add_entry(parser, entry_new(evaluator, (Entry){.def = draft}));
}

// Reads a multiclass and its arguments, and expands it under a name.
static void expand_multiclass(Parser *parser, const Value *name, const Expansion *expansion,
                              bool is_defm) {
  Loc loc = here(parser);
  const Multiclass *multiclass =
      parser_find_multiclass(parser, peek_name(parser, "the name of a multiclass"), loc);
  const Value **arguments =
      parse_template_use(parser, &multiclass->template, loc,
                         is_defm || parser->release->casts_multiclass_base_arguments);
  arguments[0] = name;
  // A multiclass may use what it has defined so far, so the entries must not grow meanwhile.
  Entries entries = {0};
  Scope scope;
  scope_init(&scope, &parser->evaluator, NULL);
  scope_bind_template(&scope, &multiclass->template, arguments);
  expand_entries(&(Expansion){&parser->evaluator, &entries, NULL, expansion->is_last}, &scope,
                 multiclass->entries, is_defm ? loc : NO_LOC);
  entries_join(expansion->into, entries);
}

static void parse_multiclass_body(Parser *parser) {
  if (peek(parser) == '}')
    diag_fatal(here(parser), "a multiclass cannot have an empty body");
  while (!accept(parser, '}')) {
    if (!token_begins_statement(peek(parser)) || peek(parser) == KEYWORD_DEFTYPE)
      parser_unexpected(parser, "a statement or '}' in the multiclass");
    parse_statement(parser);
  }
  end_braces(parser);
}

void parse_multiclass(Parser *parser) {
  lexer_next(&parser->lexer);
  Loc loc = here(parser);
  Symbol *name = expect_name(parser, "the name of the multiclass");
  Meanings *meanings = symbol_meanings(parser->records, name);
  if (meanings->multiclass) {
    diag_error(loc, "multiclass '%s' is already defined", name->text);
    diag_note(meanings->multiclass->loc, "the earlier definition is here");
    diag_stop();
  }
  parser->defining = name;
  Multiclass *multiclass = meanings->multiclass = arena_new(parser->arena, Multiclass);
  *multiclass = (Multiclass){{.name = name, .is_multiclass = true}, .loc = loc};
  vec_push(parser->arena, &parser->multiclasses, multiclass);
  Context outside;
  parser_enter_block(parser, &outside);
  parser->context.multiclass = multiclass;
  parse_parameters(parser, &multiclass->template);
  bool has_bases = peek(parser) == ':';
  for (bool more = accept(parser, ':'); more; more = accept(parser, ','))
    expand_multiclass(parser, &multiclass->template.name_variable->value,
                      &(Expansion){&parser->evaluator, &multiclass->entries}, false);
  if (accept(parser, '{'))
    parse_multiclass_body(parser);
  else if (!has_bases || !accept(parser, ';'))
    parser_unexpected(parser, has_bases ? "'{' or ';'" : "'{' or ':'");
  parser_leave_block(parser, &outside);
  warn_of_unused_parameters(&multiclass->template);
  multiclass->entries = entries_keep(&parser->evaluator, multiclass->entries);
}

static bool names_class(Parser *parser) {
  const Symbol *name = peek_name(parser, "the name of a multiclass or class");
  return name->meanings && name->meanings->class;
}

void parse_defm(Parser *parser) {
  lexer_next(&parser->lexer);
  const Value *name = parse_record_name(parser);
  if (!name) {
    name = new_anonymous_name(&parser->evaluator);
    name = parser->context.multiclass ? after_multiclass_name(parser, name) : name;
  }
  expect(parser, ':', "':' and a multiclass");
  Entries entries = {0};
  Expansion expansion = {&parser->evaluator, &entries, NULL,
                         !parser->context.multiclass && !parser->context.loop};
  bool more;
  do
    expand_multiclass(parser, name, &expansion, true);
  while ((more = accept(parser, ',')) && !names_class(parser));
  for (; more; more = accept(parser, ',')) {
    Base base = parse_base(parser);
    entries_each_def(entries, inherit, &base);
  }
  for (Entry *entry = entries.first, *next; entry; entry = next) {
    next = entry->next;
    entry->next = NULL;
    entries_each_def((Entries){entry, entry}, apply_lets, parser);
    parser_add_entry(parser, entry);
  }
  expect(parser, ';', "';' after the defm");
}
