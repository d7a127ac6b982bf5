// The physics is compiled once for each set of formulas: CloverLeaf's own, with CLOVER_FAST those
// of the fast arithmetic, and with CLOVER_ACCURATE the accurate scheme's. See kernels/passes.h.
#pragma once

#if defined(CLOVER_ACCURATE)
#define FORMULAS_NAME(name) accurate_##name
#elif defined(CLOVER_FAST)
#define FORMULAS_NAME(name) fast_##name
#else
#define FORMULAS_NAME(name) name
#endif

// What each compilation calls a thing that it exports. That for an OpenMP device is another.
#ifdef CLOVER_ON_DEVICE
#define OWN_NAME(name) FORMULAS_NAME(target_##name)
#else
#define OWN_NAME(name) FORMULAS_NAME(name)
#endif
