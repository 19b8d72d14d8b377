// Turns yajl's events into records, without holding the dump. The format is described in LLVM's
// "TableGen BackEnds" manual, under "JSON Reference".
#include "loader.h"

#include "ctblgen/record/build.h"
#include "ctblgen/support/file.h"
#include "ctblgen/support/map.h"
#include "ctblgen/support/text.h"
#include <errno.h>
#include <yajl/yajl_parse.h>

enum { DUMP_VERSION = 1, MAX_DEPTH = 30000, CHUNK = 128 << 10 };

// What the next event is a part of.
typedef enum Slot {
  SLOT_DOCUMENT,
  SLOT_IGNORED,
  SLOT_VERSION,
  SLOT_CLASS_TABLE, // "!instanceof", of which only the keys matter.
  SLOT_DEF,
  SLOT_ANONYMOUS,
  SLOT_LOCS,
  SLOT_LOC,
  SLOT_BASES,
  SLOT_BASE,
  SLOT_OPEN_FIELDS,
  SLOT_OPEN_FIELD,
  SLOT_VALUE, // A field's value, or an item of a list.
  // The members of a value that is written as an object.
  SLOT_KIND,
  SLOT_NAME, // Of a def, a variable or a dag.
  SLOT_PRINTABLE,
  SLOT_INDEX,
  SLOT_OPERATOR,
  SLOT_ARGUMENTS,
  SLOT_ARGUMENT, // A pair of a value and a name.
} Slot;

typedef enum Shape { SHAPE_NONE, SHAPE_DEF, SHAPE_VAR, SHAPE_BIT, SHAPE_DAG, SHAPE_COMPLEX } Shape;

// An open array or object.
typedef struct Frame {
  Slot slot;            // What it is itself.
  uint32_t first_value; // Its part of `values` begins here.
  // The rest is for a value that is written as an object.
  uint32_t first_argument;
  Shape shape;
  int64_t index;
  const char *name;
  const char *printable;
  const Value *op;
} Frame;

// A name of a field or a class. Neighbouring defs are alike, so the name that followed it last
// time is tried before any table.
typedef struct Word {
  const char *text; // Unique.
  size_t length;
  struct Word *follower;
  Slot slot;          // What it introduces as a key of a def.
  const Record *base; // The class of this name, once it has been used as one.
  uint32_t key_of;    // The last def that had it as a key, counting from 1.
  uint32_t open_in;   // The last def that listed it in "!fields".
} Word;

typedef struct Loader {
  Arena *arena;   // For what the records keep.
  Arena *scratch; // For the rest.
  Records *records;
  Sources *sources;
  Slot slot;
  Vec(Frame) frames;
  Vec(const Value *) values; // The fields of the def, then the items of each open list.
  Vec(DagArg) arguments;     // Those of each open dag.
  Table words;
  Word *last_word;
  const Value *unset, *zero, *one, *empty_text, *empty_list;
  Record *def;               // The one being read.
  Vec(Word *) keys;          // Its fields so far.
  Vec(Field) fields;         // Room to describe them.
  RecordVec bases;           // Its classes so far.
  const LocChain **next_loc; // Where its next place goes.
  LoadedDefs defs;
  RecordVec awaited; // Defs that were referred to before they were read.
  bool has_version;
  const char *fault; // Why a callback gave up.
} Loader;

#define IS(literal) (length == sizeof(literal) - 1 && memcmp(bytes, literal, length) == 0)

static int give_up(Loader *loader, const char *fault) {
  loader->fault = fault;
  return 0;
}

static int unexpected(Loader *loader, const char *what) {
  if (!loader->def)
    return give_up(loader, text_format(loader->scratch, "unexpected %s", what));
  return give_up(loader, text_format(loader->scratch, "unexpected %s in the record '%s'", what,
                                     loader->def->name));
}

static NO_INLINE Word *look_up_word(Loader *loader, const char *bytes, size_t length) {
  TableEntry *entry = table_insert(loader->scratch, &loader->words, bytes, length, NULL);
  if (entry->value.pointer)
    return entry->value.pointer;
  Word *word = entry->value.pointer = arena_new(loader->scratch, Word);
  *word = (Word){make_text(loader->records, bytes, length), length, word};
  word->slot = IS("!anonymous")            ? SLOT_ANONYMOUS
               : IS("!locs")               ? SLOT_LOCS
               : IS("!superclasses")       ? SLOT_BASES
               : IS("!fields")             ? SLOT_OPEN_FIELDS
               : length && bytes[0] == '!' ? SLOT_IGNORED
                                           : SLOT_VALUE;
  return word;
}

static inline Word *next_word(Loader *loader, const char *bytes, size_t length) {
  Word *word = loader->last_word->follower;
  if (word->length != length || memcmp(word->text, bytes, length) != 0)
    word = loader->last_word->follower = look_up_word(loader, bytes, length);
  return loader->last_word = word;
}

static inline int add_value(Loader *loader, const Value *value, const char *what) {
  if (LIKELY(loader->slot == SLOT_VALUE))
    vec_push(loader->scratch, &loader->values, value);
  else if (loader->slot == SLOT_OPERATOR)
    vec_last(loader->frames).op = value;
  else if (loader->slot != SLOT_IGNORED)
    return unexpected(loader, what);
  return 1;
}

static int on_null(void *context) {
  Loader *loader = context;
  return add_value(loader, loader->unset, "null");
}

static int on_boolean(void *context, int truth) {
  Loader *loader = context;
  if (loader->slot == SLOT_ANONYMOUS)
    loader->def->is_anonymous = truth;
  else if (loader->slot != SLOT_IGNORED)
    return unexpected(loader, "boolean");
  return 1;
}

// yajl's own conversion refuses the most negative integer.
static bool parse_integer(const char *digits, size_t length, int64_t *number) {
  bool is_negative = *digits == '-';
  *number = 0;
  for (size_t i = is_negative; i < length; i++)
    if (!is_digit(digits[i]) || __builtin_mul_overflow(*number, 10, number) ||
        __builtin_add_overflow(*number, is_negative ? '0' - digits[i] : digits[i] - '0', number))
      return false;
  return true;
}

static NO_INLINE int add_number(Loader *loader, const char *digits, size_t length) {
  int64_t number;
  bool is_integer = parse_integer(digits, length, &number);
  if (loader->slot == SLOT_VERSION) {
    loader->has_version = true;
    return (is_integer && number == DUMP_VERSION) ||
           give_up(loader, text_format(loader->scratch,
                                       "its format has version %.*s, and ctblgen reads version %d",
                                       (int)MIN(length, 20), digits, DUMP_VERSION));
  }
  if (!is_integer)
    return loader->slot == SLOT_IGNORED || unexpected(loader, "number that is no 64-bit integer");
  if (loader->slot != SLOT_INDEX)
    return add_value(loader, make_int(loader->records, number), "number");
  vec_last(loader->frames).index = number;
  return 1;
}

static int on_number(void *context, const char *digits, size_t length) {
  Loader *loader = context;
  if (length == 1 && *digits <= '1' && loader->slot == SLOT_VALUE)
    return add_value(loader, *digits == '1' ? loader->one : loader->zero, "number");
  return add_number(loader, digits, length);
}

// A place is written NAME:LINE.
static int add_loc(Loader *loader, const char *bytes, size_t length) {
  const char *colon = memrchr(bytes, ':', length);
  int64_t line;
  if (!colon || colon + 1 == bytes + length ||
      !parse_integer(colon + 1, (size_t)(bytes + length - colon - 1), &line) || line < 0)
    return unexpected(loader, "form of place");
  LocChain *link = arena_new(loader->arena, LocChain);
  link->loc = sources_line_loc(loader->sources, bytes, (size_t)(colon - bytes), (uint32_t)line);
  *loader->next_loc = link;
  loader->next_loc = &link->next;
  return 1;
}

static int add_base(Loader *loader, Word *word) {
  if (!word->base)
    word->base = make_class(loader->records, word->text);
  vec_push(loader->scratch, &loader->bases, word->base);
  return 1;
}

static int on_string(void *context, const unsigned char *text, size_t length) {
  Loader *loader = context;
  const char *bytes = (const char *)text;
  Frame *frame = loader->frames.items + loader->frames.count - 1;
  switch (loader->slot) {
  case SLOT_IGNORED:
    return 1;
  case SLOT_LOC:
    return add_loc(loader, bytes, length);
  case SLOT_BASE:
    return add_base(loader, next_word(loader, bytes, length));
  case SLOT_OPEN_FIELD:
    next_word(loader, bytes, length)->open_in = loader->defs.count;
    return 1;
  case SLOT_KIND:
    frame->shape = IS("def")      ? SHAPE_DEF
                   : IS("varbit") ? SHAPE_BIT
                   : IS("dag")    ? SHAPE_DAG
                   : IS("var")    ? SHAPE_VAR
                                  : SHAPE_COMPLEX;
    return 1;
  case SLOT_NAME:
    frame->name = make_text(loader->records, bytes, length);
    return 1;
  case SLOT_PRINTABLE:
    if (frame->shape == SHAPE_NONE || frame->shape == SHAPE_COMPLEX)
      frame->printable = make_text(loader->records, bytes, length);
    return 1;
  default:
    return add_value(
        loader, length ? make_string(loader->records, bytes, length) : loader->empty_text, "text");
  }
}

static int begin_def(Loader *loader, const char *bytes, size_t length) {
  Record *def = make_def(loader->records, make_text(loader->records, bytes, length));
  if (def->layout)
    return give_up(loader,
                   text_format(loader->scratch, "it has two records named '%s'", def->name));
  vec_push(loader->arena, &loader->defs, def);
  loader->def = def;
  loader->next_loc = &def->locs;
  loader->keys.count = loader->bases.count = 0;
  loader->slot = SLOT_DEF;
  return 1;
}

static void end_def(Loader *loader) {
  uint32_t count = loader->keys.count;
  vec_reserve(loader->scratch, &loader->fields, count);
  for (uint32_t i = 0; i < count; i++) {
    const Word *key = loader->keys.items[i];
    loader->fields.items[i] =
        (Field){.name = key->text, .may_be_open = key->open_in == loader->defs.count};
  }
  loader->def->layout = make_plain_layout(loader->records, record_list_of(loader->bases),
                                          loader->fields.items, count);
  loader->def->fields = (const Value **)arena_copy(
      loader->arena, (const void *)loader->values.items, count * sizeof(Value *));
  loader->values.count = 0;
  loader->def = NULL;
}

static Slot member_slot(const char *bytes, size_t length) {
  return IS("def") || IS("var") || IS("name") ? SLOT_NAME
         : IS("kind")                         ? SLOT_KIND
         : IS("printable")                    ? SLOT_PRINTABLE
         : IS("index")                        ? SLOT_INDEX
         : IS("args")                         ? SLOT_ARGUMENTS
         : IS("operator")                     ? SLOT_OPERATOR
                                              : SLOT_IGNORED;
}

static int on_key(void *context, const unsigned char *text, size_t length) {
  Loader *loader = context;
  const char *bytes = (const char *)text;
  switch (vec_last(loader->frames).slot) {
  case SLOT_DEF: {
    Word *key = next_word(loader, bytes, length);
    if (UNLIKELY(key->key_of == loader->defs.count))
      return unexpected(loader, "repeat of a field");
    key->key_of = loader->defs.count;
    loader->slot = key->slot;
    if (key->slot == SLOT_VALUE)
      vec_push(loader->scratch, &loader->keys, key);
    return 1;
  }
  case SLOT_VALUE:
  case SLOT_OPERATOR:
    loader->slot = member_slot(bytes, length);
    return 1;
  case SLOT_DOCUMENT:
    if (!IS("!instanceof") && !IS("!tablegen_json_version"))
      return begin_def(loader, bytes, length);
    loader->slot = IS("!instanceof") ? SLOT_CLASS_TABLE : SLOT_VERSION;
    return 1;
  case SLOT_CLASS_TABLE:
    make_class(loader->records, make_text(loader->records, bytes, length));
    loader->slot = SLOT_IGNORED;
    return 1;
  default:
    return 1;
  }
}

static inline int open_frame(Loader *loader, Slot inside) {
  if (UNLIKELY(loader->frames.count == MAX_DEPTH))
    return give_up(loader, text_format(loader->scratch, "it nests more than %d deep", MAX_DEPTH));
  vec_push(loader->scratch, &loader->frames,
           (Frame){loader->slot, loader->values.count, loader->arguments.count, .index = -1});
  loader->slot = inside;
  return 1;
}

static inline const Frame *close_frame(Loader *loader) {
  const Frame *frame = &loader->frames.items[--loader->frames.count];
  loader->slot = frame->slot;
  return frame;
}

static int on_object(void *context) {
  Loader *loader = context;
  Slot slot = loader->slot;
  if (slot == SLOT_VALUE || slot == SLOT_OPERATOR || slot == SLOT_DEF || slot == SLOT_DOCUMENT ||
      slot == SLOT_CLASS_TABLE || slot == SLOT_IGNORED)
    return open_frame(loader, SLOT_IGNORED);
  return unexpected(loader, "object");
}

static const Value *refer_to_def(Loader *loader, const char *name) {
  uint32_t known_ids = records_id_limit(loader->records);
  const Record *def = make_def(loader->records, name);
  if (def->id >= known_ids)
    vec_push(loader->scratch, &loader->awaited, def);
  return &def->value;
}

// Returns NULL if the object lacks a member.
static const Value *object_value(Loader *loader, const Frame *frame) {
  Records *records = loader->records;
  uint32_t argument_count = loader->arguments.count - frame->first_argument;
  loader->arguments.count = frame->first_argument;
  if (frame->shape == SHAPE_DEF && frame->name)
    return refer_to_def(loader, frame->name);
  if (frame->shape == SHAPE_VAR && frame->name)
    return make_variable(records, frame->name, NULL);
  if (frame->shape == SHAPE_BIT && frame->name && frame->index >= 0 && frame->index < INT32_MAX)
    return make_bit_of(records, make_variable(records, frame->name, NULL), (uint32_t)frame->index);
  if (frame->shape == SHAPE_DAG && frame->op)
    return make_dag(records, frame->op, frame->name,
                    loader->arguments.items + frame->first_argument, argument_count);
  if (frame->shape == SHAPE_COMPLEX && frame->printable)
    return make_opaque(records, frame->printable);
  return NULL;
}

static int on_object_end(void *context) {
  Loader *loader = context;
  const Frame *frame = close_frame(loader);
  if (frame->slot == SLOT_DEF)
    end_def(loader);
  if (frame->slot != SLOT_VALUE && frame->slot != SLOT_OPERATOR)
    return 1;
  const Value *value = object_value(loader, frame);
  return value ? add_value(loader, value, "object") : unexpected(loader, "form of value");
}

static int on_array(void *context) {
  Loader *loader = context;
  switch (loader->slot) {
  case SLOT_VALUE:
  case SLOT_OPERATOR:
  case SLOT_ARGUMENT:
    return open_frame(loader, SLOT_VALUE);
  case SLOT_ARGUMENTS:
    return open_frame(loader, SLOT_ARGUMENT);
  case SLOT_LOCS:
    return open_frame(loader, SLOT_LOC);
  case SLOT_BASES:
    return open_frame(loader, SLOT_BASE);
  case SLOT_OPEN_FIELDS:
    return open_frame(loader, SLOT_OPEN_FIELD);
  case SLOT_IGNORED:
    return open_frame(loader, SLOT_IGNORED);
  default:
    return unexpected(loader, "array");
  }
}

static int on_array_end(void *context) {
  Loader *loader = context;
  const Frame *frame = close_frame(loader);
  const Value **items = loader->values.items + frame->first_value;
  uint32_t count = loader->values.count - frame->first_value;
  loader->values.count = frame->first_value;
  if (frame->slot == SLOT_VALUE || frame->slot == SLOT_OPERATOR)
    return add_value(loader,
                     count ? make_list(loader->records, NULL, items, count) : loader->empty_list,
                     "array");
  if (frame->slot != SLOT_ARGUMENT)
    return 1;
  const char *name = count == 2 ? value_text(items[1]) : NULL;
  if (count != 2 || (!name && !value_is_unset(items[1])))
    return unexpected(loader, "form of dag argument");
  vec_push(loader->scratch, &loader->arguments, (DagArg){items[0], name});
  return 1;
}

static const yajl_callbacks callbacks = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object,
    .yajl_map_key = on_key,
    .yajl_end_map = on_object_end,
    .yajl_start_array = on_array,
    .yajl_end_array = on_array_end,
};

static size_t byte_order_mark(const Dump *dump) {
  return dump->head_length >= 3 && memcmp(dump->head, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

bool json_is_dump(const Dump *dump) {
  size_t at = byte_order_mark(dump);
  while (at < dump->head_length && is_space(dump->head[at]))
    at++;
  return at < dump->head_length && dump->head[at] == '{';
}

// Feeds the dump to the parser. Returns what is wrong with it, or NULL.
static const char *parse(Loader *loader, yajl_handle parser, const Dump *dump) {
  Arena *scratch = loader->scratch;
  char *chunk = arena_raw(scratch, CHUNK);
  size_t offset = byte_order_mark(dump);
  const char *bytes = dump->head ? dump->head + offset : chunk;
  ssize_t length = (ssize_t)(dump->head_length - offset);
  do {
    if (yajl_parse(parser, (const unsigned char *)bytes, (size_t)length) != yajl_status_ok) {
      unsigned char *message = yajl_get_error(parser, 0, NULL, 0);
      const char *fault = loader->fault ? loader->fault : text_trim(scratch, (char *)message);
      yajl_free_error(parser, message);
      return text_format(scratch, "%s (at byte %zu)", fault,
                         offset + yajl_get_bytes_consumed(parser));
    }
    offset += (size_t)length;
    bytes = chunk;
  } while (dump->fd >= 0 && (length = file_read_some(dump->fd, chunk, CHUNK)) > 0);
  if (length < 0)
    return strerror(errno);
  if (yajl_complete_parse(parser) != yajl_status_ok)
    return text_format(scratch, "it is truncated after %zu bytes", offset);
  if (!loader->has_version)
    return "it has no \"!tablegen_json_version\", so it is not from llvm-tblgen -dump-json";
  vec_each (const Record *, def, loader->awaited)
    if (!(*def)->layout)
      return text_format(scratch, "it refers to a record '%s' that it lacks", (*def)->name);
  return NULL;
}

LoadedDefs dump_load(Arena *arena, Records *records, Sources *sources, const Dump *dump) {
  Loader loader = {
      .arena = arena,
      .scratch = arena_create(arena),
      .records = records,
      .sources = sources,
      .unset = make_unset(records),
      .zero = make_int(records, 0),
      .one = make_int(records, 1),
      .empty_text = make_string(records, "", 0),
      .empty_list = make_list(records, NULL, NULL, 0),
  };
  // With these never NULL, a place in one can be worked out before it is known to be needed.
  vec_push(loader.scratch, &loader.frames, (Frame){SLOT_IGNORED});
  vec_reserve(loader.scratch, &loader.values, 256);
  vec_reserve(loader.scratch, &loader.arguments, 256);
  loader.last_word = look_up_word(&loader, "", 0);

  yajl_handle parser = yajl_alloc(&callbacks, NULL, &loader);
  yajl_config(parser, yajl_dont_validate_strings, 1);
  const char *fault = parse(&loader, parser, dump);
  yajl_free(parser);
  if (fault)
    diag_fatal(NO_LOC, "cannot load %s: %s", dump->name, fault);
  arena_reset(loader.scratch);
  return loader.defs;
}

Records *json_read_saved(Arena *arena, Sources *sources, const Dump *dump) {
  Records *records = records_create(arena, sources);
  dump_load(arena, records, sources, dump);
  records_freeze(records, 0);
  return records;
}
