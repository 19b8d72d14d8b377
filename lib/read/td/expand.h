// The contents of multiclasses and loops, which wait to be expanded.
#pragma once

#include "draft.h"

typedef struct Entry Entry;

typedef struct Entries {
  Entry *first, *last;
} Entries;

// A `foreach`. An `if` is a loop over a list of one item or none.
typedef struct Loop {
  const Value *list;
  const Symbol *name; // Its variable, or NULL.
  Entries body;
  Loc loc;
} Loop;

// A statement that waits to be expanded. Just one of `def`, `loop` and `check` is set.
struct Entry {
  Entry *next;
  Draft *def;
  Loop *loop;
  Check *check;
};

typedef struct Multiclass {
  ParameterList template;
  Entries entries;
  Loc loc;
} Multiclass;

// A `defset` that is collecting defs.
typedef struct Defset {
  struct Defset *outer;
  Loc loc;
  const Type *element;
  RecordVec defs;
} Defset;

// Where expanded entries go.
typedef struct Expansion {
  Evaluator *evaluator;
  Entries *into;   // NULL to finish the defs and run the checks at once.
  Defset *defsets; // Those that finished defs join.
  bool is_last;    // No later expansion follows, so every loop must be decided.
} Expansion;

Entry *entry_new(Evaluator *evaluator, Entry entry);
void entries_join(Entries *entries, Entries added);
// Adds an entry, which is a loop only if there is a list to add it to, or else finishes it.
void expansion_deliver(const Expansion *expansion, Entry *entry);
// Substitutes in a copy of each entry and delivers it. `defm` is added to the places of the defs
// that are not inside a loop.
void expand_entries(const Expansion *expansion, const Scope *scope, Entries entries, Loc defm);
void expand_loop(const Expansion *expansion, const Scope *scope, const Loop *loop);
// A copy in lasting memory.
Entries entries_keep(Evaluator *evaluator, Entries entries);
// Calls `visit` for each def, inside loops too.
void entries_each_def(Entries entries, void (*visit)(void *context, Draft *def), void *context);
