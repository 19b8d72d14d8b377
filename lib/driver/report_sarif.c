// Diagnostics as a SARIF 2.1.0 log, which code-review tools and CI services take.
#include "report.h"

#include "configured.h"
#include "ctblgen/support/json.h"
#include "ctblgen/support/uri.h"

static void put_message(JsonWriter *json, const Message *message) {
  json_open_object(json, "message");
  json_put_text(json, "text", message->diagnostic->text);
  json_close(json);
}

static void put_place(Arena *arena, JsonWriter *json, const Place *place) {
  json_open_object(json, "physicalLocation");
  json_open_object(json, "artifactLocation");
  json_put_text(json, "uri", uri_of_path(arena, place->file->path));
  json_close(json);
  json_open_object(json, "region");
  json_put_number(json, "startLine", place->line);
  if (place->column)
    json_put_number(json, "startColumn", place->column);
  json_close(json);
  json_close(json);
}

static void put_result(Arena *arena, JsonWriter *json, const Finding *finding) {
  static const char *const levels[] = {
      [SEVERITY_NOTE] = "note", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};
  const Message *head = finding->items;
  const char *name = head->diagnostic->name;
  json_open_object(json, NULL);
  json_put_text(json, "ruleId", name ? name : levels[head->diagnostic->severity]);
  json_put_text(json, "level", levels[head->severity]);
  put_message(json, head);
  json_open_array(json, "locations");
  if (head->place.file) {
    json_open_object(json, NULL);
    put_place(arena, json, &head->place);
    json_close(json);
  }
  json_close(json);
  json_open_array(json, "relatedLocations");
  for (uint32_t i = 1; i < finding->count; i++) {
    json_open_object(json, NULL);
    json_put_number(json, "id", i);
    put_message(json, &finding->items[i]);
    if (finding->items[i].place.file)
      put_place(arena, json, &finding->items[i].place);
    json_close(json);
  }
  json_close(json);
  json_close(json);
}

void report_emit_sarif(const Report *report, Out *out) {
  JsonWriter *json = json_writer(report->arena, out, true);
  json_open_object(json, NULL);
  json_put_text(json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
  json_put_text(json, "version", "2.1.0");
  json_open_array(json, "runs");
  json_open_object(json, NULL);
  json_open_object(json, "tool");
  json_open_object(json, "driver");
  json_put_text(json, "name", "ctblgen");
  json_put_text(json, "version", CTBLGEN_VERSION);
  json_close(json);
  json_close(json);
  json_open_array(json, "results");
  vec_each (const Finding, finding, report->findings)
    put_result(report->arena, json, finding);
  json_close(json);
  json_close(json);
  json_close(json);
  json_close(json);
}
