// -explain-cpu: a processor's features, why it has each, and its scheduling model.
#include "cpu_option.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/target/features.h"
#include "ctblgen/target/machine_models.h"
#include "ctblgen/target/sched_coverage.h"

// How many instructions without data are named.
enum { SHOWN_INSTRUCTIONS = 8 };

static void emit_place(const Job *job, const Record *record) {
  Place place = sources_place(records_sources(job->records), record_loc(record));
  if (place.file)
    out_printf(job->out, " (%s:%u)", place.file->path, place.line);
  out_char(job->out, '\n');
}

static const char *feature_name(const Feature *feature) {
  return *feature->name ? feature->name : feature->record->name;
}

// A feature of the processor.
typedef struct Reason {
  const Feature *feature;
  const struct Reason *implied_by; // NULL if the processor lists it.
} Reason;

static bool less_by_name(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp(feature_name((*(const Reason *const *)a)->feature),
                feature_name((*(const Reason *const *)b)->feature)) < 0;
}

static void emit_chain(Out *out, const Reason *reason) {
  if (reason->implied_by) {
    emit_chain(out, reason->implied_by);
    out_text(out, " -> ");
  }
  out_text(out, feature_name(reason->feature));
}

// The search is breadth first, so each feature gets its shortest chain.
static void emit_features(const Job *job, const Processor *processor, const char *field,
                          const char *title) {
  const Features *features = target_features(job->target);
  Reason *reasons = arena_array(job->arena, Reason, features->all.count);
  Vec(const Reason *) found = {0};
  IndexVec next = features_listed(job->arena, features, processor->record, field);
  int width = 0;
  for (uint32_t done = 0;; next = found.items[done++]->feature->implies) {
    vec_each (uint32_t, index, next) {
      if (reasons[*index].feature)
        continue;
      reasons[*index] = (Reason){&features->all.items[*index], done ? found.items[done - 1] : NULL};
      vec_push(job->arena, &found, &reasons[*index]);
      width = MAX(width, (int)strlen(feature_name(reasons[*index].feature)));
    }
    if (done == found.count)
      break;
  }
  vec_sort(&found, less_by_name, NULL);
  out_printf(job->out, "\n%s:%s\n", title, found.count ? "" : " none");
  vec_each (const Reason *, reason, found) {
    out_printf(job->out, "  %-*s  ", width, feature_name((*reason)->feature));
    if ((*reason)->implied_by)
      emit_chain(job->out, *reason);
    else
      out_text(job->out, "listed");
    out_char(job->out, '\n');
  }
}

static void emit_properties(Out *out, const Record *model) {
  static const char *const fields[] = {
      "IssueWidth",  "MicroOpBufferSize", "LoopMicroOpBufferSize", "LoadLatency",
      "HighLatency", "MispredictPenalty", "PostRAScheduler",       "CompleteModel"};
  for (size_t i = 0; i < COUNT_OF(fields); i++) {
    int64_t value = 0;
    value_int(record_value(model, fields[i]), &value);
    out_printf(out, "  %-21s  ", fields[i]);
    if (value < 0)
      out_text(out, "default\n");
    else
      out_printf(out, "%lld\n", (long long)value);
  }
}

static void emit_resources(Out *out, const MachineModel *machine) {
  const Resource *resources = machine->resources.items;
  int width = 0;
  for (uint32_t i = 1; i < machine->resources.count; i++)
    width = MAX(width, (int)strlen(resources[i].record->name));
  if (width)
    out_text(out, "\nResources:\n");
  for (const Resource *resource = resources + 1; resource < resources + machine->resources.count;
       resource++) {
    out_printf(out, "  %-*s  %u unit%s", width, resource->record->name, resource->units,
               resource->units == 1 ? "" : "s");
    for (uint32_t i = 0; i < resource->members.count; i++)
      out_printf(out, "%s%s", i ? ", " : ": ", resources[resource->members.items[i]].record->name);
    if (resource->super)
      out_printf(out, ", part of %s", resources[resource->super].record->name);
    out_char(out, '\n');
  }
}

static void emit_names(Out *out, RecordList records, const char *separator) {
  for (uint32_t i = 0; i < records.count; i++)
    out_printf(out, "%s%s", i ? separator : "", records.items[i]->name);
}

static void emit_itineraries(const Job *job, const Record *itineraries) {
  Out *out = job->out;
  out_printf(out, "\nItineraries %s", itineraries->name);
  emit_place(job, itineraries);
  out_text(out, "  Units: ");
  emit_names(out, record_defs(itineraries, "FU"), ", ");
  out_char(out, '\n');
  RecordList entries = record_defs(itineraries, "IID");
  int width = 0;
  for (uint32_t i = 0; i < entries.count; i++)
    width = MAX(width, (int)strlen(record_def(entries.items[i], "TheClass")->name));
  for (uint32_t i = 0; i < entries.count; i++) {
    out_printf(out, "  %-*s  ", width, record_def(entries.items[i], "TheClass")->name);
    RecordList stages = record_defs(entries.items[i], "Stages");
    for (uint32_t k = 0; k < stages.count; k++) {
      int64_t cycles = record_int(stages.items[k], "Cycles");
      out_text(out, k ? "; " : "");
      emit_names(out, record_defs(stages.items[k], "Units"), " or ");
      if (cycles != 1)
        out_printf(out, " for %lld cycles", (long long)cycles);
    }
    out_text(out, stages.count ? "\n" : "no stages\n");
  }
}

static void emit_gaps(const Job *job, const SchedModel *model) {
  IndexVec gaps = sched_model_gaps(job->arena, job->target, model);
  out_printf(job->out, "\nInstructions without scheduling data: %u", gaps.count);
  const Instruction *instructions = target_instructions(job->target)->items;
  for (uint32_t i = 0; i < MIN(gaps.count, SHOWN_INSTRUCTIONS); i++)
    out_printf(job->out, "%s%s", i ? ", " : " (", instructions[gaps.items[i]].name);
  out_text(job->out, gaps.count > SHOWN_INSTRUCTIONS ? ", ...)\n" : gaps.count ? ")\n" : "\n");
}

static void emit_model(const Job *job, const SchedModel *model) {
  if (record_bool(model->record, "NoModel")) {
    out_text(job->out, "\nScheduling model: none, so LLVM's defaults apply\n");
  } else {
    out_printf(job->out, "\nScheduling model %s", model->record->name);
    emit_place(job, model->record);
    emit_properties(job->out, model->record);
  }
  emit_resources(job->out, &target_machine_models(job->target)[model->index]);
  if (model->itinerary_data)
    emit_itineraries(job, model->itineraries);
  if (sched_model_has_data(job->target, model))
    emit_gaps(job, model);
}

static void run(Job *job) {
  const Processor *processor = cpu_named(job, job->argument);
  out_printf(job->out, "Processor %s", processor->name);
  emit_place(job, processor->record);
  emit_features(job, processor, "Features", "Features");
  emit_features(job, processor, "TuneFeatures", "Tune features");
  emit_model(job, &target_processors(job->target)->models.items[processor->model]);
}

const Generator explain_cpu_generator = {
    .name = "explain-cpu",
    .argument = "NAME",
    .help = "List a processor's features, what implies each, and its scheduling model",
    .run = run,
    .is_own = true,
};
