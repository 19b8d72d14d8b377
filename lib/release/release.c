#include "ctblgen/release/release.h"

static const Release releases[] = {
    {
        .major = 19,
#define DIFFERENCE(Type, name, in_19, in_22) .name = (in_19),
#include "ctblgen/release/differences.def"
#undef DIFFERENCE
    },
    {
        .major = 22,
#define DIFFERENCE(Type, name, in_19, in_22) .name = (in_22),
#include "ctblgen/release/differences.def"
#undef DIFFERENCE
    },
};

const Release *release_at(size_t index) {
  return index < COUNT_OF(releases) ? &releases[index] : NULL;
}

const Release *release_find(unsigned major) {
  for (size_t i = 0; i < COUNT_OF(releases); i++)
    if (releases[i].major == major)
      return &releases[i];
  return NULL;
}
