// -lint: runs each generator and check of checks.def that applies to the description. The driver
// decides which warnings to show, and how.
#include "ctblgen/lint/lint.h"

#include "ctblgen/pattern/flags.h"
#include "ctblgen/pattern/patterns.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/encodings.h"
#include "ctblgen/target/features.h"
#include "ctblgen/target/packets.h"
#include "ctblgen/target/register_classes.h"
#include "ctblgen/target/register_lanes.h"
#include "ctblgen/target/sched_checks.h"
#include "ctblgen/target/sched_costs.h"

// The warnings that were true less than nine times in ten on real back ends; see docs/lint.md.
static const char *const optional_warnings[] = {
    "gisel-skip",           "missing-memoperand", "plain-argument",      "ambiguous-form",
    "default-latency",      "encoding-overlap",   "narrowed-field",      "shared-encoding",
    "shared-feature-value", "unassigned-type",    "unchecked-immediate", "unset-bits",
    "doubtful-commutable",  "ambiguous-alias",
};

bool lint_is_optional(const char *warning) {
  for (size_t i = 0; i < COUNT_OF(optional_warnings); i++)
    if (text_equal(optional_warnings[i], warning))
      return true;
  return false;
}

static bool has_def_of(const Target *target, const char *class_name) {
  return records_derived_unsorted(target->records, class_name).count;
}

static bool always(Target *target) {
  (void)target;
  return true;
}

// Without register classes, a description is one of processors alone.
static bool has_register_classes(Target *target) {
  return has_def_of(target, "RegisterClass");
}

static bool has_patterns(Target *target) {
  return has_register_classes(target);
}

static bool has_instructions(Target *target) {
  if (!has_register_classes(target))
    return false;
  const Instructions *all = target_instructions(target);
  return all->count > all->generic_count;
}

// Only -gen-fast-isel reads this field of an instruction.
static bool has_fast_isel_settings(Target *target) {
  if (!has_instructions(target))
    return false;
  vec_each (const Instruction, instruction, *target_instructions(target))
    if (record_bool(instruction->record, "FastISelShouldIgnore"))
      return true;
  return false;
}

static bool has_register_banks(Target *target) {
  return has_def_of(target, "RegisterBank");
}

static bool has_conventions(Target *target) {
  return has_def_of(target, "CallingConv");
}

static bool has_fusions(Target *target) {
  return has_def_of(target, "Fusion");
}

static bool has_counters(Target *target) {
  return has_def_of(target, "PfmCountersBinding");
}

static bool has_tables(Target *target) {
  return has_def_of(target, "GenericTable") || has_def_of(target, "GenericEnum") ||
         has_def_of(target, "SearchableTable");
}

// A description does not say whether its back end forms packets. One with an out-of-order processor
// does not, and its itineraries describe pipelines, where using a unit twice is normal.
static bool may_form_packets(Target *target) {
  const Processors *processors = target_processors(target);
  vec_each (SchedModel, model, processors->models)
    if (record_int(model->record, "MicroOpBufferSize") > 1)
      return false;
  return true;
}

// The automaton of itineraries that were never meant for packets may be past every limit, so it is
// built only for a description that sets something which nothing else reads.
static bool has_packetizer_settings(Target *target) {
  RecordList all = records_derived_unsorted(target->records, "ProcessorItineraries");
  vec_each (const Record *const, itineraries, all)
    if (*record_text(*itineraries, "PacketizerNamespace"))
      return true;
  return has_def_of(target, "ComboFuncUnits");
}

#define CHECK(function, applies)
#define GENERATOR(name, applies) extern const Generator name##_generator;
#include "ctblgen/lint/checks.def"
#undef GENERATOR
#undef CHECK

typedef struct Check {
  bool (*applies)(Target *target);
  void (*run)(Lint *lint);    // NULL for a generator.
  const Generator *generator; // NULL for a check.
} Check;

static const Check checks[] = {
#define CHECK(function, applies) {applies, .run = (function)},
#define GENERATOR(name, applies) {applies, .generator = &name##_generator},
#include "ctblgen/lint/checks.def"
#undef GENERATOR
#undef CHECK
};

static void run_check(void *context, uint32_t index, Worker *worker) {
  const Job *job = context;
  const Check *check = &checks[index];
  if (!check->applies(job->target))
    return;
  if (check->generator) {
    lint_run_generator(job, check->generator, NULL);
    return;
  }
  check->run(&(Lint){job, job->target, worker->scratch,
                     check->applies == has_patterns ? target_patterns(job->target) : NULL});
}

// A part of the model reports its mistakes to whoever asks for it first. The parts that several
// checks share are therefore built beforehand, so that the order of the messages is fixed.

static void build_instructions(void *target) {
  target_instructions(target);
}

static void build_register_classes(void *target) {
  if (has_register_classes(target))
    target_declared_classes(target);
}

static void build_patterns(Target *target) {
  if (has_patterns(target)) {
    target_patterns(target);
    target_instruction_flags(target);
  }
}

static void build_registers(Target *target) {
  if (has_register_classes(target)) {
    register_classes_check_types(target);
    target_register_lanes(target);
  }
}

static void build_schedule(Target *target) {
  target_features(target);
  sched_check(target);
  target_sched_costs(target);
  itineraries_check(target);
  if (may_form_packets(target))
    target_packets(target);
}

static void build_encodings(Target *target) {
  if (has_instructions(target))
    target_encodings(target);
}

static void (*const independent_parts[])(Target *target) = {build_patterns, build_registers,
                                                            build_schedule, build_encodings};

static void build_part(void *target, uint32_t index, Worker *worker) {
  (void)worker;
  independent_parts[index](target);
}

static void run(Job *job) {
  Target *target = job->target;
  target_record(target);
  diag_try(build_instructions, target);
  diag_try(build_register_classes, target);
  pool_for(target->pool, COUNT_OF(independent_parts), build_part, target);
  pool_for(target->pool, COUNT_OF(checks), run_check, job);
}

const Generator lint_generator = {
    .name = "lint",
    .help = "Warn about likely mistakes in the description",
    .run = run,
    .wants = RECORDS_ORDER | RECORDS_OVERRIDES | RECORDS_TYPES,
    .is_own = true,
};
