// The sections that define the table of descriptors and the classes that are built on it.
#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/sequences.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/register_classes.h"
#include "descriptors.h"

enum { ENTRIES_PER_LINE = 8 };

// An array with an entry for each opcode, which exists only if some instruction is deprecated.
typedef struct Deprecation {
  const char *const *texts;
  const char *type, *name;     // Of the array. The name follows the target's.
  const char *prefix, *suffix; // Around a text.
  const char *absent;          // The entry where there is no text.
} Deprecation;

typedef struct Printer {
  const InstrInfo *info;
  Descriptors descriptors;
  RecordList by_mode;          // The defs of class RegClassByHwMode.
  const char *mode_table;      // The declarator of the table of their classes, if there are any.
  Deprecation deprecations[2]; // By a feature, and by a function.
} Printer;

static const char table_type_implicits_first[] =
    "struct @Target@InstrTable {\n"
    "  MCInstrDesc Insts[@Instructions@];\n"
    "  static_assert(alignof(MCInstrDesc) >= alignof(MCPhysReg), "
    "\"Unwanted padding between Insts and ImplicitOps\");\n"
    "  MCPhysReg ImplicitOps[@Implicits@];\n"
    "  char Padding[sizeof(MCOperandInfo) - sizeof ImplicitOps % sizeof(MCOperandInfo)];\n"
    "  static_assert(alignof(MCInstrDesc) >= alignof(MCOperandInfo), "
    "\"Unwanted padding between Insts and OperandInfo\");\n"
    "  MCOperandInfo OperandInfo[@Operands@];\n"
    "};";

static const char table_type_operands_first[] =
    "struct @Target@InstrTable {\n"
    "  MCInstrDesc Insts[@Instructions@];\n"
    "  static_assert(alignof(MCInstrDesc) >= alignof(MCOperandInfo), "
    "\"Unwanted padding between Insts and OperandInfo\");\n"
    "  MCOperandInfo OperandInfo[@Operands@];\n"
    "  static_assert(alignof(MCOperandInfo) >= alignof(MCPhysReg), "
    "\"Unwanted padding between OperandInfo and ImplicitOps\");\n"
    "  MCPhysReg ImplicitOps[@Implicits@];\n"
    "};";

static const char base_implicits_first[] =
    "static_assert((sizeof @Target@InstrTable::ImplicitOps + sizeof @Target@InstrTable::Padding) "
    "% sizeof(MCOperandInfo) == 0);\n"
    "static constexpr unsigned @Target@OpInfoBase = (sizeof @Target@InstrTable::ImplicitOps + "
    "sizeof @Target@InstrTable::Padding) / sizeof(MCOperandInfo);\n\n";

static const char base_operands_first[] =
    "static_assert(sizeof(MCOperandInfo) % sizeof(MCPhysReg) == 0);\n"
    "static constexpr unsigned @Target@ImpOpBase = sizeof @Target@InstrTable::OperandInfo / "
    "(sizeof(MCPhysReg));\n\n";

static void emit_table_type(const Printer *printer) {
  const InstrInfo *info = printer->info;
  Arena *arena = info->arena;
  instr_section_begin(info, SECTION_TABLE_TYPE);
  out_template(info->out,
               info->release->implicit_registers_come_first ? table_type_implicits_first
                                                            : table_type_operands_first,
               "Target", info->name, "Instructions",
               text_format(arena, "%u", info->instructions->count), "Implicits",
               text_format(arena, "%u", MAX(printer->descriptors.implicits.size, 1)), "Operands",
               text_format(arena, "%u", printer->descriptors.operands.size));
  instr_section_end(info, SECTION_TABLE_TYPE);
}

static void begin_entry(Out *out, uint32_t opcode) {
  if (opcode % ENTRIES_PER_LINE == 0)
    out_text(out, "\n    ");
}

static void emit_names(const InstrInfo *info) {
  Out *out = info->out;
  SequenceTable names = sequences_of_text(info->arena);
  vec_each (const Instruction, instruction, *info->instructions)
    sequences_add_text(&names, instr_opcode_name(info, instruction->index));
  sequences_lay_out(&names);
  sequences_emit_text(out, info->job, &names,
                      text_format(info->arena, "extern const char %sInstrNameData[]", info->name));
  instr_emit_for_target(info, "extern const unsigned @Target@InstrNameIndices[] = {");
  for (uint32_t opcode = 0; opcode < info->instructions->count; opcode++) {
    begin_entry(out, opcode);
    out_unsigned(out, sequences_offset(&names, opcode));
    out_text(out, "U, ");
  }
  out_text(out, "\n};\n\n");
}

static void emit_deprecations(const Printer *printer, bool define) {
  const InstrInfo *info = printer->info;
  Out *out = info->out;
  for (size_t i = 0; i < COUNT_OF(printer->deprecations); i++) {
    Deprecation array = printer->deprecations[i];
    if (!array.texts)
      continue;
    out_printf(out, "extern const %s %s%s[]%s", array.type, info->name, array.name,
               define ? " = {" : ";\n");
    if (!define)
      continue;
    for (uint32_t opcode = 0; opcode < info->instructions->count; opcode++) {
      begin_entry(out, opcode);
      if (array.texts[opcode])
        out_printf(out, "%s%s%s, ", array.prefix, array.texts[opcode], array.suffix);
      else
        out_text(out, array.absent);
    }
    out_text(out, "\n};\n\n");
  }
}

static void emit_mode_row(const Printer *printer, const Modes *modes, uint32_t mode) {
  Out *out = printer->info->out;
  const DeclaredClasses *classes = target_declared_classes(printer->info->job->target);
  const Record *mode_def = modes->items[mode].record;
  bool is_renumbered = printer->info->job->stable && mode_def && mode_def->is_anonymous;
  out_printf(out, "  { // %s\n", is_renumbered ? "anonymous" : modes->items[mode].name);
  vec_each (const Record *const, def, printer->by_mode) {
    const ModeSelect *select = mode_select_find(modes, *def);
    const Record *chosen = NULL;
    for (uint32_t i = 0; select && i < select->count; i++)
      if (select->items[i].mode == mode)
        chosen = select->items[i].object;
    if (chosen)
      out_printf(out, "    %sRegClassID, // %s\n",
                 register_class_of(classes, chosen, *def)->qualified_name, (*def)->name);
    else
      out_printf(out, "    -1, // Missing mode entry for %s\n", (*def)->name);
  }
  out_text(out, "  },\n");
}

static void emit_mode_table(const Printer *printer) {
  const Modes *modes = target_modes(printer->info->job->target);
  out_printf(printer->info->out, "extern const int16_t %s = {\n", printer->mode_table);
  for (uint32_t mode = 0; mode < modes->count; mode++)
    emit_mode_row(printer, modes, mode);
  out_text(printer->info->out, "};\n\n");
}

// `no_mode_table` is the last arguments for a target without a RegClassByHwMode.
static void emit_init_call(const Printer *printer, const char *no_mode_table) {
  const InstrInfo *info = printer->info;
  instr_emit_for_target(info, "InitMCInstrInfo(@Target@Descs.Insts, @Target@InstrNameIndices, "
                              "@Target@InstrNameData, ");
  for (size_t i = 0; i < COUNT_OF(printer->deprecations); i++) {
    Deprecation array = printer->deprecations[i];
    out_printf(info->out, "%s%s, ", array.texts ? info->name : "",
               array.texts ? array.name : "nullptr");
  }
  out_unsigned(info->out, info->instructions->count);
  if (printer->mode_table)
    out_printf(info->out, ", &%sRegClassByHwModeTables[0][0], %u", info->name,
               printer->by_mode.count);
  else
    out_text(info->out, no_mode_table);
  out_text(info->out, ");\n}\n");
}

static void emit_mc_desc(const Printer *printer) {
  const InstrInfo *info = printer->info;
  instr_section_begin(info, SECTION_MC_DESC);
  instr_emit_for_target(info, info->release->implicit_registers_come_first ? base_implicits_first
                                                                           : base_operands_first);
  instr_emit_for_target(info, "extern const @Target@InstrTable @Target@Descs = {\n");
  instr_emit_descriptor_table(info, &printer->descriptors);
  out_text(info->out, "};\n\n");
  emit_names(info);
  emit_deprecations(printer, true);
  if (printer->mode_table)
    emit_mode_table(printer);
  instr_emit_for_target(info,
                        "static inline void Init@Target@MCInstrInfo(MCInstrInfo *II) {\n  II->");
  emit_init_call(printer, info->release->has_pointer_like_operands ? "" : ", nullptr, 0");
  out_char(info->out, '\n');
  instr_section_end(info, SECTION_MC_DESC);
}

// The parameters that the constructor has before its opcodes.
static const char *leading_parameters(const InstrInfo *info) {
  return info->release->has_pointer_like_operands
             ? ""
             : "const TargetSubtargetInfo &STI, const TargetRegisterInfo &TRI, ";
}

static void emit_part_constants(const InstrInfo *info) {
  instr_emit_for_target(info, "\nnamespace llvm::@Space@ {\n\n");
  RecordList operands = records_derived(info->job->records, "Operand");
  vec_each (const Record *const, def, operands) {
    if ((*def)->is_anonymous)
      continue;
    const Dag *parts = record_dag(*def, "MIOperandInfo");
    for (uint32_t i = 0; i < parts->count; i++)
      if (parts->items[i].name)
        out_printf(info->out, "constexpr unsigned SUBOP_%s_%s = %u;\n", (*def)->name,
                   parts->items[i].name, i);
  }
  instr_emit_for_target(info, "\n} // namespace llvm::@Space@\n");
}

static void emit_header(const Printer *printer) {
  const InstrInfo *info = printer->info;
  bool is_uniform = info->release->instr_info_frames_are_uniform;
  instr_section_begin(info, SECTION_HEADER);
  emit_namespace_begin(info->out, is_uniform ? "llvm" : "");
  out_template(info->out,
               "struct @Target@GenInstrInfo : public TargetInstrInfo {\n"
               "  explicit @Target@GenInstrInfo(@Leading@unsigned CFSetupOpcode = ~0u, "
               "unsigned CFDestroyOpcode = ~0u, unsigned CatchRetOpcode = ~0u, "
               "unsigned ReturnOpcode = ~0u);\n"
               "  ~@Target@GenInstrInfo() override = default;\n"
               "@Gap@};\n",
               "Target", info->name, "Leading", leading_parameters(info), "Gap",
               is_uniform ? "" : "\n");
  if (printer->mode_table)
    out_printf(info->out, "extern const int16_t %s;\n", printer->mode_table);
  emit_namespace_end(info->out, is_uniform ? "llvm" : "");
  if (info->release->has_operand_part_constants)
    emit_part_constants(info);
  instr_section_end(info, SECTION_HEADER);
}

static void emit_constructor(const Printer *printer) {
  const InstrInfo *info = printer->info;
  instr_section_begin(info, SECTION_CTOR_DTOR);
  instr_emit_for_target(info, "extern const @Target@InstrTable @Target@Descs;\n"
                              "extern const unsigned @Target@InstrNameIndices[];\n"
                              "extern const char @Target@InstrNameData[];\n");
  emit_deprecations(printer, false);
  out_template(info->out,
               "@Target@GenInstrInfo::@Target@GenInstrInfo(@Leading@unsigned CFSetupOpcode, "
               "unsigned CFDestroyOpcode, unsigned CatchRetOpcode, unsigned ReturnOpcode)\n"
               "  : TargetInstrInfo(@Registers@CFSetupOpcode, CFDestroyOpcode, CatchRetOpcode, "
               "ReturnOpcode",
               "Target", info->name, "Leading", leading_parameters(info), "Registers",
               info->release->has_pointer_like_operands ? "" : "TRI, ");
  if (printer->mode_table)
    instr_emit_for_target(
        info, ", @Target@RegClassByHwModeTables[STI.getHwMode(MCSubtargetInfo::HwMode_RegInfo)]");
  out_text(info->out, ") {\n  ");
  emit_init_call(printer, "");
  instr_section_end(info, SECTION_CTOR_DTOR);
}

void instr_emit_descriptor_sections(const InstrInfo *info) {
  Printer printer = {info, descriptors_build(info),
                     records_derived(info->job->records, "RegClassByHwMode"), NULL};
  printer.deprecations[0] = (Deprecation){
      .texts = printer.descriptors.deprecating_features,
      .type = "uint8_t",
      .name = "InstrDeprecationFeatures",
      .prefix = text_format(info->arena, "%s::", info->instructions->name_space),
      .suffix = "",
      .absent = "uint8_t(-1), ",
  };
  printer.deprecations[1] = (Deprecation){
      .texts = printer.descriptors.deprecation_checks,
      .type = "MCInstrInfo::ComplexDeprecationPredicate",
      .name = "InstrComplexDeprecationInfos",
      .prefix = "&get",
      .suffix = "DeprecationInfo",
      .absent = "nullptr, ",
  };
  if (printer.by_mode.count)
    printer.mode_table = text_format(info->arena, "%sRegClassByHwModeTables[%u][%u]", info->name,
                                     target_modes(info->job->target)->count, printer.by_mode.count);
  emit_table_type(&printer);
  emit_mc_desc(&printer);
  emit_header(&printer);
  instr_emit_machine_helpers(info);
  emit_constructor(&printer);
}
