// textDocument/completion. The document's outline tells what kind of name fits and which are local;
// the analysis, which may be a few keystrokes old, knows the rest.
#include "source_text.h"
#include "subject.h"
#include "typing.h"

#include "ctblgen/explain/wording.h"
#include "ctblgen/support/text.h"
#include <strings.h>

// With more, the editor is told to ask again as the prefix grows.
enum { MOST_ITEMS = 200 };

// The protocol's CompletionItemKind.
typedef enum OfferKind {
  OFFER_OPERATOR = 3,
  OFFER_FIELD = 5,
  OFFER_VARIABLE = 6,
  OFFER_CLASS = 7,
  OFFER_MULTICLASS = 9,
  OFFER_KEYWORD = 14,
  OFFER_DEF = 21,
} OfferKind;

typedef struct Completion {
  Question *question;
  Typing typing;
  Table offered;
} Completion;

static bool is_wanted(const Completion *completion, const char *name) {
  const char *prefix = completion->typing.prefix;
  return *name && completion->offered.entries.count < MOST_ITEMS &&
         !strncasecmp(name, prefix, strlen(prefix)) && !table_find_text(&completion->offered, name);
}

static void offer(Completion *completion, const char *name, OfferKind kind, const char *detail) {
  if (!is_wanted(completion, name))
    return;
  const Question *question = completion->question;
  JsonWriter *json = question->json;
  table_insert_text(question->arena, &completion->offered, name, NULL);
  json_open_object(json, NULL);
  json_put_text(json, "label", name);
  json_put_number(json, "kind", kind);
  if (detail)
    json_put_text(json, "detail", detail);
  // Editors disagree on whether '!' is part of a word, so an operator says what it replaces.
  if (kind == OFFER_OPERATOR) {
    json_open_object(json, "textEdit");
    lines_put_range(&question->lines, json, "range",
                    question->cursor - (uint32_t)strlen(completion->typing.prefix),
                    question->cursor);
    json_put_text(json, "newText", name);
    json_close(json);
  }
  json_close(json);
}

static void offer_keywords(Completion *completion, const char *list) {
  TextVec words = text_split(completion->question->arena, list, ' ');
  vec_each (const char *, word, words)
    offer(completion, *word, OFFER_KEYWORD, NULL);
}

static void offer_operators(Completion *completion) {
  const Question *question = completion->question;
  for (Operator op = 0; op < OPERATOR_COUNT; op++)
    if (trace_has_operator(question->analysis->trace, op))
      offer(completion, text_format(question->arena, "!%s", operator_spellings[op]), OFFER_OPERATOR,
            NULL);
}

// Offers the names that the document has defined before the cursor, of one kind.
static void offer_items(Completion *completion, const OutlineItem *parent, ItemKind kind,
                        OfferKind as) {
  vec_each (OutlineItem *const, child, parent->children) {
    const OutlineItem *item = *child;
    // A name that is pasted together is not known until it is evaluated.
    if (item->kind == kind && item != completion->typing.outline.unfinished &&
        scan_next(item->name.start).end == item->name.end)
      offer(completion, excerpt_text(completion->question->arena, item->name.start, item->name.end),
            as, NULL);
    if (item->kind == ITEM_LET && kind != ITEM_DEFVAR)
      offer_items(completion, item, kind, as);
  }
}

static void offer_templates(Completion *completion, StatementKind kind) {
  const Question *question = completion->question;
  const Trace *trace = question->analysis->trace;
  bool is_class = kind == STATEMENT_CLASS;
  OfferKind as = is_class ? OFFER_CLASS : OFFER_MULTICLASS;
  for (const Statement *at = trace_statements(trace); at; at = statement_following(at))
    if (at->kind == kind && at->template && is_wanted(completion, at->template->name->text))
      offer(completion, at->template->name->text, as,
            template_wording(question, trace_definition(trace, at->template), false));
  offer_items(completion, completion->typing.outline.file, is_class ? ITEM_CLASS : ITEM_MULTICLASS,
              as);
}

static void offer_fields_of(Completion *completion, const Record *record) {
  for (uint32_t i = 0; record && i < record_field_count(record); i++) {
    const Field *field = record_field_at(record, i);
    if (is_wanted(completion, field->name))
      offer(completion, field->name, OFFER_FIELD,
            type_wording(completion->question->arena, field->type));
  }
}

static const Record *class_named(const Completion *completion, Lexeme name) {
  const Question *question = completion->question;
  return records_class(question->analysis->records,
                       excerpt_text(question->arena, name.start, name.end));
}

static void offer_own_fields(Completion *completion, const OutlineItem *record) {
  offer_items(completion, record, ITEM_FIELD, OFFER_FIELD);
  vec_each (const Lexeme, base, record->bases)
    offer_fields_of(completion, class_named(completion, *base));
}

// A `let` statement is typed before the records that it is for, so any class's field may be meant.
static void offer_any_fields(Completion *completion) {
  const Question *question = completion->question;
  const Trace *trace = question->analysis->trace;
  offer_fields_of(completion, records_class(question->analysis->records, "Instruction"));
  for (const Statement *at = trace_statements(trace); at; at = statement_following(at))
    for (const TracedSetting *setting = at->settings; setting; setting = setting->next)
      if (setting->declared && is_wanted(completion, setting->field))
        offer(completion, setting->field, OFFER_FIELD,
              type_wording(question->arena, setting->declared));
}

// The variable of this name that was last mentioned before the cursor.
static const Value *variable_named(const Completion *completion, const char *name) {
  Question *question = completion->question;
  const Trace *trace = question->analysis->trace;
  const char *unique = records_text(question->analysis->records, name);
  const TracedVariable *found = trace_global(trace, name);
  MentionVec mentions = trace_mentions(trace);
  vec_each (const Mention, mention, mentions) {
    if (mention->kind != MENTION_VARIABLE || mention->name != unique ||
        mention->loc != mention->variable->loc)
      continue;
    Span span = question_span(question, mention->loc, 0);
    if (span.uri == question->document->uri && span.start < question->cursor)
      found = mention->variable;
  }
  return found ? found->value : NULL;
}

// Adds the classes of a type, whose fields a value of it has.
static void add_holders(Arena *arena, RecordVec *holders, const Type *type) {
  if (type && type->kind == TYPE_RECORD)
    vec_append(arena, holders, type->classes, type->count);
}

// The records whose fields may follow the name that is `back` tokens before the prefix.
static RecordVec holders_before(const Completion *completion, uint32_t back) {
  const Question *question = completion->question;
  Arena *arena = question->arena;
  Lexeme token = typing_token(&completion->typing, back);
  RecordVec holders = {0}, owners = {0};
  if (token.kind != LEXEME_WORD)
    return holders;
  const char *name = excerpt_text(arena, token.start, token.end);
  if (typing_token(&completion->typing, back + 1).kind == '.') {
    owners = holders_before(completion, back + 2);
  } else {
    const Value *variable = variable_named(completion, name);
    const Record *def =
        variable ? value_record(variable) : records_def(question->analysis->records, name);
    if (def)
      vec_push(arena, &holders, def);
    add_holders(arena, &holders, variable ? variable->type : NULL);
    for (const OutlineItem *item = completion->typing.outline.unfinished; item; item = item->parent)
      vec_each (const Lexeme, base, item->bases)
        vec_push(arena, &owners, class_named(completion, *base));
  }
  vec_each (const Record *, owner, owners)
    if (*owner && record_field(*owner, name))
      add_holders(arena, &holders, record_field(*owner, name)->type);
  return holders;
}

static void offer_locals(Completion *completion) {
  for (const OutlineItem *item = completion->typing.outline.unfinished; item; item = item->parent) {
    offer_items(completion, item, ITEM_DEFVAR, OFFER_VARIABLE);
    offer_items(completion, item, ITEM_PARAMETER, OFFER_VARIABLE);
    if (item->kind == ITEM_FOREACH)
      offer(completion, excerpt_text(completion->question->arena, item->name.start, item->name.end),
            OFFER_VARIABLE, NULL);
    if (item->kind == ITEM_CLASS || item->kind == ITEM_MULTICLASS)
      offer(completion, "NAME", OFFER_VARIABLE, NULL);
    if (item_has_fields(item) && item != completion->typing.outline.unfinished)
      offer_own_fields(completion, item);
  }
}

static void offer_values(Completion *completion) {
  const Question *question = completion->question;
  const Trace *trace = question->analysis->trace;
  offer_locals(completion);
  // The user's own defs come after the thousands of stock ones.
  RecordList defs = trace_defs(trace);
  for (uint32_t i = defs.count; i--;) {
    const Record *def = defs.items[i];
    RecordList classes = record_direct_classes(def);
    if (!def->is_anonymous)
      offer(completion, def->name, OFFER_DEF, classes.count ? classes.items[0]->name : NULL);
  }
  offer_items(completion, completion->typing.outline.file, ITEM_DEF, OFFER_DEF);
  MentionVec mentions = trace_mentions(trace);
  vec_each (const Mention, mention, mentions)
    if (mention->kind == MENTION_VARIABLE && mention->loc == mention->variable->loc &&
        trace_global(trace, mention->name) == mention->variable)
      offer(completion, mention->name, OFFER_VARIABLE, NULL);
  offer_templates(completion, STATEMENT_CLASS);
}

static void offer_types(Completion *completion) {
  offer_keywords(completion, "bit bits code dag int list string");
  offer_templates(completion, STATEMENT_CLASS);
}

static bool expects_field(const Typing *typing) {
  Lexeme last = typing_token(typing, 1);
  return typing->outline.unfinished->kind == ITEM_LET && !typing->brackets.count &&
         (lexeme_is(last, "let") || lexeme_is(last, "append") || lexeme_is(last, "prepend") ||
          last.kind == ',');
}

// Whether the cursor is in the <...> that declares parameters, or of `list` or an operator.
static bool expects_type(const Typing *typing) {
  const OutlineItem *item = typing->outline.unfinished;
  const Bracket *bracket = typing->brackets.count ? &vec_last(typing->brackets) : NULL;
  if (!bracket || bracket->kind != '<' || bracket->key.kind)
    return false;
  return bracket->before.start == item->name.start || bracket->before.kind == LEXEME_OPERATOR ||
         bracket->before.kind == ']' || lexeme_is(bracket->before, "list");
}

// Whether a new name is being made up, which nothing can complete.
static bool expects_new_name(const Typing *typing) {
  const OutlineItem *item = typing->outline.unfinished;
  int last = typing_token(typing, 1).kind;
  return item->kind != ITEM_IF && item->kind != ITEM_CHECK && (last == LEXEME_WORD || last == '>');
}

static void offer_in_head(Completion *completion) {
  const Typing *typing = &completion->typing;
  const OutlineItem *item = typing->outline.unfinished;
  if (typing_token(typing, 1).kind == '.') {
    RecordVec holders = holders_before(completion, 2);
    vec_each (const Record *, holder, holders)
      offer_fields_of(completion, *holder);
  } else if (expects_field(typing) && item_has_fields(item->parent)) {
    offer_own_fields(completion, item->parent);
  } else if (expects_field(typing)) {
    offer_any_fields(completion);
  } else if (expects_new_name(typing)) {
    return;
  } else if (item->has_colon && !typing->brackets.count) {
    if (item->kind == ITEM_DEFM || item->kind == ITEM_MULTICLASS)
      offer_templates(completion, STATEMENT_MULTICLASS);
    if (item_has_fields(item) || (item->kind == ITEM_DEFM && item->bases.count))
      offer_templates(completion, STATEMENT_CLASS);
  } else if (expects_type(typing)) {
    offer_types(completion);
  } else {
    offer_values(completion);
  }
}

bool answer_completion(Question *question) {
  Completion completion = {question, typing_at_cursor(question)};
  const Typing *typing = &completion.typing;
  JsonWriter *json = question->json;
  json_open_object(json, NULL);
  json_open_array(json, "items");
  if (typing->is_in_text) {
    // Nothing is completed in a comment or a string.
  } else if (*typing->prefix == '!') {
    offer_operators(&completion);
  } else if (typing->outline.ends_in_head) {
    offer_in_head(&completion);
  } else if (item_has_fields(typing->outline.unfinished)) {
    offer_keywords(&completion, "let defvar assert dump field");
    offer_types(&completion);
  } else {
    offer_keywords(&completion, "assert class def defm defset deftype defvar dump else foreach if "
                                "include let multiclass");
  }
  json_close(json);
  json_put_bool(json, "isIncomplete", completion.offered.entries.count == MOST_ITEMS);
  json_close(json);
  return completion.offered.entries.count || typing->is_in_text;
}
