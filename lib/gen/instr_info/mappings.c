// Prints a function for each InstrMapping, which finds a related opcode by binary search.
#include "ctblgen/support/sort.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"
#include "instr_info.h"
#include "relations.h"

typedef struct Mappings {
  const InstrInfo *info;
  RecordList defs;
  Relation *relations; // One for each def.
} Mappings;

static void build_relation(void *context, uint32_t index, Worker *worker) {
  const Mappings *mappings = context;
  mappings->relations[index] = relation_build(mappings->info->job->target, worker->arena,
                                              worker->scratch, mappings->defs.items[index]);
}

// An enum for each column field, of the values that any mapping gives it.
static void emit_column_enums(const Mappings *mappings) {
  const InstrInfo *info = mappings->info;
  Arena *arena = info->arena;
  Map values_of = {0}; // From a field to a Table of its values.
  TextVec fields = {0};
  for (uint32_t index = 0; index < mappings->defs.count; index++) {
    const Relation *relation = &mappings->relations[index];
    for (uint32_t i = 0; i < relation->fields.count; i++) {
      MapEntry *entry = map_insert(arena, &values_of, map_key(relation->fields.items[i]), NULL);
      if (!entry->value.pointer) {
        entry->value.pointer = arena_new(arena, Table);
        vec_push(arena, &fields, relation->fields.items[i]);
      }
      vec_each (const TextVec, column, relation->columns)
        table_insert_text(arena, entry->value.pointer, column->items[i], NULL);
    }
  }
  sort_texts(fields.items, fields.count);
  vec_each (const char *, field, fields) {
    const Table *values = map_find(&values_of, map_key(*field))->value.pointer;
    out_printf(info->out, "enum %s {\n", *field);
    bool first = true;
    vec_each (const TableEntry, value, values->entries) {
      out_separator(info->out, &first, ",\n");
      out_printf(info->out, "%s%s_%s", info->release->mapping_tables_are_unnamed ? "  " : "\t",
                 *field, value->key);
    }
    out_text(info->out, "\n};\n\n");
  }
}

static void emit_rows(const InstrInfo *info, const Relation *relation, const char *indent,
                      const char *scope) {
  Out *out = info->out;
  vec_each (const RelatedRow, row, relation->rows) {
    out_printf(out, "%s{ %s", indent, scope);
    instr_emit_opcode_name(info, row->key);
    for (uint32_t i = 0; i < relation->columns.count; i++) {
      out_text(out, ", ");
      if (row->values[i]) {
        out_text(out, scope);
        instr_emit_opcode_name(info, row->values[i] - 1);
      } else {
        out_text(out, "(uint16_t)-1U");
      }
    }
    out_text(out, " },\n");
  }
}

static void emit_table(const InstrInfo *info, const Relation *relation, const char *table) {
  Out *out = info->out;
  if (info->release->mapping_tables_are_unnamed) {
    out_printf(out, "  static constexpr uint16_t %s[][%u] = {\n", table,
               relation->columns.count + 1);
    emit_rows(info, relation, "    ", "");
    out_text(out, "  ");
  } else {
    out_printf(out, "static const uint16_t %s[][%u] = {\n", table, relation->columns.count + 1);
    emit_rows(info, relation, "  ",
              text_format(info->arena, "%s::", info->instructions->name_space));
    if (!relation->rows.count)
      instr_emit_for_target(info,
                            "  { @Space@::INSTRUCTION_LIST_END, @Space@::INSTRUCTION_LIST_END }");
  }
  out_printf(out, "}; // End of %s\n\n", table);
}

static void emit_search(const InstrInfo *info, const Relation *relation, const char *table) {
  bool has_braces = !info->release->mapping_tables_are_unnamed;
  out_template(info->out,
               "  unsigned mid;\n"
               "  unsigned start = 0;\n"
               "  unsigned end = @Count@;\n"
               "  while (start < end) {\n"
               "    mid = start + (end - start) / 2;\n"
               "    if (Opcode == @Table@[mid][0]) @Open@\n"
               "      break;\n"
               "@Close@"
               "    if (Opcode < @Table@[mid][0])\n"
               "      end = mid;\n"
               "    else\n"
               "      start = mid + 1;\n"
               "  }\n"
               "  if (start == end)\n"
               "    return -1; // Instruction doesn't exist in this table.\n\n",
               "Count", text_format(info->arena, "%u", relation->rows.count), "Table", table,
               "Open", has_braces ? "{" : "", "Close", has_braces ? "    }\n" : "");
}

static void emit_column_choice(Out *out, const Relation *relation, const char *table) {
  if (relation->columns.count == 1) {
    out_printf(out, "  return %s[mid][1];\n", table);
    return;
  }
  for (uint32_t column = 0; column < relation->columns.count; column++) {
    out_text(out, "  if (");
    for (uint32_t i = 0; i < relation->fields.count; i++) {
      const char *field = relation->fields.items[i];
      out_printf(out, "%sin%s == %s_%s", i ? " && " : "", field, field,
                 relation->columns.items[column].items[i]);
    }
    out_printf(out, ")\n    return %s[mid][%u];\n", table, column + 1);
  }
  out_text(out, "  return -1;");
}

static void emit_function(const InstrInfo *info, const Relation *relation) {
  Out *out = info->out;
  const char *name = relation->record->name;
  bool is_unnamed = info->release->mapping_tables_are_unnamed;
  out_printf(out, "// %s\nLLVM_READONLY\nint %s(uint16_t Opcode", name, name);
  if (relation->columns.count > 1) {
    vec_each (const char *, field, relation->fields)
      out_printf(out, ", enum %s in%s", *field, *field);
  }
  out_text(out, ") {\n");
  if (is_unnamed)
    instr_emit_for_target(info, "  using namespace @Space@;\n");
  if (is_unnamed && !relation->rows.count) {
    out_text(out, "  return -1;\n");
  } else {
    const char *table = text_format(info->arena, "%sTable", is_unnamed ? "" : name);
    emit_table(info, relation, table);
    emit_search(info, relation, table);
    emit_column_choice(out, relation, table);
  }
  out_text(out, "}\n\n");
}

void instr_emit_mappings(const InstrInfo *info) {
  RecordList defs = records_derived(info->job->records, "InstrMapping");
  if (!defs.count)
    return;
  Mappings mappings = {info, defs, arena_array(info->arena, Relation, defs.count)};
  if (!pool_for(info->job->target->pool, defs.count, build_relation, &mappings))
    diag_stop();
  instr_section_begin(info, SECTION_MAPPINGS);
  emit_column_enums(&mappings);
  for (uint32_t i = 0; i < defs.count; i++)
    emit_function(info, &mappings.relations[i]);
  instr_section_end(info, SECTION_MAPPINGS);
}
