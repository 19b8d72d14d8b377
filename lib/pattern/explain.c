// Says why a pattern's types conflict or stay open. Inference keeps no record of its reasons, so a
// pattern that fails is run once more with a trace.
#include "infer.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"

static uint32_t result_of(Slot slot) {
  return slot.node ? (uint32_t)(slot.types - slot.node->types) : 0;
}

static TraceEvent event_for(TypeOperation operation, Slot a, Slot b, const Cause *cause) {
  return (TraceEvent){.cause = *cause,
                      .operation = operation,
                      .imposed = *b.types,
                      .result = result_of(a),
                      .previous = a.node ? a.node->history : 0,
                      .source = b.node ? b.node->history : 0,
                      .source_result = result_of(b)};
}

void trace_narrowing(Work *work, TypeOperation operation, Slot a, Slot b, const TypeSet *after,
                     const Cause *cause) {
  if (!a.node || after == *a.types)
    return;
  TraceEvent event = event_for(operation, a, b, cause);
  event.after = after;
  vec_push(work->scratch, &work->trace, event);
  a.node->history = work->trace.count;
}

void trace_known_types(Work *work, PatternNode *node, const Cause *cause) {
  for (uint32_t i = 0; i < node->type_count; i++) {
    const TypeSet *known = node->types[i];
    node->types[i] = NULL;
    trace_narrowing(work, TYPES_INTERSECT, slot_of(node, i), (Slot){&known, NULL}, known, cause);
    node->types[i] = known;
  }
}

// How many types, causes or classes a message lists.
enum { MOST_LISTED = 6 };

static const char *type_name(const Work *work, uint32_t type) {
  const ValueType *info = &work->context->types->items[type];
  return info->record ? info->record->name : "?";
}

static void emit_choices(const Work *work, Out *out, const TypeChoices *choices) {
  if (!choices->count)
    out_text(out, "no type");
  uint32_t shown = 0;
  bitset_each (type, choices->bits, TYPE_WORDS) {
    if (shown == MOST_LISTED && choices->count > MOST_LISTED + 1) {
      out_printf(out, " or %u more", choices->count - shown);
      break;
    }
    if (shown++)
      out_text(out, shown == choices->count ? " or " : ", ");
    out_text(out, type_name(work, type));
  }
}

// "i32", "i32 or i64", or "i64 (i32 in mode RV32)".
static const char *types_text(const Work *work, const TypeSet *set) {
  if (!set)
    return "any legal type";
  set = set->meaning ? set->meaning : set;
  Out out = {.arena = work->scratch};
  bool has_default = set->items[0].mode == DEFAULT_MODE;
  for (uint32_t i = 0; i < set->count; i++) {
    if (i)
      out_text(&out, i == 1 && has_default ? " (" : "; ");
    emit_choices(work, &out, &set->items[i]);
    if (set->items[i].mode != DEFAULT_MODE)
      out_printf(&out, " in mode %s", work->context->modes->items[set->items[i].mode].name);
  }
  if (has_default && set->count > 1)
    out_char(&out, ')');
  return out_string(&out);
}

static const char *leaf_noun(const PatternSymbol *symbol) {
  switch (symbol->kind) {
  case SYMBOL_REGISTER:
    return "register";
  case SYMBOL_REGISTER_CLASS:
  case SYMBOL_CLASS_BY_MODE:
  case SYMBOL_POINTER_CLASS:
    return "register class";
  case SYMBOL_COMPLEX:
    return "ComplexPattern";
  case SYMBOL_VALUE_TYPE:
    return "type";
  default:
    return "operand";
  }
}

static const Operand *operand_of(const Cause *cause) {
  return &cause->symbol->form->instruction->operands->items[cause->index];
}

// Names a cause, to follow "because of".
static const char *cause_text(const Work *work, const Cause *cause) {
  Arena *arena = work->scratch;
  const PatternSymbol *symbol = cause->symbol;
  const char *name = symbol ? symbol_def(symbol)->name : "";
  switch (cause->kind) {
  case CAUSE_LEAF:
    return text_format(arena, "the %s '%s'", leaf_noun(symbol), name);
  case CAUSE_CONSTANT:
    return "a constant";
  case CAUSE_CAST:
    return text_format(arena, "the cast to %s", name);
  case CAUSE_RULE:
    return text_format(arena, "%s in the profile of '%s'",
                       type_rule_class(symbol->node->rules[cause->index].kind), name);
  case CAUSE_OPERAND:
    return text_format(arena, "the operand '%s:$%s' of '%s'", operand_of(cause)->record->name,
                       operand_of(cause)->name, name);
  case CAUSE_DEFS:
    return text_format(arena, "'%s' in the Defs of '%s'",
                       symbol->form->instruction->implicit_defs.items[0]->name, name);
  case CAUSE_INTRINSIC:
    return cause->index < symbol->result_count
               ? text_format(arena, "result %u of '%s'", cause->index + 1, name)
               : text_format(arena, "parameter %u of '%s'", cause->index - symbol->result_count + 1,
                             name);
  case CAUSE_FRAGMENT:
    return text_format(arena, "the fragment '%s'", name);
  case CAUSE_NAME:
    return "another use of its name";
  case CAUSE_ROOTS:
    return "the other side of the pattern";
  case CAUSE_INSERTION:
    return "INSERT_SUBREG";
  default:
    return "an arbitrary choice among the types of its register class";
  }
}

static const char *const family_texts[] = {[TYPES_KEEP_INTEGER] = "an integer type",
                                           [TYPES_KEEP_FLOAT] = "a floating-point type",
                                           [TYPES_KEEP_VECTOR] = "a vector type",
                                           [TYPES_KEEP_LOWEST] = "one type"};

static const char *const relation_texts[] = {[TYPES_INTERSECT] = "have the type of",
                                             [TYPES_NARROWER] = "be narrower than",
                                             [TYPES_NAMES_NARROWER] = "be narrower than",
                                             [TYPES_ELEMENT] = "be the element type of",
                                             [TYPES_SUBVECTOR] =
                                                 "be a shorter vector of the same elements as",
                                             [TYPES_SAME_LANE_COUNT] = "have as many elements as",
                                             [TYPES_SAME_SIZE] = "have the same size as"};

// What an event asks for.
static const char *demand_text(const Work *work, const TraceEvent *event) {
  return type_operation_takes_one_set(event->operation) ? family_texts[event->operation]
                                                        : types_text(work, event->imposed);
}

// Whether the event only passed on the types of another node.
static bool is_relay(const TraceEvent *event) {
  return event->operation == TYPES_INTERSECT && event->source;
}

typedef Vec(TraceEvent *) EventVec;

// Lists the events that led to the types of a result, each after those that it builds on.
static void gather(Work *work, uint32_t history, uint32_t result, EventVec *events) {
  while (history && work->trace.items[history - 1].result != result)
    history = work->trace.items[history - 1].previous;
  TraceEvent *event = history ? &work->trace.items[history - 1] : NULL;
  if (!event || event->is_explained)
    return;
  event->is_explained = true;
  if (event->operation != TYPES_INTERSECT || !type_sets_agree(event->imposed, event->after))
    gather(work, event->previous, result, events);
  gather(work, event->source, event->source_result, events);
  vec_push(work->scratch, events, event);
}

// " because of A and B", or "" if there is no event to name.
static const char *reasons_text(Work *work, EventVec events) {
  TextVec reasons = {0};
  vec_each (TraceEvent *, event, events) {
    const char *reason = cause_text(work, &(*event)->cause);
    bool is_new = !is_relay(*event);
    vec_each (const char *, earlier, reasons)
      is_new &= !text_equal(*earlier, reason);
    if (is_new)
      vec_push(work->scratch, &reasons, reason);
  }
  // The latest narrowings say the most.
  Out out = {.arena = work->scratch};
  uint32_t first = reasons.count > 2 ? reasons.count - 2 : 0;
  for (uint32_t i = first; i < reasons.count; i++)
    out_printf(&out, "%s%s", i == first ? " because of " : " and ", reasons.items[i]);
  return out_string(&out);
}

static const char *position_text(const Work *work, const SdNode *node, uint32_t position) {
  if (position >= node->result_count)
    return text_format(work->scratch, "operand %u", position - node->result_count + 1);
  return node->result_count == 1 ? "the result"
                                 : text_format(work->scratch, "result %u", position + 1);
}

// The notes of one error. Each is given once.
typedef struct Notes {
  Work *work;
  Table given;
} Notes;

static void add_note(Notes *notes, const Record *place, const char *text) {
  bool is_new = false;
  table_insert_text(notes->work->scratch, &notes->given, text, &is_new);
  if (is_new && notes->given.entries.count <= 2 * MOST_LISTED)
    diag_note(record_loc(place), "%s", text);
}

static void note_rule(Notes *notes, const TraceEvent *event) {
  const Work *work = notes->work;
  const SdNode *node = event->cause.symbol->node;
  const TypeRule *rule = &node->rules[event->cause.index];
  const char *demand = NULL;
  if (rule->kind == RULE_ELEMENT_IS_TYPE)
    demand = text_format(work->scratch, "be a vector of %s",
                         types_text(work, event->cause.symbol->rule_types[event->cause.index]));
  else if (!type_rule_is_relation(rule->kind))
    demand = text_format(work->scratch, "be %s", demand_text(work, event));
  else
    demand = text_format(work->scratch, "%s %s", relation_texts[event->operation],
                         position_text(work, node, rule->other));
  add_note(notes, profile_place(node),
           text_format(work->scratch, "%s of '%s' must %s (%s)",
                       position_text(work, node, rule->position), node->record->name, demand,
                       type_rule_class(rule->kind)));
}

static void note_event(Notes *notes, const TraceEvent *event) {
  const Work *work = notes->work;
  const Cause *cause = &event->cause;
  if (cause->kind == CAUSE_RULE) {
    note_rule(notes, event);
    return;
  }
  // The others are in the pattern itself.
  if (!cause->symbol || is_relay(event) || cause->kind == CAUSE_CAST ||
      cause->symbol->kind == SYMBOL_VALUE_TYPE)
    return;
  const char *types = demand_text(work, event);
  if (symbol_def(cause->symbol) != work->record)
    add_note(notes, symbol_def(cause->symbol),
             text_format(work->scratch, "%s allows %s", cause_text(work, cause), types));
  if (cause->kind == CAUSE_OPERAND)
    add_note(notes, cause->part->record,
             text_format(work->scratch, "%s allows %s",
                         cause_text(work, &(Cause){CAUSE_LEAF, .symbol = cause->part}), types));
}

// One side of a conflict.
typedef struct Party {
  const char *name;    // The node.
  const char *types;   // What it may be.
  const char *reasons; // From `reasons_text`.
  EventVec events;
} Party;

static Party party_of(Work *work, Slot slot) {
  Party party = {.types = types_text(work, *slot.types)};
  if (!slot.node) {
    party.name = party.types;
    party.reasons = "";
    return party;
  }
  party.name = text_format(work->scratch, "'%s'", tree_text(work->scratch, slot.node));
  if (slot.node->type_count > 1)
    party.name = text_format(work->scratch, "result %u of %s", result_of(slot) + 1, party.name);
  vec_each (TraceEvent, event, work->trace)
    event->is_explained = false;
  gather(work, slot.node->history, result_of(slot), &party.events);
  party.reasons = reasons_text(work, party.events);
  return party;
}

static const char *party_text(const Work *work, const Party *party) {
  if (party->name == party->types)
    return party->name;
  return text_format(work->scratch, "%s (%s%s)", party->name, party->types, party->reasons);
}

static const char *link_text(const Work *work, Slot a, const Cause *cause) {
  if (cause->kind == CAUSE_NAME && a.node->name)
    return text_format(work->scratch, "every $%s has one type", a.node->name);
  if (cause->kind == CAUSE_ROOTS)
    return "a pattern has the type of its result";
  return text_format(work->scratch, "'%s' gives them one type", cause->symbol->record->name);
}

static void report_conflict(Work *work, const TraceEvent *last, Slot a, Slot b, const Party *own,
                            const Party *other) {
  const char *cause = cause_text(work, &last->cause);
  const TypeSet *demanded = *b.types ? (*b.types)->expanded : NULL;
  if (type_operation_changes_both(last->operation))
    record_error(work->record, "type conflict: '%s' needs %s to %s %s",
                 last->cause.symbol->record->name, party_text(work, own),
                 relation_texts[last->operation], party_text(work, other));
  else if (type_set_is_impossible(*a.types))
    record_error(work->record, "%s can have no type%s", own->name, own->reasons);
  else if ((!*a.types && type_operation_takes_one_set(last->operation)) ||
           type_set_is_impossible(demanded))
    record_error(work->record, "%s must be %s because of %s, but no register class holds one",
                 own->name, demand_text(work, last), cause);
  else if (!b.node)
    record_error(work->record, "type conflict: %s is %s%s, but must be %s because of %s", own->name,
                 own->types, own->reasons, demand_text(work, last), cause);
  else if (last->cause.kind == CAUSE_FRAGMENT)
    record_error(work->record, "type conflict: %s is %s%s, but must be %s%s", other->name,
                 own->types, own->reasons, other->types, other->reasons);
  else
    record_error(work->record, "type conflict: %s is %s%s, but %s is %s%s, and %s", own->name,
                 own->types, own->reasons, other->name, other->types, other->reasons,
                 link_text(work, a, &last->cause));
}

// Runs the work again with a trace. That run meets the same error, reports it and stops.
static void trace_again(const Work *work) {
  for (Tracing depth = TRACING_INTO_FRAGMENTS; !work->tracing && depth <= TRACING_EXACTLY;
       depth++) {
    Work again = *work;
    again.tracing = depth;
    again.node_count = 0;
    again.job(&again);
  }
}

_Noreturn void explain_conflict(Work *work, TypeOperation operation, Slot a, Slot b,
                                const Cause *cause) {
  trace_again(work);
  TraceEvent last = event_for(operation, a, b, cause);
  Party own = party_of(work, a);
  Party other = party_of(work, b);
  report_conflict(work, &last, a, b, &own, &other);
  Notes notes = {.work = work};

  vec_each (TraceEvent *, event, own.events)
    note_event(&notes, *event);
  vec_each (TraceEvent *, event, other.events)
    note_event(&notes, *event);
  note_event(&notes, &last);
  diag_stop();
}

static bool class_holds(const RegisterClass *rc, uint32_t type) {
  vec_each (const ModeTypes *const, listed, rc->types) {
    vec_each (const ModeType, choice, **listed) {
      if (choice->type == type)
        return true;
    }
  }
  return false;
}

// A class that holds the type: the node's own, or else the largest. NULL if there is none.
static const RegisterClass *class_for(const Work *work, const PatternNode *node, uint32_t type) {
  const RegisterClass *best = NULL;
  vec_each (const RegisterClass, rc, *work->context->register_classes) {
    if (!class_holds(rc, type))
      continue;
    if (rc->def == node->symbol->record)
      return rc;
    if (!best || rc->count > best->count)
      best = rc;
  }
  return best;
}

// Notes which register classes make the candidates legal.
static void note_classes(const Work *work, const PatternNode *node, const TypeChoices *open) {
  Map by_class = {0};
  bitset_each (type, open->bits, TYPE_WORDS) {
    const RegisterClass *rc = class_for(work, node, type);
    if (!rc)
      continue;
    MapValue *value = &map_insert(work->scratch, &by_class, rc->id, NULL)->value;
    if (!value->pointer)
      value->pointer = arena_new(work->scratch, TypeChoices);
    TypeChoices *held = value->pointer;
    bitset_add(held->bits, type);
    held->count++;
  }
  for (uint32_t i = 0; i < MIN(by_class.entries.count, MOST_LISTED); i++) {
    const MapEntry *entry = &by_class.entries.items[i];
    const RegisterClass *rc = &work->context->register_classes->items[entry->key];
    Out types = {.arena = work->scratch};
    emit_choices(work, &types, entry->value.pointer);
    diag_note(record_loc(rc->def), "the register class '%s' makes %s legal", rc->name,
              out_string(&types));
  }
}

_Noreturn void explain_ambiguity(Work *work, const PatternNode *node) {
  trace_again(work);
  uint32_t result = 0;
  while (!node->types[result] || node->types[result]->is_decided)
    result++;
  const TypeChoices *open = node->types[result]->items;
  while (open->count < 2)
    open++;

  const char *text = tree_text(work->scratch, node);
  const char *types = types_text(work, node->types[result]);
  if (node->type_count == 1)
    record_error(work->record,
                 "the type of '%s' is ambiguous: it may be %s; choose with a cast, "
                 "such as (%s %s)",
                 text, types, type_name(work, open->first), text);
  else
    record_error(work->record,
                 "the type of result %u of '%s' is ambiguous: it may be %s; fix it "
                 "in the node's profile%s",
                 result + 1, text, types,
                 work->context->release->has_list_casts ? ", or cast all results: ([i32, ...] node)"
                                                        : "");
  note_classes(work, node, open);
  diag_stop();
}

_Noreturn void explain_operand_count(Work *work, const PatternNode *node, uint32_t wanted) {
  const PatternSymbol *symbol = node->symbol;
  const Record *def = symbol_def(symbol);
  uint32_t given = node->child_count - (symbol->intrinsic != NULL);
  record_error(work->record, "'%s' takes %u operand%s, but is given %u", def->name, wanted,
               wanted == 1 ? "" : "s", given);
  if (symbol->kind == SYMBOL_INSTRUCTION)
    diag_note(record_loc(def), "its operands are %s",
              value_to_text(work->scratch, &symbol->form->instruction->operands->ins->value));
  else
    diag_note(record_loc(def), "'%s' is defined here", def->name);
  diag_stop();
}

_Noreturn void explain_unknown_name(Work *work, const char *name, const Forest *source) {
  Spelling spelling = {.word = name};
  Out known = {.arena = work->scratch};
  bool first = true;
  vec_each (const Name, candidate, source->names) {
    spelling_offer(&spelling, candidate->text);
    out_separator(&known, &first, ", ");
    out_printf(&known, "$%s", candidate->text);
  }
  work_fatal(work, "the result uses $%s, but the pattern names %s%s%s", name,
             first ? "nothing" : "only ", out_string(&known),
             spelling_hint(work->scratch, &spelling));
}
