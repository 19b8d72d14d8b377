// The functions that work out which hardware mode a subtarget is in.
#include "ctblgen/target/modes.h"
#include "ctblgen/gen/asm_predicates.h"
#include "ctblgen/target/asm_conditions.h"
#include "subtarget.h"

// What a mode can choose, and the classes of the objects that it chooses from.
static const struct {
  const char *name;
  const char *classes[3];
} aspects[] = {
    {"ValueType", {"ValueType"}},
    {"RegInfo", {"RegInfo", "SubRegRange", "RegisterClassLike"}},
    {"EncodingInfo", {"InstructionEncoding"}},
};

void subtarget_emit_mode_bits(const Subtarget *subtarget) {
  const Modes *modes = target_modes(subtarget->job->target);
  if (modes->count == 1 || !subtarget->release->subtarget_names_mode_bits)
    return;
  out_printf(subtarget->out, "  enum class %sHwModeBits : unsigned {\n    %s = 0,\n",
             subtarget->name, modes->items[DEFAULT_MODE].name);
  for (uint32_t i = 1; i < modes->count; i++)
    out_printf(subtarget->out, "    %s = (1 << %u),\n", modes->items[i].name, i - 1);
  out_printf(subtarget->out, "\n    LLVM_MARK_AS_BITMASK_ENUM(/*LargestValue=*/%s),\n  };\n",
             modes->items[modes->count - 1].name);
}

// The modes that choose an object for an aspect. The default mode has no bit.
static uint64_t modes_of_aspect(const Modes *modes, size_t aspect) {
  uint64_t mask = 0;
  vec_each (ModeSelect, select, modes->selects) {
    vec_each (const ModeChoice, choice, *select) {
      for (size_t i = 0; i < COUNT_OF(aspects[0].classes) && aspects[aspect].classes[i]; i++)
        if (record_is(choice->object, aspects[aspect].classes[i]))
          mask |= UINT64_C(1) << choice->mode;
    }
  }
  return mask >> 1;
}

static void emit_mode_set(Subtarget *subtarget, const Modes *modes, bool for_mc) {
  Out *out = subtarget->out;
  bool by_predicates = !subtarget->release->modes_have_features;
  template_emit(&subtarget->template, "unsigned @Class@::getHwModeSet() const {\n");
  if (by_predicates && for_mc)
    out_text(out, "  [[maybe_unused]] const FeatureBitset &FB = getFeatureBits();\n");
  else if (by_predicates && !subtarget_emit_prologs(subtarget, "HwModePredicateProlog"))
    template_emit(&subtarget->template, "  [[maybe_unused]] const auto *Subtarget =\n"
                                        "      static_cast<const @T@Subtarget *>(this);\n");
  out_text(out, "  // Collect HwModes and store them as a bit set.\n"
                "  unsigned Modes = 0;\n");
  for (uint32_t i = 1; i < modes->count; i++) {
    out_text(out, "  if (");
    if (!by_predicates)
      out_printf(out, "checkFeatures(\"%s\")", modes->items[i].features);
    else if (for_mc)
      emit_asm_predicate_check(out, subtarget->name, modes->items[i].predicates);
    else
      emit_predicate_check(out, modes->items[i].predicates);
    out_printf(out, ") Modes |= (1 << %u);\n", i - 1);
  }
  out_text(out, "  return Modes;\n}\n");
}

// Where a subtarget has just one mode, it is the first whose features it has.
static void emit_first_mode(const Subtarget *subtarget, const Modes *modes) {
  template_emit(&subtarget->template, "unsigned @Class@::getHwMode() const {\n");
  for (uint32_t i = 1; i < modes->count; i++)
    out_printf(subtarget->out, "  if (checkFeatures(\"%s\")) return %u;\n",
               modes->items[i].features, i);
  out_text(subtarget->out, "  return 0;\n}\n");
}

void subtarget_emit_mode_functions(Subtarget *subtarget, const char *class_name, bool for_mc) {
  const Modes *modes = target_modes(subtarget->job->target);
  if (modes->count == 1)
    return;
  Template *template = &subtarget->template;
  template_set(template, "Class", class_name);
  if (!subtarget->release->subtarget_has_mode_sets) {
    emit_first_mode(subtarget, modes);
    return;
  }
  emit_mode_set(subtarget, modes, for_mc);
  template_emit(template, "unsigned @Class@::getHwMode(enum HwModeType type) const {\n"
                          "  unsigned Modes = getHwModeSet();\n"
                          "\n"
                          "  if (!Modes)\n"
                          "    return Modes;\n"
                          "\n"
                          "  switch (type) {\n"
                          "  case HwMode_Default:\n"
                          "    return llvm::countr_zero(Modes) + 1;\n");
  for (size_t i = 0; i < COUNT_OF(aspects); i++) {
    template_set(template, "Aspect", aspects[i].name);
    template_set_number(template, "Mask", modes_of_aspect(modes, i));
    template_emit(template,
                  "  case HwMode_@Aspect@:\n"
                  "    Modes &= @Mask@;\n"
                  "    if (!Modes)\n"
                  "      return Modes;\n"
                  "    if (!llvm::has_single_bit<unsigned>(Modes))\n"
                  "      llvm_unreachable(\"Two or more HwModes for @Aspect@ were found!\");\n"
                  "    return llvm::countr_zero(Modes) + 1;\n");
  }
  template_emit(template, "  }\n"
                          "  llvm_unreachable(\"unexpected HwModeType\");\n"
                          "  return 0; // should not get here\n"
                          "}\n");
}
