// The cells that one of the deck's states covers.
#pragma once

#include "mesh/mesh.h"

typedef enum { WHOLE_MESH, RECTANGLE, CIRCLE, POINT } Geometry;

// A circle's centre, and a point, are at `min`.
typedef struct {
  Geometry geometry;
  double min[AXES], max[AXES];
  double radius;
  bool is_centred; // a circle's centre is just where it says, and not raised as CloverLeaf's is
} Shape;

// Calls `visit` with disjoint boxes of global cells that together are all the shape covers within
// `window`. That can include the ring of cells just beyond the walls. The time taken follows the
// shape's height, not its area.
void shape_cover(const Shape *shape, const Mesh *mesh, Box window,
                 void (*visit)(Box cells, void *context), void *context);

// The least box that holds the covered cells within `window`; empty if there are none. It is
// quick on any mesh.
Box shape_extent(const Shape *shape, const Mesh *mesh, Box window);
