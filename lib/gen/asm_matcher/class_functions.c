// The enumeration of match classes, and the functions that classify operands and relate classes.
#include "matcher.h"

#include "ctblgen/gen/stable_names.h"
#include "ctblgen/gen/string_matcher.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/modes.h"
#include "ctblgen/target/register_classes.h"

void matcher_emit_diagnostic_types(AsmMatcher *matcher) {
  TextVec types = {0};
  vec_each (MatchClass *, match, matcher->classes)
    if (*(*match)->diagnostic_type)
      vec_push(matcher->arena, &types, (*match)->diagnostic_type);
  sort_texts(types.items, types.count);
  for (uint32_t i = 0; i < types.count; i++)
    if (!i || !text_equal(types.items[i - 1], types.items[i]))
      out_printf(matcher->out, "  Match_%s,\n", types.items[i]);
  if (types.count)
    out_text(matcher->out, "  END_OPERAND_DIAGNOSTIC_TYPES\n");
}

static void emit_enumeration(const AsmMatcher *matcher) {
  static const char *const markers[] = {[MATCH_TOKEN] = "TOKEN",
                                        [MATCH_REGISTERS] = "REGISTER",
                                        [MATCH_BY_MODE] = "REGCLASS_BY_HWMODE"};
  Out *out = matcher->out;
  out_text(out, "namespace {\n"
                "\n"
                "/// MatchClassKind - The kinds of classes which participate in\n"
                "/// instruction matching.\n"
                "enum MatchClassKind {\n"
                "  InvalidMatchClass = 0,\n"
                "  OptionalMatchClass = 1,\n");
  StableNames names = {.arena = matcher->arena, .enabled = matcher->job->stable};
  const MatchClass *previous = &(MatchClass){MATCH_TOKEN, .name = "OptionalMatchClass"};
  vec_each (MatchClass *, item, matcher->classes) {
    const MatchClass *match = *item;
    if (match->kind != previous->kind)
      out_printf(out, "  MCK_LAST_%s = %s,\n", markers[previous->kind], previous->name);
    previous = match;
    out_printf(out, "  %s, // ", match->name);
    if (match->kind == MATCH_TOKEN)
      out_printf(out, "'%s'\n", match->label);
    else if (match->kind == MATCH_USER)
      out_printf(out, "user defined class '%s'\n", stable_name(&names, match->label));
    else if (match->kind == MATCH_BY_MODE)
      out_text(out, "register class by hwmode\n");
    else if (*match->label)
      out_printf(out, "register class '%s'\n", match->label);
    else
      out_text(out, "derived register class\n");
  }
  out_text(out, "  NumMatchClassKinds\n};\n\n} // end anonymous namespace\n\n");
}

static const char diagnostic_functions[] =
    "@if TextCases\n"
    "static const char *getMatchKindDiag(@Target@AsmParser::@Target@MatchResultTy MatchResult) {\n"
    "  switch (MatchResult) {\n"
    "@TextCases@"
    "  default:\n"
    "    return nullptr;\n"
    "  }\n"
    "}\n"
    "\n"
    "@end\n"
    "static unsigned getDiagKindFromRegisterClass(MatchClassKind RegisterClass) {\n"
    "@if TypeCases\n"
    "  switch (RegisterClass) {\n"
    "@TypeCases@"
    "  default:\n"
    "    return MCTargetAsmParser::Match_InvalidOperand;\n"
    "  }\n"
    "@else\n"
    "  return MCTargetAsmParser::Match_InvalidOperand;\n"
    "@end\n"
    "}\n"
    "\n";

static void emit_diagnostic_functions(AsmMatcher *matcher) {
  Out texts = {.arena = matcher->arena}, types = texts;
  vec_each (MatchClass *, item, matcher->classes) {
    const MatchClass *match = *item;
    if (*match->diagnostic_text)
      out_printf(&texts, "  case %sAsmParser::Match_%s:\n    return \"%s\";\n",
                 matcher->target_name, match->diagnostic_type, match->diagnostic_text);
    if (*match->diagnostic_type && match->kind == MATCH_REGISTERS)
      out_printf(&types, "  case %s:\n    return %sAsmParser::Match_%s;\n", match->name,
                 matcher->target_name, match->diagnostic_type);
  }
  template_set(&matcher->template, "TextCases", out_string(&texts));
  template_set(&matcher->template, "TypeCases", out_string(&types));
  template_emit(&matcher->template, diagnostic_functions);
}

static void emit_token_matcher(const AsmMatcher *matcher) {
  StringCases cases = {0};
  vec_each (MatchClass *, match, matcher->classes)
    if ((*match)->kind == MATCH_TOKEN)
      vec_push(
          matcher->arena, &cases,
          (StringCase){(*match)->label, text_format(matcher->arena, "return %s;", (*match)->name)});
  out_text(matcher->out, "static MatchClassKind matchTokenString(StringRef Name) {\n");
  emit_string_matcher(matcher->out, matcher->arena, "Name", cases, 2);
  out_text(matcher->out, "  return InvalidMatchClass;\n}\n\n");
}

// By class, the rising numbers of all its superclasses, OptionalMatchClass among them.
static IndexVec *find_ancestors(const AsmMatcher *matcher) {
  Arena *arena = matcher->arena;
  const MatchClassVec classes = matcher->classes;
  IndexVec *all = arena_array(arena, IndexVec, classes.count);
  uint32_t words = bitset_words(FIRST_CLASS + classes.count);
  uint64_t *seen = bitset_new(arena, words);
  MatchClassVec pending = {0};
  for (uint32_t i = 0; i < classes.count; i++) {
    MatchClass *match = classes.items[i];
    if (match->is_optional)
      bitset_add(seen, OPTIONAL_CLASS);
    vec_append(arena, &pending, match->supers.items, match->supers.count);
    while (pending.count) {
      const MatchClass *super = pending.items[--pending.count];
      if (super == match || bitset_has(seen, super->number))
        continue;
      bitset_add(seen, super->number);
      if (super->kind != MATCH_REGISTERS)
        vec_append(arena, &pending, super->supers.items, super->supers.count);
    }
    bitset_each (number, seen, words) {
      vec_push(arena, &all[i], number);
      bitset_remove(seen, number);
    }
  }
  return all;
}

static const char *class_name(const AsmMatcher *matcher, uint32_t number) {
  return number == OPTIONAL_CLASS ? "OptionalMatchClass"
                                  : matcher->classes.items[number - FIRST_CLASS]->name;
}

static void emit_subclass_switch(const AsmMatcher *matcher, const IndexVec *ancestors) {
  Out *out = matcher->out;
  bool first = true;
  for (uint32_t i = 0; i < matcher->classes.count; i++) {
    if (!ancestors[i].count)
      continue;
    out_printf(out, "%s\n  case %s:\n",
               first ? "  switch (A) {\n  default:\n    return false;\n" : "",
               matcher->classes.items[i]->name);
    first = false;
    if (ancestors[i].count == 1) {
      out_printf(out, "    return B == %s;\n", class_name(matcher, ancestors[i].items[0]));
      continue;
    }
    out_text(out, "    switch (B) {\n    default: return false;\n");
    vec_each (uint32_t, number, ancestors[i])
      out_printf(out, "    case %s: return true;\n", class_name(matcher, *number));
    out_text(out, "    }\n");
  }
  out_text(out, first ? "  return false;\n" : "  }\n");
}

static const char subclass_table[] = "  [[maybe_unused]] static constexpr struct {\n"
                                     "    uint32_t Offset;\n"
                                     "    uint16_t Start;\n"
                                     "    uint16_t Length;\n"
                                     "  } Table[] = {\n"
                                     "    {0, 0, 0},\n"
                                     "    {0, 0, 0},\n"
                                     "@Spans@"
                                     "  };\n"
                                     "\n"
                                     "@if Bytes\n"
                                     "  static constexpr uint8_t Data[] = {\n"
                                     "@Bytes@"
                                     "  };\n"
                                     "\n"
                                     "  auto &Entry = Table[A];\n"
                                     "  unsigned Idx = B - Entry.Start;\n"
                                     "  if (Idx >= Entry.Length)\n"
                                     "    return false;\n"
                                     "  Idx += Entry.Offset;\n"
                                     "  return (Data[Idx / 8] >> (Idx % 8)) & 1;\n"
                                     "@else\n"
                                     "  return false;\n"
                                     "@end\n";

// Each class has a span of bits, from its first superclass to its last.
static void emit_subclass_table(AsmMatcher *matcher, const IndexVec *ancestors) {
  Out spans = {.arena = matcher->arena}, bytes = spans;
  Vec(uint8_t) data = {0};
  uint32_t offset = 0;
  for (const IndexVec *list = ancestors; list < ancestors + matcher->classes.count; list++) {
    uint32_t start = list->count ? list->items[0] : 0;
    uint32_t length = list->count ? vec_last(*list) + 1 - start : 0;
    out_printf(&spans, "    {%u, %u, %u},\n", offset, start, length);
    vec_each (uint32_t, number, *list) {
      uint32_t bit = offset + *number - start;
      while (data.count <= bit / 8)
        vec_push(matcher->arena, &data, 0);
      data.items[bit / 8] |= (uint8_t)(1 << bit % 8);
    }
    offset += length;
  }
  vec_each (uint8_t, byte, data)
    out_printf(&bytes, "    0x%02X,\n", *byte);
  template_set(&matcher->template, "Spans", out_string(&spans));
  template_set(&matcher->template, "Bytes", out_string(&bytes));
  template_emit(&matcher->template, subclass_table);
}

static void emit_is_subclass(AsmMatcher *matcher) {
  out_text(matcher->out, "/// isSubclass - Compute whether \\p A is a subclass of \\p B.\n"
                         "static bool isSubclass(MatchClassKind A, MatchClassKind B) {\n"
                         "  if (A == B)\n"
                         "    return true;\n"
                         "\n");
  if (matcher->job->release->matcher_class_tables)
    emit_subclass_table(matcher, find_ancestors(matcher));
  else
    emit_subclass_switch(matcher, find_ancestors(matcher));
  out_text(matcher->out, "}\n\n");
}

static const char *user_cases(const AsmMatcher *matcher) {
  Out out = {.arena = matcher->arena};
  bool is_terse = matcher->job->release->matcher_class_tables;
  vec_each (MatchClass *, item, matcher->classes) {
    const MatchClass *match = *item;
    if (match->kind != MATCH_USER)
      continue;
    if (!is_terse)
      out_printf(&out, "  // '%s' class\n", match->short_name);
    out_printf(&out,
               "  case %s: {\n"
               "    DiagnosticPredicate DP(Operand.%s());\n"
               "    if (DP.isMatch())\n"
               "      return MCTargetAsmParser::Match_Success;\n",
               match->name, match->predicate_method);
    if (*match->diagnostic_type)
      out_printf(&out, "    if (DP.isNearMatch())\n      return %sAsmParser::Match_%s;\n",
                 matcher->target_name, match->diagnostic_type);
    out_text(&out, is_terse ? "    break;\n  }\n" : "    break;\n    }\n");
  }
  return out_string(&out);
}

static void emit_mode_choice(AsmMatcher *matcher, Out *out, const ModeSelect *select,
                             uint32_t mode) {
  vec_each (const ModeChoice, choice, *select) {
    if (choice->mode != mode)
      continue;
    const RegisterClass *rc = register_class_of(target_declared_classes(matcher->job->target),
                                                choice->object, select->record);
    out_printf(out, "        %s, // %s\n",
               match_class_of_operand(matcher, rc->def, select->record)->name,
               select->record->name);
    return;
  }
  out_printf(out, "        InvalidMatchClass, // Missing mode entry for %s\n",
             select->record->name);
}

static void set_mode_keys(AsmMatcher *matcher) {
  RecordList defs = records_derived(matcher->job->records, "RegClassByHwMode");
  template_set(&matcher->template, "ModeRows", "");
  if (!defs.count)
    return;
  const Modes *modes = target_modes(matcher->job->target);
  Out rows = {.arena = matcher->arena};
  for (uint32_t mode = 0; mode < modes->count; mode++) {
    out_printf(&rows, "      { // %s\n", modes->items[mode].name);
    for (uint32_t i = 0; i < defs.count; i++) {
      const ModeSelect *select = mode_select_find(modes, defs.items[i]);
      if (!select)
        record_fatal(defs.items[i], "'%s' is not a HwModeSelect", defs.items[i]->name);
      emit_mode_choice(matcher, &rows, select, mode);
    }
    out_text(&rows, "      },\n");
  }
  template_set(&matcher->template, "ModeRows", out_string(&rows));
  template_set_number(&matcher->template, "ModeCount", modes->count);
  template_set_number(&matcher->template, "ChoiceCount", defs.count);
}

static const char *register_rows(const AsmMatcher *matcher) {
  Out out = {.arena = matcher->arena};
  bool is_table = matcher->job->release->matcher_class_tables;
  for (uint32_t i = 0; i < matcher->registers->count; i++) {
    const Register *reg = is_table ? &matcher->registers->items[i] : matcher->oldest_first[i];
    const MatchClass *match = matcher->register_classes[reg->index];
    if (is_table)
      out_printf(&out, "      %s,\n", match ? match->name : "InvalidMatchClass");
    else if (match)
      out_printf(&out, "    case %s::%s: OpKind = %s; break;\n", record_text(reg->def, "Namespace"),
                 reg->name, match->name);
  }
  return out_string(&out);
}

static const char validate_operand[] =
    "@if PassesSubtarget\n"
    "static unsigned validateOperandClass(MCParsedAsmOperand &GOp, MatchClassKind Kind, "
    "const MCSubtargetInfo &STI) {\n"
    "@else\n"
    "static unsigned validateOperandClass(MCParsedAsmOperand &GOp, MatchClassKind Kind) {\n"
    "@end\n"
    "  @Target@Operand &Operand = (@Target@Operand &)GOp;\n"
    "  if (Kind == InvalidMatchClass)\n"
    "    return MCTargetAsmParser::Match_InvalidOperand;\n"
    "\n"
    "  if (Operand.isToken() && Kind <= MCK_LAST_TOKEN)\n"
    "    return isSubclass(matchTokenString(Operand.getToken()), Kind) ?\n"
    "             MCTargetAsmParser::Match_Success :\n"
    "             MCTargetAsmParser::Match_InvalidOperand;\n"
    "\n"
    "  switch (Kind) {\n"
    "  default: break;\n"
    "@UserCases@"
    "  } // end switch (Kind)\n"
    "\n"
    "@if ModeRows\n"
    "  if (Operand.isReg() && Kind > MCK_LAST_REGISTER && Kind <= MCK_LAST_REGCLASS_BY_HWMODE) {\n"
    "    static constexpr MatchClassKind RegClassByHwModeMatchTable[@ModeCount@][@ChoiceCount@] = "
    "{\n"
    "@ModeRows@"
    "    };\n"
    "\n"
    "    static_assert(MCK_LAST_REGCLASS_BY_HWMODE - MCK_LAST_REGISTER == @ChoiceCount@);\n"
    "    const unsigned HwMode = STI.getHwMode(MCSubtargetInfo::HwMode_RegInfo);\n"
    "Kind = RegClassByHwModeMatchTable[HwMode][Kind - (MCK_LAST_REGISTER + 1)];\n"
    "  }\n"
    "\n"
    "@end\n"
    "  if (Operand.isReg()) {\n"
    "@if ClassTables\n"
    "    static constexpr uint16_t Table[@RegisterScope@::NUM_TARGET_REGS] = {\n"
    "      InvalidMatchClass,\n"
    "@RegisterRows@"
    "    };\n"
    "\n"
    "    MCRegister Reg = Operand.getReg();\n"
    "    MatchClassKind OpKind = Reg.isPhysical() ? (MatchClassKind)Table[Reg.id()] : "
    "InvalidMatchClass;\n"
    "@else\n"
    "    MatchClassKind OpKind;\n"
    "    switch (Operand.getReg()@RegisterId@) {\n"
    "    default: OpKind = InvalidMatchClass; break;\n"
    "@RegisterRows@"
    "    }\n"
    "@end\n"
    "    return isSubclass(OpKind, Kind) ? (unsigned)MCTargetAsmParser::Match_Success :\n"
    "                                      getDiagKindFromRegisterClass(Kind);\n"
    "  }\n"
    "\n"
    "  if (Kind > MCK_LAST_TOKEN && Kind <= MCK_LAST_REGISTER)\n"
    "    return getDiagKindFromRegisterClass(Kind);\n"
    "\n"
    "  return MCTargetAsmParser::Match_InvalidOperand;\n"
    "}\n"
    "\n";

static void emit_validate_operand(AsmMatcher *matcher) {
  Template *template = &matcher->template;
  set_mode_keys(matcher);
  template_set(template, "UserCases", user_cases(matcher));
  template_set(template, "RegisterRows", register_rows(matcher));
  template_set(template, "RegisterId",
               matcher->job->release->matcher_uses_mc_register ? ".id()" : "");
  template_set(template, "RegisterScope", matcher->registers->name_space);
  template_set_flag(template, "ClassTables", matcher->job->release->matcher_class_tables);
  template_emit(template, validate_operand);
}

static void emit_class_names(const AsmMatcher *matcher) {
  Out *out = matcher->out;
  out_text(out, "#ifndef NDEBUG\n"
                "const char *getMatchClassName(MatchClassKind Kind) {\n"
                "  switch (Kind) {\n"
                "  case InvalidMatchClass: return \"InvalidMatchClass\";\n"
                "  case OptionalMatchClass: return \"OptionalMatchClass\";\n");
  vec_each (MatchClass *, match, matcher->classes)
    out_printf(out, "  case %s: return \"%s\";\n", (*match)->name, (*match)->name);
  out_text(out, "  case NumMatchClassKinds: return \"NumMatchClassKinds\";\n"
                "  }\n"
                "  llvm_unreachable(\"unhandled MatchClassKind!\");\n"
                "}\n"
                "\n"
                "#endif // NDEBUG\n");
}

void matcher_emit_class_functions(AsmMatcher *matcher) {
  emit_enumeration(matcher);
  emit_diagnostic_functions(matcher);
  emit_token_matcher(matcher);
  emit_is_subclass(matcher);
  emit_validate_operand(matcher);
  emit_class_names(matcher);
}
