// Resolves variants. Given
//
//   def WriteShift : SchedWriteVariant<[SchedVar<IsSmall, [WriteALU]>,
//                                       SchedVar<NoSchedPred, [WriteSlow]>]>;
//
// a class with [WriteShift, ReadALU] gets two transitions, to the new classes WriteALU_ReadALU if
// IsSmall holds and WriteSlow_ReadALU otherwise. A SchedVar is called an "arm" here.
//
// On one model, a list of accesses is rewritten in rounds: each round replaces every variant by
// each of its arms that the predicates chosen so far allow, forking the list. When a round changes
// nothing, the list is a class, and the predicates are the way to it.
#include "builder.h"
#include "ctblgen/support/bitset.h"

// Limits on the rewriting of one list on one model.
enum { MAX_ROUNDS = 100, MAX_FORKS = 100000, MAX_COPIED_ITEMS = 1 << 24 };

// Starts an operand in a draft. No access has this position.
enum { NEW_OPERAND = 0 };

// An arm that a draft has taken.
typedef struct Choice {
  const SchedAccess *variant;
  const Record *predicate;
} Choice;

// A list of accesses, partly rewritten.
typedef struct Draft {
  Vec(Choice) choices;
  IndexVec items; // Each operand is NEW_OPERAND, then a sequence of accesses.
} Draft;

typedef Vec(Draft) Drafts;

typedef struct Resolver {
  Arena *arena, *scratch;
  Schedule *schedule;
  const Processors *processors;
  uint32_t words;              // The size of a set of models.
  const SchedAccess *accesses; // Those that have records. Drafts hold no others.
  uint64_t *varies_on;         // By access: the set of models on which it is rewritten.
  Table sequences;             // From steps to the position of the first sequence that has them.
  Table classes;               // From the operands of a class that was added to its number.
  Map outcomes;                // From a list's id and a model to its SchedTransitions.

  uint32_t model;               // The model being worked on.
  uint32_t forks;               // How many drafts the current list has needed.
  size_t copied;                // How many items they have held.
  SchedTransitions transitions; // What it has come to so far.
} Resolver;

// A variant or an alias that belongs to no model, or to NoSchedModel, applies to all of them.
static bool is_generic(uint32_t model) {
  return model == NO_SCHED_MODEL || model == 0;
}

static void add_model(const Resolver *resolver, uint64_t *set, uint32_t model) {
  if (is_generic(model))
    memset(set, 0xff, resolver->words * sizeof *set);
  else if (model != UNUSED_SCHED_MODEL)
    bitset_add(set, model);
}

static void find_varying_accesses(Resolver *resolver) {
  const Schedule *schedule = resolver->schedule;
  resolver->varies_on =
      arena_array(resolver->arena, uint64_t, (size_t)resolver->words * schedule->accesses.count);
  for (uint32_t i = 0; i < schedule->accesses.count; i++) {
    const SchedAccess *access = &resolver->accesses[i];
    uint64_t *models = resolver->varies_on + (size_t)i * resolver->words;
    if (access->is_variant)
      add_model(resolver, models, access->model);
    vec_each (SchedAlias, alias, access->aliases) {
      const SchedAccess *to = &resolver->accesses[alias->to];
      if (to->is_variant || to->is_sequence || is_generic(alias->model))
        add_model(resolver, models, alias->model);
    }
    if (access->steps.count > 1) {
      bool added;
      TableEntry *entry = table_insert(resolver->arena, &resolver->sequences, access->steps.items,
                                       access->steps.count * sizeof(uint32_t), &added);
      if (added)
        entry->value.number = i;
    }
  }
}

static const uint64_t *varies_on(const Resolver *resolver, uint32_t access) {
  return resolver->varies_on + (size_t)access * resolver->words;
}

static const char *model_name(const Resolver *resolver) {
  return resolver->processors->models.items[resolver->model].name;
}

// The variant or sequence that takes the place of an access on the model, or NULL.
static const SchedAccess *find_replacement(const Resolver *resolver, const SchedAccess *access,
                                           bool *applies_to_all) {
  const SchedAccess *found = NULL;
  *applies_to_all = access->is_variant && is_generic(access->model);
  if (access->arms.count && (*applies_to_all || access->model == resolver->model))
    found = access;
  vec_each (SchedAlias, alias, access->aliases) {
    if (!is_generic(alias->model) && alias->model != resolver->model)
      continue;
    if (found) {
      record_error(alias->record, "'%s' has both this alias and other variants on '%s'",
                   access->name, model_name(resolver));
      record_note(found->record, "the others are here");
      diag_stop();
    }
    const SchedAccess *to = &resolver->accesses[alias->to];
    if (to->arms.count || to->is_sequence)
      found = to;
    *applies_to_all |= is_generic(alias->model);
  }
  return found;
}

static bool has_arm(const SchedAccess *variant, const Record *predicate) {
  for (uint32_t i = 0; i < variant->arms.count; i++)
    if (variant->arms.items[i].predicate == predicate)
      return true;
  return false;
}

// Arms are tried in order, so two variants that both have the predicates A and B must agree on
// which of the two holds.
static bool is_ruled_out(const Draft *draft, const SchedAccess *variant, const Record *predicate) {
  vec_each (Choice, choice, draft->choices) {
    if (choice->predicate == predicate)
      return false;
    if (has_arm(choice->variant, predicate) && has_arm(variant, choice->predicate))
      return true;
  }
  return false;
}

static void append_leaves(Resolver *resolver, Draft *draft, const SchedAccess *access) {
  vec_append(resolver->scratch, &draft->items, access->leaves.items, access->leaves.count);
  resolver->copied += access->leaves.count;
}

static void take_arm(Resolver *resolver, Draft *draft, const SchedAccess *variant,
                     const SchedArm *arm) {
  vec_push(resolver->scratch, &draft->choices, (Choice){variant, arm->predicate});
  uint32_t end = draft->items.count, start = end - 1;
  while (variant->is_variadic && arm->selected.count > 1 &&
         draft->items.items[start] != NEW_OPERAND)
    start--;
  for (uint32_t i = 0; i < arm->selected.count; i++) {
    // Each further operand of a variadic arm starts with what its first one already had.
    for (uint32_t k = start; i && variant->is_variadic && k < end; k++, resolver->copied++)
      vec_push(resolver->scratch, &draft->items, draft->items.items[k]);
    append_leaves(resolver, draft, &resolver->accesses[arm->selected.items[i]]);
  }
}

static Draft copy_draft(Resolver *resolver, const Draft *draft) {
  Draft copy = {0};
  vec_append(resolver->scratch, &copy.choices, draft->choices.items, draft->choices.count);
  vec_append(resolver->scratch, &copy.items, draft->items.items, draft->items.count);
  resolver->copied += draft->items.count + draft->choices.count;
  return copy;
}

// Continues the draft at `position` with the first possible arm, and a copy with each other one.
static bool take_arms(Resolver *resolver, Drafts *drafts, uint32_t position,
                      const SchedAccess *variant) {
  const SchedArm *first = NULL;
  vec_each (SchedArm, arm, variant->arms) {
    if (is_ruled_out(&drafts->items[position], variant, arm->predicate))
      continue;
    if (!first) {
      first = arm;
      continue;
    }
    vec_push(resolver->scratch, drafts, copy_draft(resolver, &drafts->items[position]));
    take_arm(resolver, &vec_last(*drafts), variant, arm);
    resolver->forks++;
  }
  if (first)
    take_arm(resolver, &drafts->items[position], variant, first);
  return first != NULL;
}

// Appends an access to all the drafts. Returns whether any of them got something else for it.
static bool rewrite_item(Resolver *resolver, Drafts *drafts, uint32_t item) {
  const SchedAccess *access = &resolver->accesses[item], *replacement = NULL;
  bool applies_to_all = false, changed = false;
  if (bitset_has(varies_on(resolver, item), resolver->model))
    replacement = find_replacement(resolver, access, &applies_to_all);
  for (uint32_t i = 0, count = drafts->count; i < count; i++) {
    if (replacement && replacement->is_sequence) {
      append_leaves(resolver, &drafts->items[i], replacement);
      changed = true;
    } else if (replacement && take_arms(resolver, drafts, i, replacement)) {
      changed = true;
    } else if (applies_to_all) {
      record_fatal(access->record,
                   "'%s' resolves to nothing on '%s': no arm of a variant can apply, or a "
                   "SchedAlias of it has no SchedModel",
                   access->name, model_name(resolver));
    } else {
      vec_push(resolver->scratch, &drafts->items[i].items, item);
    }
    if (replacement && (resolver->forks > MAX_FORKS || resolver->copied > MAX_COPIED_ITEMS))
      record_fatal(replacement->record,
                   "on '%s', '%s' and the variants beside it make too many combinations for one "
                   "instruction; the limit is %d",
                   model_name(resolver), replacement->name, MAX_FORKS);
  }
  return changed;
}

// The one access that stands for an operand.
static uint32_t operand_access(Resolver *resolver, const uint32_t *steps, uint32_t count) {
  if (count == 1)
    return *steps;
  if (resolver->accesses[*steps].is_read)
    record_fatal(resolver->accesses[*steps].record,
                 "a variant selects '%s' and another read for one operand; set its Variadic",
                 resolver->accesses[*steps].name);
  bool added;
  TableEntry *entry =
      table_insert(resolver->arena, &resolver->sequences, steps, count * sizeof *steps, &added);
  if (added) {
    SchedAccess sequence = {.model = NO_SCHED_MODEL, .is_sequence = true, .repeat = 1};
    vec_append(resolver->arena, &sequence.steps, steps, count);
    sequence.leaves = sequence.steps;
    Out name = {.arena = resolver->arena};
    for (uint32_t i = 0; i < count; i++)
      out_printf(&name, "%c%s", i ? '_' : '(', resolver->accesses[steps[i]].name);
    out_char(&name, ')');
    sequence.name = out_string(&name);
    entry->value.number = resolver->schedule->accesses.count;
    vec_push(resolver->arena, &resolver->schedule->accesses, sequence);
  }
  return (uint32_t)entry->value.number;
}

static void add_class(Resolver *resolver, IndexVec operands) {
  Schedule *schedule = resolver->schedule;
  AccessList *list = arena_new(resolver->arena, AccessList);
  list->id = schedule->list_count++;
  Out name = {.arena = resolver->arena};
  vec_each (uint32_t, operand, operands) {
    const SchedAccess *access = &schedule->accesses.items[*operand];
    IndexVec *side = access->is_read ? &list->reads : &list->writes;
    vec_push(resolver->arena, side, *operand);
    out_printf(&name, "%s%s", access->is_read || name.length ? "_" : "", access->name);
  }
  vec_push(resolver->arena, &schedule->classes,
           (ClassAccesses){.name = out_string(&name),
                           .accesses = list,
                           .models = bitset_new(resolver->arena, resolver->words)});
}

static void finish_draft(Resolver *resolver, const Draft *draft) {
  if (!draft->choices.count)
    return;
  IndexVec operands = {0};
  vec_reserve(resolver->scratch, &operands, draft->items.count + 1);
  for (uint32_t start = 1, end; start < draft->items.count; start = end + 1) {
    for (end = start; end < draft->items.count && draft->items.items[end] != NEW_OPERAND;)
      end++;
    if (end > start)
      operands.items[operands.count++] =
          operand_access(resolver, draft->items.items + start, end - start);
  }
  bool added;
  TableEntry *class = table_insert(resolver->arena, &resolver->classes, operands.items,
                                   operands.count * sizeof *operands.items, &added);
  if (added) {
    class->value.number = resolver->schedule->classes.count;
    add_class(resolver, operands);
  }
  SchedTransition transition = {.model = resolver->model, .to = (uint32_t)class->value.number};
  bitset_add(resolver->schedule->classes.items[transition.to].models, resolver->model);
  vec_each (Choice, choice, draft->choices) {
    if (!transition.predicates.count || vec_last(transition.predicates) != choice->predicate)
      vec_push(resolver->arena, &transition.predicates, choice->predicate);
  }
  vec_push(resolver->arena, &resolver->transitions, transition);
}

static void rewrite(Resolver *resolver, const Draft *draft, unsigned round) {
  Drafts drafts = {0};
  vec_push(resolver->scratch, &drafts, copy_draft(resolver, &(Draft){.choices = draft->choices}));
  const SchedAccess *rewritten = NULL;
  vec_each (uint32_t, item, draft->items) {
    if (rewrite_item(resolver, &drafts, *item))
      rewritten = &resolver->accesses[*item];
  }
  if (!rewritten) {
    finish_draft(resolver, draft);
    return;
  }
  if (round == MAX_ROUNDS)
    record_fatal(rewritten->record,
                 "on '%s', '%s' resolves to itself, or through more than %d variants and aliases",
                 model_name(resolver), rewritten->name, MAX_ROUNDS);
  vec_each (Draft, next, drafts) {
    rewrite(resolver, next, round + 1);
  }
}

static const SchedTransitions *resolve_list(Resolver *resolver, const AccessList *list) {
  bool added;
  MapValue *outcome = &map_insert(resolver->arena, &resolver->outcomes,
                                  (uint64_t)list->id << 32 | resolver->model, &added)
                           ->value;
  if (!added)
    return outcome->constant;
  arena_reset(resolver->scratch);
  resolver->forks = 0;
  resolver->copied = 0;
  resolver->transitions = (SchedTransitions){0};
  Draft draft = {0};
  for (int reads = 0; reads < 2; reads++) {
    vec_each (uint32_t, operand, reads ? list->reads : list->writes) {
      vec_push(resolver->scratch, &draft.items, NEW_OPERAND);
      append_leaves(resolver, &draft, &resolver->schedule->accesses.items[*operand]);
    }
  }
  rewrite(resolver, &draft, 0);
  return outcome->constant =
             arena_copy(resolver->arena, &resolver->transitions, sizeof resolver->transitions);
}

// Adds the transitions of a list on a set of models to a class. The set is used up.
static void resolve_on(Resolver *resolver, uint32_t class, const AccessList *list,
                       uint64_t *models) {
  for (uint32_t word = 0; word < resolver->words; word++) {
    uint64_t varying = 0;
    for (int reads = 0; reads < 2 && models[word]; reads++) {
      vec_each (uint32_t, operand, reads ? list->reads : list->writes) {
        vec_each (uint32_t, leaf, resolver->schedule->accesses.items[*operand].leaves) {
          varying |= varies_on(resolver, *leaf)[word];
        }
      }
    }
    models[word] &= varying;
  }
  bitset_each (model, models, resolver->words) {
    if (model == 0 || model >= resolver->processors->models.count)
      continue;
    resolver->model = model;
    const SchedTransitions *found = resolve_list(resolver, list);
    vec_append(resolver->arena, &resolver->schedule->classes.items[class].transitions, found->items,
               found->count);
  }
  memset(models, 0, resolver->words * sizeof *models);
}

// `models` and `overridden` are empty sets to work in, and are left empty.
static void resolve_class(Resolver *resolver, uint32_t number, bool has_instructions,
                          uint64_t *models, uint64_t *overridden) {
  ClassAccesses class = resolver->schedule->classes.items[number];
  vec_each (AccessRule, rule, class.fallbacks) {
    add_model(resolver, models, rule->model);
    resolve_on(resolver, number, rule->accesses, models);
  }
  for (uint32_t i = 0; has_instructions && i < class.overrides.count; i++) {
    const AccessRule *rule = &class.overrides.items[i];
    if (rule->model == UNUSED_SCHED_MODEL)
      continue;
    add_model(resolver, models, rule->model);
    bitset_subtract(models, overridden, resolver->words);
    resolve_on(resolver, number, rule->accesses, models);
    bitset_add(overridden, rule->model);
  }
  if (class.accesses->writes.count) {
    add_model(resolver, models, NO_SCHED_MODEL);
    if (class.models)
      bitset_intersect(models, class.models, resolver->words);
    bitset_subtract(models, overridden, resolver->words);
    resolve_on(resolver, number, class.accesses, models);
  }
  memset(overridden, 0, resolver->words * sizeof *overridden);
}

void schedule_resolve_variants(ScheduleBuilder *builder) {
  Schedule *schedule = builder->schedule;
  Resolver resolver = {
      .arena = builder->arena,
      .scratch = arena_create(builder->arena),
      .schedule = schedule,
      .processors = builder->processors,
      .words = bitset_words(builder->processors->models.count),
      // A copy, since new sequences move the original.
      .accesses = arena_copy(builder->arena, schedule->accesses.items,
                             schedule->accesses.count * sizeof(SchedAccess)),
  };
  find_varying_accesses(&resolver);
  uint64_t *models = bitset_new(builder->arena, resolver.words);
  uint64_t *overridden = bitset_new(builder->arena, resolver.words);
  for (uint32_t i = 0; i < schedule->classes.count; i++) {
    bool has_instructions = i < builder->classes->all.count && builder->classes->all.items[i].size;
    resolve_class(&resolver, i, has_instructions, models, overridden);
    if (schedule->classes.count > UINT16_MAX + 1)
      record_fatal(target_record(builder->target),
                   "there are more than %d scheduling classes, counting those that variants "
                   "resolve to",
                   UINT16_MAX + 1);
  }
}
