// -gen-dfa-packetizer: for each packetizer, the action of each class, and the automaton.
#include "ctblgen/gen/automaton_tables.h"
#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/stable_names.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"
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
  Out actions;           // The classes' actions on the models of all packetizers so far.
  uint32_t action_count; // How many those are.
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

static const char creator[] =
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
  if (!job->is_check)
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
    const char *name = text_format(job->arena, "%s%s", target_name, packetizer->name);
    template_set(&printer.template, "Name", name);
    warn_of_misread_units(packetizer);
    emit_actions(&printer, packetizer);
    if (maps_ids)
      emit_model_lookup(&printer, packetizer);
    emit_automaton_tables(job, packetizer_automaton(job->target, packetizer), name, "uint64_t",
                          NULL);
    template_emit(&printer.template, creator);
  }
  out_text(job->out, "} // end namespace llvm\n");
}

const Generator dfa_packetizer_generator = {
    .name = "gen-dfa-packetizer",
    .help = "Generate the automaton that forms VLIW packets",
    .run = run,
    .wants = RECORDS_ORDER,
    .verified = BETWEEN(18, 22),
};
