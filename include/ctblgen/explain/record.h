// The sections of -explain-record, which the language server also shows.
#pragma once

#include "ctblgen/explain/answer.h"
#include "ctblgen/explain/history.h"

// The defms, loops and conditions that led to the def, from the outside in, with their arguments.
void explain_makers(Answer *answer, const History *history);
// Its classes, with their arguments.
void explain_classes(Answer *answer, const History *history);
// Its fields, each with the place that set it. The text leaves out those that are mere defaults.
void explain_fields(Answer *answer, const History *history);
// One field: its value, what set it, where that got its value, and what it overrode.
void explain_field(Answer *answer, const History *history, const Field *field);

// Like `answer_text`, but a long text is whole only in JSON.
void answer_short_text(Answer *answer, const char *key, const char *wording, const char *text);
