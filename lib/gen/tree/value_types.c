// -gen-vt: the macros from which LLVM makes the enumeration MVT.
#include "tree.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/value_types.h"

// What a type is, as masks.
enum { INTEGER = 1, FLOAT = 2, VECTOR = 4, SCALABLE = 8, TUPLE = 16, CAPABILITY = 32, NORMAL = 64 };

// Where no field marks the normal types, they are those numbered below this.
enum { FIRST_SPECIAL_NUMBER = 224 };

typedef struct Entry {
  const Record *def;
  const char *name;
  unsigned kind;
} Entry;

typedef Vec(Entry) Entries;

// The ranges that have FIRST_ and LAST_ enumerators, sorted by name.
static const struct {
  const char *name;
  unsigned is, is_not;
} ranges[] = {
    {"CHERI_CAPABILITY_VALUETYPE", CAPABILITY},
    {"FIXEDLEN_VECTOR_VALUETYPE", VECTOR, SCALABLE},
    {"FP_FIXEDLEN_VECTOR_VALUETYPE", FLOAT | VECTOR, SCALABLE},
    {"FP_SCALABLE_VECTOR_VALUETYPE", FLOAT | SCALABLE},
    {"FP_VALUETYPE", FLOAT, VECTOR},
    {"INTEGER_FIXEDLEN_VECTOR_VALUETYPE", INTEGER | VECTOR, SCALABLE},
    {"INTEGER_SCALABLE_VECTOR_VALUETYPE", INTEGER | SCALABLE},
    {"INTEGER_VALUETYPE", INTEGER, VECTOR},
    {"RISCV_VECTOR_TUPLE_VALUETYPE", TUPLE},
    {"SCALABLE_VECTOR_VALUETYPE", SCALABLE},
    {"VALUETYPE", NORMAL},
    {"VECTOR_VALUETYPE", VECTOR},
};

static unsigned mask_if(const Record *def, const char *field, unsigned mask) {
  return record_int(def, field) ? mask : 0;
}

static unsigned kind_of(const Release *release, const Record *def) {
  unsigned kind = mask_if(def, "isInteger", INTEGER) | mask_if(def, "isFP", FLOAT) |
                  mask_if(def, "isVector", VECTOR) | mask_if(def, "isScalable", SCALABLE);
  if (release->vt_has_tuples)
    kind |= mask_if(def, "isRISCVVecTuple", TUPLE);
  if (release->vt_has_capabilities)
    kind |= mask_if(def, "isCheriCapability", CAPABILITY);
  if (release->vt_marks_normal_types)
    return kind | mask_if(def, "isNormalValueType", NORMAL);
  return record_int(def, "Value") < FIRST_SPECIAL_NUMBER ? kind | NORMAL : kind;
}

// Of several defs with one number, the last by name counts.
static RecordVec by_stated_number(Arena *arena, RecordList defs) {
  const Record **slots = arena_array(arena, const Record *, MVT_LIMIT);
  vec_each (const Record *const, def, defs) {
    int64_t number = record_int(*def, "Value");
    if (number < 0 || number >= MVT_LIMIT)
      record_fatal(*def, "the Value of '%s' must be below %d", (*def)->name, MVT_LIMIT);
    slots[number] = *def;
  }
  RecordVec sorted = {0};
  for (uint32_t i = 0; i < MVT_LIMIT; i++)
    if (slots[i])
      vec_push(arena, &sorted, slots[i]);
  return sorted;
}

static Entries read_entries(const Job *job) {
  RecordList all = tree_defs(job, "ValueType");
  RecordVec defs = record_list_copy(job->arena, all);
  if (job->release->vt_numbers_by_definition)
    tree_sort_by_definition(job, &defs);
  else
    defs = by_stated_number(job->arena, all);
  if (defs.count >= MVT_LIMIT)
    record_fatal(defs.items[MVT_LIMIT - 1], "there can be at most %d value types", MVT_LIMIT - 1);
  Entries entries = {0};
  vec_each (const Record *, def, defs)
    vec_push(job->arena, &entries,
             (Entry){*def, record_text(*def, "LLVMName"), kind_of(job->release, *def)});
  return entries;
}

static void emit_field(Out *out, const Record *def, const char *field) {
  out_printf(out, ", %lld", (long long)record_int(def, field));
}

// 1 for a vector or a type such as bf16, and 3 for a type that is named with `letter`.
static void emit_number_kind(Out *out, const Entry *entry, unsigned mask, char letter) {
  out_text(out, !(entry->kind & mask) ? ", 0" : *entry->name == letter ? ", 3" : ", 1");
}

static void emit_attributes(const Job *job, Entries entries) {
  Out *out = job->out;
  const Release *release = job->release;
  out_printf(out, "#ifdef GET_VT_ATTR // (Ty, %ssz, Any, Int, FP, Vec, Sc%s)\n",
             release->vt_numbers_by_definition ? "" : "n, ",
             release->vt_has_tuples ? ", Tup, NF, NElem, EltTy" : "");
  vec_each (const Entry, entry, entries) {
    const Record *def = entry->def;
    out_printf(out, "  GET_VT_ATTR(%s", entry->name);
    if (!release->vt_numbers_by_definition)
      emit_field(out, def, "Value");
    emit_field(out, def, "Size");
    emit_field(out, def, "isOverloaded");
    emit_number_kind(out, entry, INTEGER, 'i');
    emit_number_kind(out, entry, FLOAT, 'f');
    emit_field(out, def, "isVector");
    emit_field(out, def, "isScalable");
    if (release->vt_has_tuples) {
      emit_field(out, def, "isRISCVVecTuple");
      emit_field(out, def, "NF");
    }
    if (release->vt_lists_elements && entry->kind & VECTOR)
      out_printf(out, ", %lld, %s", (long long)record_int(def, "nElem"),
                 record_def(def, "ElementType")->name);
    else if (release->vt_lists_elements)
      out_text(out, ", 0, INVALID_SIMPLE_VALUE_TYPE");
    out_text(out, ")\n");
  }
  out_text(out, "#endif\n\n");
}

static void emit_ranges(Out *out, Entries entries) {
  out_text(out, "#ifdef GET_VT_RANGES\n");
  for (size_t i = 0; i < COUNT_OF(ranges); i++) {
    const Entry *first = NULL, *last = NULL;
    vec_each (const Entry, entry, entries) {
      if ((entry->kind & (ranges[i].is | ranges[i].is_not)) != ranges[i].is)
        continue;
      first = first ? first : entry;
      last = entry;
    }
    if (first)
      out_printf(out, "  FIRST_%s = %s,\n  LAST_%s = %s,\n", ranges[i].name, first->name,
                 ranges[i].name, last->name);
  }
  out_text(out, "#endif\n\n");
}

static void emit_vectors(const Job *job, Entries entries) {
  Out *out = job->out;
  const Release *release = job->release;
  out_printf(out, "#ifdef GET_VT_VECATTR // (Ty, Sc, %snElem, ElTy%s)\n",
             release->vt_has_tuples ? "Tup, " : "", release->vt_lists_elements ? "" : ", ElSz");
  vec_each (const Entry, entry, entries) {
    if (!(entry->kind & VECTOR))
      continue;
    const Record *element = record_def(entry->def, "ElementType");
    out_printf(out, "  GET_VT_VECATTR(%s", entry->name);
    emit_field(out, entry->def, "isScalable");
    if (release->vt_has_tuples)
      emit_field(out, entry->def, "isRISCVVecTuple");
    emit_field(out, entry->def, "nElem");
    out_printf(out, ", %s", element->name);
    if (!release->vt_lists_elements)
      emit_field(out, element, "Size");
    out_text(out, ")\n");
  }
  out_text(out, "#endif\n\n");
}

static const char *float_type(const Record *def) {
  const char *name = record_text(def, "LLVMName");
  switch (record_int(def, "Size")) {
  case 16:
    return text_equal(name, "bf16") ? "BFloat" : "Half";
  case 32:
    return "Float";
  case 64:
    return "Double";
  case 80:
    return "X86_FP80";
  case 128:
    return text_equal(name, "ppcf128") ? "PPC_FP128" : "FP128";
  default:
    record_fatal(def, "LLVM IR has no floating-point type of the size of '%s'", def->name);
  }
}

static void emit_scalar_type(Out *out, const Record *def) {
  long long size = record_int(def, "Size");
  if (record_bool(def, "isFP"))
    out_printf(out, "Type::get%sTy(Context)", float_type(def));
  else if (!record_bool(def, "isInteger"))
    record_fatal(def, "'%s' is the element of a vector, but not a number", def->name);
  else if (size == 1 || (size >= 8 && size <= 128 && !(size & (size - 1))))
    out_printf(out, "Type::getInt%lldTy(Context)", size);
  else
    out_printf(out, "Type::getIntNTy(Context, %lld)", size);
}

static void emit_ir_type(const Job *job, const Entry *entry) {
  const Record *def = entry->def;
  if (entry->kind & TUPLE) {
    uint16_t count =
        (uint16_t)record_int(def, job->release->vt_tuple_counts_by_nf ? "NF" : "nElem");
    if (!count)
      record_fatal(def, "the tuple '%s' has no vectors", def->name);
    out_printf(job->out,
               "TargetExtType::get(Context, \"riscv.vector.tuple\", "
               "ScalableVectorType::get(Type::getInt8Ty(Context), %u), %u)",
               (uint32_t)record_int(def, "Size") / (count * 8U), count);
  } else if (entry->kind & VECTOR) {
    out_printf(job->out, "%sVectorType::get(", entry->kind & SCALABLE ? "Scalable" : "Fixed");
    emit_scalar_type(job->out, record_def(def, "ElementType"));
    emit_field(job->out, def, "nElem");
    out_char(job->out, ')');
  } else {
    emit_scalar_type(job->out, def);
  }
}

static void emit_ir_types(const Job *job, Entries entries) {
  out_text(job->out, "#ifdef GET_VT_EVT\n");
  vec_each (const Entry, entry, entries) {
    if (!(entry->kind & (INTEGER | FLOAT | VECTOR | TUPLE)))
      continue;
    out_printf(job->out, "  GET_VT_EVT(%s, ", entry->name);
    emit_ir_type(job, entry);
    out_text(job->out, ")\n");
  }
  out_text(job->out, "#endif\n\n");
}

static void run(Job *job) {
  Entries entries = read_entries(job);
  emit_banner(job->out, "ValueTypes Source Fragment", job->input_path);
  emit_attributes(job, entries);
  emit_ranges(job->out, entries);
  emit_vectors(job, entries);
  if (job->release->vt_has_ir_types)
    emit_ir_types(job, entries);
}

const Generator value_types_generator = {
    .name = "gen-vt",
    .help = "Generate the machine value types",
    .run = run,
    .verified = BETWEEN(18, 22),
};
