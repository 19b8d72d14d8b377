// -gen-compress-inst-emitter: functions that replace an instruction by its compressed form, undo
// that, and tell whether it is possible.
#include "compression.h"
#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/generator.h"
#include "ctblgen/support/map.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"

// What differs between the three functions. In the texts, @Target@ is the target's name.
typedef struct Function {
  const char *macro;
  const char *signature;
  const char *ending;    // Follows the #endif line.
  const char *validator; // The function that checks an immediate, after the target's name.
  bool expands;          // It leads from the compressed form to the full one.
  bool only_checks;      // It takes a MachineInstr and builds nothing.
} Function;

static const Function functions[] = {
    {"GEN_COMPRESS_INSTR",
     "static bool compressInst(MCInst &OutInst,\n"
     "                         const MCInst &MI,\n"
     "                         const MCSubtargetInfo &STI) {\n",
     "", "ValidateMCOperandForCompress", false, false},
    {"GEN_UNCOMPRESS_INSTR",
     "static bool uncompressInst(MCInst &OutInst,\n"
     "                           const MCInst &MI,\n"
     "                           const MCSubtargetInfo &STI) {\n",
     "\n", "ValidateMCOperandForUncompress", true, false},
    {"GEN_CHECK_COMPRESS_INSTR",
     "static bool isCompressibleInst(const MachineInstr &MI,\n"
     "                               const @Target@Subtarget &STI) {\n",
     "\n", "ValidateMachineOperand", false, true},
};

typedef struct Printer {
  Job *job;
  const char *name; // The target's.
  const Function *function;
  Out body;            // The switch, which follows the validator that it turns out to need.
  bool is_first_test;  // Nothing has been written of the current condition.
  Map immediate_types; // Holds those that are validated. The first has the number 1.
} Printer;

static const CompressForm *given_form(const Function *function, const Compression *pattern) {
  return function->expands ? &pattern->compressed : &pattern->full;
}

static const CompressForm *result_form(const Function *function, const Compression *pattern) {
  return function->expands ? &pattern->full : &pattern->compressed;
}

static const char *validation_field(const Function *function) {
  return function->only_checks ? "ImmediateCode" : "MCOperandPredicate";
}

// Starts another operand of the condition's &&.
static Out *next_test(Printer *printer) {
  bool is_deep = printer->job->release->compress_tests_are_aligned;
  out_separator(&printer->body, &printer->is_first_test, is_deep ? " &&\n        " : " &&\n      ");
  return &printer->body;
}

static void emit_feature(Printer *printer, const FeatureTest *test) {
  out_printf(&printer->body, "%sSTI.getFeatureBits()[%s::%s]", test->negated ? "!" : "",
             printer->name, test->feature->name);
}

static void emit_feature_tests(Printer *printer, const Compression *pattern,
                               const CompressForm *result) {
  FeatureConditions conditions = compression_features(printer->job->arena, pattern, result);
  vec_each (const FlatCondition, condition, conditions) {
    for (uint32_t i = 0; i < condition->tests.count; i++) {
      if (condition->is_any && i)
        out_text(&printer->body, " || ");
      else
        out_text(next_test(printer), condition->is_any ? "(" : "");
      emit_feature(printer, &condition->tests.items[i]);
    }
    out_text(&printer->body, condition->is_any ? ")" : "");
  }
}

static void emit_kind_test(Out *out, bool in_parentheses, uint32_t slot, const char *kind) {
  out_printf(out, in_parentheses ? "(MI.getOperand(%u).is%s())" : "MI.getOperand(%u).is%s()", slot,
             kind);
}

// Tests that a slot of the given instruction holds what the pattern fixes.
static void emit_fixed_test(Printer *printer, const SlotBinding *binding, uint32_t slot) {
  bool is_tidy = printer->job->release->compress_tests_are_tidy;
  Out *out = &printer->body;
  if (binding->kind == BIND_NUMBER) {
    emit_kind_test(next_test(printer), !is_tidy, slot, "Imm");
    out_printf(out, " &&\n      %s(MI.getOperand(%u).getImm() == %lld)", is_tidy ? "  " : "", slot,
               (long long)binding->number);
  } else if (binding->kind == BIND_REGISTER) {
    emit_kind_test(next_test(printer), !is_tidy, slot, "Reg");
    out_printf(next_test(printer), "(MI.getOperand(%u).getReg() == %s::%s)", slot, printer->name,
               binding->record->name);
  } else if (binding->repeats >= 0) {
    emit_kind_test(next_test(printer), !is_tidy, slot, "Reg");
    out_text(out, " && ");
    emit_kind_test(out, !is_tidy, (uint32_t)binding->repeats, "Reg");
    out_printf(next_test(printer), "(MI.getOperand(%u).getReg() == %sMI.getOperand(%d).getReg())",
               slot, is_tidy ? "" : " ", binding->repeats);
  }
}

static void emit_class_test(Printer *printer, const Record *class_def, uint32_t slot) {
  bool is_bare = printer->job->release->compress_tests_physical_registers;
  Out *out = next_test(printer);
  emit_kind_test(out, !is_bare, slot, "Reg");
  if (printer->function->only_checks && is_bare)
    out_printf(out, " && MI.getOperand(%u).getReg().isPhysical()", slot);
  out_text(next_test(printer), is_bare ? "" : "(");
  out_template(out,
               record_is(class_def, "RegClassByHwMode")
                   ? "@Target@MCRegisterClasses[@Target@RegClassByHwModeTables[HwModeId]"
                     "[@Target@::@Class@]]"
                   : "@Target@MCRegisterClasses[@Target@::@Class@RegClassID]",
               "Target", printer->name, "Class", class_def->name);
  out_printf(out, ".contains(MI.getOperand(%u).getReg())%s", slot, is_bare ? "" : ")");
}

// The name of an immediate's type, for a comment.
static const char *type_label(const Printer *printer, const Record *type) {
  return printer->job->stable && type->is_anonymous ? "anonymous" : type->name;
}

// Tests that an immediate, which is an operand or a number, is of a type.
static void emit_immediate_test(Printer *printer, const SlotBinding *binding, const Record *type,
                                const Record *pattern) {
  const Function *function = printer->function;
  if (!record_optional_text(type, validation_field(function))) {
    record_error(type, "operand type '%s' needs an %s to be used in a CompressPat", type->name,
                 validation_field(function));
    record_note(pattern, "it is used here");
    diag_stop();
  }
  MapEntry *entry = map_insert(printer->job->arena, &printer->immediate_types, map_key(type), NULL);
  entry->value.constant = type;
  if (binding->kind == BIND_OPERAND && function->only_checks)
    out_printf(next_test(printer), "MI.getOperand(%u).isImm()", binding->partner);
  Out *out = next_test(printer);
  out_printf(out, "%s%s(", printer->name, function->validator);
  if (binding->kind == BIND_OPERAND)
    out_printf(out, "MI.getOperand(%u)", binding->partner);
  else
    out_printf(out, "%s(%lld)",
               function->only_checks ? "MachineOperand::CreateImm" : "MCOperand::createImm",
               !function->only_checks && printer->job->release->compress_validates_one
                   ? 1
                   : (long long)binding->number);
  out_printf(out, ", %sSTI, %u", function->only_checks ? "&" : "",
             (uint32_t)(entry - printer->immediate_types.entries.items) + 1);
  if (printer->job->release->compress_tests_pattern_types)
    out_printf(out, " /* %s */", type_label(printer, type));
  out_char(out, ')');
}

// Tests that a slot of the result can hold what it is given.
static void emit_fit_test(Printer *printer, const SlotBinding *binding, const Record *pattern) {
  const Release *release = printer->job->release;
  if (binding->kind == BIND_REGISTER)
    return;
  const Record *given = binding->kind == BIND_OPERAND && !release->compress_tests_pattern_types
                            ? binding->type
                            : binding->record;
  if (is_register_class_like(release, operand_unwrap(given))) {
    if (!binding->is_tied)
      emit_class_test(printer, operand_unwrap(given), binding->partner);
    return;
  }
  if (given)
    emit_immediate_test(printer, binding, given, pattern);
  if (given != binding->type)
    emit_immediate_test(printer, binding, binding->type, pattern);
}

static void emit_added_operand(Printer *printer, const SlotBinding *binding) {
  Out *out = &printer->body;
  out_text(out, "      OutInst.addOperand(");
  if (binding->kind == BIND_OPERAND)
    out_printf(out, "MI.getOperand(%u)", binding->partner);
  else if (binding->kind == BIND_NUMBER)
    out_printf(out, "MCOperand::createImm(%lld)", (long long)binding->number);
  else
    out_printf(out, "MCOperand::createReg(%s::%s)", printer->name, binding->record->name);
  out_text(out, ");\n");
}

static void emit_result(Printer *printer, const CompressForm *result) {
  Out *out = &printer->body;
  bool builds = !printer->function->only_checks;
  out_printf(out, "      // %s\n", result->instruction->asm_string);
  if (builds)
    out_printf(out, "      OutInst.setOpcode(%s::%s);\n", printer->name, result->instruction->name);
  for (uint32_t i = 0; i < result->count; i++) {
    const SlotBinding *binding = &result->bindings[i];
    if (!i || binding->operand != binding[-1].operand)
      out_printf(out, "      // Operand: %s\n", binding->operand->name);
    if (builds)
      emit_added_operand(printer, binding);
  }
  if (builds)
    out_text(out, "      OutInst.setLoc(MI.getLoc());\n");
}

static void emit_attempt(Printer *printer, const Compression *pattern) {
  const CompressForm *given = given_form(printer->function, pattern);
  const CompressForm *result = result_form(printer->function, pattern);
  out_text(&printer->body, "    if (");
  printer->is_first_test = true;
  emit_feature_tests(printer, pattern, result);
  for (uint32_t i = 0; i < given->count; i++)
    emit_fixed_test(printer, &given->bindings[i], i);
  for (uint32_t i = 0; i < result->count; i++)
    emit_fit_test(printer, &result->bindings[i], pattern->record);
  out_text(&printer->body, ") {\n");
  emit_result(printer, result);
  out_text(&printer->body, "      return true;\n    } // if\n");
}

static void emit_switch(Printer *printer, CompressionVec patterns) {
  Out *out = &printer->body;
  bool is_tidy = printer->job->release->compress_cases_are_tidy;
  const char *indent = is_tidy ? "  " : "    ";
  out_printf(out, "  switch (MI.getOpcode()) {\n%sdefault: return false;\n", indent);
  const char *open_case = NULL;
  vec_each (const Compression, pattern, patterns) {
    if (pattern->is_one_way && printer->function->expands)
      continue;
    const char *opcode = given_form(printer->function, pattern)->instruction->name;
    if (open_case && opcode != open_case)
      out_printf(out, "%s  break;\n%s} // case %s\n", indent, indent, open_case);
    if (opcode != open_case)
      out_printf(out, "%scase %s::%s: {\n", indent, printer->name, opcode);
    open_case = opcode;
    emit_attempt(printer, pattern);
  }
  out_printf(out, "%s\n%s} // case %s\n  } // switch\n", is_tidy ? "    break;" : "", indent,
             open_case ? open_case : "");
}

static const char mc_validator_head[] =
    "static bool @Target@@Name@(const MCOperand &MCOp,\n"
    "@Indent@const MCSubtargetInfo &STI,\n"
    "@Indent@unsigned PredicateIndex) {\n"
    "  switch (PredicateIndex) {\n"
    "  default:\n"
    "    llvm_unreachable(\"Unknown MCOperandPredicate kind\");\n"
    "    break;\n";

static const char machine_validator_head[] =
    "static bool @Target@@Name@(const MachineOperand &MO,\n"
    "@Indent@const @Target@Subtarget *Subtarget,\n"
    "@Indent@unsigned PredicateIndex) {\n"
    "  int64_t Imm = MO.getImm();\n"
    "  switch (PredicateIndex) {\n"
    "  default:\n"
    "    llvm_unreachable(\"Unknown ImmLeaf Predicate kind\");\n"
    "    break;\n";

static void emit_validator(const Printer *printer) {
  const Function *function = printer->function;
  Out *out = printer->job->out;
  Arena *arena = printer->job->arena;
  bool is_aligned = printer->job->release->compress_tests_are_aligned;
  size_t column =
      !is_aligned ? 18
                  : strlen("static bool (") + strlen(printer->name) + strlen(function->validator);
  out_template(out, function->only_checks ? machine_validator_head : mc_validator_head, "Target",
               printer->name, "Name", function->validator, "Indent",
               text_format(arena, "%*s", (int)column, ""));
  for (uint32_t i = 0; i < printer->immediate_types.entries.count; i++) {
    const Record *type = printer->immediate_types.entries.items[i].value.constant;
    const char *code = record_text(type, validation_field(function));
    out_printf(out,
               is_aligned ? "  case %u: {\n    // %s\n    %s\n  }\n"
                          : "  case %u: {\n  // %s\n  %s\n  }\n",
               i + 1, type_label(printer, type), is_aligned ? text_trim(arena, code) : code);
  }
  out_text(out, "  }\n}\n\n");
}

static bool given_opcode_less(const void *a, const void *b, void *function) {
  return strcmp(given_form(function, a)->instruction->name,
                given_form(function, b)->instruction->name) < 0;
}

static void emit_function(Job *job, const Function *function, CompressionVec patterns) {
  Printer printer = {job, target_record(job->target)->name, function, .body = {job->arena}};
  // The patterns stay in this order, which breaks the ties for the next function.
  vec_sort_stable(job->arena, &patterns, given_opcode_less, (void *)function);
  if (patterns.count)
    emit_switch(&printer, patterns);

  Out *out = job->out;
  out_char(out, '\n');
  emit_section_begin(out, function->macro);
  if (printer.immediate_types.entries.count)
    emit_validator(&printer);
  out_template(out, function->signature, "Target", printer.name);
  if (records_derived(job->records, "RegClassByHwMode").count)
    out_text(out, "  [[maybe_unused]] unsigned HwModeId = "
                  "STI.getHwMode(MCSubtargetInfo::HwMode_RegInfo);\n");
  out_bytes(out, printer.body.data, printer.body.length);
  out_printf(out, "  return false;\n}\n\n#endif //%s\n%s", function->macro, function->ending);
}

static void run(Job *job) {
  const Record *writer = target_asm_writer(job->target, job_number(job, "asmwriternum"));
  CompressionVec patterns = compressions_read(job->target, job->arena);
  if (!record_int(writer, "PassSubtarget")) {
    record_error(writer, "compression tests features, so the target needs an AsmWriter with "
                         "'let PassSubtarget = 1'");
    record_note(target_record(job->target), "its AsmWriter is '%s'", writer->name);
    diag_stop();
  }
  emit_banner(job->out, "Compress instruction Source Fragment", job->input_path);
  for (size_t i = 0; i < COUNT_OF(functions); i++)
    emit_function(job, &functions[i], patterns);
}

static const Option options[] = {
    {"asmwriternum", OPTION_NUMBER, "0", "Which of the target's AssemblyWriters to check", 0},
    {0},
};

const Generator compress_inst_generator = {
    .name = "gen-compress-inst-emitter",
    .help = "Generate compressed instructions",
    .run = run,
    .options = options,
    .verified = BETWEEN(18, 22),
};
