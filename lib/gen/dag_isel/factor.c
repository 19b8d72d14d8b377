// Merges the arms of a scope that start alike. An arm may join an earlier one only across arms that
// can never match the same node, so the first pattern to match stays the same:
//
//   Scope                                 SwitchOpcode
//     CheckOpcode ADD, Record, A...         ADD: Record, Scope
//     CheckOpcode SUB, B...           =>      A...
//     CheckOpcode ADD, Record, C...           C...
//                                           SUB: B...
//
// The arms that start with the same step form a group, which becomes that step and an inner scope.
// A scope whose groups all start with an opcode test, or all with a type test, becomes a switch.
#include "matcher.h"

// A scope with this many arms has its groups factored in parallel.
enum { PARALLEL_ARMS = 2048 };

typedef enum Role { ROLE_FIXED, ROLE_RECORDS, ROLE_TESTS } Role;

static const uint8_t roles[] = {
#define STEP(kind, name, role, slots) ROLE_##role,
#include "steps.def"
};

typedef struct Group {
  uint32_t leader; // Its first arm.
  uint32_t count;
} Group;

// One thread's state. The vectors serve one scope at a time, and are free before recursing.
typedef struct Factoring {
  Target *target;
  const ValueTypes *types;
  Arena *arena, *scratch;
  Vec(Group) groups;
  IndexVec group_of; // By arm.
  IndexVec waiting;  // Ends with the arms that are in no group yet, in order.
  Vec(Matcher) copy;
  // From what a group's first step tests for to the group's number plus `groups_before`. Entries
  // are never removed: those of finished groups have numbers that are too low to be used.
  Map by_key;
  uint64_t groups_before; // How many groups earlier scopes had.
} Factoring;

static bool same_lists(const StepList *a, const StepList *b) {
  return a->instruction == b->instruction && a->flags == b->flags &&
         a->fixed_count == b->fixed_count && a->slot_count == b->slot_count &&
         a->type_count == b->type_count &&
         !memcmp(a->items, b->items, (a->slot_count + a->type_count) * sizeof *a->items);
}

static inline bool same_steps(const Step *a, const Step *b) {
  if (a->kind != b->kind || a->child != b->child || a->type != b->type)
    return false;
  if (a->value == b->value)
    return true;
  switch (a->kind) {
  case STEP_RECORD:
  case STEP_RECORD_CHILD:
    return true;
  case STEP_OPCODE:
    return a->operator_->opcode == b->operator_->opcode;
  case STEP_PREDICATE:
    return step_fragment(a) == step_fragment(b);
  case STEP_COMPLEX:
    return a->node->symbol == b->node->symbol;
  case STEP_MERGE_CHAINS:
  case STEP_EMIT_NODE:
  case STEP_MORPH:
    return same_lists(a->list, b->list);
  default:
    return false;
  }
}

// Whether a type stands for one of several, which only the subtarget settles.
static bool is_pointer_type(const Factoring *factoring, Mvt type) {
  const ValueTypes *types = factoring->types;
  return type == types->iptr || type == types->cptr ||
         (type == types->pointer_any && factoring->target->release->matcher_knows_any_pointer);
}

static bool pointer_may_be(const Factoring *factoring, Mvt pointer, Mvt other) {
  const ValueTypes *types = factoring->types;
  const ValueType *type = &types->items[other];
  if (!is_pointer_type(factoring, pointer) || type->is_vector)
    return false;
  if (pointer == types->pointer_any)
    return is_pointer_type(factoring, other) || type->is_integer || type->is_capability;
  return pointer == types->iptr ? type->is_integer : type->is_capability;
}

static bool types_exclude(const Factoring *factoring, Mvt a, Mvt b) {
  return a != b && !pointer_may_be(factoring, a, b) && !pointer_may_be(factoring, b, a);
}

static bool opcode_excludes_type(const Factoring *factoring, const SdNode *node, const Step *test) {
  return test->result >= node->result_count ||
         (node->known_type != factoring->types->other &&
          types_exclude(factoring, node->known_type, test->type));
}

// Whether two steps that are not the same can never both succeed.
static bool steps_exclude(const Factoring *factoring, const Step *a, const Step *b) {
  bool is_alike = a->kind == b->kind && a->child == b->child;
  switch (a->kind) {
  case STEP_OPCODE:
    return is_alike || (b->kind == STEP_TYPE && opcode_excludes_type(factoring, a->operator_, b));
  case STEP_TYPE:
  case STEP_CHILD_TYPE:
    if (a->kind == STEP_TYPE && b->kind == STEP_OPCODE)
      return opcode_excludes_type(factoring, b->operator_, a);
    return is_alike && types_exclude(factoring, a->type, b->type);
  case STEP_INTEGER:
  case STEP_CHILD_INTEGER:
  case STEP_COND_CODE:
  case STEP_CHILD_COND_CODE:
  case STEP_VALUE_TYPE:
    return is_alike;
  case STEP_ALL_ONES:
    return b->kind == STEP_ALL_ZEROS;
  case STEP_ALL_ZEROS:
    return b->kind == STEP_ALL_ONES;
  default:
    return false;
  }
}

// The position of an arm's first step of a kind, if it could move to the front; otherwise -1.
static int find_movable(const Matcher *arm, StepKind kind) {
  for (uint32_t i = 0; i < arm->step_count && roles[arm->steps[i].kind] != ROLE_FIXED; i++)
    if (arm->steps[i].kind == kind)
      return (int)i;
  return -1;
}

static void move_to_front(Matcher *arm, int position) {
  Step step = arm->steps[position];
  memmove(arm->steps + 1, arm->steps, (size_t)position * sizeof step);
  arm->steps[0] = step;
}

typedef enum Relation { UNRELATED, SAME, EXCLUSIVE } Relation;

static inline Relation relate_steps(const Factoring *factoring, const Step *a, const Step *b) {
  return same_steps(a, b) ? SAME : steps_exclude(factoring, a, b) ? EXCLUSIVE : UNRELATED;
}

// How an arm's start relates to a step. A later test of the arm moves up if that makes it related.
static Relation relate_arm(const Factoring *factoring, const Step *step, Matcher *arm) {
  if (!arm->step_count)
    return UNRELATED;
  Relation relation = relate_steps(factoring, step, arm->steps);
  if (relation != UNRELATED || roles[step->kind] != ROLE_TESTS)
    return relation;
  int position = find_movable(arm, step->kind);
  if (position > 0 && (relation = relate_steps(factoring, step, &arm->steps[position])))
    move_to_front(arm, position);
  return relation;
}

// Whether two exclusive steps are of a family in which any two are the same or exclusive, as
// `test_key` tells. Arms that start with such steps can be grouped without comparing each pair.
static bool share_family(const Factoring *factoring, const Step *a, const Step *b) {
  return a->kind == b->kind && (!a->type || (!is_pointer_type(factoring, a->type) &&
                                             !is_pointer_type(factoring, b->type)));
}

static uint64_t test_key(const Step *step) {
  return step->kind == STEP_OPCODE ? map_key(step->operator_->opcode)
         : step->type              ? step->type
                                   : (uint64_t)step->value;
}

static void join_group(Factoring *factoring, uint32_t group, uint32_t arm) {
  if (group == factoring->groups.count)
    vec_push(factoring->scratch, &factoring->groups, (Group){.leader = arm});
  factoring->groups.items[group].count++;
  factoring->group_of.items[arm] = group;
}

// Puts an arm in the group after `current` that starts with the same test, or in a new one.
static void join_later_group(Factoring *factoring, uint32_t current, uint32_t arm, uint64_t key) {
  uint64_t *number = &map_insert(factoring->scratch, &factoring->by_key, key, NULL)->value.number;
  if (*number <= factoring->groups_before + current)
    *number = factoring->groups_before + factoring->groups.count;
  join_group(factoring, (uint32_t)(*number - factoring->groups_before), arm);
}

// Lets a group take the waiting arms that start as it does, up to the first unrelated one. Returns
// the new position of the first arm that still waits.
static uint32_t gather(Factoring *factoring, const Matcher *scope, uint32_t group, uint32_t first) {
  const Matcher *leader = &scope->arms[factoring->groups.items[group].leader];
  uint32_t *waiting = factoring->waiting.items, at = first, passed = 0;
  for (; leader->step_count && at < scope->arm_count; at++) {
    Matcher *arm = &scope->arms[waiting[at]];
    Relation relation = relate_arm(factoring, leader->steps, arm);
    if (relation == UNRELATED)
      break;
    if (relation == SAME)
      join_group(factoring, group, waiting[at]);
    else if (!passed && share_family(factoring, leader->steps, arm->steps))
      join_later_group(factoring, group, waiting[at], test_key(arm->steps));
    else
      waiting[first + passed++] = waiting[at];
  }
  memmove(waiting + at - passed, waiting + first, passed * sizeof *waiting);
  return at - passed;
}

static void find_groups(Factoring *factoring, const Matcher *scope) {
  uint32_t count = scope->arm_count;
  factoring->groups_before += factoring->groups.count;
  factoring->groups.count = 0;
  vec_reserve(factoring->scratch, &factoring->group_of, count);
  vec_reserve(factoring->scratch, &factoring->waiting, count);
  for (uint32_t i = 0; i < count; i++)
    factoring->waiting.items[i] = i;
  for (uint32_t group = 0, first = 0; first < count; group++) {
    if (group == factoring->groups.count)
      join_group(factoring, group, factoring->waiting.items[first++]);
    first = gather(factoring, scope, group, first);
  }
}

// Appends steps to a matcher's own. They nearly always follow them in memory already.
static void append_steps(Factoring *factoring, Matcher *matcher, Step *steps, uint32_t count) {
  if (!matcher->step_count) {
    matcher->steps = steps;
  } else if (count && matcher->steps + matcher->step_count != steps) {
    Step *both = arena_raw(factoring->arena, (matcher->step_count + count) * sizeof *both);
    memcpy(both, matcher->steps, matcher->step_count * sizeof *both);
    memcpy(both + matcher->step_count, steps, count * sizeof *both);
    matcher->steps = both;
  }
  matcher->step_count += count;
}

// Replaces a scope that has one arm by that arm.
static void absorb_arm(Factoring *factoring, Matcher *scope) {
  Matcher arm = scope->arms[0];
  append_steps(factoring, scope, arm.steps, arm.step_count);
  scope->arms = arm.arms;
  scope->arm_count = arm.arm_count;
  scope->branch = arm.branch;
}

// Moves the step that all the arms of a scope start with in front of it.
static void share_first_step(Factoring *factoring, Matcher *scope) {
  append_steps(factoring, scope, scope->arms[0].steps, 1);
  for (uint32_t i = 0; i < scope->arm_count; i++) {
    scope->arms[i].steps++;
    scope->arms[i].step_count--;
  }
  // Patterns that are the same to their last step are one.
  if (!scope->arms[0].step_count && !scope->arms[0].arm_count)
    scope->arm_count = 0;
}

// Gives a scope one arm for each group: a scope of the group's members, or its only member.
static void nest_groups(Factoring *factoring, Matcher *scope) {
  Matcher *nested = arena_array(factoring->arena, Matcher, factoring->groups.count);
  for (uint32_t i = 0, start = 0; i < factoring->groups.count; i++) {
    nested[i].arms = scope->arms + start;
    start += factoring->groups.items[i].count;
  }
  factoring->copy.count = 0;
  vec_append(factoring->scratch, &factoring->copy, scope->arms, scope->arm_count);
  for (uint32_t i = 0; i < scope->arm_count; i++) {
    Matcher *group = &nested[factoring->group_of.items[i]];
    group->arms[group->arm_count++] = factoring->copy.items[i];
  }
  scope->arms = nested;
  scope->arm_count = factoring->groups.count;
}

static void factor_scope(Factoring *factoring, Matcher *scope);

static void factor_group(Factoring *factoring, Matcher *group) {
  if (group->arm_count == 1) {
    absorb_arm(factoring, group);
    return;
  }
  share_first_step(factoring, group);
  factor_scope(factoring, group);
}

typedef struct SharedScope {
  const Factoring *parent;
  Matcher *groups;
} SharedScope;

static void factor_shared_group(void *context, uint32_t index, Worker *worker) {
  const SharedScope *shared = context;
  Factoring own = {shared->parent->target, shared->parent->types, worker->arena, worker->scratch};
  factor_group(&own, &shared->groups[index]);
}

static bool ends_in_scope(const Matcher *matcher) {
  return matcher->arm_count && matcher->branch == STEP_SCOPE;
}

// Adds a matcher to some arms; one that is nothing but a scope adds its own arms instead.
static void add_arms(Factoring *factoring, Matcher *scope, uint32_t *capacity, const Matcher *added,
                     bool opens) {
  Vec(Matcher) arms = {scope->arms, scope->arm_count, *capacity};
  if (opens && !added->step_count && ends_in_scope(added))
    vec_append(factoring->arena, &arms, added->arms, added->arm_count);
  else
    vec_push(factoring->arena, &arms, *added);
  scope->arms = arms.items;
  scope->arm_count = arms.count;
  *capacity = arms.capacity;
}

// Arms that were factored before may have more in common now, so their scopes are factored again.
static void open_inner_scopes(Factoring *factoring, Matcher *scope) {
  bool has_bare_scope = false;
  for (Matcher *arm = scope->arms; arm < scope->arms + scope->arm_count; arm++)
    if (ends_in_scope(arm)) {
      factor_scope(factoring, arm);
      has_bare_scope |= !arm->step_count && ends_in_scope(arm);
    }
  if (!has_bare_scope)
    return;
  Matcher closed = *scope;
  uint32_t capacity = scope->arm_count = 0;
  scope->arms = NULL;
  for (uint32_t i = 0; i < closed.arm_count; i++)
    add_arms(factoring, scope, &capacity, &closed.arms[i], true);
}

static bool can_switch_on_opcode(const Matcher *scope) {
  for (uint32_t i = 0; i < scope->arm_count; i++)
    if (!scope->arms[i].step_count || scope->arms[i].steps->kind != STEP_OPCODE)
      return false;
  return true;
}

static bool can_switch_on_type(const Factoring *factoring, const Matcher *scope) {
  for (uint32_t i = 0; i < scope->arm_count; i++) {
    int position = find_movable(&scope->arms[i], STEP_TYPE);
    if (position < 0)
      return false;
    const Step *test = &scope->arms[i].steps[position];
    if (test->result || test->type == factoring->types->iptr ||
        test->type == factoring->types->cptr)
      return false;
  }
  return true;
}

// Makes the case of a type from the arms that test for it, which lose that test.
static void finish_type_case(Factoring *factoring, Matcher *group) {
  Matcher members = *group;
  if (members.arm_count == 1) {
    absorb_arm(factoring, group);
  } else {
    share_first_step(factoring, group);
    uint32_t capacity = group->arm_count = 0;
    group->arms = NULL;
    for (uint32_t i = 0; i < members.arm_count; i++)
      add_arms(factoring, group, &capacity, &members.arms[i], i == 0);
  }
  if (group->step_count == 1 && ends_in_scope(group))
    factor_scope(factoring, group);
}

static void switch_on_type(Factoring *factoring, Matcher *scope) {
  // Once every arm starts with its type test, the groups are the cases.
  for (Matcher *arm = scope->arms; arm < scope->arms + scope->arm_count; arm++)
    move_to_front(arm, find_movable(arm, STEP_TYPE));
  find_groups(factoring, scope);
  nest_groups(factoring, scope);
  for (uint32_t i = 0; i < scope->arm_count; i++)
    finish_type_case(factoring, &scope->arms[i]);
  if (scope->arm_count == 1)
    absorb_arm(factoring, scope);
  else
    scope->branch = STEP_SWITCH_TYPE;
}

static bool all_start_alike(const Matcher *scope) {
  for (uint32_t i = 0; i < scope->arm_count; i++)
    if (!scope->arms[i].step_count || !same_steps(scope->arms[0].steps, scope->arms[i].steps))
      return false;
  return true;
}

static void factor_scope(Factoring *factoring, Matcher *scope) {
  for (;; share_first_step(factoring, scope)) {
    open_inner_scopes(factoring, scope);
    if (scope->arm_count <= 1) {
      if (scope->arm_count)
        absorb_arm(factoring, scope);
      return;
    }
    if (all_start_alike(scope))
      continue;
    find_groups(factoring, scope);
    if (factoring->groups.count > 1)
      break;
  }

  if (factoring->groups.count < scope->arm_count) {
    bool is_large = scope->arm_count >= PARALLEL_ARMS;
    nest_groups(factoring, scope);
    if (is_large)
      pool_for(factoring->target->pool, scope->arm_count, factor_shared_group,
               &(SharedScope){factoring, scope->arms});
    else
      for (uint32_t i = 0; i < scope->arm_count; i++)
        factor_group(factoring, &scope->arms[i]);
  }
  if (can_switch_on_opcode(scope))
    scope->branch = STEP_SWITCH_OPCODE;
  else if (can_switch_on_type(factoring, scope))
    switch_on_type(factoring, scope);
}

void matcher_factor(Target *target, Arena *arena, Matcher *scope) {
  Factoring factoring = {target, target_value_types(target), arena, arena_create(arena)};
  factor_scope(&factoring, scope);
  arena_reset(factoring.scratch);
}
