// Prints the tree of branches. One walk lists its parts in order and measures them, which places
// every label. The parts can then be printed independently, and so on several threads.
#include "lines.h"

typedef enum PartKind {
  PART_RULE,
  PART_GROUP,  // Its GIM_Try and its conditions.
  PART_SWITCH, // Its table of jumps.
  PART_CASE_LABEL,
  PART_END_LABEL,
  PART_REJECT,
} PartKind;

typedef struct Part {
  Branch *branch;
  uint32_t offset;
  uint16_t indent;
  uint16_t kind; // A PartKind.
} Part;

typedef struct Printer {
  const GiTable *table;
  GiTypes types;
  StepStyle style;
  StepWriter measure;
  uint32_t label_count;
  Vec(Part) parts;
} Printer;

enum { INDENT = 2, PARTS_PER_PIECE = 128 };

static void emit_line(StepWriter *writer, const Printer *printer, const GiRule *rule,
                      const GiLine *line) {
  Out *out = step_open(writer, line->size);
  if (!out)
    return;
  out_bytes(out, line->text, line->length);
  if (line->step.kind == GI_DESCRIPTION)
    printer->table->describe(out, printer->table->describe_context, rule->source);
  step_end_line(writer);
}

static void emit_try(StepWriter *writer, const Branch *branch) {
  step_name(writer, 1, "GIM_Try");
  step_comment(writer, "On fail goto");
  step_jump(writer, &branch->end_label);
}

static void emit_coverage(StepWriter *writer, GiCoverage coverage, uint32_t id) {
  if (coverage == GI_COVERAGE_NONE)
    return;
  if (coverage == GI_COVERAGE_COUNTED) {
    step_name(writer, 1, "GIR_Coverage");
    step_number(writer, 4, id);
  } else if (step_line_comment(writer)) {
    out_printf(writer->out, "GIR_Coverage, %u,", id);
  }
  step_end_line(writer);
}

// All lines of a rule but its last.
static void emit_body(StepWriter *writer, const Printer *printer, const Branch *branch) {
  const GiRule *rule = branch->rule;
  if (!writer->out) {
    writer->offset += rule->size - rule->lines[rule->line_count - 1]->size;
    for (uint32_t i = 0; i < branch->first; i++)
      writer->offset -= rule->conditions[i]->size;
    return;
  }
  for (uint32_t i = 0; i + 1 < rule->line_count; i++)
    if (branch->first <= rule->needed_until[i])
      emit_line(writer, printer, rule, rule->lines[i]);
}

static void emit_rule(StepWriter *writer, const Printer *printer, Branch *branch) {
  const GiRule *rule = branch->rule;
  emit_try(writer, branch);
  if (step_line_comment(writer))
    out_printf(writer->out, "Rule ID %u //", rule->id);
  step_end_line(writer);
  writer->indent += INDENT;
  if (rule->features)
    emit_line(writer, printer, rule, rule->features->line);
  emit_body(writer, printer, branch);
  emit_coverage(writer, printer->table->coverage, rule->id);
  emit_line(writer, printer, rule, rule->lines[rule->line_count - 1]);
  writer->indent -= INDENT;
  step_label(writer, &branch->end_label);
}

static void emit_group(StepWriter *writer, const Printer *printer, const Branch *group) {
  emit_try(writer, group);
  step_end_line(writer);
  writer->indent += INDENT;
  for (uint32_t i = group->first; i < group->end; i++)
    emit_line(writer, printer, group->rule, group->rule->conditions[i]);
}

static const GiLine *case_condition(const Branch *branch) {
  return branch->rule->conditions[branch->first - 1];
}

static void emit_case_comment(Out *out, const GiStep *condition) {
  out_text(out, "/*");
  if (condition->kind == GI_CHECK_OPCODE)
    out_printf(out, "%s::%s", condition->instruction->name_space, condition->instruction->name);
  else
    emit_gi_type_name(out, condition->type);
  out_text(out, "*/");
}

static void emit_switch(StepWriter *writer, const Printer *printer, const Branch *branch) {
  Branches cases = branch->children;
  const GiLine *first = case_condition(cases.items);
  step_name(writer, 1, first->step.kind == GI_CHECK_OPCODE ? "GIM_SwitchOpcode" : "GIM_SwitchType");
  step_comment(writer, "MI");
  step_uleb(writer, 0);
  if (first->step.kind == GI_CHECK_TYPE) {
    step_comment(writer, "Op");
    step_uleb(writer, first->step.op);
  }
  uint32_t next = gi_case_number(printer->types, first);
  step_comment(writer, "[");
  step_number(writer, 2, next);
  step_number(writer, 2, gi_case_number(printer->types, case_condition(&vec_last(cases))) + 1);
  step_comment(writer, ")");
  step_comment(writer, "default:");
  step_jump(writer, &branch->end_label);
  vec_each (const Branch, child, cases) {
    for (uint32_t number = gi_case_number(printer->types, case_condition(child)); next++ < number;)
      step_number(writer, 4, 0);
    step_end_line(writer);
    if (step_text(writer))
      emit_case_comment(writer->out, &case_condition(child)->step);
    step_jump(writer, &child->case_label);
  }
  step_end_line(writer);
}

static void emit_part(StepWriter *writer, const Printer *printer, const Part *part) {
  writer->indent = part->indent;
  switch ((PartKind)part->kind) {
  case PART_RULE:
    emit_rule(writer, printer, part->branch);
    break;
  case PART_GROUP:
    emit_group(writer, printer, part->branch);
    break;
  case PART_SWITCH:
    emit_switch(writer, printer, part->branch);
    break;
  case PART_CASE_LABEL:
    step_label(writer, &part->branch->case_label);
    break;
  case PART_END_LABEL:
    step_label(writer, &part->branch->end_label);
    break;
  case PART_REJECT:
    step_name(writer, 1, "GIM_Reject");
    step_end_line(writer);
    break;
  }
}

static void add_part(Printer *printer, PartKind kind, Branch *branch, uint32_t indent) {
  Part part = {branch, printer->measure.offset, (uint16_t)indent, (uint16_t)kind};
  vec_push(printer->table->arena, &printer->parts, part);
  emit_part(&printer->measure, printer, &part);
}

static void add_branch(Printer *printer, Branch *branch, uint32_t indent) {
  if (branch->kind == BRANCH_GROUP && branch->first == branch->end) {
    // A switch has taken its only condition.
    vec_each (Branch, child, branch->children)
      add_branch(printer, child, indent);
    return;
  }
  if (branch->kind == BRANCH_SWITCH)
    vec_each (Branch, child, branch->children)
      child->case_label.number = printer->label_count++;
  branch->end_label.number = printer->label_count++;
  if (branch->kind == BRANCH_RULE) {
    add_part(printer, PART_RULE, branch, indent);
    return;
  }
  if (branch->kind == BRANCH_GROUP) {
    add_part(printer, PART_GROUP, branch, indent);
    vec_each (Branch, child, branch->children)
      add_branch(printer, child, indent + INDENT);
    add_part(printer, PART_REJECT, NULL, indent + INDENT);
  } else {
    add_part(printer, PART_SWITCH, branch, indent);
    vec_each (Branch, child, branch->children) {
      add_part(printer, PART_CASE_LABEL, child, indent);
      add_branch(printer, child, indent);
      add_part(printer, PART_REJECT, NULL, indent);
    }
  }
  add_part(printer, PART_END_LABEL, branch, indent);
}

static void emit_piece(void *context, uint32_t index, Out *out) {
  const Printer *printer = context;
  uint32_t first = index * PARTS_PER_PIECE;
  StepWriter writer = {&printer->style, out, printer->parts.items[first].offset};
  for (uint32_t i = first; i < MIN(first + PARTS_PER_PIECE, printer->parts.count); i++)
    emit_part(&writer, printer, &printer->parts.items[i]);
}

void emit_gi_tree(Out *out, const GiTable *table) {
  Printer printer = {
      table,
      table->tree->types,
      {.margin = "    ",
       .macros = {[2] = "GIMT_Encode2(", [4] = "GIMT_Encode4(", [8] = "GIMT_Encode8("},
       .has_comments = true},
      {.style = &printer.style}};
  vec_reserve(table->arena, &printer.parts, table->rules.count + table->rules.count / 2);
  vec_each (Branch, branch, table->tree->top)
    add_branch(&printer, branch, 0);
  add_part(&printer, PART_REJECT, NULL, 0);

  uint32_t size = printer.measure.offset;
  if (table->target->release->gi_shows_offsets) {
    printer.style.margin = "     /* ";
    printer.style.margin_end = " */ ";
    printer.style.offset_width = decimal_width(size);
  }
  step_emit_pieces(out, table->target->pool, table->arena,
                   (printer.parts.count + PARTS_PER_PIECE - 1) / PARTS_PER_PIECE, emit_piece,
                   &printer);
  out_printf(step_text(&(StepWriter){&printer.style, out, size}), "}; // Size: %u bytes\n", size);
}
