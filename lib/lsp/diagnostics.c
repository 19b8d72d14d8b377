// The findings of -lint, as the protocol's Diagnostics.
#include "analysis.h"

#include "ctblgen/support/text.h"
#include "ctblgen/support/uri.h"

// The token at a diagnostic's place. A record without a name is placed at its keyword, and has the
// rest of that line.
static Span message_span(Question *question, const Message *message) {
  Loc loc = message->place.file ? message->diagnostic->loc : NO_LOC;
  const char *text = loc ? trace_text(question->analysis->trace, loc) : "";
  if (lexeme_is(scan_any(text), "def") && scan_next(text + strlen("def")).kind == ':')
    return question_span(question, loc, strcspn(text, "\r\n"));
  return question_token(question, loc);
}

// What has no place is shown at the start of the top-level file.
static Span top_span(Question *question) {
  Lines lines = lines_of(question->arena, "", 0, ENCODING_UTF8);
  return (Span){uri_of_path(question->arena, question->analysis->description->top),
                arena_copy(question->arena, &lines, sizeof lines)};
}

// Writes a finding at the place of one of its messages. The others become related places.
static void put_finding(Question *question, const Finding *finding, const Message *shown,
                        Span span) {
  static const int severities[] = {
      [SEVERITY_ERROR] = 1, [SEVERITY_WARNING] = 2, [SEVERITY_NOTE] = 3};
  const Message *head = finding->items;
  Out item = {.arena = question->arena}, text = {.arena = question->arena};
  JsonWriter *json = json_writer(question->arena, &item, false);
  json_open_object(json, NULL);
  lines_put_range(span.lines, json, "range", span.start, span.end);
  json_put_number(json, "severity", severities[head->severity]);
  json_put_text(json, "source", "ctblgen");
  if (head->diagnostic->name)
    json_put_text(json, "code", head->diagnostic->name);
  out_text(&text, head->diagnostic->text);
  json_open_array(json, "relatedInformation");
  vec_each (const Message, message, *finding) {
    Span related = message == shown ? (Span){0} : message_span(question, message);
    if (related.uri) {
      json_open_object(json, NULL);
      span_put(related, json, "location");
      json_put_text(json, "message", message->diagnostic->text);
      json_close(json);
    } else if (message != head) {
      out_printf(&text, "\nnote: %s", message->diagnostic->text);
    }
  }
  json_close(json);
  json_put_text(json, "message", out_string(&text));
  json_close(json);

  json_open_object(question->json, NULL);
  json_put_text(question->json, "uri", span.uri);
  json_put_text(question->json, "text", out_string(&item));
  json_close(question->json);
}

// An error inside a class of another file is usually the fault of the def that used the class, so
// it is also shown at the last of its notes that the user has open.
static void put_echo(Question *question, const Finding *finding) {
  for (const Message *note = &vec_last(*finding); note > finding->items; note--) {
    Span span = message_span(question, note);
    if (span.is_open) {
      put_finding(question, finding, note, span);
      return;
    }
  }
}

void diagnostics_put(Question *question) {
  const Report *report = question->analysis->checked.report;
  uint32_t errors = 0, limit = report->options->error_limit;
  vec_each (const Finding, finding, report->findings) {
    bool is_error = finding->items->severity == SEVERITY_ERROR;
    if (is_error && limit && ++errors > limit)
      continue;
    Span span = message_span(question, finding->items);
    put_finding(question, finding, finding->items, span.uri ? span : top_span(question));
    if (is_error && !span.is_open)
      put_echo(question, finding);
  }
}
