// The whole, uniform mesh, in global indices.
#pragma once

#include "mesh/box.h"

// Keeps every index, margins included, within an int. Offsets and counts are 64-bit.
enum { MAX_CELLS_PER_AXIS = 1000000000 };

// What lies beyond a side of the mesh. Periodic sides come in pairs.
typedef enum { REFLECT, OUTFLOW, PERIODIC, INFLOW } Side;
enum { LOW, HIGH, ENDS };

// Gas can leave by it.
INLINE bool is_open_side(Side side) {
  return side == OUTFLOW || side == INFLOW;
}

typedef struct {
  int cells[AXES];
  double min[AXES], max[AXES];
  Side side[AXES][ENDS];
  bool sealed_walls;
} Mesh;

INLINE double mesh_spacing(const Mesh *mesh, Axis axis) {
  return (mesh->max[axis] - mesh->min[axis]) / mesh->cells[axis];
}

INLINE double mesh_node(const Mesh *mesh, Axis axis, int index) {
  return mesh->min[axis] + index * mesh_spacing(mesh, axis);
}

INLINE double mesh_centre(const Mesh *mesh, Axis axis, int index) {
  return 0.5 * (mesh_node(mesh, axis, index) + mesh_node(mesh, axis, index + 1));
}

INLINE bool is_periodic(const Mesh *mesh, Axis axis) {
  return mesh->side[axis][LOW] == PERIODIC;
}

INLINE Box mesh_box(const Mesh *mesh) {
  return box_from(0, mesh->cells[X], 0, mesh->cells[Y]);
}
