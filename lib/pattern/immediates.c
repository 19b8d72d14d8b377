#include "ctblgen/pattern/immediates.h"

#include "ctblgen/support/text.h"

// Skips `tokens` if the code goes on with them, apart from white space.
static bool accept(const char **code, const char *tokens) {
  const char *at = *code;
  for (; *tokens; tokens++, at++) {
    while (is_space(*at))
      at++;
    if (*at != *tokens)
      return false;
  }
  *code = at;
  return true;
}

// Reads a number of bits, or gives more than 64.
static uint32_t read_bits(const char **code) {
  while (is_space(**code))
    ++*code;
  uint32_t bits = is_digit(**code) ? 0 : UINT8_MAX;
  for (; is_digit(**code) && bits <= 64; ++*code)
    bits = 10 * bits + (uint32_t)(**code - '0');
  return bits;
}

ImmediateRange immediate_range(const Fragment *fragment) {
  const ImmediateRange unknown = {0};
  const char *code = record_optional_text(
      fragment->record, fragment->is_immediate ? "ImmediateCode" : "PredicateCode");
  if (!code || !accept(&code, "return"))
    return unknown;
  accept(&code, "llvm::");
  if (!accept(&code, "is"))
    return unknown;
  bool is_shifted = accept(&code, "Shifted");
  ImmediateRange range = {.is_signed = !accept(&code, "U")};
  if (!accept(&code, "Int<"))
    return unknown;
  range.width = read_bits(&code);
  if (is_shifted && accept(&code, ","))
    range.width += range.shift = read_bits(&code);
  if (range.width > 64 || !accept(&code, ">("))
    return unknown;
  range.reads_unsigned = accept(&code, "N->getZExtValue()") || accept(&code, "Imm.getZExtValue()");
  if (!range.reads_unsigned && !accept(&code, "N->getSExtValue()") &&
      !accept(&code, "Imm.getSExtValue()") && !accept(&code, "Imm"))
    return unknown;
  return accept(&code, ");") ? range : unknown;
}

bool immediate_range_holds(ImmediateRange whole, ImmediateRange part) {
  return whole.width && part.width && whole.reads_unsigned == part.reads_unsigned &&
         whole.shift <= part.shift && whole.is_signed >= part.is_signed &&
         whole.width >= part.width + (whole.is_signed > part.is_signed);
}
