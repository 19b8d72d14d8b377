// The hooks with which the reader fills a Trace (ctblgen/read/trace.h). Each is called through
// OBSERVE, so a run without a trace pays one test of a pointer. No hook changes what is read.
#pragma once

#include "parser.h"

#define OBSERVE(evaluator, call) (UNLIKELY((evaluator)->trace) ? (call) : (void)0)

// The start and the end of the reading. The reader's own arena then has to last.
void observe_start(Parser *parser);
void observe_end(Parser *parser);

// Syntax. Each of these concerns the statement that began last.

// At the keyword of any statement, once `parser->depth` counts it.
void observe_statement(Parser *parser);
void observe_else(Parser *parser);
// A class or multiclass after a colon, with a value for each parameter from `arguments[1]` on.
void observe_base(Parser *parser, const ParameterList *template, const Value *const *arguments,
                  Loc loc);
void observe_declaration(Parser *parser, const Field *field);
// The value that the field just declared starts with.
void observe_initializer(Parser *parser, const Value *value);
// A `let`, in a body or as a statement.
void observe_let(Parser *parser, const Assignment *let);

// Names that are defined. For a loop or an operator, `loc` is that of its keyword.

void observe_local(Parser *parser, const Local *local, Loc loc);
// A `defvar` or `defset` at the top level, or a `deftype`, whose value is NULL.
void observe_global(Parser *parser, const Symbol *name, const Value *value);

// Names that are used.

void observe_template(Parser *parser, const ParameterList *template, Loc loc);
// A word in a value, before it is looked up. `is_name` is as for `parse_name_value`.
void observe_word(Parser *parser, const Symbol *name, Loc loc, bool is_name);
// These two are called at the name.
void observe_type(Parser *parser, const Symbol *name);
void observe_member(Parser *parser, const Value *owner, const Symbol *name);
void observe_named_argument(Parser *parser, const Parameter *parameter, Loc loc);
void observe_operator(Parser *parser, Operator op, const Value *result, Loc loc);

// The making of defs. A draft is known by its id, which its record keeps.

// The draft of the current `def` statement.
void observe_def(Parser *parser, const Draft *draft);
// The draft of `Class<...>`, with arguments as for `observe_base`.
void observe_instance(Evaluator *evaluator, const Draft *draft, const Class *class,
                      const Value *const *arguments, Loc loc);
// A turn of the `foreach` at `loc`, whose variable is the scope's innermost binding.
void observe_turn(const Scope *scope, Loc loc);
// A copy in which the scope's variables are substituted. If the scope binds a multiclass's
// parameters, that is the multiclass of the last `observe_base`.
void observe_copy(const Scope *scope, const Draft *draft, const Draft *copy);
