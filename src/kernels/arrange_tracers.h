// The passes that seed, redistribute and sort tracers, as mesh/tracers.h lists them. Items that run
// at once share out slots with atomic additions, so the tracers' order varies. No result depends on
// it.
#pragma once

#include "kernels/digest.h"
#include "kernels/push_tracers.h"

// Returns what the counter held before.
KERNEL_INLINE int64_t fetch_and_add(int64_t *counter, int64_t amount) {
#ifdef IS_CUDA_OR_HIP
  return (int64_t)atomicAdd((unsigned long long *)counter, (unsigned long long)amount);
#else
  uint64_t before, *wrapping = (uint64_t *)counter;
#pragma omp atomic capture
  {
    before = *wrapping;
    *wrapping += (uint64_t)amount;
  }
  return (int64_t)before;
#endif
}

KERNEL_INLINE void seed_tracer(const TracerFlow *flow, const TracerPass *pass, int64_t k) {
  const int columns = max_int(box_length(pass->seeded, X), 1);
  const int column = pass->seeded.lo[X] + (int)(k % columns);
  const int row = pass->seeded.lo[Y] + (int)(k / columns);
  pass->tracers.id[k] = column + (int64_t)pass->lattice.along[X] * row;
  pass->tracers.place[X][k] = seed_place(column, pass->lattice.along[X], flow->axis[X].cells);
  pass->tracers.place[Y][k] = seed_place(row, pass->lattice.along[Y], flow->axis[Y].cells);
}

typedef struct {
  int fate;
  bool is_stray;
} Route;

INLINE int way_to(const TracerAxis *along, int local) {
  return (local >= along->own) - (local < 0);
}

INLINE bool is_well_inside(const TracerAxis *along, double place) {
  return place > along->first && place < along->first + along->own;
}

// A waiting tracer makes for its guess, and any other for its place.
INLINE Route route_of(const TracerFlow *flow, const TracerColumns *tracers, int64_t k) {
  const TracerAxis *ax = &flow->axis[X], *ay = &flow->axis[Y];
  const double x = tracers->place[X][k], y = tracers->place[Y][k];
  Route route = {x == FLOWN_OUT ? FLOWS_OUT : STAYS, false};
  if (x == FLOWN_OUT) return route;

  const bool waits = is_waiting(x);
  const int i = local_cell(ax, waits ? guess_of(ax, -x, tracers->velocity[X][k]) : x);
  const int j = local_cell(ay, waits ? guess_of(ay, y, tracers->velocity[Y][k]) : y);
  route.fate = fate_at(way_to(ax, i), way_to(ay, j));
  const int reach = flow->thinnest_part;
  route.is_stray = waits || nearest_within(ax, i, reach) != i || nearest_within(ay, j, reach) != j;
  return route;
}

KERNEL_INLINE void locate_tracer(const TracerFlow *flow, const TracerPass *pass, int64_t k) {
  if (USUALLY(is_well_inside(&flow->axis[X], pass->tracers.place[X][k]) &&
              is_well_inside(&flow->axis[Y], pass->tracers.place[Y][k])))
    return;
  const Route route = route_of(flow, &pass->tracers, k);
  if (route.fate == STAYS) return;
  fetch_and_add(&pass->tallies->with_fate[route.fate], 1);
  if (route.is_stray) fetch_and_add(&pass->tallies->strays, 1);
  const int64_t listed = fetch_and_add(&pass->tallies->leavers, 1);
  if (listed < pass->leaver_room) pass->leaver[listed] = k;
}

// The messages lie end to end, in the order of the fates. As many tracers stay beyond the new end
// of the columns as leave before it, and those slots are only read.
KERNEL_INLINE void pack_tracer(const TracerFlow *flow, const TracerPass *pass, int64_t listed) {
  const TracerColumns *tracers = &pass->tracers;
  TracerTallies *tallies = pass->tallies;
  const int64_t k = pass->leaver[listed], new_end = tracers->count - tallies->leavers;
  const int fate = route_of(flow, tracers, k).fate;
  if (fate != FLOWS_OUT) {
    Traveller *traveller = pass->traveller + fetch_and_add(&tallies->packed[fate], 1);
    for (int earlier = 0; earlier < fate; earlier++) traveller += tallies->with_fate[earlier];
    traveller->id = tracers->id[k];
    for (Axis axis = X; axis < AXES; axis++) {
      traveller->place[axis] = tracers->place[axis][k];
      traveller->velocity[axis] = tracers->velocity[axis][k];
    }
  }
  if (k >= new_end) return;
  int64_t filler = 0;
  do filler = new_end + fetch_and_add(&tallies->fillers, 1);
  while (route_of(flow, tracers, filler).fate != STAYS);
  tracers->id[k] = tracers->id[filler];
  for (Axis axis = X; axis < AXES; axis++) tracers->place[axis][k] = tracers->place[axis][filler];
}

KERNEL_INLINE void unpack_tracer(const TracerFlow *flow, const TracerPass *pass, int64_t arrival) {
  const TracerColumns *tracers = &pass->tracers;
  const Traveller *traveller = &pass->traveller[arrival];
  const int64_t k = tracers->count + arrival;
  tracers->id[k] = traveller->id;
  for (Axis axis = X; axis < AXES; axis++) {
    tracers->place[axis][k] = magnitude(traveller->place[axis]);
    tracers->velocity[axis][k] = traveller->velocity[axis];
  }
  if (is_waiting(traveller->place[X])) correct_tracer(flow, tracers, k);
}

KERNEL_INLINE int64_t *bin_of(const TracerFlow *flow, const TracerPass *pass, int64_t k) {
  const TracerAxis *ax = &flow->axis[X], *ay = &flow->axis[Y];
  const int i = cell_of_place(pass->tracers.place[X][k], ax->cells) - ax->first;
  const int j = cell_of_place(pass->tracers.place[Y][k], ay->cells) - ay->first;
  return pass->bin + (int64_t)(j / BIN_HEIGHT) * ceiling_ratio(ax->own, BIN_WIDTH) + i / BIN_WIDTH;
}

// The digest is a sum of one term for each tracer.
KERNEL_INLINE void digest_tracers(const TracerPass *pass, int64_t run) {
  const TracerColumns *tracers = &pass->tracers;
  const int64_t first = run * TRACERS_PER_DIGEST_ITEM;
  uint64_t sum = 0;
  for (int64_t k = first; k < first + TRACERS_PER_DIGEST_ITEM && k < tracers->count; k++) {
    const uint64_t with_x = mix(bits_of(tracers->place[X][k]) ^ mix((uint64_t)tracers->id[k] + 1));
    sum += mix(bits_of(tracers->place[Y][k]) ^ with_x);
  }
  fetch_and_add(&pass->tallies->digest, (int64_t)sum);
}

KERNEL_INLINE void arrange_item(const TracerFlow *flow, const TracerPass *pass, int64_t k) {
  switch (pass->kind) {
  case SEED_TRACERS: seed_tracer(flow, pass, k); break;
  case LOCATE_TRACERS: locate_tracer(flow, pass, k); break;
  case PACK_TRACERS: pack_tracer(flow, pass, k); break;
  case UNPACK_TRACERS: unpack_tracer(flow, pass, k); break;
  case BIN_TRACERS: pass->slot[k] = fetch_and_add(bin_of(flow, pass, k), 1); break;
  case ORDER_TRACERS: pass->slot[k] += *bin_of(flow, pass, k); break;
  case MOVE_COLUMN: pass->to[pass->slot ? pass->slot[k] : k] = pass->from[k]; break;
  case DIGEST_TRACERS: digest_tracers(pass, k); break;
  }
}

INLINE Region region_of_pass(TracerPassKind kind) {
  switch (kind) {
  case LOCATE_TRACERS: return REGION_TRACER_LOCATE;
  case PACK_TRACERS: return REGION_TRACER_PACK;
  case UNPACK_TRACERS: return REGION_TRACER_UNPACK;
  case DIGEST_TRACERS: return REGION_OUTPUT;
  default: return REGION_TRACER_SORT;
  }
}
