// Includes, and #ifdef, #ifndef, #else, #endif and #define.
#include "lexer.h"

#include "bounds.h"
#include "ctblgen/support/text.h"
#include <errno.h>

static void switch_to(Lexer *lexer, const SourceFile *file, const char *at) {
  lexer->text = file->text;
  lexer->end = file->text + file->size;
  lexer->start = file->start;
  lexer->at = at;
}

// UTF-16 begins with a byte-order mark, or else has a zero byte in each ASCII character.
static bool is_utf16(const SourceFile *file) {
  const char *text = file->text;
  return file->size >= 2 && (text_starts_with(text, "\xff\xfe") ||
                             text_starts_with(text, "\xfe\xff") || !text[0] != !text[1]);
}

void lexer_enter_file(Lexer *lexer, const SourceFile *file) {
  if (lexer->inputs.count)
    vec_last(lexer->inputs).resume = lexer->at;
  vec_push(lexer->arena, &lexer->inputs, (Input){file, NULL, lexer->conditionals.count});
  switch_to(lexer, file, file->text);
  if (is_utf16(file))
    lexer_fatal(lexer, file->text, "this file is in UTF-16; save it as UTF-8");
}

// The working folder is tried first, then each include folder. Returns NULL with `*failure` set to
// the most telling errno.
static const SourceFile *find_include(Lexer *lexer, const char *name, int *failure) {
  TextVec folders = lexer->options->include_dirs;
  *failure = ENOENT;
  for (uint32_t i = 0; i <= folders.count; i++) {
    const char *folder = i ? folders.items[i - 1] : text_equal(name, "-") ? "." : "";
    bool is_joined = !*folder || text_ends_with(folder, "/") || *name == '/';
    const char *path = text_format(lexer->arena, "%s%s%s", folder, is_joined ? "" : "/", name);
    const SourceFile *file = sources_load(lexer->options->sources, path, lexer->token.loc);
    if (file)
      return file;
    if (errno != ENOENT && errno != ENOTDIR)
      *failure = errno;
  }
  return NULL;
}

void lexer_enter_include(Lexer *lexer) {
  const char *at = lexer->text + (lexer->token.loc - lexer->start);
  if (lexer->token.kind != TOKEN_STRING)
    lexer_fatal(lexer, at, "expected a file name in quotes after 'include', but found %s",
                lexer_describe(lexer));
  const char *name = lexer->token.symbol->text;
  if (sources_files(lexer->options->sources).count > MOST_INCLUDES)
    lexer_fatal(lexer, at, "this is more than the limit of %u includes", MOST_INCLUDES);
  int failure;
  const SourceFile *file = find_include(lexer, name, &failure);
  if (!file && failure == ENOENT)
    lexer_fatal(lexer, at, "cannot find '%s' in the working folder or any -I folder", name);
  if (!file)
    lexer_fatal(lexer, at, "cannot read '%s': %s", name, strerror(failure));
  // A file may come back inside itself a few times, and end that with #ifndef.
  unsigned repeats = 0;
  vec_each (Input, input, lexer->inputs)
    repeats += text_equal(input->file->path, file->path);
  if (repeats >= MOST_INCLUDE_REPEATS)
    lexer_fatal(lexer, at, "'%s' includes itself, past the limit of %u times", name,
                MOST_INCLUDE_REPEATS);
  if (lexer->inputs.count >= MOST_INCLUDE_DEPTH)
    lexer_fatal(lexer, at, "includes nest deeper than the limit of %u", MOST_INCLUDE_DEPTH);
  lexer_enter_file(lexer, file);
}

static bool in_conditional(const Lexer *lexer) {
  return lexer->conditionals.count > vec_last(lexer->inputs).conditionals;
}

static _Noreturn void reject_open_conditional(Lexer *lexer) {
  diag_error(lexer_loc(lexer, lexer->end), "the file ends without an #endif");
  diag_note(vec_last(lexer->conditionals).loc, "this is still open");
  lexer->is_lost = true;
  diag_stop();
}

bool lexer_leave_file(Lexer *lexer) {
  if (in_conditional(lexer))
    reject_open_conditional(lexer);
  if (lexer->inputs.count == 1)
    return false;
  sources_set_aside(lexer->inputs.items[--lexer->inputs.count].file);
  switch_to(lexer, vec_last(lexer->inputs).file, vec_last(lexer->inputs).resume);
  return true;
}

void lexer_define_macros(Lexer *lexer, TextVec names) {
  vec_each (const char *, name, names) {
    const char *end = *name;
    while (end > *name ? is_name_char(*end) : starts_name(*end))
      end++;
    if (*end)
      diag_fatal(NO_LOC, "-D%s: a macro is a name alone, with no value", *name);
    Symbol *symbol = symbol_intern(lexer->records, *name, strlen(*name));
    symbol_meanings(lexer->records, symbol)->is_macro = true;
  }
}

typedef enum Directive { IFDEF, IFNDEF, ELSE, ENDIF, DEFINE, NO_DIRECTIVE } Directive;

static const char *const directives[] = {"#ifdef", "#ifndef", "#else", "#endif", "#define"};

static Directive directive_at(const Lexer *lexer, const char *at) {
  Directive directive = IFDEF;
  for (; directive < NO_DIRECTIVE; directive++) {
    if (!text_starts_with(at, directives[directive]))
      continue;
    const char *next = at + strlen(directives[directive]);
    if (next == lexer->end || (*next && strchr(" \t\r\n", *next)) ||
        (*next == '/' && (next[1] == '/' || next[1] == '*')))
      break;
  }
  return directive;
}

// Skips blanks and block comments, and line ends too if `blanks` has them.
static const char *skip_blanks(Lexer *lexer, const char *at, const char *blanks) {
  for (at += strspn(at, blanks); at[0] == '/' && at[1] == '*'; at += strspn(at, blanks))
    at = lexer_skip_block_comment(lexer, at);
  return at;
}

static Meanings *read_macro(Lexer *lexer, Directive directive) {
  const char *first = lexer->at + strspn(lexer->at, " \t");
  if (!starts_name(*first))
    lexer_fatal(lexer, first, "expected a macro name after %s", directives[directive]);
  lexer->at = lexer_skip_name(first);
  return symbol_meanings(lexer->records,
                         symbol_intern(lexer->records, first, (size_t)(lexer->at - first)));
}

// Runs one directive, and leaves `lexer->at` at the end of its line.
static void obey(Lexer *lexer, Directive directive, const char *at) {
  Loc loc = lexer_loc(lexer, at);
  lexer->at = at + strlen(directives[directive]);
  if (directive == DEFINE) {
    Meanings *macro = read_macro(lexer, directive);
    if (macro->is_macro)
      diag_warning("macro-redefined", loc, "this macro is already defined");
    macro->is_macro = true;
  } else if (directive == IFDEF || directive == IFNDEF) {
    bool is_taken = read_macro(lexer, directive)->is_macro == (directive == IFDEF);
    vec_push(lexer->arena, &lexer->conditionals, (Conditional){loc, is_taken, false});
  } else if (!in_conditional(lexer)) {
    lexer_fatal(lexer, at, "%s has no #ifdef or #ifndef before it in this file",
                directives[directive]);
  } else if (directive == ENDIF) {
    lexer->conditionals.count--;
  } else if (vec_last(lexer->conditionals).in_else) {
    lexer_fatal(lexer, at, "this conditional already has an #else");
  } else {
    vec_last(lexer->conditionals) =
        (Conditional){loc, !vec_last(lexer->conditionals).is_taken, true};
  }
  at = skip_blanks(lexer, lexer->at, " \t");
  if (at[0] == '/' && at[1] == '/')
    at = lexer_skip_line_comment(lexer, at);
  if (at != lexer->end && *at != '\n' && *at != '\r')
    lexer_fatal(lexer, at, "only a comment may follow %s on its line", directives[directive]);
  lexer->at = at;
}

bool lexer_run_directive(Lexer *lexer, const char *at) {
  Directive directive = directive_at(lexer, at);
  if (directive == NO_DIRECTIVE)
    return false;
  obey(lexer, directive, at);
  uint32_t depth = lexer->conditionals.count;
  while (depth && lexer->conditionals.count >= depth &&
         !lexer->conditionals.items[depth - 1].is_taken) {
    at = lexer->at = skip_blanks(lexer, lexer_skip_line_comment(lexer, lexer->at), " \t\r\n");
    if (at == lexer->end)
      reject_open_conditional(lexer);
    directive = *at == '#' ? directive_at(lexer, at) : NO_DIRECTIVE;
    if (directive != DEFINE && directive != NO_DIRECTIVE)
      obey(lexer, directive, at);
  }
  return true;
}
