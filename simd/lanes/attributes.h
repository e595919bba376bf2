// How ESIMD's inline functions are compiled.
#pragma once

#include "runtime/intrinsics/attributes.h"

// The instruction set, as a part of symbols' names.
#if defined(__AVX512VBMI2__)
#define SYCLEMU_SIMD_ISA 5
#elif defined(__AVX512F__)
#define SYCLEMU_SIMD_ISA 4
#elif defined(__AVX2__)
#define SYCLEMU_SIMD_ISA 3
#elif defined(__AVX__)
#define SYCLEMU_SIMD_ISA 2
#elif defined(__SSE4_1__)
#define SYCLEMU_SIMD_ISA 1
#else
#define SYCLEMU_SIMD_ISA 0
#endif
#define SYCLEMU_ISA_TAG(isa) SYCLEMU_SPELLED_ISA_TAG(isa)
#define SYCLEMU_SPELLED_ISA_TAG(isa) abi_tag("isa" #isa)

// For functions on whole vectors. Optimised code inlines them, which keeps vectors in registers.
// Unoptimised code calls them, which keeps its frames small; the tag then stops the linker from
// sharing one copy between translation units that were built for different instruction sets.
#ifdef __OPTIMIZE__
#define SYCLEMU_SIMD_INLINE inline __attribute__((always_inline, SYCLEMU_ISA_TAG(SYCLEMU_SIMD_ISA)))
#else
#define SYCLEMU_SIMD_INLINE inline __attribute__((SYCLEMU_ISA_TAG(SYCLEMU_SIMD_ISA)))
#endif

// For rare cases that would bloat their callers. In SPIR-V a CallSite cannot be passed on.
#ifdef SYCLEMU_SPIRV
#define SYCLEMU_OUT_OF_LINE SYCLEMU_SIMD_INLINE
#else
#define SYCLEMU_OUT_OF_LINE inline __attribute__((noinline, SYCLEMU_ISA_TAG(SYCLEMU_SIMD_ISA)))
#endif

// For the loops over lanes. g++ can optimise just these in a build that is otherwise at -O0.
#if defined(__OPTIMIZE__) || defined(__clang__)
#define SYCLEMU_LANE_LOOP SYCLEMU_SIMD_INLINE
#else
#define SYCLEMU_LANE_LOOP SYCLEMU_SIMD_INLINE __attribute__((optimize("O2")))
#endif

// Before a loop whose iterations touch different lanes.
#ifdef __clang__
#define SYCLEMU_INDEPENDENT
#else
#define SYCLEMU_INDEPENDENT _Pragma("GCC ivdep")
#endif

// Before a loop with a constant count: a vector stays in registers only if every index is constant.
#if defined(__OPTIMIZE__) && !defined(__clang__)
#define SYCLEMU_UNROLL _Pragma("GCC unroll 16")
#else
#define SYCLEMU_UNROLL
#endif
