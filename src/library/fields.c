// The caller's view of the mesh and its fields.
#include "library/call.h"
#include "solver/initial_state.h"

// NO_FIELD if there is no such field.
static Field field_of(clover_field field) {
  static const Field fields[] = {[CLOVER_DENSITY] = DENSITY,
                                 [CLOVER_ENERGY] = ENERGY,
                                 [CLOVER_XVEL] = XVEL,
                                 [CLOVER_YVEL] = YVEL};
  return (unsigned)field < COUNT_OF(fields) ? fields[field] : NO_FIELD;
}

static bool has_fields(const clover_solver *solver) {
  return solver && (!failed(&solver->error) || solver->error.status == STATUS_BREAKDOWN);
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

static bool begin_copy(clover_solver *solver, const char *name, clover_field field,
                       const double *values) {
  if (!begin_call(solver, name, NULL, 0)) return false;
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

// Copies the nodes of this rank's column or row at `edge` out to a line across the mesh, or in.
static void copy_edge(const Solver *s, Field field, Axis axis, int edge, Box nodes, int64_t *line,
                      Direction direction) {
  const Axis along = axis == X ? Y : X;
  for (int k = 0; k < nodes.hi[along]; k++) {
    double *node = axis == X ? own_row(s, field, k) + edge : own_row(s, field, edge) + k;
    int64_t *bits = line + global_index(&s->patch.chunk, along, k);
    if (direction == OUTGOING)
      s->backend->download(&s->patch, bits, node, sizeof *node);
    else
      s->backend->upload(&s->patch, node, bits, sizeof *node);
  }
  s->backend->synchronize(&s->patch);
}

// The last node of a periodic axis is its first. Each comes from one rank, so a sum carries it.
static void join_periodic_sides(const Solver *s, Field field) {
  const Chunk *chunk = &s->patch.chunk;
  for (Axis axis = X; axis < AXES; axis++) {
    if (!stagger(field, axis) || chunk->side[axis][LOW] != PERIODIC) continue;
    const int length = box_length(field_box(field, chunk->domain), axis == X ? Y : X);
    int64_t *line = memory_try_new((size_t)length, sizeof *line, s->error);
    if (comm_agree(s->comm, s->error)) {
      if (chunk->domain.lo[axis] == 0)
        copy_edge(s, field, axis, 0, unshared_box(field, chunk->cells, chunk->domain), line,
                  OUTGOING);
      comm_sum(s->comm, line, length);
      if (chunk->domain.hi[axis] == chunk->cells.hi[axis])
        copy_edge(s, field, axis, chunk->cells.hi[axis], field_box(field, chunk->cells), line,
                  INCOMING);
    }
    memory_delete(line);
  }
}

static void upload(Solver *s, Field field, const double *values) {
  const Box box = field_box(field, s->patch.chunk.cells);
  const size_t columns = (size_t)box.hi[X];
  for (int j = 0; j < box.hi[Y]; j++)
    s->backend->upload(&s->patch, own_row(s, field, j), values + (size_t)j * columns,
                       columns * sizeof *values);
  join_periodic_sides(s, field);
  seal_walls(s);
  s->backend->synchronize(&s->patch);
  s->is_started = false;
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

// A breakdown is put aside meanwhile, for its fields show what went wrong.
static clover_status get(clover_solver *solver, const char *name, clover_field field,
                         bool as_pressure, double *values) {
  const Error breakdown = has_fields(solver) ? solver->error : (Error){0};
  if (failed(&breakdown)) solver->error.status = STATUS_OK;
  if (begin_copy(solver, name, field, values)) {
    if (is_working(solver)) download(solver->core, field_of(field), values);
    if (is_working(solver) && as_pressure) convert(solver->core, values, values, true);
    agree(solver);
  }
  const clover_status status = end_call(solver);
  if (failed(&breakdown) && !failed(&solver->error)) solver->error = breakdown;
  return status;
}

clover_status clover_get_field(clover_solver *solver, clover_field field, double *values) {
  return get(solver, __func__, field, false, values);
}

clover_status clover_get_pressure(clover_solver *solver, double *values) {
  return get(solver, __func__, CLOVER_ENERGY, true, values);
}

clover_status clover_set_field(clover_solver *solver, clover_field field, const double *values) {
  if (!begin_copy(solver, __func__, field, values)) return end_call(solver);
  if (is_working(solver)) upload(solver->core, field_of(field), values);
  agree(solver);
  return end_call(solver);
}

clover_status clover_set_pressure(clover_solver *solver, const double *values) {
  if (!begin_copy(solver, __func__, CLOVER_ENERGY, values)) return end_call(solver);
  Solver *s = solver->core;
  double *energy =
      memory_try_new((size_t)box_area(s->patch.chunk.cells), sizeof *energy, &solver->refusal);
  if (agree(solver) && is_working(solver)) {
    convert(s, values, energy, false);
    upload(s, ENERGY, energy);
  }
  memory_delete(energy);
  agree(solver);
  return end_call(solver);
}
