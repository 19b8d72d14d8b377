#include "ctblgen/support/janitor.h"

#include "ctblgen/support/diag.h"
#include "ctblgen/support/text.h"
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

struct Janitor {
  pthread_mutex_t mutex; // Guards the rest.
  Arena *arena;
  TextVec files;
  TextVec folders;
  Vec(pid_t) children; // Those not yet waited for.
  unsigned next_name;  // Tells temporary files apart.
};

Janitor *janitor_create(Arena *arena) {
  Janitor *janitor = arena_new(arena, Janitor);
  janitor->arena = arena_create(arena);
  pthread_mutex_init(&janitor->mutex, NULL);
  return janitor;
}

void janitor_lock(Janitor *janitor) {
  pthread_mutex_lock(&janitor->mutex);
}

void janitor_unlock(Janitor *janitor) {
  pthread_mutex_unlock(&janitor->mutex);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  (void)remove(path);
  return 0;
}

void janitor_sweep(Janitor *janitor) {
  vec_each (pid_t, pid, janitor->children) {
    kill(*pid, SIGKILL);
    waitpid(*pid, NULL, 0);
  }
  vec_each (const char *, path, janitor->files)
    unlink(*path);
  vec_each (const char *, path, janitor->folders)
    nftw(*path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  janitor->children.count = janitor->files.count = janitor->folders.count = 0;
}

// Unlike mkstemp, this gives the file the permissions of any other new file.
int janitor_file_beside(Janitor *janitor, const char *path, const char **temporary_path) {
  janitor_lock(janitor);
  int fd;
  do {
    *temporary_path =
        text_format(janitor->arena, "%.*s.ctblgen-%d-%u", (int)(path_basename(path) - path), path,
                    getpid(), janitor->next_name++);
    fd = open(*temporary_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  } while (fd < 0 && errno == EEXIST);
  if (fd >= 0)
    vec_push(janitor->arena, &janitor->files, *temporary_path);
  janitor_unlock(janitor);
  return fd;
}

const char *janitor_folder(Janitor *janitor) {
  const char *parent = getenv("TMPDIR");
  if (!parent || !*parent)
    parent = "/tmp";
  janitor_lock(janitor);
  const char *path = mkdtemp((char *)text_format(janitor->arena, "%s/ctblgen-XXXXXX", parent));
  if (path)
    vec_push(janitor->arena, &janitor->folders, path);
  janitor_unlock(janitor);
  if (!path)
    diag_fatal(NO_LOC, "cannot make a temporary folder in '%s': %s", parent, strerror(errno));
  return path;
}

static void redirect(posix_spawn_file_actions_t *actions, int fd, const char *path, int flags) {
  if (path)
    posix_spawn_file_actions_addopen(actions, fd, path, flags, 0666);
}

// Returns 0 or an errno.
static int spawn(Janitor *janitor, Child *child, int pipe_fd) {
  TextVec arguments = {0};
  vec_append(janitor->arena, &arguments, child->arguments.items, child->arguments.count);
  vec_push(janitor->arena, &arguments, NULL);
  TextVec environment = {0};
  for (char **setting = environ; *setting; setting++)
    vec_push(janitor->arena, &environment, *setting);
  vec_push(janitor->arena, &environment, CHILD_MARK "=1");
  vec_push(janitor->arena, &environment, NULL);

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
  if (!error)
    vec_push(janitor->arena, &janitor->children, child->pid);
  return error;
}

void child_start(Janitor *janitor, Child *child) {
  int ends[2] = {-1, -1};
  if (child->is_piped && pipe2(ends, O_CLOEXEC))
    diag_fatal(NO_LOC, "cannot make a pipe: %s", strerror(errno));
  janitor_lock(janitor);
  int error = spawn(janitor, child, ends[1]);
  janitor_unlock(janitor);
  if (child->is_piped)
    close(ends[1]);
  child->output_fd = ends[0];
  if (error)
    diag_fatal(NO_LOC, "cannot run '%s': %s", child->arguments.items[0], strerror(error));
}

int child_wait(Janitor *janitor, const Child *child) {
  // The child is reaped under the lock, so that a sweep never signals a reused process id.
  siginfo_t info = {0};
  waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOWAIT);
  janitor_lock(janitor);
  waitpid(child->pid, NULL, 0);
  for (uint32_t i = janitor->children.count; i-- > 0;)
    if (janitor->children.items[i] == child->pid)
      vec_remove(&janitor->children, i);
  janitor_unlock(janitor);
  return info.si_code == CLD_EXITED ? info.si_status : 128 + info.si_status;
}
