// -gen-target-library-info: the library functions that the optimizer knows, and their signatures.
#include "tree.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/sequences.h"
#include "ctblgen/gen/string_table.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/template.h"

static RecordVec defs_in_order(const Job *job, const char *class_name) {
  RecordVec defs = record_list_copy(job->arena, tree_defs(job, class_name));
  tree_sort_by_definition(job, &defs);
  return defs;
}

static void emit_enum(Out *out, RecordVec functions) {
  out_text(out, "#ifdef GET_TARGET_LIBRARY_INFO_ENUM\n"
                "#undef GET_TARGET_LIBRARY_INFO_ENUM\n"
                "enum LibFunc : unsigned {\n"
                "  NotLibFunc = 0,\n");
  vec_each (const Record *, function, functions)
    out_printf(out, "  LibFunc_%s,\n", (*function)->name);
  out_printf(out,
             "  NumLibFuncs,\n"
             "  End_LibFunc = NumLibFuncs,\n"
             "  Begin_LibFunc = %s%s,\n"
             "};\n"
             "#endif\n"
             "\n",
             functions.count ? "LibFunc_" : "NotLibFunc",
             functions.count ? functions.items[0]->name : "");
}

static const char name_tables[] =
    "\n"
    "const llvm::StringTable::Offset TargetLibraryInfoImpl::StandardNamesOffsets[@Count@] = {\n"
    "  0, //\n"
    "@Offsets@"
    "};\n"
    "const uint8_t TargetLibraryInfoImpl::StandardNamesSizeTable[@Count@] = {\n"
    "  0,\n"
    "@Sizes@"
    "};\n"
    "#endif\n"
    "\n"
    "#ifdef GET_TARGET_LIBRARY_INFO_IMPL_DECL\n"
    "#undef GET_TARGET_LIBRARY_INFO_IMPL_DECL\n"
    "LLVM_ABI static const llvm::StringTable StandardNamesStrTable;\n"
    "LLVM_ABI static const llvm::StringTable::Offset StandardNamesOffsets[@Count@];\n"
    "LLVM_ABI static const uint8_t StandardNamesSizeTable[@Count@];\n"
    "#endif\n"
    "\n";

static void emit_names(const Job *job, RecordVec functions) {
  StringTable names = string_table_create(job->arena, true);
  Out offsets = {.arena = job->arena}, sizes = {.arena = job->arena};
  vec_each (const Record *, function, functions) {
    const char *name = record_text(*function, "String");
    out_printf(&offsets, "  %u, // %s\n", string_table_add_text(&names, name), name);
    out_printf(&sizes, "  %zu,\n", strlen(name));
  }
  out_text(job->out, "#ifdef GET_TARGET_LIBRARY_INFO_STRING_TABLE\n"
                     "#undef GET_TARGET_LIBRARY_INFO_STRING_TABLE\n");
  string_table_emit_member(job, job->out, &names, "StandardNamesStrTable",
                           "TargetLibraryInfoImpl::", "");
  Template template = {.out = job->out, .arena = job->arena};
  template_set_number(&template, "Count", functions.count + 1);
  template_set(&template, "Offsets", out_string(&offsets));
  template_set(&template, "Sizes", out_string(&sizes));
  template_emit(&template, name_tables);
}

// The table of signatures orders types by their names, so each stands in it as the rank of its
// name.
typedef struct TypeNames {
  TextVec sorted;
  Table ranks;
} TypeNames;

static const char no_type[] = "NoFuncArgType";

static TypeNames rank_types(Arena *arena, RecordVec types) {
  TypeNames names = {0};
  vec_push(arena, &names.sorted, no_type);
  vec_push(arena, &names.sorted, "Void");
  vec_each (const Record *, type, types)
    vec_push(arena, &names.sorted, (*type)->name);
  sort_texts(names.sorted.items, names.sorted.count);
  for (uint32_t i = 0; i < names.sorted.count; i++)
    table_insert_text(arena, &names.ranks, names.sorted.items[i], NULL)->value.number = i;
  return names;
}

static uint32_t rank_of(const TypeNames *names, const char *name, const Record *user) {
  const TableEntry *entry = table_find_text(&names->ranks, name);
  if (!entry)
    record_fatal(user, "'%s' is not a FuncArgType", name);
  return (uint32_t)entry->value.number;
}

static void emit_type(Out *out, const void *element, const void *names) {
  out_text(out, ((const TypeNames *)names)->sorted.items[*(const uint32_t *)element]);
}

static void emit_signatures(const Job *job, RecordVec functions) {
  Out *out = job->out;
  RecordVec types = defs_in_order(job, "FuncArgType");
  TypeNames names = rank_types(job->arena, types);
  uint32_t end = rank_of(&names, no_type, NULL), nothing = rank_of(&names, "Void", NULL);
  SequenceTable table = {job->arena, sizeof end, .terminator = &end};
  sequences_add(&table, &nothing, 1);
  IndexVec signature = {0};
  vec_each (const Record *, function, functions) {
    const Record *result = record_optional_def(*function, "ReturnType");
    signature.count = 0;
    if (result)
      vec_push(job->arena, &signature, rank_of(&names, result->name, *function));
    RecordList arguments = record_defs(*function, "ArgumentTypes");
    vec_each (const Record *const, argument, arguments)
      vec_push(job->arena, &signature, rank_of(&names, (*argument)->name, *function));
    sequences_add(&table, signature.items, signature.count);
  }
  sequences_lay_out(&table);

  out_text(out, "#ifdef GET_TARGET_LIBRARY_INFO_SIGNATURE_TABLE\n"
                "#undef GET_TARGET_LIBRARY_INFO_SIGNATURE_TABLE\n"
                "enum FuncArgTypeID : char {\n"
                "  NoFuncArgType = 0,\n");
  vec_each (const Record *, type, types)
    out_printf(out, "  %s,\n", (*type)->name);
  out_text(out, "};\nstatic const FuncArgTypeID SignatureTable[] = {\n");
  sequences_emit(out, job, &table, emit_type, &names);
  out_printf(out, "};\nstatic const uint16_t SignatureOffset[] = {\n  %u, //\n",
             sequences_offset(&table, 0));
  for (uint32_t i = 0; i < functions.count; i++)
    out_printf(out, "  %u, // %s\n", sequences_offset(&table, i + 1), functions.items[i]->name);
  out_text(out, "};\n#endif\n\n");
}

static void run(Job *job) {
  RecordVec functions = defs_in_order(job, "TargetLibCall");
  emit_banner(job->out, "Target Library Info Source Fragment", job->input_path);
  emit_enum(job->out, functions);
  emit_names(job, functions);
  emit_signatures(job, functions);
}

const Generator library_info_generator = {
    .name = "gen-target-library-info",
    .help = "Generate the library functions that the optimizer knows",
    .run = run,
    .verified = ONLY(22),
    .absent = UNTIL(21),
};
