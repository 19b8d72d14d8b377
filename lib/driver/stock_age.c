#include "stock_age.h"

#include "ctblgen/support/file.h"
#include "ctblgen/support/map.h"
#include "ctblgen/support/text.h"

typedef struct Landmark {
  unsigned major;
  const char *file;
  const char *name;
} Landmark;

static const Landmark landmarks[] = {
#define LANDMARK(major, file, name) {major, file, name},
#include "ctblgen/release/landmarks.def"
#undef LANDMARK
};

typedef bool LandmarkTest(void *context, const Landmark *landmark);

static StockAge measure_age(LandmarkTest *is_there, void *context) {
  StockAge age = {0};
  for (size_t end = COUNT_OF(landmarks); end && !age.complete;) {
    unsigned major = landmarks[end - 1].major, total = 0, found = 0;
    for (; end && landmarks[end - 1].major == major; end--, total++)
      found += is_there(context, &landmarks[end - 1]);
    if (found && !age.newest)
      age.newest = major;
    if (2 * found >= total && !age.nearest)
      age.nearest = major;
    if (found == total)
      age.complete = major;
  }
  return age;
}

static bool is_in_records(void *records, const Landmark *landmark) {
  return records_def(records, landmark->name) || records_class(records, landmark->name);
}

StockAge stock_age_of_records(const Records *records) {
  return measure_age(is_in_records, (void *)records);
}

typedef struct Folder {
  Arena *arena;
  const char *include_dir;
  Table texts; // From a file's name to its text, which is empty if it cannot be read.
} Folder;

static bool is_in_folder(void *context, const Landmark *landmark) {
  Folder *folder = context;
  bool added;
  TableEntry *entry = table_insert_text(folder->arena, &folder->texts, landmark->file, &added);
  if (added) {
    Out text = {.arena = folder->arena};
    file_read(&text, text_format(text.arena, "%s/llvm/Target/%s", folder->include_dir, entry->key));
    entry->value.constant = out_string(&text);
  }
  return text_has_word(entry->value.constant, landmark->name);
}

StockAge stock_age_of_folder(Arena *arena, const char *include_dir) {
  return measure_age(is_in_folder, &(Folder){arena, include_dir});
}
