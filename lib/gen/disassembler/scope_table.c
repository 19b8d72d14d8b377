// Prints a tree as the byte code with scopes: a failed check goes on after the innermost OPC_Scope.
// Jumps are lengths in a variable number of bytes, so the tree is measured first.
#include "decoder.h"

enum { COMMENT_COLUMN = 45 };

typedef struct Printer {
  const Decoder *decoder;
  Out *out;
  TableUses *uses;
  uint32_t offset;       // Of the next byte.
  uint32_t line_offset;  // Of the first byte of the last line that had any.
  uint32_t offset_width; // How many columns an offset takes.
  uint32_t column;       // Of the line so far.
} Printer;

// The size of an operation on a field, without the value or values that follow it.
static uint32_t field_size(BitRange range) {
  return 2 + vbr_size(range.start);
}

static uint32_t measure_leaf(Printer *printer, const Node *node) {
  uint32_t size = decoder_measure_leaf(printer->decoder, node->candidate, printer->uses);
  for (uint32_t i = 0; i < node->count; i++)
    size += field_size(node->checks[i].range) + vbr_size(node->checks[i].value);
  return size;
}

// The size of a measured node and its alternatives. All but the last have a scope around them.
static uint32_t chain_size(const Node *node) {
  uint32_t size = 0;
  for (; node; node = node->otherwise)
    size += node->size + (node->otherwise ? 1 + vbr_size(node->size) : 0);
  return size;
}

// Sets the sizes below a node, and numbers the routines and predicates on the way.
static void measure(Printer *printer, Node *node) {
  for (; node; node = node->otherwise) {
    if (node->candidate) {
      node->size = measure_leaf(printer, node);
      continue;
    }
    node->size = field_size(node->range);
    for (uint32_t i = 0; i < node->count; i++) {
      measure(printer, node->branches[i].node);
      uint32_t size = chain_size(node->branches[i].node);
      node->size += vbr_size(node->branches[i].value) + size;
      if (node->count > 1)
        node->size += vbr_size(i + 1 < node->count ? size : 0);
    }
  }
}

// Starts a line of bytes with an operation such as "OPC_Scope", or with none.
static ALWAYS_INLINE void begin_line(Printer *printer, const char *operation) {
  printer->line_offset = printer->offset;
  printer->column = 2;
  out_text(printer->out, "  ");
  if (*operation) {
    out_text(printer->out, operation);
    out_text(printer->out, ", ");
    printer->column += (uint32_t)strlen(operation) + 2;
    printer->offset++;
  }
}

static void emit_byte(Printer *printer, uint32_t byte) {
  out_unsigned(printer->out, byte);
  out_text(printer->out, ", ");
  printer->column += decimal_width(byte) + 2;
  printer->offset++;
}

// Writes a number in LEB128.
static void emit_number(Printer *printer, uint64_t number) {
  for (; number > 127; number >>= 7)
    emit_byte(printer, number % 128 + 128);
  emit_byte(printer, (uint32_t)number);
}

// Starts the comment that ends the line, and returns where to write its text.
static Out *comment(Printer *printer, uint32_t depth) {
  Out *out = printer->out;
  if (printer->column > COMMENT_COLUMN) {
    out_char(out, '\n');
    printer->column = 0;
  }
  out_indent(out, MAX(COMMENT_COLUMN - printer->column, 1));
  out_text(out, "// ");
  out_indent(out, printer->offset_width - decimal_width(printer->line_offset));
  out_unsigned(out, printer->line_offset);
  out_char(out, ':');
  out_indent(out, depth + 1);
  printer->column = 0;
  return out;
}

static void emit_range(Out *out, const char *before, BitRange range) {
  if (range.width == 1)
    out_printf(out, "%sInst[%u]", before, range.start);
  else
    out_printf(out, "%sInst[%u:%u]", before, range.start + range.width - 1, range.start);
}

static void emit_field(Printer *printer, BitRange range) {
  emit_number(printer, range.start);
  emit_byte(printer, range.width & UINT8_MAX);
}

static void emit_check(Printer *printer, BitRange range, uint64_t value, uint32_t depth) {
  begin_line(printer, "OPC_CheckField");
  emit_field(printer, range);
  emit_number(printer, value);
  emit_range(comment(printer, depth), "check ", range);
  out_printf(printer->out, " == 0x%llx\n", (unsigned long long)value);
}

static void emit_leaf(Printer *printer, const Node *node, uint32_t depth) {
  const Candidate *candidate = node->candidate;
  if (candidate->predicate != NO_PREDICATE) {
    uint32_t predicate = printer->uses->predicates.numbers[candidate->predicate] - 1;
    begin_line(printer, "OPC_CheckPredicate");
    emit_number(printer, predicate);
    out_printf(comment(printer, depth), "check predicate %u\n", predicate);
  }
  for (uint32_t i = node->count; i--;)
    emit_check(printer, node->checks[i].range, node->checks[i].value, depth);
  if (candidate->has_soft_fail) {
    unsigned long long zeros = candidate->soft_zeros, ones = candidate->soft_ones;
    begin_line(printer, "OPC_SoftFail");
    emit_number(printer, zeros);
    emit_number(printer, ones);
    out_printf(comment(printer, depth), "softfail pos=0x%08llx neg=0x%08llx\n", zeros, ones);
  }
  uint32_t routine = printer->uses->routines.numbers[candidate->routine] - 1;
  begin_line(printer, "OPC_Decode");
  emit_number(printer, candidate->opcode);
  emit_number(printer, routine);
  out_text(comment(printer, depth), "decode to ");
  decoder_emit_name(printer->decoder, candidate->encoding);
  out_printf(printer->out, " using decoder %u\n", routine);
}

static void emit_chain(Printer *printer, const Node *node, uint32_t depth);

static void emit_switch(Printer *printer, const Node *node, uint32_t depth) {
  begin_line(printer, "OPC_SwitchField");
  emit_field(printer, node->range);
  emit_range(comment(printer, depth), "switch ", node->range);
  out_text(printer->out, " {\n");
  for (uint32_t i = 0; i < node->count; i++) {
    const FieldCase *branch = &node->branches[i];
    begin_line(printer, "");
    emit_number(printer, branch->value);
    // A length of zero marks the last case.
    emit_number(printer, i + 1 < node->count ? chain_size(branch->node) : 0);
    out_printf(comment(printer, depth), "case 0x%llx: {\n", (unsigned long long)branch->value);
    emit_chain(printer, branch->node, depth + 1);
    out_text(comment(printer, depth), "}\n");
  }
  emit_range(comment(printer, depth), "} // switch ", node->range);
  out_char(printer->out, '\n');
}

static void emit_node(Printer *printer, const Node *node, uint32_t depth) {
  if (node->candidate) {
    emit_leaf(printer, node, depth);
  } else if (node->count > 1) {
    emit_switch(printer, node, depth);
  } else {
    emit_check(printer, node->range, node->branches->value, depth);
    emit_chain(printer, node->branches->node, depth);
  }
}

static void emit_chain(Printer *printer, const Node *node, uint32_t depth) {
  if (!node->otherwise) {
    emit_node(printer, node, depth);
    return;
  }
  for (const char *opening = "try {\n"; node; node = node->otherwise, opening = "} else try {\n") {
    if (node->otherwise) {
      begin_line(printer, "OPC_Scope");
      emit_number(printer, node->size);
    }
    out_text(comment(printer, depth), opening);
    emit_node(printer, node, depth + 1);
  }
  out_text(comment(printer, depth), "}\n");
}

void scope_emit_table(const Decoder *decoder, const DecoderTable *table, TableUses *uses) {
  Job *job = decoder->job;
  Printer printer = {.decoder = decoder, .out = job->out, .uses = uses};
  bool states_width = decoder->options->specializes_by_width;
  measure(&printer, table->root);
  uint32_t size = chain_size(table->root) + (states_width ? vbr_size(table->width) : 0);
  printer.offset_width = decimal_width(size);
  out_printf(job->out, "static const uint8_t DecoderTable%s%u[%u] = {\n", table->name, table->width,
             size);
  if (states_width) {
    begin_line(&printer, "");
    emit_number(&printer, table->width);
    out_printf(comment(&printer, 0), "BitWidth %u\n", table->width);
  }
  emit_chain(&printer, table->root, 0);
  out_text(job->out, "};\n");
}
