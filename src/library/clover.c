// The public interface, over the same Solver that the program uses.
#include "clover.h"

#include "base/cpu.h"
#include "deck/deck.h"
#include "deck/deck_text.h"
#include "solver/diagnostics.h"
#include "solver/footprint.h"
#include "solver/initial_state.h"
#include "solver/timestep.h"

static_assert(CLOVER_REFUSED == (int)STATUS_REFUSED && CLOVER_BREAKDOWN == (int)STATUS_BREAKDOWN &&
                  CLOVER_SYSTEM == (int)STATUS_SYSTEM,
              "a Status is returned as it is");

struct clover_solver {
  Comm *world;
  Settings settings;
  Solver core; // its comm is NULL on a rank that the mesh cannot use
  Notes notes;
  Error error;   // lasts
  Error refusal; // of the last call alone
};

static bool is_working(const clover_solver *solver) {
  return solver->core.comm != NULL;
}

// Rank 0 always has work, and tells the idle ranks what it has found.
static void share(const clover_solver *solver, void *data, size_t bytes) {
  if (decomposition_ranks(&solver->core.decomposition) < comm_place(solver->world).size)
    comm_broadcast(solver->world, data, bytes, 0);
}

static clover_status agree(clover_solver *solver) {
  comm_agree(solver->world, &solver->error);
  return (clover_status)solver->error.status;
}

// Returns how the solver has already failed, if it has.
static clover_status begin_call(clover_solver *solver) {
  if (!solver) return CLOVER_SYSTEM;
  solver->refusal.status = STATUS_OK;
  return (clover_status)solver->error.status;
}

static void read_deck(clover_solver *solver, const char *deck) {
  char *text = deck_text_from_bytes(deck, strlen(deck), &solver->error);
  if (text)
    deck_read(&(DeckSource){.name = "deck", .text = text}, &solver->settings, &solver->notes,
              &solver->error);
  memory_delete(text);
}

static void start_solver(clover_solver *solver, const clover_options *options) {
  Solver *s = &solver->core;
  *s = (Solver){.settings = &solver->settings,
                .decomposition =
                    decompose(&solver->settings.mesh, step_reach(solver->settings.conserve_energy),
                              comm_place(solver->world).size),
                .part = comm_place(solver->world).rank,
                .error = &solver->error};
  s->comm = comm_first_ranks(solver->world, decomposition_ranks(&s->decomposition), &solver->error);
  const SolverOptions choices = {
      .backend = options->backend, .schedule = options->schedule, .device = options->device};
  if (s->comm && solver_open(s, &choices, &solver->notes) &&
      check_footprint(s, solver_footprint(s)))
    solver_fill(s);
}

clover_status clover_create(const char *deck, const clover_options *options,
                            clover_solver **created) {
  static const clover_options defaults = {0};
  if (!options) options = &defaults;
  Error error = {0};
  Comm *world = comm_create(options->communicator, &error);
  clover_solver *solver = *created = memory_try_new(1, sizeof *solver, &error);
  check_cpu(&error);
  if (world) comm_agree(world, &error);
  if (!solver || failed(&error)) {
    if (solver) solver->error = error;
    comm_destroy(world);
    return (clover_status)error.status;
  }
  solver->world = world;
  read_deck(solver, deck ? deck : "");
  if (agree(solver) == CLOVER_OK) start_solver(solver, options);
  return agree(solver);
}

void clover_destroy(clover_solver *solver) {
  if (!solver) return;
  // With no world nothing was started, and this CPU may be unable to run the solver's code.
  if (solver->world) {
    solver_close(&solver->core);
    comm_destroy(solver->core.comm);
    comm_destroy(solver->world);
    settings_destroy(&solver->settings);
  }
  memory_delete(solver);
}

const char *clover_error(const clover_solver *solver) {
  if (!solver) return "out of memory";
  return failed(&solver->refusal) ? solver->refusal.message : solver->error.message;
}

const char *clover_warning(const clover_solver *solver, int index) {
  for (int k = 0; solver && k < solver->notes.count; k++)
    if (solver->notes.note[k].kind == NOTE_WARNING && index-- == 0)
      return solver->notes.note[k].text;
  return NULL;
}

static void keep_warning(void *warning, const char *text) {
  snprintf(warning, MESSAGE_BYTES, "%s", text);
}

clover_status clover_step(clover_solver *solver) {
  if (begin_call(solver) != CLOVER_OK) return begin_call(solver);
  Solver *s = &solver->core;
  char warning[MESSAGE_BYTES] = "";
  const Watcher watcher = {.context = warning, .warn = keep_warning};
  if (is_working(solver)) solver_drive(s, (Goal){.kind = GOAL_ONE_STEP}, &watcher);
  // The step's own reduction has told every working rank of any failure.
  share(solver, &solver->error, sizeof solver->error);
  share(solver, &s->now, sizeof s->now);
  share(solver, warning, sizeof warning);
  if (warning[0]) note(&solver->notes, NOTE_WARNING, "%s", warning);
  return (clover_status)solver->error.status;
}

int clover_is_finished(const clover_solver *solver) {
  return !solver || failed(&solver->error) || solver_is_finished(&solver->core);
}

clover_status clover_get_summary(clover_solver *solver, clover_summary *summary) {
  if (begin_call(solver) != CLOVER_OK) return begin_call(solver);
  Summary s = is_working(solver) ? take_summary(&solver->core) : (Summary){0};
  share(solver, &s, sizeof s);
  *summary = (clover_summary){s.step,        s.time,     s.volume,          s.mass,
                              s.density,     s.pressure, s.internal_energy, s.kinetic_energy,
                              s.total_energy};
  return agree(solver);
}

clover_status clover_get_digest(clover_solver *solver, uint64_t *digest) {
  if (begin_call(solver) != CLOVER_OK) return begin_call(solver);
  *digest = is_working(solver) ? take_digest(&solver->core) : 0;
  share(solver, digest, sizeof *digest);
  return agree(solver);
}

// NO_FIELD if there is no such field.
static Field field_of(clover_field field) {
  static const Field fields[] = {[CLOVER_DENSITY] = DENSITY,
                                 [CLOVER_ENERGY] = ENERGY,
                                 [CLOVER_XVEL] = XVEL,
                                 [CLOVER_YVEL] = YVEL};
  return (unsigned)field < COUNT_OF(fields) ? fields[field] : NO_FIELD;
}

clover_extent clover_get_extent(const clover_solver *solver, clover_field field) {
  if (!solver || failed(&solver->error) || !is_working(solver) || !field_of(field))
    return (clover_extent){0};
  const Chunk *chunk = &solver->core.patch.chunk;
  const Box box = global_box(chunk, field_box(field_of(field), chunk->cells));
  return (clover_extent){box.lo[X], box.lo[Y], box_length(box, X), box_length(box, Y)};
}

static double position(const clover_solver *solver, clover_field field, Axis axis, int index) {
  if (!solver) return NAN;
  const Mesh *mesh = &solver->settings.mesh;
  return stagger(field_of(field), axis) ? mesh_node(mesh, axis, index)
                                        : mesh_centre(mesh, axis, index);
}

double clover_x(const clover_solver *solver, clover_field field, int i) {
  return position(solver, field, X, i);
}
double clover_y(const clover_solver *solver, clover_field field, int j) {
  return position(solver, field, Y, j);
}

static clover_status copy_field(clover_solver *solver, clover_field field, double *values,
                                Direction direction) {
  if (begin_call(solver) != CLOVER_OK) return begin_call(solver);
  const clover_extent extent = clover_get_extent(solver, field);
  if (!field_of(field)) fail(&solver->refusal, STATUS_REFUSED, "there is no field %d", (int)field);
  if (!values && extent.rows > 0)
    fail(&solver->refusal, STATUS_REFUSED, "the array of values is NULL");
  if (!comm_agree(solver->world, &solver->refusal)) return CLOVER_REFUSED;

  const Solver *s = &solver->core;
  const size_t bytes = (size_t)extent.columns * sizeof *values;
  for (int j = 0; j < extent.rows; j++) {
    double *own = s->patch.field[field_of(field)] + s->patch.row_offset[j];
    double *callers = values + (ptrdiff_t)j * extent.columns;
    if (direction == OUTGOING)
      s->backend->download(&s->patch, callers, own, bytes);
    else
      s->backend->upload(&s->patch, own, callers, bytes);
  }
  if (direction == INCOMING) solver->core.is_started = false;
  if (is_working(solver) && direction == INCOMING) seal_walls(s);
  if (is_working(solver)) s->backend->synchronize(&s->patch);
  return agree(solver);
}

clover_status clover_get_field(clover_solver *solver, clover_field field, double *values) {
  return copy_field(solver, field, values, OUTGOING);
}

clover_status clover_set_field(clover_solver *solver, clover_field field, const double *values) {
  return copy_field(solver, field, (double *)values, INCOMING);
}
