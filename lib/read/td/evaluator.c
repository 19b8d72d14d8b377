// The evaluator's temporary memory, and its errors.
#include "draft.h"

#include "ctblgen/support/text.h"
#include "ctblgen/support/thread.h"

enum { CHUNK_SIZE = (256 << 10) - 64, LONGEST_SHOWN = 300, MOST_CONTEXT_NOTES = 8 };

struct TempChunk {
  TempChunk *previous, *next;
  size_t size;
  char bytes[];
};

static TempChunk *current_chunk(const Evaluator *evaluator) {
  return (TempChunk *)evaluator->temp_start - 1;
}

static char *enter_chunk(Evaluator *evaluator, TempChunk *chunk) {
  evaluator->temp_end = chunk->bytes + chunk->size;
  return evaluator->temp_start = chunk->bytes;
}

void evaluator_init(Evaluator *evaluator, Records *records, const Release *release, Arena *arena) {
  *evaluator = (Evaluator){.records = records, .release = release, .arena = arena};
  evaluator->text.arena = arena;
  evaluator->unnamed = symbol_intern(records, "", 0);
  evaluator->stack_floor = thread_stack_middle();
  evaluator->temp = enter_chunk(evaluator, arena_new(arena, TempChunk));
  records->bare_dag_names = !release->dag_names_print_dollar;
}

void *temp_refill(Evaluator *evaluator, size_t size) {
  TempChunk *current = current_chunk(evaluator), *chunk = current->next;
  if (!chunk || chunk->size < size) {
    // Sizes double, so that a list that grows step by step can reuse the chunks that it left.
    size_t room = size > CHUNK_SIZE ? (size_t)1 << log2_ceil(size) : CHUNK_SIZE;
    if ((evaluator->temp_bytes + room) >> 20 > MOST_MEGABYTES)
      eval_over_limit(evaluator, "megabytes of unfinished values", MOST_MEGABYTES);
    evaluator->temp_bytes += room;
    chunk = arena_raw(evaluator->arena, sizeof *chunk + room);
    *chunk = (TempChunk){current, current->next, room};
    current->next = chunk;
  }
  chunk->previous = current;
  evaluator->temp = enter_chunk(evaluator, chunk) + size;
  return chunk->bytes;
}

// In a sanitized build this also makes any later use of the released memory fail loudly.
void temp_unwind(Evaluator *evaluator, TempMark mark) {
  for (char *top = evaluator->temp;; top = evaluator->temp_end) {
    char *bottom = in_temp_chunk(evaluator, mark) ? mark : evaluator->temp_start;
    if (CHECKED_MEMORY)
      memset(bottom, 0xdb, (size_t)(top - bottom));
    if (bottom == mark)
      return;
    enter_chunk(evaluator, current_chunk(evaluator)->previous);
  }
}

typedef struct Showing {
  Out out;
  const Value *value;
} Showing;

static void stop_showing(void *context, const char *bytes, size_t length) {
  (void)context, (void)bytes, (void)length;
  diag_stop();
}

static void emit_shown(void *context) {
  Showing *showing = context;
  value_emit(&showing->out, showing->value);
}

const char *show_value(Evaluator *evaluator, const Value *value) {
  // Shared parts can make a value's text far longer than the value, so printing ends with the
  // buffer.
  char buffer[2 * LONGEST_SHOWN] = "";
  Showing showing = {{evaluator->arena, buffer, 0, sizeof buffer, stop_showing, NULL, true}, value};
  bool is_whole = diag_run(&(DiagList){0}, emit_shown, &showing);
  const char *text = is_whole ? out_string(&showing.out) : buffer;
  return text_format(evaluator->arena, "%.*s%s", LONGEST_SHOWN, text,
                     is_whole && showing.out.length <= LONGEST_SHOWN ? "" : "...");
}

const char *show_type(Evaluator *evaluator, const Type *type) {
  if (type->kind == TYPE_RECORD && !type->count)
    return "record";
  Out out = {.arena = evaluator->arena};
  type_emit(&out, type);
  return out_string(&out);
}

static Loc own_loc(const LocChain *locs) {
  while (locs->next)
    locs = locs->next;
  return locs->loc;
}

static void note_defms(const LocChain *locs) {
  if (!locs->next)
    return;
  note_defms(locs->next);
  diag_note(locs->loc, "instantiated by this defm");
}

// The mistake is often in the record that used a class rather than in the class.
static void note_context(Evaluator *evaluator, const Draft *draft) {
  if (draft)
    note_defms(draft->locs);
  const Draft *outermost = draft;
  unsigned notes = 0;
  for (const Draft *user = evaluator->finishing; user; user = user->outer) {
    outermost = user;
    if (user == draft || (++notes >= MOST_CONTEXT_NOTES && user->outer))
      continue;
    diag_note(own_loc(user->locs), "while making '%s'", draft_name(evaluator, user));
    note_defms(user->locs);
  }
  if (outermost && evaluator->instance_depth && outermost->is_anonymous)
    diag_note(*evaluator->here, "while reading this");
}

void eval_note_record(Evaluator *evaluator, const Draft *draft) {
  diag_note(own_loc(draft->locs), "in record '%s'", draft_name(evaluator, draft));
  note_context(evaluator, draft);
}

static PRINTF_LIKE(3, 0) void report(Evaluator *evaluator, const Draft *draft, const char *format,
                                     va_list arguments) {
  diag_vreport(SEVERITY_ERROR, NULL, draft ? own_loc(draft->locs) : *evaluator->here, format,
               arguments);
  note_context(evaluator, draft);
}

void eval_error(Evaluator *evaluator, const Draft *draft, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(evaluator, draft, format, arguments);
  va_end(arguments);
}

void eval_fatal(const Scope *scope, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(scope->evaluator, scope->draft, format, arguments);
  va_end(arguments);
  diag_stop();
}

void eval_over_limit(Evaluator *evaluator, const char *what, unsigned limit) {
  eval_error(evaluator, evaluator->finishing, "this needs more than the limit of %u %s", limit,
             what);
  evaluator->is_exhausted = true;
  diag_stop();
}
