// getMnemonic and printInstruction. Each opcode has a word of up to 64 bits: the offset of its
// mnemonic, then a field for each fragment, which selects the statements to run next.
//
//   ADD  "add $d, $a, $b"     printOperand(0); ", "; printOperand(1) | ", "; printOperand(2);
//   return NEG  "neg $d, $a"         printOperand(0); ", "; printOperand(1) | return RET  "ret"
//   return
//
// The scripts that start with the same statement share a command, which runs as far as they agree.
// Here fragment 0 has two commands and takes one bit, and so does fragment 1, after the bars.
#include "writer.h"

#include "ctblgen/gen/sequences.h"
#include "ctblgen/support/text.h"

enum {
  WORD_BITS = 64,
  USERS_WIDTH = 70, // How much of a command's list of instructions its comment shows.
};

// The statements that all the scripts with one next step have in common.
typedef struct Command {
  const uint32_t *steps;
  uint32_t count;
  uint32_t users_length;       // Above USERS_WIDTH if the list was cut.
  char users[USERS_WIDTH + 1]; // The start of the list of its instructions.
} Command;

typedef struct PrintFragment {
  Command *commands;
  uint32_t count;
  unsigned shift; // Of its field in the word.
} PrintFragment;

typedef struct Packing {
  SequenceTable mnemonics;
  uint64_t *words; // By opcode.
  unsigned mnemonic_bits;
  unsigned bits; // In all.
  Vec(PrintFragment) fragments;
  ScriptVec unfinished;
} Packing;

static void pack_mnemonics(const Scripts *scripts, Packing *packing) {
  vec_each (Script *, script, scripts->all)
    sequences_add_text(&packing->mnemonics, (*script)->mnemonic);
  sequences_lay_out(&packing->mnemonics);
  uint32_t largest = 0;
  for (uint32_t i = 0; i < scripts->all.count; i++) {
    const Script *script = scripts->all.items[i];
    uint32_t offset = sequences_offset(&packing->mnemonics, i);
    if (*script->mnemonic)
      largest = MAX(largest, offset);
    // Zero stands for an instruction that cannot be printed.
    packing->words[script->instruction->index] = offset + 1;
  }
  packing->bits = packing->mnemonic_bits = bit_length(largest + 1);
}

static void append_users(Command *command, const char *text) {
  for (; *text && command->users_length <= USERS_WIDTH; text++)
    command->users[command->users_length++] = *text;
}

static void join_command(Command *command, const Script *script) {
  if (!command->steps) {
    command->steps = script->steps;
    command->count = script->count;
  } else {
    // Only the last step returns, so a shorter script differs before it ends.
    uint32_t shared = 1;
    while (shared < command->count && command->steps[shared] == script->steps[shared])
      shared++;
    command->count = shared;
    append_users(command, ", ");
  }
  if (command->users_length <= USERS_WIDTH)
    append_users(command, script->instruction->name);
}

// Moves the next steps of every unfinished script into a fragment, if its field fits in the word.
static bool pack_fragment(Arena *arena, const Scripts *scripts, Packing *packing,
                          uint32_t *numbers) {
  ScriptVec *list = &packing->unfinished;
  uint32_t count = scripts_number_by_step(scripts, *list, 0, numbers);
  if (!count || packing->bits + log2_ceil(count) > WORD_BITS)
    return false;
  PrintFragment fragment = {arena_array(arena, Command, count), count, packing->bits};
  for (uint32_t i = 0; i < list->count; i++)
    join_command(&fragment.commands[numbers[i]], list->items[i]);

  uint32_t kept = 0;
  for (uint32_t i = 0; i < list->count; i++) {
    Script *script = list->items[i];
    if (numbers[i])
      packing->words[script->instruction->index] |= (uint64_t)numbers[i] << fragment.shift;
    script->steps += fragment.commands[numbers[i]].count;
    script->count -= fragment.commands[numbers[i]].count;
    if (script->count)
      list->items[kept++] = script;
  }
  list->count = kept;
  packing->bits += log2_ceil(count);
  vec_push(arena, &packing->fragments, fragment);
  return true;
}

static Packing pack(const Writer *writer, const Scripts *scripts) {
  Arena *arena = writer->arena;
  Packing packing = {sequences_of_text(arena),
                     arena_array(arena, uint64_t, writer->instructions->count)};
  pack_mnemonics(scripts, &packing);
  vec_append(arena, &packing.unfinished, scripts->all.items, scripts->all.count);
  uint32_t *numbers = arena_array(arena, uint32_t, scripts->all.count);
  while (pack_fragment(arena, scripts, &packing, numbers))
    continue;
  return packing;
}

// Writes the words in columns of 32, 16 or 8 bits. Returns the statements that join them again.
static const char *emit_words(const Writer *writer, const Packing *packing) {
  Out *out = writer->out;
  Out joins = {.arena = writer->arena};
  const char *opcode =
      writer->job->release->mnemonic_takes_reference ? "MI.getOpcode()" : "MI->getOpcode()";
  const Instructions *all = writer->instructions;
  unsigned total = (packing->bits + 7) / 8 * 8;
  for (unsigned table = 0, shift = 0, width; shift < total; table++, shift += width) {
    width = total - shift >= 32 ? 32 : total - shift >= 16 ? 16 : 8;
    out_printf(out, "  static const uint%u_t OpInfo%u[] = {\n", width, table);
    for (uint32_t i = 0; i < all->count; i++) {
      __builtin_prefetch(all->items[MIN(i + PREFETCH_DISTANCE, all->count - 1)].name);
      out_text(out, "    ");
      out_unsigned(out, packing->words[i] >> shift & low_mask(width));
      out_text(out, "U,\t// ");
      out_text(out, all->items[i].name);
      out_char(out, '\n');
    }
    out_text(out, "  };\n\n");
    out_printf(&joins, "  Bits |= %sOpInfo%u[%s] << %u;\n", total > 32 ? "(uint64_t)" : "", table,
               opcode, shift);
  }
  return out_string(&joins);
}

static void emit_get_mnemonic(Writer *writer, const Packing *packing) {
  template_emit(&writer->template,
                "/// getMnemonic - This method is automatically generated by tablegen\n"
                "/// from the instruction set description.\n"
                "@if ByReference\n"
                "std::pair<const char *, uint64_t>\n"
                "@Printer@::getMnemonic(const MCInst &MI) const {\n"
                "@else\n"
                "std::pair<const char *, uint64_t> @Printer@::getMnemonic(const MCInst *MI) {\n"
                "@end\n");
  sequences_emit_text(writer->out, writer->job, &packing->mnemonics,
                      "  static const char AsmStrs[]");
  template_set(&writer->template, "Joins", emit_words(writer, packing));
  template_set_number(&writer->template, "Mask", low_mask(packing->mnemonic_bits));
  template_emit(&writer->template, "  // Emit the opcode for the instruction.\n"
                                   "  @Word@ Bits = 0;\n"
                                   "@Joins@"
                                   "  if (Bits == 0)\n"
                                   "    return {nullptr, Bits};\n"
                                   "  return {AsmStrs+(Bits & @Mask@)-1, Bits};\n"
                                   "\n"
                                   "}\n");
}

static void emit_command(Out *out, const Scripts *scripts, const Command *command) {
  out_printf(out, "    // %.*s%s\n", USERS_WIDTH, command->users,
             command->users_length > USERS_WIDTH ? "..." : "");
  for (uint32_t i = 0; i < command->count; i++)
    out_printf(out, "    %s\n", scripts->statements.items[command->steps[i]]);
}

static void emit_fragment(Out *out, const Scripts *scripts, const PrintFragment *fragment,
                          uint32_t number) {
  unsigned bits = log2_ceil(fragment->count);
  out_printf(out, "\n  // Fragment %u encoded into %u bits for %u unique commands.\n", number, bits,
             fragment->count);
  if (fragment->count == 1) {
    emit_command(out, scripts, &fragment->commands[0]);
    out_text(out, "\n\n");
    return;
  }
  if (fragment->count == 2) {
    out_printf(out, "  if ((Bits >> %u) & 1) {\n", fragment->shift);
    emit_command(out, scripts, &fragment->commands[1]);
    out_text(out, "  } else {\n");
    emit_command(out, scripts, &fragment->commands[0]);
  } else {
    out_printf(out,
               "  switch ((Bits >> %u) & %u) {\n"
               "  default: llvm_unreachable(\"Invalid command number.\");\n",
               fragment->shift, (unsigned)low_mask(bits));
    for (uint32_t i = 0; i < fragment->count; i++) {
      out_printf(out, "  case %u:\n", i);
      emit_command(out, scripts, &fragment->commands[i]);
      out_text(out, "    break;\n");
    }
  }
  out_text(out, "  }\n\n");
}

static const char print_instruction_start[] =
    "/// printInstruction - This method is automatically generated by tablegen\n"
    "/// from the instruction set description.\n"
    "LLVM_NO_PROFILE_INSTRUMENT_FUNCTION\n"
    "void @Printer@::printInstruction(const MCInst *MI, uint64_t Address, "
    "@SubtargetParameter@raw_ostream &O) {\n"
    "  O << \"\\t\";\n"
    "\n"
    "@if ByReference\n"
    "  auto MnemonicInfo = getMnemonic(*MI);\n"
    "@else\n"
    "  auto MnemonicInfo = getMnemonic(MI);\n"
    "@end\n"
    "\n"
    "  O << MnemonicInfo.first;\n"
    "\n"
    "  @Word@ Bits = MnemonicInfo.second;\n"
    "  assert(Bits != 0 && \"Cannot print this instruction.\");\n";

void writer_emit_instructions(Writer *writer, const Scripts *scripts) {
  Packing packing = pack(writer, scripts);
  template_set_flag(&writer->template, "ByReference",
                    writer->job->release->mnemonic_takes_reference);
  template_set(&writer->template, "Word", packing.bits > 32 ? "uint64_t" : "uint32_t");
  emit_get_mnemonic(writer, &packing);

  template_emit(&writer->template, print_instruction_start);
  for (uint32_t i = 0; i < packing.fragments.count; i++)
    emit_fragment(writer->out, scripts, &packing.fragments.items[i], i);
  if (packing.unfinished.count)
    writer_emit_leftovers(writer, scripts, packing.unfinished);
  out_text(writer->out, "}\n");
}
