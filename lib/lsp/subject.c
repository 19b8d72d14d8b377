#include "subject.h"

#include "ctblgen/explain/history.h"
#include "ctblgen/explain/wording.h"
#include "ctblgen/support/text.h"

// A !cast is evaluated for at most this many of the defs that it serves.
enum { MOST_CAST_USERS = 100 };

static void note_made(const Analysis *analysis, const Statement *statement, const Record *def) {
  MapValue *list = &map_insert(analysis->arena, analysis->made, map_key(statement), NULL)->value;
  list->pointer = list->pointer ? list->pointer : arena_new(analysis->arena, RecordVec);
  vec_push(analysis->arena, (RecordVec *)list->pointer, def);
}

void subject_prepare(const Analysis *analysis) {
  RecordList defs = analysis->made->entries.count ? (RecordList){0} : trace_defs(analysis->trace);
  vec_each (const Record *const, def, defs) {
    const Origin *step = trace_origin(analysis->trace, *def);
    note_made(analysis, step->statement, *def);
    for (; step; step = step->inner)
      if (step->base)
        note_made(analysis, step->base->user, *def);
  }
}

static void add_made(const Question *question, const Statement *statement, Map *seen,
                     RecordVec *defs) {
  const MapEntry *entry = map_find(question->analysis->made, map_key(statement));
  const RecordVec *made = entry ? entry->value.pointer : &(RecordVec){0};
  vec_each (const Record *const, def, *made) {
    bool is_new;
    map_insert(question->arena, seen, map_key(*def), &is_new);
    if (is_new)
      vec_push(question->arena, defs, *def);
  }
  for (const Statement *inner = statement->first_child; inner; inner = inner->next)
    add_made(question, inner, seen, defs);
}

RecordVec statement_defs(const Question *question, const Statement *statement) {
  RecordVec defs = {0};
  if (statement->kind == STATEMENT_CLASS && statement->template) {
    defs = record_list_copy(
        question->arena,
        records_derived_unsorted(question->analysis->records, statement->template->name->text));
  } else {
    subject_prepare(question->analysis);
    add_made(question, statement, &(Map){0}, &defs);
  }
  return defs;
}

const Statement *statement_following(const Statement *statement) {
  if (statement->first_child)
    return statement->first_child;
  while (statement && !statement->next)
    statement = statement->parent;
  return statement ? statement->next : NULL;
}

// The field of a `let` statement, or of a multiclass, is that of the records inside.
const TracedSetting *field_declared_for(FieldSearch *search, const Statement *statement) {
  bool is_new;
  MapEntry *entry =
      map_insert(search->question->arena, &search->known, map_key(statement), &is_new);
  if (!is_new)
    return entry->value.constant;
  const TracedSetting *found = NULL;
  for (const TracedBase *base = statement->bases; base && !found; base = base->next)
    found = field_declared_for(search, base->definition);
  for (const TracedSetting *own = statement->settings; own && !found; own = own->next)
    found = own->declared && own->field == search->name ? own : NULL;
  for (const Statement *inner = statement->first_child; inner && !found; inner = inner->next)
    found = field_declared_for(search, inner);
  return map_find(&search->known, map_key(statement))->value.constant = found;
}

const TracedSetting *field_mentioned(FieldSearch *search, const Mention *mention) {
  if (mention->kind == MENTION_FIELD)
    return field_declared_for(search, mention->statement);
  const Trace *trace = search->question->analysis->trace;
  const Type *type = mention->value->type;
  const TracedSetting *found = NULL;
  for (uint32_t i = 0; i < type->count && !found; i++)
    found = field_declared_for(search, trace_class(trace, type->classes[i]->name));
  const Record *def = value_record(mention->value);
  return found || !def ? found : field_declared_for(search, trace_origin(trace, def)->statement);
}

static void add_result(const Question *question, const History *history, const Frame *frame,
                       const Mention *cast, RecordVec *results) {
  if (!statement_is_within(frame->statement, cast->statement))
    return;
  const Record *def = value_record(history_evaluate(history, frame, cast->value));
  if (def && record_list_find(record_list_of(*results), def) < 0)
    vec_push(question->arena, results, def);
}

void cast_add_results(const Question *question, Arena *arena, const Mention *cast,
                      const Record *user, RecordVec *results) {
  Trace *trace = question->analysis->trace;
  bool is_in_class = cast->statement->kind == STATEMENT_CLASS;
  const History *history = (is_in_class ? history_of : history_of_makers)(arena, trace, user);
  vec_each (const Frame *const, frame, history->makers)
    add_result(question, history, *frame, cast, results);
  vec_each (const Frame *const, frame, history->classes)
    add_result(question, history, *frame, cast, results);
}

static CursorSubject def_subject(const Question *question, const Record *def) {
  CursorSubject subject = {SUBJECT_DEFS};
  vec_push(question->arena, &subject.defs, def);
  return subject;
}

static CursorSubject cast_subject(const Question *question, const Mention *cast) {
  if (value_record(cast->value))
    return def_subject(question, value_record(cast->value));
  CursorSubject subject = {0};
  RecordVec users = statement_defs(question, cast->statement);
  for (uint32_t i = 0; i < MIN(users.count, MOST_CAST_USERS); i++)
    cast_add_results(question, question->arena, cast, users.items[i], &subject.defs);
  subject.kind = subject.defs.count ? SUBJECT_DEFS : SUBJECT_NONE;
  return subject;
}

static CursorSubject field_subject(const Question *question, const Mention *mention) {
  CursorSubject subject = {.statement = mention->kind == MENTION_FIELD ? mention->statement : NULL};
  subject.declaration = field_mentioned(&(FieldSearch){question, mention->name}, mention);
  subject.kind = subject.declaration ? SUBJECT_FIELD : SUBJECT_NONE;
  if (mention->kind == MENTION_MEMBER && value_record(mention->value))
    vec_push(question->arena, &subject.defs, value_record(mention->value));
  return subject;
}

static CursorSubject mention_subject(const Question *question, const Mention *mention) {
  const Trace *trace = question->analysis->trace;
  switch (mention->kind) {
  case MENTION_TEMPLATE:
    return (CursorSubject){SUBJECT_TEMPLATE,
                           .statement = trace_definition(trace, mention->template)};
  case MENTION_DEF:
    return def_subject(question, mention->def);
  case MENTION_VARIABLE:
    return (CursorSubject){SUBJECT_VARIABLE, .variable = mention->variable};
  case MENTION_CAST:
    return cast_subject(question, mention);
  default:
    return field_subject(question, mention);
  }
}

// The mention at a place. Failing that, a word or string inside a !cast is a piece of its name.
static const Mention *find_mention(const Trace *trace, Loc loc) {
  MentionVec mentions = trace_mentions(trace);
  const Mention *cast = NULL;
  vec_each (const Mention, mention, mentions) {
    // NAME is defined nowhere, but it is the start of the name that it is pasted into.
    if (mention->loc == loc && (mention->kind != MENTION_VARIABLE || mention->variable->loc))
      return mention;
    if (mention->kind == MENTION_CAST && mention->loc < loc && (!cast || mention->loc > cast->loc))
      cast = mention;
  }
  Quote quote = cast ? quote_at(trace, cast->loc, ".") : (Quote){0};
  return loc < quote.loc + (Loc)(quote.text.end - quote.text.start) ? cast : NULL;
}

// The def or defm that has a place in its keyword or its name.
static CursorSubject naming_subject(const Question *question, Loc loc) {
  const Trace *trace = question->analysis->trace;
  const Statement *last = NULL;
  for (const Statement *at = trace_statements(trace); at; at = statement_following(at))
    if (at->loc <= loc && (!last || at->loc > last->loc))
      last = at;
  if (!last || (last->kind != STATEMENT_DEF && last->kind != STATEMENT_DEFM))
    return (CursorSubject){0};
  Quote name = quote_subject(trace, last);
  if (loc >= name.loc + (Loc)(name.text.end - name.text.start))
    return (CursorSubject){0};
  return (CursorSubject){SUBJECT_DEFS, .statement = last, .defs = statement_defs(question, last)};
}

static CursorSubject subject_at(const Question *question, Loc loc) {
  SourceFileVec files = sources_files(question->analysis->sources);
  vec_each (const SourceFile *, file, files)
    if ((*file)->included_from == loc)
      return (CursorSubject){SUBJECT_FILE, .file = *file};
  const Mention *mention = find_mention(question->analysis->trace, loc);
  return mention ? mention_subject(question, mention) : naming_subject(question, loc);
}

// For text that the reader passed over or has not seen, and for the name of a def in a string.
static CursorSubject subject_named(const Question *question, const char *name) {
  const Trace *trace = question->analysis->trace;
  const Statement *template = trace_class(trace, name);
  template = template ? template : trace_multiclass(trace, name);
  if (template)
    return (CursorSubject){SUBJECT_TEMPLATE, .statement = template};
  const Record *def = records_def(question->analysis->records, name);
  if (def)
    return def_subject(question, def);
  const TracedVariable *global = trace_global(trace, name);
  return (CursorSubject){global ? SUBJECT_VARIABLE : SUBJECT_NONE, .variable = global};
}

static bool may_name(Lexeme token) {
  return token.kind == LEXEME_WORD || token.kind == LEXEME_STRING || token.kind == LEXEME_OPERATOR;
}

// The token that the cursor is on, or just after.
static Lexeme token_at_cursor(const Question *question) {
  const char *cursor = question->lines.text + question->cursor;
  Lexeme token = scan_any(question->lines.text);
  while (token.kind != LEXEME_END &&
         (token.end < cursor || (token.end == cursor && !may_name(token))))
    token = scan_any(token.end);
  return token.start <= cursor && may_name(token) ? token : (Lexeme){LEXEME_END};
}

CursorSubject subject_at_cursor(Question *question) {
  Lexeme token = token_at_cursor(question);
  CursorSubject subject = {0};
  if (token.kind == LEXEME_END)
    return subject;
  IndexVec locs = question_locs(question, (uint32_t)(token.start - question->lines.text));
  size_t length = (size_t)(token.end - token.start);
  for (uint32_t i = 0; i < locs.count && !subject.kind; i++) {
    Lexeme analysed = scan_any(trace_text(question->analysis->trace, locs.items[i]));
    if ((size_t)(analysed.end - analysed.start) == length &&
        !memcmp(analysed.start, token.start, length))
      subject = subject_at(question, locs.items[i]);
  }
  size_t quotes = token.kind == LEXEME_STRING && length >= 2;
  if (!subject.kind && question->is_last)
    subject = subject_named(question,
                            text_copy(question->arena, token.start + quotes, length - 2 * quotes));
  subject.token = token;
  return subject;
}
