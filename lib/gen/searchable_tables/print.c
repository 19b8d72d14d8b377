// -gen-searchable-tables: constant tables of records' fields, with functions that look rows up.
#include "tables.h"

#include "ctblgen/gen/c_types.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"

static void emit_cell(Out *out, const Column *column, const Cell *cell) {
  const Value *value = cell->value;
  if (value->kind == VALUE_BIT) {
    out_text(out, cell->number ? "true" : "false");
  } else if (value->kind == VALUE_BITS) {
    out_text(out, "0x");
    out_hex(out, (uint64_t)cell->number, 1, true);
  } else if (column->kind == COLUMN_STRING) {
    out_printf(out, column->is_code || value->kind == VALUE_CODE ? "%s" : "\"%s\"",
               value_text(value));
  } else if (column->kind == COLUMN_INTRINSIC) {
    out_printf(out, "Intrinsic::%s", value_record(value)->name + strlen("int_"));
  } else if (column->kind == COLUMN_INSTRUCTION) {
    out_text(out, value_record(value)->name);
  } else {
    const Enumerator *item = map_find(&column->enumeration->by_def, map_key(value))->value.constant;
    out_text(out, item->name);
  }
}

// `string_type` is the type for a string, which depends on who owns it.
static const char *column_type(const Column *column, const char *string_type) {
  if (column->kind == COLUMN_STRING)
    return string_type;
  if (column->kind == COLUMN_BITS)
    return smallest_unsigned_type(low_mask(column->width));
  return column->kind == COLUMN_BIT ? "bool" : "unsigned";
}

static void emit_signature(Out *out, const DataTable *table, const Lookup *lookup) {
  out_printf(out, lookup->returns_range ? "llvm::iterator_range<const %s *> %s(" : "const %s *%s(",
             table->type, lookup->name);
  bool first = true;
  vec_each (const uint32_t, at, lookup->columns) {
    const Column *column = &table->columns.items[*at];
    out_separator(out, &first, ", ");
    out_printf(out, "%s %s", column_type(column, "StringRef"), column->name);
  }
  out_char(out, ')');
}

static void emit_key_members(Out *out, const DataTable *table, const Lookup *lookup,
                             const char *string_type) {
  vec_each (const uint32_t, at, lookup->columns) {
    const Column *column = &table->columns.items[*at];
    out_printf(out, "    %s %s;\n", column_type(column, string_type), column->name);
  }
}

static void emit_index(Out *out, const DataTable *table, const Lookup *lookup) {
  out_text(out, "  struct IndexType {\n");
  emit_key_members(out, table, lookup, "const char *");
  out_text(out, "    unsigned _index;\n"
                "  };\n"
                "  static const struct IndexType Index[] = {\n");
  vec_each (const uint32_t, row, lookup->order) {
    out_text(out, "    { ");
    bool first = true;
    vec_each (const uint32_t, at, lookup->columns) {
      const Cell *cell = &table->rows.items[*row][*at];
      out_separator(out, &first, ", ");
      if (table->columns.items[*at].kind == COLUMN_STRING)
        out_text(out, cell->key);
      else
        emit_cell(out, &table->columns.items[*at], cell);
    }
    out_printf(out, ", %u },\n", *row);
  }
  out_text(out, "  };\n\n");
}

// The first column of the key, in the row at a position in the table.
static const char *bound(const Job *job, const DataTable *table, const Lookup *lookup,
                         uint32_t row) {
  uint32_t at = lookup->columns.items[0];
  Out text = {.arena = job->arena};
  emit_cell(&text, &table->columns.items[at], &table->rows.items[row][at]);
  return out_string(&text);
}

static void emit_range_check(const Job *job, const DataTable *table, const Lookup *lookup) {
  static const char by_clamp[] =
      "  if ((@Type@)@Key@ != std::clamp((@Type@)@Key@, (@Type@)@First@, (@Type@)@Last@))\n"
      "    return nullptr;\n";
  static const char by_comparisons[] = "  if ((@Key@ < @First@) ||\n"
                                       "      (@Key@ > @Last@))\n"
                                       "    return nullptr;\n";
  const Column *column = &table->columns.items[lookup->columns.items[0]];
  out_template(job->out, job->release->searchable_range_uses_clamp ? by_clamp : by_comparisons,
               "Type", column_type(column, ""), "Key", column->name, "First",
               bound(job, table, lookup, lookup->order.items[0]), "Last",
               bound(job, table, lookup, vec_last(lookup->order)));
}

static void emit_direct_access(const Job *job, const DataTable *table, const Lookup *lookup) {
  Out *out = job->out;
  bool has_base = job->release->searchable_dense_keys_start_anywhere;
  if (has_base)
    emit_range_check(job, table, lookup);
  out_printf(out, "%s  auto Table = ArrayRef(%s);\n  size_t Idx = %s",
             job->release->searchable_range_uses_clamp ? "\n" : "",
             lookup->is_primary ? table->name : "Index",
             table->columns.items[lookup->columns.items[0]].name);
  if (has_base)
    out_printf(out, " - %s;\n  return ", bound(job, table, lookup, lookup->order.items[0]));
  else
    out_text(out, ";\n  return Idx >= Table.size() ? nullptr : ");
  if (lookup->is_primary)
    out_text(out, "&Table[Idx];\n");
  else
    out_printf(out, "&%s[Table[Idx]._index];\n", table->name);
}

// The body of a function that orders LHS and RHS by the key.
static void emit_comparison(Out *out, const DataTable *table, const Lookup *lookup) {
  static const char of_strings[] =
      "      int Cmp@Name@ = StringRef(LHS.@Name@).compare(RHS.@Name@);\n"
      "      if (Cmp@Name@ < 0) return true;\n"
      "      if (Cmp@Name@ > 0) return false;\n";
  static const char of_numbers[] = "      if (@Cast@LHS.@Name@ < @Cast@RHS.@Name@)\n"
                                   "        return true;\n"
                                   "      if (@Cast@LHS.@Name@ > @Cast@RHS.@Name@)\n"
                                   "        return false;\n";
  vec_each (const uint32_t, at, lookup->columns) {
    const Column *column = &table->columns.items[*at];
    out_template(out, column->kind == COLUMN_STRING ? of_strings : of_numbers, "Name", column->name,
                 "Cast", column->enumeration ? "(unsigned)" : "");
  }
  out_text(out, "      return false;\n");
}

static void emit_operator(Out *out, const DataTable *table, const Lookup *lookup, const char *left,
                          const char *right) {
  out_printf(out, "    bool operator()(const %s &LHS, const %s &RHS) const {\n", left, right);
  emit_comparison(out, table, lookup);
  out_text(out, "    }\n");
}

// Sets `It` to the range of rows that have the key, or `Idx` to the first that may.
static void emit_bisection(const Job *job, const DataTable *table, const Lookup *lookup) {
  Out *out = job->out;
  const char *row_type = lookup->is_primary ? table->type : "IndexType";
  const char *rows = lookup->is_primary ? table->name : "Index";
  if (!job->release->searchable_compares_with_struct) {
    out_printf(out,
               "  auto Table = ArrayRef(%s);\n"
               "  auto Idx = std::lower_bound(Table.begin(), Table.end(), Key,\n"
               "    [](const %s &LHS, const KeyType &RHS) {\n",
               rows, row_type);
    emit_comparison(out, table, lookup);
    out_text(out, "    });\n\n");
    return;
  }
  out_text(out, "  struct Comp {\n");
  emit_operator(out, table, lookup, row_type, "KeyType");
  if (lookup->returns_range)
    emit_operator(out, table, lookup, "KeyType", row_type);
  out_printf(out,
             "  };\n"
             "  auto Table = ArrayRef(%s);\n"
             "  auto %s(Table.begin(), Table.end(), Key, Comp());\n",
             rows, lookup->returns_range ? "It = std::equal_range" : "Idx = std::lower_bound");
}

static void emit_search(const Job *job, const DataTable *table, const Lookup *lookup) {
  Out *out = job->out;
  if (lookup->exits_early) {
    emit_range_check(job, table, lookup);
    out_char(out, '\n');
  }
  out_text(out, "  struct KeyType {\n");
  emit_key_members(out, table, lookup, "std::string");
  out_text(out, "  };\n  KeyType Key = {");
  bool first = true;
  vec_each (const uint32_t, at, lookup->columns) {
    const Column *column = &table->columns.items[*at];
    out_separator(out, &first, ", ");
    out_printf(out, column->kind == COLUMN_STRING ? "%s.upper()" : "%s", column->name);
  }
  out_text(out, "};\n");
  emit_bisection(job, table, lookup);
  if (lookup->returns_range) {
    out_text(out, "  return llvm::make_range(It.first, It.second);\n");
    return;
  }
  out_text(out, "  if (Idx == Table.end()");
  vec_each (const uint32_t, at, lookup->columns) {
    const char *name = table->columns.items[*at].name;
    out_printf(out, " ||\n      Key.%s != Idx->%s", name, name);
  }
  out_text(out, ")\n    return nullptr;\n");
  if (job->release->searchable_compares_with_struct)
    out_char(out, '\n');
  if (lookup->is_primary)
    out_text(out, "  return &*Idx;\n");
  else
    out_printf(out, "  return &%s[Idx->_index];\n", table->name);
}

static void emit_lookup(const Job *job, const DataTable *table, const Lookup *lookup) {
  Out *out = job->out;
  out_char(out, '\n');
  emit_signature(out, table, lookup);
  out_text(out, " {\n");
  if (!lookup->is_primary)
    emit_index(out, table, lookup);
  if (lookup->is_dense && !(lookup->exits_early && job->release->searchable_early_out_searches))
    emit_direct_access(job, table, lookup);
  else
    emit_search(job, table, lookup);
  out_text(out, "}\n");
}

static void open_guard(const Job *job, TextVec *guards, const char *name, const char *part) {
  vec_push(job->arena, guards, text_format(job->arena, "GET_%s_%s", name, part));
  out_printf(job->out, "#ifdef %s\n", vec_last(*guards));
}

static void emit_table(const Job *job, TextVec *guards, const DataTable *table) {
  Out *out = job->out;
  open_guard(job, guards, table->guard, "DECL");
  vec_each (const Lookup, lookup, table->lookups) {
    emit_signature(out, table, lookup);
    out_text(out, ";\n");
  }
  out_text(out, "#endif\n\n");

  open_guard(job, guards, table->guard, "IMPL");
  out_printf(out, "constexpr %s %s[] = {\n", table->type, table->name);
  for (uint32_t row = 0; row < table->rows.count; row++) {
    out_text(out, "  { ");
    for (uint32_t at = 0; at < table->columns.count; at++) {
      if (at)
        out_text(out, ", ");
      emit_cell(out, &table->columns.items[at], &table->rows.items[row][at]);
    }
    out_printf(out, " }, // %u\n", row);
  }
  out_text(out, " };\n");
  vec_each (const Lookup, lookup, table->lookups)
    emit_lookup(job, table, lookup);
  out_text(out, "#endif\n\n");
}

static void run(Job *job) {
  SearchableTables all = searchable_tables_read(job);
  TextVec guards = {0};
  vec_each (Enumeration *const, enumeration, all.enumerations) {
    open_guard(job, &guards, (*enumeration)->guard, "DECL");
    out_printf(job->out, "enum %s {\n", (*enumeration)->name);
    vec_each (const Enumerator, item, (*enumeration)->items) {
      out_printf(job->out, "  %s = %lld,\n", item->name, (long long)item->value);
    }
    out_text(job->out, "};\n#endif\n\n");
  }
  vec_each (DataTable *const, table, all.tables)
    emit_table(job, &guards, *table);

  // Several sections may share a guard, so all are undefined at the end.
  sort_texts(guards.items, guards.count);
  for (uint32_t i = 0; i < guards.count; i++)
    if (!i || !text_equal(guards.items[i], guards.items[i - 1]))
      out_printf(job->out, "#undef %s\n", guards.items[i]);
}

const Generator searchable_tables_generator = {
    .name = "gen-searchable-tables",
    .help = "Generate constant tables and the functions that search them",
    .run = run,
    .needs = RECORDS_TYPES | RECORDS_FIELD_ORDER,
    .verified = BETWEEN(18, 22),
};
