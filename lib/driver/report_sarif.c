// Diagnostics as a SARIF 2.1.0 log, which code-review tools and CI services take.
#include "report.h"

#include "configured.h"
#include "ctblgen/support/text.h"
#include <yajl/yajl_gen.h>

static void put_text(yajl_gen json, const char *text) {
  yajl_gen_string(json, (const unsigned char *)text, strlen(text));
}

// JSON is UTF-8, and a description need not be.
static void put_member(yajl_gen json, const char *key, const char *text) {
  put_text(json, key);
  const unsigned char *bytes = (const unsigned char *)text;
  if (yajl_gen_string(json, bytes, strlen(text)) != yajl_gen_invalid_string)
    return;
  Out escaped = {.arena = arena_create(NULL)};
  out_escaped(&escaped, text, strlen(text));
  put_text(json, out_string(&escaped));
  arena_destroy(escaped.arena);
}

static void open_object(yajl_gen json, const char *key) {
  put_text(json, key);
  yajl_gen_map_open(json);
}

static void open_array(yajl_gen json, const char *key) {
  put_text(json, key);
  yajl_gen_array_open(json);
}

static void put_message(yajl_gen json, const Message *message) {
  open_object(json, "message");
  put_member(json, "text", message->diagnostic->text);
  yajl_gen_map_close(json);
}

static const char *path_to_uri(Arena *arena, const char *path) {
  Out uri = {.arena = arena};
  out_text(&uri, *path == '/' ? "file://" : "");
  for (; *path; path++) {
    if (is_letter(*path) || is_digit(*path) || strchr("/-._~", *path))
      out_char(&uri, *path);
    else
      out_printf(&uri, "%%%02X", (unsigned char)*path);
  }
  return out_string(&uri);
}

static void put_place(Arena *arena, yajl_gen json, const Place *place) {
  open_object(json, "physicalLocation");
  open_object(json, "artifactLocation");
  put_member(json, "uri", path_to_uri(arena, place->file->path));
  yajl_gen_map_close(json);
  open_object(json, "region");
  put_text(json, "startLine");
  yajl_gen_integer(json, place->line);
  if (place->column) {
    put_text(json, "startColumn");
    yajl_gen_integer(json, place->column);
  }
  yajl_gen_map_close(json);
  yajl_gen_map_close(json);
}

static void put_result(Arena *arena, yajl_gen json, const Finding *finding) {
  static const char *const levels[] = {
      [SEVERITY_NOTE] = "note", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};
  const Message *head = finding->items;
  const char *name = head->diagnostic->name;
  yajl_gen_map_open(json);
  put_member(json, "ruleId", name ? name : levels[head->diagnostic->severity]);
  put_member(json, "level", levels[head->severity]);
  put_message(json, head);
  open_array(json, "locations");
  if (head->place.file) {
    yajl_gen_map_open(json);
    put_place(arena, json, &head->place);
    yajl_gen_map_close(json);
  }
  yajl_gen_array_close(json);
  open_array(json, "relatedLocations");
  for (uint32_t i = 1; i < finding->count; i++) {
    yajl_gen_map_open(json);
    put_text(json, "id");
    yajl_gen_integer(json, i);
    put_message(json, &finding->items[i]);
    if (finding->items[i].place.file)
      put_place(arena, json, &finding->items[i].place);
    yajl_gen_map_close(json);
  }
  yajl_gen_array_close(json);
  yajl_gen_map_close(json);
}

static void emit_bytes(void *out, const char *bytes, size_t length) {
  out_bytes(out, bytes, length);
}

void report_emit_sarif(const Report *report, Out *out) {
  yajl_gen json = yajl_gen_alloc(NULL);
  yajl_gen_config(json, yajl_gen_beautify, 1);
  yajl_gen_config(json, yajl_gen_indent_string, "  ");
  yajl_gen_config(json, yajl_gen_validate_utf8, 1);
  yajl_gen_config(json, yajl_gen_print_callback, emit_bytes, out);
  yajl_gen_map_open(json);
  put_member(json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
  put_member(json, "version", "2.1.0");
  open_array(json, "runs");
  yajl_gen_map_open(json);
  open_object(json, "tool");
  open_object(json, "driver");
  put_member(json, "name", "ctblgen");
  put_member(json, "version", CTBLGEN_VERSION);
  yajl_gen_map_close(json);
  yajl_gen_map_close(json);
  open_array(json, "results");
  vec_each (const Finding, finding, report->findings)
    put_result(report->arena, json, finding);
  yajl_gen_array_close(json);
  yajl_gen_map_close(json);
  yajl_gen_array_close(json);
  yajl_gen_map_close(json);
  yajl_gen_free(json);
}
