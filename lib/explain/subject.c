#include "subject.h"

#include "ctblgen/support/text.h"
#include "ctblgen/target/features.h"

#include <strings.h>

// Stops if the word is not a sign and the name of a feature.
static const Feature *feature_of_word(const Job *job, const char *word) {
  const Features *features = target_features(job->target);
  if (*word != '+' && *word != '-')
    diag_fatal(NO_LOC, "each feature in --mattr starts with '+' or '-', as in '+%s'", word);
  Spelling spelling = {.word = word + 1};
  vec_each (const Feature, feature, features->all) {
    if (text_equal(feature->name, word + 1))
      return feature;
    spelling_offer(&spelling, feature->name);
  }
  diag_fatal(NO_LOC, "%s has no feature named '%s'%s", target_record(job->target)->name, word + 1,
             spelling_hint(job->arena, &spelling));
}

// As in LLVM, taking a feature away also takes away those that imply it.
static void disable(const Features *features, uint64_t *set, uint32_t index) {
  bitset_remove(set, index);
  vec_each (const Feature, feature, features->all)
    vec_each (const uint32_t, implied, feature->implies)
      if (*implied == index && bitset_has(set, feature->index))
        disable(features, set, feature->index);
}

static void choose_features(Subject *subject) {
  const Job *job = subject->job;
  const Features *features = target_features(job->target);
  subject->logic = logic_create(job->target, job->arena);
  subject->has = bitset_new(job->arena, features->words);
  for (int i = 0; i < 2 && subject->processor; i++) {
    IndexVec listed = features_listed(job->arena, features, subject->processor->record,
                                      i ? "TuneFeatures" : "Features");
    vec_each (uint32_t, index, listed)
      features_enable(features, subject->has, *index);
  }
  // Features that the triple sets stay open, unless --mattr names one of them.
  uint64_t *open = bitset_new(job->arena, features->words);
  bitset_each (index, logic_mode_features(subject->logic), features->words)
    if (text_ends_with(features->all.items[index].name, "mode") ||
        strstr(features->all.items[index].field, "64"))
      bitset_add(open, index);
  bool names_mode = false;
  TextVec words = text_split(job->arena, job_text(job, "mattr"), ',');
  vec_each (const char *, word, words) {
    if (!**word)
      continue;
    uint32_t index = feature_of_word(job, *word)->index;
    (**word == '+' ? features_enable : disable)(features, subject->has, index);
    names_mode |= bitset_has(open, index);
  }
  subject->lacks = bitset_new(job->arena, features->words);
  for (uint32_t i = 0; i < features->words; i++)
    subject->lacks[i] = ~subject->has[i] & (names_mode ? UINT64_MAX : ~open[i]);
}

static void choose_modes(Subject *subject) {
  const Modes *modes = target_modes(subject->job->target);
  bool may_be_default = true;
  for (uint32_t i = 1; i < modes->count; i++) {
    RecordList predicates = modes->items[i].predicates;
    Truth truth = predicates.count ? subject_allows(subject, predicates, false) : TRUTH_UNSURE;
    subject->modes |= (uint64_t)(truth != TRUTH_NO) << i;
    may_be_default &= truth != TRUTH_YES;
  }
  subject->modes |= (uint64_t)may_be_default << DEFAULT_MODE;
}

Subject *subject_create(const Job *job) {
  Subject *subject = arena_new(job->arena, Subject);
  const char *cpu = job_text(job, "cpu");
  *subject = (Subject){job, *cpu ? cpu_named(job, cpu) : NULL, *cpu || *job_text(job, "mattr")};
  if (subject->is_chosen)
    choose_features(subject);
  choose_modes(subject);
  return subject;
}

static Mvt type_named(const Job *job, const char *name) {
  const ValueTypes *types = target_value_types(job->target);
  Spelling spelling = {.word = name};
  for (uint32_t type = 0; type < types->count; type++) {
    if (!types->items[type].record)
      continue;
    if (text_equal(types->items[type].name, name))
      return (Mvt)type;
    spelling_offer(&spelling, types->items[type].name);
  }
  diag_fatal(NO_LOC, "there is no value type named '%s'%s", name,
             spelling_hint(job->arena, &spelling));
}

void subject_choose_types(Subject *subject) {
  const Job *job = subject->job;
  if (!*job_text(job, "type"))
    return;
  uint64_t *set = bitset_new(job->arena, TYPE_WORDS);
  TextVec names = text_split(job->arena, job_text(job, "type"), ',');
  vec_each (const char *, name, names)
    bitset_add(set, type_named(job, *name));
  subject->types = set;
}

bool subject_wants_type(const Subject *subject, Mvt type) {
  return !subject->types || bitset_has(subject->types, type);
}

static Truth decide(Subject *subject, const Record *predicate, bool for_assembler) {
  if (subject->is_chosen)
    return logic_decide(subject->logic, subject->has, subject->lacks, predicate, for_assembler);
  bool is_tested = for_assembler ? record_bool(predicate, "AssemblerMatcherPredicate")
                                 : *record_text(predicate, "CondString");
  return is_tested ? TRUTH_UNSURE : TRUTH_YES;
}

Truth subject_allows(Subject *subject, RecordList predicates, bool for_assembler) {
  Truth truth = TRUTH_YES;
  vec_each (const Record *const, predicate, predicates) {
    bool added;
    MapValue *known = &map_insert(subject->job->arena, &subject->truths[for_assembler],
                                  map_key(*predicate), &added)
                           ->value;
    if (added)
      known->number = decide(subject, *predicate, for_assembler);
    truth = MIN(truth, (Truth)known->number);
  }
  return truth;
}

// The modes that the types of a tree tell apart.
static uint64_t listed_modes(const PatternNode *node) {
  uint64_t modes = 0;
  for (uint32_t i = 0; i < node->type_count; i++)
    modes |= node->types[i]->modes;
  for (uint32_t i = 0; i < node->child_count; i++)
    modes |= listed_modes(node->children[i]);
  return modes;
}

uint64_t subject_pattern_modes(const Subject *subject, const Pattern *pattern) {
  const uint64_t by_default = UINT64_C(1) << DEFAULT_MODE;
  if (!pattern->is_by_mode)
    return subject->modes;
  if (pattern->mode != DEFAULT_MODE)
    return subject->modes & UINT64_C(1) << pattern->mode;
  return subject->modes &
         (by_default | ~(listed_modes(pattern->source) | listed_modes(pattern->origin->result)));
}

Truth subject_allows_pattern(Subject *subject, const Pattern *pattern) {
  Truth truth = subject_allows(subject, pattern->predicates, false);
  return truth != TRUTH_NO && subject_pattern_modes(subject, pattern) ? truth : TRUTH_NO;
}

void explain_subject(Answer *answer, const Subject *subject) {
  const char *changes = job_text(subject->job, "mattr");
  answer_text(answer, "processor", " on '%s'",
              subject->processor ? subject->processor->name : NULL);
  answer_text(answer, "mattr", " with %s", *changes ? changes : NULL);
}

void explain_predicates(Answer *answer, Subject *subject, RecordList predicates,
                        const char *wording) {
  answer_list(answer, "predicates");
  vec_each (const Record *const, predicate, predicates) {
    const char *code = record_text(*predicate, "CondString");
    // One that has no code is only for the assembler.
    Truth truth = subject_allows(subject, (RecordList){predicate, 1}, !*code);
    answer_object(answer, NULL);
    answer_text(answer, "name", wording, (*predicate)->name);
    answer_text(answer, "code", *code ? ": %s" : NULL, code);
    if (subject->is_chosen && truth != TRUTH_UNSURE)
      answer_flag(answer, "holds", NULL, truth == TRUTH_YES);
    if (subject->is_chosen && truth != TRUTH_YES)
      answer_say(answer, truth == TRUTH_NO ? " (false here)" : " (not decided by features)");
    answer_say(answer, "\n");
    answer_close(answer);
  }
  answer_close(answer);
}

const Instruction *instruction_named(const Job *job, const char *name) {
  const Instructions *all = target_instructions(job->target);
  const Instruction *instruction = instruction_find(all, records_def(job->records, name));
  if (instruction && instruction->index < all->count)
    return instruction;
  // People often know the mnemonic, which tends to be the name in lower case.
  Spelling spelling = {.word = name};
  for (uint32_t i = 0; i < all->count; i++) {
    if (strcasecmp(all->items[i].name, name) == 0) {
      spelling.best = all->items[i].name;
      break;
    }
    spelling_offer(&spelling, all->items[i].name);
  }
  diag_error(NO_LOC, "there is no instruction named '%s'%s", name,
             spelling_hint(job->arena, &spelling));
  return NULL;
}

bool result_emits(const PatternNode *result, const Record *instruction) {
  for (uint32_t i = 0; i < result->child_count; i++)
    if (result_emits(result->children[i], instruction))
      return true;
  return result->symbol->record == instruction;
}
