// MPICH spins on UCX while it waits. Tests start more ranks than there are cores, so a rank that
// finds no message gives its core to the one that it waits for.
#include <dlfcn.h>
#include <sched.h>

unsigned ucp_worker_progress(void *worker);

unsigned ucp_worker_progress(void *worker) {
  static unsigned (*progress)(void *);
  // An MPI may have loaded UCX privately, out of RTLD_NEXT's sight.
  if (!progress) progress = dlsym(dlopen("libucp.so.0", RTLD_LAZY), "ucp_worker_progress");
  const unsigned events = progress(worker);
  if (events == 0) sched_yield();
  return events;
}
