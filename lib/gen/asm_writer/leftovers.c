// The switch on the opcode that prints what did not fit in the 64-bit words. The first script that
// is left shares its case with its equals, and with those that differ from it at just one step: the
// step at which the nearest such script differs.
//
// Of the scripts A B C, A X C, A B Y and A Z C, the first, second and fourth share a case, with an
// inner switch for the middle step. To find them without comparing all pairs, each script is filed
// once for each step, under what comes before and after it: A _ C is a family, with a hole at
// step 1.
#include "writer.h"

// A script seen with a hole at one step.
typedef struct Holed {
  struct Holed *next; // The next script that is the same around the hole.
  uint32_t script;    // An index into `Leftovers.list`.
  uint32_t start;     // The number of the run of steps before the hole.
} Holed;

typedef struct Leftovers {
  Arena *arena;
  ScriptVec list;
  Holed **holes; // By script, an array by step.
  bool *is_done; // By script.
} Leftovers;

// Numbers runs of steps by their number without the last step, and that step. The empty run is 0.
static uint32_t extend_run(Arena *arena, Map *runs, uint32_t run, uint32_t step) {
  const MapEntry *entry = map_insert(arena, runs, (uint64_t)run << 32 | step, NULL);
  return (uint32_t)(entry - runs->entries.items) + 1;
}

static void link_families(Leftovers *leftovers) {
  Arena *arena = leftovers->arena;
  Map starts = {0}, ends = {0};
  Map families = {0}; // From the runs before and after a hole to the first Holed with them.
  for (uint32_t i = leftovers->list.count; i-- > 0;) {
    const Script *script = leftovers->list.items[i];
    Holed *holes = leftovers->holes[i] = arena_array(arena, Holed, script->count);
    for (uint32_t at = 1; at < script->count; at++)
      holes[at].start = extend_run(arena, &starts, holes[at - 1].start, script->steps[at - 1]);
    uint32_t end = 0;
    for (uint32_t at = script->count; at-- > 0;) {
      uint64_t key = (uint64_t)holes[at].start << 32 | end;
      MapEntry *family = map_insert(arena, &families, key, NULL);
      holes[at].next = family->value.pointer;
      holes[at].script = i;
      family->value.pointer = &holes[at];
      end = extend_run(arena, &ends, end, script->steps[at]);
    }
  }
}

// The member of a family that follows `holed` and is not yet printed. The others are unlinked.
static Holed *next_member(const Leftovers *leftovers, Holed *holed) {
  while (holed->next && leftovers->is_done[holed->next->script])
    holed->next = holed->next->next;
  return holed->next;
}

#define NO_STEP UINT32_MAX

// The step at which the nearest script differs from this one, among those that differ at only one.
static uint32_t find_varying_step(const Leftovers *leftovers, uint32_t index) {
  const Script *script = leftovers->list.items[index];
  uint32_t nearest = UINT32_MAX, varying = NO_STEP;
  for (uint32_t at = 0; at < script->count; at++) {
    Holed *other = &leftovers->holes[index][at];
    while (other && leftovers->list.items[other->script]->steps[at] == script->steps[at])
      other = next_member(leftovers, other);
    if (other && other->script < nearest) {
      nearest = other->script;
      varying = at;
    }
  }
  return varying;
}

static void emit_label(Out *out, const char *indent, const Script *script) {
  out_printf(out, "%scase %s::%s:\n", indent, script->instruction->name_space,
             script->instruction->name);
}

static void emit_varying_step(const Writer *writer, const Scripts *scripts, ScriptVec group,
                              uint32_t at) {
  Out *out = writer->out;
  uint32_t *numbers = arena_array(writer->arena, uint32_t, group.count);
  uint32_t count = scripts_number_by_step(scripts, group, at, numbers);
  ScriptVec *cases = arena_array(writer->arena, ScriptVec, count);
  for (uint32_t i = 0; i < group.count; i++)
    vec_push(writer->arena, &cases[numbers[i]], group.items[i]);

  out_text(out, "    switch (MI->getOpcode()) {\n"
                "    default: llvm_unreachable(\"Unexpected opcode.\");\n");
  for (uint32_t i = 0; i < count; i++) {
    vec_each (Script *, script, cases[i])
      emit_label(out, "    ", *script);
    out_printf(out, "      %s\n      break;\n",
               scripts->statements.items[cases[i].items[0]->steps[at]]);
  }
  out_text(out, "    }\n");
}

void writer_emit_leftovers(const Writer *writer, const Scripts *scripts, ScriptVec list) {
  Arena *arena = writer->arena;
  Out *out = writer->out;
  Leftovers leftovers = {arena, list, arena_array(arena, Holed *, list.count),
                         .is_done = arena_array(arena, bool, list.count)};
  link_families(&leftovers);

  out_text(out, "  switch (MI->getOpcode()) {\n"
                "  default: llvm_unreachable(\"Unexpected opcode.\");\n");
  ScriptVec group = {0};
  for (uint32_t i = 0; i < list.count; i++) {
    if (leftovers.is_done[i])
      continue;
    uint32_t varying = find_varying_step(&leftovers, i);
    group.count = 0;
    for (Holed *member = &leftovers.holes[i][varying == NO_STEP ? 0 : varying]; member;
         member = next_member(&leftovers, member)) {
      leftovers.is_done[member->script] = true;
      vec_push(arena, &group, list.items[member->script]);
      emit_label(out, "  ", list.items[member->script]);
    }
    for (uint32_t at = 0; at < list.items[i]->count; at++) {
      if (at == varying)
        emit_varying_step(writer, scripts, group, at);
      else
        out_printf(out, "    %s\n", scripts->statements.items[list.items[i]->steps[at]]);
    }
    out_text(out, "    break;\n");
  }
  out_text(out, "  }\n");
}
