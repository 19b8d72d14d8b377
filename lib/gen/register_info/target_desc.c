// The section for the code generator, and those of its parts that have no file of their own: costs,
// base classes, the constructor, callee-saved registers and categories.
#include "ctblgen/gen/c_types.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "printer.h"

// Writes each register's first cost, then each one's second, and so on. Returns the number of rows.
static uint32_t emit_costs(Printer *printer) {
  const Registers *registers = printer->registers;
  IntVec *costs = arena_array(printer->arena, IntVec, registers->count);
  uint32_t rows = 1;
  vec_each (const Register, reg, *registers) {
    costs[reg->index] = record_ints(printer->arena, reg->def, "CostPerUse");
    rows = MAX(rows, costs[reg->index].count);
    vec_each (const int64_t, cost, costs[reg->index]) {
      if (!reg->tuples && (*cost < 0 || *cost > UINT8_MAX))
        record_error(reg->def, "register '%s' has a CostPerUse of %lld, which is not from 0 to %d",
                     reg->name, (long long)*cost, UINT8_MAX);
    }
  }
  emit(printer, "\nstatic const uint8_t CostPerUseTable[] = { \n");
  for (uint32_t row = 0; row < rows; row++) {
    out_text(printer->out, "0, ");
    for (uint32_t reg = 0; reg < registers->count; reg++)
      out_printf(printer->out, "%u, ",
                 row < costs[reg].count ? (unsigned)costs[reg].items[row] : 0);
  }
  emit(printer, "};\n\n");
  return rows;
}

static void emit_allocation_facts(Printer *printer) {
  template_set_number(&printer->template, "CostCount", emit_costs(printer));
  uint64_t *allocatable = bitset_new(printer->arena, printer->registers->words);
  vec_each (const RegisterClass *const, rc, *printer->classes) {
    if ((*rc)->is_allocatable)
      bitset_unite(allocatable, (*rc)->members, (*rc)->end_word);
  }
  emit(printer, "\nstatic const bool InAllocatableClassTable[] = { \nfalse, ");
  for (uint32_t reg = 0; reg < printer->registers->count; reg++)
    out_text(printer->out, bitset_has(allocatable, reg) ? "true, " : "false, ");
  emit(printer, "};\n"
                "\n"
                "\n"
                "static const TargetRegisterInfoDesc @Target@RegInfoDesc = { // Extra Descriptors\n"
                "CostPerUseTable, @CostCount@, InAllocatableClassTable};\n"
                "\n");
}

static bool has_lower_base_order(const void *a, const void *b, void *unused) {
  (void)unused;
  return record_int((*(const RegisterClass *const *)a)->def, "BaseClassOrder") <
         record_int((*(const RegisterClass *const *)b)->def, "BaseClassOrder");
}

static void emit_base_classes(Printer *printer) {
  RegisterClassVec bases = {0};
  vec_each (const RegisterClass *const, rc, *printer->classes) {
    if (reginfo_is_base_class(*rc))
      vec_push(printer->arena, &bases, *rc);
  }
  if (!bases.count)
    return;
  vec_sort_stable(printer->arena, &bases, has_lower_base_order, NULL);
  emit(printer, "\n"
                "// Register to base register class mapping\n"
                "\n"
                "\n"
                "const TargetRegisterClass *@Class@::getPhysRegBaseClass(MCRegister Reg) const {\n"
                "  static const uint16_t InvalidRegClassID = UINT16_MAX;\n"
                "\n"
                "  static const uint16_t Mapping[@RegisterLimit@] = {\n"
                "    InvalidRegClassID,  // NoRegister\n");
  vec_each (const Register, reg, *printer->registers) {
    uint32_t at = 0;
    while (at < bases.count && !register_class_contains(bases.items[at], reg))
      at++;
    out_printf(printer->out, "    %sRegClassID,  // %s\n",
               at < bases.count ? bases.items[at]->qualified_name : "Invalid", reg->name);
  }
  emit(printer, "  };\n"
                "\n"
                "  assert(Reg < ArrayRef(Mapping).size());\n"
                "  unsigned RCID = Mapping[@RegNumber@];\n"
                "  if (RCID == InvalidRegClassID)\n"
                "    return nullptr;\n"
                "  return RegisterClasses[RCID];\n"
                "}\n");
}

static void emit_constructor(Printer *printer) {
  Out covering = {.arena = printer->arena};
  reginfo_emit_lane_mask(&covering, printer->lanes->covering);
  template_set(&printer->template, "CoveringLanes", out_string(&covering));
  emit(printer, "extern const MCRegisterDesc @Target@RegDesc[];\n"
                "extern const int16_t @Target@RegDiffLists[];\n"
                "extern const LaneBitmask @Target@LaneMaskLists[];\n"
                "extern const char @Target@RegStrings[];\n"
                "extern const char @Target@RegClassStrings[];\n"
                "extern const MCPhysReg @Target@RegUnitRoots[][2];\n"
                "extern const uint16_t @Target@SubRegIdxLists[];\n"
                "@if !RangesByMode\n"
                "extern const MCRegisterInfo::SubRegCoveredBits @Target@SubRegIdxRanges[];\n"
                "@end\n"
                "extern const uint16_t @Target@RegEncodingTable[];\n");
  reginfo_emit_dwarf_declarations(printer);
  emit(printer,
       "@Class@::\n"
       "@Class@(unsigned RA, unsigned DwarfFlavour, unsigned EHFlavour,\n"
       "      unsigned PC, unsigned HwMode)\n"
       "  : TargetRegisterInfo(&@Target@RegInfoDesc, RegisterClasses, "
       "RegisterClasses+@ClassCount@,\n"
       "@if RangesByMode\n"
       "             SubRegIndexNameTable, SubRegIdxRangeTable, SubRegIndexLaneMaskTable,\n"
       "@else\n"
       "             SubRegIndexNameTable, SubRegIndexLaneMaskTable,\n"
       "@end\n"
       "             @CoveringLanes@, RegClassInfos, VTLists, HwMode) {\n"
       "  InitMCRegisterInfo(@Target@RegDesc, @RegisterLimit@, RA, PC,\n"
       "                     @Target@MCRegisterClasses, @ClassCount@,\n"
       "                     @Target@RegUnitRoots,\n"
       "                     @UnitCount@,\n"
       "                     @Target@RegDiffLists,\n"
       "                     @Target@LaneMaskLists,\n"
       "                     @Target@RegStrings,\n"
       "                     @Target@RegClassStrings,\n"
       "                     @Target@SubRegIdxLists,\n"
       "                     @IndexLimit@,\n"
       "@if !RangesByMode\n"
       "                     @Target@SubRegIdxRanges,\n"
       "@end\n"
       "                     @Target@RegEncodingTable);\n"
       "\n");
  reginfo_emit_dwarf_setup(printer, "");
  emit(printer, "}\n\n");
}

static RegisterList constant_registers(const Printer *printer) {
  Vec(const Register *) list = {0};
  vec_each (const Register, reg, *printer->registers) {
    if (record_bool(reg->def, "isConstant"))
      vec_push(printer->arena, &list, reg);
  }
  return (RegisterList){list.items, list.count};
}

// A call preserves the saved registers, the OtherPreserved ones, and the constant ones.
static void emit_callee_saved(Printer *printer, RecordList defs, RegisterList constants) {
  Out *out = printer->out;
  const Registers *registers = printer->registers;
  Sets *sets = sets_extend(printer->arena, registers->sets);
  Arena *scratch = arena_create(printer->arena);
  uint64_t *always = bitset_new(printer->arena, registers->words);
  subregisters_cover(scratch, printer->model, constants, always);
  for (uint32_t i = 0; i < defs.count; i++) {
    const Record *def = defs.items[i];
    arena_reset(scratch);
    uint64_t *preserved = arena_copy(scratch, always, registers->words * sizeof *always);
    RegisterList saved = registers_of(scratch, registers, sets_expand(sets, def), def);
    subregisters_cover(scratch, printer->model, saved, preserved);
    const Value *others = record_value(def, "OtherPreserved");
    if (value_dag(others))
      subregisters_cover(scratch, printer->model,
                         registers_of(scratch, registers, sets_evaluate(sets, others, def), def),
                         preserved);
    out_printf(out, "static const MCPhysReg %s_SaveList[] = { ", def->name);
    reginfo_emit_register_list(out, saved);
    out_printf(out, "0 };\nstatic const uint32_t %s_RegMask[] = { ", def->name);
    reginfo_emit_bits(out, reginfo_by_number(printer, preserved), registers->count + 1, 32);
    out_text(out, "};\n");
  }
  out_text(out, "\n\n");
}

// The body of a function that returns an array with an element for each def.
static void emit_mask_array(Printer *printer, RecordList defs, const char *type, const char *name,
                            const char *before, const char *after) {
  Out *out = printer->out;
  if (!defs.count) {
    out_printf(out, "  return %s;\n}\n\n", empty_array_ref(printer->release));
    return;
  }
  out_printf(out, "  static const %s%s[] = {\n", type, name);
  for (uint32_t i = 0; i < defs.count; i++)
    out_printf(out, "    %s%s%s,\n", before, defs.items[i]->name, after);
  out_printf(out, "  };\n  return ArrayRef(%s);\n}\n\n", name);
}

// A function that tells whether `test` holds for any class of a RegisterCategory.
static void emit_category_query(Printer *printer, const char *signature, const char *category,
                                const char *test) {
  const Record *def = records_def(printer->job->records, category);
  RecordList listed =
      record_is(def, "RegisterCategory") ? record_defs(def, "Classes") : (RecordList){0};
  const DeclaredClasses *declared = target_declared_classes(printer->job->target);
  out_printf(printer->out, "bool %sGenRegisterInfo::\n%s const {\n  return\n", printer->target,
             signature);
  for (uint32_t i = 0; i < listed.count; i++)
    out_printf(printer->out, "      %sRegClass.%s ||\n",
               register_class_of(declared, listed.items[i], def)->qualified_name, test);
  emit(printer, "      false;\n}\n\n");
}

static void emit_queries(Printer *printer, RegisterList constants) {
  emit_category_query(printer,
                      "isGeneralPurposeRegister(const MachineFunction &MF, MCRegister PhysReg)",
                      "GeneralPurposeRegisters", "contains(PhysReg)");
  if (printer->release->has_general_class_query)
    emit_category_query(printer, "isGeneralPurposeRegisterClass(const TargetRegisterClass *RC)",
                        "GeneralPurposeRegisters", "hasSubClassEq(RC)");
  emit_category_query(printer, "isFixedRegister(const MachineFunction &MF, MCRegister PhysReg)",
                      "FixedRegisters", "contains(PhysReg)");
  emit_category_query(printer, "isArgumentRegister(const MachineFunction &MF, MCRegister PhysReg)",
                      "ArgumentRegisters", "contains(PhysReg)");
  emit(printer, "bool @Class@::\nisConstantPhysReg(MCRegister PhysReg) const {\n  return\n");
  vec_each (const Register *const, reg, constants) {
    out_printf(printer->out, "      PhysReg == %s ||\n", (*reg)->qualified_name);
  }
  emit(printer, "      false;\n}\n\n");
}

void reginfo_emit_target_desc(Printer *printer) {
  emit(printer, "namespace llvm {\n\nextern const MCRegisterClass @Target@MCRegisterClasses[];\n");
  reginfo_emit_class_descriptions(printer);
  emit_allocation_facts(printer);
  if (printer->index_count) {
    reginfo_emit_compositions(printer);
    reginfo_emit_class_tables(printer);
  }
  reginfo_emit_pressure(printer);
  emit_base_classes(printer);
  emit_constructor(printer);

  RecordList saved = records_derived(printer->job->records, "CalleeSavedRegs");
  RegisterList constants = constant_registers(printer);
  emit_callee_saved(printer, saved, constants);
  emit(printer, "ArrayRef<const uint32_t *> @Class@::getRegMasks() const {\n");
  emit_mask_array(printer, saved, "uint32_t *const ", "Masks", "", "_RegMask");
  emit_queries(printer, constants);
  emit(printer, "ArrayRef<const char *> @Class@::getRegMaskNames() const {\n");
  emit_mask_array(printer, saved, "char *", "Names", "\"", "\"");
  emit(printer, "const @Target@FrameLowering *\n"
                "@Class@::getFrameLowering(const MachineFunction &MF) {\n"
                "  return static_cast<const @Target@FrameLowering *>(\n"
                "      MF.getSubtarget().getFrameLowering());\n"
                "}\n"
                "\n");
}
