#include "fields/capture.h"

#include "fields/checkpoint.h"
#include "solver/diagnostics.h"

#include <math.h>

// An id, a place, and one to spare.
enum { COPIED_COLUMNS = 1 + AXES + 1 };

// On its way home a tracer takes four times its usual memory, so they are restored a few at a time.
enum { RESTORED_BATCHES = 128, LEAST_BATCH = 1024 };

static size_t field_bytes(const Chunk *chunk) {
  return chunk_field_length(chunk) * sizeof(double);
}

static TracerColumns columns_in(double *values, int64_t count) {
  return (TracerColumns){
      count, (int64_t *)values, {values + count, values + 2 * count}, {values + 3 * count}};
}

static TracerColumns tracers_on_host(const Solver *s, Buffer *copy) {
  const TracerColumns own = tracers_columns(s->tracers);
  if (s->backend->space == SPACE_HOST) return own;
  const size_t bytes = (size_t)(own.count + 1) * COPIED_COLUMNS * sizeof(double);
  if (!copy->data || copy->bytes < bytes) {
    memory_unmap(*copy);
    *copy = memory_map(FOR_OUTPUT, bytes, s->error);
  }
  if (!copy->data) return (TracerColumns){0};
  const TracerColumns copied = columns_in(copy->data, own.count);
  tracers_download(s->tracers, copied.id, copied.place);
  return copied;
}

static void add_tracers(const Solver *s, HostCopies *copies, Snapshot *snapshot) {
  const Place place = comm_place(s->comm);
  snapshot->census = tracers_census(s->tracers);
  snapshot->tracers = tracers_on_host(s, &copies->tracers);
  memory_delete(copies->tracers_by_rank);
  int64_t *counts = memory_try_new((size_t)place.size, sizeof *counts, s->error);
  snapshot->tracers_by_rank = copies->tracers_by_rank = counts;
  if (!comm_agree(s->comm, s->error)) return;
  counts[place.rank] = snapshot->tracers.count;
  comm_sum(s->comm, counts, place.size);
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
  if (s->tracers) add_tracers(s, copies, &snapshot);
  return snapshot;
}

void release_copies(const Solver *s, HostCopies *copies) {
  FOR_EACH_FIELD (field, ALL_FIELDS)
    if (copies->of[field].data) s->backend->release(&s->patch, copies->of[field]);
  memory_unmap(copies->tracers);
  memory_delete(copies->tracers_by_rank);
}

double snapshot_bytes(const Solver *s, FieldSet fields) {
  if (s->backend->space == SPACE_HOST || !fields) return 0;
  const double tracers = has_tracers(s->settings)
                             ? (double)tracers_seeded(&s->patch.chunk, tracer_lattice(s->settings))
                             : 0;
  return (double)field_bytes(&s->patch.chunk) * __builtin_popcount(fields) +
         tracers * COPIED_COLUMNS * sizeof(double);
}

void save_checkpoint(const Solver *s, HostCopies *copies, uint64_t lineage, Output *file,
                     Error *loss) {
  const uint64_t digest = take_digest(s);
  Snapshot snapshot = take_snapshot(s, copies, STATE_FIELDS);
  snapshot.lineage = lineage;
  if (comm_agree(s->comm, s->error)) checkpoint_write(file, &snapshot, digest, s->comm, loss);
}

// The passes rely on this, so it cannot wait for the digest.
static bool are_possible(const TracerColumns *tracers, const Settings *settings) {
  bool ok = true;
  for (int64_t k = 0; k < tracers->count; k++) {
    ok &= tracers->id[k] >= 0 && tracers->id[k] < lattice_size(tracer_lattice(settings));
    for (Axis axis = X; axis < AXES; axis++)
      ok &= !signbit(tracers->place[axis][k]) &&
            tracers->place[axis][k] <= settings->mesh.cells[axis];
  }
  return ok;
}

// Each rank reads an equal share, a batch at a time, and the redistribution takes them home.
// Returns whether they are those that were saved.
static bool restore_tracers(const Solver *s, const char *path, TracerCensus saved) {
  const Place place = comm_place(s->comm);
  const int64_t share = (saved.count + place.size - 1) / place.size;
  const int64_t most = share / RESTORED_BATCHES + LEAST_BATCH;
  const int64_t end =
      share * (place.rank + 1) < saved.count ? share * (place.rank + 1) : saved.count;
  double *values = memory_try_new((size_t)most, COPIED_COLUMNS * sizeof *values, s->error);
  tracers_clear(s->tracers, saved.removed);
  for (int64_t done = 0; done < share && comm_agree(s->comm, s->error); done += most) {
    const int64_t first = share * place.rank + done;
    TracerColumns batch = columns_in(values, most);
    if (first + most > end) batch.count = first < end ? end - first : 0;
    if (!checkpoint_read_tracers(path, &batch, first, s->error) ||
        !are_possible(&batch, s->settings))
      batch.count = 0;
    tracers_add(s->tracers, &batch);
  }
  memory_delete(values);
  const TracerCensus found = tracers_census(s->tracers);
  return found.count == saved.count && found.digest == saved.digest;
}

static bool check_states(const Solver *s, const char *path, Painted what) {
  if (comm_place(s->comm).rank == 0 && (what == ALL_STATES || has_inflow(&s->settings->mesh))) {
    Error why = {0};
    char *stored = checkpoint_read_deck(path, &why);
    deck_match_states(stored, s->settings, what, &why);
    if (failed(&why)) fail(s->error, why.status, "cannot restart from %s: %s", path, why.message);
    memory_delete(stored);
  }
  return comm_agree(s->comm, s->error);
}

bool restore_checkpoint(Solver *s, HostCopies *copies, const char *path, Painted must_match,
                        uint64_t *lineage) {
  const Backend *backend = s->backend;
  const Patch *patch = &s->patch;
  Snapshot snapshot = take_snapshot(s, copies, STATE_FIELDS);
  uint64_t digest = 0;
  if (!comm_agree(s->comm, s->error) ||
      !checkpoint_read(path, &snapshot, &digest, s->comm, s->error) ||
      !check_states(s, path, must_match))
    return false;

  const ptrdiff_t origin = chunk_field_origin(&patch->chunk);
  FOR_EACH_FIELD (field, backend->space == SPACE_HOST ? 0 : STATE_FIELDS)
    backend->upload(patch, patch->field[field] - origin, snapshot.field[field] - origin,
                    field_bytes(&patch->chunk));
  s->now = snapshot.moment;
  *lineage = snapshot.lineage;
  // Release 0.1 stored the last step as exact_end_time had shortened it, however short that was.
  if (s->now.dt < s->settings->min_timestep) s->now.dt = s->settings->initial_timestep;
  bool is_intact = take_digest(s) == digest;
  if (s->tracers) is_intact &= restore_tracers(s, path, snapshot.census);
  if (!comm_agree(s->comm, s->error)) return false;
  return is_intact ||
         fail(s->error, STATUS_REFUSED,
              "cannot restart from %s: its arrays have been altered, and do not have its digest",
              path);
}
