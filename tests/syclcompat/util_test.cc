// Atomics, bit and warp functions, and work-group algorithms.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <sycl/sycl.hpp>
#include <syclcompat.hpp>
#include <vector>

#include "tests/sycl/shared_array.h"
#include "tests/syclcompat/device_array.h"

namespace syclemu::tests {
namespace {

namespace sc = syclcompat;
namespace oneapi = sycl::ext::oneapi::experimental;
using Item = sycl::nd_item<3>;
using testing::Each;
using testing::ElementsAre;

constexpr int kItems = 32;

// Runs groups of two sub-groups each. The kernel also gets `local_bytes` of local memory.
template <class Kernel>
void Launch(Kernel kernel, size_t local_bytes = 1, size_t groups = 1) {
  struct Body {
    void operator()(Item item) const { kernel(item, reinterpret_cast<uint8_t*>(&local[0])); }
    auto get(oneapi::properties_tag) const {
      return oneapi::properties{oneapi::sub_group_size<16>};
    }
    Kernel kernel;
    sycl::local_accessor<int> local;
  };
  sc::get_default_queue().submit([&](sycl::handler& h) {
    h.parallel_for(sycl::nd_range<3>({1, 1, groups * kItems}, {1, 1, kItems}),
                   Body{kernel, {local_bytes / sizeof(int) + 1, h}});
  });
}

// Checks `function(item, its index)` against `expected(index)`.
template <class Function, class Expected>
void ExpectEachItem(Function function, Expected expected) {
  const DeviceArray<int> results(kItems);
  Launch([=, out = results.data()](Item item, uint8_t*) {
    const int me = static_cast<int>(item.get_local_id(2));
    out[me] = static_cast<int>(function(item, me));
  });
  std::vector<int> wanted(kItems);
  for (int i = 0; i < kItems; ++i) wanted[i] = static_cast<int>(expected(i));
  EXPECT_EQ(results.Read(), wanted);
}

TEST(Atomic, FunctionsUpdateOnceForEachItem) {
  const DeviceArray<unsigned> cells({0, 100, ~0U, 0, 0, 50, 0, 0, 0, 0, 0});
  Launch([c = cells.data()](Item item, uint8_t*) {
    const auto me = static_cast<unsigned>(item.get_local_id(2));
    sc::atomic_fetch_add(&c[0], 2);
    sc::atomic_fetch_sub(&c[1], 1);
    sc::atomic_fetch_and(&c[2], me | 0x40);
    sc::atomic_fetch_or(&c[3], me);
    sc::atomic_fetch_xor(&c[4], me + 1);
    sc::atomic_fetch_min(&c[5], me + 3);
    sc::atomic_fetch_max<sycl::access::address_space::global_space>(&c[6], me);
    sc::atomic_fetch_compare_inc(&c[7], 9);
    sc::atomic_fetch_compare_dec(&c[8], 9);
    if (sc::atomic_exchange(&c[9], 1) == 0) sc::atomic_compare_exchange_strong(&c[10], 0, 5);
    sc::atomic_compare_exchange_strong(&c[10], 77, 6);
  });
  EXPECT_THAT(cells.Read(), ElementsAre(64, 68, 0x40, 31, 32, 3, 31, 2, 8, 1, 5));
}

TEST(Atomic, ClassActsLikeAtomicRef) {
  const DeviceArray<int> results(5);
  sc::get_default_queue().submit([&, out = results.data()](sycl::handler& h) {
    using Atomic = sc::atomic<int, sycl::memory_scope::device, sycl::memory_order::acq_rel>;
    static_assert(Atomic::default_read_order == sycl::memory_order::acquire);
    static_assert(Atomic::default_write_order == sycl::memory_order::release);
    static_assert(Atomic::default_read_modify_write_order == sycl::memory_order::acq_rel);
    static_assert(Atomic::default_scope == sycl::memory_scope::device);
    const sycl::local_accessor<Atomic> local(1, h);
    h.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) {
      Atomic& value = local[0];
      value.store(1);
      out[0] = value.fetch_add(5);
      out[1] = value.fetch_sub(2, sycl::memory_order::relaxed);
      out[2] = value.exchange(9);
      int expected = 0;
      value.compare_exchange_strong(expected, 3);
      out[3] = expected;
      while (!value.compare_exchange_weak(expected, 3)) {
      }
      out[4] = value.load();
    });
  });
  EXPECT_THAT(results.Read(), ElementsAre(1, 6, 4, 9, 3));
}

TEST(Bits, MatchCudasIntrinsics) {
  EXPECT_EQ(sc::cast_double_to_int(sc::cast_ints_to_double(0x40000000, -2), false), -2);
  EXPECT_EQ(sc::reverse_bits(0x12345678U), 0x1e6a2c48U);
  EXPECT_EQ(sc::byte_level_permute(0x33221100, 0x77665544, 0x1735), 0x11773355U);
  EXPECT_EQ(sc::ternary_logic_op(0xf0, 0xcc, 0xaa, 0x1a), 0x1aU);
  EXPECT_EQ(sc::ternary_logic_op(0x1234, 0xff00, 0x0f0f, 0x96), 0x1234U ^ 0xff00U ^ 0x0f0fU);
  EXPECT_EQ(sc::ffs(0), 0);
  EXPECT_EQ(sc::ffs(int64_t{3} << 40), 41);
  EXPECT_GE(sc::get_sycl_language_version(), 202000);
  EXPECT_EQ(sc::err0(3) + sc::err1(4), 7);
}

// As documented, and as in CUDA. DPC++ 2025.3 swaps the halves.
TEST(BeyondDpcpp, TheHighHalfOfADoubleHoldsItsExponent) {
  EXPECT_EQ(sc::cast_double_to_int(1.0), 0x3ff00000);
  EXPECT_EQ(sc::cast_ints_to_double(0x40000000, 0), 2.0);
}

TEST(ArgsSelector, ReadsPointersOrABuffer) {
  using Selector = sc::args_selector<2, 1, void(char, int64_t, Item, float)>;
  testing::StaticAssertTypeEq<Selector::arg_type<1>, int64_t>();
  testing::StaticAssertTypeEq<Selector::arg_type<2>, float>();
  struct {
    char first;
    int64_t second;
    float last;
  } packed = {'a', 5, 2.5F};
  void* pointers[] = {&packed.first, &packed.second, &packed.last};
  void* extra[] = {sycl::bit_cast<void*>(uintptr_t{1}), &packed, nullptr};
  for (Selector selector : {Selector(pointers, nullptr), Selector(nullptr, extra)}) {
    EXPECT_EQ(selector.get<0>(), 'a');
    EXPECT_EQ(selector.get<1>(), 5);
    EXPECT_EQ(selector.get<2>(), 2.5F);
  }
}

TEST(Warp, ShufflesStayInTheirSegments) {
  ExpectEachItem(
      [](Item item, int me) {
        const sycl::sub_group g = item.get_sub_group();
        const int selected = sc::select_from_sub_group(g, me, 11, 8);
        const int left = sc::shift_sub_group_left(g, me, 3, 8);
        const int right = sc::shift_sub_group_right(g, me, 3, 16);
        return selected | left << 8 | right << 16 | sc::permute_sub_group_by_xor(g, me, 5) << 24;
      },
      [](int i) {
        return (i / 8 * 8 + 3) | (i % 8 < 5 ? i + 3 : i) << 8 | (i % 16 >= 3 ? i - 3 : i) << 16 |
               (i ^ 5) << 24;
      });
}

TEST(MaskedWarp, ShufflesAmongSomeLanes) {
  ExpectEachItem(
      [](Item item, int me) {
        namespace masked = sc::experimental;
        const sycl::sub_group g = item.get_sub_group();
        if (me >= 8) return -1;
        const int selected = masked::select_from_sub_group(0xff, g, me, 2);
        const int left = masked::shift_sub_group_left(0xff, g, me, 1, 8);
        const int right = masked::shift_sub_group_right(0xff, g, me, 1, 8);
        return selected | left << 8 | right << 16 |
               masked::permute_sub_group_by_xor(0xff, g, me, 7) << 24;
      },
      [](int i) {
        return i >= 8 ? -1 : 2 | std::min(i + 1, 7) << 8 | std::max(i - 1, 0) << 16 | (7 - i) << 24;
      });
}

TEST(Warp, MatchesFindEqualLanes) {
  ExpectEachItem(
      [](Item item, int me) {
        const sycl::sub_group g = item.get_sub_group();
        int same = 0;
        int mixed = 0;
        const unsigned any = sc::match_any_over_sub_group(g, 0xfff, me / 4);
        const unsigned all = sc::match_all_over_sub_group(g, 0xf000, me / 4, &same);
        const unsigned none = sc::match_all_over_sub_group(g, 0xff, me / 4, &mixed);
        return any | all | none | same << 16 | mixed << 17;
      },
      [](int i) { return i % 16 < 12 ? 0xf << (i % 16 / 4 * 4) : 0x1f000; });
}

TEST(CooperativeGroups, NumberTheirMembers) {
  namespace cg = sc::experimental;
  ExpectEachItem(
      [](Item item, int) {
        const cg::logical_group<3> tile(item, item.get_group(), 8);
        cg::group<cg::logical_group<3>> any_tile(tile, item);
        cg::group<sycl::group<3>> whole(item.get_group(), item);
        cg::group_base<3>& base = whole;
        base.barrier();
        any_tile.barrier();
        return tile.get_group_linear_id() | tile.get_group_linear_range() << 4 |
               any_tile.get_local_linear_id() << 8 | any_tile.get_local_linear_range() << 12 |
               base.get_local_linear_id() << 16 | base.get_local_linear_range() << 24;
      },
      [](int i) { return i / 8 | 4 << 4 | i % 8 << 8 | 8 << 12 | i << 16 | kItems << 24; });
}

TEST(Enumerations, KeepTheirOrder) {
  using sc::experimental::group_type;
  const auto numbers = [](auto... names) { return std::vector<int>{static_cast<int>(names)...}; };
  EXPECT_THAT(numbers(group_type::work_group, group_type::sub_group, group_type::logical_group,
                      group_type::root_group),
              ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(numbers(sc::group::load_algorithm::BLOCK_LOAD_DIRECT, sc::group::BLOCK_LOAD_STRIPED),
              ElementsAre(0, 1));
}

TEST(CooperativeGroups, NdRangeBarrierWaitsForEveryGroup) {
  constexpr int kGroups = 2;
  const DeviceArray<unsigned> state(2);
  const DeviceArray<unsigned> seen(size_t{kGroups} * kItems);
  Launch(
      [s = state.data(), out = seen.data()](Item item, uint8_t*) {
        sycl::atomic_ref<unsigned, sc::experimental::barrier_memory_order,
                         sycl::memory_scope::device, sycl::access::address_space::global_space>
            counter(s[0]);
        for (int round = 0; round < 3; ++round) {
          sc::atomic_fetch_add(&s[1], 1);
          sc::experimental::nd_range_barrier(item, counter);
          out[item.get_global_linear_id()] += s[1];
          sc::experimental::nd_range_barrier(item, counter);
        }
      },
      1, kGroups);
  EXPECT_THAT(seen.Read(), Each((1 + 2 + 3) * kGroups * kItems));
}

class Occupant;

TEST(Occupancy, FollowsTheThreadsOfAnXeCore) {
  namespace occupancy = sc::experimental;
  namespace intel = sycl::ext::intel::info::device;
  const sc::device_ext& device = sc::get_current_device();
  const auto threads = static_cast<int>(device.get_info<intel::gpu_eu_count_per_subslice>() *
                                        device.get_info<intel::gpu_hw_threads_per_eu>());
  int groups = 0;
  for (const int group_threads : {1, 2, 4}) {
    EXPECT_EQ(occupancy::calculate_max_active_wg_per_xecore(&groups, 32 * group_threads), 0);
    EXPECT_EQ(groups, threads / group_threads);
  }
  EXPECT_EQ(
      occupancy::calculate_max_active_wg_per_xecore(&groups, device.get_max_work_group_size() + 1),
      -1);
  int size = 0;
  occupancy::calculate_max_potential_wg(&groups, &size, 32);
  EXPECT_EQ(size, 32);
  EXPECT_EQ(groups, threads * device.get_info<intel::gpu_slices>() *
                        device.get_info<intel::gpu_subslices_per_slice>());
}

TEST(Occupancy, DoesNotRiseWithTheGroupsSize) {
  sc::get_default_queue().parallel_for<Occupant>(sycl::nd_range<1>(1, 1), [](sycl::nd_item<1>) {});
  EXPECT_GE(sc::max_active_work_groups_per_cu<Occupant>(sc::dim3(1), 0),
            sc::max_active_work_groups_per_cu<Occupant>(sycl::range<1>(256), 0));
}

// DPC++ assumes 64 KiB of local memory, and its CPU device holds no group by the second query.
TEST(BeyondDpcpp, OccupancyFollowsTheDevicesLocalMemory) {
  const auto third = static_cast<int>(sc::get_current_device().get_local_mem_size() / 3);
  int groups = 0;
  sc::experimental::calculate_max_active_wg_per_xecore(&groups, 64, third);
  EXPECT_EQ(groups, 3);
  EXPECT_GE(sc::max_active_work_groups_per_cu<Occupant>(sc::dim3(32), 0), 1U);
}

constexpr size_t kEach = 8;
constexpr size_t kTile = kItems * kEach;
using Part = int[kEach];

// Loads a blocked tile, lets `change(item, local memory, part)` work on it, and stores it blocked.
template <class Change>
std::vector<int> Changed(const std::vector<int>& tile, size_t local_bytes, Change change) {
  const DeviceArray<int> data(tile);
  Launch(
      [=, d = data.data()](Item item, uint8_t* local) {
        Part part;
        sc::group::load_direct_blocked(item, d, part);
        change(item, local, part);
        sycl::group_barrier(item.get_group());
        sc::group::store_direct_blocked(item, d, part);
      },
      local_bytes);
  return data.Read();
}

// What the work-items hold, one after another, when `tile` is striped over them.
std::vector<int> Striped(const std::vector<int>& tile) {
  std::vector<int> held(kTile);
  for (size_t i = 0; i < kTile; ++i) held[i] = tile[i % kEach * kItems + i / kEach];
  return held;
}

TEST(GroupExchange, MovesBetweenArrangements) {
  using Exchange = sc::group::exchange<int, kEach>;
  const size_t bytes = Exchange::get_local_memory_size(kItems);
  const std::vector<int> tile = SeededInts(kTile, 0, 999);
  EXPECT_EQ(Changed(tile, bytes,
                    [](Item item, uint8_t* local, Part& part) {
                      Exchange(local).blocked_to_striped(item, part);
                    }),
            Striped(tile));
  EXPECT_EQ(Changed(Striped(tile), bytes,
                    [](Item item, uint8_t* local, Part& part) {
                      Exchange(local).striped_to_blocked(item, part);
                    }),
            tile);
  // Reverses the tile twice.
  EXPECT_EQ(Changed(tile, bytes,
                    [](Item item, uint8_t* local, Part& part) {
                      Part ranks;
                      for (size_t i = 0; i < kEach; ++i) {
                        ranks[i] = static_cast<int>(kTile - 1 - item.get_local_id(2) * kEach - i);
                      }
                      Exchange(local).scatter_to_blocked(item, part, ranks);
                      sycl::group_barrier(item.get_group());
                      Exchange(local).scatter_to_striped(item, part, ranks);
                    }),
            Striped(tile));
}

TEST(GroupExchange, PadsItsOffsets) {
  using Exchange = sc::group::exchange<int, kEach>;
  EXPECT_EQ(Exchange::adjust_by_padding(35), 37U);
  EXPECT_EQ((sc::group::exchange<int, 3>::adjust_by_padding(35)), 35U);
  ExpectEachItem(
      [](Item item, int me) {
        const Part ranks = {0, 0, 3 * me};
        return Exchange::blocked_offset()(item, 2) | Exchange::striped_offset()(item, 2) << 10 |
               Exchange::scatter_offset<const int*>(ranks)(item, 2) << 20;
      },
      [](size_t i) {
        const auto padded = Exchange::adjust_by_padding;
        return padded(i * kEach + 2) | padded(size_t{2} * kItems + i) << 10 | padded(3 * i) << 20;
      });
}

TEST(GroupRadixSort, MatchesAStableSort) {
  using Sort = sc::group::group_radix_sort<int, kEach>;
  const std::vector<int> tile = SeededInts(kTile, -100000, 100000);
  const auto sorted_by = [&](int form) {
    return Changed(tile, Sort::get_local_memory_size(kItems),
                   [=](Item item, uint8_t* local, Part& part) {
                     if (form == 0) Sort(local).sort(item, part, 4, 8);
                     if (form == 1) Sort(local).sort_blocked_to_striped(item, part);
                     if (form == 2) Sort(local).sort_descending(item, part);
                     if (form == 3) Sort(local).sort_descending_blocked_to_striped(item, part);
                   });
  };
  std::vector<int> expected;
  for (int digit = 0; digit < 16; ++digit) {
    std::copy_if(tile.begin(), tile.end(), std::back_inserter(expected),
                 [=](int key) { return (key >> 4 & 15) == digit; });
  }
  EXPECT_EQ(sorted_by(0), expected);
  std::sort(expected.begin(), expected.end());
  EXPECT_EQ(sorted_by(1), Striped(expected));
  std::reverse(expected.begin(), expected.end());
  EXPECT_EQ(sorted_by(2), expected);
  EXPECT_EQ(sorted_by(3), Striped(expected));
}

TEST(GroupRadixSort, OrdersNegativeFloats) {
  using Sort = sc::group::group_radix_sort<float, kEach>;
  std::vector<int> tile = SeededInts(kTile, -1000, 1000);
  const std::vector<int> sorted =
      Changed(tile, Sort::get_local_memory_size(kItems), [](Item item, uint8_t* local, Part& part) {
        float keys[kEach];
        for (size_t i = 0; i < kEach; ++i) keys[i] = static_cast<float>(part[i]);
        Sort(local).sort(item, keys);
        for (size_t i = 0; i < kEach; ++i) part[i] = static_cast<int>(keys[i]);
      });
  std::sort(tile.begin(), tile.end());
  EXPECT_EQ(sorted, tile);
}

TEST(GroupLoadAndStore, StopAtTheValidCount) {
  namespace group = sc::group;
  std::vector<int> tile = SeededInts(kTile, 1, 999);
  const DeviceArray<int> source(tile);
  const DeviceArray<int> striped(kTile);
  const DeviceArray<int> copy(kTile);
  const DeviceArray<int> stored(kTile);
  Launch([in = source.data(), held = striped.data(), out = copy.data(), again = stored.data()](
             Item item, uint8_t* local) {
    Part part = {};
    group::group_load<int, kEach, group::group_load_algorithm::striped>(local).load(item, in, part,
                                                                                    100);
    group::group_store<int, kEach>(local).store(item, held, part);
    group::group_store<int, kEach, group::group_store_algorithm::striped>(local).store(item, again,
                                                                                       part);
    group::load_direct_striped(item, in, part);
    group::store_direct_striped(item, out, part, 100);
  });
  std::fill(tile.begin() + 100, tile.end(), 0);
  EXPECT_EQ(striped.Read(), Striped(tile));
  EXPECT_EQ(copy.Read(), tile);
  EXPECT_EQ(stored.Read(), tile);
}

TEST(GroupShuffle, MovesValuesAlongTheGroup) {
  using Shuffle = sc::group::group_shuffle<int, kItems>;
  const size_t bytes = Shuffle::get_local_memory_size(kItems);
  const std::vector<int> tile = SeededInts(kTile, 0, 999);

  std::vector<int> expected = tile;
  std::rotate(expected.begin(), expected.end() - 1, expected.end());
  EXPECT_EQ(Changed(tile, bytes,
                    [](Item item, uint8_t* local, Part& part) {
                      int dropped = 0;
                      Shuffle(local).shuffle_right(item, part, part, dropped);
                      if (item.get_local_id(2) == 0) part[0] = dropped;
                    }),
            expected);
  EXPECT_EQ(Changed(expected, bytes,
                    [](Item item, uint8_t* local, Part& part) {
                      int dropped = 0;
                      Shuffle(local).shuffle_left(item, part, part, dropped);
                      if (item.get_local_id(2) == kItems - 1) part[kEach - 1] = dropped;
                    }),
            tile);

  expected = tile;
  for (size_t i = 0; i < kItems; ++i) {
    if (i >= 2) expected[i * kEach] = tile[(i - 2) * kEach];
    expected[i * kEach + 1] = tile[(i + 5) % kItems * kEach + 1];
  }
  EXPECT_EQ(Changed(tile, bytes,
                    [](Item item, uint8_t* local, Part& part) {
                      Shuffle(local).select(item, part[0], part[0], -2);
                      sycl::group_barrier(item.get_group());
                      Shuffle(local).select2(item, part[1], part[1], 5);
                    }),
            expected);
}

}  // namespace
}  // namespace syclemu::tests
