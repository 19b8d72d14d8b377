// Building and resolving bits. llvm-tblgen holds a value for each bit; here the known bits are
// machine words, and adjacent bits of one source are a single Run. `{ 1, 0, rd{2-0}, ? }` is
//
//   known 0b110000, ones 0b100000, and the run (source rd, at 1, count 3, from 0)
#include "resolve.h"

void bits_begin(BitsBuilder *builder, Evaluator *evaluator, uint32_t width) {
  builder->evaluator = evaluator;
  builder->width = width;
  builder->filled = builder->run_count = 0;
  builder->words = builder->few_words;
  builder->runs = builder->few_runs;
  memset(builder->few_words, 0, sizeof builder->few_words);
  if (width <= BUILDER_WIDTH)
    return;
  if (width > BITS_WIDEST)
    eval_over_limit(evaluator, "bits in a value", BITS_WIDEST);
  size_t size = bits_word_count(width) * sizeof(uint64_t);
  builder->words = memset(temp_alloc(evaluator, size), 0, size);
  builder->runs = temp_alloc(evaluator, width * sizeof(Run));
}

// Sets up to 64 bits at a position; both words must be zero beyond them.
static inline void put_words(BitsBuilder *builder, uint32_t at, uint64_t known, uint64_t ones) {
  if (!known)
    return;
  uint64_t *pair = &builder->words[(size_t)at / 64 * 2];
  unsigned shift = at % 64;
  pair[0] |= known << shift;
  pair[1] |= ones << shift;
  if (shift && known >> (64 - shift)) {
    pair[2] |= known >> (64 - shift);
    pair[3] |= ones >> (64 - shift);
  }
}

typedef enum Plane { PLANE_KNOWN, PLANE_ONES } Plane;

// Up to 64 bits of one of the two planes, all of which lie inside `bits`.
static inline uint64_t take_plane(const Bits *bits, Plane plane, uint32_t from, uint32_t count) {
  const uint64_t *word = &bits->words[(size_t)from / 64 * 2 + plane];
  unsigned shift = from % 64;
  return (word[0] >> shift | (shift + count > 64 ? word[2] << (64 - shift) : 0)) & low_mask(count);
}

static inline void put_run(BitsBuilder *builder, const Value *source, uint32_t at, uint32_t from,
                           uint32_t count) {
  Run *last = builder->runs + builder->run_count;
  if (builder->run_count && (--last)->source == source && from != RUN_WHOLE &&
      (uint32_t)last->at + last->count == at && (uint32_t)last->from + last->count == from)
    last->count = (uint16_t)(last->count + count);
  else
    builder->runs[builder->run_count++] =
        (Run){source, (uint16_t)at, (uint16_t)count, (uint16_t)from, 0};
}

// Appends bits that are in no run. Where one is unset, the same bit of `fallback` stands in, if
// that is not NULL.
static void append_plain(BitsBuilder *builder, const Bits *bits, uint32_t from, uint32_t count,
                         const Run *fallback) {
  for (uint32_t done = 0, step; done < count; done += step, builder->filled += step) {
    step = MIN(count - done, 64);
    uint64_t known = take_plane(bits, PLANE_KNOWN, from + done, step);
    put_words(builder, builder->filled, known, take_plane(bits, PLANE_ONES, from + done, step));
    for (uint64_t unset = fallback ? ~known & low_mask(step) : 0; unset;) {
      unsigned first = (unsigned)__builtin_ctzll(unset);
      unsigned length = ~(unset >> first) ? (unsigned)__builtin_ctzll(~(unset >> first)) : 64;
      uint32_t at = builder->filled + first;
      put_run(builder, fallback->source, at, fallback->from + at - fallback->at, length);
      unset &= ~low_mask(first + length);
    }
  }
}

static void append_bits(BitsBuilder *builder, const Bits *bits, uint32_t from, uint32_t count,
                        const Run *fallback) {
  uint32_t finish = builder->filled + count, end = MIN(from + count, bits->width);
  const Run *run = bits_runs(bits);
  for (const Run *last = run + bits->run_count; run < last && run->at < end; run++) {
    uint32_t run_end = MIN((uint32_t)run->at + run->count, end);
    if (run_end <= from)
      continue;
    if (from < run->at) {
      append_plain(builder, bits, from, run->at - from, fallback);
      from = run->at;
    }
    put_run(builder, run->source, builder->filled, run->from + from - run->at, run_end - from);
    builder->filled += run_end - from;
    from = run_end;
  }
  if (from < end)
    append_plain(builder, bits, from, end - from, fallback);
  builder->filled = finish;
}

// Whether an unresolved value stands among bits as itself, `x`, rather than as a bit of it, `x{0}`.
static bool is_own_bit(const Evaluator *evaluator, const Value *value) {
  if (value->type->kind != TYPE_BIT)
    return false;
  const Operation *operation = (const Operation *)value;
  return value->kind != VALUE_OPERATION || evaluator->release->cond_and_foldl_are_bits ||
         (operation->op != OP_COND && operation->op != OP_FOLDL);
}

void bits_append_bit(BitsBuilder *builder, const Value *bit) {
  if (bit->kind == VALUE_BIT_OF)
    put_run(builder, ((const BitOf *)bit)->source, builder->filled++,
            (uint32_t)((const BitOf *)bit)->index, 1);
  else if (value_is_symbolic(bit))
    put_run(builder, bit, builder->filled++, RUN_WHOLE, 1);
  else
    bits_append(builder, bit, 0, 1);
}

void bits_append(BitsBuilder *builder, const Value *value, uint32_t from, uint32_t count) {
  if (value->kind == VALUE_BITS) {
    append_bits(builder, (const Bits *)value, from, count, NULL);
    return;
  }
  if (value->kind == VALUE_INT || value->kind == VALUE_BIT) {
    uint64_t number = (uint64_t)((const Number *)value)->number;
    number = value->kind == VALUE_BIT ? -number : from < 64 ? number >> from : 0;
    for (uint32_t done = 0; done < count; done += 64, number = 0) {
      uint64_t known = low_mask(count - done);
      put_words(builder, builder->filled + done, known, number & known);
    }
  } else if (value->kind != VALUE_UNSET && is_own_bit(builder->evaluator, value)) {
    for (; count; count--)
      bits_append_bit(builder, value);
  } else if (value->kind != VALUE_UNSET && count) {
    put_run(builder, value, builder->filled, from, count);
  }
  builder->filled += count;
}

const Value *bits_end(BitsBuilder *builder) {
  Evaluator *evaluator = builder->evaluator;
  uint32_t words = bits_word_count(builder->width);
  Bits *bits = new_node(evaluator, VALUE_BITS, type_bits(evaluator->records, builder->width),
                        sizeof *bits + words * sizeof(uint64_t) + builder->run_count * sizeof(Run));
  bits->width = builder->width;
  bits->run_count = builder->run_count;
  for (uint32_t i = 0; i < words; i++)
    bits->words[i] = builder->words[i];
  Summary summary = NO_PARTS;
  Run *runs = bits_runs(bits);
  for (uint32_t i = 0; i < builder->run_count; i++) {
    runs[i] = builder->runs[i];
    summarise(&summary, runs[i].source);
    if (runs[i].from == RUN_WHOLE && !is_own_bit(evaluator, runs[i].source))
      summary.open |= OPEN_PENDING;
  }
  summary.flags = builder->run_count ? 0 : VALUE_CONCRETE;
  return sealed(evaluator, &bits->value, summary);
}

const Value *bits_from(Evaluator *evaluator, const Value *value, uint32_t width) {
  BitsBuilder builder;
  bits_begin(&builder, evaluator, width);
  bits_append(&builder, value, 0, width);
  return bits_end(&builder);
}

const Value *value_bit(Evaluator *evaluator, const Value *value, uint32_t index) {
  if (value->kind == VALUE_INT)
    return make_bit(evaluator->records,
                    index < 64 && (uint64_t)((const Number *)value)->number >> index & 1);
  if (value->kind != VALUE_BITS)
    return value->kind == VALUE_UNSET || is_own_bit(evaluator, value)
               ? value
               : new_bit_of(evaluator, value, index);
  Bit bit = bits_at(value, index);
  if (bit.kind == BIT_SYMBOLIC)
    return bit.index == BIT_WHOLE ? bit.source : new_bit_of(evaluator, bit.source, bit.index);
  return bit.kind == BIT_UNSET ? &evaluator->records->unset
                               : make_bit(evaluator->records, bit.kind == BIT_ONE);
}

static bool is_same(const BitsBuilder *builder, const Bits *bits) {
  return builder->run_count == bits->run_count &&
         !memcmp(builder->words, bits->words, bits_word_count(bits->width) * sizeof(uint64_t)) &&
         !memcmp(builder->runs, bits_runs(bits), bits->run_count * sizeof(Run));
}

// Whether a value is at most 64 bits, all of them known.
static inline bool is_known_word(const Value *value) {
  const Bits *bits = (const Bits *)value;
  return value->kind == VALUE_BITS && bits->width - 1 < 64 &&
         bits->words[0] == low_mask(bits->width);
}

// `first` is what the source of the first run has resolved to.
static NO_INLINE const Value *rebuild_bits(const Scope *scope, const Bits *bits,
                                           const Value *first) {
  BitsBuilder builder;
  bits_begin(&builder, scope->evaluator, bits->width);
  for (uint32_t i = 0; i < bits_word_count(bits->width); i++)
    builder.words[i] = bits->words[i];
  // In a record's last stage, a bit that refers to an unset bit stays a reference, as `rd{0}` does
  // in an encoding.
  bool keeps_unset = scope->fields && !scope->base;
  uint32_t open = 0;
  const Run *run = bits_runs(bits);
  for (const Run *end = run + bits->run_count; run < end; run++) {
    const Value *source = run == bits_runs(bits) ? first : resolve(scope, run->source);
    uint32_t from = run->from == RUN_WHOLE ? 0 : run->from;
    builder.filled = run->at;
    open |= source->open;
    if (source->kind == VALUE_BIT && run->count == 1)
      put_words(&builder, run->at, 1, (uint64_t)((const Number *)source)->number);
    else if (is_known_word(source) && from + run->count <= ((const Bits *)source)->width)
      put_words(&builder, run->at, low_mask(run->count),
                ((const Bits *)source)->words[1] >> from & low_mask(run->count));
    else if (source->kind == VALUE_BITS)
      append_bits(&builder, (const Bits *)source, from, run->count, keeps_unset ? run : NULL);
    else if (source->kind == VALUE_UNSET && keeps_unset)
      put_run(&builder, run->source, run->at, run->from, run->count);
    else
      bits_append(&builder, source, from, run->count);
  }
  if (is_same(&builder, bits))
    return &bits->value;
  const Value *result = bits_end(&builder);
  scope->evaluator->dropped += open & OPEN_VARIABLES && !(result->open & OPEN_VARIABLES);
  return result;
}

const Value *resolve_bits(const Scope *scope, const Bits *bits) {
  // A field such as `bits<7> Opcode = op` is one run of all the bits of another value.
  const Run *run = bits_runs(bits);
  const Value *source = resolve(scope, run->source);
  if (run->count == bits->width && !run->from && source->type == bits->value.type &&
      is_known_word(source))
    return source;
  return rebuild_bits(scope, bits, source);
}
