#include "ctblgen/support/source.h"

#include "ctblgen/support/map.h"
#include "ctblgen/support/text.h"
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  // The places that a file without text takes, and so its last line that can be told apart.
  NAMED_FILE_LINES = 1 << 21,
  LARGEST_FILE = 1 << 30,
  SMALLEST_MAPPED_FILE = 16 << 10, // A smaller one is quicker to copy.
};

typedef struct Entry {
  SourceFile file;
  IndexVec line_starts; // Made when a place in the file is first asked for.
  char *mapping;        // If the file is mapped rather than copied.
} Entry;

struct Sources {
  Arena *arena;
  SourceFileVec files; // Each is the start of an Entry.
  Table named;         // From a file's last name to its Entry, for files without text.
  uint64_t next;       // The first place that no file has.
  pthread_mutex_t lock;
  SourceSubstitute *substitute;
  void *substitute_context;
  bool maps_files;
};

Sources *sources_create(Arena *arena) {
  Sources *sources = arena_new(arena, Sources);
  sources->arena = arena_create(arena);
  sources->next = 1;
  pthread_mutex_init(&sources->lock, NULL);
  return sources;
}

static SourceFile *add_file(Sources *sources, const char *path, const char *text, size_t size,
                            Loc included_from) {
  if (sources->next + size >= UINT32_MAX) {
    errno = EFBIG;
    return NULL;
  }
  Entry *entry = arena_new(sources->arena, Entry);
  entry->file = (SourceFile){text_copy(sources->arena, path, strlen(path)), text, (uint32_t)size,
                             (Loc)sources->next, included_from};
  sources->next += size + 1;
  vec_push(sources->arena, &sources->files, &entry->file);
  return &entry->file;
}

static const SourceFile *add_contents(Sources *sources, const char *path, const char *text,
                                      size_t size, Loc included_from) {
  size_t mark = text_starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
  return add_file(sources, path, text + mark, size - mark, included_from);
}

// Returns NULL with errno set.
static char *read_all(Arena *arena, int descriptor, size_t *size) {
  struct stat status;
  if (fstat(descriptor, &status) != 0)
    return NULL;
  size_t capacity = 0, wanted = S_ISREG(status.st_mode) ? (size_t)status.st_size + 1 : 1 << 16;
  char *text = NULL;
  for (*size = 0;;) {
    if (*size == capacity) {
      if (wanted > LARGEST_FILE) {
        errno = EFBIG;
        return NULL;
      }
      text = arena_grow(arena, text, text ? capacity + SOURCE_PADDING : 0, wanted + SOURCE_PADDING);
      capacity = wanted;
      wanted *= 2;
    }
    ssize_t got = read(descriptor, text + *size, capacity - *size);
    if (got == 0) {
      memset(text + *size, 0, SOURCE_PADDING);
      return text;
    }
    if (got < 0 && errno != EINTR)
      return NULL;
    *size += (size_t)MAX(got, 0);
  }
}

// Returns NULL if the file is better copied. The rest of its last page serves as the padding.
static char *map_all(int descriptor, size_t *size) {
  struct stat status;
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) ||
      status.st_size < SMALLEST_MAPPED_FILE || status.st_size >= LARGEST_FILE ||
      -(size_t)status.st_size % (size_t)getpagesize() < SOURCE_PADDING)
    return NULL;
  *size = (size_t)status.st_size;
  char *text = mmap(NULL, *size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
  return text == MAP_FAILED ? NULL : text;
}

void sources_map_files(Sources *sources) {
  sources->maps_files = !CHECKED_MEMORY;
}

void sources_set_aside(const SourceFile *file) {
  char *mapping = ((const Entry *)file)->mapping;
  if (mapping)
    madvise(mapping, file->size, MADV_DONTNEED);
}

void sources_substitute(Sources *sources, SourceSubstitute *substitute, void *context) {
  sources->substitute = substitute;
  sources->substitute_context = context;
}

const SourceFile *sources_load(Sources *sources, const char *path, Loc included_from) {
  size_t size;
  const char *given =
      sources->substitute ? sources->substitute(sources->substitute_context, path, &size) : NULL;
  if (given)
    return sources_add_text(sources, path, given, size, included_from);
  bool is_stdin = text_equal(path, "-");
  int descriptor = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return NULL;
  char *mapping = sources->maps_files && !is_stdin ? map_all(descriptor, &size) : NULL;
  char *text = mapping ? mapping : read_all(sources->arena, descriptor, &size);
  int failure = errno;
  if (!is_stdin)
    close(descriptor);
  errno = failure;
  const SourceFile *file =
      text ? add_contents(sources, is_stdin ? "<stdin>" : path, text, size, included_from) : NULL;
  if (file)
    ((Entry *)file)->mapping = mapping;
  return file;
}

const SourceFile *sources_add_text(Sources *sources, const char *path, const char *text,
                                   size_t size, Loc included_from) {
  char *copy = arena_alloc(sources->arena, size + SOURCE_PADDING);
  if (size)
    memcpy(copy, text, size);
  return add_contents(sources, path, copy, size, included_from);
}

Loc sources_line_loc(Sources *sources, const char *name, size_t name_length, uint32_t line) {
  TableEntry *named = table_insert(sources->arena, &sources->named, name, name_length, NULL);
  if (!named->value.pointer)
    named->value.pointer = add_file(sources, named->key, NULL, NAMED_FILE_LINES, NO_LOC);
  const SourceFile *file = named->value.pointer;
  return file ? file->start + MIN(line, NAMED_FILE_LINES) : NO_LOC;
}

void sources_set_path(Sources *sources, const char *path) {
  TableEntry *named = table_find_text(&sources->named, path_basename(path));
  if (named && named->value.pointer)
    ((SourceFile *)named->value.pointer)->path = text_copy(sources->arena, path, strlen(path));
}

static IndexVec line_starts(Sources *sources, Entry *entry) {
  pthread_mutex_lock(&sources->lock);
  const char *text = entry->file.text, *end = text + entry->file.size;
  if (!entry->line_starts.count) {
    vec_push(sources->arena, &entry->line_starts, 0);
    for (const char *at = text; (at = memchr(at, '\n', (size_t)(end - at))); at++)
      vec_push(sources->arena, &entry->line_starts, (uint32_t)(at + 1 - text));
  }
  pthread_mutex_unlock(&sources->lock);
  return entry->line_starts;
}

Place sources_place(const Sources *sources, Loc loc) {
  if (loc == NO_LOC || !sources || loc >= sources->next)
    return (Place){0};
  uint32_t low = 0;
  for (uint32_t high = sources->files.count; high - low > 1;) {
    uint32_t middle = (low + high) / 2;
    *(sources->files.items[middle]->start <= loc ? &low : &high) = middle;
  }
  const SourceFile *file = sources->files.items[low];
  uint32_t offset = loc - file->start;
  if (!file->text)
    return (Place){.file = file, .line = offset};

  IndexVec starts = line_starts((Sources *)sources, (Entry *)file);
  low = 0;
  for (uint32_t high = starts.count; high - low > 1;) {
    uint32_t middle = (low + high) / 2;
    *(starts.items[middle] <= offset ? &low : &high) = middle;
  }
  uint32_t start = starts.items[low];
  uint32_t end = low + 1 < starts.count ? starts.items[low + 1] - 1 : file->size;
  if (end > start && file->text[end - 1] == '\r')
    end--;
  return (Place){file, low + 1, offset - start + 1, file->text + start, end - start};
}

SourceFileVec sources_files(const Sources *sources) {
  return sources->files;
}
