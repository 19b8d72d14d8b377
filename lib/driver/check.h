// Runs -lint in memory, for the language server, by the same steps and under the same warning
// options as on the command line.
#pragma once

#include "command.h"

typedef struct CheckOptions {
  TextVec words;        // A command line without an action. The first word is the program.
  const char *top;      // Takes the place of its input.
  TextVec include_dirs; // Follow its own.
  SourceSubstitute *substitute;
  void *substitute_context;
} CheckOptions;

typedef struct Checked {
  const Report *report; // Nothing in it has been printed.
  struct Trace *trace;  // It has no records if the input could not be opened.
  void *run;            // The driver's.
} Checked;

// A description without a Target is only read. Nothing is ever freed, so this is for a process of
// its own. It needs a stack of POOL_STACK_SIZE.
Checked check_description(Arena *arena, const CheckOptions *options);
// A job that asks one of the -explain queries about the same records, and shares their model.
Job check_job(const Checked *checked, const Generator *generator, const char *argument, Out *out);

// Parses the language server's words as `check_description` will, so that a mistake shows at once.
// Returns false after printing it.
bool check_parse_words(Arena *arena, TextVec words, Command *command);
