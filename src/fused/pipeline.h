// The fused step on a CPU. Each thread takes blocks through the whole step row by row, so that
// nothing but the state leaves its cache. Block edges are recomputed, and the state is updated in
// place.
#pragma once

#include "backend.h"

typedef struct Pipeline Pipeline;

// `largest_block` is as in blocks_for(). On failure it is NULL, and the patch has the fault.
Pipeline *pipeline_create(const Patch *patch, const int largest_block[AXES]);
void pipeline_destroy(Pipeline *pipeline);

// At most what one takes. It is quick on any mesh.
double pipeline_bytes(const Patch *patch, const int largest_block[AXES]);

// These are as fused_split_cost() and fused_step() in backend.h.
double pipeline_split_cost(const Pipeline *pipeline);
DtLimit pipeline_step(Pipeline *pipeline, const Patch *patch, FusedStep step, StepPart part);
