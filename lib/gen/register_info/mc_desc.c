// The section for the MC layer: each register's relatives and units, and the members of classes.
#include "ctblgen/support/text.h"
#include "printer.h"

// A descriptor packs a register's first unit, in the low bits, with the offset of its other units.
enum { FIRST_UNIT_BITS = 12, UNIT_OFFSET_BITS = 32 - FIRST_UNIT_BITS };

// The handles of one register's lists.
typedef struct Handles {
  uint32_t name, subs, sub_indices, supers, units, lanes;
} Handles;

typedef struct Lists {
  SequenceTable names, differences, sub_indices, lanes;
  Handles *handles; // By register.
  // Room to work in.
  ShortVec values;
  uint16_t *index_of;   // By register.
  uint32_t *listed_for; // By register, the last register, plus one, that listed it.
  LaneMask *unit_lanes; // By unit.
  Vec(LaneMask) masks;
} Lists;

// Appends the subregisters of `reg`: each part followed by its own, then any others.
static void list_subregisters(const Printer *printer, Lists *lists, uint32_t root, uint32_t reg) {
  const RegisterNode *node = &printer->model->nodes[reg];
  for (uint32_t i = 0; i < node->parts.count + node->subs.count; i++) {
    bool is_part = i < node->parts.count;
    uint16_t sub = is_part ? node->parts.items[i].reg : node->subs.items[i - node->parts.count].reg;
    if (lists->listed_for[sub] == root + 1)
      continue;
    lists->listed_for[sub] = root + 1;
    vec_push(printer->arena, &lists->values, sub);
    if (is_part)
      list_subregisters(printer, lists, root, sub);
  }
}

// Adds `values` as the steps from one to the next, and empties it. Registers at regular distances
// then share their lists.
static uint32_t add_differences(Lists *lists, uint32_t start) {
  vec_each (uint16_t, value, lists->values) {
    uint16_t next = *value;
    *value = (uint16_t)(next - start);
    start = next;
  }
  uint32_t handle = sequences_add(&lists->differences, lists->values.items, lists->values.count);
  lists->values.count = 0;
  return handle;
}

// A unit has the lanes of the innermost subregisters that hold it, or else all lanes.
static uint32_t add_unit_lanes(const Printer *printer, Lists *lists, uint32_t reg) {
  const RegisterNode *nodes = printer->model->nodes;
  const IndexVec *units = printer->pressure->units.units;
  vec_each (const uint32_t, unit, units[reg])
    lists->unit_lanes[*unit] = ALL_LANES;
  vec_each (const SubRegister, sub, nodes[reg].subs) {
    if (nodes[sub->reg].subs.count)
      continue;
    vec_each (const uint32_t, unit, units[sub->reg]) {
      lists->unit_lanes[*unit] &= printer->lanes->masks[sub->index];
    }
  }
  lists->masks.count = 0;
  for (uint32_t i = 0; i < nodes[reg].units.count; i++)
    vec_push(printer->arena, &lists->masks, lists->unit_lanes[units[reg].items[i]]);
  return sequences_add(&lists->lanes, lists->masks.items, lists->masks.count);
}

static void add_register(const Printer *printer, Lists *lists, uint32_t reg, uint16_t *indices) {
  const RegisterNode *node = &printer->model->nodes[reg];
  Handles *handles = &lists->handles[reg];
  handles->name = sequences_add_text(&lists->names, printer->registers->items[reg].name);

  list_subregisters(printer, lists, reg, reg);
  subregisters_name(node, lists->index_of);
  for (uint32_t i = 0; i < lists->values.count; i++)
    indices[i] = lists->index_of[lists->values.items[i]];
  subregisters_unname(node, lists->index_of);
  handles->sub_indices = sequences_add(&lists->sub_indices, indices, lists->values.count);
  handles->subs = add_differences(lists, reg);

  vec_append(printer->arena, &lists->values, node->supers.items, node->supers.count);
  handles->supers = add_differences(lists, reg);
  for (uint32_t i = 1; i < node->units.count; i++)
    vec_push(printer->arena, &lists->values, (uint16_t)node->units.items[i]);
  handles->units = add_differences(lists, node->units.items[0]);
  handles->lanes = add_unit_lanes(printer, lists, reg);
}

static const uint64_t zero = 0;

static Lists make_lists(const Printer *printer) {
  Arena *arena = printer->arena;
  uint32_t count = printer->registers->count;
  const void *end = printer->release->terminates_register_lists ? &zero : NULL;
  Lists lists = {.names = sequences_of_text(arena),
                 .differences = {arena, sizeof(int16_t), true, &zero},
                 .sub_indices = {arena, sizeof(uint16_t), false, end},
                 .lanes = {arena, sizeof(LaneMask), false, end},
                 .handles = arena_array(arena, Handles, count),
                 .index_of = arena_array(arena, uint16_t, count),
                 .listed_for = arena_array(arena, uint32_t, count),
                 .unit_lanes =
                     arena_array(arena, LaneMask, printer->pressure->units.weights.count)};
  sequences_add_text(&lists.names, ""); // The name of NoRegister, as handle 0.
  uint16_t *indices = arena_array(arena, uint16_t, count);
  for (uint32_t reg = 0; reg < count; reg++)
    add_register(printer, &lists, reg, indices);
  sequences_lay_out(&lists.names);
  sequences_lay_out(&lists.differences);
  sequences_lay_out(&lists.sub_indices);
  sequences_lay_out(&lists.lanes);
  return lists;
}

static void emit_difference(Out *out, const void *element, const void *context) {
  (void)context;
  out_signed(out, *(const int16_t *)element);
}

static void emit_lanes_element(Out *out, const void *element, const void *context) {
  (void)context;
  if (element == &zero)
    out_text(out, "LaneBitmask::getAll()");
  else
    reginfo_emit_lane_mask(out, *(const LaneMask *)element);
}

static void emit_names(const Printer *printer, const SequenceTable *table, const char *name) {
  sequences_emit_text(
      printer->out, printer->job, table,
      text_format(printer->arena, "extern const char %s%s[]", printer->target, name));
}

static void emit_lists(const Printer *printer, const Lists *lists) {
  emit(printer, "extern const int16_t @Target@RegDiffLists[] = {\n");
  sequences_emit(printer->out, printer->job, &lists->differences, emit_difference, NULL);
  emit(printer, "};\n\nextern const LaneBitmask @Target@LaneMaskLists[] = {\n");
  sequences_emit(printer->out, printer->job, &lists->lanes, emit_lanes_element, NULL);
  emit(printer, "};\n\nextern const uint16_t @Target@SubRegIdxLists[] = {\n");
  sequences_emit(printer->out, printer->job, &lists->sub_indices, reginfo_emit_unsigned_element,
                 NULL);
  emit(printer, "};\n\n");
  if (!printer->release->subreg_ranges_go_by_mode) {
    emit(printer, "extern const MCRegisterInfo::SubRegCoveredBits @Target@SubRegIdxRanges[] = {\n");
    reginfo_emit_index_ranges(printer, DEFAULT_MODE);
    emit(printer, "};\n\n");
  }
  emit_names(printer, &lists->names, "RegStrings");
}

static uint32_t packed_units(const Printer *printer, const Lists *lists, const Register *reg) {
  uint32_t first = printer->model->nodes[reg->index].units.items[0];
  uint32_t offset = sequences_offset(&lists->differences, lists->handles[reg->index].units);
  if (first >> FIRST_UNIT_BITS)
    record_fatal(register_origin(reg),
                 "register '%s' starts at unit %u, but MCRegisterDesc has room for only %u units",
                 reg->name, first, 1U << FIRST_UNIT_BITS);
  if (offset >> UNIT_OFFSET_BITS)
    record_fatal(register_origin(reg),
                 "the units of register '%s' are listed at offset %u, but MCRegisterDesc has room "
                 "for only %u",
                 reg->name, offset, 1U << UNIT_OFFSET_BITS);
  return offset << FIRST_UNIT_BITS | first;
}

static void emit_descriptors(const Printer *printer, const Lists *lists) {
  Out *out = printer->out;
  bool has_constant = printer->release->describes_constant_registers;
  bool has_artificial = printer->release->describes_artificial_registers;
  emit(printer, "extern const MCRegisterDesc @Target@RegDesc[] = { // Descriptors\n");
  out_printf(out, "  { %u, 0, 0, 0, 0, 0%s%s },\n", sequences_offset(&lists->names, 0),
             has_constant ? ", 0" : "", has_artificial ? ", 0" : "");
  vec_each (const Register, reg, *printer->registers) {
    const Handles *handles = &lists->handles[reg->index];
    out_printf(out, "  { %u, %u, %u, %u, %u, %u", sequences_offset(&lists->names, handles->name),
               sequences_offset(&lists->differences, handles->subs),
               sequences_offset(&lists->differences, handles->supers),
               sequences_offset(&lists->sub_indices, handles->sub_indices),
               packed_units(printer, lists, reg), sequences_offset(&lists->lanes, handles->lanes));
    if (has_constant)
      out_text(out, record_bool(reg->def, "isConstant") ? ", 1" : ", 0");
    if (has_artificial)
      out_text(out, printer->model->nodes[reg->index].is_artificial ? ", 1" : ", 0");
    out_text(out, " },\n");
  }
  out_text(out, "};\n\n");
}

static void emit_unit_roots(const Printer *printer) {
  const Register *items = printer->registers->items;
  emit(printer, "extern const MCPhysReg @Target@RegUnitRoots[][2] = {\n");
  vec_each (const RegisterUnit, unit, printer->model->units) {
    out_printf(printer->out, "  { %s", items[unit->roots[0]].qualified_name);
    if (unit->root_count > 1)
      out_printf(printer->out, ", %s", items[unit->roots[1]].qualified_name);
    out_text(printer->out, " },\n");
  }
  out_text(printer->out, "};\n\n");
}

static void emit_members(const Printer *printer, const RegisterClass *rc) {
  Out *out = printer->out;
  out_printf(out, "  // %s Register Class...\n  const MCPhysReg %s[] = {\n    ", rc->name,
             rc->name);
  reginfo_emit_register_list(out, rc->orders[0]);
  out_printf(out, "\n  };\n\n  // %s Bit set.\n  const uint8_t %sBits[] = {\n    ", rc->name,
             rc->name);
  uint32_t highest = (rc->end_word - 1) * 64 + bit_length(rc->members[rc->end_word - 1]);
  reginfo_emit_bits(out, reginfo_by_number(printer, rc->members), highest + 1, 8);
  out_text(out, "\n  };\n\n");
}

static void emit_class(const Printer *printer, const RegisterClass *rc, uint32_t name_offset) {
  Out *out = printer->out;
  if (rc->count)
    out_printf(out, "  { %s, %sBits, %u, %u, sizeof(%sBits), ", rc->name, rc->name, name_offset,
               rc->count, rc->name);
  else
    out_printf(out, "  { nullptr, nullptr, %u, 0, 0, ", name_offset);
  int cost = (int)record_int(rc->model, "CopyCost");
  out_printf(out, "%sRegClassID, %u, %d, %s", rc->qualified_name,
             rc->has_one_size ? rc->sizes->bits : 0,
             printer->release->copy_cost_is_unsigned ? (uint8_t)cost : cost,
             rc->is_allocatable ? "true" : "false");
  if (printer->release->describes_base_classes)
    out_text(out, reginfo_is_base_class(rc) ? ", true" : ", false");
  out_text(out, " },\n");
}

static void emit_classes(const Printer *printer) {
  const ClassHierarchy *classes = printer->classes;
  SequenceTable names = sequences_of_text(printer->arena);
  emit(printer, "namespace {     // Register classes...\n");
  vec_each (const RegisterClass *const, rc, *classes) {
    sequences_add_text(&names, (*rc)->name);
    if ((*rc)->count)
      emit_members(printer, *rc);
  }
  emit(printer, "} // end anonymous namespace\n\n");
  sequences_lay_out(&names);
  emit_names(printer, &names, "RegClassStrings");
  emit(printer, "extern const MCRegisterClass @Target@MCRegisterClasses[] = {\n");
  for (uint32_t number = 0; number < classes->count; number++)
    emit_class(printer, classes->items[number], sequences_offset(&names, number));
  emit(printer, "};\n\n");
}

static void emit_encodings(const Printer *printer) {
  emit(printer, "extern const uint16_t @Target@RegEncodingTable[] = {\n  0,\n");
  vec_each (const Register, reg, *printer->registers) {
    out_printf(printer->out, "  %llu,\n",
               (unsigned long long)bits_word(record_bits(reg->def, "HWEncoding"), 0, NULL));
  }
  emit(printer, "};\n");
}

void reginfo_emit_mc_desc(Printer *printer) {
  Lists lists = make_lists(printer);
  emit(printer, "namespace llvm {\n\n");
  emit_lists(printer, &lists);
  emit_descriptors(printer, &lists);
  emit_unit_roots(printer);
  emit_classes(printer);
  reginfo_emit_dwarf_definitions(printer);
  emit_encodings(printer);
  emit(printer,
       "static inline void Init@Target@MCRegisterInfo(MCRegisterInfo *RI, unsigned RA, "
       "unsigned DwarfFlavour = 0, unsigned EHFlavour = 0, unsigned PC = 0) {\n"
       "  RI->InitMCRegisterInfo(@Target@RegDesc, @RegisterLimit@, RA, PC, "
       "@Target@MCRegisterClasses, @ClassCount@, @Target@RegUnitRoots, @UnitCount@, "
       "@Target@RegDiffLists, @Target@LaneMaskLists, @Target@RegStrings, @Target@RegClassStrings, "
       "@Target@SubRegIdxLists, @IndexLimit@,\n"
       "@if !RangesByMode\n"
       "@Target@SubRegIdxRanges, "
       "@end\n"
       "@Target@RegEncodingTable);\n"
       "\n");
  reginfo_emit_dwarf_setup(printer, "RI->");
  emit(printer, "}\n\n");
}
