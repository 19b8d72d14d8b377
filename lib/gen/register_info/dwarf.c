// The maps between registers and DWARF numbers: for each direction, a table for debugging and one
// for exception handling in each flavour.
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "printer.h"

enum { NO_NUMBER = -1 };
typedef enum Direction { FROM_DWARF, TO_DWARF, DIRECTION_COUNT } Direction;
static const char *const uses[] = {"DwarfFlavour", "EHFlavour"};

typedef struct Numbering {
  Vec(const Register *) registers; // Those with numbers or an alias, sorted.
  IntVec *numbers;                 // By register and then flavour.
} Numbering;

typedef struct Mapping {
  int number;
  const Register *reg;
} Mapping;

// Tuples have no numbers.
static uint32_t count_flavours(const Printer *printer) {
  uint32_t count = 0;
  vec_each (const Register, reg, *printer->registers) {
    if (!reg->tuples)
      count = MAX(count, record_list(reg->def, "DwarfNumbers")->count);
  }
  return count;
}

static const char *table_name(const Printer *printer, Direction direction, size_t use,
                              uint32_t flavour) {
  return text_format(printer->arena, "%s%s%u%s", printer->registers->name_space, uses[use], flavour,
                     direction == FROM_DWARF ? "Dwarf2L" : "L2Dwarf");
}

static Numbering read_numbers(const Printer *printer) {
  Numbering numbering = {.numbers = arena_array(printer->arena, IntVec, printer->registers->count)};
  vec_each (const Register, reg, *printer->registers) {
    if (reg->tuples)
      continue;
    numbering.numbers[reg->index] = record_ints(printer->arena, reg->def, "DwarfNumbers");
    if (numbering.numbers[reg->index].count || record_find(reg->def, "DwarfAlias"))
      vec_push(printer->arena, &numbering.registers, reg);
  }
  registers_sort(printer->arena, numbering.registers.items, numbering.registers.count);
  return numbering;
}

// An alias has another register's numbers, but those do not map back to it.
static void follow_aliases(const Printer *printer, Numbering *numbering) {
  vec_each (const Register, reg, *printer->registers) {
    if (reg->tuples || !record_find(reg->def, "DwarfAlias"))
      continue;
    const Register *other =
        register_of(printer->registers, record_def(reg->def, "DwarfAlias"), reg->def);
    numbering->numbers[reg->index] = numbering->numbers[other->index];
  }
}

static bool has_lower_number(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const Mapping *)a)->number < ((const Mapping *)b)->number;
}

static void emit_rows(const Printer *printer, const Numbering *numbering, Direction direction,
                      uint32_t flavour) {
  Vec(Mapping) rows = {0};
  vec_each (const Register *const, reg, numbering->registers) {
    IntVec numbers = numbering->numbers[(*reg)->index];
    int number = flavour < numbers.count ? (int)numbers.items[flavour] : NO_NUMBER;
    if (direction == TO_DWARF && number != NO_NUMBER)
      out_printf(printer->out, "  { %s, %dU },\n", (*reg)->qualified_name, number);
    else if (number >= 0)
      vec_push(printer->arena, &rows, (Mapping){number, *reg});
  }
  // Of the registers that share a number, it maps to the last.
  vec_sort_stable(printer->arena, &rows, has_lower_number, NULL);
  vec_each (const Mapping, row, rows) {
    if (row == &vec_last(rows) || row->number != row[1].number)
      out_printf(printer->out, "  { %dU, %s },\n", row->number, row->reg->qualified_name);
  }
}

// Declares the tables, or defines them if there is a numbering.
static void emit_tables(const Printer *printer, Numbering *numbering) {
  Out *out = printer->out;
  uint32_t flavours = count_flavours(printer);
  if (flavours)
    out_printf(out, "// %s Dwarf<->LLVM register mappings.\n", printer->registers->name_space);
  for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
    if (numbering && direction == TO_DWARF)
      follow_aliases(printer, numbering);
    for (size_t table = 0; table < COUNT_OF(uses) * flavours; table++) {
      uint32_t flavour = (uint32_t)(table % flavours);
      const char *name = table_name(printer, direction, table / flavours, flavour);
      out_printf(out, "extern const MCRegisterInfo::DwarfLLVMRegPair %s[]", name);
      if (!numbering) {
        out_printf(out, ";\nextern const unsigned %sSize;\n\n", name);
        continue;
      }
      out_text(out, " = {\n");
      emit_rows(printer, numbering, direction, flavour);
      out_printf(out, "};\nextern const unsigned %sSize = std::size(%s);\n\n", name, name);
    }
  }
}

void reginfo_emit_dwarf_definitions(Printer *printer) {
  Numbering numbering = read_numbers(printer);
  emit_tables(printer, &numbering);
}

void reginfo_emit_dwarf_declarations(Printer *printer) {
  emit_tables(printer, NULL);
}

void reginfo_emit_dwarf_setup(Printer *printer, const char *receiver) {
  uint32_t flavours = count_flavours(printer);
  for (Direction direction = 0; flavours && direction < DIRECTION_COUNT; direction++) {
    for (size_t use = 0; use < COUNT_OF(uses); use++) {
      out_printf(printer->out,
                 "  switch (%s) {\n"
                 "  default:\n"
                 "    llvm_unreachable(\"Unknown DWARF flavour\");\n",
                 uses[use]);
      for (uint32_t flavour = 0; flavour < flavours; flavour++) {
        const char *name = table_name(printer, direction, use, flavour);
        out_printf(printer->out, "  case %u:\n    %s%s(%s, %sSize, %s);\n    break;\n", flavour,
                   receiver,
                   direction == FROM_DWARF ? "mapDwarfRegsToLLVMRegs" : "mapLLVMRegsToDwarfRegs",
                   name, name, use ? "true" : "false");
      }
      out_text(printer->out, "  }\n");
    }
  }
}
