// The nodes on the rim of a rank's part, which it may share with other ranks, with its own far side
// or with a wall. A caller may give each copy of a node a different value, and only one can stand.
#pragma once

#include "solver/solver.h"

typedef struct {
  double *line[AXES][ENDS]; // across each axis: so line[X] has the first and the last column
} Rim;

// Takes the rim of a caller's array of nodes. Each node of the high lines gets the value from the
// part whose cell is above it and to its right. Every working rank calls it, and on failure there
// is nothing to destroy.
bool settle_rim(const Solver *solver, const double *values, Rim *rim);
void rim_destroy(Rim *rim);

// Whether this velocity along `axis` takes gas through one of the part's walls.
bool crosses_wall(const Chunk *chunk, const Rim *rim, Axis axis);
