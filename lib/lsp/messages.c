// The messages that the editor sends.
#include "server.h"

#include "ctblgen/support/text.h"
#include "text_requests.h"

static const char capabilities[] =
    "{\"positionEncoding\":\"%s\","
    "\"textDocumentSync\":{\"openClose\":true,\"change\":2,\"save\":true},"
    "\"hoverProvider\":true,"
    "\"definitionProvider\":true,"
    "\"referencesProvider\":true,"
    "\"documentSymbolProvider\":true,"
    "\"workspaceSymbolProvider\":true,"
    "\"codeActionProvider\":true,"
    "\"completionProvider\":{\"triggerCharacters\":[\"!\",\".\"]},"
    "\"signatureHelpProvider\":{\"triggerCharacters\":[\"<\",\",\"]},"
    "\"workspace\":{\"workspaceFolders\":{\"supported\":true,\"changeNotifications\":true}}}";

static Outgoing *begin_response(Server *server, const char *id) {
  Outgoing *message = outgoing_begin(server->scratch);
  json_put_raw(message->json, "id", id);
  return message;
}

void server_reply(Server *server, const char *id, const char *result) {
  Outgoing *message = begin_response(server, id);
  json_put_raw(message->json, "result", result);
  channel_send(&server->client, message);
}

void server_refuse(Server *server, const char *id, int code, const char *why) {
  Outgoing *message = begin_response(server, id);
  json_open_object(message->json, "error");
  json_put_number(message->json, "code", code);
  json_put_text(message->json, "message", why);
  json_close(message->json);
  channel_send(&server->client, message);
}

static void initialize(Server *server, const char *id, const Json *parameters) {
  editor_initialize(&server->editor, parameters);
  server->phase = PHASE_SERVING;
  server->is_unsorted = true;
  Outgoing *message = begin_response(server, id);
  JsonWriter *json = message->json;
  json_open_object(json, "result");
  json_put_raw(json, "capabilities",
               text_format(server->scratch, capabilities, encoding_names[server->editor.encoding]));
  json_open_object(json, "serverInfo");
  json_put_text(json, "name", "ctblgen");
  json_close(json);
  json_close(json);
  channel_send(&server->client, message);
}

static void shut_down(Server *server, const char *id) {
  pending_cancel(server, NULL, NULL);
  projects_end(server);
  server->phase = PHASE_SHUT_DOWN;
  server_reply(server, id, "null");
}

static Document *document_of(Server *server, const Json *parameters) {
  return editor_document(&server->editor, server->scratch,
                         json_text_at(parameters, "textDocument.uri"));
}

static bool has_position(const Json *parameters) {
  return json_count_at(parameters, "position.line") >= 0 &&
         json_count_at(parameters, "position.character") >= 0;
}

static void handle_question(Server *server, const char *id, const char *method,
                            const Json *parameters) {
  const Query *query = query_find(method);
  bool lists_symbols = text_equal(method, "textDocument/documentSymbol");
  Document *document = document_of(server, parameters);
  if (!query && !lists_symbols && !text_equal(method, "textDocument/codeAction")) {
    server_refuse(server, id, ERROR_NO_SUCH_METHOD, "ctblgen has no such request");
  } else if (!parameters || parameters->kind != JSON_OBJECT) {
    server_refuse(server, id, ERROR_INVALID_PARAMETERS, "the request has no parameters");
  } else if (query && query->is_global) {
    pending_add(server, id, query, parameters, NULL);
  } else if (!document) {
    server_refuse(server, id, ERROR_INVALID_PARAMETERS, "the request names no open document");
  } else if (query && !has_position(parameters)) {
    server_refuse(server, id, ERROR_INVALID_PARAMETERS, "the request has no position");
  } else if (query) {
    pending_add(server, id, query, parameters, document);
  } else {
    Outgoing *message = begin_response(server, id);
    if (lists_symbols)
      document_symbols_put(&server->editor, server->scratch, document, message->json);
    else
      quick_fixes_put(&server->editor, server->scratch, document, parameters, message->json);
    channel_send(&server->client, message);
  }
}

static void handle_request(Server *server, const char *id, const char *method,
                           const Json *parameters) {
  bool is_initialize = text_equal(method, "initialize");
  if (server->phase == PHASE_NEW && is_initialize)
    initialize(server, id, parameters);
  else if (server->phase == PHASE_NEW)
    server_refuse(server, id, ERROR_NOT_INITIALIZED, "the first request must be 'initialize'");
  else if (server->phase == PHASE_SHUT_DOWN)
    server_refuse(server, id, ERROR_INVALID_REQUEST, "the server has been shut down");
  else if (is_initialize)
    server_refuse(server, id, ERROR_INVALID_REQUEST, "the server has been initialized already");
  else if (text_equal(method, "shutdown"))
    shut_down(server, id);
  else
    handle_question(server, id, method, parameters);
}

// A request's position means nothing once its document has changed.
static void note_change(Server *server, Document *document) {
  pending_cancel(server, NULL, document);
  if (document->project && !document->saved_stamp)
    document->project->is_outdated = true;
  server->needs_check = true;
}

static void change_document(Server *server, Document *document, const Json *parameters) {
  JsonList changes = json_items_at(parameters, "contentChanges");
  vec_each (const Json *const, change, changes)
    editor_change(&server->editor, server->scratch, document, *change);
  document->version = json_count_at(parameters, "textDocument.version");
  note_change(server, document);
}

// The id as JSON, or NULL if it is neither a number nor a string.
static const char *id_text(Arena *arena, const Json *id) {
  return id && (id->kind == JSON_NUMBER || id->kind == JSON_STRING) ? json_to_text(arena, id)
                                                                    : NULL;
}

static void handle_notification(Server *server, const char *method, const Json *parameters) {
  Editor *editor = &server->editor;
  Document *document = document_of(server, parameters);
  if (text_equal(method, "textDocument/didOpen")) {
    document = editor_open(editor, server->scratch, json_at(parameters, "textDocument"));
    if (document) {
      editor_compare_with_file(server->scratch, document);
      note_change(server, document);
    }
    server->is_unsorted = true;
  } else if (text_equal(method, "textDocument/didChange") && document) {
    change_document(server, document, parameters);
  } else if (text_equal(method, "textDocument/didClose") && document) {
    note_change(server, document);
    editor_close(editor, document);
    server->is_unsorted = true;
  } else if (text_equal(method, "workspace/didChangeWorkspaceFolders")) {
    editor_change_folders(editor, server->scratch, json_at(parameters, "event"));
    server->is_unsorted = true;
  } else if (text_equal(method, "textDocument/didSave") ||
             text_equal(method, "workspace/didChangeWatchedFiles")) {
    server->is_unsorted = server->needs_check = true;
  } else if (text_equal(method, "$/cancelRequest")) {
    const char *id = id_text(server->scratch, json_at(parameters, "id"));
    if (id)
      pending_cancel(server, id, NULL);
  }
}

bool server_handle(Server *server, const Json *message) {
  const char *method = json_text_at(message, "method");
  const char *id = id_text(server->scratch, json_at(message, "id"));
  const Json *parameters = json_at(message, "params");
  if (!message)
    server_refuse(server, "null", ERROR_PARSE, "the message is not JSON, or nests too deep");
  else if (!method && (json_at(message, "result") || json_at(message, "error")))
    return true; // A response, though this server asks nothing.
  else if (!method || (json_at(message, "id") && !id))
    server_refuse(server, id ? id : "null", ERROR_INVALID_REQUEST, "the message is no request");
  else if (text_equal(method, "exit"))
    return false;
  else if (id)
    handle_request(server, id, method, parameters);
  else if (server->phase == PHASE_SERVING)
    handle_notification(server, method, parameters);
  return true;
}
