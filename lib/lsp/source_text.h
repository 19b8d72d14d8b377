// What hovers and signature help show of a definition.
#pragma once

#include "analysis.h"

// The comment on the lines just above a place, or else at the end of its line, without its markers;
// "" if there is none.
const char *comment_at(const Question *question, Loc loc);
// A parameter as it was declared, such as `bits<4> op = 0`.
const char *parameter_wording(const Question *question, const Parameter *parameter);
// Such as `class Inst<bits<4> op, int size = 2>`. A long one has a line for each parameter if
// `may_break`.
const char *template_wording(const Question *question, const Statement *template, bool may_break);
