// -gen-x86-instr-mapping: tables from one X86 opcode to another that can replace it.
//
//   compression   VADDPSZ128rr to VADDPSrr    the shorter VEX or legacy encoding
//   no flags      ADD32rr to ADD32rr_NF       the form that leaves EFLAGS alone
//   in place      ADD32rr_ND to ADD32rr       the form without a new destination
//   AVX           ADDPSrr to VADDPSrr
//
// LLVM 18's -gen-x86-compress-evex-tables has the first and the third, as one table.
#include "exceptions.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

typedef struct Pair {
  const Instruction *old, *new;
  const Record *predicate; // What the subtarget needs for a compression, or NULL.
} Pair;

typedef Vec(Pair) Pairs;
typedef Vec(const X86Def *) DefList;

// The instructions that the tables start from. X_REV is only another encoding of X.
static DefList mapped_defs(const Job *job) {
  const X86Defs *defs = target_x86_defs(job->target);
  DefList list = {0};
  vec_each (const X86Def, def, *defs)
    if (!def->encoding.is_parser_only && !text_ends_with(def->instruction->name, "_REV"))
      vec_push(job->arena, &list, def);
  return list;
}

static bool is_listed(const Map *list, const Record *def) {
  return map_find(list, map_key(def));
}

static const Instruction *listed_form(const Job *job, const Map *list, const Instruction *old) {
  const MapEntry *entry = map_find(list, map_key(old->record));
  return entry ? x86_require(job, entry->value.constant) : NULL;
}

// X for X_ND, unless X has memory as its destination.
static const Instruction *in_place_form(const Job *job, const Instruction *old) {
  const Instruction *new = x86_find_shortened(job, old, strlen("_ND"));
  return new && x86_operand_kind(x86_operand(new, 0, old)) == X86_REGISTER ? new : NULL;
}

static bool is_vex_form(const X86Def *old, const X86Def *new) {
  const X86Encoding *a = &old->encoding, *b = &new->encoding;
  if (a->map != b->map || a->prefix != b->prefix || a->form != b->form || a->vvvv != b->vvvv ||
      a->l != b->l || a->w != b->w ||
      instruction_has(old->instruction, CODEGEN_ONLY) !=
          instruction_has(new->instruction, CODEGEN_ONLY))
    return false;
  const Operands *operands = old->instruction->operands;
  for (uint32_t i = 0; i < operands->count; i++)
    if (x86_operands_clash(&operands->items[i], x86_operand(new->instruction, i, old->instruction),
                           old->instruction))
      return false;
  return true;
}

typedef struct Compressor {
  const Job *job;
  bool includes_in_place;
  Map listed;                 // See `x86_extra_compressions`.
  DefList vex[UINT8_MAX + 1]; // By the last byte of the opcode.
} Compressor;

static const Instruction *compressed_form(const Compressor *compressor, const X86Def *def) {
  const Job *job = compressor->job;
  const Instruction *old = def->instruction, *listed = listed_form(job, &compressor->listed, old);
  if (listed)
    return listed;
  if (text_ends_with(old->name, "_EVEX"))
    return x86_find_shortened(job, old, strlen("_EVEX"));
  if (text_ends_with(old->name, "_ND"))
    return compressor->includes_in_place ? in_place_form(job, old) : NULL;
  vec_each (const X86Def *, new, compressor->vex[def->encoding.opcode])
    if (is_vex_form(def, *new))
      return (*new)->instruction;
  return NULL;
}

static const Record *checked_predicate(const Instruction *instruction, const Map *checked) {
  RecordList predicates = record_defs(instruction->record, "Predicates");
  vec_each (const Record *const, predicate, predicates)
    if (is_listed(checked, *predicate))
      return *predicate;
  return NULL;
}

// Masks, 512-bit vectors, broadcasts and rounding modes exist only under EVEX.
static Pairs find_compressions(const Job *job, DefList defs, bool includes_in_place) {
  Compressor compressor = {job, includes_in_place, x86_name_map(job, x86_extra_compressions)};
  Map never = x86_name_map(job, x86_never_compressed);
  Map despite_b = x86_name_map(job, x86_compressed_despite_b);
  DefList evex = {0};
  vec_each (const X86Def *, def, defs) {
    const X86Encoding *encoding = &(*def)->encoding;
    const Record *record = (*def)->instruction->record;
    if (x86_is_promoted(encoding) || is_listed(&never, record))
      continue;
    bool has_new_destination = encoding->map == MAP_4 && encoding->vvvv;
    if (encoding->scheme == SCHEME_VEX)
      vec_push(job->arena, &compressor.vex[encoding->opcode], *def);
    else if (encoding->scheme == SCHEME_EVEX && !encoding->k && !encoding->l2 &&
             (!encoding->b || has_new_destination || is_listed(&despite_b, record)))
      vec_push(job->arena, &evex, *def);
  }
  Map checked = x86_name_map(job, x86_compression_predicates);
  Pairs pairs = {0};
  vec_each (const X86Def *, def, evex) {
    const Instruction *new = compressed_form(&compressor, *def);
    if (new)
      vec_push(job->arena, &pairs,
               (Pair){(*def)->instruction, new, checked_predicate(new, &checked)});
  }
  return pairs;
}

// The name of a no-flags form has _NF at its end, or before _ND.
static Pairs find_no_flags_forms(const Job *job, DefList defs) {
  Pairs pairs = {0};
  Out name = {.arena = job->arena};
  vec_each (const X86Def *, def, defs) {
    const Instruction *given = (*def)->instruction;
    const char *mark = strstr(given->name, "_NF");
    bool is_plain = job->release->x86_no_flags_by_plain_form;
    if (is_plain != !mark)
      continue;
    const char *rest = mark                                 ? mark + strlen("_NF")
                       : text_ends_with(given->name, "_ND") ? "_ND"
                                                            : "";
    name.length = 0;
    out_bytes(&name, given->name,
              mark ? (size_t)(mark - given->name) : strlen(given->name) - strlen(rest));
    out_printf(&name, "%s%s", is_plain ? "_NF" : "", rest);
    const Instruction *other = x86_find(job, out_string(&name));
    if (other)
      vec_push(job->arena, &pairs, is_plain ? (Pair){given, other} : (Pair){other, given});
  }
  return pairs;
}

static Pairs find_in_place_forms(const Job *job, DefList defs) {
  Map never = x86_name_map(job, x86_keeps_new_destination);
  Map listed = x86_name_map(job, x86_extra_in_place_forms);
  Pairs pairs = {0};
  vec_each (const X86Def *, def, defs) {
    const Instruction *old = (*def)->instruction, *new = listed_form(job, &listed, old);
    if (!new && text_ends_with(old->name, "_ND") && !is_listed(&never, old->record))
      new = in_place_form(job, old);
    if (new)
      vec_push(job->arena, &pairs, (Pair){old, new});
  }
  return pairs;
}

static Pairs find_avx_forms(const Job *job, DefList defs) {
  Map listed = x86_name_map(job, x86_extra_avx_forms);
  Pairs pairs = {0};
  Out name = {.arena = job->arena};
  vec_each (const X86Def *, def, defs) {
    const Instruction *old = (*def)->instruction, *new = listed_form(job, &listed, old);
    name.length = 0;
    out_printf(&name, "V%s", old->name);
    if (!new)
      new = x86_find(job, out_string(&name));
    if (new)
      vec_push(job->arena, &pairs, (Pair){old, new});
  }
  return pairs;
}

static void emit_pairs(Out *out, const char *type, const char *name, Pairs pairs) {
  out_printf(out, "static const %s %s[] = {\n", type, name);
  vec_each (const Pair, pair, pairs)
    out_printf(out, "  { X86::%s, X86::%s },\n", pair->old->name, pair->new->name);
  out_text(out, "};\n\n");
}

static void emit_table(Out *out, const char *macro, const char *name, Pairs pairs) {
  out_printf(out, "\n#ifdef %s\n", macro);
  emit_pairs(out, "X86TableEntry", name, pairs);
  out_printf(out, "#endif // %s\n\n", macro);
}

static const char *condition_of(const Pair *pair) {
  return record_text(pair->predicate, "CondString");
}

static bool less_by_condition(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp(condition_of(a), condition_of(b)) < 0;
}

static bool less_by_predicate(const void *a, const void *b, void *unused) {
  return record_less_by_id(&((const Pair *)a)->predicate, &((const Pair *)b)->predicate, unused);
}

// Opcodes that `less` does not tell apart share a return statement.
static void emit_predicate_check(const Job *job, Pairs pairs, SortLess *less) {
  Pairs checked = {0};
  vec_each (const Pair, pair, pairs)
    if (pair->predicate)
      vec_push(job->arena, &checked, *pair);
  vec_sort_stable(job->arena, &checked, less, NULL);
  out_text(job->out, "static bool checkPredicate(unsigned Opc, const X86Subtarget *Subtarget) {\n"
                     "  switch (Opc) {\n"
                     "  default: return true;\n");
  vec_each (const Pair, pair, checked) {
    out_printf(job->out, "  case X86::%s:\n", pair->new->name);
    if (pair == &vec_last(checked) || less(pair, pair + 1, NULL))
      out_printf(job->out, "    return %s;\n", condition_of(pair));
  }
  out_text(job->out, "  }\n}\n\n");
}

static void run_mapping(Job *job) {
  Out *out = job->out;
  DefList defs = mapped_defs(job);
  Pairs compressions = find_compressions(job, defs, false);
  emit_banner(out, "X86 instruction mapping", NULL);
  out_text(out, "struct X86TableEntry {\n"
                "  uint16_t OldOpc;\n"
                "  uint16_t NewOpc;\n"
                "  bool operator<(const X86TableEntry &RHS) const {\n"
                "    return OldOpc < RHS.OldOpc;\n"
                "  }  friend bool operator<(const X86TableEntry &TE, unsigned Opc) {\n"
                "    return TE.OldOpc < Opc;\n"
                "  }\n"
                "};\n\n");
  emit_table(out, "GET_X86_COMPRESS_EVEX_TABLE", "X86CompressEVEXTable", compressions);
  out_text(out, "\n#ifdef GET_X86_COMPRESS_EVEX_TABLE\n");
  emit_predicate_check(job, compressions, less_by_condition);
  out_text(out, "#endif // GET_X86_COMPRESS_EVEX_TABLE\n\n");
  emit_table(out, "GET_X86_NF_TRANSFORM_TABLE", "X86NFTransformTable",
             find_no_flags_forms(job, defs));
  emit_table(out, "GET_X86_ND2NONND_TABLE", "X86ND2NonNDTable", find_in_place_forms(job, defs));
  emit_table(out, "GET_X86_SSE2AVX_TABLE", "X86SSE2AVXTable", find_avx_forms(job, defs));
}

// llvm-tblgen orders the predicates by address, for which the order of definition stands in.
static void run_compression(Job *job) {
  Pairs compressions = find_compressions(job, mapped_defs(job), true);
  emit_banner(job->out, "X86 EVEX compression tables", NULL);
  emit_pairs(job->out, "X86CompressEVEXTableEntry", "X86CompressEVEXTable", compressions);
  emit_predicate_check(job, compressions, less_by_predicate);
}

const Generator x86_instr_mapping_generator = {
    .name = "gen-x86-instr-mapping",
    .help = "Generate X86 instruction mappings",
    .run = run_mapping,
    .verified = BETWEEN(19, 22),
    .absent = UNTIL(18),
};

const Generator x86_compress_evex_tables_generator = {
    .name = "gen-x86-compress-evex-tables",
    .help = "Generate X86 EVEX compression tables",
    .run = run_compression,
    .needs = RECORDS_ORDER,
    .verified = ONLY(18),
    .absent = SINCE(19),
};
