// The tables that drive an llvm::Automaton.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/target/automaton.h"

// Writes NAMETransitionInfo, the struct NAMETransition and the array NAMETransitions. `actions` has
// the C++ for each action; if it is NULL, they are written as numbers.
void emit_automaton_tables(const Job *job, const Automaton *automaton, const char *name,
                           const char *action_type, const char *const *actions);
