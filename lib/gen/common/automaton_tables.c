#include "ctblgen/gen/automaton_tables.h"

#include "ctblgen/gen/row.h"
#include "ctblgen/gen/sequences.h"
#include "ctblgen/support/template.h"

typedef struct Printer {
  const Job *job;
  const Automaton *automaton;
  const Digits *usages;       // In decimal.
  const char *const *actions; // How each is written, or NULL for its number.
} Printer;

// Ends each sequence of steps. No real step has this value.
static const uint32_t end_of_steps = UINT32_MAX;

static void emit_step(Out *out, const void *element, const void *context) {
  const Printer *printer = context;
  uint32_t number = *(const uint32_t *)element;
  if (number == end_of_steps || !printer->automaton->steps.count) {
    out_text(out,
             printer->job->release->automaton_terminator_has_suffix ? "{0ULL, 0ULL}" : "{0, 0}");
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
  uint32_t count = automaton->states.count + 1;
  Digits *numbers = arena_raw(printer->job->arena, count * sizeof *numbers);
  for (uint32_t i = 0; i < count; i++)
    numbers[i] = digits_of(i);
  vec_each (AutomatonTransition, transition, automaton->transitions) {
    char *at = PUT_LITERAL(row_begin(printer->job->out), "  {");
    at = PUT_LITERAL(put_digits(at, &numbers[transition->from + 1]), ", ");
    if (printer->actions) {
      row_end(printer->job->out, at);
      out_text(printer->job->out, printer->actions[transition->action]);
      at = row_begin(printer->job->out);
    } else {
      at = put_number(at, transition->action);
    }
    at = PUT_LITERAL(at, ", ");
    at = PUT_LITERAL(put_digits(at, &numbers[transition->to + 1]), ", ");
    at = put_number(at, sequences_offset(steps, *handles++));
    row_end(printer->job->out, PUT_LITERAL(at, "},\n"));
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
    "  @Action@ Action;       // The input symbol that causes this transition.\n"
    "  unsigned ToDfaState;   // The transitioned-to DFA state.\n"
    "  unsigned InfoIdx;      // Start index into @Name@TransitionInfo.\n"
    "};\n"
    "\n"
    "// A table of DFA transitions, ordered by {FromDfaState, Action}.\n"
    "// The initial state is 1, not zero.\n"
    "const std::array<@Name@Transition, @Transitions@> @Name@Transitions = {{\n";

void emit_automaton_tables(const Job *job, const Automaton *automaton, const char *name,
                           const char *action_type, const char *const *actions) {
  Arena *arena = job->arena;
  SequenceTable steps = {arena, sizeof end_of_steps, .terminator = &end_of_steps};
  const uint32_t *handles = add_sequences(arena, &steps, automaton);
  sequences_lay_out(&steps);
  Digits *usages = arena_raw(arena, automaton->usages.count * sizeof *usages);
  for (uint32_t i = 0; i < automaton->usages.count; i++)
    usages[i] = digits_of(automaton->usages.items[i]);
  Printer printer = {job, automaton, usages, actions};

  Template template = {.out = job->out, .arena = arena};
  uint32_t count = automaton->transitions.count;
  template_set(&template, "Name", name);
  template_set(&template, "Action", action_type);
  template_set_number(&template, "Usages", count ? automaton->usages.count : 0);
  template_set_number(&template, "Assignments", automaton->assignment_count);
  template_set_number(&template, "States", automaton->states.count);
  template_set_number(&template, "Transitions", count);
  template_set_number(&template, "Steps", steps.size);
  template_emit(&template, steps_head);
  sequences_emit(job->out, job, &steps, emit_step, &printer);
  template_emit(&template, transitions_head);
  emit_transitions(&printer, &steps, handles);
  out_text(job->out, "\n}};\n\n");
}
