#pragma once

// The extend_ functions, after PTX's video instructions. Operands are widened, so the operation is
// exact; its result then wraps, or in the _sat forms saturates, to the result type.

#include <cstdint>
#include <functional>
#include <limits>
#include <sycl/builtins.hpp>
#include <syclcompat/detail/packed_math.hpp>
#include <type_traits>

namespace syclcompat {
namespace detail {

// The range of `T` if `Saturate`.
template <typename T, bool Saturate>
int64_t Limit(int64_t value) {
  if constexpr (Saturate) {
    using Limits = std::numeric_limits<T>;
    constexpr int64_t kMax = sizeof(T) < 8 ? Limits::max() : std::numeric_limits<int64_t>::max();
    return sycl::clamp(value, int64_t{Limits::min()}, kMax);
  }
  return value;
}

// PTX hands the second operation a 34-bit intermediate.
template <typename Result, bool Saturate, typename Op>
Result ThenApply(int64_t value, Op op, int64_t operand) {
  const int64_t intermediate = static_cast<int64_t>(static_cast<uint64_t>(value) << 30) >> 30;
  return static_cast<Result>(op(Limit<Result, Saturate>(intermediate), operand));
}

inline int64_t ShiftLeft(int64_t x, uint32_t count) {
  return static_cast<int64_t>(static_cast<uint64_t>(x) << count);
}
inline int64_t ShiftRight(int64_t x, uint32_t count) { return x >> count; }

// Halves round away from zero.
struct Average {
  int32_t operator()(int32_t x, int32_t y) const { return (x + y) / 2 + (x + y) % 2; }
};

template <int Count, typename Result, bool Saturate, typename A, typename B, typename Op>
Result PackParts(A a, B b, Op op) {
  static_assert(std::is_integral_v<Result> && sizeof(Result) == 4,
                "the result is a 32-bit integer");
  uint32_t packed = 0;
  for (int i = 0; i < Count; ++i) {
    const int64_t part =
        Limit<Part<Count, Result>, Saturate>(op(PartOf<Count>(a, i), PartOf<Count>(b, i)));
    packed |= uint32_t{static_cast<Part<Count, uint32_t>>(part)} << (32 / Count * i);
  }
  return static_cast<Result>(packed);
}

template <int Count, typename A, typename B, typename Op>
uint32_t SumParts(A a, B b, Op op, uint32_t sum) {
  for (int i = 0; i < Count; ++i) sum += op(PartOf<Count>(a, i), PartOf<Count>(b, i));
  return sum;
}

}  // namespace detail

// name(a, b) and name(a, b, c, second_op). `value` is the exact result of the first operation.
#define SYCLEMU_EXTENDED(name, saturate, value)                               \
  template <typename Result, typename A, typename B>                          \
  Result name(A a, B b) {                                                     \
    return static_cast<Result>(detail::Limit<Result, saturate>(value));       \
  }                                                                           \
  template <typename Result, typename A, typename B, typename C, typename Op> \
  Result name(A a, B b, C c, Op second_op) {                                  \
    return detail::ThenApply<Result, saturate>(value, second_op, c);          \
  }
#define SYCLEMU_SCALAR(name, Op)                                                                 \
  SYCLEMU_EXTENDED(extend_##name, false, Op()(static_cast<int64_t>(a), static_cast<int64_t>(b))) \
  SYCLEMU_EXTENDED(extend_##name##_sat, true,                                                    \
                   Op()(static_cast<int64_t>(a), static_cast<int64_t>(b)))
// A shift's third operand is unsigned, whatever the caller passes.
#define SYCLEMU_SHIFT_FORM(name, saturate, value)                       \
  template <typename Result, typename A>                                \
  Result name(A a, uint32_t b) {                                        \
    return static_cast<Result>(detail::Limit<Result, saturate>(value)); \
  }                                                                     \
  template <typename Result, typename A, typename Op>                   \
  Result name(A a, uint32_t b, uint32_t c, Op second_op) {              \
    return detail::ThenApply<Result, saturate>(value, second_op, c);    \
  }
#define SYCLEMU_SHIFT(name, Shift)                                                 \
  SYCLEMU_SHIFT_FORM(extend_##name##_clamp, false, Shift(a, sycl::min(b, 32U)))    \
  SYCLEMU_SHIFT_FORM(extend_##name##_sat_clamp, true, Shift(a, sycl::min(b, 32U))) \
  SYCLEMU_SHIFT_FORM(extend_##name##_wrap, false, Shift(a, b % 32))                \
  SYCLEMU_SHIFT_FORM(extend_##name##_sat_wrap, true, Shift(a, b % 32))
// On each of `count` parts. Only the _add form reads `c`: it adds every part's result to it.
#define SYCLEMU_PARTS(name, count, Op)                                  \
  template <typename Result, typename A, typename B>                    \
  Result extend_v##name##count(A a, B b, Result /*c*/) {                \
    return detail::PackParts<count, Result, false>(a, b, Op());         \
  }                                                                     \
  template <typename Result, typename A, typename B>                    \
  Result extend_v##name##count##_sat(A a, B b, Result /*c*/) {          \
    return detail::PackParts<count, Result, true>(a, b, Op());          \
  }                                                                     \
  template <typename Result, typename A, typename B>                    \
  Result extend_v##name##count##_add(A a, B b, Result c) {              \
    return static_cast<Result>(detail::SumParts<count>(a, b, Op(), c)); \
  }
#define SYCLEMU_EVERY_WIDTH(name, Op) \
  SYCLEMU_SCALAR(name, Op)            \
  SYCLEMU_PARTS(name, 2, Op)          \
  SYCLEMU_PARTS(name, 4, Op)
#define SYCLEMU_COMPARE(count)                                         \
  template <typename A, typename B, typename Op>                       \
  unsigned extend_vcompare##count(A a, B b, Op op) {                   \
    return detail::PackParts<count, unsigned, false>(a, b, op);        \
  }                                                                    \
  template <typename A, typename B, typename Op>                       \
  unsigned extend_vcompare##count##_add(A a, B b, unsigned c, Op op) { \
    return detail::SumParts<count>(a, b, op, c);                       \
  }

SYCLEMU_EVERY_WIDTH(add, std::plus<>)
SYCLEMU_EVERY_WIDTH(sub, std::minus<>)
SYCLEMU_EVERY_WIDTH(absdiff, abs_diff)
SYCLEMU_EVERY_WIDTH(min, minimum)
SYCLEMU_EVERY_WIDTH(max, maximum)
SYCLEMU_PARTS(avrg, 2, detail::Average)
SYCLEMU_PARTS(avrg, 4, detail::Average)
SYCLEMU_SHIFT(shl, detail::ShiftLeft)
SYCLEMU_SHIFT(shr, detail::ShiftRight)
SYCLEMU_COMPARE(2)
SYCLEMU_COMPARE(4)

#undef SYCLEMU_COMPARE
#undef SYCLEMU_EVERY_WIDTH
#undef SYCLEMU_PARTS
#undef SYCLEMU_SHIFT
#undef SYCLEMU_SHIFT_FORM
#undef SYCLEMU_SCALAR
#undef SYCLEMU_EXTENDED

}  // namespace syclcompat
