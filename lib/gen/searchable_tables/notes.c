// Points at the line that gave a field its value. Records keep only the place of a declaration, so
// a `let` is looked for in the source.
#include "tables.h"

#include "ctblgen/support/text.h"

// The place of "let NAME" in the body of a def or class, or NO_LOC.
static Loc find_let(const Record *record, const char *name) {
  const SourceFile *file =
      sources_place(records_sources(record_owner(record)), record_loc(record)).file;
  if (!file || !file->text)
    return NO_LOC;
  int depth = 0;
  for (const char *at = file->text + (record_loc(record) - file->start); *at; at++) {
    depth += (*at == '{') - (*at == '}');
    if (depth <= 0 && (*at == '}' || *at == ';'))
      break;
    if (!depth || !text_starts_with(at, "let ") || is_name_char(at[-1]))
      continue;
    const char *word = at + strlen("let");
    word += strspn(word, " ");
    if (text_starts_with(word, name) && !is_name_char(word[strlen(name)]))
      return file->start + (Loc)(word - file->text);
  }
  return NO_LOC;
}

void searchable_note_field(const Record *record, const char *name) {
  Loc loc = find_let(record, name);
  RecordList classes = record_classes(record);
  for (uint32_t i = classes.count; loc == NO_LOC && i-- > 0;)
    loc = find_let(classes.items[i], name);
  const Field *field = record_field(record, name);
  if (loc == NO_LOC && field)
    loc = field->loc;
  if (loc != NO_LOC)
    diag_note(loc, "'%s' gets its value here", name);
}
