// The classes that stand for sets of registers: one for each distinct register class, one for each
// register that an assembly string names, and the intersections that leave every register with one
// smallest class. A set is a bitset of registers in the order of their creation.
//
// If Low is {R0, R1, R2} and Even is {R0, R2, R4}, then R0 is in both and neither is the smaller.
// So {R0, R2} becomes a class too, MCK_Reg0, with both as superclasses.
#include "matcher.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/class_hierarchy.h"

typedef struct RegisterSet {
  const uint64_t *members;
  uint32_t first, last; // Its lowest and highest member, if it has any.
  MatchClass *match;
} RegisterSet;

struct RegisterSets {
  uint32_t words;
  uint32_t *positions; // By register, its bit.
  Table distinct;      // From a bitset to its class.
  Vec(RegisterSet) all;
  uint64_t *spare; // A bitset to work in.
};

// The class of the set in `spare`, which is left empty.
static MatchClass *take_spare(AsmMatcher *matcher) {
  RegisterSets *sets = matcher->register_sets;
  size_t size = sets->words * sizeof *sets->spare;
  TableEntry *entry = table_insert(matcher->arena, &sets->distinct, sets->spare, size, NULL);
  if (!entry->value.pointer) {
    RegisterSet set = {(const uint64_t *)entry->key, bitset_next(sets->spare, sets->words, 0), 0,
                       match_class_create(matcher, MATCH_REGISTERS)};
    bitset_each (bit, set.members, sets->words) {
      set.last = bit;
      set.match->size++;
    }
    vec_push(matcher->arena, &sets->all, set);
    entry->value.pointer = set.match;
  }
  memset(sets->spare, 0, size);
  return entry->value.pointer;
}

static void add_label(AsmMatcher *matcher, MatchClass *match, const char *name) {
  if (!*match->label)
    match_class_set_name(matcher, match, name);
  match->label = *match->label ? text_format(matcher->arena, "%s,%s", match->label, name) : name;
}

static bool older(const void *a, const void *b, void *unused) {
  (void)unused;
  return (*(const Register *const *)a)->rank < (*(const Register *const *)b)->rank;
}

void matcher_declare_register_sets(AsmMatcher *matcher) {
  Arena *arena = matcher->arena;
  const Registers *registers = matcher->registers;
  RegisterSets *sets = matcher->register_sets = arena_new(arena, RegisterSets);
  sets->words = registers->words;
  sets->spare = bitset_new(arena, sets->words);
  sets->positions = arena_array(arena, uint32_t, registers->count);
  matcher->register_classes = arena_array(arena, MatchClass *, registers->count);
  matcher->oldest_first = arena_array(arena, const Register *, registers->count);
  for (uint32_t i = 0; i < registers->count; i++)
    matcher->oldest_first[i] = &registers->items[i];
  sort_stable(arena, (void *)matcher->oldest_first, registers->count, sizeof(void *), older, NULL);
  for (uint32_t i = 0; i < registers->count; i++)
    sets->positions[matcher->oldest_first[i]->index] = i;

  const ClassHierarchy *hierarchy = target_class_hierarchy(matcher->job->target);
  for (uint32_t i = 0; i < hierarchy->count; i++) {
    const RegisterClass *rc = hierarchy->items[i];
    bitset_each (index, rc->members, rc->end_word)
      bitset_add(sets->spare, sets->positions[index]);
    MatchClass *match = take_spare(matcher);
    if (rc->def) {
      add_label(matcher, match, rc->name);
      match_class_read_diagnostic(match, rc->def, rc->name);
      match_class_attach(matcher, rc->def, match);
    }
  }
}

MatchClass *match_class_of_register(AsmMatcher *matcher, const Register *reg) {
  MatchClass **match = &matcher->register_classes[reg->index];
  if (!*match) {
    bitset_add(matcher->register_sets->spare, matcher->register_sets->positions[reg->index]);
    *match = take_spare(matcher);
    add_label(matcher, *match, reg->name);
  }
  return *match;
}

// Numbers the registers, by bit, so that two share a number exactly if the same sets hold them.
// Those in no set get 0. `*limit` is set above all the numbers.
static uint32_t *group_registers(AsmMatcher *matcher, uint32_t *limit) {
  const RegisterSets *sets = matcher->register_sets;
  uint32_t *groups = arena_array(matcher->arena, uint32_t, matcher->registers->count);
  // By group, the group that its members in the latest set to hold any of them moved to.
  IndexVec moved = {0};
  vec_push(matcher->arena, &moved, 0);
  vec_each (RegisterSet, set, sets->all) {
    uint32_t first_new = moved.count;
    bitset_each (bit, set->members, set->last / 64 + 1) {
      if (moved.items[groups[bit]] < first_new) {
        moved.items[groups[bit]] = moved.count;
        vec_push(matcher->arena, &moved, 0);
      }
      groups[bit] = moved.items[groups[bit]];
    }
  }
  *limit = moved.count;
  return groups;
}

// The class of the intersection of the first `count` sets that hold a bit.
static MatchClass *smallest_class(AsmMatcher *matcher, uint32_t count, uint32_t bit) {
  RegisterSets *sets = matcher->register_sets;
  memset(sets->spare, 0xFF, sets->words * sizeof *sets->spare);
  for (const RegisterSet *set = sets->all.items; set < sets->all.items + count; set++)
    if (set->first <= bit && bit <= set->last && bitset_has(set->members, bit))
      bitset_intersect(sets->spare, set->members, sets->words);
  return take_spare(matcher);
}

static void classify_registers(AsmMatcher *matcher) {
  uint32_t limit, count = matcher->register_sets->all.count;
  const uint32_t *groups = group_registers(matcher, &limit);
  MatchClass **of_group = arena_array(matcher->arena, MatchClass *, limit);
  for (uint32_t bit = 0; bit < matcher->registers->count; bit++) {
    if (groups[bit] && !of_group[groups[bit]])
      of_group[groups[bit]] = smallest_class(matcher, count, bit);
    matcher->register_classes[matcher->oldest_first[bit]->index] = of_group[groups[bit]];
  }
}

// Compares the lists of members as a dictionary compares words.
static bool set_less(const void *left, const void *right, void *context) {
  const RegisterSet *a = left, *b = right;
  if (!a->match->size || !b->match->size)
    return a->match->size < b->match->size;
  for (uint32_t i = MIN(a->first, b->first) / 64; i < *(const uint32_t *)context; i++) {
    if (a->members[i] == b->members[i])
      continue;
    uint32_t bit = i * 64 + (uint32_t)__builtin_ctzll(a->members[i] ^ b->members[i]);
    return bitset_has(a->members, bit) ? b->last > bit : a->last < bit;
  }
  return false;
}

static bool is_proper_subset(const RegisterSet *part, const RegisterSet *whole) {
  if (part->match->size >= whole->match->size)
    return false;
  uint32_t word = part->first / 64;
  return !part->match->size || (whole->first <= part->first && part->last <= whole->last &&
                                bitset_is_subset(part->members + word, whole->members + word,
                                                 part->last / 64 - word + 1));
}

void matcher_complete_register_sets(AsmMatcher *matcher) {
  RegisterSets *sets = matcher->register_sets;
  classify_registers(matcher);
  vec_sort(&sets->all, set_less, &sets->words);
  vec_each (RegisterSet, set, sets->all) {
    MatchClass *match = set->match;
    match->position = (uint32_t)(set - sets->all.items);
    if (!*match->label)
      match_class_set_name(matcher, match, text_format(matcher->arena, "Reg%u", match->position));
    vec_each (RegisterSet, other, sets->all)
      if (is_proper_subset(set, other))
        vec_push(matcher->arena, &match->supers, other->match);
  }
}
