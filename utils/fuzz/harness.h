// What each libFuzzer harness supplies to the shared one.
#pragma once

#include "ctblgen/record/record.h"

// Reads the bytes, or stops with an error. Returns NULL for an input that is not to be tried.
const Records *fuzz_read(Arena *arena, Sources *sources, const char *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
