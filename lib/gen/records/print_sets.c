// -print-sets: the members of each def of class Set, whose Elements is a set expression.
#include "ctblgen/gen/generator.h"
#include "ctblgen/record/set.h"

static void emit_sets(Job *job) {
  if (!records_class(job->records, "Set"))
    diag_fatal(NO_LOC, "-print-sets needs a class named 'Set', with a field 'Elements'");
  Sets *sets = sets_create(job->arena, job->records);
  sets_expand_field(sets, "Set", "Elements");
  RecordList defs = records_derived(job->records, "Set");
  vec_each (const Record *const, def, defs) {
    RecordList members = sets_expand(sets, *def);
    out_printf(job->out, "%s = [", (*def)->name);
    vec_each (const Record *const, member, members)
      out_printf(job->out, " %s", (*member)->name);
    out_text(job->out, " ]\n");
  }
}

const Generator print_sets_generator = {
    .name = "print-sets",
    .help = "Print the members of each Set",
    .run = emit_sets,
    .streams = true,
    .verified = BETWEEN(18, 22),
};
