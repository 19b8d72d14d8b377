#include "pages.h"

#include "ctblgen/support/arena.h"
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

// The C library may be older than the kernel. An older kernel refuses it, which does no harm.
#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23
#endif

enum {
  HUGE_PAGE = 2 << 20,
  REGION_SIZE = 64 << 20,
  // Requests of this size are mapped by themselves, so that they go back to the system.
  OWN_MAPPING = 4 << 20,
  // How far the pages of a region are made ready ahead of their use.
  LOOKAHEAD = 5 << 18,
  // A huge page that takes longer than this to get would have been quicker as small ones.
  SLOW_NANOSECONDS = 1200000,
};

typedef struct Spare {
  struct Spare *next;
  size_t size;
} Spare;

// Like malloc's, this state belongs to the process.
static struct {
  pthread_mutex_t lock;
  char *next, *end;       // What is left of the newest region.
  char *ready;            // How much of that region has its pages, or is about to.
  char *timed_end;        // The end of the first region, until the size of its pages is settled.
  int64_t slow_huge;      // The nanoseconds that a slow huge page took, once there has been one.
  char *filling;          // The page that the filler is working on, if any.
  pthread_cond_t changed; // Signals a change of `next` or `filling`.
  Spare *units;           // Returned blocks of PAGES_UNIT bytes.
  Spare *larger;          // Other returned blocks.
} supply = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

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

// Gives the next HUGE_PAGE bytes of the region their memory. Is called with the lock held.
//
// A virtual machine may have handed its free huge pages back to its host, and getting one again is
// several times as slow as faulting in small ones. After a slow one, the rest of the first region,
// which decides the time of a short run, has small pages, unless those turn out slower still.
static void fill_next_page(bool unlocks) {
  char *page = supply.ready;
  supply.ready += HUGE_PAGE;
  if (unlocks)
    pthread_mutex_unlock(&supply.lock);
  int64_t start = thread_nanoseconds();
  madvise(page, HUGE_PAGE, MADV_POPULATE_WRITE);
  int64_t taken = thread_nanoseconds() - start;
  if (unlocks)
    pthread_mutex_lock(&supply.lock);
  if (supply.end != supply.timed_end || taken < MAX(supply.slow_huge, SLOW_NANOSECONDS))
    return;
  madvise(supply.ready, (size_t)(supply.end - supply.ready),
          supply.slow_huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
  if (supply.slow_huge)
    supply.timed_end = NULL;
  supply.slow_huge = taken;
}

static bool wants_page(void) {
  return supply.ready < supply.end && supply.ready - supply.next < LOOKAHEAD;
}

static void *fill_pages(void *unused) {
  pthread_mutex_lock(&supply.lock);
  for (;;) {
    while (!wants_page())
      pthread_cond_wait(&supply.changed, &supply.lock);
    supply.filling = supply.ready;
    fill_next_page(true);
    supply.filling = NULL;
    pthread_cond_broadcast(&supply.changed);
  }
  return unused;
}

void arena_fill_ahead(void) {
  pthread_t thread;
  if (!CHECKED_MEMORY && pthread_create(&thread, NULL, fill_pages, NULL) == 0)
    pthread_detach(thread);
}

// Takes from the newest region.
static char *carve(size_t size) {
  char *memory = supply.next, *end = supply.next += size;
  while (supply.ready < end)
    fill_next_page(false);
  if (wants_page())
    pthread_cond_broadcast(&supply.changed);
  // Touching a page that is being filled would only have a second one cleared.
  while (supply.filling && supply.filling < end && memory < supply.filling + HUGE_PAGE)
    pthread_cond_wait(&supply.changed, &supply.lock);
  return memory;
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
      if (!supply.ready)
        supply.timed_end = supply.end;
      supply.ready = supply.next;
    }
    memory = carve(size);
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
