// -gen-directive-decl: the enumerations of a directive language, and the declarations of the
// functions that -gen-directive-impl defines.
#include "language.h"

#include "../tree.h"
#include "ctblgen/gen/frame.h"
#include "ctblgen/support/text.h"

static TextVec enumerators_of_terms(Arena *arena, Terms terms) {
  TextVec names = {0};
  vec_each (const Term, term, terms)
    vec_push(arena, &names, term->enumerator);
  return names;
}

// AS_FromLeaves only asks for an association to be worked out.
static TextVec enumerators_of_class(const Job *job, const char *class_name) {
  TextVec names = {0};
  RecordList defs = tree_defs(job, class_name);
  vec_each (const Record *const, def, defs)
    if (!text_equal((*def)->name, "AS_FromLeaves"))
      vec_push(job->arena, &names, snake_name(job->arena, *def));
  return names;
}

static bool exports_enumerators(const Language *language) {
  return record_bool(language->def, "makeEnumAvailableInNamespace");
}

static void emit_exports(Language *language, TextVec names) {
  const char *type = template_expand(&language->template, "@Inner@@Enum@");
  out_char(language->out, '\n');
  vec_each (const char *, name, names)
    out_printf(language->out, "constexpr auto %s = %s::%s;\n", *name, type, *name);
}

static void emit_enum_end(Out *out, const char *type, uint32_t count) {
  out_printf(out, "};\n\nstatic constexpr std::size_t %s_enumSize = %u;\n", type, count);
}

static void emit_enum(Language *language, const char *type, TextVec names, bool is_exported) {
  Out *out = language->out;
  bool has_bounds = language->job->release->directive_enums_are_iterable;
  out_printf(out, "\nenum class %s {\n", type);
  for (uint32_t i = 0; i < names.count; i++) {
    out_printf(out, "  %s,\n", names.items[i]);
    if (has_bounds && i == 0)
      out_printf(out, "  First_ = %s,\n", names.items[i]);
    if (has_bounds && i == names.count - 1)
      out_printf(out, "  Last_ = %s,\n", names.items[i]);
  }
  emit_enum_end(out, type, names.count);
  template_set(&language->template, "Enum", type);
  if (is_exported)
    emit_exports(language, names);
}

static void emit_source_languages(const Language *language) {
  Out *out = language->out;
  TextVec names = enumerators_of_class(language->job, "SourceLanguage");
  if (names.count > 64)
    record_fatal(language->def, "there are %u source languages, but their mask has 64 bits",
                 names.count);
  bool is_wide = names.count > 32;
  out_printf(out, "\nenum class SourceLanguage : uint%d_t {\n", is_wide ? 64 : 32);
  for (uint32_t i = 0; i < names.count; i++)
    out_printf(out, "  %s = %llu%s,\n", names.items[i], 1ULL << i, is_wide ? "ULL" : "U");
  out_printf(out, "  LLVM_MARK_AS_BITMASK_ENUM(/*LargestValue=*/%s)\n",
             names.count ? vec_last(names) : "");
  emit_enum_end(out, "SourceLanguage", names.count);
}

static const char value_functions[] = "@if HasSpellings\n"
                                      "@ABI@@Enum@ get@Enum@(StringRef Str);\n"
                                      "@ABI@StringRef get@Lang@@Enum@Name(@Enum@ x);\n"
                                      "@else\n"
                                      "@ABI@@Enum@ get@Enum@(StringRef);\n"
                                      "@ABI@llvm::StringRef get@Lang@@Enum@Name(@Enum@);\n"
                                      "@end\n";

// Also writes the blank line after them, and sets the key ValueFunctions.
static void emit_clause_values(Language *language) {
  Out *out = language->out, functions = {.arena = language->job->arena};
  bool is_exported = exports_enumerators(language);
  out_char(out, '\n');
  vec_each (const Term, clause, language->clauses) {
    RecordList values = language_clause_values(language, clause);
    if (!values.count)
      continue;
    template_emit(&language->template, "enum class @Enum@ {\n");
    TextVec names = {0};
    vec_each (const Record *const, value, values) {
      out_printf(out, "  %s=%d,\n", (*value)->name, (int)record_int(*value, "value"));
      vec_push(language->job->arena, &names, (*value)->name);
    }
    out_text(out, "};\n");
    if (is_exported) {
      emit_exports(language, names);
      out_text(&functions, template_expand(&language->template, value_functions));
    }
    if (is_exported || !language->job->release->directives_pad_namespaces)
      out_char(out, '\n');
  }
  template_set(&language->template, "ValueFunctions", out_string(&functions));
}

static const char head[] = "#ifndef LLVM_@Lang@_INC\n"
                           "#define LLVM_@Lang@_INC\n"
                           "\n"
                           "@if HasLeaves\n"
                           "#include \"llvm/ADT/ArrayRef.h\"\n"
                           "@end\n"
                           "@if HasBitmasks\n"
                           "#include \"llvm/ADT/BitmaskEnum.h\"\n"
                           "@end\n"
                           "@if IsIterable\n"
                           "#include \"llvm/ADT/Sequence.h\"\n"
                           "@end\n"
                           "@if HasSpellings\n"
                           "#include \"llvm/ADT/StringRef.h\"\n"
                           "#include \"llvm/Frontend/Directive/Spelling.h\"\n"
                           "@end\n"
                           "@if ABI\n"
                           "#include \"llvm/Support/Compiler.h\"\n"
                           "@end\n"
                           "@if HasLeaves\n"
                           "#include <cstddef>\n"
                           "@end\n"
                           "@if HasSpellings\n"
                           "#include <utility>\n"
                           "@end\n"
                           "@if HasIncludes\n"
                           "\n"
                           "@end\n"
                           "namespace llvm {\n"
                           "@if !HasSpellings\n"
                           "class StringRef;\n"
                           "@end\n";

static const char functions[] =
    "// Enumeration helper functions\n"
    "@if HasSpellings\n"
    "@ABI@std::pair<Directive, directive::VersionRange> "
    "get@Lang@DirectiveKindAndVersions(StringRef Str);\n"
    "inline Directive get@Lang@DirectiveKind(StringRef Str) {\n"
    "  return get@Lang@DirectiveKindAndVersions(Str).first;\n"
    "}\n"
    "\n"
    "@ABI@StringRef get@Lang@DirectiveName(Directive D, unsigned Ver = 0);\n"
    "\n"
    "@ABI@std::pair<Clause, directive::VersionRange> get@Lang@ClauseKindAndVersions(StringRef Str);\n"
    "\n"
    "inline Clause get@Lang@ClauseKind(StringRef Str) {\n"
    "  return get@Lang@ClauseKindAndVersions(Str).first;\n"
    "}\n"
    "\n"
    "@ABI@StringRef get@Lang@ClauseName(Clause C, unsigned Ver = 0);\n"
    "@else\n"
    "@ABI@Directive get@Lang@DirectiveKind(llvm::StringRef Str);\n"
    "\n"
    "@ABI@llvm::StringRef get@Lang@DirectiveName(Directive D);\n"
    "\n"
    "@ABI@Clause get@Lang@ClauseKind(llvm::StringRef Str);\n"
    "\n"
    "@ABI@llvm::StringRef get@Lang@ClauseName(Clause C);\n"
    "@end\n"
    "\n"
    "/// Return true if \\p C is a valid clause for \\p D in version \\p Version.\n"
    "@ABI@bool isAllowedClauseForDirective(Directive D, Clause C, unsigned Version);\n"
    "\n"
    "@if HasLeaves\n"
    "constexpr std::size_t getMaxLeafCount() { return @MostLeaves@; }\n"
    "@ABI@Association getDirectiveAssociation(Directive D);\n"
    "@ABI@Category getDirectiveCategory(Directive D);\n"
    "@end\n"
    "@if HasLanguages\n"
    "@ABI@SourceLanguage getDirectiveLanguages(Directive D);\n"
    "@end\n"
    "@ValueFunctions@";

static void emit_padded_tail(Language *language, const char *space) {
  static const char *const iterable[] = {"Association", "Category", "Directive", "Clause"};
  emit_namespace_end(language->out, space);
  for (size_t i = 0; i < COUNT_OF(iterable); i++)
    out_printf(language->out,
               "\n"
               "template <> struct enum_iteration_traits<%s::%s> {\n"
               "  static constexpr bool is_iterable = true;\n"
               "};\n",
               space, iterable[i]);
  template_emit(&language->template, "\n} // namespace llvm\n\n#endif // LLVM_@Lang@_INC\n\n");
}

static void run(Job *job) {
  const Release *release = job->release;
  Language *language = language_read(job);
  Template *template = &language->template;
  const char *space = record_text(language->def, "cppNamespace");
  bool has_bitmasks = record_bool(language->def, "enableBitmaskEnumInNamespace");
  template_set(template, "ABI", release->directives_mark_abi ? "LLVM_ABI " : "");
  template_set_flag(template, "HasBitmasks", has_bitmasks);
  template_set_flag(template, "HasIncludes", has_bitmasks || release->directives_have_leaves);
  template_set_flag(template, "IsIterable", release->directive_enums_are_iterable);
  template_set_flag(template, "HasLanguages", release->directives_have_languages);
  template_set_number(template, "MostLeaves", language->most_leaves);
  template_emit(template, head);
  if (!release->directives_pad_namespaces)
    emit_nested_namespaces(language, "", true);
  else if (*space)
    out_printf(job->out, "\nnamespace %s {\n", space + (text_starts_with(space, "::") ? 2 : 0));
  if (has_bitmasks)
    out_text(job->out, "\nLLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();\n");

  if (release->directives_have_leaves) {
    emit_enum(language, "Association", enumerators_of_class(job, "Association"), false);
    emit_enum(language, "Category", enumerators_of_class(job, "Category"), false);
  }
  if (release->directives_have_languages)
    emit_source_languages(language);
  bool is_exported = exports_enumerators(language);
  emit_enum(language, "Directive", enumerators_of_terms(job->arena, language->directives),
            is_exported);
  emit_enum(language, "Clause", enumerators_of_terms(job->arena, language->clauses), is_exported);
  emit_clause_values(language);
  template_emit(template, functions);
  if (release->directives_pad_namespaces) {
    emit_padded_tail(language, space);
    return;
  }
  template_emit(template, "@if ValueFunctions\n\n@end\n");
  emit_nested_namespaces(language, "llvm", false);
  template_emit(template, "#endif // LLVM_@Lang@_INC\n");
}

const Generator directive_decl_generator = {
    .name = "gen-directive-decl",
    .help = "Generate the declarations for a directive language such as OpenMP",
    .run = run,
    .verified = BETWEEN(18, 22),
};
