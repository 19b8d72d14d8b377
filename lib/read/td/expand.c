// Expanding multiclasses and loops. In
//
//   multiclass M<int n> { foreach i = !range(n) in def _#i; }
//   defm A : M<2>;
//
// the loop's list is not known while M is parsed, so M keeps one entry: the loop, with the draft of
// the def as its body. The defm resolves `n`, and each turn then copies the draft, resolves NAME
// and `i` in the copy, and delivers it. Outside any multiclass or loop, delivering a draft finishes
// it.
#include "expand.h"
#include "observer.h"

Entry *entry_new(Evaluator *evaluator, Entry entry) {
  return temp_copy(evaluator, &entry, sizeof entry);
}

void entries_join(Entries *entries, Entries added) {
  if (!added.first)
    return;
  *(entries->last ? &entries->last->next : &entries->first) = added.first;
  entries->last = added.last;
}

static void append(Entries *entries, Entry *entry) {
  entry->next = NULL;
  entries_join(entries, (Entries){entry, entry});
}

static void join_defsets(Evaluator *evaluator, Defset *defset, const Record *def) {
  for (; defset; defset = defset->outer) {
    if (!type_is_a(def->value.type, defset->element)) {
      record_error(def, "'%s' is not a '%s', so it cannot join the defset around it", def->name,
                   show_type(evaluator, defset->element));
      diag_note(defset->loc, "the defset is here");
      diag_stop();
    }
    vec_push(evaluator->arena, &defset->defs, def);
  }
}

void expansion_deliver(const Expansion *expansion, Entry *entry) {
  Evaluator *evaluator = expansion->evaluator;
  if (expansion->into) {
    append(expansion->into, entry);
  } else if (entry->def) {
    TempMark mark = evaluator->temp;
    join_defsets(evaluator, expansion->defsets, finish_def(evaluator, entry->def));
    temp_release(evaluator, mark);
  } else {
    check_run(evaluator, *entry->check);
  }
}

// The choice of an `if` cannot wait for the last stage of a def, so it is forced here.
static const Value *decide_choice(const Scope *scope, const Loop *loop, const Operation *choice) {
  Scope last = *scope;
  last.is_last = true;
  last.open |= OPEN_LATE;
  last.stamp = new_stamp(scope->evaluator);
  int64_t condition;
  const Value *value = resolve(&last, choice->items[0]);
  if (!number_of(value, &condition))
    diag_fatal(loop->loc, "this condition cannot be evaluated further than %s",
               show_value(scope->evaluator, value));
  return choice->items[condition ? 1 : 2];
}

static uint64_t fewest_defs(Entries entries);

// How many defs a loop makes at least, counting no further than past the limit on records.
static uint64_t fewest_defs_of_loop(const List *list, Entries body) {
  uint64_t count = list && list->count ? list->count * fewest_defs(body) : 0;
  return MIN(count, MOST_RECORDS + 1);
}

static uint64_t fewest_defs(Entries entries) {
  uint64_t count = 0;
  for (const Entry *entry = entries.first; entry; entry = entry->next)
    count += entry->loop ? fewest_defs_of_loop(value_list(entry->loop->list), entry->loop->body)
                         : entry->def != NULL;
  return count;
}

void expand_loop(const Expansion *expansion, const Scope *scope, const Loop *loop) {
  Evaluator *evaluator = expansion->evaluator;
  const Value *value = resolve(scope, loop->list);
  if (expansion->is_last && value->kind == VALUE_OPERATION &&
      ((const Operation *)value)->op == OP_IF)
    value = decide_choice(scope, loop, (const Operation *)value);
  const List *list = value_list(value);
  if (!list && expansion->is_last)
    diag_fatal(loop->loc, "this loop needs a list, but %s cannot be evaluated further",
               show_value(evaluator, value));
  if (!list) {
    Loop *later = temp_copy(evaluator, &(Loop){value, loop->name, .loc = loop->loc}, sizeof(Loop));
    append(expansion->into, entry_new(evaluator, (Entry){.loop = later}));
    expand_entries(&(Expansion){evaluator, &later->body}, scope, loop->body, NO_LOC);
    return;
  }
  if (list->count > 1 && fewest_defs_of_loop(list, loop->body) > MOST_RECORDS) {
    evaluator->is_exhausted = true;
    diag_fatal(loop->loc, "this loop makes more than the limit of %u records", MOST_RECORDS);
  }
  for (uint32_t i = 0; i < list->count; i++) {
    Scope turn = *scope;
    Binding binding;
    turn.stamp = new_stamp(evaluator);
    if (loop->name) {
      scope_bind(&turn, &binding, loop->name, list->items[i]);
      OBSERVE(evaluator, observe_turn(&turn, loop->loc));
    }
    expand_entries(expansion, &turn, loop->body, NO_LOC);
  }
}

void expand_entries(const Expansion *expansion, const Scope *scope, Entries entries, Loc defm) {
  Evaluator *evaluator = expansion->evaluator;
  Scope own = *scope;
  for (const Entry *entry = entries.first; entry; entry = entry->next) {
    // Entries share a stamp, and so what their common parts resolve to. That ends once a def is
    // finished, which frees temporary memory and may let a !cast find its def.
    TempMark mark = evaluator->temp;
    if (!expansion->into)
      own.stamp = new_stamp(evaluator);
    own.draft = NULL;
    if (entry->loop) {
      expand_loop(expansion, &own, entry->loop);
    } else if (entry->def) {
      Entry *copy = entry_new(evaluator, (Entry){.def = draft_copy(evaluator, entry->def, defm)});
      OBSERVE(evaluator, observe_copy(&own, entry->def, copy->def));
      own.draft = copy->def;
      draft_resolve(&own, copy->def);
      expansion_deliver(expansion, copy);
    } else {
      Check *check = temp_copy(evaluator, entry->check, sizeof *check);
      check_resolve(&own, check);
      expansion_deliver(expansion, entry_new(evaluator, (Entry){.check = check}));
    }
    if (!expansion->into)
      temp_release(evaluator, mark);
  }
}

Entries entries_keep(Evaluator *evaluator, Entries entries) {
  Entries kept = {0};
  for (const Entry *entry = entries.first; entry; entry = entry->next) {
    Entry *copy = arena_copy(evaluator->arena, entry, sizeof *entry);
    if (entry->def) {
      copy->def = draft_keep(evaluator, entry->def);
    } else if (entry->loop) {
      copy->loop = arena_copy(evaluator->arena, entry->loop, sizeof(Loop));
      copy->loop->list = keep(evaluator, entry->loop->list);
      copy->loop->body = entries_keep(evaluator, entry->loop->body);
    } else {
      copy->check = arena_copy(evaluator->arena, entry->check, sizeof(Check));
      check_keep(evaluator, copy->check);
    }
    append(&kept, copy);
  }
  return kept;
}

void entries_each_def(Entries entries, void (*visit)(void *context, Draft *def), void *context) {
  for (Entry *entry = entries.first; entry; entry = entry->next) {
    if (entry->def)
      visit(context, entry->def);
    else if (entry->loop)
      entries_each_def(entry->loop->body, visit, context);
  }
}
