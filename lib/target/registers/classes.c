// Reads the declared register classes.
#include "ctblgen/target/register_classes.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/target/subregisters.h"

enum { MAX_ALLOCATION_PRIORITY = 31 };

typedef struct Reader {
  Arena *arena;
  Target *target;
  const Registers *registers;
  Sets *sets;
  const uint64_t *artificial; // The artificial registers.
  RegisterClass *rc;          // The class being read.
} Reader;

void register_class_set_members(RegisterClass *rc, const uint64_t *members, uint32_t words) {
  uint32_t first = 0;
  while (words && !members[words - 1])
    words--;
  while (first < words && !members[first])
    first++;
  rc->members = members;
  rc->first_word = first;
  rc->end_word = words;
  rc->count = bitset_count(members + first, words - first);
}

static void read_types(Reader *reader, RegisterClass *rc) {
  const ValueTypes *types = target_value_types(reader->target);
  RecordList defs = record_defs(rc->def, "RegTypes");
  if (!defs.count)
    record_fatal(rc->def, "register class '%s' has no types", rc->name);
  vec_each (const Record *const, def, defs) {
    // A type that LLVM does not number is left to `register_classes_check_types`.
    const ModeTypes *found = mode_types_find(types, *def);
    vec_push(reader->arena, &rc->types,
             found && found->count ? found : mode_types_of(types, *def, rc->def));
  }
}

static void read_members(Reader *reader, RegisterClass *rc) {
  const Registers *registers = reader->registers;
  const List *alternatives = record_list(rc->def, "AltOrders");
  RegisterList *orders = arena_array(reader->arena, RegisterList, alternatives->count + 1);
  rc->orders = orders;
  rc->order_count = alternatives->count + 1;

  orders[0] = registers_of(reader->arena, registers, sets_expand(reader->sets, rc->def), rc->def);
  uint64_t *members = bitset_new(reader->arena, registers->words);
  for (uint32_t i = 0; i < orders[0].count; i++)
    bitset_add(members, orders[0].items[i]->index);
  register_class_set_members(rc, members, registers->words);
  rc->is_artificial = bitset_is_subset(members, reader->artificial, registers->words);

  for (uint32_t i = 1; i < rc->order_count; i++) {
    RecordList records = sets_evaluate(reader->sets, alternatives->items[i - 1], rc->def);
    orders[i] = registers_of(reader->arena, registers, records, rc->def);
    vec_each (const Register *const, reg, orders[i]) {
      if (!register_class_contains(rc, *reg))
        record_fatal(rc->def, "'%s' is in the AltOrders of '%s' but is not a member of the class",
                     (*reg)->name, rc->name);
    }
  }
}

static RegisterSize stated_size(Reader *reader, const RegisterClass *rc) {
  uint32_t bits = (uint32_t)record_int(rc->def, "Size");
  const ModeTypes *first = rc->types.items[0];
  if (!bits && !mode_types_is_simple(first) &&
      reader->target->release->mode_typed_class_states_size)
    record_fatal(rc->def,
                 "the size of '%s' is unknown, since its first type depends on the hardware mode; "
                 "set Size, or give RegInfos a DefaultMode",
                 rc->name);
  const ValueTypes *types = target_value_types(reader->target);
  if (!bits)
    bits = types->items[mode_types_of(types, first->record, rc->def)->items[0].type].size;
  return (RegisterSize){bits, bits, (uint32_t)record_int(rc->def, "Alignment")};
}

static void read_sizes(Reader *reader, RegisterClass *rc) {
  const Modes *modes = target_modes(reader->target);
  const ModeSelect *select = mode_select_find(modes, record_optional_def(rc->def, "RegInfos"));
  RegisterSize *sizes = arena_array(reader->arena, RegisterSize, modes->count);
  for (uint32_t mode = 0; mode < modes->count; mode++) {
    const Record *info = select ? mode_select_get(select, mode) : NULL;
    if (info)
      sizes[mode] = (RegisterSize){(uint32_t)record_int(info, "RegSize"),
                                   (uint32_t)record_int(info, "SpillSize"),
                                   (uint32_t)record_int(info, "SpillAlignment")};
    else
      sizes[mode] = mode == DEFAULT_MODE ? stated_size(reader, rc) : sizes[DEFAULT_MODE];
  }
  rc->sizes = sizes;
  rc->has_one_size = !select || !select->count || vec_last(*select).mode == DEFAULT_MODE;
}

static void check_ranges(const Release *release, const Record *def) {
  int64_t priority = record_int(def, "AllocationPriority");
  if (priority < 0 || priority > MAX_ALLOCATION_PRIORITY)
    record_error(def, "the AllocationPriority of '%s' is %lld, but must be from 0 to %d", def->name,
                 (long long)priority, MAX_ALLOCATION_PRIORITY);
  int64_t cost = record_int(def, "CopyCost");
  int largest = release->copy_cost_is_unsigned ? UINT8_MAX : INT8_MAX;
  if (cost > largest)
    record_error(def, "the CopyCost of '%s' is %lld, but must be at most %d", def->name,
                 (long long)cost, largest);
}

static void read_class(void *context) {
  Reader *reader = context;
  RegisterClass *rc = reader->rc;
  rc->name_space = record_text(rc->def, "Namespace");
  rc->qualified_name = qualify_name(reader->arena, rc->name_space, rc->name);
  rc->is_allocatable = record_bool(rc->def, "isAllocatable");
  read_types(reader, rc);
  read_members(reader, rc);
  read_sizes(reader, rc);
  check_ranges(reader->target->release, rc->def);
}

static bool types_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return mode_types_compare(*(const ModeTypes *const *)a, *(const ModeTypes *const *)b) < 0;
}

// The types of the classes that hold `reg`, or of all classes if it is NULL.
static ModeTypesVec gather_types(Arena *arena, const DeclaredClasses *classes,
                                 const Register *reg) {
  ModeTypesVec types = {0};
  vec_each (const RegisterClass *const, rc, classes->sorted) {
    if (!reg || register_class_contains(*rc, reg))
      vec_append(arena, &types, (*rc)->types.items, (*rc)->types.count);
  }
  vec_sort(&types, types_less, NULL);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < types.count; i++)
    if (!kept || mode_types_compare(types.items[kept - 1], types.items[i]))
      types.items[kept++] = types.items[i];
  types.count = kept;
  return types;
}

static const uint64_t *find_artificial(Arena *arena, const Registers *registers) {
  uint64_t *artificial = bitset_new(arena, registers->words);
  vec_each (const Register, reg, *registers) {
    if (record_bool(reg->def, "isArtificial"))
      bitset_add(artificial, reg->index);
  }
  return artificial;
}

static void *build(void *context, Arena *arena) {
  Target *target = context;
  DeclaredClasses *classes = arena_new(arena, DeclaredClasses);
  const Registers *registers = classes->registers = target_registers(target);
  subregisters_check(target);
  classes->artificial = find_artificial(arena, registers);
  RecordList defs = records_derived(target->records, "RegisterClass");
  if (!defs.count)
    record_fatal(target_record(target), "the target has no def of class RegisterClass");

  RegisterClass *items = arena_array(arena, RegisterClass, defs.count);
  Reader reader = {arena, target, registers, sets_extend(arena, registers->sets),
                   classes->artificial};
  bool is_sound = true;
  for (uint32_t id = 0; id < defs.count; id++) {
    const Record *def = defs.items[id];
    items[id] = (RegisterClass){.name = def->name, .def = def, .model = def, .id = id};
    reader.rc = &items[id];
    is_sound &= diag_try(read_class, &reader);
    vec_push(arena, &classes->sorted, &items[id]);
    if (!items[id].is_artificial)
      map_insert(arena, &classes->by_record, map_key(def), NULL)->value.constant = &items[id];
  }
  if (!is_sound)
    diag_stop();
  classes->items = items;
  classes->count = defs.count;
  vec_sort(&classes->sorted, register_class_less, NULL);
  classes->legal_types = gather_types(arena, classes, NULL);
  return classes;
}

const DeclaredClasses *target_declared_classes(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build, target);
}

static bool takes_size_from_pointer(const ValueTypes *types, const RegisterClass *rc) {
  return !rc->sizes[DEFAULT_MODE].bits && rc->types.items[0]->items[0].type == types->iptr &&
         !record_optional_def(rc->def, "RegInfos");
}

static void *check_types(void *target, Arena *arena) {
  (void)arena;
  const ValueTypes *types = target_value_types(target);
  const DeclaredClasses *classes = target_declared_classes(target);
  vec_each (const RegisterClass, rc, *classes) {
    vec_each (const ModeTypes *const, type, rc->types)
      mode_types_of(types, (*type)->record, rc->def);
    if (takes_size_from_pointer(types, rc) &&
        !((Target *)target)->release->pointer_class_has_size_zero)
      record_error(rc->def, "the size of '%s' is unknown, since its first type is iPTR; set Size",
                   rc->name);
  }
  return target;
}

void register_classes_check_types(Target *target) {
  static const char key;
  pool_once(target->pool, &key, check_types, target);
}

const RegisterClass *register_class_find(const DeclaredClasses *classes, const Record *def) {
  const MapEntry *entry = map_find(&classes->by_record, map_key(def));
  return entry ? entry->value.constant : NULL;
}

const RegisterClass *register_class_of(const DeclaredClasses *classes, const Record *def,
                                       const Record *user) {
  const RegisterClass *rc = register_class_find(classes, def);
  if (rc)
    return rc;
  const char *problem = "is not a register class";
  if (record_is(def, "RegisterClass"))
    problem = "cannot be used, since it has no register that is not artificial";
  else if (record_is(def, "RegClassByHwMode"))
    problem = "depends on the hardware mode, but one register class is needed here";
  record_error(user ? user : def, "'%s' %s", def->name, problem);
  if (user)
    record_note(def, "'%s' is defined here", def->name);
  diag_stop();
}

const RegisterClass *register_first_class(const DeclaredClasses *classes, const Register *reg) {
  vec_each (const RegisterClass *const, rc, classes->sorted) {
    if (register_class_contains(*rc, reg))
      return *rc;
  }
  return NULL;
}

ModeTypesVec register_types(Arena *arena, const DeclaredClasses *classes, const Register *reg) {
  return gather_types(arena, classes, reg);
}

// Sizes in modes other than the default play no part in how classes relate.

bool register_class_admits(const RegisterClass *rc, const RegisterClass *sub) {
  const RegisterSize *ours = rc->sizes, *theirs = sub->sizes;
  if (sub->count && (sub->first_word < rc->first_word || sub->end_word > rc->end_word))
    return false;
  return sub->count <= rc->count && ours->bits <= theirs->bits && ours->spill <= theirs->spill &&
         bitset_is_subset(sub->members + sub->first_word, rc->members + sub->first_word,
                          sub->end_word - sub->first_word) &&
         ours->alignment && theirs->alignment % ours->alignment == 0;
}

bool register_class_less(const void *a, const void *b, void *unused) {
  (void)unused;
  const RegisterClass *x = *(const RegisterClass *const *)a, *y = *(const RegisterClass *const *)b;
  if (x->sizes->bits != y->sizes->bits)
    return x->sizes->bits < y->sizes->bits;
  if (x->sizes->spill != y->sizes->spill)
    return x->sizes->spill < y->sizes->spill;
  if (x->sizes->alignment != y->sizes->alignment)
    return x->sizes->alignment < y->sizes->alignment;
  if (x->count != y->count)
    return x->count > y->count;
  int order = strcmp(x->name, y->name);
  return order ? order < 0 : x->id < y->id;
}
