// Statements, expressions and values as an answer shows them: on one line, and without comments.
#pragma once

#include "ctblgen/read/scan.h"
#include "ctblgen/read/trace.h"

// A piece of the source, and where it begins.
typedef struct Quote {
  Loc loc; // NO_LOC if there is no such piece.
  Excerpt text;
} Quote;

// The expression that begins at the first token from `loc` on; `stops` is as for `scan_expression`.
Quote quote_at(const Trace *trace, Loc loc, const char *stops);
// What follows the '=' after the name at `loc`, as in a `let`, a `defvar` or a default argument.
Quote quote_after_equals(const Trace *trace, Loc loc);
// The argument that a base gives to one of its template's parameters, counted from 0.
Quote quote_argument(const Trace *trace, const TracedBase *base, uint32_t index);
// What follows a statement's keyword: its name, its loop variable or its condition.
Quote quote_subject(const Trace *trace, const Statement *statement);

const char *excerpt_wording(Arena *arena, Excerpt excerpt);
// Such as "class RVInst", "defm NAME#_rr", "def" or "let".
const char *statement_wording(Arena *arena, const Trace *trace, const Statement *statement);
const char *statement_keyword(const Statement *statement);
// As `value_to_text`, but bits are gathered into runs: 0b011, or { 0b00, rd{4-0}, ? }.
const char *value_wording(Arena *arena, const Value *value);
// The same for the bits from `high` down to `low`.
const char *bits_wording(Arena *arena, const Value *bits, uint32_t high, uint32_t low);
const char *type_wording(Arena *arena, const Type *type);
// Cuts a long text short, with "...", and turns its line breaks into spaces.
const char *wording_shorten(Arena *arena, const char *text);
