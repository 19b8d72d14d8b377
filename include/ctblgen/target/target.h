// The root of the target model. Each part of the model has its own header and a function such as
// `target_registers(target)`, which builds the part on first use and shares it, frozen, among all
// the outputs of a run:
//
//   static void *build(void *target, Arena *arena) { ... }
//
//   const Registers *target_registers(Target *target) {
//     static const char key;
//     return pool_once(target->pool, &key, build, target);
//   }
#pragma once

#include "ctblgen/record/record.h"
#include "ctblgen/release/release.h"
#include "ctblgen/support/pool.h"

// llvm-tblgen has these two headers compiled in. Taking them from the include path serves forks.
#define OPCODE_HEADER "llvm/Support/TargetOpcodes.def"
#define FEATURE_HEADER "llvm/TargetParser/SubtargetFeature.h"

typedef struct Header {
  const char *path; // NULL if it is not on the include path.
  const char *text; // Likewise.
} Header;

typedef struct Target {
  const Records *records;
  const Release *release;
  Pool *pool;
  Header opcode_header;  // OPCODE_HEADER.
  Header feature_header; // FEATURE_HEADER.
} Target;

// The one def of class Target, whose name is the target's. Stops if there is not exactly one.
const Record *target_record(const Target *target);
