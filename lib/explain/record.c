// -explain-record: how a def was made. record_field.c answers for one of its fields.
#include "ctblgen/explain/record.h"

#include "ctblgen/explain/wording.h"
#include "ctblgen/support/text.h"

// With more fields than this, the text leaves out those that are defaults.
enum { FEW_FIELDS = 20 };

void answer_short_text(Answer *answer, const char *key, const char *wording, const char *text) {
  answer_text(answer, key, wording,
              text && !answer->json ? wording_shorten(answer->arena, text) : text);
}

// Whether the class that derives from this one has the same value under the same name.
static bool is_passed_on(const History *history, const Frame *frame, const Symbol *name,
                         const Value *value) {
  if (!frame->caller->arguments)
    return false;
  vec_each (const Parameter, parameter, frame->caller->statement->template->parameters)
    if (parameter->name == name)
      return history_evaluate(history, frame->caller, &parameter->variable->value) == value;
  return false;
}

// The arguments of the class or multiclass that a frame is in.
static void explain_arguments(Answer *answer, const History *history, const Frame *frame,
                              int indent) {
  const ParameterList *template = frame->base->definition->template;
  TextVec passed_on = {0};
  answer_list(answer, "arguments");
  for (uint32_t i = 0; i < template->parameters.count; i++) {
    const Parameter *parameter = &template->parameters.items[i];
    const Value *value = history_evaluate(history, frame, &parameter->variable->value);
    if (!answer->json && is_passed_on(history, frame, parameter->name, value)) {
      vec_push(answer->arena, &passed_on, parameter->name->text);
      continue;
    }
    answer_object(answer, NULL);
    answer_say(answer, "%*s", indent, "");
    answer_text(answer, "name", "%s", parameter->name->text);
    answer_short_text(answer, "value", " = %s", value_wording(answer->arena, value));
    answer_flag(answer, "is_default", " (default)",
                !quote_argument(history->trace, frame->base, i).loc);
    answer_say(answer, "\n");
    answer_close(answer);
  }
  answer_close(answer);
  if (passed_on.count) {
    answer_say(answer, "%*s", indent, "");
    answer_texts(answer, NULL, "as above: %s\n", passed_on);
  }
}

static void begin_maker(Answer *answer, const History *history, const Statement *statement) {
  answer_object(answer, NULL);
  answer_text(answer, "kind", NULL,
              statement->kind == STATEMENT_ELSE ? "else" : statement_keyword(statement));
  answer_short_text(answer, "text", "  %s",
                    statement_wording(answer->arena, history->trace, statement));
}

// The loops, conditions and defsets from `around` outwards, as far as the multiclass they are in.
static void explain_blocks(Answer *answer, const History *history, const Frame *frame,
                           const Statement *around) {
  if (!around || !around->parent || around->kind == STATEMENT_MULTICLASS)
    return;
  explain_blocks(answer, history, frame, around->parent);
  if (around->kind == STATEMENT_LET)
    return;
  begin_maker(answer, history, around);
  const Value *turn = history_loop_value(history, frame, around);
  if (turn)
    answer_short_text(answer, "value", " = %s", value_wording(answer->arena, turn));
  answer_place(answer, "place", " (%s)\n", around->loc);
  answer_close(answer);
}

void explain_makers(Answer *answer, const History *history) {
  answer_say(answer, "Made by:\n");
  answer_list(answer, "made_by");
  for (uint32_t i = history->makers.count; i--;) {
    const Frame *frame = history->makers.items[i];
    const Frame *callee = i ? history->makers.items[i - 1] : NULL;
    explain_blocks(answer, history, frame, frame->statement->parent);
    begin_maker(answer, history, frame->statement);
    if (callee) {
      answer_text(answer, "multiclass", " : %s", callee->base->definition->template->name->text);
      answer_place(answer, "definition", NULL, callee->base->definition->loc);
    }
    answer_place(answer, "place", " (%s)\n", callee ? callee->base->loc : frame->statement->loc);
    if (callee)
      explain_arguments(answer, history, callee, 6);
    answer_close(answer);
  }
  answer_close(answer);
}

void explain_classes(Answer *answer, const History *history) {
  answer_say(answer, "Classes:%s\n", history->classes.count ? "" : " none");
  answer_list(answer, "classes");
  vec_each (const Frame *const, class, history->classes) {
    const Frame *frame = *class;
    int indent = 2 + 2 * (int)frame->depth;
    answer_object(answer, NULL);
    answer_say(answer, "%*s", indent, "");
    answer_text(answer, "name", "%s", frame->statement->template->name->text);
    answer_number(answer, "depth", NULL, frame->depth);
    answer_place(answer, "definition", " (%s)", frame->statement->loc);
    answer_place(answer, "place",
                 frame->caller->statement->kind == STATEMENT_DEFM ? ", added by the defm at %s"
                                                                  : NULL,
                 frame->base->loc);
    answer_say(answer, "\n");
    explain_arguments(answer, history, frame, indent + 4);
    answer_close(answer);
  }
  answer_close(answer);
}

// Whether a class declared the field with a value that no def of that class would see otherwise.
static bool is_default(const TracedSetting *setting) {
  return setting->declared && setting->statement->kind == STATEMENT_CLASS &&
         (!setting->value || setting->value->flags & VALUE_CONCRETE);
}

void explain_fields(Answer *answer, const History *history) {
  const Record *def = history->def;
  uint32_t count = record_field_count(def), left_out = 0;
  answer_say(answer, "Fields:%s\n", count ? "" : " none");
  answer_list(answer, "fields");
  for (uint32_t i = 0; i < count; i++) {
    const Field *field = record_field_at(def, i);
    AppliedSettingVec settings = history_settings(history, field->name);
    const TracedSetting *last = vec_last(settings).setting;
    if (!answer->json && count > FEW_FIELDS && is_default(last)) {
      left_out++;
      continue;
    }
    answer_object(answer, NULL);
    answer_text(answer, "name", "  %s", field->name);
    answer_text(answer, "type", NULL, type_wording(answer->arena, field->type));
    answer_short_text(answer, "value", " = %s", value_wording(answer->arena, def->fields[i]));
    answer_place(answer, "place", last->bits.count ? " (last set at %s)\n" : " (%s)\n", last->loc);
    answer_close(answer);
  }
  answer_close(answer);
  if (left_out)
    answer_say(answer, "  and %u that keep the value they were declared with\n", left_out);
}

static _Noreturn void reject_name(const Job *job, const char *name) {
  const Statement *template = trace_class(job->trace, name);
  template = template ? template : trace_multiclass(job->trace, name);
  Spelling spelling = {.word = name};
  const Record *example = NULL;
  RecordList defs = trace_defs(job->trace);
  vec_each (const Record *const, def, defs) {
    spelling_offer(&spelling, (*def)->name);
    if (!example && (template ? record_is(*def, name) || statement_made(job->trace, template, *def)
                              : text_starts_with((*def)->name, name)))
      example = *def;
  }
  // The name of a defm is the start of those of its defs.
  if (example && (template || !spelling.best))
    spelling.best = example->name;
  const char *hint = spelling_hint(job->arena, &spelling);
  if (template)
    diag_fatal(template->loc, "'%s' is a %s, not a def%s", name, statement_keyword(template), hint);
  diag_fatal(NO_LOC, "no def is named '%s'%s", name, hint);
}

static const Field *find_field(Arena *arena, const Record *def, const char *name) {
  if (record_field(def, name))
    return record_field(def, name);
  Spelling spelling = {.word = name};
  for (uint32_t i = 0; i < record_field_count(def); i++)
    spelling_offer(&spelling, record_field_at(def, i)->name);
  record_fatal(def, "'%s' has no field '%s'%s", def->name, name, spelling_hint(arena, &spelling));
}

static void run(Job *job) {
  // The name of a def may itself have dots in it.
  const char *name = job->argument;
  const char *dot = records_def(job->records, name) ? NULL : strrchr(name, '.');
  if (dot)
    name = text_copy(job->arena, name, (size_t)(dot - name));
  const Record *def = records_def(job->records, name);
  if (!def)
    reject_name(job, name);
  const Field *field = dot ? find_field(job->arena, def, dot + 1) : NULL;
  const History *history = history_of(job->arena, job->trace, def);
  Answer *answer = answer_begin(job);
  if (field) {
    explain_field(answer, history, field);
  } else {
    answer_text(answer, "record", "def %s\n\n", def->name);
    explain_makers(answer, history);
    answer_say(answer, "\n");
    explain_classes(answer, history);
    answer_say(answer, "\n");
    explain_fields(answer, history);
  }
  answer_end(answer);
}

const Generator explain_record_generator = {
    .name = "explain-record",
    .argument = "NAME[.FIELD]",
    .help = "Show how a def was made, or where a field got its value",
    .run = run,
    .options = answer_options,
    .needs_trace = true,
    .is_own = true,
};
