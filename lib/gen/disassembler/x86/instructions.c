// Reads the defs of class X86Inst: where each belongs in the tables, and where its operands are.
#include "operand_types.h"
#include "x86.h"

#include "ctblgen/support/text.h"

// The values of fields, as X86InstrFormats.td numbers them.
enum { FORM_PSEUDO = 0, FORM_DEST_REG = 40, FORM_SOURCE_REG = 41 };
enum { PREFIX_NONE, PREFIX_PD, PREFIX_XS, PREFIX_XD, PREFIX_PS };
enum { SCHEME_LEGACY, SCHEME_VEX, SCHEME_XOP, SCHEME_EVEX };
enum { SIZE_16 = 1, SIZE_32, SIZE_64 };
enum { MAP_4 = 8, EXPLICIT_REX2 = 1 };

// A form, or a series of forms that differ only in the ModR/M bytes that they accept.
typedef struct Form {
  // The places of the operands in order, as X86Place letters. One in lower case is used only if an
  // operand is left. K is used only with a mask. Three more letters stand for V: N for a new
  // destination, S for a source, and X for either, each if the instruction has one.
  const char *places;
  ModRmSet
      modrm; // What the first of the series accepts. The others move it up, `stride` at a time.
  uint8_t number; // FormBits of the first.
  uint8_t count;
  uint8_t stride;
  uint8_t opcode_count;
} Form;

// clang-format off
#define ANY      {UINT64_MAX, 0xff}
#define MEMORY   {0, 0xff}
#define REGISTER {UINT64_MAX, 0}
#define RM_ZERO  {UINT64_MAX / 0xff, 0}

static const Form forms[] = {
    {"a",       ANY,        1,  1, 0,  1}, // RawFrm
    {"Oa",      ANY,        2,  1, 0,  8}, // AddRegFrm
    {"A",       ANY,        3,  3, 0,  1}, // RawFrmMemOffs, RawFrmSrc, RawFrmDst
    {"AA",      ANY,        6,  1, 0,  1}, // RawFrmDstSrc
    {"II",      ANY,        7,  2, 0,  1}, // RawFrmImm8, RawFrmImm16
    {"AO",      ANY,        9,  1, 0, 16}, // AddCCFrm
    {"",        ANY,       10,  1, 0,  1}, // PrefixByte
    {"RGO",     REGISTER,  18,  1, 0, 16}, // MRMDestRegCC
    {"MGO",     MEMORY,    19,  1, 0, 16}, // MRMDestMemCC
    {"GMVO",    MEMORY,    20,  1, 0, 16}, // MRMDestMem4VOp3CC
    {"G",       RM_ZERO,   21,  1, 0,  1}, // MRMr0
    {"NGKSMii", MEMORY,    22,  1, 0,  1}, // MRMSrcMemFSIB
    {"NMKSGii", MEMORY,    23,  2, 0,  1}, // MRMDestMemFSIB, MRMDestMem
    {"NGKSMii", MEMORY,    25,  1, 0,  1}, // MRMSrcMem
    {"GMV",     MEMORY,    26,  1, 0,  1}, // MRMSrcMem4VOp3
    {"GVIMi",   MEMORY,    27,  1, 0,  1}, // MRMSrcMemOp4
    {"NGMO",    MEMORY,    28,  1, 0, 16}, // MRMSrcMemCC
    {"MO",      MEMORY,    30,  1, 0, 16}, // MRMXmCC
    {"XKMaii",  MEMORY,    31,  1, 0,  1}, // MRMXm
    {"XKMaii",  {0, 1},    32,  8, 1,  1}, // MRM0m to MRM7m
    {"NRKSGii", REGISTER,  40,  1, 0,  1}, // MRMDestReg
    {"NGKSRii", REGISTER,  41,  1, 0,  1}, // MRMSrcReg
    {"GRV",     REGISTER,  42,  1, 0,  1}, // MRMSrcReg4VOp3
    {"GVIRi",   REGISTER,  43,  1, 0,  1}, // MRMSrcRegOp4
    {"NGRO",    REGISTER,  44,  1, 0, 16}, // MRMSrcRegCC
    {"RO",      REGISTER,  46,  1, 0, 16}, // MRMXrCC
    {"XKraii",  REGISTER,  47,  1, 0,  1}, // MRMXr
    {"XKraii",  {0xff, 0}, 48,  8, 8,  1}, // MRM0r to MRM7r
    {"a",       {0xff, 0}, 56,  8, 8,  1}, // MRM0X to MRM7X
    {"a",       {1, 0},    64, 64, 1,  1}, // MRM_C0 to MRM_FF
};
// clang-format on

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

// The fields of X86Inst. Those from the first flag on are in the order of `flag_attributes`.
// clang-format off
enum { FORM, OPCODE, MAP, SCHEME, PREFIX, EXPLICIT_PREFIX, OPERAND_SIZE, ADDRESS_SIZE, SCALE,
       PREDICATES, PARSER_ONLY, FORCED, HAS_VVVV, IGNORES_L, IGNORES_W, FIRST_FLAG };

static const char *const field_names[] = {
    "FormBits", "Opcode", "OpMapBits", "OpEncBits", "OpPrefixBits", "explicitOpPrefixBits",
    "OpSizeBits", "AdSizeBits", "CD8_Scale", "Predicates", "isAsmParserOnly", "ForceDisassemble",
    "hasVEX_4V", "ignoresVEX_L", "IgnoresW", "hasREX_W", "hasVEX_L", "hasEVEX_L2", "hasEVEX_K",
    "hasEVEX_Z", "hasEVEX_B", "hasEVEX_U", "hasEVEX_NF",
};
// clang-format on

static const unsigned flag_attributes[] = {X86_W,  X86_L, X86_L2, X86_K,
                                           X86_KZ, X86_B, X86_U,  X86_NF};

typedef struct Reader {
  Arena *arena;
  FieldReader fields;
  X86Tables *tables;
  Table types;                    // See `x86_operand_types`.
  Table names;                    // The unique copies of the texts in operands.
  Map operands;                   // From a def and all else that decides an X86Operand to it.
  const Instruction *instruction; // The one at hand.
} Reader;

static unsigned byte_field(const FieldReader *fields, uint32_t field) {
  int64_t number = 0;
  if (!value_int(field_find(fields, field), &number) || (uint64_t)number > UINT8_MAX)
    record_fatal(fields->record, "'%s' needs a field '%s' that is a constant byte",
                 fields->record->name, field_names[field]);
  return (unsigned)number;
}

// The first predicate that mentions a mode settles it.
static void read_mode(const FieldReader *fields, Traits *traits) {
  RecordList predicates = field_defs(fields, PREDICATES);
  for (uint32_t i = 0; i < predicates.count && !traits->never_64bit && !traits->only_64bit; i++) {
    const char *name = predicates.items[i]->name;
    traits->never_64bit = strstr(name, "Not64Bit") || strstr(name, "In32Bit");
    traits->only_64bit = !traits->never_64bit && strstr(name, "In64Bit");
  }
}

static Traits read_traits(const FieldReader *fields, unsigned form) {
  const Record *record = fields->record;
  Traits traits = {.form = form,
                   .map = byte_field(fields, MAP),
                   .scheme = byte_field(fields, SCHEME),
                   .prefix = byte_field(fields, PREFIX),
                   .operand_size = byte_field(fields, OPERAND_SIZE),
                   .address_size = byte_field(fields, ADDRESS_SIZE),
                   .scale = byte_field(fields, SCALE),
                   .has_vvvv = field_int(fields, HAS_VVVV)};
  for (uint32_t i = 0; i < COUNT_OF(flag_attributes); i++)
    traits.flags |= field_int(fields, FIRST_FLAG + i) ? flag_attributes[i] : 0;
  if (byte_field(fields, EXPLICIT_PREFIX) == EXPLICIT_REX2)
    traits.flags |= X86_REX2;
  traits.has_rounding = traits.flags & X86_B && (form == FORM_DEST_REG || form == FORM_SOURCE_REG);
  read_mode(fields, &traits);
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

static unsigned leeway_of(const FieldReader *fields, const Traits *traits) {
  return (traits->prefix == PREFIX_NONE ? X86_ANY_PREFIX : 0) |
         (traits->has_rounding || field_int(fields, IGNORES_L) ? X86_IGNORES_L : 0) |
         (field_int(fields, IGNORES_W) ? X86_IGNORES_W : 0) |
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

// The place that a letter of a form stands for in an instruction, or 0 if it has no such operand.
static int place_of(char letter, const Traits *traits, bool has_more) {
  bool has_new_destination = traits->map == MAP_4 && traits->flags & X86_B;
  switch (letter) {
  case 'N':
  case 'S':
    return traits->has_vvvv && has_new_destination == (letter == 'N') ? PLACE_VVVV : 0;
  case 'X':
    return traits->has_vvvv ? PLACE_VVVV : 0;
  case PLACE_MASK:
    return traits->flags & X86_K ? PLACE_MASK : 0;
  default:
    return letter < 'a' ? letter : has_more ? letter - 'a' + 'A' : 0;
  }
}

// An output that is tied to an input is not encoded: it duplicates that input.
static uint32_t read_operands(Reader *reader, const Traits *traits, const Form *form) {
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
  for (const char *letter = form->places; *letter; letter++) {
    int place = place_of(*letter, traits, left != 0);
    if (!place)
      continue;
    if (!left--)
      record_fatal(instruction->record, "'%s' has too few operands: its form also needs %s",
                   instruction->name, x86_place_name((X86Place)place));
    for (; twins[next]; next++)
      list[next] = unique_operand(reader, "DUP", duplicates[twins[next]]);
    list[next] = find_operand(reader, traits, &operands->items[next], (X86Place)place);
    next++;
  }
  return table_number(reader->arena, &reader->tables->operand_lists, list, sizeof list);
}

static const Form *find_form(const Record *record, unsigned number) {
  for (const Form *form = forms; form < forms + COUNT_OF(forms); form++)
    if (number - form->number < form->count)
      return form;
  record_fatal(record, "'%s' has the form %u, which is not known", record->name, number);
}

static void read_instruction(void *context) {
  Reader *reader = context;
  const Instruction *instruction = reader->instruction;
  const Record *record = instruction->record;
  FieldReader *fields = &reader->fields;
  field_reader_seek(fields, record);
  unsigned number = byte_field(fields, FORM);
  if (number == FORM_PSEUDO || field_int(fields, PARSER_ONLY) ||
      (instruction_has(instruction, CODEGEN_ONLY) && !field_int(fields, FORCED)))
    return;
  if (instruction->index > UINT16_MAX)
    record_fatal(record, "X86's decoder has no room for the opcode of '%s'", record->name);
  const Form *form = find_form(record, number);
  Traits traits = read_traits(fields, number);
  unsigned shift = (number - form->number) * form->stride, opcode = byte_field(fields, OPCODE);
  bool is_left_out = form->opcode_count > 1 && opcode + form->opcode_count > UINT8_MAX;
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
      .leeway = (uint8_t)leeway_of(fields, &traits),
      .opcode = (uint8_t)opcode,
      .opcode_count = is_left_out ? 0 : form->opcode_count};
}

void x86_read_instructions(Job *job, X86Tables *tables) {
  const Instructions *all = target_instructions(job->target);
  const Record *base = records_class(job->records, "X86Inst");
  Reader reader = {
      .arena = job->arena,
      .tables = tables,
      .fields = field_reader_create(job->arena, job->records, field_names, COUNT_OF(field_names)),
      .types = x86_operand_types(job->arena)};
  tables->instructions.items = arena_array(job->arena, X86Instruction, all->count);
  vec_each (const Instruction, instruction, *all) {
    instructions_look_ahead(all, instruction->index);
    if (!record_derives(instruction->record, base))
      continue;
    // The generic instructions come before any other, so the list of no operands is the first.
    if (!tables->instructions.count)
      table_number(job->arena, &tables->operand_lists, (X86Operand[X86_OPERAND_LIMIT]){0},
                   sizeof(X86Operand[X86_OPERAND_LIMIT]));
    tables->instructions.count = instruction->index + 1;
    reader.instruction = instruction;
    diag_try(read_instruction, &reader);
  }
}
