// What the checks of -lint share. lib/lint/checks.def lists them; they run in parallel.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/support/map.h"

// One check's state. Warnings are reported with `record_warning`.
typedef struct Lint {
  const Job *job;
  Target *target;
  Arena *arena;                    // Is emptied after the check.
  const struct Patterns *patterns; // For a check that is listed with `has_patterns`; else NULL.
  Map reported;                    // See `lint_is_news`.
} Lint;

#define CHECK(function, applies) void function(Lint *lint);
#define GENERATOR(name, applies)
#include "ctblgen/lint/checks.def"
#undef GENERATOR
#undef CHECK

// Whether a warning is off until -Wall or its own name turns it on.
bool lint_is_optional(const char *warning);

// Whether the check has yet to report a def that comes from the same text as this one, through the
// same statement. A loop or a multiclass would otherwise repeat one mistake hundreds of times.
bool lint_is_news(Lint *lint, const Record *def);
// The names of some defs, as "A, B".
const char *lint_names(const Lint *lint, RecordList defs);

// Runs a generator for its diagnostics alone, and drops what it writes. It has its preset options,
// but for `setting`, which may be NULL. Nothing happens if the release lacks the generator or the
// records lack what it needs. Returns false if it reported an error.
bool lint_run_generator(const Job *lint_job, const Generator *generator, const Setting *setting);
// The same, but calls `work` with the generator's job in place of its `run`.
typedef void LintWork(Job *job, void *context);
bool lint_run_quietly(const Job *lint_job, const Generator *generator, const Setting *setting,
                      LintWork *work, void *context);
