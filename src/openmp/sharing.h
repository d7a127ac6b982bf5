// Runs row loops over whole fields with a team of threads, as the per-kernel schedule does.
#pragma once

#include "host/row_loop.h"

#include "kernels/cfl.h"

// A list of them ends at a NULL row.
typedef struct {
  RowFunction *row;
  Box box;
  bool is_after_barrier; // it reads what other threads wrote in the loops before
} Share;

void share_out(const Patch *patch, Region region, double dt, const Share *shares);

// What the rows of a reduction add to.
typedef union {
  DtSearch search;
  Sums sums;
} Partial;

// Each thread starts from `*total`, and then merges what it has into it.
void run_reduction(const Patch *patch, Region region, RowFunction *row, Partial *total,
                   void (*merge)(Partial *total, const Partial *own));
