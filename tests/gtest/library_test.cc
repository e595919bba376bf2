#include <gtest/gtest-spi.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <string>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>
#include <syclemu/gtest.hpp>
#include <vector>

namespace syclemu::testing {
namespace {

namespace esimd = sycl::ext::intel::esimd;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

using Schedules = KernelTest;

TEST_P(Schedules, RunItemsInTheirOrder) {
  int* order = sycl::malloc_device<int>(17, queue());
  queue().fill(order, 0, 17).wait();
  queue().parallel_for(sycl::nd_range<1>(16, 16), [=](sycl::nd_item<1> item) {
    order[order[16]++] = static_cast<int>(item.get_global_id(0));
  });
  const std::vector<int> seen = Elements(queue(), order, 16);
  sycl::free(order, queue());
  EXPECT_EQ(std::set<int>(seen.begin(), seen.end()).size(), 16U);
  EXPECT_EQ(std::is_sorted(seen.begin(), seen.end()), GetParam().name == "forward");
  EXPECT_EQ(std::is_sorted(seen.rbegin(), seen.rend()), GetParam().name == "reverse");
}

SYCLEMU_INSTANTIATE_TEST_SUITE(Each, Schedules, EachSchedule());

using SubGroupSizes = KernelTest;

TEST_P(SubGroupSizes, AreWhatKernelsSee) {
  auto* size = sycl::malloc_device<size_t>(1, queue());
  queue().parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item) {
    if (item.get_global_id(0) == 0) *size = item.get_sub_group().get_local_linear_range();
  });
  EXPECT_EQ("sub_group_" + std::to_string(Elements(queue(), size, 1)[0]), GetParam().name);
  sycl::free(size, queue());
}

SYCLEMU_INSTANTIATE_TEST_SUITE(Each, SubGroupSizes, EachSubGroupSize());

TEST(Configurations, GiveOneDeviceForEachProfile) {
  std::set<std::string> names;
  for (const Configuration& profile : EachProfile()) {
    EXPECT_EQ(DeviceOf(profile), DeviceOf(profile));
    names.insert(DeviceOf(profile).get_info<sycl::info::device::name>());
  }
  EXPECT_GT(names.size(), 1U);
  EXPECT_EQ(names.size(), EachProfile().size());
  EXPECT_THROW(DeviceOf({"bad", {"SYCLEMU_SCHEDULE=sideways"}}), sycl::exception);
}

TEST(Configurations, LackTheAspectsThatTheirProfileLacks) {
  sycl::queue queue(DeviceOf({"dg2", {"SYCLEMU_DEVICE=dg2"}}), [](const sycl::exception_list&) {});
  // This is how syclemu-c++ starts a function that has device_has(aspect::fp64).
  const auto kernel = [] {
    sycl::detail::RequireAspects<sycl::detail::AspectBits(sycl::aspect::fp64)>();
  };
  SYCLEMU_EXPECT_REPORT("unsupported", queue.single_task(kernel).wait());
}

TEST(Elements, CopiesBools) {
  sycl::queue queue;
  bool* flags = sycl::malloc_device<bool>(3, queue);
  queue.parallel_for(3, [=](size_t i) { flags[i] = i == 1; });
  EXPECT_THAT(Elements(queue, flags, 3), ElementsAre(false, true, false));
  sycl::free(flags, queue);
}

void DivergeAtBarrier(sycl::queue& queue) {
  queue.parallel_for(sycl::nd_range<1>(2, 2), [](sycl::nd_item<1> item) {
    if (item.get_global_id(0) == 0) {
      sycl::group_barrier(item.get_group());
    } else {
      sycl::group_barrier(item.get_group());
    }
  });
  queue.wait();
}

void IndexPastVector(sycl::queue& queue) {
  queue.single_task([index = 4] {
    esimd::simd<int, 4> values = 0;
    values[index] = 1;
  });
  queue.wait();
}

using Reports = KernelTest;

TEST_P(Reports, CanBeExpectedAgainAndAgain) {
  SYCLEMU_EXPECT_REPORT("divergent-barrier", DivergeAtBarrier(queue()));
  SYCLEMU_EXPECT_REPORT("divergent-barrier", DivergeAtBarrier(queue()));
}

TEST_P(Reports, ThatEndTheKernelCanBeExpected) {
  SYCLEMU_EXPECT_REPORT("out-of-bounds", IndexPastVector(queue()));
  SYCLEMU_EXPECT_REPORT("out-of-bounds", IndexPastVector(queue()), queue().wait_and_throw());
}

TEST_P(Reports, ThatDoNotComeFailTheExpectation) {
  EXPECT_NONFATAL_FAILURE(SYCLEMU_EXPECT_REPORT("deadlock", queue().wait()),
                          "nothing of the kind deadlock was reported");
}

SYCLEMU_INSTANTIATE_TEST_SUITE(On, Reports, {Configuration{"default"}});

TEST(ReportDeathTest, FailsAChildProcess) {
  sycl::queue queue;
  queue.parallel_for(sycl::range<1>(1 << 16), [](sycl::id<1>) {}).wait();  // Starts the threads.
  EXPECT_EXIT(
      {
        DivergeAtBarrier(queue);
        std::exit(0);
      },
      ::testing::ExitedWithCode(1), "divergent-barrier");
}

TEST(WithinUlps, CountsValuesOfTheActualType) {
  float value = 0.1F;
  for (uint64_t steps = 1; steps <= 4; ++steps) {
    value = std::nextafter(value, 1.0F);
    EXPECT_THAT(value, WithinUlps(steps, 0.1));
    EXPECT_THAT(value, Not(WithinUlps(steps - 1, 0.1)));
  }
  const sycl::half above_one = 1.0F + 2.0F / 1024;
  EXPECT_THAT(above_one, WithinUlps(2, 1.0));
  EXPECT_THAT(above_one, Not(WithinUlps(1, 1.0)));
  const sycl::ext::oneapi::bfloat16 coarse = 1.0F + 1.0F / 128;
  EXPECT_THAT(coarse, WithinUlps(1, 1.0));
  EXPECT_THAT(coarse, Not(WithinUlps(0, 1.0)));
}

TEST(WithinUlps, HandlesZerosInfinitiesAndNans) {
  using Limits = std::numeric_limits<double>;
  EXPECT_THAT(-0.0, WithinUlps(0, 0.0));
  EXPECT_THAT(-Limits::denorm_min(), WithinUlps(2, Limits::denorm_min()));
  EXPECT_THAT(-Limits::denorm_min(), Not(WithinUlps(1, Limits::denorm_min())));
  EXPECT_THAT(Limits::infinity(), WithinUlps(0, Limits::infinity()));
  EXPECT_THAT(Limits::max(), Not(WithinUlps(9, Limits::infinity())));
  EXPECT_THAT(Limits::quiet_NaN(), WithinUlps(0, Limits::quiet_NaN()));
  EXPECT_THAT(Limits::quiet_NaN(), Not(WithinUlps(~uint64_t{0}, 1.0)));
}

TEST(WithinUlps, TakesVectorsAndNamesTheFirstMismatch) {
  esimd::simd<float, 4> simd(0.0F, 0.5F);
  EXPECT_THAT(simd, WithinUlps(0, {0, 0.5, 1, 1.5}));
  EXPECT_THAT((simd.select<2, 2>(1)), WithinUlps(0, sycl::float2(0.5F, 1.5F)));
  EXPECT_THAT(Elements(simd > 0.5F), ElementsAre(0, 0, 1, 1));

  const auto explain = [&simd](const auto& matcher) {
    ::testing::StringMatchResultListener listener;
    EXPECT_FALSE(::testing::ExplainMatchResult(matcher, simd, &listener));
    return listener.str();
  };
  EXPECT_EQ(explain(WithinUlps(1, {0, 0.75, 1, 2})),
            "whose element 1 is 0.5, not 0.75, and 1 more differ");
  EXPECT_THAT(explain(WithinUlps(1, {0, 0.5, 1})), HasSubstr("4 elements, not 3"));
}

// failure_test.sh selects these, which the test target leaves out. The first two must fail.
using Planted = KernelTest;

TEST_P(Planted, Report) { DivergeAtBarrier(queue()); }

TEST_P(Planted, AsynchronousError) {
  queue().submit([](sycl::handler& cgh) { cgh.host_task([] { throw std::runtime_error("x"); }); });
}

TEST_P(Planted, Innocent) { EXPECT_NO_THROW(queue().wait_and_throw()); }

SYCLEMU_INSTANTIATE_TEST_SUITE(On, Planted, {Configuration{"default"}});

}  // namespace
}  // namespace syclemu::testing
