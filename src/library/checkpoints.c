// The program's own checkpoints. A file's failure is a refusal, and leaves the solver as it was.
#include "deck/deck.h"
#include "fields/capture.h"
#include "fields/checkpoint.h"
#include "library/call.h"
#include "solver/diagnostics.h"
#include "solver/timestep.h"

#include <pthread.h>

typedef struct {
  clover_solver *solver;
  const char *path;
  Settings *settings; // for a restore: the deck, as the file's scheme reads it
  SchemeName scheme;
  bool has_scheme;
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
  if (call->solver->was_set) call->solver->lineage = take_digest(s);
  call->solver->was_set = false;
  Output file = {.path = call->path, .is_durable = true};
  if (comm_place(s->comm).rank == 0) output_reserve(&file, loss);
  HostCopies copies = {0};
  if (comm_agree(s->comm, loss) && comm_has_spares(s->comm, loss))
    save_checkpoint(s, &copies, call->solver->lineage, &file, loss);
  output_release(&file);
  release_copies(s, &copies);
}

static void read_scheme(void *context) {
  FileCall *call = context;
  call->has_scheme = checkpoint_read_scheme(call->path, &call->scheme);
}

// Each rank keeps its cells, though another scheme may reach further.
static bool share_out_as_before(const Solver *old, Solver *fresh, const char *path) {
  const Decomposition *before = &old->decomposition;
  return decompose_as(&fresh->settings->mesh, step_reach(fresh->settings),
                      decomposition_ranks(before), before->parts, &fresh->decomposition,
                      &(Error){0}) ||
         fail(fresh->error, STATUS_REFUSED,
              "cannot restart from %s: the ranks' parts are too thin for its scheme; create the "
              "solver with scheme=%s",
              path, scheme_names[fresh->settings->scheme]);
}

// Only a file that has been read to its end is known to be whole, so a second core takes it.
static void restore(void *context) {
  const FileCall *call = context;
  clover_solver *solver = call->solver;
  Comm *comm = solver->core->comm;
  Solver *fresh = memory_try_new(1, sizeof *fresh, &solver->error);
  if (comm_agree(comm, &solver->error) && fresh) {
    *fresh = (Solver){.settings = call->settings,
                      .part = solver->core->part,
                      .comm = comm,
                      .error = &solver->error};
    HostCopies copies = {0};
    uint64_t lineage = 0;
    // The caller may have set any state, but what lies beyond an inflow side is the deck's.
    const bool is_whole = share_out_as_before(solver->core, fresh, call->path) &&
                          comm_has_spares(comm, &solver->error) && start_core(solver, fresh) &&
                          restore_checkpoint(fresh, &copies, call->path, INFLOW_STATES, &lineage);
    release_copies(fresh, &copies);
    if (is_whole) {
      Solver *old = solver->core;
      solver->core = fresh;
      fresh = old;
      solver->lineage = lineage;
      solver->was_set = false;
    }
    solver_close(fresh);
  }
  memory_delete(fresh);
  solver->refusal = solver->error;
  solver->error = (Error){0};
}

// Parallel HDF5 calls a running MPI even for a solver that has no communicator.
static void use_hdf5(void (*use)(void *), FileCall *call) {
  if (checkpoint_library() && !comm_suits_host(&call->solver->refusal)) return;
  take_turn();
  checkpoint_as_guest(use, call);
  end_turn();
}

static bool use_file(FileCall *call, void (*use)(void *)) {
  clover_solver *solver = call->solver;
  if (!checkpoint_library()) {
    fail(
        &solver->refusal, STATUS_REFUSED,
        "checkpoints need HDF5, and this build has none: it was switched off, or make found no %s; "
        "`make info` says why",
        comm_library() ? "parallel HDF5 built for the same MPI" : "HDF5 that works");
  } else if (is_working(solver)) {
    use_hdf5(use, call);
  }
  if (failed(&solver->refusal)) solver->refusal.status = STATUS_REFUSED;
  share(solver, &solver->core->now, sizeof solver->core->now);
  return agree(solver);
}

clover_status clover_save(clover_solver *solver, const char *path) {
  if (begin_call(solver, __func__, path, path ? strlen(path) : 0) &&
      require(solver, path, "the path"))
    use_file(&(FileCall){.solver = solver, .path = path}, save);
  return end_call(solver);
}

static bool read_deck_for_file(FileCall *call) {
  clover_solver *solver = call->solver;
  if (comm_place(solver->world).rank == 0) use_hdf5(read_scheme, call);
  comm_broadcast(solver->world, &call->has_scheme, sizeof call->has_scheme, 0);
  comm_broadcast(solver->world, &call->scheme, sizeof call->scheme, 0);
  const DeckSource source = {.name = "deck",
                             .text = solver->deck,
                             .resumed =
                                 call->has_scheme ? &call->scheme : &solver->settings.scheme};
  Error why = {0};
  if (!deck_read(&source, call->settings, &solver->notes, &why))
    fail(&solver->refusal, STATUS_REFUSED, "cannot restart from %s: %s", call->path, why.message);
  return agree(solver);
}

clover_status clover_restore(clover_solver *solver, const char *path) {
  if (!begin_salvage(solver, __func__, path, path ? strlen(path) : 0) ||
      !require(solver, path, "the path"))
    return end_call(solver);
  Settings settings = {0};
  FileCall call = {.solver = solver, .path = path, .settings = &settings};
  const bool is_restored = read_deck_for_file(&call) && use_file(&call, restore);
  settings_destroy(is_restored ? &solver->settings : &settings);
  if (is_restored) {
    solver->settings = settings;
    solver->breakdown = (Error){0};
  }
  solver->core->settings = &solver->settings;
  return end_call(solver);
}
