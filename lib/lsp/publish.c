// textDocument/publishDiagnostics. Each notification replaces all that a file had, and a file may
// be in several descriptions, so the server remembers what the editor has.
#include "server.h"

#include "ctblgen/support/text.h"

// The JSON of each file's diagnostics, with commas between, from the latest analysis of each
// project.
static Table gather(const Server *server, Arena *arena) {
  Table files = {0}, seen = {0};
  vec_each (Project *const, project, server->projects) {
    const Analyst *latest = (*project)->latest;
    JsonList items = json_items_at(latest ? latest->report : NULL, "diagnostics");
    vec_each (const Json *const, item, items) {
      const char *uri = json_text_at(*item, "uri"), *text = json_text_at(*item, "text");
      // The editor may spell a file's URI in another way, and may have opened it only since.
      const Document *document = editor_document(&server->editor, server->scratch, uri);
      uri = document ? document->uri : uri;
      bool is_new;
      table_insert_text(server->scratch, &seen, text_format(server->scratch, "%s %s", uri, text),
                        &is_new);
      if (!is_new)
        continue;
      MapValue *list = &table_insert_text(arena, &files, uri, NULL)->value;
      if (list->pointer)
        out_char(list->pointer, ',');
      else
        list->pointer = arena_copy(arena, &(Out){.arena = arena}, sizeof(Out));
      out_text(list->pointer, text);
    }
  }
  return files;
}

static const char *items_of(const Table *files, const char *uri) {
  const TableEntry *entry = table_find_text(files, uri);
  return entry ? out_string(entry->value.pointer) : "";
}

static void send_file(Server *server, const char *uri, const char *items, int64_t version) {
  Outgoing *message = outgoing_begin(server->scratch);
  JsonWriter *json = message->json;
  json_put_text(json, "method", "textDocument/publishDiagnostics");
  json_open_object(json, "params");
  json_put_text(json, "uri", uri);
  if (version >= 0)
    json_put_number(json, "version", version);
  json_put_raw(json, "diagnostics", text_format(server->scratch, "[%s]", items));
  json_close(json);
  channel_send(&server->client, message);
}

static bool has_caught_up(const Document *document) {
  const Project *project = document->project;
  return project && project->latest && !project->running && !project->is_outdated;
}

static bool is_due(const Document *document) {
  return has_caught_up(document) && document->published != document->revision;
}

static void send_if_changed(Server *server, const Table *files, const char *uri) {
  const Document *document = editor_document(&server->editor, server->scratch, uri);
  if (document && !text_equal(document->uri, uri))
    document = NULL;
  if (!(document && is_due(document)) &&
      !text_equal(items_of(files, uri), items_of(&server->published, uri)))
    send_file(server, uri, items_of(files, uri),
              document && has_caught_up(document) ? document->version : -1);
}

void server_publish(Server *server) {
  Arena *arena = arena_create(NULL);
  Table files = gather(server, arena);
  vec_each (const TableEntry, old, server->published.entries)
    if (!table_find_text(&files, old->key))
      send_if_changed(server, &files, old->key);
  vec_each (const TableEntry, file, files.entries)
    send_if_changed(server, &files, file->key);
  // Each edit is answered, even if it changes nothing, and after the other files that it affects.
  vec_each (Document *, at, server->editor.documents) {
    Document *document = *at;
    if (!is_due(document))
      continue;
    send_file(server, document->uri, items_of(&files, document->uri), document->version);
    document->published = document->revision;
  }
  arena_destroy(server->published_arena);
  server->published_arena = arena;
  server->published = files;
}
