// The parameters of classes and multiclasses, and the arguments that they are given.
#include "observer.h"

#include "ctblgen/support/text.h"

// Whether a default value lets its argument be left out. One with a `?` in it does not, as far as
// llvm-tblgen looks: into bits, lists, !cond and the operators that have three operands.
static bool is_complete(const Release *release, const Value *value) {
  if (value->kind == VALUE_UNSET)
    return false;
  if (value->kind == VALUE_BITS) {
    for (uint32_t i = 0; i < bits_width(value); i++) {
      Bit bit = bits_at(value, i);
      if (bit.kind == BIT_UNSET || (bit.index == BIT_WHOLE && !is_complete(release, bit.source)))
        return false;
    }
  }
  const Value *const *items = value_list(value) ? value_list(value)->items : NULL;
  uint32_t count = items ? value_list(value)->count : 0;
  bool has_strict_values = false;
  if (value->kind == VALUE_OPERATION) {
    const Operation *operation = (const Operation *)value;
    Operator op = operation->op;
    if (op == OP_FOLDL || op == OP_ISA || op == OP_EXISTS || op == OP_INSTANCES)
      return false;
    has_strict_values = op == OP_COND && !release->open_cond_defaults;
    items = operation->items;
    count = op == OP_COND || (operation->count == 3 && op != OP_INSTANCE) ? operation->count : 0;
  }
  for (uint32_t i = 0; i < count; i++)
    if (has_strict_values && i % 2 ? !(items[i]->flags & VALUE_CONCRETE)
                                   : !is_complete(release, items[i]))
      return false;
  return true;
}

static uint32_t find_parameter(const ParameterList *template, const Symbol *name) {
  uint32_t index = 0;
  while (index < template->parameters.count && template->parameters.items[index].name != name)
    index++;
  return index;
}

static void parse_parameter(Parser *parser, ParameterList *template) {
  Evaluator *evaluator = &parser->evaluator;
  Loc first = here(parser);
  accept(parser, KEYWORD_FIELD);
  const Type *type = parse_type(parser);
  Parameter parameter = {.loc = here(parser), .preset = unset_field(evaluator, type)};
  parameter.name = expect_name(parser, "the name of a template argument");
  if (parameter.name == parser->name_symbol)
    diag_fatal(parameter.loc, "NAME is reserved for the name of the def");
  if (find_parameter(template, parameter.name) < template->parameters.count)
    diag_fatal(first, "'%s' already has a template argument named '%s'", template->name->text,
               parameter.name->text);
  if (accept(parser, '=')) {
    Loc loc = here(parser);
    const Value *value = parse_value(parser, type), *fitted = fit_field(evaluator, value, type);
    if (!fitted)
      diag_fatal(loc, "'%s' is a '%s' and cannot default to %s", parameter.name->text,
                 show_type(evaluator, type), show_value(evaluator, value));
    parameter.preset = keep(evaluator, fitted);
  }
  parameter.is_required = !is_complete(parser->release, parameter.preset);
  parameter.variable = parameter_variable(evaluator, template, parameter.name, type);
  vec_push(parser->records->arena, &template->parameters, parameter);
  parser_add_local(parser, parameter.name, &parameter.variable->value, LOCAL_PARAMETER,
                   parameter.loc);
}

void parse_parameters(Parser *parser, ParameterList *template) {
  if (!template->open)
    template->open = 1u << (OPEN_FIRST_TEMPLATE + parser->templates++ % (32 - OPEN_FIRST_TEMPLATE));
  template->name_variable = parameter_variable(&parser->evaluator, template, parser->name_symbol,
                                               &parser->records->string_type.type);
  parser_add_local(parser, parser->name_symbol, &template->name_variable->value, LOCAL_PARAMETER,
                   NO_LOC);
  if (!accept(parser, '<'))
    return;
  do
    parse_parameter(parser, template);
  while (accept(parser, ','));
  expect(parser, '>', "',' or '>' after a template argument");
}

void warn_of_unused_parameters(const ParameterList *template) {
  vec_each (const Parameter, parameter, template->parameters) {
    if (!parameter->is_used)
      diag_warning("unused-template-argument", parameter->loc,
                   "template argument '%s' of '%s' is never used", parameter->name->text,
                   template->name->text);
  }
}

// Reads the value of `name = value`, and tells which parameter it is for.
static const Value *parse_named(Parser *parser, const ParameterList *template, const Value *key,
                                Loc key_loc, uint32_t *index) {
  const Symbol *name = value_symbol(key);
  if (!name)
    diag_fatal(key_loc, "expected the name of a template argument before '='");
  *index = find_parameter(template, name);
  if (*index == template->parameters.count) {
    Spelling spelling = {.word = name->text};
    vec_each (const Parameter, parameter, template->parameters)
      spelling_offer(&spelling, parameter->name->text);
    diag_fatal(key_loc, "'%s' has no template argument '%s'%s", template->name->text, name->text,
               spelling_hint(parser->arena, &spelling));
  }
  OBSERVE(&parser->evaluator,
          observe_named_argument(parser, &template->parameters.items[*index], key_loc));
  lexer_next(&parser->lexer);
  Loc loc = here(parser);
  const Value *value = parse_value(parser, template->parameters.items[*index].variable->value.type);
  parser_known_type(value, loc, "a named argument");
  return value;
}

static NO_INLINE void reject_argument(Parser *parser, const ParameterList *template,
                                      const Parameter *parameter, const Value *value, Loc loc) {
  Evaluator *evaluator = &parser->evaluator;
  diag_error(loc, "argument '%s' of '%s' must be a '%s', but %s is a '%s'", parameter->name->text,
             template->name->text, show_type(evaluator, parameter->variable->value.type),
             show_value(evaluator, value), show_type(evaluator, value->type));
  diag_note(parameter->loc, "it is declared here");
}

// Checks that each parameter is given at most once, and each without a default exactly once.
static void check_coverage(const ParameterList *template, const Arguments *arguments, Loc loc) {
  uint32_t positional = arguments->signature.positional, named = arguments->count - positional;
  for (uint32_t index = named ? 0 : positional; index < template->parameters.count; index++) {
    const Parameter *parameter = &template->parameters.items[index];
    uint32_t times = index < positional;
    for (uint32_t i = 0; i < named; i++)
      times += arguments->signature.named[i] == index;
    if (times > 1)
      diag_fatal(loc, "argument '%s' of '%s' is given twice", parameter->name->text,
                 template->name->text);
    if (times || !parameter->is_required)
      continue;
    diag_error(loc, "'%s' needs a value for its argument '%s'", template->name->text,
               parameter->name->text);
    diag_note(parameter->loc, "it is declared here");
    diag_stop();
  }
}

Arguments parse_template_arguments(Parser *parser, const ParameterList *template, Loc loc,
                                   bool casts) {
  Evaluator *evaluator = &parser->evaluator;
  Arguments arguments = {0};
  uint32_t most = template->parameters.count, *named = NULL;
  const Value **items = temp_values(evaluator, most);
  // A wrong type often means an argument too many or too few, which shows only further on.
  bool has_wrong_type = false;
  for (bool more = accept(parser, '<') && !accept(parser, '>'); more;) {
    if (UNLIKELY(arguments.count == most))
      diag_fatal(here(parser), "'%s' takes %u template argument%s, and this is one more",
                 template->name->text, most, most == 1 ? "" : "s");
    Loc value_loc = here(parser);
    const Parameter *parameter = &template->parameters.items[arguments.count];
    const Value *value = parse_value(parser, named ? NULL : parameter->variable->value.type);
    if (peek(parser) == '=') {
      named = named ? named : temp_alloc(evaluator, most * sizeof(uint64_t));
      uint32_t *index = &named[arguments.count - arguments.signature.positional];
      value = parse_named(parser, template, value, value_loc, index);
      parameter = &template->parameters.items[*index];
    } else if (named) {
      diag_fatal(value_loc, "an argument without a name cannot follow one with a name");
    } else {
      arguments.signature.positional++;
    }
    const Type *type = parameter->variable->value.type;
    items[arguments.count] =
        casts && value->type != type ? value_cast(evaluator, value, type) : value;
    if (UNLIKELY(!items[arguments.count++]) && !has_wrong_type) {
      reject_argument(parser, template, parameter, value,
                      parser->release->argument_errors_at_argument ? value_loc : loc);
      has_wrong_type = true;
    }
    more = !accept(parser, '>');
    if (more)
      expect(parser, ',', "',' or '>' after an argument");
  }
  arguments.signature.named = named;
  arguments.items = items;
  check_coverage(template, &arguments, loc);
  if (has_wrong_type)
    diag_stop();
  return arguments;
}

// Equal calls must have the same signature, since they make the same def.
static const Signature *unique_signature(Parser *parser, const Class *class,
                                         const Arguments *arguments) {
  uint32_t positional = arguments->signature.positional;
  if (positional == arguments->count)
    return &class->signature;
  Out *key = &parser->evaluator.text;
  key->length = 0;
  out_bytes(key, arguments->signature.named, (arguments->count - positional) * sizeof(uint32_t));
  out_bytes(key, (uint32_t[]){positional, class->index}, 2 * sizeof(uint32_t));
  Arena *arena = parser->records->arena;
  TableEntry *entry =
      table_insert(arena, &parser->evaluator.signatures, key->data, key->length, NULL);
  if (!entry->value.pointer)
    entry->value.pointer = arena_copy(
        arena, &(Signature){class, positional, (const uint32_t *)entry->key}, sizeof(Signature));
  return entry->value.pointer;
}

const Value *parse_instance(Parser *parser, const Symbol *name, Loc loc) {
  const Class *class = parser_find_class(parser, name, loc);
  Arguments arguments = parse_template_arguments(parser, &class->template, loc, true);
  Call call = {OP_INSTANCE, arguments.count, class->type,
               unique_signature(parser, class, &arguments), arguments.items};
  Scope scope = parse_scope(parser);
  return instance_apply(&scope, &call, loc);
}
