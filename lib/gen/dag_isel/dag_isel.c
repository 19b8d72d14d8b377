// -gen-dag-isel: the table-driven instruction selector for SelectionDAG.
#include "ctblgen/gen/frame.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"
#include "table.h"

static const char prologue[] =
    "// *** NOTE: This file is #included into the middle of the target\n"
    "// *** instruction selector class.  These functions are really methods.\n"
    "\n"
    "// If GET_DAGISEL_DECL is #defined with any value, only function\n"
    "// declarations will be included when this file is included.\n"
    "// If GET_DAGISEL_BODY is #defined, its value should be the name of\n"
    "// the instruction selector class. Function bodies will be emitted\n"
    "// and each function's name will be qualified with the name of the\n"
    "// class.\n"
    "//\n"
    "// When neither of the GET_DAGISEL* macros is defined, the functions\n"
    "// are emitted inline.\n"
    "\n"
    "#if defined(GET_DAGISEL_DECL) && defined(GET_DAGISEL_BODY)\n"
    "#error GET_DAGISEL_DECL and GET_DAGISEL_BODY cannot be both defined, "
    "undef both for inline definitions\n"
    "#endif\n"
    "\n"
    "#ifdef GET_DAGISEL_BODY\n"
    "#define LOCAL_DAGISEL_STRINGIZE(X) LOCAL_DAGISEL_STRINGIZE_(X)\n"
    "#define LOCAL_DAGISEL_STRINGIZE_(X) #X\n"
    "static_assert(sizeof(LOCAL_DAGISEL_STRINGIZE(GET_DAGISEL_BODY)) > 1,\n"
    "   \"GET_DAGISEL_BODY is empty: it should be defined with the class name\");\n"
    "#undef LOCAL_DAGISEL_STRINGIZE_\n"
    "#undef LOCAL_DAGISEL_STRINGIZE\n"
    "#endif\n"
    "\n"
    "#if !defined(GET_DAGISEL_DECL) && !defined(GET_DAGISEL_BODY)\n"
    "#define DAGISEL_INLINE 1\n"
    "#else\n"
    "#define DAGISEL_INLINE 0\n"
    "#endif\n"
    "\n"
    "#if !DAGISEL_INLINE\n"
    "#define DAGISEL_CLASS_COLONCOLON GET_DAGISEL_BODY ::\n"
    "#else\n"
    "#define DAGISEL_CLASS_COLONCOLON\n"
    "#endif\n"
    "\n";

static void emit_histogram(Out *out, const MatcherTable *table) {
  out_text(out, "  // Opcode Histogram:\n");
  for (StepKind kind = 0; kind < STEP_KIND_COUNT; kind++)
    if (kind != STEP_EMIT_ENUMERATOR || table->release->matcher_has_string_integers)
      out_printf(out, "  // #%-40s = %u\n", matcher_opcode_name(kind), table->histogram[kind]);
  out_char(out, '\n');
}

static const char table_head[] =
    "  // Some target values are emitted as 2 bytes, TARGET_VAL handles\n"
    "@if WideCoverage\n"
    "  // this. Coverage indexes are emitted as 4 bytes,\n"
    "  // COVERAGE_IDX_VAL handles this.\n"
    "@else\n"
    "  // this.\n"
    "@end\n"
    "  #define TARGET_VAL(X) X & 255, unsigned(X) >> 8\n"
    "@if WideCoverage\n"
    "  #define COVERAGE_IDX_VAL(X) X & 255, (unsigned(X) >> 8) & 255, "
    "(unsigned(X) >> 16) & 255, (unsigned(X) >> 24) & 255\n"
    "@end\n"
    "  static const @Byte@ MatcherTable[] = {\n";

static const char table_tail[] =
    "@if WideCoverage\n"
    "  #undef COVERAGE_IDX_VAL\n"
    "@end\n"
    "  #undef TARGET_VAL\n"
    "  SelectCodeCommon(N, MatcherTable,@Space@sizeof(MatcherTable));\n";

static void emit_select_code(Out *out, const MatcherTable *table) {
  const Release *release = table->release;
  Template template = {.out = out, .arena = table->job->arena};
  template_set_flag(&template, "WideCoverage", release->matcher_has_wide_coverage);
  template_set(&template, "Byte", release->matcher_is_uint8 ? "uint8_t" : "unsigned char");
  template_set(&template, "Space", release->matcher_call_is_spaced ? " " : "");
  matcher_function_begin(out, "void", "SelectCode(SDNode *N)", false);
  template_emit(&template, table_head);
  matcher_emit(out, table);
  out_printf(out, "    0\n  }; // Total Array size is %u bytes\n\n", table->root.size + 1);
  if (table->style.has_comments)
    emit_histogram(out, table);
  template_emit(&template, table_tail);
  matcher_function_end(out);
}

static void emit_epilogue(Out *out) {
  static const char *const macros[] = {"DAGISEL_INLINE", "DAGISEL_CLASS_COLONCOLON",
                                       "GET_DAGISEL_DECL", "GET_DAGISEL_BODY"};
  out_char(out, '\n');
  for (size_t i = 0; i < COUNT_OF(macros); i++)
    out_printf(out, "#ifdef %s\n#undef %s\n#endif\n", macros[i], macros[i]);
}

static void run(Job *job) {
  const char *name = target_record(job->target)->name;
  uint32_t offset_width = job->release->matcher_has_wide_offsets ? 7 : 6;
  MatcherTable table = {
      .job = job,
      .release = job->release,
      .types = target_value_types(job->target),
      .style = {.margin = "", .macros[2] = "TARGET_VAL("},
      .margin_width = offset_width + sizeof "/**/" - 1,
      .has_coverage = job_flag(job, "instrument-coverage"),
      .root = matcher_build(job->target, job->arena),
  };
  if (!job_flag(job, "omit-comments"))
    table.style =
        (StepStyle){"/*", "*/", offset_width, .macros[2] = "TARGET_VAL(", .has_comments = true};
  table.classes = target_declared_classes(job->target);
  if (!records_know(job->records, RECORDS_ORDER) && !job->is_check)
    matcher_check_ties(job->target, job->arena);
  matcher_factor(job->target, job->arena, &table.root);
  matcher_number_callees(&table);
  matcher_measure(&table);

  emit_banner(job->out, text_format(job->arena, "DAG Instruction Selector for the %s target", name),
              NULL);
  out_text(job->out, prologue);
  emit_select_code(job->out, &table);
  matcher_emit_functions(job->out, &table);
  emit_epilogue(job->out);
}

static const Option options[] = {
    {"omit-comments", OPTION_FLAG, "0", "Leave the comments out of the matcher table"},
    {"instrument-coverage", OPTION_FLAG, "0", "Add tables that tell which patterns have matched"},
    {0},
};

const Generator dag_isel_generator = {
    .name = "gen-dag-isel",
    .help = "Generate a SelectionDAG instruction selector",
    .run = run,
    .options = options,
    .wants = RECORDS_ORDER,
    .streams = true,
    .verified = BETWEEN(18, 22),
};
