#include "ctblgen/support/diag.h"

#include "pages.h"
#include <setjmp.h>
#include <stdlib.h>

typedef struct Frame {
  struct Frame *outer;
  DiagList *list;
  jmp_buf resume;
} Frame;

// The innermost `diag_run`. It is per thread so that any function can report without a context.
static _Thread_local Frame *current;

bool diag_run(DiagList *list, void (*work)(void *context), void *context) {
  Frame frame;
  frame.outer = current;
  frame.list = list;
  uint32_t errors = list->errors;
  current = &frame;
  if (_setjmp(frame.resume)) {
    current = frame.outer;
    return false;
  }
  work(context);
  current = frame.outer;
  return list->errors == errors;
}

bool diag_try(void (*work)(void *context), void *context) {
  return diag_run(current->list, work, context);
}

void diag_adopt(DiagList *list) {
  DiagList *to = current->list;
  if (list->first) {
    *(to->last ? &to->last->next : &to->first) = list->first;
    to->last = list->last;
  }
  to->errors += list->errors;
  *list = (DiagList){0};
}

void diag_discard(DiagList *list) {
  for (Diagnostic *diagnostic = list->first, *next; diagnostic; diagnostic = next) {
    next = diagnostic->next;
    free(diagnostic);
  }
  *list = (DiagList){0};
}

void diag_vreport(Severity severity, const char *name, Loc loc, const char *format,
                  va_list arguments) {
  Out text = {.arena = arena_create(NULL)};
  out_vprintf(&text, format, arguments);
  Diagnostic *diagnostic = pages_check(malloc(sizeof *diagnostic + text.length + 1));
  *diagnostic = (Diagnostic){.severity = severity, .loc = loc, .name = name};
  memcpy(diagnostic->text, out_string(&text), text.length + 1);
  arena_destroy(text.arena);
  diag_adopt(&(DiagList){diagnostic, diagnostic, severity == SEVERITY_ERROR});
}

#define REPORT(severity, name)                                                                     \
  va_list arguments;                                                                               \
  va_start(arguments, format);                                                                     \
  diag_vreport(severity, name, loc, format, arguments);                                            \
  va_end(arguments)

void diag_error(Loc loc, const char *format, ...) {
  REPORT(SEVERITY_ERROR, NULL);
}

void diag_warning(const char *name, Loc loc, const char *format, ...) {
  REPORT(SEVERITY_WARNING, name);
}

void diag_note(Loc loc, const char *format, ...) {
  REPORT(SEVERITY_NOTE, NULL);
}

void diag_remark(const char *name, Loc loc, const char *format, ...) {
  REPORT(SEVERITY_NOTE, name);
}

void diag_fatal(Loc loc, const char *format, ...) {
  REPORT(SEVERITY_ERROR, NULL);
  diag_stop();
}

void diag_stop(void) {
  // The error may be in another thread's list; this one has failed too.
  if (!current->list->errors)
    current->list->errors = 1;
  _longjmp(current->resume, 1);
}

bool diag_failed(void) {
  return current->list->errors != 0;
}
