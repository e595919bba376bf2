#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sycl/sycl.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "tests/sycl/sycl_errors.h"

class CountsItems;
class DoublesInput;

namespace {

using std::to_string;
using sycl::errc;
using testing::Each;
using testing::ElementsAre;

struct Scale {
  int16_t factor;
  int64_t addend;
};
constexpr sycl::specialization_id<int> kCount(3);
constexpr sycl::specialization_id<Scale> kScale(Scale{2, 1});
template <int N>
constexpr sycl::specialization_id<int> kNumbered(N);

class LaunchTest : public testing::Test {
 protected:
  static constexpr size_t kSlots = 1024;

  LaunchTest() { std::fill_n(out_, kSlots, 0); }
  ~LaunchTest() override { sycl::free(out_, queue_); }

  std::vector<size_t> Results(size_t count) {
    queue_.wait();
    return {out_, out_ + count};
  }

  sycl::event WithLocalBytes(size_t bytes) {
    return queue_.submit([&](sycl::handler& cgh) {
      const sycl::local_accessor<uint8_t> tile(bytes, cgh);
      cgh.parallel_for(sycl::nd_range<1>(1, 1), [=, out = out_](sycl::nd_item<1>) {
        tile[bytes - 1] = 42;
        out[0] = tile[bytes - 1];
      });
    });
  }

  sycl::event ReadConstants(const auto& prepare) {
    return queue_.submit([&](sycl::handler& cgh) {
      prepare(cgh);
      cgh.single_task([out = out_](sycl::kernel_handler constants) {
        const Scale scale = constants.get_specialization_constant<kScale>();
        out[0] = constants.get_specialization_constant<kCount>() * scale.factor + scale.addend;
      });
    });
  }

  sycl::queue queue_{sycl::property::queue::in_order()};
  size_t* out_ = sycl::malloc_shared<size_t>(kSlots, queue_);
};

TEST(IndexTest, OperatorsWorkOnEachDimension) {
  EXPECT_EQ(sycl::id(7, 9) % sycl::range(4, 5) + 1, sycl::id(4, 5));
  EXPECT_EQ(sycl::range(1, 5, 3) < 4, sycl::range(1, 0, 1));
  EXPECT_EQ(sycl::nd_range<2>({8, 6}, {4, 2}).get_group_range(), sycl::range(2, 3));
  EXPECT_EQ(sycl::nd_range<2>().get_global_range(), sycl::range(0, 0));
  sycl::id<1> one = 4;
  EXPECT_TRUE(one++ == 4);
  EXPECT_EQ(static_cast<size_t>(2 * one - 1), 9);
}

TEST_F(LaunchTest, ARangeKernelVisitsEachItemOnce) {
  queue_.parallel_for({7, 11, 13}, [out = out_](sycl::item<3> item) {
    const size_t index = (item[0] * 11 + item[1]) * 13 + item[2];
    out[index] += item.get_linear_id() == index && item.get_range(1) == 11 ? 1 : 100;
  });
  EXPECT_THAT(Results(7 * 11 * 13), Each(1));
  EXPECT_EQ(out_[7 * 11 * 13], 0);
}

TEST_F(LaunchTest, AKernelTakesAnyFormOfItsIndex) {
  queue_.parallel_for(2, [out = out_](int i) { out[i] += 1; });
  queue_.parallel_for(2, [out = out_](auto item) { out[item] += 10 * item.get_range(0); });
  queue_.parallel_for(2, [out = out_](sycl::item<1, false> item) { out[item[0]] += 100; });
  queue_.submit([&](sycl::handler& cgh) {
    cgh.parallel_for(sycl::range(2), sycl::id(1), [out = out_](sycl::id<1> i) { out[i] += 1000; });
  });
  queue_.parallel_for(0, [out = out_](sycl::id<1>) { out[0] = 0; });
  EXPECT_THAT(Results(4), ElementsAre(121, 1121, 1000, 0));
}

TEST_F(LaunchTest, AnNdItemsIdsAgreeWithEachOther) {
  const sycl::nd_range<3> range({4, 6, 10}, {2, 3, 5}, {1, 2, 3});
  queue_.parallel_for(range, [=, out = out_](sycl::nd_item<3> item) {
    const sycl::id<3> expected = item.get_group().get_group_id() * range.get_local_range() +
                                 item.get_local_id() + range.get_offset();
    const bool agree = item.get_global_id() == expected && item.get_nd_range() == range;
    out[item.get_global_linear_id()] += agree ? 1 : 100;
  });
  EXPECT_THAT(Results(240), Each(1));
}

TEST_F(LaunchTest, LocalAccessorsAreSeparateAndAligned) {
  queue_.submit([&](sycl::handler& cgh) {
    const sycl::local_accessor<char, 0> flag(cgh);
    const sycl::local_accessor<size_t, 2> tile({4, 8}, cgh);
    cgh.parallel_for(sycl::nd_range<2>({8, 8}, {4, 8}), [=, out = out_](sycl::nd_item<2> item) {
      tile[item.get_local_id()] = item.get_global_linear_id();
      if (item.get_group().leader()) flag = 1;
      sycl::group_barrier(item.get_group());
      out[item.get_global_linear_id()] = tile[3 - item.get_local_id(0)][7 - item.get_local_id(1)] +
                                         flag +
                                         reinterpret_cast<uintptr_t>(&tile[0][0]) % alignof(size_t);
    });
  });
  const std::vector<size_t> results = Results(64);
  for (size_t i = 0; i < 64; ++i) EXPECT_EQ(results[i], (i ^ 31) + 1);
}

TEST_F(LaunchTest, RefusesBadRangesAndStaysUsable) {
  const size_t limit = queue_.get_device().get_info<sycl::info::device::max_work_group_size>();
  const auto launch = [&](sycl::range<2> global, sycl::range<2> local) {
    queue_.parallel_for(sycl::nd_range(global, local), [out = out_](sycl::nd_item<2> item) {
      if (item.get_global_linear_id() == 0) ++out[0];
    });
  };
  EXPECT_THAT(([&] { launch({8, 10}, {4, 4}); }), ThrowsSycl(errc::nd_range, "{8, 10}", "{4, 4}"));
  EXPECT_THAT(([&] { launch({8, 8}, {0, 4}); }), ThrowsSycl(errc::nd_range, "{0, 4}"));
  EXPECT_THAT(([&] { launch({2, limit}, {2, limit}); }),
              ThrowsSycl(errc::nd_range, to_string(2 * limit), "allows " + to_string(limit)));
  EXPECT_THAT(([&] { launch({size_t{1} << 32, size_t{1} << 32}, {1, 1}); }),
              ThrowsSycl(errc::nd_range, "2^63"));
  launch({0, 8}, {4, 4});
  launch({1, limit}, {1, limit});
  EXPECT_THAT(Results(1), ElementsAre(1));
}

TEST_F(LaunchTest, RefusesTooManyItemsInEveryForm) {
  const auto reduce = [&](sycl::range<2> size) {
    queue_.parallel_for(size, sycl::reduction(out_, sycl::plus<>()),
                        [](sycl::id<2>, auto& sum) { sum += 1; });
  };
  EXPECT_THAT(([&] { reduce({1, SIZE_MAX}); }), ThrowsSycl(errc::nd_range, "2^63"));
  EXPECT_THAT(([&] { reduce({size_t{1} << 32, size_t{1} << 32}); }),
              ThrowsSycl(errc::nd_range, "2^63"));
  reduce({SIZE_MAX, 0});
  const auto hierarchical = [](sycl::handler& cgh) {
    cgh.parallel_for_work_group(sycl::range<1>(size_t{1} << 60), sycl::range<1>(16),
                                [](sycl::group<1>) {});
  };
  EXPECT_THAT([&] { queue_.submit(hierarchical); }, ThrowsSycl(errc::nd_range, "2^63"));
  EXPECT_THAT(Results(1), ElementsAre(0));
}

TEST_F(LaunchTest, RefusesLocalMemoryOverTheLimit) {
  const size_t limit = queue_.get_device().get_info<sycl::info::device::local_mem_size>();
  EXPECT_THAT([&] { WithLocalBytes(limit + 1); },
              ThrowsSycl(errc::memory_allocation, to_string(limit + 1), to_string(limit)));
  EXPECT_THAT([&] { WithLocalBytes(SIZE_MAX); }, ThrowsSycl(errc::memory_allocation));
  WithLocalBytes(limit);
  EXPECT_THAT(Results(1), ElementsAre(42));
}

TEST_F(LaunchTest, RefusesWhatAGpuCannotPass) {
  const auto local_without_groups = [](sycl::handler& cgh) {
    const sycl::local_accessor<int> tile(4, cgh);
    cgh.single_task([=] { tile[0] = 1; });
  };
  EXPECT_THAT([&] { queue_.submit(local_without_groups); },
              ThrowsSycl(errc::kernel_argument, "nd_range"));

  const std::array<size_t, 1024> table = {};
  EXPECT_THAT(([&] { queue_.single_task([table, out = out_] { out[0] = table[out[1]]; }); }),
              ThrowsSycl(errc::kernel_argument, "8200 bytes"));
}

TEST_F(LaunchTest, SpecializationConstantsHaveDefaultsAndOverrides) {
  ReadConstants([](sycl::handler&) {});
  EXPECT_THAT(Results(1), ElementsAre(7));
  ReadConstants([](sycl::handler& cgh) {
    cgh.set_specialization_constant<kScale>({1, 1});
    cgh.set_specialization_constant<kCount>(5);
    cgh.set_specialization_constant<kScale>({10, 4});
    EXPECT_EQ(cgh.get_specialization_constant<kCount>(), 5);
  });
  EXPECT_THAT(Results(1), ElementsAre(54));

  auto input = sycl::get_kernel_bundle<sycl::bundle_state::input>(queue_.get_context());
  EXPECT_TRUE(input.has_specialization_constant<kCount>());
  input.set_specialization_constant<kCount>(100);
  const auto built = sycl::build(input);
  ReadConstants([&](sycl::handler& cgh) { cgh.use_kernel_bundle(built); });
  EXPECT_THAT(Results(1), ElementsAre(201));
}

TEST_F(LaunchTest, ConstantsFromOneVariableTemplateAreDistinct) {
  queue_.submit([&](sycl::handler& cgh) {
    cgh.set_specialization_constant<kNumbered<1>>(10);
    cgh.set_specialization_constant<kNumbered<2>>(20);
    cgh.single_task([out = out_](sycl::kernel_handler constants) {
      out[0] = constants.get_specialization_constant<kNumbered<1>>();
      out[1] = constants.get_specialization_constant<kNumbered<2>>();
      out[2] = constants.get_specialization_constant<kNumbered<3>>();
    });
  });
  EXPECT_THAT(Results(3), ElementsAre(10, 20, 3));
}

TEST_F(LaunchTest, ARequiredSizeThatNoDeviceHasFailsAtSubmission) {
  const auto kernel = [](sycl::item<1>) [[sycl::reqd_work_group_size(SIZE_MAX)]] {};
  EXPECT_THAT([&] { queue_.parallel_for(1, kernel); }, ThrowsSycl(errc::kernel_not_supported));
}

TEST_F(LaunchTest, ABundleNeedsNoKernelOfAReductionButTheUsers) {
  const auto bundle = sycl::get_kernel_bundle<sycl::bundle_state::executable>(
      queue_.get_context(), {queue_.get_device()}, {sycl::get_kernel_id<CountsItems>()});
  queue_.submit([&](sycl::handler& cgh) {
    cgh.use_kernel_bundle(bundle);
    cgh.parallel_for<CountsItems>(
        sycl::nd_range<1>(12, 4),
        sycl::reduction(out_, sycl::plus<>(), sycl::property::reduction::initialize_to_identity()),
        [](sycl::nd_item<1>, auto& count) { ++count; });
  });
  EXPECT_THAT(Results(1), ElementsAre(12));
}

TEST_F(LaunchTest, ABundleKnowsKernelsBeforeTheyRun) {
  const sycl::kernel_id id = sycl::get_kernel_id<DoublesInput>();
  EXPECT_STREQ(id.get_name(), "DoublesInput");
  EXPECT_THAT(sycl::get_kernel_ids(), testing::Contains(id));
  const auto bundle =
      sycl::get_kernel_bundle<DoublesInput, sycl::bundle_state::executable>(queue_.get_context());
  EXPECT_EQ(bundle.get_kernel(id).get_info<sycl::info::kernel_device_specific::work_group_size>(
                queue_.get_device()),
            queue_.get_device().get_info<sycl::info::device::max_work_group_size>());

  EXPECT_TRUE(sycl::join<sycl::bundle_state::input>({}).empty());

  out_[0] = 4;
  queue_.submit([&](sycl::handler& cgh) {
    cgh.use_kernel_bundle(bundle);
    cgh.single_task<DoublesInput>([out = out_] { out[0] *= 2; });
  });
  EXPECT_THAT(Results(1), ElementsAre(8));
  EXPECT_THAT([&] { ReadConstants([&](sycl::handler& cgh) { cgh.use_kernel_bundle(bundle); }); },
              ThrowsSycl(errc::kernel_not_supported));
}

}  // namespace
