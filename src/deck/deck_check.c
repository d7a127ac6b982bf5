// Checks on a deck as a whole.
#include "deck/deck_reader.h"

#include <math.h>
#include <stdlib.h>

static const char *const cell_keywords[AXES] = {"x_cells", "y_cells"};
static const char *const min_keywords[AXES] = {"xmin", "ymin"}, *const max_keywords[AXES] = {
                                                                    "xmax", "ymax"};

static bool check_axis(const Reader *reader, Axis axis) {
  const Mesh *mesh = &reader->settings->mesh;
  if (mesh->cells[axis] > MAX_CELLS_PER_AXIS)
    return deck_refuse(reader, deck_line_of(reader, cell_keywords[axis], 0),
                       "%s is over the limit of %d", cell_keywords[axis], MAX_CELLS_PER_AXIS);
  const int line = deck_line_of(reader, max_keywords[axis],
                                deck_line_of(reader, min_keywords[axis], reader->block_line));
  if (mesh->max[axis] <= mesh->min[axis])
    return deck_refuse(reader, line, "%s (%g) must be more than %s (%g)", max_keywords[axis],
                       mesh->max[axis], min_keywords[axis], mesh->min[axis]);
  // Keeps a cell's volume and its reciprocal far from overflow.
  const double spacing = mesh_spacing(mesh, axis);
  if (spacing < 1e-50 || spacing > 1e50)
    return deck_refuse(reader, line,
                       "%s and %s give cells %g across, outside the range from 1e-50 to 1e50",
                       min_keywords[axis], max_keywords[axis], spacing);
  return true;
}

static bool settle_sides(const Reader *reader, Axis axis) {
  const char *const *names = side_keywords[axis];
  Side *side = reader->settings->mesh.side[axis];
  int *both = &reader->settings->axis_side[axis];
  const int axis_line = deck_line_of(reader, axis_keywords[axis], 0);
  for (int end = LOW; end < ENDS; end++) side[end] = side_given(reader, axis, end);

  if ((side[LOW] == PERIODIC) != (side[HIGH] == PERIODIC)) {
    const int periodic = side[LOW] == PERIODIC ? LOW : HIGH, other = HIGH - periodic;
    return deck_refuse(
        reader, deck_line_of(reader, names[periodic], deck_line_of(reader, names[other], 0)),
        "%s is periodic, but %s is %s; opposite sides are periodic together, as with %s=periodic",
        names[periodic], names[other], side_names[side[other]], axis_keywords[axis]);
  }
  if (axis_line && (int)side[LOW] != *both && (int)side[HIGH] != *both)
    deck_warn(reader, axis_line, "%s has no effect, because %s and %s are both given",
              axis_keywords[axis], names[LOW], names[HIGH]);
  *both = side[LOW] == side[HIGH] ? (int)side[LOW] : UNLIKE_SIDES;
  return true;
}

// Comes last, because gamma may follow the states.
static bool find_energies(const Reader *reader) {
  const Settings *s = reader->settings;
  for (int k = 0; k < s->state_count; k++) {
    InitialRegion *state = &s->state[k];
    if (isnan(state->pressure)) continue;
    state->energy = state->pressure / ((s->gamma - 1) * state->density);
    if (!isfinite(state->energy))
      return deck_refuse(reader, state->line, "state %d's pressure is too large for its density",
                         state->number);
  }
  return true;
}

static int compare_states(const void *left, const void *right) {
  const InitialRegion *a = left, *b = right;
  if (a->number != b->number) return a->number < b->number ? -1 : 1;
  return (a->line > b->line) - (a->line < b->line);
}

bool deck_sort_states(const Reader *reader) {
  InitialRegion *state = reader->settings->state;
  const int count = reader->settings->state_count;
  if (count > 0) qsort(state, (size_t)count, sizeof *state, compare_states);
  for (int k = 1; k < count; k++)
    if (state[k].number == state[k - 1].number)
      return deck_refuse(reader, state[k].line, "state %d is given twice", state[k].number);
  return true;
}

static bool is_complete(const Reader *reader, const InitialRegion *state) {
  if (state->density == 0)
    return deck_refuse(reader, state->line, "state %d has no density", state->number);
  if (!isnan(state->pressure) && state->given & state_bit("energy"))
    return deck_refuse(reader, state->line,
                       "state %d has both pressure and energy; give one of them", state->number);
  if (state->number > 1 && state->shape.geometry == WHOLE_MESH)
    return deck_refuse(reader, state->line,
                       "state %d has no geometry; give rectangle, circle or point", state->number);
  deck_doubt_state(reader, state);
  return true;
}

static bool complete_states(const Reader *reader) {
  const Settings *s = reader->settings;
  if (!deck_sort_states(reader)) return false;
  for (int k = 0; k < s->state_count; k++)
    if (!is_complete(reader, &s->state[k])) return false;
  return (s->state_count > 0 && s->state[0].number == 1) ||
         deck_refuse(reader, reader->block_line, "there is no state 1, which fills the mesh");
}

static void check_state(const Reader *reader, const InitialRegion *state) {
  const Mesh *mesh = &reader->settings->tile;
  const Box all = mesh_box(mesh), with_ring = box_grow(all, reach(-1, 1, -1, 1));
  if (box_is_empty(shape_extent(&state->shape, mesh, all)) && !paints_inflow(mesh, state))
    deck_warn(reader, state->line, "state %d covers no cell of the mesh", state->number);

  for (Axis axis = X; axis < AXES && !mesh->sealed_walls; axis++) {
    if (state->velocity[axis] == 0) continue;
    const Box covered = shape_extent(&state->shape, mesh, with_ring);
    const bool meets_wall = (covered.lo[axis] <= 0 && mesh->side[axis][LOW] == REFLECT) ||
                            (covered.hi[axis] >= all.hi[axis] && mesh->side[axis][HIGH] == REFLECT);
    if (!box_is_empty(covered) && meets_wall)
      deck_warn(
          reader, state->line,
          "state %d gives a wall its %s, so gas flows through that wall unless sealed_walls is set",
          state->number, axis == X ? "xvel" : "yvel");
  }
}

// Makes the deck's mesh one tile of the whole.
static bool repeat_tile(const Reader *reader) {
  static const char *const keywords[AXES] = {"x_repeats", "y_repeats"};
  Settings *s = reader->settings;
  s->tile = s->mesh;
  for (Axis axis = X; axis < AXES; axis++) {
    const int repeats = s->repeats[axis];
    if (repeats == NOT_REPEATED) continue;
    if (s->test_problem != NO_TEST)
      note(reader->notes, NOTE_NOTICE, "the problem is replicated, so test_problem is not judged");
    s->test_problem = NO_TEST;
    if (repeats > MAX_CELLS_PER_AXIS / s->tile.cells[axis])
      return deck_refuse(reader, deck_line_of(reader, keywords[axis], 0),
                         "%d copies take %s over the limit of %d", repeats, cell_keywords[axis],
                         MAX_CELLS_PER_AXIS);
    s->mesh.cells[axis] *= repeats;
    if (repeats > 1)
      s->mesh.max[axis] = s->tile.min[axis] + repeats * (s->tile.max[axis] - s->tile.min[axis]);
  }
  return true;
}

static bool check_tracers(const Reader *reader) {
  static const char *const keywords[AXES] = {"x_tracers", "y_tracers"};
  const Settings *s = reader->settings;
  for (Axis axis = X; axis < AXES; axis++) {
    const int count = s->tracers[axis], line = deck_line_of(reader, keywords[axis], 0);
    if (count > 0 && s->tracers[across(axis)] == 0)
      return deck_refuse(reader, line,
                         "%s is %d, but %s is 0; a lattice of tracers needs both, or neither",
                         keywords[axis], count, keywords[across(axis)]);
    if (count > MAX_TRACERS_PER_AXIS / max_int(s->repeats[axis], 1))
      return deck_refuse(reader, line, "%s is over the limit of %d%s", keywords[axis],
                         MAX_TRACERS_PER_AXIS, s->repeats[axis] > 1 ? " for all the copies" : "");
  }
  return true;
}

bool deck_check(Reader *reader, const DeckSource *source) {
  if (!complete_states(reader) || !deck_check_axisymmetry(reader) || !check_axis(reader, X) ||
      !check_axis(reader, Y) || !settle_sides(reader, X) || !settle_sides(reader, Y) ||
      !find_energies(reader) || !deck_settle_scheme(reader, source->resumed) ||
      !deck_check_image_scale(reader) || !repeat_tile(reader) || !check_tracers(reader))
    return false;
  char warning[MESSAGE_BYTES];
  if (source->doubt_test && source->doubt_test(reader->settings, warning))
    deck_warn(reader, deck_line_of(reader, "test_problem", 0), "%s", warning);
  for (int k = 0; k < reader->settings->state_count; k++)
    check_state(reader, &reader->settings->state[k]);
  return true;
}
