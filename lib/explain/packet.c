// -explain-packet: whether some instructions fit one packet, and on which units.
#include "cpu_option.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/packet_fit.h"
#include "ctblgen/target/sched_classes.h"

// One instruction of the packet.
typedef struct Member {
  const Instruction *instruction;
  const Record *itinerary; // Its InstrItinClass.
  const Demand *demand;    // NULL if the processor has no itinerary for it.
} Member;

typedef struct Query {
  Job *job;
  const Processor *processor;
  const SchedModel *model;
  const Packetizer *packetizer;
  Vec(Member) members;
  Vec(uint64_t) stages; // Those of the members that have been tried, in order.
  int name_width, class_width;
} Query;

// Without --cpu, the processors that have itineraries must all have the same ones.
static const Processor *choose_processor(const Job *job) {
  const Processor *chosen = cpu_for_packets(job);
  if (chosen)
    return chosen;
  const Processors *processors = target_processors(job->target);
  vec_each (Processor, processor, processors->all) {
    if (!processors->models.items[processor->model].itinerary_data)
      continue;
    if (chosen && chosen->model != processor->model)
      diag_fatal(NO_LOC, "the processors differ; choose one, such as --cpu=%s or --cpu=%s",
                 chosen->name, processor->name);
    chosen = chosen ? chosen : processor;
  }
  if (!chosen)
    record_fatal(target_record(job->target), "no processor has itineraries, so none forms packets");
  return chosen;
}

static void add_member(Query *query, const char *name) {
  Target *target = query->job->target;
  const Instructions *instructions = target_instructions(target);
  const Instruction *instruction =
      instruction_find(instructions, records_def(target->records, name));
  if (!instruction || instruction->index >= instructions->count) {
    Spelling spelling = {.word = name};
    for (uint32_t i = 0; i < instructions->count; i++)
      spelling_offer(&spelling, instructions->items[i].name);
    diag_error(NO_LOC, "there is no instruction named '%s'%s", name,
               spelling_hint(query->job->arena, &spelling));
    return;
  }
  const SchedClasses *classes = target_sched_classes(target);
  const Packets *packets = target_packets(target);
  uint32_t class = classes->of_opcode[instruction->index];
  // LLVM's packetizer refuses class 0 even if NoItinerary has been given data.
  uint32_t action = class ? packets->actions[query->model->index][class] : 0;
  Member member = {instruction, classes->all.items[class].itinerary,
                   action ? &packets->demands.items[action] : NULL};
  query->name_width = MAX(query->name_width, (int)strlen(name));
  query->class_width = MAX(query->class_width, (int)strlen(member.itinerary->name));
  vec_push(query->job->arena, &query->members, member);
}

static void emit_names(const Query *query, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    out_printf(query->job->out, "%s%s", i ? ", " : "", query->members.items[i].instruction->name);
}

static void emit_verdict(const Query *query, bool fits) {
  bool is_one = query->members.count == 1;
  emit_names(query, query->members.count);
  out_printf(query->job->out, " %s in one packet on '%s'.\n",
             fits ? (is_one ? "fits" : "fit") : (is_one ? "does not fit" : "do not fit"),
             query->processor->name);
}

static void emit_units(const Query *query, uint64_t units, const char *separator) {
  packet_emit_units(query->job->out, query->packetizer, query->model, units, separator);
}

// Lists the first members with the units that they get or, if `bits` is NULL, those that they need.
static void emit_members(const Query *query, uint32_t count, const uint8_t *bits) {
  Out *out = query->job->out;
  for (const Member *member = query->members.items; count--; member++) {
    out_printf(out, "  %-*s  %-*s  %s ", query->name_width, member->instruction->name,
               query->class_width, member->itinerary->name, bits ? "takes" : "needs");
    if (!member->demand->count)
      out_text(out, "no unit");
    for (uint32_t i = 0; i < member->demand->count; i++) {
      uint64_t units = bits ? UINT64_C(1) << *bits++ : member->demand->stages[i];
      bool is_choice = units & (units - 1);
      out_text(out, i ? " and " : "");
      out_text(out, is_choice && member->demand->count > 1 ? "(" : "");
      emit_units(query, units, " or ");
      out_text(out, is_choice && member->demand->count > 1 ? ")" : "");
      uint64_t parts = is_choice ? 0 : query->packetizer->combos[bit_length(units) - 1] & ~units;
      if (parts) {
        out_text(out, " [");
        emit_units(query, parts, " + ");
        out_char(out, ']');
      }
    }
    out_char(out, '\n');
  }
}

static void emit_refusal(const Query *query, uint32_t position, const PacketFit *fit) {
  Out *out = query->job->out;
  const Member *member = &query->members.items[position];
  emit_verdict(query, false);
  if (!member->demand) {
    out_printf(out, "%s has no itinerary there: its class is %s.\n", member->instruction->name,
               member->itinerary->name);
    return;
  }
  out_printf(out, "%s %s", member->instruction->name, position ? "cannot join " : "fits no packet");
  emit_names(query, position);
  out_text(out, ": ");
  packet_emit_shortage(out, query->packetizer, query->model, fit, query->stages.items,
                       query->stages.count);
  out_text(out, ".\n");
  emit_members(query, position + 1, NULL);
}

static void run(Job *job) {
  Query query = {job, choose_processor(job)};
  query.model = &target_processors(job->target)->models.items[query.processor->model];
  query.packetizer = packetizer_of(target_packets(job->target), query.model);
  TextVec names = text_split(job->arena, job->argument, ',');
  vec_each (const char *, name, names) {
    add_member(&query, text_trim(job->arena, *name));
  }
  if (diag_failed())
    return;

  PacketFit fit = {FIT_YES};
  for (uint32_t i = 0; i < query.members.count; i++) {
    const Demand *demand = query.members.items[i].demand;
    if (demand) {
      vec_append(job->arena, &query.stages, demand->stages, demand->count);
      fit = packet_fit(job->arena, query.packetizer, query.stages.items, query.stages.count);
    }
    if (fit.verdict == FIT_UNKNOWN)
      record_fatal(query.model->itineraries, "these instructions have too many ways to take the "
                                             "combo units for all to be tried");
    if (!demand || fit.verdict == FIT_NO) {
      emit_refusal(&query, i, &fit);
      return;
    }
  }
  emit_verdict(&query, true);
  emit_members(&query, query.members.count, fit.bits);
}

const Generator explain_packet_generator = {
    .name = "explain-packet",
    .argument = "INSTR,...",
    .help = "Say whether instructions fit one packet, and on which units",
    .run = run,
    .options = cpu_options,
    .is_own = true,
};
