// -gen-attrs: the attributes of LLVM IR, and the rules for them when a function is inlined.
#include "tree.h"

#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"

typedef struct Kinds {
  const char *const *items; // The names of classes.
  uint32_t count;
} Kinds;

// The kinds of attribute that have an enumerator, in the order of those.
static Kinds enumerated_kinds(const Release *release) {
  static const char *const kinds[] = {"EnumAttr", "TypeAttr", "IntAttr", "ConstantRangeAttr",
                                      "ConstantRangeListAttr"};
  return (Kinds){kinds, release->attributes_have_ranges ? COUNT_OF(kinds) : 3};
}

static void emit_macro_calls(const Job *job, const char *macro, Kinds kinds) {
  out_template(job->out,
               "#ifndef @Macro@\n"
               "#define @Macro@(FIRST, SECOND) ATTRIBUTE_ALL(FIRST, SECOND)\n"
               "#endif\n"
               "\n",
               "Macro", macro);
  vec_each (const char *const, kind, kinds) {
    RecordList defs = tree_defs(job, *kind);
    vec_each (const Record *const, def, defs)
      out_printf(job->out, "%s(%s,%s)\n", macro, (*def)->name, record_text(*def, "AttrString"));
  }
  out_printf(job->out, "#undef %s\n\n", macro);
}

static void emit_names(const Job *job) {
  out_text(job->out, "#ifdef GET_ATTR_NAMES\n"
                     "#undef GET_ATTR_NAMES\n"
                     "#ifndef ATTRIBUTE_ALL\n"
                     "#define ATTRIBUTE_ALL(FIRST, SECOND)\n"
                     "#endif\n"
                     "\n");
  emit_macro_calls(job, "ATTRIBUTE_ENUM", enumerated_kinds(job->release));
  emit_macro_calls(job, "ATTRIBUTE_STRBOOL", (Kinds){(const char *[]){"StrBoolAttr"}, 1});
  emit_macro_calls(job, "ATTRIBUTE_COMPLEXSTR", (Kinds){(const char *[]){"ComplexStrAttr"}, 1});
  out_text(job->out, "#undef ATTRIBUTE_ALL\n#endif\n\n");
}

static void emit_enumerators(const Job *job) {
  Out *out = job->out;
  out_text(out, "#ifdef GET_ATTR_ENUM\n#undef GET_ATTR_ENUM\n");
  uint32_t last = 0; // Attribute::None.
  Kinds kinds = enumerated_kinds(job->release);
  vec_each (const char *const, kind, kinds) {
    out_printf(out, "First%s = %u,\n", *kind, last + 1);
    RecordList defs = tree_defs(job, *kind);
    vec_each (const Record *const, def, defs)
      out_printf(out, "%s = %u,\n", (*def)->name, ++last);
    out_printf(out, "Last%s = %u,\n", *kind, last);
  }
  out_text(out, "#endif\n\n");
}

static void emit_inlining_rules(const Job *job) {
  Out *out = job->out;
  out_text(out, "#ifdef GET_ATTR_COMPAT_FUNC\n"
                "#undef GET_ATTR_COMPAT_FUNC\n"
                "static inline bool hasCompatibleFnAttrs(const Function &Caller,\n"
                "                                        const Function &Callee) {\n"
                "  bool Ret = true;\n"
                "\n");
  RecordList rules = tree_defs(job, "CompatRule");
  vec_each (const Record *const, rule, rules) {
    const char *attribute = record_text(*rule, "AttrName");
    out_printf(out, "  Ret &= %s(Caller, Callee", record_text(*rule, "CompatFunc"));
    if (*attribute)
      out_printf(out, ", \"%s\"", attribute);
    out_text(out, ");\n");
  }
  out_text(out, "\n"
                "  return Ret;\n"
                "}\n"
                "\n"
                "static inline void mergeFnAttrs(Function &Caller,\n"
                "                                const Function &Callee) {\n");
  rules = tree_defs(job, "MergeRule");
  vec_each (const Record *const, rule, rules)
    out_printf(out, "  %s(Caller, Callee);\n", record_text(*rule, "MergeFunc"));
  out_text(out, "}\n\n#endif\n");
}

static void check_intersection(const Record *def, const char *kind, const char *property) {
  const char *needed = kind;
  if (text_equal(property, "IntersectAnd"))
    needed = "EnumAttr";
  else if (text_equal(property, "IntersectMin"))
    needed = "IntAttr";
  if (!text_equal(kind, needed))
    record_error(def, "'%s' has the property %s, which only an %s may have", def->name, property,
                 needed);
}

static void emit_properties(const Job *job) {
  Out *out = job->out;
  out_text(out, "#ifdef GET_ATTR_PROP_TABLE\n"
                "#undef GET_ATTR_PROP_TABLE\n"
                "static const uint8_t AttrPropTable[] = {\n");
  Kinds kinds = enumerated_kinds(job->release);
  vec_each (const char *const, kind, kinds) {
    RecordList defs = tree_defs(job, *kind);
    vec_each (const Record *const, def, defs) {
      out_char(out, '0');
      RecordList properties = record_defs(*def, "Properties");
      vec_each (const Record *const, property, properties) {
        if (job->release->attributes_check_intersection)
          check_intersection(*def, *kind, (*property)->name);
        out_printf(out, " | AttributeProperty::%s", (*property)->name);
      }
      out_text(out, ",\n");
    }
  }
  out_text(out, "};\n#endif\n");
}

static void run(Job *job) {
  emit_names(job);
  emit_enumerators(job);
  emit_inlining_rules(job);
  emit_properties(job);
}

const Generator attributes_generator = {
    .name = "gen-attrs",
    .help = "Generate the attributes of LLVM IR",
    .run = run,
    .verified = BETWEEN(18, 22),
};
