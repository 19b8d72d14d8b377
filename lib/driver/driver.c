// The process. The run has a thread with a large stack, while the first thread waits for a signal
// so that it can clean up before the process dies of it.
#include "ctblgen/driver/driver.h"

#include "run.h"
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Sent to the first thread when the run has ended.
#define RUN_ENDED SIGURG

typedef struct Process {
  Run run;
  pthread_t first_thread;
} Process;

static void *run_thread(void *context) {
  Process *process = context;
  Run *run = &process->run;
  run_execute(run);
  janitor_lock(run->janitor);
  janitor_sweep(run->janitor);
#ifndef CTBLGEN_FREE_AT_EXIT
  exit(run->exit_status);
#else
  janitor_unlock(run->janitor);
  pthread_kill(process->first_thread, RUN_ENDED);
  return NULL;
#endif
}

// Blocks the signals that the first thread waits for, and returns them.
static sigset_t block_signals(void) {
  static const int endings[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
  sigset_t awaited;
  sigemptyset(&awaited);
#ifdef CTBLGEN_FREE_AT_EXIT
  sigaddset(&awaited, RUN_ENDED);
#endif
  for (size_t i = 0; i < COUNT_OF(endings); i++) {
    struct sigaction action;
    if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaddset(&awaited, endings[i]);
  }
  // With this one blocked, a write past the limit on file size fails as one to a full disk does.
  sigset_t blocked = awaited;
  sigaddset(&blocked, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &blocked, NULL);
  // A caller that ignores this signal would otherwise leave us unable to wait for a child.
  (void)signal(SIGCHLD, SIG_DFL);
  return awaited;
}

int driver_main(int argc, char **argv) {
  Arena *arena = arena_create(NULL);
  Process process = {
      .run = {.arena = arena, .janitor = janitor_create(arena), .argc = argc, .argv = argv},
      .first_thread = pthread_self(),
  };
  sigset_t awaited = block_signals();

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, POOL_STACK_SIZE);
  pthread_t thread;
  int error = pthread_create(&thread, &attributes, run_thread, &process);
  pthread_attr_destroy(&attributes);
  if (error) {
    (void)fprintf(stderr, "ctblgen: error: cannot start a thread: %s\n", strerror(error));
    return 1;
  }

  int number = 0;
  sigwait(&awaited, &number);
  if (number != RUN_ENDED) {
    janitor_lock(process.run.janitor);
    janitor_sweep(process.run.janitor);
    (void)raise(number);
    pthread_sigmask(SIG_UNBLOCK, &awaited, NULL);
    _exit(128 + number);
  }
  pthread_join(thread, NULL);
  if (process.run.target.pool)
    pool_destroy(process.run.target.pool);
  arena_destroy(arena);
  return process.run.exit_status;
}
