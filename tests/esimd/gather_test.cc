// Every overload of the gathers and scatters, against plain loops.
#include <cstdint>
#include <random>
#include <type_traits>
#include <vector>

#include "gtest/gtest.h"
#include "tests/esimd/memory_bench.h"

namespace syclemu::tests {
namespace {

using esimd::cache_hint;
namespace lsc = sycl::ext::intel::experimental::esimd;

// Seeded inputs, and what a gather and a scatter of them give. `channels` picks among the VS
// elements at each offset.
template <class T, int kLanes, int VS, int N = kLanes * VS>
struct Problem {
  explicit Problem(bool all_on, uint64_t channels = (1 << VS) - 1) : lanes(random, all_on) {
    int next = 0;
    for (int j = 0; j < VS; ++j) {
      for (int i = 0; i < kLanes && (channels >> j & 1) != 0; ++i, ++next) {
        if (!lanes.IsOn(i)) continue;
        gathered[next] = memory[lanes.Index(i) + j];
        scattered[lanes.Index(i) + j] = values[next];
      }
    }
  }

  std::mt19937 random{N};
  const RandomLanes<T, kLanes, VS> lanes;
  const std::vector<T> memory = SmallNumbers<T>(random, kMemorySize);
  const std::vector<T> values = SmallNumbers<T>(random, N);
  std::vector<T> gathered = values;
  std::vector<T> scattered = memory;
};

// Gives the inactive lanes of `result`, which are undefined, the values of `fallback`.
template <class T, int N, int kLanes>
esimd::simd<T, N> Defined(esimd::simd<T, N> result, esimd::simd_mask<kLanes> mask,
                          esimd::simd<T, N> fallback) {
  for (int i = 0; i < N; ++i) {
    if (mask[i % kLanes] == 0) result[i] = fallback[i];
  }
  return result;
}

// The parameter says whether all lanes are on, and so whether forms without a mask take part.
using GatherTest = testing::TestWithParam<bool>;
INSTANTIATE_TEST_SUITE_P(Masks, GatherTest, testing::Bool());

template <int VS>
void CheckGathers(bool all_on) {
  using T = float;
  constexpr int kLanes = 8, N = kLanes * VS;
  const Problem<T, kLanes, VS> problem(all_on);
  const auto lanes = problem.lanes;
  const Captured<T, N> fallback(problem.values);
  ExpectRecordsEverywhere(problem.memory, problem.gathered, [=](auto& bench) {
    using Bench = std::decay_t<decltype(bench)>;
    const auto mask = lanes.GetMask();
    const auto without_pass_thru = [&](auto gather, auto offsets, auto... properties) {
      bench.Record(Defined(gather(offsets, mask, properties...), mask, fallback.Get()));
      if (all_on) bench.Record(gather(offsets, properties...));
    };
    ForEachForm(
        [&](auto offsets, auto pass_thru, auto... properties) {
          constexpr bool kOffsetView = kIsView<decltype(offsets)>;
          constexpr bool kPassThruView = kIsView<decltype(pass_thru)>;
          const auto spelled = SYCLEMU_ON_BENCH(gather, T, N, VS);
          const auto by_size = SYCLEMU_ON_BENCH(gather, VS);
          bench.Record(spelled(offsets, mask, pass_thru, properties...));
          if constexpr (kOffsetView || kPassThruView) {
            bench.Record(by_size(offsets, mask, pass_thru, properties...));
          }
          if constexpr (!kPassThruView) {
            without_pass_thru(spelled, offsets, properties...);
            if constexpr (kOffsetView && Bench::kIsUsm) {
              without_pass_thru(by_size, offsets, properties...);
            }
          }
          if constexpr (VS == 1 && !kOffsetView && !kPassThruView) {
            bench.Record(SYCLEMU_ON_BENCH(gather)(offsets, mask, pass_thru, properties...));
            without_pass_thru(SYCLEMU_ON_BENCH(gather, T), offsets, properties...);
          }
        },
        Hints<cache_hint::cached, cache_hint::cached, 4>(), lanes.offsets.Get(), fallback.Get());
  });
}

TEST_P(GatherTest, GathersOneElementPerOffset) { CheckGathers<1>(GetParam()); }
TEST_P(GatherTest, GathersSeveralElementsPerOffset) { CheckGathers<3>(GetParam()); }

TEST_P(GatherTest, Scatters) {
  using T = uint32_t;
  constexpr int kLanes = 8, VS = 2, N = kLanes * VS;
  const Problem<T, kLanes, VS> problem(GetParam());
  const auto lanes = problem.lanes;
  const Captured<T, N> values(problem.values);
  ExpectRecordsEverywhere(problem.memory, problem.scattered, [=](auto& bench) {
    ForEachForm(
        [&](auto offsets, auto data, auto... properties) {
          const auto check = [&](auto scatter) {
            scatter(offsets, data, lanes.GetMask(), properties...);
            bench.RecordMemory();
            if (!lanes.all_on) return;
            scatter(offsets, data, properties...);
            bench.RecordMemory();
          };
          check(SYCLEMU_ON_BENCH(scatter, T, N, VS));
          if constexpr (kIsView<decltype(offsets)> || kIsView<decltype(data)>) {
            check(SYCLEMU_ON_BENCH(scatter, VS));
          }
        },
        Hints<cache_hint::write_through, cache_hint::uncached, 4>(), lanes.offsets.Get(),
        values.Get());
  });
}

// Offsets count from the middle of the memory, so half are negative.
template <class T, int N, class Offset>
void CheckTypeAndLength(bool all_on) {
  constexpr int kMiddle = kMemorySize / 2;
  const Problem<T, N, 1> problem(all_on);
  const auto lanes = problem.lanes;
  const Captured<T, N> values(problem.values);
  std::vector<T> expected = problem.gathered;
  expected.insert(expected.end(), problem.scattered.begin(), problem.scattered.end());
  ExpectRecords<Space::kUsm>(problem.memory, expected, [=](auto& bench) {
    esimd::simd<Offset, N> offsets = lanes.offsets.Get();
    offsets -= static_cast<Offset>(kMiddle * sizeof(T));
    bench.Record(esimd::gather(bench.where + kMiddle, offsets, lanes.GetMask(), values.Get()));
    esimd::scatter(bench.where + kMiddle, offsets, values.Get(), lanes.GetMask());
    bench.RecordMemory();
  });
}

TEST_P(GatherTest, TakesAnyTypeAndLength) {
  CheckTypeAndLength<int8_t, 33, int16_t>(GetParam());
  CheckTypeAndLength<sycl::half, 5, int32_t>(GetParam());
  CheckTypeAndLength<uint64_t, 1, int64_t>(GetParam());
}

TEST_P(GatherTest, AnAccessorTakesACommonOffset) {
  const Problem<int, 8, 1> problem(GetParam());
  const auto lanes = problem.lanes;
  const Captured<int, 8> values(problem.values);
  std::vector<int> expected = problem.gathered;
  expected.insert(expected.end(), problem.scattered.begin(), problem.scattered.end());
  constexpr uint32_t kCommon = sizeof(int);
  const auto body = [=](auto& bench) {
    const esimd::simd<uint32_t, 8> offsets = lanes.offsets.Get() - kCommon;
    const auto mask = lanes.GetMask();
    bench.Record(
        Defined(esimd::gather<int, 8>(bench.where, offsets, kCommon, mask), mask, values.Get()));
    esimd::scatter<int, 8>(bench.where, offsets, values.Get(), kCommon, mask);
    bench.RecordMemory();
  };
  ExpectRecords<Space::kAccessor>(problem.memory, expected, body);
  ExpectRecords<Space::kLocalAccessor>(problem.memory, expected, body);
}

TEST_P(GatherTest, PixelsHaveTheirEnabledChannelsOnly) {
  using Channels = esimd::rgba_channel_mask;
  const Problem<int, 8, 4, 16> read(GetParam(), static_cast<int>(Channels::AG));
  const Problem<int, 8, 4, 16> written(GetParam(), static_cast<int>(Channels::GR));
  const auto lanes = read.lanes;
  const Captured<int, 16> values(read.values);
  std::vector<int> expected = read.gathered;
  expected.insert(expected.end(), written.scattered.begin(), written.scattered.end());
  ExpectRecordsEverywhere(read.memory, expected, [=](auto& bench) {
    using Bench = std::decay_t<decltype(bench)>;
    const auto offsets = lanes.offsets.Get();
    const auto mask = lanes.GetMask();
    esimd::simd<int, 16> pixels;
    if constexpr (Bench::kIsSlm) {
      pixels = esimd::slm_gather_rgba<int, 8, Channels::AG>(offsets, mask);
      esimd::slm_scatter_rgba<int, 8, Channels::GR>(offsets, values.Get(), mask);
    } else if constexpr (Bench::kIsUsm) {
      pixels = esimd::gather_rgba<Channels::AG>(bench.where, offsets, mask);
      esimd::scatter_rgba<Channels::GR>(bench.where, offsets, values.Get(), mask);
    } else {
      pixels = esimd::gather_rgba<Channels::AG>(bench.where, offsets, 0, mask);
      esimd::scatter_rgba<Channels::GR>(bench.where, offsets, values.Get(), 0, mask);
    }
    bench.Record(Defined(pixels, mask, values.Get()));
    bench.RecordMemory();
  });
}

TEST_P(GatherTest, ActiveLanesAreExpandedAndCompressed) {
  constexpr int N = 16, kFirst = 5;
  const Problem<int, N, 1> problem(GetParam());
  const auto lanes = problem.lanes;
  const Captured<int, N> values(problem.values);
  std::vector<int> expected(N);
  expected.insert(expected.end(), problem.memory.begin(), problem.memory.end());
  for (int i = 0, next = kFirst; i < N; ++i) {
    if (!lanes.IsOn(i)) continue;
    expected[i] = problem.memory[next];
    expected[N + next++] = problem.values[i];
  }
  const auto body = [=](auto& bench) {
    const auto mask = lanes.GetMask();
    const auto check = [&](auto... properties) {
      if constexpr (std::decay_t<decltype(bench)>::kIsUsm) {
        bench.Record(esimd::mask_expand_load(bench.where + kFirst, mask, properties...));
        esimd::mask_compress_store(bench.where + kFirst, values.Get(), mask, properties...);
      } else {
        bench.Record(esimd::mask_expand_load<int>(bench.where, kFirst * 4, mask, properties...));
        esimd::mask_compress_store(bench.where, kFirst * 4, values.Get(), mask, properties...);
      }
      bench.RecordMemory();
    };
    ForEachForm(check, Hints<cache_hint::uncached, cache_hint::uncached, 4>());
    if constexpr (std::decay_t<decltype(bench)>::kIsUsm) {
      esimd::simd<int, kMemorySize> vector(bench.where);
      esimd::mask_compress_store(vector, kFirst, values.Get(), mask);
      bench.Record(esimd::mask_expand_load(bench.where + kFirst, mask));
      bench.Record(vector);
    }
  };
  ExpectRecords<Space::kUsm>(problem.memory, expected, body);
  ExpectRecords<Space::kAccessor>(problem.memory, expected, body);
}

TEST_P(GatherTest, LscFormsWidenAndNarrowElements) {
  constexpr auto kSize = lsc::lsc_data_size::u8u32;
  const Problem<int, 8, 1> problem(GetParam());
  const auto lanes = problem.lanes;
  const Captured<int, 8> values(problem.values);
  std::vector<int> expected = problem.values;
  expected.insert(expected.end(), problem.memory.begin(), problem.memory.end());
  for (int i = 0; i < 8; ++i) {
    if (!lanes.IsOn(i)) continue;
    const int old = problem.memory[lanes.Index(i)];
    expected[i] = old & 0xFF;
    expected[8 + lanes.Index(i)] = (old & ~0xFF) | (problem.values[i] & 0xFF);
  }
  ExpectRecordsEverywhere(problem.memory, expected, [=](auto& bench) {
    const auto offsets = lanes.offsets.Get();
    const auto mask = lanes.GetMask();
    if constexpr (std::decay_t<decltype(bench)>::kIsSlm) {
      bench.Record(lsc::lsc_slm_gather<int, 1, kSize>(offsets, mask, values.Get()));
      lsc::lsc_slm_scatter<int, 1, kSize>(offsets, values.Get(), mask);
    } else {
      const auto gathered = lsc::lsc_gather<int, 1, kSize>(bench.where, offsets, mask);
      bench.Record(Defined(gathered, mask, values.Get()));
      lsc::lsc_scatter<int, 1, kSize>(bench.where, offsets, values.Get(), mask);
    }
    bench.RecordMemory();
  });
}

}  // namespace
}  // namespace syclemu::tests
