// The program's own checkpoints. A file's failure is a refusal, and leaves the solver as it was.
#include "fields/capture.h"
#include "fields/checkpoint.h"
#include "fields/replacement.h"
#include "library/call.h"
#include "solver/timestep.h"

#include <pthread.h>

typedef struct {
  clover_solver *solver;
  const char *path;
} FileCall;

// HDF5 serves one thread at a time. A fork waits its turn too, or the child would find HDF5 in the
// middle of a call that never ends.
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

static void take_turn(void) {
  pthread_mutex_lock(&turn);
}

static void end_turn(void) {
  pthread_mutex_unlock(&turn);
}

__attribute__((constructor)) static void make_forks_wait(void) {
  pthread_atfork(take_turn, end_turn, end_turn);
}

// A state that no step has checked may be unfit to go on from. The next step still checks it, and
// gives any warning.
static bool is_worth_saving(Solver *s, const char *path, Error *refusal) {
  if (s->is_started) return true;
  const bool has_warned = s->has_warned_of_energy, is_sound = solver_start(s, &(Watcher){0});
  s->has_warned_of_energy = has_warned;
  s->is_started = false;
  if (s->error->status == STATUS_BREAKDOWN) {
    fail(refusal, STATUS_REFUSED, "cannot save %s: %s", path, s->error->message);
    *s->error = (Error){0};
  }
  return is_sound;
}

static void save(void *context) {
  const FileCall *call = context;
  Solver *s = call->solver->core;
  Error *loss = &call->solver->refusal;
  if (!is_worth_saving(s, call->path, loss)) return;
  if (comm_place(s->comm).rank == 0) check_replaceable(call->path, loss);
  HostCopies copies = {0};
  if (comm_agree(s->comm, loss) && comm_has_spares(s->comm, loss))
    save_checkpoint(s, &copies, call->path, loss);
  release_copies(s, &copies);
}

// Only a file that has been read to its end is known to be whole, so a second core takes it.
static void restore(void *context) {
  const FileCall *call = context;
  clover_solver *solver = call->solver;
  Comm *comm = solver->core->comm;
  Solver *fresh = memory_try_new(1, sizeof *fresh, &solver->error);
  if (comm_agree(comm, &solver->error) && fresh) {
    *fresh = (Solver){.settings = &solver->settings,
                      .decomposition = solver->core->decomposition,
                      .part = solver->core->part,
                      .comm = comm,
                      .error = &solver->error};
    HostCopies copies = {0};
    const bool is_whole = comm_has_spares(comm, &solver->error) && start_core(solver, fresh) &&
                          restore_checkpoint(fresh, &copies, call->path, INFLOW_STATES);
    release_copies(fresh, &copies);
    if (is_whole) {
      Solver *old = solver->core;
      solver->core = fresh;
      fresh = old;
    }
    solver_close(fresh);
  }
  memory_delete(fresh);
  solver->refusal = solver->error;
  solver->error = (Error){0};
}

static bool use_file(clover_solver *solver, const char *path, void (*use)(void *)) {
  if (!require(solver, path, "the path")) return false;
  if (!checkpoint_library()) {
    fail(&solver->refusal, STATUS_REFUSED,
         "checkpoints need HDF5, and this build has none; install it and build again");
  } else if (is_working(solver)) {
    take_turn();
    checkpoint_as_guest(use, &(FileCall){solver, path});
    end_turn();
  }
  if (failed(&solver->refusal)) solver->refusal.status = STATUS_REFUSED;
  share(solver, &solver->core->now, sizeof solver->core->now);
  return agree(solver);
}

clover_status clover_save(clover_solver *solver, const char *path) {
  if (begin_call(solver, __func__, path, path ? strlen(path) : 0)) use_file(solver, path, save);
  return end_call(solver);
}

clover_status clover_restore(clover_solver *solver, const char *path) {
  if (begin_salvage(solver, __func__, path, path ? strlen(path) : 0) &&
      use_file(solver, path, restore))
    solver->breakdown = (Error){0};
  return end_call(solver);
}
