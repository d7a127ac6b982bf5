// Filling and copying boxes of a field: the initial state, halo messages and the walls.
#pragma once

#include "mesh/halo_message.h"
#include "mesh/patch.h"

void fill_box(const Patch *patch, Field field, Box box, double value);
void pack_message(const Patch *patch, const HaloMessage *message, double *buffer);
void unpack_message(const Patch *patch, const HaloMessage *message, const double *buffer);
void apply_boundary(const Patch *patch, FieldSet fields);
