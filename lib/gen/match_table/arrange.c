// The match-table optimiser. Rules are brought together by opcode; neighbours that begin with the
// same conditions form a group, which checks those once; and neighbours that each ask for another
// opcode or result type form a switch. Within a group of the top level this is done once more.
//
//   G_ADD s32 GPR  rule 1           switch on the opcode
//   G_SUB s32 GPR  rule 2             G_ADD: switch on the type of operand 0
//   G_ADD s64 GPR  rule 3     =>        s32: group { GPR; rule 1; rule 4 }
//   G_ADD s32 GPR  rule 4               s64: { GPR; rule 3 }
//                                     G_SUB: { s32; GPR; rule 2 }
#include "lines.h"

#include "ctblgen/support/sort.h"

typedef struct Arranger {
  Arena *arena;
  GiTypes types;
} Arranger;

// NULL if the branch has no condition left.
static const GiLine *first_condition(const Branch *branch) {
  return branch->first < branch->end ? branch->rule->conditions[branch->first] : NULL;
}

static bool begin_alike(const Branch *a, const Branch *b) {
  const GiLine *left = first_condition(a), *right = first_condition(b);
  return left && right && left->identity == right->identity;
}

// Sorts branches by `keys`, each of which has the position of its branch in `index`.
static void reorder(Arena *arena, Branch *branches, SortKey *keys, uint32_t count) {
  sort_by_key(keys, arena_raw(arena, count / 2 * sizeof *keys), count);
  const Branch *before = arena_copy(arena, branches, count * sizeof *branches);
  for (uint32_t i = 0; i < count; i++)
    branches[i] = before[keys[i].index];
}

// llvm-tblgen takes any two leaf predicates on one operand for the same, so a rule may get the
// wrong one.
static void warn_if_unlike(const Branch *leader, const Branch *member) {
  const GiLine *kept = first_condition(leader), *lost = first_condition(member);
  if (kept->rank != RANK_LEAF_PREDICATE || kept->text == lost->text || !member->rule->def)
    return;
  record_warning("wrong-match-table", member->rule->def,
                 "the optimised table checks %s for this pattern, in place of its own %s; pass "
                 "-optimize-match-table=false, or move one test into GISelPredicateCode",
                 kept->step.name, lost->step.name);
  record_note(leader->rule->def, "the check is taken from this pattern");
}

static Branch make_group(Branches members) {
  Branch group = {BRANCH_GROUP, members.items[0].first, members.items[0].first,
                  members.items[0].rule, members};
  for (;; group.end++) {
    vec_each (const Branch, member, members)
      if (!begin_alike(members.items, member))
        return group;
    vec_each (const Branch, member, members)
      warn_if_unlike(members.items, member);
    vec_each (Branch, member, members)
      member->first++;
  }
}

static Branches form_groups(const Arranger *arranger, Branches rules) {
  Branches result = {0};
  for (uint32_t start = 0, end; start < rules.count; start = end) {
    for (end = start + 1; end < rules.count; end++)
      if (!begin_alike(&rules.items[start], &rules.items[end]))
        break;
    Branches members = {rules.items + start, end - start, 0};
    vec_push(arranger->arena, &result, members.count > 1 ? make_group(members) : *members.items);
  }
  return result;
}

uint32_t gi_case_number(GiTypes types, const GiLine *condition) {
  if (condition->step.kind == GI_CHECK_OPCODE)
    return condition->step.instruction->index;
  uint32_t low = 0;
  for (uint32_t high = types.count; high - low > 1;)
    *(types.items[(low + high) / 2] <= condition->step.type ? &low : &high) = (low + high) / 2;
  return low;
}

// Whether `branch` can be one more case after the `count` that start at `cases`.
static bool is_further_case(const Branch *cases, uint32_t count, const Branch *branch) {
  const GiLine *first = first_condition(cases), *next = first_condition(branch);
  if (!first || !next || (first->step.kind != GI_CHECK_OPCODE && first->step.kind != GI_CHECK_TYPE))
    return false;
  if (next->step.kind != first->step.kind || next->step.op != first->step.op)
    return false;
  for (uint32_t i = 0; i < count; i++)
    if (begin_alike(&cases[i], branch))
      return false;
  return true;
}

static Branch make_switch(const Arranger *arranger, Branches cases) {
  SortKey *keys = arena_array(arranger->arena, SortKey, cases.count);
  for (uint32_t i = 0; i < cases.count; i++) {
    keys[i] = (SortKey){gi_case_number(arranger->types, first_condition(&cases.items[i])), 0, i};
    cases.items[i].first++;
  }
  reorder(arranger->arena, cases.items, keys, cases.count);
  return (Branch){BRANCH_SWITCH, .rule = cases.items[0].rule, .children = cases};
}

static Branches form_switches(const Arranger *arranger, Branches branches) {
  Branches result = {0};
  for (uint32_t start = 0, end; start < branches.count; start = end) {
    for (end = start + 1; end < branches.count; end++)
      if (!is_further_case(&branches.items[start], end - start, &branches.items[end]))
        break;
    Branches cases = {branches.items + start, end - start, 0};
    vec_push(arranger->arena, &result,
             cases.count > 1 ? make_switch(arranger, cases) : *cases.items);
  }
  return result;
}

// The type that a rule's next condition asks of the root's first operand, or 0.
static GiType result_type(const Branch *rule) {
  const GiLine *condition = first_condition(rule);
  return condition && condition->step.kind == GI_CHECK_TYPE && !condition->step.op
             ? condition->step.type
             : 0;
}

// Rules for different types cannot both match, so they may pass each other; but none may pass a
// rule that takes any type.
static void sort_by_result_type(const Arranger *arranger, Branches rules) {
  SortKey *keys = arena_array(arranger->arena, SortKey, rules.count);
  for (uint32_t start = 0, count; start < rules.count; start += count + 1) {
    for (count = 0; start + count < rules.count && result_type(&rules.items[start + count]);
         count++)
      keys[count] = (SortKey){(uint64_t)result_type(&rules.items[start + count]), 0, count};
    if (count > 1)
      reorder(arranger->arena, rules.items + start, keys, count);
  }
}

// Opcodes keep the order in which they first occur; within one, fewer operands come first.
static Branches rules_in_order(const GiTable *table) {
  Arena *arena = table->arena;
  uint32_t count = table->rules.count, opcodes_seen = 0;
  uint32_t *places = arena_array(arena, uint32_t, gi_opcode_names(table->steps).count);
  SortKey *keys = arena_array(arena, SortKey, count);
  for (uint32_t i = 0; i < count; i++) {
    const GiRule *rule = table->rules.items[i];
    uint32_t *place = &places[rule->opcode->opcode];
    if (!*place)
      *place = ++opcodes_seen;
    keys[i] = (SortKey){*place, rule->operand_count, i};
  }
  if (table->is_optimized)
    sort_by_key(keys, arena_raw(arena, count / 2 * sizeof *keys), count);
  Branches rules = {arena_raw(arena, count * sizeof(Branch)), count, count};
  for (uint32_t i = 0; i < count; i++) {
    const GiRule *rule = table->rules.items[keys[i].index];
    rules.items[i] = (Branch){BRANCH_RULE, 0, rule->condition_count, rule};
  }
  return rules;
}

void gi_table_arrange(GiTable *table) {
  if (table->tree)
    return;
  Arranger arranger = {table->arena, gi_known_types(table->arena, table->steps)};
  gi_sort_rules(table);
  Branches top = rules_in_order(table);
  if (table->is_optimized) {
    top = form_groups(&arranger, top);
    vec_each (Branch, branch, top) {
      sort_by_result_type(&arranger, branch->children);
      branch->children = form_switches(&arranger, form_groups(&arranger, branch->children));
    }
    top = form_switches(&arranger, top);
  }
  table->tree = arena_new(table->arena, GiTree);
  *table->tree = (GiTree){top, arranger.types};
}
