// The emitter for encodings of fixed length: a table of each instruction's constant bits, a switch
// that merges the operands in, and getOperandBitOffset.
#include "emitter.h"
#include "plan.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"

// The code for one instruction or one mode, in each of the two functions.
typedef struct CaseCode {
  Out encode; // In getBinaryCodeForInstr.
  Out offset; // In getOperandBitOffset.
} CaseCode;

// The cases that an instruction is in.
typedef struct Labels {
  TextVec *encode, *offset;
} Labels;

typedef struct Emitter {
  Job *job;
  const Release *release;
  const Encodings *all;
  const Modes *modes;
  uint32_t width;       // Of the widest encoding.
  bool is_wide;         // The bits are held in an APInt.
  const char *row;      // The variable that indexes the tables.
  Planner planner;      // The value of a plan is its Labels, once an instruction has used it.
  Cases encode, offset; // The switches of the two functions.
  CaseCode code;        // Of the instruction at hand.
  CaseCode mode_code;   // Of the mode at hand.
  Arena *scratch;       // Lasts for one instruction.
} Emitter;

static void code_clear(CaseCode *code) {
  code->encode.length = code->offset.length = 0;
}

static void code_both(CaseCode *code, const char *text) {
  out_text(&code->encode, text);
  out_text(&code->offset, text);
}

// Writes the code that puts an operand's value in `op`.
static void emit_fetch(Out *out, const Emitter *emitter, const Move *move) {
  const char *clear = emitter->is_wide ? "      op.clearAllBits();\n" : "";
  bool clears_first = emitter->release->emitter_clears_before_comment;
  out_printf(out, "%s      // op: %s\n%s      %s", clears_first ? clear : "", move->name,
             clears_first ? "" : clear, emitter->is_wide ? "" : "op = ");
  if (*move->method)
    out_printf(out, "%s(MI, %u", move->method, move->slot);
  else
    out_printf(out, "getMachineOpValue(MI, MI.getOperand(%u)", move->slot);
  out_text(out, emitter->is_wide ? ", op, Fixups, STI);\n" : ", Fixups, STI);\n");
}

static void emit_wide_merge(Out *out, const Emitter *emitter, const Move *move) {
  if (move->width > (emitter->release->emitter_moves_64_bits_as_integer ? 64 : 63))
    out_printf(out, "      Value.insertBits(op.extractBits(%u, %u), %u);\n", move->width,
               move->from, move->at);
  else
    out_printf(out, "      Value.insertBits(op.extractBitsAsZExtValue(%u, %u), %u, %u);\n",
               move->width, move->from, move->at, move->width);
}

static void emit_narrow_merge(Out *out, const Emitter *emitter, const Move *move,
                              bool is_only_move) {
  unsigned long long mask = low_mask(move->width) << move->from;
  const char *shift = move->at > move->from ? "<<" : ">>";
  uint32_t distance = MAX(move->at, move->from) - MIN(move->at, move->from);
  bool is_decimal = emitter->release->emitter_masks_are_decimal;
  if (emitter->release->emitter_masks_in_place && is_only_move) {
    out_printf(out, "      op &= UINT64_C(%llu);\n", mask);
    if (distance)
      out_printf(out, "      op %s= %u;\n", shift, distance);
    out_text(out, "      Value |= op;\n");
    return;
  }
  out_printf(out,
             is_decimal ? "      Value |= (op & UINT64_C(%llu))" : "      Value |= (op & 0x%llx)",
             mask);
  if (distance)
    out_printf(out, " %s %u", shift, distance);
  out_text(out, ";\n");
}

static void emit_plan(CaseCode *code, const Emitter *emitter, const TableEntry *entry) {
  const Plan *plan = (const Plan *)entry->key;
  if (plan->count)
    out_text(&code->offset, "      switch (OpNum) {\n");
  for (size_t i = 0; i < plan->count; i++) {
    const Move *move = &plan->items[i];
    bool is_first = !i || move[-1].name != move->name;
    bool is_last = i + 1 == plan->count || move[1].name != move->name;
    if (is_first)
      emit_fetch(&code->encode, emitter, move);
    if (emitter->is_wide)
      emit_wide_merge(&code->encode, emitter, move);
    else
      emit_narrow_merge(&code->encode, emitter, move, is_first && is_last);
    if (is_last)
      out_printf(&code->offset, "      case %u:\n        // op: %s\n        return %u;\n",
                 move->slot, move->name, move->at);
  }
  if (plan->count)
    out_text(&code->offset, "      }\n");
  if (*plan->post_encoder)
    out_printf(&code->encode, "      Value = %s(MI, Value, STI);\n", plan->post_encoder);
}

static void emit_table_name(Out *out, const Emitter *emitter, uint32_t mode) {
  out_text(out, "InstBits");
  if (mode != DEFAULT_MODE)
    out_printf(out, "_%s", emitter->modes->items[mode].name);
}

// Writes the statement that loads `Inst` from a table.
static void emit_wide_load(Out *out, const Emitter *emitter, const char *indent,
                           const char *table) {
  uint32_t words = bitset_words(emitter->width);
  out_printf(out, "%sInst = APInt(%u, ArrayRef(%s + %s * %u, %u));\n", indent, emitter->width,
             table, emitter->row, words, words);
}

// Writes the code that starts again from the constant bits of the current mode.
static void emit_table_choice(Out *out, const Emitter *emitter, const EncodingSet *set) {
  out_text(out, "      switch (HwMode) {\n"
                "      default: llvm_unreachable(\"Unknown hardware mode!\"); break;\n");
  vec_each (const Encoding, encoding, *set) {
    out_printf(out, "      case %u: InstBitsByHw = ", encoding->mode);
    emit_table_name(out, emitter, encoding->mode);
    out_text(out, "; break;\n");
  }
  out_text(out, "      };\n");
  if (emitter->is_wide) {
    emit_wide_load(out, emitter, "      ", "InstBitsByHw");
    out_text(out, "      Value = Inst;\n");
  } else {
    out_printf(out, "      Value = InstBitsByHw[%s];\n", emitter->row);
  }
}

static void emit_modes(CaseCode *code, Emitter *emitter, const EncodingSet *set) {
  if (!emitter->release->emitter_has_whole_table_per_mode) {
    code_both(code,
              "      unsigned HwMode = STI.getHwMode(MCSubtargetInfo::HwMode_EncodingInfo);\n");
    emit_table_choice(&code->encode, emitter, set);
  }
  code_both(code, "      switch (HwMode) {\n"
                  "      default: llvm_unreachable(\"Unhandled HwMode\");\n");
  arena_reset(emitter->scratch);
  Cases encode = {.arena = emitter->scratch}, offset = {.arena = emitter->scratch};
  vec_each (const Encoding, encoding, *set) {
    const char *label = text_format(emitter->scratch, "%u", encoding->mode);
    const TableEntry *plan = plan_encoding(&emitter->planner, encoding);
    if (emitter->release->emitter_merges_modes) {
      code_clear(&emitter->mode_code);
      emit_plan(&emitter->mode_code, emitter, plan);
      cases_add(&encode, label, &emitter->mode_code.encode);
      cases_add(&offset, label, &emitter->mode_code.offset);
    } else {
      code_both(code, text_format(emitter->scratch, "      case %s: {\n", label));
      emit_plan(code, emitter, plan);
      code_both(code, "      break;\n      }\n");
    }
  }
  cases_emit(&code->encode, &encode);
  cases_emit(&code->offset, &offset);
  code_both(code, "      }\n");
}

static const Labels *find_cases(Emitter *emitter, const EncodingSet *set) {
  TableEntry *plan = set->by_mode ? NULL : plan_encoding(&emitter->planner, set->items);
  if (plan && plan->value.constant)
    return plan->value.constant;
  Labels *labels = arena_new(emitter->job->arena, Labels);
  CaseCode *code = &emitter->code;
  code_clear(code);
  if (plan) {
    emit_plan(code, emitter, plan);
    plan->value.constant = labels;
  } else {
    emit_modes(code, emitter, set);
  }
  labels->encode = cases_find(&emitter->encode, &code->encode);
  labels->offset = cases_find(&emitter->offset, &code->offset);
  return labels;
}

static void collect_cases(Emitter *emitter) {
  Job *job = emitter->job;
  const Encodings *all = emitter->all;
  const EncodingSet *const *by_name =
      emitter->release->emitter_cases_by_opcode ? NULL : emitter_sets_by_name(job, all);
  const Instructions *instructions = target_instructions(job->target);
  for (uint32_t i = 0; i < all->count; i++) {
    const EncodingSet *set = by_name ? by_name[i] : &all->items[i];
    instructions_look_ahead(instructions, set->instruction->index);
    const Labels *labels = find_cases(emitter, set);
    const char *label = emitter_label(job->arena, set->instruction);
    vec_push(job->arena, labels->encode, label);
    vec_push(job->arena, labels->offset, label);
  }
}

// Writes one instruction's constant bits, which are all zero if `encoding` is NULL.
static void emit_row(Out *out, const Emitter *emitter, const Encoding *encoding) {
  out_text(out, "    ");
  for (uint32_t word = 0; word < bitset_words(emitter->width); word++) {
    out_text(out, word ? ", UINT64_C(" : "UINT64_C(");
    out_unsigned(out, encoding && word < bitset_words(encoding->width) ? encoding->ones[word] : 0);
    out_char(out, ')');
  }
  out_char(out, ',');
}

// The `Inst` of an instruction whose EncodingInfos lacks a mode.
static Encoding read_own_encoding(const Emitter *emitter, const Instruction *instruction) {
  Encoding own =
      encoding_read(emitter->job->arena, emitter->job->target, instruction->record, instruction);
  if (own.kind != ENCODING_FIXED)
    record_fatal(instruction->record,
                 "'%s' needs an encoding for every mode, or an Inst of its own that is bits",
                 instruction->name);
  return own;
}

static void emit_table(Out *out, const Emitter *emitter, uint32_t mode) {
  bool has_all_opcodes = !emitter->release->emitter_skips_pseudos;
  out_text(out, "  static const uint64_t ");
  emit_table_name(out, emitter, mode);
  out_text(out, "[] = {\n");
  for (uint32_t i = 0; has_all_opcodes && i < emitter->all->first_opcode; i++) {
    emit_row(out, emitter, NULL);
    out_char(out, '\n');
  }
  vec_each (const EncodingSet, set, *emitter->all) {
    const Encoding *encoding = encoding_in_mode(set, mode);
    Encoding own;
    if (!encoding && emitter->release->emitter_has_whole_table_per_mode) {
      own = read_own_encoding(emitter, set->instruction);
      encoding = &own;
    }
    emit_row(out, emitter, encoding);
    out_printf(out, "\t// %s\n", set->instruction->name);
  }
  out_text(out, has_all_opcodes ? "    UINT64_C(0)\n  };\n" : "  };\n");
}

// Writes a table for each mode, and the code that picks one for all instructions.
static void emit_whole_tables(Out *out, const Emitter *emitter, uint64_t modes) {
  if (bitset_has(&modes, DEFAULT_MODE))
    record_fatal(target_record(emitter->job->target),
                 "in this release of LLVM, an EncodingByHwMode cannot name DefaultMode");
  bitset_each (mode, &modes, 1)
    emit_table(out, emitter, mode);
  out_text(out, "  const uint64_t *InstBits;\n"
                "  unsigned HwMode = STI.getHwMode();\n"
                "  switch (HwMode) {\n"
                "  default: llvm_unreachable(\"Unknown hardware mode!\"); break;\n");
  bitset_each (mode, &modes, 1)
    out_printf(out, "  case %u: InstBits = InstBits_%s; break;\n", mode,
               emitter->modes->items[mode].name);
  out_text(out, "  };\n");
}

static void emit_tables(Out *out, const Emitter *emitter) {
  uint64_t modes = emitter_modes(emitter->all);
  if (modes && emitter->release->emitter_has_whole_table_per_mode) {
    emit_whole_tables(out, emitter, modes);
    return;
  }
  for (uint32_t mode = 0; mode < emitter->modes->count; mode++)
    if (mode == DEFAULT_MODE || bitset_has(&modes, mode))
      emit_table(out, emitter, mode);
  if (modes)
    out_text(out, "  const uint64_t *InstBitsByHw;\n");
}

static void emit_prologue(Out *out, const Emitter *emitter) {
  if (emitter->release->emitter_skips_pseudos)
    out_printf(out,
               "  constexpr unsigned FirstSupportedOpcode = %u;\n"
               "\n"
               "  const unsigned opcode = MI.getOpcode();\n"
               "  if (opcode < FirstSupportedOpcode)\n"
               "    reportUnsupportedInst(MI);\n"
               "  unsigned TableIndex = opcode - FirstSupportedOpcode;\n",
               emitter->all->first_opcode);
  else
    out_text(out, "  const unsigned opcode = MI.getOpcode();\n");
  if (emitter->is_wide) {
    out_printf(out, "  if (Scratch.getBitWidth() != %u)\n    Scratch = Scratch.zext(%u);\n",
               emitter->width, emitter->width);
    emit_wide_load(out, emitter, "  ", "InstBits");
    out_text(out, "  APInt &Value = Inst;\n  APInt &op = Scratch;\n");
  } else {
    out_printf(out,
               "  uint64_t Value = InstBits[%s];\n"
               "  uint64_t op = 0;\n"
               "  (void)op;  // suppress warning\n",
               emitter->row);
  }
}

static void emit_offset_function(Job *job, const Cases *cases) {
  Out *out = job->out;
  out_template(out,
               "#ifdef GET_OPERAND_BIT_OFFSET\n"
               "#undef GET_OPERAND_BIT_OFFSET\n"
               "\n"
               "uint32_t @Target@MCCodeEmitter::getOperandBitOffset(const MCInst &MI,\n"
               "    unsigned OpNum,\n"
               "    const MCSubtargetInfo &STI) const {\n"
               "  switch (MI.getOpcode()) {\n",
               "Target", target_record(job->target)->name);
  cases_emit(out, cases);
  if (job->release->emitter_has_report_functions) {
    emitter_write_default(job);
    out_text(out, "  reportUnsupportedOperand(MI, OpNum);\n");
  } else {
    out_text(out, "  }\n"
                  "  std::string msg;\n"
                  "  raw_string_ostream Msg(msg);\n"
                  "  Msg << \"Not supported instr[opcode]: \" << MI << \"[\" << OpNum << \"]\";\n"
                  "  report_fatal_error(Msg.str().c_str());\n");
  }
  out_text(out, "}\n\n#endif // GET_OPERAND_BIT_OFFSET\n\n");
}

void emitter_write_fixed_length(Job *job, const Encodings *all) {
  emitter_require(all, ENCODING_FIXED);
  if (!all->count && job->release->emitter_skips_pseudos)
    record_fatal(target_record(job->target),
                 "there is nothing to encode: the target has no instruction that is not a pseudo");
  Emitter emitter = {.job = job,
                     .release = job->release,
                     .all = all,
                     .modes = target_modes(job->target),
                     .row = job->release->emitter_skips_pseudos ? "TableIndex" : "opcode",
                     .encode.arena = job->arena,
                     .offset.arena = job->arena,
                     .code = {{.arena = job->arena}, {.arena = job->arena}},
                     .mode_code = {{.arena = job->arena}, {.arena = job->arena}},
                     .scratch = arena_create(job->arena)};
  vec_each (const EncodingSet, set, *all)
    vec_each (const Encoding, encoding, *set)
      emitter.width = MAX(emitter.width, encoding->width);
  emitter.is_wide = emitter.width > 64;
  emitter.planner = (Planner){.arena = job->arena, .is_wide = emitter.is_wide};
  collect_cases(&emitter);

  Out *out = job->out;
  emitter_write_head(job, emitter.is_wide);
  emit_tables(out, &emitter);
  emit_prologue(out, &emitter);
  out_text(out, "  switch (opcode) {\n");
  cases_emit(out, &emitter.encode);
  emitter_write_default(job);
  out_text(out, emitter.is_wide ? "  Inst = Value;\n}\n\n" : "  return Value;\n}\n\n");
  emit_offset_function(job, &emitter.offset);
}
