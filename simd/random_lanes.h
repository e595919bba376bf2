// Seeded inputs and exact comparison for the tests of simd/.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <limits>
#include <random>

#include "gtest/gtest.h"
#include "simd/lanes/element.h"

namespace syclemu::lanes {

// A mix of arbitrary bits, ordinary values, and the edges of T and of the types it converts to.
template <class T>
T RandomLane(std::mt19937_64& random) {
  const uint64_t bits = random();
  const uint64_t kind = random() % 4;
  if (kind == 0) {
    const auto low = static_cast<UnsignedOfSize<sizeof(T)>>(bits);
    return __builtin_bit_cast(T, low);
  }
  if constexpr (kIsFloat<T>) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    constexpr double kEdges[] = {0,           0.25,      0.5,    1,       2.5,     127.5,
                                 255.5,       65504,     65520,  0x1p-24, 0x1p-25, 0x1p-130,
                                 0x1p23,      0x1p31,    0x1p32, 0x1p63,  0x1p64,  1 + 0x1p-8,
                                 1 + 0x1p-11, kInfinity, NAN};
    const double magnitude =
        kind == 1 ? kEdges[bits % std::size(kEdges)] : static_cast<double>(bits % 2000000) / 6000;
    return static_cast<T>(static_cast<Wide<T>>(bits >> 63 != 0 ? -magnitude : magnitude));
  } else {
    constexpr T kEdges[] = {0, 1, static_cast<T>(-1), std::numeric_limits<T>::min(),
                            std::numeric_limits<T>::max()};
    return kind == 1 ? kEdges[bits % std::size(kEdges)]
                     : static_cast<T>(static_cast<int>(bits % 200) - 70);
  }
}

template <class T>
void FillRandom(std::mt19937_64& random, T* lanes, int count) {
  for (int i = 0; i < count; ++i) lanes[i] = RandomLane<T>(random);
}

template <class Vector>
Vector RandomVector(std::mt19937_64& random) {
  Vector vector;
  FillRandom(random, vector.data_ref().lane, Vector::length);
  return vector;
}

// Equal values with equal signs, or two NaNs.
template <class T>
::testing::AssertionResult SameLanes(const T* actual, const T* expected, int count) {
  for (int i = 0; i < count; ++i) {
    const auto got = +static_cast<Wide<T>>(actual[i]);
    const auto wanted = +static_cast<Wide<T>>(expected[i]);
    const bool same = std::isnan(wanted)
                          ? std::isnan(got)
                          : got == wanted && std::signbit(got) == std::signbit(wanted);
    if (!same) {
      return ::testing::AssertionFailure() << "lane " << i << " is " << got << ", not " << wanted;
    }
  }
  return ::testing::AssertionSuccess();
}

// Whether element i of a simd or mask is `expected(i)` for every i.
template <class Vector, class Function>
::testing::AssertionResult HasLanes(const Vector& actual, Function expected) {
  using T = typename Vector::element_type;
  T wanted[Vector::length];
  for (int i = 0; i < Vector::length; ++i) wanted[i] = static_cast<T>(+expected(i));
  return SameLanes(actual.data_ref().lane, wanted, Vector::length);
}

}  // namespace syclemu::lanes
