// Runs many spellings of one memory operation in one kernel, and compares what each gave with the
// result of a plain loop. It uses only what DPC++ has too.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>
#include <type_traits>
#include <vector>

#include "gtest/gtest.h"
#include "tests/sycl/shared_array.h"

namespace syclemu::tests {

namespace esimd = sycl::ext::intel::esimd;

enum class Space { kUsm, kAccessor, kLocalAccessor, kSlm };

inline constexpr int kMemorySize = 64;  // In elements.

// What a test's kernel works with. `where` is an operation's first argument, except for SLM.
// Inlining its loops into every record would make the kernels slow to compile for a GPU.
template <Space kSpace, class T, class Where>
struct Bench {
  static constexpr bool kIsSlm = kSpace == Space::kSlm;
  static constexpr bool kIsUsm = kSpace == Space::kUsm;
  static constexpr bool kIsLocal = kIsSlm || kSpace == Space::kLocalAccessor;

  template <class Body>
  void Run(const Body& body) {
    Reset();
    body(*this);
  }

  template <int N>
  ESIMD_NOINLINE void Record(esimd::simd<T, N> values) {
    for (int i = 0; i < N; ++i) log[(*log_size)++] = values[i];
  }

  // Also puts the memory back as it was at first.
  ESIMD_NOINLINE void RecordMemory() {
    for (int i = 0; i < kMemorySize; ++i) {
      if constexpr (kIsSlm) {
        log[(*log_size)++] = esimd::slm_scalar_load<T>(i * sizeof(T));
      } else {
        log[(*log_size)++] = where[i];
      }
    }
    Reset();
  }

  ESIMD_NOINLINE void Reset() {
    for (int i = 0; i < kMemorySize; ++i) {
      if constexpr (kIsSlm) {
        esimd::slm_scalar_store<T>(i * sizeof(T), initial[i]);
      } else {
        where[i] = initial[i];
      }
    }
  }

  Where where;
  const T* initial;
  T* log;
  int* log_size;
};

// Stands for `name`, with the given template arguments, on the memory of `bench`.
#define SYCLEMU_ON_BENCH(name, ...)                                   \
  [&](auto... arguments) {                                            \
    if constexpr (std::remove_reference_t<decltype(bench)>::kIsSlm) { \
      return esimd::slm_##name<__VA_ARGS__>(arguments...);            \
    } else {                                                          \
      return esimd::name<__VA_ARGS__>(bench.where, arguments...);     \
    }                                                                 \
  }

// Runs `body(bench)`, which must record `expected` once or more.
template <Space kSpace, class T, class Body>
void ExpectRecords(const std::vector<T>& memory, const std::vector<T>& expected, Body body) {
  SCOPED_TRACE(testing::Message() << "space " << static_cast<int>(kSpace));
  constexpr int kMaxRecords = 128;
  sycl::queue queue;
  SharedArray<T> initial(queue, memory);
  SharedArray<T> usm(queue, kMemorySize);
  SharedArray<T> log(queue, kMaxRecords * expected.size());
  SharedArray<int> log_size(queue, 1);
  sycl::buffer<T> buffer{sycl::range<1>(kMemorySize)};
  queue.submit([&](sycl::handler& handler) {
    const auto where = [&] {
      if constexpr (kSpace == Space::kAccessor) {
        return sycl::accessor(buffer, handler);
      } else if constexpr (kSpace == Space::kLocalAccessor) {
        return sycl::local_accessor<T>(kMemorySize, handler);
      } else {
        return usm.data();
      }
    }();
    const T* const first = initial.data();
    T* const records = log.data();
    int* const size = log_size.data();
    handler.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) SYCL_ESIMD_KERNEL {
      if constexpr (kSpace == Space::kSlm) esimd::slm_init<kMemorySize * sizeof(T)>();
      Bench<kSpace, T, std::decay_t<decltype(where)>> bench = {where, first, records, size};
      bench.Run(body);
    });
  });
  const std::vector<T> records = log.Read();
  const size_t size = log_size.Read()[0];
  ASSERT_GT(size, 0U);
  ASSERT_EQ(size % expected.size(), 0U);
  for (size_t at = 0; at < size; at += expected.size()) {
    ASSERT_EQ(std::vector<T>(&records[at], &records[at] + expected.size()), expected)
        << "record " << at / expected.size();
  }
}

template <class T, class Body>
void ExpectRecordsEverywhere(const std::vector<T>& memory, const std::vector<T>& expected,
                             Body body) {
  ExpectRecords<Space::kUsm>(memory, expected, body);
  ExpectRecords<Space::kAccessor>(memory, expected, body);
  ExpectRecords<Space::kLocalAccessor>(memory, expected, body);
  ExpectRecords<Space::kSlm>(memory, expected, body);
}

// Small whole numbers, which every element type holds exactly.
template <class T>
std::vector<T> SmallNumbers(std::mt19937& random, int count) {
  std::vector<T> numbers(count);
  for (T& number : numbers) number = static_cast<T>(static_cast<int>(random() % 120) - 20);
  return numbers;
}

// A vector's elements, in a form that a kernel can capture.
template <class T, int N>
struct Captured {
  explicit Captured(const std::vector<T>& values) { std::copy_n(values.begin(), N, elements); }

  template <class Vector = esimd::simd<T, N>>
  Vector Get() const {
    Vector vector;
    for (int i = 0; i < N; ++i) vector[i] = elements[i];
    return vector;
  }

  T elements[N];
};

// Offsets of distinct runs of VS elements, none at zero, and a mask that is all on or random.
template <class T, int kLanes, int VS = 1>
struct RandomLanes {
  RandomLanes(std::mt19937& random, bool all_on)
      : all_on(all_on), offsets(Offsets(random)), active(Mask(random, all_on)) {}

  bool IsOn(int lane) const { return active.elements[lane] != 0; }
  int Index(int lane) const { return offsets.elements[lane] / sizeof(T); }
  auto GetMask() const { return active.template Get<esimd::simd_mask<kLanes>>(); }

  static std::vector<uint32_t> Offsets(std::mt19937& random) {
    std::vector<uint32_t> offsets(kMemorySize / VS - 1);
    for (size_t i = 0; i < offsets.size(); ++i) offsets[i] = (i + 1) * VS * sizeof(T);
    std::shuffle(offsets.begin(), offsets.end(), random);
    return offsets;
  }

  static std::vector<uint16_t> Mask(std::mt19937& random, bool all_on) {
    std::vector<uint16_t> mask(kLanes, 1);
    if (all_on) return mask;
    for (int i = 0; i < kLanes; i += 2) mask[i] = 0;
    std::shuffle(mask.begin(), mask.end(), random);
    return mask;
  }

  bool all_on;
  Captured<uint32_t, kLanes> offsets;
  Captured<uint16_t, kLanes> active;
};

template <class Vector>
inline constexpr bool kIsView = esimd::detail::is_simd_view_type_v<Vector>;

// Calls `call` with each choice of the vector itself or a view of it, for each vector.
template <class Call>
void ForEachView(Call call) {
  call();
}

template <class Call, class First, class... Rest>
void ForEachView(Call call, First first, Rest... rest) {
  ForEachView([&](auto... others) { call(first, others...); }, rest...);
  ForEachView([&](auto... others) { call(first.template select<First::length, 1>(0), others...); },
              rest...);
}

// Likewise, and each time both with and without `properties` at the end.
template <class Call, class Properties, class... Vectors>
void ForEachForm(Call call, Properties properties, Vectors... vectors) {
  ForEachView(
      [&](auto... forms) {
        call(forms...);
        call(forms..., properties);
      },
      vectors...);
}

template <esimd::cache_hint L1, esimd::cache_hint L2, int kAlignment>
auto Hints() {
  return esimd::properties{esimd::cache_hint_L1<L1>, esimd::cache_hint_L2<L2>,
                           esimd::alignment<kAlignment>};
}

}  // namespace syclemu::tests
