// textDocument/definition and textDocument/references.
#include "subject.h"

#include "ctblgen/explain/history.h"
#include "ctblgen/explain/wording.h"
#include "ctblgen/support/text.h"

// A list of Locations, in which none is twice.
typedef struct Found {
  Question *question;
  Table seen;
  bool is_muted; // What is added now is kept out of the list.
} Found;

static void add_span(Found *found, Span span) {
  Arena *arena = found->question->arena;
  bool is_new = false;
  if (span.uri)
    table_insert_text(arena, &found->seen, text_format(arena, "%u %s", span.start, span.uri),
                      &is_new);
  if (is_new && !found->is_muted)
    span_put(span, found->question->json, NULL);
}

static void add_token(Found *found, Loc loc) {
  add_span(found, question_token(found->question, loc));
}

// Adds the name of a statement, or its keyword if it has none.
static void add_statement(Found *found, const Statement *statement) {
  Quote name = statement->kind == STATEMENT_INSTANCE
                   ? (Quote){0}
                   : quote_subject(found->question->analysis->trace, statement);
  if (name.text.start == name.text.end)
    add_token(found, statement->loc);
  else
    add_span(found,
             question_span(found->question, name.loc, (size_t)(name.text.end - name.text.start)));
}

// A def from a multiclass is defined by the outermost defm, which is the user's, and by the def
// inside.
static void add_def(Found *found, const Record *def) {
  const Origin *origin = trace_origin(found->question->analysis->trace, def);
  const TracedBase *defm = origin_outermost_base(origin);
  if (defm)
    add_statement(found, defm->user);
  add_statement(found, origin->statement);
}

static void add_definitions(Found *found, const CursorSubject *subject) {
  switch (subject->kind) {
  case SUBJECT_FILE:
    add_span(found, question_span(found->question, subject->file->start, 0));
    break;
  case SUBJECT_VARIABLE:
    add_token(found, subject->variable->loc);
    break;
  case SUBJECT_FIELD:
    add_token(found, subject->declaration->loc);
    break;
  default:
    if (subject->statement) {
      add_statement(found, subject->statement);
      break;
    }
    vec_each (const Record *const, def, subject->defs)
      add_def(found, *def);
  }
}

bool answer_definition(Question *question) {
  CursorSubject subject = subject_at_cursor(question);
  if (!subject.kind)
    return false;
  Found found = {question};
  json_open_array(question->json, NULL);
  add_definitions(&found, &subject);
  json_close(question->json);
  return found.seen.entries.count;
}

// The defs whose references are wanted.
typedef struct Wanted {
  RecordVec defs;
  Map set;
} Wanted;

static bool holds_wanted(const Wanted *wanted, const Value *value) {
  const List *list = value_list(value);
  const Dag *dag = value_dag(value);
  for (uint32_t i = 0; list && i < list->count; i++)
    if (holds_wanted(wanted, list->items[i]))
      return true;
  for (uint32_t i = 0; dag && i < dag->count; i++)
    if (holds_wanted(wanted, dag->items[i].value))
      return true;
  return dag ? holds_wanted(wanted, dag->op)
             : value->kind == VALUE_RECORD && map_find(&wanted->set, map_key(value));
}

static bool has_wanted_field(const Wanted *wanted, const Record *def) {
  for (uint32_t i = 0; i < record_field_count(def); i++)
    if (holds_wanted(wanted, def->fields[i]))
      return true;
  return false;
}

// Whether a name has each of the fixed pieces that an expression pastes together.
static bool may_spell(const Value *value, const char *name) {
  const Operation *operation = (const Operation *)value;
  if (value_text(value))
    return strstr(name, value_text(value));
  if (value->kind != VALUE_OPERATION || (operation->op != OP_STRCONCAT && operation->op != OP_CAST))
    return true;
  for (uint32_t i = 0; i < operation->count; i++)
    if (!may_spell(operation->items[i], name))
      return false;
  return true;
}

static bool may_name_wanted(const Wanted *wanted, const Value *cast) {
  const Type *type = cast->type;
  vec_each (const Record *const, def, wanted->defs)
    if ((!type->count || record_derives(*def, type->classes[0])) && may_spell(cast, (*def)->name))
      return true;
  return false;
}

// Adds the !casts of a statement that named a wanted def while `user` was made. `casts` maps each
// statement to those of its !casts that could name one.
static void add_casts_in(Found *found, const Wanted *wanted, const Map *casts,
                         const Statement *statement, const Record *user, Arena *scratch) {
  for (; statement; statement = statement->parent) {
    const MapEntry *entry = map_find(casts, map_key(statement));
    MentionVec *open = entry ? entry->value.pointer : NULL;
    // Evaluating in a class is slow, so it is done only for a def that kept what it looked up.
    if (!open || !open->count ||
        (statement->kind == STATEMENT_CLASS && !has_wanted_field(wanted, user)))
      continue;
    for (uint32_t i = open->count; i--; arena_reset(scratch)) {
      RecordVec results = {0};
      cast_add_results(found->question, scratch, &open->items[i], user, &results);
      if (results.count && holds_wanted(wanted, &results.items[0]->value)) {
        add_token(found, open->items[i].loc);
        vec_remove(open, i);
      }
    }
  }
}

static void add_casts(Found *found, const Wanted *wanted, const Map *casts) {
  const Trace *trace = found->question->analysis->trace;
  Arena *scratch = arena_create(found->question->arena);
  // Evaluating may add defs, and so move their list.
  RecordVec users = record_list_copy(found->question->arena, trace_defs(trace));
  vec_each (const Record *const, user, users) {
    const Origin *step = trace_origin(trace, *user);
    add_casts_in(found, wanted, casts, step->statement, *user, scratch);
    for (; step; step = step->inner)
      if (step->base)
        add_casts_in(found, wanted, casts, step->base->user, *user, scratch);
    RecordList classes = record_classes(*user);
    vec_each (const Record *const, class, classes)
      add_casts_in(found, wanted, casts,
                   trace_definition(trace, &((const Class *)*class)->template), *user, scratch);
  }
}

static void add_def_references(Found *found, RecordVec defs) {
  Arena *arena = found->question->arena;
  Wanted wanted = {defs};
  vec_each (const Record *const, def, defs)
    map_insert(arena, &wanted.set, map_key(*def), NULL);
  Map casts = {0};
  MentionVec mentions = trace_mentions(found->question->analysis->trace);
  vec_each (const Mention, mention, mentions) {
    if (mention->kind != MENTION_DEF && mention->kind != MENTION_CAST)
      continue;
    const Value *value = mention->kind == MENTION_DEF ? &mention->def->value : mention->value;
    if (holds_wanted(&wanted, value)) {
      add_token(found, mention->loc);
    } else if (!value_record(value) && may_name_wanted(&wanted, value)) {
      MapValue *list = &map_insert(arena, &casts, map_key(mention->statement), NULL)->value;
      list->pointer = list->pointer ? list->pointer : arena_new(arena, MentionVec);
      vec_push(arena, (MentionVec *)list->pointer, *mention);
    }
  }
  if (casts.entries.count)
    add_casts(found, &wanted, &casts);
}

static bool is_mention_of(const CursorSubject *subject, const Mention *mention,
                          FieldSearch *search) {
  switch (mention->kind) {
  case MENTION_TEMPLATE:
    return subject->kind == SUBJECT_TEMPLATE && mention->template == subject->statement->template;
  case MENTION_VARIABLE:
    return mention->variable == subject->variable;
  case MENTION_FIELD:
  case MENTION_MEMBER:
    return mention->name == search->name &&
           field_mentioned(search, mention) == subject->declaration;
  default:
    return false;
  }
}

static void add_references(Found *found, const CursorSubject *subject) {
  const Analysis *analysis = found->question->analysis;
  if (subject->kind == SUBJECT_DEFS) {
    add_def_references(found, subject->defs);
  } else if (subject->kind == SUBJECT_FILE) {
    SourceFileVec files = sources_files(analysis->sources);
    vec_each (const SourceFile *, file, files)
      if (text_equal(analysis_path(analysis, *file), analysis_path(analysis, subject->file)))
        add_token(found, (*file)->included_from);
  } else {
    FieldSearch search = {found->question,
                          subject->declaration ? subject->declaration->field : NULL};
    MentionVec mentions = trace_mentions(analysis->trace);
    vec_each (const Mention, mention, mentions)
      if (is_mention_of(subject, mention, &search))
        add_token(found, mention->loc);
  }
}

bool answer_references(Question *question) {
  CursorSubject subject = subject_at_cursor(question);
  if (!subject.kind)
    return false;
  Found found = {question,
                 .is_muted = !json_true_at(question->parameters, "context.includeDeclaration")};
  json_open_array(question->json, NULL);
  add_definitions(&found, &subject);
  found.is_muted = false;
  add_references(&found, &subject);
  json_close(question->json);
  return true;
}
