#include "table.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/target/field_reader.h"

enum { PROPERTIES, NO_DEFAULTS, NODE_PROPERTIES, FIELD_COUNT };

static const char *const field_names[FIELD_COUNT] = {
    [PROPERTIES] = "IntrProperties",
    [NO_DEFAULTS] = "DisableDefaultAttributes",
    [NODE_PROPERTIES] = "Properties",
};

typedef struct TableBuilder {
  Target *target;
  Arena *arena;
  RecordList defs;
  Intrinsic **read; // One for each of `defs`.
} TableBuilder;

// Thousands of intrinsics share a few hundred lists of properties, and each list is read once.
static void read_all(void *context) {
  TableBuilder *builder = context;
  Target *target = builder->target;
  Arena *arena = builder->arena;
  FieldReader reader = field_reader_create(arena, target->records, field_names, FIELD_COUNT);
  Table known = {0};
  for (uint32_t i = 0; i < builder->defs.count; i++) {
    const Record *const *def = &builder->defs.items[i];
    if (i + RECORD_LOOK_AHEAD < builder->defs.count)
      record_prefetch(def[RECORD_LOOK_AHEAD], def[RECORD_LOOK_AHEAD / 2]);
    Intrinsic *intrinsic = builder->read[i] = intrinsic_identify(arena, *def);
    intrinsic->result_count = intrinsic_result_count(target, *def);
    const Record *holder = intrinsic_type_holder(target->release, *def);
    intrinsic_check_matches(*def, holder);
    intrinsic->is_overloaded = holder && record_bool(holder, "isOverloaded");

    field_reader_seek(&reader, *def);
    const Value *key[FIELD_COUNT];
    for (uint32_t field = 0; field < FIELD_COUNT; field++)
      key[field] = field_find(&reader, field);
    MapValue *traits = &table_insert(arena, &known, (const void *)key, sizeof key, NULL)->value;
    if (!traits->constant) {
      traits->constant = intrinsic_traits_read(arena, target, *def);
      node_properties_read(*def, SDNP_OF_NODES);
    }
    intrinsic->traits = traits->constant;
  }
}

static bool set_precedes(const void *a, const void *b, void *context) {
  const Release *release = context;
  const char *left = (*(Intrinsic *const *)a)->prefix, *right = (*(Intrinsic *const *)b)->prefix;
  return left != right &&
         (release->intrinsic_order_ignores_prefix ? !*left : strcmp(left, right) < 0);
}

static void *build_table(void *context, Arena *arena) {
  Target *target = context;
  if (!records_class(target->records, "Intrinsic"))
    diag_fatal(NO_LOC, "there is no class Intrinsic; include \"llvm/IR/Intrinsics.td\"");
  TableBuilder builder = {target, arena, records_derived_unsorted(target->records, "Intrinsic")};
  uint32_t count = builder.defs.count;
  builder.read = arena_array(arena, Intrinsic *, count);
  DiagList problems = {0};
  bool is_sound = diag_run(&problems, read_all, &builder);
  diag_discard(&problems);
  if (!is_sound) {
    // The mistake to report is the first by name, which is the only reason to sort the defs.
    builder.defs = records_derived(target->records, "Intrinsic");
    read_all(&builder);
  }

  const char **names = arena_array(arena, const char *, count);
  for (uint32_t i = 0; i < count; i++)
    names[i] = builder.read[i]->name;
  const uint32_t *order = sort_text_positions(arena, names, count);
  IntrinsicTable *table = arena_new(arena, IntrinsicTable);
  vec_reserve(arena, &table->all, count);
  for (uint32_t i = 0; i < count; i++)
    vec_push(arena, &table->all, builder.read[order[i]]);
  vec_sort_stable(arena, &table->all, set_precedes, (void *)target->release);

  vec_push(arena, &table->sets, (IntrinsicSet){""});
  for (uint32_t i = 0; i < count; i++) {
    const char *prefix = table->all.items[i]->prefix;
    if (*prefix && prefix != vec_last(table->sets).prefix)
      vec_push(arena, &table->sets, (IntrinsicSet){prefix, i});
    vec_last(table->sets).count++;
  }
  if (target->release->checks_intrinsic_names)
    intrinsics_check_sorted(arena, target->records, table->all.items, count);
  return table;
}

const IntrinsicTable *intrinsic_table(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build_table, target);
}

Template emit_intrinsic_banner(const Job *job) {
  emit_banner(job->out, "Intrinsic Function Source Fragment", NULL);
  Template template = {.out = job->out, .arena = job->arena};
  template_set(&template, "Stop", job->release->intrinsic_comments_are_sentences ? "." : "");
  template_set(&template, "Const",
               job->release->intrinsic_tables_are_constexpr ? "constexpr" : "const");
  return template;
}
