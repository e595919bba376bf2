// SLM messages and split barriers.
#include <gtest/gtest.h>

#include <cstdint>

#include "tests/xe/lanes.h"

namespace syclemu::tests {
namespace {

// Gives `kernel(local id, SLM offset of 4 ints for each work-item, their address)` of each.
template <class Kernel>
std::vector<int> InGroup(int items, Kernel kernel) {
  sycl::queue queue = QueueOn("bmg");
  SharedArray<int> results(queue, items);
  queue.submit([&](sycl::handler& handler) {
    const sycl::local_accessor<int> tile(4 * items, handler);
    handler.parallel_for(
        sycl::nd_range<1>(items, items),
        [=, out = results.data()](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(16)]] {
          const int id = static_cast<int>(item.get_local_id(0));
          out[id] =
              kernel(id, static_cast<uint32_t>(reinterpret_cast<uintptr_t>(&tile[0])), &tile[0]);
        });
  });
  return results.Read();
}

int LoadDword(uint32_t offset) {
  int value = 0;
  VISA("lsc_load.slm (M1, 16) %0:d32 flat[%1]:a32" : "=rw"(value) : "rw"(offset));
  return value;
}

TEST(XeLocalMemoryTest, MessagesRunInLockStepWithPlainAccesses) {
  const auto sums = InGroup(16, [](int id, uint32_t tile, int* pointer) {
    const Vec<int, 4> mine = {id, 100 * id, -1, 0};
    VISA("lsc_store.slm (M1, 16) flat[%1]:a32 %0:d32x4" ::"rw"(mine), "rw"(tile + 16 * id));
    if (id % 2 == 0) {
      VISA("lsc_store.slm (M1, 16) flat[%1+9]:a32 %0:d8u32" ::"rw"(0x1234), "rw"(tile + 16 * id));
    }
    int word = 0;
    VISA("lsc_load.slm (M1, 16) %0:d16u32 flat[%1+8]:a32" : "=rw"(word) : "rw"(tile +
                                                                               16 * (id ^ 1)));
    return pointer[ptrdiff_t{4} * (15 - id)] + LoadDword(tile + 16 * (id ^ 2) + 4) + word;
  });
  EXPECT_EQ(sums, Tabulate<int>(1, [](int id, int) {
              return 15 - id + 100 * (id ^ 2) + (id % 2 == 1 ? 0x34ff : 0xffff);
            }));
}

TEST(XeLocalMemoryTest, BrokenRulesAreReported) {
  const auto load_at = [](uint32_t offset) {
    InGroup(16, [offset](int, uint32_t tile, int*) { return LoadDword(tile + offset); });
  };
  SYCLEMU_EXPECT_REPORT("misaligned", load_at(2));
  SYCLEMU_EXPECT_REPORT("out-of-bounds", load_at(4096));
}

TEST(XeLocalMemoryTest, ASplitBarrierOrdersSubGroups) {
  const auto seen = InGroup(64, [](int id, uint32_t, int* tile) {
    int sum = 0;
    for (int round = 0; round < 3; ++round) {
      tile[64 * round + id] = id * (round + 1);
      __spirv_ControlBarrierArriveINTEL(2, 2, 0x104);
      __spirv_ControlBarrierWaitINTEL(2, 2, 0x102);
      sum += tile[64 * round + 63 - id];
    }
    return sum;
  });
  EXPECT_EQ(seen, Tabulate<int>(1, [](int id, int) { return 6 * (63 - id); }, 64));
}

TEST(XeLocalMemoryTest, ASplitBarrierGoesOnWithoutSubGroupsThatHaveEnded) {
  const testing::ReportLog log("divergent-barrier");
  const auto rounds = InGroup(48, [](int id, uint32_t, int*) {
    int round = 0;
    for (; round < (id / 16 + 1) % 3; ++round) {
      __spirv_ControlBarrierArriveINTEL(2, 2, 0);
      __spirv_ControlBarrierWaitINTEL(2, 2, 0);
    }
    return round;
  });
  EXPECT_EQ(rounds, Tabulate<int>(1, [](int id, int) { return (id / 16 + 1) % 3; }, 48));
  ASSERT_FALSE(log.reports().empty());
  EXPECT_FALSE(log.reports().front().is_error);
}

}  // namespace
}  // namespace syclemu::tests
