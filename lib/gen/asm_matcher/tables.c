// The match tables, and the table that says where custom operand parsers apply.
#include "matcher.h"

#include "ctblgen/gen/c_types.h"
#include "ctblgen/gen/string_table.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// Each mnemonic is stored once, in lower case after a byte with its length.
static void emit_mnemonics(AsmMatcher *matcher) {
  StringTable table = string_table_create(matcher->arena, false);
  if (matcher->job->release->mnemonic_table_starts_with_zero)
    out_char(&table.bytes, 0);
  uint32_t largest = 0;
  for (uint32_t i = 0; i < matcher->entries.count;
       i += matcher->entries.items[i]->key->entry_count) {
    MnemonicKey *key = matcher->entries.items[i]->key;
    size_t length = strlen(key->lower);
    unsigned char counted[1 + UINT8_MAX];
    counted[0] = (unsigned char)length;
    memcpy(counted + 1, key->lower, length);
    largest = key->offset = string_table_add(&table, (const char *)counted, 1 + length);
  }
  out_text(matcher->out, "static const char MnemonicTable[] =\n");
  string_table_emit_literal(matcher->out, &table);
  out_text(matcher->out, ";\n\n");
  template_set(&matcher->template, "OffsetType", smallest_unsigned_type(largest));
}

static void emit_feature_sets(AsmMatcher *matcher) {
  uint32_t count = 0;
  vec_each (const Requirement *, requirement, matcher->predicates->requirements)
    count += (*requirement)->predicates.count > 0;
  template_set(&matcher->template, "FeaturesType", smallest_unsigned_type(count));
  out_text(matcher->out, "// Feature bitsets.\n");
  emit_requirements(matcher->out, matcher->predicates, smallest_unsigned_type(count), "AMFBS", 0);
  out_char(matcher->out, '\n');
}

static const char entry_type[] =
    "namespace {\n"
    "  struct MatchEntry {\n"
    "    @OffsetType@ Mnemonic;\n"
    "    uint16_t Opcode;\n"
    "    @ConversionType@ ConvertFn;\n"
    "    @FeaturesType@ RequiredFeaturesIdx;\n"
    "    @ClassType@ Classes[@MostOperands@];\n"
    "    StringRef getMnemonic() const {\n"
    "      return StringRef(MnemonicTable + Mnemonic + 1,\n"
    "                       MnemonicTable[Mnemonic]);\n"
    "    }\n"
    "  };\n"
    "\n"
    "  // Predicate for searching for an opcode.\n"
    "  struct LessOpcode {\n"
    "    bool operator()(const MatchEntry &LHS, StringRef RHS) {\n"
    "      return LHS.getMnemonic() < RHS;\n"
    "    }\n"
    "    bool operator()(StringRef LHS, const MatchEntry &RHS) {\n"
    "      return LHS < RHS.getMnemonic();\n"
    "    }\n"
    "    bool operator()(const MatchEntry &LHS, const MatchEntry &RHS) {\n"
    "      return LHS.getMnemonic() < RHS.getMnemonic();\n"
    "    }\n"
    "  };\n"
    "} // end anonymous namespace\n"
    "\n";

static void emit_row_start(Out *out, const Entry *entry) {
  out_text(out, "  { ");
  out_unsigned(out, entry->key->offset);
  out_text(out, " /* ");
  out_text(out, entry->mnemonic);
  out_text(out, " */, ");
}

static const char *row_end(Arena *arena, const Form *form) {
  Out text = {.arena = arena};
  out_text(&text, ", { ");
  bool first = true;
  vec_each (MatchClass *, word, form->words) {
    out_separator(&text, &first, ", ");
    out_text(&text, (*word)->name);
  }
  out_text(&text, " }, },\n");
  return out_string(&text);
}

static void emit_row(const AsmMatcher *matcher, const Entry *entry) {
  Out *out = matcher->out;
  if (!entry->form->row_end)
    entry->form->row_end = row_end(matcher->arena, entry->form);
  emit_row_start(out, entry);
  out_text(out, matcher->instructions->name_space);
  out_text(out, "::");
  out_text(out, entry->instruction->name);
  out_text(out, ", ");
  out_text(out, entry->conversion);
  out_text(out, ", AMFBS_");
  out_text(out, entry->requirement->name);
  out_text(out, entry->form->row_end);
}

void matcher_emit_match_tables(AsmMatcher *matcher, uint32_t conversion_count) {
  Template *template = &matcher->template;
  emit_mnemonics(matcher);
  emit_feature_sets(matcher);
  template_set(template, "ConversionType", smallest_unsigned_type(conversion_count));
  uint32_t class_count = matcher->classes.count;
  if (matcher->job->release->matcher_class_type_counts_all)
    class_count += FIRST_CLASS;
  template_set(template, "ClassType", smallest_unsigned_type(class_count));
  template_emit(template, entry_type);
  for (uint32_t i = 0; i < matcher->variants.count; i++) {
    out_printf(matcher->out, "static const MatchEntry MatchTable%u[] = {\n", i);
    for (uint32_t row = 0; row < matcher->entries.count; row++) {
      if (matcher->entries.items[row]->variant == matcher->variants.items[i].number)
        emit_row(matcher, matcher->entries.items[row]);
    }
    out_text(matcher->out, "};\n\n");
  }
}

// The positions in a line at which one class's parser may be needed.
typedef struct ParserUse {
  const MatchClass *match;
  uint32_t mask;
} ParserUse;

enum { MASK_BITS = 32 };

static bool use_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const ParserUse *)a)->match->number < ((const ParserUse *)b)->match->number;
}

// Finds the uses in an entry's form, in the order of their classes, and returns how many there are.
static uint32_t find_uses(const Entry *entry, bool parses_all, ParserUse uses[MASK_BITS]) {
  uint32_t count = 0, optional_count = 0;
  for (uint32_t i = 0; i < entry->form->words.count; i++) {
    const MatchClass *match = entry->form->words.items[i];
    if (parses_all || *match->parser_method) {
      if (i >= MASK_BITS)
        record_fatal(entry->def, "'%s' needs a custom parser for operand %u, past the limit of %d",
                     entry->def->name, i + 1, MASK_BITS);
      uint32_t at = 0;
      while (at < count && uses[at].match != match)
        at++;
      if (at == count)
        uses[count++] = (ParserUse){match};
      // Each optional operand that is left out moves this one forward.
      uses[at].mask |= (uint32_t)(low_mask(optional_count + 1) << (i - optional_count));
    }
    optional_count += match->is_optional;
  }
  sort_unstable(uses, count, sizeof *uses, use_less, NULL);
  return count;
}

// The text of a use in a row. Few are distinct, so `texts` keeps them.
static const char *use_text(Arena *arena, Map *texts, ParserUse use) {
  MapValue *text =
      &map_insert(arena, texts, (uint64_t)use.match->number << 32 | use.mask, NULL)->value;
  if (!text->constant) {
    Out row = {.arena = arena};
    out_printf(&row, "%u /* ", use.mask);
    bool first = true;
    // The comment never lists the highest bit.
    for (unsigned bit = 0; bit < MASK_BITS - 1; bit++) {
      if (use.mask >> bit & 1) {
        out_separator(&row, &first, ", ");
        out_unsigned(&row, bit);
      }
    }
    out_printf(&row, " */, %s, AMFBS_", use.match->name);
    text->constant = out_string(&row);
  }
  return text->constant;
}

bool matcher_find_parser_rows(AsmMatcher *matcher) {
  bool parses_all = record_bool(matcher->parser, "CallCustomParserForAllOperands");
  uint32_t row_count = 0, all_masks = 0;
  Map texts = {0};
  vec_each (Entry *, entry, matcher->entries) {
    Form *form = (*entry)->form;
    ParserUse uses[MASK_BITS];
    uint32_t count = form->has_parser_rows ? 0 : find_uses(*entry, parses_all, uses);
    for (uint32_t i = 0; i < count; i++) {
      all_masks |= uses[i].mask;
      vec_push(matcher->arena, &form->parser_rows, use_text(matcher->arena, &texts, uses[i]));
    }
    form->has_parser_rows = true;
    row_count += form->parser_rows.count;
  }
  template_set(&matcher->template, "MaskType", smallest_unsigned_type(all_masks));
  template_set_number(&matcher->template, "ParserRows", row_count);
  return row_count;
}

static const char parser_table_start[] =
    "namespace {\n"
    "  struct OperandMatchEntry {\n"
    "    @OffsetType@ Mnemonic;\n"
    "    @MaskType@ OperandMask;\n"
    "    @ClassType@ Class;\n"
    "    @FeaturesType@ RequiredFeaturesIdx;\n"
    "\n"
    "    StringRef getMnemonic() const {\n"
    "      return StringRef(MnemonicTable + Mnemonic + 1,\n"
    "                       MnemonicTable[Mnemonic]);\n"
    "    }\n"
    "  };\n"
    "\n"
    "  // Predicate for searching for an opcode.\n"
    "  struct LessOpcodeOperand {\n"
    "    bool operator()(const OperandMatchEntry &LHS, StringRef RHS) {\n"
    "      return LHS.getMnemonic()  < RHS;\n"
    "    }\n"
    "    bool operator()(StringRef LHS, const OperandMatchEntry &RHS) {\n"
    "      return LHS < RHS.getMnemonic();\n"
    "    }\n"
    "    bool operator()(const OperandMatchEntry &LHS, const OperandMatchEntry &RHS) {\n"
    "      return LHS.getMnemonic() < RHS.getMnemonic();\n"
    "    }\n"
    "  };\n"
    "} // end anonymous namespace\n"
    "\n"
    "static const OperandMatchEntry OperandMatchTable[@ParserRows@] = {\n"
    "  /* Operand List Mnemonic, Mask, Operand Class, Features */\n";

static const char parser_functions[] =
    "ParseStatus @Parser@::\n"
    "tryCustomParseOperand(OperandVector &Operands,\n"
    "                      unsigned MCK) {\n"
    "\n"
    "  switch(MCK) {\n"
    "@ParserCases@"
    "  default:\n"
    "    return ParseStatus::NoMatch;\n"
    "  }\n"
    "  return ParseStatus::NoMatch;\n"
    "}\n"
    "\n"
    "ParseStatus @Parser@::\n"
    "MatchOperandParserImpl(OperandVector &Operands,\n"
    "                       StringRef Mnemonic,\n"
    "                       bool ParseForAllFeatures) {\n"
    "  // Get the current feature set.\n"
    "  const FeatureBitset &AvailableFeatures = getAvailableFeatures();\n"
    "\n"
    "  // Get the next operand index.\n"
    "  unsigned NextOpNum = Operands.size()@LessMnemonic@;\n"
    "  // Search the table.\n"
    "@if MnemonicFirst\n"
    "  auto MnemonicRange =\n"
    "    std::equal_range(std::begin(OperandMatchTable), std::end(OperandMatchTable),\n"
    "                     Mnemonic, LessOpcodeOperand());\n"
    "\n"
    "@else\n"
    "  auto MnemonicRange = std::@Pair@(std::begin(OperandMatchTable), "
    "std::end(OperandMatchTable));\n"
    "  if (!Mnemonic.empty())\n"
    "    MnemonicRange =\n"
    "      std::equal_range(std::begin(OperandMatchTable), std::end(OperandMatchTable),\n"
    "                       Mnemonic, LessOpcodeOperand());\n"
    "\n"
    "@end\n"
    "  if (MnemonicRange.first == MnemonicRange.second)\n"
    "    return ParseStatus::NoMatch;\n"
    "\n"
    "  for (const OperandMatchEntry *it = MnemonicRange.first,\n"
    "       *ie = MnemonicRange.second; it != ie; ++it) {\n"
    "    // equal_range guarantees that instruction mnemonic matches.\n"
    "    assert(Mnemonic == it->getMnemonic());\n"
    "\n"
    "    // check if the available features match\n"
    "    const FeatureBitset &RequiredFeatures = FeatureBitsets[it->RequiredFeaturesIdx];\n"
    "    if (!ParseForAllFeatures && (AvailableFeatures & RequiredFeatures) != "
    "RequiredFeatures)\n"
    "      continue;\n"
    "\n"
    "    // check if the operand in question has a custom parser.\n"
    "    if (!(it->OperandMask & (1 << NextOpNum)))\n"
    "      continue;\n"
    "\n"
    "    // call custom parse method to handle the operand\n"
    "    ParseStatus Result = @ParserName@(Operands, it->Class);\n"
    "    if (!Result.isNoMatch())\n"
    "      return Result;\n"
    "  }\n"
    "\n"
    "  // Okay, we had no match.\n"
    "  return ParseStatus::NoMatch;\n"
    "}\n"
    "\n";

void matcher_emit_operand_parsers(AsmMatcher *matcher) {
  Out *out = matcher->out;
  Template *template = &matcher->template;
  template_emit(template, parser_table_start);
  vec_each (Entry *, entry, matcher->entries) {
    vec_each (const char *, row, (*entry)->form->parser_rows) {
      emit_row_start(out, *entry);
      out_text(out, *row);
      out_text(out, (*entry)->requirement->name);
      out_text(out, " },\n");
    }
  }
  out_text(out, "};\n\n");

  Out cases = {.arena = matcher->arena};
  vec_each (MatchClass *, match, matcher->classes)
    if (*(*match)->parser_method)
      out_printf(&cases, "  case %s:\n    return %s(Operands);\n", (*match)->name,
                 (*match)->parser_method);
  const char *method = record_text(matcher->parser, "OperandParserMethod");
  template_set(template, "ParserCases", out_string(&cases));
  template_set(template, "ParserName", *method ? method : "tryCustomParseOperand");
  template_set(template, "LessMnemonic", matcher->mnemonic_first ? " - 1" : "");
  template_emit(template, parser_functions);
}
