// -gen-intrinsic-impl: the names, signatures and attributes of all intrinsics.
#include "table.h"

#include "ctblgen/gen/sequences.h"
#include "ctblgen/gen/string_table.h"

static void emit_type_codes(const Job *job) {
  const Record *by_number[UINT8_MAX + 1] = {0};
  RecordList codes = records_derived(job->records, "IIT_Base");
  vec_each (const Record *const, code, codes) {
    int64_t number = record_int(*code, "Number");
    if (number < 0 || number > UINT8_MAX)
      record_fatal(*code, "the Number of '%s' does not fit in a byte", (*code)->name);
    by_number[number] = *code;
  }
  out_text(job->out, "#ifdef GET_INTRINSIC_IITINFO\n");
  for (unsigned i = 0; i < COUNT_OF(by_number); i++)
    if (by_number[i])
      out_printf(job->out, "  %s = %u,\n", by_number[i]->name, i);
  if (!codes.count)
    out_text(job->out, "#error \"class IIT_Base is not defined\"\n");
  out_text(job->out, "#endif\n\n");
}

static void emit_targets(const Job *job, Template *template, const IntrinsicTable *table) {
  bool is_plain = job->release->intrinsic_prefixes_are_plain;
  template_set(template, "Literal", is_plain ? "StringLiteral" : "llvm::StringLiteral");
  template_emit(template, "// Target mapping@Stop@\n"
                          "#ifdef GET_INTRINSIC_TARGET_DATA\n"
                          "struct IntrinsicTargetInfo {\n"
                          "  @Literal@ Name;\n"
                          "  size_t Offset;\n"
                          "  size_t Count;\n"
                          "};\n"
                          "static constexpr IntrinsicTargetInfo TargetInfos[] = {\n");
  vec_each (const IntrinsicSet, set, table->sets)
    out_printf(job->out,
               is_plain ? "  {\"%s\", %u, %u},\n" : "  {llvm::StringLiteral(\"%s\"), %u, %u},\n",
               set->prefix, set->first, set->count);
  out_text(job->out, "};\n#endif\n\n");
}

static void emit_names(const Job *job, const Template *template, const IntrinsicTable *table) {
  static const char note[] = "// Note that entry #0 is the invalid intrinsic!\n";
  Out *out = job->out;
  template_emit(template, "// Intrinsic ID to name table@Stop@\n"
                          "#ifdef GET_INTRINSIC_NAME_TABLE\n");
  if (!job->release->intrinsic_names_are_pooled) {
    out_printf(out, "  %s", note);
    vec_each (Intrinsic *const, intrinsic, table->all)
      out_printf(out, "  \"%s\",\n", (*intrinsic)->name);
    out_text(out, "#endif\n\n");
    return;
  }
  StringTable names = string_table_create(job->arena, true);
  uint32_t invalid = string_table_add_text(&names, "not_intrinsic");
  uint32_t *offsets = arena_array(job->arena, uint32_t, table->all.count);
  for (uint32_t i = 0; i < table->all.count; i++)
    offsets[i] = string_table_add_text(&names, table->all.items[i]->name);
  out_printf(out, "%s\n", note);
  string_table_emit(job, out, &names, "IntrinsicNameTable");
  out_printf(out,
             "\n"
             "static constexpr unsigned IntrinsicNameOffsetTable[] = {\n"
             "  %u, // not_intrinsic\n",
             invalid);
  for (uint32_t i = 0; i < table->all.count; i++)
    out_printf(out, "  %u, // %s\n", offsets[i], table->all.items[i]->name);
  out_text(out, "\n}; // IntrinsicNameOffsetTable\n\n#endif\n\n");
}

// A table with a bit for each Intrinsic::ID.
typedef struct BitTable {
  const char *title, *guard, *name;
  bool (*has)(const Intrinsic *intrinsic);
} BitTable;

static bool is_overloaded(const Intrinsic *intrinsic) {
  return intrinsic->is_overloaded;
}

static bool has_labels(const Intrinsic *intrinsic) {
  return intrinsic->traits->labels.count;
}

static void emit_bit_table(const Job *job, Template *template, const IntrinsicTable *table,
                           BitTable bits) {
  template_set(template, "Title", bits.title);
  template_set(template, "Guard", bits.guard);
  template_set(template, "Name", bits.name);
  template_set_flag(template, "NamesGuard", job->release->intrinsic_bitset_names_guard);
  template_emit(template, "// Intrinsic ID to @Title@ bitset@Stop@\n"
                          "#ifdef @Guard@\n"
                          "static @Const@ uint8_t @Name@[] = {\n"
                          "  0");
  if (job->release->intrinsic_bitset_breaks_first_line)
    out_text(job->out, "\n  ");
  for (uint32_t id = 1; id <= table->all.count; id++) {
    if (id % 8 == 0)
      out_text(job->out, ",\n  0");
    if (bits.has(table->all.items[id - 1]))
      out_printf(job->out, " | (1<<%u)", id % 8);
  }
  template_emit(template, "\n"
                          "};\n"
                          "\n"
                          "return (@Name@[id/8] & (1 << (id%8))) != 0;\n"
                          "@if NamesGuard\n"
                          "#endif // @Guard@\n"
                          "@else\n"
                          "#endif\n"
                          "@end\n"
                          "\n");
}

// How IIT_Table gives a signature, which is a list of IIT codes. A short one of small codes is
// packed into the entry itself, four bits to a code: [4, 14] is 0xe4. Others are in a second table.
typedef struct IitEntry {
  bool is_long;
  uint32_t number; // The packed codes, or for a long one its handle in the second table.
} IitEntry;

static void append_codes(Out *codes, const Record *holder, const List *list) {
  vec_each (const Value *const, item, *list) {
    int64_t code;
    if (value_list(*item))
      append_codes(codes, holder, value_list(*item));
    else if (value_int(*item, &code))
      out_char(codes, (char)code);
    else
      record_fatal(holder, "the TypeSig of '%s' has '%s', which is not a number", holder->name,
                   value_to_text(codes->arena, *item));
  }
}

static const IitEntry *encode(SequenceTable *long_ones, const Record *holder, unsigned flag_bit) {
  Out codes = {.arena = long_ones->arena};
  if (holder)
    append_codes(&codes, holder, record_list(holder, "TypeSig"));
  IitEntry *signature = arena_new(long_ones->arena, IitEntry);
  signature->is_long = codes.length > 8;
  for (size_t i = codes.length; i-- > 0;) {
    signature->is_long |= (uint8_t)codes.data[i] > 15;
    signature->number = signature->number << 4 | (uint8_t)codes.data[i];
  }
  signature->is_long |= signature->number >> flag_bit != 0;
  if (signature->is_long)
    signature->number = sequences_add(long_ones, codes.data, codes.length);
  return signature;
}

static void emit_code(Out *out, const void *element, const void *unused) {
  (void)unused;
  out_unsigned(out, *(const uint8_t *)element);
}

static void emit_signatures(const Job *job, Template *template, const IntrinsicTable *table) {
  Out *out = job->out;
  bool is_narrow = job->release->intrinsic_signatures_are_narrow;
  unsigned flag_bit = is_narrow ? 15 : 31;
  SequenceTable long_ones = {job->arena, 1, .terminator = ""};
  const IitEntry **signatures = arena_array(job->arena, const IitEntry *, table->all.count);
  Map known = {0}; // From the value of a TypeSig to its IitEntry.
  for (uint32_t i = 0; i < table->all.count; i++) {
    const Record *holder = intrinsic_type_holder(job->release, table->all.items[i]->record);
    const Value *codes = holder ? record_value(holder, "TypeSig") : NULL;
    MapValue *signature = &map_insert(job->arena, &known, map_key(codes), NULL)->value;
    if (!signature->constant)
      signature->constant = encode(&long_ones, holder, flag_bit);
    signatures[i] = signature->constant;
  }
  sequences_lay_out(&long_ones);

  template_set(template, "Entry", is_narrow ? "uint16_t" : "unsigned");
  template_emit(template, "// Global intrinsic function declaration type table.\n"
                          "#ifdef GET_INTRINSIC_GENERATOR_GLOBAL\n"
                          "static @Const@ @Entry@ IIT_Table[] = {\n"
                          "  ");
  for (uint32_t i = 0; i < table->all.count; i++) {
    if (i % 8 == 7)
      out_text(out, "\n  ");
    if (!signatures[i]->is_long) {
      out_printf(out, "0x%x, ", signatures[i]->number);
      continue;
    }
    uint32_t offset = sequences_offset(&long_ones, signatures[i]->number);
    if (offset >> flag_bit)
      record_fatal(
          table->all.items[i]->record,
          "the signatures of intrinsics take more than the %u bytes that IIT_Table can reach",
          1U << flag_bit);
    out_printf(out, "(1U<<%u) | %u, ", flag_bit, offset);
  }
  template_emit(template, "0\n"
                          "};\n"
                          "\n"
                          "static @Const@ unsigned char IIT_LongEncodingTable[] = {\n");
  if (long_ones.size)
    sequences_emit(out, job, &long_ones, emit_code, NULL);
  out_printf(out, "  255\n};\n%s#endif\n\n", is_narrow ? "" : "\n");
}

static void emit_argument_printer(Out *out, const IntrinsicTable *table) {
  out_text(out, "\n"
                "#ifdef GET_INTRINSIC_PRETTY_PRINT_ARGUMENTS\n"
                "void Intrinsic::printImmArg(ID IID, unsigned ArgIdx, raw_ostream &OS, "
                "const Constant *ImmArgVal) {\n"
                "  using namespace Intrinsic;\n"
                "  switch (IID) {\n");
  vec_each (Intrinsic *const, intrinsic, table->all) {
    if (!has_labels(*intrinsic))
      continue;
    const char *prefix = (*intrinsic)->prefix;
    out_printf(out, "  case %s:\n    switch (ArgIdx) {\n", intrinsic_enumerator(*intrinsic));
    vec_each (const ArgumentLabel, label, (*intrinsic)->traits->labels) {
      out_printf(out, "    case %u:\n      OS << \"%s=\";\n", label->parameter, label->name);
      if (*label->printer)
        out_printf(out, "      %s%s%s(OS, ImmArgVal);\n", prefix, *prefix ? "::" : "",
                   label->printer);
      out_text(out, "      return;\n");
    }
    out_text(out, "    }\n    break;\n");
  }
  out_text(out, "  default:\n"
                "    break;\n"
                "  }\n"
                "}\n"
                "#endif // GET_INTRINSIC_PRETTY_PRINT_ARGUMENTS\n");
}

static void run(Job *job) {
  const IntrinsicTable *table = intrinsic_table(job->target);
  Template template = emit_intrinsic_banner(job);
  emit_type_codes(job);
  emit_targets(job, &template, table);
  emit_names(job, &template, table);
  emit_bit_table(job, &template, table,
                 (BitTable){"overload", "GET_INTRINSIC_OVERLOAD_TABLE", "OTable", is_overloaded});
  emit_signatures(job, &template, table);
  emit_intrinsic_attributes(job, table);
  if (job->release->intrinsic_prints_arguments) {
    emit_bit_table(
        job, &template, table,
        (BitTable){"pretty print", "GET_INTRINSIC_PRETTY_PRINT_TABLE", "PPTable", has_labels});
    emit_argument_printer(job->out, table);
  }
  emit_intrinsic_builtins(job, table, "Clang");
  emit_intrinsic_builtins(job, table, "MS");
}

const Generator intrinsic_impl_generator = {
    .name = "gen-intrinsic-impl",
    .help = "Generate the names, signatures and attributes of intrinsics",
    .run = run,
    .verified = BETWEEN(18, 22),
};
