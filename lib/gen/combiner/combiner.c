// -gen-global-isel-combiner: for each GICombiner that -combiners names, a match table of its rules
// and the options that turn them off.
#include "lowering.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/match_executor.h"
#include "ctblgen/gen/stable_names.h"
#include "ctblgen/gen/string_matcher.h"
#include "ctblgen/support/llvm_hash.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/opcodes.h"

static const char config_text[] =
    "#ifdef GET_GICOMBINER_DEPS\n"
    "#include \"llvm/ADT/SparseBitVector.h\"\n"
    "namespace llvm {\n"
    "extern cl::OptionCategory GICombinerOptionCategory;\n"
    "} // end namespace llvm\n"
    "#endif // ifdef GET_GICOMBINER_DEPS\n\n"
    "#ifdef GET_GICOMBINER_TYPES\n"
    "struct @Class@RuleConfig {\n"
    "  SparseBitVector<> DisabledRules;\n\n"
    "  bool isRuleEnabled(unsigned RuleID) const;\n"
    "  bool parseCommandLineOption();\n"
    "  bool setRuleEnabled(StringRef RuleIdentifier);\n"
    "  bool setRuleDisabled(StringRef RuleIdentifier);\n"
    "};\n\n"
    "static std::optional<uint64_t> getRuleIdxForIdentifier(StringRef RuleIdentifier) {\n"
    "  uint64_t I;\n"
    "  // getAtInteger(...) returns false on success\n"
    "  bool Parsed = !RuleIdentifier.getAsInteger(0, I);\n"
    "  if (Parsed)\n"
    "    return I;\n\n"
    "#ifndef NDEBUG\n";

static const char ranges_text[] =
    "#endif // ifndef NDEBUG\n\n"
    "  return std::nullopt;\n"
    "}\n"
    "static std::optional<std::pair<uint64_t, uint64_t>> "
    "getRuleRangeForIdentifier(StringRef RuleIdentifier) {\n"
    "  std::pair<StringRef, StringRef> RangePair = RuleIdentifier.split('-');\n"
    "  if (!RangePair.second.empty()) {\n"
    "    const auto First = getRuleIdxForIdentifier(RangePair.first);\n"
    "    const auto Last = getRuleIdxForIdentifier(RangePair.second);\n"
    "    if (!First || !Last)\n"
    "      return std::nullopt;\n"
    "    if (First >= Last)\n"
    "      report_fatal_error(\"Beginning of range should be before end of range\");\n"
    "    return {{*First, *Last + 1}};\n"
    "  }\n"
    "  if (RangePair.first == \"*\") {\n"
    "    return {{0, @Count@}};\n"
    "  }\n"
    "  const auto I = getRuleIdxForIdentifier(RangePair.first);\n"
    "  if (!I)\n"
    "    return std::nullopt;\n"
    "  return {{*I, *I + 1}};\n"
    "}\n\n";

static const char setter_text[] =
    "bool @Class@RuleConfig::setRule@State@(StringRef RuleIdentifier) {\n"
    "  auto MaybeRange = getRuleRangeForIdentifier(RuleIdentifier);\n"
    "  if (!MaybeRange)\n"
    "    return false;\n"
    "  for (auto I = MaybeRange->first; I < MaybeRange->second; ++I)\n"
    "    DisabledRules.@Method@(I);\n"
    "  return true;\n"
    "}\n\n";

static const char options_text[] =
    "static std::vector<std::string> @Name@Option;\n"
    "static cl::list<std::string> @Name@DisableOption(\n"
    "    \"@name@-disable-rule\",\n"
    "    cl::desc(\"Disable one or more combiner rules temporarily in the @Name@ pass\"),\n"
    "    cl::CommaSeparated,\n"
    "    cl::Hidden,\n"
    "    cl::cat(GICombinerOptionCategory),\n"
    "    cl::callback([](const std::string &Str) {\n"
    "      @Name@Option.push_back(Str);\n"
    "    }));\n"
    "static cl::list<std::string> @Name@OnlyEnableOption(\n"
    "    \"@name@-only-enable-rule\",\n"
    "    cl::desc(\"Disable all rules in the @Name@ pass then re-enable the specified ones\"),\n"
    "    cl::Hidden,\n"
    "    cl::cat(GICombinerOptionCategory),\n"
    "    cl::callback([](const std::string &CommaSeparatedArg) {\n"
    "      StringRef Str = CommaSeparatedArg;\n"
    "      @Name@Option.push_back(\"*\");\n"
    "      do {\n"
    "        auto X = Str.split(\",\");\n"
    "        @Name@Option.push_back((\"!\" + X.first).str());\n"
    "        Str = X.second;\n"
    "      } while (!Str.empty());\n"
    "    }));\n\n\n"
    "bool @Class@RuleConfig::isRuleEnabled(unsigned RuleID) const {\n"
    "    return  !DisabledRules.test(RuleID);\n"
    "}\n"
    "bool @Class@RuleConfig::parseCommandLineOption() {\n"
    "  for (StringRef Identifier : @Name@Option) {\n"
    "    bool Enabled = Identifier.consume_front(\"!\");\n"
    "    if (Enabled && !setRuleEnabled(Identifier))\n"
    "      return false;\n"
    "    if (!Enabled && !setRuleDisabled(Identifier))\n"
    "      return false;\n"
    "  }\n"
    "  return true;\n"
    "}\n\n"
    "#endif // ifdef GET_GICOMBINER_TYPES\n\n";

static const char entry_text[] =
    "bool @Class@::@Entry@(MachineInstr &I) const {\n"
    "  const TargetSubtargetInfo &ST = MF.getSubtarget();\n"
    "  const PredicateBitset AvailableFeatures = getAvailableFeatures();\n"
    "  B.setInstrAndDebugLoc(I);\n"
    "  State.MIs.clear();\n"
    "  State.MIs.push_back(&I);\n"
    "@if !Fused\n"
    "  MatchInfos = MatchInfosTy();\n\n"
    "@end\n"
    "  if (executeMatchTable(*this, State, ExecInfo, B, getMatchTable(), *ST.getInstrInfo(), MRI, "
    "*MRI.getTargetRegisterInfo(), *ST.getRegBankInfo(), AvailableFeatures, "
    "/*CoverageInfo*/ nullptr)) {\n"
    "    return true;\n"
    "  }\n\n"
    "  return false;\n"
    "}\n\n";

typedef struct Combiner {
  Combiners *all;
  MirReader *reader;
  StableNames *names;
  Arena *scratch;
  GiTable table;
  Map listed;        // From each rule and group so far to whether it is still being read.
  StringCases rules; // Their names, with the C++ that returns their numbers.
  MirRule rule;      // The one being read.
} Combiner;

static void add_rule(void *context) {
  Combiner *combiner = context;
  const Job *job = combiner->all->job;
  mir_read_rule(combiner->reader, &combiner->rule);
  if (job_flag(job, "gicombiner-stop-after-parse"))
    emit_mir_rule(job->out, job, &combiner->rule);
  else
    combiner_add_rule(combiner->all, &combiner->table, combiner->scratch, &combiner->rule);
}

static void add_group(Combiner *combiner, const Record *group) {
  Arena *arena = combiner->table.arena;
  map_insert(arena, &combiner->listed, map_key(group), NULL)->value.number = true;
  RecordList members = record_defs(group, "Rules");
  vec_each (const Record *const, member, members) {
    bool is_new;
    if (map_insert(arena, &combiner->listed, map_key(*member), &is_new)->value.number)
      record_fatal(*member, "the group '%s' contains itself", (*member)->name);
    if (!is_new) {
      record_warning("repeated-rule", *member, "'%s' lists '%s', which its combiner already has",
                     group->name, (*member)->name);
    } else if (!value_is_unset(record_value(*member, "Rules"))) {
      add_group(combiner, *member);
    } else {
      const char *name = stable_name(combiner->names, (*member)->name);
      uint32_t number = combiner->rules.count;
      vec_push(arena, &combiner->rules,
               (StringCase){name, text_format(arena, "return %u;\n", number)});
      combiner->rule = (MirRule){*member, name, number};
      diag_try(add_rule, combiner);
      arena_reset(combiner->scratch);
    }
  }
  map_find(&combiner->listed, map_key(group))->value.number = false;
}

static void emit_config(const Combiner *combiner, Template *template) {
  template_emit(template, config_text);
  emit_string_matcher(template->out, combiner->scratch, "RuleIdentifier", combiner->rules, 2);
  template_emit(template, ranges_text);
  const char *class_name = combiner->table.class_name;
  out_template(template->out, setter_text, "Class", class_name, "State", "Enabled", "Method",
               "reset");
  out_template(template->out, setter_text, "Class", class_name, "State", "Disabled", "Method",
               "set");
  template_emit(template, options_text);
}

// The declaration of the class members that hold match data, if there are such.
static const char *match_data_members(const Combiner *combiner) {
  if (combiner->all->job->release->combiner_fuses_code)
    return "";
  Out out = {.arena = combiner->scratch};
  const Table *members = &combiner->reader->members;
  IndexVec order = string_map_order(out.arena, members);
  out_text(&out, "  struct MatchInfosTy {\n");
  vec_each (uint32_t, index, order) {
    const TableEntry *type = &members->entries.items[*index];
    out_printf(&out, "    %s %s;\n", type->key,
               text_join(out.arena, *(const TextVec *)type->value.pointer, ", "));
  }
  out_text(&out, "  };\n  mutable MatchInfosTy MatchInfos;\n\n");
  return out_string(&out);
}

// An enumeration of PREFIX0SUFFIX and so on, which starts after `invalid`.
static void emit_numbered(Out *out, uint32_t count, const char *prefix, const char *suffix,
                          const char *invalid) {
  out_printf(out, "enum {\n  %s0%s = %s + 1,\n", prefix, suffix, invalid);
  for (uint32_t i = 1; i < count; i++)
    out_printf(out, "  %s%u%s,\n", prefix, i, suffix);
  out_text(out, "};\n");
}

static void emit_predicates(Out *out, const Combiner *combiner) {
  const Table *pieces = &combiner->all->predicates;
  GiPredicates predicates = {0};
  for (uint32_t i = 0; i < pieces->entries.count; i++)
    vec_push(combiner->scratch, &predicates.of[GI_SUBJECT_INSN].all,
             (GiPredicate){text_format(combiner->scratch, "GICombiner%u", i),
                           pieces->entries.items[i].key});
  emit_gi_predicates(out, &combiner->table, &predicates);
  if (combiner->rules.count) {
    emit_numbered(out, combiner->rules.count, "GICXXPred_Simple_IsRule", "Enabled",
                  "GICXXPred_Invalid");
    out_char(out, '\n');
  }
  out_printf(out,
             "bool %s::testSimplePredicate(unsigned Predicate) const {\n"
             "    return RuleConfig.isRuleEnabled(Predicate - GICXXPred_Invalid - 1);\n"
             "}\n",
             combiner->table.class_name);
}

static void emit_actions(Out *out, const Combiner *combiner) {
  const Release *release = combiner->all->job->release;
  const Table *pieces = &combiner->all->actions;
  uint32_t count = pieces->entries.count;
  bool is_fused = release->combiner_fuses_code;
  const char *prefix =
      text_format(combiner->scratch, "%sGICombiner", combiner_action_prefix(release));
  if (count)
    emit_numbered(out, count, prefix, "", "GICXXCustomAction_Invalid");
  out_printf(out,
             "%s %s::runCustomAction(unsigned ApplyID, const MatcherState &State, "
             "NewMIVector &OutMIs) const {\n%s%s",
             is_fused ? "bool" : "void", combiner->table.class_name,
             is_fused ? "  Helper.getBuilder().setInstrAndDebugLoc(*State.MIs[0]);\n" : "",
             count ? "  switch(ApplyID) {\n" : "");
  for (uint32_t i = 0; i < count; i++) {
    out_printf(out, "  case %s%u:{\n    ", prefix, i);
    emit_gi_indented_code(out, pieces->entries.items[i].key);
    out_printf(out, "\n    return%s;\n  }\n", is_fused ? " true" : "");
  }
  if (count)
    out_text(out, is_fused ? "  }\n" : "}\n");
  out_text(out, "  llvm_unreachable(\"Unknown Apply Action\");\n}\n");
}

// The table switches on the opcodes of the roots.
static void number_instructions(const Combiner *combiner) {
  Vec(Instruction *) used = {0};
  vec_each (const MapEntry, entry, combiner->reader->instructions.entries)
    vec_push(combiner->scratch, &used, entry->value.pointer);
  instructions_number(combiner->table.target, combiner->scratch, used.items, used.count);
}

static void emit_combiner(Combiner *combiner, const Record *def) {
  const Job *job = combiner->all->job;
  Out *out = job->out;
  GiTable *table = &combiner->table;
  number_instructions(combiner);
  table->class_name = record_text(def, "Classname");
  Template template = {.out = out, .arena = job->arena};
  template_set(&template, "Class", table->class_name);
  template_set(&template, "Name", def->name);
  template_set(&template, "name", text_lower(job->arena, def->name));
  template_set(&template, "Entry", record_text(def, "CombineAllMethodName"));
  template_set_number(&template, "Count", combiner->rules.count);
  template_set_flag(&template, "Fused", job->release->combiner_fuses_code);

  emit_banner(out, text_format(job->arena, "%s Combiner Match Table", table->class_name), NULL);
  emit_config(combiner, &template);
  // The names of the rules are stable already, but those of the predicates are not.
  out = template.out = stable_filter_begin(job->arena, job->out, job->stable);
  emit_gi_predicate_bitset(out, table, "GET_GICOMBINER_TYPES");
  emit_gi_predicates_decl(out, table, "GET_GICOMBINER_CLASS_MEMBERS");
  emit_gi_temporaries_decl(out, table, "GET_GICOMBINER_CLASS_MEMBERS",
                           match_data_members(combiner));
  emit_gi_impl_begin(out, table, "GET_GICOMBINER_IMPL", (RecordList){0}, true);
  emit_predicates(out, combiner);
  emit_gi_renderers(out, table, (TextVec){0});
  template_emit(&template, entry_text);
  emit_actions(out, combiner);
  emit_gi_impl_end(out, table, "GET_GICOMBINER_IMPL");
  emit_gi_predicates_init(out, "GET_GICOMBINER_CONSTRUCTOR_INITS");
  emit_gi_temporaries_init(out, table, "GET_GICOMBINER_CONSTRUCTOR_INITS");
  stable_filter_end(out, job->out);
}

// -combiners may be given several times, each with several names.
static TextVec selected_names(const Job *job) {
  TextVec names = {0};
  vec_each (const Setting, setting, job->settings) {
    if (text_equal(setting->name, "combiners")) {
      TextVec listed = text_split(job->arena, setting->value, ',');
      vec_append(job->arena, &names, listed.items, listed.count);
    }
  }
  return names;
}

static const Record *find_combiner(const Job *job, const char *name) {
  const Record *def = name ? records_def(job->records, name) : NULL;
  if (def)
    return def;
  TextVec known = {0};
  RecordList defs = records_derived(job->records, "GICombiner");
  vec_each (const Record *const, each, defs)
    vec_push(job->arena, &known, (*each)->name);
  diag_fatal(NO_LOC, "%s; the description has %s",
             name ? text_format(job->arena, "there is no combiner named '%s'", name)
                  : "-gen-global-isel-combiner needs -combiners=NAME",
             known.count ? text_join(job->arena, known, ", ") : "no def of class GICombiner");
}

static void run(Job *job) {
  target_record(job->target);
  TextVec selected = selected_names(job);
  if (!selected.count)
    find_combiner(job, NULL);
  Combiners all = {job, gi_steps_create(job->arena, job->release)};
  MirReader reader = {job, job->arena, instruction_reader_create(job->target, job->arena)};
  StableNames names = {.arena = job->arena, .enabled = job->stable};
  vec_each (const char *, name, selected) {
    const Record *def = find_combiner(job, *name);
    Combiner combiner = {&all, &reader, &names, arena_create(job->arena),
                         .table = {job->target, job->arena, all.steps, .is_optimized = true}};
    add_group(&combiner, def);
    if (diag_failed())
      return;
    if (!job_flag(job, "gicombiner-stop-after-parse"))
      emit_combiner(&combiner, def);
  }
}

static const Option options[] = {
    {"combiners", OPTION_TEXT, "", "The defs of class GICombiner to generate, separated by commas"},
    {"gicombiner-stop-after-parse", OPTION_FLAG, "0", "Print the rules as read, and no table"},
    {"gicombiner-debug-cxxpreds", OPTION_FLAG, "0", "Say in each C++ predicate what it is for"},
    {"gicombiner-debug-typeinfer", OPTION_FLAG, "0", "Add a note for each type that is inferred"},
    {0},
};

const Generator global_isel_combiner_generator = {
    .name = "gen-global-isel-combiner",
    .help = "Generate GlobalISel combiners",
    .run = run,
    .options = options,
    .verified = BETWEEN(18, 22),
};
