// ctblgen --lsp: a language server, on standard input and output. lib/lsp/server.h is the place to
// start. It begins before the driver does, because it forks, and so must have no other thread.
#pragma once

#include <stdbool.h>

bool lsp_is_requested(int argc, char **argv);
// Returns the exit status.
int lsp_main(int argc, char **argv);
