// The code generator's view of the register classes: their types, sizes, relatives and orders, and
// the tables that follow a subregister index from a class.
#include "ctblgen/gen/c_types.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/class_projections.h"
#include "printer.h"

static void emit_type(Out *out, const void *element, const void *context) {
  const ValueTypes *types = context;
  out_printf(out, "MVT::%s", types->items[*(const Mvt *)element].name);
}

// The handle of a class's list is its enum value plus the mode times the number of classes.
static SequenceTable emit_type_lists(Printer *printer) {
  const ValueTypes *types = target_value_types(printer->job->target);
  SequenceTable table = {printer->arena, sizeof(Mvt), false, &types->other};
  Vec(Mvt) list = {0};
  for (uint32_t mode = 0; mode < printer->modes.count; mode++) {
    vec_each (const RegisterClass *const, rc, *printer->classes) {
      list.count = 0;
      vec_each (const ModeTypes *const, choice, (*rc)->types) {
        Mvt type = mode_types_get(*choice, mode);
        if (type != MVT_INVALID)
          vec_push(printer->arena, &list, type);
      }
      sequences_add(&table, list.items, list.count);
    }
  }
  sequences_lay_out(&table);
  emit(printer, "\nstatic const MVT::SimpleValueType VTLists[] = {\n");
  sequences_emit(printer->out, printer->job, &table, emit_type, types);
  emit(printer, "};\n");
  return table;
}

static void emit_index_tables(Printer *printer) {
  Out *out = printer->out;
  const SubRegIndex *first = printer->indices + 1, *end = first + printer->index_count;
  out_text(out, "\nstatic const char *SubRegIndexNameTable[] = { \"");
  for (const SubRegIndex *index = first; index < end; index++)
    out_printf(out, "%s\", \"", index->name);
  out_text(out, "\" };\n\n");
  if (printer->release->subreg_ranges_go_by_mode) {
    out_text(out, "static const TargetRegisterInfo::SubRegCoveredBits SubRegIdxRangeTable[] = {\n");
    for (uint32_t mode = 0; mode < printer->modes.count; mode++)
      reginfo_emit_index_ranges(printer, mode);
    out_text(out, "};\n\n");
  }
  out_text(out, "\n"
                "static const LaneBitmask SubRegIndexLaneMaskTable[] = {\n"
                "  LaneBitmask::getAll(),\n");
  for (const SubRegIndex *index = first; index < end; index++) {
    out_indent(out, 2);
    reginfo_emit_lane_mask(out, printer->lanes->masks[index - printer->indices]);
    out_printf(out, ", // %s\n", index->name);
  }
  out_text(out, " };\n\n\n");
}

static void emit_sizes(Printer *printer, const SequenceTable *type_lists) {
  Out *out = printer->out;
  uint32_t handle = 0;
  out_text(out, "\nstatic const TargetRegisterInfo::RegClassInfo RegClassInfos[] = {\n");
  for (uint32_t mode = 0; mode < printer->modes.count; mode++) {
    out_printf(out, "  // Mode = %u (%s)\n", mode, printer->modes.items[mode]);
    vec_each (const RegisterClass *const, rc, *printer->classes) {
      const RegisterSize *size = &(*rc)->sizes[mode];
      out_printf(out, "  { %u, %u, %u, /*VTLists+*/%u },    // %s\n", size->bits, size->spill,
                 size->alignment, sequences_offset(type_lists, handle++), (*rc)->name);
    }
  }
  out_text(out, "};\n");
  if (!printer->release->lists_superclass_ids)
    out_text(out, "\nstatic const TargetRegisterClass *const NullRegClasses[] = { nullptr };\n\n");
}

// A class's mask of subclasses is followed by a mask for each index that projects classes into it.
// Returns the lists of those indices, by enum value.
static SequenceTable emit_masks(Printer *printer) {
  static const uint16_t no_index = 0;
  Out *out = printer->out;
  const ClassHierarchy *classes = printer->classes;
  const ClassProjections *projections = target_class_projections(printer->job->target);
  SequenceTable table = {printer->arena, sizeof(uint16_t), false, &no_index};
  ShortVec list = {0};
  for (uint32_t number = 0; number < classes->count; number++) {
    out_printf(out, "static const uint32_t %sSubClassMask[] = {\n  ", classes->items[number]->name);
    reginfo_emit_bits(out, class_subclasses(classes, number), classes->count, 32);
    list.count = 0;
    for (uint32_t index = 1; index <= printer->index_count; index++) {
      const uint64_t *sources = class_sources(projections, number, index);
      if (!sources)
        continue;
      vec_push(printer->arena, &list, (uint16_t)index);
      out_text(out, "\n  ");
      reginfo_emit_bits(out, sources, classes->count, 32);
      out_printf(out, "// %s", printer->indices[index].name);
    }
    sequences_add(&table, list.items, list.count);
    out_text(out, "\n};\n\n");
  }
  sequences_lay_out(&table);
  out_text(out, "static const uint16_t SuperRegIdxSeqs[] = {\n");
  sequences_emit(out, printer->job, &table, reginfo_emit_unsigned_element, NULL);
  out_text(out, "};\n\n");
  return table;
}

static void emit_superclasses(Printer *printer, uint32_t number) {
  Out *out = printer->out;
  const ClassHierarchy *classes = printer->classes;
  bool by_id = printer->release->lists_superclass_ids;
  if (!classes->superclasses[number].count)
    return;
  out_printf(out, "static %s %sSuperclasses[] = {\n",
             by_id ? "unsigned const" : "const TargetRegisterClass *const",
             classes->items[number]->name);
  vec_each (const uint32_t, super, classes->superclasses[number]) {
    out_printf(out, by_id ? "  %sRegClassID,\n" : "  &%sRegClass,\n",
               classes->items[*super]->qualified_name);
  }
  out_text(out, by_id ? "};\n\n" : "  nullptr\n};\n\n");
}

static void emit_allocation_orders(Printer *printer, const RegisterClass *rc) {
  Out *out = printer->out;
  const char *code = record_text(rc->model, "AltOrderSelect");
  bool reverses = printer->release->alt_order_knows_reversal;
  if (!*code)
    return;
  out_template(out,
               "\n"
               "static inline unsigned @Name@AltOrderSelect(const MachineFunction &MF@More@) "
               "{@Code@}\n"
               "\n"
               "static ArrayRef<MCPhysReg> @Name@GetRawAllocationOrder(const MachineFunction "
               "&MF@More@) {\n",
               "Name", rc->name, "More", reverses ? ", bool Rev" : "", "Code", code);
  for (uint32_t i = 1; i < rc->order_count; i++) {
    RegisterList order = rc->orders[i];
    if (!order.count)
      continue;
    out_printf(out, "  static const MCPhysReg AltOrder%u[] = { ", i);
    reginfo_emit_register_list(out, (RegisterList){order.items, order.count - 1});
    out_printf(out, "%s };\n", vec_last(order)->qualified_name);
  }
  out_printf(out,
             "  const MCRegisterClass &MCR = %sMCRegisterClasses[%sRegClassID];\n"
             "  const ArrayRef<MCPhysReg> Order[] = {\n"
             "    ArrayRef(MCR.begin(), MCR.getNumRegs())",
             printer->target, rc->qualified_name);
  for (uint32_t i = 1; i < rc->order_count; i++)
    if (rc->orders[i].count)
      out_printf(out, ",\n    ArrayRef(AltOrder%u)", i);
    else
      out_text(out, ",\n    ArrayRef<MCPhysReg>()");
  out_printf(out,
             "\n"
             "  };\n"
             "  const unsigned Select = %sAltOrderSelect(MF%s);\n"
             "  assert(Select < %u);\n"
             "  return Order[Select];\n"
             "}\n",
             rc->name, reverses ? ", Rev" : "", rc->order_count);
}

static const char *truth(bool value) {
  return value ? "true" : "false";
}

static unsigned target_flags(const Record *def) {
  uint64_t known;
  const Value *bits = record_bits(def, "TSFlags");
  uint64_t flags = bits_word(bits, 0, &known);
  if (~known & low_mask(bits_width(bits)))
    record_fatal(def, "the TSFlags of '%s' have bits with no value", def->name);
  return (uint8_t)flags;
}

static void emit_instance(Printer *printer, uint32_t number, uint32_t indices_offset) {
  Out *out = printer->out;
  const RegisterClass *rc = printer->classes->items[number];
  ClassShape shape = reginfo_class_shape(printer, rc);
  out_printf(out,
             "  extern const TargetRegisterClass %sRegClass = {\n"
             "    &%sMCRegisterClasses[%sRegClassID],\n"
             "    %sSubClassMask,\n"
             "    SuperRegIdxSeqs + %u,\n"
             "    ",
             rc->name, printer->target, rc->name, rc->name, indices_offset);
  reginfo_emit_lane_mask(out, shape.lanes);
  out_printf(out,
             ",\n"
             "    %d,\n"
             "    %s,\n"
             "    0x%02x, /* TSFlags */\n"
             "    %s, /* HasDisjunctSubRegs */\n"
             "    %s, /* CoveredBySubRegs */\n",
             (int)record_int(rc->model, "AllocationPriority"),
             truth(record_bool(rc->model, "GlobalPriority")), target_flags(rc->model),
             truth(shape.has_disjoint_parts), truth(shape.is_covered));

  uint32_t supers = printer->classes->superclasses[number].count;
  bool by_id = printer->release->lists_superclass_ids;
  if (supers)
    out_printf(out, by_id ? "    %sSuperclasses,  " : "    %sSuperclasses", rc->name);
  else
    out_text(out, by_id ? "    nullptr, " : "    NullRegClasses");
  if (by_id)
    out_unsigned(out, supers);
  if (*record_text(rc->model, "AltOrderSelect"))
    out_printf(out, ",\n    %sGetRawAllocationOrder\n  };\n\n", rc->name);
  else
    out_text(out, ",\n    nullptr\n  };\n\n");
}

void reginfo_emit_class_descriptions(Printer *printer) {
  Out *out = printer->out;
  const ClassHierarchy *classes = printer->classes;
  SequenceTable type_lists = emit_type_lists(printer);
  emit_index_tables(printer);
  emit_sizes(printer, &type_lists);
  SequenceTable index_lists = emit_masks(printer);
  for (uint32_t number = 0; number < classes->count; number++)
    emit_superclasses(printer, number);
  vec_each (const RegisterClass *const, rc, *classes)
    emit_allocation_orders(printer, *rc);

  const char *name_space = classes->items[0]->name_space;
  out_printf(out, "\nnamespace %s {   // Register class instances\n", name_space);
  for (uint32_t number = 0; number < classes->count; number++)
    emit_instance(printer, number, sequences_offset(&index_lists, number));
  out_printf(out,
             "} // end namespace %s\n"
             "\n"
             "namespace {\n"
             "  const TargetRegisterClass *const RegisterClasses[] = {\n",
             name_space);
  vec_each (const RegisterClass *const, rc, *classes) {
    out_printf(out, "    &%sRegClass,\n", (*rc)->qualified_name);
  }
  out_text(out, "  };\n} // end anonymous namespace\n");
}

// The pieces of a line of a table that gives a class for each class and index.
typedef struct Cells {
  Piece *starts;  // By the value in the cell, the text up to the comment's words.
  Piece *ends;    // Likewise, the text after them.
  Piece *indices; // By index, its name.
} Cells;

static Cells make_cells(const Printer *printer) {
  Arena *arena = printer->arena;
  uint32_t count = printer->classes->count;
  Cells cells = {arena_array(arena, Piece, count + 1), arena_array(arena, Piece, count + 1),
                 arena_array(arena, Piece, printer->index_count + 1)};
  for (uint32_t value = 0; value <= count; value++) {
    cells.starts[value] = piece_of(text_format(arena, "      %u,\t// ", value));
    cells.ends[value] = piece_of(
        value ? text_format(arena, " -> %s\n", printer->classes->items[value - 1]->name) : "\n");
  }
  for (uint32_t index = 1; index <= printer->index_count; index++)
    cells.indices[index] = piece_of(printer->indices[index].name);
  return cells;
}

// `values` has a row by enum value, with an enum value plus one, or 0, by index.
static void emit_class_table(Printer *printer, const Cells *cells, const char *function,
                             const uint16_t *values, bool repeats_class) {
  Out *out = printer->out;
  template_set(&printer->template, "Function", function);
  template_set(&printer->template, "Type", smallest_unsigned_type(printer->classes->count));
  emit(printer, "const TargetRegisterClass *@Class@::@Function@(const TargetRegisterClass *RC, "
                "unsigned Idx) const {\n"
                "  static const @Type@ Table[@ClassCount@][@IndexCount@] = {\n");
  vec_each (const RegisterClass *const, rc, *printer->classes) {
    Piece label = piece_of(repeats_class ? text_format(printer->arena, "%s:", (*rc)->name) : "");
    out_printf(out, "    {\t// %s\n", (*rc)->name);
    for (uint32_t index = 1; index <= printer->index_count; index++) {
      out_piece(out, cells->starts[values[index]]);
      out_piece(out, label);
      out_piece(out, cells->indices[index]);
      out_piece(out, cells->ends[values[index]]);
    }
    out_text(out, "    },\n");
    values += printer->index_count + 1;
  }
  emit(printer, "  };\n"
                "  assert(RC && \"Missing regclass\");\n"
                "  if (!Idx) return RC;\n"
                "  --Idx;\n"
                "  assert(Idx < @IndexCount@ && \"Bad subreg\");\n"
                "  unsigned TV = Table[RC->getID()][Idx];\n"
                "  return TV ? getRegClass(TV - 1) : nullptr;\n"
                "}\n"
                "\n");
}

void reginfo_emit_class_tables(Printer *printer) {
  const ClassHierarchy *classes = printer->classes;
  Cells cells = make_cells(printer);
  size_t limit = printer->index_count + 1;
  uint16_t *subclasses = arena_array(printer->arena, uint16_t, classes->count *limit);
  for (uint32_t id = 0; id < classes->count; id++) {
    uint16_t *row = subclasses + classes->numbers[id] * limit;
    for (size_t index = 1; index < limit; index++)
      if (classes->with_subregister[id][index])
        row[index] = (uint16_t)(classes->numbers[classes->with_subregister[id][index] - 1] + 1);
  }
  emit_class_table(printer, &cells, "getSubClassWithSubReg", subclasses, false);
  const ClassProjections *projections = target_class_projections(printer->job->target);
  emit_class_table(printer, &cells, "getSubRegisterClass",
                   subregister_class_table(printer->arena, projections, NULL), true);
}
