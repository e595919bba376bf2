// Compiled twice: into libsyclemu.so for the item form, and to bitcode for the vectorizer.
#include "runtime/intrinsics/math/library.h"

#include "runtime/intrinsics/math/polynomial/exponential.h"
#include "runtime/intrinsics/math/polynomial/logarithm.h"
#include "runtime/intrinsics/math/polynomial/trigonometric.h"

namespace {

namespace polynomial = syclemu::intrinsics::polynomial;

#ifdef __FMA__
template <class Function, class... Arguments>
auto Call(Function function, Arguments... arguments) {
  return function(arguments...);
}
#else
template <class Function, class... Arguments>
[[gnu::target("fma,sse4.1"), gnu::flatten]] auto CallWithFma(Function function,
                                                             Arguments... arguments) {
  return function(arguments...);
}

// Without the instruction, the C library's fma gives the same results, slowly.
template <class Function, class... Arguments>
auto Call(Function function, Arguments... arguments) {
  return __builtin_cpu_supports("fma") ? CallWithFma(function, arguments...)
                                       : function(arguments...);
}
#endif

}  // namespace

#define SYCLEMU_CALL(Name, ...) \
  Call([](auto... each) { return polynomial::Name(each...); }, __VA_ARGS__)
#define SYCLEMU_UNARY(Name, name)                                               \
  float __syclemu_##name##f(float x) noexcept { return SYCLEMU_CALL(Name, x); } \
  double __syclemu_##name(double x) noexcept { return SYCLEMU_CALL(Name, x); }
#define SYCLEMU_BINARY(Name, name)                                                          \
  float __syclemu_##name##f(float x, float y) noexcept { return SYCLEMU_CALL(Name, x, y); } \
  double __syclemu_##name(double x, double y) noexcept { return SYCLEMU_CALL(Name, x, y); }
#define SYCLEMU_SCALING(Name, name)                                                       \
  float __syclemu_##name##f(float x, int n) noexcept { return SYCLEMU_CALL(Name, x, n); } \
  double __syclemu_##name(double x, int n) noexcept { return SYCLEMU_CALL(Name, x, n); }

SYCLEMU_UNARY_MATH(SYCLEMU_UNARY)
SYCLEMU_BINARY_MATH(SYCLEMU_BINARY)
SYCLEMU_SCALING_MATH(SYCLEMU_SCALING)
