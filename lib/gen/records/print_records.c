// -print-records and -null-backend.
#include "ctblgen/gen/generator.h"
#include "ctblgen/record/store.h"

static void emit_all(Out *out, const char *heading, const char *keyword, RecordList records) {
  out_text(out, heading);
  vec_each (const Record *const, record, records) {
    record_check_printable(*record);
    out_text(out, keyword);
    record_emit(out, *record);
  }
}

static void emit_records(Job *job) {
  emit_all(job->out, "------------- Classes -----------------\n", "class ",
           records_all_classes(job->records));
  emit_all(job->out, "------------- Defs -----------------\n", "def ",
           records_all_defs(job->records));
}

const Generator print_records_generator = {
    .name = "print-records",
    .help = "Print every class and def (the default)",
    .run = emit_records,
    .needs = RECORDS_FIELD_ORDER | RECORDS_TYPES,
    .streams = true,
    .verified = BETWEEN(18, 22),
};

static void emit_nothing(Job *job) {
  (void)job;
}

const Generator null_backend_generator = {
    .name = "null-backend",
    .help = "Read the description and write nothing",
    .run = emit_nothing,
    .verified = BETWEEN(18, 22),
};
