// Checks each CompressPat and pairs the operands of its two instructions.
//
//   def : CompressPat<(ADDI GPR:$r, GPR:$r, simm6:$k), (C_ADDI GPR:$r, simm6:$k)>;
//
// Slot 1 of ADDI repeats slot 0, so both must hold one register. C_ADDI has three slots too, since
// its input is tied to its output: they are copied from slots 1, 1 and 2 of ADDI.
#include "compression.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/class_hierarchy.h"

typedef struct PatternReader {
  Target *target;
  Arena *arena;
  InstructionReader *instructions;
  const Record *def; // The pattern being read.
  CompressionVec patterns;
} PatternReader;

// The last of the first `count` slots that the pattern gives a name, or -1.
static int find_named(const CompressForm *form, const char *name, uint32_t count) {
  while (name && count-- > 0) {
    const SlotBinding *binding = &form->bindings[count];
    if (binding->kind == BIND_OPERAND && binding->is_listed && binding->name == name)
      return (int)count;
  }
  return -1;
}

static const RegisterClass *class_of(const PatternReader *reader, const Record *def) {
  return register_class_of(target_declared_classes(reader->target), def, reader->def);
}

// A register class must lie within the instruction's. Other types are checked at run time.
static bool fits(const PatternReader *reader, const Record *given, const Record *type) {
  if (given == type)
    return true;
  int classes = record_is(given, "RegisterClass") + record_is(type, "RegisterClass");
  return classes == 0 ||
         (classes == 2 && register_class_has_subclass(reader->target, class_of(reader, type),
                                                      class_of(reader, given)));
}

static void bind_argument(const PatternReader *reader, const Instruction *instruction,
                          const DagArg *arg, bool needs_exact_type, SlotBinding *binding) {
  const Record *def = reader->def;
  const Record *given = value_record(arg->value);
  const Record *type = binding->type;
  binding->record = given;
  binding->name = arg->name;
  if (record_is(given, "Register")) {
    binding->kind = BIND_REGISTER;
    if (!register_class_contains(class_of(reader, type),
                                 register_of(target_registers(reader->target), given, def)))
      record_fatal(def, "register '%s' is not in '%s', which '%s' takes there", given->name,
                   type->name, instruction->name);
  } else if (given) {
    if (!fits(reader, given, type) || (given != type && needs_exact_type))
      record_fatal(def, "the pattern gives a '%s' where '%s' takes a '%s'", given->name,
                   instruction->name, type->name);
  } else if (value_int(arg->value, &binding->number)) {
    binding->kind = BIND_NUMBER;
    if (reader->target->release->compress_numbers_need_operand ? !record_is(type, "Operand")
                                                               : record_is(type, "RegisterClass"))
      record_fatal(def, "the pattern gives the number %lld where '%s' takes a register of '%s'",
                   (long long)binding->number, instruction->name, type->name);
  } else {
    record_fatal(def, "'%s' in the pattern is not a register, a number or a 'Type:$name'",
                 arg->name ? arg->name : value_to_text(reader->arena, arg->value));
  }
}

// Makes a form whose bindings know only what the instruction says of them.
static CompressForm blank_form(const PatternReader *reader, const Instruction *instruction) {
  const Operands *operands = instruction->operands;
  bool by_slot = reader->target->release->compress_goes_by_slot;
  CompressForm form = {instruction, .count = by_slot ? operands->slot_count : operands->count};
  form.bindings = arena_array(reader->arena, SlotBinding, form.count);
  for (uint32_t i = 0; i < form.count; i++) {
    const Operand *operand = &operands->items[by_slot ? operands->slots[i].operand : i];
    bool is_part = by_slot && operand->slot_count > 1;
    form.bindings[i] =
        (SlotBinding){.operand = operand,
                      .type = is_part ? operands_slot_def(operands, i) : operand->record,
                      .repeats = -1,
                      .is_tied = by_slot ? operands->slots[i].constraint == CONSTRAINT_TIED
                                         : operand_tied_slot(operands, operand) >= 0};
  }
  return form;
}

// The binding of the output that a tied slot is tied to.
static const SlotBinding *tied_binding(const CompressForm *form, uint32_t index) {
  const Operands *operands = form->instruction->operands;
  int slot = form->count == operands->slot_count
                 ? operands->slots[index].tied_to
                 : operand_tied_slot(operands, form->bindings[index].operand);
  return &form->bindings[MIN((uint32_t)slot, index)];
}

static void check_count(const PatternReader *reader, const CompressForm *form, const Dag *dag,
                        bool is_full) {
  const Release *release = reader->target->release;
  const char *name = form->instruction->name;
  const Record *place = release->compress_may_list_ties ? form->instruction->record : reader->def;
  if (release->compress_may_list_ties && dag->count == form->count)
    return;
  if (is_full && release->compress_input_lists_ties)
    record_fatal(place, "a CompressPat gives %u operands for '%s', which has %u", dag->count, name,
                 form->count);
  uint32_t tied = 0;
  for (uint32_t i = 0; i < form->count; i++)
    tied += form->bindings[i].is_tied;
  if (is_full && tied > 1)
    record_fatal(place, "'%s' cannot be compressed, since it has more than one tied operand", name);
  if (dag->count != form->count - tied)
    record_fatal(place, "the pattern gives %u operands for '%s', which has %u that are not tied",
                 dag->count, name, form->count - tied);
}

static CompressForm read_form(const PatternReader *reader, const Instruction *instruction,
                              const Dag *dag, bool is_full) {
  const Release *release = reader->target->release;
  CompressForm form = blank_form(reader, instruction);
  check_count(reader, &form, dag, is_full);
  const DagArg *arg = dag->items;
  for (uint32_t i = 0; i < form.count; i++) {
    SlotBinding *binding = &form.bindings[i];
    binding->is_listed = !binding->is_tied;
    if (binding->is_tied) {
      const SlotBinding *output = tied_binding(&form, i);
      binding->kind = output->kind;
      binding->record = output->record;
      binding->name = output->name;
      binding->number = output->number;
    } else {
      bind_argument(reader, instruction, arg++,
                    !is_full && release->compress_output_types_are_exact, binding);
    }
    // Where the input lists its tied operands too, llvm-tblgen counts them for the names alone.
    if (is_full && release->compress_input_lists_ties && binding->kind == BIND_OPERAND) {
      binding->name = dag->items[i].name;
      binding->record = value_record(dag->items[i].value);
      binding->is_listed = true;
    }
  }
  return form;
}

static const char *type_name(const SlotBinding *binding) {
  return binding->record ? binding->record->name : "number";
}

// A name that the full form has twice asks for the same register in both places.
static void find_repeats(const PatternReader *reader, const CompressForm *full) {
  const Record *def = reader->def;
  for (uint32_t i = 0; i < full->count; i++) {
    SlotBinding *binding = &full->bindings[i];
    if (binding->kind != BIND_OPERAND)
      continue;
    binding->repeats =
        binding->is_listed ? find_named(full, binding->name, i) : tied_binding(full, i)->repeats;
    if (binding->repeats < 0)
      continue;
    if (full->bindings[binding->repeats].record != binding->record)
      record_fatal(def, "the pattern's input gives '$%s' two types, '%s' and '%s'", binding->name,
                   type_name(&full->bindings[binding->repeats]), type_name(binding));
    if (!is_register_class_like(reader->target->release, binding->type))
      record_fatal(def, "the pattern's input repeats '$%s', but '%s' is not a register class",
                   binding->name, binding->type->name);
  }
}

static void check_all_used(const Compression *pattern) {
  const CompressForm *compressed = &pattern->compressed;
  for (uint32_t i = 0; i < pattern->full.count; i++) {
    const SlotBinding *input = &pattern->full.bindings[i];
    if (!input->name)
      continue;
    int use = find_named(compressed, input->name, compressed->count);
    if (use < 0)
      record_fatal(pattern->record, "the pattern's output does not use '$%s'", input->name);
    if (compressed->bindings[use].record != input->record)
      record_fatal(pattern->record,
                   "'$%s' is a '%s' in the pattern's input and a '%s' in its output", input->name,
                   type_name(input), compressed->bindings[use].record->name);
  }
}

// A slot of the full form that is tied, or whose name comes again, keeps slot 0 as its partner.
// That is where the compressed form has its result.
static void pair_operands(const Compression *pattern) {
  const CompressForm *full = &pattern->full;
  for (uint32_t i = 0; i < pattern->compressed.count; i++) {
    SlotBinding *output = &pattern->compressed.bindings[i];
    if (output->kind != BIND_OPERAND)
      continue;
    int input = find_named(full, output->name, full->count);
    if (input < 0)
      record_fatal(pattern->record, "'%s:$%s' in the pattern's output is not in its input",
                   output->record->name, output->name ? output->name : "");
    output->partner = (uint32_t)input;
    if (!output->is_tied)
      full->bindings[input].partner = i;
  }
}

// llvm-tblgen expands such a slot wrongly too, and the two must write the same code.
static void warn_of_wrong_partners(const Compression *pattern) {
  const CompressForm *compressed = &pattern->compressed;
  for (uint32_t i = 0; i < pattern->full.count && !pattern->is_one_way; i++) {
    const SlotBinding *input = &pattern->full.bindings[i];
    if (input->kind == BIND_OPERAND &&
        (!compressed->count || compressed->bindings[input->partner].name != input->name))
      record_warning("wrong-expansion", pattern->record,
                     "uncompressInst fills '$%s' of '%s' from operand 0 of '%s', which is another "
                     "operand; set isCompressOnly",
                     input->operand->name, pattern->full.instruction->name,
                     compressed->instruction->name);
  }
}

static void read_pattern(void *context) {
  PatternReader *reader = context;
  const Record *def = reader->def;
  const Dag *input = record_dag(def, "Input");
  const Dag *output = record_dag(def, "Output");
  const Instruction *full = instruction_read(reader->instructions, input->op, def);
  const Instruction *compressed = instruction_read(reader->instructions, output->op, def);
  long long full_size = record_int(full->record, "Size");
  long long compressed_size = record_int(compressed->record, "Size");
  if (compressed_size >= full_size)
    record_fatal(def, "'%s', of Size %lld, does not compress '%s', of Size %lld", compressed->name,
                 compressed_size, full->name, full_size);

  Compression pattern = {.record = def, .is_one_way = record_bool(def, "isCompressOnly")};
  pattern.full = read_form(reader, full, input, true);
  find_repeats(reader, &pattern.full);
  pattern.compressed = read_form(reader, compressed, output, false);
  check_all_used(&pattern);
  pair_operands(&pattern);
  warn_of_wrong_partners(&pattern);
  vec_push(reader->arena, &reader->patterns, pattern);
}

CompressionVec compressions_read(Target *target, Arena *arena) {
  PatternReader reader = {target, arena, .instructions = instruction_reader_create(target, arena)};
  RecordList defs = records_derived(target->records, "CompressPat");
  vec_each (const Record *const, def, defs) {
    reader.def = *def;
    diag_try(read_pattern, &reader);
  }
  if (diag_failed())
    diag_stop();
  return reader.patterns;
}

static int compare_tests(const FeatureTest *a, const FeatureTest *b) {
  return a->negated != b->negated ? COMPARE(a->negated, b->negated)
                                  : strcmp(a->feature->name, b->feature->name);
}

static bool test_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return compare_tests(a, b) < 0;
}

static bool condition_less(const void *left, const void *right, void *unused) {
  (void)unused;
  const FlatCondition *a = left;
  const FlatCondition *b = right;
  if (a->is_any != b->is_any)
    return b->is_any;
  for (uint32_t i = 0; i < a->tests.count && i < b->tests.count; i++) {
    int order = compare_tests(&a->tests.items[i], &b->tests.items[i]);
    if (order)
      return order < 0;
  }
  return a->tests.count < b->tests.count;
}

// Sorts and drops repeats. Returns the new count.
static uint32_t make_set(void *items, uint32_t count, size_t size, SortLess *less) {
  sort_unstable(items, count, size, less, NULL);
  char *bytes = items;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < count; i++)
    if (!kept || less(bytes + (kept - 1) * size, bytes + i * size, NULL))
      memmove(bytes + kept++ * size, bytes + i * size, size);
  return kept;
}

static void add_conditions(Arena *arena, FeatureConditions *conditions, const Record *def) {
  RecordList predicates = record_defs(def, "Predicates");
  vec_each (const Record *const, predicate, predicates) {
    if (!is_asm_predicate(*predicate))
      continue;
    FlatCondition condition = asm_condition_flat(arena, *predicate, asm_condition(*predicate));
    if (condition.is_any)
      vec_push(arena, conditions, condition);
    else
      vec_append(arena, &conditions->items[0].tests, condition.tests.items, condition.tests.count);
  }
}

FeatureConditions compression_features(Arena *arena, const Compression *pattern,
                                       const CompressForm *result) {
  FeatureConditions conditions = {0};
  vec_push(arena, &conditions, (FlatCondition){0});
  add_conditions(arena, &conditions, pattern->record);
  add_conditions(arena, &conditions, result->instruction->record);
  vec_each (FlatCondition, condition, conditions)
    condition->tests.count =
        make_set(condition->tests.items, condition->tests.count, sizeof(FeatureTest), test_less);
  conditions.count =
      make_set(conditions.items, conditions.count, sizeof(FlatCondition), condition_less);
  return conditions;
}
