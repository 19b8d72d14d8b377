// The emitter for encodings of variable length. Each mode has a table of constant bits and an index
// into it, and a switch inserts the operands.
#include "emitter.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"

// The tables for one hardware mode, or the only ones if no encoding depends on the mode.
typedef struct Variant {
  uint32_t mode;
  const char *suffix; // Of the names of its tables.
} Variant;

typedef struct Emitter {
  Vec(Variant) variants;
  const EncodingSet *set; // The instruction at hand.
  Out code;               // Its case.
} Emitter;

static void emit_index(Out *out, const Encodings *all, const Variant *variant) {
  const char *empty = "    {/*NumBits*/0, /*Index*/0}";
  out_printf(out, "  static const unsigned Index%s[][2] = {\n", variant->suffix);
  for (uint32_t i = 0; i < all->first_opcode; i++)
    out_printf(out, "%s,\n", empty);
  uint32_t words = 0;
  vec_each (const EncodingSet, set, *all) {
    const Encoding *encoding = encoding_in_mode(set, variant->mode);
    uint32_t width = encoding ? encoding->width : 0;
    out_printf(out, "    {/*NumBits*/%u, /*Index*/%u},\t// %s%s\n", width, width ? words : 0,
               set->instruction->name, encoding ? "" : " no encoding");
    words += bitset_words(width);
  }
  out_printf(out, "%s\n  };\n", empty);
}

static void emit_bits(Out *out, const Encodings *all, const Variant *variant) {
  out_printf(out, "  static const uint64_t InstBits%s[] = {\n", variant->suffix);
  vec_each (const EncodingSet, set, *all) {
    const Encoding *encoding = encoding_in_mode(set, variant->mode);
    if (!encoding || !encoding->width)
      continue;
    out_text(out, "    ");
    for (uint32_t word = 0; word < bitset_words(encoding->width); word++)
      out_printf(out, "UINT64_C(%llu),", (unsigned long long)encoding->ones[word]);
    out_printf(out, "\t// %s\n", set->instruction->name);
  }
  out_text(out, "    UINT64_C(0)\n  };\n");
}

static void emit_lookup(Out *out, const Variant *variant) {
  out_template(out,
               "  auto getInstBits@Mode@ = [&](unsigned Opcode) -> APInt {\n"
               "    unsigned NumBits = Index@Mode@[Opcode][0];\n"
               "    if (!NumBits)\n"
               "      return APInt::getZeroWidth();\n"
               "    unsigned Idx = Index@Mode@[Opcode][1];\n"
               "    ArrayRef<uint64_t> Data(&InstBits@Mode@[Idx], APInt::getNumWords(NumBits));\n"
               "    return APInt(NumBits, Data);\n"
               "  };\n",
               "Mode", variant->suffix);
}

static void emit_run(Out *out, const char *indent, const Instruction *instruction,
                     const EncodingRun *run) {
  const Operands *operands = instruction->operands;
  uint32_t slot = operands_parse_name(operands, run->name, true, instruction->record);
  const char *method =
      *run->coders->encoder ? run->coders->encoder : operands->slots[slot].encoder_method;
  out_printf(out, "%sScratch.clearAllBits();\n%s// op: %s\n%s", indent, indent, run->name + 1,
             indent);
  if (*method)
    out_printf(out, "%s(MI, /*OpIdx=*/%u", method, slot);
  else
    out_printf(out, "getMachineOpValue(MI, MI.getOperand(%u)", slot);
  out_printf(out,
             ", /*Pos=*/%u, Scratch, Fixups, STI);\n"
             "%sInst.insertBits(Scratch.extractBits(%u, %u), %u);\n",
             run->at, indent, run->width, run->from, run->at);
}

static void emit_encoding(Out *out, const char *indent, const Encoding *encoding,
                          const Variant *variant) {
  uint32_t room = 0;
  for (uint32_t i = 0; i < encoding->run_count; i++)
    room = MAX(room, encoding->runs[i].from + encoding->runs[i].width);
  if (room)
    out_printf(out, "%sif (Scratch.getBitWidth() < %u) { Scratch = Scratch.zext(%u); }\n", indent,
               room, room);
  out_printf(out, "%sInst = getInstBits%s(opcode);\n", indent, variant->suffix);
  for (uint32_t i = 0; i < encoding->run_count; i++)
    emit_run(out, indent, encoding->instruction, &encoding->runs[i]);
  const char *post_encoder = record_text(encoding->instruction->record, "PostEncoderMethod");
  if (*post_encoder)
    out_printf(out, "%sInst = %s(MI, Inst, STI);\n", indent, post_encoder);
}

static void emit_case(void *context) {
  Emitter *emitter = context;
  Out *out = &emitter->code;
  if (!emitter->set->by_mode) {
    emit_encoding(out, "      ", emitter->set->items, &emitter->variants.items[0]);
    return;
  }
  out_text(out, "      switch (Mode) {\n"
                "      default: llvm_unreachable(\"Unhandled Mode\");\n");
  vec_each (Variant, variant, emitter->variants) {
    const Encoding *encoding = encoding_in_mode(emitter->set, variant->mode);
    out_printf(out, "      case %u: {\n", variant->mode);
    if (encoding)
      emit_encoding(out, "        ", encoding, variant);
    else
      out_text(out, "        llvm_unreachable(\"Undefined encoding in this mode\");\n");
    out_text(out, "        break;\n      }\n");
  }
  out_text(out, "      }\n");
}

static void list_variants(Emitter *emitter, Job *job, const Encodings *all) {
  const Modes *modes = target_modes(job->target);
  uint64_t used = emitter_modes(all);
  bitset_each (mode, &used, 1)
    vec_push(job->arena, &emitter->variants,
             (Variant){mode, text_format(job->arena, "_%s", modes->items[mode].name)});
  if (!used)
    vec_push(job->arena, &emitter->variants, (Variant){DEFAULT_MODE, ""});
}

void emitter_write_variable_length(Job *job, const Encodings *all) {
  emitter_require(all, ENCODING_VARIABLE);
  Emitter emitter = {.code = {.arena = job->arena}};
  list_variants(&emitter, job, all);
  Cases cases = {.arena = job->arena};
  const EncodingSet *const *by_name = emitter_sets_by_name(job, all);
  for (uint32_t i = 0; i < all->count; i++) {
    emitter.set = by_name[i];
    emitter.code.length = 0;
    if (!emitter.set->count)
      record_error(emitter.set->instruction->record, "the EncodingInfos of '%s' has no modes",
                   emitter.set->instruction->name);
    else if (diag_try(emit_case, &emitter))
      cases_add(&cases, emitter_label(job->arena, emitter.set->instruction), &emitter.code);
  }

  Out *out = job->out;
  emitter_write_head(job, true);
  vec_each (Variant, variant, emitter.variants) {
    emit_index(out, all, variant);
    emit_bits(out, all, variant);
  }
  if (emitter.variants.count > 1)
    out_text(out, "  unsigned Mode = STI.getHwMode();\n");
  vec_each (Variant, variant, emitter.variants)
    emit_lookup(out, variant);
  out_text(out, "  const unsigned opcode = MI.getOpcode();\n  switch (opcode) {\n");
  cases_emit(out, &cases);
  emitter_write_default(job);
  out_text(out, "}\n\n");
}
