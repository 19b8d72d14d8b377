#include "ctblgen/explain/wording.h"

#include "ctblgen/support/text.h"

enum { LONGEST_WORDING = 100 };

Quote quote_at(const Trace *trace, Loc loc, const char *stops) {
  const char *text = trace_text(trace, loc);
  Excerpt excerpt = scan_expression(text, stops);
  return (Quote){loc + (Loc)(excerpt.start - text), excerpt};
}

static Lexeme token_after(Quote quote) {
  return scan_next(quote.text.end);
}

// The expression after the token that ends another.
static Quote quote_next(const Trace *trace, Quote quote, const char *stops) {
  return quote_at(trace, quote.loc + (Loc)(token_after(quote).end - quote.text.start), stops);
}

Quote quote_after_equals(const Trace *trace, Loc loc) {
  Quote name = quote_at(trace, loc, "=");
  return token_after(name).kind == '=' ? quote_next(trace, name, "") : (Quote){0};
}

Quote quote_argument(const Trace *trace, const TracedBase *base, uint32_t index) {
  const char *name = base->definition->template->parameters.items[index].name->text;
  Quote quote = quote_at(trace, base->loc, "<{");
  for (uint32_t i = 0; token_after(quote).kind == (i ? ',' : '<'); i++) {
    quote = quote_next(trace, quote, "=");
    bool is_named = token_after(quote).kind == '=';
    bool is_wanted = is_named ? lexeme_is(scan_next(quote.text.start), name) : i == index;
    if (is_named)
      quote = quote_next(trace, quote, "");
    if (is_wanted && quote.text.start != quote.text.end)
      return quote;
  }
  return (Quote){0};
}

Quote quote_subject(const Trace *trace, const Statement *statement) {
  Lexeme keyword = scan_next(trace_text(trace, statement->loc));
  Loc loc = statement->loc + (Loc)(keyword.end - keyword.start);
  if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_ELSE)
    return quote_at(trace, loc, "");
  return quote_at(trace, loc, statement->template ? ":{<" : ":{=");
}

const char *excerpt_wording(Arena *arena, Excerpt excerpt) {
  Out out = {.arena = arena};
  for (const char *at = excerpt.start; at < excerpt.end;) {
    Lexeme token = scan_next(at);
    if (token.start != at)
      out_char(&out, ' ');
    out_bytes(&out, token.start, (size_t)(token.end - token.start));
    at = token.end;
  }
  return out_string(&out);
}

const char *statement_keyword(const Statement *statement) {
  static const char *const keywords[] = {
      [STATEMENT_OTHER] = "statement",
      [STATEMENT_CLASS] = "class",
      [STATEMENT_MULTICLASS] = "multiclass",
      [STATEMENT_DEF] = "def",
      [STATEMENT_DEFM] = "defm",
      [STATEMENT_DEFSET] = "defset",
      [STATEMENT_DEFTYPE] = "deftype",
      [STATEMENT_DEFVAR] = "defvar",
      [STATEMENT_FOREACH] = "foreach",
      [STATEMENT_IF] = "if",
      [STATEMENT_ELSE] = "else of if",
      [STATEMENT_LET] = "let",
      [STATEMENT_INSTANCE] = "value",
  };
  return keywords[statement->kind];
}

const char *statement_wording(Arena *arena, const Trace *trace, const Statement *statement) {
  const char *keyword = statement_keyword(statement);
  if (statement->kind == STATEMENT_INSTANCE)
    return text_format(arena, "%s %s<...>", keyword,
                       statement->bases->definition->template->name->text);
  const char *subject = statement->kind == STATEMENT_LET
                            ? ""
                            : excerpt_wording(arena, quote_subject(trace, statement).text);
  return text_format(arena, "%s%s%s", keyword, *subject ? " " : "", subject);
}

static bool is_known(Bit bit) {
  return bit.kind == BIT_ZERO || bit.kind == BIT_ONE;
}

// Whether a bit belongs to the same run as the one above it.
static bool continues(Bit above, Bit bit) {
  if (above.kind != BIT_SYMBOLIC || bit.kind != BIT_SYMBOLIC)
    return is_known(above) ? is_known(bit) : above.kind == bit.kind;
  return above.source == bit.source && bit.index != BIT_WHOLE && above.index == bit.index + 1;
}

static void emit_run(Out *out, const Value *bits, uint32_t high, uint32_t low) {
  Bit first = bits_at(bits, high);
  if (first.kind != BIT_SYMBOLIC) {
    out_text(out, is_known(first) ? "0b" : "");
    for (uint32_t i = high + 1; i-- > low;)
      out_char(out, !is_known(first) ? '?' : bits_at(bits, i).kind == BIT_ONE ? '1' : '0');
    return;
  }
  value_emit(out, first.source);
  if (high != low)
    out_printf(out, "{%u-%u}", first.index, first.index - (high - low));
  else if (first.index != BIT_WHOLE)
    out_printf(out, "{%u}", first.index);
}

const char *bits_wording(Arena *arena, const Value *bits, uint32_t high, uint32_t low) {
  Out out = {.arena = arena};
  uint32_t runs = 0;
  for (uint32_t end = high + 1, last; end > low; end = last) {
    for (last = end - 1; last > low && continues(bits_at(bits, last), bits_at(bits, last - 1));)
      last--;
    out_text(&out, runs++ ? ", " : "");
    emit_run(&out, bits, end - 1, last);
  }
  if (runs > 1)
    return text_format(arena, "{ %s }", out_string(&out));
  return bits_at(bits, low).kind == BIT_UNSET ? "?" : out_string(&out);
}

const char *value_wording(Arena *arena, const Value *value) {
  return value->kind == VALUE_BITS && bits_width(value)
             ? bits_wording(arena, value, bits_width(value) - 1, 0)
             : value_to_text(arena, value);
}

const char *type_wording(Arena *arena, const Type *type) {
  Out out = {.arena = arena};
  type_emit(&out, type);
  return out_string(&out);
}

const char *wording_shorten(Arena *arena, const char *text) {
  Out out = {.arena = arena};
  bool is_long = strlen(text) > LONGEST_WORDING;
  // The cut must not fall inside a character of UTF-8.
  while (*text && (!is_long || out.length < LONGEST_WORDING - 3 || (*text & 0xc0) == 0x80)) {
    bool is_break = *text == '\n' || *text == '\r';
    out_char(&out, (char)(is_break ? ' ' : *text));
    text += is_break ? strspn(text, " \t\r\n") : 1;
  }
  out_text(&out, *text ? "..." : "");
  return out_string(&out);
}
