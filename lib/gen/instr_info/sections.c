// The #ifdef lines and namespaces that frame each section, in each release.
#include "ctblgen/gen/frame.h"
#include "ctblgen/support/template.h"
#include "instr_info.h"

// Text around a section's contents, as templates for `emit_frame`.
typedef struct SectionFrame {
  const char *before, *after;
} SectionFrame;

typedef struct SectionFormat {
  const char *macro;      // NULL if the frames hold the condition.
  SectionFrame uniform;   // Goes inside the usual #ifdef lines.
  SectionFrame irregular; // Follows the #undef directly, and has its own #endif.
} SectionFormat;

#define UNIFORM(name) {"namespace " name " {\n\n", "\n} // namespace " name "\n"}
#define OPEN(name) "namespace " name " {\n"
#define CLOSE(name) "} // end namespace " name "\n"
// The text for releases that open namespaces one by one, and for those that qualify their names.
#define BY_NESTING(nested, qualified) "@if Nested\n" nested "@else\n" qualified "@end\n"
#define OPEN_IN_LLVM(name) BY_NESTING(OPEN("llvm") OPEN(name), OPEN("llvm::" name))
#define CLOSE_IN_LLVM(name) BY_NESTING(CLOSE(name) CLOSE("llvm"), CLOSE("llvm::" name))
#define OPEN_IN_TARGET(name)                                                                       \
  BY_NESTING(OPEN("llvm") OPEN("@Space@") OPEN(name), OPEN("llvm::@Space@::" name))
#define CLOSE_IN_TARGET(name)                                                                      \
  BY_NESTING(CLOSE(name) CLOSE("@Space@") CLOSE("llvm"), CLOSE("llvm::@Space@::" name))
#define GAP_IF_NESTED BY_NESTING("\n", "")
#define ENDIF "#endif // @Macro@\n\n"
#define TIGHT_ENDIF "#endif //@Macro@\n\n"
#define TABLE_CONDITION "defined(GET_INSTRINFO_MC_DESC) || defined(GET_INSTRINFO_CTOR_DTOR)"
#define MC "@Target@_MC"
#define MC_CLASSES "class MCInst;\nclass FeatureBitset;\n\n"

static const SectionFormat formats[SECTION_COUNT] = {
    [SECTION_ENUM] = {"GET_INSTRINFO_ENUM",
                      UNIFORM("llvm::@Space@"),
                      {BY_NESTING(OPEN("llvm") "\n" OPEN("@Space@"), OPEN("llvm::@Space@")),
                       "\n" CLOSE_IN_LLVM("@Space@") ENDIF}},
    [SECTION_SCHED_ENUM] = {"GET_INSTRINFO_SCHED_ENUM",
                            UNIFORM("llvm::@Space@::Sched"),
                            {BY_NESTING(OPEN("llvm") "\n" OPEN("@Space@") OPEN("Sched"),
                                        OPEN("llvm::@Space@::Sched") "\n"),
                             CLOSE_IN_TARGET("Sched") ENDIF}},
    [SECTION_TABLE_TYPE] = {NULL,
                            {"#if " TABLE_CONDITION "\n\nnamespace llvm {\n\n",
                             "\n} // namespace llvm\n\n#endif // " TABLE_CONDITION "\n\n"},
                            {"#if " TABLE_CONDITION "\n" OPEN("llvm") "\n",
                             "\n\n" CLOSE("llvm") "#endif // " TABLE_CONDITION "\n\n"}},
    [SECTION_MC_DESC] = {"GET_INSTRINFO_MC_DESC",
                         UNIFORM("llvm"),
                         {OPEN("llvm") "\n", CLOSE("llvm") ENDIF}},
    [SECTION_HEADER] = {"GET_INSTRINFO_HEADER", {"", ""}, {OPEN("llvm"), CLOSE("llvm") ENDIF}},
    [SECTION_HELPER_DECLS] = {"GET_INSTRINFO_HELPER_DECLS", {"", ""}, {"\n", "\n" ENDIF}},
    [SECTION_HELPERS] = {"GET_INSTRINFO_HELPERS", {"", ""}, {"\n", ENDIF}},
    [SECTION_CTOR_DTOR] = {"GET_INSTRINFO_CTOR_DTOR",
                           UNIFORM("llvm"),
                           {OPEN("llvm"), CLOSE("llvm") ENDIF}},
    [SECTION_OPERAND_NAMESPACE] = {"GET_INSTRINFO_OPERAND_ENUM",
                                   UNIFORM("llvm::@Space@::OpName"),
                                   {OPEN_IN_TARGET("OpName"),
                                    CLOSE_IN_TARGET("OpName") TIGHT_ENDIF}},
    [SECTION_OPERAND_ENUM] = {"GET_INSTRINFO_OPERAND_ENUM",
                              UNIFORM("llvm::@Space@"),
                              {OPEN_IN_LLVM("@Space@"), CLOSE_IN_LLVM("@Space@") TIGHT_ENDIF}},
    [SECTION_NAMED_OPS] = {"GET_INSTRINFO_NAMED_OPS",
                           UNIFORM("llvm::@Space@"),
                           {OPEN_IN_LLVM("@Space@"), CLOSE_IN_LLVM("@Space@") TIGHT_ENDIF}},
    [SECTION_OPERAND_TYPES_ENUM] = {"GET_INSTRINFO_OPERAND_TYPES_ENUM",
                                    UNIFORM("llvm::@Space@::OpTypes"),
                                    {OPEN_IN_TARGET("OpTypes"), CLOSE_IN_TARGET("OpTypes") ENDIF}},
    [SECTION_OPERAND_TYPE] = {"GET_INSTRINFO_OPERAND_TYPE",
                              UNIFORM("llvm::@Space@"),
                              {OPEN_IN_LLVM("@Space@"), CLOSE_IN_LLVM("@Space@") ENDIF}},
    [SECTION_MEM_OPERAND_SIZE] = {"GET_INSTRINFO_MEM_OPERAND_SIZE",
                                  UNIFORM("llvm::@Space@"),
                                  {OPEN_IN_LLVM("@Space@"), CLOSE_IN_LLVM("@Space@") ENDIF}},
    [SECTION_LOGICAL_SIZES] = {"GET_INSTRINFO_LOGICAL_OPERAND_SIZE_MAP",
                               UNIFORM("llvm::@Target@"),
                               {OPEN_IN_LLVM("@Target@"), CLOSE_IN_LLVM("@Target@") ENDIF}},
    [SECTION_LOGICAL_TYPES] = {"GET_INSTRINFO_LOGICAL_OPERAND_TYPE_MAP",
                               UNIFORM("llvm::@Target@"),
                               {OPEN_IN_LLVM("@Target@"), CLOSE_IN_LLVM("@Target@") ENDIF}},
    [SECTION_MC_HELPER_DECLS] = {"GET_INSTRINFO_MC_HELPER_DECLS",
                                 {"namespace llvm {\n\n" MC_CLASSES "namespace " MC " {\n\n",
                                  "\n} // namespace " MC "\n\n} // namespace llvm\n"},
                                 {"\n" OPEN("llvm") MC_CLASSES OPEN(MC) "\n",
                                  "\n" CLOSE(MC) CLOSE("llvm") "\n" ENDIF}},
    [SECTION_MC_HELPERS] = {"GET_INSTRINFO_MC_HELPERS",
                            UNIFORM("llvm::" MC),
                            {"\n" OPEN_IN_LLVM(MC) GAP_IF_NESTED, CLOSE_IN_LLVM(MC) GAP_IF_NESTED
                             "#endif // GET_GENISTRINFO_MC_HELPERS\n\n"}},
    [SECTION_COMPUTE_FEATURES] = {"GET_COMPUTE_FEATURES",
                                  UNIFORM("llvm::" MC),
                                  {OPEN_IN_LLVM(MC) GAP_IF_NESTED, CLOSE_IN_LLVM(MC) ENDIF}},
    [SECTION_OPCODE_CHECKER] = {"GET_AVAILABLE_OPCODE_CHECKER",
                                UNIFORM("llvm::" MC),
                                {OPEN_IN_LLVM(MC), CLOSE_IN_LLVM(MC) ENDIF}},
    [SECTION_VERIFIER] = {"ENABLE_INSTR_PREDICATE_VERIFIER",
                          {"#include <sstream>\n\nnamespace llvm::" MC " {\n\n",
                           "\n} // namespace llvm::" MC "\n"},
                          {"#include <sstream>\n\n" OPEN_IN_LLVM(MC) GAP_IF_NESTED,
                           CLOSE_IN_LLVM(MC) ENDIF}},
    [SECTION_MAPPINGS] = {"GET_INSTRMAP_INFO",
                          UNIFORM("llvm::@Space@"),
                          {BY_NESTING(OPEN("llvm") "\n" OPEN("@Space@"),
                                      OPEN("llvm::@Space@")) "\n",
                           CLOSE_IN_LLVM("@Space@") ENDIF}},
};

void instr_emit_for_target(const InstrInfo *info, const char *text) {
  out_template(info->out, text, "Target", info->name, "Space", info->instructions->name_space);
}

static void emit_frame(const InstrInfo *info, Section section, const char *text) {
  bool is_nested = section == SECTION_MAPPINGS ? info->release->mappings_nest_namespaces
                                               : info->release->instr_info_nests_namespaces;
  const char *macro = formats[section].macro;
  out_template(info->out, text, "Target", info->name, "Space", info->instructions->name_space,
               "Macro", macro ? macro : "", "Nested", is_nested ? "yes" : "");
}

void instr_section_begin(const InstrInfo *info, Section section) {
  const SectionFormat *format = &formats[section];
  bool is_uniform = info->release->instr_info_frames_are_uniform;
  if (format->macro && is_uniform)
    emit_section_begin(info->out, format->macro);
  else if (format->macro)
    out_printf(info->out, "#ifdef %s\n#undef %s\n", format->macro, format->macro);
  emit_frame(info, section, is_uniform ? format->uniform.before : format->irregular.before);
}

void instr_section_end(const InstrInfo *info, Section section) {
  const SectionFormat *format = &formats[section];
  bool is_uniform = info->release->instr_info_frames_are_uniform;
  emit_frame(info, section, is_uniform ? format->uniform.after : format->irregular.after);
  if (format->macro && is_uniform)
    emit_section_end(info->out, format->macro);
}
