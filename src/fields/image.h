// A picture of one field, with its colour scale and the tracers.
#pragma once

#include "comm/comm.h"
#include "fields/image_field.h"

// For fnmatch().
#define IMAGE_NAMES "clover.[0-9][0-9][0-9][0-9][0-9]*.png"

// What drawing takes on rank 0.
double image_bytes(const Settings *settings);

// Every rank calls it, and sends only the pixels that lie in its cells. Rank 0 writes the file. The
// snapshot's halo holds the image_halo_fields().
bool image_write(const Snapshot *snapshot, Comm *comm, Error *error);
