// field_summary and the digest.
#include "cuda/gather.cuh"
#include "cuda/reduction.cuh"
#include "kernels/digest.h"
#include "kernels/field_summary.h"

namespace {

void clear_result(const Patch *patch) {
  if (!failed(patch->fault))
    check(patch,
          cudaMemsetAsync(&space_of(patch)->result, 0, sizeof(Result), gpu_of(patch)->stream),
          CALL_NAME(cudaMemsetAsync));
}

// After a fault it is not to be believed, but it is safe to use.
template <typename T>
T fetch_result(const Patch *patch) {
  void *pinned = gpu_of(patch)->result.data;
  cuda_download(patch, pinned, &space_of(patch)->result, sizeof(T));
  cuda_synchronize(patch);
  return failed(patch->fault) ? T{} : *static_cast<const T *>(pinned);
}

__global__ void add_up_fields(Frame frame, Grid grid, Sums *sums) {
  Tallies own = empty_tallies();
  for_own_values(grid, [&](int i, int j) {
    Site at;
    gather_from_memory<field_summary_pass, 0>(&at, frame, i, j);
    field_summary_site(&frame.step, &at, &own, sums);
  });
  const Tallies all = combine_block(own, [=](Tallies a, const Tallies &b) {
    for (int k = 0; k < SUM_COUNT; k++) {
      tally_add(&a.of[k], b.of[k].high, &sums->of[k]);
      tally_add(&a.of[k], b.of[k].low, &sums->of[k]);
    }
    return a;
  });
  if (thread_number() == 0) settle_tallies(&all, sums);
}

__global__ void add_up_digest(const double *values, ptrdiff_t pitch, Numbering numbering, Grid grid,
                              uint64_t *digest) {
  uint64_t own = 0;
  for_own_values(
      grid, [&](int i, int j) { own += digest_term(&numbering, i, j, values[j * pitch + i]); });
  const uint64_t all = combine_block(own, [](uint64_t a, uint64_t b) { return a + b; });
  if (thread_number() == 0) atomicAdd(reinterpret_cast<unsigned long long *>(digest), all);
}

} // namespace

void cuda_field_summary(const Patch *patch, Sums *sums) {
  const Grid grid = reduction_grid(patch->chunk.cells);
  clear_result(patch);
  launch(patch, reduction<Tallies>(REGION_FIELD_SUMMARY, grid.blocks()), add_up_fields,
         Frame(patch, 0), grid, &space_of(patch)->result.sums);
  *sums = fetch_result<Sums>(patch);
}

uint64_t cuda_digest(const Patch *patch) {
  clear_result(patch);
  FOR_EACH_FIELD (field, STATE_FIELDS) {
    const Numbering numbering = numbering_of(&patch->chunk, field);
    const Grid grid = reduction_grid(numbering.box);
    launch(patch, reduction<uint64_t>(REGION_OUTPUT, grid.blocks()), add_up_digest,
           patch->field[field], patch->chunk.pitch, numbering, grid,
           &space_of(patch)->result.digest);
  }
  return fetch_result<uint64_t>(patch);
}
