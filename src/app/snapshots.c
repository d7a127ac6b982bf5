#include "app/snapshots.h"

#include "fields/checkpoint.h"
#include "solver/diagnostics.h"

static size_t field_bytes(const Chunk *chunk) {
  return chunk_field_length(chunk) * sizeof(double);
}

Snapshot take_snapshot(Simulation *s, FieldSet fields) {
  const Backend *backend = s->solver.backend;
  const Patch *patch = &s->solver.patch;
  const ptrdiff_t origin = chunk_field_origin(&patch->chunk);
  Snapshot snapshot = {
      .settings = &s->job->settings, .chunk = patch->chunk, .moment = s->solver.now};
  FOR_EACH_FIELD (field, fields) {
    snapshot.field[field] = patch->field[field];
    if (backend->space == SPACE_HOST) continue;
    Buffer *copy = &s->host_copy[field];
    if (!copy->data)
      *copy = backend->allocate(patch, SPACE_PINNED, FOR_OUTPUT, field_bytes(&patch->chunk));
    if (!copy->data) break;
    backend->download(patch, copy->data, patch->field[field] - origin, copy->bytes);
    snapshot.field[field] = (double *)copy->data + origin;
  }
  backend->synchronize(patch);
  return snapshot;
}

void release_snapshots(Simulation *s) {
  FOR_EACH_FIELD (field, ALL_FIELDS)
    if (s->host_copy[field].data) s->solver.backend->release(&s->solver.patch, s->host_copy[field]);
}

double snapshot_bytes(const Simulation *s, FieldSet fields) {
  if (s->solver.backend->space == SPACE_HOST) return 0;
  return (double)field_bytes(&s->solver.patch.chunk) * __builtin_popcount(fields);
}

bool restore_checkpoint(Simulation *s) {
  const Backend *backend = s->solver.backend;
  const Patch *patch = &s->solver.patch;
  const char *path = s->job->options.restart;
  Snapshot snapshot = take_snapshot(s, STATE_FIELDS);
  uint64_t digest = 0;
  if (!comm_agree(s->solver.comm, s->solver.error) ||
      !checkpoint_read(path, &snapshot, &digest, s->solver.comm, s->solver.error))
    return false;

  const ptrdiff_t origin = chunk_field_origin(&patch->chunk);
  FOR_EACH_FIELD (field, backend->space == SPACE_HOST ? 0 : STATE_FIELDS)
    backend->upload(patch, patch->field[field] - origin, snapshot.field[field] - origin,
                    field_bytes(&patch->chunk));
  s->solver.now = snapshot.moment;
  // Release 0.1 stored the last step as exact_end_time had shortened it, however short that was.
  if (s->solver.now.dt < s->job->settings.min_timestep)
    s->solver.now.dt = s->job->settings.initial_timestep;
  const bool is_intact = take_digest(&s->solver) == digest;
  if (!comm_agree(s->solver.comm, s->solver.error)) return false;
  return is_intact ||
         fail(s->solver.error, STATUS_REFUSED,
              "cannot restart from %s: its arrays have been altered, and do not have its digest",
              path);
}
