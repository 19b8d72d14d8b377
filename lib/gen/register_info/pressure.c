// The functions that report register pressure.
#include "ctblgen/gen/c_types.h"
#include "printer.h"

static void emit_class_weights(Printer *printer) {
  emit(printer, "/// Get the weight in units of pressure for this register class.\n"
                "const RegClassWeight &@Class@::\n"
                "getRegClassWeight(const TargetRegisterClass *RC) const {\n"
                "  static const RegClassWeight RCWeightTable[] = {\n");
  for (uint32_t number = 0; number < printer->classes->count; number++) {
    const ClassPressure *pressure = &printer->pressure->classes[number];
    out_printf(printer->out, "    {%u, %u},  \t// %s\n", pressure->weight, pressure->limit,
               printer->classes->items[number]->name);
  }
  emit(printer, "  };\n"
                "  return RCWeightTable[RC->getID()];\n"
                "}\n"
                "\n");
}

static void emit_unit_weights(Printer *printer) {
  const uint32_t *weights = printer->pressure->units.weights.items;
  uint32_t count = printer->model->units.count, heaviest = 0;
  for (uint32_t unit = 0; unit < count; unit++)
    if (weights[unit] > weights[heaviest])
      heaviest = unit;
  if (weights[heaviest] > UINT8_MAX) {
    const Register *root =
        &printer->registers->items[printer->model->units.items[heaviest].roots[0]];
    record_fatal(register_origin(root),
                 "register '%s' needs a weight of %u to match its class, but the most is %d",
                 root->name, weights[heaviest], UINT8_MAX);
  }
  emit(printer, "/// Get the weight in units of pressure for this register unit.\n"
                "unsigned @Class@::\n"
                "getRegUnitWeight(@UnitType@ RegUnit) const {\n"
                "  assert(@UnitNumber@ < @UnitCount@ && \"invalid register unit\");\n");
  if (weights[heaviest] > 1) {
    emit(printer, "  static const uint8_t RUWeightTable[] = {\n    ");
    for (uint32_t unit = 0; unit < count; unit++)
      out_printf(printer->out, "%u, ", weights[unit]);
    emit(printer, "};\n  return RUWeightTable[@UnitNumber@];\n");
  } else {
    emit(printer, "  // All register units have unit weight.\n  return 1;\n");
  }
  emit(printer, "}\n\n");
}

static void emit_sets(Printer *printer) {
  PressureSetVec sets = printer->pressure->sets;
  uint32_t highest = 0;
  vec_each (const PressureSet, set, sets)
    highest = MAX(highest, set->limit);
  template_set_number(&printer->template, "SetCount", sets.count);
  template_set(&printer->template, "Type", smallest_unsigned_type(highest));
  emit(printer, "\n"
                "// Get the number of dimensions of register pressure.\n"
                "unsigned @Class@::getNumRegPressureSets() const {\n"
                "  return @SetCount@;\n"
                "}\n"
                "\n"
                "// Get the name of this register unit pressure set.\n"
                "const char *@Class@::\n"
                "getRegPressureSetName(unsigned Idx) const {\n"
                "  static const char *PressureNameTable[] = {\n");
  vec_each (const PressureSet, set, sets)
    out_printf(printer->out, "    \"%s\",\n", set->name);
  emit(printer, "  };\n"
                "  return PressureNameTable[Idx];\n"
                "}\n"
                "\n"
                "// Get the register unit pressure limit for this dimension.\n"
                "// This limit must be adjusted dynamically for reserved registers.\n"
                "unsigned @Class@::\n"
                "getRegPressureSetLimit(const MachineFunction &MF, unsigned Idx) const {\n"
                "  static const @Type@ PressureLimitTable[] = {\n");
  for (uint32_t i = 0; i < sets.count; i++)
    out_printf(printer->out, "    %u,  \t// %u: %s\n", sets.items[i].limit, i, sets.items[i].name);
  emit(printer, "  };\n"
                "  return PressureLimitTable[Idx];\n"
                "}\n"
                "\n");
}

// The lists of sets: one for each class, then one for each native unit.
static SequenceTable make_set_lists(const Printer *printer) {
  static const int32_t end = -1;
  const RegisterPressure *pressure = printer->pressure;
  SequenceTable table = {printer->arena, sizeof(int32_t), true, &end};
  for (uint32_t number = 0; number < printer->classes->count; number++)
    sequences_add(&table, pressure->classes[number].sets.items,
                  pressure->classes[number].sets.count);
  IndexVec list = {0};
  for (uint32_t unit = 0; unit < printer->model->units.count; unit++) {
    list.count = 0;
    for (uint32_t set = 0; set < pressure->sets.count; set++)
      if (bitset_has(pressure->sets.items[set].units, unit))
        vec_push(printer->arena, &list, set);
    sequences_add(&table, list.items, list.count);
  }
  sequences_lay_out(&table);
  return table;
}

static void emit_set_number(Out *out, const void *element, const void *context) {
  (void)context;
  out_signed(out, *(const int32_t *)element);
}

static void emit_offsets(Out *out, const SequenceTable *table, uint32_t first, uint32_t end) {
  out_indent(out, 4);
  for (uint32_t handle = first; handle < end; handle++)
    out_printf(out, "%u,", sequences_offset(table, handle));
}

static void emit_set_lists(Printer *printer) {
  SequenceTable table = make_set_lists(printer);
  template_set(&printer->template, "Type", smallest_unsigned_type(table.size - 1));
  emit(printer, "/// Table of pressure sets per register class or unit.\n"
                "static const int RCSetsTable[] = {\n");
  sequences_emit(printer->out, printer->job, &table, emit_set_number, NULL);
  emit(printer, "};\n"
                "\n"
                "/// Get the dimensions of register pressure impacted by this register class.\n"
                "/// Returns a -1 terminated array of pressure set IDs\n"
                "const int *@Class@::\n"
                "getRegClassPressureSets(const TargetRegisterClass *RC) const {\n"
                "  static const @Type@ RCSetStartTable[] = {\n");
  emit_offsets(printer->out, &table, 0, printer->classes->count);
  emit(printer, "};\n"
                "  return &RCSetsTable[RCSetStartTable[RC->getID()]];\n"
                "}\n"
                "\n"
                "/// Get the dimensions of register pressure impacted by this register unit.\n"
                "/// Returns a -1 terminated array of pressure set IDs\n"
                "const int *@Class@::\n"
                "getRegUnitPressureSets(@UnitType@ RegUnit) const {\n"
                "  assert(@UnitNumber@ < @UnitCount@ && \"invalid register unit\");\n"
                "  static const @Type@ RUSetStartTable[] = {\n");
  emit_offsets(printer->out, &table, printer->classes->count, table.sequences.count);
  emit(printer, "};\n"
                "  return &RCSetsTable[RUSetStartTable[@UnitNumber@]];\n"
                "}\n"
                "\n");
}

void reginfo_emit_pressure(Printer *printer) {
  emit_class_weights(printer);
  emit_unit_weights(printer);
  emit_sets(printer);
  emit_set_lists(printer);
}
