// -gen-callingconv: a function for each calling convention, which runs its actions in order, and
// the lists of the registers that each may assign.
#include "ctblgen/gen/frame.h"
#include "ctblgen/gen/generator.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/instructions.h"
#include "ctblgen/target/register_classes.h"
#include "ctblgen/target/value_types.h"

enum { MAX_NESTING = 1000 };

typedef struct Convention {
  const Record *def;
  TextVec assigned; // The registers that its own actions may assign, other than for Swift.
  TextVec swift;    // Those that it may assign for Swift.
} Convention;

typedef struct Printer {
  Job *job;
  Out *out;
  const ValueTypes *types;
  Table registers;          // From a name to its Register; filled when a tuple is first named.
  const Record *convention; // The one being written.
  TextVec *assigned;        // Where the current action's registers are noted.
  uint32_t variables;       // How many numbered variables the current function has.
  uint32_t depth;           // How many blocks are open.
} Printer;

// Writes an indented line, or several that are separated by newlines.
static PRINTF_LIKE(2, 3) void emit_lines(Printer *printer, const char *format, ...) {
  Out text = {.arena = printer->job->arena};
  va_list arguments;
  va_start(arguments, format);
  out_vprintf(&text, format, arguments);
  va_end(arguments);
  for (const char *line = out_string(&text); line;) {
    const char *end = strchr(line, '\n');
    out_indent(printer->out, (size_t)2 * printer->depth);
    out_bytes(printer->out, line, end ? (size_t)(end - line) : strlen(line));
    out_char(printer->out, '\n');
    line = end ? end + 1 : NULL;
  }
}

// Actions are often anonymous and shared, so an error also says where this one is used.
static _Noreturn void reject(const Printer *printer, const Record *action, const char *problem) {
  record_error(action, "%s", problem);
  record_note(printer->convention, "in the calling convention '%s'", printer->convention->name);
  diag_stop();
}

// A register is given by its def or, since a tuple has none, by its name.
static const char *register_name(Printer *printer, const Record *action, const Value *value) {
  Arena *arena = printer->job->arena;
  if (value_record(value))
    return record_qualified_name(arena, value_record(value));
  const char *name = value_text(value);
  if (!name)
    reject(printer, action,
           text_format(arena, "%s is not a register", value_to_text(arena, value)));
  const Registers *registers = target_registers(printer->job->target);
  for (uint32_t i = printer->registers.entries.count ? 0 : registers->count; i-- > 0;)
    table_insert_text(arena, &printer->registers, registers->items[i].name, NULL)->value.constant =
        &registers->items[i];
  const TableEntry *entry = table_find_text(&printer->registers, name);
  if (entry)
    return ((const Register *)entry->value.constant)->qualified_name;
  Spelling spelling = {.word = name};
  vec_each (const Register, reg, *registers)
    spelling_offer(&spelling, reg->name);
  reject(printer, action,
         text_format(arena, "there is no register '%s'%s", name, spelling_hint(arena, &spelling)));
}

static TextVec register_names(Printer *printer, const Record *action, const char *field) {
  const List *list = record_list(action, field);
  TextVec names = {0};
  for (uint32_t i = 0; i < list->count; i++)
    vec_push(printer->job->arena, &names, register_name(printer, action, list->items[i]));
  return names;
}

// Declares an array of registers and returns its name.
static const char *declare_list(Printer *printer, const char *prefix, TextVec names) {
  Arena *arena = printer->job->arena;
  const char *variable = text_format(arena, "%s%u", prefix, ++printer->variables);
  emit_lines(printer, "static const MCPhysReg %s[] = {\n  %s\n};", variable,
             text_join(arena, names, ", "));
  return variable;
}

static const ValueType *type_of(const Printer *printer, const Record *action, const Record *def) {
  Mvt type = value_type_of(printer->types, def);
  if (type == MVT_INVALID)
    reject(printer, action,
           text_format(printer->job->arena, "'%s' is not one fixed value type", def->name));
  return &printer->types->items[type];
}

static void emit_action(Printer *printer, const Record *action);

static void emit_if(Printer *printer, const Record *action) {
  Out *out = printer->out;
  int indent = 2 * (int)printer->depth;
  out_printf(out, "%*sif (", indent, "");
  if (record_is(action, "CCIfType")) {
    RecordList types = record_defs(action, "VTs");
    for (uint32_t i = 0; i < types.count; i++) {
      if (i)
        out_printf(out, " ||\n    %*s", indent, "");
      out_printf(out, "LocVT == MVT::%s", type_of(printer, action, types.items[i])->name);
    }
  } else if (record_is(action, "CCIf")) {
    out_text(out, record_text(action, "Predicate"));
  } else {
    reject(printer, action, "a CCPredicateAction must be a CCIf or a CCIfType");
  }
  out_text(out, ") {\n");
  if (++printer->depth > MAX_NESTING)
    reject(printer, action, "the conditions nest too deeply; is one its own SubAction?");
  emit_action(printer, record_def(action, "SubAction"));
  printer->depth--;
  emit_lines(printer, "}");
}

static void emit_delegate(Printer *printer, const Record *action) {
  emit_lines(printer, "if (!%s(ValNo, ValVT, LocVT, LocInfo, ArgFlags, %sState))\n  return false;",
             record_def(action, "CC")->name,
             printer->job->release->cc_takes_original_type ? "OrigTy, " : "");
}

// The arguments of AllocateStack. A size or alignment of 0 stands for that of the type.
static const char *stack_arguments(const Printer *printer, const Record *action) {
  static const char of_type[] = "\n  State.getMachineFunction().getDataLayout().%s"
                                "(EVT(LocVT).getTypeForEVT(State.getContext()))";
  Arena *arena = printer->job->arena;
  int size = (int)record_int(action, "Size"), align = (int)record_int(action, "Align");
  return text_format(arena, "%s, %s",
                     size ? text_format(arena, "%d", size)
                          : text_format(arena, of_type, "getTypeAllocSize"),
                     align ? text_format(arena, "Align(%d)", align)
                           : text_format(arena, of_type, "getABITypeAlign"));
}

static void emit_allocation(Printer *printer, const Record *action, const char *arguments) {
  emit_lines(printer,
             "if (%s Reg = State.AllocateReg(%s)) {\n"
             "  State.addLoc(CCValAssign::getReg(ValNo, ValVT, Reg, LocVT, LocInfo));",
             printer->job->release->cc_allocates_mc_register ? "MCRegister" : "unsigned",
             arguments);
  if (record_is(action, "CCAssignToRegAndStack"))
    emit_lines(printer, "  (void)State.AllocateStack(%s);", stack_arguments(printer, action));
  emit_lines(printer, "  return false;\n}");
}

static void emit_to_register(Printer *printer, const Record *action) {
  TextVec names = register_names(printer, action, "RegList");
  vec_append(printer->job->arena, printer->assigned, names.items, names.count);
  emit_allocation(printer, action,
                  names.count == 1 ? names.items[0] : declare_list(printer, "RegList", names));
}

static void emit_to_shadowed_register(Printer *printer, const Record *action) {
  Arena *arena = printer->job->arena;
  TextVec names = register_names(printer, action, "RegList");
  TextVec shadows = register_names(printer, action, "ShadowRegList");
  bool is_single = names.count == 1;
  if (shadows.count != names.count && (shadows.count || is_single))
    reject(printer, action,
           text_format(arena, "there are %u registers but %u shadow registers", names.count,
                       shadows.count));
  const char *first = is_single ? names.items[0] : declare_list(printer, "RegList", names);
  const char *second = is_single ? shadows.items[0] : declare_list(printer, "RegList", shadows);
  emit_allocation(printer, action, text_format(arena, "%s, %s", first, second));
}

static void emit_stack_slot(Printer *printer, const char *arguments) {
  printer->variables++;
  emit_lines(printer,
             "int64_t Offset%u = State.AllocateStack(%s);\n"
             "State.addLoc(CCValAssign::getMem(ValNo, ValVT, Offset%u, LocVT, LocInfo));\n"
             "return false;",
             printer->variables, arguments, printer->variables);
}

static void emit_to_stack(Printer *printer, const Record *action) {
  emit_stack_slot(printer, stack_arguments(printer, action));
}

static const char *size_and_alignment(const Printer *printer, const Record *action) {
  return text_format(printer->job->arena, "%d, Align(%d)", (int)record_int(action, "Size"),
                     (int)record_int(action, "Align"));
}

static void emit_to_shadowed_stack(Printer *printer, const Record *action) {
  const char *shadows =
      declare_list(printer, "ShadowRegList", register_names(printer, action, "ShadowRegList"));
  emit_stack_slot(printer, text_format(printer->job->arena, "%s, %s",
                                       size_and_alignment(printer, action), shadows));
}

static const ValueType *emit_new_type(Printer *printer, const Record *action) {
  const ValueType *type = type_of(printer, action, record_def(action, "DestTy"));
  emit_lines(printer, "LocVT = MVT::%s;", type->name);
  return type;
}

static void emit_extension(Printer *printer, const char *half) {
  emit_lines(printer,
             "if (ArgFlags.isSExt())\n"
             "  LocInfo = CCValAssign::SExt%s;\n"
             "else if (ArgFlags.isZExt())\n"
             "  LocInfo = CCValAssign::ZExt%s;\n"
             "else\n"
             "  LocInfo = CCValAssign::AExt%s;",
             half, half, half);
}

static void emit_promotion(Printer *printer, const Record *action) {
  if (emit_new_type(printer, action)->is_float)
    emit_lines(printer, "LocInfo = CCValAssign::FPExt;");
  else
    emit_extension(printer, "");
}

static void emit_upper_promotion(Printer *printer, const Record *action) {
  if (emit_new_type(printer, action)->is_float)
    reject(printer, action, "CCPromoteToUpperBitsInType cannot promote to a floating-point type");
  emit_extension(printer, "Upper");
}

static void emit_by_value(Printer *printer, const Record *action) {
  emit_lines(printer,
             "State.HandleByVal(ValNo, ValVT, LocVT, LocInfo, %s, ArgFlags);\nreturn false;",
             size_and_alignment(printer, action));
}

static void emit_custom(Printer *printer, const Record *action) {
  emit_lines(printer, "if (%s(ValNo, ValVT, LocVT, LocInfo, ArgFlags, State))\n  return false;",
             record_text(action, "FuncName"));
}

typedef struct ActionKind {
  const char *class_name;
  void (*print)(Printer *printer, const Record *action); // NULL for a plain change of type,
  const char *conversion;                                // which this names.
} ActionKind;

static const ActionKind action_kinds[] = {
    {"CCPredicateAction", emit_if},
    {"CCDelegateTo", emit_delegate},
    {"CCAssignToReg", emit_to_register},
    {"CCAssignToRegTuple", emit_to_register},
    {"CCAssignToRegAndStack", emit_to_register},
    {"CCAssignToRegWithShadow", emit_to_shadowed_register},
    {"CCAssignToStack", emit_to_stack},
    {"CCAssignToStackWithShadow", emit_to_shadowed_stack},
    {"CCPromoteToType", emit_promotion},
    {"CCPromoteToUpperBitsInType", emit_upper_promotion},
    {"CCBitConvertToType", NULL, "BCvt"},
    {"CCTruncToType", NULL, "Trunc"},
    {"CCPassIndirect", NULL, "Indirect"},
    {"CCPassByVal", emit_by_value},
    {"CCCustom", emit_custom},
};

static void emit_action(Printer *printer, const Record *action) {
  const ActionKind *kind = action_kinds;
  while (!record_is(action, kind->class_name))
    if (++kind == action_kinds + COUNT_OF(action_kinds))
      reject(printer, action, "this action is of none of the classes in TargetCallingConv.td");
  if (kind->print) {
    kind->print(printer, action);
    return;
  }
  emit_new_type(printer, action);
  emit_lines(printer, "LocInfo = CCValAssign::%s;", kind->conversion);
}

static void emit_signature(const Printer *printer, const Record *def, const char *end) {
  const char *start = record_bool(def, "Entry") ? "bool llvm::" : "static bool ";
  int indent = (int)(strlen(start) + strlen(def->name) + 1);
  out_printf(printer->out,
             "%s%s(unsigned ValNo, MVT ValVT,\n"
             "%*sMVT LocVT, CCValAssign::LocInfo LocInfo,\n"
             "%*sISD::ArgFlagsTy ArgFlags, %sCCState &State)%s",
             start, def->name, indent, "", indent, "",
             printer->job->release->cc_takes_original_type ? "Type *OrigTy, " : "", end);
}

static bool is_for_swift(const Record *action) {
  RecordList classes = record_classes(action);
  for (uint32_t i = 0; i < classes.count; i++)
    if (text_starts_with(classes.items[i]->name, "CCIfSwift"))
      return true;
  return false;
}

typedef struct Step {
  Printer *printer;
  const Record *action;
} Step;

static void emit_step(void *context) {
  Step *step = context;
  step->printer->depth = 1;
  emit_action(step->printer, step->action);
}

static void emit_convention(Printer *printer, Convention *convention) {
  printer->convention = convention->def;
  printer->variables = 0;
  out_text(printer->out, "\n\n");
  emit_signature(printer, convention->def, " {\n");
  RecordList actions = record_defs(convention->def, "Actions");
  for (uint32_t i = 0; i < actions.count; i++) {
    printer->assigned = is_for_swift(actions.items[i]) ? &convention->swift : &convention->assigned;
    out_char(printer->out, '\n');
    diag_try(emit_step, &(Step){printer, actions.items[i]});
  }
  out_text(printer->out, "\n  return true; // CC didn't match.\n}\n");
}

static void emit_assigned(const Printer *printer, const char *name, const char *kind,
                          TextVec names) {
  sort_texts(names.items, names.count);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < names.count; i++)
    if (!kept || !text_equal(names.items[i], names.items[kept - 1]))
      names.items[kept++] = names.items[i];
  names.count = kept;
  out_printf(printer->out, "const MCRegister %s%s_ArgRegs[] = { %s };\n", name, kind,
             kept ? text_join(printer->job->arena, names, ", ") : "0");
}

static bool has_earlier_name(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp(((const Convention *)a)->def->name, ((const Convention *)b)->def->name) < 0;
}

static void run(Job *job) {
  if (job->release->cc_checks_registers) {
    target_record(job->target);
    target_declared_classes(job->target);
  }
  Printer printer = {job, job->out, target_value_types(job->target)};
  emit_banner(job->out, "Calling Convention Implementation Fragment", NULL);
  out_text(job->out, job->release->cc_guard_uses_defined ? "#if !defined(GET_CC_REGISTER_LISTS)\n\n"
                                                         : "#ifndef GET_CC_REGISTER_LISTS\n\n");
  Vec(Convention) conventions = {0};
  RecordList defs = records_derived(job->records, "CallingConv");
  for (uint32_t i = 0; i < defs.count; i++) {
    if (record_bool(defs.items[i], "Custom"))
      continue;
    vec_push(job->arena, &conventions, (Convention){defs.items[i]});
    emit_signature(&printer, defs.items[i], ";\n");
  }
  vec_each (Convention, convention, conventions)
    emit_convention(&printer, convention);

  vec_sort(&conventions, has_earlier_name, NULL);
  if (conventions.count)
    out_text(job->out, "\n#else\n\n");
  vec_each (const Convention, convention, conventions) {
    emit_assigned(&printer, convention->def->name, "", convention->assigned);
  }
  const char *heading = "\n// Registers used by Swift.\n";
  vec_each (const Convention, convention, conventions) {
    if (!convention->swift.count)
      continue;
    out_text(job->out, heading);
    heading = "";
    emit_assigned(&printer, convention->def->name, "_Swift", convention->swift);
  }
  out_text(job->out, job->release->cc_guard_uses_defined
                         ? "\n#endif // !defined(GET_CC_REGISTER_LISTS)\n\n"
                         : "\n#endif // CC_REGISTER_LIST\n");
}

const Generator callingconv_generator = {
    .name = "gen-callingconv",
    .help = "Generate the functions that implement calling conventions",
    .run = run,
    .verified = BETWEEN(18, 22),
};
