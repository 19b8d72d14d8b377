// The types of a rule's operands. A register that the rule creates needs one, and so does an
// immediate that becomes a G_CONSTANT. Where none is written, it is that of a matched operand which
// must have the same type:
//
//   (match (G_MUL $d, $x, -1)),
//   (apply (G_SUB $t, 0, $x), (COPY $d, $t))
//
// All the operands of G_MUL are declared as type0, and so are those of G_SUB. That puts $d, $x and
// $t into one class, and both $t and the 0 get GITypeOf<$d>.
#include "mir.h"

#include "ctblgen/support/text.h"

static void collect_types(Arena *arena, const Record *owner, const MirPattern *pattern,
                          Table *types) {
  vec_each (const MirOperand, operand, pattern->operands) {
    if (!operand->type || !*operand->name)
      continue;
    MapValue *entry = &table_insert_text(arena, types, operand->name, NULL)->value;
    const MirType *known = entry->constant;
    if (known && !text_equal(known->text, operand->type->text))
      record_fatal(owner, "'$%s' in '%s' has two types, %s and %s", operand->name, owner->name,
                   known->text, operand->type->text);
    entry->constant = operand->type;
  }
}

static void assign_types(const MirPattern *pattern, const Table *types) {
  vec_each (MirOperand, operand, pattern->operands) {
    const TableEntry *entry = table_find_text(types, operand->name);
    if (entry)
      operand->type = entry->value.constant;
  }
}

void mir_unify_types(Arena *arena, const Record *owner, const MirList *const *lists,
                     uint32_t count) {
  Table types = {0};
  for (uint32_t i = 0; i < count; i++)
    vec_each (MirPattern *const, pattern, lists[i]->patterns)
      collect_types(arena, owner, *pattern, &types);
  for (uint32_t i = 0; i < count && types.entries.count; i++)
    vec_each (MirPattern *const, pattern, lists[i]->patterns)
      assign_types(*pattern, &types);
}

typedef struct Inference {
  const Job *job;
  Arena *arena;
  const MirRule *rule;
  Table classes; // From a name to the TextVec of the names in its class, in the order they joined.
} Inference;

// The OperandType that an instruction declares for operand `index` of a pattern.
static const char *declared_type(Arena *arena, const MirPattern *pattern, uint32_t index) {
  const Operands *declared = pattern->instruction->operands;
  uint32_t extra_defs = pattern->def_count - declared->def_count;
  if (index < declared->def_count)
    return declared->items[index].info->operand_type;
  if (index >= pattern->def_count && index - extra_defs < declared->count)
    return declared->items[index - extra_defs].info->operand_type;
  const Record *record = pattern->instruction->record;
  const Record *type = record_is(record, "GenericInstruction")
                           ? record_optional_def(record, "variadicOpsType")
                           : NULL;
  return type ? text_format(arena, "MCOI::%s", record_text(type, "OperandType")) : "";
}

// Whether an OperandType is that of type0, type1 and so on, such as "MCOI::OPERAND_GENERIC_0".
static bool is_type_variable(const char *type) {
  const char *stem = strstr(type, "OPERAND_GENERIC_");
  return stem && strlen(stem) == strlen("OPERAND_GENERIC_0");
}

static TextVec *class_of(Inference *inference, const char *name) {
  MapValue *entry = &table_insert_text(inference->arena, &inference->classes, name, NULL)->value;
  if (!entry->pointer) {
    entry->pointer = arena_new(inference->arena, TextVec);
    vec_push(inference->arena, (TextVec *)entry->pointer, name);
  }
  return entry->pointer;
}

static void join(Inference *inference, const char *first, const char *second) {
  TextVec *kept = class_of(inference, first), *added = class_of(inference, second);
  if (kept == added)
    return;
  vec_each (const char *, name, *added) {
    vec_push(inference->arena, kept, *name);
    table_find_text(&inference->classes, *name)->value.pointer = kept;
  }
}

static bool has_declared_types(const MirPattern *pattern) {
  return pattern->instruction && !pattern->intrinsic;
}

// Joins the names of each type variable in turn.
static void join_operands(Inference *inference, const MirPattern *pattern) {
  uint32_t count = has_declared_types(pattern) ? pattern->operands.count : 0;
  const char **types = arena_array(inference->arena, const char *, count);
  for (uint32_t i = 0; i < count; i++)
    types[i] = declared_type(inference->arena, pattern, i);
  for (uint32_t i = 0; i < count; i++) {
    const char *type = types[i], *first = NULL;
    for (uint32_t k = is_type_variable(type) ? i : count; k < count; k++) {
      const char *name = pattern->operands.items[k].name;
      if (!text_equal(types[k], type))
        continue;
      types[k] = "";
      if (*name)
        join(inference, first = first ? first : name, name);
    }
  }
}

// A matched operand in the class of `name`, other than `excluded`; a def if there is one.
static const char *matched_peer(const Inference *inference, const char *name,
                                const char *excluded) {
  const TableEntry *entry = table_find_text(&inference->classes, name);
  TextVec members = entry ? *(const TextVec *)entry->value.pointer : (TextVec){0};
  const char *live_in = NULL;
  vec_each (const char *, member, members) {
    if (text_equal(*member, excluded))
      continue;
    if (mir_definition(&inference->rule->match, *member))
      return *member;
    if (!live_in && mir_mentions(&inference->rule->match, *member))
      live_in = *member;
  }
  return live_in;
}

// A matched operand whose type an immediate must have. Only names are grouped by type, so this
// looks at the instruction's other operands that are declared with the same type variable.
static const char *peer_of_immediate(const Inference *inference, const MirPattern *pattern,
                                     uint32_t index) {
  if (!has_declared_types(pattern))
    return NULL;
  const char *type = declared_type(inference->arena, pattern, index), *peer = NULL;
  for (uint32_t i = 0; i < pattern->operands.count && !peer; i++)
    if (i != index && text_equal(declared_type(inference->arena, pattern, i), type))
      peer = matched_peer(inference, pattern->operands.items[i].name, "");
  return peer;
}

static void infer_operand(const Inference *inference, const MirPattern *pattern, uint32_t index) {
  MirOperand *operand = &pattern->operands.items[index];
  const char *name = operand->name;
  if (operand->type || !(operand->is_def || operand->is_immediate) ||
      mir_mentions(&inference->rule->match, name))
    return;
  const char *peer = operand->is_def || *name ? matched_peer(inference, name, name)
                                              : peer_of_immediate(inference, pattern, index);
  if (!peer)
    return;
  MirType *type = arena_new(inference->arena, MirType);
  *type =
      (MirType){MIR_TYPE_OF, text_format(inference->arena, "GITypeOf<$%s>", peer), .operand = peer};
  operand->type = type;
  if (job_flag(inference->job, "gicombiner-debug-typeinfer"))
    diag_remark("inferred-type", record_loc(inference->rule->record),
                "operand %u of '%s' in '%s' is given the type %s", index, pattern->head,
                inference->rule->name, type->text);
}

// Stops at a GITypeOf in a list, unless it refers to an operand of `allowed`.
static void check_references(const MirRule *rule, const MirList *list, const MirList *allowed) {
  vec_each (MirPattern *const, pattern, list->patterns) {
    vec_each (const MirOperand, operand, (*pattern)->operands) {
      const MirType *type = operand->type;
      if (!type || type->kind != MIR_TYPE_OF)
        continue;
      if (!allowed)
        record_fatal(rule->record, "'%s' matches an operand of type %s, but can only apply one",
                     rule->name, type->text);
      if (!mir_mentions(allowed, type->operand))
        record_fatal(rule->record, "'%s' uses %s, but matches no '$%s'", rule->name, type->text,
                     type->operand);
    }
  }
}

void mir_settle_types(const MirReader *reader, const MirRule *rule) {
  const MirList *lists[] = {&rule->match, &rule->apply};
  check_references(rule, &rule->apply, &rule->match);
  mir_unify_types(reader->arena, rule->record, lists, 2);
  check_references(rule, &rule->match, NULL);
  if (rule->applies_only_code)
    return;
  Inference inference = {reader->job, reader->arena, rule};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    vec_each (MirPattern *const, pattern, lists[i]->patterns)
      join_operands(&inference, *pattern);
  vec_each (MirPattern *const, pattern, rule->apply.patterns)
    for (uint32_t i = 0; i < (*pattern)->operands.count; i++)
      infer_operand(&inference, *pattern, i);
  mir_unify_types(reader->arena, rule->record, &lists[1], 1);
}
