// Sequences are sorted by their reversed elements, which puts a tail directly before the sequences
// that end with it.
#include "ctblgen/gen/sequences.h"

#include "ctblgen/support/hash.h"

enum { WORD = sizeof(uint64_t), FEW = 12 };

typedef struct SortItem {
  uint64_t key;    // The word of the sequence that is being compared.
  uint32_t filled; // How many of the key's bytes the sequence has.
  uint32_t handle; // The sequence.
} SortItem;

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
// little-endian machine such a word already has its last element in the highest place.
static void load_keys(const SequenceTable *table, SortItem *items, size_t count, uint32_t depth) {
  _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "keys are loaded as words");
  unsigned element_bits = MIN(table->element_size, WORD) * 8;
  uint64_t signs = table->is_signed ? UINT64_MAX / low_mask(element_bits) << (element_bits - 1) : 0;
  for (SortItem *item = items; item < items + count; item++) {
    const Sequence *sequence = &table->sequences.items[item->handle];
    uint32_t left = sequence->size - depth;
    item->filled = MIN(left, WORD);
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

static bool precedes(SortItem a, SortItem b) {
  return a.key != b.key ? a.key < b.key : a.filled < b.filled;
}

static void sort_by_key(SortItem *items, SortItem *spare, size_t count) {
  if (count <= FEW) {
    for (size_t i = 1; i < count; i++) {
      SortItem item = items[i];
      size_t at = i;
      for (; at && precedes(item, items[at - 1]); at--)
        items[at] = items[at - 1];
      items[at] = item;
    }
    return;
  }
  size_t half = count / 2;
  sort_by_key(items, spare, half);
  sort_by_key(items + half, spare, count - half);
  if (!precedes(items[half], items[half - 1]))
    return;
  memcpy(spare, items, half * sizeof *items);
  for (size_t left = 0, right = half, to = 0; left < half; to++)
    items[to] =
        right < count && precedes(items[right], spare[left]) ? items[right++] : spare[left++];
}

// Sorts sequences whose last `depth` bytes are the same.
static void sort_tails(const SequenceTable *table, SortItem *items, SortItem *spare, size_t count,
                       uint32_t depth) {
  load_keys(table, items, count, depth);
  sort_by_key(items, spare, count);
  for (size_t first = 0, end; first < count; first = end) {
    for (end = first + 1; end < count && !precedes(items[first], items[end]); end++)
      ;
    if (end - first > 1 && items[first].filled == WORD)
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
  SortItem *items = arena_raw(table->arena, (count + count / 2) * sizeof *items);
  for (uint32_t i = 0; i < count; i++)
    items[i].handle = i;
  sort_tails(table, items, items + count, count, 0);

  for (uint32_t i = 0, waiting = 0; i < count; i++) {
    const Sequence *row = &sequences[items[i].handle];
    if (i + 1 < count && is_tail(row, &sequences[items[i + 1].handle]))
      continue;
    vec_push(table->arena, &table->rows, items[i].handle);
    table->size += row->size / table->element_size;
    for (; waiting <= i; waiting++) {
      Sequence *tail = &sequences[items[waiting].handle];
      tail->offset = table->size - tail->size / table->element_size;
    }
    table->size += table->terminator != NULL;
  }
}

void sequences_print(Out *out, const Job *job, const SequenceTable *table, ElementPrinter *print,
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

static void print_character(Out *out, const void *element, const void *context) {
  (void)context;
  unsigned char c = *(const unsigned char *)element;
  if (c <= ' ' || c > '~')
    out_unsigned(out, c);
  else
    out_printf(out, c == '\\' || c == '\'' ? "'\\%c'" : "'%c'", c);
}

void sequences_print_text(Out *out, const Job *job, const SequenceTable *table,
                          const char *declaration) {
  if (!job->long_string_literals) {
    out_printf(out, "%s = {\n", declaration);
    sequences_print(out, job, table, print_character, NULL);
    out_text(out, "  0\n};\n\n");
    return;
  }
  out_printf(out,
             "\n"
             "#ifdef __GNUC__\n"
             "#pragma GCC diagnostic push\n"
             "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
             "#endif\n"
             "%s = {\n",
             declaration);
  vec_each (const uint32_t, handle, table->rows) {
    const Sequence *row = &table->sequences.items[*handle];
    out_printf(out, "  /* %u */ \"", row->offset);
    out_escaped(out, (const char *)row->bytes, row->size);
    out_text(out, job->release->sequence_text_end);
    out_text(out, "\"\n");
  }
  out_text(out, "};\n"
                "#ifdef __GNUC__\n"
                "#pragma GCC diagnostic pop\n"
                "#endif\n\n");
}
