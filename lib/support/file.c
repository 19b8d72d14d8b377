#include "ctblgen/support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { CHUNK = 64 << 10 };

ssize_t file_read_some(int fd, void *buffer, size_t size) {
  size_t done = 0;
  while (done < size) {
    ssize_t count = read(fd, (char *)buffer + done, size - done);
    if (count < 0)
      return -1;
    if (count == 0)
      break;
    done += (size_t)count;
  }
  return (ssize_t)done;
}

bool file_read(Out *out, const char *path) {
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return false;
  char chunk[CHUNK];
  ssize_t count;
  while ((count = file_read_some(fd, chunk, sizeof chunk)) > 0)
    out_bytes(out, chunk, (size_t)count);
  int cause = errno;
  close(fd);
  errno = cause;
  return count == 0;
}

bool file_write(int fd, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = write(fd, (const char *)bytes + done, size - done);
    if (count < 0)
      return false;
    done += (size_t)count;
  }
  return true;
}

bool file_copy(int from, int to) {
  char chunk[CHUNK];
  ssize_t count;
  while ((count = file_read_some(from, chunk, sizeof chunk)) > 0)
    if (!file_write(to, chunk, (size_t)count))
      return false;
  return count == 0;
}

bool file_is_regular(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}
