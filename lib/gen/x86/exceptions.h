// The lists of X86 instructions that llvm-tblgen has compiled in. See NameRow for their notation.
#pragma once

#include "tables.h"

// The flags of an entry of a fold table.
enum { FOLD_LOAD = 1, FOLD_STORE = 2, FOLD_NO_REVERSE = 4, FOLD_NO_FORWARD = 8 };

// Instructions that are never folded, although their encodings suggest it.
extern const NameRow x86_never_folded[];
// Register and memory forms that fold although their encodings differ, with FOLD_ flags.
extern const NameRow x86_extra_folds[];
// Parts of the names of instructions whose memory must be aligned to the size of the vector, and of
// SSE instructions whose memory need not be aligned at all.
extern const NameRow x86_aligned_parts[], x86_unaligned_parts[];

// EVEX instructions that are not compressed, and pairs that are although their encodings differ.
extern const NameRow x86_never_compressed[], x86_extra_compressions[];
// EVEX instructions with bit B that are compressed although they have no new destination.
extern const NameRow x86_compressed_despite_b[];
// The predicates that must be checked before an instruction is compressed.
extern const NameRow x86_compression_predicates[];

// Exceptions to the rules that X_ND becomes X, and that the AVX form of X is VX.
extern const NameRow x86_keeps_new_destination[], x86_extra_in_place_forms[];
extern const NameRow x86_extra_avx_forms[];
