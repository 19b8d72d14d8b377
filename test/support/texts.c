#include "check.h"

#include "ctblgen/support/out.h"
#include "ctblgen/support/source.h"
#include "ctblgen/support/template.h"
#include <stdio.h>

#define CHECK_FORMAT(...)                                                                          \
  do {                                                                                             \
    char expected[200];                                                                            \
    snprintf(expected, sizeof expected, __VA_ARGS__);                                              \
    CHECK_TEXT(text_format(arena, __VA_ARGS__), expected);                                         \
  } while (0)

static void formats_as_printf_does(Arena *arena) {
  CHECK_FORMAT("%d %u %x %X %o %c %%", -1, 4000000000U, 0xabU, 0xabU, 8U, 'c');
  CHECK_FORMAT("%lld %llu %zu", (long long)INT64_MIN, (unsigned long long)UINT64_MAX, (size_t)0);
  CHECK_FORMAT("[%5d] [%-5d] [%05d] [%02x] [%*d]", -12, -12, -12, 0x123U, 4, 7);
  CHECK_FORMAT("[%5s] [%-5s] [%.2s] [%.*s] [%-*s]", "ab", "ab", "abc", 9, "abc", 4, "x");
}

static void writes_templates_and_columns(Arena *arena) {
  Out out = {.arena = arena};
  out_template(&out, "@A@@B@-@A@\n", "A", "@B@", "B", "b");
  out_text(&out, "a\tb");
  CHECK(out_column(&out) == 9);
  out_pad_to_column(&out, 11);
  out_pad_to_column(&out, 4);
  out_escaped(&out, "\"\\\n\x01", 4);
  out_hex(&out, 0xf, 3, true);
  CHECK_TEXT(out_string(&out), "@B@b-@B@\na\tb   \\\"\\\\\\n\\00100F");
}

static void collect(void *whole, const char *bytes, size_t length) {
  out_bytes(whole, bytes, length);
}

static void draining_loses_nothing(Arena *arena) {
  Out whole = {.arena = arena}, expected = {.arena = arena};
  Out out = {.arena = arena, .drain = collect, .drain_context = &whole};
  for (unsigned i = 0; i < 50000; i++) {
    for (Out *to = &out; to; to = to == &out ? &expected : NULL) {
      out_unsigned(to, i);
      out_pad_to_column(to, 20);
      out_text(to, "|\n");
    }
  }
  CHECK(whole.length > 0 && out.capacity < expected.length);
  out_flush(&out);
  CHECK(text_equal(out_string(&whole), out_string(&expected)));
}

static void compares_digits_as_numbers(Arena *arena) {
  TextVec rising = text_split(arena, ",R,R1,R2,R2a,R10,R10_2,R10_11,Ra,r1", ',');
  CHECK(rising.count == 10);
  for (uint32_t i = 0; i < rising.count; i++)
    for (uint32_t j = 0; j < rising.count; j++)
      CHECK(COMPARE(text_compare_numeric(rising.items[i], rising.items[j]), 0) == COMPARE(i, j));
}

static void suggests_only_near_spellings(Arena *arena) {
  Spelling spelling = {.word = "Predicats"};
  spelling_offer(&spelling, "Size");
  CHECK_TEXT(spelling_hint(arena, &spelling), "");
  spelling_offer(&spelling, "Predicates");
  spelling_offer(&spelling, "OtherPredicates");
  CHECK_TEXT(spelling_hint(arena, &spelling), "; did you mean 'Predicates'?");
}

static void places_have_lines_and_columns(Arena *arena) {
  static const char text[] = "\xef\xbb\xbf"
                             "ab\r\n\r\ncd";
  Sources *sources = sources_create(arena);
  const SourceFile *first = sources_add_text(sources, "first", "x", 1, NO_LOC);
  const SourceFile *file = sources_add_text(sources, "second", text, strlen(text), first->start);
  Place place = sources_place(sources, file->start + 1);
  CHECK(place.file == file && place.line == 1 && place.column == 2 && place.line_length == 2);
  place = sources_place(sources, file->start + file->size);
  CHECK(place.file == file && place.line == 3 && place.column == 3);
  CHECK(sources_place(sources, file->included_from).file == first);

  Loc named = sources_line_loc(sources, "N.td", 4, 77);
  sources_set_path(sources, "dir/N.td");
  place = sources_place(sources, named);
  CHECK(place.line == 77 && place.column == 0 && !place.line_text);
  CHECK_TEXT(place.file->path, "dir/N.td");
}

const Test text_tests[] = {
    {"formats as printf does", formats_as_printf_does},
    {"writes templates and columns", writes_templates_and_columns},
    {"draining loses nothing", draining_loses_nothing},
    {"compares digits as numbers", compares_digits_as_numbers},
    {"suggests only near spellings", suggests_only_near_spellings},
    {"places have lines and columns", places_have_lines_and_columns},
    {0},
};
