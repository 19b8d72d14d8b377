// -gen-instr-info: the opcodes, the descriptor of each instruction, and functions about operands,
// predicates and related instructions.
#include "instr_info.h"
#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/stable_names.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/sched_checks.h"
#include "ctblgen/target/sched_classes.h"

// `known` keeps the comment for each place, which a multiclass gives to many defs.
static const char *citation(const InstrInfo *info, Map *known, const Record *def) {
  MapEntry *entry = map_insert(info->arena, known, record_loc(def), NULL);
  if (!entry->value.constant) {
    Place place = sources_place(records_sources(info->job->records), record_loc(def));
    entry->value.constant = text_format(
        info->arena, " // %s:%u", place.file ? path_basename(place.file->path) : "", place.line);
  }
  return entry->value.constant;
}

static void emit_cited_opcodes(const InstrInfo *info) {
  Out *out = info->out;
  const Instructions *all = info->instructions;
  size_t width = 0;
  for (uint32_t opcode = 0; opcode < all->count; opcode++)
    width = MAX(width, instr_opcode_name_length(info, opcode));
  Map citations = {0};
  for (uint32_t opcode = 0; opcode < all->count; opcode++) {
    __builtin_prefetch(&all->items[MIN(opcode + RECORD_LOOK_AHEAD, all->count - 1)].record->locs);
    __builtin_prefetch(
        all->items[MIN(opcode + RECORD_LOOK_AHEAD / 2, all->count - 1)].record->locs);
    out_text(out, "    ");
    instr_emit_opcode_name(info, opcode);
    out_indent(out, width - instr_opcode_name_length(info, opcode));
    out_text(out, " = ");
    out_unsigned(out, opcode);
    out_char(out, ',');
    if (!info->job->stable)
      out_text(out, citation(info, &citations, all->items[opcode].record));
    out_char(out, '\n');
  }
}

static void emit_opcode_enum(const InstrInfo *info) {
  Out *out = info->out;
  instr_section_begin(info, SECTION_ENUM);
  out_text(out, "  enum {\n");
  if (info->release->instr_info_cites_locations) {
    emit_cited_opcodes(info);
  } else {
    vec_each (const Instruction, instruction, *info->instructions)
      out_printf(out, "    %s\t= %u,\n", instr_opcode_name(info, instruction->index),
                 instruction->index);
  }
  out_printf(out, "    INSTRUCTION_LIST_END = %u\n  };\n", info->instructions->count);

  RecordList by_mode = records_derived(info->job->records, "RegClassByHwMode");
  if (by_mode.count) {
    out_text(out, "  enum RegClassByHwModeUses : uint16_t {\n");
    vec_each (const Record *const, def, by_mode)
      out_printf(out, "    %s,\n", (*def)->name);
    out_text(out, "  };\n");
  }
  instr_section_end(info, SECTION_ENUM);
}

static void emit_sched_enum(const InstrInfo *info) {
  const SchedClasses *classes = target_sched_classes(info->job->target);
  StableNames names = {.arena = info->arena, .enabled = info->job->stable};
  instr_section_begin(info, SECTION_SCHED_ENUM);
  out_text(info->out, "  enum {\n");
  for (uint32_t i = 0; i < classes->all.count; i++)
    out_printf(info->out, "    %s\t= %u,\n", stable_name(&names, classes->all.items[i].name), i);
  out_printf(info->out, "    SCHED_LIST_END = %u\n  };\n", classes->all.count);
  instr_section_end(info, SECTION_SCHED_ENUM);
}

static void check_namespace(const InstrInfo *info) {
  const Instructions *all = info->instructions;
  if (all->count == all->generic_count)
    record_fatal(target_record(info->job->target), "target '%s' defines no instructions",
                 info->name);
  if (!*all->name_space)
    record_fatal(all->items[all->generic_count].record,
                 "instruction '%s' has no namespace; add 'let Namespace = \"%s\"' to its class",
                 all->items[all->generic_count].name, info->name);
}

static void survey_instructions(InstrInfo *info) {
  const Instructions *all = info->instructions;
  uint32_t *starts = arena_array(info->arena, uint32_t, all->count + 1);
  Out names = {.arena = info->arena};
  for (uint32_t i = 0; i < all->count; i++) {
    __builtin_prefetch(all->items[MIN(i + RECORD_LOOK_AHEAD, all->count - 1)].name);
    out_bytes(&names, all->items[i].name, strlen(all->items[i].name) + 1);
    starts[i + 1] = (uint32_t)names.length;
    info->used_flags |= all->items[i].flags;
  }
  info->names = names.data;
  info->name_starts = starts;
}

static void run(Job *job) {
  InstrInfo info = {.job = job,
                    .out = job->out,
                    .arena = job->arena,
                    .release = job->release,
                    .name = target_record(job->target)->name,
                    .instructions = target_instructions(job->target)};
  check_namespace(&info);
  sched_check(job->target);
  survey_instructions(&info);

  emit_banner(job->out, "Target Instruction Enum Values and Descriptors", NULL);
  emit_opcode_enum(&info);
  emit_sched_enum(&info);
  instr_emit_descriptor_sections(&info);
  instr_emit_operand_names(&info);
  instr_emit_operand_types(&info);
  instr_emit_logical_operands(&info);
  instr_emit_mc_helpers(&info);
  instr_emit_verifier(&info);
  instr_emit_mappings(&info);
}

static const Option options[] = {
    {"instr-info-expand-mi-operand-info", OPTION_FLAG, "1",
     "List the parts of an operand, not the operand, in getOperandType", 0},
    {0},
};

const Generator instr_info_generator = {
    .name = "gen-instr-info",
    .help = "Generate instruction descriptions",
    .run = run,
    .options = options,
    .needs = RECORDS_ORDER,
    .verified = BETWEEN(18, 22),
};
