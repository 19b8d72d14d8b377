// Reading a whole description, and going on after a mistake so as to report the next.
#include "observer.h"

// Reading ends after this many statements have failed.
enum { MOST_FAILURES = 20 };

// Where a statement began, so that it can be passed over.
typedef struct Attempt {
  Parser *parser;
  Loc first; // The place of its first token,
  int kind;  // and that token's kind.
  uint32_t conditionals;
  bool is_over; // No statement is left in the block.
} Attempt;

static void attempt_statements(void *context) {
  Attempt *attempt = context;
  Parser *parser = attempt->parser;
  while (token_begins_statement(peek(parser))) {
    attempt->first = parser->lexer.token.loc;
    attempt->kind = peek(parser);
    attempt->conditionals = parser->lexer.conditionals.count;
    parser->defining = NULL;
    parse_statement(parser);
  }
  attempt->is_over = true;
}

// Moves from the first token of a statement to the first of the next. Returns false if the
// statement seems to have no end.
static bool skip_statement(Parser *parser) {
  int braces = 0;
  for (;;) {
    int kind = peek(parser);
    braces += (kind == '{') - (kind == '}');
    if (kind == TOKEN_END || braces < 0)
      return false;
    lexer_next(&parser->lexer);
    int next = peek(parser);
    if (!braces && (kind == ';' || kind == '}') &&
        (token_begins_statement(next) || next == '}' || next == TOKEN_END))
      return true;
  }
}

// A statement can be read again only if the lexer is still in its file and preprocessor state.
static bool recover(Parser *parser, const Attempt *attempt) {
  Lexer *lexer = &parser->lexer;
  if (lexer->is_lost || parser->evaluator.is_exhausted || ++parser->failures >= MOST_FAILURES ||
      attempt->first < lexer->start || attempt->first > lexer_loc(lexer, lexer->end) ||
      attempt->conditionals != lexer->conditionals.count)
    return false;
  if (parser->defining)
    symbol_meanings(parser->records, parser->defining)->is_broken = true;
  // A defm, a loop or a block would have made defs whose names are not known.
  int kind = attempt->kind;
  parser->evaluator.lacks_defs |= kind == KEYWORD_DEFM || kind == KEYWORD_DEFSET ||
                                  kind == KEYWORD_FOREACH || kind == KEYWORD_IF ||
                                  (kind == KEYWORD_LET && !parser->defining);
  parser->values.count = 0;
  parser->evaluator.finishing = NULL;
  parser->evaluator.instance_depth = parser->evaluator.argument_depth = 0;
  lexer->at = lexer->text + (attempt->first - lexer->start);
  lexer_next(lexer);
  return skip_statement(parser);
}

void parse_statements(Parser *parser) {
  // The statements of a multiclass or loop fail together.
  if (parser->context.multiclass || parser->context.loop) {
    while (token_begins_statement(peek(parser)))
      parse_statement(parser);
    return;
  }
  Context context = parser->context;
  for (uint32_t depth = parser->depth;; parser->depth = depth) {
    Attempt attempt = {parser};
    diag_try(attempt_statements, &attempt);
    if (attempt.is_over)
      return;
    parser_leave_block(parser, &context);
    if (!recover(parser, &attempt)) {
      parser->lexer.is_lost = true;
      diag_stop();
    }
  }
}

static void read_file(void *context) {
  Parser *parser = context;
  lexer_next(&parser->lexer);
  parse_statements(parser);
  if (peek(parser) != TOKEN_END)
    parse_statement(parser);
}

Records *td_read(const TdOptions *options) {
  Records *records = records_create(options->arena, options->sources);
  Arena *arena = arena_create(options->arena);
  Parser *parser = arena_new(arena, Parser);
  parser->records = records;
  parser->release = options->release;
  parser->arena = arena;
  parser->name_symbol = symbol_intern(records, "NAME", 4);
  evaluator_init(&parser->evaluator, records, options->release, arena);
  parser->evaluator.here = &parser->lexer.token.loc;
  parser->evaluator.keeps_overrides = options->wants & RECORDS_OVERRIDES;
  parser->evaluator.trace = options->trace;
  OBSERVE(&parser->evaluator, observe_start(parser));
  lexer_init(&parser->lexer, records, options, arena);
  bool passed = diag_try(read_file, parser);
  OBSERVE(&parser->evaluator, observe_end(parser));
  if (!passed)
    diag_stop();
  if (!options->trace) {
    arena_reset(arena);
    records_end_making(records);
  }
  records_freeze(records, RECORDS_ORDER | RECORDS_FIELD_ORDER | RECORDS_TYPES |
                              (options->wants & RECORDS_OVERRIDES));
  return records;
}
