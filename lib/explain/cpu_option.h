// Finding the processor that a query is about.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/target/processors.h"

#define CPU_OPTION {"cpu", OPTION_TEXT, "", "The processor that is meant"}

// The processor with this name or alias. Stops with an error that offers the names if there is
// none.
const Processor *cpu_named(const Job *job, const char *name);
// The processor that --cpu names, which must have itineraries; NULL if the option was not given.
const Processor *cpu_for_packets(const Job *job);
