// -gen-subtarget: features, processors, scheduling models, and the classes that hold them.
#include "subtarget.h"

#include "ctblgen/gen/c_types.h"
#include "ctblgen/gen/frame.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/modes.h"
#include "ctblgen/target/sched_checks.h"

static void emit(const Subtarget *subtarget, const char *text) {
  template_emit(&subtarget->template, text);
}

static void begin_section(const Subtarget *subtarget, const char *name) {
  if (!subtarget->release->subtarget_pads_frames)
    out_char(subtarget->out, '\n');
  emit_section_begin(subtarget->out, name);
}

static void end_section(const Subtarget *subtarget, const char *name) {
  if (subtarget->release->subtarget_pads_frames)
    emit_section_end(subtarget->out, name);
  else
    out_printf(subtarget->out, "#endif // %s\n\n", name);
}

void subtarget_begin_namespace(const Subtarget *subtarget, const char *name) {
  if (subtarget->release->subtarget_pads_frames)
    emit_namespace_begin(subtarget->out, name);
  else
    out_printf(subtarget->out, "namespace %s {\n", name);
}

void subtarget_end_namespace(const Subtarget *subtarget, const char *name) {
  if (subtarget->release->subtarget_pads_frames)
    emit_namespace_end(subtarget->out, name);
  else
    out_printf(subtarget->out, "} // end namespace %s\n", name);
}

// Ends a namespace that holds code rather than constants.
static void end_scope(const Subtarget *subtarget, const char *name) {
  subtarget_end_namespace(subtarget, name);
  if (!subtarget->release->subtarget_pads_frames)
    out_char(subtarget->out, '\n');
}

static const char *with_target(const Subtarget *subtarget, const char *suffix) {
  return text_format(subtarget->arena, "%s%s", subtarget->name, suffix);
}

bool subtarget_emit_prologs(const Subtarget *subtarget, const char *class_name) {
  RecordList prologs = records_derived(subtarget->job->records, class_name);
  for (uint32_t i = 0; i < prologs.count; i++)
    out_printf(subtarget->out, "%s\n", record_text(prologs.items[i], "Code"));
  return prologs.count != 0;
}

static void emit_enum(const Subtarget *subtarget) {
  begin_section(subtarget, "GET_SUBTARGETINFO_ENUM");
  subtarget_begin_namespace(subtarget, "llvm");
  subtarget_emit_feature_enum(subtarget);
  end_scope(subtarget, "llvm");
  end_section(subtarget, "GET_SUBTARGETINFO_ENUM");
}

static void emit_macros(const Subtarget *subtarget) {
  bool pads = subtarget->release->subtarget_pads_frames;
  out_printf(subtarget->out, "%s#ifdef GET_SUBTARGETINFO_MACRO\n%s", pads ? "" : "\n",
             pads ? "\n" : "");
  subtarget_emit_feature_macros(subtarget);
  out_printf(subtarget->out,
             "%s#undef GET_SUBTARGETINFO_MACRO\n"
             "#endif // GET_SUBTARGETINFO_MACRO\n\n",
             pads ? "\n" : "");
}

static void emit_schedule(Subtarget *subtarget) {
  emit(subtarget, "\n"
                  "#ifdef DBGFIELD\n"
                  "#error \"<target>GenSubtargetInfo.inc requires a DBGFIELD macro\"\n"
                  "#endif\n"
                  "#if !defined(NDEBUG) || defined(LLVM_ENABLE_DUMP)\n"
                  "#define DBGFIELD(x) x,\n"
                  "@if PooledNames\n"
                  "#define DBGVAL_OR_NULLPTR(x) x\n"
                  "@end\n"
                  "#else\n"
                  "#define DBGFIELD(x)\n"
                  "@if PooledNames\n"
                  "#define DBGVAL_OR_NULLPTR(x) nullptr\n"
                  "@end\n"
                  "#endif\n");
  if (subtarget->processors->has_itineraries)
    subtarget_emit_itineraries(subtarget);
  emit(subtarget, "\n"
                  "// ===============================================================\n"
                  "// Data tables for the new per-operand machine model.\n");
  subtarget_emit_costs(subtarget);
  if (!subtarget->release->pools_sched_class_names)
    emit(subtarget, "\n#undef DBGFIELD\n");
  subtarget_emit_models(subtarget);
  emit(subtarget, "@if PooledNames\n"
                  "\n"
                  "#undef DBGFIELD\n"
                  "\n"
                  "#undef DBGVAL_OR_NULLPTR\n"
                  "@end\n"
                  "\n");
}

static void emit_table_argument(const Subtarget *subtarget, const char *table, uint32_t size,
                                bool with_size) {
  if (!size)
    out_printf(subtarget->out, "%s, ", empty_array_ref(subtarget->release));
  else if (with_size)
    out_printf(subtarget->out, "ArrayRef(%s%s, %u), ", subtarget->name, table, size);
  else
    out_printf(subtarget->out, "%s%s, ", subtarget->name, table);
}

// The arguments that pass the generated tables to a constructor.
static void emit_table_arguments(Subtarget *subtarget, bool with_sizes, const char *indent) {
  template_set(&subtarget->template, "Indent", indent);
  if (subtarget->release->subtarget_lists_cpu_names)
    emit_table_argument(subtarget, "Names", subtarget->name_rows, with_sizes);
  emit_table_argument(subtarget, "FeatureKV", subtarget->feature_rows, with_sizes);
  emit_table_argument(subtarget, "SubTypeKV", subtarget->processor_rows, with_sizes);
  emit(subtarget, "\n"
                  "@Indent@@T@WriteProcResTable, @T@WriteLatencyTable, @T@ReadAdvanceTable, \n"
                  "@if Itineraries\n"
                  "@Indent@@T@Stages, @T@OperandCycles, @T@ForwardingPaths"
                  "@else\n"
                  "@Indent@nullptr, nullptr, nullptr"
                  "@end\n");
}

#define DECLARE_MODE_FUNCTIONS                                                                     \
  "@if Modes\n"                                                                                    \
  "@if ModeSets\n"                                                                                 \
  "  unsigned getHwModeSet() const override;\n"                                                    \
  "  unsigned getHwMode(enum HwModeType type = HwMode_Default) const override;\n"                  \
  "@else\n"                                                                                        \
  "  unsigned getHwMode() const override;\n"                                                       \
  "@end\n"                                                                                         \
  "@end\n"

static const char mc_class[] =
    "struct @T@GenMCSubtargetInfo : public MCSubtargetInfo {\n"
    "  @T@GenMCSubtargetInfo(const Triple &TT,\n"
    "    StringRef CPU, StringRef TuneCPU, StringRef FS,\n"
    "@if PN\n"
    "    ArrayRef<StringRef> PN,\n"
    "@end\n"
    "    ArrayRef<SubtargetFeatureKV> PF,\n"
    "    ArrayRef<SubtargetSubTypeKV> PD,\n"
    "    const MCWriteProcResEntry *WPR,\n"
    "    const MCWriteLatencyEntry *WL,\n"
    "    const MCReadAdvanceEntry *RA, const InstrStage *IS,\n"
    "    const unsigned *OC, const unsigned *FP) :\n"
    "      MCSubtargetInfo(TT, CPU, TuneCPU, FS, @PN@PF, PD,\n"
    "                      WPR, WL, RA, IS, OC, FP) { }\n"
    "\n"
    "  unsigned resolveVariantSchedClass(unsigned SchedClass,\n"
    "      const MCInst *MI, const MCInstrInfo *MCII,\n"
    "      unsigned CPUID) const override {\n"
    "    return @T@_MC::resolveVariantSchedClassImpl(SchedClass, MI, MCII, @This@CPUID);\n"
    "  }\n" DECLARE_MODE_FUNCTIONS "@if AArch64\n"
    "  bool isCPUStringValid(StringRef CPU) const override {\n"
    "    CPU = AArch64::resolveCPUAlias(CPU);\n"
    "    return MCSubtargetInfo::isCPUStringValid(CPU);\n"
    "  }\n"
    "@end\n"
    "};\n";

#define INCLUDE_CPU_ALIASES                                                                        \
  "@if AArch64\n"                                                                                  \
  "#include \"llvm/TargetParser/AArch64TargetParser.h\"\n"                                         \
  "\n"                                                                                             \
  "@end\n"

#define RESOLVE_CPU_ALIASES                                                                        \
  "@if AArch64\n"                                                                                  \
  "  CPU = AArch64::resolveCPUAlias(CPU);\n"                                                       \
  "  TuneCPU = AArch64::resolveCPUAlias(TuneCPU);\n"                                               \
  "@end\n"

static void emit_mc_description(Subtarget *subtarget) {
  begin_section(subtarget, "GET_SUBTARGETINFO_MC_DESC");
  emit(subtarget, INCLUDE_CPU_ALIASES);
  subtarget_begin_namespace(subtarget, "llvm");
  subtarget->feature_rows = subtarget_emit_feature_table(subtarget);
  emit_schedule(subtarget);
  subtarget->processor_rows = subtarget_emit_processor_table(subtarget);
  if (subtarget->release->subtarget_lists_cpu_names)
    subtarget->name_rows = subtarget_emit_processor_names(subtarget);

  subtarget_begin_namespace(subtarget, with_target(subtarget, "_MC"));
  emit(subtarget, "unsigned resolveVariantSchedClassImpl(unsigned SchedClass,\n"
                  "    const MCInst *MI, const MCInstrInfo *MCII, @STI@unsigned CPUID) {\n");
  subtarget_emit_variant_switch(subtarget, true);
  emit(subtarget, "  // Don't know how to resolve this scheduling class.\n"
                  "  return 0;\n"
                  "}\n");
  end_scope(subtarget, with_target(subtarget, "_MC"));
  emit(subtarget, mc_class);
  subtarget_emit_mode_functions(subtarget, with_target(subtarget, "GenMCSubtargetInfo"), true);

  emit(subtarget, "\n"
                  "static inline MCSubtargetInfo *create@T@MCSubtargetInfoImpl(const Triple &TT, "
                  "StringRef CPU, StringRef TuneCPU, StringRef FS) {\n" RESOLVE_CPU_ALIASES
                  "  return new @T@GenMCSubtargetInfo(TT, CPU, TuneCPU, FS, ");
  emit_table_arguments(subtarget, false, "                      ");
  emit(subtarget, ");\n}\n\n");
  end_scope(subtarget, "llvm");
  end_section(subtarget, "GET_SUBTARGETINFO_MC_DESC");
}

static const char parser_head[] =
    "@if ModeBits\n"
    "#include \"llvm/ADT/BitmaskEnum.h\"\n"
    "@end\n"
    "#include \"llvm/Support/Debug.h\"\n"
    "#include \"llvm/Support/raw_ostream.h\"\n"
    "\n" INCLUDE_CPU_ALIASES
    "// ParseSubtargetFeatures - Parses features string setting specified\n"
    "// subtarget options.\n"
    "void llvm::@T@Subtarget::ParseSubtargetFeatures(StringRef CPU, StringRef TuneCPU, "
    "StringRef FS) {\n"
    "  LLVM_DEBUG(dbgs() << \"\\nFeatures:\" << FS);\n"
    "  LLVM_DEBUG(dbgs() << \"\\nCPU:\" << CPU);\n"
    "  LLVM_DEBUG(dbgs() << \"\\nTuneCPU:\" << TuneCPU << \"\\n\\n\");\n"
    "@if Features\n" RESOLVE_CPU_ALIASES "  InitMCProcessorInfo(CPU, TuneCPU, FS);\n"
    "  const FeatureBitset &Bits = getFeatureBits();\n"
    "@end\n";

static void emit_target_description(const Subtarget *subtarget) {
  begin_section(subtarget, "GET_SUBTARGETINFO_TARGET_DESC");
  emit(subtarget, parser_head);
  subtarget_emit_feature_assignments(subtarget);
  emit(subtarget, "}\n");
  end_section(subtarget, "GET_SUBTARGETINFO_TARGET_DESC");
}

static const char class_head[] =
    "struct @T@GenSubtargetInfo : public TargetSubtargetInfo {\n"
    "  explicit @T@GenSubtargetInfo(const Triple &TT, StringRef CPU, StringRef TuneCPU, "
    "StringRef FS);\n"
    "public:\n"
    "  unsigned resolveSchedClass(unsigned SchedClass,  const MachineInstr *DefMI, "
    "const TargetSchedModel *SchedModel) const override;\n"
    "  unsigned resolveVariantSchedClass(unsigned SchedClass, const MCInst *MI, "
    "const MCInstrInfo *MCII, unsigned CPUID) const override;\n"
    "  DFAPacketizer *createDFAPacketizer(const InstrItineraryData *IID) const;\n";

static void emit_header(const Subtarget *subtarget) {
  begin_section(subtarget, "GET_SUBTARGETINFO_HEADER");
  subtarget_begin_namespace(subtarget, "llvm");
  emit(subtarget, "class DFAPacketizer;\n");
  subtarget_begin_namespace(subtarget, with_target(subtarget, "_MC"));
  emit(subtarget, "unsigned resolveVariantSchedClassImpl(unsigned SchedClass, const MCInst *MI, "
                  "const MCInstrInfo *MCII, @STI@unsigned CPUID);\n");
  end_scope(subtarget, with_target(subtarget, "_MC"));
  emit(subtarget, class_head);
  subtarget_emit_mode_bits(subtarget);
  emit(subtarget,
       DECLARE_MODE_FUNCTIONS "@if Fusions\n"
                              "  std::vector<MacroFusionPredTy> getMacroFusions() const override;\n"
                              "@end\n");
  subtarget_emit_sti_functions(subtarget, NULL, false, 1);
  emit(subtarget, "};\n");
  end_scope(subtarget, "llvm");
  end_section(subtarget, "GET_SUBTARGETINFO_HEADER");
}

static void emit_fusions(const Subtarget *subtarget) {
  RecordList fusions = records_derived(subtarget->job->records, "Fusion");
  if (!fusions.count)
    return;
  emit(subtarget, "std::vector<MacroFusionPredTy> @T@GenSubtargetInfo::getMacroFusions() const {\n"
                  "  std::vector<MacroFusionPredTy> Fusions;\n");
  for (uint32_t i = 0; i < fusions.count; i++)
    out_printf(subtarget->out, "  if (hasFeature(%s::%s)) Fusions.push_back(llvm::is%s);\n",
               subtarget->name, fusions.items[i]->name, fusions.items[i]->name);
  emit(subtarget, "  return Fusions;\n"
                  "}\n");
}

static const char constructor_head[] =
    "@if PN\n"
    "extern const llvm::StringRef @T@Names[];\n"
    "@end\n"
    "extern const llvm::SubtargetFeatureKV @T@FeatureKV[];\n"
    "extern const llvm::SubtargetSubTypeKV @T@SubTypeKV[];\n"
    "extern const llvm::MCWriteProcResEntry @T@WriteProcResTable[];\n"
    "extern const llvm::MCWriteLatencyEntry @T@WriteLatencyTable[];\n"
    "extern const llvm::MCReadAdvanceEntry @T@ReadAdvanceTable[];\n"
    "@if Itineraries\n"
    "extern const llvm::InstrStage @T@Stages[];\n"
    "extern const unsigned @T@OperandCycles[];\n"
    "extern const unsigned @T@ForwardingPaths[];\n"
    "@end\n"
    "@T@GenSubtargetInfo::@T@GenSubtargetInfo(const Triple &TT, StringRef CPU, "
    "StringRef TuneCPU, StringRef FS)\n"
    "@if AArch64\n"
    "  : TargetSubtargetInfo(TT, AArch64::resolveCPUAlias(CPU),\n"
    "                        AArch64::resolveCPUAlias(TuneCPU), FS, "
    "@else\n"
    "  : TargetSubtargetInfo(TT, CPU, TuneCPU, FS, "
    "@end\n";

static const char resolver_tail[] =
    "  report_fatal_error(\"Expected a variant SchedClass\");\n"
    "} // @T@GenSubtargetInfo::resolveSchedClass\n"
    "\n"
    "unsigned @T@GenSubtargetInfo\n"
    "::resolveVariantSchedClass(unsigned SchedClass, const MCInst *MI, const MCInstrInfo *MCII, "
    "unsigned CPUID) const {\n"
    "  return @T@_MC::resolveVariantSchedClassImpl(SchedClass, MI, MCII, @This@CPUID);\n"
    "} // @T@GenSubtargetInfo::resolveVariantSchedClass\n"
    "\n";

static void emit_constructor(Subtarget *subtarget) {
  const char *class_name = with_target(subtarget, "GenSubtargetInfo");
  begin_section(subtarget, "GET_SUBTARGETINFO_CTOR");
  emit(subtarget, "#include \"llvm/CodeGen/TargetSchedule.h\"\n\n");
  subtarget_begin_namespace(subtarget, "llvm");
  emit(subtarget, constructor_head);
  emit_table_arguments(subtarget, true, "                        ");
  emit(subtarget, ") {}\n"
                  "\n"
                  "unsigned @T@GenSubtargetInfo\n"
                  "::resolveSchedClass(unsigned SchedClass, const MachineInstr *MI, "
                  "const TargetSchedModel *SchedModel) const {\n");
  subtarget_emit_prologs(subtarget, "PredicateProlog");
  subtarget_emit_variant_switch(subtarget, false);
  emit(subtarget, resolver_tail);
  subtarget_emit_sti_functions(subtarget, class_name, false, 0);
  subtarget_emit_mode_functions(subtarget, class_name, false);
  emit_fusions(subtarget);
  end_scope(subtarget, "llvm");
  end_section(subtarget, "GET_SUBTARGETINFO_CTOR");
}

static void emit_mc_analysis(const Subtarget *subtarget) {
  begin_section(subtarget, "GET_STIPREDICATE_DECLS_FOR_MC_ANALYSIS");
  subtarget_emit_sti_functions(subtarget, NULL, true,
                               subtarget->release->indents_sti_declarations ? 1 : 0);
  end_section(subtarget, "GET_STIPREDICATE_DECLS_FOR_MC_ANALYSIS");
  begin_section(subtarget, "GET_STIPREDICATE_DEFS_FOR_MC_ANALYSIS");
  subtarget_emit_sti_functions(subtarget, with_target(subtarget, "MCInstrAnalysis"), true, 0);
  end_section(subtarget, "GET_STIPREDICATE_DEFS_FOR_MC_ANALYSIS");
}

static void set_keys(Subtarget *subtarget) {
  Template *template = &subtarget->template;
  const Release *release = subtarget->release;
  template_set(template, "T", subtarget->name);
  // llvm-tblgen knows that this one target has a function that resolves aliases of processors.
  template_set_flag(template, "AArch64",
                    release->subtarget_resolves_cpu_aliases &&
                        text_equal(subtarget->name, "AArch64"));
  template_set_flag(template, "Features", subtarget->features->all.count);
  template_set_flag(template, "Itineraries", subtarget->processors->has_itineraries);
  template_set_flag(template, "Modes", target_modes(subtarget->job->target)->count > 1);
  template_set_flag(template, "Fusions", records_derived(subtarget->job->records, "Fusion").count);
  template_set_flag(template, "ModeBits", release->subtarget_names_mode_bits);
  template_set_flag(template, "ModeSets", release->subtarget_has_mode_sets);
  template_set_flag(template, "PooledNames", release->pools_sched_class_names);
  template_set(template, "PN", release->subtarget_lists_cpu_names ? "PN, " : "");
  template_set(template, "This", release->variants_take_subtarget ? "*this, " : "");
  template_set(template, "STI",
               release->variants_take_subtarget ? "const MCSubtargetInfo &STI, " : "");
}

static void choose_names(Subtarget *subtarget) {
  const Processors *processors = subtarget->processors;
  subtarget->model_names = arena_array(subtarget->arena, const char *, processors->models.count);
  vec_each (SchedModel, model, processors->models) {
    subtarget->model_names[model->index] = stable_name(&subtarget->stable, model->name);
  }
  const Schedule *schedule = subtarget->schedule;
  subtarget->class_names = arena_array(subtarget->arena, const char *, schedule->classes.count);
  for (uint32_t i = 0; i < schedule->classes.count; i++)
    subtarget->class_names[i] = stable_name(&subtarget->stable, schedule->classes.items[i].name);
}

static void build_features(void *target) {
  target_features(target);
}

static void build_costs(void *target) {
  target_sched_costs(target);
}

static void check_schedule(void *target) {
  sched_check(target);
}

static void check_itineraries(void *target) {
  itineraries_check(target);
}

// These parts are independent, so each gets to report its mistakes.
static void build_model(Target *target) {
  bool is_sound = diag_try(build_features, target);
  is_sound &= diag_try(check_schedule, target);
  is_sound &= diag_try(check_itineraries, target);
  if (!diag_try(build_costs, target) || !is_sound)
    diag_stop();
}

static void run(Job *job) {
  const char *name = target_record(job->target)->name;
  build_model(job->target);
  Subtarget subtarget = {.job = job,
                         .out = job->out,
                         .arena = job->arena,
                         .release = job->release,
                         .name = name,
                         .template = {.out = job->out, .arena = job->arena},
                         .stable = {.arena = job->arena, .enabled = job->stable},
                         .features = target_features(job->target),
                         .processors = target_processors(job->target),
                         .schedule = target_schedule(job->target)};
  subtarget.mask_words = subtarget_mask_words(job);
  set_keys(&subtarget);
  choose_names(&subtarget);
  emit_banner(job->out, "Subtarget Enumeration Source Fragment", NULL);
  emit_enum(&subtarget);
  emit_macros(&subtarget);
  emit_mc_description(&subtarget);
  emit_target_description(&subtarget);
  emit_header(&subtarget);
  emit_constructor(&subtarget);
  emit_mc_analysis(&subtarget);
}

const Generator subtarget_generator = {
    .name = "gen-subtarget",
    .help = "Generate subtarget features, processors and scheduling models",
    .run = run,
    .verified = BETWEEN(18, 22),
};
