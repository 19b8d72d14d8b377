// Writing JSON, and reading small texts of it, through yajl. All memory is the arena's, so nothing
// has to be closed. (Dumps are large, and have a reader of their own.)
#pragma once

#include "ctblgen/support/out.h"
#include "ctblgen/support/vec.h"

// Objects and arrays nest at most this deep.
enum { JSON_MOST_DEPTH = 120 };

typedef struct JsonWriter JsonWriter;

// Writes one value to `out`; indented and with a final newline if `is_pretty`.
JsonWriter *json_writer(Arena *arena, Out *out, bool is_pretty);

// In each of these, `key` names a member of the open object. It is NULL anywhere else.
void json_open_object(JsonWriter *json, const char *key);
void json_open_array(JsonWriter *json, const char *key);
// Ends the innermost object or array.
void json_close(JsonWriter *json);
// NULL gives null. If the text is not UTF-8, its bytes above 127 are spelt as \ooo.
void json_put_text(JsonWriter *json, const char *key, const char *text);
void json_put_bytes(JsonWriter *json, const char *key, const char *bytes, size_t length);
void json_put_number(JsonWriter *json, const char *key, int64_t number);
void json_put_bool(JsonWriter *json, const char *key, bool value);
// Text that is already JSON.
void json_put_raw(JsonWriter *json, const char *key, const char *text);

typedef enum JsonKind {
  JSON_NULL,
  JSON_FALSE,
  JSON_TRUE,
  JSON_NUMBER,
  JSON_STRING,
  JSON_ARRAY,
  JSON_OBJECT,
} JsonKind;

typedef struct Json {
  JsonKind kind;
  const char *key;  // If it is a member of an object.
  const char *text; // Of a string, or the digits of a number. A zero byte follows it.
  size_t length;
  Vec(struct Json *) children;
} Json;

// Gives NULL unless the bytes are one JSON value.
const Json *json_parse(Arena *arena, const char *bytes, size_t length);
void json_put_value(JsonWriter *json, const char *key, const Json *value);
const char *json_to_text(Arena *arena, const Json *value);

// These follow a path such as "params.position.line" through objects. `value` may be NULL. For what
// is missing or of another kind they give NULL, NULL, -1, false and no items.
const Json *json_at(const Json *value, const char *path);
const char *json_text_at(const Json *value, const char *path);
int64_t json_count_at(const Json *value, const char *path); // A whole number, not below 0.
bool json_true_at(const Json *value, const char *path);

typedef struct JsonList {
  const Json *const *items;
  uint32_t count;
} JsonList;

JsonList json_items_at(const Json *value, const char *path);
