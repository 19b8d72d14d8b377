// Which descriptions are analysed, and when.
#include "server.h"

#include "ctblgen/support/text.h"
#include "ctblgen/support/uri.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static void stop_process(Server *server, Analyst *analyst) {
  if (analyst->serving)
    analyst->serving->is_sent = false;
  analyst->serving = NULL;
  analyst->is_busy = false;
  if (!analyst->pid)
    return;
  kill(analyst->pid, SIGKILL);
  vec_push(server->arena, &server->killed, analyst->pid);
  close(analyst->channel.input);
  analyst->pid = 0;
}

static void dismiss(Server *server, Analyst **analyst) {
  if (!*analyst)
    return;
  stop_process(server, *analyst);
  arena_destroy((*analyst)->arena);
  *analyst = NULL;
}

static _Noreturn void become_analysis(Server *server, const Project *project, int socket,
                                      pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(0);
  // The editor's pipes are the server's alone, even if a description includes /dev/stdin.
  int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
  dup2(nothing, STDIN_FILENO);
  dup2(nothing, STDOUT_FILENO);
  Arena *arena = arena_create(NULL);
  analysis_run(&(Analysis){arena,
                           &server->editor,
                           &project->description,
                           server->words,
                           {socket, socket, {.arena = arena}}});
}

// A report that has one error, for an analysis that could not make its own.
static const Json *failure_report(const Project *project, Arena *arena, const char *why) {
  Out item = {.arena = arena}, text = {.arena = arena};
  JsonWriter *json = json_writer(arena, &item, false);
  Lines empty = lines_of(arena, "", 0, ENCODING_UTF8);
  json_open_object(json, NULL);
  lines_put_range(&empty, json, "range", 0, 0);
  json_put_number(json, "severity", 1);
  json_put_text(json, "source", "ctblgen");
  json_put_text(json, "message", text_format(arena, "the description was not checked: %s", why));
  json_close(json);

  json = json_writer(arena, &text, false);
  json_open_object(json, NULL);
  json_open_array(json, "diagnostics");
  json_open_object(json, NULL);
  json_put_text(json, "uri", uri_of_path(arena, project->description.top));
  json_put_text(json, "text", out_string(&item));
  for (int open = 3; open; open--)
    json_close(json);
  return json_parse(arena, text.data, text.length);
}

// Whether every file that an analysis looked at is as it was.
static bool is_current(Server *server, const Analyst *analyst) {
  JsonList files = json_items_at(analyst->report, "files");
  vec_each (const Json *const, file, files) {
    const char *path = uri_to_path(server->scratch, json_text_at(*file, "uri"));
    if (path && !text_equal(editor_stamp(&server->editor, server->scratch, path),
                            json_text_at(*file, "stamp")))
      return false;
  }
  return true;
}

static const char *files_read(Arena *arena, const Analyst *analyst) {
  Out uris = {.arena = arena};
  JsonList files = json_items_at(analyst->report, "files");
  vec_each (const Json *const, file, files)
    if (json_true_at(*file, "is_read"))
      out_printf(&uris, "%s\n", json_text_at(*file, "uri"));
  return out_string(&uris);
}

// Makes the running analysis, which now has its report, the latest.
static void adopt(Server *server, Project *project) {
  Analyst *newest = project->running;
  project->running = NULL;
  if (project->latest && json_true_at(project->latest->report, "is_whole")) {
    project->whole = project->latest;
    project->latest = NULL;
  }
  dismiss(server, &project->latest);
  project->latest = newest;
  if (json_true_at(newest->report, "is_whole")) {
    // An include has come or gone.
    server->is_unsorted |=
        project->whole && !text_equal(files_read(server->scratch, project->whole),
                                      files_read(server->scratch, newest));
    dismiss(server, &project->whole);
  }
  pending_restart(server, project);
  project->is_outdated |= !is_current(server, newest);
  if (!project->is_outdated)
    server_publish(server);
}

static void start_analysis(Server *server, Project *project) {
  dismiss(server, &project->running);
  project->is_outdated = false;
  Arena *arena = arena_create(NULL);
  Analyst *analyst = project->running = arena_new(arena, Analyst);
  int sockets[2] = {-1, -1};
  pid_t parent = getpid();
  pid_t pid = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0 ? fork() : -1;
  if (pid == 0)
    become_analysis(server, project, sockets[1], parent);
  *analyst = (Analyst){arena,
                       MAX(pid, 0),
                       {sockets[0], sockets[0], {.arena = arena}},
                       .revision = server->editor.revision};
  if (pid < 0) {
    analyst->report = failure_report(project, arena, strerror(errno));
    close(sockets[0]);
    adopt(server, project);
  }
  close(sockets[1]);
}

void project_listen(Server *server, Project *project, Analyst *analyst) {
  const Json *message;
  if (!channel_fill(&analyst->channel)) {
    bool was_running = analyst == project->running;
    if (analyst->serving) {
      pending_fail(server, analyst->serving);
      project->is_outdated = true;
    }
    stop_process(server, analyst);
    if (was_running) {
      analyst->report = failure_report(project, analyst->arena,
                                       "its analysis crashed, was killed or ran out of memory");
      adopt(server, project);
    }
  } else if (analyst == project->running) {
    if (channel_take(&analyst->channel, analyst->arena, &analyst->report))
      adopt(server, project);
  } else if (channel_take(&analyst->channel, server->scratch, &message)) {
    pending_take_answer(server, analyst, json_text_at(message, "result"));
  }
}

static void end_project(Server *server, uint32_t index) {
  Project *project = server->projects.items[index];
  dismiss(server, &project->running);
  dismiss(server, &project->latest);
  dismiss(server, &project->whole);
  vec_remove(&server->projects, index);
  arena_destroy(project->arena);
}

void projects_end(Server *server) {
  while (server->projects.count)
    end_project(server, 0);
}

static Project *project_for(Server *server, const Description *description) {
  vec_each (Project *, project, server->projects)
    if (description_equal(&(*project)->description, description))
      return *project;
  Arena *arena = arena_create(NULL);
  Project *project = arena_new(arena, Project);
  *project = (Project){arena, description_copy(arena, description), .is_outdated = true};
  vec_push(server->arena, &server->projects, project);
  return project;
}

static bool has_document(const Server *server, const Project *project) {
  vec_each (Document *const, document, server->editor.documents)
    if ((*document)->project == project)
      return true;
  return false;
}

static const char *stamp_listings(Server *server, TextVec paths) {
  Out stamps = {.arena = server->scratch};
  vec_each (const char *, path, paths)
    out_printf(&stamps, "%s %s\n", *path, editor_stamp(&server->editor, server->scratch, *path));
  return out_string(&stamps);
}

static Search begin_search(Server *server) {
  Arena *arena = server->scratch;
  Search search = {arena, &server->editor, server->command.include_dirs};
  TextVec listings = compile_commands_find(arena, &server->editor);
  server->listings.length = 0;
  out_text(&server->listings, stamp_listings(server, listings));
  vec_each (const char *, path, listings)
    compile_commands_read(arena, *path, &search.listed);
  if (!text_equal(server->command.input_path, "-"))
    search.given =
        arena_copy(arena, &(Description){path_resolve(arena, server->command.input_path)},
                   sizeof(Description));
  return search;
}

// Gives each document its project, and ends the projects that are left without one. That of the
// command line always stays.
static void sort_documents(Server *server) {
  Search search = begin_search(server);
  const Project *given = search.given ? project_for(server, search.given) : NULL;
  vec_each (Document *, at, server->editor.documents) {
    Document *document = *at;
    Description description = description_find(&search, document->path);
    vec_push(search.arena, &search.in_use, description);
    Project *project = project_for(server, &description);
    if (project != document->project)
      document->published = 0;
    document->project = project;
  }
  uint32_t count = server->projects.count;
  for (uint32_t i = count; i--;)
    if (server->projects.items[i] != given && !has_document(server, server->projects.items[i]))
      end_project(server, i);
  if (server->projects.count < count)
    pending_restart(server, NULL);
  server->needs_check = true;
}

void projects_update(Server *server) {
  if (server->needs_check) {
    const char *stamps =
        stamp_listings(server, compile_commands_find(server->scratch, &server->editor));
    server->is_unsorted |= !text_equal(stamps, out_string(&server->listings));
  }
  bool was_unsorted = server->is_unsorted;
  server->is_unsorted = false;
  if (was_unsorted)
    sort_documents(server);
  vec_each (Project *, at, server->projects) {
    Project *project = *at;
    // A running analysis is checked when it reports.
    if (project->is_outdated ||
        (server->needs_check && !project->running && !is_current(server, project->latest)))
      start_analysis(server, project);
  }
  server->needs_check = false;
  if (was_unsorted)
    server_publish(server);
}
