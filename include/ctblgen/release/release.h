// What differs between LLVM releases. Code asks for a named difference, never for a number:
//
//   DIFFERENCE(checked_shifts, SINCE(21))     in one of the .def files here
//   if (release->checked_shifts) ...          where it matters
#pragma once

#include "ctblgen/support/arena.h"

// A set of releases, with a bit for each major version. The last bit stands for all later ones too.
typedef uint64_t ReleaseSet;

enum { LAST_RELEASE_BIT = 63 };

// Each of these includes the releases that it names.
#define SINCE(first) (UINT64_MAX << (first))
#define UNTIL(last) (~SINCE((last) + 1))
#define BETWEEN(first, last) (SINCE(first) & UNTIL(last))
#define ONLY(major) BETWEEN(major, major)

static inline bool release_set_has(ReleaseSet set, unsigned major) {
  return set >> MIN(major, LAST_RELEASE_BIT) & 1;
}

typedef struct Release {
  unsigned major;
#define DIFFERENCE(name, releases) bool name;
#include "ctblgen/release/differences.def"
#undef DIFFERENCE
} Release;

// The differences that hold in a release. One that is not served gets those of the nearest that is,
// and what is known of later ones.
const Release *release_create(Arena *arena, unsigned major, unsigned patch);

// Stands for the last point release, where the patch number is not known.
enum { LAST_PATCH = 99 };

// The releases in releases.def.
ReleaseSet releases_served(void);
