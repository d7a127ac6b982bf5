// The step, in order. A stencil is the lowest and highest offset along x, and then along y; in a
// sweep, along it and then across it.
#include "fused/stages.h"

#include "fused/loops.h"
#include "kernels/remap.h"
#include "openmp/kernels.h"

static const Reach here = {{0, 0}, {0, 0}};
static const Reach neighbours = {{-1, -1}, {1, 1}};
static const Reach corners = {{0, 0}, {1, 1}};  // the nodes of a cell
static const Reach around = {{-1, -1}, {0, 0}}; // the cells of a node

static void add(Stages *stages, Stage stage) {
  assert(stages->count < MAX_STAGES);
  stages->stage[stages->count++] = stage;
}

// clang-format off
static void add_lagrangian_half(Stages *s, bool is_forced) {
  add(s, (Stage){LOOP_VISCOSITY_AND_PREDICTOR, pdv_with_viscosity_row,
    .reads = {{DENSITY, neighbours}, {ENERGY, neighbours}, {XVEL, corners}, {YVEL, corners}},
    .writes = {VISCOSITY, PRESSURE}});

  if (is_forced)
    add(s, (Stage){LOOP_ACCELERATE, accelerate_forced_row,
      .reads = {{DENSITY, around}, {PRESSURE, around}, {VISCOSITY, around}, {ENERGY, around},
                {XVEL, reach(-1, 1, 0, 0)}, {YVEL, reach(0, 0, -1, 1)}},
      .writes = {NEW_XVEL, NEW_YVEL}});
  else
    add(s, (Stage){LOOP_ACCELERATE, accelerate_row,
      .reads = {{DENSITY, around}, {PRESSURE, around}, {VISCOSITY, around},
                {XVEL, here}, {YVEL, here}},
      .writes = {NEW_XVEL, NEW_YVEL}});

  add(s, (Stage){LOOP_CORRECTOR, pdv_with_fluxes_row,
    .reads = {{DENSITY, here}, {ENERGY, here}, {PRESSURE, here}, {VISCOSITY, here},
              {XVEL, corners}, {YVEL, corners}, {NEW_XVEL, corners}, {NEW_YVEL, corners}},
    .writes = {NEW_DENSITY, NEW_ENERGY, XVOLUME_FLUX, YVOLUME_FLUX},
    .carried = carried_by_corrector()});
}

static void add_advec_cell(Stages *s, Sweep sweep) {
  const Axis axis = sweep.axis;
  const Reach upwind = reach_along(axis, -2, 2, 0, 0);

  add(s, (Stage){LOOP_ADVEC_CELL, advec_cell_row(sweep),
    .reads = {{NEW_DENSITY, upwind}, {NEW_ENERGY, upwind},
              {volume_flux(axis), reach_along(axis, -1, 2, 0, 0)},
              {cross_flux(sweep), reach_along(axis, -1, 1, 0, 1)}},
    .writes = {NEW_DENSITY, NEW_ENERGY, mass_flux(axis)},
    .carried = carried_by_advec_cell(axis)});
}

static void add_advec_mom(Stages *s, Sweep sweep, bool heats) {
  const Axis axis = sweep.axis;
  const Reach upwind = reach_along(axis, -2, 2, 0, 0);

  // The first sweep has no heat to add to, and the second has no flux across it.
  const Read last = sweep.is_first ? (Read){cross_flux(sweep), reach_along(axis, -2, 1, -1, 1)}
                                   : (Read){heats ? HEAT : NO_FIELD, here};
  add(s, (Stage){LOOP_ADVEC_MOM, (heats ? advec_mom_row_with_heat : advec_mom_row)(sweep),
    .reads = {{NEW_XVEL, upwind}, {NEW_YVEL, upwind},
              {NEW_DENSITY, reach_along(axis, -2, 1, -1, 0)},
              {mass_flux(axis), reach_along(axis, -2, 2, -1, 0)}, last},
    .writes = {NEW_XVEL, NEW_YVEL, heats ? HEAT : NO_FIELD},
    .carried = carried_by_advec_mom(axis, heats)});
}

void list_stages(Stages *s, const Patch *patch, Axis first_sweep) {
  s->count = 0;
  add_lagrangian_half(s, is_forced(patch));
  add_advec_cell(s, sweep_of(first_sweep, true));
  add_advec_mom(s, sweep_of(first_sweep, true), patch->conserves_energy);
  add_advec_cell(s, sweep_of(across(first_sweep), false));
  add_advec_mom(s, sweep_of(across(first_sweep), false), patch->conserves_energy);

  if (patch->conserves_energy)
    add(s, (Stage){LOOP_ADVEC_MOM, advec_mom_heating_row,
      .reads = {{NEW_ENERGY, here}, {HEAT, corners}},
      .writes = {NEW_ENERGY}});

  add(s, (Stage){LOOP_CALC_DT_AND_RESET, calc_dt_with_reset_row,
    .reads = {{DENSITY, neighbours}, {ENERGY, neighbours}, {XVEL, corners}, {YVEL, corners}},
    .writes = {DENSITY, ENERGY, XVEL, YVEL}});
}
// clang-format on
