#include "ctblgen/gen/generator.h"

#include "ctblgen/support/text.h"
#include <stdlib.h>

const char *job_text(const Job *job, const char *option) {
  for (uint32_t i = job->settings.count; i-- > 0;)
    if (text_equal(job->settings.items[i].name, option))
      return job->settings.items[i].value;
  const Option *known = job->generator->options;
  while (!text_equal(known->name, option))
    known++;
  return known->preset;
}

bool job_flag(const Job *job, const char *option) {
  return job_number(job, option) != 0;
}

uint64_t job_number(const Job *job, const char *option) {
  return strtoull(job_text(job, option), NULL, 0);
}

Out *job_side_file(Job *job, const char *suffix) {
  Out *out = arena_new(job->arena, Out);
  out->arena = job->arena;
  vec_push(job->arena, &job->side_files, (SideFile){suffix, out});
  if (job->drain_side_file)
    job->drain_side_file(job->drain_context, &vec_last(job->side_files));
  return out;
}
