// printAliasInstr with its tables, and the two functions that it calls back.
#include "writer.h"

#include "ctblgen/gen/stable_names.h"
#include "ctblgen/support/text.h"

// In an encoded string a dollar sign is followed by a slot plus one, or by this byte, a slot plus
// one and the number of a print method.
enum { CUSTOM_PRINT_MARK = 0xFF };

typedef struct AliasTables {
  Out opcodes, patterns, conditions, strings; // The rows of each table.
  uint32_t condition_count;
  uint32_t strings_size;
  Table offsets; // From an encoded string to its offset.
  Out text;      // For a comment or an encoded string in the making.
  StableNames names;
  const Release *release;
} AliasTables;

// Encodes the operand that is named after a dollar sign. Returns where the name ends.
static const char *encode_operand(AliasTables *tables, const AliasPattern *pattern, const char *at,
                                  uint32_t *size) {
  bool is_braced = *at == '{';
  const char *name = at + is_braced;
  size_t length = is_braced ? strcspn(name, "}") : script_name_length(name);
  const Alias *alias = pattern->alias;
  const PrintedOperand *operand = alias_pattern_operand(pattern, name, length);
  if (!operand) {
    record_warning("misprinted-alias", alias->record,
                   "the alias \"%s\" has $%.*s, which is not in its result and so prints as the "
                   "first operand; an EmitPriority of 0 keeps an alias from being printed",
                   alias->asm_string, (int)length, name);
    static const PrintedOperand unknown = {.slot = 0, .method = 1};
    operand = &unknown;
  }
  if (operand->slot + 1 >= CUSTOM_PRINT_MARK || operand->method > UINT8_MAX) {
    record_error(alias->record,
                 "the alias \"%s\" is past the limit of 254 operands or 255 print methods",
                 alias->asm_string);
  } else if (operand->method) {
    out_printf(&tables->text, "\\x%02X\\x%02X\\x%02X", CUSTOM_PRINT_MARK, operand->slot + 1,
               operand->method);
    *size += 3;
  } else {
    out_printf(&tables->text, "\\x%02X", operand->slot + 1);
    *size += 1;
  }
  return name + length + (is_braced && name[length]);
}

// Returns the offset of the pattern's string.
static uint32_t add_string(Arena *arena, AliasTables *tables, const AliasPattern *pattern) {
  Out *encoded = &tables->text;
  encoded->length = 0;
  uint32_t size = 1;
  for (const char *at = pattern->text; *at; size++) {
    out_char(encoded, *at);
    if (*at++ == '$')
      at = encode_operand(tables, pattern, at, &size);
  }
  bool added;
  TableEntry *entry = table_insert_text(arena, &tables->offsets, out_string(encoded), &added);
  if (added) {
    entry->value.number = tables->strings_size;
    out_printf(&tables->strings, "    /* %u */ \"%s\\0\"\n", tables->strings_size, entry->key);
    tables->strings_size += size;
  }
  return (uint32_t)entry->value.number;
}

// Like `value_emit`, but it knows that a list in a result can only be bits that came from a dump.
static void emit_result(Out *out, const Release *release, const Value *value) {
  const Dag *dag = value_dag(value);
  if (dag) {
    out_printf(out, "(%s", value_record(dag->op)->name);
    if (dag->name)
      out_printf(out, release->dag_names_print_dollar ? ":$%s" : ":%s", dag->name);
    for (uint32_t i = 0; i < dag->count; i++) {
      out_text(out, i ? ", " : " ");
      emit_result(out, release, dag->items[i].value);
      if (dag->items[i].name)
        out_printf(out, ":$%s", dag->items[i].name);
    }
    out_char(out, ')');
  } else if (value_is_bits(value)) {
    out_text(out, "{ ");
    for (uint32_t i = bits_width(value); i-- > 0;)
      out_printf(out, i ? "%d, " : "%d", bits_at(value, i).kind == BIT_ONE);
    out_text(out, " }");
  } else {
    value_emit(out, value);
  }
}

static void add_pattern(Arena *arena, AliasTables *tables, const AliasPattern *pattern) {
  const Alias *alias = pattern->alias;
  tables->text.length = 0;
  emit_result(&tables->text, tables->release, &alias->result->value);
  const char *result = out_string(&tables->text);
  out_printf(&tables->conditions, "    // %s - %u\n%s", stable_name(&tables->names, result),
             tables->condition_count, pattern->conditions);
  out_printf(&tables->patterns, "    {%u, %u, %u, %u },\n", add_string(arena, tables, pattern),
             tables->condition_count, alias->instruction->operands->slot_count,
             pattern->condition_count);
  tables->condition_count += pattern->condition_count;
}

static void fill_tables(Writer *writer, const AliasPatterns *patterns) {
  Arena *arena = writer->arena;
  Out empty = {.arena = arena};
  AliasTables tables = {empty,
                        empty,
                        empty,
                        empty,
                        .text = empty,
                        .names = {.arena = arena, .enabled = writer->job->stable},
                        .release = writer->job->release};
  const AliasPattern *all = patterns->all.items;
  for (uint32_t first = 0, end = 0; first < patterns->all.count; first = end) {
    out_printf(&tables.patterns, "    // %s - %u\n", all[first].opcode, first);
    while (end < patterns->all.count &&
           all[end].alias->instruction == all[first].alias->instruction)
      add_pattern(arena, &tables, &all[end++]);
    out_printf(&tables.opcodes, "    {%s, %u, %u },\n", all[first].opcode, first, end - first);
  }
  template_set(&writer->template, "Opcodes", out_string(&tables.opcodes));
  template_set(&writer->template, "Patterns", out_string(&tables.patterns));
  template_set(&writer->template, "Conditions", out_string(&tables.conditions));
  template_set(&writer->template, "Strings", out_string(&tables.strings));
}

static void fill_callbacks(Writer *writer, const AliasPatterns *patterns) {
  Out methods = {.arena = writer->arena}, checks = methods;
  for (uint32_t i = 0; i < patterns->print_methods.entries.count; i++) {
    const Record *def = patterns->print_methods.entries.items[i].value.constant;
    bool takes_address = text_equal(record_text(def, "OperandType"), "OPERAND_PCREL");
    out_printf(&methods, "  case %u:\n    %s(MI, %sOpIdx, %sOS);\n    break;\n", i,
               record_text(def, "PrintMethod"), takes_address ? "Address, " : "",
               writer->passes_subtarget ? "STI, " : "");
  }
  for (uint32_t i = 0; i < patterns->checked_operands.entries.count; i++) {
    const Record *def = patterns->checked_operands.entries.items[i].value.constant;
    out_printf(&checks, "  case %u: {\n%s\n    }\n", i + 1, record_text(def, "MCOperandPredicate"));
  }
  template_set(&writer->template, "Methods", out_string(&methods));
  template_set(&writer->template, "Checks", out_string(&checks));
}

static const char section[] =
    "\n"
    "#ifdef PRINT_ALIAS_INSTR\n"
    "#undef PRINT_ALIAS_INSTR\n"
    "\n"
    "@if Checks\n"
    "static bool @Printer@ValidateMCOperand(const MCOperand &MCOp,\n"
    "                  const MCSubtargetInfo &STI,\n"
    "                  unsigned PredicateIndex);\n"
    "@end\n"
    "bool @Printer@::printAliasInstr(const MCInst *MI, uint64_t Address, "
    "@SubtargetParameter@raw_ostream &OS) {\n"
    "@if !Opcodes\n"
    "  return false;\n"
    "@else\n"
    "  static const PatternsForOpcode OpToPatterns[] = {\n"
    "@Opcodes@"
    "  };\n"
    "\n"
    "  static const AliasPattern Patterns[] = {\n"
    "@Patterns@"
    "  };\n"
    "\n"
    "  static const AliasPatternCond Conds[] = {\n"
    "@Conditions@"
    "  };\n"
    "\n"
    "  static const char AsmStrings[] =\n"
    "@Strings@"
    "  ;\n"
    "\n"
    "#ifndef NDEBUG\n"
    "  static struct SortCheck {\n"
    "    SortCheck(ArrayRef<PatternsForOpcode> OpToPatterns) {\n"
    "      assert(std::is_sorted(\n"
    "                 OpToPatterns.begin(), OpToPatterns.end(),\n"
    "                 [](const PatternsForOpcode &L, const PatternsForOpcode &R) {\n"
    "                   return L.Opcode < R.Opcode;\n"
    "                 }) &&\n"
    "             \"tablegen failed to sort opcode patterns\");\n"
    "    }\n"
    "  } sortCheckVar(OpToPatterns);\n"
    "#endif\n"
    "\n"
    "  AliasMatchingData M {\n"
    "    ArrayRef(OpToPatterns),\n"
    "    ArrayRef(Patterns),\n"
    "    ArrayRef(Conds),\n"
    "    StringRef(AsmStrings, std::size(AsmStrings)),\n"
    "@if Checks\n"
    "    &@Printer@ValidateMCOperand,\n"
    "@else\n"
    "    nullptr,\n"
    "@end\n"
    "  };\n"
    "@if STI\n"
    "  const char *AsmString = matchAliasPatterns(MI, &STI, M);\n"
    "@else\n"
    "  const char *AsmString = matchAliasPatterns(MI, nullptr, M);\n"
    "@end\n"
    "  if (!AsmString) return false;\n"
    "\n"
    "  unsigned I = 0;\n"
    "  while (AsmString[I] != ' ' && AsmString[I] != '\\t' &&\n"
    "         AsmString[I] != '$' && AsmString[I] != '\\0')\n"
    "    ++I;\n"
    "  OS << '\\t' << StringRef(AsmString, I);\n"
    "  if (AsmString[I] != '\\0') {\n"
    "    if (AsmString[I] == ' ' || AsmString[I] == '\\t') {\n"
    "      OS << '\\t';\n"
    "      ++I;\n"
    "    }\n"
    "    do {\n"
    "      if (AsmString[I] == '$') {\n"
    "        ++I;\n"
    "        if (AsmString[I] == (char)0xff) {\n"
    "          ++I;\n"
    "          int OpIdx = AsmString[I++] - 1;\n"
    "          int PrintMethodIdx = AsmString[I++] - 1;\n"
    "          printCustomAliasOperand(MI, Address, OpIdx, PrintMethodIdx, @STI@OS);\n"
    "        } else\n"
    "          printOperand(MI, unsigned(AsmString[I++]) - 1, @STI@OS);\n"
    "      } else {\n"
    "        OS << AsmString[I++];\n"
    "      }\n"
    "    } while (AsmString[I] != '\\0');\n"
    "  }\n"
    "\n"
    "  return true;\n"
    "}\n"
    "\n"
    "void @Printer@::printCustomAliasOperand(\n"
    "         const MCInst *MI, uint64_t Address, unsigned OpIdx,\n"
    "         unsigned PrintMethodIdx,\n"
    "@if STI\n"
    "         const MCSubtargetInfo &STI,\n"
    "@end\n"
    "         raw_ostream &OS) {\n"
    "@if Methods\n"
    "  switch (PrintMethodIdx) {\n"
    "  default:\n"
    "    llvm_unreachable(\"Unknown PrintMethod kind\");\n"
    "    break;\n"
    "@Methods@"
    "  }\n"
    "@else\n"
    "  llvm_unreachable(\"Unknown PrintMethod kind\");\n"
    "@end\n"
    "@end\n"
    "}\n"
    "\n"
    "@if Checks\n"
    "static bool @Printer@ValidateMCOperand(const MCOperand &MCOp,\n"
    "                  const MCSubtargetInfo &STI,\n"
    "                  unsigned PredicateIndex) {\n"
    "  switch (PredicateIndex) {\n"
    "  default:\n"
    "    llvm_unreachable(\"Unknown MCOperandPredicate kind\");\n"
    "    break;\n"
    "@Checks@"
    "  }\n"
    "}\n"
    "\n"
    "@end\n"
    "#endif // PRINT_ALIAS_INSTR\n";

void writer_emit_aliases(Writer *writer, const AliasPatterns *patterns) {
  if (patterns->all.count)
    fill_tables(writer, patterns);
  else
    template_set(&writer->template, "Opcodes", "");
  fill_callbacks(writer, patterns);
  template_emit(&writer->template, section);
}
