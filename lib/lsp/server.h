// The server's own process. It has one thread, which never waits for anything but `poll`: it keeps
// the documents, starts an analysis (analysis.h) for each description that an edit touches,
// publishes what that reports, and passes requests on to it.
#pragma once

#include "analysis.h"
#include <sys/types.h>

// The server's end of an analysis.
typedef struct Analyst {
  Arena *arena; // A root, which holds this.
  pid_t pid;    // 0 once it has died.
  Channel channel;
  const Json *report;             // NULL until it has sent one.
  uint64_t revision;              // It has the documents up to this one.
  bool is_busy;                   // It has been asked a question,
  struct PendingRequest *serving; // for this request, unless that has been cancelled.
} Analyst;

// A description that is being edited.
typedef struct Project {
  Arena *arena; // A root, which holds this.
  Description description;
  // Any of these may be NULL.
  Analyst *running; // It has not reported yet.
  Analyst *latest;  // The last that did.
  Analyst *whole; // If the latest stopped at an error: the last that came to the end of the input.
  bool is_outdated; // Another analysis has to begin.
} Project;

// A request that waits for an analysis.
typedef struct PendingRequest {
  Arena *arena;   // A root, which holds this.
  const char *id; // As JSON.
  const Query *query;
  const char *parameters; // As JSON.
  Document *document;     // NULL for a global query,
  uint32_t project;       // which goes through the projects, and has come to this one
  Out gathered;           // with these items.
  uint32_t refusals;      // How many of the project's analyses had no answer.
  bool is_sent;
} PendingRequest;

typedef enum Phase { PHASE_NEW, PHASE_SERVING, PHASE_SHUT_DOWN } Phase;

typedef struct Server {
  Arena *arena;
  Arena *scratch; // Is reset after each message.
  TextVec words;  // The command line, without --lsp.
  Command command;
  Channel client;
  Phase phase;
  Editor editor;
  Vec(Project *) projects;
  Vec(PendingRequest *) pending;
  Vec(pid_t) killed; // Children that have not been waited for yet.
  bool needs_check;  // A file may have changed.
  bool is_unsorted;  // A document may now belong to another project.
  Out listings;      // The paths and stamps of the compile commands when they were last read.
  // From a URI to the diagnostics that the editor has for it, with the arena of that table.
  Table published;
  Arena *published_arena;
} Server;

// The protocol's error codes.
enum {
  ERROR_PARSE = -32700,
  ERROR_INVALID_REQUEST = -32600,
  ERROR_NO_SUCH_METHOD = -32601,
  ERROR_INVALID_PARAMETERS = -32602,
  ERROR_NOT_INITIALIZED = -32002,
  ERROR_CANCELLED = -32800,
  ERROR_CONTENT_MODIFIED = -32801,
  ERROR_FAILED = -32803,
};

// messages.c

// Deals with a message of the editor, which is NULL if it was not JSON. Returns false for `exit`.
bool server_handle(Server *server, const Json *message);
// `id` and `result` are JSON.
void server_reply(Server *server, const char *id, const char *result);
void server_refuse(Server *server, const char *id, int code, const char *why);

// projects.c

// Checks files and sorts documents into projects, if need be, and starts the analyses that are due.
void projects_update(Server *server);
// Reads from an analysis that has input waiting.
void project_listen(Server *server, Project *project, Analyst *analyst);
void projects_end(Server *server);

// publish.c

// Sends the diagnostics that have changed, and those of each document whose analysis has caught up.
void server_publish(Server *server);

// pending.c

void pending_add(Server *server, const char *id, const Query *query, const Json *parameters,
                 Document *document);
// Sends each request that can be answered now to its analysis.
void pending_dispatch(Server *server);
// Takes an analysis's result, which is JSON or NULL.
void pending_take_answer(Server *server, Analyst *analyst, const char *result);
// Fails the request that an analysis has died of.
void pending_fail(Server *server, PendingRequest *pending);
// Has the requests of a project, or of all for NULL, begin again, since its analyses have changed.
void pending_restart(Server *server, const Project *project);
// Fails the requests that have this id, or are about this document; all if both are NULL.
void pending_cancel(Server *server, const char *id, const Document *document);
