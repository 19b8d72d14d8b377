// A DirectiveLanguage such as OpenMP, with its directives and clauses, checked.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/support/template.h"

// How a directive or a clause is written in a range of the language's versions.
typedef struct VersionedName {
  const char *text;
  int32_t first, last;
} VersionedName;

// The lists of clauses that a directive has.
enum { ALLOWED, ALLOWED_ONCE, ALLOWED_EXCLUSIVE, REQUIRED, CLAUSE_LIST_COUNT };
extern const char *const clause_list_fields[CLAUSE_LIST_COUNT];

// A directive or a clause.
typedef struct Term {
  const Record *def;
  Vec(VersionedName) spellings;
  const char *word;                      // Its oldest spelling, such as "target data".
  const char *name;                      // As part of an identifier: "target_data".
  const char *enumerator;                // With the language's prefix: "OMPD_target_data".
  RecordList clauses[CLAUSE_LIST_COUNT]; // A directive's VersionedClauses.
  RecordList leaves;                     // The directives that a compound one is made of.
} Term;

typedef Vec(Term) Terms;

typedef struct Language {
  const Job *job;
  const Record *def;
  Out *out;
  // Has the keys Lang, Space (the cppNamespace) and Q ("llvm::Space::"). Of the keys Outer and
  // Inner, one is Q and the other empty: they qualify names in signatures and in bodies.
  Template template;
  Terms directives, clauses; // Sorted by the names of their defs.
  Map terms;                 // From a def to its Term.
  uint32_t most_leaves;
} Language;

Language *language_read(const Job *job);
const Term *language_term(const Language *language, const Record *def);
// The clause of a VersionedClause.
const Term *language_clause(const Language *language, const Record *versioned);
// The EnumVals of a clause. If there are any, sets the key Enum to the name of their enumeration.
RecordList language_clause_values(Language *language, const Term *clause);

// The field `name` of a def, with underscores for spaces.
const char *snake_name(Arena *arena, const Record *def);
// Opens or closes the namespace `root` and the language's own within it, one at a time.
void emit_nested_namespaces(const Language *language, const char *root, bool opens);

// The sections for Flang and for Clang.
void emit_front_end_sections(Language *language);
