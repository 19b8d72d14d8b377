// immediate-argument and plain-argument: an intrinsic's ImmArg reaches the selector as a
// TargetConstant (`timm`), and any other constant argument as a Constant (`imm`). A pattern that
// has the other never matches.
#include "ctblgen/support/text.h"
#include "patterns.h"

typedef struct Mismatch {
  const Intrinsic *intrinsic; // NULL if there is none.
  uint32_t parameter;
} Mismatch;

static Mismatch find_mismatch(const PatternNode *node) {
  const Intrinsic *intrinsic = node->symbol->intrinsic;
  for (uint32_t i = 0; i < node->child_count; i++) {
    const PatternSymbol *symbol = node->children[i]->symbol;
    // The first child of an intrinsic is its number.
    if (intrinsic && i > 0 && symbol->kind == SYMBOL_NODE &&
        text_equal(symbol->node->opcode, intrinsic_parameter_is_immediate(intrinsic, i - 1)
                                             ? "ISD::Constant"
                                             : "ISD::TargetConstant"))
      return (Mismatch){intrinsic, i - 1};
    Mismatch inner = find_mismatch(node->children[i]);
    if (inner.intrinsic)
      return inner;
  }
  return (Mismatch){0};
}

static void report(const Record *def, Mismatch mismatch) {
  const Record *intrinsic = mismatch.intrinsic->record;
  if (intrinsic_parameter_is_immediate(mismatch.intrinsic, mismatch.parameter))
    record_warning("immediate-argument", def,
                   "argument %u of %s is an ImmArg, so 'imm' never matches it; use 'timm' or a "
                   "TImmLeaf",
                   mismatch.parameter, intrinsic->name);
  else
    record_warning("plain-argument", def,
                   "argument %u of %s is not an ImmArg, so 'timm' never matches it; use 'imm', or "
                   "give the intrinsic ImmArg<ArgIndex<%u>>",
                   mismatch.parameter, intrinsic->name, mismatch.parameter);
  record_note(intrinsic, "%s is defined here", intrinsic->name);
}

void lint_immediate_arguments(Lint *lint) {
  // The patterns of a def as written are neighbours. One alternative that can match is enough.
  const Pattern *pattern = lint->patterns->all.items, *end = pattern + lint->patterns->all.count;
  while (pattern != end && !pattern->is_variant) {
    const PatternOrigin *origin = pattern->origin;
    Mismatch mismatch = find_mismatch(pattern->source);
    for (pattern++; pattern != end && pattern->origin == origin && !pattern->is_variant; pattern++)
      if (mismatch.intrinsic && !find_mismatch(pattern->source).intrinsic)
        mismatch.intrinsic = NULL;
    if (mismatch.intrinsic && lint_is_news(lint, origin->record))
      report(origin->record, mismatch);
  }
}
