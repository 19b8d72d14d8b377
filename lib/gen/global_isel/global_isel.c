// -gen-global-isel: the instruction selector of GlobalISel, made from the SelectionDAG patterns.
#include "importer.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/generator.h"
#include "ctblgen/gen/stable_names.h"
#include "ctblgen/support/hash.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"

static void describe_pattern(Out *out, const void *types, const void *source) {
  const Pattern *pattern = source;
  tree_emit(out, types, pattern->source, pattern->mode);
  out_text(out, "  =>  ");
  tree_emit(out, types, pattern->origin->result, pattern->mode);
}

// The rules that a selector built with -instrument-gisel-coverage has applied.
typedef struct Coverage {
  bool is_known;
  Map rules;
} Coverage;

// The file is a series of runs: a target's name, a zero byte, and rule IDs of eight bytes each, up
// to one that is all ones.
static bool parse_coverage(const Job *job, const char *at, const char *end, Coverage *coverage) {
  const char *target_name = target_record(job->target)->name;
  while (at < end) {
    const char *name = at, *name_end = memchr(at, 0, (size_t)(end - at));
    if (!name_end || name_end + 1 == end)
      return false;
    for (at = name_end + 1; at < end;) {
      if ((size_t)(end - at) < sizeof(uint64_t))
        return false;
      uint64_t id = load64(at);
      at += sizeof id;
      if (id == UINT64_MAX)
        break;
      if (text_equal(name, target_name))
        map_insert(job->arena, &coverage->rules, id, NULL);
    }
  }
  return true;
}

static Coverage read_coverage(const Job *job) {
  Coverage coverage = {0};
  const char *path = job_text(job, "gisel-coverage-file");
  if (!*path)
    return coverage;
  Out contents = {.arena = job->arena};
  const char *bytes = job->read_file(&contents, path) ? out_string(&contents) : NULL;
  coverage.is_known = bytes && parse_coverage(job, bytes, bytes + contents.length, &coverage);
  if (!coverage.is_known)
    diag_warning("gisel-coverage", NO_LOC, "the coverage file '%s' %s, and is ignored", path,
                 bytes ? "is cut short" : "cannot be read");
  return coverage;
}

// Even a pattern that is skipped gives bits to its predicates.
static GiFeatures *features_of(GiTable *table, Table *known, const Pattern *pattern) {
  const void *key[] = {(const void *)pattern->predicates.items, pattern->mode_condition};
  bool is_new = false;
  MapValue *value =
      &table_insert(table->arena, known, (const void *)key, sizeof key, &is_new)->value;
  if (is_new)
    value->pointer = gi_require(table, pattern->predicates, pattern->mode_condition);
  return value->pointer;
}

static void add_rules(const Job *job, Importer *importer, GiTable *table) {
  Coverage coverage = read_coverage(job);
  bool warns = job_flag(job, "warn-on-skipped-patterns");
  const Imported *imported = import_patterns(importer, table, job->arena);
  Table known_features = {0};
  uint32_t id = 0;
  vec_reserve(job->arena, &table->rules, importer->patterns->all.count);
  for (uint32_t i = 0; i < importer->patterns->all.count; id += !imported[i++].is_left_out) {
    if (imported[i].is_left_out)
      continue;
    const Pattern *pattern = &importer->patterns->all.items[i];
    GiFeatures *features = features_of(table, &known_features, pattern);
    Skip skip = imported[i].skip;
    if (imported[i].rule)
      gi_table_add(table, imported[i].rule, features, id);
    else if (warns)
      record_warning("skipped-pattern", pattern->origin->record,
                     "GlobalISel skips this pattern: %s; %s", skip_cause(job->arena, skip),
                     skip_remedy(skip.reason));
    if (imported[i].rule && coverage.is_known && !map_find(&coverage.rules, id))
      record_warning("gisel-coverage", pattern->origin->record,
                     "no test covers this pattern, which is rule %u", id);
  }
}

static GiPredicates collect_predicates(const Job *job, const Importer *importer) {
  GiPredicates predicates = {.comment = "PatFrag predicates."};
  predicates.of[GI_SUBJECT_INSN].declarations =
      "  const MachineFunction &MF = *MI.getParent()->getParent();\n"
      "  const MachineRegisterInfo &MRI = MF.getRegInfo();\n"
      "  const auto &Operands = State.RecordedOperands;\n"
      "  (void)Operands;\n"
      "  (void)MRI;";
  predicates.of[GI_SUBJECT_OPERAND].declarations =
      "  const auto &Operands = State.RecordedOperands;\n"
      "  Register Reg = MO.getReg();\n"
      "  (void)Operands;\n"
      "  (void)Reg;";
  RecordList fragments = records_derived(job->records, "PatFrags");
  vec_each (const Record *const, def, fragments) {
    if (!map_find(&importer->fragment_codes, map_key(*def)))
      continue;
    for (GiSubject subject = 0; subject < GI_SUBJECT_COUNT; subject++) {
      const char *code = fragment_code_for(job->release, *def, subject);
      if (*code)
        vec_push(job->arena, &predicates.of[subject].all, (GiPredicate){(*def)->name, code});
    }
  }
  return predicates;
}

// Sorted, each once.
static TextVec collect_renderers(const Job *job) {
  RecordList defs = records_derived(job->records, "GICustomOperandRenderer");
  TextVec functions = {0};
  Map seen = {0};
  vec_each (const Record *const, def, defs) {
    const char *function = record_text(*def, "RendererFn");
    bool is_new = false;
    map_insert(job->arena, &seen, map_key(function), &is_new);
    if (is_new)
      vec_push(job->arena, &functions, function);
  }
  sort_texts(functions.items, functions.count);
  return functions;
}

static RecordList collect_matchers(const Job *job) {
  RecordVec defs =
      record_list_copy(job->arena, records_derived(job->records, "GIComplexOperandMatcher"));
  // Under --stable the order is numeric. Bytewise, anonymous_1000 comes before anonymous_999, so
  // renumbering the records could change the output.
  record_sort_by_name(defs.items, defs.count, job->stable);
  vec_each (const Record *, def, defs)
    record_text(*def, "MatcherFn"); // Stops, before anything is written, if it is not set.
  return record_list_of(defs);
}

static const char simple_predicates[] =
    "bool @Class@::testSimplePredicate(unsigned) const {\n"
    "    llvm_unreachable(\"@Class@ does not support simple predicates!\");\n"
    "  return false;\n"
    "}\n";

static const char entry_points[] =
    "bool @Class@::selectImpl(MachineInstr &I, CodeGenCoverage &CoverageInfo) const {\n"
    "  const PredicateBitset AvailableFeatures = getAvailableFeatures();\n"
    "  MachineIRBuilder B(I);\n"
    "  State.MIs.clear();\n"
    "  State.MIs.push_back(&I);\n"
    "\n"
    "  if (executeMatchTable(*this, State, ExecInfo, B, getMatchTable(), TII, MF->getRegInfo(), "
    "TRI, RBI, AvailableFeatures, &CoverageInfo)) {\n"
    "    return true;\n"
    "  }\n"
    "\n"
    "  return false;\n"
    "}\n"
    "\n"
    "@ActionResult@ @Class@::runCustomAction(unsigned, const MatcherState&, NewMIVector &) const {\n"
    "    llvm_unreachable(\"@Class@ does not support custom C++ actions!\");\n"
    "}\n";

static void run(Job *job) {
  const char *name = target_record(job->target)->name;
  Importer *importer = importer_create(job->target, job->arena);
  GiTable table = {
      .target = job->target,
      .arena = job->arena,
      .steps = importer->steps,
      .class_name = text_format(job->arena, "%sInstructionSelector", name),
      .is_optimized = job_flag(job, "optimize-match-table"),
      .is_stable = job->stable,
      .coverage =
          job_flag(job, "instrument-gisel-coverage") ? GI_COVERAGE_COUNTED : GI_COVERAGE_COMMENT,
      .describe = describe_pattern,
      .describe_context = importer->types,
  };
  add_rules(job, importer, &table);
  gi_table_arrange(&table);
  GiPredicates predicates = collect_predicates(job, importer);
  TextVec renderers = collect_renderers(job);
  RecordList matchers = collect_matchers(job);

  Out *out = stable_filter_begin(job->arena, job->out, job->stable);
  emit_banner(out, text_format(job->arena, "Global Instruction Selector for the %s target", name),
              NULL);
  emit_gi_predicate_bitset(out, &table, "GET_GLOBALISEL_PREDICATE_BITSET");
  emit_gi_temporaries_decl(out, &table, "GET_GLOBALISEL_TEMPORARIES_DECL", "");
  emit_gi_temporaries_init(out, &table, "GET_GLOBALISEL_TEMPORARIES_INIT");
  emit_gi_impl_begin(out, &table, "GET_GLOBALISEL_IMPL", matchers, false);
  emit_gi_predicates(out, &table, &predicates);
  out_template(out, simple_predicates, "Class", table.class_name);
  emit_gi_renderers(out, &table, renderers);
  out_template(out, entry_points, "Class", table.class_name, "ActionResult",
               job->release->gi_custom_actions_can_fail ? "bool" : "void");
  emit_gi_impl_end(out, &table, "GET_GLOBALISEL_IMPL");
  emit_gi_predicates_decl(out, &table, "GET_GLOBALISEL_PREDICATES_DECL");
  emit_gi_predicates_init(out, "GET_GLOBALISEL_PREDICATES_INIT");
  stable_filter_end(out, job->out);
}

static const Option options[] = {
    {"optimize-match-table", OPTION_FLAG, "1", "Share checks between the rules of the table"},
    {"warn-on-skipped-patterns", OPTION_FLAG, "0", "Say why each skipped pattern is skipped"},
    {"instrument-gisel-coverage", OPTION_FLAG, "0",
     "Have the selector record the rules it applies"},
    {"gisel-coverage-file", OPTION_TEXT, "", "Warn about the patterns that this record lacks"},
    {0},
};

const Generator global_isel_generator = {
    .name = "gen-global-isel",
    .help = "Generate a GlobalISel instruction selector",
    .run = run,
    .options = options,
    .needs = RECORDS_ORDER,
    .streams = true,
    .verified = BETWEEN(18, 22),
};
