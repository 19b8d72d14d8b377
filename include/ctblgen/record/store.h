// The inside of a set of records: the tables that make values, types and layouts unique. Only the
// record layer, the native reader and the printers of whole records include this.
#pragma once

#include "ctblgen/record/build.h"
#include "ctblgen/record/node.h"
#include "ctblgen/support/hash.h"
#include "ctblgen/support/map.h"
#include <pthread.h>

// What a name means besides a def.
typedef struct Meanings {
  Class *class;
  // The rest is the native reader's.
  struct Multiclass *multiclass;
  const Type *alias;   // From `deftype`.
  const Value *global; // From `defvar` or `defset`.
  uint32_t local;      // Its innermost local meaning, counted from 1; 0 if it has none.
  uint8_t keyword;     // A TokenKind, or 0.
  uint8_t op;          // The Operator that it spells, or 0.
  bool is_macro;
  bool is_field;  // Some expression refers to a field of this name.
  bool is_broken; // Its definition had an error.
} Meanings;

// Every Type is the start of one of these.
typedef struct TypeInfo {
  Type type;
  const Type *list;    // The list of this type, once made.
  const Value *unset;  // What a field of this type starts as, once made.
  uint64_t *ancestors; // Of a record type: a bitset of every class that it derives from.
  uint32_t words;      // The size of that set.
} TypeInfo;

typedef struct DefChunk {
  struct DefChunk *earlier;
  uint32_t count, capacity;
  const Record *items[];
} DefChunk;

// The classes and fields that records have in common. The first layout to extend another adds to
// the same two arrays, so they may hold more than `count` fields.
struct Layout {
  Field *fields;
  uint32_t *slots; // An open-addressed index of the names: a field's position plus one.
  uint32_t count;
  uint32_t mask; // The size of `slots` minus one.
  const Type *type;
  RecordList classes, direct_classes;
  Records *owner;
  DefChunk *defs; // Those that have this layout, the newest chunk first.
};

typedef struct SetPage SetPage;

enum { SET_RECENT = 2048 };

// A hash set of values; see lib/record/unique_set.h.
typedef struct UniqueSet {
  // Open addressing. Under `mask` is a value's position, and above it the rest of its hash.
  uint32_t *index;
  uint64_t *filter; // A byte for each slot of the index.
  uint32_t mask;
  uint32_t count, indexed; // How many values there are, and how many of them the index has.
  struct {
    uint32_t hash;
    const Value *value;
  } recent[SET_RECENT]; // Values that were found lately, by the low bits of their hashes.
  Vec(SetPage *) pages;
  Arena *arena, *index_arena;
} UniqueSet;

enum { SMALL_INT_LOWEST = -128, SMALL_INT_COUNT = 1024 };
enum { ANONYMOUS_PAGE = 4000, ANONYMOUS_LIMIT = 10000000 };

struct Records {
  Arena *arena;
  Sources *sources;
  RecordFacts facts;
  UniqueSet symbols, values;
  Symbol *
      *anonymous[ANONYMOUS_LIMIT / ANONYMOUS_PAGE]; // The names anonymous_N, by up to seven digits.
  size_t unique_bytes; // What those values and the native reader's defs take.
  uint32_t next_id;
  RecordVec defs, classes;    // In the order in which they were completed.
  Vec(Layout *) used_layouts; // Those that defs have.
  uint32_t indexed_defs;      // How many of the defs are listed in their layouts.
  OverrideVec overrides;
  bool bare_dag_names; // A dag's own name prints without its dollar sign.

  Table record_types;              // From sorted classes.
  MapValue narrow_bits_types[129]; // By width.
  Map bits_types;                  // From any greater width.
  Map common_types;                // From a hash of two record types.
  Table plain_layouts;             // From classes and field names.
  TypeInfo bit_type, int_type, string_type, dag_type, any_record_type;
  Layout empty_layout;
  Value unset;
  Number bit_values[2], small_ints[SMALL_INT_COUNT];
  Out scratch; // For values on their way to being made unique.

  pthread_mutex_t lock; // Guards the lists that are made on request, and the arena once frozen.
  RecordList sorted_defs, sorted_classes;
};

// Values.

Symbol *symbol_find(const Records *records, const char *bytes, size_t length);
Symbol *symbol_intern(Records *records, const char *bytes, size_t length);
Meanings *symbol_meanings(Records *records, Symbol *symbol);
// Returns the unique copy of a value of `size` bytes whose parts are already unique and whose
// padding is zero. A new copy's memo is zeroed.
const Value *value_unique(Records *records, const Value *value, size_t size);
// The symbol "anonymous_N".
Symbol *anonymous_symbol(Records *records, uint32_t number);
// Frees what only `value_unique` needs, once nothing more will be made.
void records_end_making(Records *records);
const Value *make_large_int(Records *records, int64_t number);
const Value *make_code(Records *records, Symbol *text);

static inline const Value *int_value(Records *records, int64_t number) {
  uint64_t index = (uint64_t)number - (uint64_t)SMALL_INT_LOWEST;
  return index < SMALL_INT_COUNT ? &records->small_ints[index].value
                                 : make_large_int(records, number);
}

// Types.

const Type *type_bits(Records *records, uint32_t width);
const Type *type_list(Records *records, const Type *element);
const Type *type_record(Records *records, RecordList classes);
// Recomputes what a record type derives from, after one of its classes has gained a base.
void type_refresh(Records *records, const Type *type);
// The type that values of both types can have, or NULL.
const Type *type_common(Records *records, const Type *a, const Type *b);
// Whether a value of type `from` may be cast to `to`, though the cast can still fail.
bool type_converts(const Type *from, const Type *to);

static inline bool type_derives(const Type *record_type, const Record *class) {
  const TypeInfo *info = (const TypeInfo *)record_type;
  uint32_t index = ((const Class *)class)->index;
  return index / 64 < info->words && info->ancestors[index / 64] >> (index % 64) & 1;
}

// Whether every value of type `from` is already a value of type `to`.
static inline bool type_is_a(const Type *from, const Type *to) {
  for (; from != to; from = from->element, to = to->element) {
    if (from->kind != to->kind)
      return false;
    if (to->kind == TYPE_LIST)
      continue;
    for (uint32_t i = 0; to->kind == TYPE_RECORD && i < to->count; i++)
      if (!type_derives(from, to->classes[i]))
        return false;
    return to->kind == TYPE_RECORD;
  }
  return true;
}

// Layouts.

#define NO_SLOT UINT32_MAX

static inline uint32_t layout_slot(const Layout *layout, const Symbol *name) {
  for (uint32_t at = name->hash;; at++) {
    uint32_t slot = layout->slots[at & layout->mask] - 1;
    if (slot >= layout->count)
      return NO_SLOT;
    if (LIKELY(layout->fields[slot].name == name->text))
      return slot;
  }
}

static inline const Field *layout_field(const Layout *layout, uint32_t slot) {
  return &layout->fields[slot];
}

void layout_init_empty(Records *records);
// A new layout like `base`, for the two functions below to change.
Layout *layout_copy(Records *records, const Layout *base);
void layout_add_field(Records *records, Layout *layout, const Field *field);
// Adds a direct class and its ancestors, but not its fields.
void layout_add_class(Records *records, Layout *layout, const Record *class);

// Lists the next of `records->defs` in its layout. Freezing does so for any that are left, but it
// is quicker while the def is still in the cache.
void records_index_def(Records *records, const Record *def);
// Adds the listed defs that have a record type to a vector.
void records_gather(const Records *records, const Type *type, Arena *arena, RecordVec *defs);

// Stops with an error if the text of a field would be unreasonably long. A small value can print
// without end, since it holds a shared part only once.
void record_check_printable(const Record *record);
// Writes a def or class as -print-records does, without the leading keyword.
void record_emit(Out *out, const Record *record);
