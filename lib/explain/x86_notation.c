// An X86 encoding as Intel's manuals write it: "REX.W 01 /r", or "VEX.256.66.0F38.W0 98 /r".
#include "decode.h"

#include "ctblgen/support/text.h"
#include "ctblgen/target/x86.h"

static const char *const prefixes[] = {[PREFIX_NONE] = "",
                                       [PREFIX_PD] = "66",
                                       [PREFIX_XS] = "F3",
                                       [PREFIX_XD] = "F2",
                                       [PREFIX_PS] = "NP"};

// By OpMapBits: the escape bytes, and the name of the map in a VEX prefix.
static const struct {
  const char *escapes, *name;
} maps[] = {{"", ""},     {"0F ", "0F"}, {"0F 38 ", "0F38"}, {"0F 3A ", "0F3A"},
            {"", "08"},   {"", "09"},    {"", "0A"},         {"0F 0F ", ""},
            {"", "MAP4"}, {"", "MAP5"},  {"", "MAP6"},       {"", "MAP7"}};

static void emit_prefixes(Out *out, const X86Encoding *encoding) {
  const char *prefix = prefixes[encoding->prefix];
  if (encoding->scheme == SCHEME_LEGACY) {
    out_text(out, encoding->address_size == SIZE_16   ? "a16 "
                  : encoding->address_size == SIZE_32 ? "a32 "
                                                      : "");
    out_printf(out, "%s%s%s%s%s", encoding->operand_size == SIZE_16 ? "66 " : "", prefix,
               *prefix ? " " : "", encoding->w ? "REX.W " : "", maps[encoding->map].escapes);
    return;
  }
  out_printf(out, "%s.%s%s%s.%s.%s%s%s%s%s ",
             encoding->scheme == SCHEME_EVEX  ? "EVEX"
             : encoding->scheme == SCHEME_XOP ? "XOP"
                                              : "VEX",
             encoding->ignores_l ? "LIG"
             : encoding->l2      ? "512"
             : encoding->l       ? "256"
                                 : "128",
             *prefix ? "." : "", prefix, maps[encoding->map].name,
             encoding->ignores_w ? "WIG"
             : encoding->w       ? "W1"
                                 : "W0",
             encoding->k ? ".k" : "", encoding->z ? ".z" : "", encoding->b ? ".b" : "",
             encoding->nf ? ".nf" : "");
}

// The name of a form says how it uses the opcode and ModR/M: MRM3r is "/3", and MRM_C8 is "C8".
static void emit_form(Out *out, const char *form) {
  out_text(out, text_equal(form, "AddRegFrm") ? "+r" : strstr(form, "CC") ? "+cc" : "");
  if (text_starts_with(form, "MRM_"))
    out_printf(out, " %s", form + strlen("MRM_"));
  else if (text_starts_with(form, "MRM"))
    out_printf(out, " /%c", is_digit(form[strlen("MRM")]) ? form[strlen("MRM")] : 'r');
}

static const char *def_name(const Record *def, const char *field) {
  const Record *value = value_record(record_find(def, field));
  return value ? value->name : "";
}

const char *x86_notation(Arena *arena, Target *target, const Instruction *instruction) {
  static const struct {
    const char *type, *notation;
  } immediates[] = {
      {"Imm8Reg", " /is4"}, {"Imm8", " ib"}, {"Imm16", " iw"}, {"Imm32", " id"}, {"Imm64", " io"}};
  if (!record_is(instruction->record, "X86Inst"))
    return NULL;
  const X86Def *def = target_x86_defs(target)->items;
  while (def->instruction != instruction)
    def++;
  const X86Encoding *encoding = &def->encoding;
  if (encoding->form == FORM_PSEUDO || encoding->map >= COUNT_OF(maps) ||
      encoding->prefix >= COUNT_OF(prefixes))
    return NULL;
  Out text = {.arena = arena};
  emit_prefixes(&text, encoding);
  out_printf(&text, "%02X", encoding->opcode);
  emit_form(&text, def_name(instruction->record, "Form"));
  for (size_t i = 0; i < COUNT_OF(immediates); i++) {
    if (text_starts_with(def_name(instruction->record, "ImmT"), immediates[i].type)) {
      out_text(&text, immediates[i].notation);
      break;
    }
  }
  return out_string(&text);
}
