// textDocument/documentSymbol and workspace/symbol.
#include "outline.h"
#include "subject.h"
#include "text_requests.h"

#include "ctblgen/explain/history.h"
#include "ctblgen/explain/wording.h"
#include "ctblgen/support/text.h"
#include <strings.h>

enum { MOST_WORKSPACE_SYMBOLS = 200 };

// The protocol's SymbolKind.
enum {
  KIND_MODULE = 2,
  KIND_CLASS = 5,
  KIND_FIELD = 8,
  KIND_VARIABLE = 13,
  KIND_CONSTANT = 14,
  KIND_ARRAY = 18,
  KIND_OBJECT = 19,
  KIND_TYPE_PARAMETER = 26,
};

// Zero for a block, whose symbols are listed as if they stood outside it.
static const int item_kinds[ITEM_PARAMETER + 1] = {
    [ITEM_CLASS] = KIND_CLASS,     [ITEM_MULTICLASS] = KIND_MODULE,
    [ITEM_DEF] = KIND_CONSTANT,    [ITEM_DEFM] = KIND_OBJECT,
    [ITEM_DEFSET] = KIND_ARRAY,    [ITEM_DEFTYPE] = KIND_TYPE_PARAMETER,
    [ITEM_DEFVAR] = KIND_VARIABLE, [ITEM_FIELD] = KIND_FIELD,
};

typedef struct Lister {
  const Editor *editor;
  Arena *arena;
  const Document *document;
  Lines lines;
  JsonWriter *json;
} Lister;

static void put_range(const Lister *lister, const char *key, Excerpt excerpt) {
  const char *text = lister->lines.text;
  lines_put_range(&lister->lines, lister->json, key, (uint32_t)(excerpt.start - text),
                  (uint32_t)(excerpt.end - text));
}

static void put_children(const Lister *lister, const OutlineItem *parent, const char *container);

static void put_item(const Lister *lister, const OutlineItem *item, const char *container) {
  JsonWriter *json = lister->json;
  const Lexeme *first = item->bases.count ? item->bases.items : &(Lexeme){0};
  const char *base = excerpt_wording(lister->arena, (Excerpt){first->start, first->end});
  const char *name = excerpt_wording(lister->arena, item->name);
  name = *name ? name : text_format(lister->arena, "(anonymous%s%s)", *base ? " " : "", base);
  json_open_object(json, NULL);
  json_put_text(json, "name", name);
  json_put_number(json, "kind", item_kinds[item->kind]);
  if (lister->editor->nests_symbols) {
    json_put_text(json, "detail", base);
    put_range(lister, "range", item->whole);
    put_range(lister, "selectionRange", item->name);
    json_open_array(json, "children");
    put_children(lister, item, name);
    json_close(json);
    json_close(json);
    return;
  }
  json_put_text(json, "containerName", container);
  json_open_object(json, "location");
  json_put_text(json, "uri", lister->document->uri);
  put_range(lister, "range", item->whole);
  json_close(json);
  json_close(json);
  put_children(lister, item, name);
}

static void put_children(const Lister *lister, const OutlineItem *parent, const char *container) {
  vec_each (OutlineItem *const, child, parent->children)
    (item_kinds[(*child)->kind] ? put_item : put_children)(lister, *child, container);
}

void document_symbols_put(const Editor *editor, Arena *arena, Document *document,
                          JsonWriter *json) {
  Lister lister = {editor, arena, document, editor_lines(editor, arena, document), json};
  json_open_array(json, "result");
  put_children(&lister, outline_of(arena, lister.lines.text).file, "");
  json_close(json);
}

// How well a name answers a query, from the best.
typedef enum Match { MATCH_WHOLE, MATCH_START, MATCH_INSIDE, MATCH_NONE } Match;

typedef struct Candidate {
  const char *name;
  int kind;
  Loc loc;
  const char *container;
} Candidate;

typedef struct Matches {
  Question *question;
  const char *query;
  Vec(Candidate) ranks[MATCH_NONE];
} Matches;

static void consider(Matches *matches, Candidate candidate) {
  const char *at = strcasestr(candidate.name, matches->query);
  if (!at)
    return;
  Match match = at != candidate.name         ? MATCH_INSIDE
                : at[strlen(matches->query)] ? MATCH_START
                                             : MATCH_WHOLE;
  if (matches->ranks[match].count < MOST_WORKSPACE_SYMBOLS)
    vec_push(matches->question->arena, &matches->ranks[match], candidate);
}

// Later names come first, since the user's own follow the stock ones.
static void consider_all(Matches *matches) {
  const Trace *trace = matches->question->analysis->trace;
  MentionVec mentions = trace_mentions(trace);
  for (uint32_t i = mentions.count; i--;) {
    const Mention *mention = &mentions.items[i];
    const Statement *statement = mention->statement;
    if (mention->kind == MENTION_TEMPLATE && i == statement->first_mention &&
        trace_definition(trace, mention->template) == statement)
      consider(matches, (Candidate){mention->name,
                                    statement->kind == STATEMENT_CLASS ? KIND_CLASS : KIND_MODULE,
                                    mention->loc, ""});
    if (mention->kind == MENTION_VARIABLE && mention->loc == mention->variable->loc &&
        trace_global(trace, mention->name) == mention->variable)
      consider(matches, (Candidate){mention->name, KIND_VARIABLE, mention->loc, ""});
  }
  RecordList defs = trace_defs(trace);
  for (uint32_t i = defs.count; i--;) {
    const Record *def = defs.items[i];
    const TracedBase *defm = origin_outermost_base(trace_origin(trace, def));
    RecordList classes = record_direct_classes(def);
    if (!def->is_anonymous)
      consider(matches,
               (Candidate){def->name, KIND_CONSTANT, defm ? defm->user->loc : record_loc(def),
                           classes.count ? classes.items[0]->name : ""});
  }
}

bool answer_workspace_symbols(Question *question) {
  const char *query = json_text_at(question->parameters, "query");
  Matches matches = {question, query ? query : ""};
  consider_all(&matches);
  JsonWriter *json = question->json;
  json_open_array(json, NULL);
  uint32_t count = 0;
  for (Match match = MATCH_WHOLE; match < MATCH_NONE; match++) {
    vec_each (const Candidate, candidate, matches.ranks[match]) {
      Span span = question_token(question, candidate->loc);
      if (!span.uri || count++ >= MOST_WORKSPACE_SYMBOLS)
        continue;
      json_open_object(json, NULL);
      json_put_text(json, "name", candidate->name);
      json_put_number(json, "kind", candidate->kind);
      json_put_text(json, "containerName", candidate->container);
      span_put(span, json, "location");
      json_close(json);
    }
  }
  json_close(json);
  return count;
}
