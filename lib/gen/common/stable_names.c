#include "ctblgen/gen/stable_names.h"

#include "ctblgen/support/text.h"

static const char marker[] = "anonymous_";

static void emit_renumbered(Out *out, StableNames *names, const char *text, const char *end) {
  for (const char *found; (found = memmem(text, (size_t)(end - text), marker, strlen(marker)));) {
    const char *digits = found + strlen(marker);
    out_bytes(out, text, (size_t)(digits - text));
    for (text = digits; text < end && is_digit(*text);)
      text++;
    if (text > digits)
      out_unsigned(out,
                   table_number(names->arena, &names->numbers, digits, (size_t)(text - digits)));
  }
  out_bytes(out, text, (size_t)(end - text));
}

const char *stable_name(StableNames *names, const char *name) {
  if (!names->enabled || !strstr(name, marker))
    return name;
  Out out = {.arena = names->arena};
  emit_renumbered(&out, names, name, name + strlen(name));
  return out_string(&out);
}

typedef struct Filter {
  Out out;
  Out *destination;
  StableNames names;
} Filter;

// An Out drains whole lines, so no name is cut in two.
static void drain_filter(void *context, const char *bytes, size_t length) {
  Filter *filter = context;
  emit_renumbered(filter->destination, &filter->names, bytes, bytes + length);
}

Out *stable_filter_begin(Arena *arena, Out *destination, bool enabled) {
  if (!enabled)
    return destination;
  Filter *filter = arena_new(arena, Filter);
  *filter = (Filter){
      {.arena = arena, .drain = drain_filter, .drain_context = filter}, destination, {arena, true}};
  return &filter->out;
}

void stable_filter_end(Out *filter, const Out *destination) {
  if (filter != destination)
    out_flush(filter);
}
