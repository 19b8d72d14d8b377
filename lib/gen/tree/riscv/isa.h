// The extensions of a RISC-V processor or profile.
#pragma once

#include "ctblgen/record/record.h"

typedef struct Extension {
  const char *name; // Without "experimental-".
  uint32_t major, minor;
} Extension;

typedef struct Isa {
  unsigned width;            // 32 or 64, or 0 if no feature says.
  Vec(Extension) extensions; // In any order.
} Isa;

// The ISA of a processor, for a release whose llvm-tblgen knows the extensions itself.
Isa isa_from_builtin_tables(Arena *arena, const Record *processor);
