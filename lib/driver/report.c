// Decides which diagnostics are shown, and how severe they are.
#include "report.h"

#include "ctblgen/lint/lint.h"
#include "ctblgen/support/file.h"
#include "ctblgen/support/text.h"

static bool flag_is(const char *flag, const char *prefix, const char *name) {
  return text_starts_with(flag, prefix) && text_equal(flag + strlen(prefix), name);
}

// These mean that a generated file will not do what the description says.
static const char *const errors_by_default[] = {
    ADDED_FIELD,         "lost-implicit-registers", "misplaced-part", "misprinted-alias",
    "never-decoded",     "truncated-range",         "untested-bits",  "wide-combo",
    "wrong-match-table", "zeroed-constant",
};

bool warning_is_error_by_default(const char *name) {
  for (size_t i = 0; i < COUNT_OF(errors_by_default); i++)
    if (text_equal(errors_by_default[i], name))
      return true;
  return false;
}

bool warning_is_on(const ReportOptions *options, const char *name) {
  bool on = !lint_is_optional(name);
  bool is_refused = false; // As in clang, -Wno-NAME beats -Wall wherever it stands.
  vec_each (const char *const, flag, options->warning_flags) {
    if (flag_is(*flag, "no-", name) ||
        (text_equal(*flag, "no-everything") && !warning_is_error_by_default(name)))
      on = false;
    else if (text_equal(*flag, name) || flag_is(*flag, "error=", name) ||
             (text_equal(*flag, "all") && lint_is_optional(name) && !is_refused))
      on = true;
    is_refused |= flag_is(*flag, "no-", name);
  }
  return on;
}

// As in clang, a flag that names the warning beats plain -Werror wherever it stands.
static bool warning_is_error(const ReportOptions *options, const char *name) {
  bool all = false;
  int named = -1;
  vec_each (const char *const, flag, options->warning_flags) {
    if (text_equal(*flag, "error") || text_equal(*flag, "no-error"))
      all = **flag == 'e';
    else if (flag_is(*flag, "error=", name) || flag_is(*flag, "no-error=", name))
      named = **flag == 'e';
  }
  return named < 0 ? all || warning_is_error_by_default(name) : named;
}

// Whether the line has a comment with NOLINT, or with NOLINT(...) that lists the warning.
static bool is_silenced_at(Arena *arena, const Place *place, const char *name) {
  if (!place->line_text || !memmem(place->line_text, place->line_length, "NOLINT", 6))
    return false;
  const char *line = text_copy(arena, place->line_text, place->line_length);
  const char *comment = strstr(line, "//") ? strstr(line, "//") : strstr(line, "/*");
  const char *mark = comment ? strstr(comment, "NOLINT") : NULL;
  if (!mark)
    return false;
  mark += strlen("NOLINT");
  if (*mark != '(')
    return !is_letter(*mark);
  TextVec names = text_split(arena, text_copy(arena, mark + 1, strcspn(mark + 1, ")")), ',');
  vec_each (const char *, listed, names)
    if (text_equal(text_trim(arena, *listed), name))
      return true;
  return false;
}

static Place locate(Report *report, Loc loc) {
  Place place = loc == NO_LOC ? (Place){0} : sources_place(report->sources, loc);
  if (!place.file || place.file->text || !report->may_read_sources)
    return place;
  MapEntry *entry = map_insert(report->arena, &report->lines, map_key(place.file), NULL);
  TextVec *lines = entry->value.pointer;
  if (!lines) {
    lines = entry->value.pointer = arena_new(report->arena, TextVec);
    Out text = {.arena = report->arena};
    if (file_is_regular(place.file->path) && file_read(&text, place.file->path))
      *lines = text_split(report->arena, out_string(&text), '\n');
  }
  if (place.line - 1 < lines->count) {
    place.line_text = lines->items[place.line - 1];
    place.line_length = (uint32_t)strcspn(place.line_text, "\r");
  }
  return place;
}

static bool is_new(Report *report, const Finding *finding) {
  Out key = {.arena = report->arena};
  vec_each (const Message, message, *finding)
    out_printf(&key, "%u %s\n", message->diagnostic->loc, message->diagnostic->text);
  bool added;
  table_insert(key.arena, &report->seen, key.data, key.length, &added);
  return added;
}

static void add_finding(Report *report, Finding finding) {
  Message *head = finding.items;
  const char *name = head->diagnostic->name ? head->diagnostic->name : "";
  if (head->severity == SEVERITY_WARNING && !warning_is_on(report->options, name))
    return;
  if (head->severity != SEVERITY_NOTE && !is_new(report, &finding))
    return;
  vec_each (Message, message, finding)
    message->place = locate(report, message->diagnostic->loc);
  if (head->severity == SEVERITY_WARNING) {
    vec_each (const Message, message, finding)
      if (is_silenced_at(report->arena, &message->place, name))
        return;
    if (warning_is_error(report->options, name))
      head->severity = SEVERITY_ERROR;
  }
  report->errors += head->severity == SEVERITY_ERROR;
  vec_push(report->arena, &report->findings, finding);
}

void report_add(Report *report, const DiagList *list) {
  for (const Diagnostic *next = list->first; next;) {
    // A note that has a name stands alone, as that of a `dump` statement does.
    Finding finding = {0};
    do {
      vec_push(report->arena, &finding, (Message){next->severity, next});
      next = next->next;
    } while (next && next->severity == SEVERITY_NOTE && !next->name);
    add_finding(report, finding);
  }
}
