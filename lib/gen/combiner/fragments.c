// Reads a GICombinePatFrag: parameters, and alternative lists of patterns that a rule may match in
// its place. Each is read once, for the first rule that uses it.
#include "mir.h"

#include "ctblgen/support/text.h"

typedef struct Reading {
  MirReader *reader;
  MirRule *rule;
  const Record *user;
  MirFragment *fragment;
} Reading;

int mir_find_parameter(const MirFragment *fragment, const char *name) {
  for (uint32_t i = 0; i < fragment->parameters.count; i++)
    if (text_equal(fragment->parameters.items[i].name, name))
      return (int)i;
  return -1;
}

static const Dag *parameter_list(const Record *def, const char *field, const char *keyword) {
  const Dag *list = record_dag(def, field);
  if (!text_equal(mir_operator(list), keyword))
    record_fatal(def, "the %s of '%s' must be written (%s ...)", field, def->name, keyword);
  return list;
}

static void read_parameters(const Reading *reading, const Dag *list) {
  const Record *def = reading->fragment->record;
  const Record *blamed =
      reading->reader->job->release->combiner_blames_fragment_for_parameters ? def : reading->user;
  vec_each (const DagArg, arg, *list) {
    if (!arg->name)
      record_fatal(blamed, "every parameter of '%s' needs a name", def->name);
    const Record *given = value_record(arg->value);
    const char *role = given ? given->name : value_is_unset(arg->value) ? "gi_mo" : "";
    MirParameter parameter = {arg->name, MIR_MACHINE_OPERAND};
    if (text_equal(role, "root"))
      parameter.role = MIR_ROOT;
    else if (text_equal(role, "gi_imm"))
      parameter.role = MIR_IMMEDIATE;
    else if (!text_equal(role, "gi_mo"))
      record_fatal(blamed, "the parameter '$%s' of '%s' must be a root, a gi_mo or a gi_imm",
                   arg->name, def->name);
    vec_push(reading->reader->arena, &reading->fragment->parameters, parameter);
  }
}

static void read_alternative(const Reading *reading, const Value *value) {
  Arena *arena = reading->reader->arena;
  MirFragment *fragment = reading->fragment;
  const Record *def = fragment->record;
  const Dag *dag = value_dag(value);
  if (!dag)
    record_fatal(def, "each alternative of '%s' must be written (pattern ...)", def->name);
  mir_expect_list(def, dag, "pattern");
  const char *prefix =
      text_format(arena, "%s_alt%u_pattern", def->name, fragment->alternatives.count);
  MirList list = {0};
  for (uint32_t i = 0; i < dag->count; i++)
    mir_append(arena, &list, mir_read_pattern(reading->reader, reading->rule, def, dag, i, prefix));
  vec_push(arena, &fragment->alternatives, list);
}

static void check_pattern(const Record *def, const MirPattern *pattern) {
  if (pattern->kind != MIR_INSTRUCTION && pattern->kind != MIR_CODE)
    record_fatal(def, "'%s' uses '%s', but a GICombinePatFrag can hold only instructions and C++",
                 def->name, pattern->head ? pattern->head : "wip_match_opcode");
  vec_each (const MirOperand, operand, pattern->operands)
    if (operand->type && operand->type->kind != MIR_VALUE_TYPE)
      record_fatal(def, "'%s' uses %s, but a GICombinePatFrag can have only value types", def->name,
                   operand->type->text);
}

static void check_parameter(const MirFragment *fragment, uint32_t index) {
  const Record *def = fragment->record;
  const MirParameter *parameter = &fragment->parameters.items[index];
  const char *name = parameter->name;
  bool is_out = index < fragment->out_count;
  if (mir_find_parameter(fragment, name) != (int)index)
    record_fatal(def, "'%s' has two parameters named '$%s'", def->name, name);
  if (parameter->role == (is_out ? MIR_IMMEDIATE : MIR_ROOT))
    record_fatal(def, "'$%s' of '%s' is an %s", name, def->name,
                 is_out ? "output, so it cannot be a gi_imm" : "input, so it cannot be a root");
  vec_each (const MirList, list, fragment->alternatives) {
    const MirPattern *definition = mir_definition(list, name);
    if (is_out && !definition)
      record_fatal(def, "alternative %u of '%s' does not define its output '$%s'",
                   (unsigned)(list - fragment->alternatives.items), def->name, name);
    if (!is_out && definition)
      record_fatal(def, "'$%s' is an input of '%s', so '%s' cannot define it", name, def->name,
                   definition->head);
    if (definition && parameter->role == MIR_ROOT && definition->def_count != 1)
      record_fatal(def, "'%s' defines the root of '%s', so it must have only one output",
                   definition->head, def->name);
  }
}

static void read_fragment(void *context) {
  const Reading *reading = context;
  Arena *arena = reading->reader->arena;
  MirFragment *fragment = reading->fragment;
  const Record *def = fragment->record;
  const Dag *ins = parameter_list(def, "InOperands", "ins");
  read_parameters(reading, parameter_list(def, "OutOperands", "outs"));
  fragment->out_count = fragment->parameters.count;
  read_parameters(reading, ins);
  const List *alternatives = record_list(def, "Alternatives");
  vec_each (const Value *const, alternative, *alternatives)
    read_alternative(reading, *alternative);

  vec_each (MirList, list, fragment->alternatives) {
    mir_index_operands(arena, def, list);
    vec_each (MirPattern *, pattern, list->patterns)
      check_pattern(def, *pattern);
    mir_unify_types(arena, def, (const MirList *[]){list}, 1);
  }
  uint32_t roots = 0;
  for (uint32_t i = 0; i < fragment->parameters.count; i++) {
    check_parameter(fragment, i);
    if (fragment->parameters.items[i].role == MIR_ROOT) {
      fragment->root = i;
      roots++;
    }
  }
  if (fragment->out_count && roots != 1)
    record_fatal(def, "'%s' needs exactly one root among its outputs, but has %u", def->name,
                 roots);
  fragment->is_read = true;
}

const MirFragment *mir_read_fragment(MirReader *reader, MirRule *rule, const Record *user,
                                     const Record *def) {
  MapValue *known = &map_insert(reader->arena, &reader->fragments, map_key(def), NULL)->value;
  MirFragment *fragment = known->pointer;
  if (!fragment) {
    fragment = known->pointer = arena_new(reader->arena, MirFragment);
    fragment->record = def;
    fragment->has_failed = !diag_try(read_fragment, &(Reading){reader, rule, user, fragment});
  }
  if (fragment->has_failed)
    diag_stop();
  if (!fragment->is_read)
    record_fatal(def, "the GICombinePatFrag '%s' uses itself", def->name);
  vec_each (const MirFragment *, used, rule->fragments)
    if (*used == fragment)
      return fragment;
  vec_push(reader->arena, &rule->fragments, fragment);
  return fragment;
}
