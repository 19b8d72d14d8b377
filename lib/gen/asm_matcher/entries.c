// Collects the rows of the match tables from instructions and aliases, by mnemonic.
#include "matcher.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/field_reader.h"

// The fields that are read from every instruction or alias.
enum { VARIANT_NAME, CONSTRAINT, CONVERTER, PREDICATES, DEPRECATING_FEATURE, DEPRECATING_CODE };
static const char *const field_names[] = {
    [VARIANT_NAME] = "AsmVariantName",
    [CONSTRAINT] = "TwoOperandAliasConstraint",
    [CONVERTER] = "AsmMatchConverter",
    [PREDICATES] = "Predicates",
    [DEPRECATING_FEATURE] = "DeprecatedFeatureMask",
    [DEPRECATING_CODE] = "ComplexDeprecationPredicate",
};

// How many instructions ahead the loop over them asks for memory.
enum { PREFETCH_DISTANCE = 4 };

typedef struct Collector {
  AsmMatcher *matcher;
  Arena *scratch;     // Is reset for each def.
  const char *prefix; // What the name of an instruction must start with.
  bool prefers_smaller;
  Table spellings;     // From a mnemonic as written to its key.
  Table keys;          // From a mnemonic in lower case to its key.
  EntryVec *written;   // By variant.
  EntryVec *shortened; // By variant, those that TwoOperandAliasConstraint makes.
  const Record *def;   // The instruction or alias being read.
  FieldReader fields;  // Of `def`.
  bool is_past_syntax; // Its string has been split, and its operands are being looked up.
  DiagList later;      // What is reported after all the mistakes of syntax.
} Collector;

static void set_mnemonic(Collector *collector, Entry *entry, const char *text) {
  Arena *arena = collector->matcher->arena;
  if (strlen(text) > UINT8_MAX)
    record_fatal(entry->def, "the mnemonic of '%s' is longer than 255 characters",
                 entry->def->name);
  TableEntry *spelling = table_insert_text(arena, &collector->spellings, text, NULL);
  if (!spelling->value.pointer) {
    TableEntry *lower =
        table_insert_text(arena, &collector->keys, text_lower(collector->scratch, text), NULL);
    if (!lower->value.pointer)
      lower->value.pointer = arena_copy(arena, &(MnemonicKey){lower->key}, sizeof(MnemonicKey));
    spelling->value = lower->value;
  }
  entry->mnemonic = spelling->key;
  entry->key = spelling->value.pointer;
}

static _Noreturn void reject(const Entry *entry, const char *text, const char *problem) {
  if (entry->def != entry->instruction->record)
    record_fatal(entry->def, "the alias \"%s\" %s", text, problem);
  record_fatal(
      entry->def,
      "the assembly string \"%s\" of '%s' %s; set isCodeGenOnly if it is not for the assembler",
      text, entry->def->name, problem);
}

// An instruction that repeats an operand is left out, whatever follows the repeat.
static void check_modifiers(const Entry *entry, Tokens tokens) {
  bool may_repeat = *entry->custom_converter || entry->def != entry->instruction->record;
  for (const char *token = tokens.begin; token < tokens.end; token = token_next(token)) {
    const char *text = token_text(token);
    if (*text == '$' && strchr(text, ':'))
      record_fatal(entry->def,
                   "the assembler cannot match the modifier in \"%s\"; give the operand a class of "
                   "its own, or set isCodeGenOnly in '%s'",
                   text, entry->def->name);
    if (!may_repeat && token_repeats_operand(tokens, token))
      return;
  }
}

// Sets the entry's mnemonic, and returns the tokens that its form is made from.
static Tokens read_tokens(Collector *collector, const ParserVariant *variant,
                          const char *asm_string, Entry *entry) {
  Arena *scratch = collector->scratch;
  const char *text = asm_string_variant(scratch, asm_string, (uint32_t)variant->number, entry->def);
  Tokens tokens = tokens_split(scratch, variant, text, entry->def);
  if (tokens.begin == tokens.end)
    reject(entry, asm_string, "is blank");
  if (strchr(text, '\n'))
    reject(entry, text_split(scratch, text, '\n').items[0], "goes on to a second line");
  if (*variant->comment_start && strstr(text, variant->comment_start))
    reject(entry, text,
           text_format(scratch, "has '%s', which starts a comment", variant->comment_start));

  const char *first = token_text(tokens.begin);
  set_mnemonic(collector, entry, *first == '$' ? "" : first);
  if (collector->matcher->mnemonic_first) {
    if (*first == '$')
      reject(entry, text, "starts with an operand, but the parser has HasMnemonicFirst");
    tokens.begin = token_next(tokens.begin);
  }
  if (strchr(text, ':'))
    check_modifiers(entry, tokens);
  return tokens;
}

static bool is_deprecated(const FieldReader *fields) {
  const Value *reason = field_find(fields, DEPRECATING_FEATURE);
  if (!reason)
    reason = field_find(fields, DEPRECATING_CODE);
  return reason && (!value_text(reason) || *value_text(reason));
}

static void add_entry(Collector *collector, EntryVec *list, Entry *entry) {
  AsmMatcher *matcher = collector->matcher;
  if (!entry->requirement) {
    const Record *result = entry->instruction->record;
    entry->requirement = asm_predicates_require(matcher->predicates, entry->def);
    entry->size = collector->prefers_smaller ? (uint32_t)record_int(result, "Size") : 0;
    entry->position = result->id;
    entry->keeps_position =
        (entry->def == result || matcher->job->release->aliases_keep_position) &&
        record_bool(result, "HasPositionOrder");
    matcher->has_deprecation = matcher->has_deprecation || is_deprecated(&collector->fields);
  }
  matcher->most_words = MAX(matcher->most_words, entry->form->words.count);
  entry->key->entry_count++;
  vec_push(matcher->arena, list, arena_copy(matcher->arena, entry, sizeof *entry));
}

// Adds an instruction, or an alias of it, to each variant that it belongs to.
static void add_entries(Collector *collector, const Instruction *instruction, const Alias *alias) {
  AsmMatcher *matcher = collector->matcher;
  if (*collector->prefix && !text_starts_with(instruction->name, collector->prefix))
    return;
  const Record *def = collector->def;
  FieldReader *fields = &collector->fields;
  field_reader_seek(fields, def);
  const char *variant_name = field_text(fields, VARIANT_NAME);
  const char *constraint = alias ? "" : field_text(fields, CONSTRAINT);
  Entry entry = {.def = def, .instruction = instruction, .custom_converter = ""};
  if (!alias)
    entry.custom_converter = field_text(fields, CONVERTER);
  else if (record_bool(def, "UseInstAsmMatchConverter"))
    entry.custom_converter = record_text(instruction->record, field_names[CONVERTER]);

  for (uint32_t i = 0; i < matcher->variants.count; i++) {
    const ParserVariant *variant = &matcher->variants.items[i];
    if (*variant_name && variant_name != variant->name)
      continue;
    collector->is_past_syntax = false;
    Tokens tokens = read_tokens(collector, variant,
                                alias ? alias->asm_string : instruction->asm_string, &entry);
    collector->is_past_syntax = true;
    entry.variant = variant->number;
    entry.form = alias
                     ? match_form_of_alias(matcher, collector->scratch, variant, tokens, alias)
                     : match_form_of_instruction(matcher, collector->scratch, variant, tokens,
                                                 instruction, *entry.custom_converter, constraint);
    if (!entry.form)
      continue;
    add_entry(collector, &collector->written[i], &entry);
    if (entry.form->shortened) {
      entry.form = entry.form->shortened;
      add_entry(collector, &collector->shortened[i], &entry);
    }
  }
}

static void read_def(void *context) {
  Collector *collector = context;
  AsmMatcher *matcher = collector->matcher;
  arena_reset(collector->scratch);
  const Instruction *instruction = instruction_find(matcher->instructions, collector->def);
  const Alias *alias =
      instruction ? NULL : alias_read(collector->scratch, matcher->job->target, collector->def);
  add_entries(collector, alias ? alias->instruction : instruction, alias);
}

static void adopt(void *list) {
  diag_adopt(list);
}

// llvm-tblgen checks the syntax of every string before it looks up any operand. Reporting in that
// order keeps its first error within the limit on errors.
static void collect_def(Collector *collector) {
  DiagList found = {0};
  collector->is_past_syntax = false;
  diag_run(&found, read_def, collector);
  if (found.first && collector->is_past_syntax)
    diag_run(&collector->later, adopt, &found);
  else if (found.first)
    diag_adopt(&found);
}

static bool key_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp((*(const MnemonicKey *const *)a)->lower, (*(const MnemonicKey *const *)b)->lower) <
         0;
}

static void place_entries(AsmMatcher *matcher, EntryVec list, uint32_t *arrival) {
  vec_each (Entry *, entry, list) {
    MnemonicKey *key = (*entry)->key;
    (*entry)->arrival = (*arrival)++;
    matcher->entries.items[key->first_entry + key->placed_count++] = *entry;
  }
}

// Lists the entries by mnemonic, and otherwise in the order that breaks the last ties.
static void distribute(const Collector *collector) {
  AsmMatcher *matcher = collector->matcher;
  Vec(MnemonicKey *) keys = {0};
  vec_each (TableEntry, key, collector->keys.entries)
    vec_push(matcher->arena, &keys, key->value.pointer);
  vec_sort_stable(matcher->arena, &keys, key_less, NULL);
  uint32_t count = 0;
  vec_each (MnemonicKey *, key, keys) {
    (*key)->first_entry = count;
    count += (*key)->entry_count;
  }
  vec_reserve(matcher->arena, &matcher->entries, count);
  matcher->entries.count = count;
  uint32_t arrival = 0;
  for (uint32_t i = 0; i < matcher->variants.count; i++)
    place_entries(matcher, collector->written[i], &arrival);
  for (uint32_t i = 0; i < matcher->variants.count; i++)
    place_entries(matcher, collector->shortened[i], &arrival);
}

// Most of the time would go in waiting for the records of the instructions that come next.
static void prefetch_after(Collector *collector, uint32_t index) {
  const Instructions *all = collector->matcher->instructions;
  if (index + 2 * PREFETCH_DISTANCE >= all->count)
    return;
  __builtin_prefetch(all->items[index + 2 * PREFETCH_DISTANCE].record);
  const Instruction *next = &all->items[index + PREFETCH_DISTANCE];
  __builtin_prefetch(next->asm_string);
  __builtin_prefetch(next->operands);
  field_reader_seek(&collector->fields, next->record);
  for (uint32_t i = 0; i < COUNT_OF(field_names); i++)
    if (collector->fields.slots[i] != UINT32_MAX)
      __builtin_prefetch((const void *)&next->record->fields[collector->fields.slots[i]]);
}

void matcher_collect_entries(AsmMatcher *matcher) {
  Collector collector = {matcher, arena_create(matcher->arena),
                         job_text(matcher->job, "match-prefix"),
                         matcher->job->release->matcher_may_prefer_smaller &&
                             record_bool(matcher->parser, "PreferSmallerInstructions")};
  collector.fields = field_reader_create(matcher->arena, matcher->job->records, field_names,
                                         COUNT_OF(field_names));
  collector.written = arena_array(matcher->arena, EntryVec, matcher->variants.count);
  collector.shortened = arena_array(matcher->arena, EntryVec, matcher->variants.count);
  for (uint32_t i = 0; i < matcher->instructions->count; i++) {
    const Instruction *instruction = &matcher->instructions->items[i];
    collector.def = instruction->record;
    if (instruction_has(instruction, CODEGEN_ONLY))
      continue;
    prefetch_after(&collector, i);
    collect_def(&collector);
  }
  RecordList aliases = records_derived(matcher->job->records, "InstAlias");
  for (uint32_t i = 0; i < aliases.count; i++) {
    collector.def = aliases.items[i];
    collect_def(&collector);
  }
  diag_adopt(&collector.later);
  distribute(&collector);
}
