#include "solver/diagnostics.h"

Summary take_summary(const Solver *s) {
  const Patch *patch = &s->patch;
  Sums sums;
  s->backend->field_summary(patch, &sums);
  for (int k = 0; k < SUM_COUNT; k++) exact_sum_carry(&sums.of[k]);
  region_enter(patch->recorder, REGION_REDUCTION);
  comm_sum(s->comm, (int64_t *)&sums, sizeof sums / sizeof(int64_t));
  region_leave(patch->recorder);

  // About an axis the sums are weighted by radii in cells, whose mean is half the mesh's height.
  const Box mesh = patch->chunk.domain;
  const double turn = patch->is_axisymmetric ? 2 * M_PI * patch->spacing[Y] : 1;
  const double mean_weight = patch->is_axisymmetric ? 0.5 * box_length(mesh, Y) : 1;
  const double cell_volume = turn * patch->spacing[X] * patch->spacing[Y];
  Summary summary = {
      .step = s->now.step,
      .time = s->now.time,
      .volume = cell_volume * mean_weight * (double)box_area(mesh),
      .mass = cell_volume * exact_sum_value(&sums.of[SUM_DENSITY]),
      .internal_energy = cell_volume * exact_sum_value(&sums.of[SUM_INTERNAL_ENERGY]),
      .kinetic_energy = cell_volume * exact_sum_value(&sums.of[SUM_KINETIC_ENERGY]),
  };
  summary.density = summary.mass / summary.volume;
  summary.pressure = (patch->gamma - 1) * summary.internal_energy / summary.volume;
  summary.total_energy = summary.internal_energy + summary.kinetic_energy;
  return summary;
}

uint64_t take_digest(const Solver *s) {
  int64_t digest = (int64_t)s->backend->digest(&s->patch);
  comm_sum(s->comm, &digest, 1);
  return (uint64_t)digest;
}

uint64_t own_digest_of(const Solver *s, Box copy) {
  Patch patch = s->patch;
  patch.chunk.domain = local_box(&s->patch.chunk, copy);
  patch.chunk.cells = box_overlap(patch.chunk.cells, patch.chunk.domain);
  return s->backend->digest(&patch);
}

typedef struct {
  double density, energy;
  double velocity[AXES][4]; // at the corners: bottom left, bottom right, top left, top right
} Cell;

static Cell read_cell(const Solver *solver, int i, int j) {
  const Patch *patch = &solver->patch;
  const ptrdiff_t bottom = patch->row_offset[j] + i, top = patch->row_offset[j + 1] + i;
  Cell cell = {0};
  solver->backend->download(patch, &cell.density, patch->field[DENSITY] + bottom, sizeof(double));
  solver->backend->download(patch, &cell.energy, patch->field[ENERGY] + bottom, sizeof(double));
  for (Axis axis = X; axis < AXES; axis++) {
    const double *velocity = patch->field[axis == X ? XVEL : YVEL];
    solver->backend->download(patch, &cell.velocity[axis][0], velocity + bottom,
                              2 * sizeof(double));
    solver->backend->download(patch, &cell.velocity[axis][2], velocity + top, 2 * sizeof(double));
  }
  solver->backend->synchronize(patch);
  return cell;
}

static const char *what_is_wrong(const Cell *cell) {
  if (!isfinite(cell->density)) return "density is not finite";
  if (cell->density <= 0) return "density is not above zero";
  if (!isfinite(cell->energy)) return "energy is not finite";
  return "velocity is not finite";
}

static double corner_mean(const double *corner) {
  return (corner[0] + corner[1] + corner[2] + corner[3]) / 4;
}

bool explain_breakdown(const Solver *s, int step, DtLimit limit, double least_dt) {
  const Box own = local_box(&s->patch.chunk, box_from(limit.i, limit.i + 1, limit.j, limit.j + 1));
  if (box_holds(s->patch.chunk.cells, own.lo[X], own.lo[Y])) {
    const Cell cell = read_cell(s, own.lo[X], own.lo[Y]);
    const Mesh *mesh = &s->settings->mesh;
    char cause[128];
    if (limit.control == CONTROL_BREAKDOWN)
      snprintf(cause, sizeof cause, "%s", what_is_wrong(&cell));
    else
      snprintf(cause, sizeof cause, "the timestep, %.3g by control %s, is under %g", limit.dt,
               control_name(limit.control), least_dt);
    fail(
        s->error, STATUS_BREAKDOWN,
        "the solution broke down at step %d: %s in cell %d, %d (x %g, y %g), which has density %g, "
        "energy %g and velocity %g, %g%s",
        step, cause, limit.i + 1, limit.j + 1, mesh_centre(mesh, X, limit.i),
        mesh_centre(mesh, Y, limit.j), cell.density, cell.energy, corner_mean(cell.velocity[X]),
        corner_mean(cell.velocity[Y]),
        least_dt != s->settings->min_timestep
            ? ""
            : ". If the problem's own times are that short, lower min_timestep");
  }
  return comm_agree(s->comm, s->error);
}

// As a limit, so that the ranks can agree on the first of theirs.
static DtLimit first_negative_energy(const Solver *solver, double *energy) {
  const Patch *patch = &solver->patch;
  const Box cells = patch->chunk.cells;
  double piece[1024] = {0};
  for (int j = 0; j < cells.hi[Y]; j++) {
    for (int start = 0; start < cells.hi[X]; start += COUNT_OF(piece)) {
      const int count = min_int(cells.hi[X] - start, COUNT_OF(piece));
      solver->backend->download(patch, piece, patch->field[ENERGY] + patch->row_offset[j] + start,
                                (size_t)count * sizeof *piece);
      solver->backend->synchronize(patch);
      for (int k = 0; k < count; k++) {
        if (piece[k] >= 0) continue;
        *energy = piece[k];
        return limit_of(0, CONTROL_SOUND, global_index(&patch->chunk, X, start + k),
                        global_index(&patch->chunk, Y, j));
      }
    }
  }
  return no_limit();
}

void describe_negative_energy(const Solver *s, char text[MESSAGE_BYTES]) {
  double energy = 0;
  const DtLimit own = first_negative_energy(s, &energy);
  const DtLimit first = comm_reduce_step(s->comm, (StepReduction){.limit = own}).limit;
  energy = comm_combine(s->comm, is_tighter(first, own) ? 0 : energy, BY_SUM);
  const Mesh *mesh = &s->settings->mesh;
  snprintf(text, MESSAGE_BYTES,
           "at step %d the energy is below zero in cell %d, %d (x %g, y %g): %.3g. Such cells have "
           "no sound speed, and the run goes on%s",
           s->now.step, first.i + 1, first.j + 1, mesh_centre(mesh, X, first.i),
           mesh_centre(mesh, Y, first.j), energy,
           s->settings->scheme == CLOVERLEAF_SCHEME ? ", as in CloverLeaf 1.3" : "");
}
