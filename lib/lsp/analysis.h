// An analysis: a child process that reads and checks one description as the editor has it, reports
// its diagnostics, and then answers questions about it until the server kills it. So half-typed
// text cannot crash or hang the server, and no memory outlasts the text that needed it.
//
// Its first message is the report:
//
//   {"is_whole": true,                              the reader came to the end of the input
//    "files": [{"uri", "stamp", "is_read"}, ...],   every file that it read or looked for
//    "diagnostics": [{"uri", "text"}, ...]}         each `text` is one Diagnostic, as JSON
//
// A question is {"method", "params", "is_last", "documents"}, with those that have changed since.
// The answer is {"result": TEXT}, where TEXT is the result as JSON, or null if this analysis has
// none.
#pragma once

#include "../driver/check.h"
#include "channel.h"
#include "ctblgen/read/scan.h"
#include "ctblgen/read/trace.h"
#include "description.h"

// A file that the reader asked for.
typedef struct Sought {
  const char *path; // Resolved.
  const char *stamp;
} Sought;

typedef struct Analysis {
  Arena *arena;
  Editor *editor;
  const Description *description;
  TextVec words; // The server's command line.
  Channel channel;
  Table sought; // From a path, as the reader spelt it, to its Sought.
  Checked checked;
  Trace *trace;
  const Records *records; // NULL if the top-level file could not be read.
  const Sources *sources;
  Map *made; // Private to subject.c, which fills it on first use.
} Analysis;

// analysis.c

// The life of the child. It needs the members up to `channel`.
_Noreturn void analysis_run(Analysis *analysis);
const char *analysis_path(const Analysis *analysis, const SourceFile *file);

// One request, or the making of the report.
typedef struct Question {
  const Analysis *analysis;
  Arena *arena;
  const Json *parameters;
  JsonWriter *json; // Takes the result.
  // The document that it is about, as it is now, and the offset of the cursor. The text may have
  // been edited since it was analysed.
  Document *document;
  Lines lines;
  uint32_t cursor;
  bool is_last; // No other analysis will be asked, so a guess is better than nothing.
  Table views;  // Private to places.c.
} Question;

// places.c: between the reader's places and the editor's.

// The places that an offset of the document has: one for each time that its file was included, and
// none if it was typed after the analysis.
IndexVec question_locs(Question *question, uint32_t offset);

// A stretch of a file, as the editor has it now.
typedef struct Span {
  const char *uri; // NULL if the text is gone.
  const Lines *lines;
  uint32_t start, end;
  bool is_open;
} Span;

Span question_span(Question *question, Loc loc, size_t length);
// That of the token at a place.
Span question_token(Question *question, Loc loc);
// Writes a Location.
void span_put(Span span, JsonWriter *json, const char *key);

// diagnostics.c

// Writes the items of the report's "diagnostics".
void diagnostics_put(Question *question);

// Each of these answers a request, or writes nothing and returns false.

bool answer_definition(Question *question);        // navigation.c
bool answer_references(Question *question);        // navigation.c
bool answer_workspace_symbols(Question *question); // symbols.c
bool answer_hover(Question *question);             // hover.c
bool answer_completion(Question *question);        // completion.c
bool answer_signature_help(Question *question);    // signature.c

// hover.c

// Builds what a hover needs and -lint did not, so that the first one is as quick as the rest.
void hover_prepare(Question *question);

// A request that analyses answer.
typedef struct Query {
  const char *method;
  bool (*answer)(Question *question);
  // It is asked while typing, so an answer about the text of a moment ago beats waiting.
  bool is_urgent;
  // An older analysis that saw the whole description beats a newer one that stopped half-way.
  bool needs_whole;
  bool is_global; // It names no document, and every description adds to its list.
} Query;

// NULL for any other method.
const Query *query_find(const char *method);
