// The features and the processors.
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "subtarget.h"
#include <stdlib.h>

enum { MAX_MASK_WORDS = 1024 };

// A fork with many features widens the mask, so LLVM's header decides if it is on the include path.
uint32_t subtarget_mask_words(const Job *job) {
  static const char definition[] = "MAX_SUBTARGET_WORDS = ";
  const char *header = job->target->feature_header.text;
  const char *place = header ? strstr(header, definition) : NULL;
  unsigned long words = place ? strtoul(place + strlen(definition), NULL, 10) : 0;
  return words && words <= MAX_MASK_WORDS      ? (uint32_t)words
         : job->release->feature_mask_is_wider ? 6
                                               : 5;
}

void subtarget_emit_feature_enum(const Subtarget *subtarget) {
  const Features *features = subtarget->features;
  if (!features->all.count)
    return;
  // One bit of a mask must stay free.
  uint32_t limit = subtarget->mask_words * 64 - 1;
  if (features->all.count > limit)
    record_fatal(features->all.items[limit].record,
                 "there are %u subtarget features; MAX_SUBTARGET_WORDS in " FEATURE_HEADER
                 " leaves room for %u",
                 features->all.count, limit);
  subtarget_begin_namespace(subtarget, subtarget->name);
  out_text(subtarget->out, "enum {\n");
  vec_each (Feature, feature, features->all) {
    out_printf(subtarget->out, "  %s = %u,\n", feature->record->name, feature->index);
  }
  out_printf(subtarget->out, "  NumSubtargetFeatures = %u\n};\n", features->all.count);
  subtarget_end_namespace(subtarget, subtarget->name);
}

static bool is_boolean(const Feature *feature) {
  return text_equal(feature->value, "true") || text_equal(feature->value, "false");
}

static bool less_by_field(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp((*(const Feature *const *)a)->field, (*(const Feature *const *)b)->field) < 0;
}

void subtarget_emit_feature_macros(const Subtarget *subtarget) {
  Vec(const Feature *) sorted = {0};
  vec_each (Feature, feature, subtarget->features->all) {
    vec_push(subtarget->arena, &sorted, feature);
  }
  vec_sort(&sorted, less_by_field, NULL);
  vec_each (const Feature *, feature, sorted) {
    const char *field = (*feature)->field;
    if (!is_boolean(*feature) || strchr(field, '['))
      continue;
    out_printf(subtarget->out, "GET_SUBTARGETINFO_MACRO(%s, %s, %.1s%s)\n", field,
               text_equal((*feature)->value, "true") ? "false" : "true",
               text_lower(subtarget->arena, field), field + (*field != 0));
  }
}

static uint64_t *mask_of(const Subtarget *subtarget, IndexVec features) {
  uint64_t *mask = bitset_new(subtarget->arena, subtarget->mask_words);
  vec_each (uint32_t, feature, features) {
    bitset_add(mask, *feature);
  }
  return mask;
}

void subtarget_emit_mask(const Subtarget *subtarget, IndexVec features) {
  const uint64_t *mask = mask_of(subtarget, features);
  out_text(subtarget->out, "{ { { ");
  for (unsigned i = 0; i < subtarget->mask_words; i++)
    out_printf(subtarget->out, "0x%llxULL, ", (unsigned long long)mask[i]);
  out_text(subtarget->out, "} } }");
}

static bool less_by_name(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp(((const Feature *)a)->name, ((const Feature *)b)->name) < 0;
}

// Where a name may repeat, the nameless features take part in the sort, which shows in its ties.
static RecordVec named_features(const Subtarget *subtarget) {
  Arena *arena = subtarget->arena;
  bool may_repeat = subtarget->release->feature_names_may_repeat;
  Vec(Feature) all = {0};
  vec_append(arena, &all, subtarget->features->all.items, subtarget->features->all.count);
  if (may_repeat)
    vec_sort(&all, less_by_name, NULL);
  RecordVec named = {0};
  vec_each (const Feature, feature, all) {
    if (!*feature->name)
      continue;
    if (may_repeat && feature > all.items && feature[-1].name == feature->name) {
      record_warning("repeated-feature-name", feature->record,
                     "there is already a feature named '%s', and -mattr reaches only one",
                     feature->name);
      record_note(feature[-1].record, "the other one is here");
    }
    vec_push(arena, &named, feature->record);
  }
  return may_repeat ? named : sched_sort_by_unique(arena, record_list_of(named), "Name", "feature");
}

uint32_t subtarget_emit_feature_table(const Subtarget *subtarget) {
  const Features *features = subtarget->features;
  RecordVec named = named_features(subtarget);
  if (!(subtarget->release->subtarget_omits_nameless_features ? named.count : features->all.count))
    return 0;
  template_emit(&subtarget->template, "// Sorted (by key) array of values for CPU features.\n"
                                      "extern const llvm::SubtargetFeatureKV @T@FeatureKV[] = {\n");
  vec_each (const Record *, record, named) {
    const Feature *feature = features_find(features, *record);
    out_printf(subtarget->out, "  { \"%s\", \"%s\", %s::%s, ", feature->name,
               record_text(*record, "Desc"), subtarget->name, (*record)->name);
    subtarget_emit_mask(subtarget, feature->implies);
    out_text(subtarget->out, " },\n");
  }
  out_text(subtarget->out, "};\n");
  return named.count;
}

static void warn_of_repeats(const Subtarget *subtarget, const Processor *processor,
                            IndexVec features, IndexVec tuning) {
  uint64_t *seen[] = {mask_of(subtarget, (IndexVec){0}), mask_of(subtarget, (IndexVec){0})};
  for (int tunes = 0; tunes < 2; tunes++) {
    vec_each (uint32_t, feature, tunes ? tuning : features) {
      const char *name = subtarget->features->all.items[*feature].name;
      if (bitset_has(seen[tunes], *feature))
        record_warning("repeated-feature", processor->record,
                       "processor '%s' lists the %sfeature '%s' twice", processor->name,
                       tunes ? "tune " : "", name);
      else if (tunes && bitset_has(seen[0], *feature))
        record_warning("repeated-feature", processor->record,
                       "processor '%s' lists '%s' both as a feature and as a tune feature",
                       processor->name, name);
      bitset_add(seen[tunes], *feature);
    }
  }
}

uint32_t subtarget_emit_processor_table(const Subtarget *subtarget) {
  template_emit(&subtarget->template, "// Sorted (by key) array of values for CPU subtype.\n"
                                      "extern const llvm::SubtargetSubTypeKV @T@SubTypeKV[] = {\n");
  vec_each (Processor, processor, subtarget->processors->all) {
    IndexVec features =
        features_listed(subtarget->arena, subtarget->features, processor->record, "Features");
    IndexVec tuning =
        features_listed(subtarget->arena, subtarget->features, processor->record, "TuneFeatures");
    if (subtarget->release->subtarget_warns_of_repeated_features)
      warn_of_repeats(subtarget, processor, features, tuning);
    out_printf(subtarget->out, " { \"%s\", ", processor->name);
    subtarget_emit_mask(subtarget, features);
    out_text(subtarget->out, ", ");
    subtarget_emit_mask(subtarget, tuning);
    out_printf(subtarget->out, ", &%s },\n", subtarget->model_names[processor->model]);
  }
  out_text(subtarget->out, "};\n\n");
  return subtarget->processors->all.count;
}

uint32_t subtarget_emit_processor_names(const Subtarget *subtarget) {
  TextVec names = {0};
  vec_each (Processor, processor, subtarget->processors->all) {
    vec_push(subtarget->arena, &names, processor->name);
  }
  RecordList aliases = records_derived(subtarget->job->records, "ProcessorAlias");
  for (uint32_t i = 0; i < aliases.count; i++)
    vec_push(subtarget->arena, &names, record_text(aliases.items[i], "Name"));
  sort_texts(names.items, names.count);
  template_emit(&subtarget->template,
                "// Sorted array of names of CPU subtypes, including aliases.\n"
                "extern const llvm::StringRef @T@Names[] = {\n");
  for (uint32_t i = 0; i < names.count; i++)
    out_printf(subtarget->out, "%s\"%s\"", i ? ",\n" : "", names.items[i]);
  out_text(subtarget->out, "};\n\n");
  return names.count;
}

void subtarget_emit_feature_assignments(const Subtarget *subtarget) {
  vec_each (Feature, feature, subtarget->features->all) {
    out_printf(subtarget->out, "  if (Bits[%s::%s]", subtarget->name, feature->record->name);
    if (!is_boolean(feature))
      out_printf(subtarget->out, " && %s < %s", feature->field, feature->value);
    out_printf(subtarget->out, ") %s = %s;\n", feature->field, feature->value);
  }
}
