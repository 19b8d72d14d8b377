// Answers from a Trace, once the reading has ended.
#include "trace_state.h"

#include "ctblgen/support/thread.h"

Trace *trace_create(Arena *arena) {
  Trace *trace = arena_new(arena, Trace);
  trace->arena = arena_create(arena);
  return trace;
}

const Records *trace_records(const Trace *trace) {
  return trace->parser ? trace->parser->records : NULL;
}

bool trace_is_whole(const Trace *trace) {
  return trace->is_whole;
}

const Statement *trace_statements(const Trace *trace) {
  return trace->root.first_child;
}

MentionVec trace_mentions(const Trace *trace) {
  return trace->mentions;
}

RecordList trace_defs(const Trace *trace) {
  return record_list_of(trace->parser->records->defs);
}

const Origin *trace_origin(const Trace *trace, const Record *def) {
  return trace->origins.items[def->id];
}

static const void *find(const Map *map, const void *key) {
  const MapEntry *entry = map_find(map, map_key(key));
  return entry ? entry->value.constant : NULL;
}

const Statement *trace_definition(const Trace *trace, const ParameterList *template) {
  return find(&trace->definitions, template);
}

static const Symbol *find_symbol(const Trace *trace, const char *name) {
  return symbol_find(trace->parser->records, name, strlen(name));
}

const Statement *trace_class(const Trace *trace, const char *name) {
  const Class *class = (const Class *)records_class(trace->parser->records, name);
  return class ? trace_definition(trace, &class->template) : NULL;
}

const Statement *trace_multiclass(const Trace *trace, const char *name) {
  const Symbol *symbol = find_symbol(trace, name);
  const Multiclass *multiclass = symbol && symbol->meanings ? symbol->meanings->multiclass : NULL;
  return multiclass ? trace_definition(trace, &multiclass->template) : NULL;
}

const TracedVariable *trace_global(const Trace *trace, const char *name) {
  return find(&trace->globals, find_symbol(trace, name));
}

bool trace_has_operator(const Trace *trace, Operator op) {
  const Symbol *symbol = operator_spellings[op] ? find_symbol(trace, operator_spellings[op]) : NULL;
  return symbol && symbol->meanings && symbol->meanings->op;
}

const char *trace_text(const Trace *trace, Loc loc) {
  Place place = sources_place(trace->parser->records->sources, loc);
  return place.file ? place.file->text + (loc - place.file->start) : "";
}

typedef struct Attempt {
  Evaluator *evaluator;
  const Substitution *step;
  const Value *value;
} Attempt;

static void bind_turns(Scope *scope, const Turn *turn) {
  if (!turn)
    return;
  bind_turns(scope, turn->outer);
  scope_bind(scope, temp_alloc(scope->evaluator, sizeof(Binding)), turn->name, turn->value);
}

static void substitute(void *context) {
  Attempt *attempt = context;
  const Substitution *step = attempt->step;
  Scope scope;
  scope_init(&scope, attempt->evaluator, NULL);
  if (step->template)
    scope_bind_template(&scope, step->template, step->arguments);
  bind_turns(&scope, step->turns);
  if (step->is_last) {
    scope.is_last = true;
    scope.open |= OPEN_LATE;
  }
  attempt->value = keep(attempt->evaluator, resolve(&scope, attempt->value));
}

const Value *trace_substitute(Trace *trace, const Value *value, const Substitution *step) {
  if (!value->open)
    return value;
  Evaluator *evaluator = &trace->parser->evaluator;
  // The reader, or the last call, may have stopped half-way, and on another thread.
  evaluator->finishing = NULL;
  evaluator->instance_depth = evaluator->argument_depth = 0;
  if (!trace->was_asked || !pthread_equal(trace->asker, pthread_self()))
    evaluator->stack_floor = thread_stack_middle();
  trace->was_asked = true;
  trace->asker = pthread_self();
  TempMark mark = evaluator->temp;
  Attempt attempt = {evaluator, step, value};
  DiagList ignored = {0};
  diag_run(&ignored, substitute, &attempt);
  diag_discard(&ignored);
  temp_release(evaluator, mark);
  return attempt.value;
}
