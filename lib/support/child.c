#include "ctblgen/support/child.h"

#include "ctblgen/support/diag.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static void redirect(posix_spawn_file_actions_t *actions, int fd, const char *path, int flags) {
  if (path)
    posix_spawn_file_actions_addopen(actions, fd, path, flags, 0666);
}

// Returns 0 or an errno.
static int spawn(Arena *arena, Child *child, int pipe_fd) {
  TextVec arguments = {0};
  vec_append(arena, &arguments, child->arguments.items, child->arguments.count);
  vec_push(arena, &arguments, NULL);
  TextVec environment = {0};
  for (char **setting = environ; *setting; setting++)
    vec_push(arena, &environment, *setting);
  vec_push(arena, &environment, CHILD_MARK "=1");
  vec_push(arena, &environment, NULL);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  redirect(&actions, STDIN_FILENO, child->input_path, O_RDONLY);
  redirect(&actions, STDOUT_FILENO, child->output_path, O_WRONLY | O_CREAT);
  redirect(&actions, STDERR_FILENO, child->log_path, O_WRONLY | O_CREAT);
  if (child->is_piped)
    posix_spawn_file_actions_adddup2(&actions, pipe_fd, STDOUT_FILENO);

  // The child must not inherit the signals that this process blocks in order to wait for them.
  posix_spawnattr_t attributes;
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  int error = posix_spawnp(&child->pid, arguments.items[0], &actions, &attributes,
                           (char *const *)arguments.items, (char *const *)environment.items);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

void child_start(Janitor *janitor, Child *child) {
  int ends[2] = {-1, -1};
  if (child->is_piped && pipe2(ends, O_CLOEXEC))
    diag_fatal(NO_LOC, "cannot make a pipe: %s", strerror(errno));
  Arena *arena = arena_create(NULL);
  janitor_lock(janitor);
  int error = spawn(arena, child, ends[1]);
  if (!error)
    janitor_adopt_child(janitor, child->pid);
  janitor_unlock(janitor);
  arena_destroy(arena);
  if (child->is_piped)
    close(ends[1]);
  child->output_fd = ends[0];
  if (error)
    diag_fatal(NO_LOC, "cannot run '%s': %s", child->arguments.items[0], strerror(error));
}

int child_wait(Janitor *janitor, const Child *child) {
  siginfo_t info = {0};
  waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOWAIT);
  janitor_reap_child(janitor, child->pid);
  return info.si_code == CLD_EXITED ? info.si_status : 128 + info.si_status;
}
