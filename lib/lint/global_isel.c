// The patterns that GlobalISel cannot import. llvm-tblgen drops them in silence, and the selector
// then fails, or falls back to SelectionDAG, on code that they would have matched. A real back end
// has thousands, so there is one warning for each reason, with the defs to mend first.
#include "ctblgen/gen/global_isel.h"

#include "ctblgen/lint/lint.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

enum { MOST_NOTES = 5 };

// One fragment, node or the like, and the patterns that are skipped because of it.
typedef struct Culprit {
  Skip skip;
  const Record *first;    // The first of those patterns.
  const Record *previous; // The latest, so that a def counts once.
  uint32_t count;
} Culprit;

typedef Vec(Culprit) Culprits;

static bool has_more_patterns(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const Culprit *)a)->count > ((const Culprit *)b)->count;
}

static void report(const Lint *lint, SkipReason reason, Culprits culprits) {
  uint32_t total = 0;
  vec_each (const Culprit, culprit, culprits)
    total += culprit->count;
  vec_sort_stable(lint->arena, &culprits, has_more_patterns, NULL);
  for (uint32_t i = 0; i < MIN(culprits.count, 1 + MOST_NOTES); i++) {
    const Culprit *culprit = &culprits.items[i];
    const char *which = culprit->count == 1 ? "this pattern"
                                            : text_format(lint->arena, "this pattern and %u more",
                                                          culprit->count - 1);
    const char *cause = skip_cause(lint->arena, culprit->skip);
    if (i)
      diag_note(record_loc(culprit->first), "it also skips %s: %s", which, cause);
    else
      record_warning("gisel-skip", culprit->first, "GlobalISel skips %s: %s; %s", which, cause,
                     skip_remedy(reason));
  }
  if (culprits.count > 1 + MOST_NOTES)
    diag_note(record_loc(culprits.items[0].first),
              "%u patterns in all are skipped for such a reason; -gen-global-isel "
              "-warn-on-skipped-patterns lists each",
              total);
}

void lint_global_isel(Lint *lint) {
  const Patterns *patterns = target_patterns(lint->target);
  const Skip *skips = global_isel_skips(lint->target, lint->arena);
  Culprits culprits[SKIP_REASON_COUNT] = {0};
  Table subjects[SKIP_REASON_COUNT] = {0};
  for (uint32_t i = 0; i < patterns->all.count; i++) {
    Skip skip = skips[i];
    const Pattern *pattern = &patterns->all.items[i];
    if (skip.reason == SKIP_NONE || pattern->is_variant)
      continue;
    uint32_t number =
        table_number(lint->arena, &subjects[skip.reason], skip.subject, strlen(skip.subject));
    if (number == culprits[skip.reason].count)
      vec_push(lint->arena, &culprits[skip.reason], (Culprit){skip, pattern->origin->record});
    Culprit *culprit = &culprits[skip.reason].items[number];
    culprit->count += culprit->previous != pattern->origin->record;
    culprit->previous = pattern->origin->record;
  }
  for (SkipReason reason = 0; reason < SKIP_REASON_COUNT; reason++)
    if (culprits[reason].count)
      report(lint, reason, culprits[reason]);
}
