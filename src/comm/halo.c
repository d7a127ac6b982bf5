#include "comm/halo.h"

#include "base/clock.h"

#include <limits.h>

enum { MAX_NEIGHBOURS = 8, DIRECTIONS = 2 };

typedef struct {
  int rank;
  int offset[AXES];
} Neighbour;

struct Halo {
  HaloSetup setup;
  Neighbour neighbour[MAX_NEIGHBOURS];
  int neighbour_count;
  // Each holds an exchange's messages end to end, so that staging takes one copy each way.
  Buffer packed[DIRECTIONS], staged[DIRECTIONS];
  int start[MAX_NEIGHBOURS + 1]; // of each message of the exchange in hand, and last their end
  double arrived;                // when the last of them did, or 0
};

// Fills in the neighbours, and returns how many there are.
static int find_neighbours(const Decomposition *decomposition, int own_rank,
                           Neighbour neighbour[MAX_NEIGHBOURS]) {
  int count = 0;
  for (int dy = -1; dy <= 1; dy++) {
    for (int dx = -1; dx <= 1; dx++) {
      const int rank = decomposition_neighbour(decomposition, own_rank, dx, dy);
      if (rank != NO_RANK && (dx != 0 || dy != 0)) neighbour[count++] = (Neighbour){rank, {dx, dy}};
    }
  }
  return count;
}

// An exchange is of the state for a whole step, or of any fields for one kernel.
size_t halo_buffer_bytes(const Decomposition *decomposition, int rank, const Chunk *chunk,
                         FieldSet fields) {
  Neighbour neighbour[MAX_NEIGHBOURS];
  int64_t for_step = 0, for_kernel = 0;
  for (int k = 0, count = find_neighbours(decomposition, rank, neighbour); k < count; k++) {
    for_step +=
        halo_message(chunk, STATE_FIELDS, chunk->reach, neighbour[k].offset, OUTGOING).length;
    for_kernel += halo_message(chunk, fields, KERNEL_REACH, neighbour[k].offset, OUTGOING).length;
  }
  return (size_t)(for_step > for_kernel ? for_step : for_kernel) * sizeof(double);
}

Halo *halo_create(HaloSetup setup) {
  Halo *halo = memory_try_new(1, sizeof *halo, setup.patch->fault);
  if (!halo) return NULL;
  const int rank = comm_place(setup.comm).rank;
  halo->setup = setup;
  halo->neighbour_count = find_neighbours(setup.decomposition, rank, halo->neighbour);
  const size_t bytes =
      halo_buffer_bytes(setup.decomposition, rank, &setup.patch->chunk, setup.fields);
  const Backend *backend = setup.backend;
  if (bytes / sizeof(double) > INT_MAX)
    fail(setup.patch->fault, STATUS_REFUSED,
         "a halo of %zu values is too long for MPI; cut the mesh across its long side",
         bytes / sizeof(double));
  for (int direction = 0; direction < DIRECTIONS && bytes > 0; direction++) {
    halo->packed[direction] = backend->allocate(setup.patch, backend->space, FOR_HALOS, bytes);
    if (setup.is_staged)
      halo->staged[direction] = backend->allocate(setup.patch, SPACE_PINNED, FOR_HALOS, bytes);
  }
  return halo;
}

void halo_destroy(Halo *halo) {
  if (!halo) return;
  for (int direction = 0; direction < DIRECTIONS; direction++) {
    halo->setup.backend->release(halo->setup.patch, halo->packed[direction]);
    halo->setup.backend->release(halo->setup.patch, halo->staged[direction]);
  }
  memory_delete(halo);
}

// What MPI is given.
static double *buffer_for(const Halo *halo, Direction direction) {
  return (halo->setup.is_staged ? halo->staged : halo->packed)[direction].data;
}

static size_t exchanged_bytes(const Halo *halo) {
  return (size_t)halo->start[halo->neighbour_count] * sizeof(double);
}

static void pack_messages(Halo *halo, FieldSet fields, int depth) {
  const Backend *backend = halo->setup.backend;
  const Patch *patch = halo->setup.patch;
  double *packed = halo->packed[OUTGOING].data;
  for (int k = 0; k < halo->neighbour_count; k++) {
    const HaloMessage message =
        halo_message(&patch->chunk, fields, depth, halo->neighbour[k].offset, OUTGOING);
    backend->copy_message(patch, &message, packed + halo->start[k]);
    halo->start[k + 1] = halo->start[k] + (int)message.length;
  }
  if (halo->setup.is_staged)
    backend->download(patch, buffer_for(halo, OUTGOING), packed, exchanged_bytes(halo));
  // Not only the packing: the last exchange's unpacking must be done before its buffer is reused.
  backend->synchronize(patch);
}

static void post_messages(Halo *halo) {
  const int *start = halo->start;
  for (int k = 0; k < halo->neighbour_count; k++)
    comm_receive(halo->setup.comm, buffer_for(halo, INCOMING) + start[k], start[k + 1] - start[k],
                 halo->neighbour[k].rank);
  // Round a periodic mesh one rank can be several neighbours. MPI keeps the order of their
  // messages, and what goes left comes in from the right, so they are sent in reverse.
  for (int k = halo->neighbour_count - 1; k >= 0; k--)
    comm_send(halo->setup.comm, buffer_for(halo, OUTGOING) + start[k], start[k + 1] - start[k],
              halo->neighbour[k].rank);
  halo->arrived = 0;
}

static void poll_messages(void *context) {
  Halo *halo = context;
  if (halo->arrived == 0 && comm_poll(halo->setup.comm)) halo->arrived = clock_seconds();
}

static void unpack_messages(const Halo *halo, FieldSet fields, int depth) {
  const Backend *backend = halo->setup.backend;
  const Patch *patch = halo->setup.patch;
  double *packed = halo->packed[INCOMING].data;
  if (halo->setup.is_staged)
    backend->upload(patch, packed, buffer_for(halo, INCOMING), exchanged_bytes(halo));
  for (int k = 0; k < halo->neighbour_count; k++) {
    const HaloMessage message =
        halo_message(&patch->chunk, fields, depth, halo->neighbour[k].offset, INCOMING);
    backend->copy_message(patch, &message, packed + halo->start[k]);
  }
}

static double swap_messages(Halo *halo, FieldSet fields, int depth, HaloWork *work, void *context) {
  const Patch *patch = halo->setup.patch;
  pack_messages(halo, fields, depth);
  const double posted = clock_seconds();
  region_enter(patch->recorder, REGION_WAIT);
  region_moved_bytes(patch->recorder, REGION_WAIT, (double)exchanged_bytes(halo));
  post_messages(halo);
  if (work) {
    region_leave(patch->recorder);
    halo->setup.backend->apply_boundary(patch, fields);
    work(context, &(Poll){poll_messages, halo});
    region_enter(patch->recorder, REGION_WAIT);
  }
  comm_wait(halo->setup.comm);
  poll_messages(halo);
  region_leave(patch->recorder);
  unpack_messages(halo, fields, depth);
  return halo->arrived - posted;
}

double halo_exchange_around(Halo *halo, FieldSet fields, int depth, HaloWork *work, void *context) {
  assert(!work || halo->neighbour_count > 0);
  region_enter(halo->setup.patch->recorder, REGION_HALO);
  const double seconds =
      halo->neighbour_count > 0 ? swap_messages(halo, fields, depth, work, context) : 0;
  // After the messages: a corner mirrors what a neighbour sent.
  halo->setup.backend->apply_boundary(halo->setup.patch, fields);
  region_leave(halo->setup.patch->recorder);
  return seconds;
}

void halo_exchange(Halo *halo, FieldSet fields, int depth) {
  halo_exchange_around(halo, fields, depth, NULL, NULL);
}
