#include "ctblgen/explain/history.h"

static const Value *apply_steps(const History *history, uint32_t first, const Value *value) {
  for (uint32_t i = first; i < history->steps.count; i++) {
    const Origin *step = history->steps.items[i];
    Substitution substitution = {.turns = step->turns};
    if (step->base) {
      substitution.template = step->base->definition->template;
      substitution.arguments = step->base->arguments;
    }
    value = trace_substitute(history->trace, value, &substitution);
  }
  return trace_substitute(history->trace, value, &(Substitution){.is_last = true});
}

const Value *history_evaluate(const History *history, const Frame *frame, const Value *value) {
  if (!frame->arguments)
    return apply_steps(history, frame->first_step, value);
  return trace_substitute(
      history->trace, value,
      &(Substitution){frame->statement->template, frame->arguments, .is_last = true});
}

const Value *history_loop_value(const History *history, const Frame *frame, const Statement *loop) {
  for (uint32_t i = frame->first_step; i < history->steps.count; i++)
    for (const Turn *turn = history->steps.items[i]->turns; turn; turn = turn->outer)
      if (turn->loop == loop->loc)
        return apply_steps(history, i, turn->value);
  return NULL;
}

static Frame *new_frame(const History *history, Frame frame) {
  return arena_copy(history->arena, &frame, sizeof frame);
}

static void add_settings(History *history, const Frame *frame, const Statement *statement) {
  for (const TracedSetting *setting = statement->settings; setting; setting = setting->next)
    vec_push(history->arena, &history->settings, (AppliedSetting){setting, frame});
}

static void add_enclosing_lets(History *history, const Frame *frame, const Statement *around) {
  if (!around)
    return;
  add_enclosing_lets(history, frame, around->parent);
  if (around->kind == STATEMENT_LET)
    add_settings(history, frame, around);
}

static const Frame *class_frame(const History *history, const Frame *caller,
                                const TracedBase *base) {
  uint32_t count = base->definition->template->parameters.count;
  const Value **arguments = arena_array(history->arena, const Value *, count + 1);
  // A def that `Class<...>` made leaves NAME unbound.
  if (caller->arguments)
    arguments[0] =
        history_evaluate(history, caller, &caller->statement->template->name_variable->value);
  else if (caller->statement->kind != STATEMENT_INSTANCE)
    arguments[0] = &symbol_of_text(history->def->name)->value;
  for (uint32_t i = 1; i <= count; i++)
    arguments[i] = history_evaluate(history, caller, base->arguments[i]);
  return new_frame(history, (Frame){base->definition, base, caller, arguments,
                                    .depth = caller->arguments ? caller->depth + 1 : 0});
}

// A record gets what its classes set, then the `let` statements around it, and last its own body.
static void replay(History *history, const Frame *frame) {
  const Statement *statement = frame->statement;
  if (statement->kind == STATEMENT_MULTICLASS)
    return;
  for (const TracedBase *base = statement->bases; base; base = base->next) {
    // A base that the reader went on to refuse may be the class itself.
    if (base->definition->kind != STATEMENT_CLASS || base->definition == statement)
      continue;
    const Frame *class = class_frame(history, frame, base);
    vec_push(history->arena, &history->classes, class);
    replay(history, class);
  }
  add_enclosing_lets(history, frame, statement->parent);
  add_settings(history, frame, statement);
}

static void add_steps(History *history, const Origin *origin) {
  if (!origin->inner)
    return;
  add_steps(history, origin->inner);
  vec_push(history->arena, &history->steps, origin);
}

static History *find_makers(Arena *arena, Trace *trace, const Record *def) {
  History *history = arena_copy(arena, &(History){arena, trace, def}, sizeof *history);
  const Origin *origin = trace_origin(trace, def);
  add_steps(history, origin);
  Frame *frame = new_frame(history, (Frame){origin->statement});
  vec_push(arena, &history->makers, frame);
  for (uint32_t i = 0; i < history->steps.count; i++) {
    const TracedBase *base = history->steps.items[i]->base;
    if (!base)
      continue;
    Frame *caller = new_frame(history, (Frame){base->user, .first_step = i + 1});
    frame->base = base;
    frame->caller = caller;
    frame = caller;
    vec_push(arena, &history->makers, frame);
  }
  return history;
}

const History *history_of_makers(Arena *arena, Trace *trace, const Record *def) {
  return find_makers(arena, trace, def);
}

const History *history_of(Arena *arena, Trace *trace, const Record *def) {
  History *history = find_makers(arena, trace, def);
  vec_each (const Frame *, maker, history->makers)
    replay(history, *maker);
  return history;
}

AppliedSettingVec history_settings(const History *history, const char *field) {
  AppliedSettingVec found = {0};
  vec_each (const AppliedSetting, applied, history->settings)
    if (applied->setting->field == field)
      vec_push(history->arena, &found, *applied);
  return found;
}

const TracedBase *origin_outermost_base(const Origin *origin) {
  while (origin && !origin->base)
    origin = origin->inner;
  return origin ? origin->base : NULL;
}

bool statement_is_within(const Statement *inner, const Statement *outer) {
  while (inner && inner != outer)
    inner = inner->parent;
  return inner;
}

bool statement_made(const Trace *trace, const Statement *statement, const Record *def) {
  const Origin *origin = trace_origin(trace, def);
  for (; origin->inner; origin = origin->inner)
    if (origin->base && statement_is_within(origin->base->user, statement))
      return true;
  return statement_is_within(origin->statement, statement);
}
