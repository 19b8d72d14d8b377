#include "type_store.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"
#include "type_rules.h"

uint64_t *type_draft_mode(TypeDraft *draft, uint32_t mode) {
  uint32_t at = 0;
  while (at < draft->count && draft->items[at].mode < mode)
    at++;
  TypeChoices *item = &draft->items[at];
  if (at == draft->count || item->mode != mode) {
    memmove(item + 1, item, (draft->count++ - at) * sizeof *item);
    *item = (TypeChoices){.mode = mode};
  }
  return item->bits;
}

void type_draft_add(TypeDraft *draft, const ModeTypes *type) {
  vec_each (const ModeType, choice, *type)
    type_draft_mode(draft, choice->mode);
  for (uint32_t i = 0; i < draft->count; i++) {
    Mvt in_mode = mode_types_get(type, draft->items[i].mode);
    if (in_mode != MVT_INVALID)
      bitset_add(draft->items[i].bits, in_mode);
  }
}

TypeStore *type_store_create(Arena *arena, const ValueTypes *types, const TypeDraft *legal) {
  TypeStore *store = arena_new(arena, TypeStore);
  store->types = types;
  store->pointer_class =
      records_class(record_owner(types->items[types->other].record), "PtrValueType");
  store->arena = arena_create(arena);
  pthread_mutex_init(&store->lock, NULL);
  shared_map_init(&store->outcomes, arena);
  for (uint32_t i = 0; i < legal->count; i++)
    bitset_unite(store->legal, legal->items[i].bits, TYPE_WORDS);
  for (uint32_t number = 0; number < types->count; number++) {
    const ValueType *type = &types->items[number];
    const bool belongs[FAMILY_COUNT] = {
        [FAMILY_INTEGER] = type->is_integer || number == types->iptr,
        [FAMILY_FLOAT] = type->is_float,
        [FAMILY_VECTOR] = type->is_vector,
        [FAMILY_SCALAR_INTEGER] = type->is_integer && !type->is_vector,
        [FAMILY_CAPABILITY] = type->is_capability,
        [FAMILY_NORMAL] = type->is_normal,
    };
    for (unsigned family = 0; family < FAMILY_COUNT; family++)
      if (belongs[family])
        bitset_add(store->families[family], number);
  }
  return store;
}

static void copy_to_draft(TypeDraft *draft, const TypeSet *set) {
  draft->count = set ? set->count : 0;
  if (set)
    memcpy(draft->items, set->items, set->count * sizeof *set->items);
}

// Leaves out the modes that repeat the default or, if there is none, that are empty.
static void drop_needless_modes(TypeDraft *draft) {
  bool has_default = draft->items[0].mode == DEFAULT_MODE;
  uint32_t kept = has_default;
  for (uint32_t i = kept; i < draft->count; i++) {
    const uint64_t *bits = draft->items[i].bits;
    if (has_default ? !bitset_equal(bits, draft->items[0].bits, TYPE_WORDS)
                    : !bitset_is_empty(bits, TYPE_WORDS))
      draft->items[kept++] = draft->items[i];
  }
  draft->count = kept;
}

static void summarise(TypeSet *set) {
  set->is_decided = true;
  set->empty_modes = set->items[0].count ? 0 : UINT64_MAX;
  for (const TypeChoices *item = set->items; item < set->items + set->count; item++) {
    uint64_t mode = UINT64_C(1) << item->mode;
    set->modes |= mode;
    set->empty_modes = item->count ? set->empty_modes & ~mode : set->empty_modes | mode;
    set->is_possible |= item->count > 0;
    set->is_decided &= item->count <= 1;
  }
}

static const ShortText *spell_out(TypeStore *store, const TypeSet *set) {
  ShortText *texts = arena_array(store->arena, ShortText, set->count);
  for (uint32_t i = 0; i < set->count; i++)
    if (set->items[i].count == 1)
      texts[i] = short_text(
          text_format(store->arena, ":{ *:[%s] }", store->types->items[set->items[i].first].name));
  return texts;
}

// The caller holds the lock.
static const TypeSet *intern(TypeStore *store, TypeDraft *draft) {
  if (!draft->count)
    return NULL;
  for (TypeChoices *item = draft->items; item < draft->items + draft->count; item++) {
    item->count = (uint16_t)bitset_count(item->bits, TYPE_WORDS);
    item->first = item->count ? (Mvt)bitset_next(item->bits, TYPE_WORDS, 0) : MVT_INVALID;
  }
  size_t size = draft->count * sizeof *draft->items;
  TableEntry *entry = table_insert(store->arena, &store->sets, draft->items, size, NULL);
  if (entry->value.constant)
    return entry->value.constant;

  TypeSet *set = arena_alloc(store->arena, sizeof *set + size);
  entry->value.constant = set;
  set->id = store->sets.entries.count;
  set->count = (uint8_t)draft->count;
  memcpy(set->items, draft->items, size);
  summarise(set);
  set->texts = spell_out(store, set);

  drop_needless_modes(draft);
  set->meaning = draft->count == set->count ? set : intern(store, draft);
  copy_to_draft(draft, set);
  set->expanded = type_rules_expand(store, draft) ? intern(store, draft) : set;
  return set;
}

// The caller holds the lock. `set` must come from `intern`.
static const TypeSet *as_pointer(TypeStore *store, const TypeSet *set, uint32_t address_space) {
  if (!set)
    return NULL;
  const uint32_t key[] = {set->id, address_space};
  TableEntry *entry = table_insert(store->arena, &store->sets, key, sizeof key, NULL);
  if (entry->value.constant)
    return entry->value.constant;
  TypeSet *copy = arena_copy(store->arena, set, sizeof *set + set->count * sizeof *set->items);
  entry->value.constant = copy;
  copy->id = store->sets.entries.count;
  copy->is_pointer = true;
  copy->address_space = address_space;
  copy->expanded = as_pointer(store, set->expanded, address_space);
  return copy;
}

// Narrowing a set keeps it the pointer that it was. The caller holds the lock.
static const TypeSet *intern_like(TypeStore *store, TypeDraft *draft, const TypeSet *before) {
  const TypeSet *set = intern(store, draft);
  return before && before->is_pointer ? as_pointer(store, set, before->address_space) : set;
}

const TypeSet *type_store_finish(TypeStore *store, TypeDraft *draft) {
  pthread_mutex_lock(&store->lock);
  const TypeSet *set = intern(store, draft);
  pthread_mutex_unlock(&store->lock);
  return set;
}

const TypeSet *type_store_single(TypeStore *store, Mvt type) {
  const TypeSet *set = atomic_load_explicit(&store->singles[type], memory_order_acquire);
  if (LIKELY(set))
    return set;
  TypeDraft draft;
  draft.count = 0;
  bitset_add(type_draft_mode(&draft, DEFAULT_MODE), type);
  set = type_store_finish(store, &draft);
  atomic_store_explicit(&store->singles[type], set, memory_order_release);
  return set;
}

const TypeSet *type_store_list(TypeStore *store, const ModeTypes *const *types, uint32_t count) {
  TypeDraft draft;
  draft.count = 0;
  for (uint32_t i = 0; i < count; i++)
    type_draft_add(&draft, types[i]);
  const TypeSet *set = type_store_finish(store, &draft);
  if (!count || !record_derives(types[0]->record, store->pointer_class))
    return set;
  uint32_t address_space = (uint32_t)record_int(types[0]->record, "AddrSpace");
  pthread_mutex_lock(&store->lock);
  set = as_pointer(store, set, address_space);
  pthread_mutex_unlock(&store->lock);
  return set;
}

const TypeSet *type_store_by_mode(TypeStore *store, const ModeTypes *type) {
  if (mode_types_is_simple(type) && !record_derives(type->record, store->pointer_class))
    return type_store_single(store, type->items[0].type);
  return type_store_list(store, &type, 1);
}

const TypeOutcome *type_store_work_out(TypeStore *store, TypeOperation operation, const TypeSet *a,
                                       const TypeSet *b) {
  TypeDraft first;
  TypeDraft second;
  copy_to_draft(&first, a);
  copy_to_draft(&second, b);
  TypeOutcome outcome = {.sets = {a, b}};
  if (operation != TYPES_INTERSECT || !type_sets_agree(a, b) || !a)
    type_rules_apply(store, operation, &first, &second, &outcome);

  pthread_mutex_lock(&store->lock);
  outcome.sets[0] = intern_like(store, &first, a || operation != TYPES_INTERSECT ? a : b);
  if (type_operation_changes_both(operation))
    outcome.sets[1] = intern_like(store, &second, b);
  else
    outcome.is_progress = outcome.sets[0] != a;
  outcome.is_quiet = outcome.sets[0] == a && outcome.sets[1] == b && !outcome.is_progress &&
                     !outcome.is_incompatible && !type_set_is_impossible(a) &&
                     !type_set_is_impossible(b);
  const TypeOutcome *kept = arena_copy(store->arena, &outcome, sizeof outcome);
  pthread_mutex_unlock(&store->lock);
  return shared_map_add(&store->outcomes, type_operation_key(operation, a, b), kept);
}
