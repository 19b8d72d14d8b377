// overridden-registers: an outer `let Uses` or `let Defs` replaces the list that an instruction's
// classes gave it, rather than adding to it.
#include "ctblgen/support/text.h"
#include "patterns.h"

// Whether `whole` is the register `part` or has it among its subregisters.
static bool contains_register(const Record *whole, const Record *part, uint32_t depth) {
  enum { DEEPEST = 16 }; // Subregisters may form a cycle, which another check reports.
  if (whole == part)
    return true;
  const List *parts = value_list(record_find(whole, "SubRegs"));
  for (uint32_t i = 0; parts && depth < DEEPEST && i < parts->count; i++)
    if (value_record(parts->items[i]) &&
        contains_register(value_record(parts->items[i]), part, depth + 1))
      return true;
  return false;
}

// A wider or a narrower register in the new list shows that the author had this one in mind.
static bool is_accounted_for(const Record *reg, RecordList kept) {
  vec_each (const Record *const, other, kept)
    if (contains_register(*other, reg, 0) || contains_register(reg, *other, 0))
      return true;
  return false;
}

// A register that this many separate defs lose is a marker which the back end does not need.
enum { LOSSES_OF_A_HABIT = 16 };

typedef struct Loss {
  const Override *override;
  const Instruction *instruction;
  RecordVec registers;
} Loss;

// The instruction that a `let` stands around, or the first of a class that it stands around.
static const Instruction *find_affected(const Instructions *all, const Record *record) {
  if (!record->is_class)
    return instruction_find(all, record);
  vec_each (const Instruction, instruction, *all)
    if (record_derives(instruction->record, record))
      return instruction;
  return NULL;
}

static Loss find_loss(const Lint *lint, const Override *override) {
  Loss loss = {override};
  bool is_uses = text_equal(override->field, "Uses");
  if (is_uses || text_equal(override->field, "Defs"))
    loss.instruction = find_affected(target_instructions(lint->target), override->record);
  if (!loss.instruction)
    return loss;
  RecordList kept = is_uses ? loss.instruction->implicit_uses : loss.instruction->implicit_defs;
  // An empty list can only be meant to discard.
  vec_each (const Value *const, item, *value_list(override->discarded))
    if (kept.count && value_record(*item) && !is_accounted_for(value_record(*item), kept))
      vec_push(lint->arena, &loss.registers, value_record(*item));
  return loss;
}

void lint_overridden_registers(Lint *lint) {
  const Records *records = lint->target->records;
  if (!records_know(records, RECORDS_OVERRIDES))
    return;
  Vec(Loss) losses = {0};
  Map counts = {0}; // From a register to how many losses start with it.
  OverrideVec overrides = records_overrides(records);
  vec_each (const Override, override, overrides) {
    Loss loss = find_loss(lint, override);
    if (!loss.registers.count || !lint_is_news(lint, loss.instruction->record))
      continue;
    vec_push(lint->arena, &losses, loss);
    map_insert(lint->arena, &counts, map_key(loss.registers.items[0]), NULL)->value.number++;
  }
  vec_each (const Loss, loss, losses) {
    if (map_find(&counts, map_key(loss->registers.items[0]))->value.number >= LOSSES_OF_A_HABIT)
      continue;
    const Override *override = loss->override;
    bool is_uses = text_equal(override->field, "Uses");
    record_warning("overridden-registers", loss->instruction->record,
                   "an outer 'let %s' discards %s, so %s is not known to %s; list it there too",
                   override->field, lint_names(lint, record_list_of(loss->registers)),
                   loss->instruction->name,
                   is_uses ? "read it and may be moved past a write"
                           : "write it and may clobber a live value");
    diag_note(override->let_loc, "this replaces the list rather than adding to it");
  }
}
