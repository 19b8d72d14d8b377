// Each class of predicate has a template in one table. A few, which hold lists, have a function.
#include "ctblgen/gen/mc_predicate.h"

#include "ctblgen/support/template.h"
#include "ctblgen/support/text.h"

// A predicate can name itself, and would then never end.
enum { MAX_NESTING = 1000 };

typedef struct Form {
  const char *class_name;
  const char *text;    // A template; see `emit_text`.
  const char *mc_text; // What to write for an MCInst, if that differs.
  void (*print)(PredicatePrinter *printer, const Record *predicate, bool negated);
} Form;

static void emit_predicate(PredicatePrinter *printer, const Record *predicate, bool negated);

void mc_emit_indent(const PredicatePrinter *printer) {
  out_indent(printer->out, 2 * (size_t)printer->indent);
}

static void next_line(const PredicatePrinter *printer) {
  out_char(printer->out, '\n');
  mc_emit_indent(printer);
}

static void emit_opcode(Out *out, const Record *instruction) {
  out_printf(out, "%s::%s", record_text(instruction, "Namespace"), instruction->name);
}

// A field as C++: a def with its namespace, a text as it is, or a 32-bit number.
static const char *field_code(Arena *arena, const Record *record, const char *field) {
  const Value *value = record_value(record, field);
  const Record *def = value_record(value);
  if (def) {
    const char *scope = record_text(def, "Namespace");
    return text_format(arena, "%s%s%s", scope, *scope ? "::" : "", def->name);
  }
  if (value_text(value))
    return value_text(value);
  int64_t number = record_int(record, field);
  if (number < INT32_MIN || number > UINT32_MAX)
    record_fatal(record, "%s is %lld, which does not fit in 32 bits", field, (long long)number);
  return text_format(arena, "%d", (int32_t)number);
}

// The fields of predicates that a template may use as keys.
#define KEY(field) {#field, "@" #field "@"}
static const struct {
  const char *name, *use;
} key_fields[] = {
    KEY(CodeBlock),          KEY(FirstIndex), KEY(FunctionName), KEY(ImmVal), KEY(MCInstFnName),
    KEY(MachineInstrFnName), KEY(NumOps),     KEY(OpIndex),      KEY(Reg),    KEY(SecondIndex),
};

// Besides those fields, a template has the keys that are set here. With a FunctionMapper `f`,
// "@Map@x@EndMap@" is "f(x)", and without one it is "x".
static void emit_text(const PredicatePrinter *printer, const Record *predicate, bool negated,
                      const char *text) {
  Arena *arena = printer->out->arena;
  const char *mapper = strstr(text, "@Map@") ? record_text(predicate, "FunctionMapper") : "";
  Template template = {printer->out, arena};
  template_set(&template, "Target", printer->target_name);
  template_set(&template, "MI", printer->by_pointer ? "*MI" : "MI");
  template_set(&template, "MI.", printer->by_pointer ? "MI->" : "MI.");
  template_set(&template, "Not", negated ? "!" : "");
  template_set(&template, "==", negated ? "!=" : "==");
  template_set(&template, "<", negated ? ">=" : "<");
  template_set(&template, ">", negated ? "<=" : ">");
  template_set(&template, "Map", *mapper ? text_format(arena, "%s(", mapper) : "");
  template_set(&template, "EndMap", *mapper ? ")" : "");
  for (size_t i = 0; i < COUNT_OF(key_fields); i++)
    if (strstr(text, key_fields[i].use))
      template_set(&template, key_fields[i].name, field_code(arena, predicate, key_fields[i].name));
  template_emit(&template, text);
}

#define OPERAND "@MI.@getOperand(@OpIndex@)"
#define REGISTER "@Map@" OPERAND ".getReg()@EndMap@"
#define IMMEDIATE "@Map@" OPERAND ".getImm()@EndMap@"
#define IF_NEGATED(negated, plain) "@if Not\n" negated "@else\n" plain "@end\n"

static RecordList listed(const Record *predicate, const char *field) {
  RecordList list = record_defs(predicate, field);
  if (!list.count)
    record_fatal(predicate, "the %s of a predicate must not be empty", field);
  return list;
}

static void emit_not(PredicatePrinter *printer, const Record *predicate, bool negated) {
  emit_predicate(printer, record_def(predicate, "Pred"), !negated);
}

static void emit_invalid_register(PredicatePrinter *printer, const Record *predicate,
                                  bool negated) {
  emit_text(printer, predicate, negated,
            printer->release->predicates_call_is_valid ? IF_NEGATED("", "!") OPERAND
                ".getReg().isValid()"
                                                       : OPERAND ".getReg() @==@ 0");
}

static void emit_immediate_text(PredicatePrinter *printer, const Record *predicate, bool negated) {
  // Without a value llvm-tblgen writes both the plain test and the comparison.
  if (!*record_text(predicate, "ImmVal"))
    emit_text(printer, predicate, negated, "@Not@" IMMEDIATE);
  emit_text(printer, predicate, negated, IMMEDIATE " @==@ @ImmVal@");
}

static void emit_opcodes(PredicatePrinter *printer, const Record *predicate, bool negated) {
  Out *out = printer->out;
  RecordList opcodes = listed(predicate, "ValidOpcodes");
  if (opcodes.count == 1) {
    emit_text(printer, predicate, negated, "( @MI.@getOpcode() @==@ ");
    emit_opcode(out, opcodes.items[0]);
    out_text(out, " )");
  } else if (printer->release->predicates_call_is_contained) {
    out_printf(out, "%sllvm::is_contained({", negated ? "!" : "");
    for (uint32_t i = 0; i < opcodes.count; i++) {
      out_text(out, i ? ", " : "");
      emit_opcode(out, opcodes.items[i]);
    }
    emit_text(printer, predicate, negated, "}, @MI.@getOpcode())");
  } else {
    out_char(out, '(');
    for (uint32_t i = 0; i < opcodes.count; i++) {
      next_line(printer);
      out_text(out, !i ? "  " : negated ? "  && " : "  || ");
      emit_text(printer, predicate, negated, "@MI.@getOpcode() @==@ ");
      emit_opcode(out, opcodes.items[i]);
    }
    next_line(printer);
    out_char(out, ')');
  }
}

static void emit_sequence(PredicatePrinter *printer, const Record *predicate, bool negated) {
  RecordList parts = listed(predicate, "Predicates");
  if (parts.count == 1) {
    emit_predicate(printer, parts.items[0], negated);
    return;
  }
  const char *joint = record_is(predicate, "CheckAll") ? "&& " : "|| ";
  out_text(printer->out, negated ? "!(" : "(");
  printer->indent++;
  for (uint32_t i = 0; i < parts.count; i++) {
    next_line(printer);
    out_text(printer->out, i ? joint : "");
    emit_predicate(printer, parts.items[i], false);
  }
  printer->indent--;
  next_line(printer);
  out_char(printer->out, ')');
}

static void emit_method_call(PredicatePrinter *printer, const Record *predicate, bool negated) {
  const char *object = record_text(predicate, "TIIPtrName");
  out_text(printer->out, *object ? object : "TII");
  emit_text(printer, predicate, negated, "->@MachineInstrFnName@(@MI@)");
}

// The first form that fits is used, so a class comes before its bases.
static const Form forms[] = {
    {"MCTrue", IF_NEGATED("false", "true")},
    {"MCFalse", IF_NEGATED("true", "false")},
    {"CheckNot", .print = emit_not},
    {"CheckIsRegOperand", "@Not@" OPERAND ".isReg() "},
    {"CheckIsVRegOperand", "@Not@" OPERAND ".getReg().isVirtual()"},
    {"CheckIsImmOperand", "@Not@" OPERAND ".isImm() "},
    {"CheckRegOperand", REGISTER " @==@ @Reg@"},
    {"CheckRegOperandSimple", "@Not@" REGISTER},
    {"CheckInvalidRegOperand", .print = emit_invalid_register},
    {"CheckImmOperand", IMMEDIATE " @==@ @ImmVal@"},
    {"CheckImmOperand_s", .print = emit_immediate_text},
    {"CheckImmOperandLT", IMMEDIATE " @<@ @ImmVal@"},
    {"CheckImmOperandGT", IMMEDIATE " @>@ @ImmVal@"},
    {"CheckImmOperandSimple", "@Not@" IMMEDIATE},
    {"CheckSameRegOperand",
     "@MI.@getOperand(@FirstIndex@).getReg() @==@ @MI.@getOperand(@SecondIndex@).getReg()"},
    {"CheckNumOperands", "@MI.@getNumOperands() @==@ @NumOps@"},
    {"CheckPseudo", .mc_text = "false", .print = emit_opcodes},
    {"CheckOpcode", .print = emit_opcodes},
    {"CheckAll", .print = emit_sequence},
    {"CheckAny", .print = emit_sequence},
    {"CheckFunctionPredicate", "@MachineInstrFnName@(@MI@)", "@MCInstFnName@(@MI@)"},
    {"CheckFunctionPredicateWithTII", .mc_text = "@MCInstFnName@(@MI@, MCII)",
     .print = emit_method_call},
    {"CheckNonPortable", "(@CodeBlock@)", "false"},
    {"TIIPredicate", "@Not@@Target@InstrInfo::@FunctionName@(@MI@)",
     "@Not@@Target@_MC::@FunctionName@(@MI@)"},
};

static void enter(PredicatePrinter *printer, const Record *record) {
  if (++printer->nesting > MAX_NESTING)
    record_fatal(record, "'%s' contains itself, or is nested more than %d deep", record->name,
                 MAX_NESTING);
}

static void emit_predicate(PredicatePrinter *printer, const Record *predicate, bool negated) {
  const Form *form = forms;
  while (!record_is(predicate, form->class_name))
    if (++form == forms + COUNT_OF(forms))
      record_fatal(predicate, "'%s' is not a kind of MCInstPredicate that can be written as C++",
                   predicate->name);
  enter(printer, predicate);
  if (printer->for_mc && form->mc_text)
    emit_text(printer, predicate, negated, form->mc_text);
  else if (form->print)
    form->print(printer, predicate, negated);
  else
    emit_text(printer, predicate, negated, form->text);
  printer->nesting--;
}

void mc_emit_predicate(PredicatePrinter *printer, const Record *predicate) {
  emit_predicate(printer, predicate, false);
}

void mc_emit_negation(PredicatePrinter *printer, const Record *predicate) {
  emit_predicate(printer, predicate, true);
}

static void emit_switch(PredicatePrinter *printer, const Record *statement) {
  Out *out = printer->out;
  out_printf(out, "switch(MI%sgetOpcode()) {\n", printer->by_pointer ? "->" : ".");
  RecordList cases = record_defs(statement, "Cases");
  for (uint32_t i = 0; i < cases.count; i++) {
    RecordList opcodes = record_defs(cases.items[i], "Opcodes");
    for (uint32_t k = 0; k < opcodes.count; k++) {
      mc_emit_indent(printer);
      out_text(out, "case ");
      emit_opcode(out, opcodes.items[k]);
      out_text(out, ":\n");
    }
    printer->indent++;
    mc_emit_indent(printer);
    mc_emit_statement(printer, record_def(cases.items[i], "CaseStmt"));
    printer->indent--;
    out_char(out, '\n');
  }
  mc_emit_indent(printer);
  out_text(out, "default:");
  printer->indent++;
  next_line(printer);
  mc_emit_statement(printer, record_def(statement, "DefaultCase"));
  if (!printer->release->predicate_switch_stays_indented)
    printer->indent--;
  next_line(printer);
  out_text(out, "} // end of switch-stmt");
}

void mc_emit_statement(PredicatePrinter *printer, const Record *statement) {
  enter(printer, statement);
  if (record_is(statement, "MCOpcodeSwitchStatement")) {
    emit_switch(printer, statement);
  } else if (record_is(statement, "MCReturnStatement")) {
    out_text(printer->out, "return ");
    mc_emit_predicate(printer, record_def(statement, "Pred"));
    out_char(printer->out, ';');
  } else {
    record_fatal(statement, "'%s' is neither an MCReturnStatement nor an MCOpcodeSwitchStatement",
                 statement->name);
  }
  printer->nesting--;
}
