// Reads the defs of class X86Inst: where each belongs in the tables, and where its operands are.
#include "forms.h"

#include "ctblgen/support/text.h"
#include "ctblgen/target/x86.h"

// The fields of one def that decide how it is decoded.
typedef struct Traits {
  unsigned form, map, scheme, prefix;
  unsigned operand_size, address_size;
  unsigned scale; // Of a compressed displacement, or 0.
  unsigned flags; // The attributes that have a field of their own.
  bool has_vvvv;
  bool has_rounding; // Its length field holds a rounding mode.
  bool only_64bit, never_64bit;
} Traits;

typedef struct Reader {
  Arena *arena;
  X86Tables *tables;
  Table types;                    // See `x86_operand_types`.
  Table names;                    // The unique copies of the texts in operands.
  Map operands;                   // From a def and all else that decides an X86Operand to it.
  const Instruction *instruction; // The one at hand.
  const X86Encoding *encoding;    // Its encoding.
} Reader;

// The first predicate that mentions a mode settles it.
static void read_mode(const Record *record, Traits *traits) {
  RecordList predicates = record_defs(record, "Predicates");
  for (uint32_t i = 0; i < predicates.count && !traits->never_64bit && !traits->only_64bit; i++) {
    const char *name = predicates.items[i]->name;
    traits->never_64bit = strstr(name, "Not64Bit") || strstr(name, "In32Bit");
    traits->only_64bit = !traits->never_64bit && strstr(name, "In64Bit");
  }
}

static Traits read_traits(const X86Contexts *contexts, const Record *record,
                          const X86Encoding *encoding) {
  unsigned form = encoding->form;
  Traits traits = {.form = form,
                   .map = encoding->map,
                   .scheme = encoding->scheme,
                   .prefix = encoding->prefix,
                   .operand_size = encoding->operand_size,
                   .address_size = encoding->address_size,
                   .scale = encoding->scale,
                   .has_vvvv = encoding->vvvv};
  traits.flags =
      (encoding->w * X86_W | encoding->l * X86_L | encoding->l2 * X86_L2 | encoding->k * X86_K |
       encoding->z * X86_KZ | encoding->b * X86_B | encoding->u * X86_U | encoding->nf * X86_NF) &
      (contexts->attribute_limit - 1);
  if (encoding->explicit_prefix == EXPLICIT_REX2)
    traits.flags |= X86_REX2;
  traits.has_rounding = traits.flags & X86_B && (form == FORM_DEST_REG || form == FORM_SOURCE_REG);
  read_mode(record, &traits);
  if (traits.map >= X86_MAP_COUNT)
    record_fatal(record, "'%s' is in opcode map %u, which is not known", record->name, traits.map);
  return traits;
}

static unsigned evex_attributes(const Record *record, const Traits *traits, unsigned prefix) {
  unsigned flags = traits->flags;
  if (flags & X86_L && flags & X86_L2)
    record_fatal(record, "'%s' has two vector lengths, VEX_L and EVEX_L2", record->name);
  if (!traits->has_rounding)
    flags &= ~X86_U;
  else
    flags &= ~(X86_L | X86_L2 | (flags & X86_U ? X86_NF : 0));
  if (flags & X86_NF && prefix == X86_OPSIZE)
    flags &= ~X86_W;
  if (traits->address_size == SIZE_32 && !(flags & (X86_L | X86_L2 | X86_W | X86_U | X86_NF)))
    flags |= X86_ADSIZE;
  return X86_EVEX | flags | prefix;
}

static unsigned required_attributes(const Record *record, const Traits *traits) {
  unsigned prefix = traits->prefix == PREFIX_PD   ? X86_OPSIZE
                    : traits->prefix == PREFIX_XS ? X86_XS
                    : traits->prefix == PREFIX_XD ? X86_XD
                                                  : 0;
  if (traits->scheme == SCHEME_EVEX)
    return evex_attributes(record, traits, prefix);
  if (traits->scheme == SCHEME_VEX || traits->scheme == SCHEME_XOP)
    return X86_VEX | (traits->flags & (X86_L | X86_W)) | prefix;
  bool is_64bit = traits->only_64bit || traits->flags & X86_W || traits->address_size == SIZE_64;
  return (is_64bit ? X86_64BIT : 0) | (traits->flags & (X86_W | X86_REX2)) | prefix |
         (traits->operand_size == SIZE_16 ? X86_OPSIZE : 0) |
         (traits->address_size == (is_64bit ? SIZE_32 : SIZE_16) ? X86_ADSIZE : 0);
}

static unsigned leeway_of(const X86Encoding *encoding, const Traits *traits) {
  return (traits->prefix == PREFIX_NONE ? X86_ANY_PREFIX : 0) |
         (traits->has_rounding || encoding->ignores_l ? X86_IGNORES_L : 0) |
         (encoding->ignores_w ? X86_IGNORES_W : 0) |
         (traits->address_size != SIZE_64 ? X86_ANY_ADDRESS : 0) |
         (traits->never_64bit || traits->address_size == SIZE_16 ? X86_NOT_64BIT : 0);
}

static X86Operand unique_operand(Reader *reader, const char *encoding, const char *type) {
  const char *unique = table_insert_text(reader->arena, &reader->names, encoding, NULL)->key;
  return (X86Operand){unique, table_insert_text(reader->arena, &reader->names, type, NULL)->key};
}

static X86Operand describe_operand(Reader *reader, const Traits *traits, const Operand *operand,
                                   X86Place place) {
  const char *name = operand->record->name;
  const TableEntry *entry = table_find_text(&reader->types, name);
  const X86OperandType *known = entry ? entry->value.constant : NULL;
  const char *encoding = known ? x86_operand_encoding(known, place) : NULL;
  if (!encoding)
    record_fatal(reader->instruction->record,
                 "the form of '%s' makes '$%s' %s, but X86's decoder knows no such '%s'",
                 reader->instruction->name, operand->name, x86_place_name(place), name);
  // An operand as wide as the instruction's operand size follows the prefixes at run time.
  const char *type = known->type;
  if (traits->operand_size == SIZE_16 && text_equal(name, "i16imm"))
    encoding = "Iv";
  if (traits->operand_size == SIZE_16
          ? text_equal(name, "GR16")
          : traits->operand_size == SIZE_32 && !(traits->flags & X86_W) && text_equal(name, "GR32"))
    type = "Rv";
  if (traits->scale > 1 && (place == PLACE_MEMORY || text_equal(encoding, "RM"))) {
    if (traits->scale >= 128 || text_equal(encoding, "SIB"))
      record_fatal(reader->instruction->record, "'$%s' of '%s' cannot be scaled by %u",
                   operand->name, reader->instruction->name, traits->scale);
    encoding =
        text_format(reader->arena, "%s_CD%u", encoding, 1U << (bit_length(traits->scale) - 1));
  }
  return unique_operand(reader, encoding, type);
}

static X86Operand find_operand(Reader *reader, const Traits *traits, const Operand *operand,
                               X86Place place) {
  uint64_t key = (uint64_t)operand->record->id << 32 | (uint64_t)place << 24 | traits->scale << 16 |
                 traits->operand_size << 8 | (traits->flags & X86_W);
  const MapEntry *known = map_find(&reader->operands, key);
  if (known)
    return *(const X86Operand *)known->value.constant;
  X86Operand described = describe_operand(reader, traits, operand, place);
  map_insert(reader->arena, &reader->operands, key, NULL)->value.constant =
      arena_copy(reader->arena, &described, sizeof described);
  return described;
}

static bool is_present(X86Presence presence, const Traits *traits, bool has_more) {
  bool has_new_destination = traits->map == MAP_4 && traits->flags & X86_B;
  switch (presence) {
  case PRESENT_IF_LEFT:
    return has_more;
  case PRESENT_IF_MASKED:
    return traits->flags & X86_K;
  case PRESENT_IF_VVVV:
    return traits->has_vvvv;
  case PRESENT_IF_NEW_DESTINATION:
    return traits->has_vvvv && has_new_destination;
  case PRESENT_IF_VVVV_SOURCE:
    return traits->has_vvvv && !has_new_destination;
  default:
    return true;
  }
}

// An output that is tied to an input is not encoded: it duplicates that input.
static uint32_t read_operands(Reader *reader, const Traits *traits, const X86Form *form) {
  static const char *const duplicates[] = {"DUP0", "DUP1", "DUP2", "DUP3", "DUP4"};
  const Instruction *instruction = reader->instruction;
  const Operands *operands = instruction->operands;
  if (operands->count > X86_OPERAND_LIMIT)
    record_fatal(instruction->record, "'%s' has %u operands, but X86's decoder holds at most %d",
                 instruction->name, operands->count, X86_OPERAND_LIMIT);
  uint32_t twins[X86_OPERAND_LIMIT] = {0}, left = operands->count, next = 0;
  for (uint32_t i = 0; i < operands->count; i++) {
    const OperandSlot *slot = &operands->slots[operands->items[i].first_slot];
    if (slot->constraint != CONSTRAINT_TIED)
      continue;
    if (slot->tied_to >= i || i >= COUNT_OF(duplicates))
      record_fatal(instruction->record, "X86's decoder cannot express the tie of '$%s' in '%s'",
                   operands->items[i].name, instruction->name);
    twins[slot->tied_to] = i;
    left--;
  }
  X86Operand list[X86_OPERAND_LIMIT] = {0};
  for (const X86FormStep *step = form->steps; step->place; step++) {
    if (!is_present(step->presence, traits, left != 0))
      continue;
    if (!left--)
      record_fatal(instruction->record, "'%s' has too few operands: its form also needs %s",
                   instruction->name, x86_place_name(step->place));
    for (; twins[next]; next++)
      list[next] = unique_operand(reader, "DUP", duplicates[twins[next]]);
    list[next] = find_operand(reader, traits, &operands->items[next], step->place);
    next++;
  }
  return table_number(reader->arena, &reader->tables->operand_lists, list, sizeof list);
}

static void read_instruction(void *context) {
  Reader *reader = context;
  const Instruction *instruction = reader->instruction;
  const Record *record = instruction->record;
  const X86Encoding *encoding = reader->encoding;
  unsigned number = encoding->form, opcode = encoding->opcode;
  if (instruction->index > UINT16_MAX)
    record_fatal(record, "X86's decoder has no room for the opcode of '%s'", record->name);
  const X86Form *form = x86_form(number);
  if (!form)
    record_fatal(record, "'%s' has the form %u, which is not known", record->name, number);
  Traits traits = read_traits(reader->tables->contexts, record, encoding);
  unsigned shift = (number - form->first) * form->stride;
  bool is_left_out = opcode + form->opcode_count > UINT8_MAX;
  if (is_left_out)
    record_warning("never-decoded", record, "'%s' is never decoded: its %u opcodes reach 0xff",
                   record->name, form->opcode_count);
  X86Tables *tables = reader->tables;
  tables->instructions.items[instruction->index] = (X86Instruction){
      .instruction = instruction,
      .modrm = {form->modrm.registers << shift, (uint8_t)((uint64_t)form->modrm.memory << shift)},
      .operand_list = read_operands(reader, &traits, form),
      .map = (uint8_t)traits.map,
      .context = (uint8_t)x86_context_of_instruction(tables->contexts,
                                                     required_attributes(record, &traits)),
      .leeway = (uint8_t)leeway_of(encoding, &traits),
      .opcode = (uint8_t)opcode,
      .opcode_count = is_left_out ? 0 : MAX(form->opcode_count, 1)};
}

void x86_read_instructions(Job *job, X86Tables *tables) {
  const Instructions *all = target_instructions(job->target);
  const X86Defs *defs = target_x86_defs(job->target);
  Reader reader = {.arena = job->arena, .tables = tables, .types = x86_operand_types(job->arena)};
  tables->instructions.items = arena_array(job->arena, X86Instruction, all->count);
  vec_each (const X86Def, def, *defs) {
    const Instruction *instruction = def->instruction;
    instructions_look_ahead(all, instruction->index);
    // The generic instructions come before any other, so the list of no operands is the first.
    if (!tables->instructions.count)
      table_number(job->arena, &tables->operand_lists, (X86Operand[X86_OPERAND_LIMIT]){0},
                   sizeof(X86Operand[X86_OPERAND_LIMIT]));
    tables->instructions.count = instruction->index + 1;
    reader.instruction = instruction;
    reader.encoding = &def->encoding;
    if (def->encoding.is_decoded)
      diag_try(read_instruction, &reader);
  }
}
