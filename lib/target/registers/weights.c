// Weighs the register units, so that all registers of an allocatable class add the same pressure.
// Classes that overlap form a "family" (an UberSet in LLVM), whose registers are all brought up to
// the weight of the heaviest. On ARM, D0 is {S0, S1} and weighs 2. D16 is in the same class, but
// has no subregisters and so one unit, which is given the weight 2.
//
// A register's only unit is made heavier like that where it is harmless. Where it would also raise
// the heaviest register of the family, the register gets a further unit instead, which its
// super-registers inherit. That may unbalance their families, so this repeats until nothing
// changes.
//
// The order of these steps shows in the result, and is llvm-tblgen's. Each step here updates only
// the registers that it touches.
#include "ctblgen/target/register_pressure.h"

#include "ctblgen/support/sort.h"

// Weights that grow past this are taken to grow for ever.
enum { MAX_WEIGHT = 1 << 16 };
#define NO_FAMILY UINT32_MAX

typedef struct Weighed {
  uint32_t family;    // A register that stands for the family, or NO_FAMILY if it is unallocatable.
  uint32_t weight;    // The sum over its units.
  uint32_t goal;      // If it stands for a family, the weight of the heaviest at the last review.
  uint32_t visit;     // The last walk that reached it.
  uint32_t shared;    // Its super-registers may lack its units from this position on.
  bool may_inherit;   // A subregister may have units that it lacks.
  bool awaits_review; // It is in `Weigher.changed`.
} Weighed;

typedef struct Unit {
  ShortVec holders; // The registers that have it.
  uint32_t visit;   // The last walk in which a finished register had it.
  uint32_t holder;  // Scratch: the register, plus one, that is inheriting and already has it.
} Unit;

typedef struct Weigher {
  Arena *arena, *scratch;
  const SubRegisters *model;
  Weighed *registers; // By register.
  IndexVec *units_of; // By register, in the order of acquisition.
  Vec(Unit) units;    // By unit.
  IndexVec weights;   // By unit.
  ShortVec changed;   // The allocatable registers that have changed since the last review.
  Map decisive;       // The (family, unit) pairs where the unit alone makes the family's weight.
  uint32_t visit;     // Counts the walks.
  uint32_t culprit;   // The register, plus one, that was last made heavier in this round.
} Weigher;

static uint32_t find_family(Weighed *registers, uint32_t reg) {
  while (registers[reg].family != reg)
    reg = registers[reg].family = registers[registers[reg].family].family;
  return reg;
}

// Inferred classes lie within declared ones, so they join nothing more.
static void form_families(Weighed *registers, const DeclaredClasses *classes) {
  uint32_t count = classes->registers->count;
  for (uint32_t reg = 0; reg < count; reg++)
    registers[reg].family = NO_FAMILY;
  vec_each (const RegisterClass, rc, *classes) {
    uint32_t family = NO_FAMILY;
    bitset_each (reg, rc->members, rc->is_allocatable ? rc->end_word : 0) {
      if (registers[reg].family == NO_FAMILY)
        registers[reg].family = reg;
      uint32_t own = find_family(registers, reg);
      if (family == NO_FAMILY)
        family = own;
      registers[own].family = family;
    }
  }
  for (uint32_t reg = 0; reg < count; reg++)
    if (registers[reg].family != NO_FAMILY)
      registers[reg].family = find_family(registers, reg);
}

static bool is_artificial(const Weigher *weigher, uint32_t unit) {
  return unit < weigher->model->units.count && weigher->model->units.items[unit].is_artificial;
}

static void add_weight(Weigher *weigher, uint32_t reg, uint32_t weight) {
  Weighed *weighed = &weigher->registers[reg];
  weighed->weight += weight;
  if (weighed->family != NO_FAMILY && !weighed->awaits_review) {
    weighed->awaits_review = true;
    vec_push(weigher->scratch, &weigher->changed, (uint16_t)reg);
  }
}

static void make_heavier(Weigher *weigher, uint32_t unit, uint32_t weight) {
  weigher->weights.items[unit] += weight;
  vec_each (const uint16_t, reg, weigher->units.items[unit].holders) {
    add_weight(weigher, *reg, weight);
  }
}

static void note_holder(Weigher *weigher, uint32_t reg, uint32_t unit) {
  vec_push(weigher->scratch, &weigher->units.items[unit].holders, (uint16_t)reg);
  add_weight(weigher, reg, weigher->weights.items[unit]);
}

static void offer_units(Weigher *weigher, uint32_t reg) {
  vec_each (const uint16_t, super, weigher->model->nodes[reg].supers) {
    weigher->registers[*super].may_inherit = true;
  }
}

static uint64_t decisive_key(const Weigher *weigher, uint32_t reg) {
  return (uint64_t)weigher->registers[reg].family << 32 | weigher->units_of[reg].items[0];
}

// Brings the families' weights up to date. A real unit of an allocatable register weighs at
// least 1.
static void review(Weigher *weigher) {
  Weighed *registers = weigher->registers;
  for (uint32_t i = 0; i < weigher->changed.count; i++) {
    vec_each (const uint32_t, unit, weigher->units_of[weigher->changed.items[i]]) {
      if (!weigher->weights.items[*unit] && !is_artificial(weigher, *unit))
        make_heavier(weigher, *unit, 1);
    }
  }
  vec_each (const uint16_t, reg, weigher->changed) {
    Weighed *family = &registers[registers[*reg].family];
    family->goal = MAX(family->goal, registers[*reg].weight);
  }
  vec_each (const uint16_t, reg, weigher->changed) {
    registers[*reg].awaits_review = false;
    if (weigher->units_of[*reg].count == 1 &&
        registers[*reg].weight == registers[registers[*reg].family].goal)
      map_insert(weigher->scratch, &weigher->decisive, decisive_key(weigher, *reg), NULL);
  }
  weigher->changed.count = 0;
}

static void inherit_units(Weigher *weigher, uint32_t reg) {
  IndexVec *own = &weigher->units_of[reg];
  uint32_t before = own->count;
  weigher->registers[reg].may_inherit = false;
  vec_each (const uint32_t, unit, *own)
    weigher->units.items[*unit].holder = reg + 1;
  vec_each (const SubRegister, sub, weigher->model->nodes[reg].subs) {
    IndexVec theirs = weigher->units_of[sub->reg];
    for (uint32_t i = weigher->registers[sub->reg].shared; i < theirs.count; i++) {
      uint32_t unit = theirs.items[i];
      if (weigher->units.items[unit].holder == reg + 1)
        continue;
      weigher->units.items[unit].holder = reg + 1;
      vec_push(weigher->arena, own, unit);
      note_holder(weigher, reg, unit);
    }
  }
  if (own->count > before) {
    offer_units(weigher, reg);
    review(weigher);
  }
}

static uint32_t shortfall(const Weigher *weigher, uint32_t reg) {
  const Weighed *weighed = &weigher->registers[reg];
  uint32_t goal = weighed->family == NO_FAMILY ? 0 : weigher->registers[weighed->family].goal;
  return goal > weighed->weight ? goal - weighed->weight : 0;
}

static void make_up_weight(Weigher *weigher, uint32_t reg, uint32_t missing) {
  IndexVec *own = &weigher->units_of[reg];
  uint32_t unit = own->items[0];
  weigher->culprit = reg + 1;
  if (own->count == 1 && weigher->units.items[unit].visit != weigher->visit &&
      !map_find(&weigher->decisive, decisive_key(weigher, reg))) {
    if (!is_artificial(weigher, unit))
      make_heavier(weigher, unit, missing);
    review(weigher);
    return;
  }
  unit = weigher->units.count;
  vec_push(weigher->scratch, &weigher->units, (Unit){0});
  vec_push(weigher->arena, &weigher->weights, missing);
  vec_push(weigher->arena, own, unit);
  note_holder(weigher, reg, unit);
  offer_units(weigher, reg);
}

static void balance(Weigher *weigher, uint32_t reg) {
  weigher->registers[reg].visit = weigher->visit;
  vec_each (const SubRegister, sub, weigher->model->nodes[reg].subs) {
    if (weigher->registers[sub->reg].visit != weigher->visit)
      balance(weigher, sub->reg);
  }
  if (weigher->registers[reg].may_inherit)
    inherit_units(weigher, reg);
  uint32_t missing = shortfall(weigher, reg);
  if (missing)
    make_up_weight(weigher, reg, missing);
  vec_each (const uint32_t, unit, weigher->units_of[reg]) {
    weigher->units.items[*unit].visit = weigher->visit;
  }
}

static bool is_settled(const Weigher *weigher, uint32_t reg) {
  return !weigher->registers[reg].may_inherit && !shortfall(weigher, reg);
}

// Balances every register with its subregisters.
static void run_round(Weigher *weigher) {
  uint32_t count = weigher->model->registers->count, first = 0;
  weigher->culprit = 0;
  while (first < count && is_settled(weigher, first))
    first++;
  for (uint32_t reg = 0; first < count && reg < count; reg++) {
    weigher->visit++;
    balance(weigher, reg);
  }
}

static void check_progress(const Weigher *weigher, uint32_t rounds) {
  uint32_t reg = weigher->culprit - 1;
  if (rounds <= weigher->model->units.count + 1 && weigher->registers[reg].weight <= MAX_WEIGHT)
    return;
  const Register *culprit = &weigher->model->registers->items[reg];
  record_fatal(register_origin(culprit),
               "register '%s' cannot be given the weight of the others in its allocatable classes; "
               "do those mix a register with its own subregisters, or artificial registers with "
               "real ones?",
               culprit->name);
}

UnitWeights weigh_units(Arena *arena, const SubRegisters *model, const DeclaredClasses *classes) {
  uint32_t count = model->registers->count;
  Arena *scratch = arena_create(arena);
  Weigher weigher = {arena, scratch, model, arena_array(scratch, Weighed, count),
                     arena_array(arena, IndexVec, count)};
  form_families(weigher.registers, classes);
  for (uint32_t unit = 0; unit < model->units.count; unit++) {
    vec_push(scratch, &weigher.units, (Unit){0});
    vec_push(arena, &weigher.weights, 0);
  }
  for (uint32_t reg = 0; reg < count; reg++) {
    const RegisterNode *node = &model->nodes[reg];
    vec_append(arena, &weigher.units_of[reg], node->units.items, node->units.count);
    vec_each (const uint32_t, unit, node->units)
      note_holder(&weigher, reg, *unit);
    // A register that straddles another's parts has not passed on the units of its aliases.
    if (node->has_aliases)
      offer_units(&weigher, reg);
    else
      weigher.registers[reg].shared = node->units.count;
  }
  review(&weigher);
  for (uint32_t rounds = 1; run_round(&weigher), weigher.culprit; rounds++)
    check_progress(&weigher, rounds);

  for (uint32_t reg = 0; reg < count; reg++)
    if (weigher.units_of[reg].count > model->nodes[reg].units.count)
      sort_indices(weigher.units_of[reg].items, weigher.units_of[reg].count);
  arena_reset(scratch);
  return (UnitWeights){weigher.units_of, weigher.weights};
}
