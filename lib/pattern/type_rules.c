// What each constraint does to sets of types, one hardware mode at a time. A relation keeps on each
// side the types that have a partner on the other. SDTCisEltOfVec, for example, turns
//
//   element {i8, i32, f32}, vector {v4i32, v2i64, v4f32}   into   {i32, f32}, {v4i32, v4f32}
//
// The TypeStore remembers every outcome, so nothing here needs to be fast.
#include "type_rules.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"

enum { BITS_SIZE = TYPE_WORDS * sizeof(uint64_t) };

// Returns whether anything was taken away.
static bool keep_only(uint64_t *bits, const uint64_t *allowed) {
  bool changes = !bitset_is_subset(bits, allowed, TYPE_WORDS);
  bitset_intersect(bits, allowed, TYPE_WORDS);
  return changes;
}

static bool take_away(uint64_t *bits, const uint64_t *unwanted) {
  bool changes = bitset_overlaps(bits, unwanted, TYPE_WORDS);
  bitset_subtract(bits, unwanted, TYPE_WORDS);
  return changes;
}

static bool has_any(const uint64_t *bits, const uint64_t *wanted) {
  return bitset_overlaps(bits, wanted, TYPE_WORDS);
}

static uint64_t listed_modes(const TypeDraft *draft) {
  uint64_t modes = 0;
  for (uint32_t i = 0; i < draft->count; i++)
    modes |= UINT64_C(1) << draft->items[i].mode;
  return modes;
}

// The types of a mode. One that is not listed starts as a copy of the first.
static uint64_t *in_mode(TypeDraft *draft, uint32_t mode) {
  TypeChoices first = draft->items[0];
  uint32_t count = draft->count;
  uint64_t *bits = type_draft_mode(draft, mode);
  if (draft->count != count)
    memcpy(bits, first.bits, BITS_SIZE);
  return bits;
}

// A value of which nothing is known can have any legal type. Returns whether that was so.
static bool assume_legal(const TypeStore *store, TypeDraft *draft) {
  if (draft->count)
    return false;
  memcpy(type_draft_mode(draft, DEFAULT_MODE), store->legal, BITS_SIZE);
  return true;
}

static bool expand_mode(const TypeStore *store, uint64_t *bits) {
  const ValueTypes *types = store->types;
  if (bitset_has(bits, types->pointer_any)) {
    bitset_remove(bits, types->pointer_any);
    bitset_add(bits, types->iptr);
    if (has_any(store->legal, store->families[FAMILY_CAPABILITY]))
      bitset_add(bits, types->cptr);
    return true;
  }
  const struct {
    Mvt type;
    TypeFamily family;
  } overloads[] = {{types->integer_any, FAMILY_INTEGER},
                   {types->float_any, FAMILY_FLOAT},
                   {types->vector_any, FAMILY_VECTOR},
                   {types->any, FAMILY_NORMAL}};
  for (size_t i = 0; i < COUNT_OF(overloads); i++) {
    if (!bitset_has(bits, overloads[i].type))
      continue;
    bitset_remove(bits, overloads[i].type);
    for (unsigned word = 0; word < TYPE_WORDS; word++)
      bits[word] |= store->legal[word] & store->families[overloads[i].family][word] &
                    store->families[FAMILY_NORMAL][word];
    return true;
  }
  return false;
}

bool type_rules_expand(const TypeStore *store, TypeDraft *draft) {
  bool changed = false;
  for (uint32_t i = 0; i < draft->count; i++)
    changed |= expand_mode(store, draft->items[i].bits);
  return changed;
}

// A pointer type stands for one member of a family. If only one side has it, it meets the members
// that only the other side has: a single one is more exact than the pointer, and several are less.
static void meet_pointer(uint64_t *common, const uint64_t *a, const uint64_t *b, Mvt pointer,
                         const uint64_t *family) {
  if (bitset_has(a, pointer) == bitset_has(b, pointer))
    return;
  const uint64_t *other = bitset_has(a, pointer) ? b : a;
  uint64_t unmatched[TYPE_WORDS];
  for (unsigned word = 0; word < TYPE_WORDS; word++)
    unmatched[word] = other[word] & family[word] & ~common[word];
  if (bitset_count(unmatched, TYPE_WORDS) > 1)
    bitset_add(common, pointer);
  else
    bitset_unite(common, unmatched, TYPE_WORDS);
}

static void intersect_mode(const TypeStore *store, uint64_t *a, const uint64_t *b) {
  uint64_t common[TYPE_WORDS];
  memcpy(common, a, BITS_SIZE);
  bitset_intersect(common, b, TYPE_WORDS);
  meet_pointer(common, a, b, store->types->iptr, store->families[FAMILY_SCALAR_INTEGER]);
  meet_pointer(common, a, b, store->types->cptr, store->families[FAMILY_CAPABILITY]);
  memcpy(a, common, BITS_SIZE);
}

static void intersect(const TypeStore *store, TypeDraft *a, TypeDraft *b) {
  if (!b->count)
    return;
  if (!a->count) {
    *a = *b;
    return;
  }
  if (a->items[0].mode == DEFAULT_MODE)
    for (uint32_t i = 0; i < b->count; i++)
      in_mode(a, b->items[i].mode);
  bool has_default = b->items[0].mode == DEFAULT_MODE;
  for (TypeChoices *item = a->items; item < a->items + a->count; item++)
    intersect_mode(store, item->bits,
                   has_default ? in_mode(b, item->mode) : type_draft_mode(b, item->mode));
}

static void keep_family(const TypeStore *store, TypeDraft *draft, TypeFamily family) {
  assume_legal(store, draft);
  for (uint32_t i = 0; i < draft->count; i++)
    keep_only(draft->items[i].bits, store->families[family]);
}

static void keep_lowest(TypeDraft *draft) {
  for (TypeChoices *item = draft->items; item < draft->items + draft->count; item++) {
    memset(item->bits, 0, BITS_SIZE);
    if (item->count)
      bitset_add(item->bits, item->first);
  }
}

static bool has_scalable_size(const ValueType *type) {
  return type->is_scalable || type->is_tuple ||
         (!type->is_vector && !type->is_integer && !type->is_float &&
          text_equal(type->name, "aarch64svcount"));
}

static bool are_related(const ValueTypes *types, TypeOperation operation, Mvt first, Mvt second) {
  const ValueType *a = &types->items[first];
  const ValueType *b = &types->items[second];
  switch (operation) {
  case TYPES_ELEMENT:
    return b->is_vector && b->scalar == first;
  case TYPES_SUBVECTOR:
    return a->is_vector && a->is_scalable == b->is_scalable && a->scalar == b->scalar &&
           a->lanes < b->lanes;
  case TYPES_SAME_LANE_COUNT:
    return a->lanes == b->lanes && a->is_scalable == b->is_scalable;
  default:
    return a->size == b->size && has_scalable_size(a) == has_scalable_size(b);
  }
}

// Keeps the types on each side that have a partner on the other.
static bool keep_related(const ValueTypes *types, TypeOperation operation, uint64_t *a,
                         uint64_t *b) {
  uint64_t partnered[2][TYPE_WORDS] = {{0}};
  Mvt seconds[MVT_LIMIT];
  uint32_t count = 0;
  bitset_each (second, b, TYPE_WORDS)
    seconds[count++] = (Mvt)second;
  bitset_each (first, a, TYPE_WORDS) {
    for (uint32_t i = 0; i < count; i++) {
      if (are_related(types, operation, (Mvt)first, seconds[i])) {
        bitset_add(partnered[0], first);
        bitset_add(partnered[1], seconds[i]);
      }
    }
  }
  bool changed = keep_only(a, partnered[0]);
  return keep_only(b, partnered[1]) || changed;
}

// Widths compare only between two integers or two floats, and two scalars or two vectors.
static void keep_comparable(const TypeStore *store, TypeOperation operation, uint64_t *narrow,
                            uint64_t *wide, TypeOutcome *outcome) {
  const uint64_t *family = store->families[FAMILY_INTEGER];
  if (!has_any(narrow, family) || !has_any(wide, family))
    family = store->families[FAMILY_FLOAT];
  bool has_narrow = !bitset_is_empty(narrow, TYPE_WORDS);
  bool has_wide = !bitset_is_empty(wide, TYPE_WORDS);
  if (has_any(narrow, family) && has_any(wide, family)) {
    outcome->is_progress |= keep_only(narrow, family);
    outcome->is_progress |= keep_only(wide, family);
  } else if (has_narrow && has_wide) {
    outcome->is_incompatible = true;
    return;
  } else {
    // A type that an operand names is read afresh on every round, so losing it is no progress. As
    // in llvm-tblgen, a mode that was already empty hides the progress of the modes before it.
    if (operation != TYPES_NAMES_NARROWER || has_wide)
      outcome->is_progress = has_narrow || has_wide;
    memset(narrow, 0, BITS_SIZE);
    memset(wide, 0, BITS_SIZE);
  }
  const uint64_t *vectors = store->families[FAMILY_VECTOR];
  if (!has_any(narrow, vectors) || !has_any(wide, vectors)) {
    outcome->is_progress |= take_away(narrow, vectors);
    outcome->is_progress |= take_away(wide, vectors);
  }
}

// Orders types by whether they are scalable, by the width of an element and by their whole size.
// `sign` is -1 to reverse the order.
static int64_t width_rank(const TypeStore *store, uint32_t number, int sign) {
  const ValueTypes *types = store->types;
  const ValueType *type = &types->items[number];
  if (number == types->iptr && store->pointer_is_widest)
    return sign * (int64_t)low_mask(60);
  return sign * ((int64_t)type->is_scalable << 60 | (int64_t)types->items[type->scalar].size << 32 |
                 type->size);
}

// Drops from `bits` the vectors or the scalars that are no wider than the narrowest of `bound`; or,
// with a `sign` of -1, that are no narrower than its widest.
static bool keep_beyond(const TypeStore *store, uint64_t *bits, const uint64_t *bound, bool vectors,
                        int sign) {
  const ValueTypes *types = store->types;
  uint32_t limit = BITSET_END;
  bitset_each (number, bound, TYPE_WORDS) {
    if (types->items[number].is_vector == vectors &&
        (limit == BITSET_END || width_rank(store, number, sign) < width_rank(store, limit, sign)))
      limit = number;
  }
  if (limit == BITSET_END)
    return false;
  uint64_t unwanted[TYPE_WORDS] = {0};
  bitset_each (number, bits, TYPE_WORDS) {
    const ValueType *type = &types->items[number];
    if (type->is_vector == vectors && type->is_scalable == types->items[limit].is_scalable &&
        width_rank(store, number, sign) <= width_rank(store, limit, sign))
      bitset_add(unwanted, number);
  }
  return take_away(bits, unwanted);
}

static bool keep_ordered(const TypeStore *store, uint64_t *narrow, uint64_t *wide) {
  bool changed = false;
  for (int vectors = 0; vectors < 2; vectors++) {
    changed |= keep_beyond(store, wide, narrow, vectors, 1);
    changed |= keep_beyond(store, narrow, wide, vectors, -1);
  }
  return changed;
}

static void relate(const TypeStore *store, TypeOperation operation, TypeDraft *a, TypeDraft *b,
                   TypeOutcome *outcome) {
  outcome->is_progress |= assume_legal(store, a);
  outcome->is_progress |= assume_legal(store, b);

  // The default goes last, so that the other modes copy it before it is narrowed.
  uint64_t listed = listed_modes(a) | listed_modes(b);
  uint32_t modes[MODE_LIMIT];
  uint32_t count = 0;
  for (uint32_t step = 1; step <= MODE_LIMIT; step++)
    if (listed >> step % MODE_LIMIT & 1)
      modes[count++] = step % MODE_LIMIT;

  bool by_width = operation == TYPES_NARROWER || operation == TYPES_NAMES_NARROWER;
  for (uint32_t i = 0; by_width && i < count; i++)
    keep_comparable(store, operation, in_mode(a, modes[i]), in_mode(b, modes[i]), outcome);
  for (uint32_t i = 0; i < count && !outcome->is_incompatible; i++) {
    uint64_t *first = in_mode(a, modes[i]);
    uint64_t *second = in_mode(b, modes[i]);
    outcome->is_progress |= by_width ? keep_ordered(store, first, second)
                                     : keep_related(store->types, operation, first, second);
  }
}

void type_rules_apply(const TypeStore *store, TypeOperation operation, TypeDraft *a, TypeDraft *b,
                      TypeOutcome *outcome) {
  switch (operation) {
  case TYPES_INTERSECT:
    intersect(store, a, b);
    break;
  case TYPES_KEEP_INTEGER:
    keep_family(store, a, FAMILY_INTEGER);
    break;
  case TYPES_KEEP_FLOAT:
    keep_family(store, a, FAMILY_FLOAT);
    break;
  case TYPES_KEEP_VECTOR:
    keep_family(store, a, FAMILY_VECTOR);
    break;
  case TYPES_KEEP_LOWEST:
    keep_lowest(a);
    break;
  default:
    relate(store, operation, a, b, outcome);
  }
}
