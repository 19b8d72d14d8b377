// -explain-pattern: the patterns for a node or an instruction, in the order that they are tried.
#include "subject.h"

#include "ctblgen/pattern/overlap.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// An answer with more patterns than this is summed up, in lists of at most so many items.
enum { LONGEST_ANSWER = 40, SUMMARY_ITEMS = 12 };

// The classes whose defs can be asked about.
static const char *const subjects[] = {"SDNode", "Instruction", "PatFrags", "ComplexPattern",
                                       "Intrinsic"};

typedef struct Query {
  Job *job;
  Answer *answer;
  Subject *filter;
  const ValueTypes *types;
  const PatternSymbol *subject;
  Map numbers; // From a RankedPattern that has been listed to its number.
} Query;

static _Noreturn void fail_unknown(const Job *job) {
  Spelling spelling = {.word = job->argument};
  for (size_t i = 0; i < COUNT_OF(subjects); i++) {
    RecordList defs = records_derived(job->records, subjects[i]);
    vec_each (const Record *const, def, defs)
      spelling_offer(&spelling, (*def)->name);
  }
  diag_fatal(NO_LOC, "'%s' is no SDNode, fragment, intrinsic, ComplexPattern or instruction%s",
             job->argument, spelling_hint(job->arena, &spelling));
}

static const Record *find_subject(const Job *job) {
  const Record *def = records_def(job->records, job->argument);
  for (size_t i = 0; i < COUNT_OF(subjects); i++)
    if (record_is(def, subjects[i]))
      return def;
  RecordList nodes = records_derived(job->records, "SDNode");
  vec_each (const Record *const, node, nodes)
    if (text_equal(record_text(*node, "Opcode"), job->argument))
      return *node;
  fail_unknown(job);
}

// Whether the selector tries a source for the nodes that a symbol stands for.
static bool has_root(const PatternNode *source, const PatternSymbol *root) {
  if (root->kind != SYMBOL_NODE || root->intrinsic)
    return source->symbol == root;
  const ComplexPattern *complex = node_complex(source);
  for (uint32_t i = 0; complex && i < complex->root_count; i++)
    if (complex->roots[i]->node->opcode == root->node->opcode)
      return true;
  if (source->symbol->kind == SYMBOL_INTEGER)
    return root->name == NAME_IMM;
  return source->symbol->kind == SYMBOL_NODE && source->symbol->node->opcode == root->node->opcode;
}

// Whether a source has the operators and predicates of one of a fragment's trees at its top.
static bool starts_with_tree(const PatternNode *source, const PatternNode *tree) {
  if (tree->is_leaf && tree->symbol->kind != SYMBOL_INTEGER)
    return true;
  bool is_alike = has_root(source, tree->symbol) && source->child_count == tree->child_count;
  for (uint32_t i = 0; is_alike && i < tree->marks->call_count; i++)
    is_alike = marks_have_call(source->marks, tree->marks->calls[i].fragment);
  for (uint32_t i = 0; is_alike && i < tree->child_count; i++)
    is_alike = starts_with_tree(source->children[i], tree->children[i]);
  return is_alike;
}

static bool is_asked_for(const PatternSymbol *subject, const Pattern *pattern) {
  if (subject->kind == SYMBOL_INSTRUCTION)
    return result_emits(pattern->origin->result, subject->record);
  if (subject->kind != SYMBOL_FRAGMENT)
    return has_root(pattern->source, subject);
  if (subject->fragment->has_predicate)
    return marks_have_call(pattern->source->marks, subject->fragment);
  vec_each (PatternNode *const, tree, subject->fragment->trees)
    if (starts_with_tree(pattern->source, *tree))
      return true;
  return false;
}

static void explain_winner(const Query *query, const RankedPattern *winner) {
  Answer *answer = query->answer;
  const MapEntry *listed = map_find(&query->numbers, map_key(winner));
  answer_object(answer, "hidden_by");
  answer_say(answer, "     never chosen: ");
  if (listed)
    answer_number(answer, "number", "%s always matches first", (int64_t)listed->value.number);
  answer_text(answer, "text", listed ? NULL : "%s always matches first",
              pattern_text(answer->arena, winner->pattern));
  answer_places(answer, "places", listed ? NULL : ", at %s", winner->pattern->origin->record);
  answer_say(answer, "\n");
  answer_close(answer);
}

static const char *type_name(const Query *query, const Pattern *pattern) {
  const PatternNode *node = pattern->source;
  return node->type_count ? query->types->items[node_type(node, 0, pattern->mode)].name : NULL;
}

static void explain_pattern(Query *query, const RankedPattern *ranked,
                            const RankedPattern *winner) {
  Answer *answer = query->answer;
  const Pattern *pattern = ranked->pattern;
  uint32_t number = query->numbers.entries.count + 1;
  map_insert(answer->arena, &query->numbers, map_key(ranked), NULL)->value.number = number;
  int added = pattern->origin->added_complexity;
  answer_object(answer, NULL);
  answer_number(answer, "number", "\n%3s. ", number);
  answer_text(answer, "text", "%s\n     ", pattern_text(answer->arena, pattern));
  answer_text(answer, "type", "type %s, ", type_name(query, pattern));
  answer_number(answer, "complexity", "complexity %s", ranked->complexity);
  answer_number(answer, "added_complexity", added ? " (%s added)" : NULL, added);
  answer_number(answer, "cost", ", cost %s", ranked->cost);
  answer_number(answer, "code_size", ", code size %s", ranked->code_size);
  answer_flag(answer, "is_reordered", ", operands reordered", pattern->is_variant);
  answer_say(answer, "\n");
  answer_text(answer, "mode", "     in mode %s\n",
              pattern->is_by_mode ? target_modes(query->job->target)->items[pattern->mode].name
                                  : NULL);
  explain_predicates(answer, query->filter, pattern->predicates, "     if %s");
  answer_places(answer, "places", "     at %s\n", pattern->origin->record);
  if (winner)
    explain_winner(query, winner);
  answer_close(answer);
}

static bool has_type(const Query *query, const PatternNode *node, uint32_t mode) {
  for (uint32_t i = 0; i < node->type_count; i++)
    if (subject_wants_type(query->filter, node_type(node, i, mode)))
      return true;
  return false;
}

// A pattern has the type of its result or, like a store, that of its first operand.
static bool passes_filters(const Query *query, const Pattern *pattern) {
  const PatternNode *node = pattern->source;
  if (!node->type_count && node->child_count > (node->symbol->intrinsic != NULL))
    node = node->children[node->symbol->intrinsic != NULL];
  return (!query->filter->types || has_type(query, node, pattern->mode)) &&
         subject_allows_pattern(query->filter, pattern) != TRUTH_NO;
}

static bool is_commoner(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const TableEntry *)a)->value.number > ((const TableEntry *)b)->value.number;
}

// Lists the commonest keys of a table of counts, which cannot be searched afterwards.
static void explain_tally(Answer *answer, const char *title, Table *tally) {
  vec_sort_stable(answer->arena, &tally->entries, is_commoner, NULL);
  TextVec items = {0};
  for (uint32_t i = 0; i < MIN(tally->entries.count, SUMMARY_ITEMS); i++) {
    const TableEntry *entry = &tally->entries.items[i];
    vec_push(answer->arena, &items,
             text_format(answer->arena, "%s (%u)", entry->key, (uint32_t)entry->value.number));
  }
  if (tally->entries.count > SUMMARY_ITEMS)
    vec_push(answer->arena, &items,
             text_format(answer->arena, "and %u more", tally->entries.count - SUMMARY_ITEMS));
  answer_paragraph(answer, NULL, title, items);
}

static void count(Arena *arena, Table *tally, const char *key) {
  table_insert_text(arena, tally, key, NULL)->value.number++;
}

// This is only for text.
static void explain_summary(Query *query, const RankedPatterns *all, IndexVec ranks) {
  Answer *answer = query->answer;
  Arena *arena = answer->arena;
  Table types = {0}, predicates = {0}, instructions = {0}, files = {0};
  vec_each (uint32_t, rank, ranks) {
    const Pattern *pattern = all->items[*rank].pattern;
    const PatternSymbol *result = pattern->origin->result->symbol;
    const SourceFile *file =
        sources_place(answer->sources, record_loc(pattern->origin->record)).file;
    count(arena, &types, pattern->source->type_count ? type_name(query, pattern) : "no result");
    vec_each (const Record *const, predicate, pattern->predicates)
      count(arena, &predicates, (*predicate)->name);
    if (result->kind == SYMBOL_INSTRUCTION)
      count(arena, &instructions, result->record->name);
    if (file)
      count(arena, &files, path_basename(file->path));
  }
  answer_say(answer, "\n");
  explain_tally(answer, "By type", &types);
  explain_tally(answer, "By predicate", &predicates);
  explain_tally(answer, "By instruction", &instructions);
  explain_tally(answer, "By file", &files);
  answer_say(answer, "\nChoose among them with --type and --cpu, or list them with --all.\n");
}

static void explain_list(Query *query, const RankedPatterns *all, IndexVec ranks) {
  const RankedPattern *const *winners =
      ranks.count ? target_pattern_winners(query->job->target) : NULL;
  answer_list(query->answer, "patterns");
  for (uint32_t i = 0; i < ranks.count; i++)
    explain_pattern(query, &all->items[ranks.items[i]], winners[ranks.items[i]]);
  answer_close(query->answer);
}

static void run(Job *job) {
  const Record *def = find_subject(job);
  Answer *answer = answer_begin(job);
  Subject *filter = subject_create(job);
  subject_choose_types(filter);
  const RankedPatterns *all = target_ranked_patterns(job->target);
  Query query = {job, answer, filter, target_value_types(job->target),
                 patterns_symbol(target_patterns(job->target), job->arena, def)};
  IndexVec ranks = {0};
  for (uint32_t i = 0; i < all->count; i++)
    if (is_asked_for(query.subject, all->items[i].pattern) &&
        passes_filters(&query, all->items[i].pattern))
      vec_push(job->arena, &ranks, i);

  bool is_long = answer_limit(answer, job, ranks.count, LONGEST_ANSWER) < ranks.count;
  const char *verb = query.subject->kind == SYMBOL_INSTRUCTION ? "emit" : "match";
  if (is_long)
    answer_say(answer, "%u patterns %s", ranks.count, verb);
  else
    answer_say(answer, "%s %s", ranks.count ? "Patterns that" : "No patterns", verb);
  answer_text(answer, "name", " %s", job->argument);
  answer_text(answer, "types", " at %s", filter->types ? job_text(job, "type") : NULL);
  explain_subject(answer, filter);
  answer_say(
      answer, "%s",
      ranks.count && !is_long
          ? ", in the order that the selector tries them: by kind of type,\n"
            "then higher complexity, lower cost, smaller code size and order of definition.\n"
          : ".\n");
  answer_flag(answer, "may_misplace_ties",
              ranks.count && !is_long
                  ? "A saved dump lacks the order of definition, so ties may be misplaced.\n"
                  : NULL,
              !records_know(job->records, RECORDS_ORDER));
  (is_long ? explain_summary : explain_list)(&query, all, ranks);
  answer_end(answer);
}

const Generator explain_pattern_generator = {
    .name = "explain-pattern",
    .argument = "NAME",
    .help = "List the patterns for a node or an instruction, in the order they are tried",
    .run = run,
    .options =
        (const Option[]){
            SUBJECT_OPTIONS, TYPE_OPTION, ANSWER_ALL_OPTION, ANSWER_FORMAT_OPTION, {0}},
    .wants = RECORDS_ORDER,
    .is_own = true,
};
