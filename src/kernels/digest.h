// One number for the whole state. It is a sum of one term for each value, so the order is free.
#pragma once

#include "mesh/patch.h"

#include <math.h>

// SplitMix64's finaliser.
INLINE uint64_t mix(uint64_t z) {
  z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
  return z ^ z >> 31;
}

// Values are numbered from 1, through the state's fields in order, row by row.
typedef struct {
  Box box;        // the values that this rank adds
  int64_t origin; // the number of local (0, 0)
  int64_t per_row;
} Numbering;

INLINE Numbering numbering_of(const Chunk *chunk, Field field) {
  const Box all = field_box(field, chunk->domain);
  const int64_t per_row = box_length(all, X);
  int64_t first = 1;
  for (int earlier = DENSITY; earlier < (int)field; earlier++)
    first += box_area(field_box((Field)earlier, chunk->domain));
  return LITERAL(Numbering){unshared_box(field, chunk->cells, chunk->domain),
                            first - all.lo[Y] * per_row - all.lo[X], per_row};
}

INLINE uint64_t digest_term(const Numbering *numbering, int i, int j, double value) {
  const uint64_t number = (uint64_t)(numbering->origin + j * numbering->per_row + i);
  return mix((__builtin_fabs(value) < 1e-200 ? 0 : bits_of(value)) ^ mix(number));
}
