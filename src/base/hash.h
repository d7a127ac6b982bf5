// FNV-1a. It tells texts apart, and is no defence against forgery.
#pragma once

#include "base/portable.h"

#include <stddef.h>
#include <stdint.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

INLINE uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count) {
  for (size_t k = 0; k < count; k++)
    hash = (hash ^ ((const unsigned char *)bytes)[k]) * UINT64_C(0x100000001b3);
  return hash;
}
