// A pass is one formula, applied over a box. Beside each formula stands its declaration: what it
// covers, reads, writes and costs. The back ends' loops, boxes and halos all follow from those.
#pragma once

#include "kernels/step.h"

// The choices that a formula is compiled for, so that no loop has to test them.
enum {
  ALONG_Y = 1,
  FIRST_SWEEP = 2,
  HEATS = 4,
  FORCED = 8,         // there is gravity, or an open side
  FED = 16,           // there is an inflow side
  INTERIOR_ONLY = 32, // no side is within reach
  AXISYMMETRIC = 64,
};
typedef int Variant;

FOLDABLE Axis axis_in(Variant variant) {
  return variant & ALONG_Y ? Y : X;
}

FOLDABLE Variant along(Sweep sweep) {
  return (sweep.axis == Y ? ALONG_Y : 0) | (sweep.is_first ? FIRST_SWEEP : 0);
}

INLINE Variant options_of(const Patch *patch) {
  return (patch->conserves_energy ? HEATS : 0) | (is_forced(patch) ? FORCED : 0) |
         (has_side(&patch->chunk, INFLOW) ? FED : 0) | (patch->is_axisymmetric ? AXISYMMETRIC : 0);
}

// The variants that a formula may have. Each calls DO with a suffix for its name, the choices that
// tell it from the others, and their values.
// clang-format off
#define ONE_VARIANT(DO, ...) \
  DO(, 0, 0, __VA_ARGS__)
#define BY_FORCING(DO, ...) \
  DO(, FORCED, 0, __VA_ARGS__) \
  DO(_forced, FORCED, FORCED, __VA_ARGS__)
#define WHEN_HEATED(DO, ...) \
  DO(, HEATS | FIRST_SWEEP, HEATS, __VA_ARGS__)
#define BY_SWEEP(DO, ...) \
  SWEEPS(DO, , 0, 0, __VA_ARGS__)

// These take a further choice, and its value.
#define SWEEPS(DO, ...) \
  SWEEPS_ALONG(DO, _x, 0, __VA_ARGS__) \
  SWEEPS_ALONG(DO, _y, ALONG_Y, __VA_ARGS__)
#define SWEEPS_ALONG(DO, name, axis, suffix, choice, value, ...) \
  DO(name##_first##suffix, ALONG_Y | FIRST_SWEEP | (choice), (axis) | FIRST_SWEEP | (value), __VA_ARGS__) \
  DO(name##_second##suffix, ALONG_Y | FIRST_SWEEP | (choice), (axis) | (value), __VA_ARGS__)
#define FIRST_SWEEPS(DO, suffix, choice, value, ...) \
  DO(_x_first##suffix, ALONG_Y | (choice), (value), __VA_ARGS__) \
  DO(_y_first##suffix, ALONG_Y | (choice), ALONG_Y | (value), __VA_ARGS__)
// clang-format on

// Compiles a statement for each of the VARIANTS, with THIS_VARIANT as a constant, and runs the one
// that `variant` asks for. An OpenMP device needs no such help, and older Clang cannot name several
// target regions on one line.
#ifdef CLOVER_ON_DEVICE
#define FOR_VARIANT(VARIANTS, variant, ...)                                                        \
  {                                                                                                \
    const Variant THIS_VARIANT = variant;                                                          \
    __VA_ARGS__                                                                                    \
  }
#else
#define FOR_VARIANT(VARIANTS, variant, ...) VARIANTS(IF_VARIANT, variant, __VA_ARGS__)
#endif

#define IF_VARIANT(suffix, choices, values, variant, ...)                                          \
  if (((variant) & (choices)) == (values)) {                                                       \
    enum { THIS_VARIANT = (values) };                                                              \
    __VA_ARGS__                                                                                    \
  }

// The usual stencils.
#define HERE_ONLY reach(0, 0, 0, 0)
#define NEIGHBOURS reach(-1, 1, -1, 1)
#define CORNERS reach(0, 1, 0, 1)        // the nodes of a cell
#define CELLS_AROUND reach(-1, 0, -1, 0) // a node

typedef struct {
  FieldSet fields;
  Reach stencil;
} Read;

enum { MAX_READS = 6 };

// The operations are those of + − × ÷ √ that every cell needs; shocks and slopes add more.
typedef struct {
  Centring covers;
  Read reads[MAX_READS];
  FieldSet writes;
  int operations;
} Pass;

// What a pass declares in a variant that does without it.
#define NO_PASS (LITERAL(Pass){ON_CELLS, {{0, HERE_ONLY}}, 0, 0})

FOLDABLE FieldSet fields_read(Pass pass) {
  FieldSet fields = 0;
  for (int k = 0; k < MAX_READS; k++) fields |= pass.reads[k].fields;
  return fields;
}
