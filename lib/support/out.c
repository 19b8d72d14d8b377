#include "ctblgen/support/out.h"

#include "ctblgen/support/text.h"

// A draining buffer stays small enough for the processor's cache.
enum { DRAIN_SIZE = 128 << 10 };

void out_make_room(Out *out, size_t length) {
  if (out->drain && out->is_one_line) {
    out_flush(out);
    if (length < out->capacity)
      return;
  }
  const char *newline = out->drain && out->length ? memrchr(out->data, '\n', out->length) : NULL;
  if (newline) {
    size_t finished = (size_t)(newline + 1 - out->data);
    out->drain(out->drain_context, out->data, finished);
    out->length -= finished;
    memmove(out->data, newline + 1, out->length);
    if (length < out->capacity - out->length)
      return;
  }
  size_t capacity = MAX(2 * out->capacity, out->drain ? DRAIN_SIZE : 48);
  capacity = MAX(capacity, out->length + length + 1);
  out->data = arena_grow(out->arena, out->data, out->capacity, capacity);
  out->capacity = capacity;
}

void out_flush(Out *out) {
  size_t length = out->length;
  out->length = 0;
  if (length)
    out->drain(out->drain_context, out->data, length);
}

enum { MOST_DIGITS = 24 };

// These write a number backwards from `end` and return its start.

static inline char *decimal_before(char *end, uint64_t value) {
  do
    *--end = (char)('0' + value % 10);
  while (value /= 10);
  return end;
}

static inline char *digits_before(char *end, uint64_t value, unsigned bits, bool upper_case) {
  const char *digits = upper_case ? "0123456789ABCDEF" : "0123456789abcdef";
  do
    *--end = digits[value & low_mask(bits)];
  while (value >>= bits);
  return end;
}

void out_unsigned(Out *out, uint64_t value) {
  size_t length = 1;
  for (uint64_t bound = 10; value >= bound && length < 20; bound *= 10)
    length++;
  decimal_before(out_extend(out, length) + length, value);
}

void out_signed(Out *out, int64_t value) {
  if (value < 0)
    out_char(out, '-');
  out_unsigned(out, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void out_hex(Out *out, uint64_t value, unsigned digits, bool upper_case) {
  size_t length = MAX(MAX((bit_length(value) + 3) / 4, 1), digits);
  char *start = out_extend(out, length);
  for (char *end = digits_before(start + length, value, 4, upper_case); start < end;)
    *start++ = '0';
}

typedef struct Conversion {
  bool left;     // The - flag.
  bool zeros;    // The 0 flag.
  bool is_long;  // The argument has 64 bits.
  size_t width;  // The least number of columns.
  int precision; // Negative if there is none.
} Conversion;

static int read_count(const char **format, va_list *arguments) {
  if (**format == '*') {
    ++*format;
    return va_arg(*arguments, int);
  }
  int count = 0;
  while (is_digit(**format))
    count = 10 * count + *(*format)++ - '0';
  return count;
}

static Conversion read_conversion(const char **format, va_list *arguments) {
  Conversion conversion = {.precision = -1};
  for (; **format == '-' || **format == '0'; ++*format)
    *(**format == '-' ? &conversion.left : &conversion.zeros) = true;
  int width = read_count(format, arguments);
  conversion.left |= width < 0;
  conversion.width = (size_t)(width < 0 ? -width : width);
  if (**format == '.') {
    ++*format;
    conversion.precision = read_count(format, arguments);
  }
  for (; **format == 'l' || **format == 'z'; ++*format)
    conversion.is_long = true;
  return conversion;
}

static void write_padded(Out *out, Conversion conversion, const char *text, size_t length) {
  size_t padding = conversion.width > length ? conversion.width - length : 0;
  if (padding && !conversion.left) {
    if (conversion.zeros && *text == '-') {
      out_char(out, *text++);
      length--;
    }
    out_repeat(out, conversion.zeros ? '0' : ' ', padding);
  }
  out_bytes(out, text, length);
  if (padding && conversion.left)
    out_indent(out, padding);
}

// Writes the conversion after a percent sign, and returns its last character.
static const char *write_conversion(Out *out, const char *format, va_list *arguments) {
  Conversion conversion = read_conversion(&format, arguments);
  char buffer[MOST_DIGITS], *end = buffer + MOST_DIGITS, *start = end;
  if (*format == 's') {
    const char *text = va_arg(*arguments, const char *);
    size_t limit = conversion.precision < 0 ? strlen(text) : (size_t)conversion.precision;
    write_padded(out, conversion, text, conversion.precision < 0 ? limit : strnlen(text, limit));
    return format;
  }
  if (*format == 'c' || *format == '%') {
    *--start = (char)(*format == '%' ? '%' : va_arg(*arguments, int));
  } else if (*format == 'd' || *format == 'i') {
    int64_t value = conversion.is_long ? va_arg(*arguments, int64_t) : va_arg(*arguments, int);
    start = decimal_before(end, value < 0 ? -(uint64_t)value : (uint64_t)value);
    if (value < 0)
      *--start = '-';
  } else {
    uint64_t value =
        conversion.is_long ? va_arg(*arguments, uint64_t) : va_arg(*arguments, unsigned);
    start = *format == 'u' ? decimal_before(end, value)
                           : digits_before(end, value, *format == 'o' ? 3 : 4, *format == 'X');
  }
  write_padded(out, conversion, start, (size_t)(end - start));
  return format;
}

void out_vprintf(Out *out, const char *format, va_list arguments) {
  va_list rest;
  va_copy(rest, arguments);
  for (;; format++) {
    // Most runs between conversions are a few bytes, for which a call would cost more than a loop.
    for (; *format && *format != '%'; format++)
      out_char(out, *format);
    if (!*format++)
      break;
    if (*format == 's')
      out_text(out, va_arg(rest, const char *));
    else if (*format == 'u')
      out_unsigned(out, va_arg(rest, unsigned));
    else if (*format == 'd')
      out_signed(out, va_arg(rest, int));
    else
      format = write_conversion(out, format, &rest);
  }
  va_end(rest);
}

void out_printf(Out *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  out_vprintf(out, format, arguments);
  va_end(arguments);
}

void out_escaped(Out *out, const char *bytes, size_t length) {
  for (size_t i = 0; i < length; i++) {
    unsigned char c = (unsigned char)bytes[i];
    if (c == '\\' || c == '"' || c == '\t' || c == '\n')
      out_printf(out, "\\%c", c == '\t' ? 't' : c == '\n' ? 'n' : c);
    else if (c < ' ' || c > '~')
      out_printf(out, "\\%03o", c);
    else
      out_char(out, (char)c);
  }
}

size_t out_column(const Out *out) {
  size_t start = out->length, column = 0;
  while (start && out->data[start - 1] != '\n' && out->data[start - 1] != '\r')
    start--;
  for (; start < out->length; start++) {
    unsigned char c = (unsigned char)out->data[start];
    if (c == '\t')
      column += 8 - column % 8;
    else
      column += (c & 0xc0) != 0x80; // The later bytes of a UTF-8 sequence take no room.
  }
  return column;
}

void out_pad_to_column(Out *out, size_t column) {
  size_t at = out_column(out);
  out_indent(out, at < column ? column - at : 1);
}

const char *out_string(Out *out) {
  *out_extend(out, 0) = 0;
  return out->data;
}
