// The math functions that libsyclemu.so defines, so that every build and both forms of a kernel
// get the same bits from them. library.cc is the one source of both forms.
#pragma once

// Each has the meaning of the C function `name`, and comes for float and for double.
// clang-format off
#define SYCLEMU_UNARY_MATH(X)                                                                    \
  X(Acos, acos) X(Acosh, acosh) X(Asin, asin) X(Asinh, asinh) X(Atan, atan) X(Atanh, atanh)      \
  X(Cbrt, cbrt) X(Cos, cos) X(Cosh, cosh) X(Erf, erf) X(Erfc, erfc) X(Exp, exp) X(Exp10, exp10)  \
  X(Exp2, exp2) X(Expm1, expm1) X(Log, log) X(Log10, log10) X(Log1p, log1p) X(Log2, log2)        \
  X(Sin, sin) X(Sinh, sinh) X(Tan, tan) X(Tanh, tanh)
// clang-format on
// OpenCL's powr is not in C.
#define SYCLEMU_BINARY_MATH(X) \
  X(Atan2, atan2) X(Fmod, fmod) X(Hypot, hypot) X(Pow, pow) X(Powr, powr)
// The second argument of these is an int.
#define SYCLEMU_SCALING_MATH(X) X(Ldexp, ldexp) X(Pown, pown)

// The symbols are __syclemu_sinf, __syclemu_sin and so on.
#define SYCLEMU_UNARY(Name, name)                           \
  [[gnu::const]] float __syclemu_##name##f(float) noexcept; \
  [[gnu::const]] double __syclemu_##name(double) noexcept;
#define SYCLEMU_BINARY(Name, name)                                 \
  [[gnu::const]] float __syclemu_##name##f(float, float) noexcept; \
  [[gnu::const]] double __syclemu_##name(double, double) noexcept;
#define SYCLEMU_SCALING(Name, name)                              \
  [[gnu::const]] float __syclemu_##name##f(float, int) noexcept; \
  [[gnu::const]] double __syclemu_##name(double, int) noexcept;
extern "C" {
SYCLEMU_UNARY_MATH(SYCLEMU_UNARY)
SYCLEMU_BINARY_MATH(SYCLEMU_BINARY)
SYCLEMU_SCALING_MATH(SYCLEMU_SCALING)
}
#undef SYCLEMU_SCALING
#undef SYCLEMU_BINARY
#undef SYCLEMU_UNARY
