// --cross-check: compares our files with llvm-tblgen's, and says where they first part.
#include "run.h"

#include "ctblgen/support/text.h"

enum { SHOWN_LINES = 3, SHOWN_WIDTH = 160 };

// Where a difference is.
typedef struct Spot {
  size_t offset;
  size_t line_start;
  unsigned line;
  TextVec conditions; // The #if lines around it, from the outside in.
  const char *block;  // The line that opened the table or function around it, or NULL.
} Spot;

static void pass_line(Arena *arena, Spot *spot, const char *line, size_t length) {
  spot->line++;
  if (!length)
    return;
  size_t indent = strspn(line, " ");
  bool opens = line[length - 1] == '{';
  if (text_starts_with(line, "#if"))
    vec_push(arena, &spot->conditions, text_copy(arena, line, length));
  else if (text_starts_with(line, "#endif") && spot->conditions.count)
    spot->conditions.count--;
  else if (line[0] == '}')
    spot->block = NULL;
  else if (opens && !text_starts_with(line, "namespace") &&
           (!indent || memmem(line, length, "] = {", 5)))
    spot->block = text_copy(arena, line + indent, MIN(length - indent, SHOWN_WIDTH));
}

static Spot find_spot(Arena *arena, const Product *ours, const Product *theirs) {
  Spot spot = {.line = 1};
  size_t shared = MIN(ours->length, theirs->length);
  const char *text = theirs->bytes;
  for (; spot.offset < shared && ours->bytes[spot.offset] == text[spot.offset]; spot.offset++) {
    if (text[spot.offset] == '\n') {
      pass_line(arena, &spot, text + spot.line_start, spot.offset - spot.line_start);
      spot.line_start = spot.offset + 1;
    }
  }
  return spot;
}

static void show_lines(Arena *arena, const char *tool, const Product *product, const Spot *spot) {
  Out out = {.arena = arena};
  size_t at = spot->line_start;
  if (spot->offset - at > SHOWN_WIDTH / 2)
    at = spot->offset - SHOWN_WIDTH / 2;
  for (unsigned i = 0; i < SHOWN_LINES; i++) {
    if (at >= product->length) {
      out_text(&out, "\n         (the file ends)");
      break;
    }
    const char *line = product->bytes + at;
    const char *newline = memchr(line, '\n', product->length - at);
    size_t length = newline ? (size_t)(newline - line) : product->length - at;
    out_printf(&out, "\n%6u | %.*s", spot->line + i, (int)MIN(length, SHOWN_WIDTH), line);
    at += length + 1;
  }
  diag_note(NO_LOC, "%s wrote:%s", tool, out_string(&out));
}

static void compare(Arena *arena, const char *name, const Product *ours, const Product *theirs) {
  if (ours->length == theirs->length &&
      (!ours->length || memcmp(ours->bytes, theirs->bytes, ours->length) == 0))
    return;
  Spot spot = find_spot(arena, ours, theirs);
  Out where = {.arena = arena};
  if (spot.conditions.count)
    out_printf(&where, ", under '%s'", spot.conditions.items[0]);
  if (spot.block)
    out_printf(&where, ", in '%s'", spot.block);
  diag_error(NO_LOC, "%s differs from llvm-tblgen's at line %u%s", name, spot.line,
             out_string(&where));
  show_lines(arena, "llvm-tblgen", theirs, &spot);
  show_lines(arena, "ctblgen", ours, &spot);
}

static const Product *find_product(ProductVec products, const char *suffix) {
  vec_each (const Product, product, products)
    if (product->suffix && suffix ? text_equal(product->suffix, suffix) : product->suffix == suffix)
      return product;
  return NULL;
}

static void compare_files(Arena *arena, const char *path, ProductVec ours, ProductVec theirs) {
  vec_each (const Product, product, ours) {
    const char *name = text_format(arena, "'%s'", product_path(arena, path, product->suffix));
    const Product *other = find_product(theirs, product->suffix);
    if (other)
      compare(arena, name, product, other);
    else
      diag_error(NO_LOC, "llvm-tblgen does not write %s", name);
  }
  vec_each (const Product, product, theirs)
    if (!find_product(ours, product->suffix))
      diag_error(NO_LOC, "llvm-tblgen also writes '%s'",
                 product_path(arena, path, product->suffix));
}

void cross_check(Arena *arena, const Run *run, const Request *request, ProductVec ours) {
  Reference reference = forward_request(arena, run, request);
  if (reference.status) {
    diag_error(NO_LOC, "ctblgen can do -%s here, but llvm-tblgen fails with exit status %d",
               request->action, reference.status);
    diag_note(NO_LOC, "llvm-tblgen said:\n%s", reference.log);
  } else if (text_equal(request->output_path, "-")) {
    Out whole = {.arena = arena};
    vec_each (const Product, product, ours)
      out_bytes(&whole, product->bytes, product->length);
    compare(arena, text_format(arena, "the output of -%s", request->action),
            &(Product){NULL, whole.data, whole.length}, reference.products.items);
  } else {
    compare_files(arena, request->output_path, ours, reference.products);
  }
}
