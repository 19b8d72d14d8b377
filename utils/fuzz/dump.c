// Fuzzes the loader of JSON dumps.
#include "harness.h"

#include "ctblgen/read/json.h"

const Records *fuzz_read(Arena *arena, Sources *sources, const char *bytes, size_t size) {
  return json_read_saved(arena, sources, &(Dump){"the input", -1, bytes, size});
}
