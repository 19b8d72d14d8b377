// The entries of each kind of step, which give both its size and its text. Most kinds have short
// forms whose opcode includes an operand: `OPC_MoveChild3` for `OPC_MoveChild, 3`, and
// `OPC_CheckTypeI32` for `OPC_CheckType, MVT::i32`.
#include "table.h"

// Numbers below SHORT_NUMBERS, and counts of results below SHORT_RESULTS, go into the opcode.
enum { SHORT_NUMBERS = 8, SHORT_RESULTS = 3 };

static const ShortText opcode_names[] = {
#define STEP(kind, name, role, slots) {"OPC_" #name, sizeof("OPC_" #name) - 1},
#include "steps.def"
};

const char *matcher_opcode_name(StepKind kind) {
  return opcode_names[kind].bytes;
}

// Opens the entry of an opcode that starts with the name of a kind. Returns NULL while measuring.
static ALWAYS_INLINE Out *open_opcode(StepWriter *writer, StepKind kind) {
  Out *out = step_open(writer, 1);
  if (out)
    out_short(out, &opcode_names[kind]);
  return out;
}

static ALWAYS_INLINE void opcode(StepWriter *writer, StepKind kind) {
  if (open_opcode(writer, kind))
    step_close(writer);
}

// One byte whose text has a number inside it, such as OPC_CheckChild2Integer.
static ALWAYS_INLINE void entry_around(StepWriter *writer, const char *before, uint32_t number,
                                       const char *after) {
  if (!step_open(writer, 1))
    return;
  out_text(writer->out, before);
  step_emit_digits(writer->out, number);
  out_text(writer->out, after);
  step_close(writer);
}

// `OPC_Name3` or `OPC_Name, 9`.
static void numbered_opcode(StepWriter *writer, StepKind kind, uint32_t number) {
  if (number >= SHORT_NUMBERS) {
    opcode(writer, kind);
    step_number(writer, 1, number);
  } else if (open_opcode(writer, kind)) {
    step_emit_digits(writer->out, number);
    step_close(writer);
  }
}

// Older releases put a space after some entries even where nothing follows.
static ALWAYS_INLINE void pad(StepWriter *writer, const MatcherTable *table) {
  if (table->release->matcher_spaces_trail)
    step_text(writer);
}

static void emit_vbr(Out *out, const MatcherTable *table, uint64_t value) {
  uint64_t rest = value;
  for (; rest > INT8_MAX; rest >>= 7) {
    out_unsigned(out, rest & INT8_MAX);
    out_text(out, "|128,");
  }
  step_emit_digits(out, rest);
  if (value > INT8_MAX && table->style.has_comments) {
    out_text(out, "/*");
    out_unsigned(out, value);
    out_text(out, "*/");
  }
}

static ALWAYS_INLINE void vbr(StepWriter *writer, const MatcherTable *table, uint64_t value) {
  if (!step_open(writer, value <= INT8_MAX ? 1 : vbr_size(value)))
    return;
  if (value <= INT8_MAX)
    step_emit_digits(writer->out, value);
  else
    emit_vbr(writer->out, table, value);
  step_close(writer);
  pad(writer, table);
}

void matcher_describe_vbr(StepWriter *writer, const MatcherTable *table, uint64_t value) {
  vbr(writer, table, value);
}

static uint32_t sleb_size(int64_t value) {
  return bit_length((uint64_t)(value < 0 ? ~value : value)) / 7 + 1;
}

static void signed_number(StepWriter *writer, const MatcherTable *table, int64_t value) {
  if (!table->release->matcher_uses_sleb) {
    vbr(writer, table, value < 0 ? -(uint64_t)value << 1 | 1 : (uint64_t)value << 1);
    return;
  }
  uint32_t size = sleb_size(value);
  Out *out = step_open(writer, size);
  if (!out)
    return;
  for (uint32_t i = 0; i < size; i++) {
    if (i)
      out_text(out, "|128,");
    step_emit_digits(out, (uint64_t)(value >> 7 * i) & INT8_MAX);
  }
  if ((size > 1 || value < 0) && table->style.has_comments) {
    out_text(out, "/*");
    out_signed(out, value);
    out_text(out, "*/");
  }
  step_close(writer);
}

void matcher_describe_type(StepWriter *writer, const MatcherTable *table, Mvt type) {
  const Release *release = table->release;
  const char *name = table->types->items[type].name;
  if (!release->matcher_numbers_types && (type <= INT8_MAX || !release->matcher_has_wide_types)) {
    step_scoped_name(writer, 1, "MVT", name);
    return;
  }
  if (step_has_comments(writer)) {
    out_text(step_text(writer), "/*MVT::");
    out_text(writer->out, name);
    out_text(writer->out, "*/");
  }
  vbr(writer, table, type);
}

// Closes an open opcode with I32 or I64, or else lets the type follow it. Returns whether it did.
static bool close_with_type(StepWriter *writer, const MatcherTable *table, Mvt type) {
  bool is_short = type == table->types->i32 || type == table->types->i64;
  if (writer->out) {
    if (is_short)
      out_bytes(writer->out, type == table->types->i32 ? "I32" : "I64", 3);
    step_close(writer);
  }
  if (!is_short)
    matcher_describe_type(writer, table, type);
  return !is_short;
}

// The length of a list. `note` may be empty.
static ALWAYS_INLINE void list_length(StepWriter *writer, const MatcherTable *table, uint32_t count,
                                      const char *note) {
  if (!step_open(writer, 1))
    return;
  step_emit_digits(writer->out, count);
  if (table->style.has_comments)
    out_text(writer->out, note);
  step_close(writer);
  pad(writer, table);
}

static void list_slots(StepWriter *writer, const MatcherTable *table, const StepList *list) {
  for (uint32_t i = 0; i < list->slot_count; i++)
    vbr(writer, table, list->items[i]);
}

void matcher_continue_line(StepWriter *writer, const MatcherTable *table, uint32_t extra_indent) {
  if (!writer->out)
    return;
  out_char(writer->out, '\n');
  out_indent(writer->out, table->margin_width + writer->indent + extra_indent);
  writer->owes_space = false;
}

static void describe_predicate(StepWriter *writer, const MatcherTable *table, const Step *step) {
  uint32_t number = number_in(&table->predicates, step_fragment(step));
  if (!step->has_operands) {
    numbered_opcode(writer, STEP_PREDICATE, number);
    if (number < SHORT_NUMBERS)
      pad(writer, table);
    return;
  }
  step_name(writer, 1, "OPC_CheckPredicateWithOperands");
  step_format(writer, 1, "%u/*#Ops*/", step->list->slot_count);
  for (uint32_t i = 0; i < step->list->slot_count; i++)
    step_number(writer, 1, step->list->items[i]);
  step_number(writer, 1, number);
}

static void describe_condition(StepWriter *writer, const MatcherTable *table, const Step *step) {
  uint32_t number = number_in(&table->conditions, step->condition);
  if (number > UINT8_MAX) {
    step_name(writer, 1, "OPC_CheckPatternPredicateTwoByte");
    step_number(writer, 2, number);
  } else {
    numbered_opcode(writer, STEP_CONDITION, number);
  }
}

// These two comments stay under -omit-comments.
static void describe_complex(StepWriter *writer, const MatcherTable *table, const Step *step) {
  uint32_t number = number_in(&table->complexes, node_complex(step->node));
  if (number < SHORT_NUMBERS) {
    numbered_opcode(writer, STEP_COMPLEX, number);
  } else {
    opcode(writer, STEP_COMPLEX);
    entry_around(writer, "/*CP*/", number, "");
  }
  entry_around(writer, "/*#*/", step->input, "");
}

static void describe_type_test(StepWriter *writer, const MatcherTable *table, const Step *step) {
  if (step->result) {
    step_name(writer, 1, "OPC_CheckTypeRes");
    step_number(writer, 1, step->result);
    matcher_describe_type(writer, table, step->type);
    return;
  }
  if (step->kind == STEP_TYPE) {
    open_opcode(writer, STEP_TYPE);
  } else if (step_open(writer, 1)) {
    out_text(writer->out, "OPC_CheckChild");
    step_emit_digits(writer->out, step->child);
    out_text(writer->out, "Type");
  }
  close_with_type(writer, table, step->type);
}

void matcher_emit_enumerator(Out *out, const MatcherTable *table, const Step *step) {
  const RegisterClass *rc = register_class_find(table->classes, step->record);
  if (!rc) {
    record_emit_qualified(out, step->record);
    return;
  }
  out_text(out, rc->qualified_name);
  out_text(out, "RegClassID");
}

static void describe_integer(StepWriter *writer, const MatcherTable *table, const Step *step) {
  const ValueTypes *types = table->types;
  const Release *release = table->release;
  bool is_enumerator = step->kind == STEP_EMIT_ENUMERATOR;
  bool is_string = is_enumerator && release->matcher_has_string_integers;
  bool is_short = step->type == types->i8 || step->type == types->i16 || step->type == types->i32 ||
                  step->type == types->i64;
  if (open_opcode(writer, is_string ? STEP_EMIT_ENUMERATOR : STEP_EMIT_INTEGER)) {
    if (is_short && release->matcher_names_integer_types)
      out_char(writer->out, 'I');
    if (is_short)
      out_unsigned(writer->out, types->items[step->type].size);
    step_close(writer);
  }
  if (!is_short)
    matcher_describe_type(writer, table, step->type);
  // An enumerator is written by name only where it is sure to take one byte.
  if (!is_enumerator || (!is_string && sleb_size(step->number) > 1)) {
    signed_number(writer, table, is_enumerator ? step->number : step->value);
  } else if (step_open(writer, 1)) {
    matcher_emit_enumerator(writer->out, table, step);
    step_close(writer);
  }
}

static void describe_register(StepWriter *writer, const MatcherTable *table, const Step *step) {
  bool is_wide = is_wide_register(step->reg), has_type = true;
  if (is_wide) {
    step_name(writer, 1, "OPC_EmitRegister2");
    matcher_describe_type(writer, table, step->type);
  } else {
    open_opcode(writer, STEP_EMIT_REGISTER);
    has_type = close_with_type(writer, table, step->type);
  }
  // Newer releases have no space between the type and the register.
  if (has_type && !table->release->matcher_spaces_trail)
    writer->owes_space = false;
  const char *zero = table->style.has_comments ? "0 /*zero_reg*/" : "0 ";
  step_name(writer, is_wide ? 2 : 1, step->reg ? step->reg->qualified_name : zero);
}

static void describe_copy(StepWriter *writer, const Step *step) {
  bool is_wide = is_wide_register(step->reg);
  if (is_wide) {
    step_name(writer, 1, "OPC_EmitCopyToRegTwoByte");
    step_number(writer, 1, step->input);
  } else {
    numbered_opcode(writer, STEP_COPY_TO_REGISTER, step->input);
  }
  step_name(writer, is_wide ? 2 : 1, step->reg->qualified_name);
}

static void describe_merge(StepWriter *writer, const MatcherTable *table, const StepList *list) {
  if (list->slot_count == 1 && list->items[0] < 3) {
    entry_around(writer, "OPC_EmitMergeInputChains1_", list->items[0], "");
    return;
  }
  opcode(writer, STEP_MERGE_CHAINS);
  step_number(writer, 1, list->slot_count);
  for (uint32_t i = 0; i < list->slot_count; i++)
    step_number(writer, 1, list->items[i]);
  pad(writer, table);
}

static void describe_coverage(StepWriter *writer, const MatcherTable *table, const StepList *list) {
  if (!table->has_coverage)
    return;
  step_name(writer, 1, "OPC_Coverage");
  // llvm-tblgen counts two bytes for the index even where it writes four.
  if (step_open(writer, 2)) {
    out_printf(writer->out, "%s(%u)",
               table->release->matcher_has_wide_coverage ? "COVERAGE_IDX_VAL" : "TARGET_VAL",
               number_in(&table->coverage_indices, list->pattern));
    step_close(writer);
  }
  matcher_continue_line(writer, table, 0);
}

// What a node's opcode ends with in place of a byte of flags, or NULL.
static const char *flags_suffix(const Release *release, const Step *step) {
  const StepList *list = step->list;
  if (list->type_count >= SHORT_RESULTS)
    return NULL;
  if (list->flags == NODE_CHAIN)
    return "Chain";
  if (!list->type_count && !release->matcher_shortens_void_nodes)
    return NULL;
  if (!list->flags)
    return "None";
  if (step->kind != STEP_MORPH)
    return NULL;
  return list->flags == NODE_GLUE_INPUT    ? "GlueInput"
         : list->flags == NODE_GLUE_OUTPUT ? "GlueOutput"
                                           : NULL;
}

static void describe_node_flags(StepWriter *writer, const StepList *list) {
  static const struct {
    NodeFlag flag;
    const char *text;
  } names[] = {{NODE_CHAIN, "|OPFL_Chain"},
               {NODE_GLUE_INPUT, "|OPFL_GlueInput"},
               {NODE_GLUE_OUTPUT, "|OPFL_GlueOutput"},
               {NODE_MEMORY, "|OPFL_MemRefs"},
               {NODE_VARIADIC, "|OPFL_Variadic"}};
  Out *out = step_open(writer, 1);
  if (!out)
    return;
  out_char(out, '0');
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (list->flags & names[i].flag)
      out_text(out, names[i].text);
  if (list->flags & NODE_VARIADIC)
    out_unsigned(out, list->fixed_count);
  step_close(writer);
}

static void emit_instruction_name(Out *out, const PatternSymbol *instruction) {
  out_text(out, instruction->form->name_space);
  out_text(out, "::");
  if (instruction->text.length)
    out_short(out, &instruction->text);
  else
    out_text(out, instruction->record->name);
}

// EMIT_NODE or MORPH: the instruction and its flags, and on a second line its types and operands.
static void describe_node(StepWriter *writer, const MatcherTable *table, const Step *step) {
  const StepList *list = step->list;
  if (list->captures_symbol) {
    step_name(writer, 1, "OPC_CaptureDeactivationSymbol");
    matcher_continue_line(writer, table, 0);
  }
  const char *suffix = flags_suffix(table->release, step);
  if (open_opcode(writer, step->kind)) {
    if (list->type_count < SHORT_RESULTS)
      step_emit_digits(writer->out, list->type_count);
    if (suffix)
      out_text(writer->out, suffix);
    step_close(writer);
  }
  if (step_open_value(writer, 2)) {
    emit_instruction_name(writer->out, list->instruction);
    step_close_value(writer, 2);
  }
  if (!suffix)
    describe_node_flags(writer, list);

  matcher_continue_line(writer, table, 4);
  if (list->type_count >= SHORT_RESULTS)
    list_length(writer, table, list->type_count, "/*#VTs*/");
  else
    writer->owes_space = !table->release->matcher_spaces_trail;
  for (uint32_t i = 0; i < list->type_count; i++)
    matcher_describe_type(writer, table, list->items[list->slot_count + i]);
  list_length(writer, table, list->slot_count, "/*#Ops*/");
  list_slots(writer, table, list);
}

// The steps that are their kind's opcode and at most one operand.
static void describe_simple(StepWriter *writer, const MatcherTable *table, const Step *step) {
  opcode(writer, step->kind);
  switch (step->kind) {
  case STEP_OPCODE:
    step_name(writer, 2, step->operator_->opcode);
    break;
  case STEP_SAME:
    step_number(writer, 1, (uint64_t)step->value);
    break;
  case STEP_INTEGER:
    signed_number(writer, table, step->value);
    break;
  case STEP_COND_CODE:
  case STEP_CHILD_COND_CODE:
    step_scoped_name(writer, 1, "ISD", step->record->name);
    break;
  case STEP_VALUE_TYPE:
    if (step->record)
      step_scoped_name(writer, 1, "MVT", step->record->name);
    else
      matcher_describe_type(writer, table, step->type);
    break;
  case STEP_AND_MASK:
  case STEP_OR_MASK:
    matcher_describe_vbr(writer, table, (uint64_t)step->value);
    break;
  default:
    break;
  }
}

void matcher_describe_step(StepWriter *writer, const MatcherTable *table, const Step *step) {
  switch (step->kind) {
  case STEP_RECORD_CHILD:
  case STEP_MOVE_CHILD:
  case STEP_MOVE_SIBLING:
    numbered_opcode(writer, step->kind, step->child);
    break;
  case STEP_CONVERT:
    numbered_opcode(writer, step->kind, step->input);
    break;
  case STEP_CHILD_SAME:
    entry_around(writer, "OPC_CheckChild", step->child, "Same");
    step_number(writer, 1, (uint64_t)step->value);
    break;
  case STEP_CHILD_INTEGER:
    entry_around(writer, "OPC_CheckChild", step->child, "Integer");
    signed_number(writer, table, step->value);
    break;
  case STEP_TYPE:
  case STEP_CHILD_TYPE:
    describe_type_test(writer, table, step);
    break;
  case STEP_CONDITION:
    describe_condition(writer, table, step);
    break;
  case STEP_PREDICATE:
    describe_predicate(writer, table, step);
    break;
  case STEP_COMPLEX:
    describe_complex(writer, table, step);
    break;
  case STEP_EMIT_INTEGER:
  case STEP_EMIT_ENUMERATOR:
    describe_integer(writer, table, step);
    break;
  case STEP_EMIT_REGISTER:
    describe_register(writer, table, step);
    break;
  case STEP_COPY_TO_REGISTER:
    describe_copy(writer, step);
    break;
  case STEP_MERGE_CHAINS:
    describe_merge(writer, table, step->list);
    break;
  case STEP_TRANSFORM:
    opcode(writer, STEP_TRANSFORM);
    step_number(writer, 1, number_in(&table->transforms, step->transform));
    step_number(writer, 1, step->input);
    break;
  case STEP_EMIT_NODE:
    describe_node(writer, table, step);
    break;
  case STEP_MORPH:
    describe_coverage(writer, table, step->list);
    describe_node(writer, table, step);
    break;
  case STEP_COMPLETE:
    describe_coverage(writer, table, step->list);
    opcode(writer, STEP_COMPLETE);
    list_length(writer, table, step->list->slot_count, "");
    list_slots(writer, table, step->list);
    // Its comment has lines of its own, and without one it leaves a line empty.
    if (writer->out && !table->style.has_comments)
      out_char(writer->out, '\n');
    break;
  default:
    describe_simple(writer, table, step);
    break;
  }
}
