// The row loops that only the fused step has. They take what pressure they need from the state.
#pragma once

#include "openmp/row_loop.h"

RowFunction pdv_with_viscosity_row;

// The volume that a face sweeps in the corrector is worked out once, for both of its cells.
RowFunction flux_calc_with_faces_row_x, flux_calc_with_faces_row_y, pdv_from_faces_row;

// These read the step's results as the state, and store them. The first one's result is a DtSieve.
RowFunction calc_dt_with_reset_row, store_nodes_row;
