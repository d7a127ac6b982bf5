#include "fused/dataflow.h"

#include "mesh/boundary.h"

static void link_versions(Dataflow *flow) {
  int latest[FIELD_COUNT];
  for (int field = 0; field < FIELD_COUNT; field++) latest[field] = OLD_STATE;
  flow->version_count = flow->first_output[0] = 0;
  for (int n = 0; n < flow->stages.count; n++) {
    const Stage *stage = &flow->stages.stage[n];
    for (int k = 0; stage->reads[k].field; k++) {
      const Field field = stage->reads[k].field;
      const int version = latest[is_last(stage) ? new_field(field) : field];
      assert(is_state(field) || version != OLD_STATE);
      flow->input[n][k] = version;
      if (version != OLD_STATE) flow->version[version].last_reader = n;
    }
    for (const Field *field = stage->writes; *field && !is_last(stage); field++) {
      assert(flow->version_count < MAX_VERSIONS);
      latest[*field] = flow->version_count;
      flow->version[flow->version_count++] = (Version){*field, n, n};
    }
    flow->first_output[n + 1] = flow->version_count;
  }
}

void dataflow_build(Dataflow *flow, const Patch *patch, Axis first_sweep) {
  StageLister *const list[] = {EACH_SET(, list_stages)};
  list[patch->formulas](&flow->stages, patch, first_sweep);
  link_versions(flow);
  const Box cell = box_from(0, 1, 0, 1);
  Extents open;
  dataflow_extents(flow, &(Chunk){.bounds = box_widen(cell, LONGEST_REACH)}, cell, &open);
  for (int n = 0; n < flow->stages.count; n++) flow->lead[n] = open.computed[n].hi[Y] - cell.hi[Y];
}

// The values within the mesh's sides that `needed` holds or mirrors.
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

void dataflow_extents(const Dataflow *flow, const Chunk *chunk, Box cells, Extents *extents) {
  *extents = (Extents){0};
  extents->computed[flow->stages.count - 1] = cells;
  for (int n = flow->stages.count - 1; n >= 0; n--) {
    Box *computed = &extents->computed[n];
    FOR_EACH_OUTPUT (v, flow, n) {
      const Field field = flow->version[v].field;
      const Box sources = sources_of(chunk, field, extents->needed[v]);
      *computed = box_hull(*computed, covered_for(field, sources));
    }
    const Input *reads = flow->stages.stage[n].reads;
    for (int k = 0; reads[k].field; k++) {
      if (flow->input[n][k] == OLD_STATE) continue;
      Box *needed = &extents->needed[flow->input[n][k]];
      *needed = box_hull(*needed, box_grow(*computed, reads[k].reach));
    }
  }
}
