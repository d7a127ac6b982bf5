// The interior of a fused step, where no side is within reach. A block takes a strip of columns,
// with a thread for each, and marches up a band of rows. In each turn every stage makes one row, at
// its own lag. Only the state goes to and from device memory.
#pragma once

#include "cuda/plan.cuh"

namespace {

// More blocks would leave a thread too few registers.
constexpr int STRIP_COLUMNS = 128, MARCHES_AT_ONCE = 2;

// The threads at a strip's edges read beyond it. What they make of that is not needed.
constexpr int SHARED_ROW_PITCH = STRIP_COLUMNS + 2 * KERNEL_REACH;

template <Variant VARIANT>
constexpr size_t MARCH_BYTES = sizeof(double) * SHARED_ROW_PITCH *PLAN<VARIANT>.shared_rows;

// The last rows of one value, newest first, in a thread's own column and in those beside it.
template <int VALUE, int DEPTH>
struct History {
  real rows[2 * KERNEL_REACH + 1][DEPTH];
};

template <int VALUE, int DEPTH>
DEVICE real *column_of(History<VALUE, DEPTH> &history, int di) {
  return history.rows[KERNEL_REACH + di];
}

template <Variant VARIANT, typename = std::make_integer_sequence<int, PLAN<VARIANT>.values>>
struct Histories;
template <Variant VARIANT, int... K>
struct Histories<VARIANT, std::integer_sequence<int, K...>>
    : History<K, PLAN<VARIANT>.value[K].depth>... {};

// One thread's march.
template <Variant VARIANT>
struct March {
  static constexpr int VALUES = PLAN<VARIANT>.values;

  const Frame &frame;
  Box own;
  int i, first_row;
  unsigned turn;
  Histories<VARIANT> histories;

  template <int VALUE>
  static DEVICE double &shared(unsigned in_turn, int di) {
    constexpr Value value = PLAN<VARIANT>.value[VALUE];
    const unsigned row = value.first_shared_row + in_turn % value.shared_rows;
    return shared_memory[row * SHARED_ROW_PITCH + KERNEL_REACH + thread_number() + di];
  }

  // Starts to copy a row of the state. Where the step reads none, the nearest will do.
  DEVICE void fetch(unsigned for_turn) const {
    constexpr Reach rim = RIM<VARIANT>;
    const int column = min_int(i, own.hi[X] - 1 + rim.hi[X]);
    for_constants<0, STATE_FIELD_COUNT>([&](auto k) LAMBDA {
      constexpr Value value = PLAN<VARIANT>.value[k.value];
      const int rows_up = static_cast<int>(for_turn) - value.lag;
      const int row = min_int(first_row + (value.lag > 0 ? max_int(rows_up, 0) : rows_up),
                              own.hi[Y] - 1 + rim.hi[Y]);
      start_copy(&shared<k.value>(for_turn, 0), in_memory(frame, value.field, column, row));
    });
    end_batch_of_copies();
  }

  DEVICE void load() {
    fetch(turn + 1);
    wait_until_batches_left<1>();
    for_constants<0, STATE_FIELD_COUNT>(
        [&](auto k) LAMBDA { column_of<k.value>(histories, 0)[0] = shared<k.value>(turn, 0); });
  }

  // Takes from the other columns what they have made since the last barrier. If that was in the
  // last turn, it is a row old by now.
  template <int STAGE>
  DEVICE void meet_other_columns() {
    __syncthreads();
    for_members<PLAN<VARIANT>.stage[STAGE].passed_sideways>([&](auto k) LAMBDA {
      constexpr int age = PLAN<VARIANT>.value[k.value].maker >= STAGE;
#pragma unroll
      for (int di = -KERNEL_REACH; di <= KERNEL_REACH; di++)
        if (di != 0) column_of<k.value>(histories, di)[age] = shared<k.value>(turn, di);
    });
  }

  template <int STAGE>
  DEVICE void make_row() {
    constexpr int lag = PLAN<VARIANT>.stage[STAGE].lag;
    const int j = first_row + static_cast<int>(turn) - lag;
    run_stage<VARIANT, STAGE>(
        frame, own, i, j,
        [&](auto k, int di, int dj) LAMBDA {
          constexpr int makers_lag = PLAN<VARIANT>.value[k.value].lag;
          return column_of<k.value>(histories, di)[lag - makers_lag - dj];
        },
        [&](auto k, real result) LAMBDA {
          column_of<k.value>(histories, 0)[0] = result;
          if constexpr (PLAN<VARIANT>.value[k.value].shared_rows > 0)
            shared<k.value>(turn, 0) = result;
        });
  }

  DEVICE void age_rows() {
    for_constants<0, VALUES>([&](auto k) LAMBDA {
      constexpr Value value = PLAN<VARIANT>.value[k.value];
      constexpr int beside = value.shared_rows > 0 ? KERNEL_REACH : 0;
#pragma unroll
      for (int di = -beside; di <= beside; di++) {
        real *column = column_of<k.value>(histories, di);
#pragma unroll
        for (int age = value.depth - 1; age > 0; age--) column[age] = column[age - 1];
      }
    });
  }

  DEVICE void take_turn() {
    load();
    for_constants<LOAD + 1, STAGES>([&](auto s) LAMBDA {
      if constexpr (PLAN<VARIANT>.stage[s.value].march_waits) meet_other_columns<s.value>();
      make_row<s.value>();
    });
    age_rows();
  }
};

template <Variant VARIANT>
__global__ void LAUNCH_BOUNDS(STRIP_COLUMNS, MARCHES_AT_ONCE, MARCH_BYTES<VARIANT>)
    march(const GRID_CONSTANT Frame frame, Grid grid) {
  constexpr Reach rim = RIM<VARIANT>;
  constexpr int longest_lag = PLAN<VARIANT>.longest_lag;
  const Box own = grid.piece();
  March<VARIANT> m = {frame, own, own.lo[X] + rim.lo[X] + thread_number(), own.lo[Y] + rim.lo[Y],
                      0,     {}};
  const auto turns = static_cast<unsigned>(own.hi[Y] + longest_lag - m.first_row);
  m.fetch(0);
  // Two turns at once spare half the moves between registers. More or fewer are slower. If that
  // makes one turn too many, it stores nothing.
  for (unsigned pair = 0; 2 * pair < turns; pair++) {
#pragma unroll
    for (unsigned k = 0; k < 2; k++) m.turn = 2 * pair + k, m.take_turn();
  }
  wait_until_batches_left<0>();
}

// The part of `box` that can march. It may read the nodes on a side, but no cell beyond one.
template <Variant VARIANT>
Box interior_of(const Patch *patch, Box box) {
  constexpr Reach rim = reach_of(PLAN<VARIANT>.cells_read);
  const Reach inwards = reach(-rim.lo[X], -rim.hi[X], -rim.lo[Y], -rim.hi[Y]);
  return box_overlap(box, box_grow(patch->chunk.bounds, inwards));
}

template <Variant VARIANT>
void launch_march(const Patch *patch, Box interior, double dt) {
  static_assert(MARCH_BYTES<VARIANT> <= USUAL_SHARED_BYTES, "it would have to ask for so much");
  constexpr Reach rim = RIM<VARIANT>;
  const Grid grid =
      bands(interior, STRIP_COLUMNS - (rim.hi[X] - rim.lo[X]),
            blocks_at_once(patch, MARCHES_AT_ONCE, MARCH_BYTES<VARIANT>), rim.hi[Y] - rim.lo[Y]);
  launch(patch, {REGION_MARCH, grid.blocks(), STRIP_COLUMNS, MARCH_BYTES<VARIANT>}, march<VARIANT>,
         Frame(patch, dt), grid);
}

} // namespace
