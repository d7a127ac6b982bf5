#include "app/judging.h"

#include "app/ending.h"
#include "base/fatal.h"
#include "comm/world.h"
#include "solver/diagnostics.h"

static bool have_same_work(const Job *job) {
  for (Axis axis = X; axis < AXES; axis++)
    if (copies_along(&job->settings, axis) % job->decomposition.parts[axis] != 0) return false;
  return copies_are_alike(&job->settings);
}

// A checkpoint may hold copies that were made to differ.
static bool can_check_copies(const Job *job, const RunReport *report) {
  return copy_count(&job->settings) > 1 && copies_are_alike(&job->settings) &&
         report->setup.build.is_exact && (!job->options.restart || job->options.expect);
}

static Piece *gather_pieces(const Solver *solver, size_t *count) {
  const Box cells = global_box(&solver->patch.chunk, solver->patch.chunk.cells);
  const int width = solver->settings->tile.cells[X], height = solver->settings->tile.cells[Y];
  const Box copies = box_from(cells.lo[X] / width, (cells.hi[X] - 1) / width + 1,
                              cells.lo[Y] / height, (cells.hi[Y] - 1) / height + 1);
  Piece *own = memory_new((size_t)box_area(copies), sizeof *own), *next = own;
  for (int j = copies.lo[Y]; j < copies.hi[Y]; j++) {
    for (int i = copies.lo[X]; i < copies.hi[X]; i++) {
      const Box copy = box_shift(mesh_box(&solver->settings->tile), i * width, j * height);
      *next++ = (Piece){{i, j}, solver->part, own_digest_of(solver, copy)};
    }
  }
  Piece *all = comm_gather(solver->comm, own, (size_t)(next - own) * sizeof *own, count);
  *count /= sizeof *own;
  memory_delete(own);
  return all;
}

static void check_copies(const Simulation *s, RunReport *report) {
  const Job *job = s->job;
  size_t count;
  const bool knows_digest =
      job->options.expect && owes_digest(&job->expectation, rounding_of(&report->setup));
  Piece *pieces = gather_pieces(&s->solver, &count);
  if (comm_agree(s->solver.comm, s->solver.error) && is_first_rank(s))
    report->copies =
        compare_copies(pieces, (int64_t)count, knows_digest ? &job->expectation.digest : NULL);
  else
    memory_delete(pieces);
}

static void give_verdict(const Job *job, RunReport *report) {
  const Expectation *expected = job->options.expect ? &job->expectation : NULL;
  const Copies *copies = &report->copies;
  // A bare digest may be that of the whole mesh, or of one copy.
  const bool is_of_copy =
      expected && copies->count > 0 && (expected->is_of_copy || expected->digest == copies->digest);
  report->test = judge(job->settings.test_problem, expected,
                       report->summary[report->summary_count - 1].kinetic_energy,
                       is_of_copy ? copies->digest : report->digest, rounding_of(&report->setup));
  judge_tracers(&report->test, expected, report->tracers, rounding_of(&report->setup));
  if (copies->odd_count == 0) return;
  report->test = (Verdict){.is_given = true, .error_percent = NAN};
  describe_odd_copies(copies, &report->by_rank, report->test.miss);
}

void judge_run(const Simulation *s, RunReport *report) {
  const Job *job = s->job;
  if (report->has_final && !failed(s->solver.error) && can_check_copies(job, report))
    check_copies(s, report);
  report->by_rank = collect_ranks(s->solver.comm, &report->own_account, &job->idle_ranks);
  // Ranks that share cores slow each other, and no host is at fault.
  if (!report->setup.is_oversubscribed) blame_hosts(&report->by_rank, have_same_work(job));
  if (is_first_rank(s) && report->has_final && ending_of(s, report).exit_code == 0)
    give_verdict(job, report);
}
