// Prints the tables of X86's disassembler.
#include "x86.h"

#include "ctblgen/gen/row.h"

static const char *instruction_name(const X86Tables *tables, uint32_t number) {
  const Instruction *instruction = tables->instructions.items[number].instruction;
  return instruction ? instruction->name : "";
}

static void emit_operand_lists(Out *out, const X86Tables *tables) {
  out_printf(out, "static const struct OperandSpecifier x86OperandSets[][%d] = {\n",
             X86_OPERAND_LIMIT);
  for (uint32_t i = 0; i < tables->operand_lists.entries.count; i++) {
    const X86Operand *list = (const X86Operand *)tables->operand_lists.entries.items[i].key;
    out_printf(out, "  { /* %u */\n", i);
    for (const X86Operand *operand = list; operand < list + X86_OPERAND_LIMIT; operand++)
      out_printf(out, "    { ENCODING_%s, TYPE_%s },\n",
                 operand->encoding ? operand->encoding : "NONE",
                 operand->type ? operand->type : "NONE");
    out_text(out, "  },\n");
  }
  out_text(out, "};\n\n");
}

static void emit_instructions(Out *out, const X86Tables *tables) {
  out_printf(out,
             "static const struct InstructionSpecifier x86DisassemblerInstrSpecifiers[%u] = {\n",
             tables->instructions.count);
  for (uint32_t i = 0; i < tables->instructions.count; i++)
    out_printf(out, "  { /* %u */\n    %u,\n    /* %s */\n  },\n", i,
               tables->instructions.items[i].operand_list, instruction_name(tables, i));
  out_text(out, "};\n\n");
}

static void emit_contexts(Out *out, const X86Contexts *contexts) {
  out_printf(out, "static const uint8_t x86DisassemblerContexts[%u] = {\n",
             contexts->attribute_limit);
  for (unsigned attributes = 0; attributes < contexts->attribute_limit; attributes++) {
    char *at = PUT_LITERAL(row_begin(out), "  ");
    at = stpcpy(at, contexts->all.items[x86_context_of_bytes(contexts, attributes)].name);
    at = put_number(PUT_LITERAL(at, ", // "), attributes);
    row_end(out, PUT_LITERAL(at, "\n"));
  }
  out_text(out, "};\n\n");
}

static void emit_entries(Out *out, const X86Tables *tables) {
  out_text(out, "static const InstrUID modRMTable[] = {\n/*EmptyTable*/\n  0x0,\n");
  vec_each (const TableEntry, list, tables->entry_lists.entries) {
    const uint16_t *entries = (const uint16_t *)list->key;
    out_printf(out, "/*Table%u*/\n", (unsigned)list->value.number);
    for (size_t i = 0; i < list->size / sizeof *entries; i++)
      out_printf(out, "  0x%x, /*%s*/\n", entries[i], instruction_name(tables, entries[i]));
  }
  out_text(out, "  0x0\n};\n\n");
}

static void emit_page(Out *out, const Decision *page) {
  static const char *const kinds[] = {[DECISION_ONE] = "ONEENTRY",
                                      [DECISION_BY_MOD] = "SPLITRM",
                                      [DECISION_BY_REG] = "SPLITREG",
                                      [DECISION_BY_CLASS] = "SPLITMISC"};
  out_text(out, " /* struct OpcodeDecision */ {\n");
  for (unsigned opcode = 0; opcode <= UINT8_MAX; opcode++) {
    char *at = PUT_LITERAL(row_begin(out), "  /*0x");
    *at++ = "0123456789abcdef"[opcode / 16];
    *at++ = "0123456789abcdef"[opcode % 16];
    at = PUT_LITERAL(at, "*/{MODRM_");
    // Nearly all decisions are empty.
    if (page[opcode].offset)
      at = put_number(PUT_LITERAL(stpcpy(at, kinds[page[opcode].kind]), ", "), page[opcode].offset);
    else
      at = PUT_LITERAL(at, "ONEENTRY, 0");
    row_end(out, opcode < UINT8_MAX ? PUT_LITERAL(at, "},\n") : PUT_LITERAL(at, "}\n"));
  }
  out_text(out, "  }\n ");
}

static void emit_maps(Out *out, const X86Tables *tables) {
  static const char *const names[X86_MAP_COUNT] = {
      "OneByte", "TwoByte", "ThreeByte38", "ThreeByte3A", "XOP8", "XOP9",
      "XOPA",    "3DNow",   "Map4",        "Map5",        "Map6", "Map7"};
  const Decision **page = tables->pages;
  for (size_t map = 0; map < X86_MAP_COUNT; map++) {
    out_printf(
        out,
        "static const struct ContextDecision x86Disassembler%sOpcodes = {{/* opcodeDecisions */\n",
        names[map]);
    vec_each (const X86Context, context, tables->contexts->all) {
      out_printf(out, " /*%s*/ {", context->name);
      if (*page)
        emit_page(out, *page);
      out_text(out, "},\n");
      page++;
    }
    out_text(out, "}};\n");
  }
  out_text(out, "\n\n");
}

void x86_emit_decoder(Job *job) {
  X86Tables tables = {.contexts = x86_contexts(job->arena, job->release)};
  x86_read_instructions(job, &tables);
  x86_decide(job->arena, &tables);
  if (diag_failed())
    diag_stop();
  emit_operand_lists(job->out, &tables);
  emit_instructions(job->out, &tables);
  emit_contexts(job->out, tables.contexts);
  emit_entries(job->out, &tables);
  emit_maps(job->out, &tables);
}
