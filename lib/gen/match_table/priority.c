// Which of two rules with one score is tried first. Their instructions are compared from the root
// down: more operands win, then the earlier name of the opcode, then the ranks of the further
// checks; then, operand by operand, more checks and then their ranks. A rule's priority is that
// walk as a list of words, of which the lower wins. For (add GPR:$a, 1), with "3 operands" and
// "2 checks" counting down:
//
//   3 operands, G_ADD, 0 further,
//   2 checks, TYPE, BANK,    2 checks, TYPE, BANK,    2 checks, TYPE, CONSTANT,    END
//
// Only as many further checks are compared as both instructions have, so this is not a strict weak
// order, and the result depends on which comparisons `sort_stable` makes.
#include "lines.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// The high bits of a word say what its payload is; without any, a count or a rank.
enum {
  PAYLOAD = (1 << 29) - 1,
  WORD_OPCODE = 1 << 29,  // A `GiLine.opcode`.
  WORD_FURTHER = 2 << 29, // How many ranks follow.
  WORD_END = 3 << 29,
};

static Rank rank_of(const GiCheck *check) {
  if (!check->nested)
    return check->line->rank;
  const GiStep *opcode = &check->nested->checks.first->line->step;
  return text_equal(opcode->instruction->name, "G_CONSTANT") ? RANK_NESTED_CONSTANT : RANK_NESTED;
}

static void add_insn(Arena *scratch, IndexVec *words, const GiInsn *insn) {
  vec_push(scratch, words, PAYLOAD - insn->operand_count);
  vec_push(scratch, words, WORD_OPCODE | insn->checks.first->line->opcode);
  vec_push(scratch, words, WORD_FURTHER | (insn->checks.count - 1));
  for (const GiCheck *check = insn->checks.first->next; check; check = check->next)
    vec_push(scratch, words, check->line->rank);
  for (const GiOperand *operand = insn->first_operand; operand; operand = operand->next) {
    vec_push(scratch, words, PAYLOAD - operand->checks.count);
    for (const GiCheck *check = operand->checks.first; check; check = check->next) {
      vec_push(scratch, words, rank_of(check));
      if (check->nested)
        add_insn(scratch, words, check->nested);
    }
  }
}

const uint32_t *gi_priority(const GiDraft *draft) {
  IndexVec words = {0};
  vec_reserve(draft->scratch, &words, 64);
  add_insn(draft->scratch, &words, draft->insns.items[0]);
  vec_push(draft->scratch, &words, WORD_END);
  return gi_unique(draft->steps, words.items, words.count * sizeof *words.items);
}

static bool priority_less(const uint32_t *a, const uint32_t *b, const TextVec *opcode_names) {
  // While all words have been equal, the next two are of one kind.
  for (;; a++, b++) {
    uint32_t kind = *a & ~(uint32_t)PAYLOAD;
    if (kind == WORD_FURTHER) {
      uint32_t a_count = *a & PAYLOAD, b_count = *b & PAYLOAD;
      for (uint32_t i = 1; i <= MIN(a_count, b_count); i++)
        if (a[i] != b[i])
          return a[i] < b[i];
      a += a_count;
      b += b_count;
    } else if (*a != *b) {
      if (kind == WORD_OPCODE)
        return strcmp(opcode_names->items[*a & PAYLOAD], opcode_names->items[*b & PAYLOAD]) < 0;
      return *a < *b;
    } else if (kind == WORD_END) {
      return false;
    }
  }
}

// What the sort needs of a rule, so that it need not visit the rule.
typedef struct RankedRule {
  const uint32_t *priority;
  int score;
  uint32_t index;
} RankedRule;

static bool rule_less(const void *a, const void *b, void *opcode_names) {
  const RankedRule *left = a, *right = b;
  if (left->score != right->score)
    return left->score > right->score;
  return left->priority != right->priority &&
         priority_less(left->priority, right->priority, opcode_names);
}

void gi_sort_rules(GiTable *table) {
  TextVec opcode_names = gi_opcode_names(table->steps);
  uint32_t count = table->rules.count;
  GiRule **rules = table->rules.items;
  RankedRule *ranked = arena_raw(table->arena, count * sizeof *ranked);
  for (uint32_t i = 0; i < count; i++)
    ranked[i] = (RankedRule){rules[i]->priority, rules[i]->score, i};
  sort_stable(table->arena, ranked, count, sizeof *ranked, rule_less, &opcode_names);
  table->rules.items = (GiRule **)arena_raw(table->arena, count * sizeof *rules);
  table->rules.capacity = count;
  for (uint32_t i = 0; i < count; i++)
    table->rules.items[i] = rules[ranked[i].index];
}
