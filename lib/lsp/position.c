#include "position.h"

const char *const encoding_names[ENCODING_COUNT] = {
    [ENCODING_UTF16] = "utf-16", [ENCODING_UTF8] = "utf-8", [ENCODING_UTF32] = "utf-32"};

Lines lines_of(Arena *arena, const char *text, size_t length, PositionEncoding encoding) {
  Lines lines = {text, (uint32_t)length, encoding};
  vec_push(arena, &lines.starts, 0);
  for (const char *at = text; (at += strcspn(at, "\r\n")) < text + length; at++)
    if (*at == '\n' || (*at == '\r' && at[1] != '\n'))
      vec_push(arena, &lines.starts, (uint32_t)(at + 1 - text));
  return lines;
}

static bool continues_character(char byte) {
  return (byte & 0xc0) == 0x80;
}

// How many code units a byte adds. The first byte of a character counts for all of it.
static uint32_t units_of(PositionEncoding encoding, char byte) {
  if (encoding == ENCODING_UTF8)
    return 1;
  return continues_character(byte) ? 0 : 1 + (encoding == ENCODING_UTF16 && (uint8_t)byte >= 0xf0);
}

int64_t lines_offset(const Lines *lines, const Json *position) {
  int64_t line = json_count_at(position, "line"), units = json_count_at(position, "character");
  if (line < 0 || units < 0)
    return -1;
  if (line >= lines->starts.count)
    return lines->length;
  uint32_t at = lines->starts.items[line];
  while (at < lines->length && lines->text[at] != '\n' && lines->text[at] != '\r' &&
         (units > 0 || continues_character(lines->text[at])))
    units -= units_of(lines->encoding, lines->text[at++]);
  return at;
}

static uint32_t line_of(const Lines *lines, uint32_t offset) {
  uint32_t low = 0;
  for (uint32_t count = lines->starts.count; count > 1; count -= count / 2)
    low += lines->starts.items[low + count / 2] <= offset ? count / 2 : 0;
  return low;
}

static void put_position(const Lines *lines, JsonWriter *json, const char *key, uint32_t offset) {
  offset = MIN(offset, lines->length);
  uint32_t line = line_of(lines, offset), units = 0;
  for (uint32_t at = lines->starts.items[line]; at < offset; at++)
    units += units_of(lines->encoding, lines->text[at]);
  json_open_object(json, key);
  json_put_number(json, "line", line);
  json_put_number(json, "character", units);
  json_close(json);
}

void lines_put_range(const Lines *lines, JsonWriter *json, const char *key, uint32_t start,
                     uint32_t end) {
  json_open_object(json, key);
  put_position(lines, json, "start", start);
  put_position(lines, json, "end", end);
  json_close(json);
}

static bool is_same_line(const Lines *a, uint32_t a_line, const Lines *b, uint32_t b_line) {
  const char *a_text = a->text + a->starts.items[a_line];
  const char *b_text = b->text + b->starts.items[b_line];
  size_t length = strcspn(a_text, "\r\n");
  return length == strcspn(b_text, "\r\n") && !memcmp(a_text, b_text, length);
}

int64_t lines_follow(const Lines *from, const Lines *to, uint32_t offset) {
  if (from->text == to->text)
    return offset;
  uint32_t shorter = MIN(from->length, to->length), head = 0, tail = 0;
  while (head < shorter && head <= offset && from->text[head] == to->text[head])
    head++;
  if (offset < head)
    return offset;
  while (tail < shorter - head &&
         from->text[from->length - 1 - tail] == to->text[to->length - 1 - tail])
    tail++;
  if (offset >= from->length - tail)
    return offset + to->length - from->length;
  // Inside the edited part, the line is found by its text. If it was the Nth with that text, it is
  // taken to be the Nth still.
  uint32_t line = line_of(from, offset), first = line_of(from, head), earlier = 0;
  for (uint32_t i = first; i < line; i++)
    earlier += is_same_line(from, i, from, line);
  for (uint32_t i = first, last = line_of(to, to->length - tail); i <= last; i++)
    if (is_same_line(to, i, from, line) && !earlier--)
      return to->starts.items[i] + (offset - from->starts.items[line]);
  return -1;
}
