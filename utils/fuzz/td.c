// Fuzzes the native reader.
#include "harness.h"

#include "ctblgen/read/td.h"

const Records *fuzz_read(Arena *arena, Sources *sources, const char *bytes, size_t size) {
  // An include could name any file on the machine, and a finding would not repeat elsewhere.
  if (memmem(bytes, size, "include", strlen("include")))
    return NULL;
  return td_read(&(TdOptions){
      .arena = arena,
      .sources = sources,
      .main = sources_add_text(sources, "input.td", bytes, size, NO_LOC),
      .release = release_create(arena, (unsigned)__builtin_ctzll(releases_served()) + size % 7,
                                LAST_PATCH),
      .wants = size % 4 < 2 ? RECORDS_OVERRIDES : 0,
  });
}
