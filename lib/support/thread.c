#include "ctblgen/support/thread.h"

#include <sys/resource.h>

enum { FULL_STACK = 256 << 20, STACK_SHARE = 16 };

size_t thread_stack_size(void) {
  struct rlimit space, data;
  getrlimit(RLIMIT_AS, &space);
  getrlimit(RLIMIT_DATA, &data);
  return MIN(MIN(space.rlim_cur, data.rlim_cur) / STACK_SHARE, FULL_STACK);
}

bool thread_start(pthread_t *thread, size_t stack_size, void *(*work)(void *), void *context) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_size);
  bool started = pthread_create(thread, &attributes, work, context) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

uintptr_t thread_stack_middle(void) {
  pthread_attr_t attributes;
  void *lowest = NULL;
  size_t size = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
  }
  return (uintptr_t)lowest + size / 2;
}
