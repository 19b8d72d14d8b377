// The C++ in a rule. ${name} stands for an instruction, an operand or match data:
//
//   return isZero(${x}.getReg());   becomes   return isZero(State.MIs[1]->getOperand(2).getReg());
#include "lowering.h"

#include "ctblgen/support/text.h"

void combiner_declare(Arena *arena, Table *variables, const char *name, const char *expression) {
  MapValue *entry = &table_insert_text(arena, variables, name, NULL)->value;
  if (!entry->constant)
    entry->constant = expression;
}

static const char *meaning(const Lowering *lowering, const Table *variables, const char *name,
                           size_t length) {
  const TableEntry *entry = table_find(variables, name, length);
  if (entry)
    return entry->value.constant;
  Spelling spelling = {.word = text_copy(lowering->scratch, name, length)};
  vec_each (const TableEntry, known, variables->entries)
    spelling_offer(&spelling, known->key);
  record_fatal(lowering->rule->record, "C++ in '%s' uses ${%s}, but nothing there has that name%s",
               lowering->rule->name, spelling.word, spelling_hint(lowering->scratch, &spelling));
}

static void warn(const Lowering *lowering, const char *flaw) {
  if (lowering->is_first)
    record_warning("stray-dollar", lowering->rule->record, "C++ in '%s' has %s",
                   lowering->rule->name, flaw);
}

// Further lines are indented. A backslash is dropped, and protects a dollar sign or another
// backslash after it.
static void emit_expanded(Out *out, const Lowering *lowering, const Table *variables,
                          const char *code) {
  for (;;) {
    size_t plain = strcspn(code, "$\\\n");
    out_bytes(out, code, plain);
    code += plain;
    if (!*code)
      return;
    char mark = *code++;
    if (mark == '\n') {
      out_text(out, "\n    ");
    } else if (mark == '\\') {
      if (*code == '$' || *code == '\\')
        out_char(out, *code++);
    } else if (*code == '{') {
      size_t length = strcspn(++code, "}");
      if (!code[length])
        warn(lowering, "a '${' that is never closed");
      out_text(out, meaning(lowering, variables, code, length));
      code += length + (code[length] != '\0');
    } else {
      warn(lowering, "a '$' without braces; write ${name}, or \\$ for the sign itself");
      out_char(out, '$');
    }
  }
}

// The enumerator of a piece of C++, which joins `pieces` if it is new.
static const char *enumerator(const Lowering *lowering, Table *pieces, const char *prefix,
                              Out *code) {
  const Combiners *combiners = lowering->combiners;
  uint32_t number = table_number(combiners->job->arena, pieces, out_string(code), code->length);
  return gi_text(combiners->steps,
                 text_format(lowering->scratch, "%sGICombiner%u", prefix, number));
}

void combiner_check_code(const Lowering *lowering, const Table *variables, const char *code) {
  Out out = {.arena = lowering->scratch};
  if (job_flag(lowering->combiners->job, "gicombiner-debug-cxxpreds"))
    out_printf(&out, "// Pattern Alternatives: %s\n",
               mir_variant_text(lowering->scratch, lowering->rule, lowering->variant));
  emit_expanded(&out, lowering, variables, code);
  const char *name =
      enumerator(lowering, &lowering->combiners->predicates, "GICXXPred_MI_Predicate_", &out);
  gi_check_insn(lowering->draft->insns.items[0], (GiStep){GI_CHECK_CODE, .name = name});
}

const char *combiner_action_prefix(const Release *release) {
  return release->combiner_fuses_code ? "GICXXCustomAction_" : "GICXXCustomAction_CombineApply";
}

static const char *action_name(const Lowering *lowering, Out *code) {
  Combiners *combiners = lowering->combiners;
  return enumerator(lowering, &combiners->actions, combiner_action_prefix(combiners->job->release),
                    code);
}

void combiner_run_code(const Lowering *lowering, const char *code) {
  Out out = {.arena = lowering->scratch};
  emit_expanded(&out, lowering, lowering->variables, code);
  gi_act(lowering->draft, (GiStep){GI_CUSTOM_ACTION, .name = action_name(lowering, &out)});
}

void combiner_fuse_code(const Lowering *lowering) {
  const MirRule *rule = lowering->rule;
  Out out = {.arena = lowering->scratch};
  vec_each (const MatchData, data, rule->data) {
    combiner_declare(lowering->scratch, lowering->variables, data->symbol, data->variable);
    out_printf(&out, "%s %s;\n", data->type, data->variable);
  }
  const char *title = "// Match Patterns\n";
  vec_each (MirPattern *const, pattern, rule->match.patterns) {
    if ((*pattern)->kind != MIR_CODE)
      continue;
    out_printf(&out, "%sif(![&](){", title);
    emit_expanded(&out, lowering, lowering->variables, (*pattern)->code);
    out_text(&out, "}()) {\n  return false;\n}\n");
    title = "";
  }
  out_text(&out, "// Apply Patterns");
  vec_each (MirPattern *const, pattern, rule->apply.patterns) {
    out_char(&out, '\n');
    emit_expanded(&out, lowering, lowering->variables, (*pattern)->code);
  }
  lowering->draft->custom_action = action_name(lowering, &out);
}
