// How long an instruction takes, and on which units.
#pragma once

#include "subject.h"

// The stages of an InstrItinData, to the end of the line.
void explain_stages(Answer *answer, const Record *itinerary_data);
// An instruction's scheduling class, and what it costs on the subject's processor. Without one, a
// target's only scheduling model is used.
void explain_timing(Answer *answer, const Subject *subject, const Instruction *instruction);
