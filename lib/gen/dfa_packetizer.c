// -gen-dfa-packetizer: for each packetizer, the action of each class, and the automaton.
#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/sequences.h"
#include "ctblgen/gen/stable_names.h"
#include "ctblgen/gen/template.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/automaton.h"
#include "ctblgen/target/sched_classes.h"

enum { ACTIONS_PER_LINE = 32 };

// A number in decimal, ready to be copied whole.
typedef struct Digits {
  char text[23];
  uint8_t length;
} Digits;

typedef struct Printer {
  Job *job;
  Out *out;
  Template template;
  StableNames stable;
  const Packets *packets;
  uint32_t class_count;
  Out actions;           // The classes' actions on the models of all packetizers so far.
  uint32_t action_count; // How many those are.
  const Digits *usages;  // Those of the current automaton.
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

static Digits digits_of(uint64_t number) {
  Digits digits = {.length = 1};
  for (uint64_t rest = number; rest > 9; rest /= 10)
    digits.length++;
  for (unsigned i = digits.length; i--; number /= 10)
    digits.text[i] = (char)('0' + number % 10);
  return digits;
}

static char *put_digits(char *at, const Digits *digits) {
  memcpy(at, digits, sizeof *digits);
  return at + digits->length;
}

// Ends each sequence of steps. No real step has this value.
static const UsageStep end_of_steps = UINT64_MAX;

static void print_step(Out *out, const void *element, const void *context) {
  const Printer *printer = context;
  UsageStep step = *(const UsageStep *)element;
  if (step == end_of_steps) {
    out_text(out, printer->job->release->packetizer_end_of_steps);
    return;
  }
  enum { ROOM = 2 * sizeof(Digits) + 4 };
  char *start = out_extend(out, ROOM), *at = stpcpy(start, "{");
  at = stpcpy(put_digits(at, &printer->usages[step_origin(step)]), ", ");
  at = stpcpy(put_digits(at, &printer->usages[step_destination(step)]), "}");
  out->length -= (size_t)(start + ROOM - at);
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
  SequenceTable steps = {arena, sizeof(UsageStep), .terminator = &end_of_steps};
  vec_reserve(arena, &steps.sequences, automaton->transitions.count);
  vec_each (AutomatonTransition, transition, automaton->transitions) {
    sequences_add(&steps, transition->steps, transition->step_count);
  }
  sequences_lay_out(&steps);
  Digits *usages = arena_raw(arena, automaton->usages.count * sizeof *usages);
  for (uint32_t i = 0; i < automaton->usages.count; i++)
    usages[i] = digits_of(automaton->usages.items[i]);
  printer->usages = usages;

  Template *template = &printer->template;
  uint32_t count = automaton->transitions.count;
  template_set_number(template, "Usages", count ? automaton->usages.count : 0);
  template_set_number(template, "Assignments", automaton->assignment_count);
  template_set_number(template, "States", automaton->states.count);
  template_set_number(template, "Transitions", count);
  template_set_number(template, "Steps", steps.size);
  template_emit(template, steps_head);
  sequences_print(printer->out, printer->job, &steps, print_step, printer);
  template_emit(template, transitions_head);
  for (uint32_t i = 0; i < count; i++) {
    const AutomatonTransition *transition = &automaton->transitions.items[i];
    out_printf(printer->out, "  {%u, %u, %u, %u},\n", transition->from + 1, transition->action,
               transition->to + 1, sequences_offset(&steps, i));
  }
  template_emit(template, creator);
}

static void run(Job *job) {
  const char *target_name = target_record(job->target)->name;
  Printer printer = {.job = job,
                     .out = job->out,
                     .template = {.out = job->out, .arena = job->arena},
                     .stable = {.arena = job->arena, .enabled = job->stable},
                     .packets = target_packets(job->target),
                     .class_count = target_sched_classes(job->target)->all.count,
                     .actions = {.arena = job->arena}};
  sched_check_complete(job->target);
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
};
