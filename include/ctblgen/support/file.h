// Whole reads and writes of files. Each function that fails leaves the cause in errno.
#pragma once

#include "ctblgen/support/out.h"
#include <sys/stat.h>
#include <sys/types.h>

// Reads until the buffer is full or the file ends. Returns the count, or -1.
ssize_t file_read_some(int fd, void *buffer, size_t size);
// Appends the contents of a file to `out`.
bool file_read(Out *out, const char *path);
bool file_write(int fd, const void *bytes, size_t size);
// Writes the rest of one file to another.
bool file_copy(int from, int to);

bool file_is_regular(const char *path);

static inline bool file_is_same(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}
