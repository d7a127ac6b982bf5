// The search for dt. Only kernels.cu includes this.
#pragma once

#include "cuda/reduction.cuh"
#include "kernels/dt_sieve.h"

namespace {

constexpr int SEARCHING_BLOCKS_PER_MULTIPROCESSOR = 6;

__device__ DtLimit tightest_in_block(DtLimit own) {
  return combine_block(own, [](DtLimit a, DtLimit b) { return tighter(a, b); });
}

template <void search_site(const StepConstants *, const Site *, DtSearch *)>
__global__ void LAUNCH_BOUNDS(THREADS, SEARCHING_BLOCKS_PER_MULTIPROCESSOR,
                              THREADS * sizeof(DtLimit))
    find_block_limits(Frame frame, Grid grid, ReductionSpace *space) {
  StepConstants step = frame.step;
  for (Divisor &width : step.twice_h) {
    keep_in_vector_register(width.value);
    keep_in_vector_register(width.reciprocal);
  }
  DtSearch search = new_search();
  for_own_values(grid, [&](int i, int j) {
    const Site at = frame.site(i, j);
    search_site(&step, &at, &search);
  });
  const DtLimit limit = tightest_in_block(search.limit);
  if (thread_number() == 0) space->block_limit[blockIdx.x] = limit;
}

__global__ void find_tightest_limit(ReductionSpace *space, int blocks) {
  DtLimit limit = no_limit();
  for (int k = thread_number(); k < blocks; k += THREADS)
    limit = tighter(space->block_limit[k], limit);
  limit = tightest_in_block(limit);
  if (thread_number() == 0) space->result.limit = limit;
}

template <void search_site(const StepConstants *, const Site *, DtSearch *), Region region>
DtLimit find_limit(const Patch *patch) {
  const Grid grid = reduction_grid(patch->chunk.cells);
  launch(patch, reduction<DtLimit>(region, grid.blocks()), find_block_limits<search_site>,
         Frame(patch, 0), grid, space_of(patch));
  launch(patch, reduction<DtLimit>(region, 1), find_tightest_limit, space_of(patch),
         static_cast<int>(grid.blocks()));
  return fetch_result<DtLimit>(patch);
}

} // namespace
