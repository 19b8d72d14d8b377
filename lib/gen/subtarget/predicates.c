// The code that tests instructions at run time: the switch that resolves variant classes, and the
// STIPredicate functions.
#include "ctblgen/gen/mc_predicate.h"
#include "ctblgen/target/sti_predicates.h"
#include "subtarget.h"

// A combination of predicates can name itself, and would then never end.
enum { MAX_NESTING = 1000 };

// The depth of the statements that test one model's transitions.
enum { TRANSITION_INDENT = 3 };

// What is worked out once for each SchedPredicateBase.
typedef struct Condition {
  bool is_true;        // It always holds.
  bool suits_mc;       // It can be tested on an MCInst.
  const char *text[2]; // As C++: alone, and as one of several.
} Condition;

typedef struct Switch {
  const Subtarget *subtarget;
  bool for_mc;
  Map conditions;   // From a record to its Condition.
  uint64_t *models; // Those that the current class has transitions on.
  unsigned indent;
} Switch;

static PredicatePrinter new_printer(const Subtarget *subtarget, Out *out, bool for_mc) {
  return (PredicatePrinter){
      .out = out, .release = subtarget->release, .target_name = subtarget->name, .for_mc = for_mc};
}

static RecordList combined(const Record *predicate, unsigned depth) {
  RecordList parts = record_defs(predicate, "Predicates");
  if (depth > MAX_NESTING)
    record_fatal(predicate, "'%s' contains itself, or is nested more than %d deep", predicate->name,
                 MAX_NESTING);
  if (!parts.count)
    record_fatal(predicate, "a combination of scheduling predicates must not be empty");
  return parts;
}

static bool suits_mc(const Record *predicate, unsigned depth) {
  if (!record_is(predicate, "SchedPredicateCombiner"))
    return record_is(predicate, "MCSchedPredicate") ||
           record_is(predicate, "FeatureSchedPredicate");
  RecordList parts = combined(predicate, depth);
  for (uint32_t i = 0; i < parts.count; i++)
    if (!suits_mc(parts.items[i], depth + 1))
      return false;
  return true;
}

static void emit_condition(PredicatePrinter *printer, const Record *predicate, bool wrap,
                           unsigned depth);

static void emit_combination(PredicatePrinter *printer, const Record *predicate, bool wrap,
                             unsigned depth) {
  RecordList parts = combined(predicate, depth);
  bool is_all = record_is(predicate, "AllOfSchedPreds");
  if (is_all || record_is(predicate, "AnyOfSchedPreds")) {
    out_text(printer->out, wrap ? "(" : "");
    for (uint32_t i = 0; i < parts.count; i++) {
      out_text(printer->out, !i ? "" : is_all ? " && " : " || ");
      emit_condition(printer, parts.items[i], parts.count > 1, depth + 1);
    }
    out_text(printer->out, wrap ? ")" : "");
  } else if (record_is(predicate, "NotSchedPred") && parts.count == 1) {
    out_char(printer->out, '!');
    emit_condition(printer, parts.items[0], true, depth + 1);
  } else {
    record_fatal(predicate,
                 "'%s' must be an AllOfSchedPreds, an AnyOfSchedPreds, or a "
                 "NotSchedPred of one predicate",
                 predicate->name);
  }
}

static void emit_condition(PredicatePrinter *printer, const Record *predicate, bool wrap,
                           unsigned depth) {
  if (record_is(predicate, "MCSchedPredicate"))
    mc_emit_predicate(printer, record_def(predicate, "Pred"));
  else if (record_is(predicate, "FeatureSchedPredicate"))
    out_printf(printer->out, "%shasFeature(%s::%s)", printer->for_mc ? "STI." : "this->",
               printer->target_name, record_def(predicate, "Feature")->name);
  else if (record_is(predicate, "SchedPredicateCombiner"))
    emit_combination(printer, predicate, wrap, depth);
  else
    out_printf(printer->out, wrap ? "(%s)" : "%s", record_text(predicate, "Predicate"));
}

static Condition *condition_of(Switch *state, const Record *predicate) {
  Arena *arena = state->subtarget->arena;
  MapValue *known = &map_insert(arena, &state->conditions, map_key(predicate), NULL)->value;
  if (!known->pointer) {
    Condition *condition = known->pointer = arena_new(arena, Condition);
    condition->is_true = record_is(predicate, "MCSchedPredicate") &&
                         record_is(record_def(predicate, "Pred"), "MCTrue");
    condition->suits_mc = suits_mc(predicate, 0);
  }
  return known->pointer;
}

static const char *condition_text(Switch *state, const Record *predicate, bool wrap) {
  Condition *condition = condition_of(state, predicate);
  if (!condition->text[wrap]) {
    Out out = {.arena = state->subtarget->arena};
    PredicatePrinter printer = new_printer(state->subtarget, &out, state->for_mc);
    printer.by_pointer = true;
    printer.indent = TRANSITION_INDENT + 2;
    emit_condition(&printer, predicate, wrap, 0);
    condition->text[wrap] = out_string(&out);
  }
  return condition->text[wrap];
}

static bool can_test(Switch *state, const SchedTransition *transition) {
  for (uint32_t i = 0; state->for_mc && i < transition->predicates.count; i++)
    if (!condition_of(state, transition->predicates.items[i])->suits_mc)
      return false;
  return true;
}

static void emit_return(const Switch *state, const SchedTransition *transition, unsigned indent) {
  out_printf(state->subtarget->out, "%*sreturn %u; // %s\n", (int)(2 * indent), "", transition->to,
             state->subtarget->class_names[transition->to]);
}

// Writes nothing, and returns false, for a transition that is always taken.
static bool emit_test(Switch *state, const SchedTransition *transition) {
  Out *out = state->subtarget->out;
  uint32_t count = 0;
  vec_each (const Record *, predicate, transition->predicates) {
    count += !condition_of(state, *predicate)->is_true;
  }
  if (!count)
    return false;
  state->indent = TRANSITION_INDENT;
  out_text(out, "      if (");
  bool first = true;
  vec_each (const Record *, predicate, transition->predicates) {
    if (condition_of(state, *predicate)->is_true)
      continue;
    out_separator(out, &first, "\n          && ");
    out_text(out, condition_text(state, *predicate, count > 1));
  }
  out_text(out, ")\n");
  emit_return(state, transition, TRANSITION_INDENT + 1);
  return true;
}

static void emit_case(Switch *state, uint32_t number) {
  const Subtarget *subtarget = state->subtarget;
  const ClassAccesses *class = &subtarget->schedule->classes.items[number];
  out_printf(subtarget->out, "  case %u: // %s\n", number, subtarget->class_names[number]);
  // Until a class has had a test, llvm-tblgen writes a bare return at this depth.
  state->indent = 1;
  vec_each (SchedTransition, transition, class->transitions) {
    bitset_add(state->models, transition->model);
  }
  bitset_each (model, state->models, bitset_words(subtarget->processors->models.count)) {
    bitset_remove(state->models, model);
    out_printf(subtarget->out, "    if (%s == %u) { // %s\n",
               state->for_mc ? "CPUID" : "SchedModel->getProcessorID()", model,
               subtarget->model_names[model]);
    const SchedTransition *otherwise = NULL;
    vec_each (SchedTransition, transition, class->transitions) {
      if (transition->model == model && can_test(state, transition) &&
          !emit_test(state, transition))
        otherwise = transition;
    }
    if (otherwise)
      emit_return(state, otherwise, state->indent);
    out_text(subtarget->out, "    }\n");
  }
  if (class->models)
    out_printf(subtarget->out, "    return %u;\n", number);
  out_text(subtarget->out, "    break;\n");
}

void subtarget_emit_variant_switch(const Subtarget *subtarget, bool for_mc) {
  Switch state = {
      subtarget, for_mc,
      .models = bitset_new(subtarget->arena, bitset_words(subtarget->processors->models.count))};
  bool is_open = false;
  for (uint32_t i = 0; i < subtarget->schedule->classes.count; i++) {
    SchedTransitions transitions = subtarget->schedule->classes.items[i].transitions;
    bool has_test = false;
    for (uint32_t k = 0; k < transitions.count && !has_test; k++)
      has_test = can_test(&state, &transitions.items[k]);
    if (!has_test)
      continue;
    if (!is_open)
      out_text(subtarget->out, "  switch (SchedClass) {\n");
    is_open = true;
    emit_case(&state, i);
  }
  if (is_open)
    out_text(subtarget->out, "  };\n");
}

static void emit_sti_rule(PredicatePrinter *printer, const StiRule *rule, bool sets_mask) {
  Out *out = printer->out;
  for (uint32_t i = 0; i < rule->models.count; i++)
    out_printf(out, "%sProcessorID == %u", i ? " || " : "    if (", rule->models.items[i]);
  out_text(out, ") {\n");
  if (sets_mask && rule->operands) {
    // The mask is written as a signed number that is just as wide as it is.
    uint64_t extended = rule->operands | ~low_mask(bit_length(rule->operands));
    out_printf(out, "      Mask = %lld;\n", (long long)extended);
  } else if (sets_mask) {
    out_text(out, "      Mask.clearAllBits();\n");
  }
  out_text(out, "      return ");
  printer->indent = 3;
  mc_emit_predicate(printer, rule->predicate);
  out_text(out, ";\n    }\n");
}

static void emit_sti_body(PredicatePrinter *printer, const StiFunction *function, bool sets_mask) {
  Out *out = printer->out;
  RecordList delegates = record_defs(function->declaration, "Delegates");
  for (uint32_t i = 0; i < delegates.count; i++)
    out_printf(out, "  if (%s(MI%s%s))\n    return true;\n\n",
               record_text(delegates.items[i], "Name"), sets_mask ? ", Mask" : "",
               printer->for_mc ? ", ProcessorID" : "");
  if (!printer->for_mc)
    out_text(out, "  unsigned ProcessorID = getSchedModel().getProcessorID();\n");
  out_printf(out, "  switch(MI%sgetOpcode()) {\n  default:\n    break;",
             printer->by_pointer ? "->" : ".");
  vec_each (StiGroup, group, function->groups) {
    vec_each (const Record *, instruction, group->instructions) {
      out_printf(out, "\n  case %s::%s:", printer->target_name, (*instruction)->name);
    }
    out_char(out, '\n');
    vec_each (StiRule, rule, group->rules) {
      emit_sti_rule(printer, rule, sets_mask);
    }
    out_text(out, "    break;\n");
  }
  out_text(out, "  }\n\n  return ");
  printer->indent = 1;
  mc_emit_predicate(printer, record_def(function->declaration, "DefaultReturnValue"));
  out_text(out, ";\n");
}

void subtarget_emit_sti_functions(const Subtarget *subtarget, const char *class_name, bool for_mc,
                                  unsigned indent) {
  Out *out = subtarget->out;
  PredicatePrinter printer = new_printer(subtarget, out, for_mc);
  printer.by_pointer = !for_mc;
  const StiFunctions *functions = target_sti_functions(subtarget->job->target);
  vec_each (StiFunction, function, *functions) {
    const Record *declaration = function->declaration;
    if (for_mc && !record_bool(declaration, "ExpandForMC"))
      continue;
    const char *name = record_text(declaration, "Name");
    bool sets_mask = record_bool(declaration, "UpdatesOpcodeMask");
    out_printf(out, "%*sbool %s%s%s(const %sMI%s%s) const ", (int)(2 * indent), "",
               class_name ? class_name : "", class_name ? "::" : "", name,
               for_mc ? "MCInst &" : "MachineInstr *", sets_mask ? ", APInt &Mask" : "",
               for_mc ? ", unsigned ProcessorID" : "");
    if (!class_name) {
      out_text(out, record_bool(declaration, "OverridesBaseClassMember") ? "override;\n" : ";\n");
      continue;
    }
    out_text(out, "{\n");
    emit_sti_body(&printer, function, sets_mask);
    out_printf(out, "} // %s::%s\n\n", class_name, name);
  }
}
