#include "check.h"

#include "ctblgen/support/diag.h"
#include "ctblgen/support/pool.h"
#include <stdatomic.h>

enum { OUTER = 40, INNER = 100 };

typedef struct Shared {
  Pool *pool;
  PoolItem *item;
  _Atomic unsigned visits[INNER];
  _Atomic unsigned builds;
} Shared;

static void run_loop(void *context) {
  Shared *shared = context;
  pool_for(shared->pool, OUTER, shared->item, shared);
}

static DiagList run_on_pool(Arena *arena, Shared *shared) {
  DiagList list = {0};
  shared->pool = pool_create(arena, 4);
  bool passed = diag_run(&list, run_loop, shared);
  CHECK(passed == !list.errors);
  pool_destroy(shared->pool);
  return list;
}

static void *build(void *context, Arena *arena) {
  ((Shared *)context)->builds++;
  return arena_copy(arena, "built", sizeof "built");
}

static void visit(void *context, uint32_t index, Worker *worker) {
  (void)worker;
  Shared *shared = context;
  shared->visits[index]++;
  CHECK_TEXT(pool_once(shared->pool, shared, build, shared), "built");
}

static void nest(void *context, uint32_t index, Worker *worker) {
  const char *mine = text_format(worker->scratch, "%u", index);
  CHECK(pool_for(((Shared *)context)->pool, INNER, visit, context));
  CHECK_TEXT(mine, text_format(worker->scratch, "%u", index));
}

static void nested_loops_visit_each_item(Arena *arena) {
  Shared shared = {.item = nest};
  CHECK(!run_on_pool(arena, &shared).first && shared.builds == 1);
  for (int i = 0; i < INNER; i++)
    CHECK(shared.visits[i] == OUTER);
}

static void fail_if_odd(void *context, uint32_t index, Worker *worker) {
  (void)context, (void)worker;
  if (index % 2)
    diag_fatal(index, "item %u", index);
  diag_warning("even", index, "item %u", index);
}

static void diagnostics_come_in_order(Arena *arena) {
  DiagList list = run_on_pool(arena, &(Shared){.item = fail_if_odd});
  uint32_t count = 0;
  for (const Diagnostic *diagnostic = list.first; diagnostic; diagnostic = diagnostic->next)
    CHECK_TEXT(diagnostic->text, text_format(arena, "item %u", count++));
  CHECK(count == OUTER && list.errors == OUTER / 2);
  diag_discard(&list);
}

static void *build_and_fail(void *context, Arena *arena) {
  (void)context, (void)arena;
  diag_error(NO_LOC, "broken");
  return NULL;
}

static void need_broken_part(void *context, uint32_t index, Worker *worker) {
  (void)worker;
  Shared *shared = context;
  pool_once(shared->pool, shared, build_and_fail, NULL);
  shared->visits[index]++;
}

static void a_failed_build_stops_every_user(Arena *arena) {
  Shared shared = {.item = need_broken_part};
  DiagList list = run_on_pool(arena, &shared);
  CHECK(list.first && list.first == list.last);
  for (int i = 0; i < OUTER; i++)
    CHECK(shared.visits[i] == 0);
  diag_discard(&list);
}

const Test thread_tests[] = {
    {"nested loops visit each item", nested_loops_visit_each_item},
    {"diagnostics come in order", diagnostics_come_in_order},
    {"a failed build stops every user", a_failed_build_stops_every_user},
    {0},
};
