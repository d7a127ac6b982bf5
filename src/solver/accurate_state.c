#include "solver/accurate_state.h"

#include "kernels/cfl.h"
#include "mesh/boundary.h"
#include "solver/initial_state.h"

// The state goes to the back end in bands of about this many values.
enum { VALUES_PER_BAND = 1 << 16 };

// Which of the deck's states has each cell of a box. Beyond the box, its nearest cell stands in.
typedef struct {
  const Solver *solver;
  double (*values)[FIELD_COUNT]; // of each state
  Box box;
  int *state, painting;
} Canvas;

static int *state_at(const Canvas *c, int i, int j) {
  i = min_int(max_int(i, c->box.lo[X]), c->box.hi[X] - 1);
  j = min_int(max_int(j, c->box.lo[Y]), c->box.hi[Y] - 1);
  return &c->state[(ptrdiff_t)(j - c->box.lo[Y]) * box_length(c->box, X) + (i - c->box.lo[X])];
}

static void stamp(Box cells, void *context) {
  const Canvas *c = context;
  for (int j = cells.lo[Y]; j < cells.hi[Y] && !box_is_empty(cells); j++) {
    int *row = state_at(c, cells.lo[X], j);
    for (int i = 0; i < box_length(cells, X); i++) row[i] = c->painting;
  }
}

// Of the window, as far as there is gas: within the bounds, and in the ring beyond an inflow side.
static bool paint_canvas(Canvas *c, Box window) {
  const Chunk *chunk = &c->solver->patch.chunk;
  const Settings *settings = c->solver->settings;
  const Side *x = chunk->side[X], *y = chunk->side[Y];
  const Reach ring =
      reach(-(x[LOW] == INFLOW), x[HIGH] == INFLOW, -(y[LOW] == INFLOW), y[HIGH] == INFLOW);
  c->box = box_overlap(window, box_grow(chunk->bounds, ring));
  memory_delete(c->state);
  c->state = memory_try_new((size_t)box_area(c->box), sizeof *c->state, c->solver->error);
  for (c->painting = 0; c->painting < settings->state_count && c->state; c->painting++)
    paint_state(c->solver, &settings->state[c->painting], c->box, stamp, c);
  return c->state != NULL;
}

// The sums are in an order that gives a mirror image the same bits.
static double value_at(const Canvas *c, Field field, int i, int j) {
  const double *ne = c->values[*state_at(c, i, j)];
  if (!(VELOCITIES & SET_OF(field))) return ne[field];
  const double *nw = c->values[*state_at(c, i - 1, j)], *se = c->values[*state_at(c, i, j - 1)],
               *sw = c->values[*state_at(c, i - 1, j - 1)];
  if (ne[field] == nw[field] && ne[field] == se[field] && ne[field] == sw[field]) return ne[field];
  const double momentum = (ne[DENSITY] * ne[field] + sw[DENSITY] * sw[field]) +
                          (nw[DENSITY] * nw[field] + se[DENSITY] * se[field]);
  return momentum / ((ne[DENSITY] + sw[DENSITY]) + (nw[DENSITY] + se[DENSITY]));
}

static void upload(const Solver *s, double *to, const double *from, ptrdiff_t values) {
  s->backend->upload(&s->patch, to, from, (size_t)values * sizeof *from);
  s->backend->synchronize(&s->patch);
}

static void paint_bands(Canvas *c) {
  const Patch *patch = &c->solver->patch;
  const ptrdiff_t pitch = patch->chunk.pitch;
  const Box nodes = field_box(XVEL, patch->chunk.cells);
  const int rows = (int)(VALUES_PER_BAND / pitch) + 1;
  double *band = memory_try_new((size_t)(rows * pitch), sizeof *band, c->solver->error);
  for (int first = 0; first < nodes.hi[Y] && band; first += rows) {
    if (!paint_canvas(c, box_from(-1, nodes.hi[X], first - 1, first + rows))) break;
    FOR_EACH_FIELD (field, STATE_FIELDS) {
      const Box own = field_box(field, patch->chunk.cells);
      const int count = min_int(own.hi[Y] - first, rows);
#pragma omp parallel for schedule(static) if (count * pitch > VALUES_PER_BAND / 2)
      for (int j = 0; j < count; j++)
        for (int i = 0; i < pitch; i++)
          band[j * pitch + i] = i < own.hi[X] ? value_at(c, field, i, first + j) : UNSET;
      if (count > 0) upload(c->solver, patch->field[field] + first * pitch, band, count * pitch);
    }
  }
  memory_delete(band);
}

// Past a corner the ring goes on by the other side's rule.
static void fill_line(const Canvas *c, Field field, Axis axis, int beyond, double *line) {
  const Chunk *chunk = &c->solver->patch.chunk;
  const Axis along = across(axis);
  for (int k = -MARGIN_COLUMNS; k <= chunk->cells.hi[along] + MARGIN_COLUMNS; k++) {
    const int end = k <= chunk->bounds.lo[along] ? LOW : HIGH;
    const Side side = chunk->side[along][end];
    const GhostSource source =
        side == INFLOW ? (GhostSource){k, 1, NULL} : side_source(chunk, field, along, k);
    const int wall = end == LOW ? chunk->bounds.lo[along] : chunk->bounds.hi[along];
    const double value = axis == X ? value_at(c, field, beyond, source.index)
                                   : value_at(c, field, source.index, beyond);
    line[k] =
        side == REFLECT && k == wall && field == velocity_along(along) ? 0 : source.sign * value;
  }
}

// The gas beyond a side limits dt too. The limit names the cell next to it.
static DtLimit inflow_limit(const Patch *patch, const double *lines, Axis axis, int end) {
  const Chunk *chunk = &patch->chunk;
  const double *energy = lines + ring_line(chunk, ENERGY, axis, end);
  const double side = fmin(patch->spacing[X], patch->spacing[Y]);
  int cell[AXES];
  cell[axis] = end == LOW ? 0 : chunk->cells.hi[axis] - 1;
  DtLimit limit = no_limit();
  for (int k = 0; k < chunk->cells.hi[across(axis)] && !has_neighbour(chunk, axis, end); k++) {
    double rate = sqrt(patch->gamma * (patch->gamma - 1) * energy[k]) / (CFL_SAFETY * side);
    for (Axis each = X; each < AXES; each++) {
      const double *w = lines + ring_line(chunk, velocity_along(each), axis, end);
      rate = fmax(rate, 2 * fmax(fabs(w[k]), fabs(w[k + 1])) / patch->spacing[each]);
    }
    cell[across(axis)] = k;
    if (rate > 0) limit = tighter(limit_of(1 / rate, CONTROL_INFLOW, cell[X], cell[Y]), limit);
  }
  return limit;
}

static ptrdiff_t ring_values(const Chunk *chunk, Axis axis) {
  return ring_pitch(chunk, axis) * ENDS * STATE_FIELD_COUNT;
}

size_t ring_bytes(const Chunk *chunk) {
  if (!has_side(chunk, INFLOW)) return 0;
  return (size_t)(ring_values(chunk, X) + ring_values(chunk, Y)) * sizeof(double);
}

static void paint_side(Solver *s, Canvas *c, Axis axis, int end, double *lines) {
  const Chunk *chunk = &s->patch.chunk;
  const int cell = end == LOW ? chunk->bounds.lo[axis] - 1 : chunk->bounds.hi[axis];
  Box window = box_widen(chunk->cells, MARGIN_COLUMNS + 1);
  window.lo[axis] = cell, window.hi[axis] = cell + 1;
  if (!paint_canvas(c, window)) return;
  FOR_EACH_FIELD (field, STATE_FIELDS)
    fill_line(c, field, axis, cell, lines + ring_line(chunk, field, axis, end));
  s->standing_limit = tighter(inflow_limit(&s->patch, lines, axis, end), s->standing_limit);
}

static void paint_ring(Solver *s, Canvas *c) {
  Chunk *chunk = &s->patch.chunk;
  double *ring = memory_try_new(1, ring_bytes(chunk), s->error);
  s->ring = s->backend->allocate(&s->patch, s->backend->space, FOR_HALOS, ring_bytes(chunk));
  for (Axis axis = X; axis < AXES && !failed(s->error); axis++) {
    const ptrdiff_t origin = (axis == Y ? ring_values(chunk, X) : 0) + MARGIN_COLUMNS;
    chunk->ring[axis] = (double *)s->ring.data + origin;
    for (int end = LOW; end < ENDS; end++)
      if (chunk->side[axis][end] == INFLOW) paint_side(s, c, axis, end, ring + origin);
  }
  if (!failed(s->error))
    upload(s, s->ring.data, ring, (ptrdiff_t)(ring_bytes(chunk) / sizeof *ring));
  memory_delete(ring);
}

void paint_by_mass(Solver *s) {
  const Settings *settings = s->settings;
  Canvas canvas = {s,
                   memory_try_new((size_t)settings->state_count, sizeof *canvas.values, s->error),
                   .state = NULL};
  if (!canvas.values) return;
  for (int k = 0; k < settings->state_count; k++) values_of(&settings->state[k], canvas.values[k]);
  paint_bands(&canvas);
  if (ring_bytes(&s->patch.chunk) > 0) paint_ring(s, &canvas);
  memory_delete(canvas.state);
  memory_delete(canvas.values);

  // Gravity alone moves gas an eighth of a cell in this time.
  for (Axis axis = X; axis < AXES; axis++) {
    if (settings->gravity[axis] == 0) continue;
    const double dt = 0.5 / sqrt(fabs(settings->gravity[axis]) / s->patch.spacing[axis]);
    s->standing_limit = tighter(limit_of(dt, CONTROL_GRAVITY, 0, 0), s->standing_limit);
  }
}
