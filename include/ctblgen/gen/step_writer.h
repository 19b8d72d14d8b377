// Writes the table of bytes that an instruction selector interprets, as the initializer of a C++
// array. Jumps need the size of every step before any text is written, so each step is described
// once, by a function that lists its entries, and that function runs twice:
//
//   static void describe_check(StepWriter *writer, const Check *check) {
//     step_name(writer, 1, "GIM_CheckOpcode");
//     step_comment(writer, "MI");
//     step_uleb(writer, check->instruction);
//     step_name(writer, 2, "TargetOpcode::G_ADD");
//     step_end_line(writer);
//   }
//
// A writer without an `out` only measures: it adds 4 to its `offset`. One with an `out` also prints
//
//   /*  12 */ GIM_CheckOpcode, /*MI*/0, GIMT_Encode2(TargetOpcode::G_ADD),
#pragma once

#include "ctblgen/support/out.h"
#include "ctblgen/support/pool.h"

// How one table is spelt.
typedef struct StepStyle {
  // A line starts with `margin`, its offset in at least `offset_width` columns, `margin_end` and
  // its indentation. With an `offset_width` of 0 it has only the margin and the indentation.
  const char *margin, *margin_end;
  uint32_t offset_width;
  // By number of bytes, the start of the macro that splits an entry, such as "GIMT_Encode2(".
  const char *macros[9];
  bool has_comments;
} StepStyle;

// A label's offset, which measuring stores for printing to read, and its number in comments.
typedef struct StepLabel {
  uint32_t offset, number;
} StepLabel;

typedef struct StepWriter {
  const StepStyle *style;
  Out *out;        // NULL while measuring.
  uint32_t offset; // Of the next entry, in bytes of the table.
  uint32_t indent; // The columns after the margin, for the lines that are still to begin.
  bool in_line;    // The current line has its margin.
  bool owes_space; // The last entry's comma needs a space, unless the line ends there.
} StepWriter;

void step_emit_margin(StepWriter *writer);

// Where the next text of the line goes, or NULL while measuring. It takes no bytes of the table.
static ALWAYS_INLINE Out *step_text(StepWriter *writer) {
  if (!writer->out)
    return NULL;
  if (!writer->in_line)
    step_emit_margin(writer);
  else if (writer->owes_space)
    out_char(writer->out, ' ');
  writer->owes_space = false;
  return writer->out;
}

// An entry of `size` bytes whose text is made in parts, with no macro around it:
//   if (step_open(writer, 1)) { ...write to writer->out...; step_close(writer); }
static ALWAYS_INLINE Out *step_open(StepWriter *writer, uint32_t size) {
  Out *out = step_text(writer);
  writer->offset += size;
  return out;
}

static ALWAYS_INLINE void step_close(StepWriter *writer) {
  out_char(writer->out, ',');
  writer->owes_space = true;
}

// The same for one value of 1, 2, 4 or 8 bytes, in the style's macro for that size.
static ALWAYS_INLINE Out *step_open_value(StepWriter *writer, uint32_t size) {
  Out *out = step_open(writer, size);
  if (out && size > 1)
    out_text(out, writer->style->macros[size]);
  return out;
}

static ALWAYS_INLINE void step_close_value(StepWriter *writer, uint32_t size) {
  if (size > 1)
    out_char(writer->out, ')');
  step_close(writer);
}

// An opcode, an enumerator or any other C++ constant.
static ALWAYS_INLINE void step_name(StepWriter *writer, uint32_t size, const char *name) {
  if (step_open_value(writer, size)) {
    out_text(writer->out, name);
    step_close_value(writer, size);
  }
}

// The constant `scope::name`.
static ALWAYS_INLINE void step_scoped_name(StepWriter *writer, uint32_t size, const char *scope,
                                           const char *name) {
  if (step_open_value(writer, size)) {
    out_text(writer->out, scope);
    out_text(writer->out, "::");
    out_text(writer->out, name);
    step_close_value(writer, size);
  }
}

// A constant given as for `out_printf`. The arguments are not evaluated while measuring.
#define step_format(writer, size, ...)                                                             \
  (step_open_value(writer, size)                                                                   \
       ? (out_printf((writer)->out, __VA_ARGS__), step_close_value(writer, size))                  \
       : (void)0)

// Most numbers in a table have one digit.
static ALWAYS_INLINE void step_emit_digits(Out *out, uint64_t number) {
  if (number < 10)
    out_char(out, (char)('0' + number));
  else
    out_unsigned(out, number);
}

static ALWAYS_INLINE void step_number(StepWriter *writer, uint32_t size, uint64_t number) {
  if (step_open_value(writer, size)) {
    step_emit_digits(writer->out, number);
    step_close_value(writer, size);
  }
}

void step_emit_long_uleb(Out *out, uint64_t number);

// A number at seven bits to a byte, as GlobalISel spells it: `5` or `/* 300(*/0xAC, 0x02/*)*/`.
static ALWAYS_INLINE void step_uleb(StepWriter *writer, uint64_t number) {
  if (!step_open(writer, vbr_size(number)))
    return;
  if (number <= INT8_MAX)
    step_emit_digits(writer->out, number);
  else
    step_emit_long_uleb(writer->out, number);
  step_close(writer);
}

// Whether comments are being written, so that their text is worth making.
static ALWAYS_INLINE bool step_has_comments(const StepWriter *writer) {
  return writer->out && writer->style->has_comments;
}

// `/*text*/`, which the next entry follows without a space.
static ALWAYS_INLINE void step_comment(StepWriter *writer, const char *text) {
  if (step_has_comments(writer)) {
    out_text(step_text(writer), "/*");
    out_text(writer->out, text);
    out_text(writer->out, "*/");
  }
}

// Starts a `// ` comment and returns where its text goes, or NULL if comments are not written. The
// caller ends the line in either case.
static ALWAYS_INLINE Out *step_line_comment(StepWriter *writer) {
  if (!step_has_comments(writer))
    return NULL;
  out_text(step_text(writer), "// ");
  return writer->out;
}

static ALWAYS_INLINE void step_end_line(StepWriter *writer) {
  if (!writer->out)
    return;
  if (!writer->in_line)
    step_emit_margin(writer);
  out_char(writer->out, '\n');
  writer->in_line = writer->owes_space = false;
}

// Puts a label at the current offset, as the line `// Label 3: @120`.
void step_label(StepWriter *writer, StepLabel *label);
// The four bytes of a label's offset: `/*Label 3*/ GIMT_Encode4(120)`.
void step_jump(StepWriter *writer, const StepLabel *label);

// Prints the lines of one piece of a measured table. It starts a writer of its own on `out`.
typedef void StepPiece(void *context, uint32_t index, Out *out);

// Prints `count` pieces on the pool's threads and adds them to `out` in order. Only a few are held
// at a time, so about 100 KB of text is a good size for one.
void step_emit_pieces(Out *out, Pool *pool, Arena *arena, uint32_t count, StepPiece *piece,
                      void *context);
