// Works out which aliases the printer uses, and the conditions under which each one applies.
//
// InstAlias<"mv $d, $s", (ADDI GPR:$d, GPR:$s, 0)> is printed for an ADDI that meets the conditions
// K_RegClass GPR, K_RegClass GPR and K_Imm 0: one for each slot in turn, and then any for features.
#include "writer.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/asm_conditions.h"

typedef struct Candidate {
  const Writer *writer;
  const Record *def;
  int64_t priority;
  const Alias *alias;
  const char *opcode; // The qualified name of its instruction.
} Candidate;

typedef Vec(Candidate) Candidates;

static void read_candidate(void *context) {
  Candidate *candidate = context;
  const Writer *writer = candidate->writer;
  candidate->priority = record_int(candidate->def, "EmitPriority");
  if (candidate->priority < 1)
    return;
  candidate->alias = alias_read(writer->arena, writer->job->target, candidate->def);
  candidate->opcode = record_qualified_name(writer->arena, candidate->alias->instruction->record);
}

static bool candidate_less(const void *left, const void *right, void *unused) {
  (void)unused;
  const Candidate *a = left, *b = right;
  if (a->alias->instruction != b->alias->instruction)
    return strcmp(a->opcode, b->opcode) < 0;
  return a->priority != b->priority ? a->priority > b->priority : a->def->id < b->def->id;
}

// In the order that numbers print methods and operand predicates.
static Candidates read_candidates(const Writer *writer) {
  Candidates candidates = {0};
  RecordList defs = records_derived(writer->job->records, "InstAlias");
  for (uint32_t i = 0; i < defs.count; i++) {
    Candidate candidate = {writer, defs.items[i]};
    if (diag_try(read_candidate, &candidate) && candidate.alias)
      vec_push(writer->arena, &candidates, candidate);
  }
  vec_sort(&candidates, candidate_less, NULL);
  return candidates;
}

typedef struct PatternBuilder {
  const Writer *writer;
  AliasPatterns patterns;
  AliasPattern pattern; // The one being built.
  Out conditions;       // Its rows so far.
} PatternBuilder;

PRINTF_LIKE(2, 3) static void add_condition(PatternBuilder *builder, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  out_text(&builder->conditions, "    {AliasPatternCond::K_");
  out_vprintf(&builder->conditions, format, arguments);
  out_text(&builder->conditions, "},\n");
  va_end(arguments);
  builder->pattern.condition_count++;
}

// The position of a key in a map, from 1.
static uint32_t position_of(const Map *map, const MapEntry *entry) {
  return (uint32_t)(entry - map->entries.items) + 1;
}

static uint32_t number_emit_method(PatternBuilder *builder, const Record *def) {
  if (!record_is(def, "Operand") && !record_is(def, "RegisterOperand"))
    return 0;
  const char *method = record_text(def, "PrintMethod");
  if (!*method || text_equal(method, "printOperand"))
    return 0;
  Map *methods = &builder->patterns.print_methods;
  bool added;
  MapEntry *entry = map_insert(builder->writer->arena, methods, map_key(method), &added);
  if (added)
    entry->value.constant = def;
  return position_of(methods, entry);
}

PrintedOperand *alias_pattern_operand(const AliasPattern *pattern, const char *name,
                                      size_t length) {
  vec_each (PrintedOperand, operand, pattern->operands)
    if (strncmp(operand->name, name, length) == 0 && !operand->name[length])
      return operand;
  return NULL;
}

static void add_named_operand(PatternBuilder *builder, const AliasArgument *argument,
                              uint32_t slot) {
  const Writer *writer = builder->writer;
  const Record *def = argument->record;
  PrintedOperand printed = {argument->name, slot, number_emit_method(builder, def)};
  PrintedOperand *earlier =
      alias_pattern_operand(&builder->pattern, argument->name, strlen(argument->name));
  const Record *register_class = register_class_behind(writer->job->release, def);
  if (register_class && earlier) {
    add_condition(builder, "TiedReg, %u", earlier->slot);
    return;
  }
  if (earlier)
    *earlier = printed;
  else
    vec_push(writer->arena, &builder->pattern.operands, printed);

  if (record_is(register_class, "RegClassByHwMode")) {
    add_condition(builder, "RegClassByHwMode, %s::%s", writer->target_name, register_class->name);
  } else if (register_class) {
    add_condition(builder, "RegClass, %s::%sRegClassID", writer->target_name, register_class->name);
  } else if (!value_is_unset(record_value(def, "MCOperandPredicate"))) {
    Map *checked = &builder->patterns.checked_operands;
    MapEntry *entry = map_insert(writer->arena, checked, map_key(def), NULL);
    entry->value.constant = def;
    add_condition(builder, "Custom, %u", position_of(checked, entry));
  }
}

static uint32_t argument_slot_count(const AliasArgument *argument) {
  if (argument->kind != ARGUMENT_NAMED || !record_is(argument->record, "Operand"))
    return 1;
  return MAX(record_dag(argument->record, "MIOperandInfo")->count, 1);
}

static void add_operand_conditions(PatternBuilder *builder) {
  const Alias *alias = builder->pattern.alias;
  const Operands *operands = alias->instruction->operands;
  uint32_t slot = 0;
  vec_each (AliasArgument, argument, alias->arguments) {
    while (slot < operands->slot_count &&
           operand_is_implied(operands, &operands->items[operands->slots[slot].operand]))
      slot++;
    if (slot >= operands->slot_count)
      record_fatal(alias->record,
                   "the arguments of the alias \"%s\" have more parts than '%s' takes",
                   alias->asm_string, alias->instruction->name);
    while (builder->pattern.condition_count < slot)
      add_condition(builder, "Ignore, 0");

    if (argument->kind == ARGUMENT_NAMED)
      add_named_operand(builder, argument, slot);
    else if (argument->kind == ARGUMENT_REGISTER)
      add_condition(builder, "Reg, %s::%s", builder->writer->target_name,
                    argument->record ? argument->record->name : "NoRegister");
    else if (argument->number >= INT32_MIN && argument->number <= INT32_MAX)
      add_condition(builder, "Imm, uint32_t(%d)", (int)argument->number);
    else
      record_fatal(alias->record,
                   "the printer cannot match %lld in the alias \"%s\", as it does not fit a signed "
                   "32-bit number; give the alias an EmitPriority of 0",
                   (long long)argument->number, alias->asm_string);
    slot += argument_slot_count(argument);
  }
}

static void add_feature_conditions(PatternBuilder *builder) {
  RecordList predicates = record_defs(builder->pattern.alias->record, "Predicates");
  for (uint32_t i = 0; i < predicates.count; i++) {
    if (!is_asm_predicate(predicates.items[i]))
      continue;
    FlatCondition flat = asm_condition_spliced(builder->writer->arena, predicates.items[i]);
    vec_each (FeatureTest, test, flat.tests)
      add_condition(builder, "%s%sFeature, %s::%s", flat.is_any ? "Or" : "",
                    test->negated ? "Neg" : "", builder->writer->target_name, test->feature->name);
    if (flat.is_any)
      add_condition(builder, "EndOrFeatures, 0");
  }
}

static uint32_t count_blanks(const char *text) {
  uint32_t count = 0;
  for (; *text; text++)
    count += *text == ' ' || *text == '\t';
  return count;
}

static const char *unescape_braces(Arena *arena, const char *text) {
  char *result = arena_raw(arena, strlen(text) + 1), *end = result;
  for (; *text; text++)
    if (text[0] != '\\' || (text[1] != '{' && text[1] != '}'))
      *end++ = *text;
  *end = 0;
  return result;
}

static void build_pattern(void *context) {
  PatternBuilder *builder = context;
  const Writer *writer = builder->writer;
  Arena *arena = writer->arena;
  AliasPattern *pattern = &builder->pattern;
  const Alias *alias = pattern->alias;
  const Instruction *instruction = alias->instruction;
  const char *text = asm_string_variant(arena, alias->asm_string, writer->variant, alias->record);
  const char *full =
      asm_string_variant(arena, instruction->asm_string, writer->variant, instruction->record);
  // An alias that looks longer than its instruction is for the parser alone.
  if (count_blanks(text) > count_blanks(full))
    return;

  builder->conditions.length = 0;
  add_operand_conditions(builder);
  if (writer->passes_subtarget)
    add_feature_conditions(builder);
  pattern->text = unescape_braces(arena, text);
  pattern->conditions =
      text_copy(arena, out_string(&builder->conditions), builder->conditions.length);
  if (instruction->index < writer->instructions->count)
    vec_push(arena, &builder->patterns.all, *pattern);
}

// The entry that counts an instruction's patterns with the same conditions.
static MapValue *find_rivals(Arena *arena, Table *texts, Map *counts, const AliasPattern *pattern) {
  uint64_t text = table_number(arena, texts, pattern->conditions, strlen(pattern->conditions));
  return &map_insert(arena, counts, text << 32 | pattern->alias->instruction->index, NULL)->value;
}

// Where two aliases would apply to the same instructions, neither is printed.
static void drop_ambiguous(Arena *arena, AliasPatterns *patterns) {
  Table texts = {0};
  Map counts = {0};
  vec_each (AliasPattern, pattern, patterns->all)
    find_rivals(arena, &texts, &counts, pattern)->number++;
  uint32_t kept = 0;
  vec_each (AliasPattern, pattern, patterns->all)
    if (find_rivals(arena, &texts, &counts, pattern)->number == 1)
      patterns->all.items[kept++] = *pattern;
  patterns->all.count = kept;
}

static bool opcode_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const AliasPattern *)a)->alias->instruction <
         ((const AliasPattern *)b)->alias->instruction;
}

AliasPatterns alias_patterns_read(const Writer *writer) {
  PatternBuilder builder = {writer, .conditions = {.arena = writer->arena}};
  Candidates candidates = read_candidates(writer);
  vec_each (Candidate, candidate, candidates) {
    builder.pattern = (AliasPattern){candidate->alias, candidate->opcode};
    diag_try(build_pattern, &builder);
  }
  drop_ambiguous(writer->arena, &builder.patterns);
  vec_sort_stable(writer->arena, &builder.patterns.all, opcode_less, NULL);
  return builder.patterns;
}
