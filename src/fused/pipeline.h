// The fused step on a CPU. Each thread takes blocks through the whole step row by row, so that
// nothing but the state leaves its cache. Block edges are recomputed, and the state is updated in
// place.
#pragma once

#include "backend.h"

// It is the patch's `device`. `largest_block` is as in blocks_for().
bool pipeline_open(Patch *patch, const int largest_block[AXES]);

// These are entries of backend.h. The first is quick on any mesh.
double pipeline_bytes(const Patch *patch);
void pipeline_start(const Patch *patch);
double pipeline_split_cost(const Patch *patch);
DtLimit pipeline_step(Patch *patch, FusedStep step, StepPart part);
void pipeline_close(Patch *patch);
