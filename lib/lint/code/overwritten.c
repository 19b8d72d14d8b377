// Finds a `let` that overwrites a part of a field which an earlier one put in Inst:
//
//   let Inst{7-4} = rs;
//   let Inst{4-0} = imm;    // Bit 0 of rs is lost.
//
// Subclasses often fix some bits of a field on purpose, which is only narrowed-field. It is
// overwritten-field if the `let` looks like a slip: it reaches over an end of the field, as here,
// or leaves a gap in it.
#include "code.h"

#include "ctblgen/support/text.h"

// What a `let` did to one variable.
typedef struct Loss {
  const char *name;
  uint64_t lost, kept; // Bits of the variable.
  bool reaches_beyond; // The `let` also changed a neighbouring bit that was not the variable's.
} Loss;

// The variable that a bit is taken from, if it is one of its lowest 64; else NULL.
static const char *variable_of(Bit bit) {
  return bit.kind == BIT_SYMBOLIC && bit.index < 64 ? value_variable(bit.source) : NULL;
}

static bool is_changed(const Override *let, uint32_t at) {
  Bit before = bits_at(let->discarded, at), after = bits_at(let->replacement, at);
  return before.kind != after.kind ||
         (before.kind == BIT_SYMBOLIC &&
          (before.source != after.source || before.index != after.index));
}

static uint64_t bits_from(const Value *bits, const char *name) {
  uint64_t mask = 0;
  for (uint32_t at = 0; at < bits_width(bits); at++)
    if (variable_of(bits_at(bits, at)) == name)
      mask |= UINT64_C(1) << bits_at(bits, at).index;
  return mask;
}

static Loss measure_loss(const Override *let, const char *name) {
  Loss loss = {name, .kept = bits_from(let->replacement, name)};
  loss.lost = bits_from(let->discarded, name) & ~loss.kept;
  for (uint32_t at = 1; at < bits_width(let->discarded); at++)
    if ((variable_of(bits_at(let->discarded, at - 1)) == name) !=
        (variable_of(bits_at(let->discarded, at)) == name))
      loss.reaches_beyond |= is_changed(let, at - 1) && is_changed(let, at);
  return loss;
}

static bool any_has_bits(const RegisterClass *rc, uint64_t bits) {
  vec_each (const Register *const, reg, rc->orders[0])
    if (code_register_number(*reg) & bits)
      return true;
  return false;
}

// Whether a base class already had a variable in a place that the `let` takes from `name`.
static bool is_placed_by_base(const Override *let, const char *name) {
  RecordList bases = record_classes(let->record);
  vec_each (const Record *const, base, bases) {
    const Value *bits = record_find(*base, "Inst");
    uint32_t width =
        bits && value_is_bits(bits) ? MIN(bits_width(bits), bits_width(let->discarded)) : 0;
    for (uint32_t at = 0; at < width; at++)
      if (variable_of(bits_at(let->discarded, at)) == name && is_changed(let, at) &&
          variable_of(bits_at(bits, at)) && strchr(variable_of(bits_at(bits, at)), ':'))
        return true;
  }
  return false;
}

// The name of the warning that a loss deserves in an instruction, or NULL.
static const char *judge(const Lint *lint, const Override *let, Loss loss,
                         const Encoding *encoding) {
  const Operands *operands = encoding->instruction->operands;
  const SlotBits *bits = code_slot_bits(lint, encoding);
  for (uint32_t slot = 0; slot < operands->slot_count; slot++) {
    if (operands_slot_name(operands, slot) != loss.name)
      continue;
    uint64_t placed = bits[slot].placed, lost = loss.lost & ~placed;
    if (!placed || !lost)
      return NULL;
    const RegisterClass *rc = code_slot_class(lint, operands, slot);
    if (loss.reaches_beyond && (!rc || any_has_bits(rc, lost)))
      return "overwritten-field";
    // Where a register loses a bit that it needs, the warning is register-collision.
    if (!bits[slot].is_plain || rc)
      return NULL;
    bool leaves_gap = placed & (lost - 1) & ~lost && placed > lost;
    return leaves_gap ? "overwritten-field" : "narrowed-field";
  }
  // Any other variable, such as an opcode, has become a constant by now. Its class shows the loss.
  const Value *final = let->record->is_class ? record_find(let->record, "Inst") : let->replacement;
  uint64_t left = bits_from(final, loss.name);
  if (!left || !(loss.lost & ~left))
    return NULL;
  // Some back ends take the whole word as an argument, and lay the operands over it.
  uint32_t top = bits_width(let->discarded) - 1;
  Bit top_bit = bits_at(let->discarded, top);
  bool is_whole_word = variable_of(top_bit) == loss.name && top_bit.index == top;
  if (!loss.reaches_beyond)
    return !is_whole_word && strchr(loss.name, ':') && !is_placed_by_base(let, loss.name)
               ? "narrowed-field"
               : NULL;
  // An argument that is handed on to a base class may have '?' for the bits that are lost.
  return strchr(loss.name, ':') && is_placed_by_base(let, loss.name) ? "narrowed-field"
                                                                     : "overwritten-field";
}

static void report(const Lint *lint, const char *warning, const Override *let, Loss loss,
                   const Encoding *encoding) {
  // The variable of a template argument is named "Class:name".
  const char *name = strrchr(loss.name, ':') ? strrchr(loss.name, ':') + 1 : loss.name;
  diag_warning(warning, let->let_loc,
               "this overwrites %s of '%s' in Inst and leaves the rest, so '%s' is encoded without "
               "%s; correct the range of one of the two",
               code_bit_list(lint->arena, loss.lost, 0), name, encoding->instruction->name,
               loss.lost & (loss.lost - 1) ? "them" : "it");
  diag_note(record_loc(encoding->record), "'%s' is defined here", encoding->record->name);
}

typedef Vec(const Encoding *) EncodingVec;

// Reports a `let` that fills unset bits and runs on into constants, as into the end of an opcode.
static bool check_constants(const Lint *lint, const Override *let, EncodingVec users) {
  bool fills = false, loses_one = false;
  uint32_t first = 0;
  uint64_t mask = 0; // The constants that are lost, from bit `first` on.
  for (uint32_t at = 0; at < bits_width(let->discarded); at++) {
    BitKind before = bits_at(let->discarded, at).kind;
    if (before == BIT_SYMBOLIC || !is_changed(let, at))
      continue;
    first = mask ? first : at;
    loses_one |= before == BIT_ONE && bits_at(let->replacement, at).kind == BIT_SYMBOLIC;
    if (before == BIT_UNSET)
      fills = true;
    else if (at - first < 64)
      mask |= UINT64_C(1) << (at - first);
  }
  if (!fills || !mask || !users.count)
    return false;
  const Encoding *encoding = users.items[0];
  // Zeros are often only padding, and another constant is often meant to correct the first.
  diag_warning(loses_one ? "overwritten-field" : "narrowed-field", let->let_loc,
               "this reaches into %s of Inst, where an earlier 'let' had put a constant, so '%s' "
               "loses a part of its opcode; correct the range of one of the two",
               code_bit_list(lint->arena, mask, first), encoding->instruction->name);
  diag_note(record_loc(encoding->record), "'%s' is defined here", encoding->record->name);
  return true;
}

// Returns whether it reported the `let`.
static bool check_let(const Lint *lint, const Override *let, EncodingVec users) {
  const char *previous = NULL;
  for (uint32_t at = 0; at < bits_width(let->discarded); at++) {
    const char *name = variable_of(bits_at(let->discarded, at));
    if (!name || name == previous || !is_changed(let, at))
      continue;
    previous = name;
    Loss loss = measure_loss(let, name);
    for (uint32_t i = 0; loss.lost && loss.kept && i < users.count; i++) {
      const char *warning = judge(lint, let, loss, users.items[i]);
      if (warning) {
        report(lint, warning, let, loss, users.items[i]);
        return true;
      }
    }
  }
  return check_constants(lint, let, users);
}

static bool sets_inst_bits(const Override *let) {
  return let->replacement && text_equal(let->field, "Inst");
}

static void add_user(Arena *arena, const Map *users, const Record *record,
                     const Encoding *encoding) {
  const MapEntry *entry = map_find(users, map_key(record));
  if (entry)
    vec_push(arena, (EncodingVec *)entry->value.pointer, encoding);
}

void lint_overwritten_fields(Lint *lint) {
  OverrideVec lets = records_overrides(lint->target->records);
  Map users = {0}; // From a def or class with such a `let` to the encodings that have it.
  vec_each (const Override, let, lets)
    if (sets_inst_bits(let))
      map_insert(lint->arena, &users, map_key(let->record), NULL)->value.pointer =
          arena_new(lint->arena, EncodingVec);
  const Encodings *all = target_encodings(lint->target);
  vec_each (const EncodingSet, set, *all)
    vec_each (const Encoding, encoding, *set) {
      RecordList classes = record_classes(encoding->record);
      add_user(lint->arena, &users, encoding->record, encoding);
      vec_each (const Record *const, base, classes)
        add_user(lint->arena, &users, *base, encoding);
    }
  vec_each (const Override, let, lets)
    if (sets_inst_bits(let) && !map_find(&lint->reported, let->let_loc) &&
        check_let(lint, let, *(EncodingVec *)map_find(&users, map_key(let->record))->value.pointer))
      map_insert(lint->arena, &lint->reported, let->let_loc, NULL);
}
