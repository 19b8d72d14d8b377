// X86 has no `Inst` to compare with. Its prefixes are read here, as LLVM's disassembler reads them,
// and the tables of -gen-disassembler then give the instruction and the places of its operands. In
// 48 01 d8, the REX prefix 48 sets W, 01 is the opcode, and the ModR/M byte d8 has the registers 3
// and 0: ADD64rr, of RBX to RAX.
#include "decode.h"

#include "../gen/disassembler/x86/x86.h"
#include "ctblgen/support/text.h"

#include <stdlib.h>

// The opcode maps, as X86InstrFormats.td numbers them.
enum { MAP_ONE_BYTE, MAP_0F, MAP_0F38, MAP_0F3A, MAP_XOP8, MAP_3DNOW = 7, MAP_APX };

typedef struct Tables {
  X86Tables decoder;
  const uint16_t *entries; // All of modRMTable.
} Tables;

// An instruction as it is being read.
typedef struct Scan {
  Subject *subject;
  const MachineCode *code;
  uint32_t at; // May be past the end; such bytes read as 0.
  bool is_64bit;
  bool has_rex, has_short_operands, has_short_address;
  unsigned attributes; // X86_ masks.
  unsigned map, opcode, modrm;
  // What the prefixes add to the numbers of registers in each place.
  unsigned reg, index, base, rm_vector;
  unsigned vvvv, mask, rounding;
  uint64_t last_byte; // The last immediate byte, which may hold a register as well as a number.
} Scan;

static void *build_tables(void *context, Arena *arena) {
  Job job = *(const Job *)context;
  job.arena = arena;
  Tables *tables = arena_new(arena, Tables);
  tables->decoder.contexts = x86_contexts(arena, job.release);
  x86_read_instructions(&job, &tables->decoder);
  x86_decide(arena, &tables->decoder);
  Out entries = {.arena = arena};
  out_bytes(&entries, &(uint16_t){0}, sizeof(uint16_t));
  vec_each (const TableEntry, list, tables->decoder.entry_lists.entries)
    out_bytes(&entries, list->key, list->size);
  tables->entries = (const void *)entries.data;
  return tables;
}

static unsigned peek(const Scan *scan, uint32_t ahead) {
  return scan->at + ahead < scan->code->bytes.count ? scan->code->bytes.items[scan->at + ahead] : 0;
}

static uint64_t take(Scan *scan, unsigned size) {
  uint64_t number = 0;
  for (unsigned i = 0; i < size; i++)
    number |= (uint64_t)peek(scan, i) << 8 * i;
  scan->at += size;
  return number;
}

static unsigned if_bit(unsigned byte, unsigned bit, unsigned value) {
  return byte >> bit & 1 ? value : 0;
}

// The bits W, R, X and B, as a REX prefix has them.
static void apply_rex(Scan *scan, unsigned bits) {
  scan->has_rex = true;
  scan->attributes |= if_bit(bits, 3, X86_W);
  if (!scan->is_64bit)
    return;
  scan->reg |= if_bit(bits, 2, 8);
  scan->index |= if_bit(bits, 1, 8);
  scan->base |= if_bit(bits, 0, 8);
}

// The byte of a VEX, XOP or EVEX prefix that has vvvv, inverted, and the implied prefix.
static void apply_vvvv(Scan *scan, unsigned byte) {
  static const unsigned implied[] = {0, X86_OPSIZE, X86_XS, X86_XD};
  scan->vvvv = ~byte >> 3 & (scan->is_64bit ? 15 : 7);
  scan->attributes = (scan->attributes & (X86_64BIT | X86_W)) | implied[byte & 3];
}

static void read_vex(Scan *scan) {
  bool is_short = take(scan, 1) == 0xc5;
  unsigned first = is_short ? (peek(scan, 0) & 0x80) | 0x61 : (unsigned)take(scan, 1);
  unsigned second = (unsigned)take(scan, 1), map = first & 0x1f;
  apply_rex(scan, (is_short ? 0 : second >> 4 & 8) | (~first >> 5 & 7));
  apply_vvvv(scan, second);
  scan->attributes |= X86_VEX | if_bit(second, 2, X86_L);
  scan->map = map >= 8   ? map - 8 + MAP_XOP8
              : map >= 4 ? map - 4 + MAP_APX
              : map      ? map
                         : X86_MAP_COUNT;
}

static void read_evex(Scan *scan) {
  unsigned first = peek(scan, 1), second = peek(scan, 2), third = peek(scan, 3), map = first & 7;
  scan->at += 4;
  apply_rex(scan, (second >> 4 & 8) | (~first >> 5 & 7));
  apply_vvvv(scan, second);
  scan->map = map >= 4 ? map - 4 + MAP_APX : map ? map : X86_MAP_COUNT;
  scan->mask = third & 7;
  scan->rounding = third >> 5 & 3;
  if (scan->is_64bit) {
    scan->reg |= if_bit(~first, 4, 16);
    scan->base |= if_bit(first, 3, 16);
    scan->index |= if_bit(~second, 2, 16);
    scan->rm_vector = if_bit(~first, 6, 16);
    scan->vvvv |= if_bit(~third, 3, 16);
  }
  scan->attributes |= X86_EVEX | if_bit(third, 7, X86_KZ) | if_bit(third, 6, X86_L2) |
                      if_bit(third, 5, X86_L) | if_bit(third, 4, X86_B);
  // APX's instructions have no masks, and use one of those bits to leave the flags alone.
  if (scan->map == MAP_APX)
    scan->attributes |= if_bit(third, 2, X86_NF);
  else if (scan->mask)
    scan->attributes |= X86_K;
}

static bool is_legacy_prefix(unsigned byte) {
  return byte && strchr("\xf2\xf3\x66\x67\xf0\x26\x2e\x36\x3e\x64\x65", (char)byte);
}

static bool is_rex(const Scan *scan, unsigned byte) {
  return scan->is_64bit && byte >> 4 == 4;
}

// A REX prefix counts only if it is the last. A prefix with nothing after it stands by itself.
static void read_legacy_prefixes(Scan *scan) {
  for (; scan->at + 1 < scan->code->bytes.count; scan->at++) {
    unsigned byte = peek(scan, 0), next = peek(scan, 1);
    if (!is_legacy_prefix(byte) &&
        !(is_rex(scan, byte) && (is_rex(scan, next) || is_legacy_prefix(next))))
      break;
    if (byte == 0xf2 || byte == 0xf3)
      scan->attributes = (scan->attributes & ~(X86_XS | X86_XD)) | (byte == 0xf3 ? X86_XS : X86_XD);
    scan->has_short_operands |= byte == 0x66;
    scan->has_short_address |= byte == 0x67;
  }
  scan->attributes |=
      (scan->has_short_operands ? X86_OPSIZE : 0) | (scan->has_short_address ? X86_ADSIZE : 0);
}

static void read_escapes(Scan *scan) {
  if (scan->is_64bit && peek(scan, 0) == 0xd5) {
    unsigned rex2 = (unsigned)take(scan, 2) >> 8;
    apply_rex(scan, rex2);
    scan->reg |= if_bit(rex2, 6, 16);
    scan->index |= if_bit(rex2, 5, 16);
    scan->base |= if_bit(rex2, 4, 16);
    scan->map = if_bit(rex2, 7, MAP_0F);
    // Only JMPABS, PUSHP and POPP depend on REX2 itself.
    if (!scan->map && (peek(scan, 0) == 0xa1 || peek(scan, 0) >> 4 == 5))
      scan->attributes |= X86_REX2;
    return;
  }
  if (is_rex(scan, peek(scan, 0)))
    apply_rex(scan, (unsigned)take(scan, 1));
  if (peek(scan, 0) != 0x0f)
    return;
  scan->at++;
  scan->map = peek(scan, 0) == 0x38   ? MAP_0F38
              : peek(scan, 0) == 0x3a ? MAP_0F3A
              : peek(scan, 0) == 0x0f ? MAP_3DNOW
                                      : MAP_0F;
  scan->at += scan->map != MAP_0F;
}

static int64_t sign_extend(uint64_t number, unsigned size) {
  return size ? (int64_t)(number << (64 - 8 * size)) >> (64 - 8 * size) : 0;
}

// AH and SPL have one number, and the first is meant unless there is a REX prefix. RIP has the
// number of RAX.
static const Register *numbered_register(const Scan *scan, const Record *type, unsigned number) {
  const Register *found = NULL;
  RegisterList members = operand_registers(scan->subject, type);
  vec_each (const Register *const, member, members) {
    if (register_encoding(*member) != number || text_ends_with((*member)->name, "IP"))
      continue;
    if (!found || text_ends_with((*member)->name, "H") != scan->has_rex)
      found = *member;
  }
  return found;
}

static void emit_address_part(Out *out, const Scan *scan, const char *class_name, unsigned number) {
  const Register *reg =
      numbered_register(scan, records_def(scan->subject->job->records, class_name), number);
  out_printf(out, "%s%s", out->length > 1 ? " + " : "", reg ? reg->name : "?");
}

// Reads what follows ModR/M. A one-byte displacement is multiplied by `scale`. `index_class` is
// that of a vector index, or NULL.
static const char *read_address(Scan *scan, unsigned scale, const char *index_class) {
  static const char *const in_16_bits[] = {"BX + SI", "BX + DI", "BP + SI", "BP + DI",
                                           "SI",      "DI",      "BP",      "BX"};
  const char *class_name = scan->is_64bit && !scan->has_short_address ? "GR64" : "GR32";
  unsigned mod = scan->modrm >> 6, rm = scan->modrm & 7, size = mod == 2 ? 4 : mod;
  Out text = {.arena = scan->subject->job->arena};
  out_char(&text, '[');
  if (!scan->is_64bit && scan->has_short_address) {
    size = mod ? mod : rm == 6 ? 2 : 0;
    out_text(&text, mod || rm != 6 ? in_16_bits[rm] : "");
  } else {
    unsigned sib = rm == 4 ? (unsigned)take(scan, 1) : 0, base = rm == 4 ? sib & 7 : rm;
    unsigned index = sib >> 3 & 7;
    index |= index_class ? (scan->index & 8) | (scan->vvvv & 16) : scan->index;
    if (!mod && base == 5)
      size = 4;
    else
      emit_address_part(&text, scan, class_name, base | scan->base);
    if (!mod && rm == 5 && scan->is_64bit)
      out_text(&text, scan->has_short_address ? "EIP" : "RIP");
    if (rm == 4 && (index != 4 || index_class)) {
      emit_address_part(&text, scan, index_class ? index_class : class_name, index);
      out_printf(&text, "*%u", 1U << (sib >> 6));
    }
  }
  long long offset = sign_extend(take(scan, size), size) * (size == 1 ? scale : 1);
  if (text.length == 1)
    out_signed(&text, offset);
  else if (offset)
    out_printf(&text, " %c %lld", offset < 0 ? '-' : '+', offset < 0 ? -offset : offset);
  out_char(&text, ']');
  return out_string(&text);
}

static bool has_modrm(const X86Instruction *instruction) {
  return instruction->modrm.registers != UINT64_MAX || instruction->modrm.memory != UINT8_MAX;
}

static const X86Instruction *look_up(const Tables *tables, const Scan *scan, unsigned attributes) {
  const X86Contexts *contexts = tables->decoder.contexts;
  uint32_t context = x86_context_of_bytes(contexts, attributes & (contexts->attribute_limit - 1));
  const Decision *page = scan->map < X86_MAP_COUNT
                             ? tables->decoder.pages[scan->map * contexts->all.count + context]
                             : NULL;
  if (!page)
    return NULL;
  Decision decision = page[scan->opcode];
  unsigned is_register = scan->modrm >= 0xc0, reg = scan->modrm >> 3 & 7;
  const unsigned offsets[] = {
      [DECISION_ONE] = 0,
      [DECISION_BY_MOD] = is_register,
      [DECISION_BY_REG] = reg + is_register * MODRM_MEMORY_CLASSES,
      [DECISION_BY_CLASS] = is_register ? MODRM_MEMORY_CLASSES + (scan->modrm & 63) : reg,
  };
  uint16_t number = tables->entries[decision.offset + offsets[decision.kind]];
  return number ? &tables->decoder.instructions.items[number] : NULL;
}

// A prefix that has no meaning for an instruction is ignored, as the processor ignores it.
static const X86Instruction *choose(const Tables *tables, const Scan *scan) {
  unsigned attributes = scan->attributes;
  if (attributes & (X86_VEX | X86_EVEX)) {
    const X86Instruction *found = look_up(tables, scan, attributes);
    // CCMP and CTEST keep a condition where others have NF.
    if (!found && attributes & X86_NF)
      return look_up(tables, scan, attributes & ~X86_NF);
    return found || scan->is_64bit ? found : look_up(tables, scan, attributes & ~X86_W);
  }
  // On one-byte opcodes, F2 and F3 only repeat, except in PAUSE.
  if (scan->map == MAP_ONE_BYTE && (scan->opcode != 0x90 || attributes & X86_XD))
    attributes &= ~(X86_XS | X86_XD);
  const X86Instruction *found = look_up(tables, scan, attributes);
  if (attributes & (X86_XS | X86_XD) && attributes & (X86_OPSIZE | X86_ADSIZE)) {
    const X86Instruction *plain = look_up(tables, scan, attributes & ~(X86_OPSIZE | X86_ADSIZE));
    unsigned own = found ? tables->decoder.contexts->all.items[found->context].attributes : 0;
    if (!found ||
        (plain && !(own & (X86_XS | X86_XD)) &&
         tables->decoder.contexts->all.items[plain->context].attributes & (X86_XS | X86_XD)))
      return plain;
  }
  // With REX.B, the opcode of NOOP exchanges with R8, as the next opcode does with R9.
  if (found && scan->map == MAP_ONE_BYTE && scan->opcode == 0x90 && scan->base &&
      !(attributes & X86_XS)) {
    Scan next = *scan;
    next.opcode++;
    return look_up(tables, &next, attributes);
  }
  return found;
}

// The bytes that an immediate takes, or 0 if the operand is not one.
static unsigned immediate_size(const Scan *scan, const char *encoding) {
  unsigned address = (scan->is_64bit ? 8U : 4U) >> scan->has_short_address;
  unsigned word = scan->has_short_operands && !(scan->attributes & X86_W) ? 2 : 4;
  const unsigned sizes[] = {1, 2, 4, 8, word, address};
  const char *letters = "BWDOva", *letter = encoding[0] == 'I' && strlen(encoding) == 2
                                                ? strchr(letters, encoding[1])
                                                : NULL;
  return letter ? sizes[letter - letters] : 0;
}

// The number in a field that mostly holds a register, or -1 if the operand is in no such field.
static int field_value(const Scan *scan, const X86Instruction *found, X86Operand place) {
  bool is_vector = text_ends_with(place.type, "MM");
  if (text_equal(place.encoding, "REG"))
    return (int)((scan->modrm >> 3 & 7) | scan->reg);
  if (text_starts_with(place.encoding, "RM") || text_equal(place.encoding, "FP"))
    return (int)((scan->modrm & 7) | (is_vector ? (scan->base & 8) | scan->rm_vector : scan->base));
  if (text_equal(place.encoding, "VVVV"))
    return (int)scan->vvvv;
  if (text_equal(place.encoding, "WRITEMASK"))
    return (int)scan->mask;
  if (text_equal(place.encoding, "IRC"))
    return (int)scan->rounding;
  if (text_equal(place.encoding, "CC"))
    return found->opcode_count > 1 ? (int)(scan->opcode & 15) : -1;
  return *place.encoding == 'R' ? (int)((scan->opcode & 7) | scan->base) : -1;
}

static void read_operand(Scan *scan, const X86Instruction *found, X86Operand place,
                         OperandValue *value) {
  unsigned size = immediate_size(scan, place.encoding);
  bool is_register = operand_registers(scan->subject, value->type).count;
  int number = field_value(scan, found, place);
  if (size && is_register) {
    // The register is the high half of a byte, and any number after it is the low half.
    scan->last_byte = take(scan, 1) | 0x100;
    number = (int)(scan->last_byte >> 4 & (scan->is_64bit ? 15 : 7));
  } else if (size) {
    value->number = scan->last_byte ? scan->last_byte & 15 : take(scan, size);
    value->width = 8 * size;
  }
  if (number < 0)
    return;
  // There are only eight of these, and REX is ignored for them.
  if (text_equal(place.type, "MM64") || text_equal(place.type, "ST") ||
      text_equal(place.type, "SEGMENTREG"))
    number &= 7;
  *value = (OperandValue){value->name, value->type, 8, (uint64_t)number};
  value->reg = numbered_register(scan, value->type, (unsigned)number);
}

static bool is_address(X86Operand place) {
  return place.type && (text_equal(place.type, "M") || strstr(place.type, "SIB"));
}

// The bits of vvvv that an instruction gives a meaning. The highest may extend a vector index.
static unsigned used_vvvv(const X86Operand *places, uint32_t count) {
  unsigned used = 0;
  for (const X86Operand *place = places; place < places + count; place++) {
    const char *encoding = place->encoding ? place->encoding : "";
    if (text_equal(encoding, "VVVV") || text_equal(encoding, "CF"))
      return 31;
    used |= text_starts_with(encoding, "VSIB") ? 16 : 0;
  }
  return used;
}

// The address comes before any immediate in the bytes, though not always among the operands.
static Reading read_instruction(const Tables *tables, Scan *scan, const X86Instruction *found) {
  Arena *arena = scan->subject->job->arena;
  const Operands *operands = found->instruction->operands;
  const X86Operand *places =
      (const void *)tables->decoder.operand_lists.entries.items[found->operand_list].key;
  Reading reading = {found->instruction};
  scan->at += has_modrm(found);
  for (uint32_t i = 0; i < operands->count; i++) {
    OperandValue value = {operands->items[i].name, operands->items[i].record};
    if (is_address(places[i])) {
      const char *scale = strstr(places[i].encoding, "_CD"), *type = places[i].type;
      const char *index = text_equal(type, "MVSIBZ")   ? "VR512"
                          : text_equal(type, "MVSIBY") ? "VR256X"
                          : text_equal(type, "MVSIBX") ? "VR128X"
                                                       : NULL;
      value.text =
          read_address(scan, scale ? (unsigned)strtoul(scale + strlen("_CD"), NULL, 10) : 1, index);
    }
    vec_push(arena, &reading.operands, value);
  }
  OperandValue *values = reading.operands.items;
  for (uint32_t i = 0; i < operands->count; i++) {
    if (!places[i].encoding || is_address(places[i]) || text_equal(places[i].encoding, "DUP"))
      continue;
    read_operand(scan, found, places[i], &values[i]);
    if (values[i].width && !values[i].reg && operand_registers(scan->subject, values[i].type).count)
      reading.obstacle =
          text_format(arena, "no register of %s is encoded as %u, for $%s", values[i].type->name,
                      (unsigned)values[i].number, values[i].name);
  }
  for (uint32_t i = 0; i < operands->count; i++) {
    if (!places[i].encoding || !text_equal(places[i].encoding, "DUP"))
      continue;
    values[i] = values[places[i].type[strlen("DUP")] - '0'];
    values[i].name = operands->items[i].name;
  }
  if (scan->vvvv & ~used_vvvv(places, operands->count))
    reading.obstacle = "it has no operand in vvvv, which must therefore be all ones";
  reading.size = scan->at + (scan->map == MAP_3DNOW);
  if (reading.size > scan->code->bytes.count)
    reading.obstacle = text_format(arena, "it would be %u bytes long", reading.size);
  return reading;
}

static void read_opcode(Scan *scan) {
  read_legacy_prefixes(scan);
  unsigned byte = peek(scan, 0), next = peek(scan, 1);
  // Outside 64-bit mode, these bytes are prefixes only before what could not be an address.
  bool may_be_prefix = scan->is_64bit || next >= 0xc0;
  if (byte == 0x62 && may_be_prefix)
    read_evex(scan);
  else if (((byte == 0xc4 || byte == 0xc5) && may_be_prefix) || (byte == 0x8f && next & 0x38))
    read_vex(scan);
  else
    read_escapes(scan);
  if (scan->map != MAP_3DNOW) {
    scan->opcode = (unsigned)take(scan, 1);
    scan->modrm = peek(scan, 0);
    return;
  }
  // Here the opcode comes last.
  scan->modrm = peek(scan, 0);
  Scan ahead = *scan;
  ahead.at++;
  if (scan->modrm < 0xc0)
    read_address(&ahead, 1, NULL);
  scan->opcode = peek(&ahead, 0);
}

// The mode is 64-bit unless --mattr rules that out.
static bool is_in_64bit_mode(Subject *subject) {
  const Record *predicate = records_def(subject->job->records, "In64BitMode");
  const Record *narrow = records_def(subject->job->records, "In16BitMode");
  if (narrow && subject_allows(subject, (RecordList){&narrow, 1}, true) == TRUTH_YES)
    diag_fatal(NO_LOC, "X86's 16-bit mode cannot be decoded; use +32bit-mode or +64bit-mode");
  return !predicate || subject_allows(subject, (RecordList){&predicate, 1}, true) != TRUTH_NO;
}

Decoding decode_x86(Subject *subject, const MachineCode *code) {
  static const char key;
  const Job *job = subject->job;
  const Tables *tables = pool_once(job->target->pool, &key, build_tables, (void *)job);
  Scan scan = {subject, code, .is_64bit = is_in_64bit_mode(subject)};
  scan.attributes = scan.is_64bit ? X86_64BIT : 0;
  read_opcode(&scan);
  Decoding decoding = {0};
  const X86Instruction *found = choose(tables, &scan);
  if (found) {
    decoding_add(&decoding, subject, read_instruction(tables, &scan, found));
    return decoding;
  }
  vec_each (const X86Instruction, other, tables->decoder.instructions)
    if (other->instruction && other->map == scan.map &&
        scan.opcode - other->opcode < other->opcode_count)
      vec_push(job->arena, &decoding.misses,
               (Reading){other->instruction,
                         .obstacle =
                             text_format(job->arena, "it is %s%s",
                                         x86_notation(job->arena, job->target, other->instruction),
                                         scan.is_64bit && other->leeway & X86_NOT_64BIT
                                             ? ", and not for 64-bit mode"
                                             : "")});
  return decoding;
}
