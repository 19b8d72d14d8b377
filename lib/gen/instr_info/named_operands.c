// The OpName enum, and the functions between names and operand numbers, for instructions that set
// UseNamedOperandTable.
#include "ctblgen/gen/c_types.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/template.h"
#include "instr_info.h"

// The key of a row is an array of these, in rising order of name.
typedef struct NamedSlot {
  uint32_t name, slot;
} NamedSlot;

typedef struct NamedOperands {
  const InstrInfo *info;
  Map names;                // Holds each name; its position is its number.
  SharedRows rows;          // In the order of first use.
  uint32_t last_slot;       // The highest slot that any name has.
  IndexVec columns;         // The numbers of the names, in the order of their values in OpName.
  uint32_t *slot_of;        // Room for one row: by name, its slot plus one, or 0.
  Vec(NamedSlot) unordered; // Room for one key.
} NamedOperands;

static const char *name_at(const NamedOperands *table, uint32_t number) {
  return table->names.entries.items[number].value.constant;
}

static bool slot_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const NamedSlot *)a)->name < ((const NamedSlot *)b)->name;
}

static void make_key(Out *key, const Operands *operands, void *context) {
  NamedOperands *table = context;
  table->unordered.count = 0;
  vec_each (const Operand, operand, *operands) {
    MapEntry *entry = map_insert(key->arena, &table->names, map_key(operand->name), NULL);
    entry->value.constant = operand->name;
    uint32_t number = (uint32_t)(entry - table->names.entries.items);
    vec_push(key->arena, &table->unordered, (NamedSlot){number, operand->first_slot});
    table->last_slot = MAX(table->last_slot, operand->first_slot);
  }
  vec_sort(&table->unordered, slot_less, NULL);
  out_bytes(key, table->unordered.items, table->unordered.count * sizeof(NamedSlot));
}

// Writes the slot of each name in a row, or -1. The names come in the order of `columns`.
static void emit_slots(const NamedOperands *table, const SharedRow *row, const char *indent) {
  Out *out = table->info->out;
  const NamedSlot *named = row->key;
  size_t count = row->size / sizeof *named;
  for (size_t i = 0; i < count; i++)
    table->slot_of[named[i].name] = named[i].slot + 1;
  out_printf(out, "%s{", indent);
  vec_each (const uint32_t, name, table->columns) {
    if (table->slot_of[*name]) {
      out_unsigned(out, table->slot_of[*name] - 1);
      out_text(out, ", ");
      table->slot_of[*name] = 0;
    } else {
      out_text(out, "-1, ");
    }
  }
  out_text(out, "},\n");
}

static const char *slot_type(const NamedOperands *table) {
  return table->last_slot <= INT8_MAX ? "int8_t" : "int16_t";
}

static void emit_scoped_enum(const NamedOperands *table) {
  Out *out = table->info->out;
  uint32_t count = table->columns.count;
  bool by_table = table->info->release->operand_names_go_by_table;
  if (by_table)
    out_printf(out, "enum class OpName : %s {\n", smallest_unsigned_type(count));
  else
    out_text(out, "enum class OpName {\n");
  for (uint32_t i = 0; i < count; i++)
    out_printf(out, "  %s = %u,\n", name_at(table, table->columns.items[i]), i);
  out_printf(out,
             "  NUM_OPERAND_NAMES = %u,\n"
             "}; // enum class OpName\n\n"
             "LLVM_READONLY%cint16_t getNamedOperandIdx(uint16_t Opcode, OpName Name);\n",
             count, by_table ? ' ' : '\n');
  if (by_table)
    out_text(out, "LLVM_READONLY OpName getOperandIdxName(uint16_t Opcode, int16_t Idx);\n");
}

static void emit_row_lookup(const InstrInfo *info, SharedRows rows) {
  Out *out = info->out;
  uint32_t *row_of = arena_array(info->arena, uint32_t, info->instructions->count);
  for (uint32_t row = 0; row < rows.count; row++)
    vec_each (uint32_t, member, rows.items[row].members)
      row_of[*member] = row;
  out_template(out,
               "LLVM_READONLY static @Type@ getInstructionIndexForOpLookup(uint16_t Opcode) {\n"
               "  static constexpr @Type@ InstructionIndex[] = {",
               "Type", smallest_unsigned_type(rows.count - 1));
  for (uint32_t opcode = 0; opcode < info->instructions->count; opcode++) {
    out_text(out, opcode % 16 ? " " : "\n    ");
    out_unsigned(out, row_of[opcode]);
    out_char(out, ',');
  }
  out_text(out, "\n  };\n  return InstructionIndex[Opcode];\n}\n");
}

static void emit_lookup_tail(Out *out, const char *column) {
  out_printf(out,
             "  };\n"
             "  unsigned InstrIdx = getInstructionIndexForOpLookup(Opcode);\n"
             "  return OperandMap[InstrIdx][(unsigned)%s];\n"
             "}\n",
             column);
}

static void emit_name_lookup(const NamedOperands *table, SharedRows rows) {
  Out *out = table->info->out;
  uint32_t width = table->last_slot + 1;
  out_printf(out,
             "LLVM_READONLY OpName getOperandIdxName(uint16_t Opcode, int16_t Idx) {\n"
             "  assert(Idx >= 0 && Idx < %u);\n"
             "  static constexpr OpName OperandMap[][%u] = {\n",
             width, width);
  const char **names = arena_array(table->info->arena, const char *, width);
  vec_each (const SharedRow, row, rows) {
    const NamedSlot *slots = row->key;
    for (size_t i = 0; i < row->size / sizeof *slots; i++)
      names[slots[i].slot] = name_at(table, slots[i].name);
    out_text(out, "    {");
    for (uint32_t slot = 0; slot < width; slot++) {
      out_printf(out, "OpName::%s, ", names[slot] ? names[slot] : "NUM_OPERAND_NAMES");
      names[slot] = NULL;
    }
    out_text(out, "},\n");
  }
  emit_lookup_tail(out, "Idx");
}

static void emit_table_functions(const NamedOperands *table) {
  const InstrInfo *info = table->info;
  Out *out = info->out;
  // Row 0 has no names, and serves every instruction that is not in another.
  SharedRows rows = {0};
  vec_push(info->arena, &rows, (SharedRow){0});
  vec_each (const SharedRow, row, table->rows)
    if (row->size)
      vec_push(info->arena, &rows, *row);
  emit_row_lookup(info, rows);

  out_text(out, "LLVM_READONLY int16_t getNamedOperandIdx(uint16_t Opcode, OpName Name) {\n"
                "  assert(Name != OpName::NUM_OPERAND_NAMES);\n");
  if (table->names.entries.count) {
    out_printf(out, "  static constexpr %s OperandMap[][%u] = {\n", slot_type(table),
               table->names.entries.count);
    vec_each (const SharedRow, row, rows)
      emit_slots(table, row, "    ");
    emit_lookup_tail(out, "Name");
  } else {
    out_text(out, "  return -1;\n}\n");
  }
  emit_name_lookup(table, rows);
}

static bool has_earlier_name(const void *a, const void *b, void *table) {
  return strcmp(name_at(table, *(const uint32_t *)a), name_at(table, *(const uint32_t *)b)) < 0;
}

static IndexVec name_numbers(const NamedOperands *table, bool is_sorted) {
  IndexVec numbers = {0};
  for (uint32_t i = 0; i < table->names.entries.count; i++)
    vec_push(table->info->arena, &numbers, i);
  if (is_sorted)
    vec_sort(&numbers, has_earlier_name, (void *)table);
  return numbers;
}

static void emit_plain_enum(const NamedOperands *table) {
  Out *out = table->info->out;
  IndexVec sorted = name_numbers(table, true);
  out_text(out, "enum {\n");
  vec_each (const uint32_t, number, sorted)
    out_printf(out, "  %s = %u,\n", name_at(table, *number), *number);
  out_text(out, "  OPERAND_LAST\n};\n");
}

static bool row_less(const void *left, const void *right, void *unused) {
  (void)unused;
  const SharedRow *a = left;
  const SharedRow *b = right;
  const uint32_t *a_words = a->key;
  const uint32_t *b_words = b->key;
  for (size_t i = 0; i < MIN(a->size, b->size) / sizeof(uint32_t); i++)
    if (a_words[i] != b_words[i])
      return a_words[i] < b_words[i];
  return a->size < b->size;
}

static void emit_switch_function(NamedOperands *table) {
  const InstrInfo *info = table->info;
  Out *out = info->out;
  bool is_scoped = info->release->operand_names_are_scoped;
  out_text(out, "LLVM_READONLY\nint16_t getNamedOperandIdx(uint16_t Opcode, ");
  out_text(out, is_scoped ? "OpName Name) {\n  assert(Name != OpName::NUM_OPERAND_NAMES);\n"
                          : "uint16_t NamedIdx) {\n");
  uint32_t count = table->columns.count;
  if (!count) {
    out_text(out, "  return -1;\n}\n");
    return;
  }
  vec_sort(&table->rows, row_less, NULL);
  if (is_scoped)
    out_printf(out, "  static constexpr %s OperandMap[][%u] = {\n", slot_type(table), count);
  else
    out_printf(out, "  static const int16_t OperandMap [][%u] = {\n", count);
  vec_each (const SharedRow, row, table->rows)
    emit_slots(table, row, is_scoped ? "    " : "");
  out_printf(out, "%s};\n  switch(Opcode) {\n", is_scoped ? "  " : "");
  instr_emit_row_cases(info, table->rows, info->instructions->name_space, "OperandMap",
                       is_scoped ? "static_cast<unsigned>(Name)" : "NamedIdx");
  out_text(out, "  default: return -1;\n  }\n}\n");
}

void instr_emit_operand_names(const InstrInfo *info) {
  const Release *release = info->release;
  NamedOperands table = {.info = info};
  table.rows =
      instr_rows_by_operands(info, INSTRUCTION_FLAG(NAMED_OPERAND_TABLE), make_key, &table);
  if (!table.rows.count && release->instr_info_omits_unused_sections)
    return;
  bool is_scoped = release->operand_names_are_scoped;
  table.columns = name_numbers(&table, is_scoped && !release->operand_names_go_by_table);
  table.slot_of = arena_array(info->arena, uint32_t, table.columns.count);

  Section section = is_scoped ? SECTION_OPERAND_ENUM : SECTION_OPERAND_NAMESPACE;
  instr_section_begin(info, section);
  if (is_scoped)
    emit_scoped_enum(&table);
  else
    emit_plain_enum(&table);
  instr_section_end(info, section);
  instr_section_begin(info, SECTION_NAMED_OPS);
  if (release->operand_names_go_by_table)
    emit_table_functions(&table);
  else
    emit_switch_function(&table);
  instr_section_end(info, SECTION_NAMED_OPS);
}
