#include "output.h"

#include "ctblgen/support/diag.h"
#include "ctblgen/support/file.h"
#include "ctblgen/support/text.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_LINKS = 40, CHUNK = 64 << 10 };

typedef enum OutputKind {
  OUTPUT_FILE,    // Staged in a temporary file, which is renamed over it.
  OUTPUT_STREAM,  // Standard output, a pipe or a device: staged in memory, and never replaced.
  OUTPUT_NOWHERE, // /dev/null.
} OutputKind;

struct Output {
  Janitor *janitor;
  OutputKind kind;
  OutputFlags flags;
  const char *path;   // As given.
  const char *target; // The path after its symbolic links.
  bool exists;
  struct stat old;         // Of the old file, if it exists.
  int old_fd;              // Open while all the bytes so far match the old file; else -1.
  size_t matched;          // How many those are.
  const char *staged_path; // The temporary file, once there is one.
  int fd;                  // Of the temporary file or the stream, or -1.
  Out held;                // What a stream has not been sent yet.
  int failure;             // The errno of the first step that failed.
};

static _Noreturn void fail(const Output *output, int cause) {
  // A reader that has seen enough, such as `head`, is no error: end as other tools do.
  if (cause == EPIPE && signal(SIGPIPE, SIG_DFL) != SIG_IGN && kill(getpid(), SIGPIPE) == 0)
    pause();
  if (text_equal(output->path, "-"))
    diag_fatal(NO_LOC, "cannot write to standard output: %s", strerror(cause));
  diag_fatal(NO_LOC, "cannot write '%s': %s", output->path, strerror(cause));
}

// /dev/stdout and its like lead here. The file behind one is shared with whoever opened it.
static bool names_descriptor(const char *path) {
  return text_starts_with(path, "/proc/") || text_starts_with(path, "/dev/fd/");
}

// Follows symbolic links, even to a file that does not exist yet.
static const char *follow_links(Arena *arena, const char *path) {
  char link[PATH_MAX];
  for (int i = 0; i < MAX_LINKS && !names_descriptor(path); i++) {
    ssize_t length = readlink(path, link, sizeof link);
    if (length <= 0)
      break;
    int folder_length = link[0] == '/' ? 0 : (int)(path_basename(path) - path);
    path = text_format(arena, "%.*s%.*s", folder_length, path, (int)length, link);
  }
  return path;
}

Output *output_open(Arena *arena, Janitor *janitor, const char *path, OutputFlags flags) {
  Output *output = arena_new(arena, Output);
  *output = (Output){janitor, OUTPUT_STREAM, flags, path, .old_fd = -1, .fd = -1, .held = {arena}};
  if (text_equal(path, "-"))
    return output;
  output->exists = stat(path, &output->old) == 0;
  if (!output->exists && errno != ENOENT)
    fail(output, errno);
  if (output->exists && S_ISDIR(output->old.st_mode))
    fail(output, EISDIR);
  output->target = follow_links(arena, path);
  if (output->exists && text_equal(output->target, "/dev/null"))
    output->kind = OUTPUT_NOWHERE;
  else if (!names_descriptor(output->target) && (!output->exists || S_ISREG(output->old.st_mode)))
    output->kind = OUTPUT_FILE;
  if (output->kind == OUTPUT_FILE && output->exists && (flags & OUTPUT_IF_CHANGED))
    output->old_fd = open(path, O_RDONLY | O_CLOEXEC);
  return output;
}

bool output_is_file(const Output *output) {
  return output->kind == OUTPUT_FILE;
}

bool output_is_stream(const Output *output) {
  return output->kind == OUTPUT_STREAM;
}

static bool old_continues_with(Output *output, const char *bytes, size_t length) {
  char chunk[CHUNK];
  for (size_t done = 0; done < length; done += CHUNK) {
    size_t size = MIN(length - done, CHUNK);
    if (file_read_some(output->old_fd, chunk, size) != (ssize_t)size ||
        memcmp(chunk, bytes + done, size) != 0)
      return false;
  }
  output->matched += length;
  return true;
}

static bool forbids_replacing(int cause) {
  return cause == EACCES || cause == EPERM || cause == EROFS || cause == EXDEV || cause == EBUSY;
}

// Makes the temporary file, which begins with as much of the old file as has matched.
static bool begin_staging(Output *output) {
  output->fd = janitor_file_beside(output->janitor, output->target, &output->staged_path);
  if (output->fd >= 0 && output->exists)
    fchmod(output->fd, output->old.st_mode & 0777);
  if (output->fd < 0 && output->exists && forbids_replacing(errno) &&
      access(output->target, W_OK) == 0) {
    const char *place = text_format(output->held.arena, "%s/", janitor_folder(output->janitor));
    output->fd = janitor_file_beside(output->janitor, place, &output->staged_path);
  }
  if (output->fd < 0)
    return false;
  char chunk[CHUNK];
  for (size_t done = 0; done < output->matched; done += CHUNK) {
    size_t size = MIN(output->matched - done, CHUNK);
    errno = EIO; // A short read sets none.
    if (pread(output->old_fd, chunk, size, (off_t)done) != (ssize_t)size ||
        !file_write(output->fd, chunk, size))
      return false;
  }
  return true;
}

static bool write_file(Output *output, const char *bytes, size_t length) {
  if (output->fd < 0 && output->old_fd >= 0 && old_continues_with(output, bytes, length))
    return true;
  return (output->fd >= 0 || begin_staging(output)) && file_write(output->fd, bytes, length);
}

static bool write_stream(Output *output, const char *bytes, size_t length) {
  if (output->fd < 0)
    output->fd = text_equal(output->path, "-")
                     ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                     : open(output->path, O_WRONLY | O_APPEND | O_CLOEXEC);
  return output->fd >= 0 && file_write(output->fd, bytes, length);
}

void output_write(void *context, const char *bytes, size_t length) {
  Output *output = context;
  if (output->failure || output->kind == OUTPUT_NOWHERE)
    return;
  if (output->kind == OUTPUT_STREAM && !(output->flags & OUTPUT_AT_ONCE))
    out_bytes(&output->held, bytes, length);
  else if (!(output->kind == OUTPUT_FILE ? write_file : write_stream)(output, bytes, length))
    output->failure = errno;
}

void output_close(Output *output) {
  bool is_unchanged = output->old_fd >= 0 && output->matched == (size_t)output->old.st_size;
  if (output->kind == OUTPUT_FILE && output->fd < 0 && !output->failure && !is_unchanged &&
      !begin_staging(output))
    output->failure = errno;
  if (output->fd >= 0 && close(output->fd) != 0 && !output->failure)
    output->failure = errno;
  if (output->old_fd >= 0)
    close(output->old_fd);
  output->fd = output->old_fd = -1;
  if (output->failure)
    fail(output, output->failure);
}

static bool is_same_file(const Output *a, const Output *b) {
  if (a->kind != OUTPUT_FILE || b->kind != OUTPUT_FILE ||
      !text_equal(path_basename(a->target), path_basename(b->target)))
    return false;
  // Neither need exist yet, so compare their folders.
  struct stat folders[2];
  for (int i = 0; i < 2; i++) {
    const char *path = i ? b->target : a->target;
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(path_basename(path) - path), path);
    if (stat(folder, &folders[i]) != 0)
      return false;
  }
  return file_is_same(&folders[0], &folders[1]);
}

static void check_distinct(OutputVec outputs, TextVec inputs) {
  bool replaces = false;
  for (uint32_t i = 0; i < outputs.count; i++) {
    replaces |= outputs.items[i]->exists && outputs.items[i]->kind == OUTPUT_FILE;
    for (uint32_t j = 0; j < i; j++)
      if (is_same_file(outputs.items[i], outputs.items[j]))
        diag_fatal(NO_LOC, "two outputs would be written to '%s'", outputs.items[i]->path);
  }
  struct stat input;
  for (uint32_t i = 0; replaces && i < inputs.count; i++) {
    if (stat(inputs.items[i], &input) != 0 || !S_ISREG(input.st_mode))
      continue;
    vec_each (Output *, output, outputs)
      if ((*output)->exists && file_is_same(&(*output)->old, &input))
        diag_fatal(NO_LOC, "the output '%s' would overwrite the input '%s'", (*output)->path,
                   inputs.items[i]);
  }
}

// For a file that may be written but not replaced, because of its folder or as a mount point. Room
// is reserved first, so that a full disk leaves the old bytes.
static bool overwrite(const Output *output) {
  struct stat staged;
  int from = open(output->staged_path, O_RDONLY | O_CLOEXEC);
  int to = open(output->target, O_WRONLY | O_CLOEXEC);
  bool done =
      from >= 0 && to >= 0 && fstat(from, &staged) == 0 &&
      (fallocate(to, FALLOC_FL_KEEP_SIZE, 0, staged.st_size + 1) == 0 || errno == EOPNOTSUPP) &&
      file_copy(from, to) && ftruncate(to, staged.st_size) == 0;
  int cause = errno;
  close(from);
  close(to);
  errno = cause;
  return done;
}

// An old file changes places with the new one, and the janitor removes it. A rename over it would
// make ext4 start writing the new one to disk, which takes longer than generating it did.
static bool put_in_place(const Output *output) {
  return (output->exists && renameat2(AT_FDCWD, output->staged_path, AT_FDCWD, output->target,
                                      RENAME_EXCHANGE) == 0) ||
         rename(output->staged_path, output->target) == 0 ||
         (output->exists && forbids_replacing(errno) && overwrite(output));
}

void outputs_commit(Janitor *janitor, OutputVec outputs, TextVec inputs) {
  check_distinct(outputs, inputs);
  // Streams go first, because a write to one may still fail.
  vec_each (Output *, each, outputs) {
    Output *output = *each;
    if (output->kind != OUTPUT_STREAM)
      continue;
    if (!write_stream(output, output->held.data, output->held.length))
      output->failure = errno;
    output_close(output);
  }

  // A signal that can be caught waits until every file is in place.
  const Output *failed = NULL;
  int cause = 0;
  janitor_lock(janitor);
  for (uint32_t i = 0; i < outputs.count && !failed; i++) {
    const Output *output = outputs.items[i];
    if (output->staged_path && !put_in_place(output)) {
      failed = output;
      cause = errno;
    }
  }
  janitor_unlock(janitor);
  if (failed)
    fail(failed, cause);
}
