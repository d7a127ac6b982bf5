#include "app/preparation.h"

#include "app/build.h"
#include "app/field_files.h"
#include "app/memory_need.h"
#include "base/threads.h"
#include "comm/placement.h"
#include "report/log.h"
#include "solver/registry.h"

#include <stdlib.h>
#include <time.h>

static const char *halo_path(const Solver *solver) {
  if (solver->backend->space == SPACE_HOST || comm_place(solver->comm).size == 1) return NULL;
  if (!solver->is_staged) return "straight from device memory";
  return solver->backend->has_pinned_memory ? "staged in pinned memory" : "staged in host memory";
}

static const char *scheduler_job(void) {
  static const char *const variables[] = {"SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID", "FLUX_JOB_ID",
                                          "PJM_JOBID"};
  for (int k = 0; k < COUNT_OF(variables); k++)
    if (getenv(variables[k])) return getenv(variables[k]);
  return NULL;
}

static void describe_setup(const Simulation *s, Setup *setup) {
  const Job *job = s->job;
  const Solver *solver = &s->solver;
  *setup = (Setup){
      .deck = job_deck_name(job),
      .label = job->options.label,
      .job = scheduler_job(),
      .expected = job->options.expect,
      .nodes = job->nodes,
      .warmup = job->options.warmup,
      .restart = job->options.restart,
      .backend = solver->backend->name,
      .schedule = solver->schedule->name,
      .arithmetic = arithmetic_name(solver->patch.formulas),
      .device = solver->device.name,
      .binding = solver->device.binding,
      .vectors = solver->device.vectors,
      .halo_path = halo_path(solver),
      .vector_width = solver->device.vector_width,
      .threads = solver->device.threads,
      .ranks = job->ranks,
      .parts = {job->decomposition.parts[X], job->decomposition.parts[Y]},
      .build = this_build(),
  };
  machine_host_name(setup->host, sizeof setup->host);
  const time_t now = time(NULL);
  strftime(setup->started, sizeof setup->started, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
}

// A digest says nothing of how near a run came, which is all that can be asked of an inexact one.
static void check_expectation(const Simulation *s, const Setup *setup) {
  if (is_first_rank(s) && setup->expected && isnan(s->job->expectation.kinetic_energy) &&
      !setup->build.is_exact)
    fail(s->solver.error, STATUS_REFUSED,
         "this build is not exact, so --expect needs a JSON report, with its kinetic energy, and "
         "not a digest");
}

bool prepare(Simulation *s, Notes *notes, Setup *setup) {
  Solver *solver = &s->solver;
  const bool is_plan = s->job->options.solver.is_plan;
  threads_share_cores(is_plan ? s->job->ranks : comm_place(solver->comm).ranks_sharing_cores);
  if (!solver_open(solver, &s->job->options.solver, notes)) return false;
  describe_setup(s, setup);
  // This starts the threads, so the check of memory then sees their stacks.
  const ThreadPlacement placement =
      is_plan ? (ThreadPlacement){0} : check_placement(solver->comm, solver->device.threads);
  setup->is_oversubscribed = placement.is_oversubscribed;
  // The OpenMP runtime knows only of the binding that it does itself.
  if (placement.bound_ranks > 0 && strcmp(setup->binding, "unbound") == 0)
    setup->binding = placement.bound_ranks == comm_place(solver->comm).size
                         ? "bound with the rank"
                         : "bound with some of the ranks";
  if (!check_memory(s, notes, setup)) return false;

  doubt_rounding(s->job->settings.test_problem, rounding_of(setup), notes);
  if (s->job->options.strict && notes->warning_count > 0)
    fail(solver->error, STATUS_REFUSED, "--strict refuses a deck that has warnings");
  check_expectation(s, setup);
  if (placement.warning[0]) note(notes, NOTE_WARNING, "%s", placement.warning);
  if (is_first_rank(s)) print_notes(stderr, notes);
  return comm_agree(solver->comm, solver->error) && check_field_files(s);
}
