// The tracers' push and their other passes, with a thread for each item.
#include "cuda/grid.cuh"
#include "kernels/arrange_tracers.h"

namespace {

constexpr int THREADS = 256;

Launch for_items(Region region, int64_t items) {
  return {region, (items + THREADS - 1) / THREADS, THREADS, 0};
}

__device__ __forceinline__ int64_t item_number() {
  return int64_t{blockIdx.x} * THREADS + thread_number();
}

template <void push_tracer(const TracerFlow *, const TracerColumns *, int64_t)>
__global__ void push(const GRID_CONSTANT TracerFlow flow,
                     const GRID_CONSTANT TracerColumns tracers) {
  if (item_number() < tracers.count) push_tracer(&flow, &tracers, item_number());
}

__global__ void arrange(const GRID_CONSTANT TracerFlow flow, const GRID_CONSTANT TracerPass pass) {
  const int64_t k = pass.first + item_number();
  if (k < pass.end) arrange_item(&flow, &pass, k);
}

} // namespace

void cuda_push_tracers(const Patch *patch, const TracerColumns *tracers, Phase phase, double dt) {
  launch(patch, for_items(REGION_TRACER_PUSH, tracers->count),
         phase == PREDICTOR ? push<predict_tracer> : push<correct_tracer>, flow_of(patch, dt),
         *tracers);
}

void cuda_arrange_tracers(const Patch *patch, const TracerPass *pass) {
  launch(patch, for_items(region_of_pass(pass->kind), pass->end - pass->first), arrange,
         flow_of(patch, pass->dt), *pass);
}
