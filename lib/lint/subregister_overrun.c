// subregister-overrun. With
//
//   def hi : SubRegIndex<64, 32>; // The size comes first, then the offset.
//
// the upper half of a 64-bit pair ends at bit 96. LLVM uses these ranges to describe a subregister
// to a debugger, and to load or store it in its register's spill slot.
#include "ctblgen/lint/lint.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/register_classes.h"
#include "ctblgen/target/register_lanes.h"

typedef struct Checker {
  Lint *lint;
  const SubRegisters *model;
  const SubRegIndex *indices;
  uint32_t mode;
  const RegisterClass **widest; // By register: the class that gives it most bits, or NULL.
  bool *fits_somewhere;         // By index: it lies within some register.
  bool *is_reported;            // By index.
} Checker;

static uint32_t class_bits(const RegisterClass *rc, uint32_t mode) {
  return MAX(rc->sizes[mode].bits, rc->sizes[mode].spill);
}

// `untyped` has 8 bits, which tell nothing about a register unless it is ever spilled.
static bool has_meaningful_size(Target *target, const RegisterClass *rc) {
  const ValueTypes *types = target_value_types(target);
  bool is_stated = record_int(rc->def, "Size") || record_optional_def(rc->def, "RegInfos");
  return is_stated || rc->is_allocatable || rc->types.items[0]->items[0].type != types->untyped;
}

static void find_widest_classes(const Checker *checker) {
  Target *target = checker->lint->target;
  vec_each (const RegisterClass, rc, *target_declared_classes(target)) {
    uint32_t bits = class_bits(rc, checker->mode);
    if (!bits || !has_meaningful_size(target, rc))
      continue;
    bitset_each (reg, rc->members, rc->end_word) {
      if (!checker->widest[reg] || class_bits(checker->widest[reg], checker->mode) < bits)
        checker->widest[reg] = rc;
    }
  }
}

// The bit after the last that an index is known to select.
static uint32_t end_bit(const Checker *checker, uint32_t index) {
  SubRegRange range = checker->indices[index].ranges[checker->mode];
  if (range.size == UNKNOWN_BITS)
    return 0;
  return range.size + (range.offset == UNKNOWN_BITS ? 0U : range.offset);
}

static bool fits(const Checker *checker, uint32_t reg, uint32_t index) {
  return end_bit(checker, index) <= class_bits(checker->widest[reg], checker->mode);
}

// A tuple such as {D0, D2} borrows the indices of the wider {D0, D1, D2, D3}, and leaves gaps.
static bool is_spaced_tuple(const Checker *checker, uint32_t reg) {
  uint32_t total = 0;
  vec_each (const SubRegister, part, checker->model->nodes[reg].parts) {
    if (!checker->fits_somewhere[part->index])
      return false;
    total += checker->indices[part->index].ranges[checker->mode].size;
  }
  return total <= class_bits(checker->widest[reg], checker->mode);
}

static void report(const Checker *checker, uint32_t reg, const SubRegister *part) {
  const Modes *modes = target_modes(checker->lint->target);
  const Register *registers = checker->model->registers->items;
  const SubRegIndex *index = &checker->indices[part->index];
  const RegisterClass *rc = checker->widest[reg];
  const char *mode = modes->count == 1 ? ""
                                       : text_format(checker->lint->arena, " in mode %s",
                                                     modes->items[checker->mode].name);
  record_warning("subregister-overrun", index->origin,
                 "'%s' reaches to bit %u of '%s', which has only %u bits%s, so debug information "
                 "and spills of '%s' will be wrong; correct SubRegIndex<size, offset> or the size "
                 "of the class",
                 index->name, end_bit(checker, part->index), registers[reg].name,
                 class_bits(rc, checker->mode), mode, registers[part->reg].name);
  record_note(register_origin(&registers[reg]), "'%s' is defined here", registers[reg].name);
  record_note(rc->def, "its widest class is '%s'", rc->name);
}

static void check_mode(const Checker *checker) {
  const RegisterNode *nodes = checker->model->nodes;
  uint32_t count = checker->model->registers->count;
  find_widest_classes(checker);
  for (uint32_t reg = 0; reg < count; reg++) {
    for (uint32_t i = 0; checker->widest[reg] && i < nodes[reg].subs.count; i++) {
      uint32_t index = nodes[reg].subs.items[i].index;
      checker->fits_somewhere[index] |= fits(checker, reg, index);
    }
  }
  for (uint32_t reg = 0; reg < count; reg++) {
    if (!checker->widest[reg] || nodes[reg].is_artificial)
      continue;
    vec_each (const SubRegister, part, nodes[reg].parts) {
      if (checker->is_reported[part->index] || nodes[part->reg].is_artificial ||
          fits(checker, reg, part->index) || is_spaced_tuple(checker, reg))
        continue;
      checker->is_reported[part->index] = true;
      report(checker, reg, part);
    }
  }
}

void lint_subregister_overruns(Lint *lint) {
  const SubRegIndices *indices = &target_register_lanes(lint->target)->indices;
  Checker checker = {lint, target_subregisters(lint->target), indices->all.items,
                     .is_reported = arena_array(lint->arena, bool, indices->all.count)};
  for (; checker.mode < indices->mode_count; checker.mode++) {
    checker.widest =
        arena_array(lint->arena, const RegisterClass *, checker.model->registers->count);
    checker.fits_somewhere = arena_array(lint->arena, bool, indices->all.count);
    check_mode(&checker);
  }
}
