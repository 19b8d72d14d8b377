// Which SelectionDAG patterns GlobalISel can import, and why it skips the others.
#pragma once

#include "ctblgen/pattern/patterns.h"

typedef enum SkipReason {
  SKIP_NONE,
#define REASON(name, cause, remedy) SKIP_##name,
#include "ctblgen/gen/skip_reasons.def"
#undef REASON
  SKIP_REASON_COUNT
} SkipReason;

typedef struct Skip {
  SkipReason reason;
  const char *subject; // The def, type or operand that the reason speaks of, or "".
} Skip;

// For each of `target_patterns`. One that is left out on purpose has SKIP_NONE too. This reports
// the mistakes that -gen-global-isel does.
Skip *global_isel_skips(Target *target, Arena *arena);

// "the node 'X' has no generic opcode", and "add a GINodeEquiv for it".
const char *skip_cause(Arena *arena, Skip skip);
const char *skip_remedy(SkipReason reason);
