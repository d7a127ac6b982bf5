// The search for dt. Only kernels.cu includes this.
#pragma once

#include "cuda/gather.cuh"
#include "cuda/reduction.cuh"
#include "kernels/passes.h"

namespace {

constexpr int FIELD_SEARCHES_AT_ONCE = 6, STATE_SEARCHES_AT_ONCE = 4;
constexpr int ROWS_IN_BATCH = 8, MOST_ROWS = 32;
constexpr size_t SEARCH_BYTES = THREADS * sizeof(DtLimit);

__device__ DtLimit tightest_in_block(DtLimit own) {
  return combine_block(own, [](DtLimit a, DtLimit b) { return tighter(a, b); });
}

DEVICE void leave_block_limit(DtLimit own, ReductionSpace *space) {
  const DtLimit limit = tightest_in_block(own);
  if (thread_number() == 0) space->block_limit[blockIdx.x] = limit;
}

// It writes straight to the host's memory, which spares a copy.
__global__ void find_tightest_limit(const ReductionSpace *space, int blocks, DtLimit *on_host) {
  DtLimit limit = no_limit();
#pragma unroll 4
  for (int k = thread_number(); k < blocks; k += THREADS)
    limit = tighter(space->block_limit[k], limit);
  limit = tightest_in_block(limit);
  if (thread_number() == 0) *on_host = limit;
}

// After a fault it is not to be believed, but it is safe to use.
DtLimit tightest_of_blocks(const Patch *patch, Region region, const Grid &grid) {
  auto *result = static_cast<DtLimit *>(gpu_of(patch)->result.data);
  launch(patch, reduction<DtLimit>(region, 1), find_tightest_limit, space_of(patch),
         static_cast<int>(grid.blocks()), result);
  cuda_synchronize(patch);
  return failed(patch->fault) ? DtLimit{} : *result;
}

// Moves some constants out of the way of the others, on a GPU that has few scalar registers.
DEVICE StepConstants own_constants(const Frame &frame) {
  StepConstants step = frame.step;
  for (Axis axis = X; axis < AXES; axis++) {
    keep_in_vector_register(step.twice_h[axis].value);
    keep_in_vector_register(step.twice_h[axis].reciprocal);
    keep_in_vector_register(step.h[axis].value);
    keep_in_vector_register(step.per_h_squared[axis]);
  }
  return step;
}

__global__ void LAUNCH_BOUNDS(THREADS, FIELD_SEARCHES_AT_ONCE, SEARCH_BYTES)
    search_fields(const GRID_CONSTANT Frame frame, Grid grid, ReductionSpace *space) {
  const StepConstants step = own_constants(frame);
  DtSearch search = new_search();
  for_own_values(grid, [&](int i, int j) {
    Site at;
    gather_from_memory<calc_dt_pass, 0>(&at, frame, i, j);
    calc_dt_site(&step, &at, &search);
  });
  leave_block_limit(search.limit, space);
}

DtLimit calc_dt(const Patch *patch) {
  const Grid grid = reduction_grid(patch->chunk.cells);
  launch(patch, reduction<DtLimit>(REGION_CALC_DT, grid.blocks()), search_fields, Frame(patch, 0),
         grid, space_of(patch));
  return tightest_of_blocks(patch, REGION_CALC_DT, grid);
}

DEVICE void gather_state(Site *at, const Frame &frame, int i, int j) {
  gather_from_memory<calc_dt_from_state_pass, 0, true>(at, frame, i, j);
}

// A batch of rows is sifted with no branch, so that all its loads are in flight at once. The few
// cells that might set the limit are searched afterwards.
DEVICE void search_column(const StepConstants *step, const Frame &frame, int i, Box piece,
                          DtSearch *search) {
  for (int first = piece.lo[Y]; first < piece.hi[Y]; first += ROWS_IN_BATCH) {
    unsigned suspects = 0;
#pragma unroll
    for (int k = 0; k < ROWS_IN_BATCH; k++) {
      Site at;
      gather_state(&at, frame, i, min_int(first + k, piece.hi[Y] - 1));
      suspects |= static_cast<unsigned>(!cannot_set_limit(step, &at, search, false)) << k;
    }
    for (int j = first; suspects != 0 && j < piece.hi[Y]; j++, suspects >>= 1) {
      if (!(suspects & 1)) continue;
      Site at;
      gather_state(&at, frame, i, j);
      calc_dt_from_state_site(step, &at, search);
    }
  }
}

// The cell that set the last limit is nearly always close to setting this one. So every search
// starts from that cell's limit, and the sieve passes over nearly all the others.
__global__ void LAUNCH_BOUNDS(THREADS, STATE_SEARCHES_AT_ONCE, SEARCH_BYTES)
    search_from_last_limit(const GRID_CONSTANT Frame frame, Grid grid, DtLimit last,
                           ReductionSpace *space) {
  const StepConstants step = own_constants(frame);
  DtSearch first = new_search();
  Site at;
  gather_state(&at, frame, last.i, last.j);
  search_state(&step, &at, &first);
  DtLimit limit = first.limit;
  const Box piece = grid.piece();
  for (int i = piece.lo[X] + thread_number(); i < piece.hi[X]; i += THREADS) {
    DtSearch search = search_under(&step, limit);
    search_column(&step, frame, i, piece, &search);
    limit = search.limit;
  }
  leave_block_limit(limit, space);
}

// A small mesh is cut finely enough to fill the GPU.
Grid state_search_grid(const Patch *patch) {
  const Grid finest = reduction_grid(patch->chunk.cells);
  if (finest.height > MOST_ROWS) return finest;
  const int at_once = blocks_at_once(patch, STATE_SEARCHES_AT_ONCE, SEARCH_BYTES);
  const int height = bands(finest.box, finest.width, at_once, ROWS_IN_BATCH).height;
  const Grid grid(finest.box, finest.width, min_int(height, MOST_ROWS));
  return grid.blocks() <= MAX_REDUCTION_BLOCKS ? grid : finest;
}

DtLimit calc_dt_from_state(const Patch *patch) {
  DtLimit &last = gpu_of(patch)->last_limit;
  const Grid grid = state_search_grid(patch);
  launch(patch, reduction<DtLimit>(REGION_TIMESTEP, grid.blocks()), search_from_last_limit,
         Frame(patch, 0), grid, last, space_of(patch));
  return last = tightest_of_blocks(patch, REGION_TIMESTEP, grid);
}

} // namespace
