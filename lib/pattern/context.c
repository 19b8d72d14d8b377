#include "context.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

Work work_for(PatternContext *context, Arena *arena, Arena *scratch, const Record *record) {
  return (Work){.context = context,
                .store = context->store,
                .arena = arena,
                .scratch = scratch,
                .record = record};
}

void work_run(Work *work, void (*job)(Work *work), void *subject) {
  work->job = job;
  work->subject = subject;
  job(work);
}

static bool is_in_file(const SourceFile *file, Loc loc) {
  return file && loc - file->start < file->size;
}

bool pattern_is_stock(const PatternContext *context, const Record *record) {
  return is_in_file(context->stock_file, record_outermost_loc(record));
}

static void find_stock_file(PatternContext *context) {
  SourceFileVec files = sources_files(records_sources(context->target->records));
  vec_each (const SourceFile *, file, files) {
    if (text_equal(path_basename((*file)->path), "TargetSelectionDAG.td"))
      context->stock_file = *file;
  }
  // Scopes are numbered through all fragments, so none can be left out if a fork's take any.
  RecordList fragments = records_derived_unsorted(context->target->records, "PatFrags");
  vec_each (const Record *const, def, fragments) {
    if (pattern_is_stock(context, *def) &&
        record_optional_bool(*def, "PredicateCodeUsesOperands") == 1)
      context->stock_file = NULL;
  }
}

// A pointer is iPTR, or cPTR in the modes that have capabilities.
static const TypeSet *pointer_types(const PatternContext *context, const TypeDraft *legal) {
  const uint64_t *capabilities = context->store->families[FAMILY_CAPABILITY];
  if (!bitset_overlaps(context->store->legal, capabilities, TYPE_WORDS))
    return type_store_single(context->store, context->types->iptr);
  bool by_default = bitset_overlaps(legal->items[0].bits, capabilities, TYPE_WORDS);
  TypeDraft draft = {0};
  for (const TypeChoices *item = legal->items; item < legal->items + legal->count; item++) {
    bool has_capability = bitset_overlaps(item->bits, capabilities, TYPE_WORDS);
    if (item->mode != DEFAULT_MODE && has_capability == by_default)
      continue;
    uint64_t *bits = type_draft_mode(&draft, item->mode);
    bitset_add(bits, context->types->iptr);
    if (has_capability)
      bitset_add(bits, context->types->cptr);
  }
  return type_store_finish(context->store, &draft);
}

static void make_symbol(void *work) {
  symbol_of(work, ((Work *)work)->record);
}

static void finish_fragment(void *data) {
  Work *work = data;
  const PatternSymbol *symbol = symbol_of(work, work->record);
  if (symbol->kind == SYMBOL_FRAGMENT && !symbol->fragment->is_finished)
    fragment_finish(work, symbol->fragment);
}

// The checks of the defs that patterns are made from.
typedef struct Checker {
  PatternContext *context;
  Arena *arena, *scratch;
  uint32_t last_scope;
} Checker;

static bool check_def(Checker *checker, DiagList *list, const Record *record,
                      void (*check)(void *work)) {
  Work work = work_for(checker->context, checker->arena, checker->scratch, record);
  work.last_scope = checker->last_scope;
  bool is_good = diag_run(list, check, &work);
  checker->last_scope = work.last_scope;
  arena_reset(checker->scratch);
  return is_good;
}

static RecordVec own_defs(Checker *checker, const char *class_name) {
  RecordList all = records_derived_unsorted(checker->context->target->records, class_name);
  RecordVec own = {0};
  vec_each (const Record *const, record, all) {
    if (!pattern_is_stock(checker->context, *record))
      vec_push(checker->arena, &own, *record);
  }
  record_sort_by_name(own.items, own.count, true);
  return own;
}

static void check_own_defs(Checker *checker) {
  static const char *const kinds[] = {"SDNode", "SDNodeXForm", "ComplexPattern",
                                      "OperandWithDefaultOps"};
  DiagList list = {0};
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    RecordVec defs = own_defs(checker, kinds[i]);
    vec_each (const Record *, def, defs)
      check_def(checker, &list, *def, make_symbol);
  }
  RecordVec fragments = own_defs(checker, "PatFrags");
  for (int is_output = 0; is_output < 2; is_output++) {
    vec_each (const Record *, def, fragments) {
      if (record_derives(*def, checker->context->classes.OutPatFrag) == is_output)
        check_def(checker, &list, *def, finish_fragment);
    }
  }
  diag_adopt(&list);
}

// The intrinsics from outside LLVM's own folder of them.
static RecordVec own_intrinsics(Checker *checker) {
  const Records *records = checker->context->target->records;
  SourceFileVec files = sources_files(records_sources(records));
  RecordList all = records_derived_unsorted(records, "Intrinsic");
  RecordVec own = {0};
  const SourceFile *file = NULL;
  bool is_own = true;
  vec_each (const Record *const, record, all) {
    if (record + 16 < all.items + all.count) {
      __builtin_prefetch(record[16]);
      __builtin_prefetch(record[8]->locs);
    }
    Loc loc = record_outermost_loc(*record);
    if (!is_in_file(file, loc)) {
      for (uint32_t i = 0; i < files.count && !is_in_file(file, loc); i++)
        file = files.items[i];
      is_own = !is_in_file(file, loc) || !strstr(file->path, "llvm/IR/");
    }
    if (is_own)
      vec_push(checker->arena, &own, *record);
  }
  record_sort_by_name(own.items, own.count, true);
  return own;
}

static void check_own_intrinsics(Checker *checker) {
  PatternContext *context = checker->context;
  RecordVec defs = own_intrinsics(checker);
  Vec(Intrinsic *) sound = {0};
  DiagList list = {0};
  vec_each (const Record *, def, defs) {
    Work work = work_for(context, checker->arena, checker->scratch, *def);
    if (check_def(checker, &list, *def, make_symbol) && symbol_of(&work, *def)->intrinsic)
      vec_push(checker->arena, &sound, symbol_of(&work, *def)->intrinsic);
  }
  diag_adopt(&list);
  if (sound.count == defs.count && context->release->checks_intrinsic_names)
    intrinsics_check_names(checker->scratch, context->target->records, sound.items, sound.count);
}

// LLVM's own fragments take an integer type for granted. Without one, blame the register classes.
static void check_stock_fragments(Checker *checker) {
  const PatternContext *context = checker->context;
  RecordList fragments = records_derived(context->target->records, "PatFrags");
  vec_each (const Record *const, def, fragments) {
    DiagList list = {0};
    bool is_good = !pattern_is_stock(context, *def) || check_def(checker, &list, *def, make_symbol);
    diag_discard(&list);
    if (is_good)
      continue;
    record_error(context->register_classes->items[0].def,
                 "no register class holds a scalar integer type; add one such as i32 to the types "
                 "of '%s', or define another class",
                 context->register_classes->items[0].name);
    diag_note(record_loc(*def), "LLVM's own fragments need an integer type, as '%s' does",
              (*def)->name);
    diag_stop();
  }
}

PatternContext *pattern_context_create(Arena *arena, Target *target, uint32_t *last_scope) {
  PatternContext *context = arena_new(arena, PatternContext);
  context->target = target;
  context->release = target->release;
  context->types = target_value_types(target);
  context->modes = target_modes(target);
  context->register_classes = target_declared_classes(target);
  register_classes_check_types(target);
  context->instructions = target_instructions(target);
#define X(name) context->classes.name = records_class(target->records, #name);
  PATTERN_CLASSES(X)
#undef X
  context->null_frag = records_def(target->records, "null_frag");
  context->integer.kind = SYMBOL_INTEGER;
  context->unset.kind = SYMBOL_UNSET;
  shared_map_init(&context->symbols, arena);
  symbols_name_specials(arena, context);
  find_stock_file(context);

  TypeDraft legal = {0};
  vec_each (const ModeTypes *, type, context->register_classes->legal_types)
    type_draft_add(&legal, *type);
  TypeStore *store = context->store = type_store_create(arena, context->types, &legal);
  store->pointer_is_widest = context->release->pointer_is_widest;
  context->pointer = pointer_types(context, &legal);

  Checker checker = {context, arena, arena_create(arena), 0};
  if (!bitset_overlaps(store->legal, store->families[FAMILY_SCALAR_INTEGER], TYPE_WORDS))
    check_stock_fragments(&checker);
  check_own_intrinsics(&checker);
  check_own_defs(&checker);
  *last_scope = checker.last_scope;
  return context;
}
