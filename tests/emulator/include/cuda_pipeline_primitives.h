// CUDA's asynchronous copies to shared memory. Until its thread waits for one, its target is NaN.
#pragma once

#include <cstddef>

// NOLINTBEGIN(bugprone-reserved-identifier)
void __pipeline_memcpy_async(void *to, const void *from, size_t bytes);
void __pipeline_commit();
void __pipeline_wait_prior(size_t batches_left);
// NOLINTEND(bugprone-reserved-identifier)
