// The two older descriptions of DXIL: defs of class DXILOpMapping, whose types are LLVMTypes, and
// defs of class dxil_op, whose types are texts and which are grouped into categories. Both give two
// enumerations, a map from intrinsics, and a table with the kinds of the parameters.
#include "dxil.h"

#include "ctblgen/support/llvm_hash.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// A ParameterKind is a position in these lists.
enum { KIND_I64 = 9, KIND_OVERLOAD, KIND_COUNT = 14 };

// clang-format off
static const char *const mapped_kinds[KIND_COUNT] = {
    "Invalid", "Void", "Half", "Float", "Double", "I1", "I8", "I16", "I32", "I64", "Overload"};
static const char *const value_types[KIND_COUNT] = {
    NULL, "isVoid", "f16", "f32", "f64", "i1", "i8", "i16", "i32", "i64"};
static const char *const capital_kinds[KIND_COUNT] = {
    "INVALID", "VOID", "HALF", "FLOAT", "DOUBLE", "I1", "I8", "I16", "I32", "I64", "OVERLOAD",
    "CBUFFER_RET", "RESOURCE_RET", "DXIL_HANDLE"};
static const char *const type_texts[KIND_COUNT] = {
    NULL, "void", "half", "float", "double", "i1", "i8", "i16", "i32", "i64", "$o",
    "dx.types.CBufRet", "dx.types.ResRet", "dx.types.Handle"};
// clang-format on

static const char operations_title[] = "#ifdef DXIL_OP_ENUM\n"
                                       "// Enumeration for operations specified by DXIL\n"
                                       "enum class OpCode : unsigned {\n";
static const char classes_title[] =
    "\n};\n\n"
    "// Groups for DXIL operations with equivalent function templates\n"
    "enum class OpCodeClass : unsigned {\n";

// Gives 0, the invalid kind, for a name that is not in the list.
static uint8_t kind_named(const char *const *names, const char *name) {
  for (unsigned kind = 0; kind < KIND_COUNT; kind++)
    if (names[kind] && text_equal(names[kind], name))
      return (uint8_t)kind;
  return 0;
}

// Writes all that follows the last enumerator of OpCodeClass.
static void emit_map_and_table(const Job *job, DxilOperations operations,
                               const char *intrinsic_field, const DxilTableStyle *style) {
  Out *out = job->out;
  out_text(out, "\n};\n\n#endif\n\n#ifdef DXIL_OP_INTRINSIC_MAP\n\n"
                "static const SmallDenseMap<Intrinsic::ID, dxil::OpCode> LowerMap = {\n");
  vec_each (const DxilOperation, operation, operations)
    if (record_find(operation->record, intrinsic_field))
      out_printf(out, "  { Intrinsic::%s, dxil::OpCode::%s},\n",
                 dxil_intrinsic_name(record_def(operation->record, intrinsic_field)),
                 operation->name);
  out_text(out, "};\n\n#endif\n\n#ifdef DXIL_OP_OPERATION_TABLE\n");
  dxil_sort_by_code(&operations);
  emit_dxil_table(job, operations, style);
  out_text(out, "#endif\n\n");
}

// The OverloadKinds of a type that stands for several, or NULL.
static const char *overloads_of(const Record *type) {
  const char *name = record_def(type, "VT")->name;
  if (text_equal(name, "iAny"))
    return "I16 | OverloadKind::I32 | OverloadKind::I64";
  if (text_equal(name, "fAny"))
    return "HALF | OverloadKind::FLOAT | OverloadKind::DOUBLE";
  if (!text_equal(name, "OtherVT"))
    return NULL;
  return record_int(type, "isHalfOrFloat") ? "HALF | OverloadKind::FLOAT"
         : record_int(type, "isI16OrI32")  ? "I16 | OverloadKind::I32"
                                           : NULL;
}

static uint8_t kind_of(const Record *type, const Record *user) {
  uint8_t kind =
      overloads_of(type) ? KIND_OVERLOAD : kind_named(value_types, record_def(type, "VT")->name);
  if (!kind)
    record_fatal(user, "'%s' has the type '%s', which DXIL lacks", user->name, type->name);
  return kind;
}

// An anonymous type is an LLVMMatchType.
static const Record *type_at(const Record *def, RecordList types, uint32_t index) {
  if (index < types.count && types.items[index]->is_anonymous)
    index = (uint32_t)record_int(types.items[index], "Number");
  if (index >= types.count)
    record_fatal(def, "the OpTypes of '%s' have no entry %u", def->name, index);
  return types.items[index];
}

static const char *memory_attribute(const Record *def) {
  RecordList properties = {0};
  if (record_find(def, "LLVMIntrinsic"))
    properties = record_defs(record_def(def, "LLVMIntrinsic"), "IntrProperties");
  vec_each (const Record *const, property, properties) {
    if (text_equal((*property)->name, "IntrNoMem"))
      return "ReadNone";
    if (text_equal((*property)->name, "IntrReadMem"))
      return "ReadOnly";
  }
  return "None";
}

static DxilOperation read_mapping(Arena *arena, const Record *def) {
  const char *class_name = record_def(def, "OpClass")->name;
  DxilOperation operation = {def, (int)record_int(def, "OpCode"), def->name, class_name,
                             class_name};
  RecordList types = record_defs(def, "OpTypes");
  int overloaded = -1;
  for (uint32_t i = 0; i < types.count; i++) {
    if (record_int(types.items[i], "isAny") == 1 && overloaded < 0)
      overloaded = (int)i;
    else if (record_int(types.items[i], "isAny") == 1 && types.items[i] != types.items[overloaded])
      record_fatal(def, "'%s' is overloaded on both '%s' and '%s', but only one is allowed",
                   def->name, types.items[overloaded]->name, types.items[i]->name);
    if (i)
      vec_push(arena, &operation.parameters, kind_of(type_at(def, types, i), def));
  }
  const Record *varying = type_at(def, types, overloaded < 0 ? types.count > 1 : overloaded);
  const char *overloads = overloads_of(varying);
  operation.properties = text_format(arena, "OverloadKind::%s, Attribute::%s, %d, %u",
                                     overloads ? overloads : capital_kinds[kind_of(varying, def)],
                                     memory_attribute(def), overloaded, types.count - 1);
  return operation;
}

void emit_dxil_mapped(const Job *job) {
  Out *out = job->out;
  DxilOperations operations = {0};
  RecordList defs = records_derived(job->records, "DXILOpMapping");
  vec_each (const Record *const, def, defs)
    vec_push(job->arena, &operations, read_mapping(job->arena, *def));
  dxil_sort_by_code(&operations);

  out_text(out, operations_title);
  Table seen = {0};
  TextVec classes = {0};
  vec_each (const DxilOperation, operation, operations) {
    out_printf(out, "%s = %d, // %s\n", operation->name, operation->code,
               record_text(operation->record, "Doc"));
    bool is_new;
    table_insert_text(job->arena, &seen, operation->class_name, &is_new);
    if (is_new)
      vec_push(job->arena, &classes, operation->class_name);
  }
  out_text(out, classes_title);
  // llvm-tblgen's set of classes sorts them only when it has more than two.
  if (classes.count > 2)
    sort_texts(classes.items, classes.count);
  vec_each (const char *, name, classes)
    out_printf(out, "%s,\n", *name);
  emit_map_and_table(job, operations, "LLVMIntrinsic",
                     &(DxilTableStyle){"Op", "operations are added", "failed", mapped_kinds});
}

static const char *overload_named(const char *text) {
  uint8_t kind = kind_named(type_texts, text);
  if (kind && kind <= KIND_I64 && !text_equal(text, "i8"))
    return capital_kinds[kind];
  return text_equal(text, "udt")   ? "UserDefineType"
         : text_equal(text, "obj") ? "ObjectType"
                                   : "VOID";
}

// The name of a class with its first word in lower case.
static const char *class_text(Arena *arena, const char *name) {
  bool starts_with_initials = text_equal(name, "CBufferLoad") ||
                              text_equal(name, "CBufferLoadLegacy") ||
                              text_equal(name, "GSInstanceID");
  size_t length = strnlen(name, starts_with_initials ? 2 : 1);
  return text_format(arena, "%s%s", text_lower(arena, text_copy(arena, name, length)),
                     name + length);
}

static DxilOperation read_categorised(Arena *arena, const Record *def) {
  const char *class_name = record_text(record_def(def, "op_class"), "name");
  DxilOperation operation = {def, (int)record_int(def, "dxil_opid"), record_text(def, "dxil_op"),
                             class_name, class_text(arena, class_name)};
  RecordList parameters = record_defs(def, "ops");
  int overloaded = -1;
  for (uint32_t i = 0; i < parameters.count; i++) {
    uint8_t kind = kind_named(type_texts, record_text(parameters.items[i], "llvm_type"));
    vec_push(arena, &operation.parameters, kind);
    if (kind >= KIND_OVERLOAD)
      overloaded = (int)i;
  }
  Out properties = {.arena = arena};
  TextVec overloads = text_split(arena, record_text(def, "oload_types"), ';');
  vec_each (const char *, overload, overloads)
    if (**overload)
      out_printf(&properties, "%sOverloadKind::%s", properties.length ? " | " : "",
                 overload_named(*overload));
  if (!properties.length)
    record_fatal(def, "the oload_types of '%s' must not be empty", def->name);
  const char *access = record_text(def, "fn_attr");
  out_printf(&properties, ", Attribute::%s, %d, %u",
             text_equal(access, "rn")   ? "ReadNone"
             : text_equal(access, "ro") ? "ReadOnly"
                                        : "None",
             overloaded, parameters.count);
  operation.properties = out_string(&properties);
  return operation;
}

// An enumerator under a heading, which both enumerations are sorted by first.
typedef struct Headed {
  const char *heading, *name;
  const char *line;
  DxilOperation operation; // In the enumeration of operations.
} Headed;

typedef Vec(Headed) HeadedVec;

static bool less_by_heading(const void *left, const void *right, void *unused) {
  (void)unused;
  const Headed *a = left, *b = right;
  int order = strcmp(a->heading, b->heading);
  return (order ? order : strcmp(a->name, b->name)) < 0;
}

static void emit_headed(Out *out, const char *title, HeadedVec *rows) {
  vec_sort(rows, less_by_heading, NULL);
  out_text(out, title);
  vec_each (const Headed, row, *rows) {
    if (!text_equal(row->heading, row == rows->items ? "" : row[-1].heading))
      out_printf(out, "\n// %s\n", row->heading);
    out_text(out, row->line);
  }
}

// The heading of a class lists the categories of its operations.
static HeadedVec class_rows(Arena *arena, HeadedVec operations) {
  Table classes = {0};
  vec_each (const Headed, row, operations) {
    MapValue *set = &table_insert_text(arena, &classes, row->operation.class_name, NULL)->value;
    if (!set->pointer)
      set->pointer = arena_new(arena, Table);
    table_insert_text(arena, set->pointer, row->heading, NULL);
  }
  HeadedVec rows = {0};
  vec_each (const TableEntry, entry, classes.entries) {
    const Table *categories = entry->value.pointer;
    IndexVec order = string_map_order(arena, categories);
    Out heading = {.arena = arena};
    vec_each (uint32_t, index, order)
      out_printf(&heading, " %s", categories->entries.items[*index].key);
    vec_push(arena, &rows,
             (Headed){out_string(&heading), entry->key, text_format(arena, "%s,\n", entry->key)});
  }
  return rows;
}

void emit_dxil_categorised(const Job *job) {
  Arena *arena = job->arena;
  HeadedVec rows = {0};
  RecordList defs = records_derived(job->records, "dxil_op");
  vec_each (const Record *const, def, defs) {
    DxilOperation operation = read_categorised(arena, *def);
    const char *line = text_format(arena, "%s = %d, // %s\n", record_text(*def, "name"),
                                   operation.code, record_text(*def, "doc"));
    const char *category = record_text(record_def(*def, "category"), "name");
    vec_push(arena, &rows, (Headed){category, operation.name, line, operation});
  }
  emit_headed(job->out, operations_title, &rows);
  HeadedVec classes = class_rows(arena, rows);
  emit_headed(job->out, classes_title, &classes);
  DxilOperations operations = {0};
  vec_each (const Headed, row, rows)
    vec_push(arena, &operations, row->operation);
  emit_map_and_table(job, operations, "llvm_intrinsic",
                     &(DxilTableStyle){"DXILOp", "op is added", "fail", capital_kinds});
  out_char(job->out, '\n');
}
