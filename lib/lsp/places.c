// A file may have been edited since it was analysed, so each place is followed from the one text to
// the other.
#include "analysis.h"

#include "ctblgen/support/text.h"
#include "ctblgen/support/uri.h"

typedef struct View {
  const char *uri;
  Lines analysed, current;
  bool is_open;
} View;

static const View *view_of(Question *question, const SourceFile *file) {
  Arena *arena = question->arena;
  const Editor *editor = question->analysis->editor;
  const char *path = analysis_path(question->analysis, file);
  MapValue *known = &table_insert_text(arena, &question->views, path, NULL)->value;
  if (known->pointer)
    return known->pointer;
  Document *document = editor_document_at(editor, path);
  View *view = known->pointer = arena_new(arena, View);
  view->uri = document ? document->uri : uri_of_path(arena, path);
  view->is_open = document;
  view->current = view->analysed = lines_of(arena, file->text, file->size, editor->encoding);
  if (document && (document->text.length != file->size ||
                   memcmp(document->text.data, file->text, file->size) != 0))
    view->current = editor_lines(editor, arena, document);
  return view;
}

IndexVec question_locs(Question *question, uint32_t offset) {
  IndexVec locs = {0};
  SourceFileVec files = sources_files(question->analysis->sources);
  vec_each (const SourceFile *, file, files) {
    if (!text_equal(analysis_path(question->analysis, *file), question->document->path))
      continue;
    const View *view = view_of(question, *file);
    int64_t analysed = lines_follow(&view->current, &view->analysed, offset);
    if (analysed >= 0)
      vec_push(question->arena, &locs, (*file)->start + (Loc)analysed);
  }
  return locs;
}

Span question_span(Question *question, Loc loc, size_t length) {
  const SourceFile *file = sources_place(question->analysis->sources, loc).file;
  if (!file)
    return (Span){0};
  const View *view = view_of(question, file);
  int64_t start = lines_follow(&view->analysed, &view->current, loc - file->start);
  if (start < 0)
    return (Span){0};
  return (Span){view->uri, &view->current, (uint32_t)start, (uint32_t)((size_t)start + length),
                view->is_open};
}

Span question_token(Question *question, Loc loc) {
  if (loc == NO_LOC)
    return (Span){0};
  const char *text = trace_text(question->analysis->trace, loc);
  Lexeme token = scan_any(text);
  size_t length = token.start == text ? (size_t)(token.end - text) : 0;
  while ((text[length] & 0xc0) == 0x80)
    length++;
  return question_span(question, loc, MIN(length, strcspn(text, "\r\n")));
}

void span_put(Span span, JsonWriter *json, const char *key) {
  json_open_object(json, key);
  json_put_text(json, "uri", span.uri);
  lines_put_range(span.lines, json, "range", span.start, span.end);
  json_close(json);
}
