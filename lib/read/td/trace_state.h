// The inside of a Trace, which observer.c fills and trace.c answers from.
#pragma once

#include "ctblgen/read/trace.h"
#include "parser.h"

// A statement whose text has not ended.
typedef struct OpenStatement {
  Statement *statement;
  Statement *last_child;
} OpenStatement;

struct Trace {
  Arena *arena;
  Parser *parser;
  bool is_whole;
  bool was_asked;  // `trace_substitute` has been called,
  pthread_t asker; // last of all on this thread.
  Statement root;  // Its children are the statements at the top level.
  MentionVec mentions;
  Vec(const Origin *) origins; // By the id of a draft or def.
  Map definitions;             // From a ParameterList to the last Statement that defined it.
  Map globals;                 // From a Symbol to its TracedVariable.
  Map parameters;              // From the Variable of a parameter to its TracedVariable.

  // The rest serves only while reading.
  Vec(OpenStatement) open;            // By `Parser.depth`; the first is the root.
  Statement *current;                 // The statement that began last,
  TracedBase *last_base;              // its last base,
  TracedSetting *last_setting;        // and its last setting.
  Vec(const TracedVariable *) locals; // Beside `Parser.locals`.
  Vec(const Turn *) turns;            // The current turn of each loop, from the outermost in.
};
