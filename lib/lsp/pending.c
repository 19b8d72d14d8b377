// Requests on their way through the analyses. A project has up to two that can answer: the latest,
// and an older one that read the whole description. If the first that is asked has no answer, the
// other is.
#include "server.h"

#include "ctblgen/support/text.h"

void pending_add(Server *server, const char *id, const Query *query, const Json *parameters,
                 Document *document) {
  Arena *arena = arena_create(NULL);
  PendingRequest *pending = arena_new(arena, PendingRequest);
  *pending = (PendingRequest){arena,    text_format(arena, "%s", id),
                              query,    json_to_text(arena, parameters),
                              document, .gathered = {.arena = arena}};
  vec_push(server->arena, &server->pending, pending);
  server->needs_check = true;
}

// Takes a request back from the analysis that is working on it, whose answer is then ignored.
static void recall(Server *server, PendingRequest *pending) {
  pending->is_sent = false;
  vec_each (Project *, project, server->projects) {
    Analyst *analysts[] = {(*project)->latest, (*project)->whole};
    for (size_t i = 0; i < COUNT_OF(analysts); i++)
      if (analysts[i] && analysts[i]->serving == pending)
        analysts[i]->serving = NULL;
  }
}

static void drop(Server *server, PendingRequest *pending) {
  recall(server, pending);
  uint32_t index = 0;
  while (server->pending.items[index] != pending)
    index++;
  vec_remove(&server->pending, index);
  arena_destroy(pending->arena);
}

static void finish(Server *server, PendingRequest *pending, const char *result) {
  server_reply(server, pending->id, result);
  drop(server, pending);
}

void pending_fail(Server *server, PendingRequest *pending) {
  server_refuse(server, pending->id, ERROR_FAILED, "the analysis ended before it could answer");
  drop(server, pending);
}

void pending_cancel(Server *server, const char *id, const Document *document) {
  for (uint32_t i = 0; i < server->pending.count;) {
    PendingRequest *pending = server->pending.items[i];
    if (id ? !text_equal(pending->id, id) : document && pending->document != document) {
      i++;
      continue;
    }
    server_refuse(server, pending->id, document ? ERROR_CONTENT_MODIFIED : ERROR_CANCELLED,
                  document ? "the document has changed" : "the request was cancelled");
    drop(server, pending);
  }
}

// The project to ask. A request about the workspace visits each in turn, and then this is NULL.
static Project *project_of(const Server *server, const PendingRequest *pending) {
  if (pending->document)
    return pending->document->project;
  return pending->project < server->projects.count ? server->projects.items[pending->project]
                                                   : NULL;
}

void pending_restart(Server *server, const Project *project) {
  vec_each (PendingRequest *, at, server->pending) {
    PendingRequest *pending = *at;
    if (!project) {
      recall(server, pending);
      pending->gathered.length = pending->project = 0;
    }
    if (!project || project_of(server, pending) == project)
      pending->refusals = 0;
  }
}

static void send_question(Server *server, PendingRequest *pending, Analyst *analyst, bool is_last) {
  Outgoing *message = outgoing_begin(server->scratch);
  JsonWriter *json = message->json;
  json_put_text(json, "method", pending->query->method);
  json_put_raw(json, "params", pending->parameters);
  json_put_bool(json, "is_last", is_last);
  json_open_array(json, "documents");
  vec_each (Document *, at, server->editor.documents) {
    Document *document = *at;
    if (document->revision <= analyst->revision)
      continue;
    json_open_object(json, NULL);
    json_put_text(json, "uri", document->uri);
    json_put_bytes(json, "text", out_string(&document->text), document->text.length);
    json_close(json);
  }
  json_close(json);
  analyst->revision = server->editor.revision;
  analyst->is_busy = pending->is_sent = true;
  analyst->serving = pending;
  channel_send(&analyst->channel, message);
}

// The analysis to ask next, or NULL if each has been asked.
static Analyst *next_analyst(const Project *project, PendingRequest *pending) {
  bool whole_first = pending->query->needs_whole;
  Analyst *order[] = {whole_first ? project->whole : project->latest,
                      whole_first ? project->latest : project->whole};
  for (; pending->refusals < COUNT_OF(order); pending->refusals++)
    if (order[pending->refusals] && order[pending->refusals]->pid)
      return order[pending->refusals];
  return NULL;
}

static void go_to_next_project(PendingRequest *pending) {
  pending->project++;
  pending->refusals = 0;
}

// Returns false if the request has been finished.
static bool advance(Server *server, PendingRequest *pending) {
  for (const Project *project; (project = project_of(server, pending));) {
    if (pending->is_sent || (project->running && !pending->query->is_urgent))
      return true;
    Analyst *analyst = next_analyst(project, pending);
    if (analyst && !analyst->is_busy)
      send_question(server, pending, analyst, pending->refusals || !project->whole);
    if (analyst || project->running)
      return true;
    if (pending->document)
      break;
    go_to_next_project(pending);
  }
  finish(server, pending,
         pending->document ? "null"
                           : text_format(server->scratch, "[%s]", out_string(&pending->gathered)));
  return false;
}

void pending_dispatch(Server *server) {
  for (uint32_t i = 0; i < server->pending.count;)
    i += advance(server, server->pending.items[i]);
}

void pending_take_answer(Server *server, Analyst *analyst, const char *result) {
  PendingRequest *pending = analyst->serving;
  analyst->is_busy = false;
  analyst->serving = NULL;
  if (!pending)
    return;
  pending->is_sent = false;
  if (!result) {
    pending->refusals++;
  } else if (pending->document) {
    finish(server, pending, result);
  } else {
    // The items of its array join those of the other projects.
    out_text(&pending->gathered, pending->gathered.length ? "," : "");
    out_bytes(&pending->gathered, result + 1, strlen(result) - 2);
    go_to_next_project(pending);
  }
}
