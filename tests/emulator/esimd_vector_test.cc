// What ESIMD's vector operations need of the emulator: private globals, pairs, and reports.
// It runs on dg2, which alone has dpasw.
#include <gtest/gtest.h>

#include <cstdint>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/ext/oneapi/experimental/invoke_simd.hpp>
#include <sycl/sycl.hpp>

#include "tests/emulator/esimd_groups.h"

namespace syclemu::tests {
namespace {

namespace esimd = sycl::ext::intel::esimd;
using esimd::simd;

ESIMD_PRIVATE ESIMD_REGISTER(64) simd<int, 20> private_vector;
ESIMD_PRIVATE int private_scalar;

TEST(EsimdPrivate, SurvivesBarriers) {
  const auto results = RunGroups(8, [](int id) {
    private_vector = simd<int, 20>(id, 1);
    esimd::barrier();
    private_scalar = 1000 * id;
    esimd::barrier();
    return private_scalar + static_cast<int>(private_vector[19]);
  });
  for (int id = 0; id < 24; ++id) EXPECT_EQ(results[id], 1001 * id + 19);
}

// Each item gives one row of A, and gets two of the result. Pairs make different numbers of calls.
int SumOfSharedRows(int id) {
  simd<int, 16> sums = 0;
  for (int call = 0; call <= id / 2; ++call) {
    sums = esimd::xmx::dpasw<8, 2, int>(sums, simd<int8_t, 256>(1), simd<int8_t, 32>(id + call));
  }
  return sums[0] / 32 * 1000 + sums[8] / 32;
}

TEST(Dpasw, JoinsTheRowsOfAPair) {
  const auto results = RunGroups(6, [](int id) { return SumOfSharedRows(id); });
  for (int id = 0; id < 18; ++id) {
    int expected = 0;
    for (int call = 0; call <= id / 2; ++call) {
      expected += ((id & ~1) + call) * 1000 + (id | 1) + call;
    }
    EXPECT_EQ(results[id], expected) << id;
  }
}

TEST(Dpasw, NeedsAnEvenGroup) {
  ExpectReport("error.unsupported.*must be even; this group has 3",
               [] { RunGroups(3, [](int id) { return SumOfSharedRows(id); }); });
}

TEST(Dpas, NeedsTheExecutionSizeOfTheDevice) {
  ExpectReport("error.unsupported.*execution size of 16, but .* needs 8", [] {
    RunGroups(1, [](int id) {
      return esimd::xmx::dpas<8, 1, int>(simd<int8_t, 512>(1), simd<int8_t, 32>(id))[0];
    });
  });
}

// Writes four elements of eight from `first` on.
void WriteRegion(int first) {
  RunGroups(1, [=](int /*id*/) {
    simd<int, 8> v = 0;
    v.select<4, 1>(first) = 1;
    return esimd::hmax<int>(v);
  });
}

TEST(View, ReportsARegionPastTheEnd) {
  ExpectReport("warning.out-of-bounds.*region ends past the end", [] { WriteRegion(5); });
  ExpectReport("error.out-of-bounds.*index is past the end", [] { WriteRegion(8); });
}

TEST(Division, ByZeroIsOnlyAWarning) {
  ExpectReport("warning.division-by-zero",
               [] { RunGroups(1, [](int id) { return (7 / simd<int, 4>(id, 1))[3]; }); });
}

using Sixteen = sycl::ext::oneapi::experimental::simd<int, 16>;
Sixteen Identity(Sixteen x) { return x; }

TEST(InvokeSimd, ReportsAnotherSubGroupSize) {
  ExpectReport("error.unsupported.*not the sub-group's size", [] {
    sycl::queue()
        .parallel_for(sycl::nd_range<1>(8, 8),
                      [](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(8)]] {
                        sycl::ext::oneapi::experimental::invoke_simd(item.get_sub_group(), Identity,
                                                                     1);
                      })
        .wait();
  });
}

}  // namespace
}  // namespace syclemu::tests
