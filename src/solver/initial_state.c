#include "solver/initial_state.h"

#include "solver/scheme.h"

static void fill_own(const Solver *solver, Field field, Box box, double value) {
  box = box_overlap(box, field_box(field, solver->patch.chunk.cells));
  if (!box_is_empty(box)) solver->backend->fill(&solver->patch, field, box, value);
}

void values_of(const InitialRegion *state, double values[FIELD_COUNT]) {
  FOR_EACH_FIELD (field, STATE_FIELDS) {
    const Keyword *keyword = find_keyword(state_keywords, field_name(field));
    values[field] = keyword ? keyword_get(keyword, state) : 0;
  }
}

typedef struct {
  Brush *brush;
  void *context;
  Reach to_local; // moves a box from the first tile to the one being painted
} Stroke;

static void paint_shifted(Box in_first_tile, void *context) {
  const Stroke *stroke = context;
  stroke->brush(box_grow(in_first_tile, stroke->to_local), stroke->context);
}

// A shape does not reach from one tile into the next, and past a periodic side the tiles go on.
void paint_state(const Solver *solver, const InitialRegion *state, Box local_window, Brush *brush,
                 void *context) {
  const Mesh *tile = &solver->settings->tile;
  const Chunk *chunk = &solver->patch.chunk;
  const Box window = global_box(chunk, local_window);
  const Box all = global_box(chunk, chunk->bounds), inside = box_overlap(box_widen(window, 1), all);
  const int width = tile->cells[X], height = tile->cells[Y];
  for (int j = round_down(inside.lo[Y], height); j < inside.hi[Y]; j += height) {
    for (int i = round_down(inside.lo[X], width); i < inside.hi[X]; i += width) {
      // With the ring of cells beyond the bounds, where the tile touches them.
      const Box cells = box_from(i - (i == all.lo[X]), i + width + (i + width == all.hi[X]), //
                                 j - (j == all.lo[Y]), j + height + (j + height == all.hi[Y]));
      const int di = i + chunk->domain.lo[X], dj = j + chunk->domain.lo[Y];
      Stroke stroke = {brush, context, reach(di, di, dj, dj)};
      shape_cover(&state->shape, tile, box_grow(box_overlap(window, cells), reach(-i, -i, -j, -j)),
                  paint_shifted, &stroke);
    }
  }
}

void seal_walls(const Solver *solver) {
  if (!solver->patch.chunk.sealed_walls) return;
  const Box nodes = field_box(XVEL, solver->patch.chunk.domain);
  for (Axis axis = X; axis < AXES; axis++) {
    Box low = nodes, high = nodes;
    low.hi[axis] = low.lo[axis] + 1;
    high.lo[axis] = high.hi[axis] - 1;
    const Side *side = solver->patch.chunk.side[axis];
    if (side[LOW] == REFLECT) fill_own(solver, axis == X ? XVEL : YVEL, low, 0);
    if (side[HIGH] == REFLECT) fill_own(solver, axis == X ? XVEL : YVEL, high, 0);
  }
}

typedef struct {
  const Solver *solver;
  double values[FIELD_COUNT];
} Paint;

static void fill_cells_and_corners(Box cells, void *context) {
  const Paint *paint = context;
  FOR_EACH_FIELD (field, STATE_FIELDS)
    fill_own(paint->solver, field, field_box(field, cells), paint->values[field]);
}

void paint_in_turn(Solver *solver) {
  // A cell next to ours shares nodes with them.
  const Box window = box_widen(solver->patch.chunk.cells, 1);
  for (int k = 0; k < solver->settings->state_count; k++) {
    Paint paint = {.solver = solver};
    values_of(&solver->settings->state[k], paint.values);
    paint_state(solver, &solver->settings->state[k], window, fill_cells_and_corners, &paint);
  }
}

void set_initial_state(Solver *solver, FieldSet fields) {
  FOR_EACH_FIELD (field, fields)
    solver->backend->fill(&solver->patch, field, chunk_stored_box(&solver->patch.chunk), UNSET);
  solver->scheme->paint(solver);
  seal_walls(solver);
}
