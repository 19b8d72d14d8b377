// The comment after each kind of step. These are most of a selector's text.
#include "table.h"

void matcher_emit_noted_name(Out *out, const MatcherTable *table, const char *name) {
  if (table->job->stable)
    emit_unnumbered_name(out, name);
  else
    out_text(out, name);
}

static ALWAYS_INLINE void emit_slot(Out *out, uint32_t slot) {
  out_text(out, " #");
  step_emit_digits(out, slot);
}

static void emit_slots(Out *out, uint32_t first, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    emit_slot(out, first + i);
}

static void emit_names(Out *out, const PatternNode *node) {
  bool is_first = !node->name;
  if (node->name) {
    out_char(out, '$');
    out_text(out, node->name);
  }
  for (uint32_t i = 0; i < node->marks->name_count; i++) {
    out_separator(out, &is_first, ",");
    out_printf(out, "$pred:%u:%s", node->marks->names[i].scope, node->marks->names[i].name);
  }
}

static void emit_record_note(Out *out, const MatcherTable *table, const Step *step) {
  static const char *const before[] = {[RECORD_CHAIN] = "'",
                                       [RECORD_GLUE] = "'",
                                       [RECORD_REGISTER] = "physreg input ",
                                       [RECORD_COMPLEX] = "$"};
  static const char *const after[] = {[RECORD_CHAIN] = "' chained node",
                                      [RECORD_GLUE] = "' glue output node",
                                      [RECORD_REGISTER] = "",
                                      [RECORD_COMPLEX] = ""};
  const PatternNode *node = step->node;
  out_text(out, " //");
  emit_slot(out, step->slot);
  out_text(out, " = ");
  if (step->reason == RECORD_NAMED) {
    emit_names(out, node);
    return;
  }
  out_text(out, before[step->reason]);
  matcher_emit_noted_name(out, table, node->symbol->record->name);
  out_text(out, after[step->reason]);
  for (uint32_t i = 0; step->reason == RECORD_COMPLEX && i < node->child_count; i++)
    out_printf(out, ":%s", node->children[i]->name ? node->children[i]->name : "");
}

static void emit_complex_note(Out *out, const Step *step) {
  const ComplexPattern *complex = node_complex(step->node);
  out_text(out, " // ");
  out_text(out, complex->function);
  out_text(out, ":$");
  out_text(out, step->node->name ? step->node->name : "");
  emit_slots(out, step->slot, complex->operand_count);
  if (complex->properties & SDNP_HAS_CHAIN)
    out_text(out, " + chain result");
}

// The comment on a step that fills a slot with a constant or a register.
static void emit_value_note(Out *out, const MatcherTable *table, const Step *step) {
  bool is_slot_first = table->release->matcher_notes_slot_first;
  if (!table->release->matcher_notes_slots ||
      (step->kind == STEP_EMIT_REGISTER && is_wide_register(step->reg)))
    return;
  out_text(out, " //");
  if (step->kind == STEP_EMIT_INTEGER && !is_slot_first) {
    out_char(out, ' ');
    out_signed(out, step->value);
  }
  emit_slot(out, step->slot);
  if (step->kind == STEP_EMIT_INTEGER && is_slot_first) {
    out_text(out, " = ");
    out_signed(out, step->value);
  } else if (step->kind == STEP_EMIT_ENUMERATOR && is_slot_first) {
    out_text(out, " = ");
    matcher_emit_enumerator(out, table, step);
  }
}

static void emit_pattern_note(StepWriter *writer, const MatcherTable *table, const Step *step) {
  Out *out = writer->out;
  const Pattern *pattern = step->list->pattern;
  uint32_t extra_indent = step->kind == STEP_COMPLETE;
  __typeof__(tree_emit) *emit_tree = table->job->stable ? tree_emit_unnumbered : tree_emit;
  matcher_continue_line(writer, table, extra_indent);
  out_text(out, "// Src: ");
  emit_tree(out, table->types, pattern->source, pattern->mode);
  out_text(out, " - Complexity = ");
  out_signed(out, pattern->complexity);
  matcher_continue_line(writer, table, extra_indent);
  out_text(out, "// Dst: ");
  emit_tree(out, table->types, pattern->origin->result, pattern->mode);
}

void matcher_emit_note(StepWriter *writer, const MatcherTable *table, const Step *step) {
  Out *out = writer->out;
  switch (step->kind) {
  case STEP_RECORD:
  case STEP_RECORD_CHILD:
    emit_record_note(out, table, step);
    break;
  case STEP_CONDITION:
    out_text(out, " // ");
    out_text(out, step->condition);
    break;
  case STEP_PREDICATE:
    out_text(out, " // Predicate_");
    matcher_emit_noted_name(out, table, step_fragment(step)->record->name);
    break;
  case STEP_COMPLEX:
    emit_complex_note(out, step);
    break;
  case STEP_EMIT_INTEGER:
  case STEP_EMIT_ENUMERATOR:
  case STEP_EMIT_REGISTER:
  case STEP_CONVERT:
    emit_value_note(out, table, step);
    break;
  case STEP_TRANSFORM:
    out_text(out, " // ");
    matcher_emit_noted_name(out, table, step->transform->record->name);
    if (table->release->matcher_notes_slots)
      emit_slot(out, step->slot);
    break;
  case STEP_EMIT_NODE:
    if (step->list->type_count)
      out_text(out, " // Results =");
    emit_slots(out, step->slot, step->list->type_count);
    break;
  case STEP_MORPH:
  case STEP_COMPLETE:
    emit_pattern_note(writer, table, step);
    break;
  default:
    break;
  }
}
