// GoogleMock matchers for what kernels compute.
#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iomanip>
#include <limits>
#include <memory>
#include <ostream>
#include <sycl/bit_cast.hpp>
#include <sycl/queue.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace syclemu::testing {
namespace detail {

template <class T, class = void>
inline constexpr bool kIsEsimd = false;
template <class T>
inline constexpr bool kIsEsimd<T, std::void_t<typename T::raw_vector_type>> = true;

template <class T, class = void>
inline constexpr bool kHasSize = false;
template <class T>
inline constexpr bool kHasSize<T, std::void_t<decltype(std::declval<const T&>().size())>> = true;

// How many values of T lie between the two, counting one end. Both zeros are one value.
template <class T>
uint64_t UlpsBetween(T a, T b) {
  using Bits = std::conditional_t<sizeof(T) == 2, uint16_t,
                                  std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>;
  constexpr uint64_t kSign = uint64_t{1} << (8 * sizeof(T) - 1);
  const uint64_t x = sycl::bit_cast<Bits>(a);
  const uint64_t y = sycl::bit_cast<Bits>(b);
  if (((x ^ y) & kSign) != 0) return (x & ~kSign) + (y & ~kSign);
  return x > y ? x - y : y - x;
}

}  // namespace detail

// The elements of a simd, a mask, a 1D view, a vec, an marray or a container, or a scalar as one
// element. GoogleMock's container matchers accept the result.
template <class Values>
auto Elements(const Values& values) {
  if constexpr (detail::kIsEsimd<Values>) {
    const auto raw = values.data();
    return std::vector<typename Values::element_type>(raw.lane, raw.lane + Values::length);
  } else if constexpr (detail::kHasSize<Values>) {
    std::vector<std::decay_t<decltype(values[0])>> elements;
    elements.reserve(values.size());
    for (size_t i = 0; i < values.size(); ++i) elements.push_back(values[i]);
    return elements;
  } else {
    return std::vector<Values>{values};
  }
}

// The elements of a USM range of any kind, once the queue's work so far is done.
template <class T>
std::vector<T> Elements(sycl::queue& queue, const T* first, size_t count) {
  const auto elements = std::make_unique<T[]>(count);  // A vector<bool> has no data().
  queue.wait();
  queue.copy(first, elements.get(), count).wait();
  return std::vector<T>(elements.get(), elements.get() + count);
}

class UlpMatcher {
 public:
  UlpMatcher(uint64_t ulps, std::vector<double> expected)
      : ulps_(ulps), expected_(std::move(expected)) {}

  template <class Values>
  bool MatchAndExplain(const Values& values, ::testing::MatchResultListener* listener) const {
    const auto actual = Elements(values);
    if (actual.size() != expected_.size()) {
      *listener << "which has " << actual.size() << " elements, not " << expected_.size();
      return false;
    }
    size_t mismatches = 0;
    for (size_t i = 0; i < actual.size(); ++i) {
      if (IsNear(actual[i], expected_[i]) || mismatches++ != 0) continue;
      using Limits = std::numeric_limits<typename decltype(actual)::value_type>;
      *listener << std::setprecision(Limits::max_digits10) << "whose element " << i << " is "
                << static_cast<double>(actual[i]) << ", not " << expected_[i];
    }
    if (mismatches > 1) *listener << ", and " << mismatches - 1 << " more differ";
    return mismatches == 0;
  }

  void DescribeTo(std::ostream* out) const {
    *out << "is within " << ulps_ << " ULPs of " << ::testing::PrintToString(expected_);
  }
  void DescribeNegationTo(std::ostream* out) const {
    *out << "is not within " << ulps_ << " ULPs of " << ::testing::PrintToString(expected_);
  }

 private:
  template <class T>
  bool IsNear(T actual, double expected) const {
    static_assert(std::numeric_limits<T>::has_infinity && sizeof(T) <= sizeof(double),
                  "WithinUlps needs elements of half, bfloat16, float or double");
    const auto rounded = static_cast<T>(expected);
    const auto a = static_cast<double>(actual);
    const auto b = static_cast<double>(rounded);
    if (std::isfinite(a) && std::isfinite(b)) return detail::UlpsBetween(actual, rounded) <= ulps_;
    return a == b || (std::isnan(a) && std::isnan(b));
  }

  uint64_t ulps_;
  std::vector<double> expected_;
};

// Matches when each element is at most `ulps` values of its own type away from the expected one,
// rounded to that type. Both sides are anything that Elements accepts. NaN matches only NaN, and
// an infinity only itself.
template <class Values = std::vector<double>>
::testing::PolymorphicMatcher<UlpMatcher> WithinUlps(uint64_t ulps, const Values& expected) {
  std::vector<double> widened;
  for (const auto& element : Elements(expected)) widened.push_back(static_cast<double>(element));
  return ::testing::MakePolymorphicMatcher(UlpMatcher(ulps, std::move(widened)));
}

}  // namespace syclemu::testing
