// -gen-macro-fusion-pred: for each Fusion, a function that tells whether two instructions fuse.
#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/generator.h"
#include "ctblgen/gen/mc_predicate.h"
#include "ctblgen/gen/stable_names.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"

typedef struct FusionPrinter {
  Template template;
  PredicatePrinter predicates;
} FusionPrinter;

// How the generated code refers to one of the two instructions.
typedef struct Side {
  const char *word;
  const char *variable;
  const char *member;  // What precedes the name of a method.
  const char *pointer; // An expression for its address.
} Side;

static const Side first = {"first", "FirstMI", "FirstMI->", "FirstMI"};
static const Side second = {"second", "SecondMI", "SecondMI.", "&SecondMI"};

static const char one_use_text[] = "  {\n"
                                   "    Register FirstDest = FirstMI->getOperand(0).getReg();\n"
                                   "    if (FirstDest.isVirtual() && "
                                   "!MRI.hasOneNonDBGUse(FirstDest))\n"
                                   "      return false;\n"
                                   "  }\n";

static const char same_register_text[] =
    "  if (!@Member@getOperand(@A@).getReg().isVirtual()) {\n"
    "@if Commutes\n"
    "    if (@Member@getOperand(@A@).getReg() != @Member@getOperand(@B@).getReg()) {\n"
    "      if (!@Member@getDesc().isCommutable())\n"
    "        return false;\n"
    "      unsigned SrcOpIdx1 = @B@, SrcOpIdx2 = TargetInstrInfo::CommuteAnyOperandIndex;\n"
    "      if (TII.findCommutedOpIndices(@Variable@, SrcOpIdx1, SrcOpIdx2))\n"
    "        if (@Member@getOperand(@A@).getReg() != @Member@getOperand(SrcOpIdx2).getReg())\n"
    "          return false;\n"
    "    }\n"
    "@else\n"
    "    if (@Member@getOperand(@A@).getReg() != @Member@getOperand(@B@).getReg())\n"
    "      return false;\n"
    "@end\n"
    "  }\n";

static const char tied_register_text[] =
    "  if (!(FirstMI->getOperand(@A@).isReg() &&\n"
    "        SecondMI.getOperand(@B@).isReg() &&\n"
    "@if Commutes\n"
    "        FirstMI->getOperand(@A@).getReg() == SecondMI.getOperand(@B@).getReg())) {\n"
    "    if (!SecondMI.getDesc().isCommutable())\n"
    "      return false;\n"
    "    unsigned SrcOpIdx1 = @B@, SrcOpIdx2 = TargetInstrInfo::CommuteAnyOperandIndex;\n"
    "    if (TII.findCommutedOpIndices(SecondMI, SrcOpIdx1, SrcOpIdx2))\n"
    "      if (FirstMI->getOperand(@A@).getReg() != SecondMI.getOperand(SrcOpIdx2).getReg())\n"
    "        return false;\n"
    "  }\n"
    "@else\n"
    "        FirstMI->getOperand(@A@).getReg() == SecondMI.getOperand(@B@).getReg()))\n"
    "    return false;\n"
    "@end\n";

static void emit_operand_test(Template *template, const Record *predicate, const char *text) {
  int a = (int)record_int(predicate, "FirstOpIdx"), b = (int)record_int(predicate, "SecondOpIdx");
  template_set(template, "A", text_format(template->arena, "%d", a));
  template_set(template, "B", text_format(template->arena, "%d", b));
  template_emit(template, text);
}

static bool is_same_register(const Release *release, const Record *predicate, const Side *side) {
  if (release->fusion_same_register_by_side)
    return record_is(predicate, side == &first ? "FirstInstHasSameReg" : "SecondInstHasSameReg");
  return side == &second && release->fusions_commute && record_is(predicate, "SameReg");
}

static void emit_side(FusionPrinter *printer, const Record *predicate, const Side *side) {
  Out *out = printer->template.out;
  if (side == &first && record_is(predicate, "WildcardPred")) {
    out_printf(out, "  if (!FirstMI)\n    return %s;\n",
               record_bool(predicate, "ReturnValue") ? "true" : "false");
  } else if (side == &first && record_is(predicate, "OneUsePred")) {
    out_text(out, one_use_text);
  } else if (is_same_register(printer->predicates.release, predicate, side)) {
    template_set(&printer->template, "Variable", side->variable);
    template_set(&printer->template, "Member", side->member);
    emit_operand_test(&printer->template, predicate, same_register_text);
  } else if (record_is(predicate, "FusionPredicateWithMCInstPredicate")) {
    out_printf(out, "  {\n    const MachineInstr *MI = %s;\n    if (", side->pointer);
    printer->predicates.indent = 3;
    mc_emit_negation(&printer->predicates, record_def(predicate, "Predicate"));
    out_text(out, ")\n      return false;\n  }\n");
  } else {
    record_fatal(predicate, "this kind of FusionPredicate cannot test the %s instruction",
                 side->word);
  }
}

static void emit_both(FusionPrinter *printer, const Record *predicate) {
  if (record_is(predicate, "FusionPredicateWithCode")) {
    out_text(printer->template.out, record_text(predicate, "Predicate"));
  } else if (record_is(predicate, "BothFusionPredicateWithMCInstPredicate")) {
    emit_side(printer, predicate, &first);
    emit_side(printer, predicate, &second);
  } else if (record_is(predicate, "TieReg")) {
    emit_operand_test(&printer->template, predicate, tied_register_text);
  } else {
    record_fatal(predicate, "this kind of FusionPredicate cannot test both instructions");
  }
}

static void emit_function(FusionPrinter *printer, const Record *fusion, const char *name) {
  const Release *release = printer->predicates.release;
  Out *out = printer->template.out;
  RecordList predicates = record_defs(fusion, "Predicates");
  template_set_flag(&printer->template, "Commutes",
                    release->fusions_commute && record_bool(fusion, "IsCommutable"));
  out_printf(out,
             "bool is%s(\n"
             "    const TargetInstrInfo &TII,\n"
             "    const TargetSubtargetInfo &STI,\n"
             "    const MachineInstr *FirstMI,\n"
             "    const MachineInstr &SecondMI) {\n"
             "  %sauto &MRI = SecondMI.getMF()->getRegInfo();\n",
             name, release->fusion_marks_unused ? "[[maybe_unused]] " : "");
  vec_each (const Record *const, predicate, predicates) {
    const Record *target = record_def(*predicate, "Target");
    if (text_equal(target->name, "first_fusion_target"))
      emit_side(printer, *predicate, &first);
    else if (text_equal(target->name, "second_fusion_target"))
      emit_side(printer, *predicate, &second);
    else if (text_equal(target->name, "both_fusion_target"))
      emit_both(printer, *predicate);
    else
      record_fatal(target,
                   "'%s' is none of first_fusion_target, second_fusion_target and "
                   "both_fusion_target",
                   target->name);
  }
  out_text(out, "  return true;\n}\n");
}

static void run(Job *job) {
  Out *out = job->out;
  const char *target_name = target_record(job->target)->name;
  RecordList fusions = records_derived(job->records, "Fusion");
  StableNames names = {.arena = job->arena, .enabled = job->stable};
  FusionPrinter printer = {
      {.out = out, .arena = job->arena},
      {.out = out, .release = job->release, .target_name = target_name, .by_pointer = true}};

  emit_banner(out, "Macro Fusion Predicators", NULL);
  emit_section_begin(out, text_format(job->arena, "GET_%s_MACRO_FUSION_PRED_DECL", target_name));
  out_text(out, "namespace llvm {\n");
  vec_each (const Record *const, fusion, fusions)
    out_printf(out,
               "bool is%s(const TargetInstrInfo &, const TargetSubtargetInfo &, "
               "const MachineInstr *, const MachineInstr &);\n",
               stable_name(&names, (*fusion)->name));
  out_text(out, "} // end namespace llvm\n\n#endif\n\n");
  emit_section_begin(out, text_format(job->arena, "GET_%s_MACRO_FUSION_PRED_IMPL", target_name));
  out_text(out, "namespace llvm {\n");
  vec_each (const Record *const, fusion, fusions)
    emit_function(&printer, *fusion, stable_name(&names, (*fusion)->name));
  out_text(out, "} // end namespace llvm\n\n#endif\n");
}

const Generator macro_fusion_generator = {
    .name = "gen-macro-fusion-pred",
    .help = "Generate macro fusion predicates",
    .run = run,
    .verified = BETWEEN(18, 22),
};
