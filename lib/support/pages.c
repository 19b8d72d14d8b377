#include "pages.h"

#include "ctblgen/support/arena.h"
#include "ctblgen/support/thread.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

// The C library may be older than the kernel. An older kernel refuses it, which does no harm.
#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23
#endif

enum {
  HUGE_PAGE = 2 << 20,
  REGION_SIZE = 32 << 20,
  // Requests of this size are mapped by themselves, so that they go back to the system.
  OWN_MAPPING = 4 << 20,
  // How far the pages of a region are made ready ahead of their use.
  LOOKAHEAD = 5 << 18,
  FILLER_STACK = 256 << 10,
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
  char *filling;          // The page that the filler is working on, if any.
  pthread_cond_t changed; // Tells the filler that `next` has moved.
  Spare *units;           // Returned blocks of PAGES_UNIT bytes.
  Spare *larger;          // Other returned blocks.
  bool maps_singly;
} supply = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

void *pages_check(void *memory) {
  if (!memory) {
    fputs("ctblgen: error: out of memory\n", stderr);
    exit(1);
  }
  return memory;
}

// These two return NULL if the address space is used up.

static char *map(size_t size, int flags) {
  char *mapped =
      mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  return mapped == MAP_FAILED ? NULL : mapped;
}

static char *map_huge(size_t size) {
  char *mapped = map(size + HUGE_PAGE, MAP_NORESERVE);
  if (!mapped)
    return NULL;
  size_t skipped = -(uintptr_t)mapped & (HUGE_PAGE - 1);
  if (skipped)
    munmap(mapped, skipped);
  munmap(mapped + skipped + size, HUGE_PAGE - skipped);
  madvise(mapped + skipped, size, MADV_HUGEPAGE);
  return mapped + skipped;
}

// Gives a huge page its memory. Unlike the advice, a write does not hold up the other threads'
// calls of mmap, and the advice is for a system that has no huge page to give.
static void fill(char *page) {
  *(volatile char *)page = 0;
  madvise(page, HUGE_PAGE, MADV_POPULATE_WRITE);
}

static bool wants_page(void) {
  return supply.ready < supply.end && supply.ready - supply.next < LOOKAHEAD;
}

static void *fill_pages(void *unused) {
  pthread_mutex_lock(&supply.lock);
  for (;;) {
    while (!wants_page())
      pthread_cond_wait(&supply.changed, &supply.lock);
    char *page = supply.filling = supply.ready;
    supply.ready += HUGE_PAGE;
    pthread_mutex_unlock(&supply.lock);
    fill(page);
    pthread_mutex_lock(&supply.lock);
    supply.filling = NULL;
  }
  return unused;
}

void arena_fill_ahead(void) {
  pthread_t thread;
  if (!CHECKED_MEMORY && thread_start(&thread, FILLER_STACK, fill_pages, NULL))
    pthread_detach(thread);
}

// Whether the next `size` bytes of the region reach the page that the filler is writing to.
static bool meets_filler(size_t size) {
  return supply.filling && supply.next <= supply.filling && supply.filling < supply.next + size;
}

// Takes from the newest region. Returns NULL if the address space is used up.
static char *carve(size_t size) {
  // A huge page can be slow to come, when the system has to compact memory or a virtual machine has
  // to ask its host. Rather than wait for the filler, go on with small pages.
  if (meets_filler(size))
    return map(size, MAP_POPULATE);
  char *memory = supply.next;
  for (supply.next += size; supply.ready < supply.next; supply.ready += HUGE_PAGE)
    fill(supply.ready);
  if (wants_page())
    pthread_cond_signal(&supply.changed);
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

void pages_map_singly(bool singly) {
  supply.maps_singly = singly;
}

void *pages_take(size_t size) {
  if (supply.maps_singly) {
    void *mapped = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages_check(mapped == MAP_FAILED ? NULL : mapped);
  }
  if (size >= OWN_MAPPING)
    return pages_check(map_huge(size));
  pthread_mutex_lock(&supply.lock);
  void *memory = take_spare(size);
  if (!memory) {
    if (size > (size_t)(supply.end - supply.next)) {
      size_t rest = (size_t)(supply.end - supply.next);
      add_spare(supply.next, meets_filler(rest) ? (size_t)(supply.filling - supply.next) : rest);
      supply.ready = supply.next = map_huge(REGION_SIZE);
      supply.end = supply.next ? supply.next + REGION_SIZE : NULL;
    }
    memory = supply.next ? carve(size) : NULL;
  }
  pthread_mutex_unlock(&supply.lock);
  return pages_check(memory);
}

void pages_give_back(void *memory, size_t size) {
  if (size >= OWN_MAPPING || supply.maps_singly) {
    munmap(memory, size);
    return;
  }
  pthread_mutex_lock(&supply.lock);
  add_spare(memory, size);
  pthread_mutex_unlock(&supply.lock);
}
