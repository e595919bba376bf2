// Every overload and every operation of atomic_update, against plain loops.
#include <algorithm>
#include <cstdint>
#include <random>
#include <type_traits>
#include <vector>

#include "gtest/gtest.h"
#include "tests/esimd/memory_bench.h"

namespace syclemu::tests {
namespace {

using esimd::atomic_op;
using esimd::cache_hint;
namespace lsc = sycl::ext::intel::experimental::esimd;

constexpr int SourcesOf(atomic_op op) {
  if (op == atomic_op::inc || op == atomic_op::dec || op == atomic_op::load) return 0;
  return op == atomic_op::cmpxchg || op == atomic_op::fcmpxchg ? 2 : 1;
}

template <atomic_op Op, class T>
T Updated(T old, T source, T expected) {
  if constexpr (Op == atomic_op::bit_and) return old & source;
  if constexpr (Op == atomic_op::bit_or) return old | source;
  if constexpr (Op == atomic_op::bit_xor) return old ^ source;
  if (Op == atomic_op::inc) return old + T(1);
  if (Op == atomic_op::dec) return old - T(1);
  if (Op == atomic_op::load) return old;
  if (Op == atomic_op::add || Op == atomic_op::fadd) return old + source;
  if (Op == atomic_op::sub || Op == atomic_op::fsub) return old - source;
  if (Op == atomic_op::smin || Op == atomic_op::umin || Op == atomic_op::fmin) {
    return std::min(old, source);
  }
  if (Op == atomic_op::smax || Op == atomic_op::umax || Op == atomic_op::fmax) {
    return std::max(old, source);
  }
  return SourcesOf(Op) == 1 || old == expected ? source : old;
}

// What a kernel needs to make one update, and to record the old values and then the memory.
template <class T, int N>
struct Update {
  template <class Bench>
  void Record(Bench& bench, esimd::simd<T, N> old) const {
    old.merge(esimd::simd<T, N>(0), !lanes.GetMask());
    bench.Record(old);
    bench.RecordMemory();
  }

  RandomLanes<T, N> lanes;
  Captured<T, N> sources;
  Captured<T, N> expectations;
};

template <atomic_op Op, class T, int N>
struct Problem {
  explicit Problem(bool all_on)
      : update{{random, all_on},
               Captured<T, N>(SmallNumbers<T>(random, N)),
               Captured<T, N>(SmallNumbers<T>(random, N))} {
    expected.insert(expected.end(), memory.begin(), memory.end());
    for (int i = 0; i < N; ++i) {
      T& element = expected[N + update.lanes.Index(i)];
      if (i % 3 != 0) update.expectations.elements[i] = element;
      if (!update.lanes.IsOn(i)) continue;
      expected[i] = element;
      element = Updated<Op>(element, update.sources.elements[i], update.expectations.elements[i]);
    }
  }

  std::mt19937 random{static_cast<unsigned>(Op)};
  const std::vector<T> memory = SmallNumbers<T>(random, kMemorySize);
  Update<T, N> update;
  std::vector<T> expected = std::vector<T>(N, T(0));
};

// The parameter says whether all lanes are on, and so whether forms without a mask take part.
using AtomicTest = testing::TestWithParam<bool>;
INSTANTIATE_TEST_SUITE_P(Masks, AtomicTest, testing::Bool());

template <atomic_op Op>
void CheckOverloads(bool all_on) {
  using T = int;
  constexpr int N = 2;  // So many wider updates in one kernel take the test driver minutes.
  const Problem<Op, T, N> problem(all_on);
  const Update<T, N> update = problem.update;
  ExpectRecordsEverywhere(problem.memory, problem.expected, [=](auto& bench) {
    using Bench = std::decay_t<decltype(bench)>;
    const auto hints = Hints<cache_hint::uncached, cache_hint::write_back, 4>();
    const auto check = [&](auto call, auto offsets, auto... sources) {
      const auto mask = update.lanes.GetMask();
      // DPC++ finds this call ambiguous with an accessor and a view of offsets.
      if constexpr (Bench::kIsUsm || Bench::kIsLocal || !kIsView<decltype(offsets)>) {
        update.Record(bench, call(offsets, sources..., mask));
      }
      if (all_on) update.Record(bench, call(offsets, sources...));
      if constexpr (!Bench::kIsLocal) {
        update.Record(bench, call(offsets, sources..., mask, hints));
        if (all_on) update.Record(bench, call(offsets, sources..., hints));
      }
    };
    const auto spell = [&](auto... operands) {
      check(SYCLEMU_ON_BENCH(atomic_update, Op, T, N), operands...);
      if constexpr (SourcesOf(Op) > 0) check(SYCLEMU_ON_BENCH(atomic_update, Op), operands...);
    };
    const auto offsets = update.lanes.offsets.Get();
    if constexpr (SourcesOf(Op) == 0) {
      ForEachView(spell, offsets);
      if constexpr (Bench::kIsUsm) {
        auto copy = offsets;
        if (all_on) {
          update.Record(bench,
                        esimd::atomic_update<Op>(bench.where, copy.template select<N, 1>(0)));
        }
      }
    } else if constexpr (SourcesOf(Op) == 1) {
      ForEachView(spell, offsets, update.sources.Get());
    } else {
      ForEachView(spell, offsets, update.sources.Get(), update.expectations.Get());
    }
  });
}

TEST_P(AtomicTest, OverloadsWithoutASource) { CheckOverloads<atomic_op::inc>(GetParam()); }
TEST_P(AtomicTest, OverloadsWithOneSource) { CheckOverloads<atomic_op::sub>(GetParam()); }
TEST_P(AtomicTest, OverloadsWithTwoSources) { CheckOverloads<atomic_op::cmpxchg>(GetParam()); }

// The lsc_ form takes a compare-exchange's sources the other way round.
template <atomic_op Op, class T>
void CheckOperation() {
  SCOPED_TRACE(static_cast<int>(Op));
  constexpr int N = 8;
  const Problem<Op, T, N> problem(false);
  const Update<T, N> update = problem.update;
  ExpectRecords<Space::kUsm>(problem.memory, problem.expected, [=](auto& bench) {
    const auto offsets = update.lanes.offsets.Get();
    const auto mask = update.lanes.GetMask();
    const auto source = update.sources.Get();
    if constexpr (SourcesOf(Op) == 0) {
      update.Record(bench, esimd::atomic_update<Op>(bench.where, offsets, mask));
    } else if constexpr (SourcesOf(Op) == 1) {
      update.Record(bench, esimd::atomic_update<Op>(bench.where, offsets, source, mask));
    } else {
      const auto wanted = update.expectations.Get();
      update.Record(bench, esimd::atomic_update<Op>(bench.where, offsets, source, wanted, mask));
      update.Record(bench, lsc::lsc_atomic_update<Op>(bench.where, offsets, wanted, source, mask));
    }
  });
}

template <class T, atomic_op... Ops>
void CheckOperations() {
  (CheckOperation<Ops, T>(), ...);
}

TEST(AtomicOperationTest, Signed) {
  CheckOperations<int16_t, atomic_op::add, atomic_op::smin, atomic_op::cmpxchg>();
  CheckOperations<int64_t, atomic_op::dec, atomic_op::smax, atomic_op::bit_and, atomic_op::xchg>();
}

TEST(AtomicOperationTest, Unsigned) {
  CheckOperations<uint32_t, atomic_op::umin, atomic_op::umax, atomic_op::bit_or, atomic_op::bit_xor,
                  atomic_op::load>();
}

TEST(AtomicOperationTest, Floating) {
  CheckOperations<float, atomic_op::fadd, atomic_op::fmin, atomic_op::fcmpxchg, atomic_op::store>();
  CheckOperations<sycl::half, atomic_op::fsub, atomic_op::fmax>();
}

TEST(AtomicOperationTest, NoUpdateIsLostBetweenLanesOrItems) {
  constexpr size_t kItems = 4096;
  constexpr int N = 8;
  sycl::queue queue;
  SharedArray<uint32_t> counters(queue, 2);
  uint32_t* const pointer = counters.data();
  queue.parallel_for(sycl::range<1>(kItems), [=](sycl::id<1>) SYCL_ESIMD_KERNEL {
    const esimd::simd_mask<N> all = 1;
    esimd::atomic_update<atomic_op::inc, uint32_t, N>(pointer, 0, all);
    esimd::atomic_update<esimd::native::lsc::atomic_op::add, uint32_t, N>(
        pointer, 4, esimd::simd<uint32_t, N>(0, 1), all);
  });
  EXPECT_EQ(counters.Read(), (std::vector<uint32_t>{kItems * N, kItems * N * (N - 1) / 2}));
}

}  // namespace
}  // namespace syclemu::tests
