// The two sections that headers include: the enumerations and the class declaration.
#include "printer.h"

static void open_namespace(Out *out, const char *name) {
  if (*name)
    out_printf(out, "namespace %s {\n", name);
}

static void close_namespace(Out *out, const char *name, const char *after) {
  if (*name)
    out_printf(out, "} // end namespace %s\n%s", name, after);
}

static void emit_register_enum(Printer *printer, const char *name_space) {
  Out *out = printer->out;
  open_namespace(out, name_space);
  out_printf(out, "enum%s {\n  NoRegister,\n",
             printer->release->register_enum_is_unsigned ? " : unsigned" : "");
  vec_each (const Register, reg, *printer->registers) {
    out_printf(out, "  %s = %u,\n", reg->name, reg->index + 1);
  }
  emit(printer, "  NUM_TARGET_REGS // @RegisterLimit@\n};\n");
  close_namespace(out, name_space, "");
}

static void emit_class_enum(Printer *printer, const char *name_space) {
  Out *out = printer->out;
  out_text(out, "\n// Register classes\n\n");
  open_namespace(out, name_space);
  out_text(out, "enum {\n");
  for (uint32_t number = 0; number < printer->classes->count; number++)
    out_printf(out, "  %sRegClassID = %u,\n", printer->classes->items[number]->name, number);
  out_text(out, "\n};\n");
  close_namespace(out, name_space, "\n");
}

static void emit_alt_name_enum(Printer *printer, const char *name_space) {
  Out *out = printer->out;
  RecordList defs = records_derived(printer->job->records, "RegAltNameIndex");
  if (defs.count < 2)
    return;
  out_text(out, "\n// Register alternate name indices\n\n");
  open_namespace(out, name_space);
  out_text(out, "enum {\n");
  for (uint32_t i = 0; i < defs.count; i++)
    out_printf(out, "  %s,\t// %u\n", defs.items[i]->name, i);
  out_printf(out, "  NUM_TARGET_REG_ALT_NAMES = %u\n};\n", defs.count);
  close_namespace(out, name_space, "\n");
}

static void emit_index_enum(Printer *printer) {
  Out *out = printer->out;
  if (!printer->index_count)
    return;
  out_text(out, "\n// Subregister indices\n\n");
  open_namespace(out, printer->indices[1].name_space);
  out_text(out, "enum : uint16_t {\n  NoSubRegister,\n");
  for (uint32_t index = 1; index <= printer->index_count; index++)
    out_printf(out, "  %s,\t// %u\n", printer->indices[index].name, index);
  out_text(out, "  NUM_TARGET_SUBREGS\n};\n");
  close_namespace(out, printer->indices[1].name_space, "\n");
}

static void emit_pressure_enum(Printer *printer, const char *name_space) {
  Out *out = printer->out;
  out_text(out, "// Register pressure sets enum.\n");
  open_namespace(out, name_space);
  out_text(out, "enum RegisterPressureSets {\n");
  for (uint32_t set = 0; set < printer->pressure->sets.count; set++)
    out_printf(out, "  %s = %u,\n", printer->pressure->sets.items[set].name, set);
  out_text(out, "};\n");
  close_namespace(out, name_space, "");
  out_char(out, '\n');
}

void reginfo_emit_enums(Printer *printer) {
  const char *name_space = printer->registers->name_space;
  emit(printer, "namespace llvm {\n"
                "\n"
                "class MCRegisterClass;\n"
                "extern const MCRegisterClass @Target@MCRegisterClasses[];\n"
                "\n");
  emit_register_enum(printer, name_space);
  emit_class_enum(printer, name_space);
  emit_alt_name_enum(printer, name_space);
  emit_index_enum(printer);
  emit_pressure_enum(printer, name_space);
}

static const char class_declaration[] =
    "#include \"llvm/CodeGen/TargetRegisterInfo.h\"\n"
    "\n"
    "namespace llvm {\n"
    "\n"
    "class @Target@FrameLowering;\n"
    "\n"
    "struct @Class@ : public TargetRegisterInfo {\n"
    "  explicit @Class@(unsigned RA, unsigned D = 0, unsigned E = 0,\n"
    "      unsigned PC = 0, unsigned HwMode = 0);\n"
    "@if HasIndices\n"
    "  unsigned composeSubRegIndicesImpl(unsigned, unsigned) const override;\n"
    "@if HasReverseComposition\n"
    "  unsigned reverseComposeSubRegIndicesImpl(unsigned, unsigned) const override;\n"
    "@end\n"
    "  LaneBitmask composeSubRegIndexLaneMaskImpl(unsigned, LaneBitmask) const override;\n"
    "  LaneBitmask reverseComposeSubRegIndexLaneMaskImpl(unsigned, LaneBitmask) const override;\n"
    "  const TargetRegisterClass *getSubClassWithSubReg(const TargetRegisterClass *, unsigned) "
    "const override;\n"
    "  const TargetRegisterClass *getSubRegisterClass(const TargetRegisterClass *, unsigned) "
    "const override;\n"
    "@end\n"
    "  const RegClassWeight &getRegClassWeight(const TargetRegisterClass *RC) const override;\n"
    "  unsigned getRegUnitWeight(@UnitType@ RegUnit) const override;\n"
    "  unsigned getNumRegPressureSets() const override;\n"
    "  const char *getRegPressureSetName(unsigned Idx) const override;\n"
    "  unsigned getRegPressureSetLimit(const MachineFunction &MF, unsigned Idx) const override;\n"
    "  const int *getRegClassPressureSets(const TargetRegisterClass *RC) const override;\n"
    "  const int *getRegUnitPressureSets(@UnitType@ RegUnit) const override;\n"
    "  ArrayRef<const char *> getRegMaskNames() const override;\n"
    "  ArrayRef<const uint32_t *> getRegMasks() const override;\n"
    "  bool isGeneralPurposeRegister(const MachineFunction &, MCRegister) const override;\n"
    "@if HasGeneralClassQuery\n"
    "  bool isGeneralPurposeRegisterClass(const TargetRegisterClass *RC) const override;\n"
    "@end\n"
    "  bool isFixedRegister(const MachineFunction &, MCRegister) const override;\n"
    "  bool isArgumentRegister(const MachineFunction &, MCRegister) const override;\n"
    "  bool isConstantPhysReg(MCRegister PhysReg) const override final;\n"
    "  /// Devirtualized TargetFrameLowering.\n"
    "  static const @Target@FrameLowering *getFrameLowering(\n"
    "      const MachineFunction &MF);\n"
    "@if HasBaseClasses\n"
    "  const TargetRegisterClass *getPhysRegBaseClass(MCRegister Reg) const override;\n"
    "@end\n"
    "};\n"
    "\n";

void reginfo_emit_header(Printer *printer) {
  bool has_base_classes = false;
  vec_each (const RegisterClass *const, rc, *printer->classes) {
    has_base_classes |= reginfo_is_base_class(*rc);
  }
  template_set_flag(&printer->template, "HasBaseClasses", has_base_classes);
  emit(printer, class_declaration);

  const char *name_space = printer->classes->items[0]->name_space;
  out_printf(printer->out, "namespace %s { // Register classes\n", name_space);
  vec_each (const RegisterClass *const, rc, *printer->classes) {
    out_printf(printer->out, "  extern const TargetRegisterClass %sRegClass;\n", (*rc)->name);
  }
  out_printf(printer->out, "} // end namespace %s\n\n", name_space);
}
