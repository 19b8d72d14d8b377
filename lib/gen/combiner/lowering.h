// Turns a MirRule into rules of the match table: one for each variant, and for each opcode of a
// wip_match_opcode.
#pragma once

#include "mir.h"

#include "ctblgen/gen/match_table.h"

// What the combiners of one run share. Each lists the C++ of those before it too.
typedef struct Combiners {
  const Job *job;
  GiSteps *steps;
  Table predicates, actions; // The distinct pieces of C++. Piece N is named GICombinerN.
  uint32_t rule_count;       // Of all match tables so far.
} Combiners;

// One rule of the match table in the making.
typedef struct Lowering {
  Combiners *combiners;
  Arena *scratch;
  const MirRule *rule;
  uint32_t variant;
  bool is_first; // Of the MirRule's, so that a warning is given once.
  // From each name that C++ may use as ${name} to the expression for it. As in llvm-tblgen, a name
  // keeps the meaning that it had in the first variant.
  Table *variables;
  GiDraft *draft;
} Lowering;

void combiner_add_rule(Combiners *combiners, GiTable *table, Arena *scratch, const MirRule *rule);
// Adds the actions of a rule that does not apply only C++, or of any if C++ is not fused.
void combiner_apply_patterns(const Lowering *lowering);

// The LLT of a value type.
GiType combiner_value_type(const Lowering *lowering, const MirType *type);
// Stops at a pattern that no operand leads to.
_Noreturn void combiner_unreachable(const Record *owner, const MirPattern *pattern);

// Gives a name a meaning, unless it has one.
void combiner_declare(Arena *arena, Table *variables, const char *name, const char *expression);
// Checks C++ on the root instruction.
void combiner_check_code(const Lowering *lowering, const Table *variables, const char *code);
// Runs C++ as an action of its own.
void combiner_run_code(const Lowering *lowering, const char *code);
// Ends the rule with one action that has its match data and all its C++.
void combiner_fuse_code(const Lowering *lowering);
// What the enumerators of actions begin with.
const char *combiner_action_prefix(const Release *release);
