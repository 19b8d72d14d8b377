// What the name under the cursor stands for.
#pragma once

#include "analysis.h"

typedef enum SubjectKind {
  SUBJECT_NONE,
  SUBJECT_FILE,
  SUBJECT_TEMPLATE,
  SUBJECT_DEFS,
  SUBJECT_VARIABLE,
  SUBJECT_FIELD,
} SubjectKind;

typedef struct CursorSubject {
  SubjectKind kind;
  Lexeme token; // In the document.
  const SourceFile *file;
  // The class or multiclass; or the def or defm whose name this is; or where a field is mentioned.
  const Statement *statement;
  // One name in a multiclass or loop stands for many defs. For a field, the def before the dot.
  RecordVec defs;
  const TracedVariable *variable;
  const TracedSetting *declaration; // Of a field.
} CursorSubject;

CursorSubject subject_at_cursor(Question *question);

// Indexes the defs by the statements that made them, unless that has been done.
void subject_prepare(const Analysis *analysis);
// The defs that a statement makes or has a part in; for a class, those that derive from it.
RecordVec statement_defs(const Question *question, const Statement *statement);
// The statement after this one in the order of the source, or NULL.
const Statement *statement_following(const Statement *statement);

// Finds where fields were first declared. Start it with the question and the name of the field.
typedef struct FieldSearch {
  const Question *question;
  const char *name; // A unique text.
  Map known;        // From a statement to the declaration that it sees.
} FieldSearch;

// These give NULL if there is no such field.
const TracedSetting *field_declared_for(FieldSearch *search, const Statement *statement);
const TracedSetting *field_mentioned(FieldSearch *search, const Mention *mention);

// Adds the defs that a MENTION_CAST named while `user` was made.
void cast_add_results(const Question *question, Arena *arena, const Mention *cast,
                      const Record *user, RecordVec *results);
