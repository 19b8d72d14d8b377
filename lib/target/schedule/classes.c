// Instructions start out grouped by their itinerary class and SchedRW. Each InstRW then splits off
// the instructions that it names from every class that it covers only in part. If ADD, SUB and MUL
// are all Sched<[WriteALU]>, they share the class WriteALU, until
//
//   def : InstRW<[WriteFast], (instrs ADD, SUB)>;
//
// moves two of them to a new class ADD_SUB. That has WriteFast on the InstRW's model, and WriteALU
// on the others. An InstRW of another model that names just ADD and SUB is added to the same class.
#include "ctblgen/target/sched_classes.h"

#include "ctblgen/record/set.h"
#include "ctblgen/support/map.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/instructions.h"
#include "name_pattern.h"

// The members of one class that an InstRW names.
typedef struct Share {
  uint32_t from;  // The class.
  uint32_t count; // How many.
  uint32_t to;    // The class that they end up in.
  Out name;       // The name of that class, if it is new.
} Share;

typedef struct Builder {
  const Target *target;
  Arena *arena;
  const Instructions *instructions;
  SchedClasses *classes;
  uint32_t *of_opcode;

  Table by_fields;   // From the values of Itinerary and SchedRW to a class.
  Table by_contents; // From an itinerary class, then the writes, then the reads, to a class.

  Sets *sets;
  NameIndex *names;     // Of the instructions; made for the first instregex.
  Map matches;          // From a pattern to the RecordVec of its instructions.
  const Record *change; // The InstRW being applied.
  Vec(Share) shares;    // What it takes from each class, in the order of its instructions.
  IndexVec share_of;    // By class: a position in `shares`, which may be stale.
} Builder;

static uint32_t add_class(Builder *builder, SchedClass class) {
  vec_push(builder->arena, &builder->classes->all, class);
  vec_push(builder->arena, &builder->share_of, 0);
  return builder->classes->all.count - 1;
}

static uint32_t class_with(Builder *builder, const Record *itinerary, RecordList operands) {
  Arena *arena = builder->arena;
  RecordVec key = {0};
  vec_push(arena, &key, itinerary);
  Out name = {.arena = arena};
  if (!text_equal(itinerary->name, "NoItinerary"))
    out_text(&name, itinerary->name);
  for (int reads = 0; reads < 2; reads++) {
    for (uint32_t i = 0; i < operands.count; i++) {
      if (record_is(operands.items[i], "SchedWrite") == reads)
        continue;
      vec_push(arena, &key, operands.items[i]);
      if (reads || name.length)
        out_char(&name, '_');
      out_text(&name, operands.items[i]->name);
    }
  }
  bool added;
  TableEntry *entry = table_insert(arena, &builder->by_contents, (const void *)key.items,
                                   key.count * sizeof *key.items, &added);
  if (added) {
    SchedClass class = {.name = out_string(&name), .itinerary = itinerary, .operands = operands};
    entry->value.number = add_class(builder, class);
  }
  return (uint32_t)entry->value.number;
}

static void classify_instructions(Builder *builder) {
  const Record *no_itinerary = records_def(builder->target->records, "NoItinerary");
  if (!no_itinerary)
    diag_fatal(NO_LOC, "'NoItinerary' is not defined; include \"llvm/Target/Target.td\"");
  class_with(builder, no_itinerary, (RecordList){0});
  builder->classes->all.items[0].name = "NoInstrModel";

  const Value *previous[2] = {0};
  uint32_t class = 0;
  for (uint32_t opcode = 0; opcode < builder->instructions->count; opcode++) {
    const Instruction *instruction = &builder->instructions->items[opcode];
    const Record *record = instruction->record;
    const Value *fields[] = {instruction->itinerary, instruction->sched_operands};
    if (!opcode || fields[0] != previous[0] || fields[1] != previous[1]) {
      bool added;
      TableEntry *entry = table_insert(builder->arena, &builder->by_fields, (const void *)fields,
                                       sizeof fields, &added);
      if (added)
        entry->value.number = class_with(builder, record_def(record, "Itinerary"),
                                         value_is_unset(record_value(record, "SchedRW"))
                                             ? (RecordList){0}
                                             : record_defs(record, "SchedRW"));
      class = (uint32_t)entry->value.number;
      memcpy((void *)previous, (const void *)fields, sizeof fields);
    }
    builder->of_opcode[opcode] = class;
    builder->classes->all.items[class].size++;
  }
}

static const RecordVec *match_pattern(Builder *builder, const char *pattern, const Record *owner) {
  const MapEntry *known = map_find(&builder->matches, map_key(pattern));
  if (known)
    return known->value.constant;

  const Instructions *instructions = builder->instructions;
  if (!builder->names) {
    TextVec names = {0};
    vec_reserve(builder->arena, &names, instructions->count);
    for (; names.count < instructions->count; names.count++)
      names.items[names.count] = instructions->items[names.count].name;
    builder->names = name_index_create(builder->arena, names);
  }
  IndexVec opcodes;
  const char *problem = name_index_match(builder->names, pattern, &opcodes);
  if (problem)
    record_fatal(owner, "instregex \"%s\" is not a valid pattern: %s", pattern, problem);
  if (!opcodes.count) {
    Spelling spelling = {.word = pattern + (*pattern == '^')};
    for (uint32_t i = 0; i < instructions->count; i++)
      spelling_offer(&spelling, instructions->items[i].name);
    record_fatal(owner, "instregex \"%s\" matches no instruction%s", pattern,
                 spelling_hint(builder->arena, &spelling));
  }
  RecordVec *records = arena_new(builder->arena, RecordVec);
  vec_reserve(builder->arena, records, opcodes.count);
  vec_each (uint32_t, opcode, opcodes) {
    records->items[records->count++] = instructions->items[*opcode].record;
  }
  map_insert(builder->arena, &builder->matches, map_key(pattern), NULL)->value.constant = records;
  return records;
}

static void apply_instregex(Sets *sets, const Dag *expression, const Record *owner,
                            RecordVec *result, void *builder) {
  vec_each (const DagArg, argument, *expression) {
    const char *pattern = value_text(argument->value);
    if (!pattern)
      record_fatal(owner, "instregex takes strings, not '%s'; name instructions with instrs",
                   value_to_text(sets_arena(sets), argument->value));
    const RecordVec *matches = match_pattern(builder, pattern, owner);
    vec_append(sets_arena(sets), result, matches->items, matches->count);
  }
}

static uint32_t opcode_of(const Builder *builder, const Record *member) {
  const Instruction *instruction = instruction_find(builder->instructions, member);
  if (!instruction || instruction->index >= builder->instructions->count) {
    record_error(builder->change, "InstRW names '%s', which is not an instruction with an opcode",
                 member->name);
    record_note(member, "'%s' is defined here", member->name);
    diag_stop();
  }
  return instruction->index;
}

static Share *share_of(Builder *builder, uint32_t class) {
  uint32_t *position = &builder->share_of.items[class];
  if (*position >= builder->shares.count || builder->shares.items[*position].from != class) {
    *position = builder->shares.count;
    vec_push(builder->arena, &builder->shares,
             (Share){.from = class, .to = class, .name = {.arena = builder->arena}});
  }
  return &builder->shares.items[*position];
}

// An InstRW that covers a whole class may repeat an earlier one, if the model allows that.
static void check_overlap(const Builder *builder, uint32_t class, bool is_whole,
                          const Record *model, RecordList members) {
  const SchedClass *shared = &builder->classes->all.items[class];
  int earlier = record_list_find(record_list_of(shared->override_models), model);
  if (earlier < 0 || (is_whole && !record_bool(model, "FullInstRWOverlapCheck")))
    return;
  const Record *const *member = members.items;
  while (builder->of_opcode[opcode_of(builder, *member)] != class)
    member++;
  record_error(builder->change, "two InstRWs of '%s' overlap: both match '%s'", model->name,
               (*member)->name);
  record_note(shared->overrides.items[earlier], "the other one is here");
  diag_stop();
}

static bool takes_whole_class(const Builder *builder, const Share *share) {
  const SchedClass *class = &builder->classes->all.items[share->from];
  return class->overrides.count && class->size == share->count;
}

static void split_off(Builder *builder, Share *share) {
  Arena *arena = builder->arena;
  SchedClass *old = &builder->classes->all.items[share->from];
  old->size -= share->count;
  SchedClass part = {.itinerary = old->itinerary,
                     .operands = old->operands,
                     .overrides = record_list_copy(arena, record_list_of(old->overrides)),
                     .override_models =
                         record_list_copy(arena, record_list_of(old->override_models)),
                     .size = share->count};
  share->to = add_class(builder, part);
}

static void apply_override(void *context) {
  Builder *builder = context;
  const Record *change = builder->change;
  RecordList members = sets_expand(builder->sets, change);
  if (!members.count)
    record_fatal(change, "InstRW matches no instruction");
  const Record *model = sched_owner(change);

  builder->shares.count = 0;
  for (uint32_t i = 0; i < members.count; i++)
    share_of(builder, builder->of_opcode[opcode_of(builder, members.items[i])])->count++;
  vec_each (Share, share, builder->shares) {
    check_overlap(builder, share->from, takes_whole_class(builder, share), model, members);
  }
  uint32_t old_count = builder->classes->all.count;
  vec_each (Share, share, builder->shares) {
    if (!takes_whole_class(builder, share))
      split_off(builder, share);
    SchedClass *class = &builder->classes->all.items[share->to];
    vec_push(builder->arena, &class->overrides, change);
    vec_push(builder->arena, &class->override_models, model);
  }
  if (builder->classes->all.count == old_count)
    return;

  for (uint32_t i = 0; i < members.count; i++) {
    uint32_t *class = &builder->of_opcode[opcode_of(builder, members.items[i])];
    Share *share = share_of(builder, *class);
    if (share->to == share->from)
      continue;
    *class = share->to;
    if (share->name.length)
      out_char(&share->name, '_');
    out_text(&share->name, members.items[i]->name);
  }
  vec_each (Share, share, builder->shares) {
    if (share->to != share->from)
      builder->classes->all.items[share->to].name = out_string(&share->name);
  }
}

static void *build_classes(void *context, Arena *arena) {
  Target *target = context;
  Builder builder = {.target = target,
                     .arena = arena,
                     .instructions = target_instructions(target),
                     .classes = arena_new(arena, SchedClasses)};
  builder.of_opcode = arena_array(arena, uint32_t, builder.instructions->count);
  builder.classes->of_opcode = builder.of_opcode;
  classify_instructions(&builder);

  RecordList changes = records_derived(target->records, "InstRW");
  if (changes.count) {
    builder.sets = sets_create(arena, target->records);
    sets_expand_field(builder.sets, "InstRW", "Instrs");
    sets_add_operator(builder.sets, "instrs", sets_union, NULL);
    sets_add_operator(builder.sets, "instregex", apply_instregex, &builder);
  }
  for (uint32_t i = 0; i < changes.count; i++) {
    builder.change = changes.items[i];
    diag_try(apply_override, &builder);
  }
  return builder.classes;
}

const SchedClasses *target_sched_classes(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build_classes, target);
}

const Record *sched_owner(const Record *record) {
  const Record *model = record_optional_def(record, "SchedModel");
  if (!model)
    record_fatal(record,
                 "'%s' belongs to no scheduling model; define it inside `let SchedModel = ... in`",
                 record->name);
  return model;
}
