#include "tracers/redistribution.h"

enum { WORDS_PER_TRAVELLER = sizeof(Traveller) / sizeof(double) };

// MPI counts in ints, so a longer message goes in pieces.
enum { LONGEST_PIECE = 1 << 24 };

// Something for each neighbour, by fate.
typedef struct {
  int64_t of[PARTS_AROUND];
} Counts;

static int64_t total(const Counts *counts) {
  int64_t sum = 0;
  for (int fate = 0; fate < PARTS_AROUND; fate++) sum += counts->of[fate];
  return sum;
}

Redistribution redistribution_of(Comm *comm, const Decomposition *decomposition, bool is_staged) {
  Redistribution r = {.comm = comm, .is_staged = is_staged};
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      r.neighbour[fate_at(dx, dy)] =
          dx || dy ? decomposition_neighbour(decomposition, comm_place(comm).rank, dx, dy)
                   : NO_RANK;
  r.has_neighbours = decomposition_ranks(decomposition) > 1;
  return r;
}

void redistribution_release(Redistribution *r, const TracerStore *store) {
  store_free(store, &r->leavers);
  for (Direction direction = OUTGOING; direction <= INCOMING; direction++) {
    store_free(store, &r->packed[direction]);
    store_free(store, &r->staged[direction]);
  }
}

// A message for each neighbour, end to end.
typedef struct {
  double *words;
  Counts items;
  int words_per_item;
} Messages;

// Returns whether there was such a piece.
static bool post_piece(const Redistribution *r, const Messages *messages, int fate, int64_t piece,
                       Direction direction) {
  int64_t start = piece * LONGEST_PIECE;
  const int64_t left = messages->items.of[fate] - start;
  if (left <= 0 || r->neighbour[fate] == NO_RANK) return false;
  for (int earlier = 0; earlier < fate; earlier++) start += messages->items.of[earlier];
  double *words = messages->words + start * messages->words_per_item;
  const int length = (int)(left < LONGEST_PIECE ? left : LONGEST_PIECE) * messages->words_per_item;
  if (direction == OUTGOING)
    comm_send(r->comm, words, length, r->neighbour[fate]);
  else
    comm_receive(r->comm, words, length, r->neighbour[fate]);
  return true;
}

// As with halos, the sends are in reverse, for a rank that is several neighbours.
static void swap_messages(const Redistribution *r, Messages out, Messages in) {
  bool has_posted = true;
  for (int64_t piece = 0; has_posted; piece++) {
    has_posted = false;
    for (int fate = 0; fate < PARTS_AROUND; fate++)
      has_posted |= post_piece(r, &in, fate, piece, INCOMING);
    for (int fate = PARTS_AROUND - 1; fate >= 0; fate--)
      has_posted |= post_piece(r, &out, fate, piece, OUTGOING);
    if (has_posted) comm_wait(r->comm);
  }
}

// Tells each neighbour a number, and returns theirs.
static Counts swap_counts(const Redistribution *r, const Counts *ours) {
  Messages out = {(double[PARTS_AROUND]){0}, .words_per_item = 1};
  Messages in = {(double[PARTS_AROUND]){0}, .words_per_item = 1};
  for (int fate = 0; fate < PARTS_AROUND; fate++) {
    out.words[fate] = (double)ours->of[fate];
    out.items.of[fate] = in.items.of[fate] = 1;
  }
  swap_messages(r, out, in);
  Counts theirs;
  for (int fate = 0; fate < PARTS_AROUND; fate++) theirs.of[fate] = (int64_t)in.words[fate];
  return theirs;
}

static size_t bytes_of(int64_t travellers) {
  return (size_t)travellers * sizeof(Traveller);
}

static bool reserve_messages(Redistribution *r, const TracerStore *store, Direction direction,
                             int64_t travellers) {
  const size_t bytes = bytes_of(travellers);
  return store_reserve(store, &r->packed[direction], store->backend->space, bytes) &&
         (!r->is_staged || store_reserve(store, &r->staged[direction], SPACE_PINNED, bytes));
}

// If the list of leavers proves too short, it is made longer and the pass is repeated.
static TracerTallies locate(Redistribution *r, TracerStore *store, double dt) {
  for (;;) {
    const int64_t room = (int64_t)(r->leavers.bytes / sizeof(int64_t));
    const TracerTallies found = store_tally(store, (TracerPass){.kind = LOCATE_TRACERS,
                                                                .first = r->settled,
                                                                .end = store->count,
                                                                .leaver = r->leavers.data,
                                                                .leaver_room = room,
                                                                .dt = dt});
    if (found.leavers <= room) return found;
    store_reserve(store, &r->leavers, store->backend->space,
                  (size_t)found.leavers * sizeof(int64_t));
  }
}

// Returns how many are ready to go to each neighbour.
static Counts pack(Redistribution *r, TracerStore *store, const TracerTallies *found, double dt) {
  const Patch *patch = store->patch;
  Counts ready;
  memcpy(ready.of, found->with_fate, sizeof ready.of);
  if (found->leavers == 0 || !reserve_messages(r, store, OUTGOING, total(&ready)))
    return (Counts){0};
  store_run(store, (TracerPass){.kind = PACK_TRACERS,
                                .end = found->leavers,
                                .leaver = r->leavers.data,
                                .traveller = r->packed[OUTGOING].data,
                                .dt = dt});
  store->count -= found->leavers;
  r->removed += found->with_fate[FLOWS_OUT];
  if (r->is_staged && total(&ready) > 0)
    store->backend->download(patch, r->staged[OUTGOING].data, r->packed[OUTGOING].data,
                             bytes_of(total(&ready)));
  store->backend->synchronize(patch);
  return failed(patch->fault) ? (Counts){0} : ready;
}

// Each rank offers its tracers, and sends them once its neighbour has found room. So one that runs
// out of memory leaves no other waiting. Returns how many have arrived.
static int64_t exchange(Redistribution *r, const TracerStore *store, Counts ready) {
  Recorder *recorder = store->patch->recorder;
  region_enter(recorder, REGION_TRACER_EXCHANGE);
  Counts coming = swap_counts(r, &ready);
  if (!reserve_messages(r, store, INCOMING, total(&coming))) coming = (Counts){0};
  // After a refusal the run is lost, so it does not matter which tracers the others get.
  const Counts going = swap_counts(r, &coming);
  const Buffer *buffer = r->is_staged ? r->staged : r->packed;
  swap_messages(r, (Messages){buffer[OUTGOING].data, going, WORDS_PER_TRAVELLER},
                (Messages){buffer[INCOMING].data, coming, WORDS_PER_TRAVELLER});
  region_moved_bytes(recorder, REGION_TRACER_EXCHANGE, (double)bytes_of(total(&going)));
  region_leave_counting(recorder, total(&going));
  return total(&coming);
}

static void unpack(Redistribution *r, TracerStore *store, int64_t arrivals, double dt) {
  const Patch *patch = store->patch;
  if (!store_fit(store, store->count + arrivals) || arrivals == 0) return;
  if (r->is_staged)
    store->backend->upload(patch, r->packed[INCOMING].data, r->staged[INCOMING].data,
                           bytes_of(arrivals));
  store_run(store, (TracerPass){.kind = UNPACK_TRACERS,
                                .end = arrivals,
                                .traveller = r->packed[INCOMING].data,
                                .dt = dt});
  store->count += arrivals;
}

bool redistribute(Redistribution *r, TracerStore *store, double dt) {
  if (!r->has_neighbours && !is_open(&store->patch->chunk)) return false;
  Recorder *recorder = store->patch->recorder;
  region_enter(recorder, REGION_TRACER_LOCATE);
  const TracerTallies found = locate(r, store, dt);
  region_leave_counting(recorder, store->count - r->settled);

  region_enter(recorder, REGION_TRACER_PACK);
  const Counts ready = pack(r, store, &found, dt);
  region_leave_counting(recorder, found.leavers);
  r->settled = store->count;

  const int64_t arrivals = r->has_neighbours ? exchange(r, store, ready) : 0;

  region_enter(recorder, REGION_TRACER_UNPACK);
  unpack(r, store, arrivals, dt);
  region_leave_counting(recorder, arrivals);
  return found.strays > 0;
}
