// The sections of the general decoder's output, and the C++ functions around its tables.
#include "decoder.h"

#include "ctblgen/support/text.h"

static const char includes[] = "#include \"llvm/MC/MCInst.h\"\n"
                               "#include \"llvm/MC/MCSubtargetInfo.h\"\n"
                               "#include \"llvm/Support/DataTypes.h\"\n"
                               "#include \"llvm/Support/Debug.h\"\n"
                               "#include \"llvm/Support/LEB128.h\"\n"
                               "#include \"llvm/Support/raw_ostream.h\"\n"
                               "#include \"llvm/TargetParser/SubtargetFeature.h\"\n"
                               "#include <assert.h>\n"
                               "\n";

static const char width_trait[] =
    "// InsnBitWidth is essentially a type trait used by the decoder emitter to query\n"
    "// the supported bitwidth for a given type. But default, the value is 0, making\n"
    "// it an invalid type for use as `InsnType` when instantiating the decoder.\n"
    "// Individual targets are expected to provide specializations for these based\n"
    "// on their usage.\n"
    "template <typename T> constexpr uint32_t InsnBitWidth = 0;\n"
    "\n";

#define PARAMETERS                                                                                 \
  "DecodeStatus S, InsnType insn, MCInst &MI, uint64_t Address, const MCDisassembler *Decoder, "   \
  "bool &DecodeComplete"
#define TMP_TYPE                                                                                   \
  "  using TmpType = std::conditional_t<std::is_integral<InsnType>::value, InsnType, uint64_t>;\n"

static uint32_t number_of(Arena *arena, Numbering *numbering, uint32_t thing) {
  if (!numbering->numbers[thing]) {
    vec_push(arena, &numbering->used, thing);
    numbering->numbers[thing] = numbering->used.count;
  }
  return numbering->numbers[thing] - 1;
}

uint32_t decoder_measure_leaf(const Decoder *decoder, const Candidate *candidate, TableUses *uses) {
  Arena *arena = decoder->job->arena;
  uint32_t size = 1 + vbr_size(candidate->opcode) +
                  vbr_size(number_of(arena, &uses->routines, candidate->routine));
  if (candidate->predicate != NO_PREDICATE)
    size += 1 + vbr_size(number_of(arena, &uses->predicates, candidate->predicate));
  if (candidate->has_soft_fail) {
    uses->has_soft_fail = true;
    size += 1 + vbr_size(candidate->soft_zeros) + vbr_size(candidate->soft_ones);
  }
  return size;
}

void decoder_emit_name(const Decoder *decoder, const Encoding *encoding) {
  const Record *record = encoding->record;
  if (record != encoding->instruction->record && !(decoder->job->stable && record->is_anonymous))
    out_printf(decoder->job->out, "%s:", record->name);
  out_text(decoder->job->out, encoding->instruction->name);
}

static void emit_lengths(const Decoder *decoder) {
  if (!decoder->is_variable)
    return;
  Job *job = decoder->job;
  const Instructions *instructions = target_instructions(job->target);
  uint32_t *lengths = arena_array(job->arena, uint32_t, instructions->total);
  vec_each (const Candidate *, candidate, decoder->candidates)
    if (!(*candidate)->is_additional || !job->release->decoder_uses_filters)
      lengths[(*candidate)->encoding->instruction->index] = (*candidate)->width;
  out_text(job->out, "static const uint8_t InstrLenTable[] = {\n");
  for (uint32_t i = 0; i < instructions->count; i++)
    out_printf(job->out, "%u,\n", lengths[i]);
  out_text(job->out, "};\n\n");
}

// A RegClassByHwMode without a method of its own gets one that defers to the class of the mode.
static void emit_mode_class_decoders(Job *job) {
  const Modes *modes = target_modes(job->target);
  RecordList classes = records_derived(job->records, "RegClassByHwMode");
  if (modes->count == 1 || !classes.count)
    return;
  for (uint32_t i = 0; i < classes.count; i++) {
    bool is_named = false;
    const char *method =
        decoder_operand_method(job->arena, job->release, classes.items[i], &is_named);
    const ModeSelect *select = mode_select_find(modes, classes.items[i]);
    if (is_named || !select)
      continue;
    out_printf(
        job->out,
        "[[maybe_unused]]\n"
        "static DecodeStatus %s(MCInst &Inst, unsigned Imm, uint64_t Addr, const "
        "MCDisassembler *Decoder) {\n"
        "  switch (Decoder->getSubtargetInfo().getHwMode(MCSubtargetInfo::HwMode_RegInfo)) {\n",
        method);
    for (const ModeChoice *choice = select->written; choice < select->written + select->count;
         choice++)
      out_printf(job->out, "  case %u: // %s\n    return %s(Inst, Imm, Addr, Decoder);\n",
                 choice->mode, modes->items[choice->mode].name,
                 decoder_operand_method(job->arena, job->release, choice->object, NULL));
    out_text(job->out, "  default:\n"
                       "    llvm_unreachable(\"no decoder for hwmode\");\n"
                       "  }\n"
                       "}\n"
                       "\n");
  }
  out_char(job->out, '\n');
}

static void emit_step(const Job *job, const RoutineStep *step, const char *indent) {
  Out *out = job->out;
  out_text(out, indent);
  if (step->kind == STEP_OR_FIELD && job->release->decoder_calls_insert_bits) {
    out_printf(out, "insertBits(tmp, fieldFromInstruction(insn, %u, %u), %u, %u);\n",
               step->range.start, step->range.width, step->from, step->range.width);
    return;
  }
  switch ((RoutineStepKind)step->kind) {
  case STEP_SET_CONSTANT:
    out_printf(out, "tmp = 0x%llx;\n", (unsigned long long)step->constant);
    break;
  case STEP_SET_FIELD:
  case STEP_OR_FIELD:
    out_printf(out, "tmp %s fieldFromInstruction(insn, %u, %u)",
               step->kind == STEP_SET_FIELD ? "=" : "|=", step->range.start, step->range.width);
    if (step->from)
      out_printf(out, " << %u", step->from);
    out_text(out, ";\n");
    break;
  case STEP_ADD_IMMEDIATE:
    out_text(out, "MI.addOperand(MCOperand::createImm(tmp));\n");
    break;
  case STEP_CALL_ALONE:
    out_printf(out, "if (!Check(S, %s(MI, Decoder)))\n%s  return MCDisassembler::Fail;\n",
               step->method, indent);
    break;
  case STEP_CALL_ON_VALUE:
  case STEP_CALL_ON_WHOLE:
    out_printf(out,
               "if (!Check(S, %s(MI, %s, Address, Decoder))) { %sreturn MCDisassembler::Fail; }\n",
               step->method, step->kind == STEP_CALL_ON_VALUE ? "tmp" : "insn",
               step->may_decline ? "DecodeComplete = false; " : "");
    break;
  }
}

static void emit_routine(const Decoder *decoder, uint32_t routine, const char *indent) {
  const TableEntry *entry = &decoder->routines.distinct.entries.items[routine];
  const RoutineStep *steps = (const RoutineStep *)entry->key;
  for (size_t i = 0; i < entry->size / sizeof *steps; i++)
    emit_step(decoder->job, &steps[i], indent);
  out_printf(decoder->job->out, "%sreturn S;\n", indent);
}

// The text of the llvm_unreachable for an index that names no routine.
static const char *invalid_index(const Release *release) {
  return release->decoder_names_invalid_index ? "Invalid decoder index!" : "Invalid index!";
}

static void emit_function_table(const Job *job, const char *prefix, uint32_t count) {
  Out *out = job->out;
  out_text(out, "  using DecodeFnTy = DecodeStatus (*)(" PARAMETERS ");\n"
                "  static constexpr DecodeFnTy decodeFnTable[] = {\n");
  for (uint32_t i = 0; i < count; i++)
    out_printf(out, "    %s%u,\n", prefix, i);
  out_printf(out,
             "  };\n"
             "  if (Idx >= %u)\n"
             "    llvm_unreachable(\"%s\");\n"
             "  return decodeFnTable[Idx](S, insn, MI, Address, Decoder, DecodeComplete);\n",
             count, invalid_index(job->release));
}

static void emit_routine_switch(const Decoder *decoder, IndexVec used) {
  Out *out = decoder->job->out;
  out_printf(out,
             TMP_TYPE "  TmpType tmp;\n"
                      "  switch (Idx) {\n"
                      "  default: llvm_unreachable(\"%s\");\n",
             invalid_index(decoder->job->release));
  for (uint32_t i = 0; i < used.count; i++) {
    out_printf(out, "  case %u:\n", i);
    emit_routine(decoder, used.items[i], "    ");
  }
  out_text(out, "  }\n");
}

// Writes decodeToMCInst for one width, or for all if that is 0, and starts the numbering afresh.
static void emit_routines(const Decoder *decoder, Numbering *routines, uint32_t width) {
  Out *out = decoder->job->out;
  Arena *arena = decoder->job->arena;
  IndexVec used = routines->used;
  const char *head = text_format(
      arena, "template <typename InsnType>\nstatic %s",
      width ? text_format(arena, "std::enable_if_t<InsnBitWidth<InsnType> == %u, DecodeStatus>\n",
                          width)
            : "DecodeStatus ");
  const Release *release = decoder->job->release;
  bool is_static = release->decoder_functions_are_static;
  const char *prefix = width       ? text_format(arena, "decodeFn_%ubit_", width)
                       : is_static ? "decodeFn_"
                                   : "decodeFn";
  for (uint32_t i = 0; decoder->options->uses_function_table && i < used.count; i++) {
    out_printf(out, "%s%s%u(" PARAMETERS ") {\n" TMP_TYPE "  [[maybe_unused]] TmpType tmp;\n",
               is_static ? head : "template <typename InsnType>\nDecodeStatus ", prefix, i);
    emit_routine(decoder, used.items[i], "  ");
    out_text(out, "}\n\n");
  }
  if (release->decoder_index_comes_first)
    out_printf(out, "// Handling %u cases.\n%sdecodeToMCInst(unsigned Idx, " PARAMETERS ") {\n",
               used.count, head);
  else
    out_printf(
        out,
        "%sdecodeToMCInst(DecodeStatus S, unsigned Idx, InsnType insn, MCInst &MI,\n"
        "                                   uint64_t Address, const MCDisassembler *Decoder, "
        "bool &DecodeComplete) {\n",
        head);
  out_text(out, "  DecodeComplete = true;\n");
  if (decoder->options->uses_function_table)
    emit_function_table(decoder->job, prefix, used.count);
  else
    emit_routine_switch(decoder, used);
  out_text(out, "}\n");
  vec_each (uint32_t, routine, used)
    routines->numbers[*routine] = 0;
  routines->used.count = 0;
}

static void emit_tables_and_routines(const Decoder *decoder, TableUses *uses) {
  bool by_width = decoder->options->specializes_by_width;
  for (uint32_t i = 0; i < decoder->tables.count; i++) {
    const DecoderTable *table = decoder->tables.items[i];
    scope_emit_table(decoder, table, uses);
    if (by_width &&
        (i + 1 == decoder->tables.count || decoder->tables.items[i + 1]->width != table->width))
      emit_routines(decoder, &uses->routines, table->width);
  }
  if (!by_width)
    emit_routines(decoder, &uses->routines, 0);
}

static void emit_predicates(const Decoder *decoder, IndexVec used) {
  Out *out = decoder->job->out;
  const Release *release = decoder->job->release;
  if (!used.count && release->decoder_omits_unused_code)
    return;
  bool is_old_style = release->decoder_tests_any_condition;
  out_printf(out, "static bool checkDecoderPredicate(unsigned Idx, const FeatureBitset &%s) {\n%s",
             is_old_style ? "Bits" : "FB", used.count ? "  switch (Idx) {\n  default: " : "  ");
  out_text(out, "llvm_unreachable(\"Invalid index!\");\n");
  for (uint32_t i = 0; i < used.count; i++)
    out_printf(out,
               is_old_style ? "  case %u:\n    return (%s);\n" : "  case %u:\n    return %s;\n", i,
               decoder->predicates.entries.items[used.items[i]].key);
  out_text(out, used.count ? "  }\n}\n\n" : "}\n\n");
}

static void emit_with_scopes(const Decoder *decoder, TableUses *uses) {
  out_text(decoder->job->out, width_trait);
  emit_lengths(decoder);
  emit_mode_class_decoders(decoder->job);
  emit_tables_and_routines(decoder, uses);
  emit_predicates(decoder, uses->predicates.used);
  scope_emit_interpreter(decoder, uses);
}

static void emit_with_filters(const Decoder *decoder, TableUses *uses) {
  filter_emit_helpers(decoder);
  vec_each (DecoderTable *, table, decoder->tables)
    filter_emit_table(decoder, *table, uses);
  emit_lengths(decoder);
  emit_predicates(decoder, uses->predicates.used);
  emit_routines(decoder, &uses->routines, 0);
  filter_emit_interpreter(decoder, uses);
}

static void build_tree(void *context, uint32_t index, Worker *worker) {
  const Decoder *decoder = context;
  DecoderTable *table = decoder->tables.items[index];
  table->root = decoder_tree(decoder, worker, table);
}

// An old back end may have hundreds of these mistakes, so they come in the order of the tables, as
// they do from llvm-tblgen. `reported` holds the candidates that an earlier table had.
static void report_omissions(Arena *arena, Map *reported, const Node *node) {
  for (; node; node = node->otherwise) {
    const Candidate *candidate = node->candidate;
    for (uint32_t i = 0; !candidate && i < node->count; i++)
      report_omissions(arena, reported, node->branches[i].node);
    bool is_new = false;
    if (candidate && candidate->omissions.count)
      map_insert(arena, reported, map_key(candidate), &is_new);
    for (uint32_t i = 0; is_new && i < candidate->omissions.count; i++)
      record_error(candidate->encoding->record, "%s", candidate->omissions.items[i]);
  }
}

// Sums up the operands without a field, since a back end that allows them may have thousands.
static void warn_of_omissions(const Decoder *decoder) {
  const Candidate *first = NULL;
  uint32_t count = 0;
  vec_each (const Candidate *, candidate, decoder->candidates) {
    if (!count)
      first = *candidate;
    count += (*candidate)->omissions.count;
  }
  if (count)
    record_warning("undecodable-operand", first->encoding->record,
                   "%s%s; -gen-disassembler refuses this unless it is given "
                   "-ignore-non-decodable-operands",
                   first->omissions.items[0],
                   count > 1 ? text_format(decoder->job->arena, " (nor can %u more)", count - 1)
                             : "");
}

void decoder_check(Job *job, bool is_strict, DecoderOverlap *overlap, void *context) {
  Decoder decoder = {.job = job,
                     .options = &(DecoderOptions){0},
                     .conflicts_are_errors =
                         is_strict && job->release->decoder_conflicts_are_errors};
  decoder_collect(&decoder);
  pool_for(job->target->pool, decoder.tables.count, build_tree, &decoder);
  if (is_strict)
    warn_of_omissions(&decoder);
  decoder_find_overlaps(&decoder, overlap, context);
}

void decoder_emit(Job *job, const DecoderOptions *options) {
  Decoder decoder = {.job = job,
                     .options = options,
                     .conflicts_are_errors = job->release->decoder_conflicts_are_errors};
  decoder_collect(&decoder);
  if (decoder.is_variable && options->specializes_by_width)
    record_error(
        target_record(job->target),
        "-specialize-decoders-per-bitwidth does not apply to encodings of variable length");
  pool_for(job->target->pool, decoder.tables.count, build_tree, &decoder);
  Map reported = {0};
  vec_each (DecoderTable *, table, decoder.tables)
    report_omissions(job->arena, &reported, (*table)->root);
  if (diag_failed())
    diag_stop();

  TableUses uses = {.routines.numbers =
                        arena_array(job->arena, uint32_t, decoder.routines.distinct.entries.count),
                    .predicates.numbers =
                        arena_array(job->arena, uint32_t, decoder.predicates.entries.count)};
  const Release *release = job->release;
  out_printf(job->out, "%s%snamespace %s{\n\n", release->decoder_starts_with_blank_line ? "\n" : "",
             includes, release->decoder_in_llvm_namespace ? "llvm " : "");
  if (release->decoder_uses_filters)
    emit_with_filters(&decoder, &uses);
  else
    emit_with_scopes(&decoder, &uses);
  out_text(job->out, release->decoder_in_llvm_namespace ? "\n} // end namespace llvm\n"
                                                        : "\n} // namespace\n");
}
