// The command line: llvm-tblgen's, with several actions in one run and a few options of our own.
#pragma once

#include "ctblgen/gen/generator.h"
#include "report.h"

// One action, with the options and the files that it owns.
typedef struct Request {
  const char *action;         // Without a dash.
  const Generator *generator; // NULL if ctblgen has no such action.
  const char *argument;       // See `Generator.argument`.
  Vec(Setting) settings;      // The generator's options that were given.
  TextVec words;              // The action and its options, as they were written.
  const char *unknown_option; // The first option that no generator takes, or NULL.
  const char *output_path;    // "-" for standard output.
  const char *depfile_path;   // NULL if none was asked for. Requests may share one.
} Request;

typedef enum Frontend { FRONTEND_NATIVE, FRONTEND_JSON } Frontend;

typedef struct Command {
  Vec(Request) requests;  // At least one.
  const char *input_path; // "-" for standard input.
  const char *stamp_path; // From --stamp, or NULL.
  TextVec include_dirs;
  TextVec macros;
  TextVec response_paths; // The files that @FILE named.
  TextVec forwarded;      // The actions that --forward names, without dashes, or "all".
  TextVec llvm_words;     // The whole command line, without the options that only ctblgen takes.
  TextVec reading_words;  // The part of it that every run of llvm-tblgen on the input needs.
  Frontend frontend;
  const char *llvm_tblgen; // From --llvm-tblgen, or NULL.
  unsigned llvm_major;     // From --llvm-version, or 0.
  unsigned threads;        // From -j, or 0.
  ReportOptions report;
  bool write_if_changed;
  bool time_phases;
  bool long_string_literals;
  bool stable;
  bool cross_check;
  bool no_forward;
  bool shows_help;
  bool shows_version;
} Command;

// Fills a zeroed command, or stops with an error. `command->report` is usable either way.
void command_parse(Arena *arena, Command *command, int argc, char **argv);

// The option of this name that a generator takes, or NULL. The generator may be NULL.
const Option *generator_option(const Generator *generator, const char *name);
// Returns "; did you mean '-X'?" for a misspelt action or option, or "".
const char *command_hint(Arena *arena, const char *name);
// Whether the name looks like a misspelt action or option that only ctblgen has.
bool command_is_near_own(const char *name);

void command_emit_help(Out *out);
void command_emit_version(Out *out);

// The arguments after the program's name, with each @FILE replaced by the words in that file.
// The files are added to `paths`.
TextVec response_files_expand(Arena *arena, int argc, char **argv, TextVec *paths);
