// The whole program, from its command line to its exit status.
#pragma once

// Takes over the process's signals, and may end the process instead of returning.
int driver_main(int argc, char **argv);
