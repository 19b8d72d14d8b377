#include "ctblgen/gen/mode_labels.h"

#include "ctblgen/gen/stable_names.h"
#include "ctblgen/target/modes.h"

TextVec mode_labels(const Job *job) {
  const Modes *modes = target_modes(job->target);
  StableNames names = {.arena = job->arena, .enabled = job->stable};
  TextVec labels = {0};
  vec_push(job->arena, &labels, "Default");
  for (uint32_t mode = 1; mode < modes->count; mode++)
    vec_push(job->arena, &labels, stable_name(&names, modes->items[mode].name));
  return labels;
}
