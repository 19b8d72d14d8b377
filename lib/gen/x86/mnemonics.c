// -gen-x86-mnemonic-tables: for each mnemonic, a function that tells whether an opcode has it.
#include "tables.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/support/llvm_hash.h"

// Maps each mnemonic to a TextVec with the names of its instructions.
static Table group_by_mnemonic(const Job *job) {
  uint32_t variant = x86_variant(job);
  const X86Defs *defs = target_x86_defs(job->target);
  Table groups = {0};
  vec_each (const X86Def, def, *defs) {
    const Instruction *instruction = def->instruction;
    if (!def->encoding.is_decoded || def->encoding.form == FORM_PREFIX_BYTE || !def->is_parsable)
      continue;
    TableEntry *group =
        table_insert_text(job->arena, &groups, x86_mnemonic(job, instruction, variant), NULL);
    if (!group->value.pointer)
      group->value.pointer = arena_new(job->arena, TextVec);
    vec_push(job->arena, (TextVec *)group->value.pointer, instruction->name);
  }
  return groups;
}

static void emit_function(Out *out, const char *mnemonic, const TextVec *names) {
  out_printf(out, "bool is%s(unsigned Opcode) {\n", mnemonic);
  if (names->count == 1) {
    out_printf(out, "\treturn Opcode == %s;\n}\n\n", names->items[0]);
    return;
  }
  out_text(out, "\tswitch (Opcode) {\n");
  vec_each (const char *, name, *names)
    out_printf(out, "\tcase %s:\n", *name);
  out_text(out, "\t\treturn true;\n\t}\n\treturn false;\n}\n\n");
}

static void run(Job *job) {
  Table groups = group_by_mnemonic(job);
  IndexVec order = string_map_order(job->arena, &groups);
  const TableEntry *entries = groups.entries.items;

  Out *out = job->out;
  emit_banner(out, "X86 Mnemonic tables", NULL);
  out_text(out, "namespace llvm {\nnamespace X86 {\n\n");
  emit_section_begin(out, "GET_X86_MNEMONIC_TABLES_H");
  vec_each (uint32_t, index, order)
    out_printf(out, "bool is%s(unsigned Opcode);\n", entries[*index].key);
  out_text(out, "#endif // GET_X86_MNEMONIC_TABLES_H\n\n");
  emit_section_begin(out, "GET_X86_MNEMONIC_TABLES_CPP");
  vec_each (uint32_t, index, order)
    emit_function(out, entries[*index].key, entries[*index].value.pointer);
  out_text(out, "#endif // GET_X86_MNEMONIC_TABLES_CPP\n\n"
                "} // end namespace X86\n} // end namespace llvm");
}

const Generator x86_mnemonic_tables_generator = {
    .name = "gen-x86-mnemonic-tables",
    .help = "Generate X86 mnemonic tables",
    .run = run,
    .options = x86_options,
    .verified = BETWEEN(18, 22),
};
