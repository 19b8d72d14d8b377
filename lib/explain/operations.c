#include "operations.h"

#include "ctblgen/support/text.h"

enum { PLAIN_ACCESS = TEST_UNINDEXED | TEST_DOES_NOT_EXTEND | TEST_DOES_NOT_TRUNCATE };

static bool is_among(const char *word, const char *words) {
  size_t length = strlen(word);
  for (const char *at = words; (at = strstr(at, word)); at++)
    if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
      return true;
  return false;
}

// The opcodes that are only operands, or that LLVM selects by itself.
static bool needs_no_pattern(const char *opcode) {
  return text_starts_with(opcode, "Target") || text_starts_with(opcode, "INTRINSIC_") ||
         text_starts_with(opcode, "CONVERGENCECTRL_") || text_starts_with(opcode, "Assert") ||
         is_among(
             opcode,
             "VALUETYPE BasicBlock CONDCODE UNDEF POISON FREEZE MCSymbol JUMP_TABLE_DEBUG_INFO");
}

// Whether the profile settles the type at a position, given those before it.
static bool is_settled(const SdNode *node, uint32_t position) {
  for (const TypeRule *rule = node->rules; rule < node->rules + node->rule_count; rule++)
    if ((rule->position == position &&
         (rule->kind == RULE_IS_TYPE || rule->kind == RULE_IS_POINTER)) ||
        (rule->kind == RULE_SAME_AS && MAX(rule->position, rule->other) == position))
      return true;
  return false;
}

// LLVM's legalizer goes by the type of the result, except where the operand says more.
static int key_position(const SdNode *node, const char *opcode) {
  if (is_among(opcode, "SETCC EXTRACT_VECTOR_ELT") || text_starts_with(opcode, "VECREDUCE_") ||
      text_starts_with(opcode, "STRICT_FSETCC"))
    return 1;
  if (node->result_count)
    return 0;
  if (strstr(opcode, "STORE") || strstr(opcode, "SCATTER"))
    return node->operand_count > 0 ? 0 : -1;
  return -1;
}

static void add_narrow_forms(Arena *arena, Operations *all, const ValueTypes *types,
                             DagOperation form, const char *stem, const char *names) {
  for (uint32_t type = 0; type < types->count; type++) {
    if (!types->items[type].record || !is_among(types->items[type].name, names))
      continue;
    form.narrow_type = (Mvt)type;
    form.name = text_format(arena, "%s%s", stem, types->items[type].name);
    vec_push(arena, all, form);
  }
}

static void add_forms(Arena *arena, Operations *all, Target *target, DagOperation plain) {
  static const char integers[] = "i1 i8 i16 i32", numbers[] = "i1 i8 i16 i32 bf16 f16 f32 f64";
  const ValueTypes *types = target_value_types(target);
  const char *opcode = plain.node->opcode;
  DagOperation form = plain;
  if (text_equal(opcode, "ISD::SIGN_EXTEND_INREG")) {
    add_narrow_forms(arena, all, types, form, "sext_inreg ", integers);
  } else if (text_equal(opcode, "ISD::SETCC")) {
    RecordList conditions = records_derived(target->records, "CondCode");
    vec_each (const Record *const, condition, conditions) {
      form.name = text_lower(arena, (*condition)->name);
      form.condition = *condition;
      vec_push(arena, all, form);
    }
  } else if (text_equal(opcode, "ISD::LOAD")) {
    plain.name = "load";
    vec_push(arena, all, plain);
    form.access = TEST_UNINDEXED | TEST_ANY_EXTENDS;
    add_narrow_forms(arena, all, types, form, "extload", numbers);
    form.access = TEST_UNINDEXED | TEST_SIGN_EXTENDS;
    add_narrow_forms(arena, all, types, form, "sextload", integers);
    form.access = TEST_UNINDEXED | TEST_ZERO_EXTENDS;
    add_narrow_forms(arena, all, types, form, "zextload", integers);
  } else if (text_equal(opcode, "ISD::STORE")) {
    plain.name = "store";
    vec_push(arena, all, plain);
    form.access = TEST_UNINDEXED | TEST_TRUNCATES;
    add_narrow_forms(arena, all, types, form, "truncstore", numbers);
  } else {
    vec_push(arena, all, plain);
  }
}

// Several defs may have one opcode, such as `st` and `ist`. The first that LLVM defines is the
// plain one, and a target's own come later.
static bool is_plainer(const Records *records, const Record *def, const Record *other) {
  const Sources *sources = records_sources(records);
  Place place = sources_place(sources, record_loc(def)),
        rival = sources_place(sources, record_loc(other));
  if (!place.file || !rival.file)
    return strlen(def->name) < strlen(other->name);
  return place.file == rival.file
             ? place.line < rival.line
             : text_equal(path_basename(place.file->path), "TargetSelectionDAG.td");
}

Operations generic_operations(Arena *arena, Target *target) {
  RecordList defs = records_derived(target->records, "SDNode");
  Map by_opcode = {0};
  vec_each (const Record *const, def, defs) {
    MapValue *best =
        &map_insert(arena, &by_opcode, map_key(record_text(*def, "Opcode")), NULL)->value;
    if (!best->constant || is_plainer(target->records, *def, best->constant))
      best->constant = *def;
  }
  Operations all = {0};
  vec_each (const Record *const, def, defs) {
    const char *opcode = record_text(*def, "Opcode");
    if (!text_starts_with(opcode, "ISD::") || needs_no_pattern(opcode + strlen("ISD::")) ||
        map_find(&by_opcode, map_key(opcode))->value.constant != *def)
      continue;
    const SdNode *node = sd_node_read(arena, target_value_types(target), *def);
    DagOperation operation = {(*def)->name, node, key_position(node, opcode + strlen("ISD::")),
                              .access = PLAIN_ACCESS};
    operation.is_conversion = operation.position == 0 && node->result_count == 1 &&
                              node->operand_count == 1 && !is_settled(node, 1) &&
                              !text_equal(opcode, "ISD::SCALAR_TO_VECTOR") &&
                              !text_equal(opcode, "ISD::SPLAT_VECTOR");
    add_forms(arena, &all, target, operation);
  }
  return all;
}

static bool obeys_kind(const TypeRule *rule, const ValueTypes *types, Mvt number) {
  const ValueType *type = &types->items[number];
  switch (rule->kind) {
  case RULE_IS_TYPE:
    return !mode_types_is_simple(rule->type) || rule->type->items[0].type == number;
  case RULE_IS_POINTER:
    return type->is_integer && !type->is_vector;
  case RULE_IS_INTEGER:
    return type->is_integer;
  case RULE_IS_FLOAT:
    return type->is_float;
  case RULE_IS_VECTOR:
  case RULE_SUBVECTOR_OF:
  case RULE_ELEMENT_IS_TYPE:
    return type->is_vector;
  default:
    return true;
  }
}

static bool obeys_relation(const TypeRule *rule, const ValueTypes *types, const ValueType *a,
                           const ValueType *b) {
  if (rule->kind == RULE_SMALLER)
    return types->items[a->scalar].size < types->items[b->scalar].size;
  if (rule->kind == RULE_SAME_LANE_COUNT)
    return a->lanes == b->lanes && a->is_scalable == b->is_scalable;
  return rule->kind != RULE_SAME_SIZE || a->size == b->size;
}

// The type at a position that must be the same as the one that the operation is listed by.
static bool is_key(const DagOperation *operation, uint32_t position) {
  const SdNode *node = operation->node;
  uint32_t key = (uint32_t)operation->position;
  for (const TypeRule *rule = node->rules; rule < node->rules + node->rule_count; rule++)
    if (rule->kind == RULE_SAME_AS && MIN(rule->position, rule->other) == MIN(key, position) &&
        MAX(rule->position, rule->other) == MAX(key, position))
      return true;
  return position == key;
}

// Whether an operation exists at a type, by the rules that its SDTypeProfile does not state.
static bool fits_form(const DagOperation *operation, const ValueTypes *types, const ValueType *type,
                      const ValueType *source) {
  const char *opcode = operation->node->opcode + strlen("ISD::");
  const ValueType *narrow = &types->items[operation->narrow_type];
  if (narrow->record)
    return !type->is_vector && narrow->is_float == type->is_float && narrow->size < type->size;
  if (operation->condition)
    return type->is_float ||
           is_among(operation->name,
                    "seteq setne setgt setge setlt setle setugt setuge setult setule");
  if (text_equal(opcode, "BITCAST"))
    return source != type && source->size == type->size && source->is_scalable == type->is_scalable;
  if (strstr(opcode, "VECTOR") || text_starts_with(opcode, "VECREDUCE_") ||
      text_equal(opcode, "VSELECT"))
    return type->is_vector;
  return !type->is_vector ||
         (operation->node->operand_count != 0 && !text_starts_with(opcode, "ATOMIC_"));
}

bool operation_exists(const DagOperation *operation, const ValueTypes *types, Mvt type,
                      Mvt source) {
  const SdNode *node = operation->node;
  for (const TypeRule *rule = node->rules; rule < node->rules + node->rule_count; rule++) {
    Mvt own = is_key(operation, rule->position) ? type
              : operation->is_conversion        ? source
                                                : MVT_INVALID;
    if (own != MVT_INVALID && !obeys_kind(rule, types, own))
      return false;
    if (operation->is_conversion && rule->other != rule->position &&
        !obeys_relation(rule, types, &types->items[own],
                        &types->items[rule->other ? source : type]))
      return false;
  }
  return fits_form(operation, types, &types->items[type], &types->items[source]);
}
