// The numbered files in the current folder: VTK files and pictures. A folder holds one run's series
// of each, which a new run replaces and a restart continues.
#pragma once

#include "comm/comm.h"
#include "solver/settings.h"

typedef enum { GRID_FRAMES, TRACER_FRAMES, PICTURE_FRAMES } FrameKind;

enum { FRAME_NAME_BYTES = 48 };
// A picture's name has no rank.
const char *frame_name(FrameKind kind, int rank, int step, char name[FRAME_NAME_BYTES]);
// The step of the frame that has exactly this name, or −1.
int frame_step(FrameKind kind, const char *name);

// A VTK file's title comes after this.
#define VTK_START "# vtk DataFile Version 3.0\n"

// Each frame holds this text: the program's name, and a hash of the state's lineage and of all that
// a restart must match.
#define SIGNATURE_START "clover_leaf"
enum { SIGNATURE_BYTES = sizeof SIGNATURE_START + 17 };
const char *frame_signature(const Settings *settings, uint64_t lineage,
                            char signature[SIGNATURE_BYTES]);

// Whether the folder's frames are not known to be of another problem or lineage.
bool series_can_continue(FrameKind kind, const Settings *settings, uint64_t lineage);
// Removes those from rank 0's `step` on that this program wrote, and the partial ones. There may be
// millions, so every rank calls it and takes its share. All get the same error. A trial only
// finds whether they may be removed.
bool series_cut(FrameKind kind, int step, bool is_trial, Comm *comm, Error *error);
