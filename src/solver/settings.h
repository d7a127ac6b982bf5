// The problem that a deck describes, and the keywords that describe it.
#pragma once

#include "base/numbers.h"
#include "mesh/field.h"
#include "mesh/shape.h"
#include "mesh/tracers.h"

#include <stddef.h>

typedef struct {
  int number;
  int line;
  unsigned given; // a bit for each of state_keywords that the deck or --set has named
  double density, energy;
  double pressure; // NaN, unless the deck gave it in place of the energy
  double velocity[AXES];
  Shape shape;
} InitialRegion;

// The state's fields come first, in their order.
typedef enum {
  IMAGE_DENSITY,
  IMAGE_PRESSURE = STATE_FIELD_COUNT,
  IMAGE_SPEED,
  IMAGE_SCHLIEREN,
  IMAGE_VORTICITY,
  IMAGE_MACH
} ImageField;

typedef enum { CLOVERLEAF_SCHEME, ACCURATE_SCHEME } SchemeName;

enum { NO_TEST = 0, NO_END_STEP = -1, ANY_DEVICE = -1, NOT_REPEATED = -1, UNLIKE_SIDES = -1 };

// How often a file is written: by steps, by time, or both. Zero is never.
typedef struct {
  int frequency;
  double interval;
} Cadence;

typedef struct {
  SchemeName scheme;
  char why_scheme[64]; // a clause to follow "because"
  Mesh mesh;
  // The deck describes one tile, which is repeated along each axis to make the mesh.
  Mesh tile;
  int repeats[AXES];
  int axis_side[AXES]; // the Side that both ends have, or UNLIKE_SIDES. The solver reads the mesh's
  double gamma;
  double gravity[AXES];
  bool conserve_energy;
  bool axisymmetric; // the mesh is turned about its bottom side
  int tracers[AXES]; // the lattice in each tile
  // Under the accurate scheme, a bound on dt or an end that the deck does not give is NaN, and no
  // bound.
  double initial_timestep, min_timestep, max_timestep, timestep_rise, timestep_factor;
  double end_time;
  int end_step;
  bool exact_end_time;
  int summary_frequency, checkpoint_frequency;
  Cadence visit, image;
  ImageField image_field;
  double image_min, image_max; // NaN for each picture's own
  bool image_log;
  int test_problem;
  bool profiler_on;
  bool use_cuda_kernels;
  int cuda_device;
  InitialRegion *state; // in order of number
  int state_count;
} Settings;

Settings default_settings(void);
InitialRegion default_state(void);
void settings_destroy(Settings *settings);

// What the problem has that CloverLeaf cannot run, in words; or NULL.
const char *beyond_cloverleaf(const Settings *settings);

bool has_inflow(const Mesh *mesh);
// Whether the state paints any of the ring of cells beyond an inflow side.
bool paints_inflow(const Mesh *mesh, const InitialRegion *state);

INLINE bool has_tracers(const Settings *settings) {
  return settings->tracers[X] > 0;
}

// Over the whole mesh.
INLINE Lattice tracer_lattice(const Settings *settings) {
  return (Lattice){{settings->tracers[X] * max_int(settings->repeats[X], 1),
                    settings->tracers[Y] * max_int(settings->repeats[Y], 1)}};
}

// Whether something that is done every `frequency` steps, or never if that is 0, is due.
INLINE bool is_multiple(int step, int frequency) {
  return frequency > 0 && step % frequency == 0;
}

INLINE int copies_along(const Settings *settings, Axis axis) {
  return max_int(settings->repeats[axis], 1);
}

INLINE int64_t copy_count(const Settings *settings) {
  return (int64_t)copies_along(settings, X) * copies_along(settings, Y);
}

// Whether each copy of the tile goes just as one alone would.
INLINE bool copies_are_alike(const Settings *settings) {
  for (Axis axis = X; axis < AXES; axis++)
    if (copies_along(settings, axis) > 1 && !is_periodic(&settings->mesh, axis)) return false;
  return true;
}

INLINE bool is_ever_due(Cadence cadence) {
  return cadence.frequency > 0 || cadence.interval > 0;
}

// A real is stored as a double, a switch as a bool, and the rest as ints.
typedef enum {
  TAKES_REAL,
  TAKES_WHOLE,
  TAKES_SWITCH,
  TAKES_GEOMETRY,
  TAKES_IMAGE_FIELD,
  TAKES_SIDE,
  TAKES_SCHEME
} ValueKind;
typedef enum { ANY_VALUE, NOT_NEGATIVE, POSITIVE, ABOVE_ONE, FRACTION } Range;

// Each includes the one before.
typedef enum {
  INCIDENTAL,    // the final state does not depend on it, or does only through another keyword
  SHAPES_ANSWER, // runs that differ in it are not compared
  BINDS_RESTART, // and nor can one resume the other
} Role;

// An ADDED keyword is left out of the log and the checkpoint while it has its default, so that they
// stay as release 0.1.0 wrote them.
typedef enum { ORIGINAL, ADDED } Vintage;

// The reader, the log, the report, --expect, --restart and the tools all follow from these.
typedef struct {
  const char *name;
  ValueKind kind;
  Range range;
  size_t offset; // in the Settings, or in an InitialRegion
  // Also what a stored file that lacks the keyword had, so it never changes. NaN is "not given".
  double default_value;
  Role role;
  Vintage vintage;
} Keyword;

// Both end at a NULL name.
extern const Keyword setting_keywords[], state_keywords[];
int keyword_count(const Keyword *keywords);
const Keyword *find_keyword(const Keyword *keywords, const char *name);

// In the order of their enums, and ending at NULL.
extern const char *const geometry_names[], *const image_field_names[], *const side_names[],
                                                                           *const scheme_names[];

// The names that a keyword takes, or NULL if it takes none.
const char *const *keyword_names(const Keyword *keyword);

// A keyword's value in `owner`, whatever its kind. It is NaN if not given, which an int holds as
// -1.
double keyword_get(const Keyword *keyword, const void *owner);
void keyword_set(const Keyword *keyword, void *owner, double value);

// A state ignores the bounds that its geometry does not take.
bool state_uses(const InitialRegion *state, const Keyword *keyword);
// For telling states apart: the keyword's value, or its default if that has no effect of its own.
double state_value(const InitialRegion *state, const Keyword *keyword);

// NaN is the same as NaN.
bool is_same_value(double one, double other);

// Whether the log and the checkpoint leave this value out.
bool keyword_is_implied(const Keyword *keyword, double value);

// As a deck would give it. A real reads back to the same double.
const char *keyword_text(const Keyword *keyword, double value, char text[VALUE_BYTES]);
