// Gathers the STIPredicates of each function, such as isZeroIdiom, from all models. An instruction
// gets a rule for each distinct predicate, with the models on which that applies. Instructions with
// the same rules then form a group, which is one case of the function's switch on the opcode.
#include "ctblgen/target/sti_predicates.h"

#include "ctblgen/support/sort.h"

// One instruction's part in a function.
typedef struct Member {
  const Record *instruction;
  StiRules rules;
  // Members are ordered by these, in turn.
  uint32_t model_count, last_model;
  uint32_t predicate_count;
  uint32_t last_predicate; // By first appearance in the function.
} Member;

typedef struct Draft {
  Vec(Member) members;
  Map member_numbers;    // From an instruction to its position in `members`.
  Map predicate_numbers; // From a predicate to its rank by first appearance.
} Draft;

static uint32_t dense_number(Arena *arena, Map *map, const Record *record) {
  MapEntry *entry = map_insert(arena, map, map_key(record), NULL);
  return (uint32_t)(entry - map->entries.items);
}

static uint64_t read_operands(Arena *arena, const Record *class) {
  IntVec indices = record_ints(arena, class, "OperandIndices");
  uint64_t operands = 0;
  vec_each (int64_t, index, indices) {
    if (*index < 0 || *index > 63)
      record_fatal(class, "operand index %lld is not from 0 to 63", (long long)*index);
    operands |= UINT64_C(1) << *index;
  }
  return operands;
}

// Returns false if the member already has a rule on the model.
static bool add_rule(Arena *arena, Member *member, StiRule wanted, uint32_t model) {
  StiRule *same = NULL;
  bool has_predicate = false;
  vec_each (StiRule, rule, member->rules) {
    vec_each (uint32_t, other, rule->models) {
      if (*other == model)
        return false;
    }
    has_predicate |= rule->predicate == wanted.predicate;
    if (rule->predicate == wanted.predicate && rule->operands == wanted.operands)
      same = rule;
  }
  if (!same) {
    vec_push(arena, &member->rules, wanted);
    same = &vec_last(member->rules);
  }
  vec_push(arena, &same->models, model);
  sort_indices(same->models.items, same->models.count);
  member->model_count++;
  member->last_model = MAX(member->last_model, model);
  member->predicate_count += !has_predicate;
  return true;
}

static void add_class(Arena *arena, Draft *draft, const Record *class, uint32_t model) {
  StiRule rule = {record_def(class, "Predicate"), read_operands(arena, class)};
  uint32_t predicate_number = dense_number(arena, &draft->predicate_numbers, rule.predicate);
  RecordList instructions = record_defs(class, "Opcodes");
  for (uint32_t i = 0; i < instructions.count; i++) {
    uint32_t number = dense_number(arena, &draft->member_numbers, instructions.items[i]);
    if (number == draft->members.count)
      vec_push(arena, &draft->members, (Member){instructions.items[i]});
    Member *member = &draft->members.items[number];
    member->last_predicate = MAX(member->last_predicate, predicate_number);
    if (!add_rule(arena, member, rule, model))
      record_error(class, "'%s' is in two InstructionEquivalenceClasses of one function and model",
                   member->instruction->name);
  }
}

static bool less_by_rank(const void *a, const void *b, void *unused) {
  (void)unused;
  const Member *x = a, *y = b;
  if (x->model_count != y->model_count)
    return x->model_count < y->model_count;
  if (x->last_model != y->last_model)
    return x->last_model < y->last_model;
  if (x->predicate_count != y->predicate_count)
    return x->predicate_count < y->predicate_count;
  return x->last_predicate < y->last_predicate;
}

static bool same_rules(StiRules a, StiRules b) {
  for (uint32_t i = 0; i < a.count && a.count == b.count; i++) {
    const StiRule *x = &a.items[i], *y = &b.items[i];
    if (x->predicate != y->predicate || x->operands != y->operands ||
        x->models.count != y->models.count ||
        memcmp(x->models.items, y->models.items, x->models.count * sizeof(uint32_t)) != 0)
      return false;
  }
  return a.count == b.count;
}

static void form_groups(Arena *arena, StiFunction *function, Draft *draft) {
  vec_sort_stable(arena, &draft->members, less_by_rank, NULL);
  vec_each (Member, member, draft->members) {
    if (!function->groups.count || !same_rules(vec_last(function->groups).rules, member->rules))
      vec_push(arena, &function->groups, (StiGroup){.rules = member->rules});
    vec_push(arena, &vec_last(function->groups).instructions, member->instruction);
  }
}

static void check_records(Arena *arena, const Records *records) {
  sched_sort_by_unique(arena, records_derived(records, "STIPredicateDecl"), "Name",
                       "STIPredicateDecl");
  RecordList classes = records_derived(records, "InstructionEquivalenceClass");
  for (uint32_t i = 0; i < classes.count; i++)
    if (!record_list(classes.items[i], "Opcodes")->count)
      record_error(classes.items[i], "an InstructionEquivalenceClass needs at least one opcode");
}

static void *build_functions(void *context, Arena *arena) {
  Target *target = context;
  check_records(arena, target->records);
  StiFunctions *functions = arena_new(arena, StiFunctions);
  RecordList definitions = records_derived(target->records, "STIPredicate");
  Draft *drafts = arena_array(arena, Draft, definitions.count);
  Map numbers = {0};
  for (uint32_t i = 0; i < definitions.count; i++) {
    const Record *declaration = record_def(definitions.items[i], "Declaration");
    uint32_t number = dense_number(arena, &numbers, declaration);
    if (number == functions->count)
      vec_push(arena, functions, (StiFunction){declaration});
    uint32_t model = sched_model_of(target_processors(target), definitions.items[i]);
    RecordList classes = record_defs(definitions.items[i], "Classes");
    for (uint32_t k = 0; k < classes.count && model != UNUSED_SCHED_MODEL; k++)
      add_class(arena, &drafts[number], classes.items[k], model);
  }
  for (uint32_t i = 0; i < functions->count; i++)
    form_groups(arena, &functions->items[i], &drafts[i]);
  return functions;
}

const StiFunctions *target_sti_functions(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build_functions, target);
}
