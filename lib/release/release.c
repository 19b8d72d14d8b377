#include "ctblgen/release/release.h"

const Release *release_create(Arena *arena, unsigned major, unsigned patch) {
  unsigned nearest = MAX(major, (unsigned)__builtin_ctzll(releases_served()));
  Release *release = arena_new(arena, Release);
  release->major = major;
#define DIFFERENCE(name, releases) release->name = release_set_has(releases, nearest);
#include "ctblgen/release/differences.def"
#undef DIFFERENCE
  // The one difference that came in a point release. The back ends of 19.1.3 do not pass this
  // check.
  if (major == 19 && patch <= 4)
    release->checks_dropped_predicates = false;
  return release;
}

ReleaseSet releases_served(void) {
  ReleaseSet served = 0;
#define RELEASE(major) served |= ONLY(major);
#include "ctblgen/release/releases.def"
#undef RELEASE
  return served;
}
