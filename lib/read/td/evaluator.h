// The evaluator's state, its temporary memory and its errors. resolve.h tells how it evaluates.
//
// Most values that evaluation builds are needed only for a moment. They are temporary: built on a
// stack that is cut back after each record, and not unique. What a record, class or multiclass
// retains is kept: `keep` in values.h gives the lasting, unique copy.
#pragma once

#include "bounds.h"
#include "ctblgen/record/store.h"
#include "ctblgen/release/release.h"

typedef struct Draft Draft;
typedef struct TempChunk TempChunk;

// A position in the stack of temporary memory.
typedef char *TempMark;

// What the body of a !foreach, !filter or !sort gave for one item.
typedef struct Mapped {
  const Value *body;
  const Symbol *name; // The variable that stood for the item.
  const Value *item, *result;
} Mapped;

// A link that `lasting_loc` made, with a copy of its contents that is quicker to compare.
typedef struct RecentLoc {
  LocChain contents;
  const LocChain *link;
} RecentLoc;

enum { MAPPED_BITS = 11, RECENT_LOCS_BITS = 8 };

typedef struct Evaluator {
  Records *records;
  const Release *release;
  Arena *arena;        // Lasts until the reading ends.
  struct Trace *trace; // See observer.h; NULL in an ordinary run.
  bool keeps_overrides;
  Symbol *unnamed;    // The name of a record until its own is known.
  uint32_t anonymous; // The N of the next anonymous_N.

  // Temporary memory.
  char *temp;                  // The top of the stack.
  char *temp_start, *temp_end; // The bounds of its current chunk.
  size_t temp_bytes;           // The size of all its chunks.

  // What is under way.
  const Loc *here;         // The parser's place.
  const Draft *finishing;  // The innermost record in its last stage.
  uint32_t last_stamp;     // That of the newest Scope.
  uint32_t instance_depth; // How many `Class<...>` are being made.
  uint32_t argument_depth; // How many of their argument lists are being resolved.
  uint32_t dropped;        // Counts the folds that discarded an operand with variables in it.
  uintptr_t stack_floor;   // The machine stack must not grow past this.
  bool lacks_defs;         // A statement failed, so a name that is not found may be no mistake.
  bool is_exhausted;       // A limit was passed, so reading on would be of no use.

  // Buffers that are used over and over.
  Out text;           // For building one string at a time.
  Out printed;        // For !repr.
  Map removed;        // For !listremove.
  RecordVec gathered; // For !instances.

  // Caches.
  Table transitions; // From a layout and a class or field to the extended layout.
  Table signatures;  // Those with named arguments.
  Map references;    // From a layout to the fields that kept drafts are patches of.
  Map regexes;       // From a pattern to its Regex.
  struct FieldMemos *field_memos;
  Mapped mapped[1 << MAPPED_BITS];
  RecentLoc recent_locs[1 << RECENT_LOCS_BITS];
} Evaluator;

void evaluator_init(Evaluator *evaluator, Records *records, const Release *release, Arena *arena);

// Temporary memory.

void *temp_refill(Evaluator *evaluator, size_t size);
void temp_unwind(Evaluator *evaluator, TempMark mark);

// `size` is a multiple of 8.
static inline void *temp_alloc(Evaluator *evaluator, size_t size) {
  char *memory = evaluator->temp;
  if (UNLIKELY(size > (size_t)(evaluator->temp_end - memory)))
    return temp_refill(evaluator, size);
  evaluator->temp = memory + size;
  return memory;
}

static inline void *temp_copy(Evaluator *evaluator, const void *data, size_t size) {
  return memcpy(temp_alloc(evaluator, size), data, size);
}

static inline const Value **temp_values(Evaluator *evaluator, size_t count) {
  return (const Value **)temp_alloc(evaluator, count * sizeof(const Value *));
}

static inline bool in_temp_chunk(const Evaluator *evaluator, TempMark mark) {
  return (uintptr_t)mark - (uintptr_t)evaluator->temp_start <=
         (uintptr_t)(evaluator->temp_end - evaluator->temp_start);
}

// Frees what was allocated since `evaluator->temp` was `mark`.
static inline void temp_release(Evaluator *evaluator, TempMark mark) {
  if (CHECKED_MEMORY || UNLIKELY(!in_temp_chunk(evaluator, mark)))
    temp_unwind(evaluator, mark);
  evaluator->temp = mark;
}

// Errors and limits.

// Reports an error at a record, or at the parser's place if `draft` is NULL, with notes on what led
// to it.
void eval_error(Evaluator *evaluator, const Draft *draft, const char *format, ...)
    PRINTF_LIKE(3, 4);
// Adds notes that lead from an error in a class to the record that it was found in.
void eval_note_record(Evaluator *evaluator, const Draft *draft);
_Noreturn void eval_over_limit(Evaluator *evaluator, const char *what, unsigned limit);
// Text for a message; a long value is cut short.
const char *show_value(Evaluator *evaluator, const Value *value);
const char *show_type(Evaluator *evaluator, const Type *type);

static inline void check_lasting_memory(Evaluator *evaluator) {
  if (UNLIKELY(evaluator->records->unique_bytes >> 20 > MOST_MEGABYTES))
    eval_over_limit(evaluator, "megabytes of records, texts and values", MOST_MEGABYTES);
}
