// Inference order decides the names of classes, so it is llvm-tblgen's. The cost is kept low by
// working on the nonzero words of bitsets, and by naming a class only once it is known to be new.
#include "inference.h"

#include "ctblgen/support/text.h"

// A set of registers whose words outside [first, end) are zero.
typedef struct Span {
  uint64_t *words;
  uint32_t first, end;
} Span;

// The nonzero words of a class's members; empty for an artificial class.
typedef struct Extent {
  uint16_t first, end;
} Extent;

typedef struct Inferrer {
  Arena *arena, *scratch;
  Arena *brief; // Is reset for each class.
  const Release *release;
  const DeclaredClasses *declared;
  const SubRegisters *model;
  uint32_t words;       // The size of a set of registers.
  uint32_t index_limit; // One more than the highest subregister index.
  Inference result;
  Vec(Extent) extents;     // By class id.
  Table by_contents;       // From a class's size and members to its id.
  ShortVec index_order;    // The order in which subregister indices are tried.
  const uint64_t *holders; // By subregister index, the real registers that have it.
  uint64_t *key;           // Room for a key of `by_contents`.
  Span subset;             // The members of a class that may be new.
  uint64_t *image;         // A set of registers that is empty between uses.
} Inferrer;

enum { KEY_HEADER_WORDS = 2 };

static void clear_span(Span *span) {
  if (span->first < span->end)
    memset(span->words + span->first, 0, (span->end - span->first) * sizeof *span->words);
  span->first = UINT32_MAX;
  span->end = 0;
}

static void add_to_span(Span *span, uint32_t word, uint64_t bits) {
  span->words[word] |= bits;
  span->first = MIN(span->first, word);
  span->end = MAX(span->end, word + 1);
}

// Makes `subset` the members of `rc` that are in `other`, which is zero outside [first, end).
// Returns whether that is all of them.
static bool intersect(Inferrer *inferrer, const RegisterClass *rc, const uint64_t *other,
                      uint32_t first, uint32_t end) {
  clear_span(&inferrer->subset);
  bool is_whole = first <= rc->first_word && rc->end_word <= end;
  for (uint32_t i = MAX(first, rc->first_word); i < MIN(end, rc->end_word); i++) {
    uint64_t common = rc->members[i] & other[i];
    is_whole &= common == rc->members[i];
    if (common)
      add_to_span(&inferrer->subset, i, common);
  }
  return is_whole;
}

static TableEntry *contents_entry(Inferrer *inferrer, const RegisterSize *size,
                                  const uint64_t *members, uint32_t first, uint32_t end,
                                  bool *added) {
  uint64_t *key = inferrer->key;
  key[0] = (uint64_t)size->bits << 32 | size->spill;
  key[1] = (uint64_t)size->alignment << 32 | first;
  memcpy(key + KEY_HEADER_WORDS, members + first, (end - first) * sizeof *key);
  return table_insert(inferrer->scratch, &inferrer->by_contents, key,
                      (KEY_HEADER_WORDS + end - first) * sizeof *key, added);
}

static void add_class(Inferrer *inferrer, const RegisterClass *rc) {
  if (rc->id >= MAX_REGISTER_CLASSES)
    record_fatal(rc->model, "with those inferred from '%s' there are more than %d register classes",
                 rc->model->name, MAX_REGISTER_CLASSES);
  vec_push(inferrer->arena, &inferrer->result.classes, rc);
  vec_push(inferrer->arena, &inferrer->result.with_subregister,
           arena_array(inferrer->arena, uint16_t, inferrer->index_limit));
  vec_push(inferrer->scratch, &inferrer->extents,
           rc->is_artificial ? (Extent){0}
                             : (Extent){(uint16_t)rc->first_word, (uint16_t)rc->end_word});
}

// Finds the class with the members in `subset` and the sizes of `parent`, and returns its id. If it
// has to be made, `*made` is the class, which the caller must name; otherwise NULL.
static uint32_t find_subclass(Inferrer *inferrer, const RegisterClass *parent,
                              InferredClass **made) {
  const Span *subset = &inferrer->subset;
  bool added;
  TableEntry *entry =
      contents_entry(inferrer, parent->sizes, subset->words, subset->first, subset->end, &added);
  *made = NULL;
  if (!added)
    return (uint32_t)entry->value.number;

  InferredClass *fresh = *made = arena_new(inferrer->arena, InferredClass);
  RegisterClass *rc = &fresh->rc;
  fresh->parent = parent;
  entry->value.number = rc->id = inferrer->result.classes.count;
  rc->model = parent->model;
  rc->sizes = parent->sizes;
  rc->has_one_size = parent->has_one_size;
  uint32_t words = inferrer->words;
  register_class_set_members(
      rc, arena_copy(inferrer->arena, subset->words, words * sizeof *subset->words), words);
  rc->is_artificial = bitset_is_subset(rc->members, inferrer->declared->artificial, words);
  add_class(inferrer, rc);
  return rc->id;
}

static void infer_with_subregister(Inferrer *inferrer, const RegisterClass *rc) {
  uint16_t *row = (uint16_t *)inferrer->result.with_subregister.items[rc->id];
  for (uint32_t number = 1; number < inferrer->index_limit; number++) {
    const SubRegIndex *index = &inferrer->model->indices.all.items[number];
    const uint64_t *holders = inferrer->holders + (size_t)number * inferrer->words;
    if (index->is_artificial && !inferrer->release->classes_support_artificial_indices)
      continue;
    if (intersect(inferrer, rc, holders, 0, inferrer->words)) {
      row[number] = (uint16_t)(rc->id + 1);
    } else if (inferrer->subset.end && !index->is_artificial) {
      InferredClass *made;
      row[number] = (uint16_t)(find_subclass(inferrer, rc, &made) + 1);
      if (made)
        made->rc.name = text_format(inferrer->arena, "%s_with_%s", rc->name, index->name);
    }
  }
}

static bool spills_more_strictly(const RegisterSize *a, const RegisterSize *b) {
  return a->spill != b->spill ? a->spill > b->spill : a->alignment > b->alignment;
}

static void infer_intersections(Inferrer *inferrer, const RegisterClass *rc) {
  for (uint32_t id = 0, count = inferrer->result.classes.count; id < count; id++) {
    const RegisterClass *other = inferrer->result.classes.items[id];
    if (other == rc || other->end_word <= rc->first_word || rc->end_word <= other->first_word)
      continue;
    intersect(inferrer, rc, other->members, other->first_word, other->end_word);
    if (!inferrer->subset.end)
      continue;
    const RegisterClass *parent = spills_more_strictly(other->sizes, rc->sizes) ? other : rc;
    InferredClass *made;
    find_subclass(inferrer, parent, &made);
    if (made)
      made->rc.name = text_format(inferrer->arena, "%s_and_%s", parent->name,
                                  (parent == rc ? other : rc)->name);
  }
}

// What a subregister index selects from the members of a class.
typedef struct Image {
  uint16_t index;
  uint16_t *selected; // For each member, in their order.
  uint32_t count;     // The number of nonzero words in the set of those.
  uint32_t *places;   // Where those words are.
  uint64_t *words;    // What they hold.
  uint64_t *held;     // Room for as many words.
} Image;

static void find_image(Inferrer *inferrer, const RegisterClass *rc, const uint16_t *members,
                       Image *image) {
  uint64_t *set = inferrer->image;
  const SubRegisters model = *inferrer->model;
  uint32_t lowest = UINT32_MAX, highest = 0;
  for (uint32_t i = 0, count = rc->count; i < count; i++) {
    uint16_t sub = subregister_at(&model, members[i], image->index)->reg;
    image->selected[i] = sub;
    bitset_add(set, sub);
    lowest = MIN(lowest, sub);
    highest = MAX(highest, sub);
  }
  image->count = 0;
  for (uint32_t place = lowest / 64; place <= highest / 64; place++) {
    if (!set[place])
      continue;
    image->places[image->count] = place;
    image->words[image->count++] = set[place];
    set[place] = 0;
  }
}

// Makes sure that there is a class of the members of `rc` whose image is in `sub_class`.
static void infer_preimage(Inferrer *inferrer, const RegisterClass *rc, const Image *image,
                           const RegisterClass *sub_class) {
  const uint16_t *selected = image->selected, index = image->index;
  const uint64_t *wanted = sub_class->members;
  clear_span(&inferrer->subset);
  for (uint32_t place = rc->first_word; place < rc->end_word; place++) {
    uint64_t kept = 0;
    for (uint64_t left = rc->members[place]; left; left &= left - 1)
      kept |= left & -left & -(uint64_t)bitset_has(wanted, *selected++);
    if (kept)
      add_to_span(&inferrer->subset, place, kept);
  }
  InferredClass *made;
  find_subclass(inferrer, rc, &made);
  if (!made)
    return;
  const SubRegIndices *indices = &inferrer->model->indices;
  made->index = index;
  made->image = sub_class;
  if (!sub_class->def && inferrer->release->infers_classes_by_composition) {
    const InferredClass *inner = (const InferredClass *)sub_class;
    uint16_t composite = subreg_compose(indices, index, inner->index);
    if (composite) {
      made->index = composite;
      made->image = inner->image;
    }
  }
  made->rc.name = text_format(inferrer->arena, "%s_with_%s_in_%s", rc->name,
                              indices->all.items[made->index].name, made->image->name);
}

// Compares an image of `rc` with each class from `first_id` on. Returns whether one holds it all.
static bool infer_by_image(Inferrer *inferrer, const RegisterClass *rc, Image image,
                           uint32_t first_id) {
  uint32_t first = image.places[0], last = image.places[image.count - 1];
  Table seen = {0}; // The parts of the image that classes hold. Equal parts have equal preimages.
  bool is_held = false;
  for (uint32_t id = first_id, count = inferrer->result.classes.count; id < count; id++) {
    Extent extent = inferrer->extents.items[id];
    if (extent.end <= first || last < extent.first)
      continue;
    const RegisterClass *sub_class = inferrer->result.classes.items[id];
    const uint64_t *members = sub_class->members;
    uint64_t any = 0, missing = 0;
    for (uint32_t i = 0; i < image.count; i++) {
      uint64_t held = image.words[i] & members[image.places[i]];
      any |= held;
      missing |= held ^ image.words[i];
      image.held[i] = held;
    }
    bool is_new = false;
    if (!missing)
      vec_push(inferrer->arena, &inferrer->result.projections,
               (Projection){(uint16_t)rc->id, (uint16_t)id, image.index});
    else if (any)
      table_insert(inferrer->brief, &seen, image.held, image.count * sizeof *image.held, &is_new);
    if (is_new)
      infer_preimage(inferrer, rc, &image, sub_class);
    is_held |= !missing;
  }
  return is_held;
}

static void infer_by_subregisters(Inferrer *inferrer, const RegisterClass *rc, uint32_t first_id) {
  const uint16_t *with_subregister = inferrer->result.with_subregister.items[rc->id];
  if (first_id == inferrer->result.classes.count)
    return;
  Arena *brief = inferrer->brief;
  arena_reset(brief);
  uint8_t *is_implied = arena_array(brief, uint8_t, inferrer->index_limit);
  uint16_t *members = arena_raw(brief, rc->count * sizeof *members), *next = members;
  bitset_each (reg, rc->members, rc->end_word)
    *next++ = (uint16_t)reg;
  Image image = {.selected = arena_raw(brief, rc->count * sizeof *image.selected),
                 .places = arena_raw(brief, inferrer->words * sizeof *image.places),
                 .words = arena_raw(brief, inferrer->words * sizeof *image.words),
                 .held = arena_raw(brief, inferrer->words * sizeof *image.held)};

  vec_each (const uint16_t, index, inferrer->index_order) {
    if (with_subregister[*index] != rc->id + 1 || is_implied[*index])
      continue;
    image.index = *index;
    find_image(inferrer, rc, members, &image);
    // The class that holds the image answers for the indices that lead further down.
    if (infer_by_image(inferrer, rc, image, first_id) &&
        inferrer->release->infers_classes_by_composition) {
      vec_each (const uint16_t, composite, inferrer->model->indices.all.items[*index].composed)
        is_implied[*composite] = true;
    }
  }
}

static void list_narrowest_first(const SubRegIndices *indices, uint16_t index, uint8_t *is_listed,
                                 uint16_t **next) {
  is_listed[index] = true;
  ShortVec row = indices->all.items[index].composed;
  for (uint32_t i = row.count; i-- > 0;)
    if (!is_listed[row.items[i]])
      list_narrowest_first(indices, row.items[i], is_listed, next);
  *--*next = index;
}

ShortVec indices_widest_first(Arena *arena, const SubRegIndices *indices) {
  uint32_t count = subreg_index_count(indices);
  ShortVec order = {arena_array(arena, uint16_t, count), count, count};
  uint8_t *is_listed = arena_array(arena, uint8_t, count + 1);
  is_listed[0] = true;
  uint16_t *next = order.items + count;
  for (uint32_t index = count; index > 0; index--)
    if (!is_listed[index])
      list_narrowest_first(indices, (uint16_t)index, is_listed, &next);
  return order;
}

static void prepare(Inferrer *inferrer) {
  const SubRegisters *model = inferrer->model;
  Arena *scratch = inferrer->scratch;
  uint32_t words = inferrer->words;
  inferrer->key = arena_raw(scratch, (KEY_HEADER_WORDS + words) * sizeof *inferrer->key);
  inferrer->subset.words = bitset_new(scratch, words);
  inferrer->image = bitset_new(scratch, words);

  uint64_t *holders = bitset_new(scratch, words * inferrer->index_limit);
  for (uint32_t reg = 0; reg < model->registers->count; reg++) {
    if (model->nodes[reg].is_artificial)
      continue;
    vec_each (const SubRegister, sub, model->nodes[reg].subs) {
      bitset_add(holders + (size_t)sub->index * words, reg);
    }
  }
  inferrer->holders = holders;

  if (inferrer->release->infers_classes_by_composition)
    inferrer->index_order = indices_widest_first(scratch, &model->indices);
  else
    for (uint32_t index = 1; index < inferrer->index_limit; index++)
      vec_push(scratch, &inferrer->index_order, (uint16_t)index);

  vec_each (const RegisterClass, rc, *inferrer->declared) {
    add_class(inferrer, rc);
    if (rc->is_artificial)
      continue;
    bool added;
    TableEntry *entry =
        contents_entry(inferrer, rc->sizes, rc->members, rc->first_word, rc->end_word, &added);
    if (added)
      entry->value.number = rc->id;
  }
}

Inference infer_classes(Arena *arena, Target *target) {
  const SubRegisters *model = target_subregisters(target);
  Arena *scratch = arena_create(arena);
  Inferrer inferrer = {.arena = arena,
                       .scratch = scratch,
                       .brief = arena_create(scratch),
                       .release = target->release,
                       .declared = target_declared_classes(target),
                       .model = model,
                       .words = model->registers->words,
                       .index_limit = model->indices.all.count};
  prepare(&inferrer);

  // Classes are visited in generations. After each, all that have been visited are compared with
  // the classes that the generation added.
  const RegisterClassVec *classes = &inferrer.result.classes;
  uint32_t generation_end = classes->count;
  for (uint32_t id = 0; id < classes->count; id++) {
    const RegisterClass *rc = classes->items[id];
    if (rc->is_artificial)
      continue;
    infer_with_subregister(&inferrer, rc);
    infer_intersections(&inferrer, rc);
    infer_by_subregisters(&inferrer, rc, 0);
    if (id + 1 == generation_end) {
      generation_end = classes->count;
      for (uint32_t earlier = 0; earlier <= id; earlier++)
        infer_by_subregisters(&inferrer, classes->items[earlier], id + 1);
    }
  }
  arena_reset(scratch);
  return inferrer.result;
}
