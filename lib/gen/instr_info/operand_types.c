// The OpTypes enum, which names every operand def, and the functions that give an operand's type.
#include "ctblgen/gen/c_types.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "instr_info.h"

static const char *const listed_classes[] = {"Operand", "RegisterOperand", "RegisterClass"};

bool instr_lists_operand_type(const Record *def) {
  for (size_t i = 0; i < COUNT_OF(listed_classes); i++)
    if (record_is(def, listed_classes[i]))
      return !def->is_anonymous;
  return false;
}

// Returns the number of types.
static uint32_t emit_type_enum(const InstrInfo *info) {
  uint32_t number = 0;
  instr_section_begin(info, SECTION_OPERAND_TYPES_ENUM);
  out_text(info->out, "enum OperandType {\n");
  for (size_t i = 0; i < COUNT_OF(listed_classes); i++) {
    RecordList defs = records_derived(info->job->records, listed_classes[i]);
    for (uint32_t j = 0; j < defs.count; j++, number++)
      if (!defs.items[j]->is_anonymous)
        out_printf(info->out, "  %s = %u,\n", defs.items[j]->name, number);
  }
  out_text(info->out, "  OPERAND_TYPE_LIST_END\n};\n");
  instr_section_end(info, SECTION_OPERAND_TYPES_ENUM);
  return number;
}

typedef struct TypeTable {
  const InstrInfo *info;
  bool lists_parts; // An operand with parts has an entry for each rather than one of its own.
  Map entries;      // From a def to the text of its entry.
  uint32_t size;    // The number of entries in the table.
} TypeTable;

static uint32_t entry_count(const TypeTable *table, const Instruction *instruction) {
  return table->lists_parts ? instruction->operands->slot_count : instruction->operands->count;
}

static void emit_offsets(const TypeTable *table) {
  const InstrInfo *info = table->info;
  bool is_constexpr = info->release->operand_types_are_constexpr;
  out_printf(info->out, "  static %s %s Offsets[] = {\n", is_constexpr ? "constexpr" : "const",
             smallest_unsigned_type(table->size));
  uint32_t offset = 0;
  vec_each (const Instruction, instruction, *info->instructions) {
    if (is_constexpr)
      out_printf(info->out, "    %u, // %s\n", offset, instr_opcode_name(info, instruction->index));
    else
      out_printf(info->out, "    /* %s */\n    %u,\n", instr_opcode_name(info, instruction->index),
                 offset);
    offset += entry_count(table, instruction);
  }
  out_text(info->out, "  };\n");
}

static void emit_entry(TypeTable *table, const Record *def) {
  MapEntry *entry = map_insert(table->info->arena, &table->entries, map_key(def), NULL);
  if (!entry->value.constant)
    entry->value.constant = instr_lists_operand_type(def) ? def->name : "-1";
  out_text(table->info->out, entry->value.constant);
  out_text(table->info->out, ", ");
}

// Instructions without operands share the line of the next that has some, if there is one.
static void emit_entries(TypeTable *table) {
  const InstrInfo *info = table->info;
  uint32_t offset = 0;
  bool starts_line = true;
  for (const Instruction *instruction = info->instructions->items; offset < table->size;
       instruction++) {
    out_printf(info->out, "%s/* %s */\n    ", starts_line ? "\n    " : "",
               instr_opcode_name(info, instruction->index));
    const Operands *operands = instruction->operands;
    uint32_t count = entry_count(table, instruction);
    for (uint32_t i = 0; i < count; i++)
      emit_entry(table, table->lists_parts ? operands->slots[i].record : operands->items[i].record);
    offset += count;
    starts_line = count > 0;
  }
}

static void emit_type_function(const InstrInfo *info, uint32_t type_count) {
  TypeTable table = {.info = info,
                     .lists_parts = job_flag(info->job, "instr-info-expand-mi-operand-info")};
  vec_each (const Instruction, instruction, *info->instructions)
    table.size += entry_count(&table, instruction);
  bool is_constexpr = info->release->operand_types_are_constexpr;
  instr_section_begin(info, SECTION_OPERAND_TYPE);
  out_text(info->out, "LLVM_READONLY\n"
                      "static int getOperandType(uint16_t Opcode, uint16_t OpIdx) {\n");
  emit_offsets(&table);
  out_printf(info->out,
             "\n"
             "  using namespace OpTypes;\n"
             "  static %s %s OpcodeOperandTypes[] = {%s",
             is_constexpr ? "constexpr" : "const", type_count <= INT8_MAX ? "int8_t" : "int16_t",
             is_constexpr ? "" : "\n    ");
  emit_entries(&table);
  out_text(info->out, "\n"
                      "  };\n"
                      "  return OpcodeOperandTypes[Offsets[Opcode] + OpIdx];\n"
                      "}\n");
  instr_section_end(info, SECTION_OPERAND_TYPE);
}

typedef struct MemoryOperand {
  const char *name;
  int size;
} MemoryOperand;

static bool is_smaller(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const MemoryOperand *)a)->size < ((const MemoryOperand *)b)->size;
}

static void emit_memory_sizes(const InstrInfo *info) {
  Vec(MemoryOperand) sized = {0};
  RecordList defs = records_derived(info->job->records, "X86MemOperand");
  vec_each (const Record *const, def, defs)
    if (record_is(*def, "Operand") && record_int(*def, "Size"))
      vec_push(info->arena, &sized, (MemoryOperand){(*def)->name, (int)record_int(*def, "Size")});
  vec_sort_stable(info->arena, &sized, is_smaller, NULL);

  instr_section_begin(info, SECTION_MEM_OPERAND_SIZE);
  out_text(info->out, "LLVM_READONLY\n"
                      "static int getMemOperandSize(int OpType) {\n"
                      "  switch (OpType) {\n"
                      "  default: return 0;\n");
  for (uint32_t i = 0; i < sized.count; i++) {
    out_printf(info->out, "  case OpTypes::%s:\n", sized.items[i].name);
    if (i + 1 == sized.count || sized.items[i + 1].size != sized.items[i].size)
      out_printf(info->out, "    return %d;\n\n", sized.items[i].size);
  }
  out_text(info->out, "  }\n}\n");
  instr_section_end(info, SECTION_MEM_OPERAND_SIZE);
}

void instr_emit_operand_types(const InstrInfo *info) {
  if (info->release->operand_types_are_for_x86 &&
      !text_equal(info->instructions->name_space, "X86"))
    return;
  emit_type_function(info, emit_type_enum(info));
  emit_memory_sizes(info);
}
