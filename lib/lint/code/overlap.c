// Finds operand values with which one instruction is decoded as another:
//
//   LD    0001 kkkkkkkk dd pp      With k = 1 the bits of LD are those of NEG, which has more
//   NEG   0001 00000001 dd aa      constant bits and so is tried first.
//
// Instruction sets do this on purpose for special cases, such as NOP for an addition of zeros, so a
// pair is reported only if the winner does not look like one.
#include "code.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"

// What the winner's constant bits demand of one of the loser's operands.
typedef struct Demand {
  uint64_t mask, value;
} Demand;

static bool is_known(const Encoding *encoding, uint32_t bit) {
  return bit < encoding->width && bitset_has(encoding->known, bit);
}

static const EncodingRun *run_at(const Encoding *encoding, uint32_t bit) {
  for (uint32_t i = 0; i < encoding->run_count; i++)
    if (bit - encoding->runs[i].at < encoding->runs[i].width)
      return &encoding->runs[i];
  return NULL;
}

// Returns false if the emitter cannot write a word that fits the winner.
static bool find_demands(const Encoding *loser, const Encoding *winner, Demand *demands) {
  bitset_each (bit, winner->known, bitset_words(winner->width)) {
    bool is_one = bitset_has(winner->ones, bit);
    const EncodingRun *run = run_at(loser, bit);
    int slot = run ? code_run_slot(loser, run) : -1;
    uint32_t index = run ? run->from + bit - run->at : 0;
    if (slot < 0 || index >= 64) {
      if (is_one != (is_known(loser, bit) && bitset_has(loser->ones, bit)))
        return false;
      continue;
    }
    // An operand's bit may be placed twice.
    if (bitset_has(&demands[slot].mask, index) && bitset_has(&demands[slot].value, index) != is_one)
      return false;
    bitset_add(&demands[slot].mask, index);
    demands[slot].value |= (uint64_t)is_one << index;
  }
  return true;
}

// Settles `demand` on a value that the operand can have, and spells it. NULL if none is certain.
static const char *choose_value(const Lint *lint, const Operands *operands, uint32_t slot,
                                Demand *demand) {
  const RegisterClass *rc = code_slot_class(lint, operands, slot);
  if (!rc) {
    const Record *type = operands->slots[slot].record;
    const char *method = type ? record_optional_text(type, "DecoderMethod") : NULL;
    // The method may be there to refuse the value, unless the type says that it takes it.
    ImmediateRange range = code_stated_range(type);
    bool is_taken =
        range.width && !(demand->value & ~(low_mask(range.width) & ~low_mask(range.shift)));
    return demand->mask && method && *method && !is_taken
               ? NULL
               : text_format(lint->arena, "%llu", (unsigned long long)demand->value);
  }
  vec_each (const Register *const, reg, rc->orders[0])
    if ((code_register_number(*reg) & demand->mask) == demand->value) {
      demand->value = code_register_number(*reg);
      return (*reg)->name;
    }
  return NULL;
}

// The SDNode at the top of an instruction's own `(set $d, (node ...))`, or NULL.
static const Record *computed_node(const Instruction *instruction) {
  const List *patterns = value_list(record_find(instruction->record, "Pattern"));
  const Dag *set = patterns && patterns->count ? value_dag(patterns->items[0]) : NULL;
  const Dag *source = set && set->count == 2 ? value_dag(set->items[1].value) : NULL;
  const Record *node = source ? value_record(source->op) : NULL;
  return record_is(node, "SDNode") ? node : NULL;
}

static bool changes_flow(const Instruction *instruction) {
  return instruction_has(instruction, BRANCH) || instruction_has(instruction, CALL) ||
         instruction_has(instruction, RETURN) || instruction_has(instruction, INDIRECT_BRANCH);
}

// Whether the description shows that one instruction cannot be a special case of the other.
static bool do_other_work(const Instruction *loser, const Instruction *winner) {
  const Record *general = computed_node(loser), *special = computed_node(winner);
  return general && (changes_flow(winner) || (special && special != general));
}

// A special case keeps its operands where the general instruction has them, and fixes the others:
// at zero, or else all of them.
static bool is_special_case(const Encoding *loser, const Encoding *winner, const Demand *demands) {
  if (do_other_work(loser->instruction, winner->instruction))
    return false;
  for (uint32_t i = 0; i < winner->run_count; i++) {
    const EncodingRun *run = &winner->runs[i], *same = run_at(loser, run->at);
    if (!same || same->at != run->at || same->width != run->width)
      return false;
  }
  bool fixes_zeros = true;
  for (uint32_t slot = 0; slot < loser->instruction->operands->slot_count; slot++)
    fixes_zeros &= !demands[slot].value;
  if (winner->run_count)
    return fixes_zeros;
  // An instruction without operands, such as HALT, is hardly one that leaves a value in a register.
  const Instruction *general = loser->instruction;
  return !general->operands->def_count || !demands[0].value || changes_flow(general) ||
         strstr(winner->instruction->asm_string, "nop");
}

// Whether two assembly strings start with the same mnemonic.
static bool share_mnemonic(const char *a, const char *b) {
  size_t length = strcspn(a, " \t$.{");
  return length && length == strcspn(b, " \t$.{") && strncmp(a, b, length) == 0;
}

static const char *spell_word(Arena *arena, const Encoding *loser, const Demand *demands) {
  int64_t size = record_int(loser->record, "Size");
  uint32_t width = size > 0 && size < loser->width / 8 ? (uint32_t)size * 8 : loser->width;
  Out text = {.arena = arena};
  unsigned digit = 0;
  for (uint32_t bit = width; bit--;) {
    const EncodingRun *run = run_at(loser, bit);
    int slot = run ? code_run_slot(loser, run) : -1;
    uint32_t index = run ? run->from + bit - run->at : 0;
    digit = digit << 1 | (slot < 0 ? bitset_has(loser->ones, bit)
                                   : index < 64 && bitset_has(&demands[slot].value, index));
    if (bit % 4 == 0) {
      out_hex(&text, digit, 1, false);
      digit = 0;
    }
  }
  return out_string(&text);
}

void code_check_overlap(void *context, const Encoding *loser, const Encoding *winner) {
  OverlapChecker *checker = context;
  Lint *lint = checker->lint;
  const Instruction *instruction = loser->instruction;
  const Operands *operands = instruction->operands;
  if (share_mnemonic(instruction->asm_string, winner->instruction->asm_string) ||
      *record_text(winner->record, "DecoderMethod") ||
      *record_text(loser->record, "DecoderMethod") ||
      *record_text(instruction->record, "PostEncoderMethod"))
    return;
  Demand *demands = arena_array(lint->arena, Demand, operands->slot_count);
  if (!find_demands(loser, winner, demands) || is_special_case(loser, winner, demands))
    return;
  const SlotBits *bits = code_slot_bits(lint, loser);
  Out values = {.arena = lint->arena};
  for (uint32_t slot = 0; slot < operands->slot_count; slot++) {
    bool is_demanded = demands[slot].mask;
    const char *value = choose_value(lint, operands, slot, &demands[slot]);
    if (is_demanded &&
        (!value || !bits[slot].is_plain || code_slot_is_implicit(lint, operands, slot)))
      return;
    if (is_demanded)
      out_printf(&values, "%s$%s = %s", values.length ? ", " : " with ",
                 operands_slot_name(operands, slot), value);
  }
  if (logic_excludes(checker->logic, record_defs(loser->record, "Predicates"),
                     record_defs(winner->record, "Predicates")) ||
      !lint_is_news(lint, loser->record))
    return;
  record_warning("encoding-overlap", loser->record,
                 "'%s'%s is the word 0x%s, which is decoded as '%s'; change an opcode, or give the "
                 "operand a type that rules the value out",
                 instruction->name, out_string(&values), spell_word(lint->arena, loser, demands),
                 winner->instruction->name);
  diag_note(record_loc(winner->record), "'%s' is defined here", winner->instruction->name);
}
