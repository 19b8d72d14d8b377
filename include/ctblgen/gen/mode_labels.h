// How the comments in register tables name the hardware modes.
#pragma once

#include "ctblgen/gen/generator.h"

// By mode: "Default", then the names of the others. With --stable, anonymous ones are renumbered.
TextVec mode_labels(const Job *job);
