// mayLoad, mayStore and hasSideEffects. The first pattern whose result is just one instruction
// settles those of its flags that are `?`, and must agree with the others: `(store $v, $p) -> (SW
// $v, $p)` gives SW mayStore. Afterwards every pattern must emit some instruction that does what it
// does.
#include "compile.h"

// The flags that a pattern can settle.
static const struct {
  InstructionFlags flag;
  const char *field;
  const char *deed;   // What a pattern with the flag does.
  bool may_be_excess; // An instruction may claim it although its pattern does not.
} settled_flags[] = {
    {INSTRUCTION_FLAG(HAS_SIDE_EFFECTS), "hasSideEffects", "have side effects", true},
    {INSTRUCTION_FLAG(MAY_STORE), "mayStore", "store", false},
    {INSTRUCTION_FLAG(MAY_LOAD), "mayLoad", "load", true},
};

static void note_instruction(const Record *pattern, const Instruction *instruction,
                             const InferredFlags *inferred) {
  if (instruction->record != pattern)
    record_note(instruction->record, "'%s' is defined here", instruction->name);
  if (inferred->source && inferred->source != instruction->record && inferred->source != pattern)
    record_note(inferred->source, "its unset flags were inferred from this pattern");
}

// Takes the flags of a pattern whose result is just this instruction. Returns false on a conflict.
static bool infer_from(const CompiledDef *def, const Alternative *alternative,
                       InferredFlags *inferred) {
  const Instruction *instruction = def->only_instruction;
  const Record *record = def->origin.record;
  bool is_good = true;
  for (size_t i = 0; i < COUNT_OF(settled_flags); i++) {
    InstructionFlags flag = settled_flags[i].flag;
    bool is_claimed = inferred->flags & flag;
    if (instruction->unset_flags & flag || is_claimed == ((alternative->effects & flag) != 0) ||
        (is_claimed && settled_flags[i].may_be_excess))
      continue;
    record_error(record, "'%s' has %s = %d, but the pattern %s %s", instruction->name,
                 settled_flags[i].field, is_claimed, is_claimed ? "does not" : "may",
                 settled_flags[i].deed);
    note_instruction(record, instruction, inferred);
    is_good = false;
  }
  if (instruction->unset_flags)
    inferred->source = record;
  if (def->origin.is_instruction) {
    inferred->flags |= alternative->effects;
    inferred->has_chain |= (alternative->properties & SDNP_HAS_CHAIN) != 0;
    inferred->knows_chain = true;
  } else {
    inferred->flags |= alternative->effects & ~INSTRUCTION_FLAG(BITCAST);
  }
  return is_good;
}

// Settles the flags of an instruction that no pattern speaks for.
static void guess(const Instruction *instruction, InferredFlags *inferred, bool may_guess) {
  if (may_guess) {
    inferred->flags |= instruction->unset_flags & INSTRUCTION_FLAG(HAS_SIDE_EFFECTS);
    return;
  }
  for (size_t i = 0; i < COUNT_OF(settled_flags); i++)
    if (instruction->unset_flags & settled_flags[i].flag)
      record_error(instruction->record,
                   "'%s' has no pattern to infer %s from; set it, or set "
                   "guessInstructionProperties in the target's InstrInfo",
                   instruction->name, settled_flags[i].field);
}

// The union of the flags of a result's instructions. With a `pattern`, notes each of them too.
static InstructionFlags emitted_flags(const InferredFlags *all, const PatternNode *node,
                                      const Record *pattern) {
  InstructionFlags flags = 0;
  if (node->symbol->kind == SYMBOL_INSTRUCTION) {
    const Instruction *instruction = node->symbol->form->instruction;
    flags = all[instruction->index].flags;
    if (pattern)
      note_instruction(pattern, instruction, &all[instruction->index]);
  }
  for (uint32_t i = 0; i < node->child_count; i++)
    flags |= emitted_flags(all, node->children[i], pattern);
  return flags;
}

// Some instruction of the result must do what the source does. Side effects stand in for a store,
// and a store for a load. Returns false after an error.
static bool verify(const InferredFlags *all, const CompiledDef *def, InstructionFlags effects) {
  if (!def->emits_instruction)
    return true;
  InstructionFlags emitted = emitted_flags(all, def->origin.result, NULL);
  for (size_t i = 0; i < COUNT_OF(settled_flags); i++) {
    if (!(effects & settled_flags[i].flag & ~emitted) || (i && effects & settled_flags[i - 1].flag))
      continue;
    record_error(def->origin.record, "the pattern may %s, but no instruction that it emits has %s",
                 settled_flags[i].deed, settled_flags[i].field);
    emitted_flags(all, def->origin.result, def->origin.record);
    return false;
  }
  return true;
}

const InferredFlags *infer_flags(Arena *arena, const Compiled *compiled, bool is_complete) {
  const Instructions *instructions = compiled->context->instructions;
  InferredFlags *all = arena_array(arena, InferredFlags, instructions->total);
  for (uint32_t i = 0; i < instructions->total; i++)
    all[i].flags = instructions->items[i].flags;

  vec_each (CompiledDef, def, compiled->defs) {
    InferredFlags *inferred = def->only_instruction ? &all[def->only_instruction->index] : NULL;
    vec_each (Alternative, alternative, def->alternatives) {
      if (inferred && !inferred->source && alternative->viable_modes &&
          !infer_from(def, alternative, inferred))
        break;
    }
  }

  bool may_guess = target_guesses_flags(compiled->context->target);
  for (uint32_t i = 0; i < instructions->count; i++) {
    // A pattern that failed might have settled any unset flag, so nothing is blamed on those.
    if (!all[i].source && !is_complete)
      all[i].flags |= instructions->items[i].unset_flags;
    else if (!all[i].source)
      guess(&instructions->items[i], &all[i], may_guess);
  }

  vec_each (CompiledDef, def, compiled->defs) {
    vec_each (Alternative, alternative, def->alternatives) {
      if (alternative->effects && alternative->viable_modes &&
          !verify(all, def, alternative->effects))
        break;
    }
  }
  return all;
}

const InferredFlags *target_instruction_flags(Target *target) {
  return target_compiled_patterns(target)->flags;
}
