#include "ctblgen/support/janitor.h"

#include "ctblgen/support/diag.h"
#include "ctblgen/support/text.h"
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

struct Janitor {
  pthread_mutex_t mutex; // Guards the rest.
  unsigned depth;        // How many times its holder has locked it.
  sigset_t holder_mask;  // The signals that its holder had blocked before.
  Arena *arena;
  TextVec files;
  TextVec folders;
  Vec(pid_t) children; // Those not yet waited for.
  unsigned next_name;  // Tells temporary files apart.
};

Janitor *janitor_create(Arena *arena) {
  Janitor *janitor = arena_new(arena, Janitor);
  janitor->arena = arena_create(arena);
  janitor->mutex = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  return janitor;
}

void janitor_lock(Janitor *janitor) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  pthread_mutex_lock(&janitor->mutex);
  if (!janitor->depth++)
    janitor->holder_mask = before;
}

void janitor_unlock(Janitor *janitor) {
  sigset_t before = janitor->holder_mask;
  bool is_last = !--janitor->depth;
  pthread_mutex_unlock(&janitor->mutex);
  if (is_last)
    pthread_sigmask(SIG_SETMASK, &before, NULL);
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

void janitor_adopt_child(Janitor *janitor, pid_t pid) {
  vec_push(janitor->arena, &janitor->children, pid);
}

void janitor_reap_child(Janitor *janitor, pid_t pid) {
  // It is reaped under the lock, so that a sweep never signals a reused process id.
  janitor_lock(janitor);
  waitpid(pid, NULL, 0);
  for (uint32_t i = janitor->children.count; i-- > 0;)
    if (janitor->children.items[i] == pid)
      vec_remove(&janitor->children, i);
  janitor_unlock(janitor);
}
