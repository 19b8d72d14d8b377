// What the parts of -gen-subtarget share.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/gen/stable_names.h"
#include "ctblgen/support/template.h"
#include "ctblgen/target/features.h"
#include "ctblgen/target/sched_costs.h"

typedef struct Subtarget {
  Job *job;
  Out *out;
  Arena *arena;
  const Release *release;
  const char *name; // The target's.
  Template template;
  StableNames stable;
  const Features *features;
  uint32_t mask_words; // The size of a mask of features in LLVM.
  const Processors *processors;
  const Schedule *schedule;
  const char **class_names, **model_names;          // As they are to be written.
  uint32_t name_rows, feature_rows, processor_rows; // Known once those tables are written.
} Subtarget;

// subtarget.c
void subtarget_begin_namespace(const Subtarget *subtarget, const char *name);
void subtarget_end_namespace(const Subtarget *subtarget, const char *name);

// features.c. The tables return the number of their rows.
uint32_t subtarget_mask_words(const Job *job);
void subtarget_emit_feature_enum(const Subtarget *subtarget);
void subtarget_emit_mask(const Subtarget *subtarget, IndexVec features);
void subtarget_emit_feature_macros(const Subtarget *subtarget);
uint32_t subtarget_emit_feature_table(const Subtarget *subtarget);
uint32_t subtarget_emit_processor_table(const Subtarget *subtarget);
uint32_t subtarget_emit_processor_names(const Subtarget *subtarget);
void subtarget_emit_feature_assignments(const Subtarget *subtarget);

// itineraries.c
void subtarget_emit_itineraries(Subtarget *subtarget);

// costs.c
void subtarget_emit_costs(Subtarget *subtarget);

// models.c
void subtarget_emit_models(Subtarget *subtarget);

// predicates.c. `class_name` is the class whose members are defined, or NULL to declare them.
void subtarget_emit_variant_switch(const Subtarget *subtarget, bool for_mc);
void subtarget_emit_sti_functions(const Subtarget *subtarget, const char *class_name, bool for_mc,
                                  unsigned indent);

// modes.c
void subtarget_emit_mode_bits(const Subtarget *subtarget);
void subtarget_emit_mode_functions(Subtarget *subtarget, const char *class_name, bool for_mc);

// Writes the Code of each def of a class, a line each. Returns whether there was any.
bool subtarget_emit_prologs(const Subtarget *subtarget, const char *class_name);
