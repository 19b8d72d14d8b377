// Blocks, and what names mean in them.
#include "observer.h"

#include "ctblgen/support/text.h"

void parser_unexpected(Parser *parser, const char *wanted) {
  diag_fatal(here(parser), "expected %s, but found %s", wanted, lexer_describe(&parser->lexer));
}

void parser_leave_block(Parser *parser, const Context *outside) {
  while (parser->locals.count > outside->local_count) {
    const Local *local = &parser->locals.items[--parser->locals.count];
    local->name->meanings->local = local->hidden;
  }
  parser->lets.count = outside->let_count;
  parser->context = *outside;
}

void parser_add_local(Parser *parser, Symbol *name, const Value *value, LocalKind kind, Loc loc) {
  Meanings *meanings = symbol_meanings(parser->records, name);
  vec_push(parser->arena, &parser->locals,
           (Local){name, value, kind, parser->context.block, meanings->local});
  meanings->local = parser->context.local_count = parser->locals.count;
  OBSERVE(&parser->evaluator, observe_local(parser, &vec_last(parser->locals), loc));
}

const Local *parser_find_local(const Parser *parser, const Symbol *name) {
  uint32_t number = name->meanings ? name->meanings->local : 0;
  return number ? &parser->locals.items[number - 1] : NULL;
}

const Value *parser_find_in_blocks(Parser *parser, Symbol *name) {
  const Context *context = &parser->context;
  const Local *local = parser_find_local(parser, name);
  if (context->draft &&
      !(local && (local->block >= context->draft_block || local->kind == LOCAL_OPERATOR))) {
    uint32_t slot = layout_slot(context->draft->layout, name);
    if (slot != NO_SLOT)
      return &field_variable(&parser->evaluator, name,
                             layout_field(context->draft->layout, slot)->type)
                  ->value;
  }
  if (!local)
    return NULL;
  // Inside an operator's loop, a class's parameter wins over a defvar that hides it elsewhere.
  if (context->in_operator && context->draft->class && local->kind == LOCAL_DEFVAR &&
      local->hidden && parser->locals.items[local->hidden - 1].kind == LOCAL_PARAMETER)
    local = &parser->locals.items[local->hidden - 1];
  const Variable *variable = (const Variable *)local->value;
  if (local->kind == LOCAL_PARAMETER && variable->index)
    variable->owner->parameters.items[variable->index - 1].is_used = true;
  return local->value;
}

const Value *parser_find_global(const Symbol *name) {
  return name->def ? &name->def->value : name->meanings ? name->meanings->global : NULL;
}

// A mistake in a definition is reported there, and not again at each use.
static void stop_if_broken(const Symbol *name) {
  if (name->meanings && name->meanings->is_broken)
    diag_stop();
}

Class *parser_find_class(Parser *parser, const Symbol *name, Loc loc) {
  stop_if_broken(name);
  if (name->meanings && name->meanings->class) {
    OBSERVE(&parser->evaluator, observe_template(parser, &name->meanings->class->template, loc));
    return name->meanings->class;
  }
  if (name->meanings && name->meanings->multiclass)
    diag_fatal(loc, "'%s' is a multiclass, not a class; use it with 'defm'", name->text);
  if (name->def)
    diag_fatal(loc, "'%s' is a def, not a class", name->text);
  Spelling spelling = {.word = name->text};
  vec_each (const Record *, class, parser->records->classes)
    spelling_offer(&spelling, (*class)->name);
  diag_fatal(loc, "no class is named '%s'%s", name->text, spelling_hint(parser->arena, &spelling));
}

Multiclass *parser_find_multiclass(Parser *parser, const Symbol *name, Loc loc) {
  stop_if_broken(name);
  if (name->meanings && name->meanings->multiclass) {
    OBSERVE(&parser->evaluator,
            observe_template(parser, &name->meanings->multiclass->template, loc));
    return name->meanings->multiclass;
  }
  if (name->meanings && name->meanings->class)
    diag_fatal(loc, "'%s' is a class, not a multiclass; use it with 'def'", name->text);
  Spelling spelling = {.word = name->text};
  vec_each (Multiclass *, multiclass, parser->multiclasses)
    spelling_offer(&spelling, (*multiclass)->template.name->text);
  diag_fatal(loc, "no multiclass is named '%s'%s", name->text,
             spelling_hint(parser->arena, &spelling));
}

void parser_reject_name(Parser *parser, const Symbol *name, Loc loc) {
  stop_if_broken(name);
  if (parser->evaluator.lacks_defs)
    diag_stop();
  if (name->meanings && name->meanings->class)
    diag_fatal(loc, "'%s' is a class, not a value; write '%s<...>' to make a record of it",
               name->text, name->text);
  Spelling spelling = {.word = name->text};
  vec_each (const Record *, def, parser->records->defs)
    spelling_offer(&spelling, (*def)->name);
  vec_each (Local, local, parser->locals)
    spelling_offer(&spelling, local->name->text);
  vec_each (const char *, global, parser->globals)
    spelling_offer(&spelling, *global);
  const Draft *draft = parser->context.draft;
  for (uint32_t slot = 0; draft && slot < draft->layout->count; slot++)
    spelling_offer(&spelling, layout_field(draft->layout, slot)->name);
  diag_fatal(loc, "no record, field or variable is named '%s'%s", name->text,
             spelling_hint(parser->arena, &spelling));
}
