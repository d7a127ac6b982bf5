#include "fields/capture.h"

#include "fields/checkpoint.h"
#include "solver/diagnostics.h"

static size_t field_bytes(const Chunk *chunk) {
  return chunk_field_length(chunk) * sizeof(double);
}

Snapshot take_snapshot(const Solver *s, HostCopies *copies, FieldSet fields) {
  const Backend *backend = s->backend;
  const Patch *patch = &s->patch;
  const ptrdiff_t origin = chunk_field_origin(&patch->chunk);
  Snapshot snapshot = {.settings = s->settings, .chunk = patch->chunk, .moment = s->now};
  FOR_EACH_FIELD (field, fields) {
    snapshot.field[field] = patch->field[field];
    if (backend->space == SPACE_HOST) continue;
    Buffer *copy = &copies->of[field];
    if (!copy->data)
      *copy = backend->allocate(patch, SPACE_PINNED, FOR_OUTPUT, field_bytes(&patch->chunk));
    if (!copy->data) break;
    backend->download(patch, copy->data, patch->field[field] - origin, copy->bytes);
    snapshot.field[field] = (double *)copy->data + origin;
  }
  backend->synchronize(patch);
  return snapshot;
}

void release_copies(const Solver *s, HostCopies *copies) {
  FOR_EACH_FIELD (field, ALL_FIELDS)
    if (copies->of[field].data) s->backend->release(&s->patch, copies->of[field]);
}

double snapshot_bytes(const Solver *s, FieldSet fields) {
  if (s->backend->space == SPACE_HOST) return 0;
  return (double)field_bytes(&s->patch.chunk) * __builtin_popcount(fields);
}

void save_checkpoint(const Solver *s, HostCopies *copies, const char *path, Error *loss) {
  const uint64_t digest = take_digest(s);
  const Snapshot snapshot = take_snapshot(s, copies, STATE_FIELDS);
  if (comm_agree(s->comm, s->error)) checkpoint_write(path, &snapshot, digest, s->comm, loss);
}

bool restore_checkpoint(Solver *s, HostCopies *copies, const char *path) {
  const Backend *backend = s->backend;
  const Patch *patch = &s->patch;
  Snapshot snapshot = take_snapshot(s, copies, STATE_FIELDS);
  uint64_t digest = 0;
  if (!comm_agree(s->comm, s->error) ||
      !checkpoint_read(path, &snapshot, &digest, s->comm, s->error))
    return false;

  const ptrdiff_t origin = chunk_field_origin(&patch->chunk);
  FOR_EACH_FIELD (field, backend->space == SPACE_HOST ? 0 : STATE_FIELDS)
    backend->upload(patch, patch->field[field] - origin, snapshot.field[field] - origin,
                    field_bytes(&patch->chunk));
  s->now = snapshot.moment;
  // Release 0.1 stored the last step as exact_end_time had shortened it, however short that was.
  if (s->now.dt < s->settings->min_timestep) s->now.dt = s->settings->initial_timestep;
  const bool is_intact = take_digest(s) == digest;
  if (!comm_agree(s->comm, s->error)) return false;
  return is_intact ||
         fail(s->error, STATUS_REFUSED,
              "cannot restart from %s: its arrays have been altered, and do not have its digest",
              path);
}
