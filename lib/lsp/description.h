// Finds the top-level description that includes a file. Most files of a back end mean nothing
// alone.
#pragma once

#include "ctblgen/support/map.h"
#include "editor.h"

// A top-level .td file, and what it takes to read it besides the server's own command line.
typedef struct Description {
  const char *top; // As `path_resolve` gives it.
  TextVec include_dirs;
  TextVec options; // Further words for the command line.
  bool is_guess;   // Neither the command line nor a build lists it.
} Description;

typedef Vec(Description) DescriptionVec;

// compile_commands.c

// The tablegen_compile_commands.yml files of the workspace and its build folders.
TextVec compile_commands_find(Arena *arena, const Editor *editor);
// Adds the descriptions that such a file lists.
void compile_commands_read(Arena *arena, const char *path, DescriptionVec *descriptions);

// description.c

// One round of looking, in which no file is read twice. Start it zeroed but for the first members.
typedef struct Search {
  Arena *arena;
  const Editor *editor;
  TextVec include_dirs;     // Those of the server's command line.
  const Description *given; // The one on that command line, or NULL.
  DescriptionVec listed;    // By compile commands.
  DescriptionVec in_use;    // Those that are being analysed already.
  Table includes;           // From a file's path to the names that it includes, as a TextVec.
  Table resolved;           // From a path to its resolved form, or to NULL if there is no file.
} Search;

// The description in which to analyse a file. At worst, that is the file by itself.
Description description_find(Search *search, const char *path);
bool description_equal(const Description *a, const Description *b);
Description description_copy(Arena *arena, const Description *description);
