// Works out what an assembly string expects after its mnemonic, and where each operand of the
// resulting MCInst comes from.
//
// With "$s = $d" in Constraints, "inc $s" has one word. It fills $d, the output that $s is tied to,
// and the source of $s is then a copy of that slot. An operand that no word names becomes 0.
#include "matcher.h"

#include "ctblgen/support/text.h"

// The conversion tables refer to words and slots with one byte, of which 255 is reserved.
enum { MOST_WORDS = 254 };

// One operand of the parsed line.
typedef struct Word {
  MatchClass *match;
  const char *name;         // The operand that it fills, or "" for fixed text.
  const char *written_name; // The same, before a tied operand is replaced by what it is tied to.
  int part;                 // Which slot of that operand, or WHOLE_OPERAND.
} Word;

typedef struct FormBuilder {
  AsmMatcher *matcher;
  Arena *scratch;
  const ParserVariant *variant;
  const Record *def;        // The instruction or alias.
  const Operands *operands; // Of the instruction.
  const Alias *alias;       // NULL for an instruction.
  Vec(Word) words;
  Vec(Source) sources;
} FormBuilder;

// The class of the register that a token names, or NULL.
static MatchClass *named_register(const FormBuilder *builder, const char *token) {
  const char *prefix = builder->variant->register_prefix, *text = token_text(token);
  if (*token != TOKEN_ISOLATED || !text_starts_with(text, prefix))
    return NULL;
  const Register *reg =
      register_by_asm_name(builder->matcher->job->target,
                           *prefix ? text + strlen(prefix) : text_lower(builder->scratch, text));
  return reg ? match_class_of_register(builder->matcher, reg) : NULL;
}

static void add_word(FormBuilder *builder, Word word) {
  vec_push(builder->scratch, &builder->words, word);
}

static void add_source(FormBuilder *builder, Source source) {
  vec_push(builder->scratch, &builder->sources, source);
}

static void add_word_source(FormBuilder *builder, int word, uint32_t slot_count) {
  add_source(builder, (Source){SOURCE_WORD, (uint16_t)slot_count, .word = word});
}

static void add_operand_words(FormBuilder *builder, const char *name) {
  const Operands *operands = builder->operands;
  const Operand *operand = &operands->items[operands_named(operands, name, builder->def)];
  if (operand->slot_count > 1 && operand_parses_by_part(operand->record)) {
    for (uint32_t i = 0; i < operand->slot_count; i++) {
      const Record *part = operands->slots[operand->first_slot + i].record;
      add_word(builder, (Word){match_class_of_operand(builder->matcher, part, builder->def),
                               operand->name, operand->name, (int)i});
    }
    return;
  }
  Word word = {match_class_of_operand(builder->matcher, operand->record, builder->def),
               operand->name, operand->name, WHOLE_OPERAND};
  // A tied operand fills the output that it is tied to, and is then copied from there.
  int slot = operand_copied_slot(operands, operand);
  if (slot >= 0) {
    const Operand *output = &operands->items[operands->slots[slot].operand];
    word.name = output->name;
    word.part = slot - (int)output->first_slot;
  }
  add_word(builder, word);
}

static void add_argument_word(FormBuilder *builder, const char *name) {
  Spelling spelling = {.word = name};
  vec_each (AliasArgument, argument, builder->alias->arguments) {
    if (argument->kind == ARGUMENT_NAMED && text_equal(argument->name, name)) {
      add_word(builder,
               (Word){match_class_of_operand(builder->matcher, argument->record, builder->def),
                      argument->name, argument->name, argument->part});
      return;
    }
  }
  vec_each (AliasArgument, argument, builder->alias->arguments)
    if (*argument->name)
      spelling_offer(&spelling, argument->name);
  record_fatal(builder->def, "the alias \"%s\" uses $%s, which is not in its result%s",
               builder->alias->asm_string, name, spelling_hint(builder->scratch, &spelling));
}

static void add_words(FormBuilder *builder, const char *token, MatchClass *match) {
  const char *text = token_text(token);
  if (!match && (text[0] != '$' || is_digit(text[1])))
    match = match_class_of_token(builder->matcher, text);
  if (match) {
    add_word(builder, (Word){match, "", "", WHOLE_OPERAND});
    return;
  }
  const char *name = text + 1;
  if (*name == '{')
    name = text_copy(builder->scratch, name + 1, MAX(strlen(name), 2) - 2);
  if (builder->alias)
    add_argument_word(builder, name);
  else
    add_operand_words(builder, name);
}

static void check_length(const FormBuilder *builder, uint32_t count) {
  if (count > MOST_WORDS)
    record_fatal(builder->def,
                 "'%s' has more than the %d tokens or operands that the assembler takes",
                 builder->def->name, MOST_WORDS);
}

// Returns false, having added no word, at an operand that is named twice unless `allows_repeats`.
static bool read_words(FormBuilder *builder, Tokens tokens, bool allows_repeats) {
  const char *list[MOST_WORDS];
  MatchClass *registers[MOST_WORDS];
  uint32_t count = 0;
  check_length(builder, builder->operands->slot_count);
  for (const char *token = tokens.begin; token < tokens.end; token = token_next(token), count++) {
    check_length(builder, count + 1);
    list[count] = token;
    // A register gets its class even if the form is left out.
    registers[count] = named_register(builder, token);
  }
  for (uint32_t i = 0; i < count && !allows_repeats; i++)
    if (token_repeats_operand(tokens, list[i]))
      return false;
  vec_reserve(builder->scratch, &builder->words, count);
  vec_reserve(builder->scratch, &builder->sources, builder->operands->count);
  for (uint32_t i = 0; i < count; i++)
    add_words(builder, list[i], registers[i]);
  check_length(builder, builder->words.count);
  return true;
}

enum { NO_WORD = -1, ANY_PART = -2 };

// The first word after `after` that fills a part of the named operand, or NO_WORD.
static int find_word(const FormBuilder *builder, const char *name, int part, int after) {
  for (int i = after + 1; i < (int)builder->words.count; i++) {
    const Word *word = &builder->words.items[i];
    if (text_equal(word->name, name) && (part == ANY_PART || word->part == part))
      return i;
  }
  return NO_WORD;
}

// The source that a tie copies. As in llvm-tblgen, the slot's number serves as the source's.
static Source tied_source(const FormBuilder *builder, int slot) {
  return (uint32_t)slot < builder->sources.count ? builder->sources.items[slot]
                                                 : (Source){SOURCE_NUMBER};
}

static void add_operand_sources(FormBuilder *builder, const Operand *operand) {
  int slot = operand_copied_slot(builder->operands, operand);
  if (slot >= 0) {
    Source tie = {SOURCE_TIED, .slot = slot}, output = tied_source(builder, slot);
    for (uint32_t i = builder->words.count; i-- > 0 && output.kind == SOURCE_WORD;)
      if (builder->words.items[i].written_name == operand->name)
        tie = (Source){SOURCE_TIED, .same_words = {(int16_t)output.word, (int16_t)i}, .slot = slot};
    add_source(builder, tie);
    return;
  }
  int word = find_word(builder, operand->name, ANY_PART, NO_WORD);
  if (word == NO_WORD) {
    add_source(builder, (Source){SOURCE_NUMBER, .number = 0});
  } else if (builder->words.items[word].part == WHOLE_OPERAND) {
    add_word_source(builder, word, operand->slot_count);
  } else {
    if ((uint32_t)word + operand->slot_count > builder->words.count)
      record_fatal(builder->def, "the assembly string of '%s' fills only a part of $%s",
                   builder->def->name, operand->name);
    for (uint32_t i = 0; i < operand->slot_count; i++)
      add_word_source(builder, word + (int)i, 1);
  }
}

// The one Form with the words and sources so far.
static Form *share_form(const FormBuilder *builder, Form *shortened) {
  AsmMatcher *matcher = builder->matcher;
  Out key = {.arena = builder->scratch};
  uint64_t header[] = {map_key(shortened), builder->words.count};
  out_bytes(&key, header, sizeof header);
  vec_each (Word, word, builder->words)
    out_bytes(&key, (const void *)&word->match, sizeof(MatchClass *));
  out_bytes(&key, builder->sources.items, builder->sources.count * sizeof(Source));
  TableEntry *entry = table_insert(matcher->arena, &matcher->forms, key.data, key.length, NULL);
  if (!entry->value.pointer) {
    MatchClass **words = (MatchClass **)(entry->key + sizeof header);
    Form form = {{words, builder->words.count},
                 {(Source *)(words + builder->words.count), builder->sources.count},
                 shortened};
    entry->value.pointer = arena_copy(matcher->arena, &form, sizeof form);
  }
  return entry->value.pointer;
}

// The name on one side of a TwoOperandAliasConstraint, or NULL if it lacks its dollar sign.
static const char *constrained_name(const FormBuilder *builder, const char *side, bool is_first) {
  if (builder->matcher->job->release->two_operand_names_are_trimmed) {
    side = text_trim(builder->scratch, side);
    return *side == '$' ? side + 1 : NULL;
  }
  const char *dollar = strchr(side, '$');
  if (!dollar)
    return NULL;
  size_t length = strlen(dollar + 1), blank = length;
  while (blank && !is_space(dollar[blank]))
    blank--;
  return text_copy(builder->scratch, dollar + 1, is_first && blank ? blank - 1 : length);
}

static int constrained_word(const FormBuilder *builder, const char *side, bool is_first) {
  const char *name = constrained_name(builder, side, is_first);
  int word = name ? find_word(builder, name, ANY_PART, NO_WORD) : NO_WORD;
  if (word == NO_WORD)
    record_fatal(
        builder->def,
        "'%s%s' in the TwoOperandAliasConstraint of '%s' is not the $name of an operand in "
        "its assembly string",
        name ? "$" : "", name ? name : side, builder->def->name);
  return word;
}

// The form in which one word stands for two.
static Form *shorten(const FormBuilder *builder, const char *constraint) {
  const Record *def = builder->def;
  TextVec sides = text_split(builder->scratch, constraint, '=');
  if (sides.count != 2)
    record_fatal(def,
                 "the TwoOperandAliasConstraint of '%s' must have the form \"$dropped = $kept\"",
                 def->name);
  int dropped = constrained_word(builder, sides.items[0], true);
  int kept = constrained_word(builder, sides.items[1], false);
  if (dropped == kept && dropped + 1 == (int)builder->words.count)
    record_fatal(def, "the TwoOperandAliasConstraint of '%s' names its last operand twice",
                 def->name);
  if (dropped == kept)
    record_warning("two-operand-alias", def,
                   "the TwoOperandAliasConstraint of '%s' names one operand twice, so the short "
                   "form takes it from the word after it",
                   def->name);

  FormBuilder shorter = {builder->matcher, builder->scratch};
  vec_append(builder->scratch, &shorter.words, builder->words.items, builder->words.count);
  vec_append(builder->scratch, &shorter.sources, builder->sources.items, builder->sources.count);
  vec_remove(&shorter.words, dropped);
  vec_each (Source, source, shorter.sources) {
    if (source->kind != SOURCE_WORD)
      continue;
    if (source->word == dropped)
      source->word = kept;
    source->word -= source->word > dropped;
  }
  return share_form(&shorter, NULL);
}

Form *match_form_of_instruction(AsmMatcher *matcher, Arena *scratch, const ParserVariant *variant,
                                Tokens tokens, const Instruction *instruction, bool has_converter,
                                const char *constraint) {
  const Operands *operands = instruction->operands;
  uint64_t context[] = {map_key(variant), map_key(constraint),
                        (uint64_t)operands->id << 1 | has_converter};
  size_t length = (size_t)(tokens.end - tokens.begin);
  char *key = arena_raw(scratch, sizeof context + length);
  memcpy(key, context, sizeof context);
  memcpy(key + sizeof context, tokens.begin, length);
  TableEntry *entry =
      table_insert(matcher->arena, &matcher->readings, key, sizeof context + length, NULL);
  FormBuilder builder = {matcher, scratch, variant, instruction->record, operands};
  if (!entry->value.pointer && read_words(&builder, tokens, has_converter)) {
    for (uint32_t i = 0; i < operands->count; i++)
      add_operand_sources(&builder, &operands->items[i]);
    entry->value.pointer = share_form(&builder, *constraint ? shorten(&builder, constraint) : NULL);
  }
  return entry->value.pointer;
}

// For a name in an alias, the last of its words that is rendered or checked against a tie.
typedef struct Use {
  const char *name;
  int word;
} Use;

typedef Vec(Use) Uses;

static Use *find_use(const FormBuilder *builder, Uses *uses, int word) {
  const char *name = builder->words.items[word].name;
  vec_each (Use, use, *uses)
    if (text_equal(use->name, name))
      return use;
  vec_push(builder->scratch, uses, (Use){name, word});
  return &vec_last(*uses);
}

// `argument` is the alias's own for the tied operand, or NULL if it leaves the operand out.
static void add_alias_tie(FormBuilder *builder, Uses *uses, int slot,
                          const AliasArgument *argument) {
  Source tie = {SOURCE_TIED, .slot = slot}, output = tied_source(builder, slot);
  if (output.kind == SOURCE_WORD) {
    Use *use = find_use(builder, uses, (int)output.word);
    int repeat = find_word(builder, use->name, ANY_PART, use->word);
    // A matcher that reports near misses does not check ties, so a repeat stays unaccounted for.
    if (!builder->matcher->near_misses)
      use->word = repeat;
    tie.same_words[0] = (int16_t)output.word;
    tie.same_words[1] = (int16_t)(repeat == NO_WORD ? output.word : repeat);
  }
  if (argument) {
    int word = find_word(builder, argument->name, argument->part, NO_WORD);
    // No word stands for an output that the alias fixes, so there is none to compare with.
    tie.same_words[0] = (int16_t)(output.reg ? word : output.word);
    tie.same_words[1] = (int16_t)word;
    tie.slot = -1;
  }
  add_source(builder, tie);
}

static void add_argument_source(FormBuilder *builder, Uses *uses, const AliasArgument *argument) {
  if (argument->kind != ARGUMENT_NAMED) {
    SourceKind kind = argument->kind == ARGUMENT_IMMEDIATE ? SOURCE_NUMBER : SOURCE_REGISTER;
    add_source(builder, (Source){kind, .number = argument->number, .reg = argument->record});
    return;
  }
  const Operand *operand = &builder->operands->items[argument->operand];
  int word = find_word(builder, argument->name, argument->part, NO_WORD);
  if (word == NO_WORD)
    record_fatal(builder->def, "the alias \"%s\" does not mention $%s, which gives $%s of '%s'",
                 builder->alias->asm_string, argument->name, operand->name,
                 builder->alias->instruction->name);
  find_use(builder, uses, word);
  add_word_source(builder, word, argument->part == WHOLE_OPERAND ? operand->slot_count : 1);
}

Form *match_form_of_alias(AsmMatcher *matcher, Arena *scratch, const ParserVariant *variant,
                          Tokens tokens, const Alias *alias) {
  const Operands *operands = alias->instruction->operands;
  FormBuilder builder = {matcher, scratch, variant, alias->record, operands, alias};
  read_words(&builder, tokens, true);

  Uses uses = {0};
  const AliasArgument *arguments = alias->arguments.items;
  for (uint32_t i = 0, next = 0; i < operands->count; i++) {
    const Operand *operand = &operands->items[i];
    int slot = operand_copied_slot(operands, operand);
    if (slot >= 0)
      add_alias_tie(&builder, &uses, slot,
                    operand_is_implied(operands, operand) ? NULL : &arguments[next]);
    while (next < alias->arguments.count && arguments[next].operand == i)
      add_argument_source(&builder, &uses, &arguments[next++]);
  }
  vec_each (Use, use, uses)
    if (use->word != NO_WORD && find_word(&builder, use->name, ANY_PART, use->word) != NO_WORD)
      record_fatal(alias->record, "the alias \"%s\" can never match: it repeats $%s, and %s",
                   alias->asm_string, use->name,
                   matcher->near_misses ? "a parser with ReportMultipleNearMisses checks no ties"
                                        : "no tied operand checks the repeat");
  return share_form(&builder, NULL);
}
