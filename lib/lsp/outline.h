// The statements of one text, found without reading anything else and whatever mistakes it has.
// This gives a document's symbols, and tells completion where the cursor is.
#pragma once

#include "ctblgen/read/scan.h"
#include "ctblgen/support/vec.h"

typedef enum ItemKind {
  ITEM_FILE,
  ITEM_CLASS,
  ITEM_MULTICLASS,
  ITEM_DEF,
  ITEM_DEFM,
  ITEM_DEFSET,
  ITEM_DEFTYPE,
  ITEM_DEFVAR,
  ITEM_FOREACH,
  ITEM_IF,
  ITEM_LET, // The statement, or one in a body.
  ITEM_CHECK,
  ITEM_FIELD,
  ITEM_PARAMETER,
} ItemKind;

typedef struct OutlineItem {
  ItemKind kind;
  Excerpt whole;
  Excerpt name;      // Empty if it has none.
  Vec(Lexeme) bases; // The names after its colon.
  bool has_colon;
  struct OutlineItem *parent;
  Vec(struct OutlineItem *) children;
} OutlineItem;

typedef struct Outline {
  OutlineItem *file;
  // The innermost item that the text ends inside, and whether that is before its body.
  const OutlineItem *unfinished;
  bool ends_in_head;
} Outline;

Outline outline_of(Arena *arena, const char *text);

static inline bool item_has_fields(const OutlineItem *item) {
  return item->kind == ITEM_CLASS || item->kind == ITEM_DEF;
}
