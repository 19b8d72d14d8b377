// Finds every register's subregisters and gives each an index. Take
//
//   D0 = {S0 as lo, S1 as hi}    D1 = {S2 as lo, S3 as hi}    Q0 = {D0 as d0, D1 as d1}
//
// where each register lists its "parts" in SubRegs. Q0 gets its subregisters in three steps:
//
//   1. Those of its parts keep their index if it is free: S0 is `lo` and S1 is `hi`.
//   2. The rest get composite indices: S2 is `d1_then_lo` and S3 is `d1_then_hi`.
//   3. If Q0 is CoveredBySubRegs, any other register that is made of these is a subregister too. A
//      tuple S1_S2 straddles D0 and D1, and gets the concatenation `hi_d1_then_lo`.
//
// The first two steps find the mistakes in the defs, and are all that `subregisters_check` runs.
// While a register is being worked on, its subregisters are kept in the Builder's arrays by index
// and by register; they are packed into a list when it is done.
#include "ctblgen/target/subregisters.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/sort.h"

typedef enum Progress { UNVISITED, VISITING, VISITED } Progress;

// What is known of a register only while the model is built.
typedef struct Draft {
  ShortVec aliases;     // The registers that it lists in Aliases, or that list it.
  ShortVec starts;      // The covered registers that have it as the first of several parts.
  uint16_t super_count; // How many registers contain it.
  uint16_t visiting;    // The part whose subregisters are being found.
  uint8_t progress;     // A Progress.
} Draft;

typedef struct Builder {
  Arena *arena, *scratch;
  const Release *release;
  SubRegisters *model;
  SubRegIndices *indices; // The model's.
  RegisterNode *nodes;    // The model's.
  Draft *drafts;          // By register.
  // These describe the register being worked on, and are empty in between.
  uint64_t *used;      // The indices that select something.
  uint16_t *selected;  // By index in `used`, what it selects.
  uint16_t *index_of;  // By register, its index or 0.
  uint8_t *is_unnamed; // By register, whether it is a subregister that still needs an index.
  ShortVec unnamed;    // Those that have been marked so.
  ShortVec queue;      // Indices that are yet to be looked into.
  ShortVec parts;      // Those of a concatenation.
} Builder;

static const Register *register_at(const Builder *builder, uint32_t reg) {
  return &builder->model->registers->items[reg];
}

static const Record *origin_of(const Builder *builder, uint32_t reg) {
  return register_origin(register_at(builder, reg));
}

static SubRegIndex *index_at(const Builder *builder, uint32_t index) {
  return &builder->indices->all.items[index];
}

void subregisters_name(const RegisterNode *node, uint16_t *index_of) {
  vec_each (const SubRegister, sub, node->parts)
    index_of[sub->reg] = sub->index;
  vec_each (const SubRegister, sub, node->subs)
    index_of[sub->reg] = sub->index;
}

void subregisters_unname(const RegisterNode *node, uint16_t *index_of) {
  vec_each (const SubRegister, sub, node->parts)
    index_of[sub->reg] = 0;
  vec_each (const SubRegister, sub, node->subs)
    index_of[sub->reg] = 0;
}

static void select_register(Builder *builder, uint16_t index, uint16_t reg) {
  bitset_add(builder->used, index);
  builder->selected[index] = reg;
}

// Moves the selected registers into a list.
static SubRegisterList pack(Builder *builder) {
  uint32_t words = bitset_words(builder->indices->all.count), count = 0;
  SubRegister *items =
      arena_raw(builder->arena, bitset_count(builder->used, words) * sizeof *items);
  bitset_each (index, builder->used, words) {
    items[count++] = (SubRegister){(uint16_t)index, builder->selected[index]};
  }
  memset(builder->used, 0, words * sizeof *builder->used);
  return (SubRegisterList){items, count};
}

static void read_parts(Builder *builder, const Map *index_numbers, const Register *reg) {
  const Record *origin = register_origin(reg);
  RecordList indices = record_defs(origin, "SubRegIndices");
  if (indices.count != reg->parts.count) {
    record_error(origin, "register '%s' has %u SubRegs but %u SubRegIndices", reg->name,
                 reg->parts.count, indices.count);
    return;
  }
  SubRegister *parts = arena_raw(builder->arena, indices.count * sizeof *parts);
  for (uint32_t i = 0; i < indices.count; i++) {
    const Register *part = register_of(builder->model->registers, reg->parts.items[i], origin);
    parts[i] = (SubRegister){subreg_index_of(index_numbers, indices.items[i], origin),
                             (uint16_t)part->index};
  }
  builder->nodes[reg->index].parts = (SubRegisterList){parts, indices.count};
}

static void read_register(Builder *builder, const Map *index_numbers, const Register *reg) {
  RegisterNode *node = &builder->nodes[reg->index];
  node->is_artificial = record_bool(reg->def, "isArtificial");
  node->is_covered = reg->tuples || record_bool(reg->def, "CoveredBySubRegs");
  read_parts(builder, index_numbers, reg);
  if (node->is_covered && node->parts.count > 1)
    vec_push(builder->scratch, &builder->drafts[node->parts.items[0].reg].starts,
             (uint16_t)reg->index);

  RecordList aliases = reg->tuples ? (RecordList){0} : record_defs(reg->def, "Aliases");
  for (uint32_t i = 0; i < aliases.count; i++) {
    uint32_t other = register_of(builder->model->registers, aliases.items[i], reg->def)->index;
    vec_push(builder->scratch, &builder->drafts[reg->index].aliases, (uint16_t)other);
    vec_push(builder->scratch, &builder->drafts[other].aliases, (uint16_t)reg->index);
    node->has_aliases = builder->nodes[other].has_aliases = true;
  }
}

// Gives the subregisters of the parts the index that they have in their part, where it is free.
// Returns how many are left without one.
static uint32_t inherit_indices(Builder *builder, const RegisterNode *node) {
  vec_each (const SubRegister, part, node->parts) {
    vec_each (const SubRegister, sub, builder->nodes[part->reg].subs) {
      if (!bitset_has(builder->used, sub->index)) {
        select_register(builder, sub->index, sub->reg);
      } else if (!builder->is_unnamed[sub->reg]) {
        builder->is_unnamed[sub->reg] = true;
        vec_push(builder->scratch, &builder->unnamed, sub->reg);
      }
    }
  }
  return builder->unnamed.count;
}

// Gives an index to each of the `missing` subregisters: an existing composite if there is one, such
// as a ComposedSubRegIndex, and otherwise a new one. A new one goes through the narrowest register
// that contains the subregister, which lets more registers share it.
static void compose_indices(Builder *builder, uint32_t reg, uint32_t missing) {
  ShortVec *queue = &builder->queue;
  vec_each (const SubRegister, part, builder->nodes[reg].parts) {
    vec_push(builder->scratch, queue, part->index);
  }
  for (uint32_t i = 0; missing && i < queue->count; i++) {
    uint16_t outer = queue->items[i];
    vec_each (const SubRegister, sub, builder->nodes[builder->selected[outer]].subs) {
      uint16_t index = subreg_compose(builder->indices, outer, sub->index);
      if (!index || bitset_has(builder->used, index) || !builder->is_unnamed[sub->reg])
        continue;
      select_register(builder, index, sub->reg);
      vec_push(builder->scratch, queue, index);
      builder->is_unnamed[sub->reg] = false;
      missing--;
    }
  }
  while (missing && queue->count) {
    uint16_t outer = queue->items[--queue->count];
    const RegisterNode *middle = &builder->nodes[builder->selected[outer]];
    vec_each (const SubRegister, sub, middle->subs) {
      if (!builder->is_unnamed[sub->reg])
        continue;
      uint16_t index =
          subreg_composite(builder->indices, outer, sub->index, origin_of(builder, reg));
      select_register(builder, index, sub->reg);
      builder->is_unnamed[sub->reg] = false;
      missing--;
    }
  }
  vec_each (const uint16_t, sub, builder->unnamed)
    builder->is_unnamed[*sub] = false;
  queue->count = builder->unnamed.count = 0;
}

// Fills `index_of`, checking that no subregister has two indices.
static void name_uniquely(Builder *builder, uint32_t reg, SubRegisterList subs) {
  vec_each (const SubRegister, sub, subs) {
    uint16_t known = builder->index_of[sub->reg];
    if (known && known != sub->index)
      record_fatal(origin_of(builder, reg), "register '%s' has '%s' as both '%s' and '%s'",
                   register_at(builder, reg)->name, register_at(builder, sub->reg)->name,
                   index_at(builder, known)->name, index_at(builder, sub->index)->name);
    builder->index_of[sub->reg] = sub->index;
  }
}

// The index of a covered part is the concatenation of the indices of that part's own parts. Noting
// this keeps a second name from being made for it.
static void note_concatenation(Builder *builder, const SubRegister *part) {
  const RegisterNode *node = &builder->nodes[part->reg];
  SubRegIndex *index = index_at(builder, part->index);
  bool only_real = builder->release->concatenates_only_real_parts;
  if (index->parts.count || !node->is_covered || node->is_artificial ||
      (!only_real && node->parts.count < 2))
    return;
  builder->parts.count = 0;
  vec_each (const SubRegister, inner, node->parts) {
    bool is_artificial = index_at(builder, inner->index)->is_artificial;
    if (is_artificial ? only_real : !builder->index_of[inner->reg])
      return;
    if (!is_artificial)
      vec_push(builder->scratch, &builder->parts, builder->index_of[inner->reg]);
  }
  vec_append(builder->arena, &index->parts, builder->parts.items, builder->parts.count);
}

static void add_unit(Builder *builder, uint16_t first, uint16_t second) {
  RegisterNode *nodes = builder->nodes;
  uint32_t unit = builder->model->units.count;
  vec_push(builder->arena, &builder->model->units,
           (RegisterUnit){{first, second},
                          first == second ? 1 : 2,
                          nodes[first].is_artificial || nodes[second].is_artificial});
  vec_push(builder->arena, &nodes[first].units, unit);
  if (first != second)
    vec_push(builder->arena, &nodes[second].units, unit);
}

// A register has the units of its parts, and shares one with each of its aliases.
static void assign_units(Builder *builder, uint16_t reg) {
  RegisterNode *node = &builder->nodes[reg];
  IndexVec *units = &node->units;
  size_t inherited = 0;
  vec_each (const SubRegister, part, node->parts)
    inherited += builder->nodes[part->reg].units.count;
  vec_reserve(builder->arena, units, units->count + inherited);
  vec_each (const SubRegister, part, node->parts) {
    IndexVec inner = builder->nodes[part->reg].units;
    vec_append(builder->arena, units, inner.items, inner.count);
  }
  if (!node->parts.count && builder->release->aliased_leaf_has_own_unit)
    add_unit(builder, reg, reg);
  vec_each (const uint16_t, alias, builder->drafts[reg].aliases) {
    if (builder->drafts[*alias].progress == UNVISITED)
      add_unit(builder, reg, *alias);
  }
  if (!units->count)
    add_unit(builder, reg, reg);

  sort_indices(units->items, units->count);
  uint32_t kept = 1;
  for (uint32_t i = 1; i < units->count; i++)
    if (units->items[i] != units->items[kept - 1])
      units->items[kept++] = units->items[i];
  units->count = kept;
}

static _Noreturn void reject_cycle(const Builder *builder, uint32_t entry) {
  uint32_t first = builder->drafts[entry].visiting, reg = first;
  record_error(origin_of(builder, first), "register '%s' is a subregister of itself",
               register_at(builder, first)->name);
  do {
    uint32_t next = builder->drafts[reg].visiting;
    record_note(origin_of(builder, reg), "'%s' contains '%s'", register_at(builder, reg)->name,
                register_at(builder, next)->name);
    reg = next;
  } while (reg != first);
  diag_stop();
}

// Steps 1 and 2, for the parts of a register first and then for itself.
static void inherit_subregisters(Builder *builder, uint16_t reg) {
  RegisterNode *node = &builder->nodes[reg];
  Draft *draft = &builder->drafts[reg];
  if (draft->progress == VISITED)
    return;
  if (draft->progress == VISITING)
    reject_cycle(builder, reg);
  draft->progress = VISITING;
  vec_each (const SubRegister, part, node->parts) {
    index_at(builder, part->index)->is_artificial &= builder->nodes[part->reg].is_artificial;
  }
  node->has_disjoint_parts = node->parts.count > 1;
  vec_each (const SubRegister, part, node->parts) {
    draft->visiting = part->reg;
    inherit_subregisters(builder, part->reg);
    node->has_disjoint_parts |= builder->nodes[part->reg].has_disjoint_parts;
  }

  vec_each (const SubRegister, part, node->parts) {
    if (bitset_has(builder->used, part->index))
      record_fatal(origin_of(builder, reg), "register '%s' lists the subregister index '%s' twice",
                   register_at(builder, reg)->name, index_at(builder, part->index)->name);
    select_register(builder, part->index, part->reg);
  }
  compose_indices(builder, reg, inherit_indices(builder, node));
  node->subs = pack(builder);
  name_uniquely(builder, reg, node->parts);
  name_uniquely(builder, reg, node->subs);
  vec_each (const SubRegister, sub, node->subs) {
    index_at(builder, sub->index)->is_covered &= node->is_covered;
  }
  vec_each (const SubRegister, part, node->parts)
    note_concatenation(builder, part);
  subregisters_unname(node, builder->index_of);
  assign_units(builder, reg);
  draft->progress = VISITED;
}

// Lists the plain indices that make up `candidate` within the current register, if it is all there.
static bool find_parts(Builder *builder, const RegisterNode *candidate) {
  for (uint32_t i = candidate->parts.count; i-- > 0;)
    if (!builder->index_of[candidate->parts.items[i].reg])
      return false;
  builder->parts.count = 0;
  vec_each (const SubRegister, part, candidate->parts) {
    uint16_t index = builder->index_of[part->reg];
    ShortVec inner = index_at(builder, index)->parts;
    if (inner.count)
      vec_append(builder->scratch, &builder->parts, inner.items, inner.count);
    else
      vec_push(builder->scratch, &builder->parts, index);
  }
  return true;
}

// Records how the index of a newly found subregister composes with those inside it.
static void compose_through(Builder *builder, uint32_t reg, uint16_t outer) {
  uint16_t middle = builder->selected[outer];
  vec_each (const SubRegister, sub, builder->nodes[middle].subs) {
    uint16_t index = builder->index_of[sub->reg];
    if (!index)
      record_fatal(origin_of(builder, reg),
                   "register '%s' holds all the parts of '%s', but no subregister index selects "
                   "'%s' from it",
                   register_at(builder, reg)->name, register_at(builder, middle)->name,
                   register_at(builder, sub->reg)->name);
    subreg_add_composite(builder->indices, outer, sub->index, index);
  }
}

// Step 3: adds to a covered register those that straddle its parts.
static void find_straddlers(Builder *builder, uint32_t reg) {
  RegisterNode *node = &builder->nodes[reg];
  ShortVec *queue = &builder->queue;
  subregisters_name(node, builder->index_of);
  vec_each (const SubRegister, sub, node->subs) {
    select_register(builder, sub->index, sub->reg);
    vec_push(builder->scratch, queue, sub->index);
  }
  for (uint32_t i = 0; i < queue->count; i++) {
    ShortVec candidates = builder->drafts[builder->selected[queue->items[i]]].starts;
    vec_each (const uint16_t, candidate, candidates) {
      if (*candidate == reg || builder->index_of[*candidate] ||
          !find_parts(builder, &builder->nodes[*candidate]))
        continue;
      uint16_t index =
          subreg_concatenation(builder->indices, builder->parts, origin_of(builder, reg));
      if (bitset_has(builder->used, index))
        continue;
      select_register(builder, index, *candidate);
      builder->index_of[*candidate] = index;
      vec_push(builder->scratch, queue, index);
    }
  }
  for (uint32_t i = node->subs.count; i < queue->count; i++)
    compose_through(builder, reg, queue->items[i]);
  queue->count = 0;
  node->subs = pack(builder);
  subregisters_unname(node, builder->index_of);
}

// Lists the registers so that each comes after its subregisters.
static void list_bottom_up(Builder *builder, uint16_t reg, uint8_t *is_listed, ShortVec *order) {
  is_listed[reg] = true;
  vec_each (const SubRegister, sub, builder->nodes[reg].subs) {
    builder->drafts[sub->reg].super_count++;
    if (!is_listed[sub->reg])
      list_bottom_up(builder, sub->reg, is_listed, order);
  }
  vec_push(builder->scratch, order, reg);
}

// `key` has the index and the shape of each subregister; see `RegisterNode.shape`.
static uint32_t number_shape(Builder *builder, Table *shapes, IndexVec key,
                             const RegisterNode *node) {
  uint32_t shape = table_number(builder->scratch, shapes, key.items, key.count * sizeof *key.items);
  if (shape == builder->model->positions.count) {
    uint16_t *positions = arena_array(builder->arena, uint16_t, builder->indices->all.count);
    for (uint32_t i = 0; i < node->subs.count; i++)
      positions[node->subs.items[i].index] = (uint16_t)(i + 1);
    vec_push(builder->arena, &builder->model->positions, positions);
  }
  return shape;
}

// Fills in what follows from the finished lists of subregisters.
static void link_super_registers(Builder *builder) {
  uint32_t count = builder->model->registers->count;
  uint8_t *is_listed = arena_array(builder->scratch, uint8_t, count);
  ShortVec order = {0};
  for (uint32_t reg = 0; reg < count; reg++)
    if (!is_listed[reg])
      list_bottom_up(builder, (uint16_t)reg, is_listed, &order);
  for (uint32_t reg = 0; reg < count; reg++)
    vec_reserve(builder->arena, &builder->nodes[reg].supers, builder->drafts[reg].super_count);

  Table shapes = {0};
  IndexVec key = {0};
  vec_reserve(builder->scratch, &key, builder->indices->all.count);
  vec_each (const uint16_t, reg, order) {
    RegisterNode *node = &builder->nodes[*reg];
    key.count = 0;
    vec_each (const SubRegister, sub, node->subs) {
      RegisterNode *inner = &builder->nodes[sub->reg];
      inner->supers.items[inner->supers.count++] = *reg;
      key.items[key.count++] = inner->shape << 16 | sub->index;
      if (!node->is_artificial && !inner->is_artificial)
        index_at(builder, sub->index)->is_artificial = false;
    }
    node->shape = number_shape(builder, &shapes, key, node);
  }
}

// Finds the subregisters that the defs spell out, which is where their mistakes show. Returns the
// Builder.
static void *start(void *context, Arena *arena) {
  Target *target = context;
  SubRegisters *model = arena_new(arena, SubRegisters);
  model->indices = subreg_indices_read(arena, target);
  const Registers *registers = model->registers = target_registers(target);
  Arena *scratch = arena_create(arena);
  Builder builder = {.arena = arena,
                     .scratch = scratch,
                     .release = target->release,
                     .model = model,
                     .indices = &model->indices,
                     .nodes = arena_array(arena, RegisterNode, registers->count),
                     .drafts = arena_array(scratch, Draft, registers->count),
                     .used = bitset_new(scratch, bitset_words(MAX_SUBREG_INDICES + 1)),
                     .selected = arena_raw(scratch, (MAX_SUBREG_INDICES + 1) * sizeof(uint16_t)),
                     .index_of = arena_array(scratch, uint16_t, registers->count),
                     .is_unnamed = arena_array(scratch, uint8_t, registers->count)};
  model->nodes = builder.nodes;

  const Map *index_numbers = subreg_index_numbers(target);
  vec_each (const Register, reg, *registers)
    read_register(&builder, index_numbers, reg);
  if (diag_failed())
    diag_stop();
  for (uint32_t reg = 0; reg < registers->count; reg++)
    inherit_subregisters(&builder, (uint16_t)reg);
  subreg_flatten_parts(&model->indices);
  return arena_copy(arena, &builder, sizeof builder);
}

static Builder *started_builder(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, start, target);
}

void subregisters_check(Target *target) {
  started_builder(target);
}

static void *finish(void *target, Arena *arena) {
  Builder *builder = started_builder(target);
  builder->arena = builder->indices->arena = arena;
  for (uint32_t reg = 0; reg < builder->model->registers->count; reg++)
    if (builder->nodes[reg].is_covered)
      find_straddlers(builder, reg);
  link_super_registers(builder);
  arena_reset(builder->scratch);
  return builder->model;
}

const SubRegisters *target_subregisters(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, finish, target);
}
