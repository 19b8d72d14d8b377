// The last stage, which makes a draft into a record: its fields are resolved against each other,
// each must then be concrete, its asserts run, and it can be found by its name from then on.
#include "draft.h"
#include "observer.h"

#include "ctblgen/support/bitset.h"

bool check_run(Evaluator *evaluator, Check check) {
  int64_t holds = 0;
  if (check.condition && number_of(check.condition, &holds) && holds)
    return true;
  const char *message = value_text(check.message);
  if (!check.condition && message)
    diag_remark("dump", check.loc, "%s", message);
  else if (!check.condition)
    diag_error(check.loc, "dump needs a string, but got %s", show_value(evaluator, check.message));
  else if (!number_of(check.condition, &holds))
    diag_error(check.loc, "the condition of this assert is not a known number: %s",
               show_value(evaluator, check.condition));
  else
    diag_error(check.loc, "assertion failed: %s",
               message ? message : show_value(evaluator, check.message));
  return !check.condition;
}

static void run_checks(Evaluator *evaluator, const Draft *draft) {
  if (!draft->check_count)
    return;
  Scope scope;
  scope_init_last(&scope, evaluator, draft, NULL);
  bool passed = true;
  for (uint32_t i = 0; i < draft->check_count; i++) {
    Check check = draft->checks[i];
    check_resolve(&scope, &check);
    passed &= check_run(evaluator, check);
  }
  if (!passed)
    eval_note_record(evaluator, draft);
}

// Gives a draft its record, moves its fields there, and resolves them against each other.
static Record *settle(Evaluator *evaluator, Draft *draft, const Value *renamed) {
  uint32_t count = draft->layout->count;
  size_t size = sizeof(Record) + count * sizeof(const Value *);
  evaluator->records->unique_bytes += size;
  check_lasting_memory(evaluator);
  const LocChain *locs = NULL;
  for (const LocChain *link = draft->locs; link; link = link->next)
    locs = lasting_loc(evaluator, link->loc, locs);
  Record *record = arena_raw(evaluator->records->arena, size);
  const Value **fields = (const Value **)(record + 1);
  *record = (Record){
      .value = {VALUE_RECORD, VALUE_CONCRETE | VALUE_KEPT, .type = draft->layout->type},
      .name = evaluator->unnamed->text,
      .id = draft->id,
      .is_anonymous = draft->is_anonymous,
      .locs = locs,
      .layout = draft->layout,
      .fields = fields,
  };
  if (count)
    draft->fields = (const Value **)memcpy((void *)fields, (const void *)draft->fields,
                                           count * sizeof(const Value *));
  draft->record = record;
  Scope scope;
  scope_init_last(&scope, evaluator, draft, renamed);
  draft_resolve(&scope, draft);
  for (uint32_t word = 0; word < bitset_words(count); word++) {
    for (uint64_t rest = draft->unsettled[word]; rest; rest &= rest - 1) {
      const Value **field = &fields[64 * word + (uint32_t)__builtin_ctzll(rest)];
      *field = keep(evaluator, *field);
    }
  }
  return record;
}

// Bits may go on referring to the record's own fields, as an encoding does to its operands.
static bool is_finished(const Draft *draft, const Value *value) {
  if (value->flags & VALUE_CONCRETE || value->kind != VALUE_BITS)
    return value->flags & VALUE_CONCRETE;
  const Run *run = bits_runs((const Bits *)value);
  for (const Run *end = run + ((const Bits *)value)->run_count; run < end; run++) {
    if (run->source->kind != VALUE_VARIABLE ||
        (run->from != RUN_WHOLE &&
         layout_slot(draft->layout, ((const Variable *)run->source)->name) == NO_SLOT))
      return false;
  }
  return true;
}

// The usual cause of an unfinished field is a number too wide for its bits.
static const Operation *failed_cast(const Value *value) {
  const Bits *bits = (const Bits *)value;
  for (uint32_t i = 0; value->kind == VALUE_BITS && i < bits->run_count; i++) {
    const Operation *failed = failed_cast(bits_runs(bits)[i].source);
    if (failed)
      return failed;
  }
  const Operation *operation = (const Operation *)value;
  return value->kind == VALUE_OPERATION && operation->op == OP_CAST &&
                 operation->items[0]->kind == VALUE_INT
             ? operation
             : NULL;
}

static NO_INLINE void report_unfinished(Evaluator *evaluator, const Draft *draft, uint32_t slot) {
  const char *field = layout_field(draft->layout, slot)->name;
  const Operation *failed = failed_cast(draft->fields[slot]);
  if (failed)
    eval_error(evaluator, draft, "%s does not fit in '%s', for field '%s' of '%s'",
               show_value(evaluator, failed->items[0]), show_type(evaluator, failed->value.type),
               field, draft_name(evaluator, draft));
  else
    eval_error(evaluator, draft, "field '%s' of '%s' cannot be evaluated further than %s", field,
               draft_name(evaluator, draft), show_value(evaluator, draft->fields[slot]));
}

// A name that was pieced together from an anonymous one may turn out to be taken. llvm-tblgen then
// keeps the earlier def and says nothing.
static void publish(Evaluator *evaluator, Record *record) {
  Symbol *name = symbol_of_text(record->name);
  if (name->def)
    return;
  name->def = record;
  vec_push(evaluator->records->arena, &evaluator->records->defs, record);
  records_index_def(evaluator->records, record);
}

static void enter(Evaluator *evaluator, Draft *draft) {
  draft->outer = evaluator->finishing;
  evaluator->finishing = draft;
}

// The def that already has a draft's name, if that name is known.
static const Record *namesake(const Draft *draft) {
  const Operation *operation = (const Operation *)draft->name;
  const Symbol *name = draft->name->kind == VALUE_OPERATION && operation->op == OP_ANONYMOUS
                           ? operation->subject
                           : value_symbol(draft->name);
  return name ? name->def : NULL;
}

const Record *finish_def(Evaluator *evaluator, Draft *draft) {
  const Record *earlier = namesake(draft);
  if (earlier && !draft->is_anonymous) {
    eval_error(evaluator, draft, "a def named '%s' already exists", earlier->name);
    record_note(earlier, "the earlier one is here");
    diag_stop();
  }
  enter(evaluator, draft);
  Record *record =
      settle(evaluator, draft, earlier ? &next_anonymous_symbol(evaluator)->value : NULL);
  bitset_each (slot, draft->unsettled, bitset_words(draft->layout->count)) {
    if (!is_finished(draft, draft->fields[slot]) && !layout_field(draft->layout, slot)->may_be_open)
      report_unfinished(evaluator, draft, slot);
  }
  if (!value_symbol(draft->name)) {
    eval_error(evaluator, draft, "the name of this def cannot be evaluated further than %s",
               draft_name(evaluator, draft));
    diag_stop();
  }
  run_checks(evaluator, draft);
  evaluator->finishing = draft->outer;
  for (const DraftOverride *link = draft->overrides; link; link = link->next) {
    Override override = link->override;
    override.record = record;
    vec_push(evaluator->records->arena, &evaluator->records->overrides, override);
  }
  publish(evaluator, record);
  return record;
}

const Record *finish_instance(Evaluator *evaluator, const Operation *instance) {
  if (++evaluator->instance_depth > MOST_INSTANCE_DEPTH)
    eval_over_limit(evaluator, "classes being instantiated inside each other", MOST_INSTANCE_DEPTH);
  TempMark mark = evaluator->temp;
  const Signature *signature = instance->subject;
  const Class *class = signature->class;
  Loc loc = evaluator->release->instances_placed_at_use ? value_memo(&instance->value)->loc
                                                        : class->body->locs->loc;
  Draft *draft = draft_new(evaluator, &next_anonymous_symbol(evaluator)->value, loc);
  draft->is_anonymous = true;
  enter(evaluator, draft);
  const Value **arguments =
      template_arguments(evaluator, &class->template, signature, instance->items, instance->count);
  OBSERVE(evaluator,
          observe_instance(evaluator, draft, class, arguments, value_memo(&instance->value)->loc));
  draft_inherit(evaluator, draft, class, arguments, loc);
  Record *record = settle(evaluator, draft, NULL);
  publish(evaluator, record);
  run_checks(evaluator, draft);
  evaluator->finishing = draft->outer;
  evaluator->instance_depth--;
  temp_release(evaluator, mark);
  return record;
}

void finish_class(Evaluator *evaluator, Class *class) {
  class->body = draft_keep(evaluator, class->body);
  class->record.locs = class->body->locs;
  class->record.fields = class->body->fields;
}
