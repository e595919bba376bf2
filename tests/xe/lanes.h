// Runs code in one sub-group, with seeded values in each lane.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <random>
#include <stdexcept>
#include <sycl/sycl.hpp>
#include <syclemu/gtest.hpp>
#include <vector>

#include "tests/sycl/shared_array.h"
#include "tests/xe/built_ins.h"

namespace syclemu::tests {

using Position = Vec<int, 2>;

// N elements for each lane: element i of lane l is at [l * N + i].
template <class T>
using PerLane = std::vector<T>;

template <class T>
std::vector<T> SeededBits(size_t count, uint32_t seed) {
  std::mt19937_64 random(seed);
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(random());
  return values;
}

inline sycl::queue QueueOn(const char* profile) {
  for (const testing::Configuration& configuration : testing::EachProfile()) {
    if (configuration.name == profile) return sycl::queue(testing::DeviceOf(configuration));
  }
  throw std::invalid_argument(profile);
}

template <class V, class T>
V Load(const T* per_lane, int lane) {
  V value;
  // NOLINTNEXTLINE(bugprone-sizeof-expression)
  std::memcpy(&value, per_lane + lane * (sizeof(V) / sizeof(T)), sizeof value);
  return value;
}

// Gives what `kernel(lane)` returns in each lane, as elements of T.
template <class T, int kLanes = 16, class Kernel>
PerLane<T> InEachLane(sycl::queue& queue, Kernel kernel) {
  using Result = decltype(kernel(0));
  constexpr size_t kCount = sizeof(Result) / sizeof(T);  // NOLINT(bugprone-sizeof-expression)
  SharedArray<T> results(queue, kLanes * kCount);
  queue.parallel_for(
      sycl::nd_range<1>(kLanes, kLanes),
      [kernel, out = results.data()](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(kLanes)]] {
        const int lane = static_cast<int>(item.get_local_id(0));
        const Result result = kernel(lane);
        std::memcpy(static_cast<void*>(out + lane * kCount), &result, sizeof result);
      });
  return results.Read();
}

// Fills a PerLane with `element(lane, i)`.
template <class T, class Element>
PerLane<T> Tabulate(int count, Element element, int lanes = 16) {
  PerLane<T> values;
  for (int i = 0; i < lanes * count; ++i)
    values.push_back(static_cast<T>(element(i / count, i % count)));
  return values;
}

}  // namespace syclemu::tests
