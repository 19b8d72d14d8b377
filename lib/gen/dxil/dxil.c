#include "dxil.h"

#include "ctblgen/gen/sequences.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"

static const char lookup_text[] =
    "  };\n"
    "  // FIXME: change search to indexing with\n"
    "  // @Op@ once all DXIL @Remark@.\n"
    "  OpCodeProperty TmpProp;\n"
    "  TmpProp.OpCode = @Op@;\n"
    "  const OpCodeProperty *Prop =\n"
    "      llvm::lower_bound(OpCodeProps, TmpProp,\n"
    "                        [](const OpCodeProperty &A, const OpCodeProperty &B) {\n"
    "                          return A.OpCode < B.OpCode;\n"
    "                        });\n"
    "  assert(Prop && \"@Failure@ to find OpCodeProperty\");\n"
    "  return Prop;\n"
    "}\n\n"
    "static const char *getOpCodeName(dxil::OpCode @Op@) {\n\n";

static bool less_by_code(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const DxilOperation *)a)->code < ((const DxilOperation *)b)->code;
}

void dxil_sort_by_code(DxilOperations *operations) {
  vec_sort(operations, less_by_code, NULL);
}

const char *dxil_intrinsic_name(const Record *intrinsic) {
  return intrinsic->name + strnlen(intrinsic->name, strlen("int_"));
}

static void emit_kind(Out *out, const void *kind, const void *names) {
  out_printf(out, "ParameterKind::%s", ((const char *const *)names)[*(const uint8_t *)kind]);
}

static void emit_parameters(const Job *job, const SequenceTable *table, const char *const *kinds) {
  out_text(job->out,
           " static const ParameterKind *getOpCodeParameterKind(const OpCodeProperty &Prop) {\n\n"
           "  static const ParameterKind DXILOpParameterKindTable[] = {\n");
  sequences_emit(job->out, job, table, emit_kind, (const void *)kinds);
  out_text(job->out, "  };\n\n"
                     "  unsigned Index = Prop.ParameterTableOffset;\n"
                     "  return DXILOpParameterKindTable + Index;\n"
                     "}\n ");
}

void emit_dxil_table(const Job *job, DxilOperations operations, const DxilTableStyle *style) {
  Arena *arena = job->arena;
  SequenceTable names = sequences_of_text(arena), class_names = sequences_of_text(arena);
  SequenceTable parameters = {.arena = arena, .element_size = 1, .terminator = ""};
  // A class has the parameters of its first operation. Its number is its handle in both tables.
  Table classes = {0};
  uint32_t *class_of = arena_array(arena, uint32_t, operations.count);
  for (uint32_t i = 0; i < operations.count; i++) {
    const DxilOperation *operation = &operations.items[i];
    sequences_add_text(&names, operation->name);
    class_of[i] =
        table_number(arena, &classes, operation->class_name, strlen(operation->class_name));
    if (class_of[i] < class_names.sequences.count)
      continue;
    sequences_add_text(&class_names, operation->class_text);
    sequences_add(&parameters, operation->parameters.items, operation->parameters.count);
  }
  sequences_lay_out(&names);
  sequences_lay_out(&class_names);
  sequences_lay_out(&parameters);

  Out *out = job->out;
  out_printf(out,
             "static const OpCodeProperty *getOpCodeProperty(dxil::OpCode %s) {\n"
             "  static const OpCodeProperty OpCodeProps[] = {\n",
             style->variable);
  for (uint32_t i = 0; i < operations.count; i++) {
    const DxilOperation *operation = &operations.items[i];
    out_printf(out, "  { dxil::OpCode::%s, %u, OpCodeClass::%s, %u, %s", operation->name,
               sequences_offset(&names, i), operation->class_name,
               sequences_offset(&class_names, class_of[i]), operation->properties);
    if (style->kinds)
      out_printf(out, ", %u },\n", sequences_offset(&parameters, class_of[i]));
    else
      out_text(out, i + 1 < operations.count ? " },\n" : " }");
  }
  out_template(out, lookup_text, "Op", style->variable, "Remark", style->remark, "Failure",
               style->failure);
  sequences_emit_text(out, job, &names, "  static const char DXILOpCodeNameTable[]");
  out_printf(out,
             "  auto *Prop = getOpCodeProperty(%s);\n"
             "  unsigned Index = Prop->OpCodeNameOffset;\n"
             "  return DXILOpCodeNameTable + Index;\n"
             "}\n\n"
             "static const char *getOpCodeClassName(const OpCodeProperty &Prop) {\n\n",
             style->variable);
  sequences_emit_text(out, job, &class_names, "  static const char DXILOpCodeClassNameTable[]");
  out_text(out, "  unsigned Index = Prop.OpCodeClassNameOffset;\n"
                "  return DXILOpCodeClassNameTable + Index;\n"
                "}\n");
  if (style->kinds)
    emit_parameters(job, &parameters, style->kinds);
  else
    out_char(out, '\n');
}

static void run(Job *job) {
  out_text(job->out, "// Generated code, do not edit.\n\n");
  if (job->release->dxil_versions)
    emit_dxil_versioned(job);
  else if (job->release->dxil_categories)
    emit_dxil_categorised(job);
  else
    emit_dxil_mapped(job);
}

const Generator dxil_operation_generator = {
    .name = "gen-dxil-operation",
    .help = "Generate DXIL operation information",
    .run = run,
    .verified = BETWEEN(18, 22),
};
