// What the parts of -gen-register-info share.
#pragma once

#include "ctblgen/gen/sequences.h"
#include "ctblgen/support/template.h"
#include "ctblgen/target/register_lanes.h"
#include "ctblgen/target/register_pressure.h"

// A text whose length is known, for the tables that repeat names many times.
typedef struct Piece {
  const char *bytes;
  size_t length;
} Piece;

typedef struct Printer {
  const Job *job;
  const Release *release;
  Arena *arena;
  Out *out;
  Template template;  // Writes to `out`. Its keys are set in register_info.c.
  const char *target; // The target's name.
  TextVec modes;      // What the hardware modes are called.
  const Registers *registers;
  const SubRegisters *model;
  const ClassHierarchy *classes;
  const RegisterLanes *lanes;
  const SubRegIndex *indices; // Those of `lanes`, by enum value.
  uint32_t index_count;       // The highest such value.
  const RegisterPressure *pressure;
} Printer;

static inline Piece piece_of(const char *text) {
  return (Piece){text, strlen(text)};
}

static inline void out_piece(Out *out, Piece piece) {
  out_bytes(out, piece.bytes, piece.length);
}

static inline void emit(const Printer *printer, const char *text) {
  template_emit(&printer->template, text);
}

// The four sections.
void reginfo_emit_enums(Printer *printer);
void reginfo_emit_mc_desc(Printer *printer);
void reginfo_emit_header(Printer *printer);
void reginfo_emit_target_desc(Printer *printer);

// Parts of those.
void reginfo_emit_class_descriptions(Printer *printer);
void reginfo_emit_compositions(Printer *printer);
void reginfo_emit_class_tables(Printer *printer);
void reginfo_emit_pressure(Printer *printer);
void reginfo_emit_dwarf_definitions(Printer *printer);
void reginfo_emit_dwarf_declarations(Printer *printer);
// `receiver` is what precedes each call, such as "RI->".
void reginfo_emit_dwarf_setup(Printer *printer, const char *receiver);

// The text of -register-info-debug.
void reginfo_emit_dump(Printer *printer);

// Helpers, in register_info.c.
void reginfo_emit_lane_mask(Out *out, LaneMask mask);
ElementPrinter reginfo_emit_unsigned_element; // Of 16 bits.
// Writes the first `count` bits of a set as numbers of `width` bits, which is 8 or 32.
void reginfo_emit_bits(Out *out, const uint64_t *set, uint32_t count, unsigned width);
// A bitset of register indices as one of enum values. It has a word more.
uint64_t *reginfo_by_number(const Printer *printer, const uint64_t *set);
// Writes each qualified name with ", " after it.
void reginfo_emit_register_list(Out *out, RegisterList list);
// Writes the offset and size of each subregister index in a hardware mode, a row each.
void reginfo_emit_index_ranges(const Printer *printer, uint32_t mode);
bool reginfo_is_base_class(const RegisterClass *rc);

// What a class has from its registers.
typedef struct ClassShape {
  LaneMask lanes;
  bool has_disjoint_parts; // One of its registers has.
  bool is_covered;         // All of its registers are.
} ClassShape;

ClassShape reginfo_class_shape(const Printer *printer, const RegisterClass *rc);
