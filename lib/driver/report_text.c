// Diagnostics as clang prints them.
#include "report.h"

#include "ctblgen/support/text.h"
#include <stdlib.h>
#include <unistd.h>

enum {
  TAB_STOP = 8,
  WIDEST_EXCERPT = 200, // Bytes of a source line; a longer one is cut around the caret.
};

typedef struct Printer {
  const Report *report;
  Out *out;
  bool has_color;
  const SourceFile *last_file; // The last file whose includes were traced.
} Printer;

static void set_style(const Printer *printer, const char *style) {
  if (printer->has_color)
    out_printf(printer->out, "\033[%sm", style);
}

static void emit_includes(const Printer *printer, const SourceFile *file) {
  if (file->included_from == NO_LOC)
    return;
  Place place = sources_place(printer->report->sources, file->included_from);
  emit_includes(printer, place.file);
  out_printf(printer->out, "In file included from %s:%u:\n", place.file->path, place.line);
}

static bool continues_character(unsigned char byte) {
  return (byte & 0xc0) == 0x80;
}

static void emit_excerpt(const Printer *printer, const Place *place) {
  Out *out = printer->out;
  const unsigned char *line = (const unsigned char *)place->line_text;
  uint32_t caret = MIN(MAX(place->column, 1) - 1, place->line_length);
  uint32_t first = caret > WIDEST_EXCERPT * 3 / 4 ? caret - WIDEST_EXCERPT / 2 : 0;
  uint32_t end = MIN(first + WIDEST_EXCERPT, place->line_length);
  out_text(out, first ? "..." : "");
  size_t column = first ? 3 : 0;
  size_t caret_column = column;
  for (uint32_t at = first; at < end; at++) {
    size_t width = line[at] == '\t' ? TAB_STOP - column % TAB_STOP : !continues_character(line[at]);
    // A control character in a description must not reach the terminal.
    if (line[at] < ' ' || line[at] == 0x7f)
      out_indent(out, width);
    else
      out_char(out, (char)line[at]);
    column += width;
    if (at < caret)
      caret_column = column;
  }
  out_text(out, end < place->line_length ? "...\n" : "\n");
  if (!place->column)
    return;
  out_indent(out, caret_column);
  set_style(printer, "1;32");
  out_char(out, '^');
  set_style(printer, "0");
  out_char(out, '\n');
}

static void emit_message(Printer *printer, const Message *message, bool is_head) {
  static const struct {
    const char *label, *style;
  } severities[] = {
      [SEVERITY_NOTE] = {"note", "1;36"},
      [SEVERITY_WARNING] = {"warning", "1;35"},
      [SEVERITY_ERROR] = {"error", "1;31"},
  };
  Out *out = printer->out;
  const Place *place = &message->place;
  const Diagnostic *diagnostic = message->diagnostic;
  if (is_head && place->file && place->file != printer->last_file) {
    emit_includes(printer, place->file);
    printer->last_file = place->file;
  }
  set_style(printer, "1");
  if (!place->file)
    out_text(out, "ctblgen: ");
  else if (place->column)
    out_printf(out, "%s:%u:%u: ", place->file->path, place->line, place->column);
  else
    out_printf(out, "%s:%u: ", place->file->path, place->line);
  set_style(printer, severities[message->severity].style);
  out_printf(out, "%s: ", severities[message->severity].label);
  set_style(printer, message->severity == SEVERITY_NOTE ? "0" : "0;1");
  out_text(out, diagnostic->text);
  if (diagnostic->severity == SEVERITY_WARNING && diagnostic->name) {
    if (message->severity != SEVERITY_ERROR)
      out_printf(out, " [-W%s]", diagnostic->name);
    else if (warning_is_error_by_default(diagnostic->name))
      out_printf(out, " [-Wno-error=%s allows it]", diagnostic->name);
    else
      out_printf(out, " [-Werror,-W%s]", diagnostic->name);
  }
  set_style(printer, "0");
  out_char(out, '\n');
  if (place->line_text)
    emit_excerpt(printer, place);
}

static bool terminal_has_color(void) {
  const char *terminal = getenv("TERM");
  const char *no_color = getenv("NO_COLOR");
  return terminal && !text_equal(terminal, "dumb") && !(no_color && *no_color) &&
         isatty(STDERR_FILENO);
}

void report_emit_text(const Report *report, uint32_t first, Out *out) {
  if (first == report->findings.count)
    return;
  ColorChoice color = report->options->color;
  Printer printer = {report, out,
                     color == COLOR_ON_TERMINAL ? terminal_has_color() : color == COLOR_ALWAYS};
  uint32_t limit = report->options->error_limit;
  uint32_t errors = 0;
  for (uint32_t i = first; i < report->findings.count; i++) {
    const Finding *finding = &report->findings.items[i];
    if (finding->items->severity == SEVERITY_ERROR && ++errors > limit && limit)
      continue;
    vec_each (const Message, message, *finding)
      emit_message(&printer, message, message == finding->items);
  }
  if (limit && errors > limit)
    out_printf(out, "ctblgen: %u more not shown; --error-limit=0 shows every error\n",
               errors - limit);
}
