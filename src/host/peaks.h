#pragma once

#include "backend.h"

Peaks measure_cpu_peaks(const Patch *patch);
