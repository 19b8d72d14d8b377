// Reads a GICombineRule, and checks what can be checked before it is turned into steps.
#include "mir.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// Each variant is a rule of the match table. This bounds them where MaxPermutations does not.
enum { MAX_VARIANTS = 1 << 16 };

// Where match data are members of the combiner's class, all rules share them: a rule's second
// variable of a type is the second member of that type.
static const char *member_for(MirReader *reader, const MirRule *rule, const char *type) {
  uint32_t earlier = 0;
  vec_each (const MatchData, data, rule->data)
    earlier += text_equal(data->type, type);
  MapValue *entry = &table_insert_text(reader->arena, &reader->members, type, NULL)->value;
  if (!entry->pointer)
    entry->pointer = arena_new(reader->arena, TextVec);
  TextVec *members = entry->pointer;
  if (earlier == members->count)
    vec_push(reader->arena, members,
             text_format(reader->arena, "MDInfo%u", reader->member_count++));
  return members->items[earlier];
}

static void add_match_data(MirReader *reader, MirRule *rule, const char *symbol, const char *type) {
  MatchData data = {symbol, type};
  if (reader->job->release->combiner_fuses_code) {
    data.variable = text_format(reader->arena, "GIMatchData_%s", symbol);
  } else {
    data.type = text_trim(reader->arena, type);
    data.variable = member_for(reader, rule, data.type);
  }
  vec_push(reader->arena, &rule->data, data);
}

static void read_defs(MirReader *reader, MirRule *rule) {
  const Dag *defs = record_dag(rule->record, "Defs");
  if (!text_equal(mir_operator(defs), "defs"))
    record_fatal(rule->record, "'%s' must begin with (defs ...)", rule->name);
  uint32_t roots = 0;
  vec_each (const DagArg, arg, *defs) {
    const Record *def = value_record(arg->value);
    const char *name = arg->name ? arg->name : "";
    if (def && text_equal(def->name, "root")) {
      rule->root_name = name;
      roots++;
    } else if (record_is(def, "GIDefMatchData")) {
      add_match_data(reader, rule, name, record_text(def, "Type"));
    } else {
      record_fatal(rule->record, "'%s' in the defs of '%s' is neither root nor a GIDefMatchData",
                   value_to_text(reader->arena, arg->value), rule->name);
    }
  }
  if (roots != 1)
    record_fatal(rule->record, "'%s' needs exactly one root in its defs, but has %u", rule->name,
                 roots);
}

static void add_pattern(Arena *arena, MirRule *rule, MirList *list, MirPattern *pattern) {
  bool is_apply = list == &rule->apply;
  if (mir_find_pattern(list, pattern->name))
    record_fatal(rule->record, "'%s' %s two patterns named '$%s'", rule->name,
                 is_apply ? "applies" : "matches", pattern->name);
  MirKind kind = pattern->kind;
  if (is_apply ? kind == MIR_ANY_OPCODE || kind == MIR_FRAGMENT
               : kind == MIR_REPLACE_REG || kind == MIR_ERASE_ROOT)
    record_fatal(rule->record, "'%s' in '%s' can only be %s",
                 pattern->head ? pattern->head : "wip_match_opcode", rule->name,
                 is_apply ? "matched, not applied" : "applied, not matched");
  mir_append(arena, list, pattern);
}

// C++ goes to `code_list`, and the other patterns to `list`.
static void read_list(MirReader *reader, MirRule *rule, const Dag *dag, const char *keyword,
                      MirList *list, MirList *code_list) {
  mir_expect_list(rule->record, dag, keyword);
  const char *prefix = text_format(reader->arena, "%s_%s", rule->name, keyword);
  for (uint32_t i = 0; i < dag->count; i++) {
    MirPattern *pattern = mir_read_pattern(reader, rule, rule->record, dag, i, prefix);
    add_pattern(reader->arena, rule, pattern->kind == MIR_CODE ? code_list : list, pattern);
  }
}

static void read_actions(MirReader *reader, MirRule *rule) {
  const Record *def = rule->record;
  bool may_combine = reader->job->release->combiner_combine_action;
  const Dag *first = record_dag(def, may_combine ? "Action0" : "Match");
  const Dag *second = record_dag(def, may_combine ? "Action1" : "Apply");
  if (may_combine && text_equal(mir_operator(second), "empty_action")) {
    read_list(reader, rule, first, "combine", &rule->match, &rule->apply);
    if (!rule->match.patterns.count || !rule->apply.patterns.count)
      record_fatal(def, "the (combine ...) of '%s' needs both a pattern and C++", rule->name);
    return;
  }
  if (may_combine && !text_equal(mir_operator(second), "apply"))
    mir_expect_list(def, second, "apply");
  read_list(reader, rule, first, "match", &rule->match, &rule->match);
  read_list(reader, rule, second, "apply", &rule->apply, &rule->apply);
}

static uint32_t count_of_kind(const MirList *list, MirKind kind) {
  uint32_t count = 0;
  vec_each (MirPattern *const, pattern, list->patterns)
    count += (*pattern)->kind == kind;
  return count;
}

// The root's name is that of a pattern, or of an operand that the pattern defines.
static void find_root(Arena *arena, MirRule *rule) {
  const char *name = rule->root_name;
  rule->root = mir_find_pattern(&rule->match, name);
  if (!rule->root)
    rule->root = mir_definition(&rule->match, name);
  if (rule->root && rule->root->kind == MIR_CODE)
    record_fatal(rule->record, "the root '$%s' of '%s' is C++, but must be an instruction", name,
                 rule->name);
  if (rule->root)
    return;
  if (mir_mentions(&rule->match, name))
    record_fatal(rule->record, "the root '$%s' of '%s' is used, but no matched pattern defines it",
                 name, rule->name);
  Spelling spelling = {.word = name};
  vec_each (const TableEntry, operand, rule->match.operands.entries)
    spelling_offer(&spelling, operand->key);
  vec_each (MirPattern *const, pattern, rule->match.patterns)
    spelling_offer(&spelling, (*pattern)->name);
  record_fatal(rule->record, "'%s' matches no pattern or operand named like its root '$%s'%s",
               rule->name, name, spelling_hint(arena, &spelling));
}

static bool is_apply_root(const MirRule *rule, const MirPattern *pattern) {
  vec_each (const MirPattern *const, root, rule->apply_roots)
    if (*root == pattern)
      return true;
  return false;
}

// The root is erased, so its results must be defined again. One without results is replaced by the
// pattern of its own name.
static void find_apply_roots(Arena *arena, MirRule *rule) {
  const MirPattern *root = rule->root, *namesake = mir_find_pattern(&rule->apply, rule->root_name);
  if (!root->def_count) {
    if (!namesake || !namesake->head)
      record_fatal(rule->record,
                   "the root of '%s' has no results, so the instruction that replaces it must be "
                   "named '$%s' too",
                   rule->name, rule->root_name);
    vec_push(arena, &rule->apply_roots, namesake);
    return;
  }
  for (uint32_t i = 0; i < root->def_count; i++) {
    if (root->fragment && i != root->fragment->root)
      continue;
    const char *name = root->operands.items[i].name;
    const MirPattern *definition = mir_definition(&rule->apply, name);
    if (!definition)
      record_fatal(rule->record, "'%s' erases its root, so it must define '$%s' again", rule->name,
                   name);
    if (!is_apply_root(rule, definition))
      vec_push(arena, &rule->apply_roots, definition);
  }
  if (namesake && !is_apply_root(rule, namesake))
    record_fatal(rule->record,
                 "'%s' applies a pattern named like its root '$%s', but that defines none of the "
                 "root's results",
                 rule->name, rule->root_name);
}

static void check_variadic(const MirRule *rule, const MirPattern *pattern, bool is_matched) {
  vec_each (const MirOperand, operand, pattern->operands) {
    if (!operand->type || operand->type->kind != MIR_VARIADIC)
      continue;
    const char *flaw = operand->is_def             ? "it is an output"
                       : !mir_is_variadic(pattern) ? "that is not variadic"
                       : is_matched && operand != &vec_last(pattern->operands)
                           ? "it is not the last"
                           : NULL;
    if (flaw)
      record_fatal(rule->record, "'$%s' of '%s' cannot be a GIVariadic: %s", operand->name,
                   pattern->head, flaw);
  }
}

static void check_match(const MirRule *rule) {
  vec_each (MirPattern *const, each, rule->match.patterns) {
    const MirPattern *pattern = *each;
    if (pattern->kind == MIR_CODE && !strstr(pattern->code, "return "))
      record_warning("match-without-return", rule->record,
                     "the C++ that '%s' matches has no return statement", rule->name);
    check_variadic(rule, pattern, true);
    if (pattern->copied_flags.count)
      record_fatal(rule->record, "a matched '%s' cannot take its MIFlags from '$%s'", pattern->head,
                   pattern->copied_flags.items[0]);
  }
  if (count_of_kind(&rule->match, MIR_ANY_OPCODE) > 1)
    record_fatal(rule->record, "'%s' has more than one wip_match_opcode", rule->name);
}

static void check_applied(const MirRule *rule, const MirPattern *pattern) {
  const Record *def = rule->record;
  check_variadic(rule, pattern, false);
  vec_each (const char *const, name, pattern->copied_flags) {
    const MirPattern *source = mir_find_pattern(&rule->match, *name);
    if (!source || !source->instruction)
      record_fatal(def, "'%s' copies MIFlags from '$%s', which is not a matched instruction",
                   pattern->head, *name);
  }
  if (pattern->kind == MIR_ERASE_ROOT && rule->apply.patterns.count > 1)
    record_fatal(def, "'%s' applies GIEraseRoot, so it can apply nothing else", rule->name);
  if (pattern->kind == MIR_ERASE_ROOT && (!rule->root->instruction || rule->root->def_count))
    record_fatal(def,
                 "GIEraseRoot needs a root that is an instruction without results, unlike '%s'",
                 rule->root->head);
  if (pattern->kind == MIR_REPLACE_REG &&
      mir_definition(&rule->match, pattern->operands.items[0].name) != rule->root)
    record_fatal(def, "GIReplaceReg can replace only a result of the root, which '$%s' is not",
                 pattern->operands.items[0].name);
}

static void check_apply(const Release *release, const MirRule *rule) {
  if (release->combiner_fuses_code && count_of_kind(&rule->apply, MIR_CODE))
    record_fatal(rule->record, "'%s' must apply either C++ or other patterns, not both",
                 rule->name);
  if (release->combiner_fuses_code && rule->data.count)
    record_fatal(rule->record, "'%s' has the match data '$%s', so it must apply C++", rule->name,
                 rule->data.items[0].symbol);
  if (count_of_kind(&rule->match, MIR_ANY_OPCODE))
    record_fatal(rule->record, "'%s' uses wip_match_opcode, so it can apply only C++", rule->name);
  vec_each (MirPattern *const, pattern, rule->apply.patterns)
    check_applied(rule, *pattern);
}

static void count_variants(MirRule *rule) {
  uint64_t count = 1;
  vec_each (MirPattern *const, pattern, rule->match.patterns) {
    const MirFragment *fragment = (*pattern)->fragment;
    if (fragment && !fragment->alternatives.count)
      record_fatal(fragment->record, "'%s' has no alternatives", fragment->record->name);
    count = MIN(count * (fragment ? fragment->alternatives.count : 1), UINT32_MAX);
  }
  int64_t allowed = record_int(rule->record, "MaxPermutations");
  if (allowed > 0 && count > (uint64_t)allowed)
    record_fatal(rule->record,
                 "the fragments of '%s' combine in %u ways, but its MaxPermutations is %lld",
                 rule->name, (unsigned)count, (long long)allowed);
  if (count > MAX_VARIANTS)
    record_fatal(rule->record, "the fragments of '%s' combine in more than %d ways", rule->name,
                 MAX_VARIANTS);
  rule->variant_count = (uint32_t)count;
}

void mir_read_rule(MirReader *reader, MirRule *rule) {
  read_defs(reader, rule);
  read_actions(reader, rule);
  mir_index_operands(reader->arena, rule->record, &rule->match);
  mir_index_operands(reader->arena, rule->record, &rule->apply);
  rule->applies_only_code = count_of_kind(&rule->apply, MIR_CODE) == rule->apply.patterns.count;
  mir_settle_types(reader, rule);
  find_root(reader->arena, rule);
  check_match(rule);
  if (!rule->applies_only_code) {
    check_apply(reader->job->release, rule);
    if (!count_of_kind(&rule->apply, MIR_ERASE_ROOT))
      find_apply_roots(reader->arena, rule);
  }
  count_variants(rule);
}

// A variant is a number with a digit for each use of a fragment. The last use counts fastest.
uint32_t mir_alternative(const MirRule *rule, uint32_t variant, const MirPattern *use) {
  for (uint32_t i = use->index + 1; i < rule->match.patterns.count; i++)
    if (rule->match.patterns.items[i]->fragment)
      variant /= rule->match.patterns.items[i]->fragment->alternatives.count;
  return variant % use->fragment->alternatives.count;
}

const char *mir_variant_text(Arena *arena, const MirRule *rule, uint32_t variant) {
  TextVec choices = {0};
  vec_each (MirPattern *const, use, rule->match.patterns)
    if ((*use)->fragment)
      vec_push(arena, &choices,
               text_format(arena, "%s[%u]", (*use)->name, mir_alternative(rule, variant, *use)));
  sort_texts(choices.items, choices.count);
  return text_format(arena, "[%s]", text_join(arena, choices, ", "));
}
