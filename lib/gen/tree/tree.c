#include "tree.h"

#include "ctblgen/support/sort.h"

RecordList tree_defs(const Job *job, const char *class_name) {
  if (!records_class(job->records, class_name) && records_know(job->records, RECORDS_TYPES))
    diag_fatal(NO_LOC, "-%s needs the class '%s', which the input does not define",
               job->generator->name, class_name);
  return records_derived(job->records, class_name);
}

void tree_sort_by_definition(const Job *job, RecordVec *defs) {
  // What a dump knows of the order is only about a target's classes, and it never knows types.
  if (defs->count > 1 && !records_know(job->records, RECORDS_ORDER | RECORDS_TYPES))
    record_fatal(defs->items[0],
                 "-%s needs to know whether '%s' or '%s' was defined first, which a JSON dump "
                 "leaves out; read the .td file itself",
                 job->generator->name, defs->items[0]->name, defs->items[1]->name);
  vec_sort(defs, record_less_by_id, NULL);
}
