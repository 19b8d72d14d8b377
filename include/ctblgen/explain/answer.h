// The answer to an -explain query, as text for people or, with --format=json, as one JSON object. A
// query gives each fact once, with its key for JSON and its wording for text:
//
//   Answer *answer = answer_begin(job);                      text               JSON
//   answer_text(answer, "name", "Processor %s", name);       Processor big      "name": "big",
//   answer_place(answer, "place", " (%s)\n", loc);            (X.td:17)         "place": {...},
//   answer_say(answer, "Features:\n");                       Features:
//   answer_list(answer, "features");                                            "features": [
//   answer_text(answer, NULL, "  %s\n", "mul");                mul                "mul"
//   answer_close(answer);                                                       ]
//   answer_end(answer);
//
// A key is in snake_case, and is NULL for an item of a list. A wording is a format for `out_printf`
// with at most one conversion, which is %s, perhaps with a width, whatever the kind of the fact. A
// NULL wording leaves the fact out of the text.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/support/json.h"

// Each query lists this among its options.
#define ANSWER_FORMAT_OPTION {"format", OPTION_TEXT, "text", "Answer in 'text' or in 'json'"}

// A query that cuts long lists short also has this, and asks `answer_limit` how much to show.
#define ANSWER_ALL_OPTION {"all", OPTION_FLAG, "0", "Show long lists whole"}

// The options of a query that has no other.
extern const Option answer_options[];

typedef struct Answer {
  Arena *arena;
  const Sources *sources;
  Out *out;         // Takes the text. With JSON, what is written to it is dropped.
  JsonWriter *json; // NULL for text.
} Answer;

Answer *answer_begin(Job *job);
void answer_end(Answer *answer);

// How many items of a list to show: all of them in JSON or with --all, and otherwise at most
// `limit`.
uint32_t answer_limit(const Answer *answer, const Job *job, uint32_t count, uint32_t limit);
// Says how many items such a list has left out, if any.
void answer_say_rest(Answer *answer, uint32_t shown, uint32_t count);

// Words that only the text has.
void answer_say(Answer *answer, const char *format, ...) PRINTF_LIKE(2, 3);

// Structure that only JSON has. `answer_close` ends the innermost object or list.
void answer_object(Answer *answer, const char *key);
void answer_list(Answer *answer, const char *key);
void answer_close(Answer *answer);

// A NULL text is null in JSON, and is left out of the text, wording and all.
void answer_text(Answer *answer, const char *key, const char *wording, const char *text);
// A text in a column of a table, after two spaces.
void answer_column(Answer *answer, const char *key, int width, const char *text);
void answer_number(Answer *answer, const char *key, const char *wording, int64_t number);
// The wording is shown only if the flag is set.
void answer_flag(Answer *answer, const char *key, const char *wording, bool flag);
// A list of texts, or of the names of records. The text joins them with commas, and leaves an empty
// list out, wording and all.
void answer_texts(Answer *answer, const char *key, const char *wording, TextVec texts);
void answer_names(Answer *answer, const char *key, const char *wording, RecordList records);
// The same list after a title, on as many lines as it needs. An empty one is "none".
void answer_paragraph(Answer *answer, const char *key, const char *title, TextVec texts);
// FILE:LINE in text, and {"file", "line", "column"} in JSON. NO_LOC is like a NULL text.
void answer_place(Answer *answer, const char *key, const char *wording, Loc loc);
// A record's place and those of its defms: "X.td:3, from X.td:9" in text, and a list in JSON.
void answer_places(Answer *answer, const char *key, const char *wording, const Record *record);
