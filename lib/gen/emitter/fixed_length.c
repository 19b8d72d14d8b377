// The emitter for encodings of fixed length: a table of each instruction's constant bits, a switch
// that merges the operands in, and getOperandBitOffset.
#include "emitter.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"

// A field of an encoding that stands for an operand.
typedef struct OperandField {
  const Field *field;
  const EncodingRun *lowest; // Its first run in the encoding.
  uint32_t run_count;
} OperandField;

// The code for one instruction or one mode, in each of the two functions.
typedef struct Code {
  Out encode; // In getBinaryCodeForInstr.
  Out offset; // In getOperandBitOffset.
} Code;

typedef struct Emitter {
  Job *job;
  const Release *release;
  const Encodings *all;
  const Modes *modes;
  uint32_t width;           // Of the widest encoding.
  bool is_wide;             // The bits are held in an APInt.
  const char *row;          // The variable that indexes the tables.
  Vec(OperandField) fields; // Of the encoding at hand.
  Code mode_code;           // Of the mode at hand.
  Arena *scratch;           // Lasts for one instruction.
} Emitter;

static void code_clear(Code *code) {
  code->encode.length = code->offset.length = 0;
}

static void code_both(Code *code, const char *text) {
  out_text(&code->encode, text);
  out_text(&code->offset, text);
}

// Lists the fields that `Inst` refers to, in the order of their declarations. One that is declared
// with `field` is not an operand.
static void find_fields(Emitter *emitter, const Encoding *encoding) {
  emitter->fields.count = 0;
  for (uint32_t i = 0; i < encoding->run_count; i++) {
    const Field *field = record_field(encoding->record, encoding->runs[i].name);
    if (!field || field->may_be_open)
      continue;
    uint32_t at = emitter->fields.count;
    while (at && emitter->fields.items[at - 1].field > field)
      at--;
    if (at && emitter->fields.items[at - 1].field == field) {
      emitter->fields.items[at - 1].run_count++;
      continue;
    }
    vec_push(emitter->job->arena, &emitter->fields, (OperandField){0});
    OperandField *place = &emitter->fields.items[at];
    memmove(place + 1, place, (emitter->fields.count - 1 - at) * sizeof *place);
    *place = (OperandField){field, &encoding->runs[i], 1};
  }
}

static void report_missing_operand(Emitter *emitter, const Encoding *encoding, const Field *field) {
  const Instruction *instruction = encoding->instruction;
  const Operands *operands = instruction->operands;
  Spelling spelling = {.word = field->name};
  vec_each (const Operand, operand, *operands)
    spelling_offer(&spelling, operand->name);
  for (uint32_t i = 0; i < operands->slot_count; i++)
    if (operands->slots[i].name)
      spelling_offer(&spelling, operands->slots[i].name);
  record_error(instruction->record,
               "the encoding of '%s' uses the field '%s', but there is no operand '$%s'%s",
               instruction->name, field->name, field->name,
               spelling_hint(emitter->scratch, &spelling));
  if (field->loc)
    diag_note(field->loc, "'%s' is declared here; give it a value if it is not an operand",
              field->name);
}

// The slot that a field stands for, or -1 after an error.
static int field_slot(Emitter *emitter, const Encoding *encoding, const Field *field) {
  const Instruction *instruction = encoding->instruction;
  const Operands *operands = instruction->operands;
  int operand = operands_find(operands, field->name);
  int slot = operand >= 0 ? (int)operands->items[operand].first_slot
                          : operands_find_slot(operands, field->name);
  if (slot < 0) {
    report_missing_operand(emitter, encoding, field);
  } else if (operands->slots[slot].is_not_encoded) {
    record_error(instruction->record,
                 "the encoding of '%s' uses the operand '$%s', which is marked as not encoded",
                 instruction->name, field->name);
    return -1;
  }
  return slot;
}

// Writes the code that puts an operand's value in `op`.
static void emit_fetch(Out *out, const Emitter *emitter, const char *name, int slot,
                       const char *method) {
  const char *clear = emitter->is_wide ? "      op.clearAllBits();\n" : "";
  bool clears_first = emitter->release->emitter_clears_before_comment;
  out_printf(out, "%s      // op: %s\n%s      %s", clears_first ? clear : "", name,
             clears_first ? "" : clear, emitter->is_wide ? "" : "op = ");
  if (*method)
    out_printf(out, "%s(MI, %d", method, slot);
  else
    out_printf(out, "getMachineOpValue(MI, MI.getOperand(%d)", slot);
  out_text(out, emitter->is_wide ? ", op, Fixups, STI);\n" : ", Fixups, STI);\n");
}

static void emit_wide_merge(Out *out, const Emitter *emitter, const EncodingRun *run) {
  if (run->width > emitter->release->emitter_widest_integer_run)
    out_printf(out, "      Value.insertBits(op.extractBits(%u, %u), %u);\n", run->width, run->from,
               run->at);
  else
    out_printf(out, "      Value.insertBits(op.extractBitsAsZExtValue(%u, %u), %u, %u);\n",
               run->width, run->from, run->at, run->width);
}

static void emit_narrow_merge(Out *out, const Emitter *emitter, const EncodingRun *run,
                              bool is_only_run) {
  unsigned long long mask = low_mask(run->width) << run->from;
  const char *shift = run->at > run->from ? "<<" : ">>";
  uint32_t distance = MAX(run->at, run->from) - MIN(run->at, run->from);
  bool in_place = emitter->release->emitter_masks_in_place;
  if (in_place && is_only_run) {
    out_printf(out, "      op &= UINT64_C(%llu);\n", mask);
    if (distance)
      out_printf(out, "      op %s= %u;\n", shift, distance);
    out_text(out, "      Value |= op;\n");
    return;
  }
  out_printf(out,
             in_place ? "      Value |= (op & UINT64_C(%llu))" : "      Value |= (op & 0x%llx)",
             mask);
  if (distance)
    out_printf(out, " %s %u", shift, distance);
  out_text(out, ";\n");
}

// Writes the code that moves each run of `op` to its place, from the highest down.
static void emit_merges(Out *out, const Emitter *emitter, const Encoding *encoding,
                        const OperandField *operand) {
  for (const EncodingRun *end = encoding->runs + encoding->run_count; end > operand->lowest;
       end--) {
    const EncodingRun *run = end - 1;
    if (run->name != operand->lowest->name)
      continue;
    if (emitter->is_wide)
      emit_wide_merge(out, emitter, run);
    else if (run->from + run->width <= 64)
      emit_narrow_merge(out, emitter, run, operand->run_count == 1);
    else
      record_error(encoding->record,
                   "the encoding of '%s' uses bit %u of '%s', but an operand has only 64 bits "
                   "unless an encoding is wider than that",
                   encoding->record->name, run->from + run->width - 1, run->name);
  }
}

static void emit_operands(Code *code, Emitter *emitter, const Encoding *encoding) {
  const Instruction *instruction = encoding->instruction;
  find_fields(emitter, encoding);
  if (emitter->fields.count)
    out_text(&code->offset, "      switch (OpNum) {\n");
  vec_each (OperandField, operand, emitter->fields) {
    int slot = field_slot(emitter, encoding, operand->field);
    if (slot < 0)
      continue;
    const char *name = operand->field->name;
    emit_fetch(&code->encode, emitter, name, slot,
               instruction->operands->slots[slot].encoder_method);
    emit_merges(&code->encode, emitter, encoding, operand);
    out_printf(&code->offset, "      case %d:\n        // op: %s\n        return %u;\n", slot, name,
               operand->lowest->at);
  }
  if (emitter->fields.count)
    out_text(&code->offset, "      }\n");
  const char *post_encoder = record_text(instruction->record, "PostEncoderMethod");
  if (*post_encoder)
    out_printf(&code->encode, "      Value = %s(MI, Value, STI);\n", post_encoder);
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

static void emit_modes(Code *code, Emitter *emitter, const EncodingSet *set) {
  code_both(code, "      unsigned HwMode = STI.getHwMode(MCSubtargetInfo::HwMode_EncodingInfo);\n");
  emit_table_choice(&code->encode, emitter, set);
  code_both(code, "      switch (HwMode) {\n"
                  "      default: llvm_unreachable(\"Unhandled HwMode\");\n");
  Cases encode = {.arena = emitter->scratch}, offset = {.arena = emitter->scratch};
  vec_each (const Encoding, encoding, *set) {
    const char *label = text_format(emitter->scratch, "%u", encoding->mode);
    if (emitter->release->emitter_merges_modes) {
      code_clear(&emitter->mode_code);
      emit_operands(&emitter->mode_code, emitter, encoding);
      cases_add(&encode, label, &emitter->mode_code.encode);
      cases_add(&offset, label, &emitter->mode_code.offset);
    } else {
      code_both(code, text_format(emitter->scratch, "      case %s: {\n", label));
      emit_operands(code, emitter, encoding);
      code_both(code, "      break;\n      }\n");
    }
  }
  emit_cases(&code->encode, &encode);
  emit_cases(&code->offset, &offset);
  code_both(code, "      }\n");
}

static void collect_cases(Emitter *emitter, Cases *encode, Cases *offset) {
  Job *job = emitter->job;
  const Encodings *all = emitter->all;
  const EncodingSet *const *by_name =
      emitter->release->emitter_cases_by_opcode ? NULL : encodings_by_name(job, all);
  Code code = {{.arena = job->arena}, {.arena = job->arena}};
  for (uint32_t i = 0; i < all->count; i++) {
    const EncodingSet *set = by_name ? by_name[i] : &all->items[i];
    code_clear(&code);
    arena_reset(emitter->scratch);
    if (set->by_mode)
      emit_modes(&code, emitter, set);
    else
      emit_operands(&code, emitter, set->items);
    const char *label = opcode_label(job->arena, set->instruction);
    cases_add(encode, label, &code.encode);
    cases_add(offset, label, &code.offset);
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
    emit_row(out, emitter, encoding_in_mode(set, mode));
    out_printf(out, "\t// %s\n", set->instruction->name);
  }
  out_text(out, has_all_opcodes ? "    UINT64_C(0)\n  };\n" : "  };\n");
}

static void emit_tables(Out *out, const Emitter *emitter) {
  uint64_t modes = encoding_modes(emitter->all);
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
  emit_cases(out, cases);
  if (job->release->emitter_has_report_functions) {
    emit_unsupported_opcode(job);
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

void emit_fixed_length_encoder(Job *job, const Encodings *all) {
  require_encodings(all, ENCODING_FIXED);
  if (!all->count && job->release->emitter_skips_pseudos)
    record_fatal(target_record(job->target),
                 "there is nothing to encode: the target has no instruction that is not a pseudo");
  Emitter emitter = {.job = job,
                     .release = job->release,
                     .all = all,
                     .modes = target_modes(job->target),
                     .row = job->release->emitter_skips_pseudos ? "TableIndex" : "opcode",
                     .mode_code = {{.arena = job->arena}, {.arena = job->arena}},
                     .scratch = arena_create(job->arena)};
  vec_each (const EncodingSet, set, *all)
    vec_each (const Encoding, encoding, *set)
      emitter.width = MAX(emitter.width, encoding->width);
  emitter.is_wide = emitter.width > 64;
  Cases encode = {.arena = job->arena}, offset = {.arena = job->arena};
  collect_cases(&emitter, &encode, &offset);

  Out *out = job->out;
  emit_encoder_head(job, emitter.is_wide);
  emit_tables(out, &emitter);
  emit_prologue(out, &emitter);
  out_text(out, "  switch (opcode) {\n");
  emit_cases(out, &encode);
  emit_unsupported_opcode(job);
  out_text(out, emitter.is_wide ? "  Inst = Value;\n}\n\n" : "  return Value;\n}\n\n");
  emit_offset_function(job, &offset);
}
