// The itineraries: units and bypasses, three tables that all models share, and a table per model
// that points into those.
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/packets.h"
#include "ctblgen/target/sched_classes.h"
#include "subtarget.h"

enum { MAX_BYPASSES = 32 };

// An InstrItinData, as it is written for one set of itineraries.
typedef struct Entry {
  const Record *record;
  int micro_ops;
  uint32_t first_stage, stage_count, operand_count;
  const char *cycles, *bypasses; // A row of each of those two tables.
} Entry;

typedef struct Printer {
  Subtarget *subtarget;
  Out stages, cycles, bypasses, classes; // The tables so far.
  uint32_t stage_count, operand_count;   // The sizes of the shared ones.
  Table stage_rows;                      // From the text of some stages to the first one's number.
  Out row;                               // The text of the current stages.

  const Record *itineraries; // The current ones.
  const char *scope;         // Their name.
  Map entries;               // From their InstrItinData to its Entry.
  Map first_stages;          // From a list of their stages to the first one's number.
} Printer;

static const char *name_of(const Printer *printer, const Record *record) {
  return stable_name(&printer->subtarget->stable, record->name);
}

static void emit_units(const Printer *printer, const Record *itineraries) {
  const Subtarget *subtarget = printer->subtarget;
  RecordList units = record_defs(itineraries, "FU"), bypasses = record_defs(itineraries, "BP");
  if (!units.count)
    return;
  const char *name = name_of(printer, itineraries);
  const char *scope = text_format(subtarget->arena, "%sFU", name);
  out_printf(subtarget->out, "\n// Functional units for \"%s\"\n", name);
  subtarget_begin_namespace(subtarget, scope);
  for (uint32_t i = 0; i < units.count; i++)
    out_printf(subtarget->out, "  const InstrStage::FuncUnits %s = 1ULL << %u;\n",
               name_of(printer, units.items[i]), i);
  subtarget_end_namespace(subtarget, scope);
  if (!bypasses.count)
    return;
  scope = text_format(subtarget->arena, "%sBypass", name);
  out_printf(subtarget->out, "\n// Pipeline forwarding paths for itineraries \"%s\"\n", name);
  subtarget_begin_namespace(subtarget, scope);
  out_text(subtarget->out, "  const unsigned NoBypass = 0;\n");
  for (uint32_t i = 0; i < bypasses.count; i++)
    out_printf(subtarget->out, "  const unsigned %s = 1 << %u;\n",
               name_of(printer, bypasses.items[i]), i);
  subtarget_end_namespace(subtarget, scope);
}

// Adds a row that holds the items from `first` on, and returns the number after its last.
static uint32_t add_row(Out *table, const char *text, uint32_t first, uint32_t count,
                        const Record *data) {
  if (first + count > UINT16_MAX)
    record_fatal(data, "the itineraries have more than %d stages or operand cycles in all",
                 UINT16_MAX - 1);
  out_text(table, text);
  out_text(table, ", // ");
  out_unsigned(table, first);
  if (count > 1) {
    out_char(table, '-');
    out_unsigned(table, first + count - 1);
  }
  out_char(table, '\n');
  return first + count;
}

// The itineraries may list more units or bypasses than a mask holds, as long as those go unused.
static void check_bits(const Printer *printer, const char *field, RecordList used, uint32_t limit,
                       const char *what) {
  RecordList listed = record_defs(printer->itineraries, field);
  for (uint32_t i = 0; listed.count > limit && i < used.count; i++)
    if (record_list_find(listed, used.items[i]) >= (int)limit)
      record_fatal(
          printer->itineraries,
          "'%s' has %u %s and uses '%s', which is past the limit of %u, the bits of a mask",
          printer->itineraries->name, listed.count, what, used.items[i]->name, limit);
}

static int stage_number(const Record *stage, const char *field) {
  return (int)sched_number(stage, field, INT32_MIN, INT32_MAX);
}

static uint32_t place_stages(Printer *printer, const Record *data, RecordList stages) {
  Arena *arena = printer->subtarget->arena;
  MapValue *first = &map_insert(arena, &printer->first_stages, map_key(stages.items), NULL)->value;
  if (first->number || !stages.count)
    return (uint32_t)first->number;
  Out *row = &printer->row;
  row->length = 0;
  for (uint32_t i = 0; i < stages.count; i++) {
    const Record *stage = stages.items[i];
    out_printf(row, "%s  { %d, ", i ? ", " : "", stage_number(stage, "Cycles"));
    RecordList units = record_defs(stage, "Units");
    check_bits(printer, "FU", units, MAX_UNITS, "functional units");
    for (uint32_t k = 0; k < units.count; k++)
      out_printf(row, "%s%sFU::%s", k ? " | " : "", printer->scope,
                 name_of(printer, units.items[k]));
    out_printf(row, ", %d, (llvm::InstrStage::ReservationKinds)%d }",
               stage_number(stage, "TimeInc"), stage_number(stage, "Kind"));
  }
  TableEntry *same = table_insert(arena, &printer->stage_rows, row->data, row->length, NULL);
  if (!same->value.number) {
    same->value.number = printer->stage_count;
    printer->stage_count =
        add_row(&printer->stages, same->key, printer->stage_count, stages.count, data);
  }
  first->number = same->value.number;
  return (uint32_t)first->number;
}

static void format_operands(Printer *printer, Entry *entry) {
  Arena *arena = printer->subtarget->arena;
  IntVec cycles = record_ints(arena, entry->record, "OperandCycles");
  entry->operand_count = cycles.count;
  Out *row = &printer->row;
  row->length = 0;
  for (uint32_t i = 0; i < cycles.count; i++) {
    out_text(row, i ? ",   " : "  ");
    out_signed(row, sched_checked(entry->record, "an operand's cycle", cycles.items[i], INT32_MIN,
                                  INT32_MAX));
  }
  entry->cycles = text_copy(arena, out_string(row), row->length);
  row->length = 0;
  RecordList bypasses = record_defs(entry->record, "Bypasses");
  check_bits(printer, "BP", bypasses, MAX_BYPASSES, "bypasses");
  for (uint32_t i = 0; i < MAX(bypasses.count, cycles.count); i++) {
    if (i)
      out_text(row, ", ");
    if (i < bypasses.count)
      out_printf(row, "%sBypass::%s", printer->scope, name_of(printer, bypasses.items[i]));
    else
      out_text(row, " 0");
  }
  entry->bypasses = text_copy(arena, out_string(row), row->length);
}

static const Entry *entry_of(Printer *printer, const Record *data) {
  Arena *arena = printer->subtarget->arena;
  MapValue *known = &map_insert(arena, &printer->entries, map_key(data), NULL)->value;
  if (known->pointer)
    return known->pointer;
  Entry *entry = known->pointer = arena_new(arena, Entry);
  if (!data)
    return entry;
  RecordList stages = record_defs(data, "Stages");
  *entry = (Entry){.record = data,
                   .micro_ops = (int)sched_number(data, "NumMicroOps", INT16_MIN, INT16_MAX),
                   .first_stage = place_stages(printer, data, stages),
                   .stage_count = stages.count};
  format_operands(printer, entry);
  return entry;
}

// Each class gets operand cycles of its own, even on a model whose table another has written.
static void add_model(Printer *printer, const SchedModel *model, bool needs_table) {
  const Subtarget *subtarget = printer->subtarget;
  printer->itineraries = model->itineraries;
  printer->scope = name_of(printer, model->itineraries);
  map_clear(&printer->entries);
  map_clear(&printer->first_stages);
  if (needs_table)
    out_printf(&printer->classes, "\nstatic %s llvm::InstrItinerary %s[] = {\n",
               subtarget->release->itineraries_are_constexpr ? "constexpr" : "const",
               printer->scope);
  uint32_t count = target_sched_classes(subtarget->job->target)->all.count;
  for (uint32_t i = 0; i < count; i++) {
    const Entry *entry = entry_of(printer, model->itinerary_data[i]);
    uint32_t first = entry->operand_count ? printer->operand_count : 0;
    if (entry->operand_count) {
      add_row(&printer->cycles, entry->cycles, first, entry->operand_count, entry->record);
      printer->operand_count =
          add_row(&printer->bypasses, entry->bypasses, first, entry->operand_count, entry->record);
    }
    if (needs_table)
      out_printf(&printer->classes, "  { %d, %u, %u, %u, %u }, // %u %s\n", entry->micro_ops,
                 entry->first_stage, entry->first_stage + entry->stage_count, first,
                 first + entry->operand_count, i, subtarget->class_names[i]);
  }
  if (needs_table)
    out_text(&printer->classes,
             "  { 0, uint16_t(~0U), uint16_t(~0U), uint16_t(~0U), uint16_t(~0U) }// end marker\n"
             "};\n");
}

void subtarget_emit_itineraries(Subtarget *subtarget) {
  Out empty = {.arena = subtarget->arena};
  Printer printer = {subtarget, empty, empty, empty, empty, 1, 1, .row = empty};
  Map written = {0};
  vec_each (SchedModel, model, subtarget->processors->models) {
    bool is_new;
    map_insert(subtarget->arena, &written, map_key(model->itineraries), &is_new);
    if (is_new)
      emit_units(&printer, model->itineraries);
    if (model->itinerary_data)
      add_model(&printer, model, is_new);
  }
  out_template(subtarget->out,
               "\n"
               "extern const llvm::InstrStage @T@Stages[] = {\n"
               "  { 0, 0, 0, llvm::InstrStage::Required }, // No itinerary\n"
               "@Stages@"
               "  { 0, 0, 0, llvm::InstrStage::Required } // End stages\n"
               "};\n"
               "extern const unsigned @T@OperandCycles[] = {\n"
               "  0, // No itinerary\n"
               "@Cycles@"
               "  0 // End operand cycles\n"
               "};\n"
               "extern const unsigned @T@ForwardingPaths[] = {\n"
               " 0, // No itinerary\n"
               "@Bypasses@"
               " 0 // End bypass tables\n"
               "};\n"
               "@Classes@",
               "T", subtarget->name, "Stages", out_string(&printer.stages), "Cycles",
               out_string(&printer.cycles), "Bypasses", out_string(&printer.bypasses), "Classes",
               out_string(&printer.classes));
}
