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

// Holds up every other thread's use of the janitor, its sweep included, and this thread's signals.
// Calls may nest.
void janitor_lock(Janitor *janitor);
void janitor_unlock(Janitor *janitor);

// Opens a new file in the folder of `path`, for writing. Returns -1 with errno set.
int janitor_file_beside(Janitor *janitor, const char *path, const char **temporary_path);
// Makes a new folder under $TMPDIR and returns its path. Stops on failure.
const char *janitor_folder(Janitor *janitor);

// Has a sweep stop this process. Hold the lock from before it is started.
void janitor_adopt_child(Janitor *janitor, pid_t pid);
// Forgets a process that has ended.
void janitor_reap_child(Janitor *janitor, pid_t pid);
