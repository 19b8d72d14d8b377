// The table of actions, in the order that --help lists them.
#include "ctblgen/gen/generator.h"

extern const Generator print_records_generator __attribute__((weak));
extern const Generator dump_json_generator __attribute__((weak));
extern const Generator null_backend_generator __attribute__((weak));
extern const Generator subtarget_generator __attribute__((weak));
extern const Generator dfa_packetizer_generator __attribute__((weak));
extern const Generator dag_isel_generator __attribute__((weak));
extern const Generator register_info_generator __attribute__((weak));
extern const Generator instr_info_generator __attribute__((weak));
extern const Generator callingconv_generator __attribute__((weak));
extern const Generator emitter_generator __attribute__((weak));
extern const Generator disassembler_generator __attribute__((weak));
extern const Generator asm_writer_generator __attribute__((weak));
extern const Generator asm_matcher_generator __attribute__((weak));
extern const Generator sd_node_info_generator __attribute__((weak));
extern const Generator pseudo_lowering_generator __attribute__((weak));
extern const Generator searchable_tables_generator __attribute__((weak));
extern const Generator register_bank_generator __attribute__((weak));
extern const Generator compress_inst_generator __attribute__((weak));
extern const Generator fast_isel_generator __attribute__((weak));
extern const Generator lint_generator __attribute__((weak));
extern const Generator explain_packet_generator __attribute__((weak));
extern const Generator explain_cpu_generator __attribute__((weak));
extern const Generator explain_pattern_generator __attribute__((weak));
extern const Generator dfa_dot_generator __attribute__((weak));

const Generator *const generators[] = {
    &print_records_generator,   &dump_json_generator,
    &null_backend_generator,    &subtarget_generator,
    &dfa_packetizer_generator,  &dag_isel_generator,
    &register_info_generator,   &instr_info_generator,
    &callingconv_generator,     &emitter_generator,
    &disassembler_generator,    &asm_writer_generator,
    &asm_matcher_generator,     &sd_node_info_generator,
    &pseudo_lowering_generator, &searchable_tables_generator,
    &register_bank_generator,   &compress_inst_generator,
    &fast_isel_generator,       &lint_generator,
    &explain_packet_generator,  &explain_cpu_generator,
    &explain_pattern_generator, &dfa_dot_generator,
};

const size_t generator_count = COUNT_OF(generators);
