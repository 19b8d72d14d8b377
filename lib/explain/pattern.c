// -explain-pattern: the patterns for a node or an instruction, in the order that they are tried.
#include "ctblgen/gen/generator.h"
#include "ctblgen/pattern/overlap.h"
#include "ctblgen/support/text.h"

// The classes whose defs can be asked about.
static const char *const subjects[] = {"SDNode", "Instruction", "PatFrags", "ComplexPattern",
                                       "Intrinsic"};

typedef struct Query {
  Job *job;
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

static bool emits(const PatternNode *node, const PatternSymbol *instruction) {
  for (uint32_t i = 0; i < node->child_count; i++)
    if (emits(node->children[i], instruction))
      return true;
  return node->symbol == instruction;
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
    return emits(pattern->origin->result, subject);
  if (subject->kind != SYMBOL_FRAGMENT)
    return has_root(pattern->source, subject);
  if (subject->fragment->has_predicate)
    return marks_have_call(pattern->source->marks, subject->fragment);
  vec_each (PatternNode *const, tree, subject->fragment->trees)
    if (starts_with_tree(pattern->source, *tree))
      return true;
  return false;
}

static void emit_place(const Job *job, const Record *def) {
  for (const LocChain *at = def->locs; at; at = at->next) {
    Place place = sources_place(records_sources(job->records), at->loc);
    if (place.file)
      out_printf(job->out, "%s%s:%u", at == def->locs ? "" : ", from ", place.file->path,
                 place.line);
  }
}

static void emit_winner(const Query *query, const RankedPattern *winner) {
  Out *out = query->job->out;
  const MapEntry *listed = map_find(&query->numbers, map_key(winner));
  if (listed) {
    out_printf(out, "     never chosen: %u always matches first\n", (uint32_t)listed->value.number);
    return;
  }
  out_printf(out, "     never chosen: %s always matches first, at ",
             pattern_text(query->job->arena, winner->pattern));
  emit_place(query->job, winner->pattern->origin->record);
  out_char(out, '\n');
}

static void emit_pattern(Query *query, const RankedPattern *ranked, const RankedPattern *winner) {
  Job *job = query->job;
  Out *out = job->out;
  const Pattern *pattern = ranked->pattern;
  uint32_t number = query->numbers.entries.count + 1;
  map_insert(job->arena, &query->numbers, map_key(ranked), NULL)->value.number = number;
  out_printf(out, "\n%3u. %s\n     ", number, pattern_text(job->arena, pattern));
  if (pattern->source->type_count)
    out_printf(out, "type %s, ",
               query->types->items[node_type(pattern->source, 0, pattern->mode)].name);
  out_printf(out, "complexity %d", ranked->complexity);
  if (pattern->origin->added_complexity)
    out_printf(out, " (%d added)", pattern->origin->added_complexity);
  out_printf(out, ", cost %u, code size %u%s\n", ranked->cost, ranked->code_size,
             pattern->is_variant ? ", operands reordered" : "");
  if (pattern->is_by_mode)
    out_printf(out, "     in mode %s\n", target_modes(job->target)->items[pattern->mode].name);
  vec_each (const Record *const, predicate, pattern->predicates)
    out_printf(out, "     if %s: %s\n", (*predicate)->name, record_text(*predicate, "CondString"));
  out_text(out, "     at ");
  emit_place(job, pattern->origin->record);
  out_char(out, '\n');
  if (winner)
    emit_winner(query, winner);
}

static void run(Job *job) {
  const Record *def = find_subject(job);
  const RankedPatterns *all = target_ranked_patterns(job->target);
  Query query = {job, target_value_types(job->target),
                 patterns_symbol(target_patterns(job->target), job->arena, def)};
  IndexVec ranks = {0};
  for (uint32_t i = 0; i < all->count; i++)
    if (is_asked_for(query.subject, all->items[i].pattern))
      vec_push(job->arena, &ranks, i);
  const char *verb = query.subject->kind == SYMBOL_INSTRUCTION ? "emit" : "match";
  if (!ranks.count) {
    out_printf(job->out, "No patterns %s %s.\n", verb, job->argument);
    return;
  }
  out_printf(job->out,
             "Patterns that %s %s, in the order that the selector tries them: by kind of type,\n"
             "then higher complexity, lower cost, smaller code size and order of definition.\n",
             verb, job->argument);
  if (!records_know(job->records, RECORDS_ORDER))
    out_text(job->out, "A saved dump lacks the order of definition, so ties may be misplaced.\n");
  const RankedPattern *const *winners = target_pattern_winners(job->target);
  vec_each (uint32_t, rank, ranks)
    emit_pattern(&query, &all->items[*rank], winners[*rank]);
}

const Generator explain_pattern_generator = {
    .name = "explain-pattern",
    .argument = "NAME",
    .help = "List the patterns for a node or an instruction, in the order they are tried",
    .run = run,
    .wants = RECORDS_ORDER,
    .is_own = true,
};
