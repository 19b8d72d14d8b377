// The functions that look things up by name: registers, features and mnemonic aliases.
#include "matcher.h"

#include "ctblgen/gen/string_matcher.h"
#include "ctblgen/support/text.h"

static void add_register_name(const AsmMatcher *matcher, StringCases *cases, const Register *reg,
                              const char *name) {
  if (!*name)
    return;
  const char *code =
      matcher->job->release->matcher_uses_mc_register
          ? text_format(matcher->arena, "return %s::%s;", matcher->registers->name_space, reg->name)
          : text_format(matcher->arena, "return %u;", reg->index + 1);
  vec_push(matcher->arena, cases, (StringCase){name, code, register_origin(reg)});
}

static void emit_register_function(const AsmMatcher *matcher, const char *function,
                                   StringCases cases) {
  if (record_bool(matcher->parser, "AllowDuplicateRegisterNames"))
    vec_each (StringCase, match, cases)
      match->origin = NULL;
  bool is_typed = matcher->job->release->matcher_uses_mc_register;
  out_printf(matcher->out, "static %s %s(StringRef Name) {\n", is_typed ? "MCRegister" : "unsigned",
             function);
  if (!emit_string_matcher(matcher->out, matcher->arena, "Name", cases, 2))
    record_note(matcher->parser,
                "set AllowDuplicateRegisterNames in '%s' to match the first of them",
                matcher->parser->name);
  if (is_typed)
    out_printf(matcher->out, "  return %s::NoRegister;\n}\n\n", matcher->registers->name_space);
  else
    out_text(matcher->out, "  return 0;\n}\n\n");
}

void matcher_emit_register_names(AsmMatcher *matcher) {
  const Registers *registers = matcher->registers;
  if (record_bool(matcher->parser, "ShouldEmitMatchRegisterName")) {
    StringCases cases = {0};
    vec_each (const Register, reg, *registers)
      add_register_name(matcher, &cases, reg, reg->asm_name);
    emit_register_function(matcher, "MatchRegisterName", cases);
  }
  if (record_bool(matcher->parser, "ShouldEmitMatchRegisterAltName")) {
    StringCases cases = {0};
    vec_each (const Register, reg, *registers) {
      TextVec names = record_texts(matcher->arena, reg->def, "AltNames");
      vec_each (const char *, name, names)
        add_register_name(matcher, &cases, reg, text_trim(matcher->arena, *name));
    }
    emit_register_function(matcher, "MatchRegisterAltName", cases);
  }
}

void matcher_emit_feature_names(AsmMatcher *matcher) {
  Out cases = {.arena = matcher->arena};
  vec_each (const AsmPredicate *, predicate, matcher->predicates->by_creation)
    out_printf(&cases, "  case Feature_%sBit: return \"%s\";\n", (*predicate)->name,
               record_text((*predicate)->record, "PredicateName"));
  template_set(&matcher->template, "Cases", out_string(&cases));
  template_emit(&matcher->template,
                "// User-level names for subtarget features that participate in\n"
                "// instruction matching.\n"
                "static const char *getSubtargetFeatureName(uint64_t Val) {\n"
                "@if Cases\n"
                "  switch(Val) {\n"
                "@Cases@"
                "  default: return \"(unknown)\";\n"
                "  }\n"
                "@else\n"
                "  return \"(unknown)\";\n"
                "@end\n"
                "}\n"
                "\n");
}

// The MnemonicAlias defs that rewrite one mnemonic.
typedef struct Rewrite {
  Out tests;              // A chain of ifs for those with predicates.
  const Record *fallback; // One without.
} Rewrite;

static void add_test(const AsmMatcher *matcher, Rewrite *rewrite, const Record *def,
                     const char *from) {
  const char *to = record_text(def, "ToMnemonic");
  if (text_equal(to, from))
    record_error(def, "the mnemonic \"%s\" is an alias of itself", from);
  out_text(&rewrite->tests, rewrite->tests.length ? "else if (" : "if (");
  RecordList predicates = record_defs(def, "Predicates");
  for (uint32_t i = 0; i < predicates.count; i++) {
    const AsmPredicate *predicate = asm_predicates_find(matcher->predicates, predicates.items[i]);
    if (predicate)
      out_printf(&rewrite->tests, "%sFeatures.test(Feature_%sBit)", i ? " && " : "",
                 predicate->name);
    else
      record_error(
          def,
          "the alias of \"%s\" requires '%s', which is not an AssemblerPredicate with a CondString",
          from, predicates.items[i]->name);
  }
  out_printf(&rewrite->tests, ")\n  Mnemonic = \"%s\";\n", text_lower(matcher->arena, to));
}

static void set_fallback(Rewrite *rewrite, const Record *def, const char *from) {
  const char *to = record_text(def, "ToMnemonic");
  const char *other = rewrite->fallback ? record_text(rewrite->fallback, "ToMnemonic") : to;
  if (other != to) {
    record_error(def, "\"%s\" is an alias of both \"%s\" and \"%s\", with no predicate to choose",
                 from, other, to);
    record_note(rewrite->fallback, "the other alias is here");
  }
  rewrite->fallback = def;
}

static void emit_rewrites(const AsmMatcher *matcher, RecordList defs, const char *variant_name,
                          unsigned indent) {
  Arena *arena = matcher->arena;
  Table rewrites = {0};
  for (uint32_t i = 0; i < defs.count; i++) {
    const Record *def = defs.items[i];
    if (!text_equal(record_text(def, "AsmVariantName"), variant_name))
      continue;
    const char *from = text_lower(arena, record_text(def, "FromMnemonic"));
    MapValue *rewrite = &table_insert_text(arena, &rewrites, from, NULL)->value;
    if (!rewrite->pointer)
      rewrite->pointer = arena_copy(arena, &(Rewrite){{.arena = arena}}, sizeof(Rewrite));
    if (record_defs(def, "Predicates").count)
      add_test(matcher, rewrite->pointer, def, from);
    else
      set_fallback(rewrite->pointer, def, from);
  }

  StringCases cases = {0};
  vec_each (TableEntry, entry, rewrites.entries) {
    Rewrite *rewrite = entry->value.pointer;
    const char *code = rewrite->tests.length ? out_string(&rewrite->tests) : "";
    if (rewrite->fallback)
      code = text_format(arena, "%s%sMnemonic = \"%s\";\n", code, *code ? "else\n  " : "",
                         text_lower(arena, record_text(rewrite->fallback, "ToMnemonic")));
    vec_push(arena, &cases, (StringCase){entry->key, text_format(arena, "%sreturn;", code)});
  }
  emit_string_matcher(matcher->out, arena, "Mnemonic", cases, indent);
}

static bool has_case(const AsmMatcher *matcher, const ParserVariant *variant) {
  return *variant->name || matcher->job->release->unnamed_variant_has_case;
}

bool matcher_emit_mnemonic_aliases(AsmMatcher *matcher) {
  RecordList defs = records_derived(matcher->job->records, "MnemonicAlias");
  if (!defs.count || *job_text(matcher->job, "match-prefix"))
    return false;
  Out *out = matcher->out;
  out_text(out,
           "static void applyMnemonicAliases(StringRef &Mnemonic, const FeatureBitset &Features, "
           "unsigned VariantID) {\n");
  bool has_switch = matcher->job->release->unnamed_variant_has_case;
  vec_each (ParserVariant, variant, matcher->variants)
    has_switch |= has_case(matcher, variant);
  if (has_switch)
    out_text(out, "  switch (VariantID) {\n");
  vec_each (ParserVariant, variant, matcher->variants) {
    if (!has_case(matcher, variant))
      continue;
    out_printf(out, "  case %d:\n", variant->number);
    emit_rewrites(matcher, defs, variant->name, 6);
    out_text(out, "    break;\n");
  }
  if (has_switch)
    out_text(out, "  }\n");
  emit_rewrites(matcher, defs, "", 2);
  out_text(out, "}\n\n");
  return true;
}
