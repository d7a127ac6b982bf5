// What the remap's passes read and write. That is the same in every set of formulas, and each set's
// declarations add only its own count of operations.
#pragma once

#include "kernels/pass.h"

#define NODE_MASSES (SET_OF(NODE_MASS_BEFORE) | SET_OF(NODE_MASS_AFTER))
// What flows from a node to the next: its momentum, or in a remap that heats just its velocity.
#define FLOWS (SET_OF(XVEL_FLOW) | SET_OF(YVEL_FLOW))

// The volume flux across the sweep, which only the first sweep reads.
FOLDABLE FieldSet cross_flux(Variant variant) {
  return variant & FIRST_SWEEP ? SET_OF(volume_flux(across(axis_in(variant)))) : 0;
}

FOLDABLE FieldSet cell_fluxes_along(Axis axis) {
  return SET_OF(mass_flux(axis)) | SET_OF(ENERGY_FLUX);
}

FOLDABLE Pass cell_flux_stencils(Variant variant, int operations) {
  const Axis axis = axis_in(variant);
  return LITERAL(Pass){faces_along(axis),
                       {{NEW(CELL_STATE), reach_along(axis, -2, 1, 0, 0)},
                        {SET_OF(volume_flux(axis)), reach_along(axis, -1, 1, 0, 0)},
                        {cross_flux(variant), reach_along(axis, -1, 0, 0, 1)}},
                       cell_fluxes_along(axis),
                       operations};
}

FOLDABLE Pass cell_update_stencils(Variant variant, int operations) {
  const Axis axis = axis_in(variant);
  return LITERAL(Pass){
      ON_CELLS,
      {{NEW(CELL_STATE), HERE_ONLY},
       {SET_OF(volume_flux(axis)) | cell_fluxes_along(axis), reach_along(axis, 0, 1, 0, 0)},
       {cross_flux(variant), reach_along(axis, 0, 0, 0, 1)}},
      NEW(CELL_STATE),
      operations};
}

FOLDABLE Pass node_mass_stencils(Variant variant, int operations) {
  const Axis axis = axis_in(variant);
  return LITERAL(Pass){ON_NODES,
                       {{SET_OF(NEW_DENSITY), CELLS_AROUND},
                        {SET_OF(mass_flux(axis)), reach_along(axis, -1, 1, -1, 0)},
                        {cross_flux(variant), reach_along(axis, -1, 0, -1, 1)}},
                       SET_OF(NODE_FLUX) | NODE_MASSES,
                       operations};
}

FOLDABLE Pass node_flow_stencils(Variant variant, int operations) {
  const Axis axis = axis_in(variant);
  return LITERAL(Pass){ON_NODES,
                       {{NEW(VELOCITIES), reach_along(axis, -1, 2, 0, 0)},
                        {SET_OF(NODE_MASS_BEFORE), reach_along(axis, 0, 1, 0, 0)},
                        {SET_OF(NODE_FLUX), HERE_ONLY}},
                       FLOWS,
                       operations};
}

FOLDABLE Pass node_update_stencils(Variant variant, int operations) {
  const FieldSet heat = variant & HEATS ? SET_OF(HEAT) : 0;
  return LITERAL(Pass){
      ON_NODES,
      {{NEW(VELOCITIES) | NODE_MASSES | (variant & FIRST_SWEEP ? 0 : heat), HERE_ONLY},
       {FLOWS | (heat ? SET_OF(NODE_FLUX) : 0), reach_along(axis_in(variant), -1, 0, 0, 0)}},
      NEW(VELOCITIES) | heat,
      operations};
}

// The cells take the heat once, after the second sweep.
FOLDABLE Pass heating_stencils(Variant variant, int operations) {
  const Pass pass = {ON_CELLS,
                     {{SET_OF(NEW_ENERGY), HERE_ONLY}, {SET_OF(HEAT), CORNERS}},
                     SET_OF(NEW_ENERGY),
                     operations};
  return variant & HEATS && !(variant & FIRST_SWEEP) ? pass : NO_PASS;
}
