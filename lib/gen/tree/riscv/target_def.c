// -gen-riscv-target-def: the extensions, profiles and processors of RISC-V, for the target parser.
#include "isa.h"

#include "../tree.h"
#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/stable_names.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

static const char *name_of(const Record *def) {
  static const char mark[] = "experimental-";
  const char *name = record_text(def, "Name");
  return text_starts_with(name, mark) ? name + strlen(mark) : name;
}

static Extension extension_of(const Record *def) {
  return (Extension){name_of(def), (uint32_t)record_int(def, "MajorVersion"),
                     (uint32_t)record_int(def, "MinorVersion")};
}

static Isa isa_of_features(Arena *arena, RecordList features) {
  Isa isa = {0};
  vec_each (const Record *const, feature, features) {
    if (record_is(*feature, "RISCVExtension"))
      vec_push(arena, &isa.extensions, extension_of(*feature));
    else if (text_equal(name_of(*feature), "64bit"))
      isa.width = 64;
    else if (text_equal(name_of(*feature), "32bit"))
      isa.width = 32;
  }
  return isa;
}

static int letter_rank(char letter) {
  static const char standard[] = "iemafdqlcbkjtpvnh";
  const char *place = letter ? strchr(standard, letter) : NULL;
  return place ? (int)(place - standard) : (int)strlen(standard) + letter - 'a';
}

// The order of the ISA manual: single letters, then Z extensions by their second letter, then
// supervisor extensions, then those of vendors.
static int rank_of(const char *name) {
  enum { GROUP = 256 };
  switch (*name) {
  case 'z':
    return GROUP + letter_rank(name[1]);
  case 's':
    return 2 * GROUP;
  case 'x':
    return 3 * GROUP;
  default:
    return strlen(name) == 1 ? letter_rank(*name) : 4 * GROUP;
  }
}

static bool is_canonically_before(const void *a, const void *b, void *unused) {
  (void)unused;
  const char *left = ((const Extension *)a)->name, *right = ((const Extension *)b)->name;
  return rank_of(left) != rank_of(right) ? rank_of(left) < rank_of(right) : strcmp(left, right) < 0;
}

// As -march takes it: "rv32i2p1_m2p0". Of two extensions with one name, the later counts.
static void emit_isa(const Job *job, Isa isa) {
  vec_sort_stable(job->arena, &isa.extensions, is_canonically_before, NULL);
  out_printf(job->out, "rv%u", isa.width);
  bool first = true;
  vec_each (const Extension, extension, isa.extensions) {
    if (extension != &vec_last(isa.extensions) && text_equal(extension->name, extension[1].name))
      continue;
    out_separator(job->out, &first, "_");
    out_printf(job->out, "%s%up%u", extension->name, extension->major, extension->minor);
  }
}

static bool name_precedes(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp(name_of(*(const Record *const *)a), name_of(*(const Record *const *)b)) < 0;
}

static void emit_extensions(const Job *job) {
  Out *out = job->out;
  RecordVec defs = record_list_copy(job->arena, records_derived(job->records, "RISCVExtension"));
  vec_sort(&defs, name_precedes, NULL);
  emit_section_begin(out, "GET_SUPPORTED_EXTENSIONS");
  for (int experimental = 0; experimental < 2 && defs.count; experimental++) {
    out_printf(out, "static const RISCVSupportedExtension Supported%sExtensions[] = {\n",
               experimental ? "Experimental" : "");
    vec_each (const Record *, def, defs) {
      Extension extension = extension_of(*def);
      if (record_bool(*def, "Experimental") == experimental)
        out_printf(out, "    {\"%s\", {%u, %u}},\n", extension.name, extension.major,
                   extension.minor);
    }
    out_text(out, "};\n\n");
  }
  out_text(out, "#endif // GET_SUPPORTED_EXTENSIONS\n\n");

  emit_section_begin(out, "GET_IMPLIED_EXTENSIONS");
  out_text(out, defs.count ? "\nstatic constexpr ImpliedExtsEntry ImpliedExts[] = {\n" : "");
  vec_each (const Record *, def, defs) {
    RecordList implied = record_defs(*def, "Implies");
    vec_each (const Record *const, other, implied)
      if (record_is(*other, "RISCVExtension"))
        out_printf(out, "    { {\"%s\"}, \"%s\"},\n", name_of(*def), name_of(*other));
  }
  out_printf(out, "%s#endif // GET_IMPLIED_EXTENSIONS\n\n", defs.count ? "};\n\n" : "");
}

static void emit_profiles(const Job *job) {
  Out *out = job->out;
  RecordList defs = records_derived(job->records, "RISCVProfile");
  int tables = defs.count != 0;
  emit_section_begin(out, "GET_SUPPORTED_PROFILES");
  for (int experimental = 0; experimental < tables; experimental++) {
    out_printf(out, "static constexpr RISCVProfile Supported%sProfiles[] = {\n",
               experimental ? "Experimental" : "");
    vec_each (const Record *const, def, defs) {
      if (record_bool(*def, "Experimental") != experimental) {
        tables = 2;
        continue;
      }
      out_printf(out, "    {\"%s\",\"", name_of(*def));
      emit_isa(job, isa_of_features(job->arena, record_defs(*def, "Implies")));
      out_text(out, "\"},\n");
    }
    out_text(out, "};\n\n");
  }
  out_text(out, "#endif // GET_SUPPORTED_PROFILES\n\n");
}

static bool has_feature(RecordList features, const char *name) {
  vec_each (const Record *const, feature, features)
    if (text_equal(record_text(*feature, "Name"), name))
      return true;
  return false;
}

static void emit_processor(const Job *job, const Record *def, const char *enumerator) {
  Out *out = job->out;
  bool has_records = job->release->riscv_extensions_are_records;
  RecordList features = record_defs(def, "Features");
  const char *given = record_text(def, "DefaultMarch");
  out_printf(out, "PROC(%s, {\"%s\"}, {\"%s", enumerator, record_text(def, "Name"), given);
  if (!*given)
    emit_isa(job, has_records ? isa_of_features(job->arena, features)
                              : isa_from_builtin_tables(job->arena, def));
  if (has_records)
    out_printf(out, "\"}, %d, %d", has_feature(features, "unaligned-scalar-mem"),
               has_feature(features, "unaligned-vector-mem"));
  else
    out_printf(out, "\"}, %d", has_feature(features, "fast-unaligned-access"));
  if (job->release->riscv_processors_have_ids)
    out_printf(out, ", 0x%08x, 0x%016llx, 0x%016llx", (uint32_t)record_int(def, "MVendorID"),
               (unsigned long long)record_int(def, "MArchID"),
               (unsigned long long)record_int(def, "MImpID"));
  out_text(out, ")\n");
}

static void emit_processors(const Job *job) {
  Out *out = job->out;
  bool has_records = job->release->riscv_extensions_are_records;
  StableNames stable = {.arena = job->arena, .enabled = job->stable};
  out_printf(out, "#ifndef PROC\n#define PROC(ENUM, NAME, DEFAULT_MARCH, %s%s)\n#endif\n\n",
             has_records ? "FAST_SCALAR_UNALIGN, FAST_VECTOR_UNALIGN" : "FAST_UNALIGNED_ACCESS",
             job->release->riscv_processors_have_ids ? ", MVENDORID, MARCHID, MIMPID" : "");
  RecordList defs = has_records ? records_derived(job->records, "RISCVProcessorModel")
                                : tree_defs(job, "RISCVProcessorModel");
  vec_each (const Record *const, def, defs)
    emit_processor(job, *def, stable_name(&stable, (*def)->name));
  out_text(out, "\n"
                "#undef PROC\n"
                "\n"
                "#ifndef TUNE_PROC\n"
                "#define TUNE_PROC(ENUM, NAME)\n"
                "#endif\n"
                "\n");
  if (!has_records)
    out_text(out, "TUNE_PROC(GENERIC, \"generic\")\n");
  defs = records_derived(job->records, "RISCVTuneProcessorModel");
  vec_each (const Record *const, def, defs)
    out_printf(out, "TUNE_PROC(%s, \"%s\")\n", stable_name(&stable, (*def)->name),
               record_text(*def, "Name"));
  out_text(out, "\n#undef TUNE_PROC\n");
}

static bool bit_precedes(const void *left, const void *right, void *unused) {
  (void)unused;
  const Record *a = *(const Record *const *)left, *b = *(const Record *const *)right;
  const char *field = record_int(a, "GroupID") != record_int(b, "GroupID") ? "GroupID" : "BitPos";
  return record_int(a, field) < record_int(b, field);
}

static void emit_bitmasks(const Job *job) {
  RecordVec defs =
      record_list_copy(job->arena, records_derived(job->records, "RISCVExtensionBitmask"));
  vec_sort(&defs, job->release->riscv_bitmasks_sorted_by_position ? bit_precedes : name_precedes,
           NULL);
  out_text(job->out, "#ifdef GET_RISCVExtensionBitmaskTable_IMPL\n"
                     "static const RISCVExtensionBitmask ExtensionBitmask[]={\n");
  vec_each (const Record *, def, defs)
    out_printf(job->out, "    {\"%s\", %u, %uULL},\n", name_of(*def),
               (uint32_t)record_int(*def, "GroupID"), (uint32_t)record_int(*def, "BitPos"));
  out_text(job->out, "};\n#endif\n");
}

static void run(Job *job) {
  if (!job->release->riscv_extensions_are_records) {
    emit_processors(job);
    return;
  }
  emit_extensions(job);
  emit_profiles(job);
  emit_processors(job);
  emit_bitmasks(job);
}

const Generator riscv_target_def_generator = {
    .name = "gen-riscv-target-def",
    .help = "Generate the RISC-V extensions and processors for the target parser",
    .run = run,
    .verified = BETWEEN(18, 22),
};
