// In a reduction each thread walks up a short column, each block combines its threads, and the
// device combines the blocks. None depends on the order of any of that.
#pragma once

#include "cuda/grid.cuh"

constexpr int THREADS = 128, LEAST_ROWS = 16;

inline Grid reduction_grid(Box box) {
  const int widest = THREADS * (1 + box_length(box, X) / (THREADS * MAX_REDUCTION_BLOCKS));
  const int most_bands = MAX_REDUCTION_BLOCKS / (1 + (box_length(box, X) - 1) / widest);
  return Grid(box, widest, max_int(LEAST_ROWS, ceiling_ratio(box_length(box, Y), most_bands)));
}

// In order of j and then i, as a DtSearch needs.
template <typename Visit>
__device__ __forceinline__ void for_own_values(const Grid &grid, Visit visit) {
  const Box piece = grid.piece();
  for (int j = piece.lo[Y]; j < piece.hi[Y]; j++)
    for (int i = piece.lo[X] + thread_number(); i < piece.hi[X]; i += THREADS) visit(i, j);
}

// The result is good in thread 0.
template <typename T, typename Combine>
__device__ T combine_block(T own, Combine combine) {
  T *shared = reinterpret_cast<T *>(shared_memory);
  for (int half = THREADS / 2; half > 0; half /= 2) {
    if (thread_number() >= half && thread_number() < 2 * half) shared[thread_number()] = own;
    __syncthreads();
    if (thread_number() < half) own = combine(own, shared[thread_number() + half]);
  }
  return own;
}

template <typename T>
Launch reduction(Region region, int64_t blocks) {
  return {region, blocks, THREADS, THREADS * sizeof(T)};
}

inline ReductionSpace *space_of(const Patch *patch) {
  return static_cast<ReductionSpace *>(gpu_of(patch)->reduction_space.data);
}
