// How the mesh is cut among ranks: a grid of parts, numbered along x first.
#pragma once

#include "base/error.h"
#include "mesh/mesh.h"

enum { NO_RANK = -1 };

typedef struct {
  int cells[AXES];
  int parts[AXES];
  bool is_periodic[AXES];
  int reach; // of a step
} Decomposition;

// Uses as many of `ranks` as the mesh can, with the least halo; or up to 2 % fewer, where that is
// quicker. No part is thinner than the halo, so a rank hears only from the eight around it.
Decomposition decompose(const Mesh *mesh, int reach, int ranks);

// Takes the user's choice, if it fits the ranks and the mesh.
bool decompose_as(const Mesh *mesh, int reach, int ranks, const int parts[AXES],
                  Decomposition *result, Error *error);

int decomposition_ranks(const Decomposition *decomposition);
// Along each axis a part is the first, the last, or an inner one of either length. Some kinds may
// give the same rank.
enum { KINDS_ALONG_AXIS = 4, KINDS_OF_PART = KINDS_ALONG_AXIS * KINDS_ALONG_AXIS };
int decomposition_rank_of_kind(const Decomposition *decomposition, int kind);
Box decomposition_cells(const Decomposition *decomposition, int rank);

// The rank `dx` parts to the right and `dy` up, or NO_RANK. A rank is never its own neighbour.
int decomposition_neighbour(const Decomposition *decomposition, int rank, int dx, int dy);
