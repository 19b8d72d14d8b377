#include "disassembler.h"

#include "ctblgen/gen/frame.h"
#include "ctblgen/support/text.h"

enum {
  DUPLICATES,
  FUNCTION_TABLE,
  BY_WIDTH,
  SKIP_UNENCODED,
  SKIP_CONSTANT,
  LARGE_TABLE,
  OPTION_COUNT
};

static const Option options[OPTION_COUNT + 1] = {
    [DUPLICATES] = {"suppress-per-hwmode-duplicates", OPTION_TEXT, "O0",
                    "Copy common encodings to each mode (O0), within a namespace (O1) or not (O2)",
                    UNTIL(18)},
    [FUNCTION_TABLE] = {"use-fn-table-in-decode-to-mcinst", OPTION_FLAG, "0",
                        "Decode operands through a table of functions, not a switch", UNTIL(20)},
    [BY_WIDTH] = {"specialize-decoders-per-bitwidth", OPTION_FLAG, "0",
                  "Write one decodeToMCInst for each instruction width", UNTIL(21)},
    [SKIP_UNENCODED] = {"ignore-non-decodable-operands", OPTION_FLAG, "0",
                        "Allow operands that have no field in the encoding", UNTIL(21)},
    [SKIP_CONSTANT] = {"ignore-fully-defined-operands", OPTION_FLAG, "0",
                       "Do not decode operands whose bits are all constant", UNTIL(21)},
    [LARGE_TABLE] = {"large-decoder-table", OPTION_FLAG, "0",
                     "Give the jumps in a decoder table 24 bits, not 16", ~ONLY(21)},
};

static Duplication read_duplication(const Job *job) {
  const char *level = job_text(job, options[DUPLICATES].name);
  if (level[0] != 'O' || level[1] < '0' || level[1] > '2' || level[2])
    diag_fatal(NO_LOC, "-%s must be O0, O1 or O2, not '%s'", options[DUPLICATES].name, level);
  return (Duplication)(level[1] - '0');
}

static void run(Job *job) {
  DecoderOptions chosen = {
      .duplication = read_duplication(job),
      .uses_function_table = job_flag(job, options[FUNCTION_TABLE].name),
      .specializes_by_width = job_flag(job, options[BY_WIDTH].name),
      .skips_unencoded = job_flag(job, options[SKIP_UNENCODED].name),
      .skips_constant_operand = job_flag(job, options[SKIP_CONSTANT].name),
      .has_long_jumps = job_flag(job, options[LARGE_TABLE].name),
  };
  const char *name = target_record(job->target)->name;
  emit_banner(job->out, text_format(job->arena, " * %s Disassembler", name), NULL);
  if (text_equal(name, "X86"))
    x86_emit_decoder(job);
  else if (text_equal(name, "WebAssembly"))
    webassembly_emit_decoder(job);
  else
    decoder_emit(job, &chosen);
}

void disassembler_check(Job *job, bool is_strict, DecoderOverlap *overlap, void *context) {
  const char *name = target_record(job->target)->name;
  if (text_equal(name, "X86") || text_equal(name, "WebAssembly"))
    run(job);
  else
    decoder_check(job, is_strict, overlap, context);
}

const Generator disassembler_generator = {
    .name = "gen-disassembler",
    .help = "Generate the disassembler's tables",
    .run = run,
    .options = options,
    .wants = RECORDS_TYPES,
    .verified = BETWEEN(18, 22),
};
