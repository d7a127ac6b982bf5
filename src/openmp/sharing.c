#include "openmp/sharing.h"

#include "host/team.h"

// A reduction's call has more to do at its end.
enum { VALUES_PER_CALL = 1024, VALUES_PER_REDUCING_CALL = 8192 };

// Every field read from, and written to, the patch's own array.
static Views whole_fields(const Patch *patch) {
  Views views = {.first_row = 0};
  for (int field = 0; field < FIELD_COUNT; field++)
    views.in[field] = views.out[field] = (View){patch->field[field], patch->row_offset};
  return views;
}

// Every thread of the team calls it.
static void share_rows(const Patch *patch, Region region, double dt, const Share *share,
                       Partial *own) {
  const StepConstants step = step_constants(patch, dt);
  const Views views = whole_fields(patch);
  while (share->row) {
    if (share->is_after_barrier) {
#pragma omp barrier
    }
    TEAMWORK (patch, region) {
      do {
        const Box box = share->box;
        // Short rows go several to a call, to spread its cost.
        const int rows = max_int(
            (own ? VALUES_PER_REDUCING_CALL : VALUES_PER_CALL) / max_int(box_length(box, X), 1), 1);
#pragma omp for schedule(static) nowait
        for (int j = box.lo[Y]; j < box.hi[Y]; j += rows)
          share->row(&step,
                     &(Row){&views, box_from(box.lo[X], box.hi[X], j, min_int(j + rows, box.hi[Y])),
                            own, false});
        share++;
      } while (share->row && !share->is_after_barrier);
    }
  }
}

void share_out(const Patch *patch, Region region, double dt, const Share *shares) {
  WITH_TEAM (patch, region)
#pragma omp parallel
    share_rows(patch, region, dt, shares, NULL);
}

void run_reduction(const Patch *patch, Region region, RowFunction *row, Partial *total,
                   void (*merge)(Partial *total, const Partial *own)) {
  const Partial start = *total;
  WITH_TEAM (patch, region)
#pragma omp parallel
  {
    Partial own = start;
    share_rows(patch, region, 0, (const Share[]){{row, patch->chunk.cells, false}, {0}}, &own);
#pragma omp critical
    merge(total, &own);
  }
}
