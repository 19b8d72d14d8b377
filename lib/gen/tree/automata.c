// -gen-automata: a DFA for each GenericAutomaton. A state of its NFA is a set of bits. A Transition
// adds its NewState to any state that has none of those bits, on the action that the automaton's
// SymbolFields give it. If the action A has Transitions with the NewStates 01 and 10, then
//
//   {00} --A--> {01, 10} --A--> {11}
//
// are the states of the DFA, and a third A is refused.
#include "tree.h"

#include "ctblgen/gen/automaton_tables.h"
#include "ctblgen/gen/stable_names.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

typedef struct Move {
  uint32_t action;
  uint64_t bits;
} Move;

typedef struct Generic {
  const Record *def;
  Vec(Move) moves; // Sorted by action.
} Generic;

static const Type *symbol_type(const Record *automaton, const Record *transition,
                               const char *name) {
  const Field *field = record_field(transition, name);
  if (!field)
    record_fatal(transition, "'%s' has no field '%s', which is among the SymbolFields of '%s'",
                 transition->name, name, automaton->name);
  TypeKind kind = field->type->kind;
  if (kind != TYPE_RECORD && kind != TYPE_INT && kind != TYPE_STRING)
    record_fatal(transition, "the symbol '%s' of '%s' must be a def, an int or a string", name,
                 transition->name);
  return field->type;
}

// The C++ for a transition's action.
static const char *action_of(const Job *job, StableNames *stable, const Record *automaton,
                             TextVec symbols, const Record *transition) {
  const Release *release = job->release;
  const char *start = release->automaton_action_calls_make_tuple ? "std::make_tuple("
                      : release->automaton_action_names_tuple    ? "std::tuple("
                                                                 : "{";
  Out text = {.arena = job->arena};
  out_text(&text, symbols.count > 1 ? start : "");
  bool first = true;
  vec_each (const char *const, name, symbols) {
    out_separator(&text, &first, ", ");
    TypeKind kind = symbol_type(automaton, transition, *name)->kind;
    if (kind == TYPE_RECORD)
      out_text(&text, stable_name(stable, record_def(transition, *name)->name));
    else if (kind == TYPE_STRING)
      out_printf(&text, "\"%s\"", record_text(transition, *name));
    else
      out_unsigned(&text, (uint32_t)record_int(transition, *name));
  }
  if (symbols.count > 1)
    out_char(&text, *start == '{' ? '}' : ')');
  return out_string(&text);
}

static void emit_action_type(const Job *job, const Record *automaton, TextVec symbols,
                             const Record *transition) {
  Out *out = job->out;
  out_printf(out, "// The type of an action in the %s automaton.\nusing %sAction = %s",
             automaton->name, automaton->name, symbols.count == 1 ? "" : "std::tuple<");
  bool first = true;
  vec_each (const char *const, name, symbols) {
    out_separator(out, &first, ", ");
    const char *given =
        record_optional_text(automaton, text_format(job->arena, "TypeOf_%s", *name));
    const Type *type = symbol_type(automaton, transition, *name);
    if (given && *given)
      out_text(out, given);
    else if (type->kind == TYPE_RECORD)
      type_emit(out, type);
    else
      out_text(out, type->kind == TYPE_INT ? "unsigned" : "std::string");
  }
  out_text(out, symbols.count == 1 ? ";\n\n" : ">;\n\n");
}

static bool move_precedes(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const Move *)a)->action < ((const Move *)b)->action;
}

static void leave(void *context, AutomatonBuilder *builder, uint64_t state) {
  const Generic *generic = context;
  vec_each (const Move, move, generic->moves)
    if (!(state & move->bits))
      automaton_reach(builder, move->action, state | move->bits, 1);
}

static void refuse(void *context, bool has_many_states, uint32_t *blame) {
  (void)blame;
  const Record *def = ((const Generic *)context)->def;
  record_error(def, "the automaton '%s' has more than %d %s", def->name,
               has_many_states ? MAX_AUTOMATON_STATES : MAX_AUTOMATON_STEPS,
               has_many_states ? "states" : "transitions");
}

static void emit_generic(const Job *job, StableNames *stable, const Record *def) {
  Arena *arena = job->arena;
  const char *class_name = record_text(def, "TransitionClass");
  RecordList transitions = records_derived(job->records, class_name);
  if (!transitions.count)
    record_fatal(def, "the automaton '%s' has no transitions: no def is of the class '%s'",
                 def->name, class_name);
  TextVec symbols = record_texts(arena, def, "SymbolFields");
  Generic generic = {def};
  Table numbers = {0};
  TextVec actions = {0};
  vec_push(arena, &actions, NULL);
  vec_each (const Record *const, transition, transitions) {
    const char *action = action_of(job, stable, def, symbols, *transition);
    uint32_t number = table_number(arena, &numbers, action, strlen(action)) + 1;
    if (number == actions.count)
      vec_push(arena, &actions, action);
    const Value *bits = record_bits(*transition, "NewState");
    vec_push(arena, &generic.moves,
             (Move){number, bits_width(bits) ? bits_word(bits, 0, NULL) : 0});
  }
  vec_sort(&generic.moves, move_precedes, NULL);

  out_printf(job->out, "#ifdef GET_%s_DECL\n", def->name);
  emit_action_type(job, def, symbols, vec_last(transitions));
  AutomatonRules rules = {actions.count - 1, leave, refuse, &generic};
  emit_automaton_tables(job, automaton_build(arena, &rules), def->name,
                        text_format(arena, "%sAction", def->name), actions.items);
  out_printf(job->out, "#endif  // GET_%s_DECL\n", def->name);
}

static void run(Job *job) {
  StableNames stable = {.arena = job->arena, .enabled = job->stable};
  RecordList defs = tree_defs(job, "GenericAutomaton");
  vec_each (const Record *const, def, defs)
    emit_generic(job, &stable, *def);
}

const Generator automata_generator = {
    .name = "gen-automata",
    .help = "Generate generic automata",
    .run = run,
    .needs = RECORDS_TYPES,
    .verified = BETWEEN(18, 22),
};
