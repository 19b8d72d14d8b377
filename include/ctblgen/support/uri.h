// Paths as URIs, which SARIF and the Language Server Protocol use.
#pragma once

#include "ctblgen/support/arena.h"

// A file: URI for an absolute path, and a relative reference for any other.
const char *uri_of_path(Arena *arena, const char *path);
// The path that a file: URI names on this machine, or NULL.
const char *uri_to_path(Arena *arena, const char *uri);
