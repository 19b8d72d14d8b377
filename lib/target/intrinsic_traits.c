// An intrinsic starts out able to do anything to memory, and each memory property takes something
// away: [IntrReadMem, IntrArgMemOnly] leaves only reading what the arguments point to.
#include "ctblgen/target/intrinsic_traits.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// The properties that are known by the names of their defs.
static const struct {
  const char *name;
  uint32_t flag;
  uint32_t forbidden; // The memory effects that it rules out.
} named_properties[] = {
    {"IntrNoMem", .forbidden = MEMORY_UNKNOWN},
    {"IntrReadMem", .forbidden = MEMORY_WRITE_ALL},
    {"IntrWriteMem", .forbidden = MEMORY_READ_ALL},
    {"IntrArgMemOnly", .forbidden = MEMORY_UNKNOWN & ~MEMORY_ARGUMENT},
    {"IntrInaccessibleMemOnly", .forbidden = MEMORY_UNKNOWN & ~MEMORY_INACCESSIBLE},
    {"IntrInaccessibleMemOrArgMemOnly",
     .forbidden = MEMORY_UNKNOWN & ~(MEMORY_ARGUMENT | MEMORY_INACCESSIBLE)},
    {"IntrNoCallback", INTRINSIC_NO_CALLBACK},
    {"IntrNoSync", INTRINSIC_NO_SYNC},
    {"IntrNoFree", INTRINSIC_NO_FREE},
    {"IntrWillReturn", INTRINSIC_WILL_RETURN},
    {"IntrNoReturn", INTRINSIC_NO_RETURN},
    {"Commutative", INTRINSIC_COMMUTATIVE},
    {"Throws", INTRINSIC_THROWS},
    {"IntrNoDuplicate", INTRINSIC_NO_DUPLICATE},
    {"IntrNoMerge", INTRINSIC_NO_MERGE},
    {"IntrConvergent", INTRINSIC_CONVERGENT},
    {"IntrCold", INTRINSIC_COLD},
    {"IntrSpeculatable", INTRINSIC_SPECULATABLE},
    {"IntrHasSideEffects", INTRINSIC_SIDE_EFFECTS},
    {"IntrStrictFP", INTRINSIC_STRICT_FP},
    {"IntrNoCreateUndefOrPoison", INTRINSIC_NO_UNDEF_OR_POISON},
};

static const struct {
  const char *class_name;
  const char *fields[2];  // Those that give its values.
  const char *enumerator; // In llvm::Attribute, if that is not the name of the class.
} argument_kinds[] = {
    [ARGUMENT_NO_CAPTURE] = {"NoCapture"},
    [ARGUMENT_NO_ALIAS] = {"NoAlias"},
    [ARGUMENT_NO_UNDEF] = {"NoUndef"},
    [ARGUMENT_NON_NULL] = {"NonNull"},
    [ARGUMENT_RETURNED] = {"Returned"},
    [ARGUMENT_READ_ONLY] = {"ReadOnly"},
    [ARGUMENT_WRITE_ONLY] = {"WriteOnly"},
    [ARGUMENT_READ_NONE] = {"ReadNone"},
    [ARGUMENT_IMM_ARG] = {"ImmArg"},
    [ARGUMENT_ALIGN] = {"Align", {"Align"}, "Alignment"},
    [ARGUMENT_DEREFERENCEABLE] = {"Dereferenceable", {"Bytes"}},
    [ARGUMENT_RANGE] = {"Range", {"Lower", "Upper"}},
};

const char *argument_kind_name(ArgumentAttributeKind kind) {
  const char *enumerator = argument_kinds[kind].enumerator;
  return enumerator ? enumerator : argument_kinds[kind].class_name;
}

static uint32_t listed_memory(const Record *property) {
  uint32_t memory = 0;
  RecordList places = record_defs(property, "MemLoc");
  vec_each (const Record *const, place, places) {
    if (text_equal((*place)->name, "ArgMem"))
      memory |= MEMORY_ARGUMENT;
    else if (text_equal((*place)->name, "InaccessibleMem"))
      memory |= MEMORY_INACCESSIBLE;
    else if (text_equal((*place)->name, "TargetMem0"))
      memory |= MEMORY_TARGET_0;
    else if (text_equal((*place)->name, "TargetMem1"))
      memory |= MEMORY_TARGET_1;
    else
      record_fatal(*place, "'%s' is not a kind of memory that LLVM knows", (*place)->name);
  }
  return memory;
}

static uint32_t argument_position(const Record *intrinsic, const Record *property) {
  int64_t position = record_int(property, "ArgNo");
  if (position < 0 || position > UINT16_MAX)
    record_fatal(intrinsic, "a property of '%s' is about argument %lld, which cannot exist",
                 intrinsic->name, (long long)position - 1);
  return (uint32_t)position;
}

static void add_label(Arena *arena, IntrinsicTraits *traits, const Record *intrinsic,
                      const Record *info) {
  uint32_t position = argument_position(intrinsic, info);
  if (!position)
    record_fatal(info, "an ArgInfo of '%s' is about its result, but must be about an argument",
                 intrinsic->name);
  ArgumentLabel label = {position - 1, "", ""};
  vec_each (const Value *const, item, *record_list(info, "Properties")) {
    const Record *part = value_record(*item);
    if (record_is(part, "ArgName"))
      label.name = record_text(part, "Name");
    else if (record_is(part, "ImmArgPrinter"))
      label.printer = record_text(part, "FuncName");
    else if (part)
      record_fatal(part, "'%s' is neither an ArgName nor an ImmArgPrinter", part->name);
  }
  vec_each (const ArgumentLabel, other, traits->labels)
    if (other->parameter == label.parameter)
      record_fatal(intrinsic, "'%s' has two ArgInfos for argument %u", intrinsic->name,
                   label.parameter);
  vec_push(arena, &traits->labels, label);
}

static bool apply_named(IntrinsicTraits *traits, const Record *intrinsic, const Record *property) {
  for (size_t i = 0; i < COUNT_OF(named_properties) && !property->is_anonymous; i++) {
    if (!text_equal(property->name, named_properties[i].name))
      continue;
    uint32_t flag = named_properties[i].flag, forbidden = named_properties[i].forbidden;
    traits->memory &= ~forbidden;
    if (!traits->memory && (forbidden == MEMORY_READ_ALL || forbidden == MEMORY_WRITE_ALL))
      record_fatal(intrinsic, "%s contradicts an earlier property of '%s'", property->name,
                   intrinsic->name);
    if (flag == INTRINSIC_WILL_RETURN && traits->flags & INTRINSIC_NO_RETURN)
      traits->flags &= ~flag;
    else
      traits->flags |= flag;
    return true;
  }
  return false;
}

static bool apply_to_argument(Arena *arena, IntrinsicTraits *traits, const Record *intrinsic,
                              const Record *property) {
  RecordList classes = record_classes(property);
  for (size_t kind = 0; kind < COUNT_OF(argument_kinds); kind++) {
    vec_each (const Record *const, base, classes) {
      if (!text_equal((*base)->name, argument_kinds[kind].class_name))
        continue;
      ArgumentAttribute attribute = {argument_position(intrinsic, property),
                                     (ArgumentAttributeKind)kind};
      for (int i = 0; i < 2 && argument_kinds[kind].fields[i]; i++)
        attribute.values[i] = (uint64_t)record_int(property, argument_kinds[kind].fields[i]);
      vec_push(arena, &traits->attributes, attribute);
      return true;
    }
  }
  return false;
}

static void apply(Arena *arena, IntrinsicTraits *traits, const Record *intrinsic,
                  const Record *property) {
  if (apply_named(traits, intrinsic, property) ||
      apply_to_argument(arena, traits, intrinsic, property))
    return;
  if (record_is(property, "IntrRead"))
    traits->memory &= MEMORY_WRITE_ALL | listed_memory(property);
  else if (record_is(property, "IntrWrite"))
    traits->memory &= MEMORY_READ_ALL | listed_memory(property);
  else if (record_is(property, "ArgInfo"))
    add_label(arena, traits, intrinsic, property);
  else
    traits->unknown = property;
}

int argument_attribute_compare(const ArgumentAttribute *a, const ArgumentAttribute *b) {
  if (a->position != b->position)
    return COMPARE(a->position, b->position);
  if (a->kind != b->kind)
    return COMPARE(a->kind, b->kind);
  int differs = a->values[0] == b->values[0];
  return COMPARE(a->values[differs], b->values[differs]);
}

static bool attribute_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return argument_attribute_compare(a, b) < 0;
}

static void *find_defaults(void *records, Arena *arena) {
  RecordVec *defaults = arena_new(arena, RecordVec);
  RecordList all = records_derived_unsorted(records, "IntrinsicProperty");
  vec_each (const Record *const, property, all)
    if (record_bool(*property, "IsDefault"))
      vec_push(arena, defaults, *property);
  vec_sort(defaults, record_less_by_name, NULL);
  return defaults;
}

const IntrinsicTraits *intrinsic_traits_read(Arena *arena, Target *target, const Record *record) {
  static const char key;
  IntrinsicTraits *traits = arena_new(arena, IntrinsicTraits);
  traits->memory = MEMORY_UNKNOWN;
  RecordList properties = record_defs(record, "IntrProperties");
  vec_each (const Record *const, property, properties)
    apply(arena, traits, record, *property);
  if (!record_bool(record, "DisableDefaultAttributes")) {
    const RecordVec *defaults =
        pool_once(target->pool, &key, find_defaults, (void *)target->records);
    vec_each (const Record *const, property, *defaults)
      apply(arena, traits, record, *property);
  }
  vec_sort(&traits->attributes, attribute_less, NULL);
  return traits;
}
