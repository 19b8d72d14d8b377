// -explain-packet: whether some instructions fit one packet, and on which units.
#include "cpu_option.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/packet_fit.h"
#include "ctblgen/target/sched_classes.h"
#include "subject.h"

// One instruction of the packet.
typedef struct Member {
  const Instruction *instruction;
  const Record *itinerary; // Its InstrItinClass.
  const Demand *demand;    // NULL if the processor has no itinerary for it.
} Member;

typedef struct Query {
  Job *job;
  Answer *answer;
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
  const Instruction *instruction = instruction_named(query->job, name);
  if (!instruction)
    return;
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

static TextVec member_names(const Query *query, uint32_t count) {
  TextVec names = {0};
  for (uint32_t i = 0; i < count; i++)
    vec_push(query->job->arena, &names, query->members.items[i].instruction->name);
  return names;
}

static void explain_verdict(const Query *query, bool fits) {
  Answer *answer = query->answer;
  bool is_one = query->members.count == 1;
  answer_texts(answer, "instructions", "%s", member_names(query, query->members.count));
  answer_flag(answer, "fits", is_one ? " fits" : " fit", fits);
  if (!fits)
    answer_say(answer, is_one ? " does not fit" : " do not fit");
  answer_text(answer, "processor", " in one packet on '%s'.\n", query->processor->name);
}

static void explain_units(const Query *query, const char *key, uint64_t units,
                          const char *separator) {
  packet_emit_units(query->answer->out, query->packetizer, query->model, units, separator);
  answer_list(query->answer, key);
  for (; units; units &= units - 1) {
    Out name = {.arena = query->job->arena};
    packet_emit_units(&name, query->packetizer, query->model, units & -units, "");
    answer_text(query->answer, NULL, NULL, out_string(&name));
  }
  answer_close(query->answer);
}

static void explain_stage(const Query *query, uint64_t units, bool is_alone) {
  Answer *answer = query->answer;
  bool is_choice = units & (units - 1);
  answer_object(answer, NULL);
  answer_say(answer, "%s", is_choice && !is_alone ? "(" : "");
  explain_units(query, "units", units, " or ");
  answer_say(answer, "%s", is_choice && !is_alone ? ")" : "");
  uint64_t parts =
      is_choice || !units ? 0 : query->packetizer->combos[bit_length(units) - 1] & ~units;
  if (parts) {
    answer_say(answer, " [");
    explain_units(query, "parts", parts, " + ");
    answer_say(answer, "]");
  }
  answer_close(answer);
}

// Lists the first members with the units that they get or, if `bits` is NULL, those that they need.
static void explain_members(const Query *query, uint32_t count, const uint8_t *bits) {
  Answer *answer = query->answer;
  answer_list(answer, "members");
  for (const Member *member = query->members.items; count--; member++) {
    const Demand *demand = member->demand;
    answer_object(answer, NULL);
    answer_column(answer, "instruction", query->name_width, member->instruction->name);
    answer_column(answer, "class", query->class_width, member->itinerary->name);
    answer_say(answer, "  %s %s", bits ? "takes" : "needs", demand->count ? "" : "no unit");
    answer_list(answer, bits ? "takes" : "needs");
    for (uint32_t i = 0; i < demand->count; i++) {
      answer_say(answer, "%s", i ? " and " : "");
      explain_stage(query, bits ? UINT64_C(1) << *bits++ : demand->stages[i], demand->count == 1);
    }
    answer_close(answer);
    answer_close(answer);
    answer_say(answer, "\n");
  }
  answer_close(answer);
}

static void explain_refusal(const Query *query, uint32_t position, const PacketFit *fit) {
  Answer *answer = query->answer;
  const Member *member = &query->members.items[position];
  Out reason = {.arena = answer->arena};
  explain_verdict(query, false);
  answer_text(answer, "refused", "%s ", member->instruction->name);
  if (!member->demand) {
    out_printf(&reason, "its class is %s", member->itinerary->name);
    answer_text(answer, "reason", "has no itinerary there: %s.\n", out_string(&reason));
    return;
  }
  answer_say(answer, "%s", position ? "" : "fits no packet");
  answer_texts(answer, "accepted", "cannot join %s", member_names(query, position));
  packet_emit_shortage(&reason, query->packetizer, query->model, fit, query->stages.items,
                       query->stages.count);
  answer_text(answer, "reason", ": %s.\n", out_string(&reason));
  explain_members(query, position + 1, NULL);
}

static void run(Job *job) {
  Query query = {job, answer_begin(job), choose_processor(job)};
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
      explain_refusal(&query, i, &fit);
      answer_end(query.answer);
      return;
    }
  }
  explain_verdict(&query, true);
  explain_members(&query, query.members.count, fit.bits);
  answer_end(query.answer);
}

const Generator explain_packet_generator = {
    .name = "explain-packet",
    .argument = "INSTR,...",
    .help = "Say whether instructions fit one packet, and on which units",
    .run = run,
    .options = (const Option[]){CPU_OPTION, ANSWER_FORMAT_OPTION, {0}},
    .is_own = true,
};
