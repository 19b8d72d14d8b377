// -gen-directive-impl: the functions that name the directives and clauses of a language, and that
// say which go together.
#include "language.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

#include <strings.h>

static const char switch_end[] = "  }\n"
                                 "  llvm_unreachable(\"Invalid @Lang@ @Enum@ kind\");\n"
                                 "}\n";

static const char kind_function[] =
    "@if HasSpellings\n"
    "std::pair<@Q@@Enum@, llvm::directive::VersionRange> "
    "@Q@get@Lang@@Enum@KindAndVersions(llvm::StringRef Str) {\n"
    "  directive::VersionRange All; // Default-initialized to \"all versions\"\n"
    "  return StringSwitch<std::pair<@Enum@, directive::VersionRange>>(Str)\n"
    "@else\n"
    "@Enum@ @Q@get@Lang@@Enum@Kind(llvm::StringRef Str) {\n"
    "  return llvm::StringSwitch<@Enum@>(Str)\n"
    "@end\n";

static const Term *default_term(const Language *language, Terms terms, const char *kind) {
  vec_each (const Term, term, terms)
    if (record_bool(term->def, "isDefault"))
      return term;
  record_fatal(language->def, "no %s sets isDefault, to stand for a word that is not known", kind);
}

// A clause that only the compiler adds cannot be written, so its name gives the default.
static void emit_kind_function(Language *language, Terms terms, const char *kind) {
  Out *out = language->out;
  bool has_versions = language->job->release->directives_have_spellings;
  const Term *unknown = default_term(language, terms, kind);
  template_emit(&language->template, kind_function);
  vec_each (const Term, term, terms) {
    bool is_implicit = text_equal(kind, "Clause") && record_bool(term->def, "isImplicit");
    const char *result = (is_implicit ? unknown : term)->enumerator;
    vec_each (const VersionedName, name, term->spellings) {
      if (!has_versions)
        out_printf(out, "    .Case(\"%s\",%s)\n", name->text, result);
      else if (name->first == 0 && name->last == INT32_MAX)
        out_printf(out, "    .Case(\"%s\", {%s, All})\n", name->text, result);
      else
        out_printf(out, "    .Case(\"%s\", {%s, {%d, %d}})\n", name->text, result, name->first,
                   name->last);
    }
  }
  out_printf(out, has_versions ? "    .Default({%s, All});\n}\n" : "    .Default(%s);\n}\n",
             unknown->enumerator);
}

static bool is_older(const void *left, const void *right, void *unused) {
  (void)unused;
  const VersionedName *a = left, *b = right;
  return a->first != b->first ? a->first < b->first : a->last < b->last;
}

static void emit_name_case(const Language *language, const Term *term) {
  const Job *job = language->job;
  Out *out = language->out;
  if (term->spellings.count == 1) {
    const char *other =
        job->release->directives_have_spellings ? "" : record_text(term->def, "alternativeName");
    out_printf(out, "    case %s:\n      return \"%s\";\n", term->enumerator,
               *other ? other : term->word);
    return;
  }
  Vec(VersionedName) names = {0};
  vec_append(job->arena, &names, term->spellings.items, term->spellings.count);
  vec_sort_stable(job->arena, &names, is_older, NULL);
  out_printf(
      out, "    case %s: {\n      static constexpr llvm::directive::Spelling %s_spellings[] = {\n",
      term->enumerator, term->enumerator);
  vec_each (const VersionedName, name, names)
    out_printf(out, "          {\"%s\", {%d, %d}},\n", name->text, name->first, name->last);
  out_printf(out,
             "      };\n      return llvm::directive::FindName(%s_spellings, Version);\n    }\n",
             term->enumerator);
}

static void emit_name_functions(Language *language, Terms terms, const char *kind) {
  template_set(&language->template, "Enum", kind);
  emit_kind_function(language, terms, kind);
  template_emit(&language->template, "\n"
                                     "llvm::StringRef @Q@get@Lang@@Enum@Name(@Outer@@Enum@ Kind"
                                     "@if HasSpellings\n, unsigned Version@end\n) {\n"
                                     "  switch (Kind) {\n");
  vec_each (const Term, term, terms)
    emit_name_case(language, term);
  template_emit(&language->template, switch_end);
  out_char(language->out, '\n');
}

static void emit_value_functions(Language *language, const Term *clause) {
  Out *out = language->out;
  Arena *arena = language->job->arena;
  RecordList values = language_clause_values(language, clause);
  if (!values.count)
    return;
  template_emit(&language->template, "@Outer@@Enum@ @Q@get@Enum@(llvm::StringRef Str) {\n"
                                     "  return @if Inner\nllvm::@end\nStringSwitch<@Enum@>(Str)\n");
  const Record *unknown = NULL;
  vec_each (const Record *const, value, values) {
    out_printf(out, "    .Case(\"%s\",%s)\n", snake_name(arena, *value), (*value)->name);
    if (!unknown && record_bool(*value, "isDefault"))
      unknown = *value;
  }
  if (!unknown)
    record_fatal(clause->def, "no value of the clause '%s' sets isDefault", clause->def->name);
  out_printf(out, "    .Default(%s);\n}\n\n", unknown->name);
  template_emit(&language->template, "llvm::StringRef @Q@get@Lang@@Enum@Name(@Q@@Enum@ x) {\n"
                                     "  switch (x) {\n");
  vec_each (const Record *const, value, values)
    out_printf(out, "    case %s:\n      return \"%s\";\n", (*value)->name,
               snake_name(arena, *value));
  template_emit(&language->template, switch_end);
  out_char(out, '\n');
}

static void emit_allowed_clauses(const Language *language, const Term *directive) {
  Out *out = language->out;
  Table seen = {0};
  out_printf(out, "    case %s:\n", directive->enumerator);
  for (int list = 0; list < CLAUSE_LIST_COUNT; list++) {
    vec_each (const Record *const, versioned, directive->clauses[list]) {
      const char *name = language_clause(language, *versioned)->enumerator;
      if (!seen.entries.count)
        out_text(out, "      switch (C) {\n");
      bool added;
      table_insert_text(language->job->arena, &seen, name, &added);
      if (added)
        out_printf(out, "        case %s:\n          return %lld <= Version && %lld >= Version;\n",
                   name, (long long)record_int(*versioned, "minVersion"),
                   (long long)record_int(*versioned, "maxVersion"));
    }
  }
  out_text(out, seen.entries.count ? "        default:\n          return false;\n      }\n"
                                   : "      return false;\n");
  out_text(out, "      break;\n");
}

static void emit_is_allowed(Language *language) {
  template_set(&language->template, "Enum", "Directive");
  template_emit(&language->template, "bool @Q@isAllowedClauseForDirective(@Outer@Directive D, "
                                     "@Outer@Clause C, unsigned Version) {\n"
                                     "  assert(unsigned(D) <= @Inner@Directive_enumSize);\n"
                                     "  assert(unsigned(C) <= @Inner@Clause_enumSize);\n"
                                     "  switch (D) {\n");
  vec_each (const Term, directive, language->directives)
    emit_allowed_clauses(language, directive);
  template_emit(&language->template, switch_end);
}

static bool is_loop(const Release *release, const Record *association) {
  if (!release->directives_split_loop_association)
    return text_equal(association->name, "AS_Loop");
  return text_equal(association->name, "AS_LoopNest") ||
         text_equal(association->name, "AS_LoopSeq");
}

static bool is_known_association(const Release *release, const Record *association) {
  static const char *const others[] = {"AS_None", "AS_Block", "AS_Declaration", "AS_Delimited",
                                       "AS_Separating"};
  for (size_t i = 0; i < COUNT_OF(others); i++)
    if (text_equal(association->name, others[i]))
      return true;
  return is_loop(release, association);
}

// Whether a directive with leaves of both associations has the first. A loop is also a block.
static bool includes(const Release *release, const Record *association, const Record *other) {
  return association == other || text_equal(other->name, "AS_None") ||
         (text_equal(other->name, "AS_Block") && is_loop(release, association));
}

// `known` maps the directives that ask for AS_FromLeaves to their associations.
static const Record *association_of(const Language *language, Map *known, const Term *directive) {
  const Release *release = language->job->release;
  const Record *def = directive->def, *association = record_def(def, "association");
  if (is_known_association(release, association))
    return association;
  if (!text_equal(association->name, "AS_FromLeaves"))
    record_fatal(def, "'%s' has the association '%s', which LLVM does not know", def->name,
                 association->name);
  bool added;
  association = map_insert(language->job->arena, known, map_key(def), &added)->value.constant;
  if (association)
    return association;
  if (!added)
    record_fatal(def, "'%s' is among its own leaves", def->name);
  vec_each (const Record *const, leaf, directive->leaves) {
    const Record *next = association_of(language, known, language_term(language, *leaf));
    if (!association || includes(release, next, association))
      association = next;
    else if (!includes(release, association, next))
      record_fatal(def, "the leaves of '%s' have the associations %s and %s, which do not combine",
                   def->name, association->name, next->name);
  }
  if (!association)
    record_fatal(def, "'%s' has no leaves to take its association from", def->name);
  map_find(known, map_key(def))->value.constant = association;
  return association;
}

static const char property_end[] = "  llvm_unreachable(\"Unexpected directive\");\n}\n";

static void emit_associations(const Language *language) {
  const char *inner = template_expand(&language->template, "@Inner@");
  template_emit(&language->template,
                "\n"
                "@Q@Association @Q@getDirectiveAssociation(@Q@Directive Dir) {\n"
                "  switch (Dir) {\n");
  Map known = {0};
  vec_each (const Term, directive, language->directives)
    out_printf(language->out, "  case %s%s%s:\n    return %sAssociation::%s;\n", inner,
               *inner ? "Directive::" : "", directive->enumerator, inner,
               record_text(association_of(language, &known, directive), "name"));
  out_printf(language->out, "  } // switch (Dir)\n%s", property_end);
}

static void emit_categories(const Language *language) {
  const char *inner = template_expand(&language->template, "@Inner@");
  template_emit(&language->template, "\n"
                                     "@Q@Category @Q@getDirectiveCategory(@Q@Directive Dir) {\n"
                                     "  switch (Dir) {\n");
  vec_each (const Term, directive, language->directives)
    out_printf(language->out, "  case %s%s:\n    return %sCategory::%s;\n", inner,
               directive->enumerator, inner,
               record_text(record_def(directive->def, "category"), "name"));
  out_printf(language->out, "  } // switch (Dir)\n%s", property_end);
}

static void emit_languages(const Language *language) {
  Out *out = language->out;
  template_emit(&language->template,
                "\n"
                "@Q@SourceLanguage @Q@getDirectiveLanguages(@Q@Directive D) {\n"
                "  switch (D) {\n");
  vec_each (const Term, directive, language->directives) {
    out_printf(out, "  case %s:\n    return ", directive->enumerator);
    RecordList sources = record_defs(directive->def, "languages");
    for (uint32_t i = 0; i < sources.count; i++)
      out_printf(out, "%sSourceLanguage::%s", i ? " | " : "",
                 snake_name(language->job->arena, sources.items[i]));
    out_text(out, ";\n");
  }
  out_printf(out, "  } // switch(D)\n%s", property_end);
}

// Fortran closes a construct with a directive such as "end parallel".
static bool is_end(const Term *directive) {
  return strncasecmp(directive->word, "end ", strlen("end ")) == 0;
}

// LLVM finds a compound directive by bisection on its leaves, separately for those that end one.
static bool row_precedes(const void *left, const void *right, void *language) {
  const Term *a = *(const Term *const *)left, *b = *(const Term *const *)right;
  if (is_end(a) != is_end(b))
    return is_end(b);
  if (!a->leaves.count && !b->leaves.count)
    return a < b;
  for (uint32_t i = 0; i < MIN(a->leaves.count, b->leaves.count); i++)
    if (a->leaves.items[i] != b->leaves.items[i])
      return language_term(language, a->leaves.items[i]) <
             language_term(language, b->leaves.items[i]);
  return a->leaves.count < b->leaves.count;
}

static void emit_leaf_table(Language *language) {
  Out *out = language->out;
  Arena *arena = language->job->arena;
  const char *qualifier = template_expand(&language->template, "@Q@");
  Vec(const Term *) rows = {0};
  vec_each (const Term, directive, language->directives)
    vec_push(arena, &rows, directive);
  vec_sort(&rows, row_precedes, language);
  out_printf(out,
             "\n"
             "static_assert(sizeof(%sDirective) == sizeof(int));\n"
             "[[maybe_unused]] static const %sDirective LeafConstructTable[][%u] = {\n",
             qualifier, qualifier, language->most_leaves + 2);
  uint32_t *positions = arena_array(arena, uint32_t, rows.count), first_end = 0;
  for (uint32_t i = 0; i < rows.count; i++) {
    const Term *row = rows.items[i];
    positions[row - language->directives.items] = i;
    first_end += !is_end(row);
    out_printf(out, "    {%s%s, static_cast<%sDirective>(%u),", qualifier, row->enumerator,
               qualifier, row->leaves.count);
    vec_each (const Record *const, leaf, row->leaves)
      out_printf(out, " %s%s,", qualifier, language_term(language, *leaf)->enumerator);
    for (uint32_t k = row->leaves.count; k < language->most_leaves; k++)
      out_printf(out, " static_cast<%sDirective>(-1),", qualifier);
    out_text(out, "},\n");
  }
  out_printf(
      out,
      "};\n"
      "\n"
      "[[maybe_unused]] static auto LeafConstructTableEndDirective = LeafConstructTable + %u;\n"
      "\n"
      "[[maybe_unused]] static const int LeafConstructTableOrdering[] = {\n"
      "   ",
      first_end);
  for (uint32_t i = 0; i < rows.count; i++)
    out_printf(out, " %u,", positions[i]);
  out_text(out, "\n};\n");
}

static const char includes_text[] = "@if HasSpellings\n"
                                    "#include \"llvm/Frontend/Directive/Spelling.h\"\n"
                                    "#include \"llvm/Support/ErrorHandling.h\"\n"
                                    "#include <utility>\n"
                                    "\n"
                                    "@else\n"
                                    "@if HasLeaves\n"
                                    "#include \"llvm/Support/ErrorHandling.h\"\n"
                                    "\n"
                                    "@end\n"
                                    "@end\n";

static void run(Job *job) {
  Language *language = language_read(job);
  emit_front_end_sections(language);
  emit_section_begin(job->out, "GEN_DIRECTIVES_IMPL");
  template_emit(&language->template, includes_text);
  emit_name_functions(language, language->directives, "Directive");
  emit_name_functions(language, language->clauses, "Clause");
  vec_each (const Term, clause, language->clauses)
    emit_value_functions(language, clause);
  emit_is_allowed(language);
  if (job->release->directives_have_leaves) {
    emit_associations(language);
    emit_categories(language);
    if (job->release->directives_have_languages)
      emit_languages(language);
    emit_leaf_table(language);
  }
  emit_section_end(job->out, "GEN_DIRECTIVES_IMPL");
}

const Generator directive_impl_generator = {
    .name = "gen-directive-impl",
    .help = "Generate the functions for a directive language such as OpenMP",
    .run = run,
    .verified = BETWEEN(18, 22),
};
