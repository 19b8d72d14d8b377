// What a regular expression is compiled to: the program of Thompson's construction. `^a(b|c)+` is
//
//   0 TEXT_START    4 BYTE b
//   1 BYTE a        5 JUMP +2
//   2 OPEN 1        6 BYTE c
//   3 FORK +3       7 CLOSE 1      8 FORK -6      9 ACCEPT
//
// A step leads to the next unless it says otherwise. Jumps are relative, so that a counted repeat
// can copy the steps of its operand as they are.
#pragma once

#include "ctblgen/support/map.h"
#include "ctblgen/support/regex.h"

typedef enum RegexOp {
  // These read one byte.
  RE_BYTE, // The operand is the byte.
  RE_SET,  // The operand is a position in `sets`.
  // These read nothing, and pass only at such a place.
  RE_TEXT_START,
  RE_TEXT_END,
  RE_WORD_START,
  RE_WORD_END,
  // The operand of these is a distance in steps.
  RE_JUMP,
  RE_FORK, // Goes both there and to the next step.
  // The operand of these is the number of a group.
  RE_OPEN,
  RE_CLOSE,
  RE_BACK_REFERENCE,
  RE_ACCEPT,
} RegexOp;

typedef struct RegexStep {
  RegexOp op;
  int32_t operand;
} RegexStep;

typedef struct ByteSet {
  uint64_t words[4];
} ByteSet;

enum { LAST_REFERABLE_GROUP = 9 };

struct Regex {
  Arena *arena;
  Vec(RegexStep) steps;
  Vec(ByteSet) sets;
  uint32_t referenced_groups;       // A bit for each group that has a back reference.
  bool tests_words;                 // It has [[:<:]] or [[:>:]].
  struct RegexAutomaton *automaton; // Made by the first match.
};
