// If `lo` of every register in DPR is in GPR, then `lo` "projects" DPR into GPR, and DPR is a
// "source" of GPR; LLVM calls it a super-register class. This tabulates the projections that class
// inference met, adds those that it skipped, and chooses the class that getSubRegisterClass gives.
#include "ctblgen/target/class_projections.h"

#include "ctblgen/support/sort.h"
#include "inference.h"

static uint64_t *sources_to_fill(Arena *arena, ClassProjections *projections, uint32_t number,
                                 uint16_t index) {
  uint64_t **sources = &projections->sources[(size_t)number * projections->index_limit + index];
  if (!*sources) {
    *sources = bitset_new(arena, projections->hierarchy->words);
    vec_push(arena, &projections->indices[number], index);
  }
  return *sources;
}

// If A projects into B and B into the given class, then A projects into it by the composite index.
static void extend(Arena *arena, ClassProjections *projections, const SubRegIndices *indices,
                   uint32_t number, uint16_t inner, const uint64_t *middles) {
  uint32_t words = projections->hierarchy->words;
  bitset_each (middle, middles, words) {
    for (uint32_t i = 0, count = projections->indices[middle].count; i < count; i++) {
      uint16_t outer = projections->indices[middle].items[i];
      uint16_t composite = subreg_compose(indices, outer, inner);
      if (composite)
        bitset_unite(sources_to_fill(arena, projections, number, composite),
                     class_sources(projections, middle, outer), words);
    }
  }
}

// Restores the projections that inference skipped as implied by others.
static void add_implied(Arena *arena, ClassProjections *projections, const SubRegIndices *indices) {
  const ClassHierarchy *hierarchy = projections->hierarchy;
  uint64_t *middles = bitset_new(arena, hierarchy->words);
  ShortVec order = subreg_widest_first(arena, indices);
  vec_each (const uint16_t, index, order) {
    for (uint32_t id = 0; id < hierarchy->count; id++) {
      const uint64_t *sources = class_sources(projections, hierarchy->numbers[id], *index);
      if (!sources)
        continue;
      memcpy(middles, sources, hierarchy->words * sizeof *middles);
      extend(arena, projections, indices, hierarchy->numbers[id], *index, middles);
    }
  }
}

static void *build(void *context, Arena *arena) {
  Target *target = context;
  const ClassHierarchy *hierarchy = target_class_hierarchy(target);
  const SubRegIndices *indices = &target_subregisters(target)->indices;
  ClassProjections *projections = arena_new(arena, ClassProjections);
  *projections = (ClassProjections){
      .hierarchy = hierarchy,
      .index_limit = indices->all.count,
      .sources = arena_array(arena, uint64_t *, (size_t)hierarchy->count * indices->all.count),
      .indices = arena_array(arena, ShortVec, hierarchy->count)};
  vec_each (const Projection, found, hierarchy->projections) {
    bitset_add(sources_to_fill(arena, projections, hierarchy->numbers[found->sub], found->index),
               hierarchy->numbers[found->super]);
  }
  if (target->release->infers_classes_by_composition)
    add_implied(arena, projections, indices);
  return projections;
}

const ClassProjections *target_class_projections(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build, target);
}

// Classes ranked from the largest down. The bitsets here are of ranks, and indexed by rank.
typedef struct Ranking {
  uint32_t words;
  uint32_t *numbers;    // By rank, the class's enum value.
  uint32_t *ranks;      // By enum value.
  uint32_t *sizes;      // By rank, the number of members.
  uint64_t *subclasses; // By rank.
  uint64_t *targets;    // By rank, the classes that the current index projects the class into.
  uint64_t *projecting; // The classes that have such targets.
} Ranking;

static bool has_more_members(const void *a, const void *b, void *context) {
  const ClassHierarchy *hierarchy = context;
  return hierarchy->items[*(const uint32_t *)a]->count >
         hierarchy->items[*(const uint32_t *)b]->count;
}

static Ranking rank_classes(Arena *arena, const ClassHierarchy *hierarchy) {
  uint32_t count = hierarchy->count, words = hierarchy->words;
  Ranking ranking = {words,
                     arena_array(arena, uint32_t, count),
                     arena_array(arena, uint32_t, count),
                     arena_array(arena, uint32_t, count),
                     arena_array(arena, uint64_t, (size_t)count *words),
                     arena_array(arena, uint64_t, (size_t)count *words),
                     bitset_new(arena, words)};
  for (uint32_t number = 0; number < count; number++)
    ranking.numbers[number] = number;
  sort_stable(arena, ranking.numbers, count, sizeof *ranking.numbers, has_more_members,
              (void *)hierarchy);
  for (uint32_t rank = 0; rank < count; rank++) {
    ranking.ranks[ranking.numbers[rank]] = rank;
    ranking.sizes[rank] = hierarchy->items[ranking.numbers[rank]]->count;
  }
  for (uint32_t rank = 0; rank < count; rank++) {
    bitset_each (sub, class_subclasses(hierarchy, ranking.numbers[rank]), words) {
      bitset_add(ranking.subclasses + (size_t)rank * words, ranking.ranks[sub]);
    }
  }
  return ranking;
}

// The largest subclass of `supporting` that projects anywhere. Among equals `own` comes first.
static uint32_t best_source(const Ranking *ranking, uint32_t own, uint32_t supporting) {
  uint32_t words = ranking->words, source = BITSET_END;
  const uint32_t *sizes = ranking->sizes;
  const uint64_t *subclasses = ranking->subclasses + (size_t)supporting * words;
  for (uint32_t i = 0; i < words && source == BITSET_END; i++)
    if (subclasses[i] & ranking->projecting[i])
      source = i * 64 + (uint32_t)__builtin_ctzll(subclasses[i] & ranking->projecting[i]);
  if (source == BITSET_END)
    return BITSET_END;
  if (sizes[own] == sizes[source] && bitset_has(subclasses, own) &&
      bitset_has(ranking->projecting, own))
    source = own;
  return source;
}

// Of the targets of `source`, the largest that is no larger than it, or else the smallest. Among
// equals `own` comes first.
static uint32_t best_target(const Ranking *ranking, uint32_t own, uint32_t source) {
  uint32_t words = ranking->words;
  const uint32_t *sizes = ranking->sizes;
  const uint64_t *targets = ranking->targets + (size_t)source * words;
  uint32_t last = BITSET_END;
  bitset_each (target, targets, words) {
    if (sizes[target] <= sizes[source])
      return sizes[own] == sizes[target] && bitset_has(targets, own) ? own : target;
    if (target != own || last == BITSET_END || sizes[last] != sizes[own])
      last = target;
  }
  return last;
}

uint16_t *subregister_class_table(Arena *arena, const ClassProjections *projections,
                                  uint16_t *subclasses) {
  const ClassHierarchy *hierarchy = projections->hierarchy;
  uint32_t words = hierarchy->words, limit = projections->index_limit;
  uint16_t *table = arena_array(arena, uint16_t, (size_t)hierarchy->count *limit);
  Ranking ranking = rank_classes(arena, hierarchy);
  for (uint32_t index = 1; index < limit; index++) {
    for (uint32_t number = 0; number < hierarchy->count; number++) {
      const uint64_t *sources = class_sources(projections, number, index);
      bitset_each (source, sources, sources ? words : 0) {
        bitset_add(ranking.targets + (size_t)ranking.ranks[source] * words, ranking.ranks[number]);
        bitset_add(ranking.projecting, ranking.ranks[source]);
      }
    }
    for (uint32_t number = 0; number < hierarchy->count; number++) {
      uint32_t supporting = hierarchy->with_subregister[hierarchy->items[number]->id][index];
      if (!supporting)
        continue;
      uint32_t own = ranking.ranks[number];
      uint32_t source =
          best_source(&ranking, own, ranking.ranks[hierarchy->numbers[supporting - 1]]);
      if (source == BITSET_END)
        continue;
      size_t at = (size_t)number * limit + index;
      table[at] = (uint16_t)(ranking.numbers[best_target(&ranking, own, source)] + 1);
      if (subclasses)
        subclasses[at] = (uint16_t)(ranking.numbers[source] + 1);
    }
    bitset_each (source, ranking.projecting, words) {
      memset(ranking.targets + (size_t)source * words, 0, words * sizeof *ranking.targets);
    }
    memset(ranking.projecting, 0, words * sizeof *ranking.projecting);
  }
  return table;
}
