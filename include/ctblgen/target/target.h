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

typedef struct Target {
  const Records *records;
  const Release *release;
  Pool *pool;
  TextVec include_dirs; // The -I folders.
} Target;

// The one def of class Target, whose name is the target's. Stops if there is not exactly one.
const Record *target_record(const Target *target);
