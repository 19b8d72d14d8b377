// Threads are started when a loop has work and fewer than the limit are running, and end when no
// loop has any left. A thread that waits for another gives up its turn meanwhile.
#include "ctblgen/support/pool.h"

#include "ctblgen/support/diag.h"
#include "ctblgen/support/map.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/thread.h"
#include <stdatomic.h>

// What a run of consecutive items reported.
typedef struct Report {
  uint32_t first;
  DiagList list;
} Report;

typedef struct Loop {
  struct Loop *older;
  PoolItem *item;
  void *context;
  uint32_t count;
  uint32_t batch;        // How many items a thread claims at once.
  _Atomic uint64_t next; // The first unclaimed item.
  unsigned guests;       // Other threads that are working on the loop.
  Vec(Report) reports;
} Loop;

typedef struct Once {
  bool done, failed;
  void *result;
} Once;

struct Pool {
  pthread_mutex_t lock; // Guards everything below, and the loops' guests and reports.
  pthread_cond_t changed;
  Arena *arena;
  unsigned limit;
  unsigned running;
  Loop *newest;
  Vec(Worker *) idle_workers;
  Vec(pthread_t) threads; // Started and not yet joined.
  Vec(pthread_t) ended;   // Those of them that have run out of work.
  Map once;               // From a key to its Once.
};

Pool *pool_create(Arena *arena, unsigned threads) {
  Pool *pool = arena_new(arena, Pool);
  pthread_mutex_init(&pool->lock, NULL);
  pthread_cond_init(&pool->changed, NULL);
  pool->arena = arena_create(NULL);
  pool->limit = MAX(threads, 1);
  pool->running = 1;
  return pool;
}

void pool_destroy(Pool *pool) {
  vec_each (pthread_t, thread, pool->threads)
    pthread_join(*thread, NULL);
  arena_destroy(pool->arena);
}

unsigned pool_threads(const Pool *pool) {
  return pool->limit;
}

typedef struct Batch {
  const Loop *loop;
  Worker *worker;
  uint32_t next, end;
} Batch;

static void run_batch(void *context) {
  Batch *batch = context;
  while (batch->next < batch->end) {
    arena_reset(batch->worker->scratch);
    batch->loop->item(batch->loop->context, batch->next++, batch->worker);
  }
}

// Runs items until none is unclaimed. Is called, and returns, with the lock held.
static void work_on(Pool *pool, Loop *loop) {
  Worker *worker;
  if (pool->idle_workers.count) {
    worker = pool->idle_workers.items[--pool->idle_workers.count];
  } else {
    worker = arena_new(pool->arena, Worker);
    *worker = (Worker){arena_create(pool->arena), arena_create(pool->arena)};
  }
  pthread_mutex_unlock(&pool->lock);
  for (uint64_t first; (first = atomic_fetch_add(&loop->next, loop->batch)) < loop->count;) {
    Batch batch = {loop, worker, (uint32_t)first, (uint32_t)MIN(first + loop->batch, loop->count)};
    DiagList list = {0};
    while (batch.next < batch.end)
      diag_run(&list, run_batch, &batch);
    if (list.first || list.errors) {
      pthread_mutex_lock(&pool->lock);
      vec_push(pool->arena, &loop->reports, (Report){(uint32_t)first, list});
      pthread_mutex_unlock(&pool->lock);
    }
  }
  arena_reset(worker->scratch);
  pthread_mutex_lock(&pool->lock);
  vec_push(pool->arena, &pool->idle_workers, worker);
}

static Loop *open_loop(const Pool *pool) {
  Loop *loop = pool->newest;
  while (loop && loop->next >= loop->count)
    loop = loop->older;
  return loop;
}

static void offer_work(Pool *pool);

static void *help(void *context) {
  Pool *pool = context;
  pthread_mutex_lock(&pool->lock);
  for (Loop *loop; pool->running <= pool->limit && (loop = open_loop(pool));) {
    offer_work(pool);
    loop->guests++;
    work_on(pool, loop);
    loop->guests--;
    pthread_cond_broadcast(&pool->changed);
  }
  pool->running--;
  vec_push(pool->arena, &pool->ended, pthread_self());
  pthread_mutex_unlock(&pool->lock);
  return NULL;
}

// Joins the threads that have ended, which gives their stacks back.
static void join_ended(Pool *pool) {
  for (; pool->ended.count; pool->ended.count--) {
    uint32_t at = 0;
    while (!pthread_equal(pool->threads.items[at], vec_last(pool->ended)))
      at++;
    pthread_join(pool->threads.items[at], NULL);
    vec_remove(&pool->threads, at);
  }
}

// Starts one more thread if there is work and room for it; that thread starts the next. If none
// can be started, each loop's own thread does all of its items.
static void offer_work(Pool *pool) {
  if (pool->running >= pool->limit || !open_loop(pool))
    return;
  join_ended(pool);
  pthread_t thread;
  if (thread_start(&thread, thread_stack_size(), help, pool)) {
    pool->running++;
    vec_push(pool->arena, &pool->threads, thread);
  }
}

static void wait_for_change(Pool *pool) {
  pool->running--;
  offer_work(pool);
  pthread_cond_wait(&pool->changed, &pool->lock);
  pool->running++;
}

static bool report_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const Report *)a)->first < ((const Report *)b)->first;
}

bool pool_for(Pool *pool, uint32_t count, PoolItem *item, void *context) {
  Loop loop = {.item = item, .context = context, .count = count};
  loop.batch = MIN(count / (64 * pool->limit) + 1, 256);
  pthread_mutex_lock(&pool->lock);
  loop.older = pool->newest;
  pool->newest = &loop;
  if (count > 1)
    offer_work(pool);
  work_on(pool, &loop);
  while (loop.guests)
    wait_for_change(pool);
  Loop **link = &pool->newest;
  while (*link != &loop)
    link = &(*link)->older;
  *link = loop.older;
  pthread_mutex_unlock(&pool->lock);

  bool failed = false;
  vec_sort(&loop.reports, report_less, NULL);
  vec_each (Report, report, loop.reports) {
    failed |= report->list.errors != 0;
    diag_adopt(&report->list);
  }
  return !failed;
}

typedef struct Building {
  PoolBuild *build;
  void *context;
  Arena *arena;
  void *result;
} Building;

static void run_build(void *context) {
  Building *building = context;
  building->result = building->build(building->context, building->arena);
}

void *pool_once(Pool *pool, const void *key, PoolBuild *build, void *context) {
  pthread_mutex_lock(&pool->lock);
  MapEntry *entry = map_insert(pool->arena, &pool->once, map_key(key), NULL);
  Once *once = entry->value.pointer;
  if (!once) {
    entry->value.pointer = once = arena_new(pool->arena, Once);
    Building building = {build, context, arena_create(pool->arena), NULL};
    pthread_mutex_unlock(&pool->lock);
    // A list of its own lets the builder's `diag_failed` speak of this part alone.
    DiagList list = {0};
    bool built = diag_run(&list, run_build, &building);
    diag_adopt(&list);
    pthread_mutex_lock(&pool->lock);
    *once = (Once){.done = true, .failed = !built, .result = building.result};
    pthread_cond_broadcast(&pool->changed);
  }
  while (!once->done)
    wait_for_change(pool);
  pthread_mutex_unlock(&pool->lock);
  if (once->failed)
    diag_stop();
  return once->result;
}
