#pragma once

#include "base/portable.h"

BEGIN_C_LINKAGE

// Seconds since some fixed moment, from a clock that never goes back.
double clock_seconds(void);
// The time for which the calling thread has had a CPU.
double clock_cpu_seconds(void);

END_C_LINKAGE
