// -gen-register-info: the enumerations, MC tables, class declaration and code generator tables that
// describe the registers.
#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/mode_labels.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "printer.h"
#include <stdio.h>

typedef struct Section {
  const char *title;
  const char *macro;  // What the user defines to get it.
  const char *suffix; // Of its own file, where it has one.
  void (*print)(Printer *printer);
} Section;

static const Section sections[] = {
    {"Target Register Enum Values", "GET_REGINFO_ENUM", "Enums.inc", reginfo_emit_enums},
    {"MC Register Information", "GET_REGINFO_MC_DESC", "MCDesc.inc", reginfo_emit_mc_desc},
    {"Register Information Header Fragment", "GET_REGINFO_HEADER", "Header.inc",
     reginfo_emit_header},
    {"Target Register and Register Classes Information", "GET_REGINFO_TARGET_DESC",
     "TargetDesc.inc", reginfo_emit_target_desc},
};

void reginfo_emit_lane_mask(Out *out, LaneMask mask) {
  out_text(out, "LaneBitmask(0x");
  out_hex(out, mask, 16, true);
  out_char(out, ')');
}

void reginfo_emit_unsigned_element(Out *out, const void *element, const void *context) {
  (void)context;
  out_unsigned(out, *(const uint16_t *)element);
}

void reginfo_emit_bits(Out *out, const uint64_t *set, uint32_t count, unsigned width) {
  unsigned digits = width / 4;
  for (uint32_t bit = 0; bit < count; bit += width) {
    uint64_t value = set[bit / 64] >> (bit % 64);
    char *text = out_extend(out, digits + 4);
    text[0] = '0';
    text[1] = 'x';
    for (unsigned i = digits; i > 0; i--, value >>= 4)
      text[1 + i] = "0123456789abcdef"[value & 15];
    text[digits + 2] = ',';
    text[digits + 3] = ' ';
  }
}

uint64_t *reginfo_by_number(const Printer *printer, const uint64_t *set) {
  uint64_t *shifted = bitset_new(printer->arena, printer->registers->words + 1);
  for (uint32_t i = 0; i < printer->registers->words; i++) {
    shifted[i] |= set[i] << 1;
    shifted[i + 1] = set[i] >> 63;
  }
  return shifted;
}

void reginfo_emit_register_list(Out *out, RegisterList list) {
  vec_each (const Register *const, reg, list) {
    out_text(out, (*reg)->qualified_name);
    out_text(out, ", ");
  }
}

void reginfo_emit_index_ranges(const Printer *printer, uint32_t mode) {
  out_printf(printer->out, "  { %d, %d },\n", UNKNOWN_BITS, UNKNOWN_BITS);
  for (uint32_t number = 1; number <= printer->index_count; number++) {
    const SubRegIndex *index = &printer->indices[number];
    out_printf(printer->out, "  { %d, %d },\t// %s\n", index->ranges[mode].offset,
               index->ranges[mode].size, index->name);
  }
}

bool reginfo_is_base_class(const RegisterClass *rc) {
  return rc->def && !value_is_unset(record_value(rc->def, "BaseClassOrder"));
}

ClassShape reginfo_class_shape(const Printer *printer, const RegisterClass *rc) {
  ClassShape shape = {.is_covered = true};
  for (uint32_t index = 1; index <= printer->index_count; index++)
    if (printer->classes->with_subregister[rc->id][index])
      shape.lanes |= printer->lanes->masks[index];
  if (!shape.lanes)
    shape.lanes = 1;
  bitset_each (reg, rc->members, rc->end_word) {
    shape.has_disjoint_parts |= printer->model->nodes[reg].has_disjoint_parts;
    shape.is_covered &= printer->model->nodes[reg].is_covered;
  }
  return shape;
}

static void set_keys(Printer *printer) {
  Template *keys = &printer->template;
  const Release *release = printer->release;
  template_set(keys, "Target", printer->target);
  template_set(keys, "Class", text_format(printer->arena, "%sGenRegisterInfo", printer->target));
  template_set_number(keys, "RegisterLimit", printer->registers->count + 1);
  template_set_number(keys, "ClassCount", printer->classes->count);
  template_set_number(keys, "UnitCount", printer->model->units.count);
  template_set_number(keys, "IndexCount", printer->index_count);
  template_set_number(keys, "IndexLimit", printer->index_count + 1);
  template_set_flag(keys, "HasIndices", printer->index_count);
  bool units_have_type = release->register_units_have_a_type;
  template_set(keys, "UnitType", units_have_type ? "MCRegUnit" : "unsigned");
  template_set(keys, "UnitNumber", units_have_type ? "static_cast<unsigned>(RegUnit)" : "RegUnit");
  template_set(keys, "RegNumber", release->register_number_is_explicit ? "Reg.id()" : "Reg");
  template_set_flag(keys, "RangesByMode", release->subreg_ranges_go_by_mode);
  template_set_flag(keys, "HasReverseComposition", release->has_reverse_composition);
  template_set_flag(keys, "HasGeneralClassQuery", release->has_general_class_query);
}

// The output's name without its folder and extension.
static const char *output_stem(const Job *job) {
  const char *name = path_basename(job->output_path), *dot = strrchr(name, '.');
  return dot ? text_copy(job->arena, name, (size_t)(dot - name)) : name;
}

static void emit_section(Job *job, Printer *printer, const Section *section) {
  bool is_apart = job->release->register_info_has_side_files;
  Out *out = is_apart ? job_side_file(job, section->suffix) : job->out;
  printer->out = printer->template.out = out;
  emit_banner(out, section->title, NULL);
  if (is_apart) {
    out_printf(job->out, "#ifdef %s\n#undef %s\n#include \"%s%s\"\n#endif\n\n", section->macro,
               section->macro, output_stem(job), section->suffix);
  } else {
    out_char(out, '\n');
    emit_section_begin(out, section->macro);
  }
  section->print(printer);
  out_text(out, "} // end namespace llvm\n");
  if (is_apart)
    out_char(out, '\n');
  else
    emit_section_end(out, section->macro);
}

static bool has_earlier_suffix(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp(((const SideFile *)a)->suffix, ((const SideFile *)b)->suffix) < 0;
}

static void run(Job *job) {
  Printer printer = {.job = job, .release = job->release, .arena = job->arena};
  printer.template.arena = job->arena;
  printer.target = target_record(job->target)->name;
  printer.modes = mode_labels(job);
  printer.model = target_subregisters(job->target);
  register_classes_check_types(job->target);
  printer.registers = printer.model->registers;
  printer.classes = target_class_hierarchy(job->target);
  printer.lanes = target_register_lanes(job->target);
  printer.indices = printer.lanes->indices.all.items;
  printer.index_count = subreg_index_count(&printer.lanes->indices);
  printer.pressure = target_register_pressure(job->target);
  set_keys(&printer);

  for (size_t i = 0; i < COUNT_OF(sections); i++)
    emit_section(job, &printer, &sections[i]);
  vec_sort(&job->side_files, has_earlier_suffix, NULL); // Their order on standard output.
  if (job_flag(job, "register-info-debug")) {
    Out dump = {.arena = job->arena};
    printer.out = &dump;
    reginfo_emit_dump(&printer);
    (void)fwrite(dump.data, 1, dump.length, stderr);
  }
}

static const Option options[] = {
    {"register-info-debug", OPTION_FLAG, "0", "Describe the register model on standard error"},
    {0},
};

const Generator register_info_generator = {
    .name = "gen-register-info",
    .help = "Generate the descriptions of registers and register classes",
    .run = run,
    .options = options,
    .verified = BETWEEN(18, 22),
};
