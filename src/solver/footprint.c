#include "solver/footprint.h"

#include "base/machine.h"
#include "mesh/boundary.h"
#include "solver/accurate_state.h"
#include "solver/schedule.h"

Footprint solver_footprint(const Solver *s) {
  const Chunk *chunk = &s->patch.chunk;
  const FieldSet fields = s->schedule->fields(s);
  const double halos = 2.0 * (double)halo_buffer_bytes(&s->decomposition, s->part, chunk, fields);
  const double row_offsets = (double)box_length(chunk_stored_box(chunk), Y) * sizeof(ptrdiff_t);
  const bool keeps_own = s->schedule == &fused_schedule && s->backend->fused_host_bytes;
  const double in_step = keeps_own ? s->backend->fused_host_bytes(&s->patch) : 0;
  Footprint need = {
      .fields = (double)chunk_field_length(chunk) * sizeof(double) * count_fields(fields),
      .tracers = tracers_bytes(chunk, tracer_lattice(s->settings)),
      .host = row_offsets + in_step + (s->is_staged ? halos : 0),
  };
  *(s->backend->space == SPACE_HOST ? &need.host : &need.device) +=
      need.fields + need.tracers + halos + (double)ring_bytes(chunk);
  return need;
}

double room_for_tracers(const Solver *s) {
  if (s->backend->space != SPACE_HOST) return INFINITY;
  const Footprint own = solver_footprint(s);
  return machine_node_memory().bytes - comm_sum_on_node(s->comm, own.host - own.tracers, 0);
}

double halo_share(const Solver *s) {
  const Chunk *chunk = &s->patch.chunk;
  const Box read = box_overlap(box_widen(chunk->cells, chunk->reach), ghost_free_box(chunk));
  return (double)box_area(read) / (double)box_area(chunk->cells) - 1;
}

static void require(const Solver *s, double bytes, const char *where, MemoryBound bound) {
  if (bytes <= bound.bytes) return;
  char needed[VALUE_BYTES], available[VALUE_BYTES];
  format_bytes(bytes, needed, sizeof needed);
  format_bytes(bound.bytes, available, sizeof available);
  const int *cells = s->settings->mesh.cells;
  const Lattice lattice = tracer_lattice(s->settings);
  char tracers[2 * VALUE_BYTES] = "";
  if (has_tracers(s->settings))
    snprintf(tracers, sizeof tracers, " with %dx%d tracers", lattice.along[X], lattice.along[Y]);
  fail(
      s->error, STATUS_REFUSED,
      "a mesh of %dx%d cells%s needs %s (%.0f bytes) %s, but only %s (%.0f bytes) is available: %s",
      cells[X], cells[Y], tracers, needed, bytes, where, available, bound.bytes, bound.source);
}

bool check_footprint(const Solver *s, Footprint own) {
  require(s, comm_sum_on_node(s->comm, own.device, s->device.identity), "on one GPU",
          (MemoryBound){s->device.free_bytes, "free device memory"});
  require(s, comm_sum_on_node(s->comm, own.host, 0), "on one node", machine_node_memory());
  require(s, own.host, "in one process", machine_process_memory());
  return comm_agree(s->comm, s->error);
}
