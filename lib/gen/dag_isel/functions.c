// The member functions that the matcher table calls by number.
#include "table.h"

#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"

void matcher_function_begin(Out *out, const char *type, const char *declarator, bool overrides) {
  out_template(out,
               "#ifdef GET_DAGISEL_DECL\n"
               "@Type@ @Declarator@@Override@;\n"
               "#endif\n"
               "#if defined(GET_DAGISEL_BODY) || DAGISEL_INLINE\n"
               "@Type@ DAGISEL_CLASS_COLONCOLON @Declarator@\n"
               "@InlineOverride@{\n",
               "Type", type, "Declarator", declarator, "Override", overrides ? " override" : "",
               "InlineOverride", overrides ? "#if DAGISEL_INLINE\n  override\n#endif\n" : "");
}

void matcher_function_end(Out *out) {
  out_text(out, "}\n#endif // GET_DAGISEL_BODY\n\n");
}

static void switch_begin(Out *out, const char *variable, const char *what) {
  out_printf(out, "  switch (%s) {\n  default: llvm_unreachable(\"Invalid %s in table?\");\n",
             variable, what);
}

static void switch_end(Out *out) {
  out_text(out, "  }\n");
  matcher_function_end(out);
}

// A record's name for use in a comment.
static const char *comment_name(const MatcherTable *table, const Record *record) {
  Out name = {.arena = table->job->arena};
  matcher_emit_noted_name(&name, table, record->name);
  return out_string(&name);
}

static void emit_conditions(Out *out, const MatcherTable *table) {
  if (!table->conditions.entries.count)
    return;
  matcher_function_begin(out, "bool", "CheckPatternPredicate(unsigned PredNo) const", true);
  switch_begin(out, "PredNo", "predicate");
  vec_each (const MapEntry, entry, table->conditions.entries)
    out_printf(out, "  case %u: return %s;\n", (uint32_t)entry->value.number,
               (const char *)entry_pointer(entry));
  switch_end(out);
}

static void emit_predicates(Out *out, const MatcherTable *table, bool with_operands) {
  const PredicateCases *cases = &table->cases[with_operands];
  if (!cases->count)
    return;
  const Release *release = table->release;
  const char *operands = !with_operands ? ""
                         : release->predicates_take_array_refs
                             ? ", ArrayRef<SDValue> Operands"
                             : ", const SmallVectorImpl<SDValue> &Operands";
  const char *declarator =
      text_format(table->job->arena, "CheckNodePredicate%s(%s, unsigned PredNo%s) const",
                  with_operands ? "WithOperands" : "",
                  release->predicates_take_values ? "SDValue Op" : "SDNode *Node", operands);
  matcher_function_begin(out, "bool", declarator, true);
  switch_begin(out, "PredNo", "predicate");
  for (uint32_t i = 0; i < cases->count; i++) {
    out_printf(out, "  case %u: {\n", i);
    vec_each (const Fragment *, fragment, cases->items[i].fragments)
      out_printf(out, "    // Predicate_%s\n", comment_name(table, (*fragment)->record));
    out_printf(out, "%s\n  }\n", cases->items[i].code);
  }
  switch_end(out);
}

static void emit_complex_case(Out *out, const MatcherTable *table, const ComplexPattern *complex) {
  uint32_t count = complex->operand_count + (complex->properties & SDNP_HAS_CHAIN ? 1 : 0);
  out_printf(out, "%s    Result.resize(NextRes+%u);\n%s %s(%s%sN",
             table->has_coverage ? "  {\n" : "", count,
             table->has_coverage ? "    bool Succeeded =" : "  return", complex->function,
             complex->properties & SDNP_WANT_ROOT ? "Root, " : "",
             complex->properties & SDNP_WANT_PARENT ? "Parent, " : "");
  for (uint32_t i = 0; i < count; i++)
    out_printf(out, ", Result[NextRes+%u].first", i);
  out_text(out, ");\n");
  if (table->has_coverage)
    out_printf(out,
               "    if (Succeeded)\n"
               "       dbgs() << \"\\nCOMPLEX_PATTERN: %s\\n\" ;\n"
               "    return Succeeded;\n"
               "    }\n",
               complex->function);
}

static void emit_complexes(Out *out, const MatcherTable *table) {
  if (!table->complexes.entries.count)
    return;
  matcher_function_begin(out, "bool",
                         "CheckComplexPattern(SDNode *Root, SDNode *Parent,\n"
                         "      SDValue N, unsigned PatternNo,\n"
                         "      SmallVectorImpl<std::pair<SDValue, SDNode *>> &Result)",
                         true);
  out_text(out, "  unsigned NextRes = Result.size();\n");
  switch_begin(out, "PatternNo", "pattern #");
  vec_each (const MapEntry, entry, table->complexes.entries) {
    out_printf(out, "  case %u:\n", (uint32_t)entry->value.number);
    emit_complex_case(out, table, entry_pointer(entry));
  }
  switch_end(out);
}

static void emit_transforms(Out *out, const MatcherTable *table) {
  if (!table->transforms.entries.count)
    return;
  matcher_function_begin(out, "SDValue", "RunSDNodeXForm(SDValue V, unsigned XFormNo)", true);
  switch_begin(out, "XFormNo", "xform #");
  vec_each (const MapEntry, entry, table->transforms.entries) {
    const PatternSymbol *transform = entry_pointer(entry);
    out_printf(out, "  case %u: {  ", (uint32_t)entry->value.number);
    if (table->style.has_comments)
      out_printf(out, "// %s", comment_name(table, transform->record));
    const char *class_name = transform_class(transform);
    if (text_equal(class_name, "SDNode"))
      out_text(out, "\n    SDNode *N = V.getNode();\n");
    else
      out_printf(out, "\n    %s *N = cast<%s>(V.getNode());\n", class_name, class_name);
    out_printf(out, "%s\n  }\n", transform->code);
  }
  switch_end(out);
}

// Writes a function that gives each covered pattern's text, or else its place.
static void emit_coverage(Out *out, const MatcherTable *table, bool places) {
  const char *array = places ? "INCLUDE_PATH_TABLE" : "PATTERN_MATCH_TABLE";
  matcher_function_begin(out, "StringRef",
                         places ? "getIncludePathForIndex(unsigned Index)"
                                : "getPatternForIndex(unsigned Index)",
                         true);
  out_printf(out, "static const char *%s[] = {\n", array);
  vec_each (const TableEntry, entry, table->covered.entries) {
    if (!places) {
      out_printf(out, "\"%s\",\n", entry->key);
      continue;
    }
    // A def in a multiclass counts as being at the defm that instantiates it.
    const LocChain *locs = ((const Record *)entry->value.constant)->locs;
    Loc loc = !locs ? NO_LOC : locs->next ? locs->next->loc : locs->loc;
    Place place = sources_place(records_sources(table->job->records), loc);
    out_printf(out, "\"%s:%u\",\n", place.file ? place.file->path : "", place.line);
  }
  out_printf(out, "\n};\nreturn StringRef(%s[Index]);\n", array);
  matcher_function_end(out);
}

void matcher_emit_functions(Out *out, const MatcherTable *table) {
  emit_conditions(out, table);
  emit_predicates(out, table, false);
  emit_predicates(out, table, true);
  emit_complexes(out, table);
  emit_transforms(out, table);
  if (table->has_coverage) {
    emit_coverage(out, table, false);
    emit_coverage(out, table, true);
  }
}
