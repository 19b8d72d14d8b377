// -gen-x86-fold-tables: pairs of a register form and the memory form that replaces it when a load
// or a store is folded into one of its operands. Two instructions are such a pair if they have the
// same mnemonic and encoding but for the form, and one operand differs:
//
//   ADD32rr (outs GR32:$dst), (ins GR32:$src1, GR32:$src2)
//   ADD32rm (outs GR32:$dst), (ins GR32:$src1, i32mem:$src2)    operand 2, so Table2
//   ADD32mr (outs),           (ins i32mem:$dst, GR32:$src2)     a tied pair, so Table2Addr
#include "exceptions.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// The tables, in the order of the output. A fold of operand N goes to TABLE_0 + N, or, if it is a
// broadcast and N is at least 1, to BROADCAST_TABLE_1 + N - 1.
enum {
  LAST_OPERAND = 4,
  TABLE_2_ADDRESS = 0,
  TABLE_0 = 1,
  BROADCAST_TABLE_1 = TABLE_0 + LAST_OPERAND + 1,
  TABLE_COUNT = BROADCAST_TABLE_1 + LAST_OPERAND,
};

// The forms from MRMDestMem to MRM7m, and each one's register form.
enum { FORM_DEST_MEMORY = 24, FORM_UNUSED = 29, FORM_LAST_MEMORY = 39, TO_REGISTER_FORM = 16 };

typedef enum FoldKind { FOLD_PLAIN, FOLD_BROADCAST, FOLD_LISTED } FoldKind;

typedef struct Fold {
  const Instruction *reg, *memory;
  FoldKind kind;
  unsigned flags;        // FOLD_LOAD and the like.
  unsigned alignment;    // In bytes, if more than 1.
  const char *broadcast; // The suffix of TB_BCAST_, or NULL.
} Fold;

// A register form, with whether it has found its plain and its broadcast memory form.
typedef struct Candidate {
  const X86Def *def;
  const char *mnemonic; // Set on first use.
  bool is_taken[FOLD_LISTED];
} Candidate;

typedef Vec(Candidate) Candidates;

typedef struct Folder {
  Job *job;
  uint32_t variant;
  NamePairs aligned, unaligned;
  Table candidates;              // From `shared_encoding` to Candidates.
  Vec(Fold) tables[TABLE_COUNT]; // Of several folds of one register form, the last counts.
} Folder;

static bool is_memory_form(unsigned form) {
  return form >= FORM_DEST_MEMORY && form <= FORM_LAST_MEMORY && form != FORM_UNUSED;
}

// The part of an encoding that both forms of a pair have.
static X86Encoding shared_encoding(X86Encoding encoding) {
  if (is_memory_form(encoding.form))
    encoding.form += TO_REGISTER_FORM;
  encoding.explicit_prefix = encoding.scale = 0;
  encoding.b = encoding.u = encoding.is_decoded = false;
  return encoding;
}

static bool may_fold(const X86Def *def, const Map *never_folded) {
  if (def->encoding.is_parser_only || x86_is_promoted(&def->encoding) ||
      map_find(never_folded, map_key(def->instruction->record)))
    return false;
  vec_each (const Operand, operand, *def->instruction->operands) {
    const char *name = operand->record->name;
    if (text_equal(name, "RST") || text_equal(name, "RSTi") || text_equal(name, "ptr_rc_tailcall"))
      return false;
  }
  return true;
}

static bool differ_in_one_operand(const Instruction *reg, const Instruction *memory) {
  const Operands *from = reg->operands, *to = memory->operands;
  // Where memory is read and written, the register form's tied output has no counterpart.
  uint32_t skipped = to->outs->count + 1 == from->outs->count && to->ins->count == from->ins->count;
  uint32_t differences = 0;
  for (uint32_t i = 0; i < to->count; i++) {
    const Operand *old = x86_operand(reg, i + skipped, memory), *new = &to->items[i];
    if (old->record == new->record)
      continue;
    if (differences++ || x86_operands_clash(old, new, memory))
      return false;
    if (!strstr(old->record->name, "_NOREX") != !strstr(new->record->name, "_NOREX") &&
        x86_operand_kind(old) == X86_REGISTER && x86_operand_kind(new) == X86_REGISTER)
      return false;
  }
  return differences;
}

static bool is_pair(Folder *folder, Candidate *candidate, const X86Def *memory,
                    const char *mnemonic, FoldKind kind) {
  const X86Def *reg = candidate->def;
  // Bit B means a broadcast, except in map 4, where it means a new destination.
  if (kind == FOLD_BROADCAST
          ? reg->encoding.b || !memory->encoding.b
          : (reg->encoding.b || memory->encoding.b) && reg->encoding.map != MAP_4)
    return false;
  if (!candidate->mnemonic)
    candidate->mnemonic = x86_mnemonic(folder->job, reg->instruction, folder->variant);
  return text_equal(candidate->mnemonic, mnemonic) &&
         differ_in_one_operand(reg->instruction, memory->instruction);
}

// Unfolding must not turn a narrow load into a wide one, a masked or expanding load into a whole
// one, or a store into a move and another store.
static bool is_irreversible(const Job *job, const Fold *fold, uint32_t operand, int64_t size) {
  const Instruction *reg = fold->reg;
  if (x86_operand_size(x86_operand(reg, operand, fold->memory), reg) > size ||
      strstr(reg->name, "EXPAND"))
    return true;
  size_t mask = text_ends_with(reg->name, "rkz") ? 2 : text_ends_with(reg->name, "rk");
  const Instruction *unmasked = mask ? x86_find_shortened(job, reg, mask) : NULL;
  return unmasked ? instruction_has(unmasked, MOVE_REGISTER)
                  : instruction_has(reg, MOVE_REGISTER) && fold->flags & FOLD_STORE;
}

static void infer_flags(const Folder *folder, Fold *fold, uint32_t operand) {
  const Instruction *reg = fold->reg;
  int64_t size = x86_operand_size(x86_operand(fold->memory, operand, reg), fold->memory);
  if (is_irreversible(folder->job, fold, operand, size))
    fold->flags |= FOLD_NO_REVERSE;
  if (x86_name_contains(reg->name, folder->aligned))
    fold->alignment = (unsigned)record_int(reg->record, "VectSize");
  else if (size > 64 && record_int(reg->record, "OpEncBits") == SCHEME_LEGACY &&
           !x86_name_contains(reg->name, folder->unaligned))
    fold->alignment = 16;
}

static const char *broadcast_element(const Instruction *memory) {
  static const char *const elements[][2] = {{"i16mem", "W"},  {"i32mem", "D"},  {"i64mem", "Q"},
                                            {"f16mem", "SH"}, {"f32mem", "SS"}, {"f64mem", "SD"}};
  const Operands *operands = memory->operands;
  for (uint32_t i = operands->def_count; i < operands->count; i++)
    for (size_t k = 0; k < COUNT_OF(elements); k++)
      if (text_equal(operands->items[i].record->name, elements[k][0]))
        return elements[k][1];
  return NULL;
}

static void add_fold(Folder *folder, Fold fold, unsigned table, uint32_t operand) {
  if (fold.kind == FOLD_BROADCAST && operand) {
    fold.broadcast = broadcast_element(fold.memory);
    table = BROADCAST_TABLE_1 + operand - 1;
  } else if (fold.kind != FOLD_LISTED) {
    infer_flags(folder, &fold, operand);
  }
  vec_push(folder->job->arena, &folder->tables[table], fold);
}

// The first input that is a register in one form and memory in the other, or -1.
static int loaded_operand(const Job *job, const Fold *fold) {
  const char *pointers =
      job->release->x86_pointers_by_mode ? "RegClassByHwMode" : "PointerLikeRegClass";
  const Operands *from = fold->reg->operands;
  for (uint32_t i = from->outs->count; i < from->count && i <= LAST_OPERAND; i++) {
    const Operand *old = &from->items[i], *new = x86_operand(fold->memory, i, fold->reg);
    if (old->record != new->record && x86_operand_kind(new) == X86_MEMORY &&
        (x86_operand_kind(old) == X86_REGISTER || record_is(old->record, pointers)))
      return (int)i;
  }
  return -1;
}

// The numbers of outs and ins tell whether memory is read, written or both.
static void classify(Folder *folder, Fold fold) {
  const Operands *from = fold.reg->operands, *to = fold.memory->operands;
  uint32_t outs = from->outs->count, ins = from->ins->count;
  if (outs == 1 && !to->outs->count && to->ins->count == ins) {
    fold.flags |= FOLD_NO_REVERSE;
    add_fold(folder, fold, TABLE_2_ADDRESS, 0);
  } else if (to->outs->count == outs && to->ins->count == ins) {
    int operand = loaded_operand(folder->job, &fold);
    fold.flags |= operand == 0 ? FOLD_LOAD : 0;
    if (operand >= 0)
      add_fold(folder, fold, TABLE_0 + (unsigned)operand, (uint32_t)operand);
  } else if (to->outs->count + 1 == outs && to->ins->count == ins + 1) {
    const Operand *old = x86_operand(fold.reg, outs - 1, fold.memory);
    const Operand *new = x86_operand(fold.memory, outs - 1, fold.reg);
    fold.flags |= FOLD_STORE;
    if (x86_operand_kind(old) == X86_REGISTER && x86_operand_kind(new) == X86_MEMORY &&
        x86_operand_size(old, fold.reg) == x86_operand_size(new, fold.memory))
      add_fold(folder, fold, TABLE_0, 0);
  }
}

// A memory form takes the first register form that fits and is still free. X_REV and X_alt stand
// for X, which is the one that the code generator selects.
static void find_pair(Folder *folder, const Candidates *candidates, const X86Def *memory,
                      const char *mnemonic, FoldKind kind) {
  vec_each (Candidate, candidate, *candidates) {
    if (candidate->is_taken[kind] || !is_pair(folder, candidate, memory, mnemonic, kind))
      continue;
    candidate->is_taken[kind] = true;
    const Instruction *reg = candidate->def->instruction, *usual = NULL;
    if (text_ends_with(reg->name, "_REV") || text_ends_with(reg->name, "_alt"))
      usual = x86_find_shortened(folder->job, reg, strlen("_REV"));
    classify(folder, (Fold){usual ? usual : reg, memory->instruction, kind});
    return;
  }
}

static void find_folds(Folder *folder) {
  Job *job = folder->job;
  const X86Defs *defs = target_x86_defs(job->target);
  Map never_folded = x86_name_map(job, x86_never_folded);
  vec_each (const X86Def, def, *defs) {
    if (!is_memory_form(def->encoding.form - TO_REGISTER_FORM) || !may_fold(def, &never_folded))
      continue;
    X86Encoding key = shared_encoding(def->encoding);
    MapValue *list = &table_insert(job->arena, &folder->candidates, &key, sizeof key, NULL)->value;
    if (!list->pointer)
      list->pointer = arena_new(job->arena, Candidates);
    vec_push(job->arena, (Candidates *)list->pointer, (Candidate){def});
  }
  vec_each (const X86Def, def, *defs) {
    if (!is_memory_form(def->encoding.form))
      continue;
    X86Encoding key = shared_encoding(def->encoding);
    const TableEntry *list = table_find(&folder->candidates, &key, sizeof key);
    if (!list || !may_fold(def, &never_folded))
      continue;
    const char *name = def->instruction->name;
    const char *mnemonic = x86_mnemonic(job, def->instruction, folder->variant);
    find_pair(folder, list->value.pointer, def, mnemonic, FOLD_PLAIN);
    if (strstr(name, "mb") || strstr(name, "mib"))
      find_pair(folder, list->value.pointer, def, mnemonic, FOLD_BROADCAST);
  }
  NamePairs listed = x86_names(job, x86_extra_folds);
  vec_each (const NamePair, pair, listed) {
    const Instruction *reg = x86_require(job, pair->from);
    classify(folder, (Fold){reg, x86_require(job, pair->to), FOLD_LISTED, pair->flags});
  }
}

static void emit_fold(Out *out, const Fold *fold) {
  static const char *const flag_names[] = {"FOLDED_LOAD", "FOLDED_STORE", "NO_REVERSE",
                                           "NO_FORWARD"};
  out_printf(out, "  {X86::%s, X86::%s, ", fold->reg->name, fold->memory->name);
  bool first = true;
  for (size_t bit = 0; bit < COUNT_OF(flag_names); bit++) {
    if (fold->flags >> bit & 1) {
      out_separator(out, &first, "|");
      out_printf(out, "TB_%s", flag_names[bit]);
    }
  }
  if (fold->alignment > 1) {
    out_separator(out, &first, "|");
    out_printf(out, "TB_ALIGN_%u", fold->alignment);
  }
  if (fold->broadcast) {
    out_separator(out, &first, "|");
    out_printf(out, "TB_BCAST_%s", fold->broadcast);
  }
  out_text(out, first ? "0},\n" : "},\n");
}

static bool less_by_opcode(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const Fold *)a)->reg->index < ((const Fold *)b)->reg->index;
}

static void run(Job *job) {
  static const char *const table_names[TABLE_COUNT] = {
      "Table2Addr", "Table0",          "Table1",          "Table2",          "Table3",
      "Table4",     "BroadcastTable1", "BroadcastTable2", "BroadcastTable3", "BroadcastTable4"};
  Folder folder = {.job = job,
                   .variant = x86_variant(job),
                   .aligned = x86_names(job, x86_aligned_parts),
                   .unaligned = x86_names(job, x86_unaligned_parts)};
  find_folds(&folder);
  for (unsigned table = 0; table < TABLE_COUNT; table++) {
    vec_sort_stable(job->arena, &folder.tables[table], less_by_opcode, NULL);
    out_printf(job->out, "static const X86FoldTableEntry %s[] = {\n", table_names[table]);
    vec_each (const Fold, fold, folder.tables[table])
      if (fold == &vec_last(folder.tables[table]) || fold[1].reg != fold->reg)
        emit_fold(job->out, fold);
    out_text(job->out, "};\n\n");
  }
}

const Generator x86_fold_tables_generator = {
    .name = "gen-x86-fold-tables",
    .help = "Generate X86 fold tables",
    .run = run,
    .options = x86_options,
    .verified = BETWEEN(18, 22),
};
