// -explain-instruction: what the description says about one instruction, on one screen.
#include "decode.h"
#include "diagram.h"
#include "timing.h"

#include "ctblgen/pattern/rank.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// How many aliases and patterns the text shows.
enum { SHOWN_ITEMS = 5 };

typedef struct Query {
  const Job *job;
  Answer *answer;
  Subject *subject;
  const Instruction *instruction;
} Query;

static void explain_slot_constraint(Answer *answer, const Operands *operands,
                                    const Operand *operand) {
  int tied = operand_tied_slot(operands, operand);
  answer_text(answer, "tied_to", ", tied to $%s",
              tied < 0 ? NULL : operands->items[operands->slots[tied].operand].name);
  answer_flag(answer, "is_early_clobber", ", early clobber",
              operands->slots[operand->first_slot].constraint == CONSTRAINT_EARLY_CLOBBER);
}

static void explain_operands(const Query *query) {
  Answer *answer = query->answer;
  const Operands *operands = query->instruction->operands;
  int width = 0;
  vec_each (const Operand, operand, *operands)
    width = MAX(width, (int)strlen(operand->name));
  answer_say(answer, "\nOperands:%s\n", operands->count || operands->is_variadic ? "" : " none");
  answer_list(answer, "operands");
  for (uint32_t i = 0; i < operands->count; i++) {
    const Operand *operand = &operands->items[i];
    TextVec parts = {0};
    for (uint32_t k = 0; k < operand->slot_count && operand->slot_count > 1; k++) {
      const Record *part = operands->slots[operand->first_slot + k].record;
      vec_push(answer->arena, &parts, part ? part->name : "?");
    }
    answer_object(answer, NULL);
    answer_text(answer, "direction", "  %-3s", i < operands->def_count ? "out" : "in");
    answer_text(answer, "name", NULL, operand->name);
    answer_say(answer, "  $%-*s", width, operand->name);
    answer_text(answer, "type", "  %s", operand->record->name);
    answer_texts(answer, "parts", " (%s)", parts);
    explain_slot_constraint(answer, operands, operand);
    answer_say(answer, "\n");
    answer_close(answer);
  }
  answer_close(answer);
  answer_flag(answer, "is_variadic", "  and any number more\n", operands->is_variadic);
  answer_names(answer, "implicit_defs", "  also writes %s\n", query->instruction->implicit_defs);
  answer_names(answer, "implicit_uses", "  also reads %s\n", query->instruction->implicit_uses);
}

static void explain_encodings(const Query *query) {
  Answer *answer = query->answer;
  Target *target = query->job->target;
  const Encodings *all = target_encodings(target);
  uint32_t position = query->instruction->index - all->first_opcode;
  EncodingSet set = position < all->count ? all->items[position] : (EncodingSet){0};
  const char *notation = x86_notation(answer->arena, target, query->instruction);
  bool has_any = notation;
  if (notation)
    answer_text(answer, "x86_encoding", "\nEncoding: %s\n", notation);
  answer_list(answer, "encodings");
  vec_each (const Encoding, encoding, set) {
    if (encoding->kind == ENCODING_ABSENT || !encoding_check(encoding) || encoding->is_blank)
      continue;
    has_any = true;
    answer_object(answer, NULL);
    answer_number(answer, "bits", "\nEncoding, %s bits", encoding_size_in_bits(encoding));
    answer_text(answer, "mode", ", in mode %s",
                set.by_mode ? target_modes(target)->items[encoding->mode].name : NULL);
    answer_say(answer, ":\n");
    explain_diagram(answer, encoding);
    answer_close(answer);
  }
  answer_close(answer);
  answer_say(answer, "%s", has_any ? "" : "\nEncoding: none\n");
}

static void explain_flags(const Query *query) {
  static const char *const fields[] = {
#define FLAG(name, field) #field,
#include "ctblgen/target/instruction_flags.def"
#undef FLAG
  };
  Answer *answer = query->answer;
  const Instruction *instruction = query->instruction;
  const InferredFlags *inferred = &target_instruction_flags(query->job->target)[instruction->index];
  const Record *source = inferred->source;
  answer_say(answer, "\nFlags:%s\n", inferred->flags ? "" : " none");
  TextVec set = {0}, added = {0};
  for (unsigned bit = 0; bit < COUNT_OF(fields); bit++)
    if (inferred->flags >> bit & 1)
      vec_push(answer->arena, instruction->flags >> bit & 1 ? &set : &added, fields[bit]);
  answer_object(answer, "flags");
  answer_texts(answer, "set", "  set: %s\n", set);
  answer_texts(answer, "inferred", "  inferred: %s", added);
  answer_place(answer, "inferred_from", added.count ? ", from the pattern at %s" : NULL,
               record_loc(source));
  if (added.count)
    answer_say(answer, "%s\n", source ? "" : ", for want of a pattern");
  answer_close(answer);
}

static void explain_aliases(const Query *query) {
  Answer *answer = query->answer;
  RecordVec aliases = {0};
  RecordList all = records_derived(query->job->records, "InstAlias");
  vec_each (const Record *const, alias, all)
    if (record_dag(*alias, "ResultInst")->op == &query->instruction->record->value &&
        subject_allows(query->subject, record_defs(*alias, "Predicates"), true) != TRUTH_NO)
      vec_push(answer->arena, &aliases, *alias);
  answer_say(answer, "\nAliases:%s\n", aliases.count ? "" : " none");
  uint32_t shown = answer_limit(answer, query->job, aliases.count, SHOWN_ITEMS);
  answer_list(answer, "aliases");
  for (uint32_t i = 0; i < shown; i++) {
    const Record *alias = aliases.items[i];
    answer_object(answer, NULL);
    answer_text(answer, "syntax", "  %s", syntax_of(answer->arena, alias));
    answer_text(answer, "result", " -> %s",
                value_to_text(answer->arena, record_value(alias, "ResultInst")));
    answer_place(answer, "place", " (%s)", record_loc(alias));
    answer_say(answer, "\n");
    answer_close(answer);
  }
  answer_close(answer);
  answer_say_rest(answer, shown, aliases.count);
}

static uint32_t tree_size(const PatternNode *node) {
  uint32_t size = 1;
  for (uint32_t i = 0; i < node->child_count; i++)
    size += tree_size(node->children[i]);
  return size;
}

// The smallest patterns say best what an instruction is for.
static bool is_plainer(const void *left, const void *right, void *unused) {
  (void)unused;
  const Pattern *a = *(const Pattern *const *)left, *b = *(const Pattern *const *)right;
  return tree_size(a->source) + tree_size(a->origin->result) <
         tree_size(b->source) + tree_size(b->origin->result);
}

// A def is listed once, however many modes and orders of its operands it stands for.
static void explain_patterns(const Query *query) {
  Answer *answer = query->answer;
  Vec(const Pattern *) found = {0};
  Map defs = {0};
  vec_each (const Pattern, pattern, target_patterns(query->job->target)->all) {
    if (!result_emits(pattern->origin->result, query->instruction->record) ||
        subject_allows_pattern(query->subject, pattern) == TRUTH_NO)
      continue;
    bool added;
    map_insert(answer->arena, &defs, map_key(pattern->origin->record), &added);
    if (added)
      vec_push(answer->arena, &found, pattern);
  }
  vec_sort_stable(answer->arena, &found, is_plainer, NULL);
  answer_say(answer, "\nPatterns:%s\n", found.count ? "" : " none");
  uint32_t shown = answer_limit(answer, query->job, found.count, SHOWN_ITEMS);
  answer_list(answer, "patterns");
  for (uint32_t i = 0; i < shown; i++) {
    answer_object(answer, NULL);
    answer_text(answer, "text", "  %s", pattern_text(answer->arena, found.items[i]));
    answer_names(answer, "predicates", " if %s", found.items[i]->predicates);
    answer_place(answer, "place", " (%s)", record_loc(found.items[i]->origin->record));
    answer_say(answer, "\n");
    answer_close(answer);
  }
  answer_close(answer);
  answer_say_rest(answer, shown, found.count);
}

static void run(Job *job) {
  Answer *answer = answer_begin(job);
  Query query = {job, answer, subject_create(job), instruction_named(job, job->argument)};
  if (!query.instruction)
    return;
  const Record *def = query.instruction->record;
  const char *syntax = syntax_of(job->arena, def);
  answer_text(answer, "instruction", "Instruction %s", def->name);
  explain_subject(answer, query.subject);
  answer_say(answer, "\n");
  answer_places(answer, "places", "  at %s\n", def);
  answer_text(answer, "syntax", *syntax ? "  written %s\n" : NULL, syntax);
  explain_predicates(answer, query.subject, record_defs(def, "Predicates"), "  needs %s");
  explain_operands(&query);
  explain_encodings(&query);
  explain_flags(&query);
  explain_timing(answer, query.subject, query.instruction);
  explain_aliases(&query);
  explain_patterns(&query);
  answer_end(answer);
}

const Generator explain_instruction_generator = {
    .name = "explain-instruction",
    .argument = "NAME",
    .help = "Show an instruction's operands, encoding, flags, timing, aliases and patterns",
    .run = run,
    .options = (const Option[]){SUBJECT_OPTIONS, ANSWER_ALL_OPTION, ANSWER_FORMAT_OPTION, {0}},
    .is_own = true,
};
