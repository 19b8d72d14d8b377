#include "pages.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

enum {
  HUGE_PAGE = 2 << 20,
  REGION_SIZE = 64 << 20,
  // Requests of this size are mapped by themselves, so that they go back to the system.
  OWN_MAPPING = 4 << 20,
  // A virtual machine may have given its free huge pages back to the host, and getting one again
  // takes longer than faulting in small ones. That decides the time of a short run, so the first
  // pages are timed, and after a slow one the rest of them are small.
  TIMED_BYTES = REGION_SIZE,
  SLOW_NANOSECONDS = 900000,
};

typedef struct Spare {
  struct Spare *next;
  size_t size;
} Spare;

// Like malloc's, this state belongs to the process.
static struct {
  pthread_mutex_t lock;
  char *next, *end;        // What is left of the newest region.
  char *timed, *timed_end; // The huge pages that have yet to be timed.
  Spare *units;            // Returned blocks of PAGES_UNIT bytes.
  Spare *larger;           // Other returned blocks.
} supply = {.lock = PTHREAD_MUTEX_INITIALIZER};

void *pages_check(void *memory) {
  if (!memory) {
    fputs("ctblgen: error: out of memory\n", stderr);
    exit(1);
  }
  return memory;
}

static char *map_huge(size_t size) {
  char *mapped = mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  pages_check(mapped == MAP_FAILED ? NULL : mapped);
  size_t skipped = -(uintptr_t)mapped & (HUGE_PAGE - 1);
  if (skipped)
    munmap(mapped, skipped);
  munmap(mapped + skipped + size, HUGE_PAGE - skipped);
  madvise(mapped + skipped, size, MADV_HUGEPAGE);
  return mapped + skipped;
}

static int64_t thread_nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void time_new_pages(void) {
  while (supply.timed < supply.timed_end && supply.timed < supply.next) {
    int64_t start = thread_nanoseconds();
    *(volatile char *)supply.timed = 0;
    supply.timed += HUGE_PAGE;
    if (thread_nanoseconds() - start > SLOW_NANOSECONDS) {
      madvise(supply.timed, (size_t)(supply.timed_end - supply.timed), MADV_NOHUGEPAGE);
      supply.timed = supply.timed_end;
    }
  }
}

static void add_spare(void *memory, size_t size) {
  if (size < PAGES_UNIT)
    return;
  Spare **list = size < 2 * (size_t)PAGES_UNIT ? &supply.units : &supply.larger;
  *(Spare *)memory = (Spare){*list, size};
  *list = memory;
}

static void *take_spare(size_t size) {
  Spare **link = &supply.larger;
  if (supply.units && supply.units->size >= size)
    link = &supply.units;
  while (*link && (*link)->size < size)
    link = &(*link)->next;
  Spare *spare = *link;
  if (spare) {
    *link = spare->next;
    add_spare((char *)spare + size, spare->size - size);
  }
  return spare;
}

void *pages_take(size_t size) {
  if (size >= OWN_MAPPING)
    return map_huge(size);
  pthread_mutex_lock(&supply.lock);
  void *memory = take_spare(size);
  if (!memory) {
    if (size > (size_t)(supply.end - supply.next)) {
      add_spare(supply.next, (size_t)(supply.end - supply.next));
      supply.next = map_huge(REGION_SIZE);
      supply.end = supply.next + REGION_SIZE;
      if (!supply.timed) {
        supply.timed = supply.next;
        supply.timed_end = supply.next + TIMED_BYTES;
      }
    }
    memory = supply.next;
    supply.next += size;
    time_new_pages();
  }
  pthread_mutex_unlock(&supply.lock);
  return memory;
}

void pages_give_back(void *memory, size_t size) {
  if (size >= OWN_MAPPING) {
    munmap(memory, size);
    return;
  }
  pthread_mutex_lock(&supply.lock);
  add_spare(memory, size);
  pthread_mutex_unlock(&supply.lock);
}
