#include "app/memory_need.h"

#include "app/field_files.h"
#include "base/machine.h"
#include "profile/collect.h"
#include "solver/footprint.h"

static Footprint count_part(const Simulation *s, Setup *setup) {
  const Solver *solver = &s->solver;
  Footprint need = solver_footprint(solver);
  need.host += field_file_bytes(s);
  if (s->job->options.trace)
    need.host += trace_bytes(solver->comm, decomposition_ranks(&solver->decomposition),
                             solver->device.threads);
  setup->needed_bytes = fmax(setup->needed_bytes, need.host + need.device);
  setup->field_bytes = fmax(setup->field_bytes, need.fields);
  setup->tracer_bytes = fmax(setup->tracer_bytes, need.tracers);
  setup->halo_share = fmax(setup->halo_share, halo_share(solver));
  return need;
}

static void note_if_too_large(const Job *job, double rank_bytes, Notes *notes) {
  const double bytes = rank_bytes * decomposition_ranks(&job->decomposition);
  const MemoryBound bound = machine_node_memory();
  char needed[VALUE_BYTES], available[VALUE_BYTES];
  format_bytes(bytes, needed, sizeof needed);
  format_bytes(bound.bytes, available, sizeof available);
  if (bytes > bound.bytes)
    note(notes, NOTE_NOTICE,
         "the ranks need %s in all, which would not fit on this machine: it has %s of %s", needed,
         available, bound.source);
}

// The part with the most cells may have the fewest neighbours, so one of each kind is opened.
static bool plan_memory(const Simulation *s, Notes *notes, Setup *setup) {
  const Job *job = s->job;
  double host_bytes = 0;
  for (int kind = 0; kind < KINDS_OF_PART && !failed(s->solver.error); kind++) {
    Simulation planned = {.job = job,
                          .solver = {.settings = &job->settings,
                                     .decomposition = job->decomposition,
                                     .part = decomposition_rank_of_kind(&job->decomposition, kind),
                                     .comm = s->solver.comm,
                                     .error = s->solver.error}};
    if (solver_open(&planned.solver, &job->options.solver, notes))
      host_bytes = fmax(host_bytes, count_part(&planned, setup).host);
    solver_close(&planned.solver);
  }
  note_if_too_large(job, host_bytes, notes);
  return !failed(s->solver.error);
}

// A login node is often far smaller than the machine that the deck is meant for.
static void point_to_plan(Error *error) {
  const size_t used = strlen(error->message);
  snprintf(error->message + used, sizeof error->message - used,
           ". To plan a run for another machine, add --ranks N");
}

bool check_memory(const Simulation *s, Notes *notes, Setup *setup) {
  if (s->job->options.solver.is_plan) return plan_memory(s, notes, setup);
  const Footprint own = count_part(s, setup);
  double *const largest[] = {&setup->needed_bytes, &setup->field_bytes, &setup->tracer_bytes,
                             &setup->halo_share};
  for (int k = 0; k < COUNT_OF(largest); k++)
    *largest[k] = comm_combine(s->solver.comm, *largest[k], BY_MAX);
  const bool fits = check_footprint(&s->solver, own);
  if (!fits && s->job->options.check) point_to_plan(s->solver.error);
  return fits;
}
