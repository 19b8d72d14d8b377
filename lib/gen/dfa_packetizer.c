// -gen-dfa-packetizer: for each packetizer, the action of each class, and the automaton.
#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/row.h"
#include "ctblgen/gen/sequences.h"
#include "ctblgen/gen/stable_names.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/automaton.h"
#include "ctblgen/target/sched_checks.h"
#include "ctblgen/target/sched_classes.h"

enum { ACTIONS_PER_LINE = 32 };

typedef struct Printer {
  Job *job;
  Out *out;
  Template template;
  StableNames stable;
  const Packets *packets;
  uint32_t class_count;
  Out actions;                // The classes' actions on the models of all packetizers so far.
  uint32_t action_count;      // How many those are.
  const Automaton *automaton; // The current one.
  const Digits *usages;       // Its usages, in decimal.
} Printer;

static const char *model_name(Printer *printer, const SchedModel *model) {
  return stable_name(&printer->stable, model->name);
}

static void emit_actions(Printer *printer, const Packetizer *packetizer) {
  uint32_t start = printer->action_count;
  vec_each (const SchedModel *, model, packetizer->models) {
    for (uint32_t i = 0; i < printer->class_count; i++) {
      if (printer->action_count++ % ACTIONS_PER_LINE == 0)
        out_text(&printer->actions, "\n  ");
      out_unsigned(&printer->actions, printer->packets->actions[(*model)->index][i]);
      out_text(&printer->actions, ", ");
    }
  }
  template_set(&printer->template, "Actions", out_string(&printer->actions));
  template_emit(&printer->template, "} // end namespace llvm\n"
                                    "\n"
                                    "namespace {\n"
                                    "constexpr unsigned @Name@ResourceIndices[] = {@Actions@\n"
                                    "};\n"
                                    "\n"
                                    "constexpr unsigned @Name@ProcResourceIndexStart[] = {\n"
                                    "  0, // NoSchedModel\n");
  vec_each (const SchedModel *, model, packetizer->models) {
    out_printf(printer->out, "  %u, // %s\n", start, model_name(printer, *model));
    start += printer->class_count;
  }
  out_printf(printer->out, "  %u\n};\n\n", start);
}

static void emit_model_lookup(Printer *printer, const Packetizer *packetizer) {
  template_emit(&printer->template,
                "int @Name@GetResourceIndex(unsigned ProcID) { \n"
                "  static const unsigned @Name@ProcIdToProcResourceIdxTable[][2] = {\n");
  for (uint32_t i = 0; i < packetizer->models.count; i++)
    out_printf(printer->out, "    { %u,  %u }, // %s\n", packetizer->models.items[i]->index, i + 1,
               model_name(printer, packetizer->models.items[i]));
  template_emit(&printer->template,
                "  };\n"
                "  auto It = llvm::lower_bound(@Name@ProcIdToProcResourceIdxTable, ProcID,\n"
                "      [](const unsigned LHS[], unsigned Val) { return LHS[0] < Val; });\n"
                "  assert(*It[0] == ProcID);\n"
                "  return (*It)[1];\n"
                "}\n"
                "\n");
}

// Ends each sequence of steps. No real step has this value.
static const uint32_t end_of_steps = UINT32_MAX;

static void emit_step(Out *out, const void *element, const void *context) {
  const Printer *printer = context;
  uint32_t number = *(const uint32_t *)element;
  if (number == end_of_steps || !printer->automaton->steps.count) {
    out_text(out, printer->job->release->packetizer_end_of_steps);
    return;
  }
  UsageStep step = printer->automaton->steps.items[number];
  char *at = PUT_LITERAL(row_begin(out), "{");
  at = PUT_LITERAL(put_digits(at, &printer->usages[step.from]), ", ");
  row_end(out, PUT_LITERAL(put_digits(at, &printer->usages[step.to]), "}"));
}

static uint32_t last_step(const AutomatonTransition *transition) {
  return transition->steps[transition->step_count - 1];
}

// Returns the handle of each transition. The table orders sequences by their ends, so adding them
// by their last steps leaves it little to sort.
static uint32_t *add_sequences(Arena *arena, SequenceTable *table, const Automaton *automaton) {
  uint32_t count = automaton->transitions.count;
  uint32_t *next = arena_array(arena, uint32_t, automaton->steps.count + 1);
  vec_each (AutomatonTransition, transition, automaton->transitions)
    next[last_step(transition) + 1]++;
  for (uint32_t i = 0; i < automaton->steps.count; i++)
    next[i + 1] += next[i];
  uint32_t *handles = arena_raw(arena, count * sizeof *handles);
  uint32_t *order = arena_raw(arena, count * sizeof *order);
  for (uint32_t i = 0; i < count; i++) {
    handles[i] = next[last_step(&automaton->transitions.items[i])]++;
    order[handles[i]] = i;
  }
  vec_reserve(arena, &table->sequences, count);
  for (uint32_t i = 0; i < count; i++) {
    const AutomatonTransition *transition = &automaton->transitions.items[order[i]];
    sequences_add(table, transition->steps, transition->step_count);
  }
  return handles;
}

static void emit_transitions(const Printer *printer, const SequenceTable *steps,
                             const uint32_t *handles) {
  const Automaton *automaton = printer->automaton;
  uint32_t count = MAX(automaton->states.count + 1, printer->packets->demands.count);
  Digits *numbers = arena_raw(printer->job->arena, count * sizeof *numbers);
  for (uint32_t i = 0; i < count; i++)
    numbers[i] = digits_of(i);
  vec_each (AutomatonTransition, transition, automaton->transitions) {
    char *at = PUT_LITERAL(row_begin(printer->out), "  {");
    at = PUT_LITERAL(put_digits(at, &numbers[transition->from + 1]), ", ");
    at = PUT_LITERAL(put_digits(at, &numbers[transition->action]), ", ");
    at = PUT_LITERAL(put_digits(at, &numbers[transition->to + 1]), ", ");
    at = put_number(at, sequences_offset(steps, *handles++));
    row_end(printer->out, PUT_LITERAL(at, "},\n"));
  }
}

static const char steps_head[] =
    "// Input NFA has @Usages@ states with @Assignments@ transitions.\n"
    "// Generated DFA has @States@ states with @Transitions@ transitions.\n"
    "\n"
    "// A zero-terminated sequence of NFA state transitions. Every DFA\n"
    "// transition implies a set of NFA transitions. These are referred\n"
    "// to by index in @Name@Transitions[].\n"
    "const std::array<NfaStatePair, @Steps@> @Name@TransitionInfo = {{\n";

static const char transitions_head[] =
    "}};\n"
    "\n"
    "// A transition in the generated @Name@ DFA.\n"
    "struct @Name@Transition {\n"
    "  unsigned FromDfaState; // The transitioned-from DFA state.\n"
    "  uint64_t Action;       // The input symbol that causes this transition.\n"
    "  unsigned ToDfaState;   // The transitioned-to DFA state.\n"
    "  unsigned InfoIdx;      // Start index into @Name@TransitionInfo.\n"
    "};\n"
    "\n"
    "// A table of DFA transitions, ordered by {FromDfaState, Action}.\n"
    "// The initial state is 1, not zero.\n"
    "const std::array<@Name@Transition, @Transitions@> @Name@Transitions = {{\n";

static const char creator[] =
    "\n"
    "}};\n"
    "\n"
    "} // end anonymous namespace\n"
    "\n"
    "namespace llvm {\n"
    "DFAPacketizer *@T@GenSubtargetInfo::create@Space@DFAPacketizer("
    "const InstrItineraryData *IID) const {\n"
    "  static Automaton<uint64_t> A(ArrayRef<@Name@Transition>(@Name@Transitions), "
    "@Name@TransitionInfo);\n"
    "@if MapsIDs\n"
    "  unsigned Index = @Name@GetResourceIndex(IID->SchedModel.ProcID);\n"
    "@end\n"
    "  unsigned ProcResIdxStart = @Name@ProcResourceIndexStart[@Index@];\n"
    "  unsigned ProcResIdxNum = @Name@ProcResourceIndexStart[@Index@ + 1] - ProcResIdxStart;\n"
    "  return new DFAPacketizer(IID, A, {&@Name@ResourceIndices[ProcResIdxStart], "
    "ProcResIdxNum});\n"
    "\n"
    "}\n"
    "\n";

static void emit_automaton(Printer *printer, const Automaton *automaton) {
  Arena *arena = printer->job->arena;
  SequenceTable steps = {arena, sizeof end_of_steps, .terminator = &end_of_steps};
  const uint32_t *handles = add_sequences(arena, &steps, automaton);
  sequences_lay_out(&steps);
  Digits *usages = arena_raw(arena, automaton->usages.count * sizeof *usages);
  for (uint32_t i = 0; i < automaton->usages.count; i++)
    usages[i] = digits_of(automaton->usages.items[i]);
  printer->usages = usages;
  printer->automaton = automaton;

  Template *template = &printer->template;
  uint32_t count = automaton->transitions.count;
  template_set_number(template, "Usages", count ? automaton->usages.count : 0);
  template_set_number(template, "Assignments", automaton->assignment_count);
  template_set_number(template, "States", automaton->states.count);
  template_set_number(template, "Transitions", count);
  template_set_number(template, "Steps", steps.size);
  template_emit(template, steps_head);
  sequences_emit(printer->out, printer->job, &steps, emit_step, printer);
  template_emit(template, transitions_head);
  emit_transitions(printer, &steps, handles);
  template_emit(template, creator);
}

static void check_order(const Packets *packets) {
  const Record *first = packets->unordered[0], *second = packets->unordered[1];
  if (!first)
    return;
  record_error(first,
               "the automaton depends on whether '%s' or '%s' was defined first, which the dump "
               "does not show; pass the .td file instead",
               first->name, second->name);
  record_note(second, "'%s' is defined here", second->name);
  diag_stop();
}

static void warn_of_misread_units(const Packetizer *packetizer) {
  if (packetizer->misread_units)
    record_warning(
        "wide-combo", packetizer->shared_combo,
        "the combo unit '%s' is not among the first 32 units, so the automaton gives its "
        "parts to the unit at position %d too; list combo units first",
        packetizer->shared_combo->name, __builtin_ctzll(packetizer->misread_units));
}

static void run(Job *job) {
  const char *target_name = target_record(job->target)->name;
  sched_check(job->target);
  Printer printer = {.job = job,
                     .out = job->out,
                     .template = {.out = job->out, .arena = job->arena},
                     .stable = {.arena = job->arena, .enabled = job->stable},
                     .packets = target_packets(job->target),
                     .class_count = target_sched_classes(job->target)->all.count,
                     .actions = {.arena = job->arena}};
  check_order(printer.packets);
  bool maps_ids = job->release->packetizer_maps_processor_ids;
  template_set(&printer.template, "T", target_name);
  template_set_flag(&printer.template, "MapsIDs", maps_ids);
  template_set(&printer.template, "Index", maps_ids ? "Index" : "IID->SchedModel.ProcID");

  emit_banner(job->out, "Target DFA Packetizer Tables", NULL);
  out_text(job->out, "\n"
                     "#include \"llvm/CodeGen/DFAPacketizer.h\"\n"
                     "namespace llvm {\n");
  vec_each (Packetizer, packetizer, printer.packets->packetizers) {
    template_set(&printer.template, "Space", packetizer->name);
    template_set(&printer.template, "Name",
                 text_format(job->arena, "%s%s", target_name, packetizer->name));
    warn_of_misread_units(packetizer);
    emit_actions(&printer, packetizer);
    if (maps_ids)
      emit_model_lookup(&printer, packetizer);
    emit_automaton(&printer, packetizer_automaton(job->target, packetizer));
  }
  out_text(job->out, "} // end namespace llvm\n");
}

const Generator dfa_packetizer_generator = {
    .name = "gen-dfa-packetizer",
    .help = "Generate the automaton that forms VLIW packets",
    .run = run,
    .wants = RECORDS_ORDER,
    .verified = ONLY(19) | ONLY(22),
};
