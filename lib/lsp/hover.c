// textDocument/hover. What it says of defs and fields comes from the -explain queries.
#include "source_text.h"
#include "subject.h"

#include "ctblgen/explain/record.h"
#include "ctblgen/explain/wording.h"
#include "ctblgen/support/text.h"

enum { MOST_NAMES = 40 };

typedef struct Hover {
  Question *question;
  Out text;
} Hover;

static void add_prose(Hover *hover, const char *text) {
  if (!*text)
    return;
  out_text(&hover->text, hover->text.length ? "\n\n" : "");
  for (bool escapes = hover->question->analysis->editor->shows_markdown; *text; text++)
    out_printf(&hover->text, escapes && strchr("\\`*_<[#$~", *text) ? "\\%c" : "%c", *text);
}

static void add_block(Hover *hover, const char *language, const char *text) {
  text = text_trim(hover->text.arena, text);
  if (!*text)
    return;
  out_text(&hover->text, hover->text.length ? "\n\n" : "");
  if (hover->question->analysis->editor->shows_markdown)
    out_printf(&hover->text, "```%s\n%s\n```", language, text);
  else
    out_text(&hover->text, text);
}

// Adds what a query wrote. A hover is narrow, so its places lose their folders.
static void add_answer(Hover *hover, Out *answer) {
  Arena *arena = hover->text.arena;
  SourceFileVec files = sources_files(hover->question->analysis->sources);
  const char *text = out_string(answer);
  Out shortened = {.arena = arena};
  for (const char *at = text; *at; out_char(&shortened, *at++)) {
    if (at > text && at[-1] != ' ' && at[-1] != '(')
      continue;
    for (uint32_t i = 0; i < files.count; i++) {
      const char *path = files.items[i]->path;
      if (*path == *at && text_starts_with(at, path))
        at += path_basename(path) - path;
    }
  }
  add_block(hover, "text", out_string(&shortened));
}

static void run_job(void *job) {
  ((Job *)job)->generator->run(job);
}

// Gives nothing if the description has a mistake that keeps the query from answering.
static Out ask(const Question *question, const Generator *query, const Record *def) {
  Out out = {.arena = question->arena};
  Job job = check_job(&question->analysis->checked, query, def->name, &out);
  DiagList ignored = {0};
  if (!job.records || !diag_run(&ignored, run_job, &job))
    out.length = 0;
  diag_discard(&ignored);
  return out;
}

extern const Generator explain_instruction_generator;

void hover_prepare(Question *question) {
  subject_prepare(question->analysis);
  RecordList instructions = records_derived_unsorted(question->analysis->records, "Instruction");
  if (instructions.count)
    ask(question, &explain_instruction_generator, instructions.items[instructions.count - 1]);
}

static void add_section(Hover *hover, const History *history,
                        void (*explain)(Answer *answer, const History *history)) {
  Out out = {.arena = hover->text.arena};
  explain(&(Answer){out.arena, hover->question->analysis->sources, &out}, history);
  add_answer(hover, &out);
}

static void describe_def(Hover *hover, const Record *def) {
  const Question *question = hover->question;
  const History *history = history_of(question->arena, question->analysis->trace, def);
  Out head = {.arena = question->arena};
  out_printf(&head, "def %s", def->name);
  RecordList classes = record_direct_classes(def);
  vec_each (const Record *const, class, classes)
    out_printf(&head, "%s%s", class == classes.items ? " : " : ", ", (*class)->name);
  add_block(hover, "tablegen", out_string(&head));
  add_prose(hover, comment_at(question, vec_last(history->makers)->statement->loc));
  if (record_is(def, "Instruction")) {
    Out answer = ask(question, &explain_instruction_generator, def);
    add_answer(hover, &answer);
  }
  add_section(hover, history, explain_fields);
  if (history->steps.count)
    add_section(hover, history, explain_makers);
}

static void describe_defs(Hover *hover, const CursorSubject *subject) {
  const Question *question = hover->question;
  const Statement *statement = subject->statement;
  uint32_t count = subject->defs.count;
  if (count == 1 && (!statement || statement->kind == STATEMENT_DEF)) {
    describe_def(hover, subject->defs.items[0]);
    return;
  }
  if (statement) {
    add_block(hover, "tablegen",
              statement_wording(question->arena, question->analysis->trace, statement));
    add_prose(hover, comment_at(question, statement->loc));
  }
  add_prose(hover, text_format(question->arena, "%s %u def%s%s", statement ? "Makes" : "Names",
                               count, count == 1 ? "" : "s", count ? ":" : "."));
  Out names = {.arena = question->arena};
  for (uint32_t i = 0; i < MIN(count, MOST_NAMES); i++) {
    const Record *def = subject->defs.items[i];
    RecordList classes = record_direct_classes(def);
    out_printf(&names, "def %s%s%s\n", def->name, classes.count ? " : " : "",
               classes.count ? classes.items[0]->name : "");
  }
  if (count > MOST_NAMES)
    out_printf(&names, "// and %u more\n", count - MOST_NAMES);
  add_block(hover, "tablegen", out_string(&names));
}

static void describe_field(Hover *hover, const CursorSubject *subject) {
  const Question *question = hover->question;
  Arena *arena = question->arena;
  const TracedSetting *declaration = subject->declaration;
  add_block(
      hover, "tablegen",
      text_format(arena, "%s %s // in %s", type_wording(arena, declaration->declared),
                  declaration->field,
                  statement_wording(arena, question->analysis->trace, declaration->statement)));
  add_prose(hover, comment_at(question, declaration->loc));
  RecordVec defs =
      subject->statement ? statement_defs(question, subject->statement) : subject->defs;
  const Field *field = defs.count ? record_field(defs.items[0], declaration->field) : NULL;
  if (!field)
    return;
  if (defs.count > 1)
    add_prose(hover, text_format(arena, "In one of %u defs:", defs.count));
  Out out = {.arena = arena};
  explain_field(&(Answer){arena, question->analysis->sources, &out},
                history_of(arena, question->analysis->trace, defs.items[0]), field);
  add_answer(hover, &out);
}

static void describe_variable(Hover *hover, const TracedVariable *variable) {
  const Question *question = hover->question;
  Arena *arena = question->arena;
  const Trace *trace = question->analysis->trace;
  const Value *value = variable->value;
  Out out = {.arena = arena};
  out_printf(&out, "%s %s",
             !value        ? "deftype"
             : value->type ? type_wording(arena, value->type)
                           : "defvar",
             variable->name);
  Quote written =
      variable->kind == VARIABLE_OPERATOR ? (Quote){0} : quote_after_equals(trace, variable->loc);
  const char *text = variable->kind == VARIABLE_DEFVAR && value && value->flags & VALUE_CONCRETE
                         ? value_wording(arena, value)
                         : excerpt_wording(arena, written.text);
  if (*text)
    out_printf(&out, variable->kind == VARIABLE_LOOP ? " // each of %s" : " = %s",
               wording_shorten(arena, text));
  if (variable->kind == VARIABLE_PARAMETER)
    out_printf(&out, " // argument of %s", statement_wording(arena, trace, variable->statement));
  add_block(hover, "tablegen", out_string(&out));
  if (variable->kind == VARIABLE_DEFVAR || variable->kind == VARIABLE_TYPE)
    add_prose(hover, comment_at(question, variable->loc));
}

static void describe_template(Hover *hover, const Statement *template) {
  Out out = {.arena = hover->text.arena};
  out_text(&out, template_wording(hover->question, template, true));
  for (const TracedBase *base = template->bases; base; base = base->next)
    out_printf(&out, "%s%s", base == template->bases ? " : " : ", ",
               base->definition->template->name->text);
  add_block(hover, "tablegen", out_string(&out));
  add_prose(hover, comment_at(hover->question, template->loc));
}

bool answer_hover(Question *question) {
  CursorSubject subject = subject_at_cursor(question);
  Hover hover = {question, {.arena = question->arena}};
  switch (subject.kind) {
  case SUBJECT_NONE:
    return false;
  case SUBJECT_FILE:
    add_block(&hover, "text", analysis_path(question->analysis, subject.file));
    break;
  case SUBJECT_TEMPLATE:
    describe_template(&hover, subject.statement);
    break;
  case SUBJECT_DEFS:
    describe_defs(&hover, &subject);
    break;
  case SUBJECT_VARIABLE:
    describe_variable(&hover, subject.variable);
    break;
  case SUBJECT_FIELD:
    describe_field(&hover, &subject);
    break;
  }
  JsonWriter *json = question->json;
  const char *text = question->lines.text;
  json_open_object(json, NULL);
  json_open_object(json, "contents");
  json_put_text(json, "kind",
                question->analysis->editor->shows_markdown ? "markdown" : "plaintext");
  json_put_text(json, "value", out_string(&hover.text));
  json_close(json);
  lines_put_range(&question->lines, json, "range", (uint32_t)(subject.token.start - text),
                  (uint32_t)(subject.token.end - text));
  json_close(json);
  return true;
}
