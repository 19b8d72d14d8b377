// Decides for each request whether ctblgen does it, llvm-tblgen does it, or it is an error.
#include "run.h"

#include "ctblgen/support/text.h"

static bool is_forwarded(const Command *command, const Request *request) {
  vec_each (const char *const, action, command->forwarded)
    if (text_equal(*action, "all") || text_equal(*action, request->action))
      return true;
  return false;
}

// A name that looks like a slip for one of ctblgen's own would get a useless answer from
// llvm-tblgen, unless it is a fork's private one.
static bool is_slip(Run *run, const char *name) {
  if (!command_is_near_own(name))
    return false;
  const char *program = run->command.no_forward
                            ? NULL
                            : llvm_find_tblgen(run->arena, run->janitor, &run->command, &run->llvm);
  return !program || !llvm_tblgen_takes(run->arena, run->janitor, program, name);
}

static _Noreturn void refuse_absent(const Run *run, const Request *request, const char *name) {
  diag_error(NO_LOC, "LLVM %u has no -%s; the release was taken from %s", run->llvm.major, name,
             run->llvm.origin);
  diag_note(NO_LOC, "if your fork's llvm-tblgen has it, pass --forward=%s", request->action);
  diag_stop();
}

static void check_release_has(const Run *run, const Request *request) {
  if (release_set_has(request->generator->absent, run->llvm.major))
    refuse_absent(run, request, request->action);
  vec_each (const Setting, setting, request->settings)
    if (release_set_has(generator_option(request->generator, setting->name)->absent,
                        run->llvm.major))
      refuse_absent(run, request, setting->name);
}

static const char *unserved_reason(Arena *arena, const Llvm *llvm) {
  const char *served = llvm_releases_text(arena, releases_served());
  if (!llvm->is_snapshot)
    return text_format(arena, "ctblgen serves LLVM %s, not %u, the release taken from %s", served,
                       llvm->major, llvm->origin);
  if (llvm->is_stated)
    return text_format(arena,
                       "ctblgen serves LLVM %s, not the development snapshot %u.0 that %s names",
                       served, llvm->major, llvm->origin);
  return text_format(
      arena, "ctblgen serves LLVM %s, not the snapshot or release after %u that %s are from",
      served, llvm->major - 1, llvm->origin);
}

// Why llvm-tblgen must do a request, or NULL.
static const char *find_lack(Run *run, const Request *request) {
  Arena *arena = run->arena;
  const Generator *generator = request->generator;
  bool is_own = generator && generator->is_own;
  if (!is_own && is_forwarded(&run->command, request))
    return text_format(arena, "--forward names -%s", request->action);
  const char *unknown = generator ? request->unknown_option : request->action;
  if (unknown) {
    const char *lack =
        text_format(arena, "ctblgen has no -%s%s", unknown, command_hint(arena, unknown));
    if (is_own || is_slip(run, unknown))
      diag_fatal(NO_LOC, "%s", lack);
    return lack;
  }
  if (is_own)
    return NULL;
  if (!llvm_is_served(&run->llvm))
    return unserved_reason(arena, &run->llvm);
  check_release_has(run, request);
  return release_set_has(generator->verified, run->llvm.major)
             ? NULL
             : text_format(arena, "ctblgen has no -%s for LLVM %u", request->action,
                           run->llvm.major);
}

void route_tasks(Run *run) {
  const Command *command = &run->command;
  vec_each (const Request, request, command->requests) {
    Task task = {request, find_lack(run, request)};
    if (task.lack && command->no_forward)
      diag_fatal(NO_LOC, "%s", task.lack);
    if (task.lack)
      forward_find_tblgen(run, task.lack);
    else if (command->cross_check && !request->generator->is_own)
      forward_find_tblgen(run, "--cross-check runs llvm-tblgen");
    vec_push(run->arena, &run->tasks, task);
  }
}
