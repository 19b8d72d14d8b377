// The description of the register model that -register-info-debug prints.
#include "printer.h"

// Writes a line with a value for each hardware mode.
static void dump_by_mode(const Printer *printer, const char *label, const uint32_t *values) {
  out_printf(printer->out, "\t%s: {", label);
  for (uint32_t mode = 0; mode < printer->modes.count; mode++)
    out_printf(printer->out, " %s:%u", printer->modes.items[mode], values[mode]);
  out_text(printer->out, " }\n");
}

static void dump_class(const Printer *printer, uint32_t number) {
  Out *out = printer->out;
  const ClassHierarchy *classes = printer->classes;
  const RegisterClass *rc = classes->items[number];
  uint32_t spills[MODE_LIMIT] = {0}, alignments[MODE_LIMIT] = {0};
  for (uint32_t mode = 0; mode < printer->modes.count; mode++) {
    spills[mode] = rc->sizes[mode].spill;
    alignments[mode] = rc->sizes[mode].alignment;
  }
  out_printf(out, "RegisterClass %s:\n", rc->name);
  dump_by_mode(printer, "SpillSize", spills);
  dump_by_mode(printer, "SpillAlignment", alignments);
  ClassShape shape = reginfo_class_shape(printer, rc);
  out_printf(out,
             "\tNumRegs: %u\n"
             "\tLaneMask: %016llX\n"
             "\tHasDisjunctSubRegs: %d\n"
             "\tCoveredBySubRegs: %d\n"
             "\tAllocatable: %d\n"
             "\tAllocationPriority: %d\n",
             rc->count, (unsigned long long)shape.lanes, shape.has_disjoint_parts, shape.is_covered,
             rc->is_allocatable, (int)record_int(rc->model, "AllocationPriority"));
  if (printer->release->describes_base_classes && reginfo_is_base_class(rc))
    out_printf(out, "\tBaseClassOrder: %lld\n", (long long)record_int(rc->def, "BaseClassOrder"));
  else if (printer->release->describes_base_classes)
    out_text(out, "\tBaseClassOrder: None\n");
  out_text(out, "\tRegs:");
  bitset_each (reg, rc->members, rc->end_word) {
    out_printf(out, " %s", printer->registers->items[reg].name);
  }
  out_text(out, "\n\tSubClasses:");
  bitset_each (sub, class_subclasses(classes, number), classes->words) {
    out_printf(out, " %s", classes->items[sub]->name);
  }
  out_text(out, "\n\tSuperClasses:");
  vec_each (const uint32_t, super, classes->superclasses[number]) {
    out_printf(out, " %s", classes->items[*super]->name);
  }
  out_char(out, '\n');
}

static void dump_index(const Printer *printer, uint32_t number) {
  const SubRegIndex *index = &printer->indices[number];
  uint32_t offsets[MODE_LIMIT] = {0}, sizes[MODE_LIMIT] = {0};
  for (uint32_t mode = 0; mode < printer->modes.count; mode++) {
    offsets[mode] = index->ranges[mode].offset;
    sizes[mode] = index->ranges[mode].size;
  }
  out_printf(printer->out, "SubRegIndex %s:\n\tLaneMask: %016llX\n\tAllSuperRegsCovered: %d\n",
             index->name, (unsigned long long)printer->lanes->masks[number], index->is_covered);
  if (!printer->release->subreg_ranges_go_by_mode) {
    out_printf(printer->out, "\tOffset, Size: %u, %u\n", offsets[DEFAULT_MODE],
               sizes[DEFAULT_MODE]);
    return;
  }
  dump_by_mode(printer, "Offset", offsets);
  dump_by_mode(printer, "Size", sizes);
}

static void dump_register(const Printer *printer, const Register *reg) {
  Out *out = printer->out;
  const RegisterNode *node = &printer->model->nodes[reg->index];
  IntVec costs = record_ints(printer->arena, reg->def, "CostPerUse");
  out_printf(out, "Register %s:\n\tCostPerUse: ", reg->name);
  vec_each (const int64_t, cost, costs)
    out_printf(out, "%lld ", (long long)*cost);
  out_printf(out, "\n\tCoveredBySubregs: %d\n\tHasDisjunctSubRegs: %d\n", node->is_covered,
             node->has_disjoint_parts);
  vec_each (const SubRegister, sub, node->subs) {
    out_printf(out, "\tSubReg %s = %s\n", printer->indices[sub->index].name,
               printer->registers->items[sub->reg].name);
  }
  if (printer->release->dumps_register_units)
    vec_each (const uint32_t, unit, node->units)
      out_printf(out, "\tRegUnit %u\n", *unit);
}

void reginfo_emit_dump(Printer *printer) {
  for (uint32_t number = 0; number < printer->classes->count; number++)
    dump_class(printer, number);
  for (uint32_t index = 1; index <= printer->index_count; index++)
    dump_index(printer, index);
  vec_each (const Register, reg, *printer->registers)
    dump_register(printer, reg);
}
