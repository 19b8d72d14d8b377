// Makes the final list: the alternatives as written, then their variants, each once for every
// hardware mode that it depends on.
#include "variants.h"

#include "ctblgen/support/hash.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/target/asm_conditions.h"

// An alternative as written.
typedef struct Written {
  const CompiledDef *def;
  const Alternative *alternative;
  Variants variants; // Only if it `can_vary`.
} Written;

// What follows from one value of a Predicates field.
typedef struct Conditions {
  RecordList predicates;
  Map texts; // From modes and one of them to their ConditionTexts.
} Conditions;

typedef struct Builder {
  Arena *arena;
  PatternContext *context;
  Patterns *patterns;
  Vec(Written) written;
  Map conditions; // From the value of a Predicates field to its Conditions.
  Table texts;    // Makes conditions unique.
  // The next `order` of a variant and of a copy for a mode. Defs come before both.
  uint32_t variant_order, mode_order;
} Builder;

// The `order` of each kind of pattern starts here.
enum { VARIANT_ORDERS = 1U << 29, MODE_ORDERS = 1U << 30 };

static bool can_vary(const Alternative *alternative) {
  return alternative->properties & (SDNP_COMMUTATIVE | SDNP_ASSOCIATIVE);
}

static void number_used_intrinsics(Builder *builder) {
  Vec(Intrinsic *) used = {0};
  SharedSlots *slots = atomic_load(&builder->context->symbols.slots);
  for (uint64_t i = 0; i <= low_mask(slots->bits); i++) {
    const PatternSymbol *symbol = slots->items[i].value;
    if (symbol && symbol->intrinsic)
      vec_push(builder->arena, &used, symbol->intrinsic);
  }
  intrinsics_number(builder->arena, builder->context->target->records, used.items, used.count,
                    builder->context->release->checks_intrinsic_names);
}

static void write_intrinsic_numbers(PatternNode *node) {
  if (node->symbol->intrinsic)
    node->children[0]->number = node->symbol->intrinsic->number;
  for (uint32_t i = 0; i < node->child_count; i++)
    write_intrinsic_numbers(node->children[i]);
}

static void vary_item(void *data, uint32_t index, Worker *worker) {
  Builder *builder = data;
  Written *written = &builder->written.items[index];
  const Alternative *alternative = written->alternative;
  if (alternative->has_intrinsic)
    write_intrinsic_numbers(alternative->tree);
  if (can_vary(alternative)) {
    Work work =
        work_for(builder->context, worker->arena, worker->scratch, written->def->origin.record);
    written->variants = variants_of(&work, alternative->tree);
  }
}

static Conditions *conditions_of(Builder *builder, const List *list) {
  MapEntry *entry = map_insert(builder->arena, &builder->conditions, map_key(list), NULL);
  if (entry->value.pointer)
    return entry->value.pointer;
  RecordVec all = {0};
  vec_each (const Value *const, item, *list) {
    if (value_record(*item) && record_list_find(record_list_of(all), value_record(*item)) < 0)
      vec_push(builder->arena, &all, value_record(*item));
  }
  vec_sort(&all, record_less_by_name, NULL);
  Conditions *conditions = entry->value.pointer = arena_new(builder->arena, Conditions);
  conditions->predicates = record_list_of(all);
  return conditions;
}

// The default mode applies when none of the other modes of the pattern does.
static void emit_mode_check(Out *out, const Modes *all, uint64_t modes, uint32_t mode) {
  if (mode != DEFAULT_MODE) {
    emit_predicate_check(out, all->items[mode].predicates);
    return;
  }
  bool first = true;
  for (uint32_t other = 1; other < all->count; other++) {
    if (!(modes >> other & 1))
      continue;
    out_separator(out, &first, " && ");
    out_text(out, "!(");
    emit_predicate_check(out, all->items[other].predicates);
    out_char(out, ')');
  }
}

// See `Pattern.condition` and `Pattern.mode_condition`.
typedef struct ConditionTexts {
  const char *whole, *of_mode;
} ConditionTexts;

static const char *unique_text(Builder *builder, Out *text) {
  return table_insert_text(builder->arena, &builder->texts, out_string(text), NULL)->key;
}

static const ConditionTexts *condition_texts(Builder *builder, Conditions *conditions,
                                             uint64_t modes, uint32_t mode) {
  MapEntry *entry = map_insert(builder->arena, &conditions->texts, modes << 8 | mode, NULL);
  if (entry->value.constant)
    return entry->value.constant;
  Out text = {.arena = builder->arena};
  Out of_mode = {.arena = builder->arena};
  emit_predicate_check(&text, conditions->predicates);
  emit_mode_check(&of_mode, builder->context->modes, modes, mode);
  if (text.length && of_mode.length)
    out_text(&text, " && ");
  out_bytes(&text, of_mode.data, of_mode.length);
  ConditionTexts texts = {unique_text(builder, &text), unique_text(builder, &of_mode)};
  entry->value.constant = arena_copy(builder->arena, &texts, sizeof texts);
  return entry->value.constant;
}

// Adds one form of an alternative: in each of its modes, the default last.
static void add_patterns(Builder *builder, const Written *written, const PatternNode *source) {
  const Alternative *alternative = written->alternative;
  const PatternOrigin *origin = &written->def->origin;
  Conditions *conditions = conditions_of(builder, origin->predicate_list);
  Pattern pattern = {.origin = origin,
                     .source = source,
                     .predicates = conditions->predicates,
                     .complexity =
                         (int)((unsigned)alternative->size + (unsigned)origin->added_complexity),
                     .is_by_mode = alternative->modes != 1 << DEFAULT_MODE,
                     .is_variant = source != alternative->tree};
  pattern.order = pattern.is_variant ? builder->variant_order++
                                     : def_order_rank(builder->patterns->def_order, origin->record);
  uint32_t count = builder->context->modes->count;
  for (uint32_t step = 1; step <= count; step++) {
    pattern.mode = (uint8_t)(step == count ? DEFAULT_MODE : step);
    if (!(alternative->viable_modes >> pattern.mode & 1))
      continue;
    if (pattern.is_by_mode)
      pattern.order = builder->mode_order++;
    const ConditionTexts *texts =
        condition_texts(builder, conditions, alternative->modes, pattern.mode);
    pattern.condition = texts->whole;
    pattern.mode_condition = texts->of_mode;
    vec_push(builder->arena, &builder->patterns->all, pattern);
  }
}

static uint64_t variant_key(const Written *written, uint64_t hash) {
  return hash_mix(hash, map_key(written->def->origin.predicate_list));
}

// The earlier of two instructions gets a variant that both have, and a saved dump cannot tell
// which.
static void check_owner_is_known(const Builder *builder, const Written *written,
                                 const TreeSetItem *existing) {
  const Written *owner = existing->owner;
  if (existing->tree == owner->alternative->tree || owner->def == written->def ||
      !written->def->origin.is_instruction ||
      def_order_is_known(builder->patterns->def_order, owner->def->origin.record,
                         written->def->origin.record))
    return;
  record_error(written->def->origin.record,
               "the patterns of '%s' and '%s' both match '%s', and the dump does not say which was "
               "defined first; pass the .td file to settle it",
               written->def->origin.record->name, owner->def->origin.record->name,
               tree_text(builder->arena, existing->tree));
  record_note(owner->def->origin.record, "the other pattern is here");
}

// Adds each variant that no pattern with the same Predicates matches already.
static void add_variants(Builder *builder) {
  TreeSet known = {0};
  vec_each (Written, written, builder->written) {
    if (can_vary(written->alternative))
      tree_set_add(builder->arena, &known, variant_key(written, written->variants.hash),
                   written->alternative->tree, written);
  }
  vec_each (Written, written, builder->written) {
    // Its own variants differ from each other, so they join the set only once all are looked up.
    uint32_t count = 0;
    Variant *added = written->variants.others.items;
    vec_each (Variant, variant, written->variants.others) {
      const TreeSetItem *existing = tree_set_find(&known, variant_key(written, variant->hash),
                                                  variant->tree, written->variants.tied);
      if (existing)
        check_owner_is_known(builder, written, existing);
      else
        added[count++] = *variant;
    }
    for (uint32_t i = 0; i < count; i++) {
      tree_set_add(builder->arena, &known, variant_key(written, added[i].hash), added[i].tree,
                   written);
      add_patterns(builder, written, added[i].tree);
    }
  }
}

const PatternSymbol *patterns_symbol(const Patterns *patterns, Arena *arena, const Record *def) {
  Work work = work_for(patterns->context, arena, arena, def);
  return symbol_of(&work, def);
}

static const PatternSymbol *node_named(Builder *builder, const char *name) {
  const Record *record = records_def(builder->context->target->records, name);
  if (!record_derives(record, builder->context->classes.SDNode))
    return NULL;
  return patterns_symbol(builder->patterns, builder->arena, record);
}

static void *build(void *data, Arena *arena) {
  Target *target = data;
  const Compiled *compiled = target_compiled_patterns(target);
  Patterns *patterns = arena_new(arena, Patterns);
  Builder builder = {.arena = arena,
                     .context = compiled->context,
                     .patterns = patterns,
                     .variant_order = VARIANT_ORDERS,
                     .mode_order = MODE_ORDERS};
  patterns->context = compiled->context;
  patterns->flags = compiled->flags;
  patterns->def_order = target_def_order(target);
  patterns->imm = node_named(&builder, "imm");
  patterns->build_vector = node_named(&builder, "build_vector");
  patterns->splat_vector = node_named(&builder, "splat_vector");

  vec_each (CompiledDef, def, compiled->defs) {
    vec_each (Alternative, alternative, def->alternatives)
      vec_push(arena, &builder.written, (Written){.def = def, .alternative = alternative});
    vec_append(arena, &patterns->dropped, def->dropped.items, def->dropped.count);
  }
  number_used_intrinsics(&builder);
  if (!pool_for(target->pool, builder.written.count, vary_item, &builder))
    diag_stop();

  size_t most = 0;
  vec_each (Written, written, builder.written)
    most += (size_t)__builtin_popcountll(written->alternative->viable_modes) *
            (1 + written->variants.others.count);
  vec_reserve(arena, &patterns->all, most);
  vec_each (Written, written, builder.written)
    add_patterns(&builder, written, written->alternative->tree);
  add_variants(&builder);
  return patterns;
}

const Patterns *target_patterns(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build, target);
}

bool patterns_know_order(const Patterns *patterns, const Pattern *a, const Pattern *b) {
  if (a->origin == b->origin || a->is_by_mode != b->is_by_mode || a->is_variant != b->is_variant ||
      def_order_is_known(patterns->def_order, a->origin->record, b->origin->record))
    return true;
  // Variants and copies follow the list, in which only instructions are in the order of creation.
  return (a->is_by_mode || a->is_variant) &&
         !(a->origin->is_instruction && b->origin->is_instruction);
}
