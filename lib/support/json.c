#include "ctblgen/support/json.h"

#include "ctblgen/support/text.h"
#include <stdlib.h>
#include <yajl/yajl_gen.h>
#include <yajl/yajl_parse.h>

// yajl's memory. Each block follows its size, which `arena_grow` needs.
static void *resize_block(void *arena, void *block, size_t size) {
  size_t *head = block ? (size_t *)block - 1 : NULL;
  head = arena_grow(arena, head, head ? *head : 0, size + sizeof *head);
  *head = MAX(block ? *head : 0, size + sizeof *head);
  return head + 1;
}

static void *new_block(void *arena, size_t size) {
  return resize_block(arena, NULL, size);
}

static void leave_block(void *arena, void *block) {
  (void)arena, (void)block;
}

struct JsonWriter {
  Arena *arena;
  yajl_gen generator;
  Vec(bool) open; // For each open container, whether it is an object.
};

static void emit_bytes(void *out, const char *bytes, size_t length) {
  out_bytes(out, bytes, length);
}

JsonWriter *json_writer(Arena *arena, Out *out, bool is_pretty) {
  JsonWriter *json = arena_new(arena, JsonWriter);
  json->arena = arena;
  json->generator =
      yajl_gen_alloc(&(yajl_alloc_funcs){new_block, resize_block, leave_block, arena});
  yajl_gen_config(json->generator, yajl_gen_beautify, is_pretty);
  yajl_gen_config(json->generator, yajl_gen_indent_string, "  ");
  yajl_gen_config(json->generator, yajl_gen_validate_utf8, 1);
  yajl_gen_config(json->generator, yajl_gen_print_callback, emit_bytes, out);
  return json;
}

static void put_string(JsonWriter *json, const char *bytes, size_t length) {
  if (yajl_gen_string(json->generator, (const unsigned char *)bytes, length) !=
      yajl_gen_invalid_string)
    return;
  Out spelt = {.arena = json->arena};
  for (size_t i = 0; i < length; i++)
    out_printf(&spelt, bytes[i] & 128 ? "\\%o" : "%c", (unsigned char)bytes[i]);
  put_string(json, spelt.data, spelt.length);
}

static yajl_gen begin(JsonWriter *json, const char *key) {
  if (key)
    put_string(json, key, strlen(key));
  return json->generator;
}

void json_open_object(JsonWriter *json, const char *key) {
  yajl_gen_map_open(begin(json, key));
  vec_push(json->arena, &json->open, true);
}

void json_open_array(JsonWriter *json, const char *key) {
  yajl_gen_array_open(begin(json, key));
  vec_push(json->arena, &json->open, false);
}

void json_close(JsonWriter *json) {
  (json->open.items[--json->open.count] ? yajl_gen_map_close
                                        : yajl_gen_array_close)(json->generator);
}

void json_put_bytes(JsonWriter *json, const char *key, const char *bytes, size_t length) {
  begin(json, key);
  put_string(json, bytes, length);
}

void json_put_text(JsonWriter *json, const char *key, const char *text) {
  if (text)
    json_put_bytes(json, key, text, strlen(text));
  else
    yajl_gen_null(begin(json, key));
}

void json_put_number(JsonWriter *json, const char *key, int64_t number) {
  yajl_gen_integer(begin(json, key), number);
}

void json_put_bool(JsonWriter *json, const char *key, bool value) {
  yajl_gen_bool(begin(json, key), value);
}

void json_put_raw(JsonWriter *json, const char *key, const char *text) {
  // yajl copies the text of a number as it is.
  yajl_gen_number(begin(json, key), text, strlen(text));
}

void json_put_value(JsonWriter *json, const char *key, const Json *value) {
  if (value->kind == JSON_ARRAY || value->kind == JSON_OBJECT) {
    (value->kind == JSON_ARRAY ? json_open_array : json_open_object)(json, key);
    vec_each (Json *const, child, value->children)
      json_put_value(json, (*child)->key, *child);
    json_close(json);
  } else if (value->kind == JSON_STRING) {
    json_put_bytes(json, key, value->text, value->length);
  } else {
    json_put_raw(json, key, value->text);
  }
}

const char *json_to_text(Arena *arena, const Json *value) {
  Out text = {.arena = arena};
  json_put_value(json_writer(arena, &text, false), NULL, value);
  return out_string(&text);
}

// yajl's own tree would cut a string at a zero byte, and has no limit on depth.
typedef struct TreeBuilder {
  Arena *arena;
  Vec(Json *) open; // The first is an array that takes the whole value.
  const char *key;  // That of the next value.
} TreeBuilder;

static int add_value(TreeBuilder *builder, JsonKind kind, const void *text, size_t length) {
  Arena *arena = builder->arena;
  Json *value = arena_new(arena, Json);
  *value = (Json){kind, builder->key, text_copy(arena, text, length), length};
  builder->key = NULL;
  vec_push(arena, &vec_last(builder->open)->children, value);
  if (kind == JSON_ARRAY || kind == JSON_OBJECT)
    vec_push(arena, &builder->open, value);
  return builder->open.count <= JSON_MOST_DEPTH;
}

static int on_null(void *builder) {
  return add_value(builder, JSON_NULL, "null", 4);
}

static int on_boolean(void *builder, int value) {
  return add_value(builder, value ? JSON_TRUE : JSON_FALSE, value ? "true" : "false",
                   value ? 4 : 5);
}

static int on_number(void *builder, const char *text, size_t length) {
  return add_value(builder, JSON_NUMBER, text, length);
}

static int on_string(void *builder, const unsigned char *text, size_t length) {
  return add_value(builder, JSON_STRING, text, length);
}

static int on_object(void *builder) {
  return add_value(builder, JSON_OBJECT, "", 0);
}

static int on_array(void *builder) {
  return add_value(builder, JSON_ARRAY, "", 0);
}

static int on_key(void *context, const unsigned char *text, size_t length) {
  TreeBuilder *builder = context;
  builder->key = text_copy(builder->arena, (const char *)text, length);
  return 1;
}

static int on_end(void *builder) {
  ((TreeBuilder *)builder)->open.count--;
  return 1;
}

const Json *json_parse(Arena *arena, const char *bytes, size_t length) {
  static const yajl_callbacks callbacks = {
      .yajl_null = on_null,
      .yajl_boolean = on_boolean,
      .yajl_number = on_number,
      .yajl_string = on_string,
      .yajl_start_map = on_object,
      .yajl_map_key = on_key,
      .yajl_end_map = on_end,
      .yajl_start_array = on_array,
      .yajl_end_array = on_end,
  };
  Json holder = {JSON_ARRAY};
  TreeBuilder builder = {arena};
  vec_push(arena, &builder.open, &holder);
  yajl_handle parser = yajl_alloc(
      &callbacks, &(yajl_alloc_funcs){new_block, resize_block, leave_block, arena}, &builder);
  bool passed = yajl_parse(parser, (const unsigned char *)bytes, length) == yajl_status_ok &&
                yajl_complete_parse(parser) == yajl_status_ok;
  return passed ? holder.children.items[0] : NULL;
}

static const Json *find_member(const Json *object, const char *key, size_t length) {
  vec_each (Json *const, child, object->children)
    if ((*child)->key && !strncmp((*child)->key, key, length) && !(*child)->key[length])
      return *child;
  return NULL;
}

const Json *json_at(const Json *value, const char *path) {
  while (value && *path) {
    size_t length = strcspn(path, ".");
    value = find_member(value, path, length);
    path += length + (path[length] == '.');
  }
  return value;
}

const char *json_text_at(const Json *value, const char *path) {
  value = json_at(value, path);
  return value && value->kind == JSON_STRING ? value->text : NULL;
}

int64_t json_count_at(const Json *value, const char *path) {
  value = json_at(value, path);
  bool is_count =
      value && value->kind == JSON_NUMBER && strspn(value->text, "0123456789") == value->length;
  return is_count ? strtoll(value->text, NULL, 10) : -1;
}

bool json_true_at(const Json *value, const char *path) {
  value = json_at(value, path);
  return value && value->kind == JSON_TRUE;
}

JsonList json_items_at(const Json *value, const char *path) {
  value = json_at(value, path);
  if (!value || value->kind != JSON_ARRAY)
    return (JsonList){0};
  return (JsonList){(const Json *const *)value->children.items, value->children.count};
}
