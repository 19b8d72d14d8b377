// What the driver and the generators know of each other. A generator does not know which reader
// ran: it declares what it needs of the records, and the driver routes by that.
#pragma once

#include "ctblgen/target/target.h"

typedef enum OptionKind { OPTION_FLAG, OPTION_NUMBER, OPTION_TEXT } OptionKind;

typedef struct Option {
  const char *name; // Without a dash.
  OptionKind kind;
  const char *preset; // The value when the option is not given; "0" or "1" for a flag.
  const char *help;
  ReleaseSet absent; // The releases whose llvm-tblgen has no such option.
} Option;

typedef struct Job Job;

typedef struct Generator {
  const char *name;     // The action, without a dash.
  const char *argument; // For an action written -name=ARGUMENT, what --help calls it; else NULL.
  const char *help;
  void (*run)(Job *job);
  const Option *options; // Ends with a zeroed option; may be NULL.
  RecordFacts needs;     // What the records must know, or the output could be wrong.
  RecordFacts wants;     // What to provide if the route can; the generator checks for itself.
  ReleaseSet verified;   // The releases whose llvm-tblgen it has been held against.
  ReleaseSet absent;     // The releases whose llvm-tblgen has no such action.
  bool is_own;           // llvm-tblgen has no such action.
  bool streams;          // It cannot fail once it has begun to write.
  bool needs_trace;      // It asks `Job.trace`, and so runs by itself, after the others.
} Generator;

extern const Generator *const generators[];
extern const size_t generator_count;

typedef struct Setting {
  const char *name;
  const char *value;
} Setting;

typedef struct SideFile {
  const char *suffix;
  Out *out;
} SideFile;

// One output of a run.
struct Job {
  const Generator *generator;
  const char *argument;  // See `Generator.argument`.
  Vec(Setting) settings; // The generator's options that were given, already checked.
  Target *target;
  const Records *records;
  const Release *release;
  struct Trace *trace; // See ctblgen/read/trace.h; NULL unless the generator needs it.
  Arena *arena;
  Out *out;
  const char *input_path;  // As given; "-" for standard input.
  const char *output_path; // As given; "-" for standard output.
  Vec(SideFile) side_files;
  // If set, gives a new side file a drain, so that it need not be held in memory.
  void (*drain_side_file)(void *context, const SideFile *file);
  void *drain_context;
  // Appends a file that an option names to `contents`. Returns false if it cannot be read.
  bool (*read_file)(Out *contents, const char *path);
  bool long_string_literals;
  bool
      is_check; // Only its diagnostics are wanted, as under -lint, so the output need not be exact.
  bool stable; // Leave out text that changes with line numbers or the numbers of anonymous records.
};

// The value of one of the generator's options: the last one given, or its preset.
const char *job_text(const Job *job, const char *option);
bool job_flag(const Job *job, const char *option);
uint64_t job_number(const Job *job, const char *option);

// Opens a further file, named like the output with `suffix` in place of its extension. On standard
// output the files follow the main one.
Out *job_side_file(Job *job, const char *suffix);
