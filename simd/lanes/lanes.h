// The vector layer: all that ESIMD needs of the machine's vector unit, as five functions on arrays.
//
//   Copy<kBytes>(to, from)          The two are the same or do not overlap.
//   Convert<N>(out, in)             out[i] = ConvertLane<Out>(in[i])
//   Map<N>(operation, out, in...)   out[i] = operation(in[i]...), for any callable. Narrow floats
//                                   reach it as float. Those of operations.h have vector forms.
//   Blend<N>(out, mask, on, off)    out[i] = mask[i] ? on[i] : off[i]
//   TryTranspose<kWidth, kHeight>(to, stride, from, pitch)
//                                   to[x * stride + y] = element x of the row at from + y * pitch.
//                                   It does nothing and gives false unless it has a fast way.
//
// Each `in` is a pointer or a Splat, and `out` may be one of the inputs. Every form of the layer
// gives the same bits, but for the payload of a NaN.
#pragma once

#include "simd/lanes/attributes.h"
#include "simd/lanes/element.h"
#include "simd/lanes/operations.h"
#include "simd/lanes/portable.h"

// Unoptimised, Highway's calls are no faster than a loop, and cost compile time.
#if defined(__OPTIMIZE__) && !defined(SYCLEMU_SPIRV)
// Highway would otherwise fall back to 16-byte vectors under -march=x86-64-v3, for want of AES.
#if defined(__SSE4_2__) && !defined(__AES__) && !defined(HWY_DISABLE_PCLMUL_AES)
#define HWY_DISABLE_PCLMUL_AES
#endif
#include "simd/lanes/highway-inl.h"
#include "simd/lanes/highway_transpose-inl.h"
#define SYCLEMU_LANES_FORM HWY_NAMESPACE
#else
#define SYCLEMU_LANES_FORM portable
#endif

namespace syclemu::lanes {

using SYCLEMU_LANES_FORM::Blend;
using SYCLEMU_LANES_FORM::Convert;
using SYCLEMU_LANES_FORM::Copy;
using SYCLEMU_LANES_FORM::Map;
using SYCLEMU_LANES_FORM::TryTranspose;

}  // namespace syclemu::lanes

#undef SYCLEMU_LANES_FORM
