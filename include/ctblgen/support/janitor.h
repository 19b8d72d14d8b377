// What a run must not leave behind, however it ends: temporary files and child processes. Every
// function may be called from any thread.
#pragma once

#include "ctblgen/support/vec.h"
#include <sys/types.h>

typedef struct Janitor Janitor;

Janitor *janitor_create(Arena *arena);
// Stops the children and removes the temporaries that remain. Call it between `janitor_lock` and
// the end of the process if other threads are still at work.
void janitor_sweep(Janitor *janitor);

// Holds up every other thread's use of the janitor, its sweep included.
void janitor_lock(Janitor *janitor);
void janitor_unlock(Janitor *janitor);

// Opens a new file in the folder of `path`, for writing. Returns -1 with errno set.
int janitor_file_beside(Janitor *janitor, const char *path, const char **temporary_path);
// Makes a new folder under $TMPDIR and returns its path. Stops on failure.
const char *janitor_folder(Janitor *janitor);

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
