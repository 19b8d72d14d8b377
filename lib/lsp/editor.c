#include "editor.h"

#include "ctblgen/support/file.h"
#include "ctblgen/support/text.h"
#include "ctblgen/support/uri.h"
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

const char *path_folder(Arena *arena, const char *path) {
  size_t length = (size_t)(path_basename(path) - path);
  return length ? text_copy(arena, path, MAX(length - 1, 1)) : ".";
}

const char *path_resolve(Arena *arena, const char *path) {
  char resolved[PATH_MAX];
  // The longest start of the path that exists is resolved, and the rest is kept.
  const char *start = *path == '/' ? path : text_format(arena, "./%s", path);
  char *head = arena_copy(arena, start, strlen(start) + 1);
  while (!realpath(*head ? head : "/", resolved)) {
    if (!strrchr(head, '/'))
      return path;
    *strrchr(head, '/') = 0;
  }
  const char *rest = start + strlen(head);
  return text_format(arena, "%s%s", *rest && !resolved[1] ? "" : resolved, rest);
}

// A document that is no file, such as untitled:1, gets a path that no file has.
static const char *path_of_uri(Arena *arena, const char *uri) {
  const char *path = uri_to_path(arena, uri);
  return path ? path_resolve(arena, path) : text_format(arena, "/dev/null/%s", uri);
}

static void add_folder(Editor *editor, const char *uri) {
  if (uri)
    vec_push(editor->arena, &editor->folders, path_of_uri(editor->arena, uri));
}

static bool lists(const Json *parent, const char *path, const char *wanted) {
  JsonList items = json_items_at(parent, path);
  vec_each (const Json *const, item, items)
    if (text_equal((*item)->text, wanted))
      return true;
  return false;
}

void editor_initialize(Editor *editor, const Json *parameters) {
  const Json *can = json_at(parameters, "capabilities");
  editor->shows_markdown = lists(can, "textDocument.hover.contentFormat", "markdown");
  editor->nests_symbols =
      json_true_at(can, "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport");
  // The editor lists the encodings that it prefers first.
  JsonList offered = json_items_at(can, "general.positionEncodings");
  for (uint32_t i = offered.count; i--;)
    for (PositionEncoding encoding = 0; encoding < ENCODING_COUNT; encoding++)
      if (text_equal(offered.items[i]->text, encoding_names[encoding]))
        editor->encoding = encoding;

  JsonList folders = json_items_at(parameters, "workspaceFolders");
  vec_each (const Json *const, folder, folders)
    add_folder(editor, json_text_at(*folder, "uri"));
  if (!editor->folders.count)
    add_folder(editor, json_text_at(parameters, "rootUri"));
  const char *root = json_text_at(parameters, "rootPath");
  if (!editor->folders.count)
    vec_push(editor->arena, &editor->folders, path_resolve(editor->arena, root ? root : "."));
}

void editor_change_folders(Editor *editor, Arena *scratch, const Json *event) {
  JsonList removed = json_items_at(event, "removed"), added = json_items_at(event, "added");
  vec_each (const Json *const, folder, removed) {
    const char *uri = json_text_at(*folder, "uri");
    for (uint32_t i = editor->folders.count; uri && i--;)
      if (text_equal(editor->folders.items[i], path_of_uri(scratch, uri)))
        vec_remove(&editor->folders, i);
  }
  vec_each (const Json *const, folder, added)
    add_folder(editor, json_text_at(*folder, "uri"));
}

Document *editor_document_at(const Editor *editor, const char *path) {
  vec_each (Document *const, document, editor->documents)
    if (text_equal((*document)->path, path))
      return *document;
  return NULL;
}

Document *editor_document(const Editor *editor, Arena *scratch, const char *uri) {
  if (!uri)
    return NULL;
  vec_each (Document *const, document, editor->documents)
    if (text_equal((*document)->uri, uri))
      return *document;
  return editor_document_at(editor, path_of_uri(scratch, uri));
}

Document *editor_open(Editor *editor, Arena *scratch, const Json *item) {
  const char *uri = json_text_at(item, "uri");
  if (!uri || !json_text_at(item, "text"))
    return NULL;
  Document *document = editor_document(editor, scratch, uri);
  if (!document) {
    Arena *arena = arena_create(NULL);
    document = arena_new(arena, Document);
    *document = (Document){arena, text_format(arena, "%s", uri), path_of_uri(arena, uri), {arena}};
    vec_push(editor->arena, &editor->documents, document);
  }
  document->version = json_count_at(item, "version");
  editor_change(editor, scratch, document, item);
  return document;
}

Lines editor_lines(const Editor *editor, Arena *arena, Document *document) {
  return lines_of(arena, out_string(&document->text), document->text.length, editor->encoding);
}

void editor_change(Editor *editor, Arena *scratch, Document *document, const Json *change) {
  Out *text = &document->text;
  const Json *added = json_at(change, "text"), *range = json_at(change, "range");
  int64_t start = 0, end = (int64_t)text->length;
  if (range && range->kind != JSON_NULL) {
    Lines lines = editor_lines(editor, scratch, document);
    start = lines_offset(&lines, json_at(range, "start"));
    end = lines_offset(&lines, json_at(range, "end"));
  }
  if (!json_text_at(change, "text") || start < 0 || end < start)
    return;
  size_t rest = text->length - (size_t)end;
  out_extend(text, added->length);
  memmove(text->data + start + added->length, text->data + end, rest);
  memcpy(text->data + start, added->text, added->length);
  text->length -= (size_t)(end - start);
  document->revision = ++editor->revision;
  document->saved_stamp = NULL;
}

void editor_close(Editor *editor, Document *document) {
  uint32_t index = 0;
  while (editor->documents.items[index] != document)
    index++;
  vec_remove(&editor->documents, index);
  arena_destroy(document->arena);
}

static const char *file_stamp(Arena *arena, const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return "missing";
  return text_format(arena, "%llx %llx %llx.%lx", (unsigned long long)status.st_ino,
                     (unsigned long long)status.st_size, (unsigned long long)status.st_ctim.tv_sec,
                     (unsigned long)status.st_ctim.tv_nsec);
}

void editor_compare_with_file(Arena *scratch, Document *document) {
  const char *stamp = file_stamp(document->arena, document->path);
  Out saved = {.arena = scratch};
  if (file_is_regular(document->path) && file_read(&saved, document->path) &&
      saved.length == document->text.length &&
      !memcmp(out_string(&saved), out_string(&document->text), saved.length))
    document->saved_stamp = stamp;
}

const char *editor_stamp(const Editor *editor, Arena *arena, const char *path) {
  const Document *document = editor_document_at(editor, path);
  if (!document)
    return file_stamp(arena, path);
  return document->saved_stamp
             ? document->saved_stamp
             : text_format(arena, "revision %llu", (unsigned long long)document->revision);
}
