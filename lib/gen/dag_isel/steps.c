// The text of each kind of step. Most of a selector's bytes pass through here.
#include "table.h"

#include "ctblgen/support/text.h"

const char *const step_opcodes[] = {
#define STEP(kind, name, role) "OPC_" #name,
#include "steps.def"
#undef STEP
};

// A step on its way out.
typedef struct Line {
  Out *out;
  const MatcherTable *table;
  const Release *release;
  const Step *step;
  uint32_t indent;
} Line;

// Writes a number between two texts.
static ALWAYS_INLINE void put(const Line *line, const char *before, uint64_t number,
                              const char *after) {
  out_text(line->out, before);
  if (number < 10)
    out_char(line->out, (char)('0' + number));
  else
    out_unsigned(line->out, number);
  out_text(line->out, after);
}

// These surround an item of a list.

static void begin_item(const Line *line) {
  if (!line->release->matcher_spaces_trail)
    out_char(line->out, ' ');
}

static void end_item(const Line *line) {
  out_char(line->out, ',');
  if (line->release->matcher_spaces_trail)
    out_char(line->out, ' ');
}

// Starts a further line of the step, whose offset is left blank.
static void continue_line(const Line *line, uint32_t extra) {
  out_indent(line->out, line->release->matcher_offset_width + 4 + line->indent + extra);
}

void matcher_emit_vbr(Out *out, const MatcherTable *table, uint64_t value) {
  uint64_t rest = value;
  for (; rest > INT8_MAX; rest >>= 7) {
    out_unsigned(out, rest & INT8_MAX);
    out_text(out, "|128,");
  }
  out_unsigned(out, rest);
  if (value > INT8_MAX && table->has_comments)
    out_printf(out, "/*%llu*/", (unsigned long long)value);
}

void matcher_emit_type(Out *out, const MatcherTable *table, Mvt type) {
  const char *name = table->types->items[type].name;
  if (type <= INT8_MAX || !table->job->release->matcher_has_wide_types) {
    out_text(out, "MVT::");
    out_text(out, name);
    return;
  }
  if (table->has_comments)
    out_printf(out, "/*MVT::%s*/", name);
  matcher_emit_vbr(out, table, type);
}

void matcher_settle_comment(Out *out, const MatcherTable *table, size_t start) {
  static const char prefix[] = "anonymous_";
  enum { LENGTH = sizeof prefix - 1 };
  if (!table->job->stable)
    return;
  for (char *at = out->data + start, *end = out->data + out->length;
       (at = memmem(at, (size_t)(end - at), prefix, LENGTH));) {
    char *rest = at += LENGTH;
    while (rest < end && is_digit(*rest))
      rest++;
    if (rest == at)
      continue;
    memmove(--at, rest, (size_t)(end - rest));
    end -= rest - at;
    out->length = (size_t)(end - out->data);
  }
}

static void put_signed(const Line *line, int64_t value) {
  if (!line->release->matcher_uses_sleb) {
    matcher_emit_vbr(line->out, line->table, rotate_sign(value));
  } else {
    uint32_t size = sleb_size(value);
    for (uint32_t i = 0; i < size; i++)
      put(line, "", (uint64_t)(value >> 7 * i) & INT8_MAX, i + 1 < size ? "|128," : "");
    if ((size > 1 || value < 0) && line->table->has_comments)
      out_printf(line->out, "/*%lld*/", (long long)value);
  }
  end_item(line);
}

// Writes "OPC_Name3" or "OPC_Name, 9".
static ALWAYS_INLINE void put_numbered(const Line *line, const char *opcode, uint32_t number) {
  out_text(line->out, opcode);
  if (number >= SHORT_FORMS)
    out_text(line->out, ", ");
  put(line, "", number, "");
}

// Ends an opcode with "I32" or "I64", or else follows it with the type.
static void put_typed(const Line *line) {
  uint32_t width = word_width(line->table->types, line->step->type);
  if (width) {
    put(line, "I", width, "");
  } else {
    out_text(line->out, ", ");
    matcher_emit_type(line->out, line->table, line->step->type);
  }
}

static void put_slots(const Line *line, bool as_vbr) {
  const StepList *list = line->step->list;
  for (uint32_t i = 0; i < list->slot_count; i++) {
    begin_item(line);
    if (as_vbr && list->items[i] > INT8_MAX)
      matcher_emit_vbr(line->out, line->table, list->items[i]);
    else
      put(line, "", list->items[i], "");
    end_item(line);
  }
}

static void put_predicate(const Line *line) {
  const Step *step = line->step;
  uint32_t number = number_in(&line->table->predicates, step_fragment(step));
  if (step->extra) {
    put(line, "OPC_CheckPredicateWithOperands, ", step->list->slot_count, "/*#Ops*/, ");
    for (uint32_t i = 0; i < step->list->slot_count; i++)
      put(line, "", step->list->items[i], ", ");
    put(line, "", number, ",");
    return;
  }
  put_numbered(line, "OPC_CheckPredicate", number);
  if (number < SHORT_FORMS)
    end_item(line);
  else
    out_char(line->out, ',');
}

static void put_condition(const Line *line) {
  uint32_t number = number_in(&line->table->conditions, line->step->condition);
  if (number > UINT8_MAX)
    put(line, "OPC_CheckPatternPredicateTwoByte, TARGET_VAL(", number, ")");
  else
    put_numbered(line, "OPC_CheckPatternPredicate", number);
  out_char(line->out, ',');
}

static void put_complex(const Line *line) {
  uint32_t number = number_in(&line->table->complexes, node_complex(line->step->node));
  out_text(line->out, "OPC_CheckComplexPat");
  if (number >= SHORT_FORMS)
    out_text(line->out, ", /*CP*/");
  put(line, "", number, ", /*#*/");
  put(line, "", line->step->place, ",");
}

static void put_type_test(const Line *line) {
  if (line->step->extra) {
    put(line, "OPC_CheckTypeRes, ", line->step->extra, ", ");
    matcher_emit_type(line->out, line->table, line->step->type);
  } else {
    out_text(line->out, "OPC_CheckType");
    put_typed(line);
  }
  out_char(line->out, ',');
}

// Writes a step whose opcode has the name of its kind.
static void put_plain(const Line *line) {
  const Step *step = line->step;
  out_text(line->out, step_opcodes[step->kind]);
  out_char(line->out, ',');
  switch (step->kind) {
  case STEP_SAME:
    put(line, " ", (uint64_t)step->value, ",");
    break;
  case STEP_INTEGER:
    out_char(line->out, ' ');
    put_signed(line, step->value);
    break;
  case STEP_COND_CODE:
  case STEP_CHILD_COND_CODE:
    out_printf(line->out, " ISD::%s,", step->record->name);
    break;
  case STEP_VALUE_TYPE:
    out_char(line->out, ' ');
    matcher_emit_type(line->out, line->table, step->type);
    out_char(line->out, ',');
    break;
  case STEP_AND_MASK:
  case STEP_OR_MASK:
    out_char(line->out, ' ');
    matcher_emit_vbr(line->out, line->table, (uint64_t)step->value);
    end_item(line);
    break;
  default:
    break;
  }
}

// Writes a step that matches, without its comment.
static void put_matching(const Line *line) {
  Out *out = line->out;
  const Step *step = line->step;
  switch (step->kind) {
  case STEP_RECORD_CHILD:
    put(line, "OPC_RecordChild", step->place, ",");
    break;
  case STEP_MOVE_CHILD:
  case STEP_MOVE_SIBLING:
    put_numbered(line, step_opcodes[step->kind], step->place);
    out_char(out, ',');
    break;
  case STEP_CHILD_SAME:
    out_printf(out, "OPC_CheckChild%uSame, %u,", step->place, (uint32_t)step->value);
    break;
  case STEP_CONDITION:
    put_condition(line);
    break;
  case STEP_PREDICATE:
    put_predicate(line);
    break;
  case STEP_COMPLEX:
    put_complex(line);
    break;
  case STEP_OPCODE:
    out_text(out, "OPC_CheckOpcode, TARGET_VAL(");
    out_text(out, step->operator_->opcode);
    out_text(out, "),");
    break;
  case STEP_TYPE:
    put_type_test(line);
    break;
  case STEP_CHILD_TYPE:
    put(line, "OPC_CheckChild", step->place, "Type");
    put_typed(line);
    out_char(out, ',');
    break;
  case STEP_CHILD_INTEGER:
    put(line, "OPC_CheckChild", step->place, "Integer, ");
    put_signed(line, step->value);
    break;
  default:
    put_plain(line);
  }
}

static void put_enumerator_name(const Line *line) {
  const Record *def = line->step->record;
  const RegisterClass *rc = register_class_find(line->table->classes, def);
  if (rc)
    out_printf(line->out, "%sRegClassID", rc->qualified_name);
  else
    record_emit_qualified(line->out, def);
}

static void put_integer(const Line *line) {
  const Step *step = line->step;
  bool is_enumerator = step->kind == STEP_EMIT_ENUMERATOR;
  uint32_t width = integer_width(line->table->types, step->type);
  if (width) {
    bool is_string = is_enumerator && line->release->matcher_has_string_integers;
    put(line, is_string ? "OPC_EmitStringInteger" : line->release->matcher_integer_opcode, width,
        ", ");
  } else {
    out_text(line->out, "OPC_EmitInteger, ");
    matcher_emit_type(line->out, line->table, step->type);
    out_text(line->out, ", ");
  }
  if (is_enumerator && is_short_enumerator(line->release, step)) {
    put_enumerator_name(line);
    out_char(line->out, ',');
  } else {
    put_signed(line, is_enumerator ? step->extra : step->value);
  }
}

static void put_register(const Line *line) {
  Out *out = line->out;
  const Step *step = line->step;
  if (is_wide_register(step->reg)) {
    out_text(out, "OPC_EmitRegister2, ");
    matcher_emit_type(out, line->table, step->type);
    end_item(line);
    out_printf(out, "TARGET_VAL(%s),", step->reg->qualified_name);
    return;
  }
  out_text(out, "OPC_EmitRegister");
  put_typed(line);
  if (word_width(line->table->types, step->type))
    out_text(out, ", ");
  else
    end_item(line);
  out_text(out, step->reg                   ? step->reg->qualified_name
                : line->table->has_comments ? "0 /*zero_reg*/"
                                            : "0 ");
  out_char(out, ',');
}

static void put_copy(const Line *line) {
  const Step *step = line->step;
  if (is_wide_register(step->reg)) {
    out_printf(line->out, "OPC_EmitCopyToRegTwoByte, %u, TARGET_VAL(%s),", step->place,
               step->reg->qualified_name);
  } else {
    put_numbered(line, "OPC_EmitCopyToReg", step->place);
    out_printf(line->out, ", %s,", step->reg->qualified_name);
  }
}

static void put_merge(const Line *line) {
  const StepList *list = line->step->list;
  if (is_short_merge(list)) {
    put(line, "OPC_EmitMergeInputChains1_", list->items[0], ",");
    return;
  }
  put(line, "OPC_EmitMergeInputChains, ", list->slot_count, "");
  end_item(line);
  put_slots(line, false);
}

static void put_coverage(const Line *line) {
  if (!line->table->has_coverage)
    return;
  out_printf(line->out, "OPC_Coverage, %s(%u),\n", line->release->matcher_coverage_macro,
             line->step->list->coverage);
  continue_line(line, 0);
}

static void put_node_flags(const Line *line) {
  static const char *const names[] = {"Chain", "GlueInput", "GlueOutput", "MemRefs", "Variadic"};
  const StepList *list = line->step->list;
  out_text(line->out, ", 0");
  for (uint32_t i = 0; i < COUNT_OF(names); i++)
    if (list->flags >> i & 1) {
      out_text(line->out, "|OPFL_");
      out_text(line->out, names[i]);
    }
  if (list->flags & NODE_VARIADIC)
    out_unsigned(line->out, list->fixed_count);
}

static void put_node(const Line *line) {
  Out *out = line->out;
  const StepList *list = line->step->list;
  bool has_comments = line->table->has_comments;
  if (list->captures_symbol) {
    out_text(out, "OPC_CaptureDeactivationSymbol,\n");
    continue_line(line, 0);
  }
  out_text(out, line->step->kind == STEP_MORPH ? "OPC_MorphNodeTo" : "OPC_EmitNode");
  const char *suffix = step_flags_suffix(line->release, line->step);
  if (list->type_count < SHORT_RESULTS)
    put(line, "", list->type_count, suffix ? suffix : "");
  out_text(out, ", TARGET_VAL(");
  out_text(out, list->instruction->name_space);
  out_text(out, "::");
  out_text(out, list->instruction->name);
  out_char(out, ')');
  if (!suffix)
    put_node_flags(line);
  out_text(out, ",\n");

  continue_line(line, 4);
  if (list->type_count >= SHORT_RESULTS) {
    put(line, "", list->type_count, has_comments ? "/*#VTs*/" : "");
    end_item(line);
  }
  for (uint32_t i = 0; i < list->type_count; i++) {
    begin_item(line);
    matcher_emit_type(out, line->table, list->items[list->slot_count + i]);
    end_item(line);
  }
  begin_item(line);
  put(line, "", list->slot_count, "");
  if (has_comments)
    out_text(out, "/*#Ops*/");
  end_item(line);
  put_slots(line, true);
}

// Writes a step that emits, without its comment.
static void put_emitting(const Line *line) {
  const Step *step = line->step;
  switch (step->kind) {
  case STEP_EMIT_INTEGER:
  case STEP_EMIT_ENUMERATOR:
    put_integer(line);
    break;
  case STEP_EMIT_REGISTER:
    put_register(line);
    break;
  case STEP_CONVERT:
    put_numbered(line, "OPC_EmitConvertToTarget", step->place);
    out_char(line->out, ',');
    break;
  case STEP_MERGE_CHAINS:
    put_merge(line);
    break;
  case STEP_COPY_TO_REGISTER:
    put_copy(line);
    break;
  case STEP_TRANSFORM:
    put(line, "OPC_EmitNodeXForm, ", number_in(&line->table->transforms, step->transform), ", ");
    put(line, "", step->place, ",");
    break;
  case STEP_COMPLETE:
    put_coverage(line);
    put(line, "OPC_CompleteMatch, ", step->list->slot_count, "");
    end_item(line);
    put_slots(line, true);
    out_char(line->out, '\n');
    break;
  default:
    if (step->kind == STEP_MORPH)
      put_coverage(line);
    put_node(line);
  }
}

static void explain_names(const Line *line, const PatternNode *node) {
  bool is_first = !node->name;
  if (node->name) {
    out_char(line->out, '$');
    out_text(line->out, node->name);
  }
  for (uint32_t i = 0; i < node->marks->name_count; i++) {
    out_separator(line->out, &is_first, ",");
    out_printf(line->out, "$pred:%u:%s", node->marks->names[i].scope, node->marks->names[i].name);
  }
}

static void explain_record(const Line *line) {
  Out *out = line->out;
  const PatternNode *node = line->step->node;
  put(line, " // #", line->step->slot, " = ");
  switch (line->step->extra) {
  case RECORD_NAMED:
    explain_names(line, node);
    break;
  case RECORD_CHAIN:
    out_printf(out, "'%s' chained node", node->symbol->record->name);
    break;
  case RECORD_GLUE:
    out_printf(out, "'%s' glue output node", node->symbol->record->name);
    break;
  case RECORD_REGISTER:
    out_printf(out, "physreg input %s", node->symbol->record->name);
    break;
  default:
    out_printf(out, "$%s", node->symbol->record->name);
    for (uint32_t i = 0; i < node->child_count; i++)
      out_printf(out, ":%s", node->children[i]->name ? node->children[i]->name : "");
  }
}

static void explain_slots(const Line *line, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    put(line, " #", line->step->slot + i, "");
}

static void explain_complex(const Line *line) {
  const PatternNode *node = line->step->node;
  const ComplexPattern *complex = node_complex(node);
  out_printf(line->out, " // %s:$%s", complex->function, node->name ? node->name : "");
  explain_slots(line, complex->operand_count);
  if (complex->properties & SDNP_HAS_CHAIN)
    out_text(line->out, " + chain result");
}

static void explain_pattern(const Line *line, uint32_t extra_indent) {
  Out *out = line->out;
  const Pattern *pattern = line->step->list->pattern;
  continue_line(line, extra_indent);
  out_text(out, "// Src: ");
  tree_emit(out, line->table->types, pattern->source, pattern->mode);
  out_text(out, " - Complexity = ");
  out_signed(out, pattern->complexity);
  out_char(out, '\n');
  continue_line(line, extra_indent);
  out_text(out, "// Dst: ");
  tree_emit(out, line->table->types, pattern->origin->result, pattern->mode);
}

// The comment on a step that fills a slot with a constant or a register.
static void explain_value(const Line *line) {
  const Step *step = line->step;
  if (!line->release->matcher_numbers_values ||
      (step->kind == STEP_EMIT_REGISTER && is_wide_register(step->reg)))
    return;
  put(line, " // #", step->slot, "");
  if (step->kind == STEP_EMIT_INTEGER) {
    out_text(line->out, " = ");
    out_signed(line->out, step->value);
  } else if (step->kind == STEP_EMIT_ENUMERATOR) {
    out_text(line->out, " = ");
    put_enumerator_name(line);
  }
}

static void explain(const Line *line) {
  Out *out = line->out;
  const Step *step = line->step;
  switch (step->kind) {
  case STEP_RECORD:
  case STEP_RECORD_CHILD:
    explain_record(line);
    break;
  case STEP_CONDITION:
    out_text(out, " // ");
    out_text(out, step->condition);
    break;
  case STEP_PREDICATE:
    out_text(out, " // Predicate_");
    out_text(out, step_fragment(step)->record->name);
    break;
  case STEP_COMPLEX:
    explain_complex(line);
    break;
  case STEP_EMIT_INTEGER:
  case STEP_EMIT_ENUMERATOR:
  case STEP_EMIT_REGISTER:
  case STEP_CONVERT:
    explain_value(line);
    break;
  case STEP_TRANSFORM:
    out_text(out, " // ");
    out_text(out, step->transform->record->name);
    explain_slots(line, line->release->matcher_numbers_values);
    break;
  case STEP_EMIT_NODE:
    out_text(out, step->list->type_count ? " // Results =" : "");
    explain_slots(line, step->list->type_count);
    break;
  case STEP_MORPH:
    out_char(out, '\n');
    explain_pattern(line, 0);
    break;
  case STEP_COMPLETE:
    explain_pattern(line, 1);
    break;
  default:
    break;
  }
}

void step_emit(Out *out, const MatcherTable *table, const Step *step, uint32_t indent) {
  Line line = {out, table, table->job->release, step, indent};
  if (step->kind < STEP_EMIT_INTEGER)
    put_matching(&line);
  else
    put_emitting(&line);
  if (table->has_comments) {
    size_t start = out->length;
    explain(&line);
    matcher_settle_comment(out, table, start);
  }
  out_char(out, '\n');
}
