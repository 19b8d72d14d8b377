// Evaluates set expressions. Every operator appends to a plain list, and repeats are dropped with
// one shared bitset where an operand ends, so no set needs a hash table of its own.
#include "ctblgen/record/set.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/map.h"
#include "ctblgen/support/text.h"
#include <stdio.h>

enum { MAX_SEQUENCE_BOUND = 1 << 30, MAX_NAME_LENGTH = 1024 };

typedef struct Operator {
  const char *name;   // The name of the dag's operator.
  SetOperator *apply; // What it does.
  void *context;      // For `apply`.
} Operator;

typedef struct Expander {
  const Record *base;  // The class whose defs it expands.
  SetExpander *expand; // What it does.
  void *context;       // For `expand`.
} Expander;

struct Sets {
  Arena *arena;
  const Records *records;
  const Sets *base;        // Holds more expansions, or is NULL.
  Vec(Operator) operators; // Built in and added.
  Vec(Expander) expanders; // In the order they were added.
  Map expansions;          // From a def to its RecordList.
  Map results;             // From a dag to its RecordList, since operands are often shared.
  uint32_t unfinished;     // How often a set was met inside its own definition.
  Vec(uint64_t) marks;     // By record id. Empty between uses.
};

Arena *sets_arena(const Sets *sets) {
  return sets->arena;
}

// Marks a record, and tells whether it was unmarked. An expander may invent ids past the limit.
static bool mark(Sets *sets, const Record *record) {
  while (record->id / 64 >= sets->marks.count)
    vec_push(sets->arena, &sets->marks, 0);
  bool was_marked = bitset_has(sets->marks.items, record->id);
  bitset_add(sets->marks.items, record->id);
  return !was_marked;
}

static bool is_marked(const Sets *sets, const Record *record) {
  return record->id / 64 < sets->marks.count && bitset_has(sets->marks.items, record->id);
}

static void unmark(Sets *sets, RecordList list) {
  for (uint32_t i = 0; i < list.count; i++)
    bitset_remove(sets->marks.items, list.items[i]->id);
}

static RecordList without_repeats(Sets *sets, RecordVec list) {
  RecordList kept = {list.items, 0};
  for (uint32_t i = 0; i < list.count; i++)
    if (mark(sets, list.items[i]))
      list.items[kept.count++] = list.items[i];
  unmark(sets, kept);
  return kept;
}

static void append_range(Sets *sets, RecordVec *result, RecordList list, size_t from, size_t to) {
  if (from < to)
    vec_append(sets->arena, result, list.items + from, to - from);
}

static _Noreturn void reject(Sets *sets, const Value *expression, const Record *owner,
                             const char *problem) {
  record_fatal(owner, "%s, in the set expression %s", problem,
               value_to_text(sets->arena, expression));
}

static const Expander *find_expander(const Sets *sets, const Record *def) {
  vec_each (const Expander, expander, sets->expanders) {
    if (record_derives(def, expander->base))
      return expander;
  }
  return NULL;
}

static RecordList expansion_of(Sets *sets, const Record *def, const Expander *expander) {
  bool added = false;
  const MapEntry *entry = sets->base ? map_find(&sets->base->expansions, map_key(def)) : NULL;
  if (!entry)
    entry = map_insert(sets->arena, &sets->expansions, map_key(def), &added);
  if (!added) {
    const RecordList *known = entry->value.constant;
    sets->unfinished += !known;
    return known ? *known : (RecordList){0};
  }
  RecordVec members = {0};
  expander->expand(sets, def, &members, expander->context);
  RecordList list = without_repeats(sets, members);
  map_find(&sets->expansions, map_key(def))->value.constant =
      arena_copy(sets->arena, &list, sizeof list);
  return list;
}

static const Operator *find_operator(Sets *sets, const Dag *dag, const Record *owner) {
  const Record *def = value_record(dag->op);
  if (!def)
    reject(sets, &dag->value, owner, "the operator is not a def");
  vec_each (const Operator, known, sets->operators) {
    if (text_equal(known->name, def->name))
      return known;
  }
  Spelling spelling = {.word = def->name};
  vec_each (const Operator, known, sets->operators)
    spelling_offer(&spelling, known->name);
  record_fatal(owner, "'%s' is not a set operator, in %s%s", def->name,
               value_to_text(sets->arena, &dag->value), spelling_hint(sets->arena, &spelling));
}

static RecordList evaluate_dag(Sets *sets, const Dag *dag, const Record *owner) {
  const MapEntry *entry = map_find(&sets->results, map_key(dag));
  if (entry)
    return *(const RecordList *)entry->value.constant;
  const Operator *found = find_operator(sets, dag, owner);
  uint32_t unfinished = sets->unfinished;
  RecordVec members = {0};
  found->apply(sets, dag, owner, &members, found->context);
  RecordList list = without_repeats(sets, members);
  // A result that saw part of a recursive set would be different the next time.
  if (unfinished == sets->unfinished)
    map_insert(sets->arena, &sets->results, map_key(dag), NULL)->value.constant =
        arena_copy(sets->arena, &list, sizeof list);
  return list;
}

static void append_value(Sets *sets, const Value *value, const Record *owner, RecordVec *result) {
  const Record *def = value_record(value);
  const List *list = value_list(value);
  if (def && !find_expander(sets, def)) {
    vec_push(sets->arena, result, def);
  } else if (list) {
    for (uint32_t i = 0; i < list->count; i++)
      append_value(sets, list->items[i], owner, result);
  } else {
    RecordList members = sets_evaluate(sets, value, owner);
    append_range(sets, result, members, 0, members.count);
  }
}

RecordList sets_expand(Sets *sets, const Record *def) {
  const Expander *expander = find_expander(sets, def);
  if (expander)
    return expansion_of(sets, def, expander);
  return (RecordList){arena_copy(sets->arena, (const void *)&def, sizeof(const Record *)), 1};
}

RecordList sets_evaluate(Sets *sets, const Value *expression, const Record *owner) {
  if (value_record(expression))
    return sets_expand(sets, value_record(expression));
  if (value_dag(expression))
    return evaluate_dag(sets, value_dag(expression), owner);
  if (!value_list(expression))
    record_fatal(owner, "%s cannot be part of a set; expected a def, a list or a dag",
                 value_to_text(sets->arena, expression));
  RecordVec members = {0};
  append_value(sets, expression, owner, &members);
  return without_repeats(sets, members);
}

void sets_union(Sets *sets, const Dag *expression, const Record *owner, RecordVec *result,
                void *context) {
  (void)context;
  for (uint32_t i = 0; i < expression->count; i++)
    append_value(sets, expression->items[i].value, owner, result);
}

// Appends the members of the first operand that are, or are not, in any of the others.
static void filter(Sets *sets, const Dag *dag, const Record *owner, bool keep, RecordVec *result) {
  RecordList first = sets_evaluate(sets, dag->items[0].value, owner);
  RecordVec others = {0};
  for (uint32_t i = 1; i < dag->count; i++)
    append_value(sets, dag->items[i].value, owner, &others);
  for (uint32_t i = 0; i < others.count; i++)
    mark(sets, others.items[i]);
  for (uint32_t i = 0; i < first.count; i++)
    if (is_marked(sets, first.items[i]) == keep)
      vec_push(sets->arena, result, first.items[i]);
  unmark(sets, record_list_of(others));
}

static void difference(Sets *sets, const Dag *dag, const Record *owner, RecordVec *result,
                       void *context) {
  (void)context;
  if (dag->count < 2)
    reject(sets, &dag->value, owner, "'sub' takes two or more sets");
  filter(sets, dag, owner, false, result);
}

static void intersection(Sets *sets, const Dag *dag, const Record *owner, RecordVec *result,
                         void *context) {
  (void)context;
  if (dag->count != 2)
    reject(sets, &dag->value, owner, "'and' takes exactly two sets");
  filter(sets, dag, owner, true, result);
}

static int64_t integer_at(Sets *sets, const Dag *dag, uint32_t index, const Record *owner) {
  int64_t number;
  if (!value_int(dag->items[index].value, &number))
    reject(sets, &dag->value, owner,
           text_format(sets->arena, "argument %u must be an integer", index + 1));
  return number;
}

// Reads the arguments of (operator set, number), where the number must be at least `least`.
static RecordList set_and_number(Sets *sets, const Dag *dag, const Record *owner, int64_t least,
                                 int64_t *number) {
  if (dag->count != 2)
    reject(sets, &dag->value, owner, "expected a set and an integer");
  RecordList list = sets_evaluate(sets, dag->items[0].value, owner);
  *number = integer_at(sets, dag, 1, owner);
  if (*number < least)
    reject(sets, &dag->value, owner,
           least ? "the stride must be positive" : "the count must not be negative");
  return list;
}

static void drop_first(Sets *sets, const Dag *dag, const Record *owner, RecordVec *result,
                       void *context) {
  (void)context;
  int64_t count;
  RecordList list = set_and_number(sets, dag, owner, 0, &count);
  append_range(sets, result, list, (size_t)count, list.count);
}

static void keep_first(Sets *sets, const Dag *dag, const Record *owner, RecordVec *result,
                       void *context) {
  (void)context;
  int64_t count;
  RecordList list = set_and_number(sets, dag, owner, 0, &count);
  append_range(sets, result, list, 0, MIN((size_t)count, list.count));
}

static void rotate(Sets *sets, const Dag *dag, const Record *owner, RecordVec *result,
                   void *context) {
  (void)context;
  int64_t count;
  RecordList list = set_and_number(sets, dag, owner, INT64_MIN, &count);
  if (!list.count)
    return;
  count %= list.count;
  if (text_equal(value_record(dag->op)->name, "rotr"))
    count = -count;
  size_t first = (size_t)(count < 0 ? count + list.count : count);
  append_range(sets, result, list, first, list.count);
  append_range(sets, result, list, 0, first);
}

static void decimate(Sets *sets, const Dag *dag, const Record *owner, RecordVec *result,
                     void *context) {
  (void)context;
  int64_t stride;
  RecordList list = set_and_number(sets, dag, owner, 1, &stride);
  for (uint64_t i = 0; i < list.count; i += (uint64_t)stride)
    vec_push(sets->arena, result, list.items[i]);
}

static void interleave(Sets *sets, const Dag *dag, const Record *owner, RecordVec *result,
                       void *context) {
  (void)context;
  RecordList *lists = arena_array(sets->arena, RecordList, dag->count);
  uint32_t longest = 0;
  for (uint32_t i = 0; i < dag->count; i++) {
    lists[i] = sets_evaluate(sets, dag->items[i].value, owner);
    longest = MAX(longest, lists[i].count);
  }
  for (uint32_t at = 0; at < longest; at++)
    for (uint32_t i = 0; i < dag->count; i++)
      if (at < lists[i].count)
        vec_push(sets->arena, result, lists[i].items[at]);
}

// Whether printf can be given this format and one unsigned number.
static bool is_number_format(const char *format) {
  unsigned conversions = 0;
  for (const char *at = strchr(format, '%'); at; at = strchr(at + 1, '%')) {
    if (*++at == '%')
      continue;
    at += strspn(at, "-+ #0");
    size_t digits = strspn(at, "0123456789.");
    at += digits;
    if (digits > 4 || !*at || !strchr("diuoxXc", *at))
      return false;
    conversions++;
  }
  return conversions <= 1;
}

static void sequence(Sets *sets, const Dag *dag, const Record *owner, RecordVec *result,
                     void *context) {
  (void)context;
  if (dag->count < 3 || dag->count > 4)
    reject(sets, &dag->value, owner, "expected a format, two bounds and an optional stride");
  const char *format = value_text(dag->items[0].value);
  if (!format || !is_number_format(format))
    reject(sets, &dag->value, owner, "the format must be a string with one number, as in \"R%u\"");
  int64_t from = integer_at(sets, dag, 1, owner), to = integer_at(sets, dag, 2, owner);
  if (MIN(from, to) < 0 || MAX(from, to) >= MAX_SEQUENCE_BOUND)
    reject(sets, &dag->value, owner, "a bound is out of range");
  int64_t stride = dag->count == 4 ? (int32_t)integer_at(sets, dag, 3, owner) : 1;
  if (!stride)
    reject(sets, &dag->value, owner, "the stride must not be zero");
  if (from > to)
    stride = -stride;

  const Record *previous = NULL;
  for (int64_t at = from; stride > 0 ? at <= to : at >= to; at += stride) {
    char name[MAX_NAME_LENGTH];
    (void)snprintf(name, sizeof name, format, (unsigned)at);
    const Record *def = records_def(sets->records, name);
    if (!def)
      reject(sets, &dag->value, owner, text_format(sets->arena, "there is no def '%s'", name));
    if (def == previous)
      break; // The format ignores the number.
    append_value(sets, &def->value, owner, result);
    previous = def;
  }
}

void sets_add_operator(Sets *sets, const char *name, SetOperator *apply, void *context) {
  vec_push(sets->arena, &sets->operators, (Operator){name, apply, context});
}

void sets_expand_class(Sets *sets, const char *class_name, SetExpander *expand, void *context) {
  const Record *base = records_class(sets->records, class_name);
  if (base)
    vec_push(sets->arena, &sets->expanders, (Expander){base, expand, context});
}

static void expand_field(Sets *sets, const Record *def, RecordVec *result, void *field) {
  append_value(sets, record_value(def, field), def, result);
}

void sets_expand_field(Sets *sets, const char *class_name, const char *field) {
  sets_expand_class(sets, class_name, expand_field, (void *)field);
}

Sets *sets_create(Arena *arena, const Records *records) {
  static const Operator built_in[] = {
      {"add", sets_union, NULL},        {"sub", difference, NULL},    {"and", intersection, NULL},
      {"shl", drop_first, NULL},        {"trunc", keep_first, NULL},  {"rotl", rotate, NULL},
      {"rotr", rotate, NULL},           {"decimate", decimate, NULL}, {"sequence", sequence, NULL},
      {"interleave", interleave, NULL},
  };
  Sets *sets = arena_new(arena, Sets);
  sets->arena = arena;
  sets->records = records;
  vec_append(arena, &sets->operators, built_in, COUNT_OF(built_in));
  return sets;
}

Sets *sets_extend(Arena *arena, const Sets *base) {
  Sets *sets = arena_new(arena, Sets);
  *sets = (Sets){.arena = arena, .records = base->records, .base = base};
  vec_append(arena, &sets->operators, base->operators.items, base->operators.count);
  vec_append(arena, &sets->expanders, base->expanders.items, base->expanders.count);
  return sets;
}
