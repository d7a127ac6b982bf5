#include "tracers/store.h"

#include <inttypes.h>

enum { ID, PLACE, VELOCITY = PLACE + AXES };

// New columns have a tenth to spare, and are kept until they are full or have a sixth. So a tracer
// takes 40 to 47 bytes, and resizing is rare.
static int64_t room_for(int64_t count) {
  return count + count / 10 + 32;
}

static bool has_fitting_room(const TracerStore *store, int64_t count) {
  return store->room > 0 && count <= store->room && store->room <= count + count / 6 + 64;
}

double store_bytes(int64_t count) {
  return (double)room_for(count) * TRACER_COLUMNS * sizeof(double);
}

TracerColumns store_columns(const TracerStore *store) {
  const Buffer *column = store->column;
  return (TracerColumns){store->count,
                         column[ID].data,
                         {column[PLACE + X].data, column[PLACE + Y].data},
                         {column[VELOCITY + X].data, column[VELOCITY + Y].data}};
}

void store_run(const TracerStore *store, TracerPass pass) {
  pass.tracers = store_columns(store);
  pass.tallies = store->tallies.data;
  if (pass.first < pass.end && !failed(store->patch->fault))
    store->backend->arrange_tracers(store->patch, &pass);
}

TracerTallies store_tally(TracerStore *store, TracerPass pass) {
  static const TracerTallies none;
  TracerTallies tallies = none;
  if (!store_reserve(store, &store->tallies, store->backend->space, sizeof tallies)) return none;
  store->backend->upload(store->patch, store->tallies.data, &none, sizeof none);
  store_run(store, pass);
  store->backend->download(store->patch, &tallies, store->tallies.data, sizeof tallies);
  store->backend->synchronize(store->patch);
  return failed(store->patch->fault) ? none : tallies;
}

// Queued work may still use it.
void store_free(const TracerStore *store, Buffer *buffer) {
  if (buffer->data) store->backend->synchronize(store->patch);
  store->backend->release(store->patch, *buffer);
  *buffer = (Buffer){0};
}

static Buffer allocate(const TracerStore *store, Space space, size_t bytes) {
  if (failed(store->patch->fault)) return (Buffer){0};
  return store->backend->allocate(store->patch, space, FOR_TRACERS, bytes);
}

bool store_reserve(const TracerStore *store, Buffer *buffer, Space space, size_t bytes) {
  if (bytes > buffer->bytes) {
    store_free(store, buffer);
    *buffer = allocate(store, space, bytes + bytes / 2);
  }
  return !failed(store->patch->fault);
}

// Copies a column into `spare`, which then takes its place.
static void move_column(TracerStore *store, int member, Buffer *spare, int64_t *slot) {
  const Buffer old = store->column[member];
  store_run(store, (TracerPass){.kind = MOVE_COLUMN,
                                .end = store->count,
                                .slot = slot,
                                .from = old.data,
                                .to = spare->data});
  store->column[member] = *spare;
  *spare = old;
}

// The velocities go first and come back last, so the old and the new are never both whole.
bool store_fit(TracerStore *store, int64_t count) {
  Error *fault = store->patch->fault;
  if (has_fitting_room(store, count)) return !failed(fault);
  if (store_bytes(count) > store->most_bytes)
    return fail(fault, STATUS_SYSTEM,
                "out of memory: %" PRId64 " tracers have crowded onto one rank and need %.0f "
                "bytes, but its node has only %.0f to spare",
                count, store_bytes(count), store->most_bytes);
  store->room = room_for(count);
  for (Axis axis = X; axis < AXES; axis++) store_free(store, &store->column[VELOCITY + axis]);
  for (int member = ID; member < TRACER_COLUMNS; member++) {
    Buffer column = allocate(store, store->backend->space, (size_t)store->room * sizeof(double));
    if (member < VELOCITY) {
      move_column(store, member, &column, NULL);
      store_free(store, &column);
    } else {
      store->column[member] = column;
    }
  }
  return !failed(fault);
}

void store_release(TracerStore *store) {
  for (int member = ID; member < TRACER_COLUMNS; member++)
    store_free(store, &store->column[member]);
  store_free(store, &store->tallies);
}

// Leaves each tracer's new slot in `slot`.
static void order_by_bin(TracerStore *store, size_t bins, int64_t *slot) {
  const Backend *backend = store->backend;
  const size_t bytes = bins * sizeof(int64_t);
  Buffer on_device = allocate(store, backend->space, bytes);
  int64_t *bin = memory_try_new(bins, sizeof *bin, store->patch->fault);
  TracerPass pass = {.kind = BIN_TRACERS, .end = store->count, .bin = on_device.data};
  pass.slot = slot;
  if (!failed(store->patch->fault)) {
    backend->upload(store->patch, on_device.data, bin, bytes);
    store_run(store, pass);
    backend->download(store->patch, bin, on_device.data, bytes);
    backend->synchronize(store->patch);
    int64_t start = 0;
    for (size_t k = 0; k < bins; k++) {
      const int64_t count = bin[k];
      bin[k] = start;
      start += count;
    }
    backend->upload(store->patch, on_device.data, bin, bytes);
    pass.kind = ORDER_TRACERS;
    store_run(store, pass);
  }
  store_free(store, &on_device);
  memory_delete(bin);
}

// A counting sort, which needs no room but the two spare columns.
void store_sort(TracerStore *store) {
  enum { FEWEST_PER_BIN = 16 }; // with fewer, tracers seldom share a cache line in any order
  const Box cells = store->patch->chunk.cells;
  const int64_t bins = (int64_t)ceiling_ratio(box_length(cells, X), BIN_WIDTH) *
                       ceiling_ratio(box_length(cells, Y), BIN_HEIGHT);
  if (store->count < FEWEST_PER_BIN * bins) return;
  region_enter(store->patch->recorder, REGION_TRACER_SORT);
  int64_t *slot = store->column[VELOCITY + X].data;
  order_by_bin(store, (size_t)bins, slot);
  for (int member = ID; member < VELOCITY; member++)
    move_column(store, member, &store->column[VELOCITY + Y], slot);
  region_leave_counting(store->patch->recorder, store->count);
}
