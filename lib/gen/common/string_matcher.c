#include "ctblgen/gen/string_matcher.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

typedef struct Switches {
  Out *out;
  const char *variable;
} Switches;

static uint32_t first_difference(const StringCase *a, const StringCase *b, uint32_t from) {
  while (from < a->length && a->key[from] == b->key[from])
    from++;
  return from;
}

// Orders by length and then by signed characters, so that each switch's cases are adjacent runs.
static bool case_less(const void *left, const void *right, void *unused) {
  (void)unused;
  const StringCase *a = left, *b = right;
  if (a->length != b->length)
    return a->length < b->length;
  uint32_t at = first_difference(a, b, 0);
  return (signed char)a->key[at] < (signed char)b->key[at];
}

static void emit_code(Out *out, const StringCase *match, int indent) {
  for (const char *line = match->code; *line;) {
    size_t length = strcspn(line, "\n");
    out_indent(out, (size_t)indent);
    out_bytes(out, line, length);
    if (line == match->code)
      out_printf(out, "\t // \"%s\"", match->key);
    out_char(out, '\n');
    line += length + (line[length] != 0);
  }
}

static void emit_count(Out *out, ptrdiff_t count) {
  out_printf(out, ":\t // %u string%s to match.\n", (unsigned)count, count == 1 ? "" : "s");
}

// Tells apart keys of one length that agree before `at`. Returns whether control can fall out.
static bool emit_run(const Switches *switches, const StringCase *begin, const StringCase *end,
                     uint32_t at, int indent) {
  Out *out = switches->out;
  uint32_t fork = first_difference(begin, end - 1, at);
  if (fork == at + 1)
    out_printf(out, "%*sif (%s[%u] != '%c')\n", indent, "", switches->variable, at, begin->key[at]);
  else if (fork > at)
    out_printf(out, "%*sif (memcmp(%s.data()+%u, \"%.*s\", %u) != 0)\n", indent, "",
               switches->variable, at, (int)(fork - at), begin->key + at, fork - at);
  if (fork > at)
    out_printf(out, "%*s  break;\n", indent, "");
  if (fork == begin->length) {
    emit_code(out, begin, indent);
    return false;
  }

  out_printf(out, "%*sswitch (%s[%u]) {\n%*sdefault: break;\n", indent, "", switches->variable,
             fork, indent, "");
  for (const StringCase *next = begin; begin < end; begin = next) {
    while (next < end && next->key[fork] == begin->key[fork])
      next++;
    out_printf(out, "%*scase '%c'", indent, "", begin->key[fork]);
    emit_count(out, next - begin);
    if (emit_run(switches, begin, next, fork + 1, indent + 2))
      out_printf(out, "%*s  break;\n", indent, "");
  }
  out_printf(out, "%*s}\n", indent, "");
  return true;
}

static bool check_keys(StringCases cases) {
  bool distinct = true;
  for (uint32_t i = 1; i < cases.count; i++) {
    const Record *older = cases.items[i - 1].origin, *newer = cases.items[i].origin;
    if (newer && text_equal(cases.items[i - 1].key, cases.items[i].key)) {
      if (older->id > newer->id) {
        older = newer;
        newer = cases.items[i - 1].origin;
      }
      record_error(newer, "'%s' has the name \"%s\", which '%s' has too", newer->name,
                   cases.items[i].key, older->name);
      distinct = false;
    }
  }
  return distinct;
}

bool emit_string_matcher(Out *out, Arena *scratch, const char *variable, StringCases cases,
                         unsigned indent) {
  if (!cases.count)
    return true;
  vec_each (StringCase, match, cases)
    match->length = (uint32_t)strlen(match->key);
  vec_sort_stable(scratch, &cases, case_less, NULL);

  int width = (int)indent;
  out_printf(out, "%*sswitch (%s.size()) {\n%*sdefault: break;\n", width, "", variable, width, "");
  const StringCase *end = cases.items + cases.count;
  for (const StringCase *begin = cases.items, *next = begin; begin < end; begin = next) {
    while (next < end && next->length == begin->length)
      next++;
    out_printf(out, "%*scase %u", width, "", begin->length);
    emit_count(out, next - begin);
    if (emit_run(&(Switches){out, variable}, begin, next, 0, width + 2))
      out_printf(out, "%*s  break;\n", width, "");
  }
  out_printf(out, "%*s}\n", width, "");
  return check_keys(cases);
}
