// dwarf-clash. Registers that overlap may share a DWARF number, as W0 and X0 do. If two that do not
// overlap share one, a debugger or an unwinder takes one for the other.
#include "ctblgen/lint/lint.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/subregisters.h"

typedef struct Numbered {
  uint32_t flavour;
  int64_t number;
  const Register *reg;
} Numbered;

typedef Vec(Numbered) NumberedVec;

static bool has_lower_number(const void *a, const void *b, void *unused) {
  (void)unused;
  const Numbered *x = a, *y = b;
  if (x->flavour != y->flavour)
    return x->flavour < y->flavour;
  return x->number != y->number ? x->number < y->number : x->reg->rank < y->reg->rank;
}

// A negative number means that the register has none. A DwarfRegAlias shares one on purpose.
static NumberedVec read_numbers(Arena *arena, const Registers *registers) {
  NumberedVec all = {0};
  vec_each (const Register, reg, *registers) {
    if (reg->tuples || record_find(reg->def, "DwarfAlias"))
      continue;
    IntVec numbers = record_ints(arena, reg->def, "DwarfNumbers");
    for (uint32_t flavour = 0; flavour < numbers.count; flavour++)
      if (numbers.items[flavour] >= 0)
        vec_push(arena, &all, (Numbered){flavour, numbers.items[flavour], reg});
  }
  vec_sort(&all, has_lower_number, NULL);
  return all;
}

// Two defs with one spelling and one encoding are the same register to the hardware.
static bool is_second_def(const Register *a, const Register *b) {
  return *a->asm_name && a->asm_name == b->asm_name &&
         record_value(a->def, "HWEncoding") == record_value(b->def, "HWEncoding");
}

static bool share_unit(IndexVec a, IndexVec b) {
  for (uint32_t i = 0, k = 0; i < a.count && k < b.count;) {
    if (a.items[i] == b.items[k])
      return true;
    if (a.items[i] < b.items[k])
      i++;
    else
      k++;
  }
  return false;
}

static bool overlap(const SubRegisters *model, const Register *a, const Register *b) {
  return is_second_def(a, b) ||
         share_unit(model->nodes[a->index].units, model->nodes[b->index].units);
}

// The two halves of a register may have its number too.
static bool are_related(const SubRegisters *model, const Numbered *group, uint32_t count,
                        const Register *a, const Register *b) {
  for (uint32_t i = 0; i < count; i++)
    if (overlap(model, a, group[i].reg) && overlap(model, b, group[i].reg))
      return true;
  return false;
}

// `group` has the registers with one number, in the order of their definition.
static void check_group(Lint *lint, const Numbered *group, uint32_t count) {
  const SubRegisters *model = target_subregisters(lint->target);
  const Register *first = group[0].reg;
  for (uint32_t i = 1; i < count; i++) {
    const Register *reg = group[i].reg;
    if (are_related(model, group, count, first, reg))
      continue;
    if (!lint_is_news(lint, reg->def))
      return;
    const char *flavour =
        group->flavour ? text_format(lint->arena, " in flavour %u", group->flavour) : "";
    record_warning("dwarf-clash", reg->def,
                   "'%s' has the DWARF number %lld%s of '%s', which it does not overlap, so a "
                   "debugger or unwinder takes one for the other; give it its own, or -1 for none",
                   reg->name, (long long)group->number, flavour, first->name);
    record_note(first->def, "'%s' is defined here", first->name);
    return;
  }
}

void lint_dwarf_clashes(Lint *lint) {
  NumberedVec all = read_numbers(lint->arena, target_registers(lint->target));
  for (uint32_t first = 0, end = 0; first < all.count; first = end) {
    const Numbered *group = &all.items[first];
    while (end < all.count && all.items[end].flavour == group->flavour &&
           all.items[end].number == group->number)
      end++;
    check_group(lint, group, end - first);
  }
}
