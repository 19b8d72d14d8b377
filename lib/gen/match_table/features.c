// The subtarget features and hardware modes that rules require. Each gets a bit when it is first
// asked for, and each combination gets a name such as GIFBS_HasA_HasB_HwMode0.
#include "lines.h"

#include "ctblgen/gen/c_types.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

static GiFeatures *make_features(GiTable *table, RecordList predicates, int mode) {
  Out name = {.arena = table->arena};
  out_text(&name, "GIFBS");
  vec_each (const Record *const, predicate, predicates)
    out_printf(&name, "_%s", (*predicate)->name);
  if (mode >= 0)
    out_printf(&name, "_HwMode%d", mode);
  GiFeatures *features = arena_new(table->arena, GiFeatures);
  *features = (GiFeatures){predicates, mode, gi_text(table->steps, out_string(&name))};
  features->line = gi_line(table->steps, (GiStep){GI_CHECK_FEATURES, .name = features->name});
  return features;
}

GiFeatures *gi_require(GiTable *table, RecordList predicates, const char *mode_condition) {
  Arena *arena = table->arena;
  RecordVec kept = {0};
  IndexVec key = {0};
  vec_each (const Record *const, predicate, predicates) {
    if (!*record_text(*predicate, "CondString"))
      continue;
    map_insert(arena, &table->features, map_key(*predicate), NULL)->value.constant = *predicate;
    vec_push(arena, &kept, *predicate);
    vec_push(arena, &key, (*predicate)->id);
  }
  int mode = -1;
  if (*mode_condition)
    mode = (int)table_number(arena, &table->modes, mode_condition, strlen(mode_condition));
  else if (!kept.count)
    return NULL;
  vec_push(arena, &key, (uint32_t)mode);
  TableEntry *entry =
      table_insert(arena, &table->feature_sets, key.items, key.count * sizeof *key.items, NULL);
  if (!entry->value.pointer)
    entry->value.pointer = make_features(table, record_list_of(kept), mode);
  return entry->value.pointer;
}

// Predicates are listed in the order of their creation, and modes in that of their conditions.
typedef struct Listing {
  RecordVec predicates;
  TextVec modes;
} Listing;

static uint32_t mode_bit(const GiTable *table, const char *condition) {
  return (uint32_t)(table_find_text(&table->modes, condition) - table->modes.entries.items);
}

static void emit_bits(Out *out, const GiTable *table, const Listing *listing) {
  out_printf(out,
             "// Bits for subtarget features that participate in instruction matching.\n"
             "enum SubtargetFeatureBits : %s {\n",
             smallest_unsigned_type(listing->predicates.count + listing->modes.count));
  vec_each (const Record *const, predicate, listing->predicates)
    out_printf(out, "  Feature_%sBit = %u,\n", (*predicate)->name,
               (uint32_t)(map_find(&table->features, map_key(*predicate)) -
                          table->features.entries.items));
  vec_each (const char *const, mode, listing->modes)
    out_printf(out, "  Feature_HwMode%uBit = %u,\n", mode_bit(table, *mode),
               mode_bit(table, *mode) + listing->predicates.count);
  out_text(out, "};\n\n");
}

static void emit_computation(Out *out, const GiTable *table, const Listing *listing,
                             bool per_function) {
  out_printf(out,
             "PredicateBitset %s::\n"
             "computeAvailable%sFeatures(const %sSubtarget *Subtarget%s) const {\n"
             "  PredicateBitset Features%s;\n",
             table->class_name, per_function ? "Function" : "Module",
             target_record(table->target)->name, per_function ? ", const MachineFunction *MF" : "",
             table->target->release->gi_braces_feature_bitset ? "{}" : "");
  vec_each (const Record *const, predicate, listing->predicates)
    if (record_bool(*predicate, "RecomputePerFunction") == per_function)
      out_printf(out, "  if (%s)\n    Features.set(Feature_%sBit);\n",
                 record_text(*predicate, "CondString"), (*predicate)->name);
  vec_each (const char *const, mode, listing->modes)
    if (!per_function)
      out_printf(out, "  if (%s)\n    Features.set(Feature_HwMode%uBit);\n", *mode,
                 mode_bit(table, *mode));
  out_text(out, "  return Features;\n}\n\n");
}

static bool features_less(const void *a, const void *b, void *table) {
  int (*compare)(const char *, const char *) =
      ((GiTable *)table)->is_stable ? text_compare_numeric : strcmp;
  const GiFeatures *left = *(const GiFeatures *const *)a, *right = *(const GiFeatures *const *)b;
  if (left->predicates.count != right->predicates.count)
    return left->predicates.count < right->predicates.count;
  for (uint32_t i = 0; i < left->predicates.count; i++)
    if (left->predicates.items[i] != right->predicates.items[i])
      return compare(left->predicates.items[i]->name, right->predicates.items[i]->name) < 0;
  return left->mode < right->mode;
}

static void emit_sets(Out *out, const GiTable *table) {
  Vec(const GiFeatures *) sets = {0};
  vec_each (const TableEntry, entry, table->feature_sets.entries)
    if (((const GiFeatures *)entry->value.constant)->is_used)
      vec_push(table->arena, &sets, entry->value.constant);
  vec_sort(&sets, features_less, (void *)table);
  out_text(out, "// Feature bitsets.\nenum {\n  GIFBS_Invalid,\n");
  vec_each (const GiFeatures *, set, sets)
    out_printf(out, "  %s,\n", (*set)->name);
  out_text(out, "};\n"
                "constexpr static PredicateBitset FeatureBitsets[] {\n"
                "  {}, // GIFBS_Invalid\n");
  vec_each (const GiFeatures *, set, sets) {
    out_text(out, "  {");
    vec_each (const Record *const, predicate, (*set)->predicates)
      out_printf(out, "Feature_%sBit, ", (*predicate)->name);
    if ((*set)->mode >= 0)
      out_printf(out, "Feature_HwMode%dBit, ", (*set)->mode);
    out_text(out, "},\n");
  }
  out_text(out, "};\n\n");
}

void emit_gi_features(Out *out, const GiTable *table) {
  Listing listing = {0};
  vec_each (const MapEntry, entry, table->features.entries)
    vec_push(table->arena, &listing.predicates, entry->value.constant);
  vec_sort(&listing.predicates, record_less_by_id, NULL);
  vec_each (const TableEntry, entry, table->modes.entries)
    vec_push(table->arena, &listing.modes, entry->key);
  sort_texts(listing.modes.items, listing.modes.count);

  emit_bits(out, table, &listing);
  emit_computation(out, table, &listing, false);
  out_printf(out,
             "void %s::setupGeneratedPerFunctionState(MachineFunction &MF) {\n"
             "  AvailableFunctionFeatures = computeAvailableFunctionFeatures("
             "(const %sSubtarget *)&MF.getSubtarget(), &MF);\n"
             "}\n",
             table->class_name, target_record(table->target)->name);
  emit_computation(out, table, &listing, true);
  emit_sets(out, table);
}
