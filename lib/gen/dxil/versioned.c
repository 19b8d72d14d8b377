// Defs of class DXILOp, whose overloads, stages and attributes are listed for each DXIL version.
// Most of the file is lists of macro calls, of which the includer picks one by defining its macro.
#include "dxil.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// The OverloadKind of the type XTy, and of the structures ResRetXTy and CBufRetXTy that hold it.
static const struct {
  const char *type, *kind;
  bool has_structures;
} overload_kinds[] = {
    {"HalfTy", "HALF", true}, {"FloatTy", "FLOAT", true}, {"DoubleTy", "DOUBLE", true},
    {"Int1Ty", "I1", false},  {"Int8Ty", "I8", false},    {"Int16Ty", "I16", true},
    {"Int32Ty", "I32", true}, {"Int64Ty", "I64", true},
};

static const char *overload_kind(const Record *type) {
  const char *name = type->name;
  name += text_starts_with(name, "ResRet")    ? strlen("ResRet")
          : text_starts_with(name, "CBufRet") ? strlen("CBufRet")
                                              : 0;
  for (size_t i = 0; i < COUNT_OF(overload_kinds); i++)
    if (text_equal(name, overload_kinds[i].type) &&
        (name == type->name || overload_kinds[i].has_structures))
      return overload_kinds[i].kind;
  record_fatal(type, "an operation cannot be overloaded on '%s'", type->name);
}

// The major version in the high half, and the minor in the low.
static uint64_t version_number(const Record *version) {
  return (uint64_t)record_int(version, "Major") << 32 | (uint32_t)record_int(version, "Minor");
}

static uint64_t version_of(const Record *entry) {
  return version_number(record_def(entry, "dxil_version"));
}

static void emit_version(Out *out, uint64_t version) {
  out_printf(out, "%u, %u", (unsigned)(version >> 32), (unsigned)version);
}

static bool less_by_version(const void *a, const void *b, void *unused) {
  (void)unused;
  return version_of(*(const Record *const *)a) < version_of(*(const Record *const *)b);
}

static RecordVec by_version(Arena *arena, const Record *def, const char *field) {
  RecordVec entries = record_list_copy(arena, record_defs(def, field));
  vec_sort(&entries, less_by_version, NULL);
  return entries;
}

// Writes a mask of stages, or else of overloads, for each version.
static void emit_masks(Out *out, const Record *def, bool of_stages) {
  RecordVec entries = by_version(out->arena, def, of_stages ? "stages" : "overloads");
  if (of_stages && !entries.count)
    record_fatal(def, "'%s' must list its stages for at least one version", def->name);
  out_text(out, entries.count ? "{" : "{{{1, 0}, OverloadKind::UNDEFINED}");
  vec_each (const Record *, entry, entries) {
    out_text(out, entry == entries.items ? "{{" : ", {{");
    emit_version(out, version_of(*entry));
    RecordList members = record_defs(*entry, of_stages ? "shader_stages" : "overload_types");
    if (of_stages && !members.count)
      record_fatal(def, "'%s' has an empty list of stages; use 'removed' for none", def->name);
    out_text(out, members.count ? "}, " : "}, OverloadKind::UNDEFINED");
    for (uint32_t i = 0; i < members.count; i++)
      out_printf(out, "%s%sKind::%s", i ? " | " : "", of_stages ? "Shader" : "Overload",
                 of_stages ? members.items[i]->name : overload_kind(members.items[i]));
    out_char(out, '}');
  }
  out_text(out, "}, ");
}

// The first argument that is overloaded, counting from 1; else 0 for the result, or -1.
static int overloaded_position(const Record *def) {
  RecordList arguments = record_defs(def, "arguments");
  for (uint32_t i = 0; i < arguments.count; i++)
    if (record_int(arguments.items[i], "isOverload"))
      return (int)i + 1;
  return record_int(record_def(def, "result"), "isOverload") ? 0 : -1;
}

static DxilOperations read_operations(const Job *job) {
  DxilOperations operations = {0};
  RecordList defs = records_derived(job->records, "DXILOp");
  vec_each (const Record *const, def, defs) {
    Out properties = {.arena = job->arena};
    emit_masks(&properties, *def, false);
    emit_masks(&properties, *def, true);
    out_signed(&properties, overloaded_position(*def));
    const char *class_name = record_def(*def, "OpClass")->name;
    if (text_equal(class_name, "UnknownOpClass"))
      record_fatal(*def, "'%s' needs an OpClass other than UnknownOpClass", (*def)->name);
    vec_push(job->arena, &operations,
             (DxilOperation){*def, (int)record_int(*def, "OpCode"), (*def)->name, class_name,
                             class_name, out_string(&properties)});
  }
  dxil_sort_by_code(&operations);
  for (uint32_t i = 0; i < operations.count; i++) {
    const DxilOperation *operation = &operations.items[i];
    if (i && operation->code == operation[-1].code)
      record_fatal(operation->record, "'%s' and '%s' both have the OpCode %d", operation[-1].name,
                   operation->name, operation->code);
    if (!i && operation->code == -1)
      record_fatal(operation->record, "'%s' has the OpCode -1, which is reserved", operation->name);
  }
  return operations;
}

static void begin_list(Out *out, const char *macro) {
  out_printf(out, "#ifdef %s\n", macro);
}

static void end_list(Out *out, const char *macro) {
  out_printf(out, "#undef %s\n#endif\n\n", macro);
}

// A def's name without a prefix that it must have.
static const char *name_after(const Record *def, const char *prefix) {
  if (!text_starts_with(def->name, prefix))
    record_fatal(def, "the name of '%s' must begin with '%s'", def->name, prefix);
  return def->name + strlen(prefix);
}

static void emit_names(const Job *job, const char *macro, const char *class_name,
                       const char *prefix) {
  RecordList defs = records_derived(job->records, class_name);
  begin_list(job->out, macro);
  vec_each (const Record *const, def, defs)
    out_printf(job->out, "%s(%s)\n", macro, name_after(*def, prefix));
  end_list(job->out, macro);
}

static void emit_versions(const Job *job) {
  RecordList versions = records_derived(job->records, "Version");
  begin_list(job->out, "DXIL_VERSION");
  vec_each (const Record *const, version, versions) {
    out_text(job->out, "DXIL_VERSION(");
    emit_version(job->out, version_number(*version));
    out_text(job->out, ")\n");
  }
  end_list(job->out, "DXIL_VERSION");
}

static void emit_codes(Out *out, DxilOperations operations) {
  begin_list(out, "DXIL_OPCODE");
  vec_each (const DxilOperation, operation, operations)
    out_printf(out, "DXIL_OPCODE(%d, %s)\n", operation->code, operation->name);
  out_text(out, "#undef DXIL_OPCODE\n\n#endif\n\n");
}

static void emit_attributes(const Job *job, DxilOperations operations) {
  Out *out = job->out;
  RecordList known = records_derived(job->records, "DXILAttribute");
  begin_list(out, "DXIL_OP_ATTRIBUTES");
  vec_each (const DxilOperation, operation, operations) {
    RecordVec entries = by_version(job->arena, operation->record, "attributes");
    vec_each (const Record *, entry, entries) {
      out_printf(out, "DXIL_OP_ATTRIBUTES(dxil::OpCode::%s, ", operation->name);
      emit_version(out, version_of(*entry));
      RecordList held = record_defs(*entry, "fn_attrs");
      vec_each (const Record *const, attribute, known)
        out_text(out, record_list_find(held, *attribute) >= 0 ? ", true" : ", false");
      out_text(out, ")\n");
    }
  }
  end_list(out, "DXIL_OP_ATTRIBUTES");
}

static void emit_function_types(Out *out, DxilOperations operations) {
  out_text(out, "#ifndef DXIL_OP_FUNCTION_TYPE\n"
                "#define DXIL_OP_FUNCTION_TYPE(OpCode, RetType, ...)\n"
                "#endif\n");
  vec_each (const DxilOperation, operation, operations) {
    out_printf(out, "DXIL_OP_FUNCTION_TYPE(dxil::OpCode::%s, dxil::OpParamType::%s",
               operation->name, record_def(operation->record, "result")->name);
    RecordList arguments = record_defs(operation->record, "arguments");
    vec_each (const Record *const, argument, arguments)
      out_printf(out, ", dxil::OpParamType::%s", (*argument)->name);
    out_text(out, arguments.count ? ")\n" : ", )\n");
  }
  out_text(out, "#undef DXIL_OP_FUNCTION_TYPE\n");
}

static void emit_intrinsics(Out *out, DxilOperations operations) {
  out_text(out, "#ifdef DXIL_OP_INTRINSIC\n\n");
  vec_each (const DxilOperation, operation, operations) {
    RecordList selections = record_defs(operation->record, "intrinsics");
    vec_each (const Record *const, selection, selections) {
      const Record *intrinsic = value_record(record_find(*selection, "intrinsic"));
      out_printf(out, "DXIL_OP_INTRINSIC(dxil::OpCode::%s, Intrinsic::%s, ", operation->name,
                 intrinsic ? dxil_intrinsic_name(intrinsic) : "");
      RecordList arguments = record_defs(*selection, "arg_selects");
      vec_each (const Record *const, argument, arguments)
        out_printf(out, "(IntrinArgSelect{IntrinArgSelect::Type::%s,%d}), ",
                   name_after(record_def(*argument, "type"), "IntrinArgSelect_"),
                   (int)record_int(*argument, "value"));
      out_text(out, ")\n");
    }
  }
  out_char(out, '\n');
  end_list(out, "DXIL_OP_INTRINSIC");
}

static void emit_shader_kinds(const Job *job) {
  Out *out = job->out;
  RecordVec stages = record_list_copy(job->arena, records_derived(job->records, "DXILShaderStage"));
  if (stages.count > 31)
    record_fatal(stages.items[31], "there can be at most 31 defs of class DXILShaderStage");
  record_sort_by_name(stages.items, stages.count, false);
  out_printf(out, "// Valid shader kinds\n\nenum ShaderKind : uint%u_t {\n",
             1U << bit_length(stages.count));
  unsigned bit = 0;
  vec_each (const Record *, stage, stages) {
    const char *name = (*stage)->name;
    if (text_equal(name, "removed"))
      out_text(out, "  removed =  0,  // Pseudo-stage indicating op not supported in any stage\n");
    else if (text_equal(name, "all_stages"))
      out_printf(out,
                 "  all_stages =  0x%X, // Pseudo-stage indicating op is supported in all stages\n",
                 (unsigned)low_mask(stages.count));
    else
      out_printf(out, "  %s = 1 << %u,\n", name, ++bit);
  }
  out_text(out, "}; // enum ShaderKind\n\n");
}

void emit_dxil_versioned(const Job *job) {
  Out *out = job->out;
  DxilOperations operations = read_operations(job);
  emit_versions(job);
  emit_codes(out, operations);
  emit_names(job, "DXIL_OPCLASS", "DXILOpClass", "");
  emit_names(job, "DXIL_OP_PARAM_TYPE", "DXILOpParamType", "");
  emit_names(job, "DXIL_ATTRIBUTE", "DXILAttribute", "");
  emit_attributes(job, operations);
  if (job->release->dxil_properties)
    emit_names(job, "DXIL_PROPERTY", "DXILProperty", "");
  emit_function_types(out, operations);
  emit_names(job, "DXIL_OP_INTRINSIC_ARG_SELECT_TYPE", "IntrinArgSelectType", "IntrinArgSelect_");
  emit_intrinsics(out, operations);
  out_text(out, "#ifdef DXIL_OP_OPERATION_TABLE\n\n");
  emit_shader_kinds(job);
  emit_dxil_table(job, operations, &(DxilTableStyle){"Op", "operations are added", "failed"});
  end_list(out, "DXIL_OP_OPERATION_TABLE");
}
