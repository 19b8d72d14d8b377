// The sections of -gen-directive-impl that Flang's parser and Clang include.
#include "language.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// "num_teams" becomes "NumTeams".
static const char *camel_case(Arena *arena, const char *word, const char *separators) {
  Out name = {.arena = arena};
  for (const char *at = word; *at; at++) {
    bool is_first = at == word || strchr(separators, at[-1]);
    if (!strchr(separators, *at))
      out_char(&name, (char)(is_first && is_letter(*at) ? *at & ~32 : *at));
  }
  return out_string(&name);
}

static const char *parser_class(const Language *language, const Term *clause) {
  return camel_case(language->job->arena, clause->word, "_");
}

static void emit_set_member(const Language *language, const Term *clause, bool for_clang) {
  if (for_clang) {
    const char *given = record_text(clause->def, "clangAccSpelling");
    out_printf(language->out, "OpenACCClauseKind::%s,\n",
               *given ? given : parser_class(language, clause));
    return;
  }
  template_emit(&language->template, "@Inner@Clause::");
  out_printf(language->out, "%s,\n", clause->enumerator);
}

static void emit_clause_sets(Language *language, bool for_clang) {
  Out *out = language->out;
  const Release *release = language->job->release;
  const char *root = for_clang ? "clang" : "llvm",
             *space = record_text(language->def, "cppNamespace");
  const char *joined = *space ? text_format(language->job->arena, "%s::%s", root, space) : root;
  const char *indent = release->directives_qualify_signatures ? "" : "  ";
  const char *set_class = record_text(language->def, "clauseEnumSetClass");
  if (release->directives_pad_namespaces)
    emit_namespace_begin(out, joined);
  else
    emit_nested_namespaces(language, root, true);
  vec_each (const Term, directive, language->directives) {
    out_printf(out, "%s%s// Sets for %s\n", release->directives_pad_namespaces ? "" : "\n", indent,
               directive->word);
    for (int list = 0; list < CLAUSE_LIST_COUNT; list++) {
      out_printf(out, "\n%sstatic %s %s_%s {\n", indent, set_class, clause_list_fields[list],
                 directive->enumerator);
      vec_each (const Record *const, versioned, directive->clauses[list]) {
        out_printf(out, "%s  ", indent);
        emit_set_member(language, language_clause(language, *versioned), for_clang);
      }
      out_printf(out, "%s};\n", indent);
    }
  }
  if (release->directives_pad_namespaces)
    emit_namespace_end(out, joined);
  else
    emit_nested_namespaces(language, root, false);
}

static void emit_clause_map(Language *language, bool for_clang) {
  Out *out = language->out;
  const char *qualifier =
      template_expand(&language->template, for_clang ? "clang::@Space@::" : "@Q@");
  out_text(out, "{\n");
  vec_each (const Term, directive, language->directives) {
    if (!for_clang)
      out_printf(out, "  {%sDirective::%s,\n", qualifier, directive->enumerator);
    else
      out_printf(out, "  {clang::OpenACCDirectiveKind::%s,\n",
                 text_equal(directive->word, "unknown")
                     ? "Invalid"
                     : camel_case(language->job->arena, directive->word, " _"));
    out_text(out, "    {\n");
    for (int list = 0; list < CLAUSE_LIST_COUNT; list++)
      out_printf(out, "      %s%s_%s,\n", qualifier, clause_list_fields[list],
                 directive->enumerator);
    out_text(out, "    }\n  },\n");
  }
  out_text(out, "}\n");
}

static void emit_clause_tables(Language *language, bool for_clang) {
  const char *sets =
      for_clang ? "GEN_CLANG_DIRECTIVE_CLAUSE_SETS" : "GEN_FLANG_DIRECTIVE_CLAUSE_SETS";
  const char *map = for_clang ? "GEN_CLANG_DIRECTIVE_CLAUSE_MAP" : "GEN_FLANG_DIRECTIVE_CLAUSE_MAP";
  emit_section_begin(language->out, sets);
  emit_clause_sets(language, for_clang);
  emit_section_end(language->out, sets);
  emit_section_begin(language->out, map);
  emit_clause_map(language, for_clang);
  emit_section_end(language->out, map);
}

// The parser that Flang has for a class of its parse tree.
static const char *flang_parser(Arena *arena, const char *class_name) {
  static const char *const named[] = {"Name", "ScalarIntConstantExpr", "ScalarIntExpr",
                                      "ScalarExpr", "ScalarLogicalExpr"};
  for (size_t i = 0; i < COUNT_OF(named); i++)
    if (text_equal(class_name, named[i]))
      return text_format(arena, "%c%s", *class_name | 32, class_name + 1);
  return text_format(arena, "Parser<%s>{}", class_name);
}

// The keys with which a template describes one clause.
static Template clause_template(const Language *language, const Term *clause) {
  Arena *arena = language->job->arena;
  const Record *def = clause->def;
  const char *value = record_text(def, "flangClass");
  bool is_skipped =
      language->job->release->directives_may_skip_unparser && record_bool(def, "skipFlangUnparser");
  // clang-format off
  const char *pairs[] = {
      "Class", parser_class(language, clause),
      "Name", clause->name,
      "Enumerator", clause->enumerator,
      "Upper", text_upper(arena, clause->word),
      "Value", value,
      "Parser", flang_parser(arena, value),
      "Default", record_text(def, "defaultValue"),
      "Prefix", record_text(def, "prefix"),
      "ClangClass", record_text(def, "clangClass"),
      "IsOptional", record_bool(def, "isValueOptional") ? "1" : "",
      "IsList", record_bool(def, "isValueList") ? "1" : "",
      "IsImplicit", record_bool(def, "isImplicit") ? "1" : "",
      "IsPrefixOptional", record_bool(def, "isPrefixOptional") ? "1" : "",
      "IsUnparsed", is_skipped ? "" : "1",
      NULL};
  // clang-format on
  return (Template){language->out, arena, language->template.keys,
                    arena_copy(arena, (const void *)pairs, sizeof pairs)};
}

static const char class_definition[] = "@if Value\n"
                                       "WRAPPER_CLASS(@Class@, "
                                       "@if IsOptional\nstd::optional<@end\n"
                                       "@if IsList\nstd::list<@Value@>@else\n@Value@@end\n"
                                       "@if IsOptional\n>@end\n"
                                       ");\n"
                                       "@else\n"
                                       "EMPTY_CLASS(@Class@);\n"
                                       "@end\n";

static const char unparser[] = "@if IsUnparsed\n"
                               "@if !Value\n"
                               "void Before(const @Base@::@Class@ &) { Word(\"@Upper@\"); }\n"
                               "@else\n"
                               "void Unparse(const @Base@::@Class@ &x) {\n"
                               "  Word(\"@Upper@\");\n"
                               "@if !IsOptional\n"
                               "  Put(\"(\");\n"
                               "  Walk(x.v@if IsList\n, \",\"@end\n);\n"
                               "  Put(\")\");\n"
                               "@else\n"
                               "@if Default\n"
                               "  Put(\"(\");\n"
                               "  if (x.v.has_value())\n"
                               "    Walk(x.v@if IsList\n, \",\"@end\n);\n"
                               "  else\n"
                               "    Put(\"@Default@\");\n"
                               "  Put(\")\");\n"
                               "@else\n"
                               "  Walk(\"(\", x.v, \")\");\n"
                               "@end\n"
                               "@end\n"
                               "}\n"
                               "@end\n"
                               "@end\n";

// The sections that have a piece of text for each clause.
typedef struct ClauseSection {
  const char *macro, *text;
  const char *separator, *head, *tail; // Each may be NULL.
} ClauseSection;

static const ClauseSection flang_sections[] = {
    {"GEN_FLANG_CLAUSE_PARSER_CLASSES", class_definition},
    {"GEN_FLANG_CLAUSE_PARSER_CLASSES_LIST", "@Class@\n", .separator = ", "},
    {"GEN_FLANG_DUMP_PARSE_TREE_CLAUSES", "NODE(@Base@, @Class@)\n"},
    {"GEN_FLANG_CLAUSE_UNPARSE", unparser},
    {"GEN_FLANG_CLAUSE_CHECK_ENTER", "void Enter(const parser::@Base@::@Class@ &);\n"},
    {"GEN_FLANG_CLAUSE_PARSER_KIND_MAP",
     "if constexpr (std::is_same_v<A, parser::@Base@::@Class@>)\n"
     "  return @Q@Clause::@Enumerator@;\n",
     .tail = "llvm_unreachable(\"Invalid @Lang@ Parser clause\");\n"},
};

static const ClauseSection clang_section = {
    "GEN_CLANG_CLAUSE_CLASS",
    .head = "#ifndef CLAUSE\n"
            "#define CLAUSE(Enum, Str, Implicit)\n"
            "#endif\n"
            "#ifndef CLAUSE_CLASS\n"
            "#define CLAUSE_CLASS(Enum, Str, Class)\n"
            "#endif\n"
            "#ifndef CLAUSE_NO_CLASS\n"
            "#define CLAUSE_NO_CLASS(Enum, Str)\n"
            "#endif\n"
            "\n"
            "#define __CLAUSE(Name, Class)                      \\\n"
            "  CLAUSE(@P@##Name, #Name, /* Implicit */ false) \\\n"
            "  CLAUSE_CLASS(@P@##Name, #Name, Class)\n"
            "#define __CLAUSE_NO_CLASS(Name)                    \\\n"
            "  CLAUSE(@P@##Name, #Name, /* Implicit */ false) \\\n"
            "  CLAUSE_NO_CLASS(@P@##Name, #Name)\n"
            "#define __IMPLICIT_CLAUSE_CLASS(Name, Str, Class)  \\\n"
            "  CLAUSE(@P@##Name, Str, /* Implicit */ true)    \\\n"
            "  CLAUSE_CLASS(@P@##Name, Str, Class)\n"
            "#define __IMPLICIT_CLAUSE_NO_CLASS(Name, Str)      \\\n"
            "  CLAUSE(@P@##Name, Str, /* Implicit */ true)    \\\n"
            "  CLAUSE_NO_CLASS(@P@##Name, Str)\n"
            "\n",
    .text = "@if IsImplicit\n"
            "@if ClangClass\n"
            "__IMPLICIT_CLAUSE_CLASS(@Name@, \"@Name@\", @ClangClass@)\n"
            "@else\n"
            "__IMPLICIT_CLAUSE_NO_CLASS(@Name@, \"@Name@\")\n"
            "@end\n"
            "@else\n"
            "@if ClangClass\n"
            "__CLAUSE(@Name@, @ClangClass@)\n"
            "@else\n"
            "__CLAUSE_NO_CLASS(@Name@)\n"
            "@end\n"
            "@end\n",
    .tail = "\n"
            "#undef __IMPLICIT_CLAUSE_NO_CLASS\n"
            "#undef __IMPLICIT_CLAUSE_CLASS\n"
            "@if UndefinesAll\n"
            "#undef __CLAUSE_NO_CLASS\n"
            "@end\n"
            "#undef __CLAUSE\n"
            "#undef CLAUSE_NO_CLASS\n"
            "#undef CLAUSE_CLASS\n"
            "#undef CLAUSE\n"};

static void emit_clause_section(const Language *language, const Template *clauses,
                                const ClauseSection *section) {
  emit_section_begin(language->out, section->macro);
  if (section->head)
    template_emit(&language->template, section->head);
  for (uint32_t i = 0; i < language->clauses.count; i++) {
    if (i && section->separator)
      out_text(language->out, section->separator);
    template_emit(&clauses[i], section->text);
  }
  if (section->tail)
    template_emit(&language->template, section->tail);
  emit_section_end(language->out, section->macro);
}

static const char clause_parser[] = " >> construct<@Base@>(construct<@Base@::@Class@>("
                                    "@if Value\n"
                                    "@if IsOptional\nmaybe(@end\n"
                                    "parenthesized("
                                    "@if IsList\nnonemptyList(@end\n"
                                    "@if Prefix\n"
                                    "\"@Prefix@:\" >> @if IsPrefixOptional\n@Parser@ || @end\n"
                                    "@end\n"
                                    "@Parser@"
                                    "@if IsList\n)@end\n"
                                    ")"
                                    "@if IsOptional\n)@end\n"
                                    "@end\n"
                                    "))";

typedef struct Keyword {
  const char *text;
  uint32_t clause;
} Keyword;

// The parser takes the first keyword that matches, so "device_type" must come before "device".
static bool keyword_precedes(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp(((const Keyword *)a)->text, ((const Keyword *)b)->text) > 0;
}

static void emit_parser(const Language *language, const Template *clauses) {
  const Job *job = language->job;
  Out *out = language->out;
  Vec(Keyword) keywords = {0};
  for (uint32_t i = 0; i < language->clauses.count; i++)
    vec_each (const VersionedName, spelling, language->clauses.items[i].spellings)
      vec_push(job->arena, &keywords, (Keyword){spelling->text, i});
  vec_sort(&keywords, keyword_precedes, NULL);
  emit_section_begin(out, "GEN_FLANG_CLAUSES_PARSER");
  out_text(out, "TYPE_PARSER(\n");
  vec_each (const Keyword, keyword, keywords) {
    TextVec aliases = {0};
    if (!job->release->directives_have_spellings)
      aliases = record_texts(job->arena, language->clauses.items[keyword->clause].def, "aliases");
    out_printf(out, aliases.count ? "  (\"%s\"_tok" : "  \"%s\"", keyword->text);
    vec_each (const char *, alias, aliases)
      out_printf(out, " || \"%s\"_tok", *alias);
    out_text(out, aliases.count ? ")" : "");
    template_emit(&clauses[keyword->clause], clause_parser);
    out_text(out, keyword == &vec_last(keywords) ? "\n" : " ||\n");
  }
  out_text(out, ")\n");
  emit_section_end(out, "GEN_FLANG_CLAUSES_PARSER");
}

void emit_front_end_sections(Language *language) {
  const Release *release = language->job->release;
  Template *template = &language->template;
  template_set(template, "Base", record_text(language->def, "flangClauseBaseClass"));
  template_set(template, "P", record_text(language->def, "clausePrefix"));
  template_set_flag(template, "UndefinesAll", release->directives_undefine_classless_macro);
  Template *clauses = arena_array(language->job->arena, Template, language->clauses.count);
  for (uint32_t i = 0; i < language->clauses.count; i++)
    clauses[i] = clause_template(language, &language->clauses.items[i]);

  emit_clause_tables(language, false);
  for (size_t i = 0; i < COUNT_OF(flang_sections); i++)
    emit_clause_section(language, clauses, &flang_sections[i]);
  emit_parser(language, clauses);
  if (release->directives_serve_clang && text_equal(record_text(language->def, "name"), "OpenACC"))
    emit_clause_tables(language, true);
  emit_clause_section(language, clauses, &clang_section);
}
