// A checkpoint's three arrays of tracers: their ids, and their places along each axis.
#pragma once

#include "base/error.h"
#include "mesh/tracers.h"

#include <hdf5.h>

enum { TRACER_ARRAYS = 1 + AXES };

bool create_tracer_arrays(hid_t file, int64_t count, hid_t creation);
void check_tracer_arrays(hid_t file, int64_t count, Error *why);

// Moves those from `first` on, as many as the columns count. It makes every call whatever fails.
bool transfer_tracers(hid_t file, const TracerColumns *tracers, int64_t first, bool is_writing,
                      hid_t how);
