// Infers register classes. With
//
//   GPR = {R0, R1, R2, R3}    Low = {R0, R1}    Odd = {R1, R3}    DPR = {D0, D1, D2}
//
// where D0 is {R0 as lo, R1 as hi}, D1 is {R2, R3} and D2 has no subregisters, three rules apply:
//
//   having a subregister  DPR_with_hi = {D0, D1}
//   intersection          Low_and_Odd = {R1}
//   subregister in class  DPR_with_hi_with_hi_in_Low = {D0}
//
// A class is made only if none has the same members and sizes, and the rules then apply to it too.
// The first rule to find a class names it, so they are tried in llvm-tblgen's order.
//
// The third rule costs most. What an index selects from a class is its "image": that of DPR_with_hi
// under `hi` is {R1, R3}. A class that holds all of the image gives a Projection. One that holds a
// part, as Low does, gives a new class of the registers that lead there, the "preimage".
#include "inference.h"

#include "ctblgen/support/text.h"

// A set of registers whose words outside [first, end) are zero.
typedef struct Span {
  uint64_t *words;
  uint32_t first, end;
} Span;

typedef struct Inferrer {
  Arena *arena, *scratch;
  Arena *per_class; // Is reset for each class.
  const Release *release;
  const DeclaredClasses *declared;
  const SubRegisters *model;
  uint32_t words;       // The size of a set of registers.
  uint32_t index_limit; // One more than the highest subregister index.
  Inference result;
  // By run of 64 class ids and then word of a set of registers, the classes that have a member in
  // that word. Artificial classes are left out.
  Vec(uint64_t *) occupants;
  Table by_contents;       // From a class's size and members to its id.
  ShortVec index_order;    // The order in which subregister indices are tried.
  const uint64_t *holders; // By subregister index, the real registers that have it.
  uint64_t *key;           // Room for a key of `by_contents`.
  Span subset;             // The members of a class that may be new.
  uint64_t *image;         // A set of registers with a spare word, empty between uses.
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
  if (rc->id % 64 == 0)
    vec_push(inferrer->scratch, &inferrer->occupants,
             bitset_new(inferrer->scratch, inferrer->words));
  for (uint32_t word = rc->first_word; word < rc->end_word && !rc->is_artificial; word++)
    if (rc->members[word])
      bitset_add(&vec_last(inferrer->occupants)[word], rc->id % 64);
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

// Members of a class, within one word of its bitset, whose subregisters are all numbered at the
// same distance from them: if X0 to X30 follow each other and so do W0 to W30, one shift maps any
// set of the Xs to their Ws. Registers are mostly numbered so that such stretches are long.
typedef struct Stretch {
  uint64_t mask;      // The members, with the first in the lowest bit.
  uint16_t first;     // The first member.
  uint16_t first_sub; // Its subregister.
} Stretch;

// What a subregister index selects from the members of a class.
typedef struct Image {
  uint16_t index;
  Stretch *stretches; // They cover the members, in their order.
  uint32_t stretch_count;
  uint32_t count;   // The number of nonzero words in the set of the selected registers.
  uint32_t *places; // Where those words are.
  uint64_t *words;  // What they hold.
  uint64_t *held;   // Room for as many words.
} Image;

// The part of a stretch's subregisters that lies in the word after that of the first.
static uint64_t overhang(const Stretch *stretch) {
  return stretch->mask >> 1 >> (63 - stretch->first_sub % 64);
}

static void find_stretches(const SubRegisters *model, const RegisterClass *rc, Image *image) {
  Stretch *next = image->stretches;
  for (uint32_t place = rc->first_word; place < rc->end_word; place++) {
    Stretch *open = NULL;
    for (uint64_t left = rc->members[place]; left; left &= left - 1) {
      uint16_t reg = (uint16_t)(place * 64 + (uint32_t)__builtin_ctzll(left));
      uint16_t sub = subregister_at(model, reg, image->index)->reg;
      if (open && sub - open->first_sub == reg - open->first)
        open->mask |= UINT64_C(1) << (reg - open->first);
      else
        *(open = next++) = (Stretch){1, reg, sub};
    }
  }
  image->stretch_count = (uint32_t)(next - image->stretches);
}

static void find_image(Inferrer *inferrer, const RegisterClass *rc, Image *image) {
  find_stretches(inferrer->model, rc, image);
  uint64_t *set = inferrer->image;
  uint32_t lowest = UINT32_MAX, highest = 0;
  for (const Stretch *at = image->stretches; at < image->stretches + image->stretch_count; at++) {
    uint32_t place = at->first_sub / 64;
    set[place] |= at->mask << at->first_sub % 64;
    set[place + 1] |= overhang(at);
    lowest = MIN(lowest, place);
    highest = MAX(highest, place + 1);
  }
  image->count = 0;
  for (uint32_t place = lowest; place <= highest; place++) {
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
  uint16_t index = image->index;
  clear_span(&inferrer->subset);
  for (const Stretch *at = image->stretches; at < image->stretches + image->stretch_count; at++) {
    const uint64_t *wanted = sub_class->members + at->first_sub / 64;
    uint64_t kept = wanted[0] >> at->first_sub % 64;
    if (overhang(at))
      kept |= wanted[1] << (64 - at->first_sub % 64);
    if (kept & at->mask)
      add_to_span(&inferrer->subset, at->first / 64, (kept & at->mask) << at->first % 64);
  }
  InferredClass *made;
  find_subclass(inferrer, rc, &made);
  if (!made)
    return;
  const SubRegIndices *indices = &inferrer->model->indices;
  made->index = index;
  made->image = sub_class;
  if (!sub_class->def && inferrer->release->composes_inferred_class_names) {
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

// The classes that have a member in some word in which the image has one, as a bitset of ids. No
// other class can meet the image.
static const uint64_t *find_neighbours(const Inferrer *inferrer, const Image *image) {
  uint64_t *neighbours = bitset_new(inferrer->per_class, inferrer->occupants.count);
  for (uint32_t run = 0; run < inferrer->occupants.count; run++)
    for (uint32_t i = 0; i < image->count; i++)
      neighbours[run] |= inferrer->occupants.items[run][image->places[i]];
  return neighbours;
}

// Compares an image of `rc` with each class from `first_id` on. Returns whether one holds it all.
static bool infer_by_image(Inferrer *inferrer, const RegisterClass *rc, Image image,
                           uint32_t first_id) {
  const uint64_t *neighbours = find_neighbours(inferrer, &image);
  uint32_t runs = inferrer->occupants.count;
  Table seen = {0}; // The parts of the image that classes hold. Equal parts have equal preimages.
  bool is_held = false;
  for (uint32_t id = first_id; (id = bitset_next(neighbours, runs, id)) != BITSET_END; id++) {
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
      table_insert(inferrer->per_class, &seen, image.held, image.count * sizeof *image.held,
                   &is_new);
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
  Arena *per_class = inferrer->per_class;
  arena_reset(per_class);
  uint8_t *is_implied = arena_array(per_class, uint8_t, inferrer->index_limit);
  Image image = {.stretches = arena_raw(per_class, rc->count * sizeof *image.stretches),
                 .places = arena_raw(per_class, inferrer->words * sizeof *image.places),
                 .words = arena_raw(per_class, inferrer->words * sizeof *image.words),
                 .held = arena_raw(per_class, inferrer->words * sizeof *image.held)};

  vec_each (const uint16_t, index, inferrer->index_order) {
    if (with_subregister[*index] != rc->id + 1 || is_implied[*index])
      continue;
    image.index = *index;
    find_image(inferrer, rc, &image);
    // If a class holds the image, what lies deeper inside it is inferred from that class.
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

ShortVec subreg_widest_first(Arena *arena, const SubRegIndices *indices) {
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
  inferrer->image = bitset_new(scratch, words + 1);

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
    inferrer->index_order = subreg_widest_first(scratch, &model->indices);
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

Inference register_classes_infer(Arena *arena, Target *target) {
  const SubRegisters *model = target_subregisters(target);
  Arena *scratch = arena_create(arena);
  Inferrer inferrer = {.arena = arena,
                       .scratch = scratch,
                       .per_class = arena_create(scratch),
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
