// First every usage that packets can reach is found, with the steps that each action allows from
// it. The subset construction over those steps then gives the states.
#include "ctblgen/target/automaton.h"

#include "ctblgen/support/sort.h"

// How many classes an error about a large automaton names.
enum { SHOWN_CAUSES = 5 };

// The steps that one action allows from one usage.
typedef struct Fan {
  uint32_t action;
  uint32_t first, count; // Their destinations, in `Builder.destinations`.
} Fan;

typedef struct Builder {
  const Target *target;
  Arena *arena;
  const Packetizer *packetizer;
  const Demand *demands;
  Automaton *automaton;
  uint32_t *blame; // By action: how many usages or states it was the first to reach.
  uint64_t work;   // Steps so far, of either phase.

  Map found;             // The usages in the order of discovery. Later, each maps to its rank.
  IndexVec first_fans;   // By usage in that order, and one more: its first in `fans`.
  Vec(Fan) fans;         // Each usage's are sorted by action.
  IndexVec destinations; // Positions in `found`; later, those of the steps.
  Map partial[2];        // From a usage that some stages reach to the number of ways they do.

  uint32_t *discovery; // By rank: a usage's position in `found`.
  Table states;        // From the usages of a state to its number.
  uint32_t *seen;      // By usage: the last transition, from 1, that reached it.
  uint32_t *alone;     // By usage: the state that has only it, if that is known.
  IndexVec reached;    // The usages that the current transition reaches.
} Builder;

static _Noreturn void refuse(const Builder *builder, uint32_t action, const char *what, int limit) {
  const SchedModel *model = builder->packetizer->models.items[0];
  record_error(model->itineraries,
               "the packet automaton has more than %d %s; use fewer units, or fewer stages that "
               "choose among many",
               limit, what);
  builder->blame[action] = MAX(builder->blame[action], 1);
  // Classes with less than a hundredth of the worst one's share are not causes.
  uint32_t least = 1;
  for (int shown = 0; shown < SHOWN_CAUSES; shown++) {
    uint32_t worst = 0;
    for (uint32_t i = 1; i <= builder->packetizer->last_action; i++)
      if (builder->blame[i] > builder->blame[worst])
        worst = i;
    if (builder->blame[worst] < least)
      break;
    least = MAX(least, builder->blame[worst] / 100);
    const Record *data = builder->demands[worst].data;
    record_note(itinerary_entry_place(builder->target, data),
                "class '%s' led to %u of the states so far", record_def(data, "TheClass")->name,
                builder->blame[worst]);
    builder->blame[worst] = 0;
  }
  diag_stop();
}

static void check_size(Builder *builder, uint32_t action, size_t states, uint32_t new_steps) {
  if (states > MAX_AUTOMATON_STATES)
    refuse(builder, action, "states", MAX_AUTOMATON_STATES);
  if ((builder->work += new_steps) > MAX_AUTOMATON_STEPS)
    refuse(builder, action, "ways to assign units", MAX_AUTOMATON_STEPS);
}

static void reach_usage(Builder *builder, uint32_t action, uint64_t usage, uint64_t ways) {
  bool added;
  MapEntry *entry = map_insert(builder->arena, &builder->found, usage, &added);
  builder->blame[action] += added;
  builder->automaton->assignment_count += (uint32_t)ways;
  vec_push(builder->arena, &builder->destinations,
           (uint32_t)(entry - builder->found.entries.items));
}

// Goes on from `used` with each unit of a stage. After the last stage, `into` is NULL.
static void take_stage(Builder *builder, uint32_t action, uint64_t units, MapEntry from,
                       Map *into) {
  for (; units; units &= units - 1) {
    uint64_t next =
        packetizer_take(builder->packetizer, from.key, (unsigned)__builtin_ctzll(units));
    if (next == from.key)
      continue;
    if (into)
      map_insert(builder->arena, into, next, NULL)->value.number += from.value.number;
    else
      reach_usage(builder, action, next, from.value.number);
    if (into && into->entries.count > MAX_AUTOMATON_STATES)
      builder->blame[action] += into->entries.count;
    check_size(builder, action, (into ? into : &builder->found)->entries.count, 1);
  }
}

static void apply_demand(Builder *builder, uint32_t action, uint64_t used) {
  const Demand *demand = &builder->demands[action];
  MapEntry start = {used, {.number = 1}};
  const MapEntry *from = &start;
  uint32_t count = 1;
  if (!demand->count)
    reach_usage(builder, action, used, 1);
  for (uint32_t stage = 0; stage < demand->count; stage++) {
    // Two orders of the same units must not multiply the work of the stages that follow.
    Map *into = stage + 1 < demand->count ? &builder->partial[stage % 2] : NULL;
    if (into)
      map_clear(into);
    for (uint32_t i = 0; i < count; i++)
      take_stage(builder, action, demand->stages[stage], from[i], into);
    if (into) {
      from = into->entries.items;
      count = into->entries.count;
    }
  }
}

static void find_usages(Builder *builder) {
  map_insert(builder->arena, &builder->found, 0, NULL);
  for (uint32_t i = 0; i < builder->found.entries.count; i++) {
    uint64_t used = builder->found.entries.items[i].key;
    vec_push(builder->arena, &builder->first_fans, builder->fans.count);
    for (uint32_t action = 1; action <= builder->packetizer->last_action; action++) {
      if (!demand_may_fit(&builder->demands[action], used))
        continue;
      uint32_t first = builder->destinations.count;
      apply_demand(builder, action, used);
      if (builder->destinations.count > first)
        vec_push(builder->arena, &builder->fans,
                 (Fan){action, first, builder->destinations.count - first});
    }
  }
  vec_push(builder->arena, &builder->first_fans, builder->fans.count);
}

static bool less_by_usage(const void *a, const void *b, void *entries) {
  const MapEntry *found = entries;
  return found[*(const uint32_t *)a].key < found[*(const uint32_t *)b].key;
}

static void rank_usages(Builder *builder) {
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
static void number_steps(Builder *builder, uint32_t rank, uint32_t *step_to) {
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

static uint32_t state_of(Builder *builder, uint32_t action, const uint32_t *usages,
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

static void add_transition(Builder *builder, AutomatonTransition transition) {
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
  check_size(builder, transition.action, automaton->states.count, transition.step_count);
}

// Deals the steps of a state's usages out by action. `ends` has an item per action, all zero.
static void leave_state(Builder *builder, uint32_t number, uint32_t *ends) {
  AutomatonState state = builder->automaton->states.items[number];
  const uint32_t *first_fans = builder->first_fans.items;
  const Fan *fans = builder->fans.items;
  for (uint32_t i = 0; i < state.count; i++) {
    uint32_t usage = builder->discovery[state.usages[i]];
    for (uint32_t k = first_fans[usage]; k < first_fans[usage + 1]; k++)
      ends[fans[k].action] += fans[k].count;
  }
  uint32_t total = 0, last_action = builder->packetizer->last_action;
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

static void *build_automaton(void *context, Arena *arena) {
  Builder *builder = context;
  uint32_t actions = builder->packetizer->last_action + 1;
  builder->arena = arena;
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

const Automaton *packetizer_automaton(Target *target, const Packetizer *packetizer) {
  Builder builder = {
      .target = target, .packetizer = packetizer, .demands = target_packets(target)->demands.items};
  return pool_once(target->pool, packetizer, build_automaton, &builder);
}
