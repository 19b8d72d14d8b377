// The members of the C++ class that executes a match table.
#include "ctblgen/gen/match_executor.h"

#include "lines.h"

#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"

static Template make_template(Out *out, const GiTable *table, const char *section) {
  const Release *release = table->target->release;
  Template template = {.out = out, .arena = table->arena};
  template_set(&template, "Section", section);
  template_set(&template, "Class", table->class_name);
  template_set(&template, "Target", target_record(table->target)->name);
  template_set(&template, "ActionResult", release->gi_custom_actions_can_fail ? "bool" : "void");
  template_set_flag(&template, "LeafPredicates", release->gi_has_leaf_predicates);
  // How the encoding macros name their argument before they shift it: by its size, and by whether
  // the shift reaches the upper half of eight bytes.
  bool guards = release->gi_macros_guard_argument;
  template_set(&template, "Of2", guards ? "(Val)" : "(uint16_t)Val");
  template_set(&template, "Of4", guards ? "(Val)" : "(uint32_t)Val");
  template_set(&template, "Low", guards ? "(Val)" : "(uint64_t)Val");
  template_set(&template, "High", guards ? "uint64_t(Val)" : "(uint64_t)Val");
  return template;
}

void emit_gi_predicate_bitset(Out *out, const GiTable *table, const char *section) {
  out_printf(out,
             "#ifdef %s\n"
             "const unsigned MAX_SUBTARGET_PREDICATES = %u;\n"
             "using PredicateBitset = llvm::Bitset<MAX_SUBTARGET_PREDICATES>;\n"
             "#endif // ifdef %s\n\n",
             section, table->features.entries.count + table->modes.entries.count, section);
}

static const char temporaries_decl[] =
    "#ifdef @Section@\n"
    "  mutable MatcherState State;\n"
    "  typedef ComplexRendererFns(@Class@::*ComplexMatcherMemFn)(MachineOperand &) const;\n"
    "  typedef void(@Class@::*CustomRendererFn)(MachineInstrBuilder &, const MachineInstr &, int) "
    "const;\n"
    "  const ExecInfoTy<PredicateBitset, ComplexMatcherMemFn, CustomRendererFn> ExecInfo;\n"
    "  static @Class@::ComplexMatcherMemFn ComplexPredicateFns[];\n"
    "  static @Class@::CustomRendererFn CustomRenderers[];\n"
    "  bool testImmPredicate_I64(unsigned PredicateID, int64_t Imm) const override;\n"
    "  bool testImmPredicate_APInt(unsigned PredicateID, const APInt &Imm) const override;\n"
    "  bool testImmPredicate_APFloat(unsigned PredicateID, const APFloat &Imm) const override;\n"
    "  const uint8_t *getMatchTable() const override;\n"
    "  bool testMIPredicate_MI(unsigned PredicateID, const MachineInstr &MI, const MatcherState "
    "&State) const override;\n"
    "@if LeafPredicates\n"
    "  bool testMOPredicate_MO(unsigned PredicateID, const MachineOperand &MO, const MatcherState "
    "&State) const override;\n"
    "@end\n"
    "  bool testSimplePredicate(unsigned PredicateID) const override;\n"
    "  @ActionResult@ runCustomAction(unsigned FnID, const MatcherState &State, NewMIVector "
    "&OutMIs) const override;\n"
    "@More@"
    "#endif // ifdef @Section@\n\n";

void emit_gi_temporaries_decl(Out *out, const GiTable *table, const char *section,
                              const char *more) {
  Template template = make_template(out, table, section);
  template_set(&template, "More", more);
  template_emit(&template, temporaries_decl);
}

void emit_gi_temporaries_init(Out *out, const GiTable *table, const char *section) {
  uint32_t most = 0;
  vec_each (GiRule *, rule, table->rules)
    most = MAX(most, (*rule)->complex_count);
  out_printf(out,
             "#ifdef %s\n"
             ", State(%u),\n"
             "ExecInfo(TypeObjects, NumTypeObjects, FeatureBitsets, ComplexPredicateFns, "
             "CustomRenderers)\n"
             "#endif // ifdef %s\n\n",
             section, most, section);
}

static const char predicates_decl[] =
    "#ifdef @Section@\n"
    "PredicateBitset AvailableModuleFeatures;\n"
    "mutable PredicateBitset AvailableFunctionFeatures;\n"
    "PredicateBitset getAvailableFeatures() const {\n"
    "  return AvailableModuleFeatures | AvailableFunctionFeatures;\n"
    "}\n"
    "PredicateBitset\n"
    "computeAvailableModuleFeatures(const @Target@Subtarget *Subtarget) const;\n"
    "PredicateBitset\n"
    "computeAvailableFunctionFeatures(const @Target@Subtarget *Subtarget,\n"
    "                                 const MachineFunction *MF) const;\n"
    "void setupGeneratedPerFunctionState(MachineFunction &MF) override;\n"
    "#endif // ifdef @Section@\n";

void emit_gi_predicates_decl(Out *out, const GiTable *table, const char *section) {
  Template template = make_template(out, table, section);
  template_emit(&template, predicates_decl);
}

void emit_gi_predicates_init(Out *out, const char *section) {
  out_template(out,
               "#ifdef @Section@\n"
               "AvailableModuleFeatures(computeAvailableModuleFeatures(&STI)),\n"
               "AvailableFunctionFeatures()\n"
               "#endif // ifdef @Section@\n",
               "Section", section);
}

static void emit_types(Out *out, GiTypes types) {
  out_text(out, "// LLT Objects.\nenum {\n");
  vec_each (const GiType, type, types) {
    out_text(out, "  ");
    emit_gi_type_name(out, *type);
    out_text(out, ",\n");
  }
  out_printf(out,
             "};\n"
             "const static size_t NumTypeObjects = %u;\n"
             "const static LLT TypeObjects[] = {\n",
             types.count);
  vec_each (const GiType, type, types) {
    out_text(out, "  ");
    emit_gi_type_constructor(out, *type);
    out_text(out, ",\n");
  }
  out_text(out, "};\n\n");
}

static void emit_complex_matchers(Out *out, const char *class_name, RecordList matchers) {
  out_text(out, "// ComplexPattern predicates.\nenum {\n  GICP_Invalid,\n");
  vec_each (const Record *const, matcher, matchers)
    out_printf(out, "  GICP_%s,\n", (*matcher)->name);
  out_template(out,
               "};\n"
               "// See constructor for table contents\n\n"
               "@Class@::ComplexMatcherMemFn\n"
               "@Class@::ComplexPredicateFns[] = {\n"
               "  nullptr, // GICP_Invalid\n",
               "Class", class_name);
  vec_each (const Record *const, matcher, matchers)
    out_printf(out, "  &%s::%s, // %s\n", class_name, record_text(*matcher, "MatcherFn"),
               (*matcher)->name);
  out_text(out, "};\n\n");
}

void emit_gi_impl_begin(Out *out, const GiTable *table, const char *section,
                        RecordList complex_matchers, bool needs_type) {
  GiTypes types = gi_known_types(table->arena, table->steps);
  if (needs_type && !types.count)
    vec_push(table->arena, &types, gi_scalar_type(1));
  out_printf(out, "#ifdef %s\n", section);
  emit_types(out, types);
  emit_gi_features(out, table);
  emit_complex_matchers(out, table->class_name, complex_matchers);
}

void emit_gi_indented_code(Out *out, const char *code) {
  for (const char *end; (end = strchr(code, '\n')); code = end + 1) {
    out_bytes(out, code, (size_t)(end - code));
    out_text(out, "\n    ");
  }
  out_text(out, code);
}

typedef struct SubjectForm {
  const char *tag;        // In the names of the enumerators.
  const char *function;   // The member that tests them,
  const char *parameters; // and what it takes after the enumerator.
} SubjectForm;

static const SubjectForm subject_forms[GI_SUBJECT_COUNT] = {
    [GI_SUBJECT_INSN] = {"MI", "testMIPredicate_MI",
                         "const MachineInstr & MI, const MatcherState &State"},
    [GI_SUBJECT_OPERAND] = {"MO", "testMOPredicate_MO",
                            "const MachineOperand & MO, const MatcherState &State"},
    [GI_SUBJECT_I64] = {"I64", "testImmPredicate_I64", "int64_t Imm"},
    [GI_SUBJECT_APFLOAT] = {"APFloat", "testImmPredicate_APFloat", "const APFloat & Imm"},
    [GI_SUBJECT_APINT] = {"APInt", "testImmPredicate_APInt", "const APInt & Imm"},
};

const char *gi_subject_tag(GiSubject subject) {
  return subject_forms[subject].tag;
}

static void emit_case(Out *out, const char *tag, const GiPredicate *predicate) {
  out_printf(out, "  case GICXXPred_%s_Predicate_%s: {\n    ", tag, predicate->name);
  emit_gi_indented_code(out, predicate->code);
  out_char(out, '\n');
  const char *start = predicate->code;
  while (is_space(*start))
    start++;
  if (!text_starts_with(start, "return"))
    out_printf(out, "    llvm_unreachable(\"%s should have returned\");\n", predicate->name);
  out_text(out, "  }\n");
}

static void emit_subject(Out *out, const GiTable *table, const GiPredicates *predicates,
                         GiSubject subject) {
  const SubjectForm *form = &subject_forms[subject];
  const GiPredicateVec all = predicates->of[subject].all;
  if (predicates->comment)
    out_printf(out, "// %s\n", predicates->comment);
  if (all.count) {
    out_text(out, "enum {\n");
    vec_each (const GiPredicate, predicate, all)
      out_printf(out, "  GICXXPred_%s_Predicate_%s%s,\n", form->tag, predicate->name,
                 predicate == all.items ? " = GICXXPred_Invalid + 1" : "");
    out_text(out, "};\n");
  }
  out_printf(out, "bool %s::%s(unsigned PredicateID, %s) const {\n", table->class_name,
             form->function, form->parameters);
  if (predicates->of[subject].declarations)
    out_printf(out, "%s\n", predicates->of[subject].declarations);
  if (all.count) {
    out_text(out, "  switch (PredicateID) {\n");
    vec_each (const GiPredicate, predicate, all)
      emit_case(out, form->tag, predicate);
    out_text(out, "  }\n");
  }
  out_text(out, "  llvm_unreachable(\"Unknown predicate\");\n  return false;\n}\n");
}

void emit_gi_predicates(Out *out, const GiTable *table, const GiPredicates *predicates) {
  emit_subject(out, table, predicates, GI_SUBJECT_INSN);
  if (table->target->release->gi_has_leaf_predicates)
    emit_subject(out, table, predicates, GI_SUBJECT_OPERAND);
  emit_subject(out, table, predicates, GI_SUBJECT_I64);
  emit_subject(out, table, predicates, GI_SUBJECT_APFLOAT);
  emit_subject(out, table, predicates, GI_SUBJECT_APINT);
}

void emit_gi_renderers(Out *out, const GiTable *table, TextVec functions) {
  out_text(out, "// Custom renderers.\nenum {\n  GICR_Invalid,\n");
  vec_each (const char *, function, functions)
    out_printf(out, "  GICR_%s,\n", *function);
  out_template(out,
               "};\n"
               "@Class@::CustomRendererFn\n"
               "@Class@::CustomRenderers[] = {\n"
               "  nullptr, // GICR_Invalid\n",
               "Class", table->class_name);
  vec_each (const char *, function, functions)
    out_printf(out, "  &%s::%s,\n", table->class_name, *function);
  out_text(out, "};\n\n");
}

static const char table_begin[] =
    "#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__\n"
    "#define GIMT_Encode2(Val) uint8_t(Val), uint8_t(@Of2@ >> 8)\n"
    "#define GIMT_Encode4(Val) uint8_t(Val), uint8_t(@Of4@ >> 8), uint8_t(@Of4@ >> 16), "
    "uint8_t(@Of4@ >> 24)\n"
    "#define GIMT_Encode8(Val) uint8_t(Val), uint8_t(@Low@ >> 8), uint8_t(@Low@ >> 16), "
    "uint8_t(@Low@ >> 24),  uint8_t(@High@ >> 32), uint8_t(@High@ >> 40), uint8_t(@High@ >> 48), "
    "uint8_t(@High@ >> 56)\n"
    "#else\n"
    "#define GIMT_Encode2(Val) uint8_t(@Of2@ >> 8), uint8_t(Val)\n"
    "#define GIMT_Encode4(Val) uint8_t(@Of4@ >> 24), uint8_t(@Of4@ >> 16), uint8_t(@Of4@ >> 8), "
    "uint8_t(Val)\n"
    "#define GIMT_Encode8(Val) uint8_t(@High@ >> 56), uint8_t(@High@ >> 48), "
    "uint8_t(@High@ >> 40), uint8_t(@High@ >> 32),  uint8_t(@Low@ >> 24), uint8_t(@Low@ >> 16), "
    "uint8_t(@Low@ >> 8), uint8_t(Val)\n"
    "#endif\n"
    "const uint8_t *@Class@::getMatchTable() const {\n"
    "  constexpr static uint8_t MatchTable0[] = {\n";

static const char table_end[] = "  return MatchTable0;\n"
                                "}\n"
                                "#undef GIMT_Encode2\n"
                                "#undef GIMT_Encode4\n"
                                "#undef GIMT_Encode8\n"
                                "\n"
                                "#endif // ifdef @Section@\n\n";

void emit_gi_impl_end(Out *out, GiTable *table, const char *section) {
  Template template = make_template(out, table, section);
  gi_table_arrange(table);
  template_emit(&template, table_begin);
  emit_gi_tree(out, table);
  template_emit(&template, table_end);
}
