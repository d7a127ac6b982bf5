// Gathers a formula's inputs from its declared stencils, and stores its results.
//
// Every index into a Site must be a constant as the code compiles. If one is not, the Site leaves
// the registers, and a step takes 200 times as long. So the loops here are made of templates.
#pragma once

#include "cuda/grid.cuh"
#include "kernels/pass.h"

#include <utility>

#define DEVICE __device__ __forceinline__
#define LAMBDA __attribute__((always_inline))

// An int in a type, so that it is still a constant as a lambda's argument.
template <int N>
struct Constant {
  static constexpr int value = N;
};

template <int FIRST, typename Visit, int... K>
DEVICE void visit_each(UNUSED Visit visit, std::integer_sequence<int, K...>) {
  (visit(Constant<FIRST + K>{}), ...);
}

// Calls `visit` with each Constant from FIRST up to END.
template <int FIRST, int END, typename Visit>
DEVICE void for_constants(Visit visit) {
  visit_each<FIRST>(visit, std::make_integer_sequence<int, END - FIRST>{});
}

DERIVED int nth_member(uint64_t set, int n) {
  for (; n > 0; n--) set &= set - 1;
  return __builtin_ctzll(set);
}

template <uint64_t SET, typename Visit, int... N>
DEVICE void visit_members(UNUSED Visit visit, std::integer_sequence<int, N...>) {
  (visit(Constant<nth_member(SET, N)>{}), ...);
}

// Calls `visit` with a Constant for each member of a set of bits, such as a FieldSet.
template <uint64_t SET, typename Visit>
DEVICE void for_members(Visit visit) {
  visit_members<SET>(visit, std::make_integer_sequence<int, count_fields(SET)>{});
}

template <int FIELD, int X_LO, int Y_LO, int WIDTH, typename Reader, int... K>
DEVICE void gather_offsets(Site *at, Reader read, std::integer_sequence<int, K...>) {
  (set_input(at, static_cast<Field>(FIELD), X_LO + K % WIDTH, Y_LO + K / WIDTH,
             read(X_LO + K % WIDTH, Y_LO + K / WIDTH)),
   ...);
}

// Gives the site `read(di, dj)` for each offset of the stencil.
template <int FIELD, int X_LO, int X_HI, int Y_LO, int Y_HI, typename Reader>
DEVICE void gather(Site *at, Reader read) {
  constexpr int width = X_HI - X_LO + 1, height = Y_HI - Y_LO + 1;
  gather_offsets<FIELD, X_LO, Y_LO, width>(at, read,
                                           std::make_integer_sequence<int, width * height>{});
}

#define STENCIL(reach) (reach).lo[X], (reach).hi[X], (reach).lo[Y], (reach).hi[Y]

DEVICE double *in_memory(const Frame &frame, int field, int i, int j) {
  return frame.field[field] + (j * frame.chunk.pitch + i);
}

using Declaration = Pass(Variant);

// The site at (i, j), with what the pass reads there from device memory. A kernel that writes no
// field may read through the cache for constant data.
template <Declaration declared, Variant VARIANT, bool IS_READ_ONLY = false>
DEVICE void gather_from_memory(Site *at, const Frame &frame, int i, int j) {
  at->i = i, at->j = j;
  for_constants<0, MAX_READS>([&](auto k) LAMBDA {
    for_members<declared(VARIANT).reads[k.value].fields>([&](auto field) LAMBDA {
      constexpr Reach stencil = declared(VARIANT).reads[decltype(k)::value].stencil;
      const double *here = in_memory(frame, field.value, i, j);
      gather<decltype(field)::value, STENCIL(stencil)>(at, [&](int di, int dj) LAMBDA {
        const double *value = here + (dj * frame.chunk.pitch + di);
        return IS_READ_ONLY ? __ldg(value) : *value;
      });
    });
  });
}
