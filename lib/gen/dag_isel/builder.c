// Translates all the patterns, in parallel.
#include "builder.h"
#include "ctblgen/target/class_hierarchy.h"

void builder_fail(const Builder *builder, const char *before, const PatternNode *node,
                  const char *after) {
  Out text = {.arena = builder->scratch};
  tree_describe(&text, node);
  record_fatal(builder->pattern->origin->record, "%s '%s' %s", before, out_string(&text), after);
}

void builder_fail_too_many(const Builder *builder, const char *what, uint32_t limit) {
  record_fatal(builder->pattern->origin->record,
               "this pattern has too many %s; the matcher table cannot count past %u", what, limit);
}

uint32_t builder_slot_of(const Builder *builder, const char *name, uint32_t scope) {
  const Binding *binding = find_binding(&builder->names, name, scope);
  if (!binding)
    record_fatal(builder->pattern->origin->record,
                 "$%s has no value, because the selector does not visit the node that it names",
                 name);
  return binding->slot;
}

StepList *builder_make_list(const Builder *builder, const uint32_t *slots, uint32_t slot_count,
                            uint32_t type_count) {
  StepList header = {.pattern = builder->pattern,
                     .slot_count = builder_byte(builder, slot_count, "operands"),
                     .type_count = builder_byte(builder, type_count, "results")};
  StepList *list =
      arena_raw(builder->arena, sizeof *list + (slot_count + type_count) * sizeof *list->items);
  *list = header;
  for (uint32_t i = 0; i < slot_count; i++)
    list->items[i] = (uint16_t)slots[i];
  return list;
}

typedef struct Translation {
  Builder blank; // What the builders of all patterns start from.
  const RankedPatterns *ranked;
  uint32_t *first_arm; // By rank, and one more: where the pattern's matchers go.
  Matcher *arms;
} Translation;

enum { USUAL_STEPS = 128, USUAL_NAMES = 16 };

// Consecutive patterns that one thread translates. Their steps are most of the selector's memory,
// so they go to an arena that ends with the job rather than with the pool.
typedef struct Batch {
  const Translation *all;
  Arena *arena, *scratch;
  uint32_t next, end; // Ranks.
} Batch;

enum { BATCH_SIZE = 1024 };

static void translate(const Batch *batch, uint32_t index) {
  const Translation *all = batch->all;
  if (index + PATTERN_LOOK_AHEAD < all->ranked->count)
    for (uint32_t distance = 1; distance <= PATTERN_LOOK_AHEAD; distance++)
      pattern_look_ahead(all->ranked->items[index + distance].pattern, distance);
  Builder builder = all->blank;
  builder.pattern = all->ranked->items[index].pattern;
  builder.arena = batch->arena;
  builder.scratch = batch->scratch;
  uint32_t first = all->first_arm[index], count = all->first_arm[index + 1] - first;
  if (!count)
    return;
  vec_reserve(builder.scratch, &builder.steps, USUAL_STEPS);
  vec_reserve(builder.scratch, &builder.names, USUAL_NAMES);

  const ComplexPattern *complex = node_complex(builder.pattern->source);
  if (complex)
    add_step(&builder, (Step){STEP_OPCODE});
  builder_add_source(&builder);
  builder_add_result(&builder);

  for (uint32_t i = 0; i < count; i++) {
    if (complex)
      builder.steps.items[0].operator_ = complex->roots[i]->node;
    all->arms[first + i] = (Matcher){
        .steps = arena_copy(builder.arena, builder.steps.items, builder.steps.count * sizeof(Step)),
        .step_count = builder.steps.count};
  }
}

static void translate_until_error(void *context) {
  for (Batch *batch = context; batch->next < batch->end;) {
    arena_reset(batch->scratch);
    translate(batch, batch->next++);
  }
}

static void translate_batch(void *context, uint32_t index, Worker *worker) {
  Batch batch = ((const Batch *)context)[index];
  batch.scratch = worker->scratch;
  while (batch.next < batch.end)
    diag_try(translate_until_error, &batch);
}

// Results name register classes by number, and inferring a large target's classes takes one thread
// about as long as its patterns take the others.
static void prepare_part(void *target, uint32_t index, Worker *worker) {
  (void)worker;
  if (index == 0)
    target_ranked_patterns(target);
  else
    target_class_hierarchy(target);
}

Matcher matcher_build(Target *target, Arena *arena) {
  target_declared_classes(target);
  if (!pool_for(target->pool, 2, prepare_part, target))
    diag_stop();
  Translation all = {
      .blank = {target, target_patterns(target), target_value_types(target)},
      .ranked = target_ranked_patterns(target),
  };
  uint32_t count = all.ranked->count;
  all.first_arm = arena_array(arena, uint32_t, count + 1);
  for (uint32_t i = 0; i < count; i++) {
    // A ComplexPattern at the root is tried under each opcode that it lists.
    const ComplexPattern *complex = node_complex(all.ranked->items[i].pattern->source);
    all.first_arm[i + 1] = all.first_arm[i] + (complex ? complex->root_count : 1);
  }
  all.arms = arena_raw(arena, all.first_arm[count] * sizeof(Matcher));
  Vec(Batch) batches = {0};
  for (uint32_t first = 0; first < count; first += BATCH_SIZE)
    vec_push(arena, &batches,
             (Batch){&all, arena_create(arena), NULL, first, MIN(first + BATCH_SIZE, count)});
  if (!pool_for(target->pool, batches.count, translate_batch, batches.items))
    diag_stop();
  return (Matcher){.arms = all.arms, .arm_count = all.first_arm[count], .branch = STEP_SCOPE};
}
