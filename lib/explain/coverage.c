// -explain-coverage: which generic operations the patterns select, at each legal type. Each pattern
// counts for the operation at its root:
//
//   (add GPR:$a, GPR:$b)                      selects every add of its type: "always"
//   the same under Predicates = [HasFast]     "features", unless --cpu settles the predicate
//   (load Address:$p), a ComplexPattern       "c++", since only that knows what it accepts
//   (add GPR:$a, simm12:$k)                   "operands"
//   (add (mul GPR:$a, GPR:$b), GPR:$c)        "operands" too, and it does nothing for mul
#include "operations.h"
#include "subject.h"

#include "ctblgen/pattern/overlap.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/register_classes.h"

// The most types that the table has room for, and how many unused instructions the text names.
enum { MOST_COLUMNS = 8, SHOWN_INSTRUCTIONS = 60 };

// How surely an operation is selected, from the least.
typedef enum Level { NEVER, SOME_OPERANDS, IF_CODE_ACCEPTS, SOME_FEATURES, ALWAYS } Level;

static const char *const level_names[] = {[NEVER] = "never",
                                          [SOME_OPERANDS] = "operands",
                                          [IF_CODE_ACCEPTS] = "c++",
                                          [SOME_FEATURES] = "features",
                                          [ALWAYS] = "always"};

// What is known of one operation at one type. A conversion has a Cell for each source type.
typedef struct Cell {
  Level level;            // The best that one pattern reaches.
  const Pattern *pattern; // That pattern, or NULL.
  uint64_t modes;         // The hardware modes in which it is always selected.
} Cell;

typedef struct Coverage {
  const Job *job;
  Subject *subject;
  const ValueTypes *types;
  Operations operations;
  Map first_forms;                 // From an opcode to its first DagOperation.
  Map cells;                       // From a `cell_key` to its Cell.
  uint64_t legal_modes[MVT_LIMIT]; // By type: the modes in which a register class holds it.
  IndexVec legal;                  // The types that have such a mode.
  bool *is_emitted;                // By instruction.
} Coverage;

static uint64_t cell_key(const Coverage *coverage, const DagOperation *operation, Mvt type,
                         Mvt source) {
  return (uint64_t)(operation - coverage->operations.items) << 32 | (uint32_t)type << 16 | source;
}

// How far a fragment's test lets an operation through.
static Level level_of_test(const Coverage *coverage, const DagOperation *operation,
                           const Fragment *fragment, Mvt type) {
  enum { KINDS = TEST_EXTENSIONS | TEST_TRUNCATES | TEST_DOES_NOT_TRUNCATE };
  const FragmentPredicate *test = &fragment->predicate;
  const ValueTypes *types = coverage->types;
  Mvt memory = operation->narrow_type ? operation->narrow_type : type;
  // An atomic operation on a narrow type in memory has a wider one in its register.
  Level otherwise = test->accesses & ACCESS_ATOMIC ? SOME_OPERANDS : NEVER;
  if (test->tests & KINDS & ~operation->access ||
      (test->memory_type && value_type_of(types, test->memory_type) != memory) ||
      (test->scalar_memory_type &&
       value_type_of(types, test->scalar_memory_type) != types->items[memory].scalar))
    return otherwise;
  bool asks_more = test->tests & ~operation->access || test->least_alignment ||
                   test->has_address_spaces || *test->code || *test->immediate_code;
  return asks_more ? SOME_OPERANDS : ALWAYS;
}

static Level level_of_operand(const Coverage *coverage, const DagOperation *operation,
                              const PatternNode *operand) {
  const PatternSymbol *symbol = operand->symbol;
  if (symbol->kind == SYMBOL_CONDITION && operation->condition)
    return symbol->record == operation->condition ? ALWAYS : NEVER;
  if (symbol->kind == SYMBOL_VALUE_TYPE && !operand->name && operation->narrow_type)
    return value_type_of(coverage->types, symbol->record) == operation->narrow_type ? ALWAYS
                                                                                    : NEVER;
  if (operand->marks->call_count)
    return SOME_OPERANDS;
  if (symbol->kind == SYMBOL_COMPLEX)
    return IF_CODE_ACCEPTS;
  // `cond`, `vt` and `bb` stand where nothing else can.
  const char *opcode = symbol->kind == SYMBOL_NODE ? symbol->node->opcode : "";
  return node_is_wildcard(operand) || symbol->name == NAME_SRCVALUE ||
                 text_equal(opcode, "ISD::CONDCODE") || text_equal(opcode, "ISD::VALUETYPE") ||
                 text_equal(opcode, "ISD::BasicBlock")
             ? ALWAYS
             : SOME_OPERANDS;
}

static Level level_of_source(const Coverage *coverage, const DagOperation *operation,
                             const PatternNode *root, Mvt type) {
  Level level = root->symbol->kind == SYMBOL_NODE ? ALWAYS
                : node_complex(root)              ? IF_CODE_ACCEPTS
                                                  : SOME_OPERANDS;
  for (uint32_t i = 0; i < root->marks->call_count; i++) {
    Level test = level_of_test(coverage, operation, root->marks->calls[i].fragment, type);
    level = MIN(level, test);
  }
  for (uint32_t i = 0; i < root->child_count && root->symbol->kind == SYMBOL_NODE; i++) {
    const PatternNode *child = root->children[i];
    Level operand = level_of_operand(coverage, operation, child);
    level = MIN(level, operand);
    for (uint32_t k = 0; k < i; k++)
      if (child->name && child->name == root->children[k]->name)
        level = MIN(level, SOME_OPERANDS);
  }
  return level;
}

// The type at a position of the root, counting its results first, or MVT_INVALID.
static Mvt type_at(const Pattern *pattern, int position) {
  const PatternNode *node = pattern->source;
  if (position >= node->type_count && position - node->type_count < node->child_count)
    node = node->children[position - node->type_count];
  else if (position < 0 || position >= node->type_count)
    return MVT_INVALID;
  return node->type_count ? node_type(node, 0, pattern->mode) : MVT_INVALID;
}

static void count_at_type(Coverage *coverage, const DagOperation *operation, const Pattern *pattern,
                          Truth truth, Mvt type) {
  Level level = level_of_source(coverage, operation, pattern->source, type);
  if (level == NEVER)
    return;
  level = truth == TRUTH_YES ? level : MIN(level, SOME_FEATURES);
  Mvt source = operation->is_conversion ? type_at(pattern, 1) : MVT_INVALID;
  MapValue *known = &map_insert(coverage->job->arena, &coverage->cells,
                                cell_key(coverage, operation, type, source), NULL)
                         ->value;
  Cell *cell = known->pointer =
      known->pointer ? known->pointer : arena_new(coverage->job->arena, Cell);
  if (level > cell->level)
    *cell = (Cell){level, pattern, cell->modes};
  if (level == ALWAYS)
    cell->modes |= subject_pattern_modes(coverage->subject, pattern);
}

static void count_for_opcode(Coverage *coverage, const Pattern *pattern, Truth truth,
                             const SdNode *node) {
  const MapEntry *entry = map_find(&coverage->first_forms, map_key(node->opcode));
  const DagOperation *end = coverage->operations.items + coverage->operations.count;
  for (const DagOperation *form = entry ? entry->value.constant : end;
       form < end && form->node->opcode == node->opcode; form++) {
    Mvt type = type_at(pattern, form->position);
    if (type != coverage->types->iptr) {
      count_at_type(coverage, form, pattern, truth, type);
      continue;
    }
    // The size of a pointer is up to the data layout.
    vec_each (uint32_t, legal, coverage->legal)
      if (coverage->types->items[*legal].is_integer && !coverage->types->items[*legal].is_vector)
        count_at_type(coverage, form, pattern, TRUTH_UNSURE, (Mvt)*legal);
  }
}

static void mark_emitted(Coverage *coverage, const PatternNode *result) {
  if (result->symbol->kind == SYMBOL_INSTRUCTION)
    coverage->is_emitted[result->symbol->form->instruction->index] = true;
  for (uint32_t i = 0; i < result->child_count; i++)
    mark_emitted(coverage, result->children[i]);
}

static void count_patterns(Coverage *coverage) {
  const Patterns *patterns = target_patterns(coverage->job->target);
  vec_each (const Pattern, pattern, patterns->all) {
    Truth truth = subject_allows_pattern(coverage->subject, pattern);
    if (truth == TRUTH_NO)
      continue;
    mark_emitted(coverage, pattern->origin->result);
    const PatternSymbol *root = pattern->source->symbol;
    if (root->kind == SYMBOL_NODE)
      count_for_opcode(coverage, pattern, truth, root->node);
    else if (root->kind == SYMBOL_INTEGER && patterns->imm)
      count_for_opcode(coverage, pattern, truth, patterns->imm->node);
    for (uint32_t i = 0; root->kind == SYMBOL_COMPLEX && i < root->complex->root_count; i++)
      count_for_opcode(coverage, pattern, truth, root->complex->roots[i]->node);
  }
}

static void find_legal_types(Coverage *coverage) {
  const Job *job = coverage->job;
  vec_each (const ModeTypes *, type, target_declared_classes(job->target)->legal_types)
    bitset_each (mode, &coverage->subject->modes, 1)
      coverage->legal_modes[mode_types_get(*type, mode)] |= UINT64_C(1) << mode;
  for (uint32_t type = 0; type < coverage->types->count; type++) {
    const ValueType *about = &coverage->types->items[type];
    if (coverage->legal_modes[type] && (about->is_integer || about->is_float))
      vec_push(job->arena, &coverage->legal, type);
  }
}

// Gives false if the operation does not exist at the type. A conversion is selected as surely as it
// is from each source.
static bool judge(const Coverage *coverage, const DagOperation *operation, Mvt type,
                  Cell *verdict) {
  if ((operation->position < 0) != (type == MVT_INVALID))
    return false;
  Level least = ALWAYS;
  bool exists = false;
  *verdict = (Cell){NEVER};
  for (uint32_t i = 0; i < (operation->is_conversion ? coverage->legal.count : 1); i++) {
    Mvt source = operation->is_conversion ? (Mvt)coverage->legal.items[i] : MVT_INVALID;
    uint64_t modes = (type ? coverage->legal_modes[type] : coverage->subject->modes) &
                     (source ? coverage->legal_modes[source] : UINT64_MAX);
    if (!modes || (type && !operation_exists(operation, coverage->types, type, source)))
      continue;
    const MapEntry *entry = map_find(&coverage->cells, cell_key(coverage, operation, type, source));
    Cell cell = entry ? *(const Cell *)entry->value.constant : (Cell){NEVER};
    least = MIN(least, modes & ~cell.modes ? MIN(cell.level, SOME_FEATURES) : ALWAYS);
    *verdict = cell.level > verdict->level ? cell : *verdict;
    exists = true;
  }
  if (verdict->level != NEVER)
    verdict->level = MAX(least, SOME_OPERANDS);
  return exists;
}

static const char *type_name(const Coverage *coverage, uint32_t type) {
  return type ? coverage->types->items[type].name : "any";
}

// The columns of the table: MVT_INVALID for operations that have no type, and the chosen types. A
// text with too many shows only the scalars, and puts the rest in `left_out`.
static IndexVec choose_columns(const Coverage *coverage, const Answer *answer, TextVec *left_out) {
  const Job *job = coverage->job;
  const Subject *subject = coverage->subject;
  uint32_t count = coverage->legal.count;
  bool is_crowded = !subject->types && answer_limit(answer, job, count, MOST_COLUMNS) < count;
  IndexVec columns = {0};
  for (uint32_t type = 0; subject->types && type < coverage->types->count; type++)
    if (subject_wants_type(subject, (Mvt)type) && !coverage->legal_modes[type])
      diag_fatal(NO_LOC, "%s is not a legal type here: no register class holds it",
                 type_name(coverage, type));
  vec_each (uint32_t, type, coverage->legal) {
    if (is_crowded && coverage->types->items[*type].is_vector)
      vec_push(job->arena, left_out, type_name(coverage, *type));
    else if (subject_wants_type(subject, (Mvt)*type))
      vec_push(job->arena, &columns, *type);
  }
  if (!subject->types)
    vec_push(job->arena, &columns, MVT_INVALID);
  return columns;
}

static void explain_cell(Answer *answer, const char *type, const Cell *cell) {
  answer_object(answer, type);
  answer_text(answer, "selected", NULL, level_names[cell->level]);
  if (cell->pattern && answer->json) {
    answer_text(answer, "pattern", NULL, pattern_text(answer->arena, cell->pattern));
    answer_names(answer, "predicates", NULL, cell->pattern->predicates);
    answer_place(answer, "place", NULL, record_loc(cell->pattern->origin->record));
  }
  answer_close(answer);
}

static int column_width(const Coverage *coverage, uint32_t type) {
  return (int)MAX(strlen(type_name(coverage, type)), strlen(level_names[SOME_OPERANDS]));
}

static void say_row(Answer *answer, Out *row) {
  while (row->data[row->length - 1] == ' ')
    row->length--;
  answer_say(answer, "%s\n", out_string(row));
}

// The text has no row for an operation that is never selected, but adds it to `unselected`.
static void explain_operation(const Coverage *coverage, Answer *answer,
                              const DagOperation *operation, IndexVec columns, int width,
                              TextVec *unselected) {
  Out row = {.arena = answer->arena};
  out_printf(&row, "  %-*s", width, operation->name);
  bool exists = false, is_selected = false;
  vec_each (uint32_t, type, columns) {
    Cell cell;
    bool has_cell = judge(coverage, operation, (Mvt)*type, &cell);
    out_printf(&row, "  %-*s", column_width(coverage, *type),
               has_cell ? level_names[cell.level] : "");
    if (!has_cell)
      continue;
    if (!exists) {
      answer_object(answer, NULL);
      answer_text(answer, "name", NULL, operation->name);
      answer_text(answer, "opcode", NULL, operation->node->opcode);
      answer_object(answer, "types");
    }
    explain_cell(answer, type_name(coverage, *type), &cell);
    exists = true;
    is_selected |= cell.level != NEVER;
  }
  if (!exists)
    return;
  answer_close(answer);
  answer_close(answer);
  if (is_selected)
    say_row(answer, &row);
  else
    vec_push(answer->arena, unselected, operation->name);
}

static void explain_table(const Coverage *coverage, Answer *answer) {
  TextVec left_out = {0}, unselected = {0};
  IndexVec columns = choose_columns(coverage, answer, &left_out);
  enum { NAME_WIDTH = 24 };
  Out head = {.arena = answer->arena};
  out_printf(&head, "\n  %-*s", NAME_WIDTH, "operation");
  vec_each (uint32_t, type, columns)
    out_printf(&head, "  %-*s", column_width(coverage, *type), type_name(coverage, *type));
  say_row(answer, &head);
  answer_list(answer, "operations");
  vec_each (const DagOperation, operation, coverage->operations)
    explain_operation(coverage, answer, operation, columns, NAME_WIDTH, &unselected);
  answer_close(answer);
  answer_say(answer, "\n"
                     "  always    a pattern selects it whatever its operands are\n"
                     "  features  so does one with predicates, or one for some hardware modes\n"
                     "  c++       a pattern does if its ComplexPatterns accept the operands\n"
                     "  operands  patterns select it only with certain operands\n"
                     "  never     C++ must expand, lower or select it\n"
                     "\n");
  answer_paragraph(answer, "never_selected", "Never selected at these types", unselected);
  if (left_out.count) {
    answer_say(answer, "\n");
    answer_paragraph(answer, NULL, "Other legal types, for --type", left_out);
  }
}

static void explain_unused(const Coverage *coverage, Answer *answer) {
  const Instructions *all = target_instructions(coverage->job->target);
  TextVec names = {0};
  for (const Instruction *one = all->items + all->generic_count; one < all->items + all->count;
       one++)
    if (!coverage->is_emitted[one->index] &&
        subject_allows(coverage->subject, record_defs(one->record, "Predicates"), false) !=
            TRUTH_NO)
      vec_push(answer->arena, &names, one->name);
  uint32_t count = names.count;
  names.count = answer_limit(answer, coverage->job, count, SHOWN_INSTRUCTIONS);
  answer_say(answer, "\n");
  answer_paragraph(answer, "unused_instructions", "Instructions that no pattern emits", names);
  answer_say_rest(answer, names.count, count);
}

static void run(Job *job) {
  Answer *answer = answer_begin(job);
  Coverage coverage = {job, subject_create(job), target_value_types(job->target),
                       generic_operations(job->arena, job->target)};
  subject_choose_types(coverage.subject);
  for (uint32_t i = coverage.operations.count; i-- > 0;) {
    const DagOperation *operation = &coverage.operations.items[i];
    map_insert(job->arena, &coverage.first_forms, map_key(operation->node->opcode), NULL)
        ->value.constant = operation;
  }
  coverage.is_emitted = arena_array(job->arena, bool, target_instructions(job->target)->total);
  find_legal_types(&coverage);
  count_patterns(&coverage);
  answer_text(answer, "target", "What the patterns of %s select", target_record(job->target)->name);
  explain_subject(answer, coverage.subject);
  answer_say(answer, ":\n");
  explain_table(&coverage, answer);
  explain_unused(&coverage, answer);
  answer_end(answer);
}

const Generator explain_coverage_generator = {
    .name = "explain-coverage",
    .help = "Show which generic operations the patterns select, at each legal type",
    .run = run,
    .options =
        (const Option[]){
            SUBJECT_OPTIONS, TYPE_OPTION, ANSWER_ALL_OPTION, ANSWER_FORMAT_OPTION, {0}},
    .is_own = true,
};
