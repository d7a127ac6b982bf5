// This file keeps the exact rounding flags in every build.
#include "kernels/digest.h"

#include "kernels/loop_nest.h"

uint64_t OWN_NAME(digest)(const Patch *patch) {
  const Fields fields = fields_of(patch);
  uint64_t sum = 0;
  FOR_EACH_FIELD (field, STATE_FIELDS) {
    const Numbering numbering = numbering_of(&patch->chunk, field);
    const Box box = numbering.box;
    OMP_ROWS(parallel for firstprivate(fields, field, numbering, box) REDUCE(+, sum))
    for (int j = box.lo[Y]; j < box.hi[Y]; j++)
      for (int i = box.lo[X]; i < box.hi[X]; i++)
        sum += digest_term(&numbering, i, j, get(SITE(fields, i, j), field, 0, 0));
  }
  return sum;
}
