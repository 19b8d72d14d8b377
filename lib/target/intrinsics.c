// An intrinsic's ID is its position, from 1, among all intrinsics sorted by TargetPrefix and then
// by name: llvm.abs, ..., llvm.aarch64.addg, ... A selector needs the IDs of only the few that its
// patterns use, so it does not sort them all. If it uses two, every other def falls before the
// first, between them or after the second, and counting those three gaps gives both IDs.
#include "ctblgen/target/intrinsics.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/field_reader.h"

// An intrinsic's LLVMName, which is empty if the name of its def gives the name in LLVM IR.
static const char *own_name(const Record *record) {
  if (!text_starts_with(record->name, "int_"))
    record_fatal(record, "the name of the intrinsic '%s' must start with 'int_'", record->name);
  return record_text(record, "LLVMName");
}

// "llvm." is one byte longer than "int_".
static size_t name_size(const Record *record, const char *given) {
  return *given ? strlen(given) + 1 : strlen(record->name) + 2;
}

static void write_name(char *name, const Record *record, const char *given) {
  if (*given) {
    memcpy(name, given, strlen(given) + 1);
    return;
  }
  name = stpcpy(name, "llvm.");
  for (const char *from = record->name + strlen("int_"); *from; from++)
    *name++ = (char)(*from == '_' ? '.' : *from);
  *name = 0;
}

Intrinsic *intrinsic_identify(Arena *arena, const Record *record) {
  const char *given = own_name(record);
  char *name = arena_raw(arena, name_size(record, given));
  write_name(name, record, given);
  const char *prefix = record_text(record, "TargetPrefix");
  if (!text_starts_with(name, "llvm.") ||
      (*prefix && (!text_starts_with(name + 5, prefix) || name[5 + strlen(prefix)] != '.')))
    record_fatal(record, "the intrinsic '%s' must start with 'llvm.%s%s'", name, prefix,
                 *prefix ? "." : "");
  Intrinsic *intrinsic = arena_new(arena, Intrinsic);
  *intrinsic = (Intrinsic){record, name, prefix};
  return intrinsic;
}

const Record *intrinsic_type_holder(const Release *release, const Record *record) {
  if (release->intrinsic_types_in_type_info)
    return record_def(record, "TypeInfo");
  return record_find(record, "Types") ? record : NULL;
}

// Intrinsics.td looks up the overloaded type with a subscript, which then stays unevaluated.
void intrinsic_check_matches(const Record *record, const Record *holder) {
  const List *types = holder ? value_list(record_find(holder, "Types")) : NULL;
  for (uint32_t i = 0; types && i < types->count; i++)
    if (!value_record(types->items[i]))
      record_fatal(record,
                   "a type of '%s' matches an overloaded type that it does not have; the number in "
                   "LLVMMatchType<N> counts only types such as llvm_any_ty, from 0",
                   record->name);
}

// The most results that an intrinsic's signature can encode.
static void *find_result_limit(void *context, Arena *arena) {
  const Target *target = context;
  uint32_t *limit = arena_new(arena, uint32_t);
  *limit = target->release->intrinsic_result_count_is_byte ? UINT8_MAX + 2 : UINT32_MAX;
  if (target->release->intrinsic_results_need_struct_code)
    for (*limit = 1; records_def(target->records, text_format(arena, "IIT_STRUCT%u", *limit + 1));)
      ++*limit;
  return limit;
}

uint32_t intrinsic_result_count(Target *target, const Record *record) {
  static const char key;
  uint32_t count = record_list(record, "RetTypes")->count;
  if (count <= 1)
    return count;
  uint32_t limit = *(const uint32_t *)pool_once(target->pool, &key, find_result_limit, target);
  if (count > limit)
    record_fatal(record, "'%s' has %u results, but an intrinsic can have at most %u", record->name,
                 count, limit);
  return count;
}

// The types of an intrinsic, with each one such as LLVMMatchType<0> replaced by the overloaded type
// that it refers to. Trees after LLVM 22 no longer do that in a field Types.
static RecordList listed_types(Arena *arena, const Record *record, const Record *holder) {
  if (record_find(holder, "Types") || !record_find(holder, "OverloadTypes"))
    return record_defs(holder, "Types");
  RecordList overloaded = record_defs(holder, "OverloadTypes");
  RecordVec types = record_list_copy(arena, record_defs(holder, "AllTypes"));
  vec_each (const Record *, type, types) {
    if (!overloaded.count || !record_is(*type, "LLVMDependentType"))
      continue;
    int64_t index = record_int(*type, "OverloadIndex");
    if (index < 0 || index >= overloaded.count ||
        !record_is(overloaded.items[index], "LLVMAnyType"))
      record_fatal(record,
                   "a type of '%s' depends on overloaded type %lld, which is not an LLVMAnyType",
                   record->name, (long long)index);
    *type = overloaded.items[index];
  }
  return record_list_of(types);
}

Intrinsic *intrinsic_read(Arena *arena, Target *target, const Record *record) {
  Intrinsic *intrinsic = intrinsic_identify(arena, record);
  uint32_t result_count = intrinsic_result_count(target, record);
  const Record *holder = intrinsic_type_holder(target->release, record);
  intrinsic_check_matches(record, holder);
  RecordList listed = holder ? listed_types(arena, record, holder) : (RecordList){0};
  const ValueTypes *types = target_value_types(target);
  Mvt *all = arena_array(arena, Mvt, listed.count);
  for (uint32_t i = 0; i < listed.count; i++) {
    all[i] = value_type_of(types, record_def(listed.items[i], "VT"));
    if (all[i] == MVT_INVALID)
      record_fatal(record, "the types of '%s' cannot depend on the hardware mode", record->name);
  }
  intrinsic->types = all;
  intrinsic->type_defs = listed;
  intrinsic->is_overloaded = holder && record_bool(holder, "isOverloaded");
  intrinsic->result_count = MIN(result_count, listed.count);
  intrinsic->parameter_count = listed.count - intrinsic->result_count;
  intrinsic->properties = node_properties_read(record, SDNP_OF_NODES);

  const IntrinsicTraits *traits = intrinsic->traits = intrinsic_traits_read(arena, target, record);
  intrinsic->is_commutative = traits->flags & INTRINSIC_COMMUTATIVE;
  intrinsic->reads_memory = traits->memory & MEMORY_READ_ALL;
  intrinsic->writes_memory = traits->memory & MEMORY_WRITE_ALL;
  intrinsic->has_side_effects =
      traits->flags & INTRINSIC_SIDE_EFFECTS || traits->memory == MEMORY_UNKNOWN;
  return intrinsic;
}

bool intrinsic_parameter_is_pointer(const Intrinsic *intrinsic, uint32_t index) {
  if (index >= intrinsic->parameter_count)
    return false;
  const Record *type = intrinsic->type_defs.items[intrinsic->result_count + index];
  return record_is(type, "LLVMQualPointerType") || record_is(type, "LLVMAnyPointerType");
}

bool intrinsic_parameter_is_immediate(const Intrinsic *intrinsic, uint32_t index) {
  vec_each (const ArgumentAttribute, attribute, intrinsic->traits->attributes)
    if (attribute->position == index + 1 && attribute->kind == ARGUMENT_IMM_ARG)
      return true;
  return false;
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

static _Noreturn void reject_twins(const Record *one, const Record *other, const char *name) {
  bool is_later = one->id > other->id;
  record_error(is_later ? one : other, "the intrinsic '%s' is defined twice", name);
  record_note(is_later ? other : one, "the other definition is here");
  diag_stop();
}

// Moves a gap back past the later defs that have the name of `record`, or else reports those.
static uint32_t settle_tie(Intrinsic *const *sorted, uint32_t gap, const Record *record,
                           const char *name, bool are_unique) {
  for (; gap && sorted[gap - 1]->record != record && text_equal(sorted[gap - 1]->name, name);
       gap--) {
    if (are_unique)
      reject_twins(record, sorted[gap - 1]->record, name);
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
      const char *given = own_name(*record);
      name.length = 0;
      write_name(out_extend(&name, name_size(*record, given)), *record, given);
      gap = first_after(chosen, low, high, prefix, name.data);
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
    sorted[i] = intrinsic_identify(scratch, all.items[i]);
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
  size_t length = strlen(base->name);
  uint32_t at = 1;
  for (; at < count; at++) {
    const char *name = sorted[at]->name;
    if (strncmp(name, base->name, length) != 0 || name[length] != '.')
      break;
    if (!resembles_type(first_word(scratch, name + length + 1)))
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
    if (sorted[at]->is_overloaded)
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

void intrinsics_check_sorted(Arena *scratch, const Records *records, Intrinsic *const *chosen,
                             uint32_t count) {
  for (uint32_t at = 1; at < count; at++)
    if (text_equal(chosen[at - 1]->name, chosen[at]->name))
      reject_twins(chosen[at - 1]->record, chosen[at]->record, chosen[at]->name);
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

void intrinsics_check_names(Arena *scratch, const Records *records, Intrinsic **chosen,
                            uint32_t count) {
  if (!count)
    return;
  intrinsics_number(scratch, records, chosen, count, true);
  intrinsics_check_sorted(scratch, records, chosen, count);
}
