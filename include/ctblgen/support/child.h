// Running another program. The janitor stops it if the run ends first.
#pragma once

#include "ctblgen/support/janitor.h"

// Set in the environment of every child, so that a chain of them is noticed.
#define CHILD_MARK "CTBLGEN_IS_CALLER"

typedef struct Child {
  TextVec arguments;       // The program's path first. No shell sees them.
  const char *input_path;  // The file for each standard stream, or NULL to share ours.
  const char *output_path; // Likewise.
  const char *log_path;    // Likewise, for standard error.
  bool is_piped;           // Standard output goes to `output_fd`, which the caller closes.
  int output_fd;
  pid_t pid;
} Child;

// Stops if the program cannot be run.
void child_start(Janitor *janitor, Child *child);
// Returns the exit status, or 128 plus the signal that ended the child.
int child_wait(Janitor *janitor, const Child *child);
