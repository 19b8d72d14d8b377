// Source files and places in them. Every file takes a range of one 32-bit space, so that a place
// is a single number.
#pragma once

#include "ctblgen/support/vec.h"

typedef uint32_t Loc;
enum { NO_LOC = 0 };

typedef struct Sources Sources;

typedef struct SourceFile {
  const char *path;
  // The contents, followed by SOURCE_PADDING zero bytes; NULL for a file known only by its name,
  // where a place counts lines instead of bytes.
  const char *text;
  uint32_t size;
  Loc start;         // The place of the first byte.
  Loc included_from; // The include that brought the file in.
} SourceFile;

enum { SOURCE_PADDING = 64 };

typedef struct Place {
  const SourceFile *file; // NULL for NO_LOC.
  uint32_t line;          // From 1.
  uint32_t column;        // From 1, or 0 if unknown.
  const char *line_text;  // The line without its ending, or NULL if the file has no text.
  uint32_t line_length;
} Place;

Sources *sources_create(Arena *arena);
// Reads a file ("-" is standard input), dropping a byte-order mark. Returns NULL with errno set.
const SourceFile *sources_load(Sources *sources, const char *path, Loc included_from);
// Gives the contents that a file is to have in place of those on disk, or NULL.
typedef const char *SourceSubstitute(void *context, const char *path, size_t *size);
// Has `sources_load` ask this before it reads each file.
void sources_substitute(Sources *sources, SourceSubstitute *substitute, void *context);
// Has `sources_load` map large files rather than copy them. They stay mapped until the process
// ends.
void sources_map_files(Sources *sources);
// Says that a file's text is unlikely to be needed again. It can still be read, but if it is mapped
// it takes no memory until then.
void sources_set_aside(const SourceFile *file);
// Adds a copy of text that is already in memory.
const SourceFile *sources_add_text(Sources *sources, const char *path, const char *text,
                                   size_t size, Loc included_from);
// The place of a line in a file that is known only by its name.
Loc sources_line_loc(Sources *sources, const char *name, size_t name_length, uint32_t line);
// Gives the full path to the file that `sources_line_loc` knows by this path's last part.
void sources_set_path(Sources *sources, const char *path);

// Safe to call from any thread once no more files are being added.
Place sources_place(const Sources *sources, Loc loc);

typedef Vec(const SourceFile *) SourceFileVec;
// Every file, in the order of loading.
SourceFileVec sources_files(const Sources *sources);
