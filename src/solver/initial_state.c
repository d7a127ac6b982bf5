#include "solver/initial_state.h"

typedef struct {
  const Solver *solver;
  const InitialRegion *state;
  Reach to_tile; // moves a box from the first tile to the one being painted
} Brush;

// Nothing reads a value before it is set. A debug build makes sure of that.
#ifdef NDEBUG
#define UNSET 0.0
#else
#define UNSET NAN
#endif

static void fill_own(const Solver *solver, Field field, Box box, double value) {
  box = box_overlap(box, field_box(field, solver->patch.chunk.cells));
  if (!box_is_empty(box)) solver->backend->fill(&solver->patch, field, box, value);
}

static void paint(Box in_first_tile, void *context) {
  const Brush *brush = context;
  const Box global_cells = box_grow(in_first_tile, brush->to_tile);
  const InitialRegion *state = brush->state;
  const Box cells = local_box(&brush->solver->patch.chunk, global_cells),
            corners = field_box(XVEL, cells);
  fill_own(brush->solver, DENSITY, cells, state->density);
  fill_own(brush->solver, ENERGY, cells, state->energy);
  fill_own(brush->solver, XVEL, corners, state->velocity[X]);
  fill_own(brush->solver, YVEL, corners, state->velocity[Y]);
}

// Paints each tile that meets `window`. A shape does not reach from one tile into the next, and
// past a periodic side the tiles go on.
static void paint_tiles(const Solver *solver, const InitialRegion *state, Box window) {
  const Mesh *tile = &solver->settings->tile;
  const Chunk *chunk = &solver->patch.chunk;
  const Box all = global_box(chunk, chunk->bounds), inside = box_overlap(window, all);
  const int width = tile->cells[X], height = tile->cells[Y];
  for (int j = round_down(inside.lo[Y], height); j < inside.hi[Y]; j += height) {
    for (int i = round_down(inside.lo[X], width); i < inside.hi[X]; i += width) {
      // With the ring of cells beyond the bounds, where the tile touches them.
      const Box cells = box_from(i - (i == all.lo[X]), i + width + (i + width == all.hi[X]), //
                                 j - (j == all.lo[Y]), j + height + (j + height == all.hi[Y]));
      Brush brush = {solver, state, reach(i, i, j, j)};
      shape_cover(&state->shape, tile, box_grow(box_overlap(window, cells), reach(-i, -i, -j, -j)),
                  paint, &brush);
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

void set_initial_state(const Solver *solver, FieldSet fields) {
  const Settings *settings = solver->settings;
  const Chunk *chunk = &solver->patch.chunk;
  FOR_EACH_FIELD (field, fields)
    solver->backend->fill(&solver->patch, field, chunk_stored_box(chunk), UNSET);

  // A cell next to ours shares nodes with them.
  const Box window = global_box(chunk, box_grow(chunk->cells, reach(-1, 1, -1, 1)));
  for (int k = 0; k < settings->state_count; k++) paint_tiles(solver, &settings->state[k], window);
  seal_walls(solver);
}
