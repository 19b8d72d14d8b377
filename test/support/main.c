#include "check.h"

#include <stdio.h>
#include <stdlib.h>

void check_failed(const char *file, int line, const char *what, const char *found) {
  fprintf(stderr, "%s:%d: expected %s\n%s\n", file, line, what, found);
  abort();
}

int main(void) {
  const Test *const lists[] = {container_tests, text_tests, sort_tests, thread_tests};
  for (size_t i = 0; i < COUNT_OF(lists); i++) {
    for (const Test *test = lists[i]; test->name; test++) {
      Arena *arena = arena_create(NULL);
      test->run(arena);
      arena_destroy(arena);
      printf("ok %s\n", test->name);
    }
  }
  return 0;
}
