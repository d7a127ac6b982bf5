// The quantities that a picture can show.
#pragma once

#include "fields/snapshot.h"

FieldSet image_fields(ImageField field);

// Of the settings' image_field, in one of the rank's own cells.
double value_of_cell(const Snapshot *snapshot, int i, int j);
