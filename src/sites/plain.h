// The plain loops' view of the fields, as site.h describes it: whole arrays.
#pragma once

#include "lanes/lanes.h"
#include "mesh/patch.h"

typedef struct {
  double *of[FIELD_COUNT];
  ptrdiff_t pitch;
} Fields;

INLINE Fields fields_of(const Patch *patch) {
  Fields fields;
  __builtin_memcpy(fields.of, patch->field, sizeof fields.of);
  fields.pitch = patch->chunk.pitch;
  return fields;
}

typedef struct {
  const Fields *fields;
  ptrdiff_t i;
  int j;
} Site;

#define SITE(fields, i, j) (&(const Site){&(fields), i, j})

INLINE real get(const Site *at, Field field, int di, int dj) {
  const double *row = at->fields->of[field] + (at->j + dj) * at->fields->pitch;
  return row[at->i + di];
}

INLINE int64_t get_bits(const Site *at, Field field, int di, int dj) {
  const double *row = at->fields->of[field] + (at->j + dj) * at->fields->pitch;
  int64_t bits;
  __builtin_memcpy(&bits, &row[at->i + di], sizeof bits);
  return bits;
}

INLINE void put(const Site *at, Field field, real value) {
  double *row = at->fields->of[field] + at->j * at->fields->pitch;
  row[at->i] = (double)value;
}

INLINE mask active_lanes(UNUSED const Site *at) {
  return true;
}

INLINE bool holds_at(UNUSED const Site *at, mask condition) {
  return condition;
}

INLINE const Site *read_afresh(const Site *at, UNUSED Site *copy) {
  return at;
}
