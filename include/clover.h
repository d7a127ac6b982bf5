/* The CloverLeaf solver as a library, for C and C++. docs/library.md shows it in use.
 *
 * It never prints, exits or handles signals, and leaves the caller's locale, floating-point
 * environment and current GPU as they were. But a solver on a GPU calls cudaSetDevice(), which puts
 * the device's primary context in place of one that the caller made with the driver API: such a
 * caller must call cuCtxSetCurrent() again afterwards.
 *
 * With a communicator, every rank of it must make each call that returns a clover_status, in the
 * same order; they all get the same status. Ranks that make different calls are refused.
 */
#ifndef CLOVER_H
#define CLOVER_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct clover_solver clover_solver;

/* After CLOVER_BREAKDOWN or CLOVER_SYSTEM, or any failure of clover_create(), every later call
 * fails in the same way, but that a breakdown's fields can be read, and clover_restore() undoes it.
 * A call that is CLOVER_REFUSED otherwise changes nothing. */
typedef enum {
  CLOVER_OK = 0,
  CLOVER_REFUSED = 2,   /* a bad deck, option, argument or file, or a mesh that would not fit */
  CLOVER_BREAKDOWN = 3, /* the state is not physical, or dt fell under min_timestep */
  CLOVER_SYSTEM = 4     /* memory, threads, a device or MPI failed */
} clover_status;

/* NULL leaves each at its default. The strings are those of the program's options. */
typedef struct {
  const void *communicator; /* points to an MPI_Comm; by default MPI is not used */
  const char *backend;      /* "openmp" by default */
  const char *schedule;     /* "fused" by default, if the back end has it */
  const char *device;       /* a GPU's number, or part of its name */
} clover_options;

/* Reads a deck's text, which every rank must give, and sets its initial state. `options` may be
 * NULL. Even on failure *created is to be given to clover_error() and clover_destroy(). */
clover_status clover_create(const char *deck, const clover_options *options,
                            clover_solver **created);
/* The same, with a communicator as Fortran and mpi4py's py2f() give it, in place of the options'.
 */
clover_status clover_create_fortran(const char *deck, const clover_options *options,
                                    int communicator, clover_solver **created);
/* Those two, in the arithmetic "exact", which NULL means too, or "fast". */
clover_status clover_create_with_arithmetic(const char *deck, const clover_options *options,
                                            const char *arithmetic, clover_solver **created);
clover_status clover_create_fortran_with_arithmetic(const char *deck, const clover_options *options,
                                                    const char *arithmetic, int communicator,
                                                    clover_solver **created);
/* It waits for no other rank. One that goes on using the solver gets CLOVER_SYSTEM. */
void clover_destroy(clover_solver *solver);

/* A rank that cannot make the next call gives its objection in place of that call, and every rank
 * gets CLOVER_REFUSED with that text. With NULL it is a call of its own, which does nothing. */
clover_status clover_agree(clover_solver *solver, const char *objection);

/* The release, as "1.2.3"; and the first line of MPI's version, or NULL in a build without MPI. */
const char *clover_version(void);
const char *clover_mpi_version(void);

/* What runs: "cloverleaf" or "accurate"; and "exact" or "fast", which the accurate scheme never is.
 * Both are NULL after CLOVER_SYSTEM, or any failure of clover_create(). */
const char *clover_scheme(const clover_solver *solver);
const char *clover_arithmetic(const clover_solver *solver);

/* Why the last call failed, or "". */
const char *clover_error(const clover_solver *solver);
/* The warnings so far, from index 0 up; then NULL. */
const char *clover_warning(const clover_solver *solver, int index);

/* Takes one time step, even past the deck's end. */
clover_status clover_step(clover_solver *solver);
/* Steps to the deck's end. */
clover_status clover_run(clover_solver *solver);
/* Steps to a time, even past the deck's end. The last step is shortened to land on it exactly. */
clover_status clover_advance_to(clover_solver *solver, double time);
/* Makes those two return CLOVER_OK early, after the step in which a call has taken this long on
 * any rank. Calling again goes on to the same answer. The limit starts as INFINITY. */
void clover_limit_wall_time(clover_solver *solver, double seconds);
/* Nonzero once the deck's end_time or end_step is reached, or the solver has failed. */
int clover_is_finished(const clover_solver *solver);

/* The steps taken, the time reached, and the last step's dt before any shortening. Before the
 * first step that is initial_timestep, which under the accurate scheme is NaN unless it is given.
 */
int clover_current_step(const clover_solver *solver);
double clover_current_time(const clover_solver *solver);
double clover_current_dt(const clover_solver *solver);

/* Write and read the program's checkpoints. A file's failure is CLOVER_REFUSED, and so is saving a
 * state that is not physical. A deck that names no scheme takes that of the file it restores. */
clover_status clover_save(clover_solver *solver, const char *path);
clover_status clover_restore(clover_solver *solver, const char *path);

/* CloverLeaf's field summary, over the whole mesh. */
typedef struct {
  int step;
  double time;
  double volume, mass, density, pressure, internal_energy, kinetic_energy, total_energy;
} clover_summary;

clover_status clover_get_summary(clover_solver *solver, clover_summary *summary);
/* One number for the whole state, which is the same on any ranks, threads and back end. */
clover_status clover_get_digest(clover_solver *solver, uint64_t *digest);

/* The grid is staggered: density and energy are at cell centres, and the velocities at nodes. */
typedef enum {
  CLOVER_DENSITY,
  CLOVER_ENERGY,
  CLOVER_XVEL,
  CLOVER_YVEL,
  /* Here come any fields that a changed solver adds to its state. */
  CLOVER_NO_FIELD = 255
} clover_field;

/* A field by its name, as "density", or CLOVER_NO_FIELD; and its name, or NULL past the last. */
clover_field clover_find_field(const char *name);
const char *clover_field_name(clover_field field);

/* The cells of the whole mesh. */
int clover_x_cells(const clover_solver *solver);
int clover_y_cells(const clover_solver *solver);

/* This rank's values of a field, in global indices from 0. Neighbouring ranks both hold the nodes
 * on their common edge. A rank that the mesh is too small to use has none. */
typedef struct {
  int first_i, first_j, columns, rows;
} clover_extent;

clover_extent clover_get_extent(const clover_solver *solver, clover_field field);
/* Where a field's values lie, by global index. */
double clover_x(const clover_solver *solver, clover_field field, int i);
double clover_y(const clover_solver *solver, clover_field field, int j);

/* `values` holds the extent row by row from the bottom: columns * rows doubles in host memory. */
clover_status clover_get_field(clover_solver *solver, clover_field field, double *values);
/* A shared node takes the value from the rank whose cell is above it and to its right. So on a
 * periodic axis the last node takes the first's. The next step checks the state. */
clover_status clover_set_field(clover_solver *solver, clover_field field, const double *values);
/* Pressure has the extent of the energy. Setting it sets the energy, from the present density. */
clover_status clover_get_pressure(clover_solver *solver, double *values);
clover_status clover_set_pressure(clover_solver *solver, const double *values);

/* The tracers that are now in this rank's cells; and their ids and places, in no lasting order. */
int64_t clover_count_tracers(const clover_solver *solver);
clover_status clover_get_tracers(clover_solver *solver, int64_t *id, double *x, double *y);

#ifdef __cplusplus
}
#endif

#endif
