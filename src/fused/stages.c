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

  add(s, (Stage){LOOP_VOLUME_FLUX, flux_calc_with_faces_row_x,
    .reads = {{XVEL, reach(0, 0, 0, 1)}, {NEW_XVEL, reach(0, 0, 0, 1)}},
    .writes = {XVOLUME_FLUX, XSWEPT_VOLUME}});

  add(s, (Stage){LOOP_VOLUME_FLUX, flux_calc_with_faces_row_y,
    .reads = {{YVEL, reach(0, 1, 0, 0)}, {NEW_YVEL, reach(0, 1, 0, 0)}},
    .writes = {YVOLUME_FLUX, YSWEPT_VOLUME}});

  add(s, (Stage){LOOP_CORRECTOR, pdv_from_faces_row,
    .reads = {{DENSITY, here}, {ENERGY, here}, {PRESSURE, here}, {VISCOSITY, here},
              {XSWEPT_VOLUME, reach(0, 1, 0, 0)}, {YSWEPT_VOLUME, reach(0, 0, 0, 1)}},
    .writes = {NEW_DENSITY, NEW_ENERGY}});
}

static void add_advec_cell(Stages *s, Sweep sweep) {
  const Axis axis = sweep.axis;
  const Reach upwind = reach_along(axis, -2, 1, 0, 0), faces = reach_along(axis, 0, 1, 0, 0);

  add(s, (Stage){LOOP_CELL_FLUX, advec_cell_flux_row(sweep),
    .reads = {{NEW_DENSITY, upwind}, {NEW_ENERGY, upwind},
              {volume_flux(axis), reach_along(axis, -1, 1, 0, 0)},
              {cross_flux(sweep), reach_along(axis, -1, 0, 0, 1)}},
    .writes = {mass_flux(axis), ENERGY_FLUX}});

  add(s, (Stage){LOOP_CELL_UPDATE, advec_cell_update_row(sweep),
    .reads = {{NEW_DENSITY, here}, {NEW_ENERGY, here},
              {mass_flux(axis), faces}, {ENERGY_FLUX, faces}, {volume_flux(axis), faces},
              {cross_flux(sweep), reach_along(axis, 0, 0, 0, 1)}},
    .writes = {NEW_DENSITY, NEW_ENERGY}});
}

static void add_advec_mom(Stages *s, Sweep sweep, bool heats) {
  const Axis axis = sweep.axis;
  const Reach upwind = reach_along(axis, -1, 2, 0, 0), sides = reach_along(axis, -1, 0, 0, 0);

  add(s, (Stage){LOOP_NODE_MASS, advec_mom_mass_row(sweep),
    .reads = {{NEW_DENSITY, around}, {mass_flux(axis), reach_along(axis, -1, 1, -1, 0)},
              {cross_flux(sweep), reach_along(axis, -1, 0, -1, 1)}},
    .writes = {NODE_FLUX, NODE_MASS_BEFORE, NODE_MASS_AFTER}});

  add(s, (Stage){LOOP_MOMENTUM_FLUX, (heats ? advec_mom_velocity_row : advec_mom_flux_row)(sweep),
    .reads = {{NEW_XVEL, upwind}, {NEW_YVEL, upwind},
              {NODE_FLUX, here}, {NODE_MASS_BEFORE, reach_along(axis, 0, 1, 0, 0)}},
    .writes = {heats ? ADVECTED_XVEL : XMOMENTUM_FLUX, heats ? ADVECTED_YVEL : YMOMENTUM_FLUX}});

  if (heats)
    add(s, (Stage){LOOP_MOMENTUM_UPDATE, advec_mom_mixing_row(sweep),
      .reads = {{NEW_XVEL, here}, {NEW_YVEL, here}, {NODE_MASS_BEFORE, here},
                {NODE_MASS_AFTER, here}, {ADVECTED_XVEL, sides}, {ADVECTED_YVEL, sides},
                {NODE_FLUX, sides}, {sweep.is_first ? NO_FIELD : HEAT, here}},
      .writes = {NEW_XVEL, NEW_YVEL, HEAT}});
  else
    add(s, (Stage){LOOP_MOMENTUM_UPDATE, advec_mom_update_row(sweep),
      .reads = {{NEW_XVEL, here}, {NEW_YVEL, here}, {NODE_MASS_BEFORE, here},
                {NODE_MASS_AFTER, here}, {XMOMENTUM_FLUX, sides}, {YMOMENTUM_FLUX, sides}},
      .writes = {NEW_XVEL, NEW_YVEL}});
}

void list_stages(Stages *s, const Patch *patch, Axis first_sweep) {
  s->count = 0;
  add_lagrangian_half(s, is_forced(patch));
  add_advec_cell(s, sweep_of(first_sweep, true));
  add_advec_mom(s, sweep_of(first_sweep, true), patch->conserves_energy);
  add_advec_cell(s, sweep_of(across(first_sweep), false));
  add_advec_mom(s, sweep_of(across(first_sweep), false), patch->conserves_energy);

  if (patch->conserves_energy)
    add(s, (Stage){LOOP_MOMENTUM_UPDATE, advec_mom_heating_row,
      .reads = {{NEW_ENERGY, here}, {HEAT, corners}},
      .writes = {NEW_ENERGY}});

  add(s, (Stage){LOOP_CALC_DT_AND_RESET, calc_dt_with_reset_row,
    .reads = {{DENSITY, neighbours}, {ENERGY, neighbours}, {XVEL, corners}, {YVEL, corners}},
    .writes = {DENSITY, ENERGY, XVEL, YVEL}});
}
// clang-format on
