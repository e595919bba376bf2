// The ESIMD barriers and allocations that only the emulator has, and the reports about memory.
#include <gtest/gtest.h>

#include <cstdint>
#include <cstdlib>
#include <set>
#include <string>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>
#include <vector>

#include "tests/emulator/esimd_groups.h"

namespace syclemu::tests {
namespace {

namespace esimd = sycl::ext::intel::esimd;
namespace experimental = sycl::ext::intel::experimental::esimd;
using esimd::simd;

enum Role : uint8_t { kBoth, kProducer, kConsumer };

// Items 2k + 1 produce for items 2k, through one slot and two barriers for each pair.
template <class Signal>
void CheckPipeline(Signal signal) {
  constexpr int kRounds = 5;
  const auto results = RunGroups(6, [=](int id) {
    esimd::slm_init<12>();
    esimd::named_barrier_init<6>();
    const int pair = id % 6 / 2;
    const uint8_t full = 1 + 2 * pair, empty = full + 1;
    int digits = 0;
    for (int round = 1; round <= kRounds; ++round) {
      if (id % 2 != 0) {
        esimd::slm_scalar_store<int>(4 * pair, (id + round) % 10);
        signal(full, kProducer);
        signal(empty, kConsumer);
        esimd::named_barrier_wait(empty);
      } else {
        signal(full, kConsumer);
        esimd::named_barrier_wait(full);
        digits = 10 * digits + esimd::slm_scalar_load<int>(4 * pair);
        signal(empty, kProducer);
      }
    }
    return digits;
  });
  for (int id = 0; id < 18; id += 2) {
    int digits = 0;
    for (int round = 1; round <= kRounds; ++round) digits = 10 * digits + (id + 1 + round) % 10;
    EXPECT_EQ(results[id], digits) << id;
  }
}

TEST(NamedBarrier, OrdersAPipeline) {
  CheckPipeline([](uint8_t id, Role role) { esimd::named_barrier_signal(id, role, 1, 1); });
}

TEST(NamedBarrier, TakesARawSignal) {
  CheckPipeline([](uint8_t id, Role role) {
    simd<uint32_t, 16> payload = 0;
    payload[2] = id | role << 14 | 1 << 16 | 1 << 24;
    experimental::raw_send(payload, 3, 0x2000004, 0, 3, 1);
  });
}

TEST(NamedBarrier, AllocatesIdsOncePerCallSite) {
  const auto results = RunGroups(4, [](int) {
    esimd::named_barrier_init<2>();
    int first = 0;
    for (int i = 0; i < 40; ++i) first = experimental::named_barrier_allocate<3>();
    const int second = experimental::named_barrier_allocate<1>();
    esimd::named_barrier_signal(second, kBoth, 4, 4);
    esimd::named_barrier_wait(second);
    return 100 * first + second;
  });
  EXPECT_EQ(results, std::vector<int>(12, 306));
}

TEST(Barrier, MeetsAcrossBranches) {
  const auto results = RunGroups(2, [](int id) {
    esimd::slm_init<4>();
    if (id % 2 != 0) {
      esimd::slm_scalar_store(0, id);
      esimd::barrier();
    } else {
      esimd::barrier();
    }
    return esimd::slm_scalar_load<int>(0);
  });
  EXPECT_EQ(results, (std::vector<int>{1, 1, 3, 3, 5, 5}));
}

TEST(SlmAllocator, StacksByScopeAboveSlmInit) {
  const auto results = RunGroups(3, [](int) {
    esimd::slm_init<64>();
    const esimd::slm_allocator<32> outer;
    int inner_offset = 0;
    {
      const esimd::slm_allocator<128> inner;
      inner_offset = inner.get_offset();
      esimd::slm_scalar_store(inner_offset + 124, 0);
      esimd::barrier();
    }
    const esimd::slm_allocator<16> sibling;
    return outer.get_offset() * 1000000 + inner_offset * 1000 + sibling.get_offset();
  });
  EXPECT_EQ(results, std::vector<int>(9, 64096096));
}

TEST(Slm, ALocalPointersLowBitsAreItsOffset) {
  int result = 0;
  {
    sycl::buffer<int> buffer(&result, 1);
    sycl::queue().submit([&](sycl::handler& handler) {
      const sycl::local_accessor<int> first(16, handler), second(16, handler);
      const sycl::accessor out(buffer, handler);
      handler.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) SYCL_ESIMD_KERNEL {
        first[3] = 1;
        second[3] = 2;
        out[0] = esimd::slm_scalar_load<int>(reinterpret_cast<uintptr_t>(&second[3]));
      });
    });
  }
  EXPECT_EQ(result, 2);
}

TEST(HardwareThread, DiffersWithinAGroup) {
  const auto ids = RunGroups(8, [](int) { return experimental::get_hw_thread_id(); });
  EXPECT_EQ(std::set<int>(ids.begin(), ids.begin() + 8).size(), 8U);
}

TEST(Gather, LeavesInactiveLanesUnlikeZero) {
  const auto results = RunGroups(1, [](int) {
    esimd::slm_init<4>();
    return esimd::slm_gather<int, 1>(simd<uint32_t, 1>(4000), esimd::simd_mask<1>(0))[0];
  });
  EXPECT_NE(results[0], 0);
}

// Runs `body(memory, local id)` in one group of two, on 4 KiB of USM.
// `body` takes some device memory and the local id.
template <class Body>
void ExpectOfKernel(const std::string& report, Body body, const char* device = "pvc") {
  ExpectReport(report, [=] {
    setenv("SYCLEMU_DEVICE", device, 1);
    sycl::queue queue;
    int* const memory = sycl::malloc_device<int>(1024, queue);
    queue
        .parallel_for(sycl::nd_range<1>(2, 2),
                      [=](sycl::nd_item<1> item) SYCL_ESIMD_KERNEL {
                        body(memory, static_cast<int>(item.get_local_id(0)));
                      })
        .wait();
  });
}

TEST(MemoryReport, NamesTheUsersLine) {
  ExpectOfKernel("error.misaligned.*esimd_memory_test.cc:" + std::to_string(__LINE__ + 1),
                 [](int* p, int) { esimd::block_store(p + 1, simd<int, 8>(0)); });
}

TEST(MemoryReport, Misaligned) {
  ExpectOfKernel("error.misaligned.*32-byte load .* aligned to 32 bytes", [](int* p, int) {
    esimd::block_load<int, 8>(p + 4, esimd::properties{esimd::alignment<32>});
  });
  ExpectOfKernel("error.misaligned.*4-byte load",
                 [](int* p, int) { esimd::gather(p, simd<uint32_t, 8>(0, 2)); });
  ExpectOfKernel("error.misaligned.*atomic", [](int* p, int) {
    esimd::atomic_update<esimd::atomic_op::inc>(p, simd<uint32_t, 1>(62));
  });
  ExpectOfKernel("warning.misaligned.*SLM offset 4", [](int*, int) {
    esimd::slm_init<16>();
    esimd::slm_block_store(4, simd<int, 1>(0));
  });
}

TEST(MemoryReport, SlmOutOfBounds) {
  ExpectOfKernel("error.out-of-bounds.*32-byte store at SLM offset 48.* has 64 bytes",
                 [](int*, int) {
                   esimd::slm_init<64>();
                   esimd::slm_block_store(48, simd<int, 8>(0));
                 });
  ExpectOfKernel("error.out-of-bounds.*SLM offset 4294967292.* has 0 bytes",
                 [](int*, int) { esimd::slm_gather<int>(simd<uint32_t, 1>(-4)); });
}

TEST(MemoryReport, Block2d) {
  using esimd::load_2d;
  ExpectOfKernel("error.block-2d.*base must be aligned",
                 [](int* p, int) { load_2d<int, 4>(p + 4, 63, 1, 63, 0, 0); });
  ExpectOfKernel("error.block-2d.*pitch must be at least the width.*width 128 bytes",
                 [](int* p, int) { load_2d<int, 4>(p, 127, 1, 63, 0, 0); });
  ExpectOfKernel("error.block-2d.*width must be a multiple",
                 [](int* p, int) { load_2d<int, 4>(p, 64, 1, 127, 0, 0); });
  ExpectOfKernel("error.block-2d.*at most 2.24",
                 [](int* p, int) { load_2d<int, 4>(p, 63, ~0U, 63, 0, 0); });
  ExpectOfKernel("error.block-2d.*pitch must be a multiple",
                 [](int* p, int) { esimd::store_2d<int, 4>(p, 63, 1, 67, 0, 0, simd<int, 4>(0)); });
  ExpectOfKernel("error.block-2d.*x must be a multiple", [](int* p, int) {
    load_2d<short, 4>(reinterpret_cast<short*>(p), 63, 1, 63, 1, 0);
  });
  ExpectOfKernel("error.block-2d.*x must not be negative", [](int* p, int) {
    load_2d<int64_t, 2, 8, 1, true>(reinterpret_cast<int64_t*>(p), 63, 7, 63, -1, 0);
  });
  ExpectOfKernel("warning.block-2d.*at least 64",
                 [](int* p, int) { load_2d<int, 4>(p, 31, 1, 31, 0, 0); });
  ExpectOfKernel("warning.block-2d.*pitch must be a multiple",
                 [](int* p, int) { load_2d<int, 4>(p, 63, 1, 71, 0, 0); });
}

TEST(MemoryReport, Unsupported) {
  ExpectOfKernel(
      "error.unsupported.*2D block messages",
      [](int* p, int) { esimd::load_2d<int, 4>(p, 63, 1, 63, 0, 0); }, "dg2");
  ExpectOfKernel(
      "error.unsupported.*needs 1 named barriers, and .* has 0",
      [](int*, int) { esimd::named_barrier_init<1>(); }, "dg2");
  ExpectOfKernel(
      "error.unsupported.*more than 256 bytes",
      [](int* p, int) { experimental::lsc_block_load<int, 128>(p, esimd::overaligned<8>); }, "dg2");
  ExpectOfKernel(
      "error.unsupported.*gather needs LSC messages",
      [](int* p, int) { esimd::gather(p, simd<uint32_t, 3>(0)); }, "tgllp");
  ExpectOfKernel("error.unsupported.*raw_send to shared function 0xa with descriptor 0x12",
                 [](int*, int) { esimd::raw_send<8, 0xA, 1>(simd<int, 16>(0), 0, 0x12); });
}

TEST(MemoryReport, NamedBarrierMisuse) {
  ExpectOfKernel("error.out-of-bounds.*named barrier 2.*up to 1", [](int*, int) {
    esimd::named_barrier_init<1>();
    esimd::named_barrier_signal(2, kBoth, 2, 2);
  });
  ExpectOfKernel("error.divergent-barrier.*each count from 1 to 2",
                 [](int*, int) { esimd::named_barrier_signal(0, kBoth, 3, 3); });
  ExpectOfKernel("error.divergent-barrier.*after another work-item signalled",
                 [](int*, int id) { esimd::named_barrier_signal(0, kBoth, 2, 1 + id); });
  ExpectOfKernel("error.divergent-barrier.*a signal too many",
                 [](int*, int) { esimd::named_barrier_signal(0, kProducer, 1, 1); });
  ExpectOfKernel("error.deadlock.*not signalled as a consumer",
                 [](int*, int) { esimd::named_barrier_wait(0); });
  ExpectOfKernel("error.deadlock.*a named barrier", [](int*, int) {
    esimd::named_barrier_signal(0, kConsumer, 1, 2);
    esimd::named_barrier_wait(0);
  });
}

}  // namespace
}  // namespace syclemu::tests
