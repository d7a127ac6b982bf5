#include "tracers/tracers.h"

#include "tracers/redistribution.h"

// The gas moves under a cell in a step, so for this long neighbours stay near each other.
enum { STEPS_BETWEEN_SORTS = 64 };

struct Tracers {
  TracerStore store;
  Redistribution redistribution;
  Halo *halo;
  double dt; // of the last step
};

// The lowest index of the lattice that starts in `cell` or beyond it.
static int first_seed_from(int cell, int lattice, int cells) {
  int low = 0, high = lattice;
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (cell_of_place(seed_place(middle, lattice, cells), cells) < cell)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static Box seeded_box(const Chunk *chunk, Lattice lattice) {
  Box box = global_box(chunk, chunk->cells);
  for (Axis axis = X; axis < AXES; axis++) {
    box.lo[axis] =
        first_seed_from(box.lo[axis], lattice.along[axis], box_length(chunk->domain, axis));
    box.hi[axis] =
        first_seed_from(box.hi[axis], lattice.along[axis], box_length(chunk->domain, axis));
  }
  return box;
}

int64_t tracers_seeded(const Chunk *chunk, Lattice lattice) {
  return box_area(seeded_box(chunk, lattice));
}

double tracers_bytes(const Chunk *chunk, Lattice lattice) {
  return lattice_size(lattice) > 0 ? store_bytes(tracers_seeded(chunk, lattice)) : 0;
}

Tracers *tracers_create(TracerSetup setup) {
  Tracers *t = memory_try_new(1, sizeof *t, setup.patch->fault);
  if (!t) return NULL;
  *t = (Tracers){
      .store = {.backend = setup.backend, .patch = setup.patch, .most_bytes = setup.most_bytes},
      .redistribution = redistribution_of(setup.comm, setup.decomposition, setup.is_staged),
      .halo = setup.halo,
  };
  const Box seeded = seeded_box(&setup.patch->chunk, setup.lattice);
  if (store_fit(&t->store, box_area(seeded))) t->store.count = box_area(seeded);
  store_run(&t->store, (TracerPass){.kind = SEED_TRACERS,
                                    .end = t->store.count,
                                    .lattice = setup.lattice,
                                    .seeded = seeded});
  return t;
}

void tracers_destroy(Tracers *t) {
  if (!t) return;
  store_release(&t->store);
  redistribution_release(&t->redistribution, &t->store);
  memory_delete(t);
}

static void push(const Tracers *t, Phase phase) {
  const TracerColumns columns = store_columns(&t->store);
  const Patch *patch = t->store.patch;
  region_enter(patch->recorder, REGION_TRACER_PUSH);
  if (columns.count > 0 && !failed(patch->fault))
    t->store.backend->push_tracers(patch, &columns, phase, t->dt);
  region_leave_counting(patch->recorder, phase == CORRECTOR ? columns.count : 0);
}

void tracers_begin_step(Tracers *t, int step) {
  Recorder *recorder = t->store.patch->recorder;
  region_enter(recorder, REGION_TRACERS);
  if (step % STEPS_BETWEEN_SORTS == 0) store_sort(&t->store);
  push(t, PREDICTOR);
  region_leave(recorder);
}

bool tracers_finish_step(Tracers *t, double dt) {
  Recorder *recorder = t->store.patch->recorder;
  if (t->redistribution.has_neighbours)
    halo_exchange(t->halo, SET_OF(XVEL) | SET_OF(YVEL), TRACER_REACH);
  region_enter(recorder, REGION_TRACERS);
  t->dt = dt;
  push(t, CORRECTOR);
  t->redistribution.settled = 0;
  const bool has_sent_strays = redistribute(&t->redistribution, &t->store, dt);
  region_leave(recorder);
  return has_sent_strays;
}

// dt bounds the mean velocity on a face of the old state. It bounds neither a node's nor the new
// state's, so now and then a tracer goes further than the next rank.
bool tracers_bring_home(Tracers *t) {
  region_enter(t->store.patch->recorder, REGION_TRACERS);
  for (int64_t has_strays = true; has_strays;) {
    has_strays = redistribute(&t->redistribution, &t->store, t->dt);
    comm_max(t->redistribution.comm, &has_strays, 1);
  }
  region_leave(t->store.patch->recorder);
  return comm_agree(t->redistribution.comm, t->store.patch->fault);
}

TracerCensus tracers_census(Tracers *t) {
  if (!t) return (TracerCensus){0};
  const int64_t runs = (t->store.count + TRACERS_PER_DIGEST_ITEM - 1) / TRACERS_PER_DIGEST_ITEM;
  int64_t sum[] = {
      t->store.count, t->redistribution.removed,
      store_tally(&t->store, (TracerPass){.kind = DIGEST_TRACERS, .end = runs}).digest};
  comm_sum(t->redistribution.comm, sum, COUNT_OF(sum));
  return (TracerCensus){sum[0], sum[1], (uint64_t)sum[2]};
}

int64_t tracers_count(const Tracers *t) {
  return t ? t->store.count : 0;
}

TracerColumns tracers_columns(const Tracers *t) {
  return store_columns(&t->store);
}

void tracers_download(const Tracers *t, int64_t *id, double *const place[AXES]) {
  if (tracers_count(t) == 0 || failed(t->store.patch->fault)) return;
  const Backend *backend = t->store.backend;
  const TracerColumns own = store_columns(&t->store);
  const size_t bytes = (size_t)own.count * sizeof(double);
  backend->download(t->store.patch, id, own.id, bytes);
  for (Axis axis = X; axis < AXES; axis++)
    backend->download(t->store.patch, place[axis], own.place[axis], bytes);
  backend->synchronize(t->store.patch);
}

void tracers_clear(Tracers *t, int64_t removed) {
  t->store.count = 0;
  t->redistribution.removed = comm_place(t->redistribution.comm).rank == 0 ? removed : 0;
}

bool tracers_add(Tracers *t, const TracerColumns *added) {
  TracerStore *store = &t->store;
  t->redistribution.settled = store->count;
  if (added->count > 0 && store_fit(store, store->count + added->count)) {
    const TracerColumns own = store_columns(store);
    const size_t bytes = (size_t)added->count * sizeof(double);
    store->backend->upload(store->patch, own.id + own.count, added->id, bytes);
    for (Axis axis = X; axis < AXES; axis++)
      store->backend->upload(store->patch, own.place[axis] + own.count, added->place[axis], bytes);
    store->backend->synchronize(store->patch);
    store->count += added->count;
  }
  const bool are_home = tracers_bring_home(t);
  // A step's messages are far smaller than these.
  redistribution_release(&t->redistribution, store);
  return are_home;
}
