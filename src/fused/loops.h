// The row loops that only the fused step has. They take what pressure they need from the state.
#pragma once

#include "fused/marching.h"

RowFunction pdv_with_viscosity_row, pdv_with_fluxes_row;

// Each of these is a whole kernel for one sweep, as a marching loop.
RowFunction *advec_cell_row(Sweep sweep);
RowFunction *advec_mom_row(Sweep sweep), *advec_mom_row_with_heat(Sweep sweep);

INLINE Carried carried_by_corrector(void) {
  return (Carried){Y, .ahead = SET_OF(YSWEPT_VOLUME)};
}

INLINE Carried carried_by_advec_cell(Axis axis) {
  const FieldSet mass = SET_OF(mass_flux(axis));
  return (Carried){axis, .ahead = mass | SET_OF(ENERGY_FLUX), .stored = mass};
}

INLINE Carried carried_by_advec_mom(Axis axis, bool heats) {
  const FieldSet masses = SET_OF(NODE_FLUX) | SET_OF(NODE_MASS_BEFORE) | SET_OF(NODE_MASS_AFTER);
  const FieldSet fluxes = SET_OF(XMOMENTUM_FLUX) | SET_OF(YMOMENTUM_FLUX);
  const FieldSet flows = SET_OF(NODE_FLUX) | SET_OF(ADVECTED_XVEL) | SET_OF(ADVECTED_YVEL);
  return (Carried){axis, .ahead = masses, .behind = heats ? flows : fluxes};
}

// These read the step's results as the state, and store them. The first one's result is a DtSieve.
RowFunction calc_dt_with_reset_row, store_nodes_row;
