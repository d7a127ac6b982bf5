// The physics is compiled once for each set of formulas. CloverLeaf's own round just as it does.
// With CLOVER_FAST they are rearranged to take fewer operations, and volumes are fractions of a
// cell. Every rounding is still written out, so those too give the same bits everywhere.
// CLOVER_ACCURATE is the accurate scheme, which has only that arithmetic.
#pragma once

#if defined(CLOVER_ACCURATE)
#define IS_ACCURATE 1
#define IS_FAST 1
#define FORMULAS_NAME(name) accurate_##name
#elif defined(CLOVER_FAST)
#define IS_ACCURATE 0
#define IS_FAST 1
#define FORMULAS_NAME(name) fast_##name
#else
#define IS_ACCURATE 0
#define IS_FAST 0
#define FORMULAS_NAME(name) name
#endif

#define EXACT_OR_FAST(exact, fast) (IS_FAST ? (fast) : (exact))

// What each compilation calls a thing that it exports. That for an OpenMP device is another.
#ifdef CLOVER_ON_DEVICE
#define OWN_NAME(name) FORMULAS_NAME(target_##name)
#else
#define OWN_NAME(name) FORMULAS_NAME(name)
#endif
