// The fields, and what sets each apart: where it sits in a cell and how it reflects in a wall.
#pragma once

#include "mesh/box.h"

#include <assert.h>

// Where a field sits on the staggered grid. There is one bit for each axis along which it has one
// more value than there are cells.
typedef enum { ON_CELLS, ON_X_FACES, ON_Y_FACES, ON_NODES } Centring;

// What a field's ghost cells hold beyond a wall. A component changes sign in the walls normal to
// its axis. An unmirrored field is computed beyond the walls as it is inside them.
typedef enum { X_COMPONENT = X, Y_COMPONENT = Y, SCALAR, UNMIRRORED } Reflection;

// clang-format off
// The state: all that lives from one step to the next. Each also has a twin, such as NEW_DENSITY,
// for what the step makes of it.
#define STATE_TABLE(ROW) \
  ROW(DENSITY,          "density",          ON_CELLS,   SCALAR) \
  ROW(ENERGY,           "energy",           ON_CELLS,   SCALAR) \
  ROW(XVEL,             "xvel",             ON_NODES,   X_COMPONENT) \
  ROW(YVEL,             "yvel",             ON_NODES,   Y_COMPONENT)

// Scratch, of the Lagrangian half and then of the remap. STRESS is p + q at the half step.
// ENERGY_FLUX is on the faces of either axis, which the nodes' extent covers. YSWEPT_VOLUME is
// never whole: the fused step carries it from one row to the next.
#define SCRATCH_TABLE(ROW) \
  ROW(PRESSURE,         "pressure",         ON_CELLS,   SCALAR) \
  ROW(SOUND_SPEED,      "sound_speed",      ON_CELLS,   SCALAR) \
  ROW(VISCOSITY,        "viscosity",        ON_CELLS,   SCALAR) \
  ROW(DIVERGENCE,       "divergence",       ON_CELLS,   SCALAR) \
  ROW(STRESS,           "stress",           ON_CELLS,   SCALAR) \
  ROW(YSWEPT_VOLUME,    "y_swept_volume",   ON_Y_FACES, UNMIRRORED) \
  ROW(XVOLUME_FLUX,     "x_volume_flux",    ON_X_FACES, X_COMPONENT) \
  ROW(YVOLUME_FLUX,     "y_volume_flux",    ON_Y_FACES, Y_COMPONENT) \
  ROW(XMASS_FLUX,       "x_mass_flux",      ON_X_FACES, X_COMPONENT) \
  ROW(YMASS_FLUX,       "y_mass_flux",      ON_Y_FACES, Y_COMPONENT) \
  ROW(ENERGY_FLUX,      "energy_flux",      ON_NODES,   UNMIRRORED) \
  ROW(NODE_FLUX,        "node_flux",        ON_NODES,   UNMIRRORED) \
  ROW(NODE_MASS_BEFORE, "node_mass_before", ON_NODES,   UNMIRRORED) \
  ROW(NODE_MASS_AFTER,  "node_mass_after",  ON_NODES,   UNMIRRORED) \
  ROW(XVEL_FLOW,        "xvel_flow",        ON_NODES,   UNMIRRORED) \
  ROW(YVEL_FLOW,        "yvel_flow",        ON_NODES,   UNMIRRORED) \
  ROW(HEAT,             "heat",             ON_NODES,   UNMIRRORED)

#define AS_FIELD(id, ...) id,
#define AS_NEW_FIELD(id, ...) NEW_##id,
typedef enum {
  NO_FIELD,
  STATE_TABLE(AS_FIELD)
  STATE_TABLE(AS_NEW_FIELD)
  SCRATCH_TABLE(AS_FIELD)
  FIELD_COUNT
} Field;
// clang-format on

enum { STATE_FIELD_COUNT = NEW_DENSITY - DENSITY };

typedef uint64_t FieldSet;
static_assert(FIELD_COUNT < 8 * sizeof(FieldSet), "widen FieldSet");

#define SET_OF(field) ((FieldSet)1 << (field))
#define STATE_FIELDS (SET_OF(NEW_DENSITY) - SET_OF(DENSITY))
#define NEW_STATE_FIELDS (STATE_FIELDS << STATE_FIELD_COUNT)
#define ALL_FIELDS (SET_OF(FIELD_COUNT) - SET_OF(DENSITY))

#define GAS (SET_OF(DENSITY) | SET_OF(ENERGY))
#define VELOCITIES (SET_OF(XVEL) | SET_OF(YVEL))
#define P_AND_Q (SET_OF(PRESSURE) | SET_OF(VISCOSITY))
#define NEW(state_fields) ((state_fields) << STATE_FIELD_COUNT)
// The gas, and any field on cells that is added to the state.
#define CELL_STATE (STATE_FIELDS & ~VELOCITIES)

FOLDABLE int count_fields(FieldSet set) {
  return __builtin_popcountll(set);
}

// The lowest member of `set` from `first` on, or FIELD_COUNT.
FOLDABLE Field next_in_set(FieldSet set, int first) {
  while (first < FIELD_COUNT && !(set & SET_OF(first))) first++;
  return (Field)first;
}

#define FOR_EACH_FIELD(field, set)                                                                 \
  for (Field field = next_in_set(set, 0); (field) < FIELD_COUNT;                                   \
       (field) = next_in_set(set, (int)(field) + 1))

FOLDABLE bool is_state(Field field) {
  return (STATE_FIELDS & SET_OF(field)) != 0;
}
FOLDABLE Field new_field(Field state) {
  return (Field)(state + STATE_FIELD_COUNT);
}
FOLDABLE Field velocity_along(Axis axis) {
  return axis == X ? XVEL : YVEL;
}
FOLDABLE Field volume_flux(Axis axis) {
  return axis == X ? XVOLUME_FLUX : YVOLUME_FLUX;
}
FOLDABLE Field mass_flux(Axis axis) {
  return axis == X ? XMASS_FLUX : YMASS_FLUX;
}

typedef struct {
  const char *name;
  Centring centring;
  Reflection reflection;
} Descriptor;

#define AS_CASE(id, ...)                                                                           \
  case id: {                                                                                       \
    return LITERAL(Descriptor){__VA_ARGS__};                                                       \
  }

// A switch, not an array, so that it folds to constants and needs no copy on a GPU.
FOLDABLE Descriptor describe(Field field) {
  const bool is_new = (NEW_STATE_FIELDS & SET_OF(field)) != 0;
  switch (is_new ? field - STATE_FIELD_COUNT : field) {
    STATE_TABLE(AS_CASE)
    SCRATCH_TABLE(AS_CASE)
  }
  return LITERAL(Descriptor){"", ON_CELLS, SCALAR};
}

FOLDABLE const char *field_name(Field field) {
  return describe(field).name;
}
FOLDABLE int stagger(Field field, Axis axis) {
  return (int)describe(field).centring >> axis & 1;
}
FOLDABLE bool is_mirrored(Field field) {
  return describe(field).reflection != UNMIRRORED;
}

// The places of that kind that lie in or on the edge of a box of cells.
FOLDABLE Box centred_box(Centring centring, Box cells) {
  return box_grow(cells, reach(0, (int)centring >> X & 1, 0, (int)centring >> Y & 1));
}

FOLDABLE Box field_box(Field field, Box cells) {
  return centred_box(describe(field).centring, cells);
}

FOLDABLE Centring faces_along(Axis axis) {
  return axis == X ? ON_X_FACES : ON_Y_FACES;
}
