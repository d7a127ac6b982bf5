// The quantities that a picture can show.
#pragma once

#include "fields/snapshot.h"

FieldSet image_fields(ImageField field);

// Those of them that are also read one cell into the halo.
INLINE FieldSet image_halo_fields(ImageField field) {
  return field == IMAGE_SCHLIEREN ? SET_OF(DENSITY) : 0;
}

// A derivative lies in lines a cell or two wide, which a sample of the cells would break up.
INLINE bool is_derivative(ImageField field) {
  return field == IMAGE_SCHLIEREN || field == IMAGE_VORTICITY;
}

// What the quantity is multiplied by on the far side of an axis of symmetry.
INLINE int sign_in_mirror(ImageField field) {
  return field == IMAGE_VORTICITY || (int)field == YVEL - DENSITY ? -1 : 1;
}

// Of the settings' image_field, in one of the rank's own cells.
double value_of_cell(const Snapshot *snapshot, int i, int j);
