#include "ctblgen/gen/string_table.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/support/template.h"

// MSVC miscompiles string literals that are longer than this.
enum { LITERAL_LIMIT = 64 * 1024 };
// A literal is split after the character that takes its line past this many.
enum { LINE_LIMIT = 70 };

StringTable string_table_create(Arena *arena, bool is_terminated) {
  StringTable table = {.bytes = {.arena = arena}, .is_terminated = is_terminated};
  string_table_add(&table, "", 0);
  return table;
}

uint32_t string_table_add(StringTable *table, const char *bytes, size_t length) {
  bool added;
  TableEntry *entry = table_insert(table->bytes.arena, &table->offsets, bytes, length, &added);
  if (added) {
    entry->value.number = table->bytes.length;
    out_bytes(&table->bytes, entry->key, length + table->is_terminated);
  }
  return (uint32_t)entry->value.number;
}

static void emit_as_characters(Out *out, const StringTable *table) {
  out_text(out, "{\n");
  vec_each (const TableEntry, entry, table->offsets.entries) {
    out_text(out, "  ");
    for (size_t i = 0; i < entry->size; i++) {
      out_char(out, '\'');
      if (entry->key[i] == '\'')
        out_char(out, '\\');
      out_escaped(out, entry->key + i, 1);
      out_text(out, "', ");
    }
    out_text(out, "'\\0',\n");
  }
  out_text(out, "};");
}

static void emit_as_literals(Out *out, const StringTable *table) {
  out_char(out, '\n');
  vec_each (const TableEntry, entry, table->offsets.entries) {
    out_text(out, "  \"");
    out_escaped(out, entry->key, entry->size);
    out_text(out, "\\0\"\n");
  }
  out_text(out, "  ;");
}

void string_table_emit_member(const Job *job, Out *out, const StringTable *table, const char *name,
                              const char *scope, const char *storage_scope) {
  const Release *release = job->release;
  emit_long_literal_begin(out);
  out_printf(out, "%s constexpr char %s%sStorage[] =%s", *scope ? "" : "static", storage_scope,
             name, release->string_table_has_trailing_space ? " " : "");
  if ((job->long_string_literals && release->string_table_obeys_literal_option) ||
      table->bytes.length <= LITERAL_LIMIT)
    emit_as_literals(out, table);
  else
    emit_as_characters(out, table);
  out_char(out, '\n');
  emit_long_literal_end(out);
  out_template(out,
               release->string_table_name_starts_line
                   ? "@Kind@ llvm::StringTable\n@Scope@@Name@ = @Name@Storage;\n"
                   : "@Kind@ llvm::StringTable @Scope@@Name@ =\n    @Name@Storage;\n",
               "Kind", *scope ? "const" : "static constexpr", "Scope", scope, "Name", name);
}

void string_table_emit(const Job *job, Out *out, const StringTable *table, const char *name) {
  string_table_emit_member(job, out, table, name, "", "");
}

// How many characters `out_escaped` writes for a byte.
static unsigned escaped_width(unsigned char byte) {
  if (byte == '\\' || byte == '\t' || byte == '\n' || byte == '"')
    return 2;
  return byte >= ' ' && byte <= '~' ? 1 : 4;
}

void string_table_emit_literal(Out *out, const StringTable *table) {
  const Out *bytes = &table->bytes;
  size_t start = 0;
  do {
    size_t end = start;
    for (unsigned width = 0; end < bytes->length && width <= LINE_LIMIT; end++)
      width += escaped_width((unsigned char)bytes->data[end]);
    out_text(out, start ? "\n    \"" : "    \"");
    if (end > start)
      out_escaped(out, bytes->data + start, end - start);
    out_char(out, '"');
    start = end;
  } while (start < bytes->length);
}
