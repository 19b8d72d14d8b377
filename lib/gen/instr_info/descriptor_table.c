// Prints the initialiser of the table of descriptors.
#include "descriptors.h"

// Two flags of a descriptor come from the operands. They take bits that no field has.
enum { INSTRUCTION_BIT_OPTIONAL_DEF = INSTRUCTION_FLAG_COUNT, INSTRUCTION_BIT_VARIADIC };

typedef struct FlagName {
  InstructionFlags flag;
  const char *name; // In the namespace MCID.
} FlagName;

static const FlagName flag_names[] = {
    {INSTRUCTION_FLAG(PRE_ISEL), "PreISelOpcode"},
    {INSTRUCTION_FLAG(PSEUDO), "Pseudo"},
    {INSTRUCTION_FLAG(META), "Meta"},
    {INSTRUCTION_FLAG(RETURN), "Return"},
    {INSTRUCTION_FLAG(EH_SCOPE_RETURN), "EHScopeReturn"},
    {INSTRUCTION_FLAG(BRANCH), "Branch"},
    {INSTRUCTION_FLAG(INDIRECT_BRANCH), "IndirectBranch"},
    {INSTRUCTION_FLAG(COMPARE), "Compare"},
    {INSTRUCTION_FLAG(MOVE_IMMEDIATE), "MoveImm"},
    {INSTRUCTION_FLAG(MOVE_REGISTER), "MoveReg"},
    {INSTRUCTION_FLAG(BITCAST), "Bitcast"},
    {INSTRUCTION_FLAG(ADD), "Add"},
    {INSTRUCTION_FLAG(TRAP), "Trap"},
    {INSTRUCTION_FLAG(SELECT), "Select"},
    {INSTRUCTION_FLAG(BARRIER), "Barrier"},
    {INSTRUCTION_FLAG(DELAY_SLOT), "DelaySlot"},
    {INSTRUCTION_FLAG(CALL), "Call"},
    {INSTRUCTION_FLAG(FOLDS_AS_LOAD), "FoldableAsLoad"},
    {INSTRUCTION_FLAG(MAY_LOAD), "MayLoad"},
    {INSTRUCTION_FLAG(MAY_STORE), "MayStore"},
    {INSTRUCTION_FLAG(MAY_RAISE_FP_EXCEPTION), "MayRaiseFPException"},
    {INSTRUCTION_FLAG(PREDICABLE), "Predicable"},
    {INSTRUCTION_FLAG(CONVERTIBLE_TO_THREE_ADDRESS), "ConvertibleTo3Addr"},
    {INSTRUCTION_FLAG(COMMUTABLE), "Commutable"},
    {INSTRUCTION_FLAG(TERMINATOR), "Terminator"},
    {INSTRUCTION_FLAG(REMATERIALIZABLE), "Rematerializable"},
    {INSTRUCTION_FLAG(NOT_DUPLICABLE), "NotDuplicable"},
    {INSTRUCTION_FLAG(OPTIONAL_DEF), "HasOptionalDef"},
    {INSTRUCTION_FLAG(CUSTOM_INSERTER), "UsesCustomInserter"},
    {INSTRUCTION_FLAG(POST_ISEL_HOOK), "HasPostISelHook"},
    {INSTRUCTION_FLAG(VARIADIC), "Variadic"},
    {INSTRUCTION_FLAG(HAS_SIDE_EFFECTS), "UnmodeledSideEffects"},
    {INSTRUCTION_FLAG(CHEAP_AS_A_MOVE), "CheapAsAMove"},
    {INSTRUCTION_FLAG(EXTRA_SOURCE_ALLOCATION), "ExtraSrcRegAllocReq"},
    {INSTRUCTION_FLAG(EXTRA_DEF_ALLOCATION), "ExtraDefRegAllocReq"},
    {INSTRUCTION_FLAG(REG_SEQUENCE), "RegSequence"},
    {INSTRUCTION_FLAG(EXTRACT_SUBREG), "ExtractSubreg"},
    {INSTRUCTION_FLAG(INSERT_SUBREG), "InsertSubreg"},
    {INSTRUCTION_FLAG(CONVERGENT), "Convergent"},
    {INSTRUCTION_FLAG(VARIADIC_OPERANDS_ARE_DEFS), "VariadicOpsAreDefs"},
    {INSTRUCTION_FLAG(AUTHENTICATED), "Authenticated"},
};

// A target has few distinct sets of flags, so `texts` keeps the expression for each.
static const char *flags_text(Arena *arena, Map *texts, InstructionFlags flags) {
  MapEntry *entry = map_insert(arena, texts, flags, NULL);
  if (!entry->value.constant) {
    Out text = {.arena = arena};
    out_char(&text, '0');
    for (const FlagName *name = flag_names; name < flag_names + COUNT_OF(flag_names); name++)
      if (flags & name->flag)
        out_printf(&text, "|(1ULL<<MCID::%s)", name->name);
    entry->value.constant = out_string(&text);
  }
  return entry->value.constant;
}

static void emit_number(Out *out, uint32_t number) {
  out_unsigned(out, number);
  out_text(out, ",\t");
}

static void emit_offset(const InstrInfo *info, const char *base, uint32_t offset) {
  if (base) {
    out_text(info->out, info->name);
    out_text(info->out, base);
  }
  emit_number(info->out, offset);
}

static void emit_descriptor(const InstrInfo *info, uint32_t opcode, const Descriptor *descriptor,
                            const char *flags) {
  Out *out = info->out;
  const Instruction *source = descriptor->source;
  out_text(out, "    { ");
  emit_number(out, opcode);
  emit_number(out, source->operands->slot_count);
  emit_number(out, descriptor->def_slots);
  emit_number(out, descriptor->size);
  emit_number(out, descriptor->sched_class);
  emit_number(out, source->implicit_uses.count);
  emit_number(out, source->implicit_defs.count);
  // The offset into the later of the two arrays is counted from the start of the earlier.
  const Release *release = info->release;
  const char *operand_base = release->implicit_registers_come_first ? "OpInfoBase + " : NULL;
  const char *implicit_base = release->implicit_registers_come_first ? NULL : "ImpOpBase + ";
  if (release->operand_offset_comes_first)
    emit_offset(info, operand_base, descriptor->operands_offset);
  emit_offset(info, implicit_base, descriptor->implicit_offset);
  if (!release->operand_offset_comes_first)
    emit_offset(info, operand_base, descriptor->operands_offset);
  out_text(out, flags);
  out_text(out, ", 0x");
  out_hex(out, descriptor->target_flags, 1, false);
  out_text(out, "ULL },  // ");
  if (info->release->instr_info_numbers_rows)
    out_printf(out, "Inst #%u = ", opcode);
  // An anonymous specialisation is renumbered by unrelated edits.
  if (source->index == opcode || info->job->stable)
    instr_emit_opcode_name(info, opcode);
  else
    out_text(out, source->name);
  out_char(out, '\n');
}

static void emit_descriptors(const InstrInfo *info, const Descriptors *descriptors) {
  InstructionFlags common = 0;
  if (!record_int(target_record(info->job->target), "AllowRegisterRenaming"))
    common = INSTRUCTION_FLAG(EXTRA_SOURCE_ALLOCATION) | INSTRUCTION_FLAG(EXTRA_DEF_ALLOCATION);
  Map texts = {0};
  for (uint32_t opcode = info->instructions->count; opcode-- > 0;) {
    const Descriptor *descriptor = &descriptors->items[opcode];
    InstructionFlags flags = descriptor->flags | common;
    if (descriptor->source->operands->has_optional_def)
      flags |= INSTRUCTION_FLAG(OPTIONAL_DEF);
    if (descriptor->source->operands->is_variadic)
      flags |= INSTRUCTION_FLAG(VARIADIC);
    emit_descriptor(info, opcode, descriptor, flags_text(info->arena, &texts, flags));
  }
}

// Writes the register class of an operand, and the flag that says how to look it up.
static void emit_class(Out *out, const InstrInfo *info, const OperandInfo *operand) {
  if (operand->lookup == LOOKUP_BY_MODE) {
    out_printf(out, "%s::%s, 0|(1<<MCOI::LookupRegClassByHwMode)", info->instructions->name_space,
               operand->register_class->name);
  } else if (operand->lookup == LOOKUP_POINTER) {
    out_unsigned(out, operand->pointer_kind);
    out_text(out, ", 0|(1<<MCOI::LookupPtrRegClass)");
  } else if (operand->register_class) {
    record_emit_qualified(out, operand->register_class);
    out_text(out, "RegClassID, 0");
  } else {
    out_text(out, "-1, 0");
  }
}

static const char *operand_text(const InstrInfo *info, const OperandInfo *operand) {
  Out out = {.arena = info->arena};
  out_text(&out, " { ");
  emit_class(&out, info, operand);
  if (operand->is_predicate)
    out_text(&out, "|(1<<MCOI::Predicate)");
  if (operand->is_optional_def)
    out_text(&out, "|(1<<MCOI::OptionalDef)");
  if (operand->is_branch_target)
    out_text(&out, "|(1<<MCOI::BranchTarget)");
  out_printf(&out, ", %s, ", operand->type);
  if (operand->constraint == CONSTRAINT_TIED)
    out_printf(&out, "MCOI_TIED_TO(%u)", operand->tied_to);
  else
    out_text(&out, operand->constraint == CONSTRAINT_NONE ? "0" : "MCOI_EARLY_CLOBBER");
  out_text(&out, " },");
  return out_string(&out);
}

static void emit_operand_lists(const InstrInfo *info, const Descriptors *descriptors) {
  Out *out = info->out;
  TextVec texts = {0};
  vec_each (const TableEntry, operand, descriptors->operand_infos.entries)
    vec_push(info->arena, &texts, operand_text(info, (const OperandInfo *)operand->key));
  vec_each (const TableEntry, list, descriptors->operands.lists.entries) {
    out_printf(out, "    /* %u */", (uint32_t)list->value.number);
    for (size_t at = 0; at < list->size; at += sizeof(uint32_t))
      out_text(out, texts.items[*(const uint32_t *)(list->key + at)]);
    out_char(out, '\n');
  }
}

static void emit_implicit_lists(Out *out, const Descriptors *descriptors) {
  vec_each (const TableEntry, list, descriptors->implicits.lists.entries) {
    out_printf(out, "    /* %u */", (uint32_t)list->value.number);
    for (size_t at = 0; at < list->size; at += sizeof(const Record *)) {
      out_char(out, ' ');
      record_emit_qualified(out, *(const Record *const *)(list->key + at));
      out_char(out, ',');
    }
    out_char(out, '\n');
  }
}

void instr_emit_descriptor_table(const InstrInfo *info, const Descriptors *descriptors) {
  Out *out = info->out;
  out_text(out, "  {\n");
  emit_descriptors(info, descriptors);
  out_text(out, "  }, {\n");
  if (info->release->implicit_registers_come_first) {
    emit_implicit_lists(out, descriptors);
    out_text(out, "  }, {\n    0\n  }, {\n");
    emit_operand_lists(info, descriptors);
  } else {
    emit_operand_lists(info, descriptors);
    out_text(out, "  }, {\n");
    emit_implicit_lists(out, descriptors);
  }
  out_text(out, "  }\n");
}
