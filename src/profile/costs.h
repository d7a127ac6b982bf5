// The arithmetic and the memory traffic of each kernel. Each kernel's header has its counts:
// the operations (+ − × ÷ √) that every cell needs in a step, and the fields that its loops pass
// over.
#pragma once

#include "profile/profile.h"

// Sets the flops and bytes of the kernels that ran, and of the step as a whole.
void add_costs(Profile *profile, const Cost *costs, double cells, int ranks);
