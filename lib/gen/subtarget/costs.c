// The three tables of costs, and each model's table of classes, which points into them.
#include "ctblgen/gen/row.h"
#include "ctblgen/gen/string_table.h"
#include "ctblgen/support/hash.h"
#include "ctblgen/support/text.h"
#include "subtarget.h"

// Class names are padded to this width.
enum { NAME_WIDTH = 18 };

static const struct {
  const char *columns, *type, *name, *zeros;
} table_heads[COST_TABLE_COUNT] = {
    [COST_USES] = {"ProcResourceIdx, ReleaseAtCycle, AcquireAtCycle", "MCWriteProcResEntry",
                   "WriteProcResTable", " 0,  0,  0 "},
    [COST_LATENCIES] = {"Cycles, WriteResourceID", "MCWriteLatencyEntry", "WriteLatencyTable",
                        " 0,  0"},
    [COST_ADVANCES] = {"UseIdx, WriteResourceID, Cycles", "MCReadAdvanceEntry", "ReadAdvanceTable",
                       "0,  0,  0"},
};

// A name is looked up by at most HASHED_BYTES of its bytes. Each shorter length needs an index of
// its own, which pays only in a row of LONG_ROW bytes or more.
enum { HASHED_BYTES = 12, LONG_ROW = 1 << 15 };

// Each place in a text, filed under a fixed number of the bytes that start there.
typedef struct Places {
  uint32_t latest[1 << 13]; // By hash: the last place that has it, plus one.
  size_t first;             // The first place that is filed.
  IndexVec earlier;         // From `first` on: the place before that has the same hash, plus one.
} Places;

// The comments of the latency table, laid end to end. A row may name thousands of writes.
typedef struct WriterNames {
  Out text;
  Places *places[HASHED_BYTES + 1]; // By the number of bytes hashed; made when first needed.
} WriterNames;

static uint32_t *latest_place(Places *places, const char *text, size_t hashed) {
  return &places->latest[hash_bytes(text, hashed) % COUNT_OF(places->latest)];
}

// Files the places of the last row, which begins at `start`.
static Places *file_places(WriterNames *names, size_t start, size_t hashed) {
  if (!names->places[hashed])
    names->places[hashed] = arena_new(names->text.arena, Places);
  Places *places = names->places[hashed];
  if (places->first != start) {
    places->first = start;
    places->earlier.count = 0;
  }
  for (size_t at = start + places->earlier.count; at + hashed <= names->text.length; at++) {
    uint32_t *latest = latest_place(places, names->text.data + at, hashed);
    vec_push(names->text.arena, &places->earlier, *latest);
    *latest = (uint32_t)at + 1;
  }
  return places;
}

static bool occurs_from(WriterNames *names, size_t start, const char *name) {
  const char *text = out_string(&names->text);
  size_t length = strlen(name), hashed = MIN(length, (size_t)HASHED_BYTES);
  if (!length || (hashed < HASHED_BYTES && names->text.length - start < LONG_ROW))
    return strstr(text + start, name) != NULL;
  Places *places = file_places(names, start, hashed);
  for (uint32_t at = *latest_place(places, name, hashed); at > start;
       at = places->earlier.items[at - 1 - start])
    if (strncmp(text + at - 1, name, length) == 0)
      return true;
  return false;
}

// Joins the names of writes, leaving out each that already occurs anywhere in the row's text.
static void emit_writers(Subtarget *subtarget, IndexVec writers, WriterNames *names) {
  size_t start = names->text.length;
  for (uint32_t i = 0; i < writers.count; i++) {
    const char *name =
        stable_name(&subtarget->stable, subtarget->schedule->accesses.items[writers.items[i]].name);
    if (i && occurs_from(names, start, name))
      continue;
    out_char(&names->text, i ? '_' : ' ');
    out_text(&names->text, name);
  }
  out_text(subtarget->out, out_string(&names->text) + start);
}

static void emit_table(Subtarget *subtarget, const SchedCosts *costs, CostTable table) {
  Out *out = subtarget->out;
  WriterNames names = {.text = {.arena = subtarget->arena}};
  out_printf(out, "\n// {%s}\nextern const llvm::%s %s%s[] = {\n  {%s}, // Invalid\n",
             table_heads[table].columns, table_heads[table].type, subtarget->name,
             table_heads[table].name, table_heads[table].zeros);
  CostRows rows = costs->tables[table];
  for (uint32_t i = 1; i < rows.count; i++) {
    CostRow row = rows.items[i];
    if (table == COST_USES)
      out_printf(out, "  {%2u, %2u,  %2u", row.use.resource, row.use.release, row.use.acquire);
    else if (table == COST_LATENCIES)
      out_printf(out, "  {%2d, %2u", row.latency.cycles, row.latency.write);
    else
      out_printf(out, "  {%u, %2u, %2d", row.advance.operand, row.advance.write,
                 row.advance.cycles);
    out_printf(out, "}%s // #%u", i + 1 < rows.count ? "," : "", i);
    if (table == COST_LATENCIES)
      emit_writers(subtarget, costs->writers.items[i], &names);
    out_char(out, '\n');
  }
  out_printf(out, "}; // %s%s\n", subtarget->name, table_heads[table].name);
}

// The text of the tables of classes that is the same on every model. The costs of class `i` go
// before the byte at `gaps[i]`.
typedef struct ClassFrames {
  Out text;
  size_t *gaps;
} ClassFrames;

static ClassFrames frame_classes(const Subtarget *subtarget, StringTable *names) {
  uint32_t count = subtarget->schedule->classes.count;
  bool is_pooled = subtarget->release->pools_sched_class_names;
  ClassFrames frames = {{.arena = subtarget->arena}, arena_array(subtarget->arena, size_t, count)};
  Out *out = &frames.text;
  out_printf(out, "  {DBGFIELD(%s)  %d, false, false, false, 0, 0,  0, 0,  0, 0},\n",
             is_pooled ? "1" : "\"InvalidSchedClass\"", INVALID_MICRO_OPS);
  for (uint32_t i = 1; i < count; i++) {
    const char *name = subtarget->class_names[i];
    size_t length = strlen(name);
    if (is_pooled)
      out_printf(out, "  {DBGFIELD(/*%s*/ %u) ", name, string_table_add(names, name, length));
    else
      out_printf(out, "  {DBGFIELD(\"%s\") ", name);
    out_indent(out, NAME_WIDTH - MIN(length, NAME_WIDTH));
    frames.gaps[i] = out->length;
    out_printf(out, "}, // #%u\n", i);
  }
  return frames;
}

static char *emit_flag(char *at, bool flag) {
  return flag ? PUT_LITERAL(at, ", true") : PUT_LITERAL(at, ", false");
}

static void emit_cost(Out *out, const ClassCost *cost) {
  char *at = put_number(row_begin(out), cost->micro_ops);
  at = emit_flag(at, cost->begins_group);
  at = emit_flag(at, cost->ends_group);
  at = emit_flag(at, cost->retires_out_of_order);
  for (int table = 0; table < COST_TABLE_COUNT; table++) {
    at = cost->first[table] > 9 ? PUT_LITERAL(at, ", ") : PUT_LITERAL(at, ",  ");
    at = PUT_LITERAL(put_number(at, cost->first[table]), ", ");
    at = put_number(at, cost->count[table]);
  }
  row_end(out, at);
}

static void emit_classes(const Subtarget *subtarget, const char *model, const ClassFrames *frames,
                         const ClassCost *costs) {
  Out *out = subtarget->out;
  out_printf(out,
             "\n"
             "// {Name, NumMicroOps, BeginGroup, EndGroup, RetireOOO, WriteProcResIdx,#, "
             "WriteLatencyIdx,#, ReadAdvanceIdx,#}\n"
             "static const llvm::MCSchedClassDesc %sSchedClasses[] = {\n",
             model);
  uint32_t count = subtarget->schedule->classes.count;
  for (uint32_t i = 1; i < count; i++) {
    out_bytes(out, frames->text.data + frames->gaps[i - 1], frames->gaps[i] - frames->gaps[i - 1]);
    emit_cost(out, &costs[i]);
  }
  size_t last = frames->gaps[count - 1];
  out_bytes(out, frames->text.data + last, frames->text.length - last);
  out_printf(out, "}; // %sSchedClasses\n", model);
}

void subtarget_emit_costs(Subtarget *subtarget) {
  const SchedCosts *costs = target_sched_costs(subtarget->job->target);
  for (int table = 0; table < COST_TABLE_COUNT; table++)
    emit_table(subtarget, costs, table);

  StringTable names = string_table_create(subtarget->arena, true);
  string_table_add_text(&names, "InvalidSchedClass");
  ClassFrames frames = {0};
  for (uint32_t model = 0; model < subtarget->processors->models.count; model++) {
    if (!costs->by_model[model])
      continue;
    if (!frames.gaps)
      frames = frame_classes(subtarget, &names);
    emit_classes(subtarget, subtarget->model_names[model], &frames, costs->by_model[model]);
  }
  if (subtarget->release->pools_sched_class_names)
    string_table_emit(subtarget->job, subtarget->out, &names,
                      text_format(subtarget->arena, "%sSchedClassNames", subtarget->name));
}
