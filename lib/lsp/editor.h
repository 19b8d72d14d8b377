// What the server knows of the editor: what it can show, and the documents that it has open. Each
// analysis inherits a copy.
#pragma once

#include "position.h"

typedef struct Document {
  Arena *arena; // A root, which holds the document.
  const char *uri;
  const char *path; // As `path_resolve` gives it.
  Out text;
  int64_t version;         // The editor's number for this text, or -1.
  uint64_t revision;       // The server's, which no other text of any document has.
  const char *saved_stamp; // The file's stamp, if the text is as it was opened from there.
  uint64_t published;      // The revision whose diagnostics were sent last.
  struct Project *project; // The description that it is analysed in.
} Document;

typedef struct Editor {
  Arena *arena;
  PositionEncoding encoding;
  bool shows_markdown;
  bool nests_symbols;
  TextVec folders; // Those of its workspace.
  Vec(Document *) documents;
  uint64_t revision; // That of the last change to any document.
} Editor;

// Takes note of the parameters of `initialize`.
void editor_initialize(Editor *editor, const Json *parameters);
// Likewise for the event of workspace/didChangeWorkspaceFolders.
void editor_change_folders(Editor *editor, Arena *scratch, const Json *event);

// These give NULL if no such document is open.
Document *editor_document(const Editor *editor, Arena *scratch, const char *uri);
Document *editor_document_at(const Editor *editor, const char *path);

// Opens a document, or replaces its text. `item` has a "uri" and a "text", or else this gives NULL.
Document *editor_open(Editor *editor, Arena *scratch, const Json *item);
// Notes whether a document just opened is the same as its file, and so needs no new analysis.
void editor_compare_with_file(Arena *scratch, Document *document);
// Applies one of the `contentChanges` of textDocument/didChange.
void editor_change(Editor *editor, Arena *scratch, Document *document, const Json *change);
void editor_close(Editor *editor, Document *document);

Lines editor_lines(const Editor *editor, Arena *arena, Document *document);
// A text that changes whenever the contents of a file do, in the editor or else on disk.
const char *editor_stamp(const Editor *editor, Arena *arena, const char *path);

// The absolute path without symbolic links, by which a file is told from others. It need not exist.
const char *path_resolve(Arena *arena, const char *path);
// The part of an absolute path before its last slash.
const char *path_folder(Arena *arena, const char *path);
