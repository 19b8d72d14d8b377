#include "ctblgen/target/intrinsics.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/field_reader.h"

// The kinds of memory that an intrinsic may touch, as masks.
enum {
  MEMORY_ARGUMENT = 1,
  MEMORY_INACCESSIBLE = 2,
  MEMORY_TARGET_0 = 4,
  MEMORY_TARGET_1 = 8,
  MEMORY_OTHER = 16,
  MEMORY_ALL = 31,
};

// What an intrinsic may read and write. Each property takes something away.
typedef struct Access {
  unsigned reads, writes;
} Access;

static const struct {
  const char *name;
  Access keeps;
} memory_properties[] = {
    {"IntrNoMem", {0, 0}},
    {"IntrReadMem", {MEMORY_ALL, 0}},
    {"IntrWriteMem", {0, MEMORY_ALL}},
    {"IntrArgMemOnly", {MEMORY_ARGUMENT, MEMORY_ARGUMENT}},
    {"IntrInaccessibleMemOnly", {MEMORY_INACCESSIBLE, MEMORY_INACCESSIBLE}},
    {"IntrInaccessibleMemOrArgMemOnly",
     {MEMORY_ARGUMENT | MEMORY_INACCESSIBLE, MEMORY_ARGUMENT | MEMORY_INACCESSIBLE}},
};

static unsigned listed_memory(const Record *property) {
  unsigned memory = 0;
  RecordList places = record_defs(property, "MemLoc");
  vec_each (const Record *const, place, places) {
    if (text_equal((*place)->name, "InaccessibleMem"))
      memory |= MEMORY_INACCESSIBLE;
    else if (text_equal((*place)->name, "TargetMem0"))
      memory |= MEMORY_TARGET_0;
    else if (text_equal((*place)->name, "TargetMem1"))
      memory |= MEMORY_TARGET_1;
    else
      record_fatal(*place, "'%s' is not a kind of memory that LLVM knows", (*place)->name);
  }
  return memory;
}

static Access access_kept_by(const Record *property) {
  for (size_t i = 0; i < COUNT_OF(memory_properties); i++)
    if (text_equal(property->name, memory_properties[i].name))
      return memory_properties[i].keeps;
  Access keeps = {MEMORY_ALL, MEMORY_ALL};
  if (!record_find(property, "MemLoc"))
    return keeps;
  if (record_is(property, "IntrRead"))
    keeps.reads = listed_memory(property);
  else if (record_is(property, "IntrWrite"))
    keeps.writes = listed_memory(property);
  return keeps;
}

static void read_properties(Intrinsic *intrinsic) {
  const Record *record = intrinsic->record;
  Access access = {MEMORY_ALL, MEMORY_ALL};
  RecordList properties = record_defs(record, "IntrProperties");
  vec_each (const Record *const, property, properties) {
    const char *name = (*property)->name;
    if ((text_equal(name, "IntrReadMem") && !access.reads) ||
        (text_equal(name, "IntrWriteMem") && !access.writes))
      record_fatal(record, "%s contradicts an earlier property of '%s'", name, record->name);
    Access keeps = access_kept_by(*property);
    access.reads &= keeps.reads;
    access.writes &= keeps.writes;
    intrinsic->is_commutative |= text_equal(name, "Commutative");
    intrinsic->has_side_effects |= text_equal(name, "IntrHasSideEffects");
  }
  intrinsic->reads_memory = access.reads != 0;
  intrinsic->writes_memory = access.writes != 0;
  intrinsic->has_side_effects |= (access.reads & access.writes) == MEMORY_ALL;
}

// Writes the name that the intrinsic has in LLVM IR.
static void emit_name(Out *out, const Record *record) {
  if (!text_starts_with(record->name, "int_"))
    record_fatal(record, "the name of the intrinsic '%s' must start with 'int_'", record->name);
  const char *name = record_text(record, "LLVMName");
  if (*name) {
    out_text(out, name);
    return;
  }
  out_text(out, "llvm.");
  size_t length = strlen(record->name + 4);
  char *place = out_extend(out, length);
  for (size_t i = 0; i < length; i++)
    place[i] = (char)(record->name[4 + i] == '_' ? '.' : record->name[4 + i]);
}

// Sets what decides an intrinsic's number.
static Intrinsic *identify(Arena *arena, const Record *record) {
  Out name = {.arena = arena};
  emit_name(&name, record);
  Intrinsic *intrinsic = arena_new(arena, Intrinsic);
  intrinsic->record = record;
  intrinsic->name = out_string(&name);
  intrinsic->prefix = record_text(record, "TargetPrefix");
  return intrinsic;
}

static void check_name(const Intrinsic *intrinsic) {
  const char *name = intrinsic->name;
  const char *prefix = intrinsic->prefix;
  if (!text_starts_with(name, "llvm.") ||
      (*prefix && (!text_starts_with(name + 5, prefix) || name[5 + strlen(prefix)] != '.')))
    record_fatal(intrinsic->record, "the intrinsic '%s' must start with 'llvm.%s%s'", name, prefix,
                 *prefix ? "." : "");
}

Intrinsic *intrinsic_read(Arena *arena, const ValueTypes *types, const Record *record) {
  Intrinsic *intrinsic = identify(arena, record);
  check_name(intrinsic);

  RecordList listed = record_defs(record_def(record, "TypeInfo"), "Types");
  Mvt *all = arena_array(arena, Mvt, listed.count);
  for (uint32_t i = 0; i < listed.count; i++) {
    all[i] = value_type_of(types, record_def(listed.items[i], "VT"));
    if (all[i] == MVT_INVALID)
      record_fatal(record, "the types of '%s' cannot depend on the hardware mode", record->name);
  }
  intrinsic->types = all;
  intrinsic->result_count = MIN(record_list(record, "RetTypes")->count, listed.count);
  intrinsic->parameter_count = listed.count - intrinsic->result_count;
  intrinsic->properties = node_properties_read(record, SDNP_OF_NODES);
  read_properties(intrinsic);
  return intrinsic;
}

// Intrinsics are numbered from 1 by prefix and then by name.
static int compare_names(const Intrinsic *intrinsic, const char *prefix, const char *name) {
  return intrinsic->prefix != prefix ? strcmp(intrinsic->prefix, prefix)
                                     : strcmp(intrinsic->name, name);
}

static bool comes_before(const void *a, const void *b, void *unused) {
  (void)unused;
  const Intrinsic *first = *(Intrinsic *const *)a, *second = *(Intrinsic *const *)b;
  int order = compare_names(first, second->prefix, second->name);
  return order ? order < 0 : first->record->id < second->record->id;
}

// The position of the first of `sorted[low..high)` that comes after a name.
static uint32_t first_after(Intrinsic *const *sorted, uint32_t low, uint32_t high,
                            const char *prefix, const char *name) {
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (compare_names(sorted[middle], prefix, name) > 0)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

static const char *const prefix_field[] = {"TargetPrefix"};

// Moves a gap back past the later defs that have the name of `record`, or else reports those.
static uint32_t settle_tie(Intrinsic *const *sorted, uint32_t gap, const Record *record,
                           const char *name, bool are_unique) {
  for (; gap && sorted[gap - 1]->record != record && text_equal(sorted[gap - 1]->name, name);
       gap--) {
    if (are_unique) {
      record_error(record, "the intrinsic '%s' is defined twice", name);
      record_note(sorted[gap - 1]->record, "the other definition is here");
      diag_stop();
    }
    if (sorted[gap - 1]->record->id < record->id)
      break;
  }
  return gap;
}

void intrinsics_number(Arena *scratch, const Records *records, Intrinsic **chosen, uint32_t count,
                       bool are_unique) {
  if (!count)
    return;
  sort_unstable((void *)chosen, count, sizeof(Intrinsic *), comes_before, NULL);

  // Count the defs that fall into each gap between the chosen. Most belong to other targets, and
  // their prefix alone places them.
  uint32_t *in_gap = arena_array(scratch, uint32_t, count + 1);
  RecordList all = records_derived_unsorted(records, "Intrinsic");
  Out name = {.arena = scratch};
  FieldReader reader = field_reader_create(scratch, records, prefix_field, 1);
  const Value *last_prefix = NULL;
  const char *prefix = NULL;
  uint32_t low = 0;
  uint32_t high = 0;
  vec_each (const Record *const, record, all) {
    if (record + RECORD_LOOK_AHEAD < all.items + all.count)
      record_prefetch(record[RECORD_LOOK_AHEAD], record[RECORD_LOOK_AHEAD / 2]);
    field_reader_seek(&reader, *record);
    const Value *own_prefix = field_find(&reader, 0);
    if (!prefix || own_prefix != last_prefix) {
      last_prefix = own_prefix;
      prefix = record_text(*record, "TargetPrefix");
      low = first_after(chosen, 0, count, prefix, "");
      high = first_after(chosen, low, count, prefix, "\xff");
    }
    uint32_t gap = low;
    if (low < high) {
      name.length = 0;
      emit_name(&name, *record);
      gap = first_after(chosen, low, high, prefix, out_string(&name));
      gap = settle_tie(chosen, gap, *record, name.data, are_unique);
    }
    in_gap[gap]++;
  }

  uint32_t number = 1;
  for (uint32_t i = 0; i < count; i++) {
    number += in_gap[i];
    chosen[i]->number = number;
  }
}

const Record *intrinsic_with_number(Arena *scratch, const Records *records, int64_t number) {
  RecordList all = records_derived_unsorted(records, "Intrinsic");
  if (number < 1 || number > all.count)
    return NULL;
  Intrinsic **sorted = arena_array(scratch, Intrinsic *, all.count);
  for (uint32_t i = 0; i < all.count; i++)
    sorted[i] = identify(scratch, all.items[i]);
  sort_unstable((void *)sorted, all.count, sizeof(Intrinsic *), comes_before, NULL);
  return sorted[number - 1]->record;
}

// Whether a word of a name could be taken for the type that an overloaded intrinsic's name gets.
static bool resembles_type(const char *word) {
  static const char *const types[] = {"isVoid", "Metadata", "f16",  "f32",     "f64",
                                      "f80",    "f128",     "bf16", "ppcf128", "x86amx"};
  for (size_t i = 0; i < COUNT_OF(types); i++)
    if (text_equal(word, types[i]))
      return true;
  size_t letters = strcspn(word, "0123456789");
  if (strchr(word, '_') || !word[letters])
    return strchr(word, '_');
  if (letters == 1 && strchr("pi", *word))
    return !word[1 + strspn(word + 1, "0123456789")];
  return letters == 1 ? strchr("av", *word) != NULL : letters == 3 && text_starts_with(word, "nxv");
}

static const char *first_word(Arena *arena, const char *name) {
  return text_copy(arena, name, strcspn(name, "."));
}

// Checks the intrinsics that extend the name of `sorted[0]`, and returns how many there are.
static uint32_t check_extensions(Arena *scratch, Intrinsic *const *sorted, uint32_t count) {
  const Intrinsic *base = sorted[0];
  const char *stem = text_format(scratch, "%s.", base->name);
  uint32_t at = 1;
  for (; at < count && text_starts_with(sorted[at]->name, stem); at++) {
    if (!resembles_type(first_word(scratch, sorted[at]->name + strlen(stem))))
      continue;
    record_error(sorted[at]->record, "the intrinsic '%s' could be mistaken for an instance of '%s'",
                 sorted[at]->name, base->name);
    record_note(base->record, "'%s' is overloaded, so its types are added to its name", base->name);
  }
  return at - 1;
}

// Checks all the intrinsics of one prefix. As in llvm-tblgen, the one that ends a run of extensions
// does not start another.
static void check_overloads(Arena *scratch, Intrinsic *const *sorted, uint32_t count) {
  for (uint32_t at = 0; at < count; at++)
    if (record_bool(record_def(sorted[at]->record, "TypeInfo"), "isOverloaded"))
      at += check_extensions(scratch, sorted + at, count - at) + 1;
}

// From each TargetPrefix to the number of intrinsics that have it.
static Map count_prefixes(Arena *scratch, const Records *records) {
  Map counts = {0};
  RecordList all = records_derived_unsorted(records, "Intrinsic");
  FieldReader reader = field_reader_create(scratch, records, prefix_field, 1);
  vec_each (const Record *const, record, all) {
    field_reader_seek(&reader, *record);
    map_insert(scratch, &counts, map_key(field_text(&reader, 0)), NULL)->value.number++;
  }
  return counts;
}

void intrinsics_check_names(Arena *scratch, const Records *records, Intrinsic **chosen,
                            uint32_t count) {
  if (!count)
    return;
  intrinsics_number(scratch, records, chosen, count, true);
  Map prefixes = count_prefixes(scratch, records);
  for (uint32_t at = 0; at < count && !*chosen[at]->prefix; at++) {
    const char *word = first_word(scratch, chosen[at]->name + strlen("llvm."));
    if (*word && map_find(&prefixes, map_key(records_text(records, word))))
      record_error(chosen[at]->record,
                   "the intrinsic '%s' is named like those of a target; set its TargetPrefix to "
                   "\"%s\"",
                   chosen[at]->name, word);
  }
  for (uint32_t first = 0, end = 0; first < count; first = end) {
    while (end < count && chosen[end]->prefix == chosen[first]->prefix)
      end++;
    if (map_find(&prefixes, map_key(chosen[first]->prefix))->value.number == end - first)
      check_overloads(scratch, chosen + first, end - first);
  }
}
