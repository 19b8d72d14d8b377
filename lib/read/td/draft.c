// Putting a class or def together from its classes, its declarations and its lets. For
//
//   def ADD : Inst<1>, Commutable { let Size = 4; }
//
// the draft starts with the empty layout. Inheriting from Inst moves it to the layout "Inst",
// copies Inst's fields and resolves Inst's arguments in them; Commutable moves it on to "Inst,
// Commutable". Each such move is worked out once, as a Transition, and then shared by all records
// that make it.
#include "draft.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"

// What inheriting from a class does to one layout.
typedef struct Transition {
  const Layout *from, *class_layout, *to;
  const uint32_t *slots; // Where each of the class's fields goes; NULL if they keep their places.
} Transition;

static uint32_t next_id(Evaluator *evaluator) {
  if (UNLIKELY(evaluator->records->next_id >= MOST_RECORDS))
    eval_over_limit(evaluator, "records", MOST_RECORDS);
  return evaluator->records->next_id++;
}

static const LocChain *push_loc(Evaluator *evaluator, Loc loc, const LocChain *inner) {
  LocChain *link = temp_alloc(evaluator, sizeof *link);
  *link = (LocChain){loc, inner};
  return link;
}

Draft *draft_new(Evaluator *evaluator, const Value *name, Loc loc) {
  Draft *draft = temp_alloc(evaluator, sizeof *draft);
  *draft = (Draft){.name = name,
                   .layout = &evaluator->records->empty_layout,
                   .id = next_id(evaluator),
                   .locs = push_loc(evaluator, loc, NULL)};
  return draft;
}

// Gives a draft arrays of its own with room for `capacity` fields, holding those of `source`.
static inline void take_fields(Evaluator *evaluator, Draft *draft, const Draft *source,
                               uint32_t capacity) {
  uint32_t count = source->layout->count, words = bitset_words(capacity);
  uint64_t *unsettled = temp_alloc(evaluator, (words + (size_t)capacity) * sizeof(uint64_t));
  for (uint32_t i = 0; i < words; i++)
    unsettled[i] = i < bitset_words(count) ? source->unsettled[i] : 0;
  if (count)
    memcpy(unsettled + words, (const void *)source->fields, count * sizeof(const Value *));
  draft->unsettled = unsettled;
  draft->fields = (const Value **)(unsettled + words);
  draft->capacity = capacity;
}

static void add_checks(Evaluator *evaluator, Draft *draft, const Check *added, uint32_t count) {
  if (!count)
    return;
  Check *checks = temp_alloc(evaluator, (draft->check_count + (size_t)count) * sizeof *checks);
  if (draft->check_count)
    memcpy(checks, draft->checks, draft->check_count * sizeof *checks);
  memcpy(checks + draft->check_count, added, count * sizeof *checks);
  draft->checks = checks;
  draft->check_count += count;
}

void draft_add_check(Evaluator *evaluator, Draft *draft, Check check) {
  add_checks(evaluator, draft, &check, 1);
}

Draft *draft_copy(Evaluator *evaluator, const Draft *draft, Loc defm) {
  Draft *copy = temp_alloc(evaluator, sizeof *copy);
  *copy = *draft;
  copy->id = next_id(evaluator);
  if (defm)
    copy->locs = push_loc(evaluator, defm, draft->locs);
  take_fields(evaluator, copy, draft, draft->layout->count);
  for (const Patch *patch = draft->patches; patch && patch->value; patch++)
    copy->fields[patch->slot] = patch->value;
  copy->patches = NULL;
  copy->checks = temp_alloc(evaluator, draft->check_count * sizeof(Check));
  copy->check_count = 0;
  for (uint32_t i = 0; i < draft->check_count; i++)
    if (draft->checks[i].condition)
      copy->checks[copy->check_count++] = draft->checks[i];
  return copy;
}

const LocChain *lasting_loc(Evaluator *evaluator, Loc loc, const LocChain *next) {
  RecentLoc *recent =
      &evaluator->recent_locs[hash_mix(loc, map_key(next)) >> (64 - RECENT_LOCS_BITS)];
  if (!recent->link || recent->contents.loc != loc || recent->contents.next != next) {
    LocChain *link = arena_raw(evaluator->records->arena, sizeof *link);
    *link = (LocChain){loc, next};
    *recent = (RecentLoc){*link, link};
  }
  return recent->link;
}

static const LocChain *keep_locs(Evaluator *evaluator, const LocChain *locs) {
  return locs ? lasting_loc(evaluator, locs->loc, keep_locs(evaluator, locs->next)) : NULL;
}

static inline void set_field(Draft *draft, uint32_t slot, const Value *value) {
  draft->fields[slot] = value;
  uint64_t *word = &draft->unsettled[slot / 64];
  *word = (*word & ~(UINT64_C(1) << slot % 64)) |
          (uint64_t)(value->flags != (VALUE_CONCRETE | VALUE_KEPT)) << slot % 64;
}

// Moves a draft's fields to lasting memory: as patches if that is much smaller, or else whole.
static void keep_fields(Evaluator *evaluator, Draft *draft) {
  uint32_t count = draft->layout->count, patch_count = 0;
  size_t size = count * sizeof(const Value *);
  if (draft->class) {
    // A class's fields outlive the reader.
    draft->fields =
        (const Value **)arena_copy(evaluator->records->arena, (const void *)draft->fields, size);
    return;
  }
  MapValue *earlier =
      &map_insert(evaluator->arena, &evaluator->references, map_key(draft->layout), NULL)->value;
  const Value **reference = (const Value **)earlier->pointer;
  Patch *patches = temp_alloc(evaluator, (count / 2 + 1) * 2 * sizeof(Patch));
  for (uint32_t slot = 0; reference && slot < count; slot++) {
    patches[patch_count] = (Patch){draft->fields[slot], slot};
    patch_count += draft->fields[slot] != reference[slot];
  }
  patches[patch_count++] = (Patch){0};
  if (reference && patch_count * sizeof(Patch) <= size / 2)
    draft->patches = arena_copy(evaluator->arena, patches, patch_count * sizeof(Patch));
  else
    earlier->pointer = arena_copy(evaluator->arena, (const void *)draft->fields, size);
  draft->fields = (const Value **)earlier->pointer;
}

Draft *draft_keep(Evaluator *evaluator, Draft *draft) {
  uint32_t words = bitset_words(draft->layout->count);
  bitset_each (slot, draft->unsettled, words)
    set_field(draft, slot, keep(evaluator, draft->fields[slot]));
  Draft *kept = arena_copy(evaluator->arena, draft, sizeof *draft);
  kept->name = keep(evaluator, draft->name);
  kept->locs = keep_locs(evaluator, draft->locs);
  kept->unsettled = arena_copy(evaluator->arena, draft->unsettled, words * sizeof(uint64_t));
  kept->capacity = draft->layout->count;
  TempMark mark = evaluator->temp;
  keep_fields(evaluator, kept);
  temp_release(evaluator, mark);
  kept->checks = arena_copy(evaluator->arena, draft->checks, draft->check_count * sizeof(Check));
  for (uint32_t i = 0; i < kept->check_count; i++)
    check_keep(evaluator, &kept->checks[i]);
  return kept;
}

const char *draft_name(Evaluator *evaluator, const Draft *draft) {
  const char *text = value_text(draft->name);
  return text ? text : show_value(evaluator, draft->name);
}

static void set_layout(Evaluator *evaluator, Draft *draft, const Layout *layout) {
  if (layout->count > draft->capacity)
    take_fields(evaluator, draft, draft, layout->count + layout->count / 4);
  draft->layout = layout;
  if (draft->class)
    draft->class->record.layout = layout;
}

static _Noreturn void reject_redeclaration(Evaluator *evaluator, const Field *old,
                                           const Field *field, Loc loc) {
  diag_error(loc, "field '%s' is declared as '%s', but it is already a '%s'", field->name,
             show_type(evaluator, field->type), show_type(evaluator, old->type));
  diag_note(old->loc, "the earlier declaration is here");
  diag_stop();
}

void draft_declare(Evaluator *evaluator, Draft *draft, const Field *field) {
  const Value *value = unset_field(evaluator, field->type);
  uint32_t slot = layout_slot(draft->layout, symbol_of_text(field->name));
  if (slot != NO_SLOT) {
    value = fit_field(evaluator, value, layout_field(draft->layout, slot)->type);
    if (!value)
      reject_redeclaration(evaluator, layout_field(draft->layout, slot), field, field->loc);
    set_field(draft, slot, value);
    return;
  }
  const void *key[] = {draft->layout, field->name + field->may_be_open, field->type};
  MapValue *next =
      &table_insert(evaluator->arena, &evaluator->transitions, (const void *)key, sizeof key, NULL)
           ->value;
  if (!next->pointer) {
    next->pointer = layout_copy(evaluator->records, draft->layout);
    layout_add_field(evaluator->records, next->pointer, field);
  }
  set_layout(evaluator, draft, next->pointer);
  set_field(draft, draft->layout->count - 1, value);
}

void draft_no_such_field(Evaluator *evaluator, const Draft *draft, const Symbol *name, Loc loc) {
  Spelling spelling = {.word = name->text};
  for (uint32_t slot = 0; slot < draft->layout->count; slot++)
    spelling_offer(&spelling, layout_field(draft->layout, slot)->name);
  diag_fatal(loc, "'%s' has no field '%s'%s", draft_name(evaluator, draft), name->text,
             spelling_hint(evaluator->arena, &spelling));
}

// The value of a field once some of its bits have been assigned.
static const Value *with_bits(Evaluator *evaluator, const Value *old, const Assignment *let) {
  if (old->kind != VALUE_BITS)
    diag_fatal(let->loc, "field '%s' is not of a bits type, so it has no bits to set",
               let->name->text);
  const Value *value =
      value_cast(evaluator, let->value, type_bits(evaluator->records, let->bits.count));
  if (!value)
    diag_fatal(let->loc, "%s cannot be given to %u bits of '%s'", show_value(evaluator, let->value),
               let->bits.count, let->name->text);
  // For each bit of the field, which bit of the value it takes, plus one.
  uint32_t width = bits_width(old);
  size_t size = (width + 4) / 4 * sizeof(uint64_t);
  uint16_t *taken = memset(temp_alloc(evaluator, size), 0, size);
  for (uint32_t i = 0; i < let->bits.count; i++) {
    uint32_t bit = let->bits.items[i];
    if (bit >= width)
      diag_fatal(let->loc, "field '%s' has %u bits, so it has no bit %u", let->name->text, width,
                 bit);
    if (taken[bit])
      diag_fatal(let->loc, "bit %u of '%s' is set twice", bit, let->name->text);
    taken[bit] = (uint16_t)(i + 1);
  }
  BitsBuilder builder;
  bits_begin(&builder, evaluator, width);
  for (uint32_t at = 0, count; at < width; at += count) {
    for (count = 1; at + count < width && taken[at + count] == (taken[at] ? taken[at] + count : 0);)
      count++;
    bits_append(&builder, taken[at] ? value : old, taken[at] ? taken[at] - 1u : at, count);
  }
  return bits_end(&builder);
}

// The value of a field after `let append` or `let prepend`.
static const Value *with_addition(Evaluator *evaluator, const Draft *draft, uint32_t slot,
                                  const Assignment *let) {
  const char *verb = let->mode == LET_APPEND ? "append" : "prepend";
  const Type *type = layout_field(draft->layout, slot)->type;
  const Value *old = draft->fields[slot];
  if (let->bits.count)
    diag_fatal(let->loc, "'let %s' cannot take a range of bits", verb);
  if (value_is_unset(old))
    return let->value;
  if (type->kind != TYPE_LIST && type->kind != TYPE_STRING && type->kind != TYPE_DAG)
    diag_fatal(let->loc, "'let %s' needs a list, a string or a dag, but field '%s' is a '%s'", verb,
               let->name->text, show_type(evaluator, type));
  const Value *added = value_cast(evaluator, let->value, type);
  if (!added)
    return let->value; // The caller reports its type.
  const Value *pair[] = {let->mode == LET_APPEND ? old : added,
                         let->mode == LET_APPEND ? added : old};
  Operator op = type->kind == TYPE_LIST  ? OP_LISTCONCAT
                : type->kind == TYPE_DAG ? OP_CON
                                         : OP_STRCONCAT;
  Scope scope = {.evaluator = evaluator, .draft = draft};
  return call_apply(&scope, &(Call){op, 2, type, NULL, pair});
}

// A class has its record already. That of a def is filled in when the def is finished.
static void add_override(Evaluator *evaluator, Draft *draft, Override override) {
  if (draft->class) {
    override.record = &draft->class->record;
    vec_push(evaluator->records->arena, &evaluator->records->overrides, override);
  } else {
    draft->overrides = arena_copy(evaluator->arena, &(DraftOverride){override, draft->overrides},
                                  sizeof(DraftOverride));
  }
}

// Keeps a `let` of some bits if it replaces any that came from a variable, or both constant bits
// and unset ones.
static void note_bit_override(Evaluator *evaluator, Draft *draft, const Assignment *let,
                              const Value *before, const Value *after) {
  bool replaces_variable = false;
  uint32_t unset = 0;
  for (uint32_t i = 0; i < let->bits.count && !replaces_variable; i++) {
    Bit bit = bits_at(before, let->bits.items[i]);
    replaces_variable = bit.kind == BIT_SYMBOLIC;
    unset += bit.kind == BIT_UNSET;
  }
  if (!replaces_variable && (!unset || unset == let->bits.count))
    return;
  add_override(
      evaluator, draft,
      (Override){NULL, let->name->text, keep(evaluator, before), let->loc, keep(evaluator, after)});
}

void draft_assign(Evaluator *evaluator, Draft *draft, const Assignment *let) {
  uint32_t slot = layout_slot(draft->layout, let->name);
  if (UNLIKELY(slot == NO_SLOT))
    draft_no_such_field(evaluator, draft, let->name, let->loc);
  const Value *value =
      let->mode == LET_REPLACE ? let->value : with_addition(evaluator, draft, slot, let);
  if (let->bits.count)
    value = with_bits(evaluator, draft->fields[slot], let);
  else if (value->kind == VALUE_VARIABLE && ((const Variable *)value)->name == let->name)
    diag_fatal(let->loc, "field '%s' is set to itself", let->name->text);
  const Type *type = layout_field(draft->layout, slot)->type;
  const Value *fitted = fit_field(evaluator, value, type);
  if (UNLIKELY(!fitted))
    diag_fatal(let->loc, "field '%s' is a '%s' and cannot hold %s, which is a '%s'",
               let->name->text, show_type(evaluator, type), show_value(evaluator, value),
               show_type(evaluator, value->type));
  if (UNLIKELY(evaluator->keeps_overrides) && let->bits.count)
    note_bit_override(evaluator, draft, let, draft->fields[slot], fitted);
  set_field(draft, slot, fitted);
}

static void note_overrides(Evaluator *evaluator, Draft *draft, const Assignment *lets,
                           uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (lets[i].mode != LET_REPLACE)
      continue;
    uint32_t slot = layout_slot(draft->layout, lets[i].name), later = i + 1;
    while (later < count && (lets[later].name != lets[i].name || lets[later].mode != LET_REPLACE))
      later++;
    const List *old = slot == NO_SLOT || later < count ? NULL : value_list(draft->fields[slot]);
    if (!old || !old->count || !value_record(old->items[0]) || !(old->value.flags & VALUE_CONCRETE))
      continue;
    add_override(evaluator, draft,
                 (Override){NULL, lets[i].name->text, keep(evaluator, &old->value), lets[i].loc});
  }
}

void draft_apply_lets(Evaluator *evaluator, Draft *draft, const Assignment *lets, uint32_t count) {
  if (evaluator->keeps_overrides)
    note_overrides(evaluator, draft, lets, count);
  for (uint32_t i = 0; i < count; i++)
    draft_assign(evaluator, draft, &lets[i]);
}

static void check_new_base(Evaluator *evaluator, const Draft *draft, const Class *class, Loc loc) {
  const Record *repeated =
      type_derives(draft->layout->type, &class->record) ? &class->record : NULL;
  vec_each (const Record *const, base, class->record.layout->classes) {
    if (!evaluator->release->diamond_inheritance && type_derives(draft->layout->type, *base))
      repeated = *base;
  }
  if (repeated)
    diag_fatal(loc, "'%s' already derives from '%s'", draft_name(evaluator, draft), repeated->name);
  if (draft->layout->classes.count + class->record.layout->classes.count >= MOST_CLASSES)
    eval_over_limit(evaluator, "classes of one record", MOST_CLASSES);
}

static const Transition *make_transition(Evaluator *evaluator, const Layout *from,
                                         const Class *class) {
  const Layout *class_layout = class->record.layout;
  Layout *to = layout_copy(evaluator->records, from);
  layout_add_class(evaluator->records, to, &class->record);
  uint32_t *slots = NULL;
  if (from->count) {
    slots = arena_raw(evaluator->arena, class_layout->count * sizeof *slots);
    for (uint32_t i = 0; i < class_layout->count; i++) {
      const Field *field = layout_field(class_layout, i);
      slots[i] = layout_slot(to, symbol_of_text(field->name));
      if (slots[i] == NO_SLOT) {
        slots[i] = to->count;
        layout_add_field(evaluator->records, to, field);
      }
    }
  } else {
    to->fields = class_layout->fields;
    to->slots = class_layout->slots;
    to->mask = class_layout->mask;
    to->count = class_layout->count;
  }
  return arena_copy(evaluator->arena, &(Transition){from, class_layout, to, slots},
                    sizeof(Transition));
}

static const Transition *find_transition(Evaluator *evaluator, const Draft *draft,
                                         const Class *class, Loc loc) {
  const Layout *from = draft->layout;
  const Transition **recent =
      from->classes.count ? &((Class *)class)->as_later_base : &((Class *)class)->as_first_base;
  if (*recent && (*recent)->from == from && (*recent)->class_layout == class->record.layout)
    return *recent;
  const void *key[] = {from, class, class->record.layout, NULL};
  MapValue *known =
      &table_insert(evaluator->arena, &evaluator->transitions, (const void *)key, sizeof key, NULL)
           ->value;
  if (!known->constant) {
    check_new_base(evaluator, draft, class, loc);
    known->constant = make_transition(evaluator, from, class);
  }
  return *recent = known->constant;
}

void draft_inherit(Evaluator *evaluator, Draft *draft, const Class *class,
                   const Value *const *arguments, Loc loc) {
  if (draft->class && type_derives(class->type, &draft->class->record))
    diag_fatal(loc, "class '%s' cannot derive from itself", draft->class->record.name);
  const Draft *body = class->body;
  const Transition *transition = find_transition(evaluator, draft, class, loc);
  uint32_t old_count = draft->layout->count;
  if (!transition->slots)
    take_fields(evaluator, draft, body, body->layout->count + 4);
  set_layout(evaluator, draft, transition->to);
  for (uint32_t i = 0; transition->slots && i < body->layout->count; i++) {
    uint32_t slot = transition->slots[i];
    const Value *value = body->fields[i];
    if (slot < old_count) {
      value = fit_field(evaluator, value, layout_field(draft->layout, slot)->type);
      if (!value)
        reject_redeclaration(evaluator, layout_field(draft->layout, slot),
                             layout_field(body->layout, i), loc);
    }
    set_field(draft, slot, value);
  }
  add_checks(evaluator, draft, body->checks, body->check_count);
  if (draft->class)
    type_refresh(evaluator->records, draft->class->type);
  Scope scope;
  scope_init(&scope, evaluator, draft);
  scope_bind_template(&scope, &class->template, arguments);
  draft_resolve(&scope, draft);
}

static NO_INLINE _Noreturn void reject_result(const Scope *scope, const Field *field,
                                              const Value *value) {
  Evaluator *evaluator = scope->evaluator;
  eval_fatal(scope, "field '%s' is a '%s' and cannot hold %s, which is a '%s'", field->name,
             show_type(evaluator, field->type), show_value(evaluator, value),
             show_type(evaluator, value->type));
}

void draft_resolve(const Scope *scope, Draft *draft) {
  draft->name = resolve(scope, draft->name);
  if (draft->record && value_symbol(draft->name))
    draft->record->name = value_symbol(draft->name)->text;
  const Field *fields = draft->layout->fields;
  for (uint32_t word = 0; word < bitset_words(draft->layout->count); word++) {
    for (uint64_t rest = draft->unsettled[word]; rest; rest &= rest - 1) {
      uint32_t slot = 64 * word + (uint32_t)__builtin_ctzll(rest);
      const Value *old = draft->fields[slot], *value = resolve_field_value(scope, old);
      if (value == old)
        continue;
      const Value *fitted = fit_field(scope->evaluator, value, fields[slot].type);
      if (UNLIKELY(!fitted))
        reject_result(scope, &fields[slot], value);
      set_field(draft, slot, fitted);
    }
  }
  for (uint32_t i = 0; i < draft->check_count; i++)
    check_resolve(scope, &draft->checks[i]);
}

const Value **template_arguments(Evaluator *evaluator, const ParameterList *template,
                                 const Signature *signature, const Value *const *given,
                                 uint32_t count) {
  uint32_t positional = MIN(signature->positional, count);
  const Value **arguments = temp_values(evaluator, template->parameters.count + 1);
  arguments[0] = NULL;
  for (uint32_t i = 0; i < template->parameters.count; i++)
    arguments[i + 1] = i < positional ? given[i] : template->parameters.items[i].preset;
  for (uint32_t i = positional; i < count; i++)
    arguments[signature->named[i - positional] + 1] = given[i];
  return arguments;
}
