// A rank's fields and all that a kernel needs to know about them, and what kernels give back.
#pragma once

#include "base/error.h"
#include "base/exact_sum.h"
#include "base/recorder.h"
#include "mesh/chunk.h"

// The physics is compiled for each of these. See lanes/arithmetic.h.
typedef enum { EXACT_FORMULAS, FAST_FORMULAS, ACCURATE_FORMULAS, FORMULA_SETS } Formulas;

// The names of what those compilations export, each after a prefix such as & or none.
#define EACH_SET(prefix, name) prefix name, prefix fast_##name, prefix accurate_##name

typedef struct {
  Chunk chunk;
  Formulas formulas;
  double spacing[AXES];
  double gamma, gravity[AXES];
  bool conserves_energy, is_axisymmetric;
  double *field[FIELD_COUNT];  // each points to (0, 0) in the back end's memory, or is NULL
  const ptrdiff_t *row_offset; // j · pitch for each stored row j, in host memory
  void *device;                // the back end's own
  int target_device;           // its number, for OpenMP's target regions
  Error *fault;                // where the back end records a failure; the time loop checks it
  Recorder *recorder;          // NULL unless the run is being profiled or traced
} Patch;

// Whether anything but the gas's own pressure moves the nodes.
INLINE bool is_forced(const Patch *patch) {
  return patch->gravity[X] != 0 || patch->gravity[Y] != 0 || is_open(&patch->chunk);
}

// The two passes of the Lagrangian half.
typedef enum { PREDICTOR, CORRECTOR } Phase;

// One of the remap's two passes.
typedef struct {
  Axis axis;
  bool is_first;
} Sweep;

FOLDABLE Sweep sweep_of(Axis axis, bool is_first) {
  return LITERAL(Sweep){axis, is_first};
}

// Sums over cells. Times the cell's volume, they are the mass and the two energies.
enum { SUM_DENSITY, SUM_INTERNAL_ENERGY, SUM_KINETIC_ENERGY, SUM_COUNT };

typedef struct {
  ExactSum of[SUM_COUNT];
} Sums;

// Makes the new state the state, without copying it.
INLINE void swap_states(Patch *patch) {
  FOR_EACH_FIELD (field, STATE_FIELDS) {
    double *old = patch->field[field];
    patch->field[field] = patch->field[new_field(field)];
    patch->field[new_field(field)] = old;
  }
}
