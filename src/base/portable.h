// What a header needs so that it compiles both as C and as CUDA or HIP C++.
#pragma once

#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

#if defined(__CUDACC__) || defined(__HIP__)
#define IS_CUDA_OR_HIP
#endif

#ifdef IS_CUDA_OR_HIP
#define INLINE static __host__ __device__ __forceinline__
#define KERNEL_INLINE static __device__ __forceinline__
#else
// Field names and axes are arguments. Forced inlining turns them into constants.
#define INLINE static inline __attribute__((always_inline, unused))
#define KERNEL_INLINE INLINE
#endif

// In C++ the first two can also run as the code compiles; DERIVED is for functions too long to
// force inline. LITERAL(Type){...} is a value in either language.
#ifdef __cplusplus
#define FOLDABLE INLINE constexpr
#define DERIVED static __host__ __device__ constexpr __attribute__((unused))
#define LITERAL(Type) Type
#else
#define FOLDABLE INLINE
#define DERIVED static __attribute__((unused))
#define LITERAL(Type) (Type)
#endif

// Whether this pass of the compiler makes code for a GPU, or for the tests' emulator of one.
#if defined(IS_CUDA_OR_HIP) || defined(__NVPTX__) || defined(__AMDGCN__) || defined(__SPIR__)
#define IS_GPU 1
#else
#define IS_GPU 0
#endif

#ifdef __cplusplus
#define BEGIN_C_LINKAGE extern "C" {
#define END_C_LINKAGE }
#else
#define BEGIN_C_LINKAGE
#define END_C_LINKAGE
#endif

#define PRINTF_LIKE(format_position)                                                               \
  __attribute__((format(printf, format_position, (format_position) + 1)))

#define UNUSED __attribute__((unused))
#define USUALLY(condition) __builtin_expect(condition, 1)

#define QUOTED(text) #text
#define TEXT_OF(macro) QUOTED(macro)

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
