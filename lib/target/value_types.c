#include "ctblgen/target/value_types.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/field_reader.h"

enum {
  NAME,
  NUMBER,
  SIZE,
  LANES,
  ELEMENT,
  INTEGER,
  FLOAT,
  VECTOR,
  SCALABLE,
  TUPLE,
  CAPABILITY,
  NORMAL,
  FIELD_COUNT
};

// Where normal types go by number, those from this one on are not: token, iPTR, Any and the like.
enum { FIRST_ABSTRACT_TYPE = 224 };

static const char *const field_names[FIELD_COUNT] = {
    [NAME] = "LLVMName",
    [NUMBER] = "Value",
    [SIZE] = "Size",
    [LANES] = "nElem",
    [ELEMENT] = "ElementType",
    [INTEGER] = "isInteger",
    [FLOAT] = "isFP",
    [VECTOR] = "isVector",
    [SCALABLE] = "isScalable",
    [TUPLE] = "isRISCVVecTuple",
    [CAPABILITY] = "isCheriCapability",
    [NORMAL] = "isNormalValueType",
};

typedef struct TypeBuilder {
  const Target *target;
  Arena *arena;
  ValueTypes *types;
  ValueType *items;
  FieldReader reader;
  Table by_name; // From an enumerator to its number.
} TypeBuilder;

// A property that a release does not have is false.
static bool property(const FieldReader *reader, uint32_t field) {
  return field_find(reader, field) && field_int(reader, field);
}

static bool less_by_place(const void *a, const void *b, void *unused) {
  Loc left = record_loc(*(const Record *const *)a);
  Loc right = record_loc(*(const Record *const *)b);
  return left != right ? left < right : record_less_by_id(a, b, unused);
}

// The defs that may be enumerators, in the order of definition. LLVM's enumeration is made from
// ValueTypes.td alone, and the defs of a target only give other names to its types.
static RecordVec enumerator_defs(const TypeBuilder *builder, RecordList defs) {
  const Records *records = builder->target->records;
  const Sources *sources = records_sources(records);
  const Record *select = records_class(records, "HwModeSelect");
  const Record *pointer = records_class(records, "PtrValueType");
  const SourceFile *home = sources_place(sources, record_loc(records_def(records, "OtherVT"))).file;
  RecordVec found = {0};
  vec_each (const Record *const, def, defs) {
    if (!(*def)->is_anonymous && !record_derives(*def, select) && !record_derives(*def, pointer) &&
        (!home || sources_place(sources, record_loc(*def)).file == home))
      vec_push(builder->arena, &found, *def);
  }
  // A dump does not keep the order of these records, but one file defines them one after another.
  vec_sort(&found, records_know(records, RECORDS_TYPES) ? record_less_by_id : less_by_place, NULL);
  return found;
}

static void add_enumerator(TypeBuilder *builder, const Record *def) {
  FieldReader *reader = &builder->reader;
  field_reader_seek(reader, def);
  const char *name = field_text(reader, NAME);
  int64_t number = builder->target->release->value_types_state_numbers ? field_int(reader, NUMBER)
                                                                       : builder->types->count;
  if (number <= MVT_INVALID || number >= MVT_LIMIT)
    record_fatal(def, "value type '%s' has the number %lld, which is not between 1 and %d",
                 def->name, (long long)number, MVT_LIMIT - 1);
  if (builder->items[number].record || table_find_text(&builder->by_name, name))
    return;
  table_insert_text(builder->arena, &builder->by_name, name, NULL)->value.number = (uint64_t)number;
  builder->types->count = MAX(builder->types->count, (uint32_t)number + 1);
  builder->items[number] = (ValueType){
      .record = def,
      .name = name,
      .size = (uint32_t)field_int(reader, SIZE),
      .lanes = property(reader, VECTOR) ? (uint32_t)field_int(reader, LANES) : 0,
      .scalar = (Mvt)number,
      .is_integer = property(reader, INTEGER),
      .is_float = property(reader, FLOAT),
      .is_vector = property(reader, VECTOR),
      .is_scalable = property(reader, SCALABLE),
      .is_tuple = property(reader, TUPLE),
      .is_capability = property(reader, CAPABILITY),
      .is_normal = builder->target->release->normal_types_go_by_number
                       ? number < FIRST_ABSTRACT_TYPE
                       : property(reader, NORMAL),
  };
}

static Mvt type_named(const TypeBuilder *builder, const char *name) {
  const TableEntry *entry = table_find_text(&builder->by_name, name);
  return entry ? (Mvt)entry->value.number : MVT_INVALID;
}

// The enumerator that a def refers to, or MVT_INVALID.
static Mvt enumerator_of(TypeBuilder *builder, const Record *def) {
  field_reader_seek(&builder->reader, def);
  if (!builder->target->release->value_types_state_numbers) {
    const char *name = value_text(field_find(&builder->reader, NAME));
    return name ? type_named(builder, name) : MVT_INVALID;
  }
  uint64_t number = (uint64_t)field_int(&builder->reader, NUMBER);
  return number < MVT_LIMIT && builder->items[number].record ? (Mvt)number : MVT_INVALID;
}

static void add_def(TypeBuilder *builder, const Record *def, const ModeSelect *select) {
  uint32_t count = select ? select->count : 1;
  ModeType *items = arena_array(builder->arena, ModeType, count);
  for (uint32_t i = 0; i < count; i++) {
    ModeChoice choice = select ? select->items[i] : (ModeChoice){DEFAULT_MODE, def};
    items[i] = (ModeType){choice.mode, enumerator_of(builder, choice.object)};
  }
  ModeTypes *types = arena_new(builder->arena, ModeTypes);
  *types = (ModeTypes){def, items, count};
  map_insert(builder->arena, &builder->types->by_record, map_key(def), NULL)->value.constant =
      types;
}

static void name_special_types(const TypeBuilder *builder) {
  ValueTypes *types = builder->types;
  types->other = type_named(builder, "Other");
  types->glue = type_named(builder, "Glue");
  types->is_void = type_named(builder, "isVoid");
  types->untyped = type_named(builder, "Untyped");
  types->i8 = type_named(builder, "i8");
  types->i16 = type_named(builder, "i16");
  types->i32 = type_named(builder, "i32");
  types->i64 = type_named(builder, "i64");
  types->iptr = type_named(builder, "iPTR");
  types->cptr = type_named(builder, "cPTR");
  types->any = type_named(builder, "Any");
  types->integer_any = type_named(builder, "iAny");
  types->float_any = type_named(builder, "fAny");
  types->vector_any = type_named(builder, "vAny");
  types->pointer_any = type_named(builder, "pAny");
  if (types->pointer_any == MVT_INVALID)
    types->pointer_any = type_named(builder, "iPTRAny");
}

static void *build_value_types(void *context, Arena *arena) {
  Target *target = context;
  const Modes *modes = target_modes(target);
  TypeBuilder builder = {
      .target = target,
      .arena = arena,
      .types = arena_new(arena, ValueTypes),
      .items = arena_array(arena, ValueType, MVT_LIMIT),
      .reader = field_reader_create(arena, target->records, field_names, FIELD_COUNT),
  };
  builder.types->items = builder.items;
  builder.types->count = MVT_INVALID + 1;
  for (uint32_t i = 0; i < MVT_LIMIT; i++)
    builder.items[i].name = "INVALID_SIMPLE_VALUE_TYPE";

  RecordList defs = records_derived_unsorted(target->records, "ValueType");
  RecordVec enumerators = enumerator_defs(&builder, defs);
  vec_each (const Record *, def, enumerators)
    add_enumerator(&builder, *def);
  for (ValueType *type = builder.items; type < builder.items + builder.types->count; type++)
    if (type->is_vector)
      type->scalar = enumerator_of(&builder, record_def(type->record, field_names[ELEMENT]));
  name_special_types(&builder);

  vec_each (const Record *const, def, defs)
    add_def(&builder, *def, mode_select_find(modes, *def));
  return builder.types;
}

const ValueTypes *target_value_types(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build_value_types, target);
}

const ModeTypes *mode_types_find(const ValueTypes *types, const Record *record) {
  const MapEntry *entry = map_find(&types->by_record, map_key(record));
  return entry ? entry->value.constant : NULL;
}

const ModeTypes *mode_types_of(const ValueTypes *types, const Record *record, const Record *user) {
  const ModeTypes *found = mode_types_find(types, record);
  if (!found)
    record_fatal(user, "'%s' is not a value type", record->name);
  if (!found->count)
    record_fatal(record, "'%s' has a type for no hardware mode", record->name);
  vec_each (const ModeType, item, *found) {
    if (item->type == MVT_INVALID)
      record_fatal(record, "'%s' does not stand for one of the types in LLVM's ValueTypes.td",
                   record->name);
  }
  return found;
}

Mvt value_type_of(const ValueTypes *types, const Record *record) {
  const ModeTypes *found = mode_types_find(types, record);
  return found && mode_types_is_simple(found) ? found->items[0].type : MVT_INVALID;
}

Mvt mode_types_get(const ModeTypes *types, uint32_t mode) {
  Mvt type = MVT_INVALID;
  vec_each (const ModeType, item, *types) {
    if (item->mode == mode || item->mode == DEFAULT_MODE)
      type = item->type;
  }
  return type;
}

int mode_types_compare(const ModeTypes *a, const ModeTypes *b) {
  for (uint32_t i = 0; i < a->count && i < b->count; i++) {
    if (a->items[i].mode != b->items[i].mode)
      return COMPARE(a->items[i].mode, b->items[i].mode);
    if (a->items[i].type != b->items[i].type)
      return COMPARE(a->items[i].type, b->items[i].type);
  }
  return COMPARE(a->count, b->count);
}
