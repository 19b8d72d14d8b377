// -gen-pseudo-lowering: a function that turns each PseudoInstExpansion into its real instruction.
#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/generator.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/instructions.h"

typedef enum OriginKind { FROM_PSEUDO, FROM_NUMBER, FROM_REGISTER } OriginKind;

// Where one slot of the real instruction comes from.
typedef struct SlotOrigin {
  OriginKind kind;
  uint64_t number;   // The pseudo's slot, or the immediate.
  const Record *reg; // A register, or `zero_reg`.
} SlotOrigin;

typedef struct Expansion {
  const Release *release;
  const Instruction *pseudo, *result;
  SlotOrigin *origins; // One for each slot of `result`.
} Expansion;

typedef struct Lowering {
  const Release *release;
  Arena *arena;
  InstructionReader *reader;
  const Record *def; // The one being read.
  Vec(Expansion) expansions;
} Lowering;

// Slots of the real instruction that one argument of ResultInst fills.
typedef struct Destination {
  const Record *type; // NULL for a part of an operand that is not a def.
  uint32_t first_slot, slot_count;
} Destination;

static bool names_operand(const Value *value) {
  const Record *def = value_record(value);
  return def && !record_is(def, "Register") && !is_zero_register(def);
}

static void bind_operand(const Expansion *expansion, const DagArg *arg, Destination to) {
  const Record *def = expansion->pseudo->record;
  const Record *type = value_record(arg->value);
  if (type != to.type)
    record_fatal(def, "the expansion of '%s' gives a '%s' where '%s' takes a '%s'", def->name,
                 type->name, expansion->result->name, to.type ? to.type->name : "?");
  if (!arg->name)
    record_fatal(def, "a '%s' in the expansion of '%s' needs the name of one of its operands",
                 type->name, def->name);
  const Operands *operands = expansion->pseudo->operands;
  const Operand *from = &operands->items[operands_named(operands, arg->name, def)];
  if (from->slot_count != to.slot_count && expansion->release->expansion_goes_by_slot)
    record_fatal(def, "operand '$%s' of '%s' has %u parts, but the '%s' that it becomes has %u",
                 arg->name, def->name, from->slot_count, type->name, to.slot_count);
  for (uint32_t i = 0; i < to.slot_count; i++)
    expansion->origins[to.first_slot + i] = (SlotOrigin){FROM_PSEUDO, from->first_slot + i, NULL};
}

static void bind(Arena *arena, const Expansion *expansion, const DagArg *arg, Destination to) {
  const Record *def = expansion->pseudo->record;
  const Record *given = value_record(arg->value);
  int64_t number = 0;
  if (names_operand(arg->value)) {
    bind_operand(expansion, arg, to);
    return;
  }
  if (!given && !value_int(arg->value, &number))
    record_fatal(def, "'%s' in the expansion of '%s' is not a register, a number or a 'Type:$name'",
                 arg->name ? arg->name : value_to_text(arena, arg->value), def->name);
  expansion->origins[to.first_slot] =
      (SlotOrigin){given ? FROM_REGISTER : FROM_NUMBER, (uint64_t)number, given};
  if (to.slot_count > 1)
    record_warning("wrong-expansion", def,
                   "the expansion of '%s' gives only the first of the %u parts of a '%s', so its "
                   "own operand 0 fills the others; write '(%s ...)' with them all",
                   def->name, to.slot_count, to.type->name, to.type->name);
}

// An argument that is a dag gives the parts of an operand one by one.
static void bind_argument(Arena *arena, const Expansion *expansion, const DagArg *arg,
                          const Operand *operand) {
  const Dag *parts = value_dag(arg->value);
  if (!parts) {
    bind(arena, expansion, arg,
         (Destination){operand->record, operand->first_slot, operand->slot_count});
    return;
  }
  uint32_t part_count = operand->info->parts ? operand->info->parts->count : 0;
  if (!expansion->release->expansion_goes_by_slot)
    part_count = operand->slot_count;
  if (!part_count || parts->count != part_count)
    record_fatal(expansion->pseudo->record,
                 "the expansion of '%s' gives %u parts for '$%s', but '%s' has %u",
                 expansion->pseudo->name, parts->count, operand->name, operand->record->name,
                 part_count);
  for (uint32_t i = 0; i < part_count; i++) {
    uint32_t slot = operand->first_slot + i;
    bind(arena, expansion, &parts->items[i],
         (Destination){expansion->result->operands->slots[slot].record, slot, 1});
  }
}

// A release that goes by the position of each argument loses count at an operand of several parts.
// This refuses the expansions that it would then get wrong.
static void check_positions(const Record *def, const Dag *dag, const Operands *operands) {
  uint32_t position = 0;
  for (uint32_t i = 0; i < dag->count; i++) {
    const Operand *operand = &operands->items[i];
    const Value *value = dag->items[i].value;
    const Dag *parts = value_dag(value);
    bool is_right = position == operand->first_slot && (parts || operand->slot_count == 1);
    if (names_operand(value))
      is_right = position >= operands->count || operands->items[position].record == operand->record;
    for (uint32_t part = 0; parts && part < parts->count; part++)
      is_right = is_right && !names_operand(parts->items[part].value);
    if (!is_right)
      record_fatal(def,
                   "this release of LLVM cannot expand '$%s' in '%s': an operand of several parts "
                   "must be named whole, with no constant after it, or be '(ops ...)' of constants",
                   operand->name, def->name);
    position += parts ? parts->count : 1;
  }
}

static void read_expansion(void *context) {
  Lowering *lowering = context;
  const Record *def = lowering->def;
  const Dag *dag = record_dag(def, "ResultInst");
  const Instruction *result = instruction_read(lowering->reader, dag->op, def);
  if (instruction_has(result, PSEUDO) || instruction_has(result, CODEGEN_ONLY))
    record_fatal(def, "'%s' expands to '%s', which is not a real instruction: it sets %s",
                 def->name, result->name,
                 instruction_has(result, PSEUDO) ? "isPseudo" : "isCodeGenOnly");
  const Operands *operands = result->operands;
  if (dag->count != operands->count)
    record_fatal(def, "the expansion of '%s' gives %u operands, but '%s' has %u", def->name,
                 dag->count, result->name, operands->count);
  if (!lowering->release->expansion_goes_by_slot)
    check_positions(def, dag, operands);
  Expansion expansion = {lowering->release, instruction_read(lowering->reader, &def->value, def),
                         result, arena_array(lowering->arena, SlotOrigin, operands->slot_count)};
  for (uint32_t i = 0; i < dag->count; i++)
    bind_argument(lowering->arena, &expansion, &dag->items[i], &operands->items[i]);
  vec_push(lowering->arena, &lowering->expansions, expansion);
}

// `inst` is the variable that holds the real instruction.
static void emit_origin(Out *out, const char *inst, const SlotOrigin *origin) {
  unsigned long long number = origin->number;
  if (origin->kind == FROM_PSEUDO)
    out_printf(out,
               "    lowerOperand(MI->getOperand(%llu), MCOp);\n"
               "    %s.addOperand(MCOp);\n",
               number, inst);
  else if (origin->kind == FROM_NUMBER)
    out_printf(out, "    %s.addOperand(MCOperand::createImm(%llu));\n", inst, number);
  else if (is_zero_register(origin->reg))
    out_printf(out, "    %s.addOperand(MCOperand::createReg(0));\n", inst);
  else
    out_printf(out, "    %s.addOperand(MCOperand::createReg(%s::%s));\n", inst,
               record_text(origin->reg, "Namespace"), origin->reg->name);
}

static void emit_case(Out *out, const Expansion *expansion) {
  const Instruction *pseudo = expansion->pseudo;
  const Instruction *result = expansion->result;
  bool is_streamed = expansion->release->expansion_is_streamed;
  const char *inst = is_streamed ? "TmpInst" : "Inst";
  out_printf(out,
             "  case %s::%s: {\n"
             "%s"
             "    MCOperand MCOp;\n"
             "    %s.setOpcode(%s::%s);\n",
             pseudo->name_space, pseudo->name, is_streamed ? "    MCInst TmpInst;\n" : "", inst,
             result->name_space, result->name);
  vec_each (const Operand, operand, *result->operands) {
    out_printf(out, "    // Operand: %s\n", operand->name);
    for (uint32_t i = 0; i < operand->slot_count; i++)
      emit_origin(out, inst, &expansion->origins[operand->first_slot + i]);
  }
  if (result->operands->is_variadic)
    out_printf(out,
               "    // variable_ops\n"
               "    for (unsigned i = %u, e = MI->getNumOperands(); i != e; ++i)\n"
               "      if (lowerOperand(MI->getOperand(i), MCOp))\n"
               "        %s.addOperand(MCOp);\n",
               expansion->release->expansion_goes_by_slot ? pseudo->operands->slot_count
                                                          : pseudo->operands->count + 1,
               inst);
  if (is_streamed)
    out_text(out, "    EmitToStreamer(OutStreamer, TmpInst);\n");
  out_text(out, "    break;\n  }\n");
}

static void run(Job *job) {
  const char *target_name = target_record(job->target)->name;
  Lowering lowering = {.release = job->release,
                       .arena = job->arena,
                       .reader = instruction_reader_create(job->target, job->arena)};
  RecordList defs = records_derived(job->records, "PseudoInstExpansion");
  vec_each (const Record *const, def, defs) {
    lowering.def = *def;
    if (record_is(*def, "Instruction"))
      diag_try(read_expansion, &lowering);
  }

  Out *out = job->out;
  emit_banner(out, "Pseudo-instruction MC lowering Source Fragment", NULL);
  out_printf(out,
             "bool %sAsmPrinter::\n"
             "%s",
             target_name,
             job->release->expansion_is_streamed
                 ? "emitPseudoExpansionLowering(MCStreamer &OutStreamer,\n"
                   "                            const MachineInstr *MI) {\n"
                 : "lowerPseudoInstExpansion(const MachineInstr *MI, MCInst &Inst) {\n");
  if (!lowering.expansions.count) {
    out_text(out, "  return false;\n}\n\n");
    return;
  }
  if (!job->release->expansion_is_streamed)
    out_text(out, "  Inst.clear();\n");
  out_text(out, "  switch (MI->getOpcode()) {\n"
                "  default: return false;\n");
  vec_each (const Expansion, expansion, lowering.expansions)
    emit_case(out, expansion);
  out_text(out, "  }\n  return true;\n}\n\n");
}

const Generator pseudo_lowering_generator = {
    .name = "gen-pseudo-lowering",
    .help = "Generate pseudo instruction lowering",
    .run = run,
    .verified = BETWEEN(18, 22),
};
