#include "fused/blocks.h"

#include "mesh/chunk.h"

#include <math.h>

enum {
  // Wider rows spill the pipeline's slots out of a core's own cache.
  WIDEST_BLOCK = 1280,
  // What a block's edges add, in recomputed cells, held values and the start of each row's loops.
  EXTRA_COLUMNS = 40,
  EXTRA_ROWS = 8,
  MAX_BLOCKS_PER_THREAD = 16,
};

int64_t block_count(const Blocks *blocks) {
  return (int64_t)blocks->count[X] * blocks->count[Y];
}

static int units_along_x(const Blocks *blocks) {
  return ceiling_ratio(blocks->cells[X], blocks->unit);
}

int widest_block(const Blocks *blocks) {
  return ceiling_ratio(units_along_x(blocks), blocks->count[X]) * blocks->unit;
}

// The rows of a run that are left after its first bands, of which there is at least one more.
static int rows_after(int bands, int height) {
  return bands == 0 ? height : height >> (bands + 1);
}

static int band_start(const Blocks *blocks, int band) {
  const int runs = blocks->count[Y] / blocks->taper, run = band / blocks->taper;
  const int first = split_point(blocks->cells[Y], runs, run);
  const int end = split_point(blocks->cells[Y], runs, run + 1);
  return end - rows_after(band % blocks->taper, end - first);
}

Box block_cells(const Blocks *blocks, int64_t block) {
  const int column = (int)(block % blocks->count[X]), band = (int)(block / blocks->count[X]);
  const int units = units_along_x(blocks);
  return box_from(
      split_point(units, blocks->count[X], column) * blocks->unit,
      min_int(split_point(units, blocks->count[X], column + 1) * blocks->unit, blocks->cells[X]),
      band_start(blocks, band), band_start(blocks, band + 1));
}

// Blocks cost more where there are waves, so threads also wait for a part of the smallest at the
// end.
double blocks_cost(const Blocks *blocks, int threads) {
  const int runs = blocks->count[Y] / blocks->taper, height = ceiling_ratio(blocks->cells[Y], runs);
  const double turns = ceil((double)blocks->count[X] * runs / threads);
  const int smallest = rows_after(blocks->taper - 1, height);
  const double waiting = threads > 1 ? 0.1 * (smallest + EXTRA_ROWS) : 0;
  return (widest_block(blocks) + EXTRA_COLUMNS) *
         (turns * (height + blocks->taper * EXTRA_ROWS) + waiting);
}

static void consider(Blocks *best, Blocks trial, int threads) {
  if (blocks_cost(&trial, threads) < blocks_cost(best, threads)) *best = trial;
}

Blocks blocks_for(Box cells, int threads, const int largest[AXES]) {
  const int width = box_length(cells, X), height = box_length(cells, Y);
  if (largest[X] > 0)
    return (Blocks){{width, height},
                    {ceiling_ratio(width, largest[X]), ceiling_ratio(height, largest[Y])},
                    1,
                    1};

  const int fewest_columns = max_int(ceiling_ratio(width, WIDEST_BLOCK), 1);
  Blocks best = {{width, height}, {fewest_columns, 1}, VALUES_PER_CACHE_LINE, 1};
  const int most_columns = min_int(fewest_columns + threads - 1, units_along_x(&best));
  const int most_bands = min_int(1 + MAX_BLOCKS_PER_THREAD * threads, height);
  for (int columns = fewest_columns; columns <= most_columns; columns++) {
    for (int bands = 1; bands <= most_bands; bands++)
      consider(&best, (Blocks){{width, height}, {columns, bands}, best.unit, 1}, threads);
    for (int taper = 2; rows_after(taper, height / threads) > 0; taper++)
      consider(&best, (Blocks){{width, height}, {columns, threads * taper}, best.unit, taper},
               threads);
  }
  return best;
}
