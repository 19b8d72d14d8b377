// -gicombiner-stop-after-parse: the rules as they were read, with the types that were inferred.
#include "mir.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

static void emit_operand(Out *out, const MirOperand *operand) {
  out_text(out, operand->is_def ? "<def>" : "");
  if (operand->type && operand->is_immediate)
    out_printf(out, "(%s %lld)", operand->type->text, (long long)operand->value);
  else if (operand->type)
    out_text(out, operand->type->text);
  else if (operand->is_immediate)
    out_signed(out, operand->value);
  if (*operand->name)
    out_printf(out, "%s$%s", operand->type || operand->is_immediate ? ":" : "", operand->name);
}

static void emit_flags(Out *out, Arena *arena, const char *keyword, TextVec flags) {
  if (flags.count)
    out_printf(out, " (%s %s)", keyword, text_join(arena, flags, ", "));
}

static void emit_operands(Out *out, Arena *arena, const MirPattern *pattern) {
  out_printf(out, "%s operands:[", pattern->head);
  vec_each (const MirOperand, operand, pattern->operands) {
    out_text(out, operand == pattern->operands.items ? "" : ", ");
    emit_operand(out, operand);
  }
  out_char(out, ']');
  if (pattern->intrinsic)
    out_printf(out, " intrinsic(@%s)", pattern->intrinsic->name);
  if (!pattern->has_flags)
    return;
  out_text(out, " (MIFlags");
  emit_flags(out, arena, "set", pattern->set_flags);
  emit_flags(out, arena, "unset", pattern->clear_flags);
  emit_flags(out, arena, "copy", pattern->copied_flags);
  out_char(out, ')');
}

// As in a string of LLVM IR.
static void emit_code(Out *out, const char *code, bool is_applied) {
  out_printf(out, "%s code:\"", is_applied ? "apply" : "match");
  for (const unsigned char *c = (const unsigned char *)code; *c; c++) {
    if (*c == '\\')
      out_text(out, "\\\\");
    else if (*c >= ' ' && *c <= '~' && *c != '"')
      out_char(out, (char)*c);
    else
      out_printf(out, "\\%02X", *c);
  }
  out_char(out, '"');
}

static void emit_pattern(Out *out, Arena *arena, const MirPattern *pattern, bool with_name,
                         bool is_applied) {
  static const char *const kinds[] = {[MIR_INSTRUCTION] = "CodeGenInstruction",
                                      [MIR_FRAGMENT] = "PatFrag",
                                      [MIR_REPLACE_REG] = "Builtin",
                                      [MIR_ERASE_ROOT] = "Builtin",
                                      [MIR_ANY_OPCODE] = "AnyOpcode",
                                      [MIR_CODE] = "CXX"};
  out_printf(out, "(%sPattern ", kinds[pattern->kind]);
  if (with_name)
    out_printf(out, "name:%s ", pattern->name);
  if (pattern->head) {
    emit_operands(out, arena, pattern);
  } else if (pattern->code) {
    emit_code(out, pattern->code, is_applied);
  } else {
    for (uint32_t i = 0; i < pattern->opcodes.count; i++)
      out_printf(out, "%s%s", i ? ", " : "[", pattern->opcodes.items[i]->name);
    out_char(out, ']');
  }
  out_char(out, ')');
}

static void emit_parameters(Out *out, const MirFragment *fragment, const char *keyword,
                            uint32_t first, uint32_t end) {
  static const char *const roles[] = {
      [MIR_ROOT] = "root", [MIR_MACHINE_OPERAND] = "machine_operand", [MIR_IMMEDIATE] = "imm"};
  if (first == end)
    return;
  out_printf(out, "      (%s [", keyword);
  for (uint32_t i = first; i < end; i++)
    out_printf(out, "%s%s:%s", i > first ? ", " : "", fragment->parameters.items[i].name,
               roles[fragment->parameters.items[i].role]);
  out_text(out, "])\n");
}

static void emit_fragment(Out *out, Arena *arena, const MirFragment *fragment) {
  out_printf(out, "    (PatFrag name:%s\n", fragment->record->name);
  emit_parameters(out, fragment, "ins", fragment->out_count, fragment->parameters.count);
  emit_parameters(out, fragment, "outs", 0, fragment->out_count);
  out_text(out, "      (alternatives [\n");
  vec_each (const MirList, list, fragment->alternatives) {
    out_text(out, "        [\n");
    vec_each (MirPattern *const, pattern, list->patterns) {
      out_indent(out, 10);
      emit_pattern(out, arena, *pattern, true, false);
      out_text(out, ",\n");
    }
    out_text(out, "        ],\n");
  }
  out_text(out, "      ])\n    )\n");
}

static void emit_list(Out *out, Arena *arena, const MirRule *rule, const char *title,
                      const MirList *list) {
  out_printf(out, "  (%s \n", title);
  vec_each (MirPattern *const, pattern, list->patterns) {
    out_text(out, *pattern == rule->root ? "    <match_root>" : "    ");
    vec_each (const MirPattern *const, root, rule->apply_roots)
      out_text(out, *root == *pattern ? "<apply_root>" : "");
    out_printf(out, "%s:", (*pattern)->name);
    emit_pattern(out, arena, *pattern, false, list == &rule->apply);
    out_char(out, '\n');
  }
  out_text(out, "  )\n");
}

static void emit_definitions(Out *out, Arena *arena, const char *title, const MirList *list) {
  TextVec names = {0};
  vec_each (const TableEntry, entry, list->operands.entries)
    vec_push(arena, &names, entry->key);
  sort_texts(names.items, names.count);
  out_printf(out, "  (OperandTable %s %s", title, names.count ? "\n" : "<empty>");
  vec_each (const char *, name, names) {
    const MirPattern *definition = mir_definition(list, *name);
    out_printf(out, "    %s -> %s\n", *name, definition ? definition->name : "<live-in>");
  }
  out_text(out, names.count ? "  )\n" : ")\n");
}

static void emit_match_data(Out *out, const Release *release, const MirRule *rule) {
  out_text(out, "  (MatchDatas\n");
  vec_each (const MatchData, data, rule->data) {
    if (release->combiner_fuses_code)
      out_printf(out, "    (MatchDataDef symbol:%s type:%s)\n", data->symbol, data->type);
    else
      out_printf(out, "    (MatchDataInfo pattern_symbol:%s type:'%s' var_name:%s)\n", data->symbol,
                 data->type, data->variable);
  }
  out_text(out, "  )\n");
}

void emit_mir_rule(Out *out, const Job *job, const MirRule *rule) {
  Arena *arena = job->arena;
  out_printf(out, "(CombineRule name:%s id:%u root:%s\n", rule->name, rule->number,
             rule->root_name);
  if (rule->data.count)
    emit_match_data(out, job->release, rule);
  if (rule->fragments.count) {
    out_text(out, "  (PatFrags\n");
    vec_each (const MirFragment *const, fragment, rule->fragments)
      emit_fragment(out, arena, *fragment);
    out_text(out, "  )\n");
  }
  emit_list(out, arena, rule, "MatchPats", &rule->match);
  emit_list(out, arena, rule, "ApplyPats", &rule->apply);
  emit_definitions(out, arena, "MatchPats", &rule->match);
  emit_definitions(out, arena, "ApplyPats", &rule->apply);
  if (rule->variant_count > 1) {
    out_text(out, "  (PermutationsToEmit\n");
    for (uint32_t variant = 0; variant < rule->variant_count; variant++)
      out_printf(out, "    %s,\n", mir_variant_text(arena, rule, variant));
    out_text(out, "  )\n");
  }
  out_text(out, ")\n");
}
