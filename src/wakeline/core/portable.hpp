#pragma once

/// Marks arithmetic that every back end shares. Forced inlining keeps a copy compiled for one
/// instruction set from being linked into another's kernel.
#ifdef __CUDACC__
#define WAKELINE_INLINE __host__ __device__ __forceinline__
#else
#define WAKELINE_INLINE __attribute__((always_inline)) inline
#endif

/// Shared too, but so long that the CPU's callers are faster without it. Not for SIMD kernels.
#ifdef __CUDACC__
#define WAKELINE_OUT_OF_LINE WAKELINE_INLINE
#else
#define WAKELINE_OUT_OF_LINE __attribute__((noinline)) inline
#endif
