// --help and --version.
#include "command.h"

#include "configured.h"
#include "ctblgen/support/text.h"
#include "llvm.h"

enum { HELP_COLUMN = 38 };

static void print_entry(Out *out, const char *lead, const char *name, const char *value,
                        const char *help) {
  out_printf(out, "%s%s", lead, name);
  if (value)
    out_printf(out, "%s%s", name[1] ? "=" : *name == 'W' ? "" : " ", value);
  out_pad_to_column(out, HELP_COLUMN);
  out_text(out, help);
}

static void print_generator(Out *out, const Generator *generator) {
  print_entry(out, "  -", generator->name, generator->argument, generator->help);
  if (generator->oldest_release)
    out_printf(out, " (from LLVM %u)", generator->oldest_release);
  out_char(out, '\n');
  for (const Option *option = generator->options; option && option->name; option++) {
    static const char *const values[] = {[OPTION_NUMBER] = "N", [OPTION_TEXT] = "TEXT"};
    print_entry(out, "      -", option->name, values[option->kind], option->help);
    out_char(out, '\n');
  }
}

static void print_generators(Out *out, const char *title, bool own) {
  out_printf(out, "\n%s:\n", title);
  for (size_t i = 0; i < generator_count; i++)
    if (generators[i]->is_own == own)
      print_generator(out, generators[i]);
}

static void print_switch(Out *out, const char *name, const char *value, const char *help) {
  print_entry(out, name[1] ? "  --" : "  -", name, value, help);
  out_char(out, '\n');
}

void command_print_help(Out *out) {
  out_template(
      out,
      "usage: ctblgen [OPTION...] [INPUT] [ACTION [ITS OPTION...] [-o FILE]]...\n"
      "\n"
      "Generates the tables of an LLVM back end, as llvm-tblgen does, for LLVM @Served@.\n"
      "INPUT is a .td file, a saved dump (.json) or - for standard input. One run may have\n"
      "several actions. Options take one dash or two. Any action, option or release that\n"
      "is not listed here is handed to llvm-tblgen.\n",
      "Served", llvm_served_releases(out->arena));
  print_generators(out, "Actions of llvm-tblgen that ctblgen does itself", false);
  print_generators(out, "Actions that only ctblgen has", true);
  out_text(out, "\nOptions:\n");
#define SWITCH(id, name, value, audience, help) print_switch(out, name, value, help);
#include "switches.def"
#undef SWITCH
}

void command_print_version(Out *out) {
  out_printf(out, "ctblgen " CTBLGEN_VERSION "\nServes LLVM %s; the default is %u.\n",
             llvm_served_releases(out->arena), llvm_default_major());
}
