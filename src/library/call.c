#include "library/call.h"

#include "base/hash.h"
#include "solver/footprint.h"
#include "solver/registry.h"
#include "solver/timestep.h"

#include <string.h>

bool start_core(clover_solver *solver, Solver *core) {
  if (!solver_open(core, &solver->choices, &solver->notes)) return false;
  if (!is_same_on_all(core->comm, core->schedule == &fused_schedule))
    return fail(core->error, STATUS_REFUSED, "the ranks were given different schedules");
  return check_footprint(core, solver_footprint(core)) && solver_fill(core);
}

bool is_same_on_all(Comm *comm, uint64_t value) {
  int64_t highest[] = {(int64_t)value, (int64_t)~value};
  comm_max(comm, highest, COUNT_OF(highest));
  return highest[0] == ~highest[1];
}

static bool meet(clover_solver *solver, const char *name, uint64_t call, const char *objection) {
  if (!solver) return false;
  solver->refusal.status = STATUS_OK;
  if (failed(&solver->error) || !comm_is_alive(solver->world, &solver->error)) return false;
  solver->visit = begin_visit(solver->team, &solver->error);
  solver->is_visiting = true;
  select_device(solver->core);
  if (objection) fail(&solver->refusal, STATUS_REFUSED, "%s", objection);

  // One reduction finds a rank that has failed, objects, has left, or is making another call.
  const bool is_willing = !failed(&solver->error) && !objection;
  const Roll roll = comm_call_roll(solver->world, is_willing ? call : ~call);
  if (roll == ROLL_DESERTED)
    return fail(&solver->error, STATUS_SYSTEM,
                "another rank has destroyed the solver, or ended MPI; this one called %s", name);
  if (roll == ROLL_SAME && is_willing) return true;
  return agree(solver) &&
         fail(&solver->refusal, STATUS_REFUSED,
              "the ranks made different calls, or gave different arguments; this one called %s",
              name);
}

static uint64_t hash_of(const char *name) {
  return hash_bytes(HASH_START, name, strlen(name));
}

bool begin_salvage(clover_solver *solver, const char *name, const void *argument, size_t bytes) {
  return meet(solver, name, hash_bytes(hash_of(name), argument, bytes), NULL);
}

bool begin_call(clover_solver *solver, const char *name, const void *argument, size_t bytes) {
  if (!begin_salvage(solver, name, argument, bytes)) return false;
  if (failed(&solver->breakdown)) solver->refusal = solver->breakdown;
  return !failed(&solver->refusal);
}

clover_status end_call(clover_solver *solver) {
  if (!solver) return CLOVER_SYSTEM;
  if (solver->is_visiting) {
    solver->is_finished = solver_is_finished(solver->core);
    restore_hosts_device();
    end_visit(&solver->visit);
    solver->is_visiting = false;
  }
  if (solver->error.status == STATUS_BREAKDOWN) {
    solver->refusal = solver->breakdown = solver->error;
    solver->error = (Error){0};
  }
  return (clover_status)(failed(&solver->error) ? solver->error : solver->refusal).status;
}

clover_status clover_agree(clover_solver *solver, const char *objection) {
  meet(solver, __func__, hash_of(__func__), objection);
  return end_call(solver);
}

bool agree(clover_solver *solver) {
  return comm_agree(solver->world, &solver->error) && comm_agree(solver->world, &solver->refusal);
}

bool require(clover_solver *solver, bool is_given, const char *what) {
  if (!is_given) fail(&solver->refusal, STATUS_REFUSED, "%s is NULL", what);
  return comm_agree(solver->world, &solver->refusal);
}

void share(const clover_solver *solver, void *data, size_t bytes) {
  if (decomposition_ranks(&solver->core->decomposition) < comm_place(solver->world).size)
    comm_broadcast(solver->world, data, bytes, 0);
}
