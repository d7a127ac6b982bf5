// Moves a tracer with the gas, by Heun's method. With w the velocity before the step, w′ that after
// it, and both bilinear in a cell:
//
//   predictor   samples w(s), and keeps it
//   corrector   guess = confine(s + dt/h·w(s))
//               s ← confine(s + dt/h·½(w(s) + w′(guess)))
#pragma once

#include "lanes/lanes.h"
#include "mesh/patch.h"
#include "mesh/tracers.h"

// Two samples of each velocity with their fractions, and the guess and the new place, each
// confined.
enum { PUSH_TRACERS_FLOPS = 2 * (2 * 9 + 2) + 2 * 3 + 2 * 5 };
// The predictor reads the place and writes the velocity. The corrector reads both, and writes one.
enum { PUSH_TRACERS_VALUES = 5 * AXES };

// The corrector leaves two marks in a tracer's x, where no place can be. One that has flowed out
// has this. One whose guess is beyond this rank's reach is waiting: it keeps its old place, with
// the sign bit set, until it comes to a rank that can sample there.
#define FLOWN_OUT DBL_MAX

INLINE bool is_waiting(double x) {
  return (int64_t)bits_of(x) < 0;
}

typedef struct {
  int cells;        // of the whole mesh
  int first, own;   // this rank's
  int lowest_local; // round a periodic axis, local indices run from here for one whole turn
  double period;    // or 0
  double exit[ENDS];
  double dt_over_h;
} TracerAxis;

// All that a tracer needs of a patch.
typedef struct {
  TracerAxis axis[AXES];
  const double *velocity[AXES];
  ptrdiff_t pitch;
  int thinnest_part; // of any rank, in cells
} TracerFlow;

INLINE TracerFlow flow_of(const Patch *patch, double dt) {
  const Chunk *chunk = &patch->chunk;
  TracerFlow flow = {{{0, 0, 0, 0, 0, {0, 0}, 0}, {0, 0, 0, 0, 0, {0, 0}, 0}},
                     {patch->field[XVEL], patch->field[YVEL]},
                     chunk->pitch,
                     chunk->reach};
  for (Axis axis = X; axis < AXES; axis++) {
    TracerAxis *along = &flow.axis[axis];
    const Side *side = chunk->side[axis];
    along->cells = box_length(chunk->domain, axis);
    along->first = global_index(chunk, axis, 0);
    along->own = box_length(chunk->cells, axis);
    along->lowest_local = side[LOW] == PERIODIC ? (along->own - along->cells) / 2 : -along->first;
    along->period = side[LOW] == PERIODIC ? along->cells : 0;
    along->exit[LOW] = is_open_side(side[LOW]) ? 0 : -HUGE_VAL;
    along->exit[HIGH] = is_open_side(side[HIGH]) ? (double)along->cells : HUGE_VAL;
    along->dt_over_h = dt / patch->spacing[axis];
  }
  return flow;
}

// Even a NaN, from a state that has broken down, ends inside the mesh.
INLINE double confine(const TracerAxis *along, double place) {
  const double end = along->cells;
  const double turn = choose(place < 0, along->period, choose(place >= end, -along->period, 0));
  return smaller(larger(place + turn, 0), end);
}

// Round a periodic axis, by the shorter way from this rank's cells.
INLINE int local_cell(const TracerAxis *along, double place) {
  const int local = cell_of_place(place, along->cells) - along->first;
  const int turns = (local < along->lowest_local) - (local - along->cells >= along->lowest_local);
  return local + turns * along->cells;
}

INLINE double fraction_of_cell(const TracerAxis *along, double place) {
  return place - cell_of_place(place, along->cells);
}

INLINE double sample(const TracerFlow *flow, Axis axis, int i, int j, double alpha, double beta) {
  const double *a = flow->velocity[axis];
  const ptrdiff_t bottom = j * flow->pitch + i, top = bottom + flow->pitch;
  const double lower = a[bottom] + alpha * (a[bottom + 1] - a[bottom]);
  const double upper = a[top] + alpha * (a[top + 1] - a[top]);
  return lower + beta * (upper - lower);
}

INLINE double guess_of(const TracerAxis *along, double place, double velocity) {
  return confine(along, place + along->dt_over_h * velocity);
}

// The tracer is in one of this rank's cells.
KERNEL_INLINE void predict_tracer(const TracerFlow *flow, const TracerColumns *tracers, int64_t k) {
  const TracerAxis *ax = &flow->axis[X], *ay = &flow->axis[Y];
  const double x = tracers->place[X][k], y = tracers->place[Y][k];
  const int i = cell_of_place(x, ax->cells) - ax->first,
            j = cell_of_place(y, ay->cells) - ay->first;
  const double alpha = fraction_of_cell(ax, x), beta = fraction_of_cell(ay, y);
  const double u = sample(flow, X, i, j, alpha, beta), v = sample(flow, Y, i, j, alpha, beta);
  tracers->velocity[X][k] = u;
  tracers->velocity[Y][k] = v;
}

INLINE int nearest_within(const TracerAxis *along, int local, int reach) {
  return min_int(max_int(local, -reach), along->own - 1 + reach);
}

INLINE bool is_beyond_exit(const TracerAxis *along, double place) {
  return either(less(place, along->exit[LOW]), greater(place, along->exit[HIGH]));
}

// The velocities' halo is valid as far as TRACER_REACH.
KERNEL_INLINE void correct_tracer(const TracerFlow *flow, const TracerColumns *tracers, int64_t k) {
  const TracerAxis *ax = &flow->axis[X], *ay = &flow->axis[Y];
  const double x = tracers->place[X][k], y = tracers->place[Y][k];
  const double u = tracers->velocity[X][k], v = tracers->velocity[Y][k];
  const double guess_x = guess_of(ax, x, u), guess_y = guess_of(ay, y, v);

  const int wanted_i = local_cell(ax, guess_x), wanted_j = local_cell(ay, guess_y);
  const int i = nearest_within(ax, wanted_i, TRACER_REACH);
  const int j = nearest_within(ay, wanted_j, TRACER_REACH);
  const double alpha = fraction_of_cell(ax, guess_x), beta = fraction_of_cell(ay, guess_y);
  const double new_x = x + ax->dt_over_h * (0.5 * (u + sample(flow, X, i, j, alpha, beta)));
  const double new_y = y + ay->dt_over_h * (0.5 * (v + sample(flow, Y, i, j, alpha, beta)));

  const bool waits = either(i != wanted_i, j != wanted_j);
  const bool flows_out = either(is_beyond_exit(ax, new_x), is_beyond_exit(ay, new_y));
  tracers->place[X][k] = choose(waits, -x, choose(flows_out, FLOWN_OUT, confine(ax, new_x)));
  tracers->place[Y][k] = choose(waits, y, confine(ay, new_y));
}
