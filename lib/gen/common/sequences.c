// A sequence that is the tail of another shares its storage: "ADD" is found inside "FADD". Sorting
// by reversed elements ("DDA", "DDAF") puts a tail directly before the sequences that end with it.
#include "ctblgen/gen/sequences.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/support/hash.h"
#include "ctblgen/support/sort.h"

enum { WORD = sizeof(uint64_t) };

uint32_t sequences_add(SequenceTable *table, const void *elements, size_t count) {
  size_t size = count * table->element_size;
  const void *copy = size ? arena_copy(table->arena, elements, size) : "";
  vec_push(table->arena, &table->sequences, (Sequence){copy, (uint32_t)size, 0});
  return table->sequences.count - 1;
}

uint32_t sequences_add_text(SequenceTable *table, const char *text) {
  Sequence sequence = {(const unsigned char *)text, (uint32_t)strlen(text), 0};
  vec_push(table->arena, &table->sequences, sequence);
  return table->sequences.count - 1;
}

// Keys each item by the word that ends `depth` bytes before the end of its sequence. On a
// little-endian machine such a word already has its last element in the highest place. The tie
// is how many of the word's bytes the sequence has.
static void load_keys(const SequenceTable *table, SortKey *items, size_t count, uint32_t depth) {
  _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "keys are loaded as words");
  unsigned element_bits = MIN(table->element_size, WORD) * 8;
  uint64_t signs = table->is_signed ? UINT64_MAX / low_mask(element_bits) << (element_bits - 1) : 0;
  for (SortKey *item = items; item < items + count; item++) {
    const Sequence *sequence = &table->sequences.items[item->index];
    uint32_t left = sequence->size - depth;
    item->tie = MIN(left, WORD);
    if (left >= WORD) {
      item->key = load64(sequence->bytes + left - WORD) ^ signs;
      continue;
    }
    item->key = 0;
    for (uint32_t i = 0; i < left; i++)
      item->key = item->key >> 8 | (uint64_t)sequence->bytes[i] << 56;
    item->key ^= signs & ~low_mask((WORD - left) * 8);
  }
}

// Sorts sequences whose last `depth` bytes are the same.
static void sort_tails(const SequenceTable *table, SortKey *items, SortKey *spare, size_t count,
                       uint32_t depth) {
  load_keys(table, items, count, depth);
  sort_by_key(items, spare, count);
  for (size_t first = 0, end; first < count; first = end) {
    for (end = first + 1; end < count && !sort_key_less(items[first], items[end]); end++)
      ;
    if (end - first > 1 && items[first].tie == WORD)
      sort_tails(table, items + first, spare, end - first, depth + WORD);
  }
}

static bool is_tail(const Sequence *tail, const Sequence *whole) {
  return tail->size <= whole->size &&
         memcmp(tail->bytes, whole->bytes + whole->size - tail->size, tail->size) == 0;
}

void sequences_lay_out(SequenceTable *table) {
  uint32_t count = table->sequences.count;
  Sequence *sequences = table->sequences.items;
  SortKey *items = arena_raw(table->arena, (count + count / 2) * sizeof *items);
  for (uint32_t i = 0; i < count; i++)
    items[i].index = i;
  sort_tails(table, items, items + count, count, 0);

  for (uint32_t i = 0, waiting = 0; i < count; i++) {
    const Sequence *row = &sequences[items[i].index];
    if (i + 1 < count && is_tail(row, &sequences[items[i + 1].index]))
      continue;
    vec_push(table->arena, &table->rows, items[i].index);
    table->size += row->size / table->element_size;
    for (; waiting <= i; waiting++) {
      Sequence *tail = &sequences[items[waiting].index];
      tail->offset = table->size - tail->size / table->element_size;
    }
    table->size += table->terminator != NULL;
  }
}

void sequences_emit(Out *out, const Job *job, const SequenceTable *table, ElementPrinter *print,
                    const void *context) {
  vec_each (const uint32_t, handle, table->rows) {
    const Sequence *row = &table->sequences.items[*handle];
    out_printf(out, "  /* %u */ ", row->offset);
    for (uint32_t at = 0; at < row->size; at += table->element_size) {
      print(out, row->bytes + at, context);
      out_text(out, ", ");
    }
    if (table->terminator) {
      print(out, table->terminator, context);
      out_char(out, ',');
    }
    out_char(out, '\n');
  }
  if (!table->size && job->release->pads_empty_sequence_table) {
    out_text(out, "  /* dummy */ ");
    print(out, arena_alloc(table->arena, table->element_size), context);
    out_char(out, '\n');
  }
}

static void emit_character(Out *out, const void *element, const void *context) {
  (void)context;
  unsigned char c = *(const unsigned char *)element;
  if (c <= ' ' || c > '~')
    out_unsigned(out, c);
  else
    out_printf(out, c == '\\' || c == '\'' ? "'\\%c'" : "'%c'", c);
}

void sequences_emit_text(Out *out, const Job *job, const SequenceTable *table,
                         const char *declaration) {
  if (!job->long_string_literals) {
    out_printf(out, "%s = {\n", declaration);
    sequences_emit(out, job, table, emit_character, NULL);
    out_text(out, "  0\n};\n\n");
    return;
  }
  emit_long_literal_begin(out);
  out_printf(out, "%s = {\n", declaration);
  vec_each (const uint32_t, handle, table->rows) {
    const Sequence *row = &table->sequences.items[*handle];
    out_printf(out, "  /* %u */ \"", row->offset);
    out_escaped(out, (const char *)row->bytes, row->size);
    out_text(out, job->release->sequence_text_ends_in_octal ? "\\000\"\n" : "\\0\"\n");
  }
  out_text(out, "};\n");
  emit_long_literal_end(out);
}
