#include "cpu_option.h"

#include "ctblgen/support/text.h"

// An error lists the processors if there are at most this many.
enum { LISTED_PROCESSORS = 12 };

const Processor *cpu_named(const Job *job, const char *name) {
  RecordList aliases = records_derived(job->records, "ProcessorAlias");
  Spelling spelling = {.word = name};
  for (uint32_t i = 0; i < aliases.count; i++) {
    if (text_equal(record_text(aliases.items[i], "Name"), spelling.word))
      name = record_text(aliases.items[i], "Alias");
  }
  const Processors *processors = target_processors(job->target);
  Out names = {.arena = job->arena};
  vec_each (Processor, processor, processors->all) {
    if (text_equal(processor->name, name))
      return processor;
    spelling_offer(&spelling, processor->name);
    if (processors->all.count <= LISTED_PROCESSORS)
      out_printf(&names, "%s%s", names.length ? ", " : "; it has ", processor->name);
  }
  diag_fatal(NO_LOC, "%s has no processor named '%s'%s", target_record(job->target)->name, name,
             spelling.best ? spelling_hint(job->arena, &spelling) : out_string(&names));
}

const Processor *cpu_for_packets(const Job *job) {
  if (!*job_text(job, "cpu"))
    return NULL;
  const Processor *processor = cpu_named(job, job_text(job, "cpu"));
  if (!target_processors(job->target)->models.items[processor->model].itinerary_data)
    record_fatal(processor->record, "processor '%s' has no itineraries, so it forms no packets",
                 processor->name);
  return processor;
}
