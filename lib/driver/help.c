// --help and --version.
#include "command.h"

#include "configured.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"
#include "llvm.h"

enum { HELP_COLUMN = 38 };

static void emit_entry(Out *out, const char *lead, const char *name, const char *value,
                       const char *help) {
  out_printf(out, "%s%s", lead, name);
  if (value)
    out_printf(out, "%s%s", name[1] ? "=" : *name == 'W' ? "" : " ", value);
  out_pad_to_column(out, HELP_COLUMN);
  out_text(out, help);
}

static void emit_generator(Out *out, const Generator *generator) {
  emit_entry(out, "  -", generator->name, generator->argument, generator->help);
  if (!generator->is_own && releases_served() & ~generator->verified)
    out_printf(out, " (LLVM %s)", llvm_releases_text(out->arena, generator->verified));
  out_char(out, '\n');
  for (const Option *option = generator->options; option && option->name; option++) {
    static const char *const values[] = {[OPTION_NUMBER] = "N", [OPTION_TEXT] = "TEXT"};
    emit_entry(out, "      -", option->name, values[option->kind], option->help);
    out_char(out, '\n');
  }
}

static void emit_generators(Out *out, const char *title, bool own) {
  out_printf(out, "\n%s:\n", title);
  for (size_t i = 0; i < generator_count; i++)
    if (generators[i]->is_own == own)
      emit_generator(out, generators[i]);
}

static void emit_switch(Out *out, const char *name, const char *value, const char *help) {
  emit_entry(out, name[1] ? "  --" : "  -", name, value, help);
  out_char(out, '\n');
}

void command_emit_help(Out *out) {
  out_template(
      out,
      "usage: ctblgen [OPTION...] [INPUT] [ACTION [ITS OPTION...] [-o FILE]]...\n"
      "\n"
      "Generates the tables of an LLVM back end, as llvm-tblgen does, for LLVM @Served@.\n"
      "INPUT is a .td file, a saved dump (.json) or - for standard input. One run may have\n"
      "several actions. Options take one dash or two. Any action, option or release that\n"
      "is not listed here is handed to llvm-tblgen.\n",
      "Served", llvm_releases_text(out->arena, releases_served()));
  emit_generators(out, "Actions of llvm-tblgen that ctblgen does itself", false);
  emit_generators(out, "Actions that only ctblgen has", true);
  out_text(out, "\nOptions:\n");
#define SWITCH(id, name, value, audience, help) emit_switch(out, name, value, help);
#include "switches.def"
#undef SWITCH
}

void command_emit_version(Out *out) {
  out_printf(out, "ctblgen " CTBLGEN_VERSION "\nServes LLVM %s; the default is %u.\n",
             llvm_releases_text(out->arena, releases_served()), llvm_default_major());
}
