// Reports what -gen-global-isel-combiner would, for every combiner of the description.
#include "ctblgen/lint/lint.h"

extern const Generator global_isel_combiner_generator;

void lint_combiners(Lint *lint) {
  RecordList defs = records_derived(lint->job->records, "GICombiner");
  Out names = {.arena = lint->arena};
  vec_each (const Record *const, def, defs)
    out_printf(&names, "%s%s", names.length ? "," : "", (*def)->name);
  if (defs.count)
    lint_run_generator(lint->job, &global_isel_combiner_generator,
                       &(Setting){"combiners", out_string(&names)});
}
