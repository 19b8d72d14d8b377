// The classes that tokens and operands match, and their order.
#include "matcher.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

MatchClass *match_class_create(AsmMatcher *matcher, MatchKind kind) {
  MatchClass *match = arena_new(matcher->arena, MatchClass);
  match->kind = kind;
  match->label = match->parser_method = match->diagnostic_type = match->diagnostic_text = "";
  match->render_method = kind == MATCH_TOKEN ? "<invalid>" : "addRegOperands";
  vec_push(matcher->arena, &matcher->classes, match);
  return match;
}

void match_class_set_name(AsmMatcher *matcher, MatchClass *match, const char *short_name) {
  match->short_name = short_name;
  match->name = text_format(matcher->arena, "MCK_%s", short_name);
}

void match_class_attach(AsmMatcher *matcher, const Record *def, MatchClass *match) {
  map_insert(matcher->arena, &matcher->def_classes, map_key(def), NULL)->value.pointer = match;
}

static MatchClass *class_of_def(const AsmMatcher *matcher, const Record *def) {
  const MapEntry *entry = map_find(&matcher->def_classes, map_key(def));
  return entry ? entry->value.pointer : NULL;
}

static const char *text_or(const Record *def, const char *field, const char *otherwise) {
  const char *text = value_text(record_value(def, field));
  return text ? text : otherwise;
}

void match_class_read_diagnostic(MatchClass *match, const Record *def, const char *name) {
  match->diagnostic_type = text_or(def, "DiagnosticType", match->diagnostic_type);
  match->diagnostic_text = text_or(def, "DiagnosticString", match->diagnostic_text);
  if (*match->diagnostic_text && !*match->diagnostic_type)
    match->diagnostic_type = name;
}

static void declare_user_class(AsmMatcher *matcher, const Record *def) {
  Arena *arena = matcher->arena;
  MatchClass *match = match_class_create(matcher, MATCH_USER);
  const char *name = record_text(def, "Name");
  match_class_set_name(matcher, match, name);
  match->def = def;
  match->label = def->name;
  match->predicate_method = text_or(def, "PredicateMethod", text_format(arena, "is%s", name));
  match->render_method = text_or(def, "RenderMethod", text_format(arena, "add%sOperands", name));
  match->default_method =
      text_or(def, "DefaultMethod", text_format(arena, "default%sOperands", name));
  match->parser_method = text_or(def, "ParserMethod", "");
  match->is_optional = record_optional_bool(def, "IsOptional") > 0;
  match_class_read_diagnostic(match, def, name);
  match_class_attach(matcher, def, match);
}

static void link_user_class(AsmMatcher *matcher, const Record *def) {
  MatchClass *match = class_of_def(matcher, def);
  const List *supers = record_list(def, "SuperClasses");
  for (uint32_t i = 0; i < supers->count; i++) {
    MatchClass *super = class_of_def(matcher, value_record(supers->items[i]));
    if (super && super->kind == MATCH_USER)
      vec_push(matcher->arena, &match->supers, super);
    else
      record_error(def, "'%s' in the SuperClasses of '%s' is not an AsmOperandClass",
                   value_to_text(matcher->arena, supers->items[i]), def->name);
  }
}

void match_classes_declare(AsmMatcher *matcher) {
  RecordList defs = records_derived(matcher->job->records, "RegClassByHwMode");
  for (uint32_t i = 0; i < defs.count; i++) {
    MatchClass *match = match_class_create(matcher, MATCH_BY_MODE);
    match->def = defs.items[i];
    match->position = i;
    match_class_set_name(matcher, match,
                         text_format(matcher->arena, "RegByHwMode_%s", match->def->name));
    match_class_attach(matcher, match->def, match);
  }
  defs = records_derived(matcher->job->records, "AsmOperandClass");
  for (uint32_t i = 0; i < defs.count; i++)
    declare_user_class(matcher, defs.items[i]);
  for (uint32_t i = 0; i < defs.count; i++)
    link_user_class(matcher, defs.items[i]);
}

MatchClass *match_class_of_token(AsmMatcher *matcher, const char *token) {
  TableEntry *entry = table_insert_text(matcher->arena, &matcher->token_classes, token, NULL);
  if (!entry->value.pointer) {
    MatchClass *match = entry->value.pointer = match_class_create(matcher, MATCH_TOKEN);
    match->short_name = "Token";
    match->name = token_identifier(matcher->arena, "MCK_", token);
    match->label = entry->key;
  }
  return entry->value.pointer;
}

MatchClass *match_class_of_operand(AsmMatcher *matcher, const Record *def, const Record *user) {
  MatchClass *match = class_of_def(matcher, def);
  if (match)
    return match;
  bool wraps_registers = record_is(def, "RegisterOperand");
  if (wraps_registers || record_is(def, "Operand"))
    match = class_of_def(matcher, record_optional_def(def, "ParserMatchClass"));
  if (wraps_registers && !match)
    match = class_of_def(matcher, record_def(def, "RegClass"));
  if (!match) {
    record_error(
        user,
        "the assembler cannot parse the operand '%s' of '%s': it needs a register class, or "
        "an Operand with a ParserMatchClass",
        def ? def->name : "?", user->name);
    if (def)
      record_note(def, "'%s' is defined here", def->name);
    diag_stop();
  }
  match_class_attach(matcher, def, match);
  return match;
}

static void apply_token_aliases(AsmMatcher *matcher) {
  RecordList defs = records_derived(matcher->job->records, "TokenAlias");
  for (uint32_t i = 0; i < defs.count; i++) {
    MatchClass *from = match_class_of_token(matcher, record_text(defs.items[i], "FromToken"));
    MatchClass *to = match_class_of_token(matcher, record_text(defs.items[i], "ToToken"));
    if (from == to) {
      record_error(defs.items[i], "the token \"%s\" is an alias of itself", from->label);
      continue;
    }
    if (!from->def)
      from->def = defs.items[i];
    vec_push(matcher->arena, &from->supers, to);
  }
}

// Gives the root and depth to a class and to each first superclass above it.
static void find_root(AsmMatcher *matcher, MatchClass *match, MatchClassVec *path) {
  path->count = 0;
  for (; !match->root && match->supers.count; match = match->supers.items[0]) {
    // Until its root is known, a class with a depth is one that the path has passed.
    if (match->depth)
      record_fatal(match->def, "'%s' is its own %s", match->label,
                   match->kind == MATCH_TOKEN ? "alias, through other token aliases"
                                              : "superclass");
    match->depth = 1;
    vec_push(matcher->arena, path, match);
  }
  if (!match->root)
    match->root = match;
  for (uint32_t i = 0; i < path->count; i++) {
    path->items[i]->root = match->root;
    path->items[i]->depth = match->depth + path->count - i;
  }
}

static bool class_less(const void *left, const void *right, void *unused) {
  (void)unused;
  const MatchClass *a = *(const MatchClass *const *)left, *b = *(const MatchClass *const *)right;
  if (a->kind != b->kind)
    return a->kind < b->kind;
  if (a->kind == MATCH_BY_MODE)
    return a->position < b->position;
  if (a->kind == MATCH_USER && a->root != b->root)
    return strcmp(a->root->label, b->root->label) < 0;
  if (a->size != b->size)
    return a->size < b->size;
  if (a->depth != b->depth)
    return a->depth > b->depth;
  int order = strcmp(a->label, b->label);
  return order ? order < 0 : a->position > b->position;
}

void match_classes_sort(AsmMatcher *matcher) {
  apply_token_aliases(matcher);
  MatchClassVec path = {0};
  vec_each (MatchClass *, match, matcher->classes)
    if ((*match)->kind != MATCH_REGISTERS)
      find_root(matcher, *match, &path);
  if (FIRST_CLASS + matcher->classes.count > UINT16_MAX)
    record_fatal(matcher->parser,
                 "the assembler has %u classes of operands, more than fit in 16 bits",
                 matcher->classes.count);
  vec_sort(&matcher->classes, class_less, NULL);
  for (uint32_t i = 0; i < matcher->classes.count; i++)
    matcher->classes.items[i]->number = FIRST_CLASS + i;
}
