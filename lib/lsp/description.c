// Includes are followed in the text alone, whatever #ifdef says, since reading each candidate of an
// LLVM tree in full would take minutes.
#include "description.h"

#include "ctblgen/read/scan.h"
#include "ctblgen/support/file.h"
#include "ctblgen/support/text.h"
#include <dirent.h>
#include <stdlib.h>

static TextVec scan_includes(Arena *arena, const char *text) {
  TextVec names = {0};
  // Most files have their includes at the top, so the rest need not be split into tokens.
  const char *last = NULL;
  for (const char *at = text; (at = strstr(at, "include")); at++)
    last = at;
  for (Lexeme token = scan_next(text); last && token.start <= last;) {
    Lexeme next = scan_next(token.end);
    if (lexeme_is(token, "include") && next.kind == LEXEME_STRING && next.end - next.start > 2)
      vec_push(arena, &names,
               text_copy(arena, next.start + 1, (size_t)(next.end - next.start - 2)));
    token = next;
  }
  return names;
}

static TextVec includes_of(Search *search, const char *path) {
  bool is_new;
  TableEntry *entry = table_insert_text(search->arena, &search->includes, path, &is_new);
  if (is_new) {
    Document *document = editor_document_at(search->editor, path);
    Out saved = {.arena = arena_create(NULL)};
    if (!document && file_is_regular(path))
      file_read(&saved, path);
    TextVec names = scan_includes(search->arena, out_string(document ? &document->text : &saved));
    arena_destroy(saved.arena);
    entry->value.pointer = arena_copy(search->arena, &names, sizeof names);
  }
  return *(TextVec *)entry->value.pointer;
}

static const char *find_in(Search *search, const char *folder, const char *name) {
  const char *path = *name == '/' ? name : text_format(search->arena, "%s/%s", folder, name);
  bool is_new;
  TableEntry *entry = table_insert_text(search->arena, &search->resolved, path, &is_new);
  if (is_new) {
    path = path_resolve(search->arena, path);
    if (editor_document_at(search->editor, path) || file_is_regular(path))
      entry->value.constant = path;
  }
  return entry->value.constant;
}

// Adds to `reached` the files that a description includes, nearest first, until `wanted` is one.
static void follow_includes(Search *search, const Description *description, const char *wanted,
                            Table *reached) {
  Arena *arena = search->arena;
  TextVec folders = {0};
  vec_push(arena, &folders, ".");
  vec_append(arena, &folders, search->include_dirs.items, search->include_dirs.count);
  vec_append(arena, &folders, description->include_dirs.items, description->include_dirs.count);
  vec_push(arena, &folders, path_folder(arena, description->top));
  table_insert_text(arena, reached, description->top, NULL);
  for (uint32_t i = 0; i < reached->entries.count && !table_find_text(reached, wanted); i++) {
    TextVec names = includes_of(search, reached->entries.items[i].key);
    vec_each (const char *, name, names) {
      const char *path = NULL;
      for (uint32_t n = 0; n < folders.count && !path; n++)
        path = find_in(search, folders.items[n], *name);
      if (path)
        table_insert_text(arena, reached, path, NULL);
    }
  }
}

static bool includes(Search *search, const Description *description, const char *path) {
  Table reached = {0};
  follow_includes(search, description, path, &reached);
  return table_find_text(&reached, path);
}

// How near two files are: the number of folders that their paths share, plus 1 for the same file.
static uint32_t nearness(const char *a, const char *b) {
  uint32_t shared = 0;
  for (; *a && *a == *b; a++, b++)
    shared += *a == '/';
  return shared + (*a == *b);
}

// The listed description that is nearest to a file, among all or those that include it; or NULL.
static const Description *nearest_listed(Search *search, const char *path, bool must_include) {
  for (uint32_t level = nearness(path, path); level; level--)
    vec_each (const Description, listed, search->listed)
      if (nearness(listed->top, path) == level && (!must_include || includes(search, listed, path)))
        return listed;
  return NULL;
}

static const Description *find_in_use(Search *search, const char *path, bool is_guess) {
  vec_each (const Description, used, search->in_use)
    if (used->is_guess == is_guess && !text_equal(used->top, path) && includes(search, used, path))
      return used;
  return NULL;
}

// Makes `guess->top` the .td file of a folder that includes it, directly or not, and that no other
// there includes.
static void climb(Search *search, const char *folder, Description *guess) {
  struct dirent **entries = NULL;
  int count = scandir(folder, &entries, NULL, alphasort);
  for (int i = 0; i < count; i++) {
    Description other = *guess;
    const char *name = entries[i]->d_name;
    other.top = text_ends_with(name, ".td") ? find_in(search, folder, name) : NULL;
    if (other.top && includes(search, &other, guess->top))
      *guess = other;
    free(entries[i]);
  }
  free((void *)entries);
}

static Description guess_description(Search *search, const char *path) {
  const Description *nearest = nearest_listed(search, path, false);
  Description guess = {path, nearest ? nearest->include_dirs : (TextVec){0}, .is_guess = true};
  const char *folder = path_folder(search->arena, path);
  climb(search, folder, &guess);
  climb(search, path_folder(search->arena, folder), &guess);
  const Description *used = text_equal(guess.top, path) ? find_in_use(search, path, true) : NULL;
  return used ? *used : guess;
}

Description description_find(Search *search, const char *path) {
  if (search->given && includes(search, search->given, path))
    return *search->given;
  const Description *found = nearest_listed(search, path, false);
  if (found && text_equal(found->top, path))
    return *found;
  // A stock file is in many descriptions, and the user came to it from one of them.
  found = find_in_use(search, path, false);
  found = found ? found : nearest_listed(search, path, true);
  return found ? *found : guess_description(search, path);
}

static bool texts_equal(TextVec a, TextVec b) {
  for (uint32_t i = 0; i < a.count && i < b.count; i++)
    if (!text_equal(a.items[i], b.items[i]))
      return false;
  return a.count == b.count;
}

bool description_equal(const Description *a, const Description *b) {
  return text_equal(a->top, b->top) && texts_equal(a->include_dirs, b->include_dirs) &&
         texts_equal(a->options, b->options) && a->is_guess == b->is_guess;
}

static TextVec texts_copy(Arena *arena, TextVec texts) {
  TextVec copy = {0};
  vec_each (const char *, text, texts)
    vec_push(arena, &copy, text_format(arena, "%s", *text));
  return copy;
}

Description description_copy(Arena *arena, const Description *description) {
  return (Description){text_format(arena, "%s", description->top),
                       texts_copy(arena, description->include_dirs),
                       texts_copy(arena, description->options), description->is_guess};
}
