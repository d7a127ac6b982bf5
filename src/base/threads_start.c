// An OpenMP runtime ends the process when it cannot start a thread. So plain threads try first.
#include "base/threads.h"

#ifdef _OPENMP
#include "base/memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// OMP_STACKSIZE is a number of KiB, or of the unit that follows it. Gives 0 if it is not set.
static size_t asked_stack_bytes(void) {
  static const char units[] = "bBkKmMgG";
  const char *text = getenv("OMP_STACKSIZE");
  if (!text) text = getenv("GOMP_STACKSIZE");
  if (!text) return 0;
  char *end;
  const size_t number = strtoull(text, &end, 10);
  end += strspn(end, " \t");
  const char *unit = *end ? strchr(units, *end) : NULL;
  return number << (unit ? (unit - units) / 2 * 10 : 10);
}

static void *wait_at(void *gate) {
  pthread_mutex_lock(gate);
  pthread_mutex_unlock(gate);
  return NULL;
}

// Returns 0, or why that many threads cannot exist at once.
static int try_threads(pthread_t *threads, int count) {
  pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  if (asked_stack_bytes() > 0) pthread_attr_setstacksize(&attributes, asked_stack_bytes());
  pthread_mutex_lock(&gate);
  int started = 0, cause = 0;
  while (started < count &&
         (cause = pthread_create(&threads[started], &attributes, wait_at, &gate)) == 0)
    started++;
  pthread_mutex_unlock(&gate);
  while (started > 0) pthread_join(threads[--started], NULL);
  pthread_attr_destroy(&attributes);
  return cause;
}

bool threads_can_start(int count, Error *error) {
  // The runtime keeps a team for each thread that has asked for one.
  static _Thread_local int kept = 1;
  if (count <= kept) return true;
  pthread_t *threads = memory_try_new((size_t)count, sizeof(pthread_t), error);
  if (!threads) return false;
  const int cause = try_threads(threads, count - kept);
  memory_delete(threads);
  if (cause == 0) kept = count;
  return cause == 0 || fail(error, STATUS_SYSTEM,
                            "cannot start %d threads: %s; lower OMP_NUM_THREADS or OMP_STACKSIZE, "
                            "or raise the limit on processes or memory",
                            count, strerror(cause));
}
#else
bool threads_can_start(int count, Error *error) {
  (void)count, (void)error;
  return true;
}
#endif
