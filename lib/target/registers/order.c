// The order in which registers are numbered. A name is cut into runs of digits and runs of other
// characters: R10_R11 is "R", 10, "_R", 11. Registers are ordered by PositionOrder, then by the
// number of runs, then by the first, third and later odd runs as text, and last by the even runs as
// numbers. That gives PC, SP, F2, R2, R10, R2_R3.
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/registers.h"

typedef struct Key {
  const Register *reg;
  int64_t position; // PositionOrder.
  uint32_t runs;    // The number of runs in the name.
  uint32_t size;    // Of `bytes`.
  // Each odd run with a zero after it, then each even run with its length before it.
  const unsigned char *bytes;
} Key;

static Key make_key(Arena *scratch, const Register *reg) {
  size_t length = strlen(reg->name);
  unsigned char *texts = arena_raw(scratch, 2 * length + 1);
  unsigned char *numbers = arena_raw(scratch, 2 * length + 1);
  uint32_t runs = 0, text_size = 0, number_size = 0;
  for (const char *at = reg->name; *at; runs++) {
    bool digits = is_digit(*at);
    if (runs % 2 == 0) {
      while (*at && is_digit(*at) == digits)
        texts[text_size++] = (unsigned char)*at++;
      texts[text_size++] = 0;
    } else {
      uint32_t start = number_size++;
      while (*at && is_digit(*at) == digits)
        numbers[number_size++] = (unsigned char)*at++;
      numbers[start] = (unsigned char)MIN(number_size - start, UINT8_MAX);
    }
  }
  memcpy(texts + text_size, numbers, number_size);
  return (Key){reg, record_int(reg->def, "PositionOrder"), runs, text_size + number_size, texts};
}

static bool key_less(const void *left, const void *right, void *unused) {
  (void)unused;
  const Key *a = left, *b = right;
  if (a->position != b->position)
    return a->position < b->position;
  if (a->runs != b->runs)
    return a->runs < b->runs;
  return memcmp(a->bytes, b->bytes, MIN(a->size, b->size)) < 0;
}

void registers_sort(Arena *scratch, const Register **items, uint32_t count) {
  Key *keys = arena_raw(scratch, count * sizeof *keys);
  bool is_sorted = true;
  for (uint32_t i = 0; i < count; i++) {
    keys[i] = make_key(scratch, items[i]);
    is_sorted = is_sorted && (!i || !key_less(&keys[i], &keys[i - 1], NULL));
  }
  if (is_sorted)
    return;
  sort_stable(scratch, keys, count, sizeof *keys, key_less, NULL);
  for (uint32_t i = 0; i < count; i++)
    items[i] = keys[i].reg;
}
