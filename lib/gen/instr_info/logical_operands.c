// Functions that describe whole operands rather than their slots, for instructions that set
// UseLogicalOperandMappings.
#include "instr_info.h"

// The largest number of items in the key of a row.
static uint32_t widest_row(SharedRows rows, size_t item_size) {
  size_t size = 0;
  vec_each (const SharedRow, row, rows)
    size = MAX(size, row->size);
  return (uint32_t)(size / item_size);
}

// Ends a function whose table, if it has any rows, has been opened and filled.
static void emit_lookup(const InstrInfo *info, SharedRows rows, const char *table,
                        const char *fallback) {
  if (rows.count) {
    out_printf(info->out, "  };\n  switch (Opcode) {\n  default: return %s;\n", fallback);
    instr_emit_row_cases(info, rows, info->name, table, "LogicalOpIdx");
    out_text(info->out, "  }\n}\n");
  } else {
    out_printf(info->out, "  return %s;\n}\n", fallback);
  }
}

static void make_size_key(Out *key, const Operands *operands, void *unused) {
  (void)unused;
  vec_each (const Operand, operand, *operands)
    out_bytes(key, &operand->slot_count, sizeof operand->slot_count);
}

static void emit_sizes(const InstrInfo *info) {
  Out *out = info->out;
  SharedRows rows =
      instr_rows_by_operands(info, INSTRUCTION_FLAG(LOGICAL_OPERAND_MAPPINGS), make_size_key, NULL);
  if (!rows.count && info->release->instr_info_omits_unused_sections)
    return;
  instr_section_begin(info, SECTION_LOGICAL_SIZES);
  out_text(out, "LLVM_READONLY static unsigned\n"
                "getLogicalOperandSize(uint16_t Opcode, uint16_t LogicalOpIdx) {\n");
  uint32_t width = widest_row(rows, sizeof(uint32_t));
  if (rows.count)
    out_printf(out, "  static const unsigned SizeMap[][%u] = {\n", width);
  vec_each (const SharedRow, row, rows) {
    const uint32_t *sizes = row->key;
    out_text(out, "   {");
    for (uint32_t i = 0; i < width; i++)
      out_printf(out, "%u, ", i < row->size / sizeof *sizes ? sizes[i] : 0);
    out_text(out, "}, \n");
  }
  emit_lookup(info, rows, "SizeMap", "LogicalOpIdx");
  out_text(out, "LLVM_READONLY static inline unsigned\n"
                "getLogicalOperandIdx(uint16_t Opcode, uint16_t LogicalOpIdx) {\n"
                "  auto S = 0U;\n"
                "  for (auto i = 0U; i < LogicalOpIdx; ++i)\n"
                "    S += getLogicalOperandSize(Opcode, i);\n"
                "  return S;\n"
                "}\n");
  instr_section_end(info, SECTION_LOGICAL_SIZES);
}

static void make_type_key(Out *key, const Operands *operands, void *unused) {
  (void)unused;
  vec_each (const Operand, operand, *operands) {
    const char *name = instr_lists_operand_type(operand->record) ? operand->record->name : NULL;
    out_bytes(key, (const void *)&name, sizeof name);
  }
}

static void emit_types(const InstrInfo *info) {
  Out *out = info->out;
  SharedRows rows =
      instr_rows_by_operands(info, INSTRUCTION_FLAG(LOGICAL_OPERAND_MAPPINGS), make_type_key, NULL);
  instr_section_begin(info, SECTION_LOGICAL_TYPES);
  out_text(out, "LLVM_READONLY static int\n"
                "getLogicalOperandType(uint16_t Opcode, uint16_t LogicalOpIdx) {\n");
  uint32_t width = widest_row(rows, sizeof(const char *));
  if (rows.count)
    out_printf(out, "  static const int TypeMap[][%u] = {\n", width);
  vec_each (const SharedRow, row, rows) {
    const char *const *names = (const char *const *)row->key;
    out_text(out, "   {");
    for (uint32_t i = 0; i < width; i++) {
      out_text(out, i ? ", " : "");
      if (i < row->size / sizeof *names && names[i])
        out_printf(out, "%s::OpTypes::%s", info->name, names[i]);
      else
        out_text(out, "-1");
    }
    out_text(out, row == &vec_last(rows) ? "}\n" : "},\n");
  }
  emit_lookup(info, rows, "TypeMap", "-1");
  instr_section_end(info, SECTION_LOGICAL_TYPES);
}

void instr_emit_logical_operands(const InstrInfo *info) {
  emit_sizes(info);
  if (info->release->has_logical_operand_types)
    emit_types(info);
}
