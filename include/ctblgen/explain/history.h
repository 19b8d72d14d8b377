// The history of one def, worked out from the reader's trace: each statement that had a part in it,
// with the values that the statement's variables had for this def.
//
//   class C<int n> { int size = n; }
//   multiclass M<int m> { def _r : C<!mul(m, 8)>; }
//   let size = 0 in defm A : M<2>;
//
// A_r has three frames: `defm A`, then `def _r`, in which m is 2, and `class C`, in which n is 16.
// Its field `size` has two settings: the declaration in C, and the `let` in the frame of the defm.
#pragma once

#include "ctblgen/read/trace.h"

typedef struct Frame {
  const Statement *statement; // A def, a defm, a class, or a multiclass that has another as a base.
  // What supplied the template arguments that the statement can see, and the frame in which that
  // was written. They are NULL at the top level.
  const TracedBase *base;
  const struct Frame *caller;
  const Value *const *arguments; // Of a class: NAME and each parameter, evaluated.
  uint32_t first_step;           // Of any other: the first of `History.steps` that came after it.
  uint32_t depth;                // Of a class: how many classes lie between it and the def.
} Frame;

// A declaration or `let`, as it applied to the def.
typedef struct AppliedSetting {
  const TracedSetting *setting;
  const Frame *frame;
} AppliedSetting;

typedef Vec(AppliedSetting) AppliedSettingVec;

typedef struct History {
  Arena *arena;
  Trace *trace;
  const Record *def;
  Vec(const Origin *) steps;  // From the inside out.
  Vec(const Frame *) makers;  // The def statement, and then each defm from the inside out.
  Vec(const Frame *) classes; // Each before its own bases.
  AppliedSettingVec settings; // In the order in which they took effect.
} History;

const History *history_of(Arena *arena, Trace *trace, const Record *def);
// Much quicker, but without classes and settings.
const History *history_of_makers(Arena *arena, Trace *trace, const Record *def);

// What a value that was written in a frame's statement, or in one around it, came to.
const Value *history_evaluate(const History *history, const Frame *frame, const Value *value);
// The value that the variable of a `foreach` around a frame's statement had.
const Value *history_loop_value(const History *history, const Frame *frame, const Statement *loop);
// The settings of one field.
AppliedSettingVec history_settings(const History *history, const char *field);

// The expansion that the outermost defm of a def began, or NULL if no defm made it.
const TracedBase *origin_outermost_base(const Origin *origin);
bool statement_is_within(const Statement *inner, const Statement *outer);
// Whether a statement, or one inside it, is the `def` or one of the defms that made a def.
bool statement_made(const Trace *trace, const Statement *statement, const Record *def);
