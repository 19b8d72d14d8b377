// WebAssembly's form of the disassembler: a table of 256 entries for each prefix byte. An opcode is
// one byte, or a prefix followed by one or two.
#include "disassembler.h"

#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/instructions.h"

enum { PAGE_SIZE = 256 };

// The opcodes that start with one prefix. A page exists even if all its opcodes lie past its end.
typedef struct Page {
  const Instruction *entries[PAGE_SIZE]; // The stack form that stands for each opcode.
  const Instruction *users[PAGE_SIZE];   // Some instruction, of either form, with the opcode.
} Page;

// Of several instructions with one opcode, the first that is canonical is printed, or else the
// first with the shortest text.
static bool is_preferred(const Instruction *later, const Instruction *earlier) {
  if (record_bool(earlier->record, "IsCanonical"))
    return false;
  return record_bool(later->record, "IsCanonical") ||
         strlen(later->asm_string) < strlen(earlier->asm_string);
}

static void place(Arena *arena, Page **pages, const Instruction *instruction) {
  const Record *record = instruction->record;
  int64_t code = 0;
  bool is_constant = value_int(record_bits(record, "Inst"), &code);
  if (is_constant && (uint32_t)code == UINT32_MAX)
    return;
  if (!is_constant || (uint64_t)code > 0xffffff) {
    record_error(record, "the Inst of '%s' must be a constant of up to three bytes, or -1",
                 record->name);
    return;
  }
  unsigned shift = code > 0xffff ? 16 : 8;
  uint64_t prefix = (uint64_t)code >> shift, opcode = (uint64_t)code & low_mask(shift);
  if (!pages[prefix])
    pages[prefix] = arena_new(arena, Page);
  if (opcode >= PAGE_SIZE)
    return;
  const Instruction **entry = &pages[prefix]->entries[opcode];
  pages[prefix]->users[opcode] = instruction;
  if (record_bool(record, "StackBased") && (!*entry || is_preferred(instruction, *entry)))
    *entry = instruction;
}

// Finds an instruction's operand types in the shared list, appending them if they are not there.
static uint32_t find_operand_types(Arena *arena, TextVec *types, const Operands *operands) {
  uint32_t start = 0;
  for (; start + operands->count <= types->count; start++) {
    uint32_t same = 0;
    while (same < operands->count &&
           text_equal(types->items[start + same], operands->items[same].info->operand_type))
      same++;
    if (same == operands->count)
      return start;
  }
  start = types->count;
  vec_each (const Operand, operand, *operands)
    vec_push(arena, types, operand->info->operand_type);
  return start;
}

static void emit_page(Job *job, Page *const *pages, unsigned prefix, TextVec *types) {
  Out *out = job->out;
  out_printf(out, "%sWebAssemblyInstruction InstructionTable%u[] = {\n",
             job->release->webassembly_tables_are_constexpr ? "constexpr " : "", prefix);
  for (unsigned opcode = 0; opcode < PAGE_SIZE; opcode++) {
    const Instruction *entry = pages[prefix]->entries[opcode], *user = pages[prefix]->users[opcode];
    if (entry &&
        (MAX(entry->index, types->count) > UINT16_MAX || entry->operands->count > UINT8_MAX))
      record_error(entry->record, "the opcode or the operands of '%s' do not fit in a table entry",
                   entry->name);
    else if (entry)
      out_printf(out, "  // 0x%x: %s\n  { %u, ET_Instruction, %u, %u  },\n", opcode,
                 entry->asm_string, entry->index, entry->operands->count,
                 find_operand_types(job->arena, types, entry->operands));
    else if (user)
      record_error(user->record, "no instruction with the opcode of '%s' is StackBased",
                   user->name);
    else
      out_printf(out, "  { 0, %s, 0, 0  },\n",
                 !prefix && opcode && pages[opcode] ? "ET_Prefix" : "ET_Unused");
  }
  out_text(out, "};\n\n");
}

static const char head[] = "@if Constexpr\n"
                           "\n"
                           "@end\n"
                           "#include \"MCTargetDesc/WebAssemblyMCTargetDesc.h\"\n"
                           "\n"
                           "@if Constexpr\n"
                           "namespace {\n"
                           "@else\n"
                           "namespace llvm {\n"
                           "\n"
                           "static constexpr int WebAssemblyInstructionTableSize = 256;\n"
                           "\n"
                           "@end\n"
                           "enum EntryType : uint8_t { ET_Unused, ET_Prefix, ET_Instruction };\n"
                           "\n"
                           "struct WebAssemblyInstruction {\n"
                           "  uint16_t Opcode;\n"
                           "  EntryType ET;\n"
                           "  uint8_t NumOperands;\n"
                           "  uint16_t OperandStart;\n"
                           "};\n"
                           "@if Constexpr\n"
                           "} // end anonymous namespace\n"
                           "@end\n"
                           "\n";

static const char prefix_table_head[] =
    "};\n"
    "\n"
    "@if Constexpr\n"
    "\n"
    "constexpr struct {\n"
    "  uint8_t Prefix;\n"
    "  const WebAssemblyInstruction *Table;\n"
    "} PrefixTable[] = {\n"
    "@else\n"
    "struct { uint8_t Prefix; const WebAssemblyInstruction *Table; }\n"
    "PrefixTable[] = {\n"
    "@end\n";

void webassembly_emit_decoder(Job *job) {
  Page *pages[PAGE_SIZE] = {0};
  const Instructions *instructions = target_instructions(job->target);
  vec_each (const Instruction, instruction, *instructions)
    if (record_find(instruction->record, "Inst"))
      place(job->arena, pages, instruction);

  Out *out = job->out;
  bool is_constexpr = job->release->webassembly_tables_are_constexpr;
  out_template(out, head, "Constexpr", is_constexpr ? "1" : "");
  TextVec types = {0};
  for (unsigned prefix = 0; prefix < PAGE_SIZE; prefix++)
    if (pages[prefix])
      emit_page(job, pages, prefix, &types);
  out_printf(out, "%s uint8_t OperandTable[] = {\n", is_constexpr ? "constexpr" : "const");
  vec_each (const char *, type, types)
    out_printf(out, "  %s,\n", *type);
  out_template(out, prefix_table_head, "Constexpr", is_constexpr ? "1" : "");
  for (unsigned prefix = 1; prefix < PAGE_SIZE; prefix++)
    if (pages[prefix])
      out_printf(out, "  { %u, InstructionTable%u },\n", prefix, prefix);
  if (job->release->webassembly_terminates_prefixes)
    out_text(out, "  { 0, nullptr }\n");
  out_text(out, is_constexpr ? "};\n" : "};\n\n} // end namespace llvm\n");
}
