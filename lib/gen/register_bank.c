// -gen-register-bank: GlobalISel's register banks, and the classes that each covers.
#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/generator.h"
#include "ctblgen/gen/mode_labels.h"
#include "ctblgen/support/template.h"
#include "ctblgen/target/class_projections.h"
#include <strings.h>

enum { WORD_BITS = 32 };

typedef struct Bank {
  const Record *def;
  IndexVec classes; // The enum values of those it covers, in the order of finding.
} Bank;

typedef Vec(Bank) BankVec;

// Finds what a bank covers: the classes it lists, their subclasses, and the classes that hold the
// subregisters of any of those.
typedef struct Search {
  Arena *arena;
  const ClassHierarchy *hierarchy;
  const uint64_t *sources; // By class, the classes that some index projects into it.
  Bank *bank;
  uint64_t *covered; // The bank's classes.
  uint64_t *visited; // Those whose subclasses and subregisters have been sought.
} Search;

static void cover(Search *search, uint32_t number) {
  if (!bitset_has(search->covered, number))
    vec_push(search->arena, &search->bank->classes, number);
  bitset_add(search->covered, number);
}

static void visit(Search *search, uint32_t number) {
  const ClassHierarchy *hierarchy = search->hierarchy;
  if (bitset_has(search->visited, number))
    return;
  bitset_add(search->visited, number);
  cover(search, number);
  for (uint32_t other = 0; other < hierarchy->count; other++) {
    if (bitset_has(class_subclasses(hierarchy, number), other))
      visit(search, other);
    if (bitset_has(search->sources + (size_t)other * hierarchy->words, number))
      cover(search, other);
  }
}

static const uint64_t *merge_sources(Arena *arena, const ClassProjections *projections) {
  uint32_t count = projections->hierarchy->count, words = projections->hierarchy->words;
  uint64_t *sources = arena_array(arena, uint64_t, (size_t)count *words);
  for (uint32_t number = 0; number < count; number++) {
    vec_each (const uint16_t, index, projections->indices[number]) {
      bitset_unite(sources + (size_t)number * words, class_sources(projections, number, *index),
                   words);
    }
  }
  return sources;
}

// MIR names a bank or a class in the same place, and in lower case.
static void check_name(const ClassHierarchy *hierarchy, const Record *bank) {
  const char *name = record_text(bank, "Name");
  vec_each (const RegisterClass *const, rc, *hierarchy) {
    if (strcasecmp(name, (*rc)->name) != 0)
      continue;
    record_warning("ambiguous-bank", bank,
                   "register bank \"%s\" has the name of a register class, so MIR is ambiguous",
                   name);
    record_note((*rc)->model, "the class '%s' comes from here", (*rc)->name);
  }
}

static BankVec read_banks(const Job *job) {
  const DeclaredClasses *declared = target_declared_classes(job->target);
  register_classes_check_types(job->target);
  const ClassProjections *projections = target_class_projections(job->target);
  const ClassHierarchy *hierarchy = projections->hierarchy;
  Search search = {job->arena, hierarchy, merge_sources(job->arena, projections)};
  RecordList defs = records_derived(job->records, "RegisterBank");
  // Without banks there is nothing for getRegBankFromRegClass to return.
  if (!defs.count && job->release->banks_map_classes)
    record_fatal(target_record(job->target), "the target has no def of class RegisterBank");
  BankVec banks = {0};
  for (uint32_t i = 0; i < defs.count; i++) {
    Bank bank = {defs.items[i]};
    search.bank = &bank;
    search.covered = bitset_new(job->arena, hierarchy->words);
    search.visited = bitset_new(job->arena, hierarchy->words);
    RecordList listed = record_defs(bank.def, "RegisterClasses");
    if (!listed.count)
      record_error(bank.def, "register bank '%s' lists no register class", bank.def->name);
    for (uint32_t at = 0; at < listed.count; at++)
      visit(&search,
            class_number(hierarchy, register_class_of(declared, listed.items[at], bank.def)));
    check_name(hierarchy, bank.def);
    vec_push(job->arena, &banks, bank);
  }
  if (diag_failed())
    diag_stop();
  return banks;
}

static void emit_declarations(const Template *template, BankVec banks) {
  template_emit(template, "#ifdef GET_REGBANK_DECLARATIONS\n"
                          "#undef GET_REGBANK_DECLARATIONS\n"
                          "namespace llvm {\n"
                          "namespace @Target@ {\n"
                          "enum : unsigned {\n"
                          "  InvalidRegBankID = ~0u,\n");
  for (uint32_t i = 0; i < banks.count; i++)
    out_printf(template->out, "  %sID = %u,\n", banks.items[i].def->name, i);
  template_emit(template, "  NumRegisterBanks,\n"
                          "};\n"
                          "} // end namespace @Target@\n"
                          "} // end namespace llvm\n"
                          "#endif // GET_REGBANK_DECLARATIONS\n"
                          "\n"
                          "#ifdef GET_TARGET_REGBANK_CLASS\n"
                          "#undef GET_TARGET_REGBANK_CLASS\n"
                          "private:\n"
                          "  static const RegisterBank *RegBanks[];\n"
                          "  static const unsigned Sizes[];\n"
                          "\n"
                          "@if MapsClasses\n"
                          "public:\n"
                          "  const RegisterBank &getRegBankFromRegClass(const TargetRegisterClass "
                          "&RC, LLT Ty) const override;\n"
                          "@end\n"
                          "protected:\n"
                          "  @Target@GenRegisterBankInfo(unsigned HwMode = 0);\n"
                          "\n"
                          "#endif // GET_TARGET_REGBANK_CLASS\n"
                          "\n");
}

static void emit_coverage(Out *out, const ClassHierarchy *hierarchy, const Bank *bank) {
  out_printf(out, "const uint32_t %sCoverageData[] = {\n", bank->def->name);
  for (uint32_t first = 0; first < hierarchy->count; first += WORD_BITS) {
    out_printf(out, "    // %u-%u\n", first, first + WORD_BITS - 1);
    vec_each (const uint32_t, number, bank->classes) {
      if (*number - first < WORD_BITS)
        out_printf(out, "    (1u << (%sRegClassID - %u)) |\n",
                   hierarchy->items[*number]->qualified_name, first);
    }
    out_text(out, "    0,\n");
  }
  out_text(out, "};\n");
}

static void emit_banks(const Job *job, const Template *template, BankVec banks) {
  Out *out = job->out;
  const ClassHierarchy *hierarchy = target_class_hierarchy(job->target);
  const char *target = target_record(job->target)->name;
  template_emit(template, "namespace llvm {\nnamespace @Target@ {\n");
  vec_each (const Bank, bank, banks)
    emit_coverage(out, hierarchy, bank);
  out_char(out, '\n');
  vec_each (const Bank, bank, banks) {
    const char *name = bank->def->name;
    out_printf(out,
               "constexpr RegisterBank %s(/* ID */ %s::%sID, /* Name */ \"%s\", "
               "/* CoveredRegClasses */ %sCoverageData, /* NumRegClasses */ %u);\n",
               name, target, name, record_text(bank->def, "Name"), name, hierarchy->count);
  }
  template_emit(template, "} // end namespace @Target@\n"
                          "\n"
                          "const RegisterBank *@Target@GenRegisterBankInfo::RegBanks[] = {\n");
  vec_each (const Bank, bank, banks)
    out_printf(out, "    &%s::%s,\n", target, bank->def->name);

  template_emit(template, "};\n\nconst unsigned @Target@GenRegisterBankInfo::Sizes[] = {\n");
  TextVec labels = mode_labels(job);
  for (uint32_t mode = 0; mode < labels.count; mode++) {
    out_printf(out, "    // Mode = %u (%s)\n", mode, labels.items[mode]);
    vec_each (const Bank, bank, banks) {
      uint32_t size = 0;
      vec_each (const uint32_t, number, bank->classes) {
        size = MAX(size, hierarchy->items[*number]->sizes[mode].spill);
      }
      out_printf(out, "    %u,\n", size);
    }
  }
  template_emit(template,
                "};\n"
                "\n"
                "@Target@GenRegisterBankInfo::@Target@GenRegisterBankInfo(unsigned HwMode)\n"
                "    : RegisterBankInfo(RegBanks, @Target@::NumRegisterBanks, Sizes, HwMode) {\n"
                "  // Assert that RegBank indices match their ID's\n"
                "#ifndef NDEBUG\n"
                "  for (auto RB : enumerate(RegBanks))\n"
                "    assert(RB.index() == RB.value()->getID() && \"Index != ID\");\n"
                "#endif // NDEBUG\n"
                "}\n");
}

// The banks that cover one class.
typedef struct Owners {
  uint32_t count;
  const Bank *last;
} Owners;

static const char lookup_begin[] =
    "const RegisterBank &\n"
    "@Target@GenRegisterBankInfo::getRegBankFromRegClass(const TargetRegisterClass &RC, LLT) "
    "const {\n"
    "@if HasGaps\n"
    "  constexpr uint32_t InvalidRegBankID = uint32_t(@Target@::InvalidRegBankID) & @Mask@;\n"
    "@end\n"
    "  static const uint32_t RegClass2RegBank[@Words@] = {\n";

static const char lookup_end[] =
    "  };\n"
    "  const unsigned RegClassID = RC.getID();\n"
    "  if (LLVM_LIKELY(RegClassID < @Entries@)) {\n"
    "    unsigned RegBankID = (RegClass2RegBank[RegClassID / @PerWord@] >> "
    "((RegClassID % @PerWord@) * @Bits@)) & @Mask@;\n"
    "@if HasGaps\n"
    "    if (RegBankID != InvalidRegBankID)\n"
    "      return getRegBank(RegBankID);\n"
    "@else\n"
    "    return getRegBank(RegBankID);\n"
    "@end\n"
    "  }\n"
    "  llvm_unreachable(llvm::Twine(\"Target needs to handle register class ID 0x\")"
    ".concat(llvm::Twine::utohexstr(RegClassID)).str().c_str());\n"
    "}\n";

// A packed table gives the bank of each class that is in exactly one.
static void emit_lookup(const Job *job, Template *template, BankVec banks) {
  const ClassHierarchy *hierarchy = target_class_hierarchy(job->target);
  Owners *owners = arena_array(job->arena, Owners, hierarchy->count);
  uint32_t entries = 0;
  vec_each (const Bank, bank, banks) {
    vec_each (const uint32_t, number, bank->classes) {
      owners[*number] = (Owners){owners[*number].count + 1, bank};
      entries = MAX(entries, *number + 1);
    }
  }
  bool has_gaps = false;
  for (uint32_t number = 0; number < entries; number++)
    has_gaps |= owners[number].count != 1;
  uint32_t bits = 1U << log2_ceil(bit_length(banks.count)), per_word = WORD_BITS / bits;
  template_set_flag(template, "HasGaps", has_gaps);
  template_set_number(template, "Bits", bits);
  template_set_number(template, "Mask", low_mask(bits));
  template_set_number(template, "PerWord", per_word);
  template_set_number(template, "Entries", entries);
  template_set_number(template, "Words", (entries + per_word - 1) / per_word);

  template_emit(template, lookup_begin);
  for (uint32_t number = 0; number < entries; number++) {
    if (owners[number].count == 1)
      out_printf(job->out, "    (uint32_t(%s::%sID)", target_record(job->target)->name,
                 owners[number].last->def->name);
    else
      out_text(job->out, "    (uint32_t(InvalidRegBankID)");
    out_printf(job->out, " << %u)", number % per_word * bits);
    if (number + 1 < entries)
      out_text(job->out, (number + 1) % per_word ? " |" : ",");
    if (owners[number].count)
      out_printf(job->out, " // %sRegClassID", hierarchy->items[number]->name);
    out_char(job->out, '\n');
  }
  template_emit(template, lookup_end);
}

static void run(Job *job) {
  Template template = {.out = job->out, .arena = job->arena};
  template_set(&template, "Target", target_record(job->target)->name);
  template_set_flag(&template, "MapsClasses", job->release->banks_map_classes);
  BankVec banks = read_banks(job);
  emit_banner(job->out, "Register Bank Source Fragments", NULL);
  emit_declarations(&template, banks);
  out_text(job->out, "#ifdef GET_TARGET_REGBANK_IMPL\n#undef GET_TARGET_REGBANK_IMPL\n");
  emit_banks(job, &template, banks);
  if (job->release->banks_map_classes)
    emit_lookup(job, &template, banks);
  out_text(job->out, "} // end namespace llvm\n#endif // GET_TARGET_REGBANK_IMPL\n");
}

const Generator register_bank_generator = {
    .name = "gen-register-bank",
    .help = "Generate the descriptions of register banks",
    .run = run,
    .verified = BETWEEN(18, 22),
};
