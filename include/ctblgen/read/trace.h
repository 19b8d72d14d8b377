// What the native reader saw on its way, for -explain-record and the language server: the
// statements, what each name in them meant, and the expansions that made each def. A run keeps a
// trace only on request. It stays usable, as far as it got, after the reader has stopped at an
// error.
//
//   multiclass M<int n> { def _r : C<n>; }
//   foreach i = [1, 2] in defm A#i : M<i>;
//
// The origin of A2_r is three steps, from the outside in: the turn of the loop in which `i` is 2,
// the expansion of the base `M<i>`, and the statement `def _r`. Values are kept as they were
// written, with their variables, and `trace_substitute` works out what they were for one def when
// asked.
#pragma once

#include "ctblgen/read/td.h"
#include "ctblgen/record/node.h"

typedef struct Statement Statement;

typedef enum StatementKind {
  STATEMENT_OTHER, // assert or dump.
  STATEMENT_CLASS,
  STATEMENT_MULTICLASS,
  STATEMENT_DEF,
  STATEMENT_DEFM,
  STATEMENT_DEFSET,
  STATEMENT_DEFTYPE,
  STATEMENT_DEFVAR,
  STATEMENT_FOREACH,
  STATEMENT_IF,
  STATEMENT_ELSE, // It follows its `if`, and has the same place.
  STATEMENT_LET,
  STATEMENT_INSTANCE, // Stands for the `Class<...>` that made an anonymous def.
} StatementKind;

// A class or multiclass that follows the colon of a statement, with its arguments.
typedef struct TracedBase {
  struct TracedBase *next;
  const Statement *user;
  const Statement *definition;
  const Value **arguments; // For NAME, which only a multiclass has here, and then each parameter.
  Loc loc;                 // That of the name.
} TracedBase;

// The declaration of a field, or a `let` of it.
typedef struct TracedSetting {
  struct TracedSetting *next;
  const Statement *statement;
  const char *field;
  const Type *declared; // The type, if this is a declaration.
  const Value *value;   // NULL for a declaration without one.
  const char *mode;     // "append" or "prepend" for a `let` that adds to the value, or else NULL.
  IndexVec bits; // Where each bit of the value goes, lowest first; empty for the whole field.
  Loc loc;       // That of the field's name.
} TracedSetting;

struct Statement {
  StatementKind kind;
  Loc loc; // That of its keyword.
  Statement *parent, *first_child, *next;
  const ParameterList *template; // What a class or multiclass defines.
  TracedBase *bases;             // In the order of the source.
  TracedSetting *settings;       // Likewise.
  // Its own mentions, without those of the statements inside it, as a range of `trace_mentions`.
  uint32_t first_mention, end_mention;
};

typedef enum VariableKind {
  VARIABLE_DEFVAR, // From `defvar` or `defset`.
  VARIABLE_PARAMETER,
  VARIABLE_LOOP,
  VARIABLE_OPERATOR, // Of !foreach, !filter or !foldl.
  VARIABLE_TYPE,     // From `deftype`; it has no value.
} VariableKind;

typedef struct TracedVariable {
  const char *name;
  VariableKind kind;
  Loc loc;            // That of the name in its definition; NO_LOC for NAME.
  const Value *value; // What the name stands for, which for a parameter is a Variable.
  const Statement *statement;
} TracedVariable;

typedef enum MentionKind {
  MENTION_TEMPLATE, // A class or multiclass.
  MENTION_DEF,
  MENTION_VARIABLE,
  MENTION_FIELD,  // A field of the records that `Mention.statement` makes.
  MENTION_MEMBER, // A field of another value, as in `vti.Vector`.
  MENTION_CAST,   // `!cast<Class>(...)`, which may name a different def each time.
} MentionKind;

// A name in the source, and what it meant there.
typedef struct Mention {
  Loc loc;
  MentionKind kind;
  const char *name; // NULL for MENTION_CAST.
  const Statement *statement;
  union {
    const ParameterList *template;
    const Record *def;
    const TracedVariable *variable;
    const Value *value; // For a member, what comes before the dot; for a cast, its result.
  };
} Mention;

typedef Vec(Mention) MentionVec;

// The value that a loop's variable had.
typedef struct Turn {
  const struct Turn *outer;
  const Symbol *name;
  const Value *value;
  Loc loop; // The place of the `foreach`.
} Turn;

// A step in the making of a def. Each but the innermost substituted the arguments of a multiclass,
// the variables of loops, or both.
typedef struct Origin {
  const struct Origin *inner; // The step before.
  const Statement *statement; // The `def`, which all the steps of a def share.
  const TracedBase *base;     // The multiclass that was expanded, or NULL.
  const Turn *turns;          // From the innermost loop outwards.
} Origin;

// Whether the reader came to the end of the input, even if it passed over statements on the way.
bool trace_is_whole(const Trace *trace);
// The first statement at the top level.
const Statement *trace_statements(const Trace *trace);
MentionVec trace_mentions(const Trace *trace);
// Every def, in the order in which they were finished.
RecordList trace_defs(const Trace *trace);
// The last step that made a def.
const Origin *trace_origin(const Trace *trace, const Record *def);

// These give NULL if there is none.
const Statement *trace_definition(const Trace *trace, const ParameterList *template);
const Statement *trace_class(const Trace *trace, const char *name);
const Statement *trace_multiclass(const Trace *trace, const char *name);
const TracedVariable *trace_global(const Trace *trace, const char *name);

// Whether the release that was read for has an operator, with a spelling.
bool trace_has_operator(const Trace *trace, Operator op);
// The source text at a place, up to the end of its file.
const char *trace_text(const Trace *trace, Loc loc);

// One step of evaluation. The template and the turns may be NULL.
typedef struct Substitution {
  const ParameterList *template;
  const Value *const *arguments; // For NAME, which may be NULL, and then for each parameter.
  const Turn *turns;
  bool is_last; // Look up the defs that !cast names, too.
} Substitution;

// Gives the value as it was if it cannot be evaluated. This adds values, and at times anonymous
// defs, to the records: no other thread may use them meanwhile, and no generator afterwards. It
// needs a stack of POOL_STACK_SIZE.
const Value *trace_substitute(Trace *trace, const Value *value, const Substitution *step);
