// Printing diagnostics, as clang-style text or as SARIF, after the -W options have had their say.
#pragma once

#include "ctblgen/support/diag.h"
#include "ctblgen/support/map.h"

#define UNUSED_ARGUMENT "unused-template-argument"
#define ADDED_FIELD "added-field"

typedef enum ColorChoice { COLOR_ON_TERMINAL, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

typedef struct ReportOptions {
  TextVec warning_flags; // What followed each -W, in order.
  unsigned error_limit;  // 0 for none.
  ColorChoice color;
  bool as_sarif;
} ReportOptions;

bool warning_is_on(const ReportOptions *options, const char *name);

// Such a warning is an error until an option or a comment names it.
bool warning_is_error_by_default(const char *name);

// A diagnostic with its place worked out.
typedef struct Message {
  Severity severity; // After -Werror.
  const Diagnostic *diagnostic;
  Place place;
} Message;

// An error or a warning, then its notes; or a note that stands alone.
typedef Vec(Message) Finding;

// The diagnostics of a run that are to be shown.
typedef struct Report {
  Arena *arena;
  const ReportOptions *options;
  const Sources *sources;
  bool may_read_sources; // Files that are known only by name are at that path, and are current.
  Vec(Finding) findings;
  uint32_t errors;
  Table seen; // The places and texts of each finding so far.
  Map lines;  // From a file that is known only by name to a TextVec of its lines.
} Report;

// Adds a list to the report, leaving out repeats and silenced warnings. The list must outlast it.
void report_add(Report *report, const DiagList *list);
// Prints the findings from `first` on.
void report_emit_text(const Report *report, uint32_t first, Out *out);
void report_emit_sarif(const Report *report, Out *out);
