// -gen-asm-writer: the instruction printer's tables and functions.
#include "writer.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/register_classes.h"

static void run(Job *job) {
  const Record *def = target_asm_writer(job->target, job_number(job, "asmwriternum"));
  Writer writer = {
      .job = job,
      .arena = job->arena,
      .out = job->out,
      .template = {.out = job->out, .arena = job->arena},
      .instructions = target_instructions(job->target),
      .target_name = target_record(job->target)->name,
      .variant = (uint32_t)record_int(def, "Variant"),
      .passes_subtarget = record_int(def, "PassSubtarget") != 0,
  };
  const char *class_name = record_text(def, "AsmWriterClassName");
  template_set(&writer.template, "Printer",
               text_format(job->arena, "%s%s", writer.target_name, class_name));
  template_set(&writer.template, "STI", writer.passes_subtarget ? "STI, " : "");
  template_set(&writer.template, "SubtargetParameter",
               writer.passes_subtarget ? "const MCSubtargetInfo &STI, " : "");

  target_declared_classes(job->target); // Faulty registers and classes fail this output too.
  Scripts scripts = scripts_read(&writer);
  emit_banner(job->out, "Assembly Writer Source Fragment", job->input_path);
  writer_emit_instructions(&writer, &scripts);
  writer_emit_register_names(&writer);
  AliasPatterns patterns = alias_patterns_read(&writer);
  writer_emit_aliases(&writer, &patterns);
}

static const Option options[] = {
    {"asmwriternum", OPTION_NUMBER, "0", "Which of the target's AssemblyWriters to generate"},
    {0},
};

const Generator asm_writer_generator = {
    .name = "gen-asm-writer",
    .help = "Generate the instruction printer",
    .run = run,
    .options = options,
    .needs = RECORDS_ORDER,
    .verified = BETWEEN(18, 22),
};
