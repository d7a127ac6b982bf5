// Tracer particles as the kernels see them. A place is in cells of the whole mesh, from 0 to the
// number of cells, so that it is the same number on whichever rank holds it.
#pragma once

#include "mesh/chunk.h"

enum { MAX_TRACERS_PER_AXIS = MAX_CELLS_PER_AXIS };

// The tracers start evenly spaced over the whole mesh, and are numbered along x first.
typedef struct {
  int along[AXES];
} Lattice;

INLINE int64_t lattice_size(Lattice lattice) {
  return (int64_t)lattice.along[X] * lattice.along[Y];
}

// A rank's tracers, an array for each member.
typedef struct {
  int64_t count;
  int64_t *id;
  double *place[AXES];
  double *velocity[AXES]; // at the place, before the step. Between steps these two are spare.
} TracerColumns;

enum { TRACER_COLUMNS = 1 + 2 * AXES };

// One on its way to another rank.
typedef struct {
  int64_t id;
  double place[AXES], velocity[AXES];
} Traveller;

// Of all ranks' tracers. No order changes the digest.
typedef struct {
  int64_t count, removed;
  uint64_t digest;
} TracerCensus;

// The cells beyond its own in which a rank samples the new velocity.
enum { TRACER_REACH = KERNEL_REACH };

// Where a tracer goes after a step: to one of the nine parts around and including this rank's,
// numbered along x first, or out of the mesh.
enum { STAYS = 4, PARTS_AROUND = 9, FLOWS_OUT = PARTS_AROUND, FATES };

INLINE int fate_at(int dx, int dy) {
  return STAYS + dx + 3 * dy;
}

// What the passes count, with atomic additions.
typedef struct {
  int64_t with_fate[FATES];
  int64_t leavers;
  int64_t strays; // leavers that one hop may not bring home
  int64_t packed[PARTS_AROUND];
  int64_t fillers; // tracers at the end of the columns that have been tried for a leaver's slot
  int64_t digest;
} TracerTallies;

// A bin is a box of this many cells. Its few rows of nodes stay in the first cache, and are long
// enough to be prefetched.
enum { BIN_WIDTH = 64, BIN_HEIGHT = 4 };

enum { TRACERS_PER_DIGEST_ITEM = 256 };

// A pass does one small thing for each of its items, in any order or all at once.
typedef enum {
  SEED_TRACERS,   // each tracer: starts it on the lattice
  LOCATE_TRACERS, // each tracer: tallies its fate, and lists it if it leaves
  PACK_TRACERS,   // each leaver: copies it out, and fills its slot from the end
  UNPACK_TRACERS, // each traveller: adds it after the rest
  BIN_TRACERS,    // each tracer: counts it in its bin
  ORDER_TRACERS,  // each tracer: finds its slot from the bins' starts
  MOVE_COLUMN,    // each tracer: copies one member
  DIGEST_TRACERS, // each run of tracers
} TracerPassKind;

// Its pointers are to the back end's memory.
typedef struct {
  TracerPassKind kind;
  int64_t first, end; // the items
  TracerColumns tracers;
  TracerTallies *tallies;

  Lattice lattice;
  Box seeded; // the part of the lattice that is in this rank's cells

  int64_t *leaver; // their slots, as far as there is room
  int64_t leaver_room;
  Traveller *traveller;
  double dt; // of the step, for a traveller that has yet to finish it

  int64_t *bin;
  int64_t *slot; // where each tracer goes; to MOVE_COLUMN, NULL leaves the order as it is
  const int64_t *from;
  int64_t *to;
} TracerPass;

// A tracer on the mesh's last node is in its last cell.
INLINE int cell_of_place(double place, int cells) {
  return min_int((int)place, cells - 1);
}

INLINE double seed_place(int index, int lattice, int cells) {
  return (index + 0.5) * cells / lattice;
}

// In the deck's units.
INLINE double tracer_position(const Mesh *mesh, Axis axis, double place) {
  return mesh->min[axis] + place * mesh_spacing(mesh, axis);
}
