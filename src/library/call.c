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

bool begin_call(clover_solver *solver, const char *name, const void *argument, size_t bytes) {
  if (!solver) return false;
  solver->refusal.status = STATUS_OK;
  if (failed(&solver->error) || !comm_is_alive(solver->world, &solver->error)) return false;
  solver->visit = begin_visit(solver->team, &solver->error);
  solver->is_visiting = true;
  select_device(solver->core);

  // One reduction finds both a rank that has failed, and one that is making another call.
  const uint64_t call = hash_bytes(hash_bytes(HASH_START, name, strlen(name)), argument, bytes);
  if (is_same_on_all(solver->world, failed(&solver->error) ? ~call : call))
    return !failed(&solver->error);
  if (!comm_agree(solver->world, &solver->error)) return false;
  return fail(&solver->refusal, STATUS_REFUSED,
              "the ranks made different calls, or gave different arguments; this one called %s",
              name);
}

clover_status end_call(clover_solver *solver) {
  if (!solver) return CLOVER_SYSTEM;
  if (solver->is_visiting) {
    solver->is_finished = solver_is_finished(solver->core);
    restore_hosts_device();
    end_visit(&solver->visit);
    solver->is_visiting = false;
  }
  return (clover_status)(failed(&solver->error) ? solver->error : solver->refusal).status;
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
