// Writes MCInstPredicates and MCStatements as C++ about an instruction named MI.
#pragma once

#include "ctblgen/record/record.h"
#include "ctblgen/release/release.h"

typedef struct PredicatePrinter {
  Out *out;
  const Release *release;
  const char *target_name;
  bool for_mc;     // MI is an MCInst rather than a MachineInstr.
  bool by_pointer; // MI is a pointer rather than a reference.
  // The current depth, in steps of two spaces. In some releases a switch leaves it deeper than it
  // was, which shows in all that follows, so use one printer for a whole run of functions.
  unsigned indent;
  unsigned nesting; // Private.
} PredicatePrinter;

// Starts a line at the current depth.
void mc_emit_indent(const PredicatePrinter *printer);
// These begin at the current column and do not end their last line.
void mc_emit_predicate(PredicatePrinter *printer, const Record *predicate);
void mc_emit_negation(PredicatePrinter *printer, const Record *predicate);
void mc_emit_statement(PredicatePrinter *printer, const Record *statement);
