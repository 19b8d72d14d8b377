// What the checks of encodings and assembly ask about the slots of an instruction.
#include "code.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"
#include <stdlib.h>
#include <strings.h>

static bool is_named(const char *name, const char *text, size_t length) {
  return name && strncmp(name, text, length) == 0 && !name[length];
}

int code_run_slot(const Encoding *encoding, const EncodingRun *run) {
  const Operands *operands = encoding->instruction->operands;
  const char *name = run->name + (*run->name == '$');
  size_t length = strcspn(name, ".");
  for (uint32_t slot = 0; slot < operands->slot_count; slot++) {
    const Operand *operand = &operands->items[operands->slots[slot].operand];
    const Dag *parts = operand->info->parts;
    uint32_t part = slot - operand->first_slot;
    if (is_named(operands->slots[slot].name, name, length))
      return (int)slot;
    if (is_named(operand->name, name, length) &&
        (!name[length] ||
         (parts && part < parts->count &&
          is_named(parts->items[part].name, name + length + 1, strlen(name + length + 1)))))
      return (int)slot;
  }
  return -1;
}

const SlotBits *code_slot_bits(const Lint *lint, const Encoding *encoding) {
  const Operands *operands = encoding->instruction->operands;
  SlotBits *all = arena_array(lint->arena, SlotBits, operands->slot_count);
  for (uint32_t i = 0; i < encoding->run_count; i++) {
    const EncodingRun *run = &encoding->runs[i];
    int slot = code_run_slot(encoding, run);
    if (slot < 0)
      continue;
    const Operand *operand = &operands->items[operands->slots[slot].operand];
    bool is_whole =
        operand->slot_count > 1 && !operands->slots[slot].name && !strchr(run->name, '.');
    all[slot].placed |= run->from < 64 ? low_mask(run->width) << run->from : 0;
    all[slot].is_plain = !is_whole && !*operands->slots[slot].encoder_method &&
                         !*operand->info->encoder_method && !(run->coders && *run->coders->encoder);
    // Without a method, the field of a whole operand gets its first slot alone.
    for (uint32_t part = 0; *operand->info->encoder_method && part < operand->slot_count; part++)
      all[operand->first_slot + part].is_encoded = true;
    all[slot].is_encoded = true;
  }
  return all;
}

static uint32_t tied_output(const Operands *operands, uint32_t slot) {
  return operands->slots[slot].constraint == CONSTRAINT_TIED ? operands->slots[slot].tied_to : slot;
}

bool code_are_twins(const Operands *operands, uint32_t a, uint32_t b) {
  return tied_output(operands, a) == tied_output(operands, b);
}

const RegisterClass *code_slot_class(const Lint *lint, const Operands *operands, uint32_t slot) {
  const Record *def = operand_unwrap(operands->slots[slot].record);
  if (!record_is(def, "RegisterClass"))
    return NULL;
  return register_class_find(target_declared_classes(lint->target), def);
}

ImmediateRange code_stated_range(const Record *type) {
  if (!type)
    return (ImmediateRange){0};
  const Record *match = value_record(record_find(type, "ParserMatchClass"));
  const char *name = match ? record_optional_text(match, "Name") : NULL;
  if (name && (strncasecmp(name, "SImm", 4) == 0 || strncasecmp(name, "UImm", 4) == 0)) {
    char *end;
    unsigned long width = strtoul(name + 4, &end, 10);
    if (!*end && width && width <= 64)
      return (ImmediateRange){(uint32_t)width, .is_signed = *name == 'S' || *name == 's'};
  }
  return immediate_range(&(Fragment){.record = type, .is_immediate = true});
}

uint32_t code_count_mentions(const char *text, const Operands *operands, uint32_t slot) {
  const OperandSlot *own = &operands->slots[slot];
  uint32_t count = 0;
  while ((text = strchr(text, '$'))) {
    text += text[1] == '{' || text[1] == '$' ? 2 : 1;
    size_t length = 0;
    while (is_name_char(text[length]))
      length++;
    count += is_named(own->name, text, length) ||
             is_named(operands->items[own->operand].name, text, length);
  }
  return count;
}

bool code_slot_is_implicit(const Lint *lint, const Operands *operands, uint32_t slot) {
  const OperandClass *info = operands->items[operands->slots[slot].operand].info;
  const RegisterClass *rc = code_slot_class(lint, operands, slot);
  return info->is_predicate || info->is_optional_def || (rc && rc->count == 1) ||
         record_is(info->record, "OperandWithDefaultOps");
}

bool code_is_real(const Encoding *encoding) {
  uint32_t ones = bitset_count(encoding->ones, bitset_words(encoding->width));
  return encoding->run_count || (ones && ones < encoding->width);
}

const Encoding *code_encoding_of(const Lint *lint, const Instruction *instruction) {
  const Encodings *all = target_encodings(lint->target);
  uint32_t index = instruction->index - all->first_opcode;
  return index < all->count && all->items[index].count && code_is_real(all->items[index].items)
             ? all->items[index].items
             : NULL;
}

uint64_t code_register_number(const Register *reg) {
  const Value *bits = record_find(reg->def, "HWEncoding");
  return bits && value_is_bits(bits) && bits_width(bits) ? bits_word(bits, 0, NULL) : 0;
}

const char *code_bit_list(Arena *arena, uint64_t mask, uint32_t first) {
  Out text = {.arena = arena};
  out_text(&text, mask & (mask - 1) ? "bits " : "bit ");
  for (bool is_first = true; mask;) {
    uint32_t high = bit_length(mask) - 1, low = bit_length(~mask & low_mask(high));
    out_separator(&text, &is_first, ", ");
    out_unsigned(&text, first + high);
    if (low < high)
      out_printf(&text, "-%u", first + low);
    mask &= low_mask(low);
  }
  return out_string(&text);
}
