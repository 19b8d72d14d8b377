#include "ctblgen/gen/asm_predicates.h"

#include "ctblgen/gen/c_types.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// `is_operand` says that the text stands next to an operator, so that a list needs parentheses.
static void emit_condition(Out *out, const char *bits, const char *target_name,
                           const Record *predicate, const Value *node, bool is_operand) {
  ConditionKind kind = asm_condition_kind(predicate, node);
  if (kind == CONDITION_FEATURE) {
    out_printf(out, "%s[%s::%s]", bits, target_name, value_record(node)->name);
    return;
  }
  const Dag *dag = value_dag(node);
  bool has_operator = kind == CONDITION_NOT || dag->count > 1;
  bool parenthesised = is_operand && dag->count > 1;
  out_text(out, kind == CONDITION_NOT ? "!" : parenthesised ? "(" : "");
  for (uint32_t i = 0; i < dag->count; i++) {
    if (i)
      out_text(out, kind == CONDITION_ANY ? " || " : " && ");
    emit_condition(out, bits, target_name, predicate, dag->items[i].value,
                   is_operand || has_operator);
  }
  if (parenthesised)
    out_char(out, ')');
}

void emit_asm_predicate_check(Out *out, const char *target_name, RecordList predicates) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < predicates.count; i++)
    count += is_asm_predicate(predicates.items[i]);
  if (!count)
    out_text(out, "false");
  bool first = true;
  for (uint32_t i = 0; i < predicates.count; i++) {
    const Record *predicate = predicates.items[i];
    if (is_asm_predicate(predicate)) {
      out_separator(out, &first, " && ");
      emit_condition(out, "FB", target_name, predicate, asm_condition(predicate), count > 1);
    }
  }
}

bool emit_condition_dags(Out *out, const char *target_name, RecordList predicates) {
  bool first = true;
  vec_each (const Record *const, predicate, predicates)
    if (value_dag(record_value(*predicate, "AssemblerCondDag"))) {
      out_separator(out, &first, " && ");
      emit_condition(out, "Bits", target_name, *predicate, asm_condition(*predicate),
                     predicates.count > 1);
    }
  return !first;
}

static bool created_earlier(const void *a, const void *b, void *unused) {
  return record_less_by_id(&(*(const AsmPredicate *const *)a)->record,
                           &(*(const AsmPredicate *const *)b)->record, unused);
}

AsmPredicates *asm_predicates_create(Job *job) {
  Arena *arena = job->arena;
  AsmPredicates *all = arena_new(arena, AsmPredicates);
  all->job = job;
  RecordList defs = records_derived(job->records, "Predicate");
  for (uint32_t i = 0; i < defs.count; i++) {
    const Record *def = defs.items[i];
    if (!is_asm_predicate(def) || !*record_text(def, "CondString"))
      continue;
    AsmPredicate predicate = {def, def->name, all->by_name.count};
    if (job->stable && def->is_anonymous)
      predicate.name = text_format(arena, "anonymous_bit%u", predicate.bit);
    vec_push(arena, &all->by_name, predicate);
  }
  vec_each (AsmPredicate, predicate, all->by_name) {
    vec_push(arena, &all->by_creation, predicate);
    map_insert(arena, &all->of_record, map_key(predicate->record), NULL)->value.pointer = predicate;
  }
  vec_sort(&all->by_creation, created_earlier, NULL);
  return all;
}

const AsmPredicate *asm_predicates_find(const AsmPredicates *all, const Record *predicate) {
  const MapEntry *entry = map_find(&all->of_record, map_key(predicate));
  return entry ? entry->value.constant : NULL;
}

static const Requirement *find_requirement(AsmPredicates *all, RecordList defs) {
  Arena *arena = all->job->arena;
  Requirement *wanted = arena_new(arena, Requirement);
  vec_reserve(arena, &wanted->predicates, defs.count + 1);
  Out name = {.arena = arena};
  bool first = true;
  for (uint32_t i = 0; i < defs.count; i++) {
    const AsmPredicate *predicate = asm_predicates_find(all, defs.items[i]);
    if (predicate) {
      vec_push(arena, &wanted->predicates, predicate);
      out_separator(&name, &first, "_");
      out_text(&name, predicate->name);
    }
  }
  wanted->name = first ? "None" : out_string(&name);
  bool added;
  TableEntry *entry = table_insert(arena, &all->of_members, (const void *)wanted->predicates.items,
                                   wanted->predicates.count * sizeof(void *), &added);
  if (added) {
    entry->value.constant = wanted;
    vec_push(arena, &all->requirements, wanted);
  }
  return entry->value.constant;
}

const Requirement *asm_predicates_require(AsmPredicates *all, const Record *def) {
  MapEntry *entry =
      map_insert(all->job->arena, &all->of_list, map_key(record_value(def, "Predicates")), NULL);
  if (!entry->value.constant)
    entry->value.constant = find_requirement(all, record_defs(def, "Predicates"));
  return entry->value.constant;
}

void emit_predicate_bits(Out *out, const AsmPredicates *all) {
  out_printf(out,
             "// Bits for subtarget features that participate in instruction matching.\n"
             "enum SubtargetFeatureBits : %s {\n",
             smallest_unsigned_type(all->by_name.count));
  vec_each (const AsmPredicate *, predicate, all->by_creation)
    out_printf(out, "  Feature_%sBit = %u,\n", (*predicate)->name, (*predicate)->bit);
  out_text(out, "};\n\n");
}

void emit_predicate_names(Out *out, const AsmPredicates *all) {
  out_text(out, "static const char *SubtargetFeatureNames[] = {\n");
  vec_each (AsmPredicate, predicate, all->by_name)
    out_printf(out, "  \"Feature_%s\",\n", predicate->name);
  out_text(out, "  nullptr\n};\n\n");
}

typedef struct BitSetter {
  Out *out;
  const char *target_name;
  const AsmPredicate *predicate;
} BitSetter;

static void emit_bit_setter(void *context) {
  const BitSetter *setter = context;
  const Record *def = setter->predicate->record;
  out_text(setter->out, "  if (");
  emit_condition(setter->out, "FB", setter->target_name, def, asm_condition(def), false);
  out_printf(setter->out, ")\n    Features.set(Feature_%sBit);\n", setter->predicate->name);
}

void emit_predicate_function(Out *out, const AsmPredicates *all, const char *signature) {
  out_printf(out, "%s {\n  FeatureBitset Features;\n", signature);
  const char *target_name = target_record(all->job->target)->name;
  vec_each (const AsmPredicate *, predicate, all->by_creation)
    diag_try(emit_bit_setter, &(BitSetter){out, target_name, *predicate});
  out_text(out, "  return Features;\n}\n\n");
}

static bool requirement_less(const void *left, const void *right, void *unused) {
  (void)unused;
  const Requirement *a = *(const Requirement *const *)left, *b = *(const Requirement *const *)right;
  if (a->predicates.count != b->predicates.count)
    return a->predicates.count < b->predicates.count;
  for (uint32_t i = 0; i < a->predicates.count; i++)
    if (a->predicates.items[i] != b->predicates.items[i])
      return strcmp(a->predicates.items[i]->name, b->predicates.items[i]->name) < 0;
  return false;
}

void emit_requirements(Out *out, const AsmPredicates *all, const char *type, const char *prefix,
                       unsigned indent) {
  Vec(const Requirement *) sorted = {0};
  vec_each (const Requirement *, requirement, all->requirements)
    if ((*requirement)->predicates.count)
      vec_push(all->job->arena, &sorted, *requirement);
  vec_sort(&sorted, requirement_less, NULL);

  int width = (int)indent;
  out_printf(out, "%*senum : %s {\n%*s  %s_None,\n", width, "", type, width, "", prefix);
  vec_each (const Requirement *, requirement, sorted)
    out_printf(out, "%*s  %s_%s,\n", width, "", prefix, (*requirement)->name);
  out_printf(out,
             "%*s};\n\n"
             "%*sstatic constexpr FeatureBitset FeatureBitsets[] = {\n"
             "%*s  {}, // %s_None\n",
             width, "", width, "", width, "", prefix);
  vec_each (const Requirement *, requirement, sorted) {
    out_printf(out, "%*s  {", width, "");
    vec_each (const AsmPredicate *, predicate, (*requirement)->predicates)
      out_printf(out, "Feature_%sBit, ", (*predicate)->name);
    out_text(out, "},\n");
  }
  out_printf(out, "%*s};\n", width, "");
}
