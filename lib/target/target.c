#include "ctblgen/target/target.h"

const Record *target_record(const Target *target) {
  RecordList defs = records_derived(target->records, "Target");
  if (!defs.count)
    diag_fatal(NO_LOC, "the description has no def of class 'Target'");
  if (defs.count > 1) {
    record_error(defs.items[1], "'%s' is a second def of class 'Target'", defs.items[1]->name);
    record_note(defs.items[0], "'%s' is the other", defs.items[0]->name);
    diag_stop();
  }
  return defs.items[0];
}
