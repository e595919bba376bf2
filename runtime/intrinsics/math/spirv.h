// The SPIR-V form of runtime/intrinsics/math.h. LLVM turns a call to __spirv_ocl_NAME into the
// OpenCL.std instruction NAME.
#pragma once

#include <cstdint>

#include "runtime/intrinsics/attributes.h"

#define SYCLEMU_OCL(space, Name, name, Result, parameters, arguments)            \
  Result __spirv_ocl_##name parameters;                                          \
  namespace space {                                                              \
  SYCLEMU_INLINE Result Name parameters { return __spirv_ocl_##name arguments; } \
  }
#define SYCLEMU_BOTH(Name, name, arguments, ...)                                           \
  SYCLEMU_OCL(syclemu::intrinsics, Name, name, float, (float x, ##__VA_ARGS__), arguments) \
  SYCLEMU_OCL(syclemu::intrinsics, Name, name, double, (double x, ##__VA_ARGS__), arguments)
#define SYCLEMU_UNARY(Name, name) SYCLEMU_BOTH(Name, name, (x))
#define SYCLEMU_BINARY(Name, name) SYCLEMU_BOTH(Name, name, (x, y), decltype(x) y)
#define SYCLEMU_NATIVE(Name, name) \
  SYCLEMU_OCL(syclemu::intrinsics::native, Name, native_##name, float, (float x), (x))

SYCLEMU_UNARY(Acos, acos)
SYCLEMU_UNARY(Acosh, acosh)
SYCLEMU_UNARY(Acospi, acospi)
SYCLEMU_UNARY(Asin, asin)
SYCLEMU_UNARY(Asinh, asinh)
SYCLEMU_UNARY(Asinpi, asinpi)
SYCLEMU_UNARY(Atan, atan)
SYCLEMU_UNARY(Atanh, atanh)
SYCLEMU_UNARY(Atanpi, atanpi)
SYCLEMU_UNARY(Cbrt, cbrt)
SYCLEMU_UNARY(Ceil, ceil)
SYCLEMU_UNARY(Cos, cos)
SYCLEMU_UNARY(Cosh, cosh)
SYCLEMU_UNARY(Cospi, cospi)
SYCLEMU_UNARY(Erf, erf)
SYCLEMU_UNARY(Erfc, erfc)
SYCLEMU_UNARY(Exp, exp)
SYCLEMU_UNARY(Exp10, exp10)
SYCLEMU_UNARY(Exp2, exp2)
SYCLEMU_UNARY(Expm1, expm1)
SYCLEMU_UNARY(Fabs, fabs)
SYCLEMU_UNARY(Floor, floor)
SYCLEMU_UNARY(Log, log)
SYCLEMU_UNARY(Log10, log10)
SYCLEMU_UNARY(Log1p, log1p)
SYCLEMU_UNARY(Log2, log2)
SYCLEMU_UNARY(Logb, logb)
SYCLEMU_UNARY(Rint, rint)
SYCLEMU_UNARY(Round, round)
SYCLEMU_UNARY(Rsqrt, rsqrt)
SYCLEMU_UNARY(Sin, sin)
SYCLEMU_UNARY(Sinh, sinh)
SYCLEMU_UNARY(Sinpi, sinpi)
SYCLEMU_UNARY(Sqrt, sqrt)
SYCLEMU_UNARY(Tan, tan)
SYCLEMU_UNARY(Tanh, tanh)
SYCLEMU_UNARY(Tanpi, tanpi)
SYCLEMU_UNARY(Tgamma, tgamma)
SYCLEMU_UNARY(Trunc, trunc)
SYCLEMU_BINARY(Atan2, atan2)
SYCLEMU_BINARY(Atan2pi, atan2pi)
SYCLEMU_BINARY(Copysign, copysign)
SYCLEMU_BINARY(Fmax, fmax)
SYCLEMU_BINARY(Fmin, fmin)
SYCLEMU_BINARY(Fmod, fmod)
SYCLEMU_BINARY(Hypot, hypot)
SYCLEMU_BINARY(Pow, pow)
SYCLEMU_BINARY(Powr, powr)
SYCLEMU_BINARY(Remainder, remainder)
SYCLEMU_BINARY(Nextafter, nextafter)
SYCLEMU_NATIVE(Cos, cos)
SYCLEMU_NATIVE(Exp, exp)
SYCLEMU_NATIVE(Exp10, exp10)
SYCLEMU_NATIVE(Exp2, exp2)
SYCLEMU_NATIVE(Log, log)
SYCLEMU_NATIVE(Log10, log10)
SYCLEMU_NATIVE(Log2, log2)
SYCLEMU_NATIVE(Rsqrt, rsqrt)
SYCLEMU_NATIVE(Sin, sin)
SYCLEMU_NATIVE(Sqrt, sqrt)
SYCLEMU_NATIVE(Tan, tan)
SYCLEMU_BOTH(Fma, fma, (x, y, z), decltype(x) y, decltype(x) z)
SYCLEMU_BOTH(Frexp, frexp, (x, exponent), int* exponent)
SYCLEMU_BOTH(Ldexp, ldexp, (x, k), int k)
SYCLEMU_BOTH(LgammaR, lgamma_r, (x, sign), int* sign)
SYCLEMU_BOTH(Pown, pown, (x, n), int n)
SYCLEMU_BOTH(Remquo, remquo, (x, y, quotient), decltype(x) y, int* quotient)
SYCLEMU_BOTH(Rootn, rootn, (x, n), int n)
SYCLEMU_OCL(syclemu::intrinsics, Ilogb, ilogb, int, (float x), (x))
SYCLEMU_OCL(syclemu::intrinsics, Ilogb, ilogb, int, (double x), (x))
SYCLEMU_OCL(syclemu::intrinsics, MulHi, s_mul_hi, int64_t, (int64_t x, int64_t y), (x, y))
SYCLEMU_OCL(syclemu::intrinsics, MulHi, u_mul_hi, uint64_t, (uint64_t x, uint64_t y), (x, y))
SYCLEMU_OCL(syclemu::intrinsics::native, Powr, native_powr, float, (float x, float y), (x, y))

#undef SYCLEMU_NATIVE
#undef SYCLEMU_BINARY
#undef SYCLEMU_UNARY
#undef SYCLEMU_BOTH
#undef SYCLEMU_OCL
