#include "plan.h"

#include "ctblgen/support/text.h"

static void report_missing_operand(Arena *arena, const Encoding *encoding, const Field *field) {
  const Instruction *instruction = encoding->instruction;
  const Operands *operands = instruction->operands;
  Spelling spelling = {.word = field->name};
  vec_each (const Operand, operand, *operands)
    spelling_offer(&spelling, operand->name);
  for (uint32_t i = 0; i < operands->slot_count; i++)
    if (operands->slots[i].name)
      spelling_offer(&spelling, operands->slots[i].name);
  record_error(instruction->record,
               "the encoding of '%s' uses the field '%s', but there is no operand '$%s'%s",
               instruction->name, field->name, field->name, spelling_hint(arena, &spelling));
  if (field->loc)
    diag_note(field->loc, "'%s' is declared here; give it a value if it is not an operand",
              field->name);
}

// The slot that a field stands for, or -1 after an error.
static int field_slot(Arena *arena, const Encoding *encoding, const Field *field) {
  const Instruction *instruction = encoding->instruction;
  const Operands *operands = instruction->operands;
  int operand = operands_find(operands, field->name);
  int slot = operand >= 0 ? (int)operands->items[operand].first_slot
                          : operands_find_slot(operands, field->name, instruction->record);
  if (slot < 0) {
    report_missing_operand(arena, encoding, field);
  } else if (operands->slots[slot].is_not_encoded) {
    record_error(instruction->record,
                 "the encoding of '%s' uses the operand '$%s', which is marked as not encoded",
                 instruction->name, field->name);
    return -1;
  }
  return slot;
}

// Adds a move after those of the same field and of the fields declared before it. A record's fields
// lie in one array, in the order of their declarations.
static void insert_move(Planner *planner, Plan *plan, const Field *field, Move move) {
  const Field **fields = planner->fields.items;
  size_t at = plan->count++;
  for (; at && fields[at - 1] > field; at--) {
    fields[at] = fields[at - 1];
    plan->items[at] = plan->items[at - 1];
  }
  fields[at] = field;
  plan->items[at] = move;
}

TableEntry *plan_encoding(Planner *planner, const Encoding *encoding) {
  const Instruction *instruction = encoding->instruction;
  vec_reserve(planner->arena, &planner->fields, encoding->run_count);
  vec_reserve(planner->arena, &planner->draft,
              (sizeof(Plan) + encoding->run_count * sizeof(Move)) / sizeof(uint64_t));
  Plan *plan = (Plan *)planner->draft.items;
  *plan = (Plan){.post_encoder = record_text(instruction->record, "PostEncoderMethod")};
  for (uint32_t i = encoding->run_count; i--;) {
    const EncodingRun *run = &encoding->runs[i];
    // What is declared with `field` is not an operand.
    const Field *field = record_field(encoding->record, run->name);
    int slot = field && !field->may_be_open ? field_slot(planner->arena, encoding, field) : -1;
    if (slot < 0)
      continue;
    if (planner->is_wide || run->from + run->width <= 64)
      insert_move(planner, plan, field,
                  (Move){run->name, instruction->operands->slots[slot].encoder_method,
                         (uint32_t)slot, run->at, run->from, run->width});
    else
      record_error(encoding->record,
                   "the encoding of '%s' uses bit %u of '%s', but an operand has only 64 bits "
                   "unless an encoding is wider than that",
                   encoding->record->name, run->from + run->width - 1, run->name);
  }
  return table_insert(planner->arena, &planner->plans, plan,
                      sizeof *plan + plan->count * sizeof(Move), NULL);
}
