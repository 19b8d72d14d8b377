// Runs the generators for machine code and assembly without their output, and the checks beside
// them. A description does not say which generators its back end runs, so this goes by what only a
// back end with that generator has a use for. Without such a sign, an error of the generator would
// stop no build, and is at most a warning.
#include "code.h"

#include "ctblgen/support/text.h"

enum { MOST_DEMOTED = 10 };

// One generator's run.
typedef struct Trial {
  Lint *lint;
  const Generator *generator;
  LintWork *work;  // Gets the trial as its context. NULL for the generator's own `run`.
  Setting setting; // Zeroed if there is none.
  bool is_used;    // There is a sign that the back end runs the generator.
} Trial;

static void run_trial(void *context) {
  Trial *trial = context;
  lint_run_quietly(trial->lint->job, trial->generator, trial->setting.name ? &trial->setting : NULL,
                   trial->work, trial);
}

// Reports diagnostics again, with errors as warnings of the name `demoted`. If that is NULL they
// are dropped with their notes. Many errors show that the back end cannot be running the generator,
// so the first then stands for all.
static void demote(const DiagList *found, const char *demoted) {
  bool is_shown = false, is_flood = found->errors > MOST_DEMOTED;
  for (const Diagnostic *item = found->first; item; item = item->next) {
    if (item->severity != SEVERITY_NOTE)
      is_shown = item->name || demoted;
    if (is_shown && item->severity == SEVERITY_NOTE) {
      diag_note(item->loc, "%s", item->text);
    } else if (is_shown && is_flood && !item->name) {
      diag_warning(demoted, item->loc, "%s (and %u more such faults)", item->text,
                   found->errors - 1);
      demoted = NULL;
    } else if (is_shown) {
      diag_warning(item->name ? item->name : demoted, item->loc, "%s", item->text);
    }
  }
}

static void judge(Trial *trial, const char *demoted) {
  if (trial->is_used) {
    run_trial(trial);
    return;
  }
  DiagList found = {0};
  diag_run(&found, run_trial, trial);
  demote(&found, demoted);
  diag_discard(&found);
}

static bool any_sets(const Job *job, const char *class_name, const char *field) {
  RecordList defs = records_derived_unsorted(job->records, class_name);
  vec_each (const Record *const, def, defs) {
    const char *text = value_text(record_find(*def, field));
    if (text && *text)
      return true;
  }
  return false;
}

static bool has_encodings(const Job *job) {
  const Encodings *all = target_encodings(job->target);
  vec_each (const EncodingSet, set, *all)
    vec_each (const Encoding, encoding, *set)
      if (!encoding->is_blank)
        return true;
  return false;
}

static bool has_assembly(const Job *job) {
  const Encodings *all = target_encodings(job->target);
  vec_each (const EncodingSet, set, *all)
    if (*set->instruction->asm_string)
      return true;
  return false;
}

// If more than one instruction in ten has no Inst, the encodings are not meant to be complete yet.
static void run_emitter(Job *job, void *context) {
  const Trial *trial = context;
  const Encodings *all = target_encodings(job->target);
  uint32_t missing = 0;
  vec_each (const EncodingSet, set, *all)
    missing += set->count && set->items[0].kind == ENCODING_ABSENT;
  if (trial->is_used || missing * 10 <= all->count)
    job->generator->run(job);
  else
    emitter_check_operands(job);
}

void lint_emitter(Lint *lint) {
  const Job *job = lint->job;
  if (!has_encodings(job))
    return;
  bool is_used = any_sets(job, "DAGOperand", "EncoderMethod") ||
                 any_sets(job, "Instruction", "PostEncoderMethod");
  judge(&(Trial){lint, &emitter_generator, run_emitter, .is_used = is_used}, "unencodable");
}

static void run_disassembler(Job *job, void *context) {
  const Trial *trial = context;
  OverlapChecker checker = {trial->lint, logic_create(job->target, job->arena)};
  disassembler_check(job, trial->is_used, code_check_overlap, &checker);
}

void lint_disassembler(Lint *lint) {
  const Job *job = lint->job;
  // X86 has a decoder of its own, which does not use Inst.
  bool is_x86 =
      records_class(job->records, "X86Inst") && text_equal(target_record(job->target)->name, "X86");
  if (!is_x86 && !has_encodings(job))
    return;
  bool is_used = is_x86 || any_sets(job, "DAGOperand", "DecoderMethod") ||
                 any_sets(job, "InstructionEncoding", "DecoderMethod");
  judge(&(Trial){lint, &disassembler_generator, run_disassembler, .is_used = is_used}, NULL);
}

static void run_matcher(Job *job, void *trial) {
  asm_matcher_check(job, code_check_hidden, ((Trial *)trial)->lint);
}

// The printers come first and stop the rest if they fail, since both find many faults alike.
void lint_assembly(Lint *lint) {
  const Job *job = lint->job;
  const Record *target = target_record(job->target);
  if (!has_assembly(job))
    return;
  for (uint32_t i = 0; i < record_defs(target, "AssemblyWriters").count; i++)
    if (!lint_run_generator(job, &asm_writer_generator,
                            &(Setting){"asmwriternum", text_format(lint->arena, "%u", i)}))
      return;
  // Target.td has one def of each of these classes. Operand classes are a weak sign, since they may
  // come from a file that another target shares.
  bool is_used = records_derived(job->records, "AsmParser").count > 1 ||
                 records_derived(job->records, "AsmParserVariant").count > 1;
  bool may_be_used = records_derived(job->records, "AsmOperandClass").count > 1;
  if (!is_used && !may_be_used && !has_encodings(job))
    return;
  for (uint32_t i = 0; i < record_defs(target, "AssemblyParsers").count; i++) {
    Setting parser = {"asmparsernum", text_format(lint->arena, "%u", i)};
    judge(&(Trial){lint, &asm_matcher_generator, run_matcher, parser, is_used},
          may_be_used ? "unassemblable" : NULL);
  }
}

void lint_rewrites(Lint *lint) {
  lint_run_generator(lint->job, &pseudo_lowering_generator, NULL);
  if (records_derived(lint->job->records, "CompressPat").count)
    lint_run_generator(lint->job, &compress_inst_generator, NULL);
}
