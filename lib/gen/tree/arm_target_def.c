// -gen-arm-target-def: the architectures, extensions and processors of ARM and AArch64, for the
// target parser.
#include "tree.h"

#include "ctblgen/support/llvm_hash.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// Calls a macro with each value that some feature gives to a field of the subtarget. llvm-tblgen
// walks a hash table here, and the enumerators get their numbers from that order.
static void emit_field_values(const Job *job, const char *macro, const char *field) {
  Table seen = {0};
  RecordList features = tree_defs(job, "SubtargetFeature");
  vec_each (const Record *const, feature, features) {
    if (text_equal(record_text(*feature, "FieldName"), field))
      table_insert_text(job->arena, &seen, record_text(*feature, "Value"), NULL);
  }
  out_printf(job->out, "#ifndef %s\n#define %s(ENUM)\n#endif\n\n", macro, macro);
  IndexVec order = string_map_order(job->arena, &seen);
  vec_each (const uint32_t, position, order)
    out_printf(job->out, "%s(%s)\n", macro, seen.entries.items[*position].key);
  out_printf(job->out, "\n#undef %s\n\n", macro);
}

static void emit_end(Out *out, const char *macro) {
  out_printf(out, "#undef %s\n#endif // %s\n", macro, macro);
}

// The enumerator of ArchExtKind.
static const char *kind_of(const Job *job, const Record *extension) {
  return text_upper(job->arena, record_text(extension, "ArchExtKindSpelling"));
}

static void emit_extensions(const Job *job, RecordVec extensions) {
  Out *out = job->out;
  out_text(out, "#ifdef EMIT_ARCHEXTKIND_ENUM\nenum ArchExtKind : unsigned {\n");
  vec_each (const Record *, def, extensions)
    out_printf(out, "  %s,\n", kind_of(job, *def));
  out_text(out, "  AEK_NUM_EXTENSIONS\n};\n");
  emit_end(out, "EMIT_ARCHEXTKIND_ENUM");
  out_text(out, "#ifdef EMIT_EXTENSIONS\ninline constexpr ExtensionInfo Extensions[] = {\n");
  vec_each (const Record *, def, extensions) {
    const char *alias = record_text(*def, "UserVisibleAlias"), *name = record_text(*def, "Name");
    out_printf(out, "  {\"%s\", %s, AArch64::%s, \"%s\", \"%s\", \"+%s\", \"-%s\"},\n",
               record_text(*def, "UserVisibleName"),
               *alias ? text_format(job->arena, "\"%s\"", alias) : "{}", kind_of(job, *def),
               record_text(*def, "ArchFeatureName"), record_text(*def, "Desc"), name, name);
  }
  out_text(out, "};\n");
  emit_end(out, "EMIT_EXTENSIONS");
}

// The last extension that users know by a name, or NULL.
static const Record *extension_named(RecordVec extensions, const char *name) {
  for (uint32_t i = extensions.count; i-- > 0;) {
    const char *visible = record_text(extensions.items[i], "UserVisibleName");
    if ((*visible ? visible : record_text(extensions.items[i], "Name")) == name)
      return extensions.items[i];
  }
  return NULL;
}

static void emit_multiversioning(const Job *job, RecordVec extensions) {
  Out *out = job->out;
  RecordList defs = records_derived(job->records, "FMVExtension");
  out_printf(out,
             "\n"
             "#ifdef EMIT_FMV_INFO\n"
             "const std::vector<llvm::AArch64::FMVInfo>& llvm::AArch64::getFMVInfo() {\n"
             "  static std::vector<FMVInfo> I;\n"
             "  if(I.size()) return I;\n"
             "  I.reserve(%u);\n",
             defs.count);
  vec_each (const Record *const, def, defs) {
    out_printf(out, "  I.emplace_back(\"%s\", ", record_text(*def, "Name"));
    if (!job->release->arm_fmv_names_extension) {
      out_printf(out, "%s, \"%s\", %llu);\n", record_text(*def, "Bit"),
                 record_text(*def, "BackendFeatures"),
                 (unsigned long long)record_int(*def, "Priority"));
      continue;
    }
    const Record *extension = extension_named(extensions, record_text(*def, "BackendFeature"));
    bool has_bit = extension || !job->release->arm_fmv_bit_is_optional;
    out_printf(out, "%s, %s, %s);\n", has_bit ? record_text(*def, "FeatureBit") : "std::nullopt",
               record_text(*def, "PriorityBit"),
               extension ? kind_of(job, extension) : "std::nullopt");
  }
  out_text(out, "  return I;\n}\n");
  emit_end(out, "EMIT_FMV_INFO");
}

static void emit_dependencies(const Job *job, RecordVec extensions) {
  Out *out = job->out;
  out_text(out, "\n"
                "#ifdef EMIT_EXTENSION_DEPENDENCIES\n"
                "inline constexpr ExtensionDependency ExtensionDependencies[] = {\n");
  vec_each (const Record *, def, extensions) {
    RecordList implied = record_defs(*def, "Implies");
    vec_each (const Record *const, earlier, implied)
      if (record_optional_text(*earlier, "ArchExtKindSpelling"))
        out_printf(out, "  {%s, %s},\n", kind_of(job, *earlier), kind_of(job, *def));
  }
  out_text(out, "  {AEK_RCPC, AEK_RCPC3},\n};\n");
  emit_end(out, "EMIT_EXTENSION_DEPENDENCIES");
}

// "8" or "9" and then `point` and "2", for version 9.2.
static const char *version_of(const Job *job, const Record *architecture, char point) {
  int major = (int)record_int(architecture, "Major"),
      minor = (int)record_int(architecture, "Minor");
  return minor ? text_format(job->arena, "%d%c%d", major, point, minor)
               : text_format(job->arena, "%d", major);
}

static const char *architecture_variable(const Job *job, const Record *architecture) {
  return text_format(job->arena, "ARMV%s%s", version_of(job, architecture, '_'),
                     text_upper(job->arena, record_text(architecture, "Profile")));
}

static void emit_architectures(const Job *job) {
  Out *out = job->out;
  RecordList defs = records_derived(job->records, "Architecture64");
  out_text(out, "\n#ifdef EMIT_ARCHITECTURES\n");
  vec_each (const Record *const, def, defs) {
    const char *profile = record_text(*def, "Profile");
    if (!text_equal(profile, "a") && !text_equal(profile, "r"))
      record_fatal(*def, "the Profile of '%s' is \"%s\", but must be \"a\" or \"r\"", (*def)->name,
                   profile);
    out_printf(out,
               "inline constexpr ArchInfo %s = {\n"
               "  VersionTuple{%d, %d},\n"
               "  %sProfile,\n"
               "  \"armv%s-%s\",\n"
               "  \"+%s\",\n"
               "  (AArch64::ExtensionBitset({",
               architecture_variable(job, *def), (int)record_int(*def, "Major"),
               (int)record_int(*def, "Minor"), text_upper(job->arena, profile),
               version_of(job, *def, '.'), profile, record_text(*def, "Name"));
    RecordList defaults = record_defs(*def, "DefaultExts");
    vec_each (const Record *const, extension, defaults)
      out_printf(out, "AArch64::%s, ", kind_of(job, *extension));
    out_text(out, "}))\n};\n");
  }
  out_printf(out,
             "\n"
             "/// The set of all architectures\n"
             "static constexpr std::array<const ArchInfo *, %u> ArchInfos = {\n",
             defs.count);
  vec_each (const Record *const, def, defs)
    out_printf(out, "  &%s,\n", architecture_variable(job, *def));
  out_text(out, "};\n");
  emit_end(out, "EMIT_ARCHITECTURES");
}

static void emit_aliases(const Job *job, RecordList processors) {
  Map named = {0}; // From a name to its processor or alias.
  vec_each (const Record *const, def, processors)
    map_insert(job->arena, &named, map_key(record_text(*def, "Name")), NULL)->value.constant = *def;
  out_text(job->out, "\n#ifdef EMIT_CPU_ALIAS\ninline constexpr Alias CpuAliases[] = {\n");
  RecordList aliases = tree_defs(job, "ProcessorAlias");
  vec_each (const Record *const, def, aliases) {
    const char *name = record_text(*def, "Name"), *meant = record_text(*def, "Alias");
    const MapEntry *processor = map_find(&named, map_key(meant));
    if (!processor || !record_is(processor->value.constant, "ProcessorModel"))
      record_fatal(*def, "the alias '%s' stands for '%s', which is not a ProcessorModel", name,
                   meant);
    MapValue *other = &map_insert(job->arena, &named, map_key(name), NULL)->value;
    if (other->constant) {
      record_error(*def, "the alias '%s' has a name that is already taken", name);
      record_note(other->constant, "it is taken here");
      diag_stop();
    }
    other->constant = *def;
    out_printf(job->out, "  { \"%s\", \"%s\" },\n", name, meant);
  }
  out_text(job->out, "};\n");
  emit_end(job->out, "EMIT_CPU_ALIAS");
}

static const Record *architecture_of(const Job *job, const Record *processor) {
  const Record *found = NULL;
  if (text_equal(record_text(processor, "Name"), "generic")) {
    found = records_def(job->records, "HasV8_0aOps");
    if (!found)
      record_fatal(processor, "the processor 'generic' needs the architecture 'HasV8_0aOps'");
    return found;
  }
  RecordList features = record_defs(processor, "Features");
  vec_each (const Record *const, feature, features) {
    if (!record_is(*feature, "Architecture64"))
      continue;
    if (found)
      record_fatal(processor, "a processor has one architecture, but this lists '%s' and '%s'",
                   found->name, (*feature)->name);
    found = *feature;
  }
  if (!found)
    record_fatal(processor, "the Features of a processor must have an Architecture64");
  return found;
}

// What an architecture implies is mandatory, so the parser must enable it by default.
static void check_defaults(const Job *job, const Record *architecture) {
  Map implied = {0};
  RecordList defaults = record_defs(architecture, "DefaultExts");
  map_insert(job->arena, &implied, map_key(architecture), NULL)->value.constant = architecture;
  for (uint32_t i = 0; i < implied.entries.count; i++) {
    const Record *feature = implied.entries.items[i].value.constant;
    if (record_is(feature, "ExtensionWithMArch") && record_list_find(defaults, feature) < 0)
      record_fatal(architecture, "'%s' implies '%s', which must therefore be in its DefaultExts",
                   architecture->name, feature->name);
    RecordList more = record_defs(feature, "Implies");
    vec_each (const Record *const, next, more)
      map_insert(job->arena, &implied, map_key(*next), NULL)->value.constant = *next;
  }
}

static void emit_processor(const Job *job, const Record *def, Map *checked) {
  const Record *architecture = architecture_of(job, def);
  bool added;
  map_insert(job->arena, checked, map_key(architecture), &added);
  if (added)
    check_defaults(job, architecture);
  out_printf(job->out, "  {\n    \"%s\",\n    %s,\n    AArch64::ExtensionBitset({\n",
             record_text(def, "Name"), architecture_variable(job, architecture));
  Table seen = {0};
  RecordList features = record_defs(def, "Features");
  vec_each (const Record *const, feature, features) {
    if (!record_is(*feature, "Extension"))
      continue;
    const char *kind = kind_of(job, *feature);
    table_insert_text(job->arena, &seen, kind, &added);
    if (!added)
      record_fatal(def, "the processor '%s' lists the extension '%s' twice",
                   record_text(def, "Name"), (*feature)->name);
    out_printf(job->out, "      AArch64::%s,\n", kind);
  }
  out_text(job->out, "    })\n  },\n");
}

static void emit_processors(const Job *job, RecordList processors) {
  out_text(job->out, "\n#ifdef EMIT_CPU_INFO\ninline constexpr CpuInfo CpuInfos[] = {\n");
  Map checked = {0};
  vec_each (const Record *const, def, processors)
    if (!text_equal(record_text(*def, "Name"), "apple-latest"))
      emit_processor(job, *def, &checked);
  out_text(job->out, "};\n");
  emit_end(job->out, "EMIT_CPU_INFO");
  out_char(job->out, '\n');
}

static void run(Job *job) {
  out_text(job->out, "// Autogenerated by ARMTargetDefEmitter.cpp\n\n");
  RecordVec extensions = record_list_copy(job->arena, tree_defs(job, "Extension"));
  vec_sort(&extensions, record_less_by_text, "Name");
  emit_field_values(job, "ARM_PROCESSOR_FAMILY", "ARMProcFamily");
  emit_field_values(job, "ARM_ARCHITECTURE", "ARMArch");
  if (!records_class(job->records, "Architecture64"))
    return;
  emit_extensions(job, extensions);
  emit_multiversioning(job, extensions);
  emit_dependencies(job, extensions);
  emit_architectures(job);
  RecordList processors = tree_defs(job, "ProcessorModel");
  emit_aliases(job, processors);
  emit_processors(job, processors);
}

const Generator arm_target_def_generator = {
    .name = "gen-arm-target-def",
    .help = "Generate the ARM or AArch64 architectures for the target parser",
    .run = run,
    .verified = BETWEEN(19, 22),
    .absent = UNTIL(18),
};
