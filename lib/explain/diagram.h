// A picture of an encoding:
//
//    31     25 24 20 19 15 14 12 11  7 6       0
//   | 0000000 | rs2 | rs1 | 000 | rd  | 0110011 |
#pragma once

#include "ctblgen/explain/answer.h"
#include "ctblgen/target/encodings.h"

// How many bits of an encoding count: those of its Size, where `Inst` is wider.
uint32_t encoding_size_in_bits(const Encoding *encoding);
// In JSON, this is the list "fields".
void explain_diagram(Answer *answer, const Encoding *encoding);
