// Having llvm-tblgen do what ctblgen lacks, or do the same work for comparison.
#include "run.h"

#include "ctblgen/read/json.h"
#include "ctblgen/support/file.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include <dirent.h>
#include <errno.h>

void forward_find_tblgen(Run *run, const char *need) {
  if (!run->llvm_tblgen)
    run->llvm_tblgen = llvm_find_tblgen(run->arena, run->janitor, &run->command, &run->llvm);
  if (run->llvm_tblgen)
    return;
  diag_error(NO_LOC, "%s", need);
  llvm_note_missing_tblgen(&run->llvm);
  diag_stop();
}

// llvm-tblgen does not escape the paths in its rule, so one with a space would never be up to date.
static void mend_depfile(Run *run, const Request *request) {
  if (!request->depfile_path || !file_is_regular(request->depfile_path))
    return;
  TextVec targets = {0};
  OutputVec outputs = {0};
  TextVec paths = llvm_depfile_read(run->arena, request->depfile_path, request->output_path);
  if (!paths.count)
    return;
  vec_push(run->arena, &targets, request->output_path);
  vec_push(run->arena, &outputs, depfile_stage(run, request->depfile_path, targets, paths));
  outputs_commit(run->janitor, outputs, run_inputs(run));
}

void forward_command(Run *run) {
  const Command *command = &run->command;
  Child child = {0};
  vec_push(run->arena, &child.arguments, run->llvm_tblgen);
  vec_append(run->arena, &child.arguments, command->llvm_words.items, command->llvm_words.count);
  child_start(run->janitor, &child);
  run->exit_status = child_wait(run->janitor, &child);
  if (!run->exit_status)
    mend_depfile(run, command->requests.items);
}

static Product read_product(Arena *arena, const char *path, const char *suffix) {
  Out contents = {.arena = arena};
  if (!file_read(&contents, path))
    diag_fatal(NO_LOC, "cannot read what llvm-tblgen wrote to '%s': %s", path, strerror(errno));
  return (Product){suffix, out_string(&contents), contents.length};
}

// Reads the main file, and every other file beside it as a side file.
static ProductVec collect_products(Arena *arena, const char *folder, const char *name) {
  const char *stem = product_path(arena, name, "");
  TextVec sides = {0};
  DIR *listing = opendir(folder);
  for (const struct dirent *entry; listing && (entry = readdir(listing));)
    if (text_starts_with(entry->d_name, stem) && !text_equal(entry->d_name, name) &&
        strspn(entry->d_name, ".") < strlen(entry->d_name))
      vec_push(arena, &sides, text_format(arena, "%s", entry->d_name));
  if (listing)
    closedir(listing);
  sort_texts(sides.items, sides.count);

  ProductVec products = {0};
  vec_push(arena, &products, read_product(arena, text_format(arena, "%s/%s", folder, name), NULL));
  vec_each (const char *, side, sides)
    vec_push(arena, &products,
             read_product(arena, text_format(arena, "%s/%s", folder, *side), *side + strlen(stem)));
  return products;
}

Reference forward_request(Arena *arena, const Run *run, const Request *request) {
  const Command *command = &run->command;
  const char *notes = janitor_folder(run->janitor);
  const char *folder = janitor_folder(run->janitor);
  // The output's name is kept, since generated text may hold it.
  const char *name = path_basename(request->output_path);
  const char *path = text_format(arena, "%s/%s", folder, name);
  const char *depfile = text_format(arena, "%s/depfile", notes);
  bool to_file = !text_equal(request->output_path, "-");

  Child child = llvm_tblgen_child(arena, run->llvm_tblgen, command->reading_words,
                                  command->input_path, run->input_copy);
  child.log_path = text_format(arena, "%s/log", notes);
  child.output_path = to_file ? NULL : path;
  vec_append(arena, &child.arguments, request->words.items, request->words.count);
  const char *const file_words[] = {"-o", path, "-d", depfile};
  if (to_file)
    vec_append(arena, &child.arguments, file_words, COUNT_OF(file_words));
  child_start(run->janitor, &child);

  Reference reference = {.status = child_wait(run->janitor, &child)};
  reference.log = text_trim(arena, read_product(arena, child.log_path, NULL).bytes);
  if (!reference.status)
    reference.products = collect_products(arena, folder, name);
  if (!reference.status && to_file)
    reference.dependencies = llvm_depfile_read(arena, depfile, path);
  return reference;
}
