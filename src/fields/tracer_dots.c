#include "fields/tracer_dots.h"

#include "base/fatal.h"
#include "comm/world.h"

enum { PIXELS_PER_DOT = 64, DOT_SIDE = 2 };

static int64_t count_shown(Lattice lattice, int stride) {
  return (int64_t)ceiling_ratio(lattice.along[X], stride) * ceiling_ratio(lattice.along[Y], stride);
}

static int pixel_of(const Snapshot *snapshot, Box pixels, Axis axis, int64_t k) {
  const double share = snapshot->tracers.place[axis][k] / snapshot->settings->mesh.cells[axis];
  return min_int((int)(share * pixels.hi[axis]), pixels.hi[axis] - 1);
}

Dots gather_dots(const Snapshot *snapshot, Box pixels, Comm *comm) {
  if (!has_tracers(snapshot->settings)) return (Dots){0};
  const Lattice lattice = tracer_lattice(snapshot->settings);
  int stride = 1;
  while (count_shown(lattice, stride) > box_area(pixels) / PIXELS_PER_DOT) stride++;

  const bool is_mirrored = snapshot->settings->axisymmetric;
  const size_t most = (size_t)count_shown(lattice, stride) * (is_mirrored ? 2 : 1);
  Dot *own = memory_new(most, sizeof *own);
  size_t count = 0, bytes;
  for (int64_t k = 0; k < snapshot->tracers.count && count < most; k++) {
    const int64_t id = snapshot->tracers.id[k];
    if (id % lattice.along[X] % stride != 0 || id / lattice.along[X] % stride != 0) continue;
    const Dot dot = {pixel_of(snapshot, pixels, X, k),
                     pixels.hi[Y] - 1 - pixel_of(snapshot, pixels, Y, k)};
    own[count++] = dot;
    if (is_mirrored) own[count++] = (Dot){dot.x, 2 * pixels.hi[Y] - DOT_SIDE - dot.y};
  }
  Dot *all = comm_gather(comm, own, count * sizeof *own, &bytes);
  memory_delete(own);
  return (Dots){all, bytes / sizeof *all};
}

static void draw_squares(Canvas *canvas, Dots dots, Box pixels, int left, int rim, int colour) {
  for (const Dot *dot = dots.dot; dot != dots.dot + dots.count; dot++) {
    const Box centre = box_from(dot->x, dot->x + DOT_SIDE, dot->y, dot->y + DOT_SIDE);
    const Box square = box_overlap(box_widen(centre, rim), pixels);
    for (int y = square.lo[Y]; y < square.hi[Y]; y++)
      for (int x = square.lo[X]; x < square.hi[X]; x++) canvas_set(canvas, left + x, y, colour);
  }
}

// A light dot in a dark rim shows on any shade. The rims come first, so the order does not matter.
void draw_dots(Canvas *canvas, Dots dots, Box pixels, int left) {
  if (dots.count == 0) return;
  draw_squares(canvas, dots, pixels, left, 1, PAPER);
  draw_squares(canvas, dots, pixels, left, 0, INK);
}
