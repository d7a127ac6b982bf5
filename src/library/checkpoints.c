// The program's own checkpoints. A file's failure is a refusal, and leaves the solver as it was.
#include "fields/capture.h"
#include "fields/checkpoint.h"
#include "fields/replacement.h"
#include "library/call.h"

typedef struct {
  clover_solver *solver;
  const char *path;
} FileCall;

static void save(void *context) {
  const FileCall *call = context;
  const Solver *s = call->solver->core;
  Error *loss = &call->solver->refusal;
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
                          restore_checkpoint(fresh, &copies, call->path);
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

static clover_status use_file(clover_solver *solver, const char *name, const char *path,
                              void (*use)(void *)) {
  if (!begin_call(solver, name, path, path ? strlen(path) : 0) ||
      !require(solver, path, "the path"))
    return end_call(solver);
  if (!checkpoint_library())
    fail(&solver->refusal, STATUS_REFUSED,
         "checkpoints need HDF5, and this build has none; install it and build again");
  else if (is_working(solver))
    checkpoint_as_guest(use, &(FileCall){solver, path});
  if (failed(&solver->refusal)) solver->refusal.status = STATUS_REFUSED;
  share(solver, &solver->core->now, sizeof solver->core->now);
  agree(solver);
  return end_call(solver);
}

clover_status clover_save(clover_solver *solver, const char *path) {
  return use_file(solver, __func__, path, save);
}

clover_status clover_restore(clover_solver *solver, const char *path) {
  return use_file(solver, __func__, path, restore);
}
