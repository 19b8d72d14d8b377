// The store of lines. A large target's table has a million lines but only tens of thousands of
// different ones, so each step is spelt once, from its text in match_steps.def, and found again by
// a hash of its fields.
#include "lines.h"

#include "ctblgen/support/hash.h"
#include "ctblgen/support/shared_map.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

typedef struct StepForm {
  Rank rank;
  const char *text;
  const char *root_text; // Or NULL.
} StepForm;

static const StepForm forms[] = {
#define STEP(kind, step_rank, step_text)                                                           \
  [GI_##kind].rank = RANK_##step_rank, [GI_##kind].text = (step_text),
#define SHORT(kind, step_text) [GI_##kind].root_text = (step_text),
#include "ctblgen/gen/match_steps.def"
#undef SHORT
#undef STEP
};

struct GiSteps {
  const Release *release;
  SharedMap lines;      // From the hash of a step to its line.
  SharedMap copies;     // From the hash of some bytes to their Copy.
  pthread_mutex_t lock; // Guards the rest.
  Arena *arena;
  Out spelling; // Where a line is put together.
  Table texts;  // The texts and identities of lines.
  Map types;    // Each GiType that a step names.
  Map opcodes;  // The names of instructions that are checked for.
  TextVec opcode_names;
};

GiSteps *gi_steps_create(Arena *parent, const Release *release) {
  GiSteps *steps = arena_new(parent, GiSteps);
  steps->release = release;
  steps->arena = arena_create(parent);
  steps->spelling.arena = steps->arena;
  shared_map_init(&steps->lines, parent);
  shared_map_init(&steps->copies, parent);
  pthread_mutex_init(&steps->lock, NULL);
  return steps;
}

const Release *gi_steps_release(const GiSteps *steps) {
  return steps->release;
}

TextVec gi_opcode_names(const GiSteps *steps) {
  return steps->opcode_names;
}

static bool type_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return *(const GiType *)a < *(const GiType *)b;
}

GiTypes gi_known_types(Arena *arena, const GiSteps *steps) {
  GiTypes types = {0};
  vec_each (const MapEntry, entry, steps->types.entries)
    vec_push(arena, &types, (GiType)entry->key);
  vec_sort(&types, type_less, NULL);
  return types;
}

// The keys of both shared maps are odd hashes. On a collision, the next odd number is tried.
enum { NEXT_KEY = 2 };

typedef struct Copy {
  size_t size;
  char bytes[];
} Copy;

static NO_INLINE const Copy *add_copy(GiSteps *steps, uint64_t key, const void *bytes,
                                      size_t size) {
  pthread_mutex_lock(&steps->lock);
  Copy *copy = arena_raw(steps->arena, sizeof *copy + size);
  pthread_mutex_unlock(&steps->lock);
  copy->size = size;
  memcpy(copy->bytes, bytes, size);
  return shared_map_add(&steps->copies, key, copy);
}

const void *gi_unique(GiSteps *steps, const void *bytes, size_t size) {
  for (uint64_t key = hash_bytes(bytes, size) | 1;; key += NEXT_KEY) {
    const Copy *copy = shared_map_find(&steps->copies, key);
    if (UNLIKELY(!copy))
      copy = add_copy(steps, key, bytes, size);
    if (LIKELY(copy->size == size && same_bytes(copy->bytes, bytes, size)))
      return copy->bytes;
  }
}

const char *gi_text(GiSteps *steps, const char *text) {
  return gi_unique(steps, text, strlen(text) + 1);
}

// One line while it is being spelt.
typedef struct Speller {
  Out *out;
  const Release *release;
  const GiStep *step;
  uint32_t size;
} Speller;

static void open_value(Speller *speller, unsigned size) {
  speller->size += size;
  if (size > 1)
    out_printf(speller->out, "GIMT_Encode%u(", size);
}

static void close_value(Speller *speller, unsigned size) {
  if (size > 1)
    out_char(speller->out, ')');
}

static void spell_fixed(Speller *speller, unsigned size, int64_t number) {
  open_value(speller, size);
  if (speller->release->gi_numbers_are_unsigned) {
    uint64_t bytes = (uint64_t)number & low_mask(8 * size);
    out_printf(speller->out, "%llu%s", (unsigned long long)bytes, bytes > INT64_MAX ? "u" : "");
  } else if (size == 1 && number < 0) {
    out_printf(speller->out, "uint8_t(%lld)", (long long)number);
  } else {
    out_signed(speller->out, number);
  }
  close_value(speller, size);
}

static void spell_uleb(Speller *speller, uint64_t number) {
  speller->size += vbr_size(number);
  if (number <= INT8_MAX)
    out_unsigned(speller->out, number);
  else
    step_emit_long_uleb(speller->out, number);
}

static bool is_key(const char *text, const char *key) {
  return text_starts_with(text, key) && text[strlen(key)] == '}';
}

// `key` is the name of a numeric field and a closing brace.
static int64_t number_at(const GiStep *step, const char *key) {
  return is_key(key, "insn")         ? step->insn
         : is_key(key, "op")         ? step->op
         : is_key(key, "other_insn") ? step->other_insn
         : is_key(key, "other_op")   ? step->other_op
         : is_key(key, "index")      ? step->index
                                     : step->value;
}

static void spell_lists(Speller *speller, const char *key) {
  const GiStep *step = speller->step;
  for (int64_t i = 0; i < step->value; i++) {
    bool is_address_space = is_key(key, "list");
    out_text(speller->out, is_address_space ? " /*AddrSpace*/" : i ? " " : "");
    spell_uleb(speller, (uint32_t)(is_address_space ? step->list->items[i] : i));
    out_char(speller->out, ',');
  }
}

// This runs under the store's lock, so it must not stop with an error.
static const char *text_field(const Record *record, const char *field) {
  const char *text = value_text(record_find(record, field));
  return text ? text : "";
}

static void spell_field(Speller *speller, const char *key) {
  const GiStep *step = speller->step;
  Out *out = speller->out;
  if (key[0] == '0') {
    out_signed(out, number_at(step, key + 2));
  } else if (is_digit(key[0])) {
    spell_fixed(speller, (unsigned)(key[0] - '0'), number_at(step, key + 2));
  } else if (is_key(key, "name")) {
    out_text(out, step->name ? step->name : "");
  } else if (is_key(key, "record")) {
    out_text(out, step->record->name);
  } else if (is_key(key, "qualified")) {
    out_printf(out, "%s::%s", text_field(step->record, "Namespace"), step->record->name);
  } else if (is_key(key, "renderer")) {
    out_text(out, text_field(step->record, "RendererFn"));
  } else if (is_key(key, "instruction")) {
    open_value(speller, 2);
    out_printf(out, "%s::%s", step->instruction->name_space, step->instruction->name);
    close_value(speller, 2);
  } else if (is_key(key, "type") && step->type < 0) {
    spell_fixed(speller, 1, step->type);
  } else if (is_key(key, "type")) {
    speller->size++;
    emit_gi_type_name(out, step->type);
  } else if (is_key(key, "list") || is_key(key, "count_up")) {
    spell_lists(speller, key);
  } else {
    spell_uleb(speller, (uint64_t)number_at(step, key));
  }
}

// Expands a text of match_steps.def.
static void spell(Speller *speller, const char *text) {
  speller->out->length = 0;
  speller->size = !text_starts_with(text, "//");
  for (unsigned open_size = 0; *text; text++) {
    size_t plain = strcspn(text, "{<>");
    out_bytes(speller->out, text, plain);
    text += plain;
    if (*text == '{') {
      spell_field(speller, text + 1);
      text = strchr(text, '}');
    } else if (*text == '<') {
      open_size = (unsigned)(text[1] - '0');
      open_value(speller, open_size);
      text += 2;
    } else if (*text == '>') {
      close_value(speller, open_size);
    } else {
      break;
    }
  }
}

static bool fits_byte(int64_t number) {
  return number >= INT8_MIN && number <= INT8_MAX;
}

// The text of the form that the step's values and the release call for.
static const char *choose_text(const Release *release, const GiStep *step) {
  GiKind kind = step->kind;
  if (kind == GI_CHECK_CONSTANT && fits_byte(step->value))
    kind = GI_CHECK_CONSTANT_8;
  else if (kind == GI_ADD_IMMEDIATE && fits_byte(step->value))
    kind = GI_ADD_IMMEDIATE_8;
  else if (kind == GI_CHECK_ALIGNMENT && !release->gi_memory_checks_take_bytes)
    kind = GI_CHECK_ALIGNMENT_ULEB;
  else if (kind == GI_CHECK_ADDRESS_SPACE && !release->gi_memory_checks_take_bytes)
    kind = GI_CHECK_ADDRESS_SPACE_ULEB;
  bool is_short = release->gi_has_root_steps && !step->insn && !step->other_insn;
  return is_short && forms[kind].root_text ? forms[kind].root_text : forms[kind].text;
}

// Checks are the same if their texts are, except that llvm-tblgen does not tell leaf predicates
// apart, nor inferred register classes, and knows a repeated operand by its name.
static const char *identity_text(const GiStep *step) {
  switch (forms[step->kind].rank) {
  case RANK_LEAF_PREDICATE:
    return "leaf {insn} {op}";
  case RANK_SAME:
    return "same {insn} {op} {other_op} {name}";
  case RANK_BANK:
    return step->record ? NULL : "inferred {insn} {op}";
  default:
    return NULL;
  }
}

static const GiLine *make_line(GiSteps *steps, const GiStep *step) {
  Arena *arena = steps->arena;
  Out *out = &steps->spelling;
  Speller speller = {out, steps->release, step, 0};
  spell(&speller, choose_text(steps->release, step));
  uint32_t number = table_number(arena, &steps->texts, out->data, out->length);
  GiLine line = {.text = steps->texts.entries.items[number].key,
                 .length = (uint32_t)out->length,
                 .size = speller.size,
                 .identity = number,
                 .rank = forms[step->kind].rank,
                 .step = *step};
  if (identity_text(step)) {
    spell(&speller, identity_text(step));
    line.identity = table_number(arena, &steps->texts, out->data, out->length);
  }
  if (step->type > 0)
    map_insert(arena, &steps->types, (uint64_t)step->type, NULL);
  if (line.rank == RANK_OPCODE) {
    bool added = false;
    MapEntry *entry = map_insert(arena, &steps->opcodes, map_key(step->instruction->name), &added);
    line.opcode = (uint32_t)(entry - steps->opcodes.entries.items);
    if (added)
      vec_push(arena, &steps->opcode_names, step->instruction->name);
  }
  return arena_copy(arena, &line, sizeof line);
}

static inline bool same_step(const GiStep *a, const GiStep *b) {
  return a->kind == b->kind && a->insn == b->insn && a->name == b->name && a->op == b->op &&
         a->value == b->value && a->other_insn == b->other_insn && a->type == b->type &&
         a->other_op == b->other_op && a->index == b->index && a->record == b->record &&
         a->instruction == b->instruction && a->list == b->list;
}

static inline uint64_t hash_step(const GiStep *step) {
  uint64_t places = step->kind + 131 * (uint64_t)step->insn + ((uint64_t)step->op << 16) +
                    ((uint64_t)step->other_insn << 28) + ((uint64_t)step->other_op << 40) +
                    ((uint64_t)step->index << 52);
  uint64_t numbers = hash_mix(places, 0) + 3 * (uint64_t)step->value + (uint64_t)step->type;
  // A step seldom has more than one of these pointers, so their sum is a good enough hash.
  return hash_mix(numbers, map_key(step->name) + 3 * map_key(step->record) +
                               map_key(step->instruction) + map_key(step->list));
}

static NO_INLINE const GiLine *add_line(GiSteps *steps, uint64_t key, const GiStep *step) {
  pthread_mutex_lock(&steps->lock);
  const GiLine *line = make_line(steps, step);
  pthread_mutex_unlock(&steps->lock);
  return shared_map_add(&steps->lines, key, line);
}

const GiLine *gi_line(GiSteps *steps, GiStep step) {
  for (uint64_t key = hash_step(&step) | 1;; key += NEXT_KEY) {
    const GiLine *line = shared_map_find(&steps->lines, key);
    if (UNLIKELY(!line))
      line = add_line(steps, key, &step);
    if (LIKELY(same_step(&line->step, &step)))
      return line;
  }
}
