// Numbers all register classes, relates them, and completes the inferred ones. Classes are sorted
// by spill size and then from the most members to the fewest, so GPR comes before its subclass Low,
// and Low before Low_and_Odd. An inferred class then takes its types, allocation orders and other
// fields from the last of its superclasses.
#include "inference.h"

#include "ctblgen/support/sort.h"

// A subclass has a subset of the members and a compatible spill size (`register_class_admits`), so
// it is numbered later. The exception is a class with the same members and sizes, which may come
// just before.
static void find_subclasses(const ClassHierarchy *hierarchy, uint64_t *table) {
  const RegisterClass *const *items = hierarchy->items;
  uint32_t words = hierarchy->words;
  for (uint32_t number = hierarchy->count; number-- > 0;) {
    uint64_t *subclasses = table + (size_t)number * words;
    bitset_add(subclasses, number);
    if (items[number]->is_artificial)
      continue;
    for (uint32_t later = number + 1; later < hierarchy->count; later++)
      if (!bitset_has(subclasses, later) && register_class_admits(items[number], items[later]))
        bitset_unite(subclasses, table + (size_t)later * words, words);
    for (uint32_t earlier = number;
         earlier-- > 0 && register_class_admits(items[number], items[earlier]);)
      bitset_add(subclasses, earlier);
  }
}

static const IndexVec *find_superclasses(Arena *arena, const ClassHierarchy *hierarchy) {
  IndexVec *superclasses = arena_array(arena, IndexVec, hierarchy->count);
  for (uint32_t number = 0; number < hierarchy->count; number++) {
    bitset_each (sub, class_subclasses(hierarchy, number), hierarchy->words) {
      if (sub != number)
        vec_push(arena, &superclasses[sub], number);
    }
  }
  return superclasses;
}

static RegisterList restrict_order(Arena *arena, const RegisterClass *rc, RegisterList order) {
  const Register **items = arena_raw(arena, MIN(rc->count, order.count) * sizeof(const Register *));
  uint32_t count = 0;
  vec_each (const Register *const, reg, order) {
    if (register_class_contains(rc, *reg))
      items[count++] = *reg;
  }
  return (RegisterList){items, count};
}

// Gives an inferred class the fields of its nearest superclass. A class with an alignment of 0 has
// no subclasses, so what is cut from it falls back on it.
static void inherit(Arena *arena, const Release *release, const ClassHierarchy *hierarchy,
                    uint32_t number) {
  InferredClass *inferred = (InferredClass *)hierarchy->items[number];
  RegisterClass *rc = &inferred->rc;
  const RegisterClass *source = inferred->parent, *allocatable = NULL;
  vec_each (const uint32_t, super, hierarchy->superclasses[number]) {
    if (*super > number)
      break;
    source = hierarchy->items[*super];
    if (source->is_allocatable)
      allocatable = source;
  }
  rc->is_allocatable = allocatable || source->is_allocatable;
  if (allocatable && release->inherits_from_allocatable_class)
    source = allocatable;

  rc->model = source->model;
  rc->name_space = source->name_space;
  rc->qualified_name = qualify_name(arena, rc->name_space, rc->name);
  rc->types = source->types;
  RegisterList *orders = arena_array(arena, RegisterList, source->order_count);
  for (uint32_t i = 0; i < source->order_count; i++)
    orders[i] = restrict_order(arena, rc, source->orders[i]);
  rc->orders = orders;
  rc->order_count = source->order_count;
}

static void *build(void *context, Arena *arena) {
  Target *target = context;
  Inference inference = register_classes_infer(arena, target);
  vec_sort(&inference.classes, register_class_less, NULL);
  uint32_t count = inference.classes.count, words = bitset_words(count);
  uint32_t *numbers = arena_array(arena, uint32_t, count);
  for (uint32_t number = 0; number < count; number++)
    numbers[inference.classes.items[number]->id] = number;

  uint64_t *subclasses = arena_array(arena, uint64_t, (size_t)count *words);
  ClassHierarchy *hierarchy = arena_new(arena, ClassHierarchy);
  *hierarchy = (ClassHierarchy){.items = inference.classes.items,
                                .count = count,
                                .words = words,
                                .numbers = numbers,
                                .subclasses = subclasses,
                                .with_subregister = inference.with_subregister.items,
                                .projections = inference.projections};
  find_subclasses(hierarchy, subclasses);
  hierarchy->superclasses = find_superclasses(arena, hierarchy);
  for (uint32_t number = 0; number < count; number++)
    if (!hierarchy->items[number]->def)
      inherit(arena, target->release, hierarchy, number);
  return hierarchy;
}

const ClassHierarchy *target_class_hierarchy(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build, target);
}

static bool has_subclass(const ClassHierarchy *hierarchy, const RegisterClass *rc,
                         const RegisterClass *sub) {
  return bitset_has(class_subclasses(hierarchy, class_number(hierarchy, rc)),
                    class_number(hierarchy, sub));
}

bool register_class_has_subclass(Target *target, const RegisterClass *rc,
                                 const RegisterClass *sub) {
  if (rc == sub)
    return true;
  if (rc->is_artificial || !register_class_admits(rc, sub))
    return false;
  // Of two classes with the same members, the later has the earlier as a subclass only if no other
  // class is numbered between them.
  return register_class_less((const void *)&rc, (const void *)&sub, NULL) ||
         has_subclass(target_class_hierarchy(target), rc, sub);
}

static bool have_same_types(const RegisterClass *a, const RegisterClass *b) {
  if (a->types.count != b->types.count)
    return false;
  for (uint32_t i = 0; i < a->types.count; i++)
    if (mode_types_compare(a->types.items[i], b->types.items[i]))
      return false;
  return true;
}

const RegisterClass *register_sole_class(const ClassHierarchy *hierarchy, const Register *reg) {
  const RegisterClass *largest = NULL;
  for (uint32_t number = 0; number < hierarchy->count; number++) {
    const RegisterClass *rc = hierarchy->items[number];
    if (!register_class_contains(rc, reg))
      continue;
    if (largest && !have_same_types(rc, largest))
      return NULL;
    if (!largest || has_subclass(hierarchy, rc, largest))
      largest = rc;
    else if (!has_subclass(hierarchy, largest, rc))
      return NULL;
  }
  return largest;
}
