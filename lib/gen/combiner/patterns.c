// Reads one MIR pattern, such as `(G_ADD $d, $a, i32:$b):$add`, and keeps lists of them.
#include "mir.h"

#include "ctblgen/support/text.h"

typedef struct Parser {
  MirReader *reader;
  Arena *arena;
  const Record *blamed; // Where mistakes are reported.
  MirPattern *pattern;
} Parser;

const char *mir_operator(const Dag *dag) {
  const Record *op = dag ? value_record(dag->op) : NULL;
  return op ? op->name : "";
}

// The value as a dag (`keyword` ...) with at least one argument, or NULL.
static const Dag *as_list(const Value *value, const char *keyword) {
  const Dag *dag = value_dag(value);
  return dag && dag->count && text_equal(mir_operator(dag), keyword) ? dag : NULL;
}

void mir_expect_list(const Record *owner, const Dag *list, const char *keyword) {
  if (!text_equal(mir_operator(list), keyword))
    record_fatal(owner, "'%s' has (%s ...) where (%s ...) belongs", owner->name, mir_operator(list),
                 keyword);
  if (!list->count)
    record_fatal(owner, "the (%s) of '%s' has no patterns", keyword, owner->name);
}

static const MirType *read_type(const Parser *parser, const Value *value) {
  const Record *def = value_record(value);
  MirType *type = arena_new(parser->arena, MirType);
  if (record_is(def, "ValueType")) {
    *type = (MirType){MIR_VALUE_TYPE, def->name, def};
  } else if (record_is(def, "GITypeOf")) {
    const char *name = record_text(def, "OpName");
    if (*name != '$')
      record_fatal(parser->blamed, "GITypeOf<\"%s\"> needs a dollar sign before the name", name);
    *type = (MirType){MIR_TYPE_OF, text_format(parser->arena, "GITypeOf<%s>", name),
                      .operand = name + 1};
  } else if (record_is(def, "GIVariadic")) {
    int64_t least = record_int(def, "MinArgs"), most = record_int(def, "MaxArgs");
    if (!least || (most && most <= least))
      record_fatal(parser->blamed,
                   "GIVariadic<%lld, %lld> needs a minimum above 0, and a maximum that is 0 or "
                   "above the minimum",
                   (long long)least, (long long)most);
    *type = (MirType){MIR_VARIADIC, .least = (uint32_t)least, .most = (uint32_t)most};
    type->text = text_format(parser->arena, "GIVariadic<%u,%u>", type->least, type->most);
  } else {
    record_fatal(parser->blamed, "'%s' is not a type that an operand of '%s' can have",
                 value_to_text(parser->arena, value), parser->pattern->head);
  }
  return type;
}

bool mir_is_variadic(const MirPattern *pattern) {
  return pattern->instruction && !pattern->intrinsic && pattern->instruction->operands->is_variadic;
}

static bool has_variadic_defs(const MirPattern *pattern) {
  if (!mir_is_variadic(pattern))
    return false;
  const Dag *outs = pattern->instruction->operands->outs;
  const Record *last = outs->count ? value_record(outs->items[outs->count - 1].value) : NULL;
  return instruction_has(pattern->instruction, VARIADIC_OPERANDS_ARE_DEFS) ||
         (last && text_equal(last->name, "variable_ops"));
}

// How many operands a pattern takes, or takes at least, and how many of them are defs.
typedef struct Arity {
  uint32_t operands, defs;
} Arity;

static Arity arity_of(const MirPattern *pattern) {
  const Intrinsic *intrinsic = pattern->intrinsic;
  if (intrinsic)
    return (Arity){intrinsic->result_count + intrinsic->parameter_count, intrinsic->result_count};
  if (pattern->fragment)
    return (Arity){pattern->fragment->parameters.count, pattern->fragment->out_count};
  if (!pattern->instruction)
    return pattern->kind == MIR_REPLACE_REG ? (Arity){2, 1} : (Arity){0, 0};
  Arity arity = {pattern->instruction->operands->count, pattern->instruction->operands->def_count};
  if (has_variadic_defs(pattern) && pattern->operands.count > arity.operands)
    arity.defs += pattern->operands.count - arity.operands;
  return arity;
}

// An operand is $name, Type:$name, a number or (Type number), and a number may have a name too.
static void read_operand(const Parser *parser, const DagArg *arg) {
  MirPattern *pattern = parser->pattern;
  MirOperand operand = {.name = arg->name ? arg->name : ""};
  const Value *value = arg->value;
  const Dag *typed = value_dag(value);
  if (typed && typed->count == 1) {
    operand.type = read_type(parser, typed->op);
    value = typed->items[0].value;
    if (pattern->operands.count < arity_of(pattern).defs)
      record_fatal(parser->blamed, "an output of '%s' cannot be an immediate", pattern->head);
  }
  if (value->kind == VALUE_INT)
    operand.is_immediate = value_int(value, &operand.value);
  else if (typed || !arg->name || !(value_record(value) || value_is_unset(value)))
    record_fatal(parser->blamed,
                 "'%s' in '%s' is not an operand: write $name, Type:$name, a number or "
                 "(Type number)",
                 value_to_text(parser->arena, arg->value), pattern->head);
  else if (value_record(value))
    operand.type = read_type(parser, value);
  vec_push(parser->arena, &pattern->operands, operand);
}

static void add_once(Arena *arena, TextVec *texts, const char *text) {
  vec_each (const char *, known, *texts)
    if (text_equal(*known, text))
      return;
  vec_push(arena, texts, text);
}

static void add_flag(const Parser *parser, TextVec *flags, const Value *value) {
  if (!record_is(value_record(value), "MIFlagEnum"))
    record_fatal(parser->blamed, "'%s' in the MIFlags of '%s' is not an MIFlagEnum",
                 value_to_text(parser->arena, value), parser->pattern->head);
  add_once(parser->arena, flags, record_text(value_record(value), "EnumName"));
}

// As in (MIFlags FmNsz, (not FmArcp), $other).
static void read_flags(const Parser *parser, const Dag *flags) {
  MirPattern *pattern = parser->pattern;
  if (!pattern->instruction)
    record_fatal(parser->blamed, "'%s' is not an instruction, so it has no MIFlags", pattern->head);
  if (pattern->has_flags)
    record_fatal(parser->blamed, "'%s' has MIFlags twice", pattern->head);
  pattern->has_flags = true;
  vec_each (const DagArg, arg, *flags) {
    const Dag *cleared = as_list(arg->value, "not");
    if (cleared) {
      vec_each (const DagArg, flag, *cleared)
        add_flag(parser, &pattern->clear_flags, flag->value);
    } else if (value_is_unset(arg->value) && arg->name) {
      add_once(parser->arena, &pattern->copied_flags, arg->name);
    } else if (value_record(arg->value) || value_is_unset(arg->value)) {
      add_flag(parser, &pattern->set_flags, arg->value);
    }
  }
}

// An instruction takes any kind of operand; a fragment or a builtin takes one kind in each place.
static void check_operands(const Parser *parser) {
  MirPattern *pattern = parser->pattern;
  Arity arity = arity_of(pattern);
  uint32_t count = pattern->operands.count;
  if (mir_is_variadic(pattern) ? count < arity.operands : count != arity.operands)
    record_fatal(parser->blamed, "'%s' takes %s%u operands, but is given %u", pattern->head,
                 mir_is_variadic(pattern) ? "at least " : "", arity.operands, count);
  pattern->def_count = arity.defs;
  for (uint32_t i = 0; i < count; i++) {
    MirOperand *operand = &pattern->operands.items[i];
    operand->is_def = i < arity.defs;
    bool wants_number =
        pattern->fragment && pattern->fragment->parameters.items[i].role == MIR_IMMEDIATE;
    if (!pattern->instruction &&
        (wants_number ? !operand->is_immediate || *operand->name : operand->is_immediate))
      record_fatal(parser->blamed, "operand %u of '%s' must be %s", i, pattern->head,
                   wants_number ? "a number without a name" : "a name, not a number");
  }
}

static const Instruction *instruction_for(const Parser *parser, const Value *value) {
  MirReader *reader = parser->reader;
  const MapEntry *known = map_find(&reader->instructions, map_key(value));
  if (known)
    return known->value.constant;
  const Instruction *instruction =
      instruction_read(reader->instruction_reader, value, parser->blamed);
  map_insert(reader->arena, &reader->instructions, map_key(value), NULL)->value.constant =
      instruction;
  return instruction;
}

static const Instruction *instruction_named(const Parser *parser, const char *name) {
  const Record *def = records_def(parser->reader->job->records, name);
  if (!def)
    record_fatal(parser->blamed, "an intrinsic needs the instruction '%s', but there is none",
                 name);
  return instruction_for(parser, &def->value);
}

static void read_intrinsic(const Parser *parser, const Record *def) {
  const Intrinsic *intrinsic = intrinsic_read(parser->arena, parser->reader->job->target, def);
  uint32_t flags = intrinsic->traits->flags;
  parser->pattern->intrinsic = intrinsic;
  parser->pattern->instruction = instruction_named(
      parser, text_format(parser->arena, "G_INTRINSIC%s%s",
                          flags & INTRINSIC_CONVERGENT ? "_CONVERGENT" : "",
                          flags & INTRINSIC_SIDE_EFFECTS ? "_W_SIDE_EFFECTS" : ""));
}

static void read_opcodes(const Parser *parser, const Dag *list) {
  parser->pattern->kind = MIR_ANY_OPCODE;
  vec_each (const DagArg, arg, *list)
    vec_push(parser->arena, &parser->pattern->opcodes, instruction_for(parser, arg->value));
}

static MirKind builtin_kind(const Record *def) {
  if (text_equal(def->name, "GIReplaceReg"))
    return MIR_REPLACE_REG;
  if (!text_equal(def->name, "GIEraseRoot"))
    record_fatal(def, "'%s' is not a known builtin; those are GIReplaceReg and GIEraseRoot",
                 def->name);
  return MIR_ERASE_ROOT;
}

MirPattern *mir_read_pattern(MirReader *reader, MirRule *rule, const Record *owner, const Dag *list,
                             uint32_t index, const char *prefix) {
  const Release *release = reader->job->release;
  const DagArg *arg = &list->items[index];
  MirPattern *pattern = arena_new(reader->arena, MirPattern);
  Parser parser = {reader, reader->arena,
                   release->combiner_blames_fragment_for_patterns ? owner : rule->record, pattern};
  pattern->name = arg->name ? arg->name : text_format(reader->arena, "__%s_%u", prefix, index);
  if (value_text(arg->value)) {
    pattern->kind = MIR_CODE;
    pattern->code = text_trim(reader->arena, value_text(arg->value));
    return pattern;
  }
  const Dag *dag = value_dag(arg->value);
  if (as_list(arg->value, "wip_match_opcode")) {
    read_opcodes(&parser, dag);
    return pattern;
  }
  const Record *op = dag ? value_record(dag->op) : NULL;
  if (record_is(op, "Instruction")) {
    pattern->instruction = instruction_for(&parser, dag->op);
  } else if (release->combiner_intrinsics && record_is(op, "Intrinsic")) {
    read_intrinsic(&parser, op);
  } else if (record_is(op, "GICombinePatFrag")) {
    pattern->kind = MIR_FRAGMENT;
    pattern->fragment = mir_read_fragment(reader, rule, owner, op);
  } else if (record_is(op, "GIBuiltinInst")) {
    pattern->kind = builtin_kind(op);
  } else {
    record_fatal(owner,
                 "'%s' is not a pattern: write C++, or an instruction, a GICombinePatFrag, a "
                 "builtin or wip_match_opcode with its operands",
                 value_to_text(reader->arena, arg->value));
  }
  pattern->head = pattern->instruction ? pattern->instruction->name : op->name;
  vec_each (const DagArg, operand, *dag) {
    if (as_list(operand->value, "MIFlags"))
      read_flags(&parser, value_dag(operand->value));
    else
      read_operand(&parser, operand);
  }
  check_operands(&parser);
  return pattern;
}

void mir_append(Arena *arena, MirList *list, MirPattern *pattern) {
  pattern->index = list->patterns.count;
  vec_push(arena, &list->patterns, pattern);
}

const MirPattern *mir_find_pattern(const MirList *list, const char *name) {
  vec_each (MirPattern *const, pattern, list->patterns)
    if (text_equal((*pattern)->name, name))
      return *pattern;
  return NULL;
}

void mir_index_operands(Arena *arena, const Record *owner, MirList *list) {
  vec_each (MirPattern *, pattern, list->patterns) {
    vec_each (const MirOperand, operand, (*pattern)->operands) {
      if (!*operand->name)
        continue;
      MapValue *definition = &table_insert_text(arena, &list->operands, operand->name, NULL)->value;
      if (operand->is_def && definition->constant)
        record_fatal(owner, "'$%s' is defined twice in '%s': by '%s' and by '%s'", operand->name,
                     owner->name, ((const MirPattern *)definition->constant)->head,
                     (*pattern)->head);
      if (operand->is_def)
        definition->constant = *pattern;
    }
  }
}
