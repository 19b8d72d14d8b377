// Writing types, values and records as TableGen source.
#include "ctblgen/record/store.h"

const char *const operator_spellings[OPERATOR_COUNT] = {
#define OPERATOR(enumerator, spelling) spelling,
#include "ctblgen/record/operators.def"
#undef OPERATOR
};

void type_emit(Out *out, const Type *type) {
  static const char *const names[] = {
      [TYPE_BIT] = "bit", [TYPE_INT] = "int", [TYPE_STRING] = "string", [TYPE_DAG] = "dag"};
  if (type->kind == TYPE_BITS) {
    out_printf(out, "bits<%u>", type->count);
  } else if (type->kind == TYPE_LIST) {
    out_text(out, "list<");
    type_emit(out, type->element);
    out_char(out, '>');
  } else if (type->kind != TYPE_RECORD) {
    out_text(out, names[type->kind]);
  } else if (type->count == 1) {
    out_text(out, type->classes[0]->name);
  } else {
    out_char(out, '{');
    for (uint32_t i = 0; i < type->count; i++)
      out_printf(out, "%s%s", i ? ", " : "", type->classes[i]->name);
    out_char(out, '}');
  }
}

static void emit_symbol(Out *out, const Symbol *symbol) {
  out_bytes(out, symbol->text, symbol->length);
}

static void emit_bits(Out *out, const Value *bits) {
  out_text(out, "{ ");
  for (uint32_t i = bits_width(bits); i-- > 0;) {
    Bit bit = bits_at(bits, i);
    if (bit.kind != BIT_SYMBOLIC)
      out_char(out, "01?"[bit.kind]);
    else
      value_emit(out, bit.source);
    if (bit.kind == BIT_SYMBOLIC && bit.index != BIT_WHOLE)
      out_printf(out, "{%u}", bit.index);
    if (i)
      out_text(out, ", ");
  }
  out_text(out, " }");
}

static void emit_items(Out *out, const Value *const *items, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (i)
      out_text(out, ", ");
    value_emit(out, items[i]);
  }
}

static void emit_dag(Out *out, const Dag *dag) {
  out_char(out, '(');
  value_emit(out, dag->op);
  if (dag->name) {
    // Every dag has the dag type of its records, which leads back to them.
    const Records *records =
        (const Records *)((const char *)dag->value.type - offsetof(Records, dag_type));
    out_printf(out, records->bare_dag_names ? ":%s" : ":$%s", dag->name);
  }
  for (uint32_t i = 0; i < dag->count; i++) {
    out_text(out, i ? ", " : " ");
    value_emit(out, dag->items[i].value);
    if (dag->items[i].name) {
      out_text(out, ":$");
      emit_symbol(out, symbol_of_text(dag->items[i].name));
    }
  }
  out_char(out, ')');
}

static void emit_instance(Out *out, const Operation *instance) {
  const Signature *signature = instance->subject;
  const Parameter *parameters = signature->class->template.parameters.items;
  out_printf(out, "%s<", signature->class->record.name);
  for (uint32_t i = 0; i < instance->count; i++) {
    if (i)
      out_text(out, ", ");
    if (i < signature->positional)
      out_printf(out, "%u: ", i);
    else
      out_printf(out, "\"%s\": ",
                 parameters[signature->named[i - signature->positional]].variable->name->text);
    value_emit(out, instance->items[i]);
  }
  out_char(out, '>');
}

static void emit_bang_operator(Out *out, const Operation *operation) {
  Operator op = operation->op;
  out_printf(out, "!%s", operator_spellings[op]);
  const Type *shown = op == OP_CAST || op == OP_GETDAGARG ? operation->value.type
                      : op == OP_INSTANCES                ? operation->value.type->element
                                                          : operation->subject;
  if (shown) {
    out_char(out, '<');
    type_emit(out, shown);
    out_char(out, '>');
  }
  uint32_t first_name, names = bound_operands(op, &first_name);
  for (uint32_t i = 0; i < operation->count; i++) {
    out_text(out, !i ? "(" : op == OP_COND && i % 2 ? ": " : ", ");
    if (i >= first_name && i < first_name + names)
      emit_symbol(out, value_symbol(operation->items[i]));
    else
      value_emit(out, operation->items[i]);
  }
  out_char(out, ')');
}

static void emit_operation(Out *out, const Operation *operation) {
  switch (operation->op) {
  case OP_FIELD:
    value_emit(out, operation->items[0]);
    out_char(out, '.');
    emit_symbol(out, operation->subject);
    break;
  case OP_ANONYMOUS:
  case OP_OPAQUE:
    emit_symbol(out, operation->subject);
    break;
  case OP_INSTANCE:
    emit_instance(out, operation);
    break;
  case OP_ELEMENT:
  case OP_SLICE:
  case OP_INTERVAL:
    value_emit(out, operation->items[0]);
    out_text(out, operation->op == OP_INTERVAL ? "..." : "[");
    value_emit(out, operation->items[1]);
    out_text(out, operation->op == OP_INTERVAL ? "" : "]");
    break;
  default:
    emit_bang_operator(out, operation);
  }
}

void value_emit(Out *out, const Value *value) {
  switch ((ValueKind)value->kind) {
  case VALUE_UNSET:
    out_char(out, '?');
    break;
  case VALUE_BIT:
  case VALUE_INT:
    out_signed(out, ((const Number *)value)->number);
    break;
  case VALUE_STRING:
    out_char(out, '"');
    emit_symbol(out, value_symbol(value));
    out_char(out, '"');
    break;
  case VALUE_CODE:
    out_text(out, "[{");
    emit_symbol(out, value_symbol(value));
    out_text(out, "}]");
    break;
  case VALUE_RECORD:
    emit_symbol(out, symbol_of_text(value_record(value)->name));
    break;
  case VALUE_BITS:
    emit_bits(out, value);
    break;
  case VALUE_LIST:
    out_char(out, '[');
    emit_items(out, value_list(value)->items, value_list(value)->count);
    out_char(out, ']');
    break;
  case VALUE_DAG:
    emit_dag(out, value_dag(value));
    break;
  case VALUE_VARIABLE:
    emit_symbol(out, ((const Variable *)value)->name);
    break;
  case VALUE_BIT_OF:
    value_emit(out, ((const BitOf *)value)->source);
    out_printf(out, "{%u}", (unsigned)((const BitOf *)value)->index);
    break;
  case VALUE_OPERATION:
    emit_operation(out, (const Operation *)value);
    break;
  }
}

const char *value_to_text(Arena *arena, const Value *value) {
  Out out = {.arena = arena};
  value_emit(&out, value);
  return out_string(&out);
}

enum { MOST_PRINTED_BYTES = 64 << 20 };

// Takes roughly the length of a value's text from `room`, and stops looking once that is used up.
static int64_t room_after(const Value *value, int64_t room) {
  const Value *const *items = NULL;
  uint32_t count = 0;
  room -= 4;
  if (value_symbol(value)) {
    room -= value_symbol(value)->length;
  } else if (value->kind == VALUE_LIST) {
    items = value_list(value)->items;
    count = value_list(value)->count;
  } else if (value->kind == VALUE_OPERATION) {
    items = ((const Operation *)value)->items;
    count = ((const Operation *)value)->count;
  } else if (value->kind == VALUE_BIT_OF) {
    room = room_after(((const BitOf *)value)->source, room);
  } else if (value->kind == VALUE_DAG) {
    room = room_after(value_dag(value)->op, room);
    for (uint32_t i = 0; i < value_dag(value)->count && room > 0; i++)
      room = room_after(value_dag(value)->items[i].value, room);
  } else if (value->kind == VALUE_BITS) {
    const Bits *bits = (const Bits *)value;
    room -= 3 * (int64_t)bits->width;
    for (uint32_t i = 0; i < bits->run_count && room > 0; i++) {
      int64_t after_one = room_after(bits_runs(bits)[i].source, room);
      room = after_one <= 0 ? 0 : room - bits_runs(bits)[i].count * (room - after_one);
    }
  }
  for (uint32_t i = 0; i < count && room > 0; i++)
    room = room_after(items[i], room);
  return room;
}

static void check_printable(const Record *record, const char *name, const Value *value) {
  if (value->depth && room_after(value, MOST_PRINTED_BYTES) <= 0)
    record_fatal(record, "'%s' of '%s' is too long to print: its text passes the limit of %u MB",
                 name, record->name, MOST_PRINTED_BYTES >> 20);
}

void record_check_printable(const Record *record) {
  for (uint32_t slot = 0; slot < record->layout->count; slot++)
    check_printable(record, layout_field(record->layout, slot)->name, record->fields[slot]);
  if (!record->is_class)
    return;
  vec_each (const Parameter, parameter, ((const Class *)record)->template.parameters)
    check_printable(record, parameter->name->text, parameter->preset);
}

static void emit_declaration(Out *out, const Type *type, const char *name, const Value *value) {
  if (value->kind == VALUE_CODE)
    out_text(out, "code");
  else
    type_emit(out, type);
  out_char(out, ' ');
  emit_symbol(out, symbol_of_text(name));
  out_text(out, " = ");
  value_emit(out, value);
}

static void emit_fields(Out *out, const Record *record, bool may_be_open) {
  for (uint32_t slot = 0; slot < record->layout->count; slot++) {
    const Field *field = layout_field(record->layout, slot);
    if (field->may_be_open != may_be_open)
      continue;
    out_text(out, "  ");
    if (may_be_open)
      out_text(out, "field ");
    emit_declaration(out, field->type, field->name, record->fields[slot]);
    out_text(out, ";\n");
  }
}

void record_emit(Out *out, const Record *record) {
  emit_symbol(out, symbol_of_text(record->name));
  const ParameterList *template = record->is_class ? &((const Class *)record)->template : NULL;
  if (template && template->parameters.count) {
    vec_each (const Parameter, parameter, template->parameters) {
      const Variable *variable = parameter->variable;
      out_text(out, parameter == template->parameters.items ? "<" : ", ");
      emit_declaration(out, variable->value.type, variable->name->text, parameter->preset);
    }
    out_char(out, '>');
  }
  out_text(out, record->layout->classes.count ? " {\t//" : " {");
  vec_each (const Record *const, class, record->layout->classes) {
    out_char(out, ' ');
    out_text(out, (*class)->name);
  }
  out_char(out, '\n');
  emit_fields(out, record, true);
  emit_fields(out, record, false);
  out_text(out, "}\n");
}
