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

void lint_overridden_registers(Lint *lint) {
  const Records *records = lint->target->records;
  if (!records_know(records, RECORDS_OVERRIDES))
    return;
  const Instructions *instructions = target_instructions(lint->target);
  OverrideVec overrides = records_overrides(records);
  vec_each (const Override, override, overrides) {
    const Instruction *instruction = instruction_find(instructions, override->record);
    bool is_uses = text_equal(override->field, "Uses");
    if (!instruction || (!is_uses && !text_equal(override->field, "Defs")))
      continue;
    RecordList kept = is_uses ? instruction->implicit_uses : instruction->implicit_defs;
    RecordVec lost = {0};
    vec_each (const Value *const, item, *value_list(override->discarded))
      if (value_record(*item) && !is_accounted_for(value_record(*item), kept))
        vec_push(lint->arena, &lost, value_record(*item));
    // An empty list can only be meant to discard.
    if (!kept.count || !lost.count || !lint_is_news(lint, override->record))
      continue;
    record_warning("overridden-registers", override->record,
                   "an outer 'let %s' discards %s, so %s is not known to %s; list it there too",
                   override->field, lint_names(lint, record_list_of(lost)), instruction->name,
                   is_uses ? "read it and may be moved past a write"
                           : "write it and may clobber a live value");
    diag_note(override->let_loc, "this replaces the list rather than adding to it");
  }
}
