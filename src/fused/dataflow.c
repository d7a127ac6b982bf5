#include "fused/dataflow.h"

#include "mesh/boundary.h"
#include "openmp/kernels.h"

#include <assert.h>

// `latest` is each field's last version so far.
static void link_stage(Dataflow *flow, Stage stage, int latest[FIELD_COUNT]) {
  const int n = flow->stage_count++;
  Node *node = &flow->node[n];
  *node = (Node){.stage = stage, .is_final = is_state(stage.writes[0])};
  for (const Read *read = stage.reads; read->field; read++) {
    // When a final stage reads the state, it reads the step's results.
    const Field field =
        node->is_final && is_state(read->field) ? new_field(read->field) : read->field;
    assert(is_state(field) || latest[field] != IN_MEMORY);
    node->input[node->input_count++] = latest[field];
  }
  for (const Field *field = stage.writes; *field; field++) {
    if (!node->is_final) {
      latest[*field] = flow->version_count;
      flow->version[flow->version_count++] = (Version){*field, n};
    }
    node->output[node->output_count++] = latest[*field];
  }
}

void dataflow_build(Dataflow *flow, const Patch *patch, Axis first_sweep) {
  int latest[FIELD_COUNT];
  for (int field = 0; field < FIELD_COUNT; field++) latest[field] = IN_MEMORY;
  flow->stage_count = flow->version_count = 0;
  link_stage(flow, viscosity_and_predictor_stage(), latest);
  link_stage(flow, accelerate_stage(is_forced(patch)), latest);
  link_stage(flow, flux_calc_stage(X), latest);
  link_stage(flow, flux_calc_stage(Y), latest);
  link_stage(flow, corrector_stage(), latest);
  const bool heats = patch->conserves_energy;
  for (int k = 0; k < AXES; k++) {
    const Sweep sweep = sweep_of(k == 0 ? first_sweep : across(first_sweep), k == 0);
    link_stage(flow, cell_flux_stage(sweep), latest);
    link_stage(flow, cell_update_stage(sweep), latest);
    link_stage(flow, node_mass_stage(sweep), latest);
    link_stage(flow, heats ? advected_velocity_stage(sweep) : momentum_flux_stage(sweep), latest);
    link_stage(flow, heats ? mixing_stage(sweep) : momentum_update_stage(sweep), latest);
  }
  if (heats) link_stage(flow, heating_stage(), latest);
  link_stage(flow, calc_dt_and_reset_stage(), latest);
  for (Axis axis = X; axis < AXES; axis++) {
    link_stage(flow, reset_nodes_stage(), latest);
    flow->node[flow->stage_count - 1].is_past_cells[axis] = true;
  }
}

// The values within the walls that `needed` holds or mirrors.
static Box sources_of(const Chunk *chunk, Field field, Box needed) {
  if (!is_mirrored(field)) return needed;
  Box sources = box_overlap(needed, field_box(field, chunk->bounds));
  for (Axis axis = X; axis < AXES; axis++) {
    const int low = side_source(chunk, field, axis, needed.lo[axis]).index;
    const int high = side_source(chunk, field, axis, needed.hi[axis] - 1).index;
    sources.lo[axis] = min_int(sources.lo[axis], min_int(low, high));
    sources.hi[axis] = max_int(sources.hi[axis], max_int(low, high) + 1);
  }
  return sources;
}

static Box final_box(const Node *node, const Chunk *chunk, Box cells) {
  Box box = unshared_box(node->stage.writes[0], cells, chunk->cells);
  for (Axis axis = X; axis < AXES; axis++)
    if (node->is_past_cells[axis]) box.lo[axis] = cells.hi[axis];
  return box;
}

static Box box_to_compute(const Node *node, const Extents *extents, const Chunk *chunk, Box cells) {
  if (node->is_final) return final_box(node, chunk, cells);
  Box box = box_from(0, 0, 0, 0);
  for (int k = 0; k < node->output_count; k++)
    box = box_hull(box, sources_of(chunk, node->stage.writes[k], extents->needed[node->output[k]]));
  return box;
}

void dataflow_extents(const Dataflow *flow, const Chunk *chunk, Box cells, Extents *extents) {
  extents->state = (Box){0};
  memset(extents->needed, 0, (size_t)flow->version_count * sizeof(Box));
  for (int n = flow->stage_count - 1; n >= 0; n--) {
    const Node *node = &flow->node[n];
    extents->computed[n] = box_to_compute(node, extents, chunk, cells);
    for (int k = 0; k < node->input_count; k++) {
      const Read read = node->stage.reads[k];
      const Box box = box_grow(extents->computed[n], read.reach);
      if (node->input[k] == IN_MEMORY) {
        const Reach as_cells = reach(0, -stagger(read.field, X), 0, -stagger(read.field, Y));
        extents->state = box_hull(extents->state, box_grow(box, as_cells));
      } else {
        extents->needed[node->input[k]] = box_hull(extents->needed[node->input[k]], box);
      }
    }
  }
}
