#include "emitter.h"
#include "plan.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/machine_code.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"

TextVec *cases_find(Cases *cases, const Out *code) {
  bool added = false;
  TableEntry *entry = table_insert(cases->arena, &cases->labels, code->length ? code->data : "",
                                   code->length, &added);
  if (added)
    entry->value.pointer = arena_new(cases->arena, TextVec);
  return entry->value.pointer;
}

void cases_add(Cases *cases, const char *label, const Out *code) {
  TextVec *labels = cases_find(cases, code);
  vec_push(cases->arena, labels, label);
}

static bool code_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp(((const TableEntry *)a)->key, ((const TableEntry *)b)->key) < 0;
}

void cases_emit(Out *out, const Cases *cases) {
  Vec(TableEntry) sorted = {0};
  vec_append(cases->arena, &sorted, cases->labels.entries.items, cases->labels.entries.count);
  vec_sort(&sorted, code_less, NULL);
  vec_each (TableEntry, entry, sorted) {
    const TextVec *labels = entry->value.pointer;
    for (uint32_t i = 0; i < labels->count; i++) {
      out_text(out, "    case ");
      out_text(out, labels->items[i]);
      out_text(out, i + 1 == labels->count ? ": {\n" : ":\n");
    }
    out_bytes(out, entry->key, entry->size);
    out_text(out, "      break;\n    }\n");
  }
}

const char *emitter_label(Arena *arena, const Instruction *instruction) {
  return text_format(arena, "%s::%s", instruction->name_space, instruction->name);
}

const EncodingSet *const *emitter_sets_by_name(Job *job, const Encodings *all) {
  const Instructions *instructions = target_instructions(job->target);
  RecordList defs = records_derived(job->records, "Instruction");
  const EncodingSet **sets = arena_array(job->arena, const EncodingSet *, all->count);
  uint32_t count = 0;
  for (uint32_t i = 0; i < defs.count; i++) {
    uint32_t opcode = instruction_find(instructions, defs.items[i])->index;
    if (opcode >= all->first_opcode && opcode < instructions->count)
      sets[count++] = &all->items[opcode - all->first_opcode];
  }
  return sets;
}

static void require_kind(const Encoding *encoding, EncodingKind kind) {
  const Record *record = encoding->record;
  if (encoding->kind == kind)
    encoding_check(encoding);
  else if (!record_find(record, "Inst"))
    record_error(record, "'%s' has no field 'Inst' to encode%s", record->name,
                 record == encoding->instruction->record
                     ? "; give it one, or set isPseudo if it is never emitted"
                     : "");
  else
    record_error(record, "the Inst of '%s' must be %s", record->name,
                 kind == ENCODING_FIXED
                     ? "bits"
                     : "a dag, since the target has instructions of variable length");
}

void emitter_require(const Encodings *all, EncodingKind kind) {
  vec_each (const EncodingSet, set, *all)
    vec_each (const Encoding, encoding, *set)
      require_kind(encoding, kind);
  if (diag_failed())
    diag_stop();
}

uint64_t emitter_modes(const Encodings *all) {
  uint64_t modes = 0;
  vec_each (const EncodingSet, set, *all)
    for (uint32_t i = 0; set->by_mode && i < set->count; i++)
      modes |= UINT64_C(1) << set->items[i].mode;
  return modes;
}

void emitter_write_head(Job *job, bool is_wide) {
  out_template(job->out,
               "@Result@ @Target@MCCodeEmitter::getBinaryCodeForInstr(const MCInst &MI,\n"
               "    SmallVectorImpl<MCFixup> &Fixups,\n"
               "@Wide@"
               "    const MCSubtargetInfo &STI) const {\n",
               "Result", is_wide ? "void" : "uint64_t", "Target", target_record(job->target)->name,
               "Wide", is_wide ? "    APInt &Inst,\n    APInt &Scratch,\n" : "");
}

void emitter_write_default(Job *job) {
  out_printf(job->out, "  default:\n%s  }\n",
             job->release->emitter_has_report_functions
                 ? "    reportUnsupportedInst(MI);\n"
                 : "    std::string msg;\n"
                   "    raw_string_ostream Msg(msg);\n"
                   "    Msg << \"Not supported instr: \" << MI;\n"
                   "    report_fatal_error(Msg.str().c_str());\n");
}

static void run(Job *job) {
  const Encodings *all = target_encodings(job->target);
  emit_banner(job->out, "Machine Code Emitter", NULL);
  if (all->has_variable_length)
    emitter_write_variable_length(job, all);
  else
    emitter_write_fixed_length(job, all);
}

void emitter_check_operands(Job *job) {
  Planner planner = {.arena = job->arena, .is_wide = true};
  const Encodings *all = target_encodings(job->target);
  vec_each (const EncodingSet, set, *all)
    vec_each (const Encoding, encoding, *set)
      if (encoding_check(encoding) && encoding->kind == ENCODING_FIXED)
        plan_encoding(&planner, encoding);
}

const Generator emitter_generator = {
    .name = "gen-emitter",
    .help = "Generate the machine code emitter",
    .run = run,
    // Operands are encoded in the order in which their fields were declared.
    .needs = RECORDS_FIELD_ORDER,
    .verified = BETWEEN(18, 22),
};
