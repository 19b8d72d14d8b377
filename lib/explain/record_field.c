// -explain-record=NAME.FIELD: where a field got its value.
//
//   class R<bits<3> op> { bits<8> Inst = 0; let Inst{2-0} = op; }
//   def ADD : R<5>;
//
// ADD.Inst has two parts. Bits 7-3 keep the value of the declaration. Bits 2-0 were set by the
// `let`, which overrode the declaration. That `let` mentions `op`, so the answer goes on to the
// argument that `def ADD` wrote for `op`, and would go on from there if the argument mentioned
// more.
#include "ctblgen/explain/record.h"

#include "ctblgen/explain/wording.h"
#include "ctblgen/support/map.h"
#include "ctblgen/support/text.h"

// How far names are followed back. In JSON, each level nests an array and an object.
enum { MOST_LEVELS = JSON_MOST_DEPTH / 2 - 5 };

typedef struct Query {
  Answer *answer;
  const History *history;
  Table followed; // The names whose sources have been shown for this part, with their frames.
  uint32_t level; // How many sources lead to the current one.
} Query;

// What gave a name its value.
typedef struct Source {
  const char *kind; // For JSON.
  const char *name;
  const Value *value;
  const char *role;           // For text: how the quote relates to the name.
  Quote quote;                // The expression, if there is one.
  const Statement *statement; // What the expression is part of,
  const Frame *frame;         // and the frame in which it was evaluated.
} Source;

static bool sets_bit(const TracedSetting *setting, uint32_t bit) {
  vec_each (const uint32_t, set, setting->bits)
    if (*set == bit)
      return true;
  return !setting->bits.count;
}

static Source parameter_source(const Query *query, const Frame *frame, Source source,
                               const TracedVariable *parameter) {
  const Trace *trace = query->history->trace;
  uint32_t index = (uint32_t)((const Variable *)parameter->value)->index;
  if (!index) {
    // A class's NAME is that of the def, and a multiclass's is that of the defm.
    source.kind = "name";
    source.role = "the name";
    if (frame->caller && frame->caller->statement->kind == STATEMENT_DEFM && !frame->arguments) {
      source.frame = frame->caller;
      source.statement = frame->caller->statement;
      source.quote = quote_subject(trace, source.statement);
    }
    return source;
  }
  source.quote = quote_argument(trace, frame->base, index - 1);
  if (!source.quote.loc) {
    source.kind = "default";
    source.role = "by default";
    source.quote = quote_after_equals(trace, parameter->loc);
    return source;
  }
  source.kind = "argument";
  source.role = "given as";
  source.statement = frame->base->user;
  source.frame = frame->caller;
  return source;
}

static Source variable_source(const Query *query, const Frame *frame,
                              const TracedVariable *variable) {
  const History *history = query->history;
  if (variable->kind == VARIABLE_OPERATOR || variable->kind == VARIABLE_TYPE)
    return (Source){0};
  bool is_loop = variable->kind == VARIABLE_LOOP;
  Source source = {is_loop ? "loop" : "defvar",
                   variable->name,
                   is_loop ? history_loop_value(history, frame, variable->statement)
                           : history_evaluate(history, frame, variable->value),
                   is_loop ? "an item of" : "defined as",
                   .statement = variable->statement,
                   .frame = frame};
  if (variable->kind == VARIABLE_PARAMETER)
    return parameter_source(query, frame, source, variable);
  source.quote = quote_after_equals(history->trace, variable->loc);
  if (variable->statement->kind == STATEMENT_DEFSET)
    source.quote.text.end = source.quote.text.start;
  return source;
}

// Another field of the same def. One that was set in pieces is a question of its own.
static Source field_source(const Query *query, const char *name) {
  const History *history = query->history;
  Source source = {"field", name, record_find(history->def, name), "a field"};
  AppliedSettingVec settings = history_settings(history, name);
  if (!source.value || vec_last(settings).setting->bits.count || vec_last(settings).setting->mode)
    return source;
  const TracedSetting *last = vec_last(settings).setting;
  source.role = last->value ? "a field, set to" : "a field, declared";
  source.quote = last->value ? quote_after_equals(history->trace, last->loc) : (Quote){last->loc};
  source.statement = last->statement;
  source.frame = vec_last(settings).frame;
  return source;
}

// A field of another def.
static Source member_source(const Query *query, const Frame *frame, const Mention *mention) {
  const Record *owner = value_record(history_evaluate(query->history, frame, mention->value));
  if (!owner)
    return (Source){0};
  return (Source){"member", text_format(query->answer->arena, "%s.%s", owner->name, mention->name),
                  record_find(owner, mention->name)};
}

// The `value` of the result is NULL if the mention has nothing to tell.
static Source find_source(const Query *query, const Frame *frame, const Mention *mention) {
  switch (mention->kind) {
  case MENTION_VARIABLE:
    // A named argument mentions the parameter of another class.
    if (scan_next(scan_next(trace_text(query->history->trace, mention->loc)).end).kind == '=')
      return (Source){0};
    return variable_source(query, frame, mention->variable);
  case MENTION_FIELD:
    return field_source(query, mention->name);
  case MENTION_MEMBER:
    return member_source(query, frame, mention);
  default:
    return (Source){0};
  }
}

// Names a statement, and the multiclass that it is in, since `defm ""` alone would not tell much.
static const char *where(const Query *query, const Statement *statement) {
  Arena *arena = query->answer->arena;
  const char *text = statement_wording(arena, query->history->trace, statement);
  const Statement *around = statement->parent;
  while (around && around->kind != STATEMENT_MULTICLASS)
    around = around->parent;
  return around ? text_format(arena, "%s of multiclass %s", text, around->template->name->text)
                : text;
}

static void explain_sources(Query *query, const Frame *frame, const Statement *statement,
                            Quote quote);

static void explain_source(Query *query, const Source *source) {
  Answer *answer = query->answer;
  Arena *arena = answer->arena;
  const char *text = excerpt_wording(arena, source->quote.text);
  answer_object(answer, NULL);
  answer_say(answer, "%*s", 4 + 2 * (int)query->level, "");
  answer_text(answer, "kind", NULL, source->kind);
  answer_text(answer, "name", "%s", source->name);
  answer_short_text(answer, "value", " = %s", value_wording(arena, source->value));
  if (source->role)
    answer_say(answer, ", %s", source->role);
  if (*text)
    answer_short_text(answer, "text", " `%s`", text);
  if (source->quote.loc) {
    const Statement *statement = source->statement;
    bool is_own = statement->kind == STATEMENT_FOREACH || statement->kind == STATEMENT_DEFVAR ||
                  statement->kind == STATEMENT_LET;
    answer_short_text(answer, "in", is_own ? NULL : " in %s", where(query, statement));
    answer_place(answer, "place", " (%s)", source->quote.loc);
  }
  answer_say(answer, "\n");
  query->level++;
  explain_sources(query, source->frame, source->statement, source->quote);
  query->level--;
  answer_close(answer);
}

// Explains each name in an expression, unless this part has done so already.
static void explain_sources(Query *query, const Frame *frame, const Statement *statement,
                            Quote quote) {
  Arena *arena = query->answer->arena;
  MentionVec mentions = trace_mentions(query->history->trace);
  uint32_t length = query->level < MOST_LEVELS ? (uint32_t)(quote.text.end - quote.text.start) : 0;
  answer_list(query->answer, "sources");
  for (uint32_t i = length ? statement->first_mention : 0; length && i < statement->end_mention;
       i++) {
    const Mention *mention = &mentions.items[i];
    Source source =
        mention->loc - quote.loc < length ? find_source(query, frame, mention) : (Source){0};
    if (!source.value)
      continue;
    bool is_new;
    table_insert_text(
        arena, &query->followed,
        text_format(arena, "%s %u %zx", source.name, source.quote.loc, (size_t)source.frame),
        &is_new);
    if (is_new)
      explain_source(query, &source);
  }
  answer_close(query->answer);
}

// Writes the members of the object for a declaration or a `let`, and returns its expression.
static Quote explain_setting(const Query *query, const AppliedSetting *applied, bool shows_value) {
  Answer *answer = query->answer;
  Arena *arena = answer->arena;
  const Trace *trace = query->history->trace;
  const TracedSetting *setting = applied->setting;
  Quote name = quote_at(trace, setting->loc, "="), value = quote_after_equals(trace, setting->loc);
  Excerpt whole = {name.text.start, value.loc ? value.text.end : name.text.end};
  const char *lead = setting->declared ? type_wording(arena, setting->declared)
                     : setting->mode   ? text_format(arena, "let %s", setting->mode)
                                       : "let";
  answer_short_text(answer, "text", "`%s`",
                    text_format(arena, "%s %s", lead, excerpt_wording(arena, whole)));
  bool is_outside = setting->statement->kind == STATEMENT_LET;
  answer_flag(answer, "is_outer_let", NULL, is_outside);
  answer_short_text(answer, "in", is_outside ? " around %s" : " in %s",
                    where(query, applied->frame->statement));
  answer_place(answer, "place", " (%s)", setting->loc);
  const Value *given =
      setting->value ? history_evaluate(query->history, applied->frame, setting->value) : NULL;
  answer_short_text(answer, "value",
                    shows_value && given != setting->value ? ", which gave %s" : NULL,
                    given ? value_wording(arena, given) : NULL);
  return value;
}

static void explain_overridden(const Query *query, const AppliedSetting *applied) {
  Answer *answer = query->answer;
  answer_object(answer, NULL);
  answer_say(answer, "  overrides ");
  explain_setting(query, applied, true);
  answer_say(answer, "\n");
  answer_close(answer);
}

static void explain_winner(Query *query, const char *key, const char *verb,
                           const AppliedSetting *winner) {
  Answer *answer = query->answer;
  answer_object(answer, key);
  answer_say(answer, "  %s ", verb);
  Quote quote = explain_setting(query, winner, false);
  answer_say(answer, "\n");
  explain_sources(query, winner->frame, winner->setting->statement, quote);
  answer_close(answer);
}

// Explains the bits from `high` to `low`, or a field that is not bits, which `winner` set last.
static void explain_part(Query *query, AppliedSettingVec settings, const AppliedSetting *winner,
                         uint32_t high, uint32_t low) {
  Answer *answer = query->answer;
  query->followed = (Table){0};
  explain_winner(query, "set_by", winner->setting->value ? "set by" : "left unset by", winner);
  answer_list(answer, "adds_to");
  while (winner->setting->mode)
    explain_winner(query, NULL, "adds to", --winner);
  answer_close(answer);
  answer_list(answer, "overrides");
  for (const AppliedSetting *earlier = winner; earlier > settings.items;) {
    const TracedSetting *setting = (--earlier)->setting;
    uint32_t bit = low;
    while (bit <= high && !sets_bit(setting, bit))
      bit++;
    // A `let` around a multiclass applies again at each defm inside it.
    if (setting->value && bit <= high && setting != earlier[1].setting)
      explain_overridden(query, earlier);
  }
  answer_close(answer);
}

// The setting that each bit has its value from.
static const AppliedSetting **find_winners(Arena *arena, AppliedSettingVec settings,
                                           uint32_t width) {
  const AppliedSetting **winners = arena_array(arena, const AppliedSetting *, width);
  vec_each (const AppliedSetting, applied, settings) {
    IndexVec bits = applied->setting->bits;
    for (uint32_t i = 0; i < (bits.count ? bits.count : width); i++)
      winners[bits.count ? MIN(bits.items[i], width - 1) : i] = applied;
  }
  return winners;
}

void explain_field(Answer *answer, const History *history, const Field *field) {
  Arena *arena = answer->arena;
  Query query = {answer, history};
  const Value *value = record_find(history->def, field->name);
  AppliedSettingVec settings = history_settings(history, field->name);
  answer_text(answer, "record", "%s", history->def->name);
  answer_text(answer, "field", ".%s", field->name);
  answer_text(answer, "value", " = %s\n", value_wording(arena, value));
  answer_text(answer, "type", "  %s", type_wording(arena, field->type));
  answer_text(answer, "declared_in", ", declared in %s",
              where(&query, settings.items->setting->statement));
  answer_place(answer, "place", " (%s)\n", settings.items->setting->loc);

  bool is_bits = value->kind == VALUE_BITS && bits_width(value);
  uint32_t width = is_bits ? bits_width(value) : 1;
  const AppliedSetting **winners = find_winners(arena, settings, width);
  answer_list(answer, "parts");
  for (uint32_t end = width, low; end; end = low) {
    uint32_t high = end - 1;
    for (low = high; low && winners[low - 1] == winners[high];)
      low--;
    bool is_whole = high - low + 1 == width;
    answer_object(answer, NULL);
    if (is_bits) {
      if (!is_whole)
        answer_say(answer, "\n%s", field->name);
      answer_number(answer, "high", is_whole ? NULL : "{%s", high);
      answer_number(answer, "low", is_whole || high == low ? NULL : "-%s", low);
      answer_text(answer, "value", is_whole ? NULL : "} = %s\n",
                  bits_wording(arena, value, high, low));
    }
    explain_part(&query, settings, winners[high], high, low);
    answer_close(answer);
  }
  answer_close(answer);
}
