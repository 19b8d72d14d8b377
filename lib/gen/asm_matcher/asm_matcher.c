// -gen-asm-matcher: the tables and functions that turn parsed operands into an MCInst.
#include "matcher.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/support/text.h"

static const char declarations[] =
    "\n"
    "#ifdef GET_ASSEMBLER_HEADER\n"
    "#undef GET_ASSEMBLER_HEADER\n"
    "  // This should be included into the middle of the declaration of\n"
    "  // your subclasses implementation of MCTargetAsmParser.\n"
    "  FeatureBitset ComputeAvailableFeatures(const FeatureBitset &FB) const;\n"
    "@if Optional\n"
    "  void convertToMCInst(unsigned Kind, MCInst &Inst, unsigned Opcode,\n"
    "                       const OperandVector &Operands,\n"
    "@if SharedOffsets\n"
    "                       const SmallBitVector &OptionalOperandsMask,\n"
    "                       ArrayRef<unsigned> DefaultsOffset);\n"
    "@else\n"
    "                       const SmallBitVector &OptionalOperandsMask);\n"
    "@end\n"
    "@else\n"
    "  void convertToMCInst(unsigned Kind, MCInst &Inst, unsigned Opcode,\n"
    "                       const OperandVector &Operands);\n"
    "@end\n"
    "  void convertToMapAndConstraints(unsigned Kind,\n"
    "                           const OperandVector &Operands) override;\n"
    "  unsigned MatchInstructionImpl(const OperandVector &Operands,\n"
    "                                MCInst &Inst,\n"
    "@if NearMisses\n"
    "                                SmallVectorImpl<NearMissInfo> *NearMisses,\n"
    "@else\n"
    "                                uint64_t &ErrorInfo,\n"
    "                                FeatureBitset &MissingFeatures,\n"
    "@end\n"
    "                                bool matchingInlineAsm,\n"
    "                                unsigned VariantID = 0);\n"
    "@if !NearMisses\n"
    "  unsigned MatchInstructionImpl(const OperandVector &Operands,\n"
    "                                MCInst &Inst,\n"
    "                                uint64_t &ErrorInfo,\n"
    "                                bool matchingInlineAsm,\n"
    "                                unsigned VariantID = 0) {\n"
    "    FeatureBitset MissingFeatures;\n"
    "    return MatchInstructionImpl(Operands, Inst, ErrorInfo, MissingFeatures,\n"
    "                                matchingInlineAsm, VariantID);\n"
    "  }\n"
    "\n"
    "@end\n"
    "@if CustomParsers\n"
    "  ParseStatus MatchOperandParserImpl(\n"
    "    OperandVector &Operands,\n"
    "    StringRef Mnemonic,\n"
    "    bool ParseForAllFeatures = false);\n"
    "  ParseStatus tryCustomParseOperand(\n"
    "    OperandVector &Operands,\n"
    "    unsigned MCK);\n"
    "\n"
    "@end\n"
    "#endif // GET_ASSEMBLER_HEADER\n"
    "\n";

static const char tied_operand_check[] =
    "static bool checkAsmTiedOperandConstraints(const @Parser@&AsmParser,\n"
    "@if SharedOffsets\n"
    "                               unsigned Kind, const OperandVector &Operands,\n"
    "@else\n"
    "                               unsigned Kind,\n"
    "                               const OperandVector &Operands,\n"
    "@end\n"
    "@if PassesOffsets\n"
    "                               ArrayRef<unsigned> DefaultsOffset,\n"
    "@end\n"
    "                               uint64_t &ErrorInfo) {\n"
    "  assert(Kind < CVT_NUM_SIGNATURES && \"Invalid signature!\");\n"
    "  const uint8_t *Converter = ConversionTable[Kind];\n"
    "  for (const uint8_t *p = Converter; *p; p += 2) {\n"
    "    switch (*p) {\n"
    "    case CVT_Tied: {\n"
    "      unsigned OpIdx = *(p + 1);\n"
    "      assert(OpIdx < (size_t)(std::end(TiedAsmOperandTable) -\n"
    "                              std::begin(TiedAsmOperandTable)) &&\n"
    "             \"Tied operand not found\");\n"
    "      unsigned OpndNum1 = TiedAsmOperandTable[OpIdx][1];\n"
    "      unsigned OpndNum2 = TiedAsmOperandTable[OpIdx][2];\n"
    "@if PassesOffsets\n"
    "      OpndNum1 = OpndNum1 - DefaultsOffset[OpndNum1];\n"
    "      OpndNum2 = OpndNum2 - DefaultsOffset[OpndNum2];\n"
    "@end\n"
    "      if (OpndNum1 != OpndNum2) {\n"
    "        auto &SrcOp1 = Operands[OpndNum1];\n"
    "        auto &SrcOp2 = Operands[OpndNum2];\n"
    "        if (!AsmParser.areEqualRegs(*SrcOp1, *SrcOp2)) {\n"
    "          ErrorInfo = OpndNum2;\n"
    "          return false;\n"
    "        }\n"
    "      }\n"
    "      break;\n"
    "    }\n"
    "    default:\n"
    "      break;\n"
    "    }\n"
    "  }\n"
    "  return true;\n"
    "}\n"
    "\n";

static const char find_table[] = "  // Find the appropriate table for this asm variant.\n"
                                 "  const MatchEntry *Start, *End;\n"
                                 "  switch (VariantID) {\n"
                                 "  default: llvm_unreachable(\"invalid variant!\");\n"
                                 "@VariantCases@"
                                 "  }\n";

static const char search_table[] =
    "  // Search the table.\n"
    "@if MnemonicFirst\n"
    "  auto MnemonicRange = std::equal_range(Start, End, Mnemonic, LessOpcode());\n"
    "\n"
    "@else\n"
    "  auto MnemonicRange = std::@Pair@(Start, End);\n"
    "  unsigned SIndex = Mnemonic.empty() ? 0 : 1;\n"
    "  if (!Mnemonic.empty())\n"
    "    MnemonicRange = std::equal_range(Start, End, Mnemonic.lower(), LessOpcode());\n"
    "\n"
    "@end\n";

static const char spell_checker[] =
    "static std::string @Target@MnemonicSpellCheck(StringRef S, const FeatureBitset &FBS, "
    "unsigned VariantID) {\n"
    "@if !VariantCases\n"
    "  return \"\";"
    "@else\n"
    "  const unsigned MaxEditDist = 2;\n"
    "  std::vector<StringRef> Candidates;\n"
    "  StringRef Prev = \"\";\n"
    "\n"
    "@FindTable@"
    "\n"
    "  for (auto I = Start; I < End; I++) {\n"
    "    // Ignore unsupported instructions.\n"
    "    const FeatureBitset &RequiredFeatures = FeatureBitsets[I->RequiredFeaturesIdx];\n"
    "    if ((FBS & RequiredFeatures) != RequiredFeatures)\n"
    "      continue;\n"
    "\n"
    "    StringRef T = I->getMnemonic();\n"
    "    // Avoid recomputing the edit distance for the same string.\n"
    "    if (@SameMnemonic@)\n"
    "      continue;\n"
    "\n"
    "    Prev = T;\n"
    "    unsigned Dist = S.edit_distance(T, false, MaxEditDist);\n"
    "    if (Dist <= MaxEditDist)\n"
    "      Candidates.push_back(T);\n"
    "  }\n"
    "\n"
    "  if (Candidates.empty())\n"
    "    return \"\";\n"
    "\n"
    "  std::string Res = \", did you mean: \";\n"
    "  unsigned i = 0;\n"
    "  for (; i < Candidates.size() - 1; i++)\n"
    "    Res += Candidates[i].str() + \", \";\n"
    "  return Res + Candidates[i].str() + \"?\";\n"
    "@end\n"
    "}\n"
    "\n";

static const char mnemonic_checker[] =
    "static bool @Target@CheckMnemonic(StringRef Mnemonic,\n"
    "                                const FeatureBitset &AvailableFeatures,\n"
    "                                unsigned VariantID) {\n"
    "@if !VariantCases\n"
    "  return false;\n"
    "@else\n"
    "@if MnemonicAliases\n"
    "  // Process all MnemonicAliases to remap the mnemonic.\n"
    "  applyMnemonicAliases(Mnemonic, AvailableFeatures, VariantID);\n"
    "\n"
    "@end\n"
    "@FindTable@"
    "\n"
    "@SearchTable@"
    "  if (MnemonicRange.first == MnemonicRange.second)\n"
    "    return false;\n"
    "\n"
    "  for (const MatchEntry *it = MnemonicRange.first, *ie = MnemonicRange.second;\n"
    "       it != ie; ++it) {\n"
    "    const FeatureBitset &RequiredFeatures =\n"
    "      FeatureBitsets[it->RequiredFeaturesIdx];\n"
    "    if ((AvailableFeatures & RequiredFeatures) == RequiredFeatures)\n"
    "      return true;\n"
    "  }\n"
    "  return false;\n"
    "@end\n"
    "}\n"
    "\n";

static AsmMatcher analyse(Job *job) {
  const Record *parser = target_asm_parser(job->target, job_number(job, "asmparsernum"));
  AsmMatcher matcher = {
      .job = job,
      .arena = job->arena,
      .out = job->out,
      .template = {.out = job->out, .arena = job->arena},
      .parser = parser,
      .target_name = target_record(job->target)->name,
      .mnemonic_first = record_bool(parser, "HasMnemonicFirst"),
      .near_misses = record_bool(parser, "ReportMultipleNearMisses"),
      .instructions = target_instructions(job->target),
      .registers = target_registers(job->target),
      .predicates = asm_predicates_create(job),
  };
  RecordList variants = target_asm_parser_variants(job->target);
  for (uint32_t i = 0; i < variants.count; i++)
    vec_push(job->arena, &matcher.variants, parser_variant_read(variants.items[i]));
  matcher_declare_register_sets(&matcher);
  match_classes_declare(&matcher);
  matcher_collect_entries(&matcher);
  matcher_complete_register_sets(&matcher);
  match_classes_sort(&matcher);
  matcher_sort_entries(&matcher);
  return matcher;
}

// Sets the keys that several templates use.
static void set_keys(AsmMatcher *matcher, const char *parser_class) {
  Template *template = &matcher->template;
  bool has_optional = false;
  vec_each (MatchClass *, match, matcher->classes)
    has_optional |= (*match)->is_optional;
  Out cases = {.arena = matcher->arena};
  for (uint32_t i = 0; i < matcher->variants.count; i++)
    out_printf(
        &cases,
        "  case %d: Start = std::begin(MatchTable%u); End = std::end(MatchTable%u); break;\n",
        matcher->variants.items[i].number, i, i);
  template_set(template, "Target", matcher->target_name);
  template_set(template, "Parser", parser_class);
  template_set(template, "VariantCases", out_string(&cases));
  template_set_flag(template, "Optional", has_optional);
  template_set_flag(template, "MnemonicFirst", matcher->mnemonic_first);
  template_set_flag(template, "NearMisses", matcher->near_misses);
  const Release *release = matcher->job->release;
  template_set_flag(template, "PassesSubtarget", release->matcher_passes_subtarget);
  template_set_flag(template, "SharedOffsets", release->matcher_shares_default_offsets);
  template_set_flag(template, "PassesOffsets",
                    has_optional && release->matcher_shares_default_offsets);
  template_set(template, "Offsets", has_optional ? "DefaultsOffset, " : "");
  template_set(template, "Pair", release->matcher_deduces_pairs ? "pair" : "make_pair");
  template_set(template, "SameMnemonic",
               release->matcher_calls_equals ? "T.equals(Prev)" : "T == Prev");
  template_set_number(template, "OffsetCount", matcher->most_words + 1);
  template_set_number(template, "MostOperands", matcher->most_words);
  template_set(template, "FindTable", template_expand(template, find_table));
  template_set(template, "SearchTable", template_expand(template, search_table));
}

static void emit_implementation(AsmMatcher *matcher, const char *parser_class, bool has_parsers) {
  template_set_flag(&matcher->template, "MnemonicAliases", matcher_emit_mnemonic_aliases(matcher));
  uint32_t conversion_count = matcher_emit_conversions(matcher);
  matcher_emit_class_functions(matcher);
  bool is_member = !text_equal(parser_class, matcher->target_name);
  emit_predicate_function(
      matcher->out, matcher->predicates,
      is_member ? text_format(
                      matcher->arena,
                      "FeatureBitset %s::\nComputeAvailableFeatures(const FeatureBitset &FB) const",
                      parser_class)
                : "FeatureBitset ComputeAvailableFeatures(const FeatureBitset &FB)");
  if (!matcher->near_misses)
    template_emit(&matcher->template, tied_operand_check);
  matcher_emit_match_tables(matcher, conversion_count);
  matcher_emit_match_function(matcher);
  if (has_parsers)
    matcher_emit_operand_parsers(matcher);
}

// Ends the section `ended` and begins `begun`; either may be NULL.
static void next_section(Out *out, const char *ended, const char *begun) {
  if (ended)
    out_printf(out, "#endif // %s\n\n", ended);
  if (begun)
    out_printf(out, "\n#ifdef %s\n#undef %s\n\n", begun, begun);
}

static void emit_file(AsmMatcher *matcher) {
  Job *job = matcher->job;
  const char *parser_class = text_format(job->arena, "%s%s", matcher->target_name,
                                         record_text(matcher->parser, "AsmParserClassName"));
  bool has_parsers = matcher_find_parser_rows(matcher);
  set_keys(matcher, parser_class);
  template_set_flag(&matcher->template, "CustomParsers", has_parsers);

  Out *out = job->out;
  emit_banner(out, "Assembly Matcher Source Fragment", job->input_path);
  template_emit(&matcher->template, declarations);
  next_section(out, NULL, "GET_OPERAND_DIAGNOSTIC_TYPES");
  matcher_emit_diagnostic_types(matcher);
  next_section(out, "GET_OPERAND_DIAGNOSTIC_TYPES", "GET_REGISTER_MATCHER");
  emit_predicate_bits(out, matcher->predicates);
  matcher_emit_register_names(matcher);
  next_section(out, "GET_REGISTER_MATCHER", "GET_SUBTARGET_FEATURE_NAME");
  matcher_emit_feature_names(matcher);
  next_section(out, "GET_SUBTARGET_FEATURE_NAME", "GET_MATCHER_IMPLEMENTATION");
  emit_implementation(matcher, parser_class, has_parsers);
  next_section(out, "GET_MATCHER_IMPLEMENTATION", "GET_MNEMONIC_SPELL_CHECKER");
  template_emit(&matcher->template, spell_checker);
  next_section(out, "GET_MNEMONIC_SPELL_CHECKER", "GET_MNEMONIC_CHECKER");
  template_emit(&matcher->template, mnemonic_checker);
  next_section(out, "GET_MNEMONIC_CHECKER", NULL);
}

static void run(Job *job) {
  AsmMatcher matcher = analyse(job);
  emit_file(&matcher);
}

void asm_matcher_check(Job *job, HiddenSyntax *hidden, void *context) {
  AsmMatcher matcher = analyse(job);
  matcher_find_hidden(&matcher, hidden, context);
  emit_file(&matcher);
}

static const Option options[] = {
    {"asmparsernum", OPTION_NUMBER, "0", "Which of the target's AssemblyParsers to generate"},
    {"match-prefix", OPTION_TEXT, "", "Match only the instructions whose names start with this"},
    {0},
};

const Generator asm_matcher_generator = {
    .name = "gen-asm-matcher",
    .help = "Generate the assembler's instruction matcher",
    .run = run,
    .options = options,
    .needs = RECORDS_ORDER,
    .verified = BETWEEN(18, 22),
};
