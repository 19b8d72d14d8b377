// A def is dead only if all its patterns are: each alternative, operand order and hardware mode.
#include "ctblgen/pattern/overlap.h"
#include "ctblgen/support/text.h"
#include "patterns.h"

static const char name[] = "dead-pattern";

// What is known of the patterns of one def.
typedef struct Verdict {
  const RankedPattern *loser, *winner; // The first of them that another def beats.
  bool is_alive;
} Verdict;

// Whether the trees name different register classes for some operand.
static bool classes_differ(const PatternNode *general, const PatternNode *special) {
  if (node_is_wildcard(general))
    return general->symbol->kind != SYMBOL_VALUE_TYPE && general->symbol != special->symbol &&
           node_is_wildcard(special);
  for (uint32_t i = 0; i < MIN(general->child_count, special->child_count); i++)
    if (classes_differ(general->children[i], special->children[i]))
      return true;
  return false;
}

static const PatternSymbol *result_class(const Pattern *pattern) {
  const PatternSymbol *root = pattern->origin->result->symbol;
  return root->kind == SYMBOL_INSTRUCTION && root->form->result_count ? root->form->operands[0]
                                                                      : NULL;
}

// GlobalISel imports the same patterns. It tells register banks apart, and also pointer types,
// which a loop may run through, and it can be told to skip a pattern.
static bool global_isel_may_choose(const Lint *lint, const Pattern *loser, const Pattern *winner) {
  const Records *records = lint->target->records;
  if (!records_derived(records, "RegisterBank").count)
    return false;
  int64_t is_skipped = 0;
  value_int(record_find(winner->origin->record, "GISelShouldIgnore"), &is_skipped);
  return is_skipped || classes_differ(winner->source, loser->source) ||
         result_class(winner) != result_class(loser) ||
         (record_loc(winner->origin->record) == record_loc(loser->origin->record) &&
          records_derived(records, "PtrValueType").count);
}

static const char *reason(const Lint *lint, const RankedPattern *loser,
                          const RankedPattern *winner) {
  if (winner->complexity != loser->complexity)
    return text_format(lint->arena, "its complexity is %d against %d", winner->complexity,
                       loser->complexity);
  if (winner->cost != loser->cost)
    return "its result costs less";
  if (winner->code_size != loser->code_size)
    return "its CodeSize is smaller";
  return loser->pattern->is_variant && !winner->pattern->is_variant
             ? "it is written in this order of operands"
             : "the two tie and it comes first";
}

static void report(Lint *lint, const Verdict *verdict) {
  const Pattern *loser = verdict->loser->pattern, *winner = verdict->winner->pattern;
  record_warning(name, loser->origin->record, "the pattern %s is never chosen",
                 pattern_text(lint->arena, loser));
  record_note(winner->origin->record, "%s matches whenever it does, and wins because %s%s",
              pattern_text(lint->arena, winner), reason(lint, verdict->loser, verdict->winner),
              classes_differ(winner->source, loser->source)
                  ? "; the selector tests types, not register classes"
                  : "");
}

static void report_beaten(Lint *lint) {
  const RankedPatterns *ranked = target_ranked_patterns(lint->target);
  const RankedPattern *const *winners = target_pattern_winners(lint->target);
  Verdict *verdicts = arena_array(lint->arena, Verdict, records_id_limit(lint->target->records));
  for (uint32_t i = 0; i < ranked->count; i++) {
    const Pattern *pattern = ranked->items[i].pattern;
    Verdict *verdict = &verdicts[pattern->origin->record->id];
    if (!winners[i] || global_isel_may_choose(lint, pattern, winners[i]->pattern))
      verdict->is_alive = true;
    else if (!verdict->loser && winners[i]->pattern->origin != pattern->origin)
      *verdict = (Verdict){&ranked->items[i], winners[i], verdict->is_alive};
  }
  for (uint32_t id = 0; id < records_id_limit(lint->target->records); id++)
    if (verdicts[id].loser && !verdicts[id].is_alive &&
        lint_is_news(lint, verdicts[id].loser->pattern->origin->record))
      report(lint, &verdicts[id]);
}

void lint_dead_patterns(Lint *lint) {
  vec_each (const DroppedPattern, dropped, lint->patterns->dropped) {
    if (dropped->reason != DROP_IMPOSSIBLE_TYPE || !dropped->is_whole ||
        !lint_is_news(lint, dropped->record))
      continue;
    Out source = {.arena = lint->arena};
    tree_describe(&source, dropped->source);
    record_warning(name, dropped->record,
                   "the pattern for %s is dropped, because in no hardware mode can all its nodes "
                   "have a type",
                   out_string(&source));
  }
  report_beaten(lint);
}
