// Tables with a row for each distinct shape of operand list, and the switches that pick a row.
#include "instr_info.h"

SharedRows instr_rows_by_operands(const InstrInfo *info, InstructionFlags flag, RowKey *make_key,
                                  void *context) {
  SharedRows rows = {0};
  if (!(info->used_flags & flag))
    return rows;
  Table keys = {0};
  Out key = {.arena = info->arena};
  // By operand list, its row plus one.
  uint32_t *known = arena_array(info->arena, uint32_t, info->instructions->operand_list_count);
  vec_each (const Instruction, instruction, *info->instructions) {
    if (!(instruction->flags & flag))
      continue;
    uint32_t *row = &known[instruction->operands->id];
    if (!*row) {
      key.length = 0;
      make_key(&key, instruction->operands, context);
      *row = table_number(info->arena, &keys, out_string(&key), key.length) + 1;
    }
    if (*row > rows.count)
      vec_push(info->arena, &rows, (SharedRow){vec_last(keys.entries).key, key.length, {0}});
    vec_push(info->arena, &rows.items[*row - 1].members, instruction->index);
  }
  return rows;
}

void instr_emit_row_cases(const InstrInfo *info, SharedRows rows, const char *name_space,
                          const char *table, const char *column) {
  for (uint32_t row = 0; row < rows.count; row++) {
    vec_each (uint32_t, member, rows.items[row].members)
      out_printf(info->out, "  case %s::%s:\n", name_space, instr_opcode_name(info, *member));
    out_printf(info->out, "    return %s[%u][%s];\n", table, row, column);
  }
}
