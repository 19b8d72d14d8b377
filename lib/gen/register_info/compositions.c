// The functions that compose subregister indices with each other and with lane masks.
#include "ctblgen/gen/c_types.h"
#include "ctblgen/support/text.h"
#include "printer.h"

// Pairs that do not compose may have any entry, so indices that never disagree share a row.
typedef struct Rows {
  Vec(uint16_t *) all; // Each by the second index.
  uint32_t *row_of;    // By the first index.
} Rows;

static bool fits_row(ShortVec composed, const uint16_t *row) {
  for (uint32_t i = 0; i < composed.count; i++)
    if (composed.items[i] && row[i] && composed.items[i] != row[i])
      return false;
  return true;
}

static Rows share_rows(const Printer *printer) {
  uint32_t limit = printer->index_count + 1;
  Rows rows = {.row_of = arena_array(printer->arena, uint32_t, limit)};
  for (uint32_t index = 1; index < limit; index++) {
    ShortVec composed = printer->indices[index].composed;
    uint32_t row = 0;
    while (row < rows.all.count && !fits_row(composed, rows.all.items[row]))
      row++;
    if (row == rows.all.count)
      vec_push(printer->arena, &rows.all, arena_array(printer->arena, uint16_t, limit));
    for (uint32_t i = 0; i < composed.count; i++)
      rows.all.items[row][i] |= composed.items[i];
    rows.row_of[index] = row;
  }
  return rows;
}

// The text of each index as an entry of a row.
static const Piece *make_entries(const Printer *printer) {
  Piece *entries = arena_array(printer->arena, Piece, printer->index_count + 1);
  entries[0] = piece_of("0, ");
  for (uint32_t number = 1; number <= printer->index_count; number++) {
    const SubRegIndex *index = &printer->indices[number];
    entries[number] = piece_of(text_format(
        printer->arena, "%s, ", qualify_name(printer->arena, index->name_space, index->name)));
  }
  return entries;
}

static void emit_row(const Printer *printer, const Piece *entries, const uint16_t *row) {
  out_text(printer->out, "    { ");
  for (uint32_t index = 1; index <= printer->index_count; index++)
    out_piece(printer->out, entries[row[index]]);
  out_text(printer->out, "},\n");
}

static void emit_forward(Printer *printer, const Rows *rows, const Piece *entries) {
  template_set_flag(&printer->template, "HasRowMap", rows->all.count > 1);
  template_set_number(&printer->template, "RowCount", rows->all.count);
  emit(printer,
       "unsigned @Class@::composeSubRegIndicesImpl(unsigned IdxA, unsigned IdxB) const {\n");
  if (rows->all.count > 1) {
    out_printf(printer->out, "  static const %s RowMap[%u] = {\n    ",
               smallest_unsigned_type(rows->all.count), printer->index_count);
    for (uint32_t index = 1; index <= printer->index_count; index++)
      out_printf(printer->out, "%u, ", rows->row_of[index]);
    emit(printer, "\n  };\n");
  }
  emit(printer, "  static const @IndexType@ Rows[@RowCount@][@IndexCount@] = {\n");
  vec_each (uint16_t *const, row, rows->all)
    emit_row(printer, entries, *row);
  emit(printer, "  };\n"
                "\n"
                "  --IdxA; assert(IdxA < @IndexCount@); (void) IdxA;\n"
                "  --IdxB; assert(IdxB < @IndexCount@);\n"
                "@if HasRowMap\n"
                "  return Rows[RowMap[IdxA]][IdxB];\n"
                "@else\n"
                "  return Rows[0][IdxB];\n"
                "@end\n"
                "}\n"
                "\n");
}

// Gives, for an index and a result, the lowest second index that the shared row composes to it.
static void emit_reverse(Printer *printer, const Rows *rows, const Piece *entries) {
  emit(printer,
       "unsigned @Class@::reverseComposeSubRegIndicesImpl(unsigned IdxA, unsigned IdxB) const {\n"
       "  static const @IndexType@ Table[@IndexCount@][@IndexCount@] = {\n");
  uint32_t count = printer->index_count;
  uint16_t *inverse = arena_array(printer->arena, uint16_t, count + 1);
  for (uint32_t index = 1; index <= count; index++) {
    const uint16_t *row = rows->all.items[rows->row_of[index]];
    memset(inverse, 0, (count + 1) * sizeof *inverse);
    for (uint32_t second = count; second > 0; second--)
      inverse[row[second]] = (uint16_t)second;
    emit_row(printer, entries, inverse);
  }
  emit(printer, "  };\n"
                "\n"
                "  --IdxA; assert(IdxA < @IndexCount@);\n"
                "  --IdxB; assert(IdxB < @IndexCount@);\n"
                "  return Table[IdxA][IdxB];\n"
                "  }\n"
                "\n");
}

static const char lane_functions[] =
    "LaneBitmask @Class@::composeSubRegIndexLaneMaskImpl(unsigned IdxA, LaneBitmask LaneMask) "
    "const {\n"
    "  --IdxA; assert(IdxA < @IndexCount@ && \"Subregister index out of bounds\");\n"
    "  LaneBitmask Result;\n"
    "  for (const MaskRolOp *Ops =\n"
    "       &LaneMaskComposeSequences[CompositeSequences[IdxA]];\n"
    "       Ops->Mask.any(); ++Ops) {\n"
    "    LaneBitmask::Type M = LaneMask.getAsInteger() & Ops->Mask.getAsInteger();\n"
    "    if (unsigned S = Ops->RotateLeft)\n"
    "      Result |= LaneBitmask((M << S) | (M >> (LaneBitmask::BitWidth - S)));\n"
    "    else\n"
    "      Result |= LaneBitmask(M);\n"
    "  }\n"
    "  return Result;\n"
    "}\n"
    "\n"
    "LaneBitmask @Class@::reverseComposeSubRegIndexLaneMaskImpl(unsigned IdxA,  LaneBitmask "
    "LaneMask) const {\n"
    "  LaneMask &= getSubRegIndexLaneMask(IdxA);\n"
    "  --IdxA; assert(IdxA < @IndexCount@ && \"Subregister index out of bounds\");\n"
    "  LaneBitmask Result;\n"
    "  for (const MaskRolOp *Ops =\n"
    "       &LaneMaskComposeSequences[CompositeSequences[IdxA]];\n"
    "       Ops->Mask.any(); ++Ops) {\n"
    "    LaneBitmask::Type M = LaneMask.getAsInteger();\n"
    "    if (unsigned S = Ops->RotateLeft)\n"
    "      Result |= LaneBitmask((M >> S) | (M << (LaneBitmask::BitWidth - S)));\n"
    "    else\n"
    "      Result |= LaneBitmask(M);\n"
    "  }\n"
    "  return Result;\n"
    "}\n"
    "\n";

// Writes each distinct list of moves once, and returns where each index's list starts.
static const uint32_t *emit_moves(Printer *printer, uint32_t *last_start) {
  Out *out = printer->out;
  uint32_t *starts = arena_array(printer->arena, uint32_t, printer->index_count + 1);
  Table distinct = {0};
  uint32_t size = 0;
  for (uint32_t index = 1; index <= printer->index_count; index++) {
    LaneMoveVec moves = printer->lanes->moves[index];
    bool added;
    TableEntry *entry = table_insert(printer->arena, &distinct, moves.items,
                                     moves.count * sizeof *moves.items, &added);
    if (added) {
      if (size)
        out_printf(out, ",   // Sequence %u\n", *last_start);
      entry->value.number = *last_start = size;
      size += moves.count + 1;
      out_indent(out, 4);
      vec_each (const LaneMove, move, moves) {
        out_text(out, "{ ");
        reginfo_emit_lane_mask(out, move->mask);
        out_printf(out, ", %2u }, ", (unsigned)move->rotation);
      }
      out_text(out, "{ LaneBitmask::getNone(), 0 }");
    }
    starts[index] = (uint32_t)entry->value.number;
  }
  out_printf(out, "  // Sequence %u\n", *last_start);
  return starts;
}

static void emit_lane_composition(Printer *printer) {
  Out *out = printer->out;
  out_text(out, "  struct MaskRolOp {\n"
                "    LaneBitmask Mask;\n"
                "    uint8_t  RotateLeft;\n"
                "  };\n"
                "  static const MaskRolOp LaneMaskComposeSequences[] = {\n");
  uint32_t last_start = 0;
  const uint32_t *starts = emit_moves(printer, &last_start);
  out_printf(out, "  };\n  static const %s CompositeSequences[] = {\n",
             smallest_unsigned_type(last_start));
  for (uint32_t index = 1; index <= printer->index_count; index++)
    out_printf(out, "    %u%s // to %s\n", starts[index], index < printer->index_count ? "," : "",
               printer->indices[index].name);
  out_text(out, "  };\n\n");
  emit(printer, lane_functions);
}

void reginfo_emit_compositions(Printer *printer) {
  Rows rows = share_rows(printer);
  const Piece *entries = make_entries(printer);
  template_set(&printer->template, "IndexType", smallest_unsigned_type(printer->index_count + 1));
  emit_forward(printer, &rows, entries);
  if (printer->release->has_reverse_composition)
    emit_reverse(printer, &rows, entries);
  emit_lane_composition(printer);
}
