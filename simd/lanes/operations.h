// What each operation does to one lane. These define the results: the vector forms must agree.
// None has undefined behaviour or traps, since kernels compute in lanes that they then discard.
#pragma once

#include <type_traits>

#include "runtime/intrinsics/work_item.h"
#include "simd/lanes/element.h"

namespace syclemu::lanes {

// A type in which arithmetic on T wraps around.
template <class T>
using Wrapping = std::conditional_t<std::is_floating_point_v<T>, T,
                                    UnsignedOfSize<(sizeof(T) < 4 ? 4 : sizeof(T))>>;

// The GPU reads only the low bits of a shift count.
template <class T>
inline constexpr T kShiftMask = static_cast<T>(sizeof(T) * 8 - 1);

#define SYCLEMU_WRAPPING_OPERATION(Name, op)                                             \
  struct Name {                                                                          \
    template <class T>                                                                   \
    SYCLEMU_INLINE T operator()(T a, T b) const {                                        \
      return static_cast<T>(static_cast<Wrapping<T>>(a) op static_cast<Wrapping<T>>(b)); \
    }                                                                                    \
  };
SYCLEMU_WRAPPING_OPERATION(Add, +)
SYCLEMU_WRAPPING_OPERATION(Subtract, -)
SYCLEMU_WRAPPING_OPERATION(Multiply, *)
SYCLEMU_WRAPPING_OPERATION(BitAnd, &)
SYCLEMU_WRAPPING_OPERATION(BitOr, |)
SYCLEMU_WRAPPING_OPERATION(BitXor, ^)
#undef SYCLEMU_WRAPPING_OPERATION

struct BitNot {
  template <class T>
  SYCLEMU_INLINE T operator()(T a) const {
    return static_cast<T>(~static_cast<Wrapping<T>>(a));
  }
};

struct Negate {
  template <class T>
  SYCLEMU_INLINE T operator()(T a) const {
    return static_cast<T>(-static_cast<Wrapping<T>>(a));
  }
};

// An integer divided by zero gives all ones, and leaves itself as the remainder. A GPU does not
// trap there, so it is only a warning.
struct Divide {
  template <class T>
  SYCLEMU_INLINE T operator()(T a, T b) const {
    if constexpr (std::is_integral_v<T>) {
      if (b == 0) {
#ifndef SYCLEMU_SPIRV
        intrinsics::host::ReportWarning(ReportKind::kDivisionByZero, intrinsics::CallSite::Here(),
                                        "an element of an ESIMD vector is divided by zero");
#endif
        return BitNot{}(b);
      }
      if (std::is_signed_v<T> && b == static_cast<T>(-1)) return Negate{}(a);
    }
    return static_cast<T>(a / b);
  }
};

struct Remainder {
  template <class T>
  SYCLEMU_INLINE T operator()(T a, T b) const {
    return Subtract{}(a, Multiply{}(Divide{}(a, b), b));
  }
};

struct ShiftLeft {
  template <class T>
  SYCLEMU_INLINE T operator()(T a, T count) const {
    return static_cast<T>(static_cast<Wrapping<T>>(a) << (count & kShiftMask<T>));
  }
};

struct ShiftRight {
  template <class T>
  SYCLEMU_INLINE T operator()(T a, T count) const {
    return static_cast<T>(a >> (count & kShiftMask<T>));
  }
};

// Minimum and Maximum pass over a NaN, and keep `a` when the two are equal.
struct Minimum {
  template <class T>
  SYCLEMU_INLINE T operator()(T a, T b) const {
    if constexpr (std::is_floating_point_v<T>) {
      if (__builtin_isnan(a)) return b;
    }
    return b < a ? b : a;
  }
};

struct Maximum {
  template <class T>
  SYCLEMU_INLINE T operator()(T a, T b) const {
    if constexpr (std::is_floating_point_v<T>) {
      if (__builtin_isnan(a)) return b;
    }
    return a < b ? b : a;
  }
};

// The operations that IEEE 754 defines exactly.
#define SYCLEMU_EXACT_OPERATION(Name, function)            \
  struct Name {                                            \
    template <class T, class... Rest>                      \
    SYCLEMU_INLINE T operator()(T a, Rest... rest) const { \
      if constexpr (std::is_same_v<T, float>) {            \
        return __builtin_##function##f(a, rest...);        \
      } else {                                             \
        return __builtin_##function(a, rest...);           \
      }                                                    \
    }                                                      \
  };
SYCLEMU_EXACT_OPERATION(FloatAbsolute, fabs)
SYCLEMU_EXACT_OPERATION(SquareRoot, sqrt)
SYCLEMU_EXACT_OPERATION(FusedMultiplyAdd, fma)
SYCLEMU_EXACT_OPERATION(RoundDown, floor)
SYCLEMU_EXACT_OPERATION(RoundUp, ceil)
SYCLEMU_EXACT_OPERATION(RoundToEven, rint)
SYCLEMU_EXACT_OPERATION(RoundToZero, trunc)
#undef SYCLEMU_EXACT_OPERATION

// The base of the operations whose result is a mask lane: a uint16_t that holds 0 or 1.
struct Predicate {};

#define SYCLEMU_PREDICATE(Name, op)                      \
  struct Name : Predicate {                              \
    template <class T>                                   \
    SYCLEMU_INLINE uint16_t operator()(T a, T b) const { \
      return a op b;                                     \
    }                                                    \
  };
SYCLEMU_PREDICATE(Equal, ==)
SYCLEMU_PREDICATE(NotEqual, !=)
SYCLEMU_PREDICATE(Less, <)
SYCLEMU_PREDICATE(LessOrEqual, <=)
SYCLEMU_PREDICATE(Greater, >)
SYCLEMU_PREDICATE(GreaterOrEqual, >=)
SYCLEMU_PREDICATE(BothSet, &&)
SYCLEMU_PREDICATE(EitherSet, ||)
#undef SYCLEMU_PREDICATE

}  // namespace syclemu::lanes
