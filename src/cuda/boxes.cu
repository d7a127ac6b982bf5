// Filling and copying boxes of a field: the initial state, halo messages and the ghost cells.
#include "cuda/grid.cuh"
#include "mesh/boundary.h"

namespace {

constexpr int THREADS = 256, MAX_BLOCKS = 1024;

int blocks_for(int64_t values) {
  const int64_t blocks = (values + THREADS - 1) / THREADS;
  return blocks < MAX_BLOCKS ? static_cast<int>(blocks) : MAX_BLOCKS;
}

// Shares the values of `box`, row by row, among the threads of `blocks` blocks.
template <typename Visit>
__device__ void for_each_value(Box box, int blocks, Visit visit) {
  const int width = max_int(box_length(box, X), 1);
  const int first = static_cast<int>(blockIdx.x % blocks) * THREADS + thread_number();
  for (int64_t k = first; k < box_area(box); k += int64_t{blocks} * THREADS)
    visit(box.lo[X] + static_cast<int>(k % width), box.lo[Y] + static_cast<int>(k / width), k);
}

__global__ void fill(double *values, ptrdiff_t pitch, Box box, double value) {
  for_each_value(box, static_cast<int>(gridDim.x),
                 [=](int i, int j, int64_t) { values[j * pitch + i] = value; });
}

// Each part of the message has `blocks` blocks.
__global__ void copy_message(const GRID_CONSTANT Frame frame,
                             const GRID_CONSTANT HaloMessage message, int blocks, double *buffer) {
  const MessagePart &part = message.part[blockIdx.x / blocks];
  for_each_value(part.box, blocks, [&](int i, int j, int64_t k) {
    double *value = &frame.field[part.field][j * frame.chunk.pitch + i];
    if (message.direction == OUTGOING)
      buffer[part.offset + k] = *value;
    else
      *value = buffer[part.offset + k];
  });
}

// Each strip of each field has `blocks` blocks.
__global__ void fill_ghosts(const GRID_CONSTANT Frame frame, FieldSet fields, int blocks) {
  const int strip = static_cast<int>(blockIdx.x / blocks);
  const Field field = field_of_strip(fields, strip);
  for_each_value(
      ghost_strip(&frame.chunk, field, strip % STRIP_COUNT), blocks,
      [&](int i, int j, int64_t) { fill_ghost(&frame.chunk, field, frame.field[field], i, j); });
}

} // namespace

void cuda_fill(const Patch *patch, Field field, Box box, double value) {
  launch(patch, {REGION_STEP, blocks_for(box_area(box)), THREADS, 0}, fill, patch->field[field],
         patch->chunk.pitch, box, value);
}

void cuda_copy_message(const Patch *patch, const HaloMessage *message, double *buffer) {
  const int blocks = blocks_for(message->length / message->part_count);
  const Region region = message->direction == OUTGOING ? REGION_PACK : REGION_UNPACK;
  launch(patch, {region, int64_t{blocks} * message->part_count, THREADS, 0}, copy_message,
         Frame(patch, 0), *message, blocks, buffer);
}

void cuda_apply_boundary(const Patch *patch, FieldSet fields) {
  const int blocks = blocks_for(longest_strip(&patch->chunk));
  const int strips = STRIP_COUNT * count_fields(fields);
  launch(patch, {REGION_WALLS, int64_t{blocks} * strips, THREADS, 0}, fill_ghosts, Frame(patch, 0),
         fields, blocks);
}
