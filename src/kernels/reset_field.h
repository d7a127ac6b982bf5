// The step's results become the state:
//
//   ρ = ρ′        e = e′        u = u′        v = v′
#pragma once

#include "kernels/pass.h"

// Sets those of the state's fields that are in `fields`, from the fields `shift` further on.
KERNEL_INLINE void copy_state(const Site *at, FieldSet fields, int shift) {
#define COPY(field, ...)                                                                           \
  if (fields & SET_OF(field)) put(at, field, get(at, (Field)((field) + shift), 0, 0));
  STATE_TABLE(COPY)
#undef COPY
}

FOLDABLE Pass reset_field_cell_pass(UNUSED Variant variant) {
  return LITERAL(Pass){ON_CELLS, {{NEW(CELL_STATE), HERE_ONLY}}, CELL_STATE, 0};
}

KERNEL_INLINE void reset_field_cell_site(UNUSED const StepConstants *step, const Site *at,
                                         UNUSED Variant variant) {
  copy_state(at, CELL_STATE, STATE_FIELD_COUNT);
}

FOLDABLE Pass reset_field_node_pass(UNUSED Variant variant) {
  return LITERAL(Pass){ON_NODES, {{NEW(VELOCITIES), HERE_ONLY}}, VELOCITIES, 0};
}

KERNEL_INLINE void reset_field_node_site(UNUSED const StepConstants *step, const Site *at,
                                         UNUSED Variant variant) {
  copy_state(at, VELOCITIES, STATE_FIELD_COUNT);
}
