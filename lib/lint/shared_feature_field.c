// shared-feature-field and shared-feature-value. A feature copied from another often keeps its
// field:
//
//   def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "">;
//   def FeatureDSP : SubtargetFeature<"dsp", "HasMul", "true", "">;
//
// Features that set one field to different values, as levels and families do, are as they should
// be. Two that give it the same level or family often are too, so that has a warning of its own.
#include "ctblgen/lint/lint.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/features.h"
#include <strings.h>

// Texts of records are unique, so their addresses tell them apart.
typedef struct Assignment {
  const char *field, *value;
} Assignment;

static bool implies(Arena *arena, const Features *features, const Feature *a, const Feature *b) {
  uint64_t *enabled = bitset_new(arena, features->words);
  features_enable(features, enabled, a->index);
  return bitset_has(enabled, b->index);
}

static bool is_same_assignment(const Feature *a, const Feature *b) {
  return a->field == b->field && a->value == b->value;
}

// Whether the feature would make its assignment anyway, through one that it implies.
static bool repeats_implied(Arena *arena, const Features *features, const Feature *feature) {
  vec_each (const Feature, other, features->all) {
    if (other != feature && is_same_assignment(feature, other) &&
        implies(arena, features, feature, other))
      return true;
  }
  return false;
}

// A field that this many features set alike is a placeholder, which nothing reads.
enum { SETTERS_OF_A_PLACEHOLDER = 8 };

static bool sets_placeholder(const Features *features, const Feature *feature) {
  uint32_t count = 0;
  vec_each (const Feature, other, features->all)
    count += is_same_assignment(feature, other);
  return count >= SETTERS_OF_A_PLACEHOLDER;
}

static void report(Lint *lint, const Feature *a, const Feature *b) {
  const Feature *first = a->record->id < b->record->id ? a : b, *second = first == a ? b : a;
  // "DumpCode" and "dumpcode" are two spellings of one feature.
  if ((*a->name && strcasecmp(a->name, b->name) == 0) || !lint_is_news(lint, second->record))
    return;
  bool is_flag = text_equal(a->value, "true") || text_equal(a->value, "false");
  record_warning(is_flag ? "shared-feature-field" : "shared-feature-value", second->record,
                 "'%s' sets %s to %s, as the unrelated '%s' does, so the subtarget cannot tell "
                 "them apart; give it a %s of its own, or let one imply the other",
                 second->record->name, second->field, second->value, first->record->name,
                 is_flag ? "field" : "value");
  record_note(first->record, "'%s' is defined here", first->record->name);
}

void lint_shared_feature_fields(Lint *lint) {
  const Features *features = target_features(lint->target);
  Table owners = {0}; // From an Assignment to the first feature that makes it by itself.
  vec_each (const Feature, feature, features->all) {
    if (!*feature->field || repeats_implied(lint->arena, features, feature))
      continue;
    Assignment key = {feature->field, feature->value};
    bool is_first;
    TableEntry *owner = table_insert(lint->arena, &owners, &key, sizeof key, &is_first);
    if (is_first)
      owner->value.constant = feature;
    else if (!sets_placeholder(features, feature))
      report(lint, owner->value.constant, feature);
  }
}
