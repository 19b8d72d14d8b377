#include "server.h"

#include "../driver/clock.h"
#include "../support/pages.h"
#include "ctblgen/driver/driver.h"
#include "ctblgen/lsp/lsp.h"
#include "ctblgen/support/text.h"
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// How often files are looked at for changes that the editor did not make.
enum { CHECK_MILLISECONDS = 400 };

static bool is_word(const char *word, const char *name) {
  return word[0] == '-' && text_equal(word + 1 + (word[1] == '-'), name);
}

bool lsp_is_requested(int argc, char **argv) {
  for (int i = 1; i < argc; i++)
    if (is_word(argv[i], "lsp"))
      return true;
  return false;
}

// Returns false at the end of the session.
static bool listen_to_client(Server *server) {
  if (!channel_fill(&server->client))
    return false;
  // A burst of edits is applied as a whole before any analysis starts.
  for (const Json *message; channel_take(&server->client, server->scratch, &message);
       arena_reset(server->scratch))
    if (!server_handle(server, message))
      return false;
  return true;
}

// Waits for the editor or an analysis, and reads from one that has something to say.
static bool listen_once(Server *server) {
  typedef struct Speaker {
    Project *project;
    Analyst *analyst;
  } Speaker;
  Vec(struct pollfd) files = {0};
  Vec(Speaker) speakers = {0};
  vec_each (Project *, project, server->projects) {
    Analyst *analysts[] = {(*project)->running, (*project)->latest, (*project)->whole};
    for (size_t i = 0; i < COUNT_OF(analysts); i++) {
      if (!analysts[i] || !analysts[i]->pid)
        continue;
      vec_push(server->scratch, &files, (struct pollfd){analysts[i]->channel.input, POLLIN});
      vec_push(server->scratch, &speakers, (Speaker){*project, analysts[i]});
    }
  }
  vec_push(server->scratch, &files, (struct pollfd){server->client.input, POLLIN});
  poll(files.items, files.count, CHECK_MILLISECONDS);
  for (uint32_t i = 0; i < speakers.count; i++) {
    if (files.items[i].revents) {
      project_listen(server, speakers.items[i].project, speakers.items[i].analyst);
      return true;
    }
  }
  return !vec_last(files).revents || listen_to_client(server);
}

// Freeing a large analysis takes the kernel a while, which the server does not wait for.
static void reap(Server *server, int options) {
  for (uint32_t i = server->killed.count; i--;)
    if (waitpid(server->killed.items[i], NULL, options))
      vec_remove(&server->killed, i);
}

static void serve(Server *server) {
  for (double checked = clock_seconds(); listen_once(server); arena_reset(server->scratch)) {
    if (server->phase == PHASE_SERVING) {
      if (clock_seconds() - checked >= CHECK_MILLISECONDS / 1e3) {
        checked = clock_seconds();
        server->needs_check = true;
      }
      projects_update(server);
      pending_dispatch(server);
    }
    reap(server, WNOHANG);
  }
  pending_cancel(server, NULL, NULL);
  projects_end(server);
  reap(server, 0);
  while (server->editor.documents.count)
    editor_close(&server->editor, vec_last(server->editor.documents));
}

int lsp_main(int argc, char **argv) {
  pages_map_singly(true);
  Arena *arena = arena_create(NULL);
  Server server = {arena,
                   arena_create(arena),
                   .client = {STDIN_FILENO, STDOUT_FILENO, {.arena = arena}},
                   .editor = {arena},
                   .listings = {.arena = arena},
                   .published_arena = arena_create(NULL)};
  // Some editors add --stdio, to choose among transports.
  for (int i = 0; i < argc; i++)
    if (!is_word(argv[i], "lsp") && !is_word(argv[i], "stdio"))
      vec_push(arena, &server.words, argv[i]);
  int status = 1;
  if (!check_parse_words(arena, server.words, &server.command)) {
    // The mistake has been printed.
  } else if (server.command.shows_help || server.command.shows_version) {
    status = driver_main((int)server.words.count, (char **)server.words.items);
  } else {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGCHLD, SIG_DFL);
    serve(&server);
    status = server.phase != PHASE_SHUT_DOWN;
  }
  arena_destroy(server.published_arena);
  arena_destroy(arena);
  return status;
}
