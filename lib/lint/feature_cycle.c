// feature-cycle. LLVM follows implications by plain recursion, so enabling such a feature
// overflows the compiler's stack.
#include "ctblgen/lint/lint.h"
#include "ctblgen/target/features.h"

typedef enum Visit { NOT_VISITED, ON_PATH, FINISHED } Visit;

typedef struct Search {
  Arena *arena;
  const Features *features;
  Visit *visits; // By feature.
  IndexVec path; // Each feature on it implies the next.
} Search;

static const Record *record_at(const Search *search, uint32_t position) {
  return search->features->all.items[search->path.items[position]].record;
}

static void report(const Search *search, uint32_t feature) {
  uint32_t start = 0;
  while (search->path.items[start] != feature)
    start++;
  Out chain = {.arena = search->arena};
  for (uint32_t i = start; i < search->path.count; i++)
    out_printf(&chain, "%s -> ", record_at(search, i)->name);
  const Record *first = record_at(search, start);
  record_warning("feature-cycle", first,
                 "feature '%s' implies itself, so enabling it never ends: %s%s", first->name,
                 out_string(&chain), first->name);
  for (uint32_t i = start + 1; i < search->path.count; i++)
    record_note(record_at(search, i), "'%s' is part of the cycle", record_at(search, i)->name);
}

static void visit(Search *search, uint32_t feature) {
  if (search->visits[feature] == ON_PATH)
    report(search, feature);
  if (search->visits[feature] != NOT_VISITED)
    return;
  search->visits[feature] = ON_PATH;
  vec_push(search->arena, &search->path, feature);
  vec_each (uint32_t, implied, search->features->all.items[feature].implies) {
    visit(search, *implied);
  }
  search->path.count--;
  search->visits[feature] = FINISHED;
}

void lint_feature_cycle(Lint *lint) {
  Target *target = lint->target;
  Arena *arena = lint->arena;
  const Features *features = target_features(target);
  Search search = {arena, features, arena_array(arena, Visit, features->all.count)};
  for (uint32_t i = 0; i < features->all.count; i++)
    visit(&search, i);
}
