// -explain-cpu: a processor's features, why it has each, and its scheduling model.
#include "cpu_option.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/target/features.h"
#include "ctblgen/target/machine_models.h"
#include "ctblgen/target/sched_coverage.h"
#include "timing.h"

// How many instructions without data are named.
enum { SHOWN_INSTRUCTIONS = 8 };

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

// The features that lead to one, starting with that which the processor lists.
static TextVec chain_of(Arena *arena, const Reason *reason) {
  TextVec chain = reason->implied_by ? chain_of(arena, reason->implied_by) : (TextVec){0};
  vec_push(arena, &chain, feature_name(reason->feature));
  return chain;
}

// The search is breadth first, so each feature gets its shortest chain.
static void explain_features(Answer *answer, const Job *job, const Processor *processor,
                             const char *field, const char *key, const char *title) {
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
  answer_say(answer, "\n%s:%s\n", title, found.count ? "" : " none");
  answer_list(answer, key);
  vec_each (const Reason *, reason, found) {
    TextVec chain = chain_of(job->arena, *reason);
    answer_object(answer, NULL);
    answer_text(answer, "name", NULL, vec_last(chain));
    answer_texts(answer, "chain", NULL, chain);
    answer_close(answer);
    answer_say(answer, "  %-*s  %s", width, vec_last(chain),
               chain.count > 1 ? chain.items[0] : "listed");
    for (uint32_t i = 1; i < chain.count; i++)
      answer_say(answer, " -> %s", chain.items[i]);
    answer_say(answer, "\n");
  }
  answer_close(answer);
}

static void explain_properties(Answer *answer, const Record *model) {
  static const char *const fields[] = {
      "IssueWidth",  "MicroOpBufferSize", "LoopMicroOpBufferSize", "LoadLatency",
      "HighLatency", "MispredictPenalty", "PostRAScheduler",       "CompleteModel"};
  answer_object(answer, "properties");
  for (size_t i = 0; i < COUNT_OF(fields); i++) {
    int64_t value = 0;
    value_int(record_value(model, fields[i]), &value);
    answer_say(answer, "  %-21s  %s", fields[i], value < 0 ? "default\n" : "");
    if (value < 0)
      answer_text(answer, fields[i], NULL, NULL);
    else
      answer_number(answer, fields[i], "%s\n", value);
  }
  answer_close(answer);
}

static void explain_resources(Answer *answer, const MachineModel *machine) {
  const Resource *resources = machine->resources.items;
  int width = 0;
  for (uint32_t i = 1; i < machine->resources.count; i++)
    width = MAX(width, (int)strlen(resources[i].record->name));
  if (width)
    answer_say(answer, "\nResources:\n");
  answer_list(answer, "resources");
  for (uint32_t i = 1; i < machine->resources.count; i++) {
    const Resource *resource = &resources[i];
    TextVec members = {0};
    vec_each (const uint32_t, member, resource->members)
      vec_push(answer->arena, &members, resources[*member].record->name);
    answer_object(answer, NULL);
    answer_column(answer, "name", width, resource->record->name);
    answer_number(answer, "units", resource->units == 1 ? "  %s unit" : "  %s units",
                  resource->units);
    answer_texts(answer, "members", ": %s", members);
    answer_text(answer, "part_of", ", part of %s",
                resource->super ? resources[resource->super].record->name : NULL);
    answer_say(answer, "\n");
    answer_close(answer);
  }
  answer_close(answer);
}

static void explain_itineraries(Answer *answer, const Record *itineraries) {
  answer_object(answer, "itineraries");
  answer_text(answer, "name", "\nItineraries %s", itineraries->name);
  answer_place(answer, "place", " (%s)", record_loc(itineraries));
  answer_say(answer, "\n  Units: ");
  answer_names(answer, "units", "%s", record_defs(itineraries, "FU"));
  answer_say(answer, "\n");
  RecordList entries = record_defs(itineraries, "IID");
  int width = 0;
  vec_each (const Record *const, entry, entries)
    width = MAX(width, (int)strlen(record_def(*entry, "TheClass")->name));
  answer_list(answer, "classes");
  vec_each (const Record *const, entry, entries) {
    answer_object(answer, NULL);
    answer_column(answer, "name", width, record_def(*entry, "TheClass")->name);
    answer_say(answer, "  ");
    explain_stages(answer, *entry);
    answer_close(answer);
  }
  answer_close(answer);
  answer_close(answer);
}

static void explain_gaps(Answer *answer, const Job *job, const SchedModel *model) {
  IndexVec gaps = sched_model_gaps(job->arena, job->target, model);
  const Instruction *instructions = target_instructions(job->target)->items;
  TextVec names = {0};
  for (uint32_t i = 0; i < answer_limit(answer, job, gaps.count, SHOWN_INSTRUCTIONS); i++)
    vec_push(job->arena, &names, instructions[gaps.items[i]].name);
  answer_say(answer, "\nInstructions without scheduling data: %u", gaps.count);
  answer_texts(answer, "unscheduled", names.count < gaps.count ? " (%s, ...)" : " (%s)", names);
  answer_say(answer, "\n");
}

static void explain_model(Answer *answer, const Job *job, const SchedModel *model) {
  if (record_bool(model->record, "NoModel")) {
    answer_text(answer, "model", NULL, NULL);
    answer_say(answer, "\nScheduling model: none, so LLVM's defaults apply\n");
  } else {
    answer_object(answer, "model");
    answer_text(answer, "name", "\nScheduling model %s", model->record->name);
    answer_place(answer, "place", " (%s)", record_loc(model->record));
    answer_say(answer, "\n");
    explain_properties(answer, model->record);
    answer_close(answer);
  }
  explain_resources(answer, &target_machine_models(job->target)[model->index]);
  if (model->itinerary_data)
    explain_itineraries(answer, model->itineraries);
  if (sched_model_has_data(job->target, model))
    explain_gaps(answer, job, model);
}

static void run(Job *job) {
  const Processor *processor = cpu_named(job, job->argument);
  Answer *answer = answer_begin(job);
  answer_text(answer, "processor", "Processor %s", processor->name);
  answer_place(answer, "place", " (%s)", record_loc(processor->record));
  answer_say(answer, "\n");
  explain_features(answer, job, processor, "Features", "features", "Features");
  explain_features(answer, job, processor, "TuneFeatures", "tune_features", "Tune features");
  explain_model(answer, job, &target_processors(job->target)->models.items[processor->model]);
  answer_end(answer);
}

const Generator explain_cpu_generator = {
    .name = "explain-cpu",
    .argument = "NAME",
    .help = "List a processor's features, what implies each, and its scheduling model",
    .run = run,
    .options = (const Option[]){ANSWER_ALL_OPTION, ANSWER_FORMAT_OPTION, {0}},
    .is_own = true,
};
