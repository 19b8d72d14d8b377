#include "language.h"

#include "../tree.h"
#include "ctblgen/support/text.h"

const char *const clause_list_fields[CLAUSE_LIST_COUNT] = {
    [ALLOWED] = "allowedClauses",
    [ALLOWED_ONCE] = "allowedOnceClauses",
    [ALLOWED_EXCLUSIVE] = "allowedExclusiveClauses",
    [REQUIRED] = "requiredClauses",
};

static const char *with_underscores(Arena *arena, const char *text) {
  char *copy = arena_copy(arena, text, strlen(text) + 1);
  for (char *space = copy; (space = strchr(space, ' '));)
    *space = '_';
  return copy;
}

const char *snake_name(Arena *arena, const Record *def) {
  return with_underscores(arena, record_text(def, "name"));
}

static Term read_term(const Job *job, const Record *def, const char *prefix) {
  Arena *arena = job->arena;
  Term term = {def};
  if (job->release->directives_have_spellings) {
    RecordList spellings = record_defs(def, "spellings");
    vec_each (const Record *const, spelling, spellings)
      vec_push(arena, &term.spellings,
               (VersionedName){record_text(*spelling, "spelling"),
                               (int32_t)record_int(*spelling, "minVersion"),
                               (int32_t)record_int(*spelling, "maxVersion")});
  } else {
    vec_push(arena, &term.spellings, (VersionedName){record_text(def, "name"), 0, INT32_MAX});
  }
  const VersionedName *oldest = term.spellings.items;
  if (!oldest)
    record_fatal(def, "'%s' has no spelling", def->name);
  vec_each (const VersionedName, spelling, term.spellings)
    oldest = spelling->first < oldest->first ? spelling : oldest;
  term.word = oldest->text;
  const char *name = record_optional_text(def, "name");
  term.name = with_underscores(arena, name ? name : term.word);
  term.enumerator = text_format(arena, "%s%s", prefix, term.name);
  return term;
}

static Terms read_terms(Language *language, const char *class_name, const char *prefix_field) {
  const Job *job = language->job;
  const char *prefix = record_text(language->def, prefix_field);
  RecordList defs = tree_defs(job, class_name);
  Terms terms = {0};
  vec_each (const Record *const, def, defs)
    vec_push(job->arena, &terms, read_term(job, *def, prefix));
  vec_each (Term, term, terms)
    map_insert(job->arena, &language->terms, map_key(term->def), NULL)->value.constant = term;
  return terms;
}

const Term *language_term(const Language *language, const Record *def) {
  const MapEntry *entry = map_find(&language->terms, map_key(def));
  if (!entry)
    record_fatal(def, "'%s' is neither a Directive nor a Clause", def->name);
  return entry->value.constant;
}

const Term *language_clause(const Language *language, const Record *versioned) {
  return language_term(language, record_def(versioned, "clause"));
}

RecordList language_clause_values(Language *language, const Term *clause) {
  RecordList values = record_defs(clause->def, "allowedClauseValues");
  if (!values.count)
    return values;
  const char *name = record_text(clause->def, "enumClauseValue");
  if (!*name)
    record_fatal(clause->def, "the clause '%s' has values, so enumClauseValue must name their enum",
                 clause->def->name);
  template_set(&language->template, "Enum", name);
  return values;
}

// A clause may be in one list only, except that a required one may also be allowed once or
// exclusively. `seen` is scratch space.
static void check_clauses(const Language *language, const Term *directive, Map *seen) {
  static const unsigned clashes[CLAUSE_LIST_COUNT] = {
      [ALLOWED] = 1 << ALLOWED,
      [ALLOWED_ONCE] = 1 << ALLOWED | 1 << ALLOWED_ONCE,
      [ALLOWED_EXCLUSIVE] = 1 << ALLOWED | 1 << ALLOWED_ONCE | 1 << ALLOWED_EXCLUSIVE,
      [REQUIRED] = 1 << ALLOWED | 1 << REQUIRED,
  };
  const Job *job = language->job;
  map_clear(seen);
  for (int list = 0; list < CLAUSE_LIST_COUNT; list++) {
    vec_each (const Record *const, versioned, directive->clauses[list]) {
      const Term *clause = language_clause(language, *versioned);
      const char *key = job->release->directives_have_spellings ? clause->def->name : clause->word;
      uint64_t *lists = &map_insert(job->arena, seen, map_key(key), NULL)->value.number;
      if (*lists & clashes[list])
        record_error(directive->def, "'%s' has the clause '%s' in %s, and again in %s",
                     directive->def->name, clause->def->name,
                     clause_list_fields[__builtin_ctzll(*lists & clashes[list])],
                     clause_list_fields[list]);
      *lists |= 1U << list;
    }
  }
}

Language *language_read(const Job *job) {
  Arena *arena = job->arena;
  RecordList defs = tree_defs(job, "DirectiveLanguage");
  if (defs.count != 1)
    record_fatal(defs.count ? defs.items[1] : records_class(job->records, "DirectiveLanguage"),
                 "there must be one DirectiveLanguage, but there are %u", defs.count);
  Language *language = arena_new(arena, Language);
  *language = (Language){job, defs.items[0], job->out, {.out = job->out, .arena = arena}};
  language->directives = read_terms(language, "Directive", "directivePrefix");
  language->clauses = read_terms(language, "Clause", "clausePrefix");
  Map seen = {0};
  vec_each (Term, directive, language->directives) {
    for (int list = 0; list < CLAUSE_LIST_COUNT; list++)
      directive->clauses[list] = record_defs(directive->def, clause_list_fields[list]);
    check_clauses(language, directive, &seen);
    if (job->release->directives_have_leaves)
      directive->leaves = record_defs(directive->def, "leafConstructs");
    language->most_leaves = MAX(language->most_leaves, directive->leaves.count);
  }
  if (diag_failed())
    diag_stop();

  Template *template = &language->template;
  const char *space = record_text(language->def, "cppNamespace");
  const char *qualifier = text_format(arena, "llvm::%s::", space);
  bool is_outside = job->release->directives_qualify_signatures;
  template_set(template, "Lang", record_text(language->def, "name"));
  template_set(template, "Space", space);
  template_set(template, "Q", qualifier);
  template_set(template, "Outer", is_outside ? qualifier : "");
  template_set(template, "Inner", is_outside ? "" : qualifier);
  template_set_flag(template, "HasSpellings", job->release->directives_have_spellings);
  template_set_flag(template, "HasLeaves", job->release->directives_have_leaves);
  return language;
}

void emit_nested_namespaces(const Language *language, const char *root, bool opens) {
  const char *space = record_text(language->def, "cppNamespace");
  Arena *arena = language->job->arena;
  TextVec names = text_split(arena, text_format(arena, "%s:%s", root, space), ':');
  for (uint32_t i = 0; i < names.count; i++) {
    const char *name = names.items[opens ? i : names.count - 1 - i];
    if (*name)
      out_printf(language->out, opens ? "namespace %s {\n" : "} // namespace %s\n", name);
  }
}
