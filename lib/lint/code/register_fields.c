// Finds two registers that an operand allows and that its field cannot tell apart: with a field of
// one bit, R0 and R2 are both 0. The emitter's C++ is free to number registers in another way than
// by HWEncoding, so only what looks like a slip is reported.
#include "code.h"

#include "ctblgen/support/text.h"

// A loss of bits that very many operands share would not have gone unnoticed, so the emitter's C++
// must be making up for it. With fewer, that is still likely if much of the class is affected.
enum { USES_OF_A_HABIT = 200, USES_OF_A_LIKELY_HABIT = 32 };

// The operands that hold the same bits of the registers of one class.
typedef struct Use {
  const RegisterClass *rc;
  uint64_t placed;
  const Encoding *encoding; // Of the first of them,
  uint32_t slot;            // and its slot.
  uint32_t count;
  uint32_t clashes;               // How many registers give the bits of an earlier one.
  uint64_t lost;                  // The bits in which two registers with one number differ.
  const Register *first, *second; // The pair to show, or NULL.
} Use;

typedef Vec(Use) Uses;

// The classes that an operand type stands for: its own, or one for each mode.
static RecordList classes_behind(const Record *const *def) {
  if (record_is(*def, "RegClassByHwMode"))
    return record_defs(*def, "Objects");
  return (RecordList){def, record_is(*def, "RegisterClass")};
}

static void add_uses(const Lint *lint, Uses *uses, Table *numbers, const Encoding *encoding) {
  const Operands *operands = encoding->instruction->operands;
  const SlotBits *bits = code_slot_bits(lint, encoding);
  for (uint32_t slot = 0; slot < operands->slot_count; slot++) {
    const Record *type = bits[slot].is_plain ? operand_unwrap(operands->slots[slot].record) : NULL;
    RecordList classes = classes_behind(&type);
    vec_each (const Record *const, def, classes) {
      const RegisterClass *rc = register_class_find(target_declared_classes(lint->target), *def);
      if (!rc)
        continue;
      uint64_t key[] = {rc->id, bits[slot].placed};
      uint32_t number = table_number(lint->arena, numbers, key, sizeof key);
      if (number == uses->count)
        vec_push(lint->arena, uses, (Use){rc, bits[slot].placed, encoding, slot});
      uses->items[number].count++;
    }
  }
}

static Uses collect_uses(const Lint *lint) {
  Uses uses = {0};
  Table numbers = {0};
  const Encodings *all = target_encodings(lint->target);
  vec_each (const EncodingSet, set, *all)
    vec_each (const Encoding, encoding, *set)
      if (encoding->run_count && !instruction_has(set->instruction, CODEGEN_ONLY) &&
          !*record_text(set->instruction->record, "PostEncoderMethod"))
        add_uses(lint, &uses, &numbers, encoding);
  return uses;
}

// Whether the names differ only in a number at the end, as R6 and R7 do.
static bool are_of_one_series(const Register *a, const Register *b) {
  size_t stem = strcspn(a->name, "0123456789");
  return a->name[stem] && strncmp(a->name, b->name, stem) == 0 && is_digit(b->name[stem]);
}

// Whether two registers may be parts, names or views of one piece of hardware.
static bool are_related(const Register *a, const Register *b) {
  bool are_like_pairs = a->parts.count == b->parts.count && are_of_one_series(a, b);
  return ((a->parts.count || b->parts.count) && !are_like_pairs) ||
         (*a->asm_name && a->asm_name == b->asm_name) ||
         record_list_find(record_defs(a->def, "Aliases"), b->def) >= 0 ||
         record_list_find(record_defs(b->def, "Aliases"), a->def) >= 0;
}

// Prefers a pair that differs in lost bits, and then one of a series.
static void find_pair(Arena *arena, Use *use) {
  Map holders = {0};
  vec_each (const Register *const, reg, use->rc->orders[0]) {
    uint64_t number = code_register_number(*reg);
    MapValue *holder = &map_insert(arena, &holders, number & use->placed, NULL)->value;
    const Register *first = holder->constant;
    if (!first) {
      holder->constant = *reg;
      continue;
    }
    use->clashes++;
    uint64_t lost = number ^ code_register_number(first);
    if (!use->lost && (lost || (!are_related(first, *reg) &&
                                (!use->first || !are_of_one_series(use->first, use->second))))) {
      use->first = first;
      use->second = *reg;
    }
    use->lost |= lost;
  }
}

static void report(const Lint *lint, const Use *use, bool may_be_habit) {
  const Instruction *instruction = use->encoding->instruction;
  uint64_t lost = code_register_number(use->first) ^ code_register_number(use->second);
  // Unlike registers of one series, unrelated names often stand for one register on purpose.
  bool is_likely = lost ? !may_be_habit : are_of_one_series(use->first, use->second);
  record_warning(
      is_likely ? "register-collision" : "shared-encoding", use->encoding->record,
      "'$%s' of '%s' may be '%s' or '%s', and both give the same machine code: %s",
      operands_slot_name(instruction->operands, use->slot), instruction->name, use->first->name,
      use->second->name,
      lost
          ? text_format(lint->arena,
                        "Inst does not hold %s of their HWEncoding; widen the field, or use a "
                        "smaller class than '%s'",
                        code_bit_list(lint->arena, lost, 0), use->rc->name)
          : "they have the same HWEncoding; give each its own, or list one in the Aliases of the other");
  diag_note(record_loc(register_origin(use->second)), "'%s' is defined here", use->second->name);
}

static bool sets_hardware_encodings(const Registers *registers) {
  vec_each (const Register, reg, *registers)
    if (code_register_number(reg))
      return true;
  return false;
}

// Older back ends number their registers in C++, so this is only one doubt.
static void report_unnumbered(Uses uses) {
  vec_each (const Use, use, uses)
    if (use->rc->count > 1) {
      record_warning("shared-encoding", use->rc->def,
                     "no register has a HWEncoding, so all of '%s' give the same machine code "
                     "unless the emitter's C++ numbers them; set HWEncoding in their class",
                     use->rc->name);
      return;
    }
}

void lint_register_fields(Lint *lint) {
  Uses uses = collect_uses(lint);
  if (!sets_hardware_encodings(target_registers(lint->target))) {
    report_unnumbered(uses);
    return;
  }
  uint64_t excused = 0, doubted = 0;
  vec_each (Use, use, uses) {
    find_pair(lint->arena, use);
    if (use->count >= USES_OF_A_HABIT)
      excused |= use->lost;
    else if (use->count >= USES_OF_A_LIKELY_HABIT && use->clashes * 3 >= use->rc->count)
      doubted |= use->lost;
  }
  vec_each (Use, use, uses) {
    bool is_new = false;
    if (use->first && !(use->lost & excused))
      map_insert(lint->arena, &lint->reported, use->lost ? map_key(use) : map_key(use->second),
                 &is_new);
    if (is_new)
      report(lint, use, use->lost & doubted);
  }
}
