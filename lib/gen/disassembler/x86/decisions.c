// Settles which instruction each opcode and ModR/M byte stands for. Pages are filled one at a time
// in a single grid, and only their compact decisions are kept.
//
// The row for opcode F7 has TEST for reg = 0 and NEG for reg = 3, each once with memory and once
// with a register. The r/m field never matters, so its 72 entries shrink to 16 (MODRM_SPLITREG).
#include "x86.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"

enum { OPCODE_COUNT = 256 };

typedef struct Decider {
  Arena *arena;
  X86Tables *tables;
  uint32_t entry_count;                       // The length of modRMTable so far.
  Map conflicts;                              // The pairs of instructions that have been reported.
  uint64_t used[OPCODE_COUNT / 64];           // The rows of the grid that are not empty.
  uint16_t grid[OPCODE_COUNT][MODRM_CLASSES]; // The page at hand: an instruction's number, or 0.
} Decider;

// NOOP is the exchange of the accumulator with itself, and keeps its opcode.
static bool is_noop_before_exchange(const char *holder, const char *claimant) {
  return text_equal(holder, "NOOP") &&
         (text_equal(claimant, "XCHG16ar") || text_equal(claimant, "XCHG32ar") ||
          text_equal(claimant, "XCHG64ar"));
}

static void report_conflict(Decider *decider, const X86Instruction *holder,
                            const X86Instruction *claimant, unsigned opcode) {
  const Instruction *first = holder->instruction, *second = claimant->instruction;
  bool added = false;
  map_insert(decider->arena, &decider->conflicts, (uint64_t)first->index << 32 | second->index,
             &added);
  if (!added)
    return;
  record_error(second->record, "decoding conflict: '%s' and '%s' both have opcode 0x%02x in %s",
               second->name, first->name, opcode,
               decider->tables->contexts->all.items[claimant->context].name);
  diag_note(record_loc(first->record), "'%s' is defined here", first->name);
}

// Whether a later instruction takes a place from an earlier one.
static bool displaces(Decider *decider, uint16_t later, uint16_t earlier, unsigned opcode) {
  const X86Instruction *claimant = &decider->tables->instructions.items[later];
  const X86Instruction *holder = &decider->tables->instructions.items[earlier];
  const X86Context *contexts = decider->tables->contexts->all.items;
  if (contexts[holder->context].rank > contexts[claimant->context].rank ||
      is_noop_before_exchange(holder->instruction->name, claimant->instruction->name))
    return false;
  if (holder->context == claimant->context)
    report_conflict(decider, holder, claimant, opcode);
  return true;
}

static void claim(Decider *decider, uint16_t number, unsigned opcode) {
  ModRmSet set = decider->tables->instructions.items[number].modrm;
  const uint64_t classes[] = {set.memory | set.registers << MODRM_MEMORY_CLASSES,
                              set.registers >> (64 - MODRM_MEMORY_CLASSES)};
  uint16_t *row = decider->grid[opcode], holder = 0;
  bool wins = true;
  bitset_add(decider->used, opcode);
  for (unsigned i = set.memory ? 0 : MODRM_MEMORY_CLASSES,
                end = set.registers ? MODRM_CLASSES : MODRM_MEMORY_CLASSES;
       i < end; i++) {
    if (!bitset_has(classes, i))
      continue;
    // Neighbours mostly have the same holder, and so the same outcome.
    if (row[i] != holder) {
      holder = row[i];
      wins = !holder || displaces(decider, number, holder, opcode);
    }
    if (wins)
      row[i] = number;
  }
}

static bool all_equal(const uint16_t *entries, size_t count) {
  return memcmp(entries, entries + 1, (count - 1) * sizeof *entries) == 0;
}

// Shortens a row in place to the entries that its kind of decision needs, and gives their number.
static uint32_t compact(uint16_t *row, DecisionKind *kind) {
  uint16_t *registers = row + MODRM_MEMORY_CLASSES;
  if (all_equal(row, MODRM_MEMORY_CLASSES) && all_equal(registers, 64)) {
    row[1] = registers[0];
    *kind = row[0] == row[1] ? DECISION_ONE : DECISION_BY_MOD;
    return row[0] == row[1] ? 1 : 2;
  }
  for (size_t reg = 0; reg < 8; reg++)
    if (!all_equal(registers + 8 * reg, 8)) {
      *kind = DECISION_BY_CLASS;
      return MODRM_CLASSES;
    }
  for (size_t reg = 0; reg < 8; reg++)
    registers[reg] = registers[8 * reg];
  *kind = DECISION_BY_REG;
  return MODRM_MEMORY_CLASSES + 8;
}

static const Decision *decide_page(Decider *decider, IndexVec members) {
  vec_each (uint32_t, number, members) {
    const X86Instruction *member = &decider->tables->instructions.items[*number];
    for (unsigned i = 0; i < member->opcode_count; i++)
      claim(decider, (uint16_t)*number, member->opcode + i);
  }
  Decision *page = arena_array(decider->arena, Decision, OPCODE_COUNT);
  bitset_each (opcode, decider->used, COUNT_OF(decider->used)) {
    uint16_t *row = decider->grid[opcode];
    uint32_t count = compact(row, &page[opcode].kind);
    TableEntry *list =
        table_insert(decider->arena, &decider->tables->entry_lists, row, count * sizeof *row, NULL);
    if (!list->value.number) {
      list->value.number = decider->entry_count;
      decider->entry_count += count;
    }
    page[opcode].offset = (uint32_t)list->value.number;
    memset(row, 0, sizeof decider->grid[opcode]);
    bitset_remove(decider->used, opcode);
  }
  return page;
}

void x86_decide(Arena *arena, X86Tables *tables) {
  uint32_t context_count = tables->contexts->all.count, page_count = X86_MAP_COUNT * context_count;
  IndexVec *members = arena_array(arena, IndexVec, page_count);
  Map reaches = {0}; // From a context and a leeway to the contexts that they reach.
  for (uint32_t number = 0; number < tables->instructions.count; number++) {
    const X86Instruction *instruction = &tables->instructions.items[number];
    if (!instruction->instruction)
      continue;
    MapEntry *known =
        map_insert(arena, &reaches, instruction->context << 8 | instruction->leeway, NULL);
    if (!known->value.pointer) {
      known->value.pointer = bitset_new(arena, X86_CONTEXT_WORDS);
      x86_reach(tables->contexts, instruction->context, instruction->leeway, known->value.pointer);
    }
    const uint64_t *reached = known->value.pointer;
    bitset_each (context, reached, X86_CONTEXT_WORDS)
      vec_push(arena, &members[instruction->map * context_count + context], number);
  }
  Decider *decider = arena_new(arena, Decider);
  decider->arena = arena;
  decider->tables = tables;
  // The first entry is the one for opcodes that mean nothing.
  decider->entry_count = 1;
  tables->pages = arena_array(arena, const Decision *, page_count);
  for (uint32_t page = 0; page < page_count; page++)
    if (members[page].count)
      tables->pages[page] = decide_page(decider, members[page]);
}
