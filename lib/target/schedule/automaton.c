// First every usage that can be reached is found, with the steps that each action allows from it.
// That is the NFA. The subset construction over those steps then gives the states of the DFA.
//
// Say that action `a` takes unit 1 or unit 2, and action `b` takes unit 1. The usages are 0, 1, 2
// and 3. From the state {0}, `a` leads to {1, 2}, and from there `b` leads to {3}, since only usage
// 2 still has room for it.
#include "ctblgen/target/automaton.h"

#include "ctblgen/support/sort.h"

// The steps that one action allows from one usage.
typedef struct Fan {
  uint32_t action;
  uint32_t first, count; // Their destinations, in `AutomatonBuilder.destinations`.
} Fan;

struct AutomatonBuilder {
  Arena *arena;
  const AutomatonRules *rules;
  Automaton *automaton;
  uint32_t *blame; // By action: how many usages or states it was the first to reach.
  uint64_t work;   // Steps so far, of either phase.

  Map found;             // The usages in the order of discovery. Later, each maps to its rank.
  IndexVec first_fans;   // By usage in that order, and one more: its first in `fans`.
  Vec(Fan) fans;         // Each usage's are sorted by action.
  IndexVec destinations; // Positions in `found`; later, those of the steps.

  uint32_t *discovery; // By rank: a usage's position in `found`.
  Table states;        // From the usages of a state to its number.
  uint32_t *seen;      // By usage: the last transition, from 1, that reached it.
  uint32_t *alone;     // By usage: the state that has only it, if that is known.
  IndexVec reached;    // The usages that the current transition reaches.
};

void automaton_check_size(AutomatonBuilder *builder, uint32_t action, size_t states,
                          uint32_t new_steps) {
  const AutomatonRules *rules = builder->rules;
  builder->work += new_steps;
  if (states <= MAX_AUTOMATON_STATES && builder->work <= MAX_AUTOMATON_STEPS)
    return;
  bool has_many_states = states > MAX_AUTOMATON_STATES;
  // States that have not been reached yet are this action's doing.
  if (states > MAX(builder->found.entries.count, builder->automaton->states.count))
    builder->blame[action] += has_many_states ? (uint32_t)states : 0;
  builder->blame[action] = MAX(builder->blame[action], 1);
  rules->refuse(rules->context, has_many_states, builder->blame);
  diag_stop();
}

void automaton_reach(AutomatonBuilder *builder, uint32_t action, uint64_t usage, uint64_t ways) {
  bool added;
  MapEntry *entry = map_insert(builder->arena, &builder->found, usage, &added);
  builder->blame[action] += added;
  builder->automaton->assignment_count += (uint32_t)ways;
  if (builder->fans.count == vec_last(builder->first_fans) ||
      vec_last(builder->fans).action != action)
    vec_push(builder->arena, &builder->fans, (Fan){action, builder->destinations.count, 0});
  vec_last(builder->fans).count++;
  vec_push(builder->arena, &builder->destinations,
           (uint32_t)(entry - builder->found.entries.items));
  automaton_check_size(builder, action, builder->found.entries.count, 1);
}

static void find_usages(AutomatonBuilder *builder) {
  map_insert(builder->arena, &builder->found, 0, NULL);
  for (uint32_t i = 0; i < builder->found.entries.count; i++) {
    vec_push(builder->arena, &builder->first_fans, builder->fans.count);
    builder->rules->leave(builder->rules->context, builder, builder->found.entries.items[i].key);
  }
  vec_push(builder->arena, &builder->first_fans, builder->fans.count);
}

static bool less_by_usage(const void *a, const void *b, void *entries) {
  const MapEntry *found = entries;
  return found[*(const uint32_t *)a].key < found[*(const uint32_t *)b].key;
}

static void rank_usages(AutomatonBuilder *builder) {
  MapEntry *found = builder->found.entries.items;
  uint32_t count = builder->found.entries.count;
  builder->discovery = arena_array(builder->arena, uint32_t, count);
  for (uint32_t i = 0; i < count; i++)
    builder->discovery[i] = i;
  sort_unstable(builder->discovery, count, sizeof(uint32_t), less_by_usage, found);
  for (uint32_t rank = 0; rank < count; rank++) {
    found[builder->discovery[rank]].value.number = rank;
    vec_push(builder->arena, &builder->automaton->usages, found[builder->discovery[rank]].key);
  }
}

// Numbers the steps that leave a usage, and makes each of its fans a sorted set of those numbers.
// `step_to` has an item per usage: the number, plus one, of the last step that led to it.
static void number_steps(AutomatonBuilder *builder, uint32_t rank, uint32_t *step_to) {
  Automaton *automaton = builder->automaton;
  const uint32_t *bounds = &builder->first_fans.items[builder->discovery[rank]];
  Fan *first = builder->fans.items + bounds[0], *end = builder->fans.items + bounds[1];
  uint32_t *reached = builder->reached.items, count = 0, base = automaton->steps.count;
  for (const Fan *fan = first; fan < end; fan++) {
    uint32_t *to = builder->destinations.items + fan->first;
    for (uint32_t i = 0; i < fan->count; i++) {
      to[i] = (uint32_t)builder->found.entries.items[to[i]].value.number;
      if (step_to[to[i]] <= base)
        reached[count++] = to[i];
      step_to[to[i]] = base + 1;
    }
  }
  sort_indices(reached, count);
  for (uint32_t i = 0; i < count; i++) {
    vec_push(builder->arena, &automaton->steps, (UsageStep){rank, reached[i]});
    step_to[reached[i]] = automaton->steps.count;
  }
  for (Fan *fan = first; fan < end; fan++) {
    uint32_t *to = builder->destinations.items + fan->first, distinct = 0;
    if (fan->count > 1)
      sort_indices(to, fan->count);
    for (uint32_t i = 0; i < fan->count; i++)
      if (!distinct || to[distinct - 1] != step_to[to[i]] - 1)
        to[distinct++] = step_to[to[i]] - 1;
    fan->count = distinct;
  }
}

static uint32_t state_of(AutomatonBuilder *builder, uint32_t action, const uint32_t *usages,
                         uint32_t count) {
  bool added;
  TableEntry *entry =
      table_insert(builder->arena, &builder->states, usages, count * sizeof *usages, &added);
  if (added) {
    builder->blame[action] += action != 0;
    vec_push(builder->arena, &builder->automaton->states,
             (AutomatonState){(const void *)entry->key, count});
  }
  return (uint32_t)(entry - builder->states.entries.items);
}

static void add_transition(AutomatonBuilder *builder, AutomatonTransition transition) {
  Automaton *automaton = builder->automaton;
  uint32_t mark = automaton->transitions.count + 1, count = 0, *reached = builder->reached.items;
  bool is_sorted = true;
  for (uint32_t i = 0; i < transition.step_count; i++) {
    uint32_t usage = automaton->steps.items[transition.steps[i]].to;
    if (builder->seen[usage] == mark)
      continue;
    builder->seen[usage] = mark;
    is_sorted &= !count || reached[count - 1] < usage;
    reached[count++] = usage;
  }
  if (!is_sorted)
    sort_indices(reached, count);
  // Most states of a large automaton have one usage, and those are found without hashing.
  uint32_t *alone = count == 1 ? &builder->alone[*reached] : NULL;
  transition.to = alone && *alone ? *alone : state_of(builder, transition.action, reached, count);
  if (alone)
    *alone = transition.to;
  vec_push(builder->arena, &automaton->transitions, transition);
  automaton_check_size(builder, transition.action, automaton->states.count, transition.step_count);
}

// Deals the steps of a state's usages out by action. `ends` has an item per action, all zero.
static void leave_state(AutomatonBuilder *builder, uint32_t number, uint32_t *ends) {
  AutomatonState state = builder->automaton->states.items[number];
  const uint32_t *first_fans = builder->first_fans.items;
  const Fan *fans = builder->fans.items;
  for (uint32_t i = 0; i < state.count; i++) {
    uint32_t usage = builder->discovery[state.usages[i]];
    for (uint32_t k = first_fans[usage]; k < first_fans[usage + 1]; k++)
      ends[fans[k].action] += fans[k].count;
  }
  uint32_t total = 0, last_action = builder->rules->last_action;
  for (uint32_t action = 1; action <= last_action; action++) {
    total += ends[action];
    ends[action] = total - ends[action];
  }
  uint32_t *steps = arena_raw(builder->arena, total * sizeof *steps);
  for (uint32_t i = 0; i < state.count; i++) {
    uint32_t usage = builder->discovery[state.usages[i]];
    for (const Fan *fan = fans + first_fans[usage]; fan < fans + first_fans[usage + 1]; fan++)
      for (uint32_t k = 0; k < fan->count; k++)
        steps[ends[fan->action]++] = builder->destinations.items[fan->first + k];
  }
  for (uint32_t action = 1, start = 0; action <= last_action; action++) {
    if (ends[action] > start)
      add_transition(builder,
                     (AutomatonTransition){number, action, 0, ends[action] - start, steps + start});
    start = ends[action];
    ends[action] = 0;
  }
}

const Automaton *automaton_build(Arena *arena, const AutomatonRules *rules) {
  AutomatonBuilder *builder = &(AutomatonBuilder){arena, rules};
  uint32_t actions = builder->rules->last_action + 1;
  builder->automaton = arena_new(arena, Automaton);
  builder->blame = arena_array(arena, uint32_t, actions);
  vec_reserve(arena, &builder->fans, 1);
  find_usages(builder);
  rank_usages(builder);

  memset(builder->blame, 0, actions * sizeof *builder->blame);
  builder->work = 0;
  uint32_t usages = builder->automaton->usages.count;
  builder->seen = arena_array(arena, uint32_t, usages);
  builder->alone = arena_array(arena, uint32_t, usages);
  vec_reserve(arena, &builder->reached, usages);
  uint32_t *step_to = arena_array(arena, uint32_t, usages);
  for (uint32_t rank = 0; rank < usages; rank++)
    number_steps(builder, rank, step_to);
  state_of(builder, 0, &(uint32_t){0}, 1);
  uint32_t *ends = arena_array(arena, uint32_t, actions);
  for (uint32_t i = 0; i < builder->automaton->states.count; i++)
    leave_state(builder, i, ends);
  return builder->automaton;
}
