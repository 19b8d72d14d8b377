// Completes a processor's extensions as llvm::RISCVISAInfo does: "d" brings "f", which brings
// "zicsr", and "i" is assumed.
#include "isa.h"

#include "ctblgen/support/text.h"

static const struct {
  const char *feature; // The Name of its SubtargetFeature.
  Extension extension;
  const char *implied;
  bool is_shorthand;
} known[] = {
#define STANDARD(name, major, minor, implied) {#name, {#name, major, minor}, implied},
#define SHORTHAND(name, major, minor, implied) {#name, {#name, major, minor}, implied, true},
#define EXPERIMENTAL(name, major, minor, implied)                                                  \
  {"experimental-" #name, {#name, major, minor}, implied},
#include "extensions.def"
#undef STANDARD
#undef SHORTHAND
#undef EXPERIMENTAL
};

typedef struct Choice {
  Arena *arena;
  bool has[COUNT_OF(known)];
} Choice;

// The name must be in the table.
static size_t position_of(const char *name) {
  size_t at = 0;
  while (at + 1 < COUNT_OF(known) && !text_equal(known[at].extension.name, name))
    at++;
  return at;
}

static bool has(const Choice *choice, const char *name) {
  return choice->has[position_of(name)];
}

static TextVec implied_by(const Choice *choice, size_t at) {
  return *known[at].implied ? text_split(choice->arena, known[at].implied, ' ') : (TextVec){0};
}

static void add(Choice *choice, size_t at) {
  if (choice->has[at])
    return;
  choice->has[at] = true;
  TextVec implied = implied_by(choice, at);
  vec_each (const char *, name, implied)
    add(choice, position_of(*name));
}

static bool add_shorthands(Choice *choice) {
  bool changed = false;
  for (size_t at = 0; at < COUNT_OF(known); at++) {
    if (!known[at].is_shorthand || choice->has[at])
      continue;
    TextVec parts = implied_by(choice, at);
    bool has_all = true;
    vec_each (const char *, part, parts)
      has_all &= has(choice, *part);
    changed |= choice->has[at] = has_all;
  }
  return changed;
}

static void check(const Choice *choice, const Record *processor, unsigned width) {
  static const struct {
    const char *name, *needed;
  } needs[] = {{"zvl32b", "zve32x"}, {"zvbb", "zve32x"},   {"zvbc", "zve64x"},
               {"zvkg", "zve32x"},   {"zvkned", "zve32x"}, {"zvknha", "zve32x"},
               {"zvknhb", "zve64x"}, {"zvksed", "zve32x"}, {"zvksh", "zve32x"}};
  for (size_t i = 0; i < COUNT_OF(needs); i++)
    if (has(choice, needs[i].name) && !has(choice, needs[i].needed))
      record_fatal(processor, "'%s' has the extension '%s', which needs '%s'", processor->name,
                   needs[i].name, needs[i].needed);
  const char *clash = NULL;
  if (has(choice, "f") && has(choice, "zfinx"))
    clash = "both 'f' and 'zfinx'";
  else if ((has(choice, "zcmt") || has(choice, "zcmp")) && has(choice, "d") &&
           (has(choice, "c") || has(choice, "zcd")))
    clash = "'zcmp' or 'zcmt' together with the compressed instructions of 'd'";
  else if (width != 32 && has(choice, "zcf"))
    clash = "'zcf' unless it is 32-bit";
  if (clash)
    record_fatal(processor, "'%s' cannot have %s", processor->name, clash);
}

static void add_feature(Choice *choice, const Record *processor, const Record *feature) {
  const char *name = record_text(feature, "Name");
  for (size_t at = 0; at < COUNT_OF(known); at++) {
    if (text_equal(known[at].feature, name)) {
      add(choice, at);
      return;
    }
  }
  // A fork that adds an extension also adds it to the tables in its own llvm-tblgen.
  if (text_starts_with(feature->name, "FeatureStdExt") ||
      text_starts_with(feature->name, "FeatureVendorX"))
    record_fatal(
        processor,
        "'%s' has the extension '%s', whose version only the llvm-tblgen of this tree knows; give the processor a DefaultMarch",
        processor->name, name);
}

Isa isa_from_builtin_tables(Arena *arena, const Record *processor) {
  Isa isa = {32};
  Choice choice = {arena};
  RecordList features = record_defs(processor, "Features");
  vec_each (const Record *const, feature, features) {
    if (text_equal(record_text(*feature, "Name"), "64bit"))
      isa.width = 64;
    add_feature(&choice, processor, *feature);
  }
  if (!has(&choice, "e"))
    add(&choice, position_of("i"));
  if (isa.width == 32 && has(&choice, "zce") && has(&choice, "f"))
    add(&choice, position_of("zcf"));
  while (add_shorthands(&choice))
    ;
  check(&choice, processor, isa.width);
  for (size_t at = 0; at < COUNT_OF(known); at++)
    if (choice.has[at])
      vec_push(arena, &isa.extensions, known[at].extension);
  return isa;
}
