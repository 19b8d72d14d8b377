// -gen-fast-isel: the fastEmit functions. They dispatch on the kinds of the operands, then on the
// opcode, the operands' type and the result's type.
#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/generator.h"
#include "ctblgen/gen/stable_names.h"
#include "ctblgen/support/text.h"
#include "selections.h"

typedef struct Printer {
  Out *out;
  Arena *arena;
  const ValueTypes *types;
  const char *name_space;                  // Of the instructions.
  const char *register_type, *no_register; // In C++.
  Selections selections;
  TextVec predicate_names; // Of the functions for `selections.immediates`.
} Printer;

// Neighbouring selections that share a level.
typedef struct LevelRun {
  const Selection *first, *end;
} LevelRun;

// Moves `part` on to the next selections of `whole` that share a level. Returns false after the
// last.
static bool next_run(LevelRun *part, LevelRun whole, Level level) {
  part->first = part->end;
  while (part->end < whole.end && selections_shared_level(part->first, part->end) >= level)
    part->end++;
  return part->first < whole.end;
}

static const char *type_name(const Printer *printer, Mvt type) {
  return printer->types->items[type].name;
}

static char kind_letter(FastOperand kind) {
  return kind == FAST_REGISTER ? 'r' : kind == FAST_FLOAT ? 'f' : 'i';
}

static void emit_operand(const Printer *printer, FastOperand kind, uint32_t index, bool with_type) {
  const char *const types[] = {[FAST_REGISTER] = printer->register_type,
                               [FAST_FLOAT] = "const ConstantFP *",
                               [FAST_IMMEDIATE] = "uint64_t "};
  static const char *const names[] = {
      [FAST_REGISTER] = "Op", [FAST_FLOAT] = "f", [FAST_IMMEDIATE] = "imm"};
  out_printf(printer->out, "%s%s%u", with_type ? types[kind] : "", names[kind], index);
}

// Writes the head of the function that handles all that shares a level with a selection, or a call
// of it. The function's parameters are what the level leaves open.
static void emit_function(const Printer *printer, const Selection *selection, Level level,
                          bool is_head) {
  static const char *const parameters[] = {"MVT VT, MVT RetVT, unsigned Opcode",
                                           "MVT VT, MVT RetVT", "MVT RetVT", ""};
  static const char *const arguments[] = {"VT, RetVT, Opcode", "VT, RetVT", "RetVT", ""};
  Out *out = printer->out;
  out_printf(out, "%sfastEmit_", is_head ? printer->register_type : "");
  if (level >= SAME_OPCODE) {
    const char *opcode = selection->opcode, *scope = strstr(opcode, "::");
    if (scope)
      out_printf(out, "%.*s_", (int)(scope - opcode), opcode);
    out_printf(out, "%s_", scope ? scope + 2 : opcode);
  }
  if (level >= SAME_TYPE)
    out_printf(out, "MVT_%s_", type_name(printer, selection->type));
  if (level >= SAME_RESULT)
    out_printf(out, "MVT_%s_", type_name(printer, selection->result));
  const OperandSignature *signature = &selection->signature;
  for (uint32_t i = 0; i < signature->count; i++)
    out_char(out, kind_letter(signature->kinds[i]));
  if (signature->predicate)
    out_printf(out, "_%s", printer->predicate_names.items[signature->predicate - 1]);
  out_printf(out, "(%s", (is_head ? parameters : arguments)[level - SAME_SIGNATURE]);
  bool is_first = level == SAME_RESULT;
  for (uint32_t i = 0; i < signature->count; i++) {
    out_separator(out, &is_first, ", ");
    emit_operand(printer, signature->kinds[i], i, is_head);
  }
  out_char(out, ')');
}

static void emit_emission(const Printer *printer, const Selection *selection, const char *result) {
  Out *out = printer->out;
  const OperandSignature *signature = &selection->signature;
  for (uint32_t i = 0; i < signature->count; i++)
    if (selection->registers[i])
      out_printf(out,
                 "  BuildMI(*FuncInfo.MBB, FuncInfo.InsertPt, MIMD, TII.get(TargetOpcode::COPY), "
                 "%s::%s).addReg(Op%u);\n",
                 record_text(selection->registers[i], "Namespace"), selection->registers[i]->name,
                 i);
  out_text(out, "  return fastEmitInst_");
  if (selection->subregister) {
    out_printf(out, "extractsubreg(%s, Op0, %s);\n", result, selection->subregister);
    return;
  }
  for (uint32_t i = 0; i < signature->count; i++)
    if (!selection->registers[i])
      out_char(out, kind_letter(signature->kinds[i]));
  out_printf(out, "(%s::%s, &%s::%sRegClass%s", printer->name_space,
             selection->pattern->origin->result->symbol->record->name, printer->name_space,
             selection->result_class->name, signature->count ? ", " : "");
  bool is_first = true;
  for (uint32_t i = 0; i < signature->count; i++)
    if (!selection->registers[i]) {
      out_separator(out, &is_first, ", ");
      emit_operand(printer, signature->kinds[i], i, false);
    }
  out_text(out, ");\n");
}

// Finishes a function by trying each selection of a run, whose result type is `result` in C++.
static void emit_choices(const Printer *printer, LevelRun run, const char *result) {
  for (const Selection *selection = run.first; selection < run.end; selection++) {
    const char *condition = selection->pattern->condition;
    if (*condition)
      out_printf(printer->out, "  if (%s) {\n  ", condition);
    emit_emission(printer, selection, result);
    if (*condition)
      out_text(printer->out, "  }\n");
  }
  if (*run.end[-1].pattern->condition)
    out_printf(printer->out, "  return %s;\n", printer->no_register);
  out_text(printer->out, "}\n\n");
}

// Writes the cases that call the function of each part of a run.
static void emit_cases(const Printer *printer, LevelRun run, Level level) {
  for (LevelRun part = {.end = run.first}; next_run(&part, run, level);) {
    if (level == SAME_OPCODE)
      out_printf(printer->out, "  case %s: return ", part.first->opcode);
    else
      out_printf(printer->out, "  case MVT::%s: return ",
                 type_name(printer, level == SAME_TYPE ? part.first->type : part.first->result));
    emit_function(printer, part.first, level, false);
    out_text(printer->out, ";\n");
  }
  out_printf(printer->out, "  default: return %s;\n%s}\n}\n\n", printer->no_register,
             level == SAME_RESULT ? "" : "  ");
}

static void emit_type_functions(const Printer *printer, LevelRun run) {
  Out *out = printer->out;
  if (run.first->result == run.end[-1].result) {
    emit_function(printer, run.first, SAME_TYPE, true);
    out_printf(out, " {\n  if (RetVT.SimpleTy != MVT::%s)\n    return %s;\n",
               type_name(printer, run.first->result), printer->no_register);
    emit_choices(printer, run, "RetVT");
    return;
  }
  for (LevelRun part = {.end = run.first}; next_run(&part, run, SAME_RESULT);) {
    emit_function(printer, part.first, SAME_RESULT, true);
    out_text(out, " {\n");
    emit_choices(printer, part,
                 text_format(printer->arena, "MVT::%s", type_name(printer, part.first->result)));
  }
  emit_function(printer, run.first, SAME_TYPE, true);
  out_text(out, " {\nswitch (RetVT.SimpleTy) {\n");
  emit_cases(printer, run, SAME_RESULT);
}

static void emit_opcode_functions(const Printer *printer, LevelRun run) {
  out_printf(printer->out, "// FastEmit functions for %s.\n\n", run.first->opcode);
  for (LevelRun part = {.end = run.first}; next_run(&part, run, SAME_TYPE);)
    emit_type_functions(printer, part);
  emit_function(printer, run.first, SAME_OPCODE, true);
  out_text(printer->out, " {\n  switch (VT.SimpleTy) {\n");
  emit_cases(printer, run, SAME_TYPE);
}

// The function for any constant first tries those for constants with a predicate, which follow it.
static void emit_predicate_tries(const Printer *printer, LevelRun general, LevelRun all) {
  LevelRun rest = {general.end, all.end};
  uint32_t count = general.first->signature.count;
  for (LevelRun part = {.end = rest.first}; next_run(&part, rest, SAME_SIGNATURE);) {
    if (part.first->signature.count != count || !part.first->signature.predicate)
      break;
    uint32_t number = part.first->signature.predicate - 1;
    const TypeSet *types = printer->selections.immediates.items[number]->trees.items[0]->types[0];
    out_printf(printer->out, "  if (VT == MVT::%s && %s(imm%u))\n    if (%sReg = ",
               type_name(printer, types ? types->items[0].first : part.first->type),
               printer->predicate_names.items[number], count - 1, printer->register_type);
    emit_function(printer, part.first, SAME_SIGNATURE, false);
    out_text(printer->out, ")\n      return Reg;\n\n");
  }
}

static void emit_signature_functions(const Printer *printer, LevelRun run, LevelRun all) {
  for (LevelRun part = {.end = run.first}; next_run(&part, run, SAME_OPCODE);)
    emit_opcode_functions(printer, part);
  out_text(printer->out, "// Top-level FastEmit function.\n\n");
  emit_function(printer, run.first, SAME_SIGNATURE, true);
  out_text(printer->out, run.first->signature.predicate ? " {\n" : " override {\n");
  const OperandSignature *signature = &run.first->signature;
  if (signature->count && signature->kinds[signature->count - 1] == FAST_IMMEDIATE &&
      !signature->predicate)
    emit_predicate_tries(printer, run, all);
  out_text(printer->out, "  switch (Opcode) {\n");
  emit_cases(printer, run, SAME_OPCODE);
}

static void emit_predicates(const Printer *printer) {
  if (!printer->predicate_names.count)
    return;
  out_text(printer->out, "\n// FastEmit Immediate Predicate functions.\n");
  for (uint32_t i = 0; i < printer->predicate_names.count; i++)
    out_printf(printer->out, "static bool %s(int64_t Imm) {\n%s\n}\n",
               printer->predicate_names.items[i],
               record_text(printer->selections.immediates.items[i]->record, "ImmediateCode"));
  out_text(printer->out, "\n\n");
}

static void run(Job *job) {
  const char *name = target_record(job->target)->name;
  Printer printer = {job->out, job->arena, .selections = selections_find(job->target, job->arena)};
  printer.types = target_value_types(job->target);
  printer.name_space = target_instructions(job->target)->name_space;
  bool has_type = job->release->fast_isel_uses_register_type;
  printer.register_type = has_type ? "Register " : "unsigned ";
  printer.no_register = has_type ? "Register()" : "0";
  StableNames names = {.arena = job->arena, .enabled = job->stable};
  vec_each (const Fragment *, fragment, printer.selections.immediates)
    vec_push(
        job->arena, &printer.predicate_names,
        text_format(job->arena, "Predicate_%s", stable_name(&names, (*fragment)->record->name)));

  emit_banner(job->out,
              text_format(job->arena, "\"Fast\" Instruction Selector for the %s target", name),
              NULL);
  emit_predicates(&printer);
  if (!printer.selections.all.count)
    return;
  LevelRun all = {printer.selections.all.items, &vec_last(printer.selections.all) + 1};
  for (LevelRun part = {.end = all.first}; next_run(&part, all, SAME_SIGNATURE);)
    emit_signature_functions(&printer, part, all);
}

const Generator fast_isel_generator = {
    .name = "gen-fast-isel",
    .help = "Generate a \"fast\" instruction selector",
    .run = run,
    .needs = RECORDS_ORDER,
    .verified = BETWEEN(18, 22),
};
