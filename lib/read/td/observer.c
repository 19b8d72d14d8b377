// Fills a Trace as the reader goes.
#include "observer.h"

#include "ctblgen/read/scan.h"
#include "trace_state.h"

#define trace_add(trace, Type, ...)                                                                \
  ((Type *)arena_copy((trace)->arena, &(Type){__VA_ARGS__}, sizeof(Type)))

void observe_start(Parser *parser) {
  Trace *trace = parser->evaluator.trace;
  trace->parser = parser;
  trace->current = &trace->root;
  vec_push(trace->arena, &trace->open, (OpenStatement){&trace->root});
}

void observe_end(Parser *parser) {
  parser->evaluator.trace->is_whole = !parser->lexer.is_lost && peek(parser) == TOKEN_END;
  records_freeze(parser->records, RECORDS_ORDER | RECORDS_FIELD_ORDER | RECORDS_TYPES);
}

static void begin_statement(Parser *parser, StatementKind kind, Loc loc) {
  Trace *trace = parser->evaluator.trace;
  trace->open.count = parser->depth;
  OpenStatement *parent = &vec_last(trace->open);
  Statement *statement =
      trace_add(trace, Statement, kind, loc, parent->statement,
                .first_mention = trace->mentions.count, .end_mention = trace->mentions.count);
  *(parent->last_child ? &parent->last_child->next : &parent->statement->first_child) = statement;
  trace->current = parent->last_child = statement;
  trace->last_base = NULL;
  trace->last_setting = NULL;
  vec_push(trace->arena, &trace->open, (OpenStatement){statement});
}

void observe_statement(Parser *parser) {
  static const StatementKind kinds[UINT8_MAX + 1] = {
      [KEYWORD_CLASS] = STATEMENT_CLASS,     [KEYWORD_DEF] = STATEMENT_DEF,
      [KEYWORD_DEFM] = STATEMENT_DEFM,       [KEYWORD_DEFSET] = STATEMENT_DEFSET,
      [KEYWORD_DEFTYPE] = STATEMENT_DEFTYPE, [KEYWORD_DEFVAR] = STATEMENT_DEFVAR,
      [KEYWORD_FOREACH] = STATEMENT_FOREACH, [KEYWORD_IF] = STATEMENT_IF,
      [KEYWORD_LET] = STATEMENT_LET,         [KEYWORD_MULTICLASS] = STATEMENT_MULTICLASS,
  };
  begin_statement(parser, kinds[peek(parser)], here(parser));
}

// The statement that the parser is back in, after those inside it have ended.
static Statement *resumed_statement(const Parser *parser) {
  return parser->evaluator.trace->open.items[parser->depth].statement;
}

void observe_else(Parser *parser) {
  begin_statement(parser, STATEMENT_ELSE, resumed_statement(parser)->loc);
}

static void mention(Trace *trace, Mention added) {
  added.statement = trace->current;
  vec_push(trace->arena, &trace->mentions, added);
  trace->current->end_mention = trace->mentions.count;
}

static TracedBase *new_base(Evaluator *evaluator, const Statement *user,
                            const ParameterList *template, const Value *const *arguments, Loc loc) {
  Trace *trace = evaluator->trace;
  const Value **kept = arena_array(trace->arena, const Value *, template->parameters.count + 1);
  for (uint32_t i = 1; i <= template->parameters.count; i++)
    kept[i] = keep(evaluator, arguments[i]);
  return trace_add(trace, TracedBase, NULL, user, trace_definition(trace, template), kept, loc);
}

void observe_base(Parser *parser, const ParameterList *template, const Value *const *arguments,
                  Loc loc) {
  Trace *trace = parser->evaluator.trace;
  TracedBase *base = new_base(&parser->evaluator, trace->current, template, arguments, loc);
  *(trace->last_base ? &trace->last_base->next : &trace->current->bases) = base;
  trace->last_base = base;
}

static TracedSetting *add_setting(Trace *trace, const char *field, Loc loc) {
  TracedSetting *setting = trace_add(trace, TracedSetting, NULL, trace->current, field, .loc = loc);
  *(trace->last_setting ? &trace->last_setting->next : &trace->current->settings) = setting;
  mention(trace, (Mention){loc, MENTION_FIELD, field});
  return trace->last_setting = setting;
}

void observe_declaration(Parser *parser, const Field *field) {
  add_setting(parser->evaluator.trace, field->name, field->loc)->declared = field->type;
}

void observe_initializer(Parser *parser, const Value *value) {
  parser->evaluator.trace->last_setting->value = keep(&parser->evaluator, value);
}

void observe_let(Parser *parser, const Assignment *let) {
  Trace *trace = parser->evaluator.trace;
  TracedSetting *setting = add_setting(trace, let->name->text, let->loc);
  setting->value = keep(&parser->evaluator, let->value);
  setting->mode = let->mode == LET_APPEND ? "append" : let->mode == LET_PREPEND ? "prepend" : NULL;
  vec_append(trace->arena, &setting->bits, let->bits.items, let->bits.count);
}

// The place of the first token from `loc` on that is this name.
static Loc find_name(const Parser *parser, Loc loc, const char *name) {
  const Lexer *lexer = &parser->lexer;
  bool is_here = loc >= lexer->start && loc < lexer_loc(lexer, lexer->end);
  const char *text =
      is_here ? lexer->text + (loc - lexer->start) : trace_text(parser->evaluator.trace, loc);
  Lexeme token = scan_next(text);
  while (token.kind != LEXEME_END && !lexeme_is(token, name))
    token = scan_next(token.end);
  return token.kind == LEXEME_END ? loc : loc + (Loc)(token.start - text);
}

static void mention_variable(Trace *trace, const TracedVariable *variable, Loc loc) {
  mention(trace, (Mention){loc, MENTION_VARIABLE, variable->name, .variable = variable});
}

// A class or multiclass begins by defining NAME.
static void define_template(Parser *parser, const ParameterList *template) {
  Trace *trace = parser->evaluator.trace;
  trace->current->template = template;
  map_insert(trace->arena, &trace->definitions, map_key(template), NULL)->value.constant =
      trace->current;
  observe_template(parser, template, find_name(parser, trace->current->loc, template->name->text));
}

void observe_local(Parser *parser, const Local *local, Loc loc) {
  static const VariableKind kinds[] = {[LOCAL_DEFVAR] = VARIABLE_DEFVAR,
                                       [LOCAL_PARAMETER] = VARIABLE_PARAMETER,
                                       [LOCAL_LOOP] = VARIABLE_LOOP,
                                       [LOCAL_OPERATOR] = VARIABLE_OPERATOR};
  Trace *trace = parser->evaluator.trace;
  const char *name = local->name->text;
  const TracedVariable *variable =
      trace_add(trace, TracedVariable, name, kinds[local->kind],
                loc ? find_name(parser, loc, name) : NO_LOC, local->value, trace->current);
  trace->locals.count = (uint32_t)(local - parser->locals.items);
  vec_push(trace->arena, &trace->locals, variable);
  if (local->kind == LOCAL_PARAMETER)
    map_insert(trace->arena, &trace->parameters, map_key(local->value), NULL)->value.constant =
        variable;
  if (loc)
    mention_variable(trace, variable, variable->loc);
  else
    define_template(parser, ((const Variable *)local->value)->owner);
}

void observe_global(Parser *parser, const Symbol *name, const Value *value) {
  Trace *trace = parser->evaluator.trace;
  const Statement *statement = resumed_statement(parser);
  const TracedVariable *variable =
      trace_add(trace, TracedVariable, name->text, value ? VARIABLE_DEFVAR : VARIABLE_TYPE,
                find_name(parser, statement->loc, name->text), value, statement);
  map_insert(trace->arena, &trace->globals, map_key(name), NULL)->value.constant = variable;
  mention_variable(trace, variable, variable->loc);
}

void observe_template(Parser *parser, const ParameterList *template, Loc loc) {
  mention(parser->evaluator.trace,
          (Mention){loc, MENTION_TEMPLATE, template->name->text, .template = template});
}

static void mention_global(Trace *trace, const Symbol *name, Loc loc) {
  const MapEntry *global = map_find(&trace->globals, map_key(name));
  if (global)
    mention_variable(trace, global->value.constant, loc);
}

void observe_word(Parser *parser, const Symbol *name, Loc loc, bool is_name) {
  Trace *trace = parser->evaluator.trace;
  const Value *value = parser_find_in_blocks(parser, (Symbol *)name);
  const Local *local = parser_find_local(parser, name);
  while (local && local->value != value)
    local = local->hidden ? &parser->locals.items[local->hidden - 1] : NULL;
  if (local)
    mention_variable(trace, trace->locals.items[local - parser->locals.items], loc);
  else if (value)
    mention(trace, (Mention){loc, MENTION_FIELD, name->text});
  else if (!is_name && name->def)
    mention(trace, (Mention){loc, MENTION_DEF, name->text, .def = name->def});
  else if (!is_name)
    mention_global(trace, name, loc);
}

void observe_type(Parser *parser, const Symbol *name) {
  if (name->meanings && name->meanings->alias)
    mention_global(parser->evaluator.trace, name, here(parser));
}

void observe_member(Parser *parser, const Value *owner, const Symbol *name) {
  mention(parser->evaluator.trace, (Mention){here(parser), MENTION_MEMBER, name->text,
                                             .value = keep(&parser->evaluator, owner)});
}

void observe_named_argument(Parser *parser, const Parameter *parameter, Loc loc) {
  Trace *trace = parser->evaluator.trace;
  mention_variable(trace,
                   map_find(&trace->parameters, map_key(parameter->variable))->value.constant, loc);
}

void observe_operator(Parser *parser, Operator op, const Value *result, Loc loc) {
  if (op == OP_CAST && result->type && result->type->kind == TYPE_RECORD)
    mention(parser->evaluator.trace,
            (Mention){loc, MENTION_CAST, .value = keep(&parser->evaluator, result)});
}

static void set_origin(Trace *trace, const Draft *draft, Origin origin) {
  while (trace->origins.count <= draft->id)
    vec_push(trace->arena, &trace->origins, NULL);
  trace->origins.items[draft->id] = arena_copy(trace->arena, &origin, sizeof origin);
}

void observe_def(Parser *parser, const Draft *draft) {
  Trace *trace = parser->evaluator.trace;
  set_origin(trace, draft, (Origin){.statement = trace->current});
}

void observe_instance(Evaluator *evaluator, const Draft *draft, const Class *class,
                      const Value *const *arguments, Loc loc) {
  Statement *statement = trace_add(evaluator->trace, Statement, STATEMENT_INSTANCE, loc);
  statement->bases = new_base(evaluator, statement, &class->template, arguments, loc);
  set_origin(evaluator->trace, draft, (Origin){.statement = statement});
}

static uint32_t count_bindings(const Scope *scope) {
  uint32_t count = 0;
  for (const Binding *binding = scope->bindings; binding; binding = binding->outer)
    count++;
  return count;
}

void observe_turn(const Scope *scope, Loc loc) {
  Trace *trace = scope->evaluator->trace;
  trace->turns.count = count_bindings(scope) - 1;
  const Turn *outer = trace->turns.count ? vec_last(trace->turns) : NULL;
  vec_push(trace->arena, &trace->turns,
           trace_add(trace, Turn, outer, scope->bindings->name,
                     keep(scope->evaluator, scope->bindings->value), loc));
}

void observe_copy(const Scope *scope, const Draft *draft, const Draft *copy) {
  Trace *trace = scope->evaluator->trace;
  const Origin *inner = trace->origins.items[draft->id];
  uint32_t loops = count_bindings(scope);
  if (scope->template && !trace->last_base->arguments[0])
    trace->last_base->arguments[0] = keep(scope->evaluator, scope->arguments[0]);
  set_origin(trace, copy,
             (Origin){inner, inner->statement, scope->template ? trace->last_base : NULL,
                      loops ? trace->turns.items[loops - 1] : NULL});
}
