#include "fields/image_field.h"

#include <math.h>

FieldSet image_fields(ImageField field) {
  if (field == IMAGE_SPEED) return VELOCITIES;
  return field == IMAGE_PRESSURE ? GAS : SET_OF(DENSITY + field);
}

static double corner_mean(const Snapshot *snapshot, Field field, int i, int j) {
  const double *bottom = snapshot_row(snapshot, field, j),
               *top = snapshot_row(snapshot, field, j + 1);
  return (bottom[i] + bottom[i + 1] + top[i] + top[i + 1]) / 4;
}

double value_of_cell(const Snapshot *snapshot, int i, int j) {
  const ImageField shown = snapshot->settings->image_field;
  if (shown == IMAGE_SPEED)
    return hypot(corner_mean(snapshot, XVEL, i, j), corner_mean(snapshot, YVEL, i, j));
  if (shown == IMAGE_PRESSURE)
    return (snapshot->settings->gamma - 1) * snapshot_row(snapshot, DENSITY, j)[i] *
           snapshot_row(snapshot, ENERGY, j)[i];
  const Field field = (Field)(DENSITY + shown);
  return stagger(field, X) ? corner_mean(snapshot, field, i, j)
                           : snapshot_row(snapshot, field, j)[i];
}
