// Every overload of the block operations, against plain loops.
#include <algorithm>
#include <random>
#include <vector>

#include "gtest/gtest.h"
#include "tests/esimd/memory_bench.h"

namespace syclemu::tests {
namespace {

using esimd::cache_hint;
namespace lsc = sycl::ext::intel::experimental::esimd;
using T = int;
constexpr int N = 8;

// The forms without an offset or a mask take part when those make no difference.
struct Case {
  uint32_t offset;
  bool on;
};

class BlockTest : public testing::TestWithParam<Case> {
 protected:
  std::vector<T> Loaded() const {
    const auto first = memory.begin() + GetParam().offset / sizeof(T);
    return GetParam().on ? std::vector<T>(first, first + N) : values;
  }

  std::vector<T> Stored() const {
    std::vector<T> stored = memory;
    if (GetParam().on) std::copy_n(values.begin(), N, &stored[GetParam().offset / sizeof(T)]);
    return stored;
  }

  std::mt19937 random{1};
  const std::vector<T> memory = SmallNumbers<T>(random, kMemorySize);
  const std::vector<T> values = SmallNumbers<T>(random, N);
};

INSTANTIATE_TEST_SUITE_P(Cases, BlockTest,
                         testing::Values(Case{0, true}, Case{0, false}, Case{96, true},
                                         Case{96, false}));

// Calls `call(offset)` and, where that is the same, `call()`.
template <class Bench, class Call>
void ForEachOffset(uint32_t offset, Call call) {
  call(offset);
  if constexpr (!Bench::kIsSlm) {
    if (offset == 0) call();
  }
}

TEST_P(BlockTest, Load) {
  const Case c = GetParam();
  const Captured<T, N> fallback(values);
  ExpectRecordsEverywhere(memory, Loaded(), [=](auto& bench) {
    const auto hints = Hints<cache_hint::streaming, cache_hint::cached, 16>();
    const auto spelled = SYCLEMU_ON_BENCH(block_load, T, N);
    const auto deduced = SYCLEMU_ON_BENCH(block_load);
    const esimd::simd_mask<1> mask = c.on;
    ForEachOffset<std::decay_t<decltype(bench)>>(c.offset, [&](auto... offset) {
      ForEachForm(
          [&](auto pass_thru, auto... properties) {
            bench.Record(spelled(offset..., mask, pass_thru, properties...));
            bench.Record(deduced(offset..., mask, pass_thru, properties...));
            if (!c.on) return;
            bench.Record(spelled(offset..., properties...));
            bench.Record(spelled(offset..., mask, properties...));
          },
          hints, fallback.Get());
    });
    if (!c.on) return;
    if constexpr (std::decay_t<decltype(bench)>::kIsUsm) {
      bench.Record(
          esimd::block_load<T, N>(bench.where + c.offset / sizeof(T), esimd::overaligned<16>));
    } else {
      bench.Record(spelled(c.offset, esimd::element_aligned));
    }
  });
}

TEST_P(BlockTest, Store) {
  const Case c = GetParam();
  const Captured<T, N> captured(values);
  ExpectRecordsEverywhere(memory, Stored(), [=](auto& bench) {
    const auto hints = Hints<cache_hint::write_back, cache_hint::write_back, 16>();
    const auto spelled = SYCLEMU_ON_BENCH(block_store, T, N);
    const auto deduced = SYCLEMU_ON_BENCH(block_store);
    const esimd::simd_mask<1> mask = c.on;
    const auto both = [&](auto... arguments) {
      spelled(arguments...);
      bench.RecordMemory();
      deduced(arguments...);
      bench.RecordMemory();
    };
    ForEachOffset<std::decay_t<decltype(bench)>>(c.offset, [&](auto... offset) {
      ForEachForm(
          [&](auto data, auto... properties) {
            both(offset..., data, mask, properties...);
            if (c.on) both(offset..., data, properties...);
          },
          hints, captured.Get());
    });
    if constexpr (std::decay_t<decltype(bench)>::kIsLocal) {
      if (c.on) both(c.offset, captured.Get(), esimd::vector_aligned);
    }
  });
}

TEST_P(BlockTest, LscForms) {
  const Case c = GetParam();
  const Captured<T, N> captured(values);
  std::vector<T> expected = Loaded();
  for (const T element : Stored()) expected.push_back(element);
  ExpectRecordsEverywhere(memory, expected, [=](auto& bench) {
    using Bench = std::decay_t<decltype(bench)>;
    const esimd::simd_mask<1> mask = c.on;
    const auto data = captured.Get();
    if constexpr (Bench::kIsUsm) {
      bench.Record(lsc::lsc_block_load<T, N>(bench.where + c.offset / sizeof(T), mask, data));
      lsc::lsc_block_store(bench.where + c.offset / sizeof(T), data, mask);
    } else if constexpr (Bench::kIsSlm) {
      bench.Record(lsc::lsc_slm_block_load<T, N>(c.offset, mask, data));
      if (c.on) lsc::lsc_slm_block_store(c.offset, data);
    } else {
      bench.Record(c.on ? lsc::lsc_block_load<T, N>(bench.where, c.offset) : data);
      if (c.on) lsc::lsc_block_store(bench.where, c.offset, data);
    }
    bench.RecordMemory();
  });
}

// These need no more than the elements' alignment, and take any length.
template <class Element, int kLength, Space kSpace>
void CheckCopies() {
  constexpr int kFrom = 3, kTo = 21;
  std::mt19937 random(kLength);
  const std::vector<Element> memory = SmallNumbers<Element>(random, kMemorySize);
  std::vector<Element> expected = memory;
  std::copy_n(&memory[kFrom], kLength, &expected[kTo]);
  ExpectRecords<kSpace>(memory, expected, [](auto& bench) {
    using Vector = esimd::simd<Element, kLength>;
    const auto copy = [&](auto... options) {
      Vector vector;
      if constexpr (kSpace == Space::kUsm) {
        vector.copy_from(bench.where + kFrom, options...);
        vector.copy_to(bench.where + kTo, options...);
      } else {
        vector.copy_from(bench.where, kFrom * sizeof(Element), options...);
        vector.copy_to(bench.where, kTo * sizeof(Element), options...);
      }
      bench.RecordMemory();
    };
    ForEachForm(copy, esimd::properties{esimd::alignment<sizeof(Element)>});
    copy(esimd::element_aligned);
  });
}

TEST(CopyTest, TakesAnyLengthAtAnyElement) {
  CheckCopies<int8_t, 17, Space::kUsm>();
  CheckCopies<sycl::half, 3, Space::kUsm>();
  CheckCopies<float, 16, Space::kAccessor>();
  CheckCopies<int64_t, 5, Space::kLocalAccessor>();
}

TEST(PrefetchTest, ChangesNothing) {
  std::mt19937 random(2);
  const std::vector<T> memory = SmallNumbers<T>(random, kMemorySize);
  const auto body = [](auto& bench) {
    const auto hints = Hints<cache_hint::cached, cache_hint::uncached, 8>();
    const auto lanes = [&](auto... mask) {
      esimd::simd<uint32_t, N> offsets(0, 2 * sizeof(T));
      auto view = offsets.template select<N, 1>(0);
      esimd::prefetch<T, 2 * N, 2>(bench.where, offsets, mask..., hints);
      esimd::prefetch<T, N>(bench.where, offsets, mask..., hints);
      esimd::prefetch<T, 2 * N, 2>(bench.where, view, mask..., hints);
      if constexpr (std::decay_t<decltype(bench)>::kIsUsm) {
        esimd::prefetch<2>(bench.where, view, mask..., hints);
      }
    };
    lanes();
    lanes(esimd::simd_mask<N>(1));
    const auto block = [&](auto... mask) {
      esimd::prefetch<T, N>(bench.where, mask..., hints);
      esimd::prefetch<T, N>(bench.where, 32, mask..., hints);
    };
    block();
    block(esimd::simd_mask<1>(1));
    bench.RecordMemory();
  };
  ExpectRecords<Space::kUsm>(memory, memory, body);
  ExpectRecords<Space::kAccessor>(memory, memory, body);
}

// The memory is a surface of 4 rows of 16. A block that hangs over its corner is transposed and
// stored at the opposite corner.
TEST(Block2dTest, MovesATransposedBlock) {
  std::mt19937 random(3);
  const std::vector<T> memory = SmallNumbers<T>(random, kMemorySize);
  std::vector<T> expected = memory;
  for (int r = 0; r < 4; ++r) {
    for (int c = 0; c < 2; ++c) {
      const bool inside = 3 + c < 4 && 14 + r < 16;
      expected[r * 16 + c] = inside ? memory[(3 + c) * 16 + 14 + r] : 0;
    }
  }
  ExpectRecords<Space::kUsm>(memory, expected, [](auto& bench) {
    const auto move = [&](auto... properties) {
      esimd::prefetch_2d<T, 4, 2>(bench.where, 63, 3, 63, 14, 3,
                                  Hints<cache_hint::cached, cache_hint::cached, 4>());
      auto block = esimd::load_2d<T, 4, 2, 1, true>(bench.where, 63, 3, 63, 14, 3, properties...);
      esimd::store_2d<T, 2, 4>(bench.where, 63, 3, 63, 0, 0, block, properties...);
      bench.RecordMemory();
    };
    ForEachForm(move, Hints<cache_hint::uncached, cache_hint::uncached, 4>());

    const auto payload = [&](uint32_t x, uint32_t y, uint32_t width, uint32_t height) {
      const auto base = reinterpret_cast<uint64_t>(bench.where);
      const uint32_t words[16] = {
          uint32_t(base), uint32_t(base >> 32), 63, 3, 63, x, y, (width - 1) | (height - 1) << 8};
      return esimd::simd<uint32_t, 16>(&words[0]);
    };
    constexpr uint32_t kDwords = 2 << 9 | 1 << 25;
    constexpr uint32_t kLoadTransposed = kDwords | 3 | 1 << 15 | 1 << 20, kStore = kDwords | 7;
    const auto block = esimd::raw_send<1, 0xF, 1, 1>(esimd::simd<T, 16>(0), payload(14, 3, 4, 2), 0,
                                                     kLoadTransposed);
    esimd::raw_sends<1, 0xF, 1, 1>(payload(0, 0, 2, 4), block, 0, kStore);
    bench.RecordMemory();
  });
}

}  // namespace
}  // namespace syclemu::tests
