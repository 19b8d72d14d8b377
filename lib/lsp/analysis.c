#include "analysis.h"

#include "../support/pages.h"
#include "ctblgen/support/text.h"
#include "ctblgen/support/thread.h"
#include "ctblgen/support/uri.h"
#include <poll.h>
#include <pthread.h>
#include <unistd.h>

// After this long without a request the user has paused, so it pays to prepare what hovers need.
enum { PAUSE_MILLISECONDS = 100 };

const Query *query_find(const char *method) {
  static const Query queries[] = {
      {"textDocument/definition", answer_definition},
      {"textDocument/hover", answer_hover},
      {"textDocument/references", answer_references, .needs_whole = true},
      {"textDocument/completion", answer_completion, .is_urgent = true, .needs_whole = true},
      {"textDocument/signatureHelp", answer_signature_help, .is_urgent = true, .needs_whole = true},
      {"workspace/symbol", answer_workspace_symbols, .needs_whole = true, .is_global = true},
  };
  for (size_t i = 0; i < COUNT_OF(queries); i++)
    if (text_equal(queries[i].method, method))
      return &queries[i];
  return NULL;
}

// The stamp is taken before the file is read, so that a change in between is not missed.
static const char *substitute_document(void *context, const char *path, size_t *size) {
  Analysis *analysis = context;
  Arena *arena = analysis->arena;
  MapValue *known = &table_insert_text(arena, &analysis->sought, path, NULL)->value;
  if (!known->pointer) {
    const char *resolved = path_resolve(arena, path);
    known->pointer =
        arena_copy(arena, &(Sought){resolved, editor_stamp(analysis->editor, arena, resolved)},
                   sizeof(Sought));
  }
  Document *document = editor_document_at(analysis->editor, ((Sought *)known->pointer)->path);
  *size = document ? document->text.length : 0;
  return document ? out_string(&document->text) : NULL;
}

const char *analysis_path(const Analysis *analysis, const SourceFile *file) {
  const TableEntry *entry = table_find_text(&analysis->sought, file->path);
  return entry ? ((const Sought *)entry->value.pointer)->path : file->path;
}

static void check(Analysis *analysis) {
  const Description *description = analysis->description;
  CheckOptions options = {
      .top = description->top, .substitute = substitute_document, .substitute_context = analysis};
  // The user's own options come last, so that they win.
  Arena *arena = analysis->arena;
  vec_push(arena, &options.words, analysis->words.items[0]);
  vec_append(arena, &options.words, description->options.items, description->options.count);
  vec_append(arena, &options.words, analysis->words.items + 1, analysis->words.count - 1);
  vec_append(arena, &options.include_dirs, description->include_dirs.items,
             description->include_dirs.count);
  vec_push(arena, &options.include_dirs, path_folder(arena, description->top));
  analysis->checked = check_description(arena, &options);
  analysis->trace = analysis->checked.trace;
  analysis->made = arena_new(arena, Map);
  analysis->records = trace_records(analysis->trace);
  analysis->sources = analysis->checked.report->sources;
}

static void put_files(const Analysis *analysis, Arena *arena, JsonWriter *json) {
  Table read = {0};
  SourceFileVec files = sources_files(analysis->sources);
  vec_each (const SourceFile *, file, files)
    table_insert_text(arena, &read, (*file)->path, NULL);
  vec_each (const TableEntry, entry, analysis->sought.entries) {
    const Sought *sought = entry->value.pointer;
    json_open_object(json, NULL);
    json_put_text(json, "uri", uri_of_path(arena, sought->path));
    json_put_text(json, "stamp", sought->stamp);
    json_put_bool(json, "is_read", table_find_text(&read, entry->key));
    json_close(json);
  }
}

static void send_report(const Analysis *analysis, Arena *arena) {
  Outgoing *message = outgoing_begin(arena);
  JsonWriter *json = message->json;
  json_put_bool(json, "is_whole", trace_is_whole(analysis->trace));
  json_open_array(json, "files");
  put_files(analysis, arena, json);
  json_close(json);
  json_open_array(json, "diagnostics");
  diagnostics_put(&(Question){analysis, arena, .json = json});
  json_close(json);
  channel_send(&analysis->channel, message);
}

typedef struct Attempt {
  const Query *query;
  Question question;
  bool is_answered;
} Attempt;

static void attempt_answer(void *context) {
  Attempt *attempt = context;
  Question *question = &attempt->question;
  if (!attempt->query->is_global) {
    Editor *editor = question->analysis->editor;
    question->document = editor_document(editor, question->arena,
                                         json_text_at(question->parameters, "textDocument.uri"));
    question->lines = editor_lines(editor, question->arena, question->document);
    question->cursor =
        (uint32_t)lines_offset(&question->lines, json_at(question->parameters, "position"));
  }
  attempt->is_answered = attempt->query->answer(question);
}

static void send_answer(const Analysis *analysis, Arena *arena, const Json *message) {
  JsonList documents = json_items_at(message, "documents");
  vec_each (const Json *const, document, documents)
    editor_open(analysis->editor, arena, *document);
  Out result = {.arena = arena};
  Attempt attempt = {
      query_find(json_text_at(message, "method")),
      {analysis, arena, json_at(message, "params"), json_writer(arena, &result, false)}};
  attempt.question.is_last = json_true_at(message, "is_last");
  DiagList ignored = {0};
  if (analysis->records)
    diag_run(&ignored, attempt_answer, &attempt);
  diag_discard(&ignored);
  Outgoing *answer = outgoing_begin(arena);
  json_put_text(answer->json, "result", attempt.is_answered ? out_string(&result) : NULL);
  channel_send(&analysis->channel, answer);
}

static void *work(void *context) {
  Analysis *analysis = context;
  Channel *channel = &analysis->channel;
  pages_map_singly(false);
  check(analysis);
  Arena *scratch = arena_create(analysis->arena);
  send_report(analysis, scratch);
  for (bool is_prepared = !analysis->records;; arena_reset(scratch)) {
    const Json *message;
    if (channel_take(channel, scratch, &message)) {
      send_answer(analysis, scratch, message);
    } else if (!is_prepared &&
               !poll(&(struct pollfd){channel->input, POLLIN}, 1, PAUSE_MILLISECONDS)) {
      hover_prepare(&(Question){analysis, scratch});
      is_prepared = true;
    } else if (!channel_fill(channel)) {
      return NULL;
    }
  }
}

void analysis_run(Analysis *analysis) {
  pthread_t thread;
  if (thread_start(&thread, thread_stack_size(), work, analysis))
    pthread_join(thread, NULL);
  _exit(0);
}
