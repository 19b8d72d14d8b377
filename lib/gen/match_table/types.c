// Low-level types as numbers.
#include "lines.h"

// From the highest bits down, a GiType is its shape, its address space or number of elements, and
// the size of one element. LLVM lists types in that order, the shapes as here.
typedef enum Shape { POINTER = 1, SCALAR = 2, FIXED_VECTOR = 3, SCALABLE_VECTOR = 4 } Shape;

enum { SHAPE_SHIFT = 56, COUNT_SHIFT = 32 };

static GiType pack(Shape shape, uint32_t count, uint32_t bits) {
  return (GiType)((uint64_t)shape << SHAPE_SHIFT |
                  (count & low_mask(SHAPE_SHIFT - COUNT_SHIFT)) << COUNT_SHIFT | bits);
}

static Shape shape_of(GiType type) {
  return (Shape)(type >> SHAPE_SHIFT);
}

static uint32_t count_of(GiType type) {
  return (uint32_t)((uint64_t)type >> COUNT_SHIFT & low_mask(SHAPE_SHIFT - COUNT_SHIFT));
}

GiType gi_scalar_type(uint32_t bits) {
  return pack(SCALAR, 0, bits);
}

GiType gi_pointer_type(uint32_t address_space, uint32_t bits) {
  return pack(POINTER, address_space, bits);
}

GiType gi_value_type(const ValueTypes *types, Mvt type) {
  const ValueType *info = &types->items[type];
  if (info->is_vector && (info->is_scalable || info->lanes > 1))
    return pack(info->is_scalable ? SCALABLE_VECTOR : FIXED_VECTOR, info->lanes,
                types->items[info->scalar].size);
  return info->is_integer || info->is_float ? gi_scalar_type(info->size) : 0;
}

uint32_t gi_type_bits(GiType type) {
  bool is_vector = shape_of(type) == FIXED_VECTOR || shape_of(type) == SCALABLE_VECTOR;
  return (uint32_t)type * (is_vector ? count_of(type) : 1);
}

void emit_gi_type_name(Out *out, GiType type) {
  static const char *const prefixes[] = {
      [POINTER] = "p", [FIXED_VECTOR] = "v", [SCALABLE_VECTOR] = "nxv"};
  out_text(out, "GILLT_");
  if (shape_of(type) != SCALAR)
    out_printf(out, "%s%u", prefixes[shape_of(type)], count_of(type));
  out_printf(out, "s%u", (uint32_t)type);
}

void emit_gi_type_constructor(Out *out, GiType type) {
  if (shape_of(type) == SCALAR)
    out_printf(out, "LLT::scalar(%u)", (uint32_t)type);
  else if (shape_of(type) == POINTER)
    out_printf(out, "LLT::pointer(%u, %u)", count_of(type), (uint32_t)type);
  else
    out_printf(out, "LLT::vector(ElementCount::get%s(%u), %u)",
               shape_of(type) == FIXED_VECTOR ? "Fixed" : "Scalable", count_of(type),
               (uint32_t)type);
}
