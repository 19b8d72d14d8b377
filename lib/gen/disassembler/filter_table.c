// Prints a tree as a table of filters, the byte code that LLVM used before it had scopes. A test
// extracts its field and compares it with each value in turn, and whatever can fail says where to
// go on. With ADD = 01______ and a more general MOV = 0_______ that is tried after it:
//
//   /* 0 */   MCD::OPC_ExtractField, 7, 1,  // Inst{7} ...
//   /* 3 */   MCD::OPC_FilterValue, 0, 13, 0, 0, // Skip to: 21
//   /* 8 */   MCD::OPC_CheckField, 6, 1, 1, 3, 0, 0, // Skip to: 18
//   /* 15 */  MCD::OPC_Decode, 40, 0, // Opcode: ADD
//   /* 18 */  MCD::OPC_Decode, 41, 1, // Opcode: MOV
//   /* 21 */  MCD::OPC_Fail,
//
// Jumps go forward, so the tree is measured first.
#include "decoder.h"

#include "ctblgen/support/text.h"

enum { OPERATION_COLUMN = 12 };

// Where a failed check goes when no candidate is left to try.
#define GIVE_UP UINT32_MAX

typedef struct Printer {
  const Decoder *decoder;
  const DecoderTable *table;
  const Release *release;
  Out *out;
  TableUses *uses;
  Map commented;      // From an instruction to its last candidate, if the table has several.
  uint32_t jump_size; // In bytes.
  uint32_t offset;    // Of the next byte.
  uint32_t end;       // The offset of the final OPC_Fail.
} Printer;

// The bytes of a jump. One that would only reach OPC_Fail is an OrFail operation, if there are any.
static uint32_t jump_size(const Printer *printer, bool gives_up) {
  return gives_up && printer->release->decoder_has_or_fail ? 0 : printer->jump_size;
}

// The size of an operation and the field that it names.
static uint32_t field_size(const Printer *printer, BitRange range) {
  return 2 + (printer->release->decoder_field_start_is_byte ? 1 : vbr_size(range.start));
}

static uint32_t measure_leaf(Printer *printer, const Node *node, bool gives_up) {
  const Candidate *candidate = node->candidate;
  uint32_t jump = jump_size(printer, gives_up);
  uint32_t size = decoder_measure_leaf(printer->decoder, candidate, printer->uses);
  if (candidate->predicate != NO_PREDICATE)
    size += jump;
  for (uint32_t i = 0; i < node->count; i++)
    size += field_size(printer, node->checks[i].range) + vbr_size(node->checks[i].value) + jump;
  printer->uses->has_try_decode |= candidate->may_decline;
  return candidate->may_decline ? size + jump : size;
}

// Sets the sizes of a node and its alternatives, and gives their sum. `is_last_chance` says that
// nothing is tried after them.
static uint32_t measure(Printer *printer, Node *node, bool is_last_chance) {
  uint32_t total = 0;
  for (; node; node = node->otherwise) {
    bool gives_up = is_last_chance && !node->otherwise;
    if (node->candidate)
      node->size = measure_leaf(printer, node, gives_up);
    else
      node->size = node->count ? field_size(printer, node->range) : 0;
    for (uint32_t i = 0; !node->candidate && i < node->count; i++)
      node->size += 1 + vbr_size(node->branches[i].value) +
                    jump_size(printer, gives_up && i + 1 == node->count) +
                    measure(printer, node->branches[i].node, gives_up);
    total += node->size;
  }
  return total;
}

static uint32_t chain_size(const Node *node) {
  uint32_t size = 0;
  for (; node; node = node->otherwise)
    size += node->size;
  return size;
}

// Starts a line with an operation, or with its OrFail form if it has no jump to `on_failure`.
static void begin_line(Printer *printer, const char *operation, uint32_t on_failure) {
  Out *out = printer->out;
  out_text(out, "/* ");
  out_unsigned(out, printer->offset);
  out_text(out, " */");
  int used = (int)(strlen("/*  */") + decimal_width(printer->offset));
  out_indent(out, (size_t)MAX(OPERATION_COLUMN - used, 1));
  out_text(out, "  MCD::OPC_");
  out_text(out, operation);
  if (!jump_size(printer, on_failure == GIVE_UP))
    out_text(out, "OrFail");
  out_text(out, ", ");
  printer->offset++;
}

static void emit_byte(Printer *printer, uint32_t byte) {
  out_unsigned(printer->out, byte & UINT8_MAX);
  out_text(printer->out, ", ");
  printer->offset++;
}

// Writes a number in LEB128.
static void emit_number(Printer *printer, uint64_t number) {
  for (; number > 127; number >>= 7)
    emit_byte(printer, number % 128 + 128);
  emit_byte(printer, (uint32_t)number);
}

static void emit_field(Printer *printer, BitRange range) {
  if (printer->release->decoder_field_start_is_byte)
    emit_byte(printer, range.start);
  else
    emit_number(printer, range.start);
  emit_byte(printer, range.width);
}

// Writes the distance to an offset, and gives that offset; or 0 if the operation has no jump.
static uint32_t emit_jump(Printer *printer, uint32_t to) {
  uint32_t size = jump_size(printer, to == GIVE_UP);
  if (!size)
    return 0;
  to = MIN(to, printer->end);
  uint32_t distance = to - printer->offset - size;
  if (distance >> 8 * size)
    diag_fatal(NO_LOC, "DecoderTable%s%u is too large for jumps of %u bits; %s",
               printer->table->name, printer->table->width, 8 * size,
               size == 2 ? "use -large-decoder-table" : "split it with DecoderNamespace");
  for (uint32_t i = 0; i < size; i++)
    emit_byte(printer, distance >> 8 * i);
  return to;
}

static void end_with_jump(Printer *printer, uint32_t to) {
  to = emit_jump(printer, to);
  if (to) {
    out_text(printer->out, "// Skip to: ");
    out_unsigned(printer->out, to);
  }
  out_char(printer->out, '\n');
}

// Writes one mask of SoftFail, with its value beside it if it takes several bytes.
static void emit_commented_mask(Printer *printer, uint64_t mask, const char *after) {
  uint64_t shown = mask;
  if (printer->release->decoder_mask_comments_overflow) {
    shown = 0;
    for (unsigned shift = 0; shift < 64; shift += 7)
      shown += (uint64_t)(int32_t)((uint32_t)(mask >> shift & 127) << shift % 32);
  }
  printer->offset += vbr_size(mask);
  for (; mask > 127; mask >>= 7)
    out_printf(printer->out, "%u, ", (unsigned)(mask % 128 + 128));
  out_unsigned(printer->out, mask);
  if (shown > 127)
    out_printf(printer->out, " /* 0x%llx */", (unsigned long long)shown);
  out_text(printer->out, after);
}

static void emit_soft_fail(Printer *printer, const Candidate *candidate) {
  begin_line(printer, "SoftFail", 0);
  if (!printer->release->decoder_comments_are_verbose) {
    emit_commented_mask(printer, candidate->soft_zeros, ", ");
    emit_commented_mask(printer, candidate->soft_ones, ",\n");
    return;
  }
  emit_number(printer, candidate->soft_zeros);
  emit_number(printer, candidate->soft_ones);
  out_printf(printer->out, "// +ve mask: 0x%llx, -ve mask: 0x%llx\n",
             (unsigned long long)candidate->soft_zeros, (unsigned long long)candidate->soft_ones);
}

// The encoding that the comment on a leaf names. llvm-tblgen finds it from the opcode alone, so all
// the leaves of an instruction name the same one.
static const Encoding *commented_encoding(const Printer *printer, const Candidate *candidate) {
  const Instruction *instruction = candidate->encoding->instruction;
  if (printer->release->decoder_opcodes_count_encodings) {
    const Encodings *all = target_encodings(printer->decoder->job->target);
    const EncodingSet *set = &all->items[instruction->index - all->first_opcode];
    return set->count ? set->items : candidate->encoding;
  }
  const MapEntry *last = map_find(&printer->commented, map_key(instruction));
  return last ? last->value.constant : candidate->encoding;
}

static void emit_decode(Printer *printer, const Candidate *candidate, uint32_t on_failure) {
  Out *out = printer->out;
  uint32_t routine = printer->uses->routines.numbers[candidate->routine] - 1;
  bool is_verbose = printer->release->decoder_comments_are_verbose;
  begin_line(printer, candidate->may_decline ? "TryDecode" : "Decode",
             candidate->may_decline ? on_failure : 0);
  emit_number(printer, candidate->opcode);
  emit_number(printer, routine);
  uint32_t to = candidate->may_decline ? emit_jump(printer, on_failure) : 0;
  if (to || !candidate->may_decline) {
    out_text(out, "// Opcode: ");
    decoder_emit_name(printer->decoder, commented_encoding(printer, candidate));
    if (is_verbose)
      out_printf(out, ", DecodeIdx: %u", routine);
    if (to)
      out_printf(out, is_verbose ? ", Skip to: %u" : ", skip to: %u", to);
  }
  out_char(out, '\n');
}

static void emit_leaf(Printer *printer, const Node *node, uint32_t on_failure) {
  const Candidate *candidate = node->candidate;
  if (candidate->predicate != NO_PREDICATE) {
    begin_line(printer, "CheckPredicate", on_failure);
    emit_number(printer, printer->uses->predicates.numbers[candidate->predicate] - 1);
    end_with_jump(printer, on_failure);
  }
  for (uint32_t i = node->count; i--;) {
    begin_line(printer, "CheckField", on_failure);
    emit_field(printer, node->checks[i].range);
    emit_number(printer, node->checks[i].value);
    end_with_jump(printer, on_failure);
  }
  if (candidate->has_soft_fail)
    emit_soft_fail(printer, candidate);
  emit_decode(printer, candidate, on_failure);
}

static void emit_chain(Printer *printer, const Node *node, uint32_t on_failure);

static void emit_test(Printer *printer, const Node *node, uint32_t on_failure) {
  BitRange shown = {node->range.start, node->range.width & UINT8_MAX};
  if (printer->release->decoder_field_start_is_byte)
    shown.start &= UINT8_MAX;
  begin_line(printer, "ExtractField", 0);
  emit_field(printer, node->range);
  if (shown.width > 1)
    out_printf(printer->out, " // Inst{%u-%u} ...\n", shown.start + shown.width - 1, shown.start);
  else
    out_printf(printer->out, " // Inst{%u} ...\n", shown.start);
  for (uint32_t i = 0; i < node->count; i++) {
    const FieldCase *branch = &node->branches[i];
    uint32_t next = on_failure;
    if (i + 1 < node->count)
      next = printer->offset + 1 + vbr_size(branch->value) + printer->jump_size +
             chain_size(branch->node);
    begin_line(printer, "FilterValue", next);
    emit_number(printer, branch->value);
    end_with_jump(printer, next);
    emit_chain(printer, branch->node, on_failure);
  }
}

// A conflict leaves a node with nothing in it, which takes no bytes.
static void emit_chain(Printer *printer, const Node *node, uint32_t on_failure) {
  for (; node; node = node->otherwise) {
    uint32_t next = node->otherwise ? printer->offset + node->size : on_failure;
    if (node->candidate)
      emit_leaf(printer, node, next);
    else if (node->count)
      emit_test(printer, node, next);
  }
}

void filter_emit_table(const Decoder *decoder, const DecoderTable *table, TableUses *uses) {
  Job *job = decoder->job;
  bool has_short_jumps = job->release->decoder_has_short_jumps && !decoder->options->has_long_jumps;
  Printer printer = {.decoder = decoder,
                     .table = table,
                     .release = job->release,
                     .out = job->out,
                     .uses = uses,
                     .jump_size = has_short_jumps ? 2 : 3};
  vec_each (const Candidate *, candidate, table->candidates)
    if ((*candidate)->is_additional)
      map_insert(job->arena, &printer.commented, map_key((*candidate)->encoding->instruction), NULL)
          ->value.constant = (*candidate)->encoding;
  printer.end = measure(&printer, table->root, true);
  out_printf(job->out, "static const uint8_t DecoderTable%s%u[] = {\n", table->name, table->width);
  emit_chain(&printer, table->root, GIVE_UP);
  const char *position = text_format(job->arena, "/* %u */ ", printer.end);
  out_printf(job->out, "%-*s  MCD::OPC_Fail,\n  0\n};\n\n", OPERATION_COLUMN, position);
}
