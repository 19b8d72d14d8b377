// The requests that the server answers itself, from the text of a document alone.
#pragma once

#include "editor.h"

// symbols.c: the result of textDocument/documentSymbol.
void document_symbols_put(const Editor *editor, Arena *arena, Document *document, JsonWriter *json);

// quick_fix.c: the result of textDocument/codeAction.
void quick_fixes_put(const Editor *editor, Arena *arena, Document *document, const Json *parameters,
                     JsonWriter *json);
