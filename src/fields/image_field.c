#include "fields/image_field.h"

#include <math.h>

FieldSet image_fields(ImageField field) {
  switch (field) {
  case IMAGE_PRESSURE: return GAS;
  case IMAGE_SPEED:
  case IMAGE_VORTICITY: return VELOCITIES;
  case IMAGE_SCHLIEREN: return SET_OF(DENSITY);
  case IMAGE_MACH: return VELOCITIES | SET_OF(ENERGY);
  default: return SET_OF(DENSITY + field);
  }
}

static double corner_mean(const Snapshot *snapshot, Field field, int i, int j) {
  const double *bottom = snapshot_row(snapshot, field, j),
               *top = snapshot_row(snapshot, field, j + 1);
  return (bottom[i] + bottom[i + 1] + top[i] + top[i + 1]) / 4;
}

static double speed_of(const Snapshot *snapshot, int i, int j) {
  return hypot(corner_mean(snapshot, XVEL, i, j), corner_mean(snapshot, YVEL, i, j));
}

// Cold gas has no sound, so any speed in it is infinitely supersonic.
static double mach_of(const Snapshot *snapshot, int i, int j) {
  const double gamma = snapshot->settings->gamma, speed = speed_of(snapshot, i, j);
  const double sound_squared = gamma * (gamma - 1) * snapshot_row(snapshot, ENERGY, j)[i];
  if (sound_squared > 0) return speed / sqrt(sound_squared);
  return speed > 0 ? INFINITY : 0;
}

static double vorticity_of(const Snapshot *snapshot, int i, int j) {
  const Mesh *mesh = &snapshot->settings->mesh;
  const double *u = snapshot_row(snapshot, XVEL, j) + i, *v = snapshot_row(snapshot, YVEL, j) + i;
  const double *u_above = u + snapshot->chunk.pitch, *v_above = v + snapshot->chunk.pitch;
  return ((v[1] - v[0]) + (v_above[1] - v_above[0])) / (2 * mesh_spacing(mesh, X)) -
         ((u_above[0] - u[0]) + (u_above[1] - u[1])) / (2 * mesh_spacing(mesh, Y));
}

// Ghost cells are not gas, so the difference is one-sided at a side. But the gas does go on past a
// periodic side, and past an axis of symmetry as its own mirror image.
static double density_slope(const Snapshot *snapshot, Axis axis, int i, int j) {
  const Chunk *chunk = &snapshot->chunk;
  const int index = axis == X ? i : j;
  const int back = index > chunk->bounds.lo[axis], ahead = index + 1 < chunk->bounds.hi[axis];
  const int cells = ahead + (back || (axis == Y && snapshot->settings->axisymmetric));
  if (cells == 0) return 0;
  const ptrdiff_t stride = axis == X ? 1 : chunk->pitch;
  const double *density = snapshot_row(snapshot, DENSITY, j) + i;
  return (density[ahead * stride] - density[-back * stride]) /
         (cells * mesh_spacing(&snapshot->settings->mesh, axis));
}

static double state_of(const Snapshot *snapshot, Field field, int i, int j) {
  return stagger(field, X) ? corner_mean(snapshot, field, i, j)
                           : snapshot_row(snapshot, field, j)[i];
}

double value_of_cell(const Snapshot *snapshot, int i, int j) {
  const ImageField shown = snapshot->settings->image_field;
  switch (shown) {
  case IMAGE_PRESSURE:
    return (snapshot->settings->gamma - 1) * state_of(snapshot, DENSITY, i, j) *
           state_of(snapshot, ENERGY, i, j);
  case IMAGE_SPEED: return speed_of(snapshot, i, j);
  case IMAGE_SCHLIEREN:
    return hypot(density_slope(snapshot, X, i, j), density_slope(snapshot, Y, i, j));
  case IMAGE_VORTICITY: return vorticity_of(snapshot, i, j);
  case IMAGE_MACH: return mach_of(snapshot, i, j);
  default: return state_of(snapshot, (Field)(DENSITY + shown), i, j);
  }
}
