// The functions that TIIPredicates define, and those that check an opcode against the features.
#include "ctblgen/gen/asm_predicates.h"
#include "ctblgen/gen/c_types.h"
#include "ctblgen/gen/mc_predicate.h"
#include "ctblgen/support/text.h"
#include "instr_info.h"

// Declares or defines each function. `prefix` comes before its name.
static void emit_functions(const InstrInfo *info, const char *prefix, bool for_mc, bool define) {
  PredicatePrinter printer = {info->out, info->release, info->name, .for_mc = for_mc, .indent = 1};
  RecordList defs = records_derived(info->job->records, "TIIPredicate");
  vec_each (const Record *const, def, defs) {
    out_printf(info->out, "%s%s(const %s &MI)%s\n", prefix, record_text(*def, "FunctionName"),
               for_mc ? "MCInst" : "MachineInstr", define ? " {" : ";");
    if (define) {
      mc_emit_indent(&printer);
      mc_emit_statement(&printer, record_def(*def, "Body"));
      out_text(info->out, "\n}\n\n");
    }
  }
}

void instr_emit_machine_helpers(const InstrInfo *info) {
  instr_section_begin(info, SECTION_HELPER_DECLS);
  emit_functions(info, "static bool ", false, false);
  instr_section_end(info, SECTION_HELPER_DECLS);
  instr_section_begin(info, SECTION_HELPERS);
  emit_functions(info, text_format(info->arena, "bool %sInstrInfo::", info->name), false, true);
  instr_section_end(info, SECTION_HELPERS);
}

void instr_emit_mc_helpers(const InstrInfo *info) {
  instr_section_begin(info, SECTION_MC_HELPER_DECLS);
  emit_functions(info, "bool ", true, false);
  out_text(info->out,
           "void verifyInstructionPredicates(unsigned Opcode, const FeatureBitset &Features);\n");
  instr_section_end(info, SECTION_MC_HELPER_DECLS);
  instr_section_begin(info, SECTION_MC_HELPERS);
  emit_functions(info, "bool ", true, true);
  instr_section_end(info, SECTION_MC_HELPERS);
}

static void emit_required_features(const InstrInfo *info, AsmPredicates *predicates) {
  Out *out = info->out;
  const char **names = arena_array(info->arena, const char *, info->instructions->count);
  vec_each (const Instruction, instruction, *info->instructions) {
    instructions_look_ahead(info->instructions, instruction->index);
    names[instruction->index] = asm_predicates_require(predicates, instruction->record)->name;
  }
  const char *type = smallest_unsigned_type(predicates->requirements.count);
  out_text(out, "inline FeatureBitset computeRequiredFeatures(unsigned Opcode) {\n");
  emit_requirements(out, predicates, type, "CEFBS", 2);
  out_printf(out, "  static constexpr %s RequiredFeaturesRefs[] = {\n", type);
  vec_each (const Instruction, instruction, *info->instructions) {
    out_text(out, "    CEFBS_");
    out_text(out, names[instruction->index]);
    out_text(out, ", // ");
    instr_emit_opcode_name(info, instruction->index);
    if (info->release->instr_info_numbers_rows)
      out_printf(out, " = %u", instruction->index);
    out_char(out, '\n');
  }
  out_printf(out,
             "  };\n\n"
             "  assert(Opcode < %u);\n"
             "  return FeatureBitsets[RequiredFeaturesRefs[Opcode]];\n"
             "}\n\n",
             info->instructions->count);
}

#define COMPUTE_MISSING_FEATURES                                                                   \
  "  FeatureBitset AvailableFeatures = computeAvailableFeatures(Features);\n"                      \
  "  FeatureBitset RequiredFeatures = computeRequiredFeatures(Opcode);\n"                          \
  "  FeatureBitset MissingFeatures =\n"                                                            \
  "      (AvailableFeatures & RequiredFeatures) ^\n"                                               \
  "      RequiredFeatures;\n"

static const char checker[] =
    "bool isOpcodeAvailable(unsigned Opcode, const FeatureBitset &Features) {\n" //
    COMPUTE_MISSING_FEATURES                                                     //
    "  return !MissingFeatures.any();\n"
    "}\n";

static const char verifier[] = "void verifyInstructionPredicates(\n"
                               "    unsigned Opcode, const FeatureBitset &Features) {\n"
                               "#ifndef NDEBUG\n" //
    COMPUTE_MISSING_FEATURES                      //
                               "  if (MissingFeatures.any()) {\n"
                               "    std::ostringstream Msg;\n"
                               "    Msg << \"Attempting to emit \" << "
                               "&@Target@InstrNameData[@Target@InstrNameIndices[Opcode]]\n"
                               "        << \" instruction but the \";\n"
                               "    for (unsigned i = 0, e = MissingFeatures.size(); i != e; ++i)\n"
                               "      if (MissingFeatures.test(i))\n"
                               "        Msg << SubtargetFeatureNames[i] << \" \";\n"
                               "    Msg << \"predicate(s) are not met\";\n"
                               "    report_fatal_error(Msg.str().c_str());\n"
                               "  }\n"
                               "#endif // NDEBUG\n"
                               "}\n";

void instr_emit_verifier(const InstrInfo *info) {
  Out *out = info->out;
  AsmPredicates *predicates = asm_predicates_create(info->job);
  out_text(out, "#if (defined(ENABLE_INSTR_PREDICATE_VERIFIER) && !defined(NDEBUG)) ||\\\n"
                "    defined(GET_AVAILABLE_OPCODE_CHECKER)\n"
                "#define GET_COMPUTE_FEATURES\n"
                "#endif\n");
  instr_section_begin(info, SECTION_COMPUTE_FEATURES);
  emit_predicate_bits(out, predicates);
  emit_predicate_function(out, predicates,
                          "inline FeatureBitset computeAvailableFeatures(const FeatureBitset &FB)");
  emit_required_features(info, predicates);
  instr_section_end(info, SECTION_COMPUTE_FEATURES);

  instr_section_begin(info, SECTION_OPCODE_CHECKER);
  out_text(out, checker);
  instr_section_end(info, SECTION_OPCODE_CHECKER);

  instr_section_begin(info, SECTION_VERIFIER);
  out_text(out, "#ifndef NDEBUG\n");
  emit_predicate_names(out, predicates);
  out_text(out, "#endif // NDEBUG\n\n");
  instr_emit_for_target(info, verifier);
  instr_section_end(info, SECTION_VERIFIER);
}
