#pragma once

#include "backend.h"

extern const Kernels plain_kernels, target_plain_kernels;
