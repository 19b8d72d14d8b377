// A statement is a head, such as `def X : C<1>` or `let a = 1 in`, and perhaps a body. A head that
// is half typed ends at the next keyword that begins a statement, so one mistake spoils one item.
#include "outline.h"

// Blocks that nest deeper than this are taken to follow each other.
enum { MOST_DEPTH = 50 };

typedef struct Outliner {
  Arena *arena;
  Lexeme token;
  const char *consumed; // The end of the token before.
  Outline outline;
} Outliner;

static void advance(Outliner *outliner) {
  outliner->consumed = outliner->token.end;
  outliner->token = scan_next(outliner->token.end);
}

static bool accept(Outliner *outliner, int kind) {
  bool is_there = outliner->token.kind == kind;
  if (is_there)
    advance(outliner);
  return is_there;
}

// What a token begins, or ITEM_FILE if it is no keyword of a statement.
static ItemKind kind_begun_by(Lexeme token) {
  static const struct {
    const char *keyword;
    ItemKind kind;
  } keywords[] = {
      {"def", ITEM_DEF},         {"let", ITEM_LET},         {"defm", ITEM_DEFM},
      {"class", ITEM_CLASS},     {"defvar", ITEM_DEFVAR},   {"multiclass", ITEM_MULTICLASS},
      {"foreach", ITEM_FOREACH}, {"if", ITEM_IF},           {"else", ITEM_IF},
      {"defset", ITEM_DEFSET},   {"deftype", ITEM_DEFTYPE}, {"assert", ITEM_CHECK},
      {"dump", ITEM_CHECK},
  };
  for (size_t i = 0; i < COUNT_OF(keywords); i++)
    if (lexeme_is(token, keywords[i].keyword))
      return keywords[i].kind;
  return ITEM_FILE;
}

static OutlineItem *add_item(Outliner *outliner, OutlineItem *parent, ItemKind kind) {
  Excerpt token = {outliner->token.start, outliner->token.end};
  OutlineItem *item = arena_new(outliner->arena, OutlineItem);
  *item = (OutlineItem){kind, token, {token.start, token.start}, .parent = parent};
  vec_push(outliner->arena, &parent->children, item);
  return item;
}

static void note_end(Outliner *outliner, const OutlineItem *item, bool in_head) {
  if (outliner->token.kind == LEXEME_END && !outliner->outline.unfinished) {
    outliner->outline.unfinished = item;
    outliner->outline.ends_in_head = in_head;
  }
}

static bool is_template(const OutlineItem *item) {
  return item->kind == ITEM_CLASS || item->kind == ITEM_MULTICLASS;
}

static bool ends_head(const OutlineItem *item, Lexeme token, unsigned depth) {
  if (token.kind == LEXEME_END || token.kind == ';' || kind_begun_by(token) != ITEM_FILE ||
      lexeme_is(token, "in") || lexeme_is(token, "then"))
    return true;
  bool has_braces = is_template(item) || item->kind == ITEM_DEF || item->kind == ITEM_DEFSET;
  return !depth && (token.kind == '}' || (token.kind == '{' && has_braces));
}

// Takes the current token for a name, a parameter or a base if it is one. `previous` is the kind of
// the token before, and `has_value` tells whether an '=' has come.
static void note_token(Outliner *outliner, OutlineItem *item, int previous, unsigned depth,
                       bool has_value) {
  Lexeme token = outliner->token;
  Excerpt text = {token.start, token.end};
  bool is_word = token.kind == LEXEME_WORD;
  if (item->has_colon) {
    if (is_word && !depth && (previous == ':' || previous == ','))
      vec_push(outliner->arena, &item->bases, token);
  } else if (item->kind == ITEM_DEF || item->kind == ITEM_DEFM) {
    item->name =
        (Excerpt){item->name.start == item->name.end ? text.start : item->name.start, text.end};
  } else if (is_word && !depth && !has_value) {
    item->name = text;
  } else if (is_word && depth == 1 && is_template(item) &&
             (previous == LEXEME_WORD || previous == '>')) {
    add_item(outliner, item, ITEM_PARAMETER)->name = text;
  }
}

static void read_head(Outliner *outliner, OutlineItem *item) {
  bool has_value = false;
  int previous = 0;
  for (unsigned depth = 0; !ends_head(item, outliner->token, depth); advance(outliner)) {
    int kind = outliner->token.kind;
    if (kind == ':' && !depth)
      item->has_colon = true;
    else
      note_token(outliner, item, previous, depth, has_value);
    has_value |= kind == '=';
    if (kind == '<' || kind == '(' || kind == '[' || kind == '{')
      depth++;
    else if (kind == '>' || kind == ')' || kind == ']' || kind == '}')
      depth -= depth > 0;
    previous = kind;
  }
  note_end(outliner, item, true);
}

// Reads the body of a class or def, up to its brace or to what must be the next statement.
static void read_members(Outliner *outliner, OutlineItem *record) {
  while (outliner->token.kind != LEXEME_END && outliner->token.kind != '}') {
    ItemKind kind = kind_begun_by(outliner->token);
    if (kind != ITEM_FILE && kind != ITEM_LET && kind != ITEM_DEFVAR && kind != ITEM_CHECK)
      return;
    const char *start = outliner->token.start;
    OutlineItem *member = add_item(outliner, record, kind == ITEM_FILE ? ITEM_FIELD : kind);
    if (kind != ITEM_FILE)
      advance(outliner);
    read_head(outliner, member);
    if (!accept(outliner, ';') && outliner->token.start == start)
      advance(outliner);
    member->whole.end = outliner->consumed;
  }
}

static void read_statements(Outliner *outliner, OutlineItem *parent, unsigned depth);

static void read_statement(Outliner *outliner, OutlineItem *parent, unsigned depth) {
  OutlineItem *item = add_item(outliner, parent, kind_begun_by(outliner->token));
  bool is_else = lexeme_is(outliner->token, "else");
  advance(outliner);
  if (!is_else)
    read_head(outliner, item);
  bool has_keyword = lexeme_is(outliner->token, "in") || lexeme_is(outliner->token, "then");
  if (has_keyword)
    advance(outliner);
  if (depth < MOST_DEPTH && accept(outliner, '{')) {
    if (item_has_fields(item))
      read_members(outliner, item);
    else
      read_statements(outliner, item, depth + 1);
    note_end(outliner, item, false);
    accept(outliner, '}');
  } else if (!has_keyword && !is_else) {
    accept(outliner, ';');
  } else if (depth < MOST_DEPTH && kind_begun_by(outliner->token) != ITEM_FILE) {
    read_statement(outliner, item, depth + 1);
  }
  item->whole.end = outliner->consumed;
}

static void read_statements(Outliner *outliner, OutlineItem *parent, unsigned depth) {
  while (outliner->token.kind != LEXEME_END && !(depth && outliner->token.kind == '}')) {
    if (kind_begun_by(outliner->token) == ITEM_FILE)
      advance(outliner);
    else
      read_statement(outliner, parent, depth);
  }
}

Outline outline_of(Arena *arena, const char *text) {
  Outliner outliner = {arena, scan_next(text), text, {arena_new(arena, OutlineItem)}};
  read_statements(&outliner, outliner.outline.file, 0);
  note_end(&outliner, outliner.outline.file, false);
  return outliner.outline;
}
