// convertToMCInst and its tables. A conversion is a row of converters, each of which adds to the
// MCInst from one parsed operand, a tie or a constant. Both are known by their enumerators.
//
//   // Convert__Reg1_0__Tie0_1_1__imm_95_1
//   { CVT_95_Reg, 1, CVT_Tied, Tie0_1_1, CVT_imm_95_1, 0, CVT_Done },
//
// This row adds parsed operand 1 as a register, a copy of the MCInst's operand 0, and the number 1.
#include "matcher.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// The table of conversions holds converters and ties as bytes.
enum { BYTE_VALUES = 256 };

typedef struct Conversions {
  AsmMatcher *matcher;
  const Entry *entry; // The one being converted.
  Table converters;   // The keys are their enumerators, in order.
  Table conversions;  // Likewise.
  Map ties;           // The keys are the three bytes of each tie.
  Out rows;           // Of ConversionTable.
  uint32_t row_length;
  Template render; // Writes the cases of convertToMCInst.
  Out map_cases;   // The cases of convertToMapAndConstraints.
  Out name, row;   // Of the current conversion.
} Conversions;

static void check_room(const Conversions *all, uint32_t count, const char *what) {
  if (count == BYTE_VALUES + 1)
    record_fatal(all->entry->def,
                 "with '%s' the assembler needs more than %d %s, the most that its "
                 "conversion table can refer to",
                 all->entry->def->name, BYTE_VALUES, what);
}

// Returns the lasting copy of a converter's enumerator. If it is new, its case has been begun.
static const char *find_converter(Conversions *all, const char *name, bool *added) {
  name = table_insert_text(all->matcher->arena, &all->converters, name, added)->key;
  if (*added) {
    check_room(all, all->converters.entries.count,
               "distinct render methods, converters and constants");
    out_printf(all->render.out, "    case %s:\n", name);
  }
  return name;
}

static void add_map_case(Conversions *all, const char *converter, const char *constraint,
                         const char *advance) {
  out_printf(&all->map_cases,
             "    case %s:\n"
             "      Operands[*(p + 1)]->setMCOperandNum(NumMCOperands);\n"
             "      Operands[*(p + 1)]->setConstraint(\"%s\");\n"
             "      %s;\n"
             "      break;\n",
             converter, constraint, advance);
}

static const char render_case[] =
    "@if Default\n"
    "      if (OptionalOperandsMask[*(p + 1) - 1]) {\n"
    "        @Default@->@Render@(Inst, @Count@);\n"
    "      } else {\n"
    "        static_cast<@Target@Operand &>(*Operands[OpIdx]).@Render@(Inst, @Count@);\n"
    "      }\n"
    "@else\n"
    "      static_cast<@Target@Operand &>(*Operands[OpIdx]).@Render@(Inst, @Count@);\n"
    "@end\n"
    "      break;\n";

static const char *class_converter(Conversions *all, const MatchClass *match, uint32_t slot_count) {
  Arena *arena = all->matcher->arena;
  bool is_register = match->kind == MATCH_REGISTERS, added;
  const char *name =
      text_format(arena, "CVT_%s%s%s", is_register ? "Reg" : match->render_method,
                  match->is_optional ? "_" : "", match->is_optional ? match->default_method : "");
  name = find_converter(all, token_identifier(arena, "", name), &added);
  if (added) {
    template_set(&all->render, "Render", match->render_method);
    template_set(&all->render, "Default",
                 match->is_optional ? text_format(arena, "%s()", match->default_method) : "");
    template_set_number(&all->render, "Count", slot_count);
    template_emit(&all->render, render_case);
    add_map_case(all, name, is_register ? "r" : "m",
                 text_format(arena, "NumMCOperands += %u", slot_count));
  }
  return name;
}

static void convert_word(Conversions *all, const Source *source) {
  MatchClass *match = all->entry->form->words.items[source->word];
  if (!match->converter)
    match->converter = class_converter(all, match, source->slot_count);
  unsigned word = (unsigned)source->word;
  out_printf(&all->name, "__%s%u_%u", match->kind == MATCH_REGISTERS ? "Reg" : match->short_name,
             source->slot_count, word);
  out_printf(&all->row, "%s, %u, ", match->converter, word + all->matcher->mnemonic_first);
}

static void emit_tie(Out *out, const char *format, uint32_t tie) {
  out_printf(out, format, tie >> 16, tie >> 8 & UINT8_MAX, tie & UINT8_MAX);
}

#define TIE_NAME "Tie%u_%u_%u"

static void convert_tie(Conversions *all, const Source *source) {
  uint32_t tie = (uint8_t)source->slot;
  for (size_t i = 0; i < COUNT_OF(source->same_words); i++)
    tie = tie << 8 | (uint8_t)(source->same_words[i] + all->matcher->mnemonic_first);
  map_insert(all->matcher->arena, &all->ties, tie, NULL);
  check_room(all, all->ties.entries.count, "distinct ties between operands");
  emit_tie(&all->name, "__" TIE_NAME, tie);
  emit_tie(&all->row, "CVT_Tied, " TIE_NAME ", ", tie);
}

static void convert_constant(Conversions *all, const Source *source) {
  Arena *arena = all->matcher->arena;
  bool is_number = source->kind == SOURCE_NUMBER, added;
  uint64_t magnitude = source->number < 0 ? -(uint64_t)source->number : (uint64_t)source->number;
  size_t start = all->row.length;
  if (is_number)
    out_printf(&all->row, "CVT_imm_95_%s%llu", source->number < 0 ? "_MINUS_" : "",
               (unsigned long long)magnitude);
  else
    out_printf(&all->row, "CVT_reg%s", source->reg ? source->reg->name : "0");
  const char *name = find_converter(all, out_string(&all->row) + start, &added);
  out_text(&all->row, ", 0, ");
  out_printf(&all->name, "__%s", name + strlen("CVT_"));
  if (!added)
    return;
  const char *value = source->reg ? record_qualified_name(arena, source->reg)
                                  : text_format(arena, "%lld", (long long)source->number);
  out_printf(all->render.out, "      Inst.addOperand(MCOperand::create%s(%s));\n      break;\n",
             is_number ? "Imm" : "Reg", value);
  add_map_case(all, name, is_number ? "" : "m", "++NumMCOperands");
}

// Returns the lasting copy of the current conversion's enumerator, and adds its row if it is new.
static const char *finish_conversion(Conversions *all) {
  bool added;
  const char *name =
      table_insert(all->matcher->arena, &all->conversions, all->name.data, all->name.length, &added)
          ->key;
  if (added)
    out_printf(&all->rows, "  // %s\n  { %sCVT_Done },\n", name, out_string(&all->row));
  all->name.length = all->row.length = 0;
  return name;
}

static const char *convert_form(Conversions *all, const Form *form) {
  out_text(&all->name, form->sources.count ? "Convert" : "Convert_NoOperands");
  all->row_length = MAX(all->row_length, 2 * form->sources.count + 1);
  vec_each (Source, source, form->sources) {
    if (source->kind == SOURCE_WORD)
      convert_word(all, source);
    else if (source->kind == SOURCE_TIED)
      convert_tie(all, source);
    else
      convert_constant(all, source);
  }
  return finish_conversion(all);
}

static const char *convert_by_function(Conversions *all, const char *function) {
  out_printf(&all->name, "ConvertCustom_%s", function);
  if (!table_find(&all->conversions, all->name.data, all->name.length)) {
    bool added;
    const char *name = token_identifier(all->matcher->arena, "CVT_", function);
    out_printf(&all->row, "%s, 0, ", find_converter(all, name, &added));
    if (!added)
      record_fatal(all->entry->def, "the AsmMatchConverter '%s' would be named %s, which is taken",
                   function, name);
    out_printf(all->render.out, "      %s(Inst, Operands);\n      break;\n", function);
  }
  return finish_conversion(all);
}

static void emit_ties(const Conversions *all) {
  Out *out = all->matcher->out;
  IndexVec ties = {0};
  vec_each (MapEntry, tie, all->ties.entries)
    vec_push(all->matcher->arena, &ties, (uint32_t)tie->key);
  if (!ties.count) {
    out_text(out,
             "static const uint8_t TiedAsmOperandTable[][3] = { /* empty  */ {0, 0, 0} };\n\n");
    return;
  }
  sort_indices(ties.items, ties.count);
  out_text(out, "enum {\n");
  vec_each (uint32_t, tie, ties)
    emit_tie(out, "  " TIE_NAME ",\n", *tie);
  out_text(out, "};\n\nstatic const uint8_t TiedAsmOperandTable[][3] = {\n");
  vec_each (uint32_t, tie, ties) {
    emit_tie(out, "  /* " TIE_NAME " */ ", *tie);
    emit_tie(out, "{ %u, %u, %u },\n", *tie);
  }
  out_text(out, "};\n\n");
}

static void emit_enumeration(Out *out, const char *name, const Table *items, const char *last) {
  out_printf(out, "enum %s {\n", name);
  vec_each (TableEntry, item, items->entries)
    out_printf(out, "  %s,\n", item->key);
  out_printf(out, "  %s\n};\n\n", last);
}

static const char functions[] =
    "@if Optional\n"
    "void @Parser@::\n"
    "convertToMCInst(unsigned Kind, MCInst &Inst, unsigned Opcode,\n"
    "                const OperandVector &Operands,\n"
    "@if SharedOffsets\n"
    "                const SmallBitVector &OptionalOperandsMask,\n"
    "                ArrayRef<unsigned> DefaultsOffset) {\n"
    "@else\n"
    "                const SmallBitVector &OptionalOperandsMask) {\n"
    "@end\n"
    "@else\n"
    "void @Parser@::\n"
    "convertToMCInst(unsigned Kind, MCInst &Inst, unsigned Opcode,\n"
    "                const OperandVector &Operands) {\n"
    "@end\n"
    "  assert(Kind < CVT_NUM_SIGNATURES && \"Invalid signature!\");\n"
    "  const uint8_t *Converter = ConversionTable[Kind];\n"
    "@if !SharedOffsets\n"
    "@if Optional\n"
    "  unsigned DefaultsOffset[@OffsetCount@] = { 0 };\n"
    "  assert(OptionalOperandsMask.size() == @MostOperands@);\n"
    "  for (unsigned i = 0, NumDefaults = 0; i < @MostOperands@; ++i) {\n"
    "    DefaultsOffset[i + 1] = NumDefaults;\n"
    "    NumDefaults += (OptionalOperandsMask[i] ? 1 : 0);\n"
    "  }\n"
    "@end\n"
    "  unsigned OpIdx;\n"
    "@end\n"
    "  Inst.setOpcode(Opcode);\n"
    "  for (const uint8_t *p = Converter; *p; p += 2) {\n"
    "@if Optional\n"
    "    @IndexType@OpIdx = *(p + 1) - DefaultsOffset[*(p + 1)];\n"
    "@else\n"
    "    @IndexType@OpIdx = *(p + 1);\n"
    "@end\n"
    "    switch (*p) {\n"
    "    default: llvm_unreachable(\"invalid conversion entry!\");\n"
    "    case CVT_Reg:\n"
    "      static_cast<@Target@Operand &>(*Operands[OpIdx]).addRegOperands(Inst, 1);\n"
    "      break;\n"
    "    case CVT_Tied: {\n"
    "      assert(@TieIndex@ < (size_t)(std::end(TiedAsmOperandTable) -\n"
    "                              std::begin(TiedAsmOperandTable)) &&\n"
    "             \"Tied operand not found\");\n"
    "      unsigned TiedResOpnd = TiedAsmOperandTable[@TieIndex@][0];\n"
    "      if (TiedResOpnd != (uint8_t)-1)\n"
    "        Inst.addOperand(Inst.getOperand(TiedResOpnd));\n"
    "      break;\n"
    "    }\n"
    "@RenderCases@"
    "    }\n"
    "  }\n"
    "}\n"
    "\n"
    "void @Parser@::\n"
    "convertToMapAndConstraints(unsigned Kind,\n"
    "                           const OperandVector &Operands) {\n"
    "  assert(Kind < CVT_NUM_SIGNATURES && \"Invalid signature!\");\n"
    "  unsigned NumMCOperands = 0;\n"
    "  const uint8_t *Converter = ConversionTable[Kind];\n"
    "  for (const uint8_t *p = Converter; *p; p += 2) {\n"
    "    switch (*p) {\n"
    "    default: llvm_unreachable(\"invalid conversion entry!\");\n"
    "    case CVT_Reg:\n"
    "      Operands[*(p + 1)]->setMCOperandNum(NumMCOperands);\n"
    "      Operands[*(p + 1)]->setConstraint(\"r\");\n"
    "      ++NumMCOperands;\n"
    "      break;\n"
    "    case CVT_Tied:\n"
    "      ++NumMCOperands;\n"
    "      break;\n"
    "@MapCases@"
    "    }\n"
    "  }\n"
    "}\n"
    "\n";

uint32_t matcher_emit_conversions(AsmMatcher *matcher) {
  Arena *arena = matcher->arena;
  Out empty = {.arena = arena}, render_cases = empty;
  Conversions all = {matcher,
                     .rows = empty,
                     .row_length = 2,
                     .render = {&render_cases, arena},
                     .map_cases = empty,
                     .name = empty,
                     .row = empty};
  template_set(&all.render, "Target", matcher->target_name);
  table_insert_text(arena, &all.converters, "CVT_Done", NULL);
  table_insert_text(arena, &all.converters, "CVT_Reg", NULL);
  table_insert_text(arena, &all.converters, "CVT_Tied", NULL);
  vec_each (Entry *, item, matcher->entries) {
    Entry *entry = *item;
    all.entry = entry;
    if (!*entry->custom_converter && !entry->form->conversion)
      entry->form->conversion = convert_form(&all, entry->form);
    entry->conversion = *entry->custom_converter
                            ? convert_by_function(&all, entry->custom_converter)
                            : entry->form->conversion;
  }

  Out *out = matcher->out;
  emit_ties(&all);
  out_text(out, "namespace {\n");
  emit_enumeration(out, "OperatorConversionKind", &all.converters, "CVT_NUM_CONVERTERS");
  emit_enumeration(out, "InstructionConversionKind", &all.conversions, "CVT_NUM_SIGNATURES");
  out_printf(out,
             "} // end anonymous namespace\n\n"
             "static const uint8_t ConversionTable[CVT_NUM_SIGNATURES][%u] = {\n%s};\n\n",
             all.row_length, out_string(&all.rows));
  bool shares_offsets = matcher->job->release->matcher_shares_default_offsets;
  template_set(&matcher->template, "IndexType", shares_offsets ? "unsigned " : "");
  template_set(&matcher->template, "TieIndex", shares_offsets ? "*(p + 1)" : "OpIdx");
  template_set(&matcher->template, "RenderCases", out_string(&render_cases));
  template_set(&matcher->template, "MapCases", out_string(&all.map_cases));
  template_emit(&matcher->template, functions);
  return all.conversions.entries.count;
}
