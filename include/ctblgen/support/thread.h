// Starting threads, and the room on their stacks.
#pragma once

#include "ctblgen/support/base.h"
#include <pthread.h>

// The stack of a thread that reads or generates. Limits on nesting are set to fit in it, but under
// `ulimit -v` it is only a share of the address space.
size_t thread_stack_size(void);

// Returns false if the system will not have another thread.
bool thread_start(pthread_t *thread, size_t stack_size, void *(*work)(void *), void *context);

// The address below which half of the calling thread's stack is in use.
uintptr_t thread_stack_middle(void);
