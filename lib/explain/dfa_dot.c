// -gen-dfa-dot: the packet automata for Graphviz. States have the numbers that the generated tables
// give them.
#include "cpu_option.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/automaton.h"
#include "ctblgen/target/packet_fit.h"
#include "ctblgen/target/sched_classes.h"

// A label has at most this many lines of units or classes, and then says how many it left out.
enum { LABEL_LINES = 6 };

typedef struct Graph {
  Job *job;
  const Packetizer *packetizer;
  const SchedModel *model; // The one that is drawn, or NULL for all of the packetizer's.
  const Automaton *automaton;
  TextVec *classes; // By action: the names of its itinerary classes.
  Out label;        // The current label, as plain text.
} Graph;

static void emit_quoted(Out *out, const char *text) {
  out_char(out, '"');
  for (; *text; text++) {
    if (*text == '\n')
      out_text(out, "\\n");
    else if (*text == '&')
      out_text(out, "&amp;");
    else
      out_printf(out, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
  }
  out_char(out, '"');
}

static void name_actions(Graph *graph) {
  Arena *arena = graph->job->arena;
  const Packets *packets = target_packets(graph->job->target);
  const SchedClasses *classes = target_sched_classes(graph->job->target);
  graph->classes = arena_array(arena, TextVec, packets->demands.count);
  Map named = {0};
  vec_each (const SchedModel *, model, graph->packetizer->models) {
    if (graph->model && *model != graph->model)
      continue;
    for (uint32_t i = 1; i < classes->all.count; i++) {
      uint32_t action = packets->actions[(*model)->index][i];
      const Record *itinerary = classes->all.items[i].itinerary;
      bool is_new;
      map_insert(arena, &named, (uint64_t)action << 32 | itinerary->id, &is_new);
      if (is_new)
        vec_push(arena, &graph->classes[action], itinerary->name);
    }
  }
}

// Starts the line of a label that has the number `line`. Returns false if there is no room for it.
static bool start_line(Graph *graph, uint32_t line) {
  if (line < LABEL_LINES && graph->label.length)
    out_char(&graph->label, '\n');
  return line < LABEL_LINES;
}

static void end_label(Graph *graph, uint32_t lines, const char *attributes) {
  if (lines > LABEL_LINES)
    out_printf(&graph->label, "\nand %u more", lines - LABEL_LINES);
  out_text(graph->job->out, " [label=");
  emit_quoted(graph->job->out, out_string(&graph->label));
  out_printf(graph->job->out, "%s];\n", attributes);
  graph->label.length = 0;
}

static void emit_state(Graph *graph, uint32_t number) {
  const AutomatonState *state = &graph->automaton->states.items[number];
  out_printf(graph->job->out, "  s%u", number + 1);
  for (uint32_t i = 0; i < state->count && start_line(graph, i); i++) {
    uint64_t usage = graph->automaton->usages.items[state->usages[i]];
    out_text(&graph->label, !usage ? "empty" : i ? "or " : "");
    packet_emit_units(&graph->label, graph->packetizer, graph->model, usage, " + ");
  }
  end_label(graph, state->count, number ? "" : ", penwidth=2");
}

// One edge stands for all the transitions in a range that lead where the first does.
static void emit_edge(Graph *graph, const AutomatonTransition *first,
                      const AutomatonTransition *end) {
  uint32_t lines = 0;
  out_printf(graph->job->out, "  s%u -> s%u", first->from + 1, first->to + 1);
  for (const AutomatonTransition *transition = first; transition < end; transition++) {
    if (transition->to != first->to)
      continue;
    vec_each (const char *, name, graph->classes[transition->action]) {
      if (start_line(graph, lines++))
        out_text(&graph->label, *name);
    }
  }
  end_label(graph, lines, "");
}

// Draws what the classes of the chosen models can reach.
static void emit_reachable(Graph *graph) {
  Arena *arena = graph->job->arena;
  const Automaton *automaton = graph->automaton;
  const AutomatonTransition *transitions = automaton->transitions.items;
  uint32_t *starts = arena_array(arena, uint32_t, automaton->states.count + 1);
  vec_each (AutomatonTransition, transition, automaton->transitions) {
    starts[transition->from + 1]++;
  }
  for (uint32_t i = 0; i < automaton->states.count; i++)
    starts[i + 1] += starts[i];
  // By state: the last state, plus one, that has drawn an edge to it.
  uint32_t *reached_from = arena_array(arena, uint32_t, automaton->states.count);
  IndexVec queue = {0};
  vec_push(arena, &queue, 0);
  for (uint32_t done = 0; done < queue.count; done++) {
    uint32_t state = queue.items[done];
    emit_state(graph, state);
    for (uint32_t i = starts[state]; i < starts[state + 1]; i++) {
      uint32_t to = transitions[i].to;
      if (!graph->classes[transitions[i].action].count || reached_from[to] == state + 1)
        continue;
      if (to && !reached_from[to])
        vec_push(arena, &queue, to);
      reached_from[to] = state + 1;
      emit_edge(graph, &transitions[i], transitions + starts[state + 1]);
    }
  }
}

static void emit_graph(Job *job, const Packetizer *packetizer, const SchedModel *model) {
  Graph graph = {job, packetizer, model, packetizer_automaton(job->target, packetizer),
                 .label = {.arena = job->arena}};
  name_actions(&graph);
  out_text(job->out, "digraph ");
  emit_quoted(job->out,
              text_format(job->arena, "%s%s", target_record(job->target)->name, packetizer->name));
  out_text(job->out, " {\n"
                     "  rankdir=LR;\n"
                     "  node [shape=box, style=rounded, fontname=\"Helvetica\", fontsize=11];\n"
                     "  edge [fontname=\"Helvetica\", fontsize=10, color=gray45];\n");
  emit_reachable(&graph);
  out_text(job->out, "}\n");
}

static void run(Job *job) {
  const Packets *packets = target_packets(job->target);
  const Processor *processor = cpu_for_packets(job);
  if (processor) {
    const SchedModel *model = &target_processors(job->target)->models.items[processor->model];
    emit_graph(job, packetizer_of(packets, model), model);
    return;
  }
  if (!packets->packetizers.count)
    record_fatal(target_record(job->target), "no processor has itineraries, so none forms packets");
  vec_each (Packetizer, packetizer, packets->packetizers) {
    emit_graph(job, packetizer, NULL);
  }
}

const Generator dfa_dot_generator = {
    .name = "gen-dfa-dot",
    .help = "Draw the packet automaton for Graphviz",
    .run = run,
    .wants = RECORDS_ORDER,
    .options = (const Option[]){CPU_OPTION, {0}},
    .is_own = true,
};
