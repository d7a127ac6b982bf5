// Filling and copying boxes of a field on an OpenMP device: the initial state, halo messages and
// the ghost cells beyond the sides.
#include "kernels/loop_nest.h"
#include "loops/target.h"
#include "mesh/boundary.h"

void target_fill(const Patch *patch, Field field, Box box, double value) {
  double *values = patch->field[field];
  const ptrdiff_t pitch = patch->chunk.pitch;
  OMP_ROWS(parallel for firstprivate(box) is_device_ptr(values))
  for (int j = box.lo[Y]; j < box.hi[Y]; j++)
    for (int i = box.lo[X]; i < box.hi[X]; i++) values[j * pitch + i] = value;
}

void target_copy_message(const Patch *patch, const HaloMessage *message, double *buffer) {
  const Direction direction = message->direction;
  const ptrdiff_t pitch = patch->chunk.pitch;
  region_enter(patch->recorder, direction == OUTGOING ? REGION_PACK : REGION_UNPACK);
  for (int p = 0; p < message->part_count; p++) {
    const Box box = message->part[p].box;
    double *values = patch->field[message->part[p].field],
           *packed = buffer + message->part[p].offset;
    OMP_ROWS(parallel for firstprivate(box) is_device_ptr(values, packed))
    for (int j = box.lo[Y]; j < box.hi[Y]; j++) {
      for (int i = box.lo[X]; i < box.hi[X]; i++) {
        const ptrdiff_t k = (ptrdiff_t)(j - box.lo[Y]) * box_length(box, X) + (i - box.lo[X]);
        if (direction == OUTGOING)
          packed[k] = values[j * pitch + i];
        else
          values[j * pitch + i] = packed[k];
      }
    }
  }
  region_leave(patch->recorder);
}

// One launch covers the four strips of every field, each as a line of values.
void target_apply_boundary(const Patch *patch, FieldSet set) {
  const Fields fields = fields_of(patch);
  const Chunk chunk = patch->chunk;
  const int strips = STRIP_COUNT * count_fields(set);
  const int64_t longest = longest_strip(&chunk);
  region_enter(patch->recorder, REGION_WALLS);
  OMP_ROWS(parallel for firstprivate(fields, chunk))
  for (int strip = 0; strip < strips; strip++) {
    for (int64_t k = 0; k < longest; k++) {
      const Field field = field_of_strip(set, strip);
      const Box box = ghost_strip(&chunk, field, strip % STRIP_COUNT);
      const int width = box_length(box, X);
      if (k < box_area(box))
        fill_ghost(&chunk, field, fields.of[field], box.lo[X] + (int)(k % width),
                   box.lo[Y] + (int)(k / width));
    }
  }
  region_leave(patch->recorder);
}
