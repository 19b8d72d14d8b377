// -gen-exegesis: the libpfm counters with which llvm-exegesis measures each processor.
#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/generator.h"
#include "ctblgen/gen/stable_names.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

typedef struct Exegesis {
  Arena *arena;
  Out *out;
  const char *target_name;
  StableNames stable;
  TextVec names; // Of the counters, sorted.
  Map positions; // From a name to its position among them.
} Exegesis;

static void add_counter(Exegesis *exegesis, const Record *counter) {
  const char *name = record_text(counter, "Counter");
  bool is_new = false;
  if (*name)
    map_insert(exegesis->arena, &exegesis->positions, map_key(name), &is_new);
  if (is_new)
    vec_push(exegesis->arena, &exegesis->names, name);
}

static void add_counters(Exegesis *exegesis, const Record *set) {
  Map resources = {0};
  RecordList issue = record_defs(set, "IssueCounters");
  vec_each (const Record *const, counter, issue) {
    const char *resource = record_text(*counter, "ResourceName");
    bool is_new;
    map_insert(exegesis->arena, &resources, map_key(resource), &is_new);
    if (!*resource)
      record_fatal(*counter, "an issue counter of '%s' has an empty ResourceName", set->name);
    if (!is_new)
      record_fatal(*counter, "'%s' has two issue counters for '%s'", set->name, resource);
    add_counter(exegesis, *counter);
  }
  RecordList validation = record_defs(set, "ValidationCounters");
  vec_each (const Record *const, counter, validation)
    add_counter(exegesis, *counter);
  add_counter(exegesis, record_def(set, "CycleCounter"));
  add_counter(exegesis, record_def(set, "UopsCounter"));
}

// The C++ expression for the name of a counter.
static const char *counter_name(const Exegesis *exegesis, const Record *counter) {
  const MapEntry *entry = map_find(&exegesis->positions, map_key(record_text(counter, "Counter")));
  if (!entry)
    record_fatal(counter, "an issue or validation counter must not have an empty Counter");
  return text_format(exegesis->arena, "%sPfmCounterNames[%u]", exegesis->target_name,
                     (unsigned)entry->value.number);
}

static const char *set_name(Exegesis *exegesis, const Record *set) {
  return text_format(exegesis->arena, "%s%s", exegesis->target_name,
                     stable_name(&exegesis->stable, set->name));
}

static void emit_names(Exegesis *exegesis) {
  sort_texts(exegesis->names.items, exegesis->names.count);
  out_printf(exegesis->out, "\nstatic const char *%sPfmCounterNames[] = {\n",
             exegesis->target_name);
  for (uint32_t i = 0; i < exegesis->names.count; i++) {
    map_find(&exegesis->positions, map_key(exegesis->names.items[i]))->value.number = i;
    out_printf(exegesis->out, "  \"%s\", // %u\n", exegesis->names.items[i], i);
  }
  out_text(exegesis->out, "};\n\n");
}

static void emit_issue_counters(const Exegesis *exegesis, RecordList sets) {
  RecordVec counters = {0};
  vec_each (const Record *const, set, sets) {
    RecordList own = record_defs(*set, "IssueCounters");
    vec_append(exegesis->arena, &counters, own.items, own.count);
  }
  if (!counters.count)
    return;
  out_printf(exegesis->out, "static const PfmCountersInfo::IssueCounter %sPfmIssueCounters[] = {\n",
             exegesis->target_name);
  vec_each (const Record *, counter, counters)
    out_printf(exegesis->out, "  { %s, \"%s\"},\n", counter_name(exegesis, *counter),
               record_text(*counter, "ResourceName"));
  out_text(exegesis->out, "};\n");
}

static int64_t event_number(const void *counter) {
  return record_int(record_def(*(const Record *const *)counter, "EventType"), "EventNumber");
}

static bool less_by_event(const void *a, const void *b, void *unused) {
  (void)unused;
  return event_number(a) < event_number(b);
}

static void emit_validation_counters(Exegesis *exegesis, const char *name, RecordList listed) {
  RecordVec counters = record_list_copy(exegesis->arena, listed);
  vec_sort(&counters, less_by_event, NULL);
  out_printf(exegesis->out,
             "\nstatic const std::pair<ValidationEvent, const char*> %sValidationCounters[] = {\n",
             name);
  vec_each (const Record *, counter, counters)
    out_printf(exegesis->out, "  { %s, %s},\n", record_def(*counter, "EventType")->name,
               counter_name(exegesis, *counter));
  out_text(exegesis->out, "};\n");
}

static void emit_optional_counter(const Exegesis *exegesis, const Record *counter,
                                  const char *title) {
  if (*record_text(counter, "Counter"))
    out_printf(exegesis->out, "  %s,  // %s counter\n", counter_name(exegesis, counter), title);
  else
    out_printf(exegesis->out, "  nullptr,  // No %s counter.\n",
               text_lower(exegesis->arena, title));
}

// Returns the number of issue counters.
static uint32_t emit_set(Exegesis *exegesis, const Record *set, uint32_t first_issue_counter) {
  Out *out = exegesis->out;
  const char *name = set_name(exegesis, set);
  RecordList issue = record_defs(set, "IssueCounters");
  RecordList validation = record_defs(set, "ValidationCounters");
  if (validation.count)
    emit_validation_counters(exegesis, name, validation);
  out_printf(out, "\nstatic const PfmCountersInfo %s = {\n", name);
  emit_optional_counter(exegesis, record_def(set, "CycleCounter"), "Cycle");
  emit_optional_counter(exegesis, record_def(set, "UopsCounter"), "Uops");
  if (issue.count)
    out_printf(out, "  %sPfmIssueCounters + %u, %u, // Issue counters.\n", exegesis->target_name,
               first_issue_counter, issue.count);
  else
    out_text(out, "  nullptr, 0, // No issue counters\n");
  if (validation.count)
    out_printf(out, "  %sValidationCounters, %u // Validation counters.\n", name, validation.count);
  else
    out_text(out, "  nullptr, 0 // No validation counters.\n");
  out_text(out, "};\n");
  return issue.count;
}

static void emit_bindings(Exegesis *exegesis, RecordList defs) {
  RecordVec bindings = record_list_copy(exegesis->arena, defs);
  vec_sort(&bindings, record_less_by_text, "CpuName");
  out_printf(exegesis->out,
             "\n// Sorted (by CpuName) array of pfm counters.\n"
             "static const CpuAndPfmCounters %sCpuPfmCounters[] = {\n",
             exegesis->target_name);
  vec_each (const Record *, binding, bindings)
    out_printf(exegesis->out, "  { \"%s\", &%s },\n", record_text(*binding, "CpuName"),
               set_name(exegesis, record_def(*binding, "Counters")));
  out_text(exegesis->out, "};\n\n");
}

static void run(Job *job) {
  Exegesis exegesis = {.arena = job->arena,
                       .out = job->out,
                       .stable = {.arena = job->arena, .enabled = job->stable}};
  RecordList sets = records_derived(job->records, "ProcPfmCounters");
  vec_each (const Record *const, set, sets)
    add_counters(&exegesis, *set);
  exegesis.target_name = target_record(job->target)->name;

  emit_banner(job->out, "Exegesis Tables", NULL);
  emit_names(&exegesis);
  emit_issue_counters(&exegesis, sets);
  uint32_t issue_counters = 0;
  vec_each (const Record *const, set, sets)
    issue_counters += emit_set(&exegesis, *set, issue_counters);
  emit_bindings(&exegesis, records_derived(job->records, "PfmCountersBinding"));
}

const Generator exegesis_generator = {
    .name = "gen-exegesis",
    .help = "Generate llvm-exegesis tables",
    .run = run,
    .verified = BETWEEN(18, 22),
};
