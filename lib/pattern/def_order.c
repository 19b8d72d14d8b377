// A saved dump suggests an order: the statements of a file run from top to bottom, and anonymous
// defs are numbered as they are parsed, which relates the files. It proves very little of it. In
//
//   foreach i = [2, 1] in {
//     if !eq(i, 1) then def : Pat<...>;
//     if !eq(i, 2) then def : Pat<...>;
//   }
//
// the second pattern is created first, yet the dump is the same as without the loop.
#include "ctblgen/pattern/def_order.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include <stdlib.h>

#define NO_NUMBER UINT64_MAX

typedef struct PlacedDef {
  const Record *def;
  const SourceFile *file; // Of the outermost statement that made it, or NULL.
  IndexVec lines;         // Of all its places, from the outside in.
  bool is_repeated;       // Another def has the same places.
  // The numbers of the nearest anonymous statements of the file, at or above and at or below it.
  uint64_t above, below;
} PlacedDef;

typedef Vec(PlacedDef) PlacedDefs;

struct DefOrder {
  PlacedDefs defs; // In the likeliest order.
  uint32_t *ranks; // By id, the position in `defs`; NULL if ids are in order.
};

static void add_lines(Arena *arena, const Sources *sources, PlacedDef *placed,
                      const LocChain *locs) {
  if (!locs)
    return;
  add_lines(arena, sources, placed, locs->next);
  Place place = sources_place(sources, locs->loc);
  if (!locs->next)
    placed->file = place.file;
  vec_push(arena, &placed->lines, place.line);
}

static int compare_places(const PlacedDef *a, const PlacedDef *b) {
  if (a->file != b->file)
    return !a->file ? -1 : !b->file ? 1 : COMPARE(a->file->start, b->file->start);
  for (uint32_t i = 0; i < MIN(a->lines.count, b->lines.count); i++)
    if (a->lines.items[i] != b->lines.items[i])
      return COMPARE(a->lines.items[i], b->lines.items[i]);
  return COMPARE(a->lines.count, b->lines.count);
}

static bool placed_earlier(const void *a, const void *b, void *unused) {
  (void)unused;
  return compare_places(a, b) < 0;
}

static uint64_t anonymous_number(const Record *def) {
  static const char prefix[] = "anonymous_";
  char *end = NULL;
  uint64_t number = def->is_anonymous && text_starts_with(def->name, prefix)
                        ? strtoull(def->name + strlen(prefix), &end, 10)
                        : 0;
  return end && !*end ? number : NO_NUMBER;
}

// The number of a def that is an anonymous statement of its own.
static uint64_t statement_number(const PlacedDef *placed) {
  return placed->is_repeated || placed->lines.count != 1 ? NO_NUMBER
                                                         : anonymous_number(placed->def);
}

static void find_neighbours(PlacedDefs defs) {
  PlacedDef *items = defs.items;
  for (uint32_t i = 1; i < defs.count; i++)
    if (compare_places(&items[i - 1], &items[i]) == 0)
      items[i - 1].is_repeated = items[i].is_repeated = true;
  for (uint32_t i = 0; i < defs.count; i++) {
    items[i].above = items[i].below = statement_number(&items[i]);
    if (items[i].above == NO_NUMBER && i > 0 && items[i - 1].file == items[i].file)
      items[i].above = items[i - 1].above;
  }
  for (uint32_t i = defs.count; i-- > 1;)
    if (items[i - 1].below == NO_NUMBER && items[i - 1].file == items[i].file)
      items[i - 1].below = items[i].below;
}

// Where a def likely falls among the anonymous statements of all files.
static uint64_t likely_time(const PlacedDef *placed) {
  return placed->above != NO_NUMBER   ? 2 * placed->above + 1
         : placed->below != NO_NUMBER ? 2 * placed->below
                                      : 0;
}

static bool likely_earlier(const void *a, const void *b, void *unused) {
  (void)unused;
  return likely_time(a) < likely_time(b);
}

static void *build(void *context, Arena *arena) {
  const Records *records = ((Target *)context)->records;
  DefOrder *order = arena_new(arena, DefOrder);
  if (records_know(records, RECORDS_ORDER))
    return order;
  static const char *const classes[] = {"Instruction", "Pattern"};
  for (size_t i = 0; i < COUNT_OF(classes); i++) {
    RecordList defs = records_derived(records, classes[i]);
    vec_each (const Record *const, def, defs) {
      if (i > 0 && record_is(*def, classes[0]))
        continue;
      vec_push(arena, &order->defs, (PlacedDef){*def});
      add_lines(arena, records_sources(records), &vec_last(order->defs), (*def)->locs);
    }
  }
  vec_sort_stable(arena, &order->defs, placed_earlier, NULL);
  find_neighbours(order->defs);
  vec_sort_stable(arena, &order->defs, likely_earlier, NULL);
  order->ranks = arena_array(arena, uint32_t, records_id_limit(records));
  for (uint32_t i = 0; i < order->defs.count; i++)
    order->ranks[order->defs.items[i].def->id] = i;
  return order;
}

const DefOrder *target_def_order(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build, target);
}

uint32_t def_order_rank(const DefOrder *order, const Record *def) {
  return order->ranks ? order->ranks[def->id] : def->id;
}

static bool mentions(const Value *value, const Record *def) {
  const Dag *dag = value_dag(value);
  if (!dag)
    return value == &def->value;
  vec_each (const DagArg, argument, *dag) {
    if (mentions(argument->value, def))
      return true;
  }
  return mentions(dag->op, def);
}

// A pattern was created after each instruction that its result names.
bool def_order_is_known(const DefOrder *order, const Record *a, const Record *b) {
  if (!order->ranks || a == b)
    return true;
  bool a_is_first = order->ranks[a->id] < order->ranks[b->id];
  const List *results = value_list(record_find(a_is_first ? b : a, "ResultInstrs"));
  for (uint32_t i = 0; results && i < results->count; i++)
    if (mentions(results->items[i], a_is_first ? a : b))
      return true;
  return false;
}
