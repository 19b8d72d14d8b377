#include "ctblgen/target/sd_node.h"

#include "ctblgen/support/text.h"

// In the order of the NodeProperty bits.
static const char *const property_names[] = {
    "SDNPCommutative", "SDNPAssociative", "SDNPHasChain",  "SDNPOutGlue",    "SDNPInGlue",
    "SDNPOptInGlue",   "SDNPMayLoad",     "SDNPMayStore",  "SDNPSideEffect", "SDNPMemOperand",
    "SDNPVariadic",    "SDNPWantRoot",    "SDNPWantParent"};

static uint32_t property_mask(const Record *property) {
  for (uint32_t bit = 0; bit < COUNT_OF(property_names); bit++)
    if (text_equal(property->name, property_names[bit]))
      return 1U << bit;
  return 0;
}

uint32_t node_properties_read(const Record *record, uint32_t allowed) {
  uint32_t properties = 0;
  RecordList listed = record_defs(record, "Properties");
  vec_each (const Record *const, property, listed) {
    uint32_t mask = property_mask(*property) & allowed;
    if (!mask)
      record_fatal(record, "'%s' cannot have the property '%s'", record->name, (*property)->name);
    properties |= mask;
  }
  return properties;
}

static const struct {
  const char *name;  // The TableGen class.
  const char *other; // The field that holds the second position of a relation.
} rule_classes[] = {
    [RULE_IS_TYPE] = {"SDTCisVT", NULL},
    [RULE_IS_POINTER] = {"SDTCisPtrTy", NULL},
    [RULE_IS_INTEGER] = {"SDTCisInt", NULL},
    [RULE_IS_FLOAT] = {"SDTCisFP", NULL},
    [RULE_IS_VECTOR] = {"SDTCisVec", NULL},
    [RULE_SAME_AS] = {"SDTCisSameAs", "OtherOperandNum"},
    [RULE_NAMES_SMALLER] = {"SDTCisVTSmallerThanOp", "OtherOperandNum"},
    [RULE_SMALLER] = {"SDTCisOpSmallerThanOp", "BigOperandNum"},
    [RULE_ELEMENT_OF] = {"SDTCisEltOfVec", "OtherOpNum"},
    [RULE_SUBVECTOR_OF] = {"SDTCisSubVecOfVec", "OtherOpNum"},
    [RULE_ELEMENT_IS_TYPE] = {"SDTCVecEltisVT", NULL},
    [RULE_SAME_LANE_COUNT] = {"SDTCisSameNumEltsAs", "OtherOperandNum"},
    [RULE_SAME_SIZE] = {"SDTCisSameSizeAs", "OtherOperandNum"},
};

const char *type_rule_class(TypeRuleKind kind) {
  return rule_classes[kind].name;
}

bool type_rule_is_relation(TypeRuleKind kind) {
  return rule_classes[kind].other;
}

static TypeRuleKind rule_kind(const Record *record) {
  RecordList classes = record_classes(record);
  for (uint32_t i = classes.count; i-- > 0;)
    for (uint32_t kind = 0; kind < COUNT_OF(rule_classes); kind++)
      if (text_equal(classes.items[i]->name, rule_classes[kind].name))
        return (TypeRuleKind)kind;
  record_fatal(record, "the type constraint '%s' is of no known kind", record->name);
}

static void check_rule_type(const ValueTypes *types, const TypeRule *rule) {
  vec_each (const ModeType, choice, *rule->type) {
    const ValueType *type = &types->items[choice->type];
    if (rule->kind == RULE_IS_TYPE && choice->type == types->is_void)
      record_fatal(rule->record, "SDTCisVT cannot ask for isVoid; give the profile fewer results");
    if (rule->kind == RULE_ELEMENT_IS_TYPE &&
        (type->is_vector || !(type->is_integer || type->is_float)))
      record_fatal(rule->record,
                   "SDTCVecEltisVT needs a scalar integer or floating-point type, not %s",
                   type->name);
  }
}

static TypeRule read_rule(const ValueTypes *types, const Record *record) {
  TypeRule rule = {.record = record, .kind = rule_kind(record)};
  const char *other = rule_classes[rule.kind].other;
  rule.position = (uint32_t)record_int(record, "OperandNum");
  rule.other = other ? (uint32_t)record_int(record, other) : rule.position;
  if (rule.kind == RULE_IS_TYPE || rule.kind == RULE_ELEMENT_IS_TYPE) {
    rule.type = mode_types_of(types, record_def(record, "VT"), record);
    check_rule_type(types, &rule);
  }
  return rule;
}

static Mvt known_type(const ValueTypes *types, const SdNode *node) {
  for (const TypeRule *rule = node->rules; rule < node->rules + node->rule_count; rule++) {
    if (rule->position >= node->result_count)
      continue;
    if (rule->kind == RULE_IS_POINTER)
      return types->iptr;
    if (rule->kind == RULE_IS_TYPE && mode_types_is_simple(rule->type))
      return rule->type->items[0].type;
  }
  return types->other;
}

const SdNode *sd_node_read(Arena *arena, const ValueTypes *types, const Record *record) {
  const Record *profile = record_def(record, "TypeProfile");
  RecordList constraints = record_defs(profile, "Constraints");
  TypeRule *rules = arena_array(arena, TypeRule, constraints.count);
  for (uint32_t i = 0; i < constraints.count; i++)
    rules[i] = read_rule(types, constraints.items[i]);

  SdNode *node = arena_new(arena, SdNode);
  *node = (SdNode){.record = record,
                   .profile = profile,
                   .opcode = record_text(record, "Opcode"),
                   .class_name = record_text(record, "SDClass"),
                   .rules = rules,
                   .rule_count = constraints.count,
                   .result_count = (uint32_t)record_int(profile, "NumResults"),
                   .operand_count = (int)record_int(profile, "NumOperands"),
                   .properties = node_properties_read(record, SDNP_OF_NODES)};
  node->known_type = known_type(types, node);

  const Value *flags = record_find(record, "TSFlags");
  if (flags && record_find(record, "IsStrictFP")) {
    int64_t number = 0;
    if (!value_int(flags, &number))
      record_fatal(record, "the TSFlags of '%s' must be constant in every bit", record->name);
    node->flags = (uint32_t)number;
    node->is_strict_fp = record_bool(record, "IsStrictFP");
  }
  return node;
}
