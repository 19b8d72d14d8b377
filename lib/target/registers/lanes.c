// Completes the compositions of subregister indices, and derives lane masks from them. Each index
// that selects nothing further gets one bit, and any other the bits of what lies inside it:
//
//   lo 0001    hi 0010    d1_then_lo 0100    d1_then_hi 1000    d0 0011    d1 1100
//
// Going from D1 up to Q0 turns `lo` into `d1_then_lo`, so `d1` has one LaneMove: rotate left by 2.
#include "ctblgen/target/register_lanes.h"

enum { LANE_LIMIT = 64 };

typedef struct Composer {
  Arena *arena;
  const SubRegisters *model;
  SubRegIndices *indices; // Being completed.
  uint16_t *index_of;     // By register, its index in the register being looked at.
  Map conflicts;          // Those that have been considered for a warning.
} Composer;

// Whether `result` selects what `first` and then `second` do, in every register that has those.
static bool always_composes(const SubRegisters *model, uint16_t first, uint16_t second,
                            uint16_t result) {
  for (uint32_t reg = 0; reg < model->registers->count; reg++) {
    const SubRegister *middle = subregister_at(model, reg, first);
    const SubRegister *inner = middle ? subregister_at(model, middle->reg, second) : NULL;
    const SubRegister *direct = subregister_at(model, reg, result);
    if (inner && (!direct || direct->reg != inner->reg))
      return false;
  }
  return true;
}

// Two registers disagree on what `first` followed by `second` is. If the composite was fixed when
// the subregisters were named, as by ComposedOf, that is tolerated unless `result` fits every
// register.
static void report_conflict(Composer *composer, uint32_t reg, uint16_t first, uint16_t second,
                            uint16_t result) {
  const SubRegisters *model = composer->model;
  bool is_new;
  map_insert(composer->arena, &composer->conflicts,
             (uint64_t)first << 32 | (uint64_t)second << 16 | result, &is_new);
  if (!is_new || (subreg_compose(&model->indices, first, second) &&
                  !always_composes(model, first, second, result)))
    return;
  const SubRegIndex *all = composer->indices->all.items;
  const Register *culprit = &model->registers->items[reg];
  record_warning("ambiguous-subregister", register_origin(culprit),
                 "in register '%s', '%s' followed by '%s' is '%s', but elsewhere it is '%s'",
                 culprit->name, all[first].name, all[second].name, all[result].name,
                 all[subreg_compose(composer->indices, first, second)].name);
}

static void compose_within(Composer *composer, uint32_t reg) {
  const SubRegisters *model = composer->model;
  const RegisterNode *node = &model->nodes[reg];
  subregisters_name(node, composer->index_of);
  vec_each (const SubRegister, middle, node->subs) {
    vec_each (const SubRegister, inner, model->nodes[middle->reg].subs) {
      uint16_t result = composer->index_of[inner->reg];
      const Register *items = model->registers->items;
      if (!result)
        record_fatal(register_origin(&items[reg]),
                     "register '%s' contains '%s', which contains '%s', but no subregister index "
                     "selects that from it%s",
                     items[reg].name, items[middle->reg].name, items[inner->reg].name,
                     !node->is_covered && model->nodes[inner->reg].parts.count > 1
                         ? "; is CoveredBySubRegs missing?"
                         : "");
      if (subreg_add_composite(composer->indices, middle->index, inner->index, result))
        report_conflict(composer, reg, middle->index, inner->index, result);
    }
  }
  subregisters_unname(node, composer->index_of);
}

static void complete_compositions(Arena *arena, const SubRegisters *model, SubRegIndices *indices) {
  Composer composer = {arena, model, indices,
                       arena_array(arena, uint16_t, model->registers->count)};
  bool *is_seen = arena_array(arena, bool, model->positions.count);
  for (uint32_t reg = 0; reg < model->registers->count; reg++) {
    if (!is_seen[model->nodes[reg].shape])
      compose_within(&composer, reg);
    is_seen[model->nodes[reg].shape] = true;
  }
}

// Gives a lane to each index that composes with nothing, and lists those indices.
static ShortVec assign_lanes(Arena *arena, const SubRegIndices *indices, LaneMask *masks) {
  ShortVec leaves = {0};
  for (uint32_t number = 1; number < indices->all.count; number++) {
    const SubRegIndex *index = &indices->all.items[number];
    if (index->composed.count)
      continue;
    if (leaves.count == LANE_LIMIT)
      record_fatal(index->origin, "subregister index '%s' needs a lane, but all %d are taken",
                   index->name, LANE_LIMIT);
    masks[number] = UINT64_C(1) << leaves.count;
    vec_push(arena, &leaves, (uint16_t)number);
  }
  return leaves;
}

// `masks` must be filled for the leaves alone.
static LaneMoveVec find_moves(Arena *arena, const SubRegIndices *indices, const LaneMask *masks,
                              ShortVec leaves, uint32_t number) {
  LaneMoveVec moves = {0};
  for (uint32_t lane = 0; lane < leaves.count; lane++) {
    uint16_t composite = subreg_compose(indices, number, leaves.items[lane]);
    if (!composite)
      continue;
    uint64_t rotation = (bit_length(masks[composite]) - 1 - lane) % LANE_LIMIT;
    uint32_t at = 0;
    while (at < moves.count && moves.items[at].rotation != rotation)
      at++;
    if (at == moves.count)
      vec_push(arena, &moves, (LaneMove){0, rotation});
    moves.items[at].mask |= UINT64_C(1) << lane;
  }
  // A register without subregisters has the first lane.
  if (!moves.count)
    vec_push(arena, &moves, (LaneMove){0, masks[number] ? bit_length(masks[number]) - 1 : 0});
  // A lone step can as well move every lane, which lets more indices share it.
  if (moves.count == 1)
    moves.items[0].mask = ALL_LANES;
  return moves;
}

static LaneMask gather_lanes(const SubRegIndices *indices, LaneMask *masks, uint32_t number) {
  if (masks[number])
    return masks[number];
  masks[number] = ALL_LANES; // What an index that leads back to itself is left with.
  LaneMask mask = 0;
  vec_each (const uint16_t, composite, indices->all.items[number].composed) {
    if (*composite)
      mask |= gather_lanes(indices, masks, *composite);
  }
  return masks[number] = mask;
}

static void *build(void *target, Arena *arena) {
  const SubRegisters *model = target_subregisters(target);
  RegisterLanes *lanes = arena_new(arena, RegisterLanes);
  lanes->indices = subreg_indices_copy(arena, &model->indices);
  const SubRegIndices *indices = &lanes->indices;
  complete_compositions(arena, model, &lanes->indices);

  LaneMask *masks = arena_array(arena, LaneMask, indices->all.count);
  LaneMoveVec *moves = arena_array(arena, LaneMoveVec, indices->all.count);
  ShortVec leaves = assign_lanes(arena, indices, masks);
  for (uint32_t number = 1; number < indices->all.count; number++)
    moves[number] = find_moves(arena, indices, masks, leaves, number);
  lanes->covering = ALL_LANES;
  for (uint32_t number = 1; number < indices->all.count; number++) {
    LaneMask mask = gather_lanes(indices, masks, number);
    if (!indices->all.items[number].is_covered)
      lanes->covering &= ~mask;
  }
  lanes->masks = masks;
  lanes->moves = moves;
  return lanes;
}

const RegisterLanes *target_register_lanes(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build, target);
}
