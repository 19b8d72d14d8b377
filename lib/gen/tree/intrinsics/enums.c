// -gen-intrinsic-enums: the Intrinsic::IDs of one target, or those that belong to none.
#include "table.h"

#include "ctblgen/support/text.h"

// Enumerators are padded to this width.
enum { NAME_WIDTH = 40 };

static const IntrinsicSet *find_set(const Job *job, const IntrinsicTable *table,
                                    const char *prefix) {
  Spelling spelling = {.word = prefix};
  Out known = {.arena = job->arena};
  vec_each (const IntrinsicSet, set, table->sets) {
    if (text_equal(set->prefix, prefix))
      return set;
    if (*set->prefix) {
      spelling_offer(&spelling, set->prefix);
      out_printf(&known, "%s%s", known.length ? ", " : "", set->prefix);
    }
  }
  diag_error(NO_LOC, "no intrinsic has the TargetPrefix '%s'%s", prefix,
             spelling_hint(job->arena, &spelling));
  if (known.length)
    diag_note(NO_LOC, "the prefixes are %s", out_string(&known));
  diag_stop();
}

static void emit_enumerators(const Job *job, const IntrinsicTable *table, const IntrinsicSet *set) {
  Out *out = job->out;
  for (uint32_t i = set->first; i < set->first + set->count; i++) {
    const Intrinsic *intrinsic = table->all.items[i];
    const char *name = intrinsic_enumerator(intrinsic);
    out_printf(out, "    %s", name);
    if (i == set->first)
      out_printf(out, " = %u", i + 1);
    out_printf(out, ", %*s // %s", NAME_WIDTH - (int)MIN(strlen(name), NAME_WIDTH), "",
               intrinsic->name);
    Place place = {0};
    if (job->release->intrinsic_enum_has_places && !job->stable)
      place = sources_place(records_sources(job->records), record_loc(intrinsic->record));
    if (place.file)
      out_printf(out, " (%s:%u)", path_basename(place.file->path), place.line);
    out_char(out, '\n');
  }
}

static void emit_argument_kinds(const Job *job) {
  const Record *kinds = records_def(job->records, "ArgKind");
  if (!kinds) {
    out_text(job->out, "#error \"ArgKind is not defined\"\n");
    return;
  }
  if (!records_know(job->records, RECORDS_FIELD_ORDER))
    record_fatal(kinds, "the fields of 'ArgKind' are written in the order of their declaration, "
                        "which a JSON dump leaves out; read the .td file itself");
  for (uint32_t i = 0; i < record_field_count(kinds); i++)
    out_printf(job->out, "    AK_%s = %s,\n", record_field_at(kinds, i)->name,
               value_to_text(job->arena, kinds->fields[i]));
}

static const char head[] = "@if Prefix\n"
                           "#ifndef LLVM_IR_INTRINSIC_@Prefix@_ENUMS_H\n"
                           "#define LLVM_IR_INTRINSIC_@Prefix@_ENUMS_H\n"
                           "@if JoinsNamespaces\n"
                           "namespace llvm::Intrinsic {\n"
                           "@else\n"
                           "\n"
                           "namespace llvm {\n"
                           "namespace Intrinsic {\n"
                           "@end\n"
                           "enum @Prefix@Intrinsics : unsigned {\n"
                           "@else\n"
                           "#ifdef GET_INTRINSIC_ENUM_VALUES\n"
                           "@end\n"
                           "// Enum values for intrinsics@Stop@\n";

static const char tail[] = "@if Prefix\n"
                           "}; // enum\n"
                           "@if JoinsNamespaces\n"
                           "} // namespace llvm::Intrinsic\n"
                           "#endif\n"
                           "\n"
                           "@else\n"
                           "} // namespace Intrinsic\n"
                           "} // namespace llvm\n"
                           "\n"
                           "#endif\n"
                           "@end\n"
                           "@else\n"
                           "    num_intrinsics = @Limit@\n"
                           "#endif\n"
                           "\n"
                           "// llvm::Intrinsic::IITDescriptor::ArgKind@Stop@\n"
                           "#ifdef GET_INTRINSIC_ARGKIND\n"
                           "@end\n";

static void run(Job *job) {
  const IntrinsicTable *table = intrinsic_table(job->target);
  const IntrinsicSet *set = find_set(job, table, job_text(job, "intrinsic-prefix"));
  Template template = emit_intrinsic_banner(job);
  template_set(&template, "Prefix", text_upper(job->arena, set->prefix));
  template_set_flag(&template, "JoinsNamespaces", job->release->intrinsic_enum_joins_namespaces);
  template_set_number(&template, "Limit", table->all.count + 1);
  template_emit(&template, head);
  emit_enumerators(job, table, set);
  template_emit(&template, tail);
  if (!*set->prefix) {
    emit_argument_kinds(job);
    out_text(job->out, "#endif\n\n");
  }
}

const Generator intrinsic_enums_generator = {
    .name = "gen-intrinsic-enums",
    .help = "Generate the enumeration of intrinsics",
    .run = run,
    .options = (const Option[]){{"intrinsic-prefix", OPTION_TEXT, "",
                                 "Write the intrinsics that have this TargetPrefix"},
                                {0}},
    .verified = BETWEEN(18, 22),
};
