// X86's contexts: the combinations of mode and prefixes under which the disassembler looks an
// opcode up. IC_64BIT_REXW_OPSIZE, for one, is 64-bit mode with REX.W and the prefix 66. Each
// context is just such a set of attributes: its name, and for VEX and EVEX also its position, its
// rank and the contexts below it, follow from that set.
#include "x86.h"

#include "ctblgen/support/bitset.h"

// Short names for the tables: 64-bit mode, REX.W or VEX.W, and the prefixes 66 (operand size),
// 67 (address size), F3 and F2.
enum { M64 = X86_64BIT, W = X86_W, OP = X86_OPSIZE, AD = X86_ADSIZE, XS = X86_XS, XD = X86_XD };

// The contexts without VEX or EVEX, which come first in LLVM's InstructionContext.
static const struct {
  uint16_t attributes, rank;
} legacy_contexts[] = {
    {0, .rank = 0},                  // IC
    {M64, .rank = 1},                // IC_64BIT
    {OP, .rank = 3},                 // IC_OPSIZE
    {AD, .rank = 3},                 // IC_ADSIZE
    {OP | AD, .rank = 4},            // IC_OPSIZE_ADSIZE
    {XD, .rank = 2},                 // IC_XD
    {XS, .rank = 2},                 // IC_XS
    {XD | OP, .rank = 3},            // IC_XD_OPSIZE
    {XS | OP, .rank = 3},            // IC_XS_OPSIZE
    {XD | AD, .rank = 3},            // IC_XD_ADSIZE
    {XS | AD, .rank = 3},            // IC_XS_ADSIZE
    {M64 | W, .rank = 5},            // IC_64BIT_REXW
    {M64 | W | AD, .rank = 6},       // IC_64BIT_REXW_ADSIZE
    {M64 | OP, .rank = 3},           // IC_64BIT_OPSIZE
    {M64 | AD, .rank = 3},           // IC_64BIT_ADSIZE
    {M64 | OP | AD, .rank = 4},      // IC_64BIT_OPSIZE_ADSIZE
    {M64 | XD, .rank = 6},           // IC_64BIT_XD
    {M64 | XS, .rank = 6},           // IC_64BIT_XS
    {M64 | XD | OP, .rank = 3},      // IC_64BIT_XD_OPSIZE
    {M64 | XS | OP, .rank = 3},      // IC_64BIT_XS_OPSIZE
    {M64 | XD | AD, .rank = 3},      // IC_64BIT_XD_ADSIZE
    {M64 | XS | AD, .rank = 3},      // IC_64BIT_XS_ADSIZE
    {M64 | W | XS, .rank = 7},       // IC_64BIT_REXW_XS
    {M64 | W | XD, .rank = 7},       // IC_64BIT_REXW_XD
    {M64 | W | OP, .rank = 8},       // IC_64BIT_REXW_OPSIZE
    {M64 | X86_REX2, .rank = 2},     // IC_64BIT_REX2
    {M64 | X86_REX2 | W, .rank = 3}, // IC_64BIT_REX2_REXW
};

// clang-format off
// Not every set of legacy attributes has a context. It gets the first in a list whose attributes it
// has, so 66 F2 F3 is IC_XS_OPSIZE. This list is for the bytes being decoded.
static const uint16_t byte_priorities[] = {
    M64 | X86_REX2 | W, M64 | X86_REX2, M64 | W | XS, M64 | W | XD, M64 | W | OP, M64 | W | AD,
    M64 | XD | OP, M64 | XD | AD, M64 | XS | OP, M64 | XS | AD, M64 | XS, M64 | XD, M64 | OP | AD,
    M64 | OP, M64 | AD, M64 | W, M64, XS | OP, XD | OP, XS | AD, XD | AD, XS, XD, OP | AD, OP, AD,
    0,
};

// This one is for what an instruction requires.
static const uint16_t instruction_priorities[] = {
    M64 | W | OP, M64 | W | AD, M64 | XD | OP, M64 | XS | OP, M64 | OP | AD, M64 | OP, M64 | AD,
    M64 | W | XS, M64 | W | XD, M64 | XD, M64 | XS, M64 | X86_REX2 | W, M64 | X86_REX2, M64 | W,
    M64, XD | OP, XS | OP, XD | AD, XS | AD, OP | AD, OP, AD, XD, XS, 0,
};
// clang-format on

// An instruction of the context `from` is also found in `to`, if it has the leeway.
typedef struct Edge {
  uint16_t from, to, leeway;
} Edge;

static const Edge edges[] = {
    {0, M64},
    {0, OP, X86_ANY_PREFIX},
    {0, AD},
    {0, XD, X86_ANY_PREFIX},
    {0, XS, X86_ANY_PREFIX},
    {OP, M64 | OP},
    {OP, OP | AD},
    {AD, OP | AD, X86_ANY_PREFIX},
    {XD, M64 | XD},
    {XS, M64 | XS},
    {XD | OP, M64 | XD | OP},
    {XS | OP, M64 | XS | OP},
    {XD | AD, M64 | XD | AD},
    {XS | AD, M64 | XS | AD},
    {M64, M64 | W},
    {M64, M64 | X86_REX2},
    {M64, M64 | OP, X86_ANY_PREFIX},
    {M64, M64 | AD, X86_ANY_ADDRESS},
    {M64, M64 | XD, X86_ANY_PREFIX},
    {M64, M64 | XS, X86_ANY_PREFIX},
    {M64 | AD, M64 | OP | AD, X86_ANY_PREFIX},
    {M64 | W, M64 | W | XS, X86_ANY_PREFIX},
    {M64 | W, M64 | W | XD, X86_ANY_PREFIX},
    {M64 | W, M64 | W | OP, X86_ANY_PREFIX},
    {M64 | W, M64 | W | AD, X86_ANY_ADDRESS},
    {M64 | OP, M64 | W | OP},
    {M64 | OP, M64 | OP | AD, X86_ANY_ADDRESS},
    {M64 | OP, M64 | W | AD, X86_ANY_ADDRESS},
    {M64 | XD, M64 | W | XD},
    {M64 | XD, M64 | XD | AD, X86_ANY_ADDRESS},
    {M64 | XS, M64 | W | XS},
    {M64 | XS, M64 | XS | AD, X86_ANY_ADDRESS},
    {M64 | X86_REX2, M64 | X86_REX2 | W},
    {X86_EVEX | W, X86_EVEX | W | OP},
    {X86_EVEX | W | X86_B, X86_EVEX | W | OP | X86_B},
};

// What an instruction's leeway becomes once one edge has been followed.
enum { INHERITED_LEEWAY = X86_ANY_PREFIX | X86_ANY_ADDRESS };

static const char *context_name(Arena *arena, unsigned attributes) {
  static const struct {
    unsigned attribute;
    const char *text;
  } parts[] = {{M64, "_64BIT"}, {X86_REX2, "_REX2"}, {X86_VEX, "_VEX"}, {X86_EVEX, "_EVEX"},
               {X86_L, "_L"},   {X86_L2, "_L2"},     {W, "_W"},         {XS, "_XS"},
               {XD, "_XD"},     {OP, "_OPSIZE"},     {AD, "_ADSIZE"},   {X86_K, "_K"},
               {X86_KZ, "_KZ"}, {X86_B, "_B"},       {X86_U, "_U"},     {X86_NF, "_NF"}};
  Out out = {.arena = arena};
  out_text(&out, "IC");
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    if (attributes & parts[i].attribute)
      out_text(&out, parts[i].attribute == W && attributes & M64 ? "_REXW" : parts[i].text);
  return out_string(&out);
}

static bool has_context(const Release *release, unsigned attributes) {
  if (attributes & X86_U)
    return release->x86_has_evex_u;
  if (attributes & X86_REX2 && attributes & W)
    return release->x86_has_rex2_with_w;
  if (attributes & X86_EVEX && attributes & AD && !(attributes & OP))
    return release->x86_evex_adsize_with_rep;
  return true;
}

static bool has_edge(const Release *release, Edge edge) {
  if (edge.to & X86_REX2)
    return release->x86_rex2_is_inherited;
  return !(edge.to & X86_EVEX) || release->x86_evex_w_takes_opsize;
}

static void add_context(Arena *arena, X86Contexts *contexts, unsigned attributes, unsigned rank) {
  if (!has_context(contexts->release, attributes))
    return;
  map_insert(arena, &contexts->numbers, attributes, NULL)->value.number = contexts->all.count;
  vec_push(arena, &contexts->all, (X86Context){context_name(arena, attributes), attributes, rank});
}

// Adds the contexts that have the attributes `base`, any of the first `shape_count` combinations
// of length and W, and any prefix. For X86_VEX they are IC_VEX, IC_VEX_XS, IC_VEX_XD,
// IC_VEX_OPSIZE, IC_VEX_W, IC_VEX_W_XS and so on. A few of EVEX's are followed by a variant with NF
// or with ADSIZE. Each further attribute raises the rank.
static void add_family(Arena *arena, X86Contexts *contexts, unsigned base, unsigned shape_count) {
  static const unsigned shapes[] = {0, W, X86_L, X86_L | W, X86_L2, X86_L2 | W};
  static const unsigned prefixes[] = {0, XS, XD, OP};
  for (unsigned i = 0; i < shape_count * COUNT_OF(prefixes); i++) {
    unsigned shape = shapes[i / COUNT_OF(prefixes)], prefix = prefixes[i % COUNT_OF(prefixes)];
    unsigned own = shape | prefix;
    unsigned rank = (shape ? 3 : 1) + (prefix != 0) + ((base & X86_U) != 0) +
                    (base == X86_VEX && shape == (X86_L | W));
    add_context(arena, contexts, base | own, rank);
    if ((base & ~X86_B) == X86_EVEX && (own == 0 || own == OP || own == W))
      add_context(arena, contexts, base | own | X86_NF, rank + 1);
    if (base == X86_EVEX && prefix && !shape)
      add_context(arena, contexts, base | own | AD, rank + 1);
  }
}

// Adds the context with these attributes, if there is one, and those that its edges lead to.
static void follow_edges(const X86Contexts *contexts, unsigned attributes, unsigned leeway,
                         uint64_t *reached) {
  const MapEntry *context = map_find(&contexts->numbers, attributes);
  if (!context)
    return;
  bitset_add(reached, (uint32_t)context->value.number);
  for (size_t i = 0; i < COUNT_OF(edges); i++) {
    if (edges[i].from != attributes || edges[i].leeway & ~leeway ||
        !has_edge(contexts->release, edges[i]))
      continue;
    // Entering 64-bit mode adds no prefix: those contexts are reached by way of the prefix.
    follow_edges(contexts, edges[i].to, edges[i].to == M64 ? X86_ANY_ADDRESS : INHERITED_LEEWAY,
                 reached);
  }
}

const X86Contexts *x86_contexts(Arena *arena, const Release *release) {
  static const unsigned masks[] = {0, X86_K, X86_B, X86_K | X86_B, X86_KZ | X86_B, X86_KZ};
  static const unsigned rounding_masks[] = {0, X86_K, X86_KZ};
  X86Contexts *contexts = arena_new(arena, X86Contexts);
  contexts->release = release;
  contexts->attribute_limit = release->x86_has_evex_u ? 2 * X86_U : X86_U;
  for (size_t i = 0; i < COUNT_OF(legacy_contexts); i++)
    add_context(arena, contexts, legacy_contexts[i].attributes, legacy_contexts[i].rank);
  add_family(arena, contexts, X86_VEX, 4);
  for (size_t i = 0; i < COUNT_OF(masks); i++)
    add_family(arena, contexts, X86_EVEX | masks[i], 6);
  for (size_t i = 0; i < COUNT_OF(rounding_masks); i++)
    add_family(arena, contexts, X86_EVEX | X86_B | X86_U | rounding_masks[i], 2);
  follow_edges(contexts, M64, INHERITED_LEEWAY, contexts->in_64bit);
  return contexts;
}

// The first of up to three attributes that is present, or 0.
static unsigned first_of(unsigned attributes, unsigned first, unsigned second, unsigned third) {
  return attributes & (attributes & first ? first : attributes & second ? second : third);
}

// Drops the attributes that others override, leaving those of a VEX or EVEX context.
static unsigned reduce_vector(const Release *release, unsigned attributes) {
  unsigned prefix = first_of(attributes, OP, XD, XS);
  bool is_evex = attributes & X86_EVEX;
  if (is_evex && attributes & AD && prefix && has_context(release, X86_EVEX | prefix | AD))
    return X86_EVEX | prefix | AD;
  if (attributes & X86_NF)
    return X86_EVEX | X86_NF | first_of(attributes, W, OP, 0) | (attributes & X86_B);
  bool rounds = attributes & X86_B && attributes & X86_U;
  unsigned kept = prefix | (attributes & W) |
                  (rounds ? 0 : first_of(attributes, is_evex ? X86_L2 : 0, X86_L, 0));
  if (!is_evex)
    return X86_VEX | kept;
  return X86_EVEX | kept | first_of(attributes, X86_KZ, X86_K, 0) | (attributes & X86_B) |
         (rounds ? X86_U : 0);
}

static uint32_t context_of(const X86Contexts *contexts, unsigned attributes,
                           const uint16_t *priorities) {
  if (attributes & (X86_VEX | X86_EVEX | X86_L | X86_NF)) {
    attributes = reduce_vector(contexts->release, attributes);
  } else {
    while (*priorities & ~attributes || !has_context(contexts->release, *priorities))
      priorities++;
    attributes = *priorities;
  }
  return (uint32_t)map_find(&contexts->numbers, attributes)->value.number;
}

uint32_t x86_context_of_bytes(const X86Contexts *contexts, unsigned attributes) {
  return context_of(contexts, attributes, byte_priorities);
}

uint32_t x86_context_of_instruction(const X86Contexts *contexts, unsigned attributes) {
  return context_of(contexts, attributes, instruction_priorities);
}

void x86_reach(const X86Contexts *contexts, uint32_t context, unsigned leeway, uint64_t *reached) {
  unsigned own = contexts->all.items[context].attributes;
  follow_edges(contexts, own, leeway, reached);
  // A vector instruction is also found with each value of the fields that it ignores.
  static const unsigned fields[] = {W, X86_L, X86_L2, X86_L | W, X86_L2 | W};
  unsigned ignored =
      (leeway & X86_IGNORES_W ? W : 0) | (leeway & X86_IGNORES_L ? X86_L | X86_L2 : 0);
  if (own & X86_NF && !contexts->release->x86_nf_may_ignore_w)
    ignored = 0;
  if (own & (X86_VEX | X86_EVEX) && !(own & X86_U))
    for (size_t i = 0; i < COUNT_OF(fields); i++)
      if (!(fields[i] & ~ignored))
        follow_edges(contexts, own | fields[i], INHERITED_LEEWAY, reached);
  if (leeway & X86_NOT_64BIT)
    bitset_subtract(reached, contexts->in_64bit, X86_CONTEXT_WORDS);
}
