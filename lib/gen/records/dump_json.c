// -dump-json: every def as JSON, with the keys of each object in byte order. It is written as it is
// made, so it needs little memory beyond the records.
#include "ctblgen/gen/generator.h"
#include "ctblgen/record/store.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// What the defs of one layout have in common, already written out.
typedef struct Shape {
  const char *open_fields, *classes;
  IndexVec slots; // In the order of their names.
} Shape;

typedef struct Dumper {
  Out *out;
  Arena *arena;
  const Records *records;
  const Release *release;
  Out printed;
  Map shapes; // From a layout.
} Dumper;

// The length of the UTF-8 sequence at `bytes`, or minus the length of the broken part of one.
static int utf8_length(const unsigned char *bytes, size_t available) {
  unsigned first = bytes[0];
  int length = first < 0xc2 ? 0 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : first < 0xf5 ? 4 : 0;
  unsigned low = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
  unsigned high = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
  for (int i = 1; i < length; i++, low = 0x80, high = 0xbf)
    if ((size_t)i == available || bytes[i] < low || bytes[i] > high)
      return -i;
  return length ? length : -1;
}

// Writes the inside of a JSON string. What is not UTF-8 becomes the replacement character.
static void emit_escaped(Out *out, const char *text, size_t length) {
  const unsigned char *at = (const unsigned char *)text, *end = at + length, *plain = at;
  while (at < end) {
    int step = *at < 0x80 ? 1 : utf8_length(at, (size_t)(end - at));
    if (LIKELY(*at >= ' ' && *at != '"' && *at != '\\' && step > 0)) {
      at += step;
      continue;
    }
    out_bytes(out, plain, (size_t)(at - plain));
    const char *special = "\"\\\t\n\r", *found = *at ? strchr(special, *at) : NULL;
    if (step < 0)
      out_text(out, "\xef\xbf\xbd");
    else if (found)
      out_printf(out, "\\%c", "\"\\tnr"[found - special]);
    else
      out_printf(out, "\\u%04x", *at);
    plain = at += step < 0 ? -step : step;
  }
  out_bytes(out, plain, (size_t)(at - plain));
}

static void emit_string(Out *out, const char *text, size_t length) {
  out_char(out, '"');
  emit_escaped(out, text, length);
  out_char(out, '"');
}

static void emit_name(Out *out, const char *unique_text) {
  emit_string(out, unique_text, symbol_of_text(unique_text)->length);
}

static void emit_printable(Dumper *dumper, const Value *value, uint32_t bit) {
  Out *printed = &dumper->printed;
  printed->length = 0;
  value_emit(printed, value);
  if (bit != BIT_WHOLE)
    out_printf(printed, "{%u}", bit);
  out_text(dumper->out, ",\"printable\":");
  emit_string(dumper->out, printed->data, printed->length);
}

// Writes a value that was not evaluated, or one bit of it.
static void emit_symbolic(Dumper *dumper, const Value *value, uint32_t bit) {
  Out *out = dumper->out;
  const char *variable = value_variable(value);
  if (variable && bit != BIT_WHOLE)
    out_printf(out, "{\"index\":%u,\"kind\":\"varbit\"", bit);
  else
    out_text(out, variable ? "{\"kind\":\"var\"" : "{\"kind\":\"complex\"");
  emit_printable(dumper, value, bit);
  if (variable) {
    out_text(out, ",\"var\":");
    emit_name(out, variable);
  }
  out_char(out, '}');
}

static void emit_bits(Dumper *dumper, const Bits *bits) {
  Out *out = dumper->out;
  out_char(out, '[');
  for (uint32_t i = 0; i < bits->width; i++) {
    const uint64_t *pair = &bits->words[(size_t)i / 64 * 2];
    if (i)
      out_char(out, ',');
    if (pair[0] >> i % 64 & 1) {
      out_char(out, (char)('0' + (pair[1] >> i % 64 & 1)));
      continue;
    }
    Bit bit = bits_at(&bits->value, i);
    if (bit.kind == BIT_UNSET)
      out_text(out, "null");
    else
      emit_symbolic(dumper, bit.source, bit.index);
  }
  out_char(out, ']');
}

static void emit_value(Dumper *dumper, const Value *value);

static void emit_dag(Dumper *dumper, const Dag *dag) {
  Out *out = dumper->out;
  out_text(out, "{\"args\":[");
  for (uint32_t i = 0; i < dag->count; i++) {
    out_text(out, i ? ",[" : "[");
    emit_value(dumper, dag->items[i].value);
    out_char(out, ',');
    if (dag->items[i].name)
      emit_name(out, dag->items[i].name);
    else
      out_text(out, "null");
    out_char(out, ']');
  }
  out_text(out, "],\"kind\":\"dag\"");
  if (dag->name) {
    out_text(out, ",\"name\":");
    emit_name(out, dag->name);
  }
  out_text(out, ",\"operator\":");
  emit_value(dumper, dag->op);
  emit_printable(dumper, &dag->value, BIT_WHOLE);
  out_char(out, '}');
}

static void emit_value(Dumper *dumper, const Value *value) {
  Out *out = dumper->out;
  switch ((ValueKind)value->kind) {
  case VALUE_UNSET:
    out_text(out, "null");
    break;
  case VALUE_BIT:
  case VALUE_INT:
    out_signed(out, ((const Number *)value)->number);
    break;
  case VALUE_STRING:
  case VALUE_CODE:
    emit_name(out, value_text(value));
    break;
  case VALUE_RECORD:
    out_text(out, "{\"def\":");
    emit_name(out, value_record(value)->name);
    out_text(out, ",\"kind\":\"def\",\"printable\":");
    emit_name(out, value_record(value)->name);
    out_char(out, '}');
    break;
  case VALUE_BITS:
    emit_bits(dumper, (const Bits *)value);
    break;
  case VALUE_LIST:
    out_char(out, '[');
    for (uint32_t i = 0; i < value_list(value)->count; i++) {
      if (i)
        out_char(out, ',');
      emit_value(dumper, value_list(value)->items[i]);
    }
    out_char(out, ']');
    break;
  case VALUE_DAG:
    emit_dag(dumper, value_dag(value));
    break;
  case VALUE_BIT_OF:
    emit_symbolic(dumper, ((const BitOf *)value)->source, (uint32_t)((const BitOf *)value)->index);
    break;
  case VALUE_VARIABLE:
  case VALUE_OPERATION:
    emit_symbolic(dumper, value, BIT_WHOLE);
    break;
  }
}

static void emit_names(Out *out, RecordList records) {
  out_char(out, '[');
  for (uint32_t i = 0; i < records.count; i++) {
    if (i)
      out_char(out, ',');
    emit_name(out, records.items[i]->name);
  }
  out_char(out, ']');
}

static bool slot_less(const void *a, const void *b, void *layout) {
  return strcmp(layout_field(layout, *(const uint32_t *)a)->name,
                layout_field(layout, *(const uint32_t *)b)->name) < 0;
}

static const Shape *shape_of(Dumper *dumper, const Layout *layout) {
  Arena *arena = dumper->arena;
  MapValue *known = &map_insert(arena, &dumper->shapes, map_key(layout), NULL)->value;
  if (known->pointer)
    return known->pointer;
  Shape *shape = known->pointer = arena_new(arena, Shape);
  Out open_fields = {.arena = arena}, classes = {.arena = arena};
  bool first = true;
  for (uint32_t slot = 0; slot < layout->count; slot++) {
    vec_push(arena, &shape->slots, slot);
    if (layout_field(layout, slot)->may_be_open) {
      out_separator(&open_fields, &first, ",");
      emit_name(&open_fields, layout_field(layout, slot)->name);
    }
  }
  shape->open_fields = out_string(&open_fields);
  emit_names(&classes, layout->classes);
  shape->classes = out_string(&classes);
  vec_sort(&shape->slots, slot_less, (void *)layout);
  return shape;
}

static void emit_locs(Dumper *dumper, const Record *def) {
  Out *out = dumper->out;
  out_text(out, ",\"!locs\":[");
  for (const LocChain *link = def->locs; link; link = link->next) {
    Place place = sources_place(dumper->records->sources, link->loc);
    const char *name = place.file ? path_basename(place.file->path) : "";
    out_char(out, '"');
    emit_escaped(out, name, strlen(name));
    out_printf(out, link->next ? ":%u\"," : ":%u\"", place.line);
  }
  out_char(out, ']');
}

static void emit_def(Dumper *dumper, const Record *def) {
  Out *out = dumper->out;
  const Shape *shape = shape_of(dumper, def->layout);
  record_check_printable(def);
  emit_name(out, def->name);
  out_text(out, def->is_anonymous ? ":{\"!anonymous\":true" : ":{\"!anonymous\":false");
  out_text(out, ",\"!fields\":[");
  out_text(out, shape->open_fields);
  out_char(out, ']');
  if (dumper->release->json_has_locs)
    emit_locs(dumper, def);
  out_text(out, ",\"!name\":");
  emit_name(out, def->name);
  out_text(out, ",\"!superclasses\":");
  out_text(out, shape->classes);
  vec_each (const uint32_t, slot, shape->slots) {
    // The name of a field never needs escaping.
    const Symbol *name = symbol_of_text(layout_field(def->layout, *slot)->name);
    out_text(out, ",\"");
    out_bytes(out, name->text, name->length);
    out_text(out, "\":");
    emit_value(dumper, def->fields[*slot]);
  }
  out_char(out, '}');
}

// A def is listed once for each path by which it derives from a class.
static void emit_instances(Dumper *dumper, RecordList defs) {
  RecordList classes = records_all_classes(dumper->records);
  Arena *scratch = arena_create(dumper->arena);
  RecordVec *instances = arena_array(scratch, RecordVec, classes.count);
  vec_each (const Record *const, def, defs) {
    vec_each (const Record *const, class, (*def)->layout->classes)
      vec_push(scratch, &instances[((const Class *)*class)->index], *def);
  }
  out_text(dumper->out, "\"!instanceof\":{");
  for (uint32_t i = 0; i < classes.count; i++) {
    out_printf(dumper->out, "%s\"%s\":", i ? "," : "", classes.items[i]->name);
    emit_names(dumper->out, record_list_of(instances[((const Class *)classes.items[i])->index]));
  }
  out_char(dumper->out, '}');
  arena_reset(scratch);
}

// Writes the defs whose names sort before `limit`, or all that are left.
static void emit_defs(Dumper *dumper, RecordList *rest, const char *limit, bool *first) {
  for (; rest->count && (!limit || strcmp(rest->items[0]->name, limit) < 0); rest->count--) {
    out_separator(dumper->out, first, ",");
    emit_def(dumper, *rest->items++);
  }
}

static void dump_json(Job *job) {
  Dumper dumper = {job->out, job->arena, job->records, job->release, .printed.arena = job->arena};
  RecordList defs = records_all_defs(job->records), rest = defs;
  bool first = true;
  job->out->is_one_line = true;
  out_char(job->out, '{');
  emit_defs(&dumper, &rest, "!instanceof", &first);
  out_separator(job->out, &first, ",");
  emit_instances(&dumper, defs);
  emit_defs(&dumper, &rest, "!tablegen_json_version", &first);
  out_text(job->out, ",\"!tablegen_json_version\":1");
  emit_defs(&dumper, &rest, NULL, &first);
  out_text(job->out, "}\n");
}

const Generator dump_json_generator = {
    .name = "dump-json",
    .help = "Write every def as JSON",
    .run = dump_json,
    .needs = RECORDS_FIELD_ORDER | RECORDS_TYPES,
    .streams = true,
    .verified = BETWEEN(18, 22),
};
