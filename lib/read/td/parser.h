// The parser. It evaluates as it reads, since what a name means depends on the defs made so far.
#pragma once

#include "expand.h"
#include "lexer.h"

typedef enum LocalKind { LOCAL_DEFVAR, LOCAL_PARAMETER, LOCAL_LOOP, LOCAL_OPERATOR } LocalKind;

// A meaning that a name has until its block ends.
typedef struct Local {
  Symbol *name;
  const Value *value;
  LocalKind kind;
  uint32_t block;  // How deep its block is.
  uint32_t hidden; // The name's `Meanings.local` outside.
} Local;

// Where the parser is. Each nested construct changes a copy and puts it back.
typedef struct Context {
  uint32_t block;       // How many blocks are open.
  uint32_t local_count; // The sizes of two of the parser's stacks.
  uint32_t let_count;
  Draft *draft;           // The class or def whose text this is, or a stand-in inside an operator.
  uint32_t draft_block;   // The block in which that draft's fields are found.
  bool in_operator;       // Inside !foreach, !filter or !foldl.
  Multiclass *multiclass; // The enclosing one, if any.
  Loop *loop;             // The innermost `foreach` or `if`.
  Defset *defsets;
} Context;

typedef struct Parser {
  Lexer lexer;
  Evaluator evaluator;
  Context context;
  Records *records;
  const Release *release;
  Arena *arena;
  Vec(Local) locals;
  Vec(Assignment) lets;
  Vec(const Value *) values; // A stack for the items of lists and the like.
  Vec(Multiclass *) multiclasses;
  TextVec globals;     // The names of top-level defvars and defsets.
  Symbol *defining;    // What the current top-level statement defines, if that is known.
  Symbol *name_symbol; // NAME.
  uint32_t depth;      // How deep the syntax nests.
  uint32_t failures;   // How many statements have been passed over.
  uint32_t templates;  // How many classes and multiclasses there are.
} Parser;

// The arguments that a class or multiclass is given.
typedef struct Arguments {
  Signature signature;
  uint32_t count;
  const Value *const *items;
} Arguments;

// parser.c: tokens, blocks and names.

static inline int peek(const Parser *parser) {
  return parser->lexer.token.kind;
}

static inline Loc here(const Parser *parser) {
  return parser->lexer.token.loc;
}

static inline bool accept(Parser *parser, int kind) {
  if (peek(parser) != kind)
    return false;
  lexer_next(&parser->lexer);
  return true;
}

// Stops with "expected WANTED, but found ...".
_Noreturn void parser_unexpected(Parser *parser, const char *wanted);

static inline void expect(Parser *parser, int kind, const char *wanted) {
  if (UNLIKELY(!accept(parser, kind)))
    parser_unexpected(parser, wanted);
}

// The current token's name, which is not consumed.
static inline Symbol *peek_name(Parser *parser, const char *wanted) {
  if (UNLIKELY(peek(parser) != TOKEN_NAME))
    parser_unexpected(parser, wanted);
  return parser->lexer.token.symbol;
}

static inline Symbol *expect_name(Parser *parser, const char *wanted) {
  Symbol *name = peek_name(parser, wanted);
  lexer_next(&parser->lexer);
  return name;
}

static inline void nest(Parser *parser) {
  if (UNLIKELY(++parser->depth > MOST_SYNTAX_DEPTH))
    eval_over_limit(&parser->evaluator, "levels of nesting", MOST_SYNTAX_DEPTH);
}

// A stage that binds nothing, for folding what has just been read.
static inline Scope parse_scope(Parser *parser) {
  return (Scope){.evaluator = &parser->evaluator, .draft = parser->context.draft};
}

static inline const Value *apply_now(Parser *parser, Call call) {
  Scope scope = parse_scope(parser);
  return call_apply(&scope, &call);
}

// Opens a block, and saves what `parser_leave_block` needs.
static inline void parser_enter_block(Parser *parser, Context *outside) {
  *outside = parser->context;
  parser->context.block++;
}

void parser_leave_block(Parser *parser, const Context *outside);
// `loc` is where the name is defined, or NO_LOC for NAME.
void parser_add_local(Parser *parser, Symbol *name, const Value *value, LocalKind kind, Loc loc);
// The innermost local meaning of a name, or NULL.
const Local *parser_find_local(const Parser *parser, const Symbol *name);
// What a name means in the enclosing blocks and record, or NULL.
const Value *parser_find_in_blocks(Parser *parser, Symbol *name);
// A def, or a `defvar` or `defset` at the top level, or NULL.
const Value *parser_find_global(const Symbol *name);
// These stop, with a hint, if the name means no such thing.
Class *parser_find_class(Parser *parser, const Symbol *name, Loc loc);
Multiclass *parser_find_multiclass(Parser *parser, const Symbol *name, Loc loc);
_Noreturn void parser_reject_name(Parser *parser, const Symbol *name, Loc loc);

// parse_value.c.

const Type *parse_type(Parser *parser);
// `expected` gives lists their type, and may be NULL. It is not a promise about the result.
const Value *parse_value(Parser *parser, const Type *expected);
// A value in which a word that is no local name stands for itself, as in the name of a def.
const Value *parse_name_value(Parser *parser, const Type *expected);
// Reads `1`, `1...3` or `3-1` into `numbers`. `first` is its first number if that has been read.
void parse_range(Parser *parser, IndexVec *numbers, const Value *first);
// Reads ranges and then `close`, and gives their numbers from the last to the first.
IndexVec parse_bit_list(Parser *parser, int close);
// Moves the values above `base` off the parser's stack, into temporary memory.
const Value *const *parser_pop_values(Parser *parser, uint32_t base);
// The type of a value, which must not be `?`.
const Type *parser_known_type(const Value *value, Loc loc, const char *role);

// parse_suffix.c.

// Reads what follows a value that began at `loc`: fields, bits, slices and pastes.
const Value *parse_suffixes(Parser *parser, const Value *value, Loc loc, const Type *expected,
                            bool is_name);

// parse_arguments.c.

// Reads an optional `<...>` after the name, which is at `loc`, of a class or multiclass. The base
// of a multiclass takes its arguments as they are, without `casts`.
Arguments parse_template_arguments(Parser *parser, const ParameterList *template, Loc loc,
                                   bool casts);
// Reads the `<...>` of a class or multiclass that is being defined, if it is there.
void parse_parameters(Parser *parser, ParameterList *template);
void warn_of_unused_parameters(const ParameterList *template);
// Reads `<...>` after the name of a class, as a value.
const Value *parse_instance(Parser *parser, const Symbol *name, Loc loc);

// parse_operator.c.

const Value *parse_operator(Parser *parser, const Type *expected);

// parse_record.c.

// Reads the field of a `let`, with any `append` or `prepend` before it.
Assignment parse_let_field(Parser *parser);
void parse_class(Parser *parser);
void parse_def(Parser *parser);
void parse_multiclass(Parser *parser);
void parse_defm(Parser *parser);

// parse_statement.c.

void parse_statement(Parser *parser);
// These serve both as statements and inside the body of a class or def.
void parse_defvar(Parser *parser);
void parse_check(Parser *parser);
// Hands an entry to the enclosing loop or multiclass, or else expands or finishes it.
void parser_add_entry(Parser *parser, Entry *entry);

// reader.c.

// Reads statements for as long as there are any.
void parse_statements(Parser *parser);
