#include "ctblgen/release/release.h"

const Release *release_create(Arena *arena, unsigned major) {
  unsigned nearest = MAX(major, (unsigned)__builtin_ctzll(releases_served()));
  Release *release = arena_new(arena, Release);
  release->major = major;
#define DIFFERENCE(name, releases) release->name = release_set_has(releases, nearest);
#include "ctblgen/release/differences.def"
#undef DIFFERENCE
  return release;
}

ReleaseSet releases_served(void) {
  ReleaseSet served = 0;
#define RELEASE(major) served |= ONLY(major);
#include "ctblgen/release/releases.def"
#undef RELEASE
  return served;
}
