// The tuned back end's entries, as backend.h describes them.
#pragma once

#include "backend.h"

extern const Kernels tuned_kernels;

void tuned_field_summary(const Patch *patch, Sums *sums);
DtLimit tuned_fused_step(Patch *patch, FusedStep step, StepPart part);
