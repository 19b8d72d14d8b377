// Diagnostics. They are collected in the list of the innermost `diag_run` on the calling thread,
// and the driver prints them. Messages start in lower case and have no final full stop.
#pragma once

#include "ctblgen/support/out.h"
#include "ctblgen/support/source.h"

typedef enum Severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct Diagnostic {
  struct Diagnostic *next;
  Severity severity;
  Loc loc;
  const char *name; // A warning's name, as in -Wname, or NULL.
  char text[];
} Diagnostic;

// A zeroed list is empty. A note without a name belongs to the error or warning before it.
typedef struct DiagList {
  Diagnostic *first, *last;
  uint32_t errors;
} DiagList;

// Calls `work`, adding what it reports to `list`. Returns false if it reported an error or stopped.
bool diag_run(DiagList *list, void (*work)(void *context), void *context);
// Like `diag_run` into the current list: a fatal error ends only `work`, so that independent
// mistakes are all reported.
bool diag_try(void (*work)(void *context), void *context);
// Moves the contents of `list` to the current list.
void diag_adopt(DiagList *list);
// Frees and empties a list.
void diag_discard(DiagList *list);

void diag_vreport(Severity severity, const char *name, Loc loc, const char *format,
                  va_list arguments) PRINTF_LIKE(4, 0);
// Reports an error and goes on. The run will fail and write nothing.
void diag_error(Loc loc, const char *format, ...) PRINTF_LIKE(2, 3);
void diag_warning(const char *name, Loc loc, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_note(Loc loc, const char *format, ...) PRINTF_LIKE(2, 3);
// A note that stands by itself.
void diag_remark(const char *name, Loc loc, const char *format, ...) PRINTF_LIKE(3, 4);
// Reports an error and stops.
_Noreturn void diag_fatal(Loc loc, const char *format, ...) PRINTF_LIKE(2, 3);
// Unwinds to the innermost `diag_run`. An error must have been reported somewhere.
_Noreturn void diag_stop(void);
// Whether the current list holds an error.
bool diag_failed(void);
