// -gen-sd-node-info: the enumeration of the target's own SelectionDAG opcodes, and the tables from
// which LLVM names and verifies such nodes.
#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/sequences.h"
#include "ctblgen/gen/string_table.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/sd_node.h"

// The properties that a description holds, in the order in which they are written.
static const struct {
  NodeProperty mask;
  const char *name;
} described[] = {
    {SDNP_HAS_CHAIN, "HasChain"},    {SDNP_OUT_GLUE, "OutGlue"},  {SDNP_IN_GLUE, "InGlue"},
    {SDNP_OPT_IN_GLUE, "OptInGlue"}, {SDNP_VARIADIC, "Variadic"}, {SDNP_MEM_OPERAND, "MemOperand"},
};

typedef Vec(const SdNode *) SdNodeVec;

// One opcode, which several defs may name.
typedef struct Opcode {
  const char *name; // Without its namespace.
  const SdNode *node;
  uint32_t rule_count; // 0 if the defs disagree on their constraints.
} Opcode;

// A type that a constraint names.
typedef struct RuleType {
  const ModeTypes *types;
  uint32_t offset; // In the table of types by mode, unless it is simple.
} RuleType;

typedef struct NodeInfo {
  Job *job;
  const ValueTypes *value_types;
  const char *target, *name_space;
  Vec(Opcode) opcodes; // Sorted by name.
  Vec(RuleType) types; // Sorted, and without repeats.
} NodeInfo;

static void warn_skipped(const NodeInfo *info, const SdNode *node, const char *reason) {
  if (job_flag(info->job, "warn-on-skipped-nodes"))
    record_warning("skipped-node", node->record, "'%s' gets no description, because %s",
                   node->record->name, reason);
}

static bool opcode_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp((*(const SdNode *const *)a)->opcode, (*(const SdNode *const *)b)->opcode) < 0;
}

static SdNodeVec read_own_nodes(const NodeInfo *info) {
  Arena *arena = info->job->arena;
  SdNodeVec nodes = {0};
  RecordList defs = records_derived(info->job->records, "SDNode");
  vec_each (const Record *const, def, defs) {
    const SdNode *node = sd_node_read(arena, info->value_types, *def);
    const char *scope = strstr(node->opcode, "::");
    if (!scope || scope == node->opcode || !scope[2])
      warn_skipped(info, node, "its opcode is not of the form 'Namespace::NAME'");
    else if (text_starts_with(node->opcode, info->name_space) &&
             scope == node->opcode + strlen(info->name_space))
      vec_push(arena, &nodes, node);
  }
  vec_sort_stable(arena, &nodes, opcode_less, NULL);
  return nodes;
}

static bool same_description(const SdNode *a, const SdNode *b) {
  for (size_t i = 0; i < COUNT_OF(described); i++)
    if ((a->properties ^ b->properties) & described[i].mask)
      return false;
  return a->result_count == b->result_count && a->operand_count == b->operand_count &&
         a->is_strict_fp == b->is_strict_fp && a->flags == b->flags;
}

static bool same_rules(const SdNode *a, const SdNode *b) {
  for (uint32_t i = 0; i < a->rule_count && a->rule_count == b->rule_count; i++) {
    const TypeRule *x = &a->rules[i], *y = &b->rules[i];
    if (x->kind != y->kind || x->position != y->position || x->other != y->other ||
        (x->type && mode_types_compare(x->type, y->type)))
      return false;
  }
  return a->rule_count == b->rule_count;
}

static void add_opcode(NodeInfo *info, const SdNode *const *nodes, uint32_t count) {
  Opcode opcode = {nodes[0]->opcode + strlen(info->name_space) + 2, nodes[0], nodes[0]->rule_count};
  bool is_consistent = true;
  for (uint32_t i = 1; i < count; i++) {
    is_consistent &= same_description(nodes[0], nodes[i]);
    if (!same_rules(nodes[0], nodes[i]))
      opcode.rule_count = 0;
  }
  if (is_consistent && nodes[0]->result_count > UINT16_MAX)
    record_error(nodes[0]->record, "'%s' has %d results, but a description holds from 0 to %d",
                 nodes[0]->record->name, (int)nodes[0]->result_count, UINT16_MAX);
  if (is_consistent)
    vec_push(info->job->arena, &info->opcodes, opcode);
  for (uint32_t i = 0; i < count && !is_consistent; i++)
    warn_skipped(info, nodes[i], "another SDNode with its opcode has other counts or properties");
}

// The position of a type in `types`, or where it belongs.
static uint32_t type_position(const NodeInfo *info, const ModeTypes *type) {
  uint32_t at = 0;
  while (at < info->types.count && mode_types_compare(info->types.items[at].types, type) < 0)
    at++;
  return at;
}

static void add_rule_type(NodeInfo *info, const ModeTypes *type) {
  uint32_t at = type_position(info, type);
  if (at < info->types.count && !mode_types_compare(info->types.items[at].types, type))
    return;
  vec_push(info->job->arena, &info->types, (RuleType){0});
  memmove(&info->types.items[at + 1], &info->types.items[at],
          (info->types.count - 1 - at) * sizeof(RuleType));
  info->types.items[at] = (RuleType){type};
}

static void collect(NodeInfo *info) {
  SdNodeVec nodes = read_own_nodes(info);
  for (uint32_t first = 0, end = 0; first < nodes.count; first = end) {
    while (end < nodes.count && nodes.items[end]->opcode == nodes.items[first]->opcode)
      end++;
    add_opcode(info, nodes.items + first, end - first);
  }
  vec_each (Opcode, opcode, info->opcodes)
    for (const TypeRule *rule = opcode->node->rules;
         rule < opcode->node->rules + opcode->rule_count; rule++) {
      if (MAX(rule->position, rule->other) > UINT8_MAX)
        record_error(opcode->node->record, "a constraint of '%s' names an operand past number %u",
                     opcode->node->record->name, UINT8_MAX);
      if (rule->type)
        add_rule_type(info, rule->type);
    }
  uint32_t offset = 0;
  vec_each (RuleType, type, info->types) {
    type->offset = offset;
    offset += mode_types_is_simple(type->types) ? 0 : type->types->count;
  }
}

// A constraint as a number that sorts as it does: its position, its kind, and then its other
// position or the position of its type plus one.
static uint64_t pack_rule(const NodeInfo *info, const TypeRule *rule) {
  uint32_t argument = rule->type                          ? type_position(info, rule->type) + 1
                      : type_rule_is_relation(rule->kind) ? rule->other
                                                          : 0;
  return (uint64_t)rule->position << 40 | (uint64_t)rule->kind << 32 | argument;
}

static void emit_rule(Out *out, const void *element, const void *context) {
  const NodeInfo *info = context;
  uint64_t packed;
  memcpy(&packed, element, sizeof packed);
  TypeRuleKind kind = (uint8_t)(packed >> 32);
  uint32_t argument = (uint32_t)packed;
  out_printf(out, "{%s, %u, %u, ", type_rule_class(kind), (uint32_t)(packed >> 40),
             type_rule_is_relation(kind) ? argument : 0);
  const RuleType *type =
      argument && !type_rule_is_relation(kind) ? &info->types.items[argument - 1] : NULL;
  bool is_simple = type && mode_types_is_simple(type->types);
  if (info->job->release->node_info_has_mode_types) {
    uint32_t mode_count = type && !is_simple ? type->types->count : 0;
    out_printf(out, "%u, ", mode_count);
    if (mode_count) {
      out_printf(out, "%u}", type->offset);
      return;
    }
  }
  out_printf(out, "MVT::%s}",
             is_simple ? info->value_types->items[type->types->items[0].type].name
                       : "INVALID_SIMPLE_VALUE_TYPE");
}

// The handle of each opcode's constraints is its position among those that have any.
static SequenceTable pack_rules(const NodeInfo *info) {
  SequenceTable table = {.arena = info->job->arena, .element_size = sizeof(uint64_t)};
  Vec(uint64_t) packed = {0};
  vec_each (const Opcode, opcode, info->opcodes) {
    // Backwards, because lists often start alike and the table shares tails.
    packed.count = 0;
    for (uint32_t i = opcode->rule_count; i--;)
      vec_push(table.arena, &packed, pack_rule(info, &opcode->node->rules[i]));
    if (packed.count)
      sequences_add(&table, packed.items, packed.count);
  }
  sequences_lay_out(&table);
  return table;
}

static void emit_enum(Out *out, const NodeInfo *info) {
  const char *name_space = text_format(info->job->arena, "llvm::%s", info->name_space);
  emit_section_begin(out, "GET_SDNODE_ENUM");
  emit_namespace_begin(out, name_space);
  const char *end = "ISD::BUILTIN_OP_END";
  if (info->opcodes.count) {
    out_text(out, "enum GenNodeType : unsigned {\n");
    vec_each (const Opcode, opcode, info->opcodes)
      out_printf(out, "  %s%s,\n", opcode->name,
                 opcode == info->opcodes.items ? " = ISD::BUILTIN_OP_END" : "");
    out_text(out, "};\n\n");
    end = text_format(info->job->arena, "%s + 1", vec_last(info->opcodes).name);
  }
  out_printf(out, "static constexpr unsigned GENERATED_OPCODE_END = %s;\n", end);
  emit_namespace_end(out, name_space);
  emit_section_end(out, "GET_SDNODE_ENUM");
}

static void emit_types_by_mode(Out *out, const NodeInfo *info) {
  out_printf(out, "static const VTByHwModePair %sVTByHwModeTable[] = {\n", info->target);
  bool is_empty = true;
  vec_each (const RuleType, type, info->types) {
    if (mode_types_is_simple(type->types))
      continue;
    is_empty = false;
    out_printf(out, "  /* %u */ ", type->offset);
    vec_each (const ModeType, item, *type->types)
      out_printf(out, "{%u, MVT::%s}, ", item->mode, info->value_types->items[item->type].name);
    out_char(out, '\n');
  }
  out_text(out, is_empty ? "  /* dummy */ {0, MVT::INVALID_SIMPLE_VALUE_TYPE}\n};\n\n" : "};\n\n");
}

static void emit_descriptions(Out *out, const NodeInfo *info, StringTable *names,
                              const SequenceTable *rules) {
  out_printf(out, "static const SDNodeDesc %sSDNodeDescs[] = {\n", info->target);
  uint32_t handle = 0;
  vec_each (const Opcode, opcode, info->opcodes) {
    const SdNode *node = opcode->node;
    out_printf(out, "    {%u, %d, 0", node->result_count, node->operand_count);
    for (size_t i = 0; i < COUNT_OF(described); i++)
      if (node->properties & described[i].mask)
        out_printf(out, "|1<<SDNP%s", described[i].name);
    out_printf(out, ", 0%s, %u, %u, %u, %u}, // %s\n",
               node->is_strict_fp ? "|1<<SDNFIsStrictFP" : "", node->flags,
               string_table_add_text(names, node->opcode),
               opcode->rule_count ? sequences_offset(rules, handle++) : 0, opcode->rule_count,
               opcode->name);
  }
  out_text(out, "};\n\n");
}

static void emit_tables(Out *out, const NodeInfo *info) {
  Job *job = info->job;
  StringTable names = string_table_create(job->arena, true);
  vec_each (const Opcode, opcode, info->opcodes)
    string_table_add_text(&names, opcode->node->opcode);
  SequenceTable rules = pack_rules(info);

  emit_section_begin(out, "GET_SDNODE_DESC");
  out_text(out,
           job->release->node_info_pads_namespace ? "namespace llvm {\n\n" : "namespace llvm {\n");
  string_table_emit(job, out, &names, text_format(job->arena, "%sSDNodeNames", info->target));
  out_char(out, '\n');
  if (job->release->node_info_has_mode_types)
    emit_types_by_mode(out, info);
  out_printf(out, "static const SDTypeConstraint %sSDTypeConstraints[] = {\n", info->target);
  sequences_emit(out, job, &rules, emit_rule, info);
  out_text(out, "};\n\n");
  emit_descriptions(out, info, &names, &rules);
  out_template(out,
               "static const SDNodeInfo @Target@GenSDNodeInfo(\n"
               "@if ModeTypes\n"
               "    /*NumOpcodes=*/@Count@, @Target@SDNodeDescs, @Target@SDNodeNames,\n"
               "    @Target@VTByHwModeTable, @Target@SDTypeConstraints);\n"
               "@else\n"
               "    /*NumOpcodes=*/@Count@, @Target@SDNodeDescs,\n"
               "    @Target@SDNodeNames, @Target@SDTypeConstraints);\n"
               "@end\n",
               "ModeTypes", job->release->node_info_has_mode_types ? "1" : "", "Target",
               info->target, "Count", text_format(job->arena, "%u", info->opcodes.count));
  emit_namespace_end(out, "llvm");
  emit_section_end(out, "GET_SDNODE_DESC");
}

static void run(Job *job) {
  NodeInfo info = {job, .target = target_record(job->target)->name,
                   .name_space = job_text(job, "sdnode-namespace")};
  info.value_types = target_value_types(job->target);
  if (!*info.name_space)
    info.name_space = text_format(job->arena, "%sISD", info.target);
  collect(&info);
  emit_banner(job->out, "Target SDNode descriptions", job->input_path);
  emit_enum(job->out, &info);
  emit_tables(job->out, &info);
}

static const Option options[] = {
    {"sdnode-namespace", OPTION_TEXT, "", "The namespace of the target's opcodes (<Target>ISD)"},
    {"warn-on-skipped-nodes", OPTION_FLAG, "1", "Say why a node gets no description"},
    {0},
};

const Generator sd_node_info_generator = {
    .name = "gen-sd-node-info",
    .help = "Generate descriptions of the target's SelectionDAG nodes",
    .run = run,
    .options = options,
    .verified = BETWEEN(20, 22),
    .absent = UNTIL(19),
};
