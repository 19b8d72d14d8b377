// The process. The run has a thread with a large stack, while the first thread waits for a signal
// so that it can clean up before the process dies of it. Where no thread can be started, the first
// does the run, and a handler cleans up.
#include "ctblgen/driver/driver.h"

#include "ctblgen/support/thread.h"
#include "run.h"
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

// Sent to the first thread when the run has ended.
#define RUN_ENDED SIGURG

// The signals that end a process and come from outside it.
static const int endings[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGPIPE, SIGALRM,  SIGTERM,
                              SIGUSR1, SIGUSR2, SIGXCPU, SIGPROF, SIGVTALRM};

// A signal handler and an exit handler take no context, and a process has one run.
static Janitor *process_janitor;

// The janitor stays locked, so that other threads make no more temporaries.
static void sweep(void) {
  if (!process_janitor)
    return;
  janitor_lock(process_janitor);
  janitor_sweep(process_janitor);
}

static _Noreturn void die_of(int number) {
  sweep();
  sigset_t just_that;
  sigemptyset(&just_that);
  sigaddset(&just_that, number);
  (void)signal(number, SIG_DFL);
  (void)raise(number);
  pthread_sigmask(SIG_UNBLOCK, &just_that, NULL);
  _exit(128 + number);
}

typedef struct Process {
  Run run;
  pthread_t first_thread;
} Process;

static void *run_thread(void *context) {
  Process *process = context;
  run_execute(&process->run);
#ifndef CTBLGEN_FREE_AT_EXIT
  exit(process->run.exit_status);
#else
  pthread_kill(process->first_thread, RUN_ENDED);
  return NULL;
#endif
}

// Blocks the signals that the first thread waits for, and returns them.
static sigset_t block_signals(void) {
  sigset_t awaited;
  sigemptyset(&awaited);
#ifdef CTBLGEN_FREE_AT_EXIT
  sigaddset(&awaited, RUN_ENDED);
#endif
  for (size_t i = 0; i < COUNT_OF(endings); i++) {
    struct sigaction action;
    if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL)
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

static void run_without_thread(Process *process, const sigset_t *awaited) {
  // The kernel leaves at least this much room for the first thread's stack to grow into.
  enum { FIRST_STACK = 100 << 20 };
  struct rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = MIN(MAX(stack.rlim_cur, MIN(thread_stack_size(), FIRST_STACK)), stack.rlim_max);
  setrlimit(RLIMIT_STACK, &stack);
  for (size_t i = 0; i < COUNT_OF(endings); i++)
    if (sigismember(awaited, endings[i]))
      sigaction(endings[i], &(struct sigaction){.sa_handler = die_of}, NULL);
  pthread_sigmask(SIG_UNBLOCK, awaited, NULL);
  run_thread(process);
}

int driver_main(int argc, char **argv) {
  // Otherwise each thread that calls malloc reserves 64 MB of address space.
  mallopt(M_ARENA_MAX, 1);
  Arena *arena = arena_create(NULL);
  Process process = {
      .run = {.arena = arena, .janitor = janitor_create(arena), .argc = argc, .argv = argv},
      .first_thread = pthread_self(),
  };
  process_janitor = process.run.janitor;
  (void)atexit(sweep);
  sigset_t awaited = block_signals();

  pthread_t thread;
  if (thread_start(&thread, thread_stack_size(), run_thread, &process)) {
    int number = 0;
    sigwait(&awaited, &number);
    if (number != RUN_ENDED)
      die_of(number);
    pthread_join(thread, NULL);
  } else {
    run_without_thread(&process, &awaited);
  }

  // Only a build with a sanitizer comes here, to show that nothing leaks.
  janitor_sweep(process_janitor);
  process_janitor = NULL;
  if (process.run.target.pool)
    pool_destroy(process.run.target.pool);
  arena_destroy(arena);
  return process.run.exit_status;
}
