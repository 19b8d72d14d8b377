#include "ctblgen/explain/answer.h"

#include "ctblgen/support/text.h"

enum { LINE_WIDTH = 100 };

const Option answer_options[] = {ANSWER_FORMAT_OPTION, {0}};

Answer *answer_begin(Job *job) {
  const char *format = job_text(job, "format");
  Answer *answer = arena_new(job->arena, Answer);
  *answer = (Answer){job->arena, records_sources(job->records), job->out};
  if (text_equal(format, "text"))
    return answer;
  if (!text_equal(format, "json"))
    diag_fatal(NO_LOC, "--format takes text or json, not '%s'", format);
  answer->out = arena_copy(job->arena, &(Out){.arena = job->arena}, sizeof(Out));
  answer->json = json_writer(job->arena, job->out, true);
  answer_object(answer, NULL);
  return answer;
}

void answer_end(Answer *answer) {
  answer_close(answer);
}

uint32_t answer_limit(const Answer *answer, const Job *job, uint32_t count, uint32_t limit) {
  return answer->json || job_flag(job, "all") ? count : MIN(count, limit);
}

void answer_say(Answer *answer, const char *format, ...) {
  if (answer->json)
    return;
  va_list arguments;
  va_start(arguments, format);
  out_vprintf(answer->out, format, arguments);
  va_end(arguments);
}

void answer_say_rest(Answer *answer, uint32_t shown, uint32_t count) {
  if (shown < count)
    answer_say(answer, "  and %u more; --all shows them\n", count - shown);
}

void answer_object(Answer *answer, const char *key) {
  if (answer->json)
    json_open_object(answer->json, key);
}

void answer_list(Answer *answer, const char *key) {
  if (answer->json)
    json_open_array(answer->json, key);
}

void answer_close(Answer *answer) {
  if (answer->json)
    json_close(answer->json);
}

void answer_text(Answer *answer, const char *key, const char *wording, const char *text) {
  if (answer->json)
    json_put_text(answer->json, key, text);
  else if (wording && text)
    out_printf(answer->out, wording, text);
}

void answer_column(Answer *answer, const char *key, int width, const char *text) {
  answer_text(answer, key, NULL, text);
  answer_say(answer, "  %-*s", width, text);
}

void answer_number(Answer *answer, const char *key, const char *wording, int64_t number) {
  if (answer->json)
    json_put_number(answer->json, key, number);
  else
    answer_text(answer, key, wording, text_format(answer->arena, "%lld", (long long)number));
}

void answer_flag(Answer *answer, const char *key, const char *wording, bool flag) {
  if (answer->json)
    json_put_bool(answer->json, key, flag);
  else if (flag)
    answer_text(answer, key, wording, "");
}

void answer_texts(Answer *answer, const char *key, const char *wording, TextVec texts) {
  answer_list(answer, key);
  vec_each (const char *, text, texts)
    answer_text(answer, NULL, NULL, *text);
  answer_close(answer);
  if (!answer->json && texts.count)
    answer_text(answer, key, wording, text_join(answer->arena, texts, ", "));
}

void answer_paragraph(Answer *answer, const char *key, const char *title, TextVec texts) {
  answer_texts(answer, key, NULL, texts);
  answer_say(answer, "%s:%s", title, texts.count ? "" : " none");
  size_t column = strlen(title) + 1;
  for (uint32_t i = 0; i < texts.count; i++) {
    size_t width = strlen(texts.items[i]) + 2;
    if (column + width > LINE_WIDTH) {
      answer_say(answer, "\n ");
      column = 1;
    }
    answer_say(answer, " %s%s", texts.items[i], i + 1 < texts.count ? "," : "");
    column += width;
  }
  answer_say(answer, "\n");
}

void answer_names(Answer *answer, const char *key, const char *wording, RecordList records) {
  TextVec names = {0};
  vec_each (const Record *const, record, records)
    vec_push(answer->arena, &names, (*record)->name);
  answer_texts(answer, key, wording, names);
}

static const char *place_text(const Answer *answer, Place place) {
  return place.file ? text_format(answer->arena, "%s:%u", place.file->path, place.line) : NULL;
}

void answer_place(Answer *answer, const char *key, const char *wording, Loc loc) {
  Place place = sources_place(answer->sources, loc);
  if (!answer->json || !place.file) {
    answer_text(answer, key, wording, place_text(answer, place));
    return;
  }
  answer_object(answer, key);
  answer_text(answer, "file", NULL, place.file->path);
  answer_number(answer, "line", NULL, place.line);
  if (place.column)
    answer_number(answer, "column", NULL, place.column);
  answer_close(answer);
}

void answer_places(Answer *answer, const char *key, const char *wording, const Record *record) {
  Out joined = {.arena = answer->arena};
  bool is_first = true;
  answer_list(answer, key);
  for (const LocChain *at = record->locs; at; at = at->next) {
    const char *text = place_text(answer, sources_place(answer->sources, at->loc));
    if (!text)
      continue;
    answer_place(answer, NULL, NULL, at->loc);
    out_separator(&joined, &is_first, ", from ");
    out_text(&joined, text);
  }
  answer_close(answer);
  if (!answer->json && !is_first)
    answer_text(answer, key, wording, out_string(&joined));
}
