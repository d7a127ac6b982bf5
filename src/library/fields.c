// The caller's view of the mesh and its fields.
#include "library/call.h"
#include "library/nodes.h"
#include "solver/initial_state.h"

// NO_FIELD if there is no such field. The header's four keep their numbers, and others follow.
static Field field_of(clover_field field) {
  static const Field fields[] = {[CLOVER_DENSITY] = DENSITY,
                                 [CLOVER_ENERGY] = ENERGY,
                                 [CLOVER_XVEL] = XVEL,
                                 [CLOVER_YVEL] = YVEL};
  unsigned number = COUNT_OF(fields);
  if ((unsigned)field < number) return fields[field];
  FOR_EACH_FIELD (added, STATE_FIELDS & ~(GAS | VELOCITIES))
    if ((unsigned)field == number++) return added;
  return NO_FIELD;
}

const char *clover_field_name(clover_field field) {
  return field_of(field) ? field_name(field_of(field)) : NULL;
}

clover_field clover_find_field(const char *name) {
  for (clover_field field = 0; name && field_of(field); field++)
    if (strcmp(name, clover_field_name(field)) == 0) return field;
  return CLOVER_NO_FIELD;
}

static bool has_fields(const clover_solver *solver) {
  return solver && !failed(&solver->error);
}

int clover_x_cells(const clover_solver *solver) {
  return has_fields(solver) ? solver->settings.mesh.cells[X] : 0;
}

int clover_y_cells(const clover_solver *solver) {
  return has_fields(solver) ? solver->settings.mesh.cells[Y] : 0;
}

clover_extent clover_get_extent(const clover_solver *solver, clover_field field) {
  if (!has_fields(solver) || !is_working(solver) || !field_of(field)) return (clover_extent){0};
  const Chunk *chunk = &solver->core->patch.chunk;
  const Box box = global_box(chunk, field_box(field_of(field), chunk->cells));
  return (clover_extent){box.lo[X], box.lo[Y], box_length(box, X), box_length(box, Y)};
}

static double position(const clover_solver *solver, clover_field field, Axis axis, int index) {
  if (!solver) return NAN;
  fenv_t hosts;
  fegetenv(&hosts);
  fesetenv(FE_DFL_ENV);
  const Mesh *mesh = &solver->settings.mesh;
  // Being volatile keeps the arithmetic between the two changes of environment.
  const volatile double place = stagger(field_of(field), axis) ? mesh_node(mesh, axis, index)
                                                               : mesh_centre(mesh, axis, index);
  fesetenv(&hosts);
  return place;
}

double clover_x(const clover_solver *solver, clover_field field, int i) {
  return position(solver, field, X, i);
}

double clover_y(const clover_solver *solver, clover_field field, int j) {
  return position(solver, field, Y, j);
}

static bool can_copy(clover_solver *solver, const char *name, clover_field field,
                     const double *values) {
  if (!field_of(field))
    fail(&solver->refusal, STATUS_REFUSED, "there is no field %d", (int)field);
  else if (!values && is_working(solver))
    fail(&solver->refusal, STATUS_REFUSED, "the array of values is NULL");
  if (is_same_on_all(solver->world, field) || !agree(solver)) return agree(solver);
  return fail(&solver->refusal, STATUS_REFUSED, "the ranks gave %s different fields", name);
}

static double *own_row(const Solver *s, Field field, int j) {
  return s->patch.field[field] + s->patch.row_offset[j];
}

static void download(const Solver *s, Field field, double *values) {
  const Box box = field_box(field, s->patch.chunk.cells);
  const size_t columns = (size_t)box.hi[X];
  for (int j = 0; j < box.hi[Y]; j++)
    s->backend->download(&s->patch, values + (size_t)j * columns, own_row(s, field, j),
                         columns * sizeof *values);
  s->backend->synchronize(&s->patch);
}

static void upload_box(const Solver *s, Field field, Box box, const double *values, size_t pitch) {
  for (int j = box.lo[Y]; j < box.hi[Y]; j++, values += pitch)
    s->backend->upload(&s->patch, own_row(s, field, j) + box.lo[X], values,
                       (size_t)box_length(box, X) * sizeof *values);
}

// Returns whether the values move one of this rank's walls.
static bool upload(Solver *s, Field field, const double *values) {
  const Box box = field_box(field, s->patch.chunk.cells);
  const int columns = box.hi[X], rows = box.hi[Y];
  const bool is_on_nodes = stagger(field, X);
  Rim rim = {0};
  if (is_on_nodes && !settle_rim(s, values, &rim)) return false;
  upload_box(s, field, box, values, (size_t)columns);
  if (is_on_nodes) {
    upload_box(s, field, box_from(columns - 1, columns, 0, rows), rim.line[X][HIGH], 1);
    upload_box(s, field, box_from(0, columns, rows - 1, rows), rim.line[Y][HIGH], 0);
  }
  seal_walls(s);
  s->backend->synchronize(&s->patch);
  s->is_started = false;
  const bool moves_wall = is_on_nodes && crosses_wall(&s->patch.chunk, &rim, field == XVEL ? X : Y);
  rim_destroy(&rim);
  return moves_wall;
}

// Turns each cell's energy into its pressure, or back.
static void convert(const Solver *s, const double *from, double *to, bool is_to_pressure) {
  const Box cells = s->patch.chunk.cells;
  const size_t columns = (size_t)cells.hi[X];
  double *density = memory_try_new(columns, sizeof *density, s->error);
  for (int j = 0; density && j < cells.hi[Y]; j++, from += columns, to += columns) {
    s->backend->download(&s->patch, density, own_row(s, DENSITY, j), columns * sizeof *density);
    s->backend->synchronize(&s->patch);
    for (size_t i = 0; i < columns; i++) {
      const double ratio = (s->patch.gamma - 1) * density[i];
      to[i] = is_to_pressure ? ratio * from[i] : from[i] / ratio;
    }
  }
  memory_delete(density);
}

// A breakdown's fields show what went wrong.
static clover_status get(clover_solver *solver, const char *name, clover_field field,
                         bool as_pressure, double *values) {
  if (begin_salvage(solver, name, NULL, 0) && can_copy(solver, name, field, values)) {
    if (is_working(solver)) download(solver->core, field_of(field), values);
    if (is_working(solver) && as_pressure) convert(solver->core, values, values, true);
    agree(solver);
  }
  return end_call(solver);
}

clover_status clover_get_field(clover_solver *solver, clover_field field, double *values) {
  return get(solver, __func__, field, false, values);
}

clover_status clover_get_pressure(clover_solver *solver, double *values) {
  return get(solver, __func__, CLOVER_ENERGY, true, values);
}

clover_status clover_set_field(clover_solver *solver, clover_field field, const double *values) {
  if (!begin_call(solver, __func__, NULL, 0) || !can_copy(solver, __func__, field, values))
    return end_call(solver);
  solver->was_set = true;
  const bool moves_wall = is_working(solver) && upload(solver->core, field_of(field), values);
  if (comm_combine(solver->world, moves_wall, BY_MAX) > 0)
    note(&solver->notes, NOTE_WARNING,
         "the %s that was set is not zero on a wall, so gas flows through that wall unless "
         "sealed_walls is set",
         field_name(field_of(field)));
  agree(solver);
  return end_call(solver);
}

clover_status clover_set_pressure(clover_solver *solver, const double *values) {
  if (!begin_call(solver, __func__, NULL, 0) || !can_copy(solver, __func__, CLOVER_ENERGY, values))
    return end_call(solver);
  Solver *s = solver->core;
  double *energy =
      memory_try_new((size_t)box_area(s->patch.chunk.cells), sizeof *energy, &solver->refusal);
  if (agree(solver) && is_working(solver)) {
    convert(s, values, energy, false);
    upload(s, ENERGY, energy);
    solver->was_set = true;
  }
  memory_delete(energy);
  agree(solver);
  return end_call(solver);
}
