// Output from kernels, kernel properties and enqueue functions.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdio>
#include <sstream>
#include <string>
#include <sycl/sycl.hpp>
#include <vector>

#include "tests/sycl/shared_array.h"

namespace syclemu::tests {
namespace {

namespace experimental = sycl::ext::oneapi::experimental;
using testing::Each;
using testing::ElementsAre;

// What has been printed by the time that the group's event is complete.
template <class Range, class Kernel>
std::string Printed(Range range, Kernel kernel, size_t buffer_size = 4096) {
  sycl::queue queue;
  testing::internal::CaptureStdout();
  queue
      .submit([&](sycl::handler& h) {
        const sycl::stream out(buffer_size, 256, h);
        h.parallel_for(range, [=](auto item) { kernel(out, item); });
      })
      .wait();
  return testing::internal::GetCapturedStdout();
}

const sycl::range<1> kOnce(1);

TEST(Stream, PrintsEveryKindOfValue) {
  EXPECT_EQ(Printed(kOnce,
                    [](const sycl::stream& out, sycl::item<1> item) {
                      out << true << ' ' << -5 << ' ' << uint8_t{200} << ' ' << ~0ULL << sycl::endl;
                      out << 1.5F << ' ' << sycl::half(0.25F) << ' '
                          << sycl::int3(1, 2, 3).swizzle<2, 1, 0>();
                      out << ' ' << sycl::range<2>(4, 5) << ' ' << item;
                    }),
            "true -5 200 18446744073709551615\n"
            "1.5 0.25 3, 2, 1 {4, 5} item(range: {1}, id: {0}, offset: {0})");
}

TEST(Stream, AManipulatorLastsForItsStatement) {
  EXPECT_EQ(Printed(kOnce,
                    [](const sycl::stream& out, sycl::item<1>) {
                      out << sycl::hex << sycl::showbase << 255 << ' ' << int16_t{-1} << ' ';
                      out << 255 << sycl::setw(5) << 1 << sycl::showpos << 2;
                      out << ' ' << sycl::fixed << sycl::setprecision(2) << 3.14159F;
                    }),
            "0xff 0xffff 255    1   +2 3.14");
}

TEST(Stream, KeepsAnItemsTextTogetherAcrossABarrier) {
  std::istringstream text(
      Printed(sycl::nd_range<1>(64, 32), [](const sycl::stream& out, sycl::nd_item<1> item) {
        out << item.get_global_id(0) << ' ';
        item.barrier();
        out << item.get_global_id(0) << '\n';
      }));
  std::vector<int> seen(64);
  for (size_t first = 0, second = 0; text >> first >> second; ++seen.at(first)) {
    EXPECT_EQ(first, second);
  }
  EXPECT_THAT(seen, Each(1));
}

TEST(Stream, DropsWhatDoesNotFit) {
  const auto kernel = [](const sycl::stream& out, sycl::item<1>) { out << "abc" << sycl::endl; };
  EXPECT_EQ(Printed(sycl::range<1>(10000), kernel, 8), "abc\nabc\n");
}

TEST(Printf, FormatsAsCDoes) {
  EXPECT_EQ(Printed(kOnce,
                    [](const sycl::stream&, sycl::item<1>) {
                      experimental::printf("%d %c %.2f %.1f %s\n", -3, 'x', 1.5F, sycl::half(2),
                                           "end");
                    }),
            "-3 x 1.50 2.0 end\n");
}

// As programs for DPC++ declare one.
#ifdef __SYCL_DEVICE_ONLY__
const __attribute__((opencl_constant)) char kFormat[] = "%d\n";
#else
const char kFormat[] = "%d\n";
#endif

TEST(Printf, TakesAFormatInConstantMemory) {
  const auto kernel = [](const sycl::stream&, sycl::item<1>) { experimental::printf(kFormat, 7); };
  EXPECT_EQ(Printed(kOnce, kernel), "7\n");
}

template <uint32_t Lanes>
struct ReportLanes {
  void operator()(sycl::nd_item<1> item) const {
    out[item.get_global_id(0)] = item.get_sub_group().get_max_local_range()[0];
  }
  auto get(experimental::properties_tag) const {
    return experimental::properties{experimental::sub_group_size<Lanes>,
                                    experimental::work_group_size<32>};
  }

  size_t* out;
};

template <class Action>
std::error_code ErrorOf(Action action) {
  try {
    action();
  } catch (const sycl::exception& error) {
    return error.code();
  }
  return {};
}

TEST(KernelProperties, AreHonouredOrRefused) {
  sycl::queue queue;
  SharedArray<size_t> lanes(queue, 64);
  queue.parallel_for(sycl::nd_range<1>(64, 32), ReportLanes<16>{lanes.data()});
  EXPECT_THAT(lanes.Read(), Each(16));
  queue.parallel_for(sycl::nd_range<1>(64, 32), ReportLanes<32>{lanes.data()});
  EXPECT_THAT(lanes.Read(), Each(32));

  EXPECT_EQ(ErrorOf([&] {
              queue.parallel_for(sycl::nd_range<1>(64, 64), ReportLanes<16>{lanes.data()});
            }),
            sycl::errc::nd_range);
  EXPECT_EQ(ErrorOf([&] {
              queue.single_task(
                  experimental::properties{experimental::device_has<sycl::aspect::cpu>}, [] {});
            }),
            sycl::errc::kernel_not_supported);
}

TEST(KernelProperties, BoundTheWorkGroup) {
  sycl::queue queue;
  const auto launch = [&](auto bound, size_t rows, size_t columns) {
    const sycl::nd_range<2> range({rows, columns}, {rows, columns});
    return ErrorOf([&] {
      queue.parallel_for(range, experimental::properties{bound}, [](sycl::nd_item<2>) {}).wait();
    });
  };
  EXPECT_FALSE(launch(experimental::max_work_group_size<2, 8>, 2, 4));
  EXPECT_EQ(launch(experimental::max_work_group_size<2, 8>, 4, 2), sycl::errc::nd_range);
  EXPECT_FALSE(launch(experimental::max_linear_work_group_size<8>, 4, 2));
  EXPECT_EQ(launch(experimental::max_linear_work_group_size<8>, 3, 3), sycl::errc::nd_range);
}

class Object;

TEST(EnqueueFunctions, RefuseAKernelObjectAsTheHandlerDoes) {
  sycl::queue queue;
  experimental::submit(queue, experimental::properties{},
                       [](sycl::handler& h) { h.single_task<Object>([] {}); });
  const sycl::kernel_id id = sycl::get_kernel_id<Object>();
  const sycl::kernel object =
      sycl::get_kernel_bundle<sycl::bundle_state::executable>(queue.get_context(), {id})
          .get_kernel(id);
  EXPECT_EQ(ErrorOf([&] { experimental::single_task(queue, object); }), sycl::errc::invalid);
  EXPECT_EQ(ErrorOf([&] { experimental::nd_launch(queue, sycl::nd_range<1>(1, 1), object, 5); }),
            sycl::errc::invalid);
}

TEST(BackendInfo, AnswersOnlyForTheDescriptorsBackend) {
  const sycl::queue queue;
  using Version = sycl::info::device::backend_version;
  if (queue.get_backend() == sycl::backend::ext_oneapi_level_zero) {
    EXPECT_EQ(queue.get_backend_info<Version>(), queue.get_device().get_info<Version>());
  } else {
    EXPECT_EQ(ErrorOf([&] { queue.get_backend_info<Version>(); }), sycl::errc::backend_mismatch);
  }
  EXPECT_EQ(ErrorOf([&] { queue.get_context().get_backend_info<sycl::info::platform::version>(); }),
            sycl::errc::backend_mismatch);
}

TEST(EnqueueFunctions, SubmitToAQueueOrAHandler) {
  sycl::queue queue;
  SharedArray<int> array(queue, 6, 9);
  int* data = array.data();
  experimental::fill(queue, data, 1, 2);
  experimental::memset(queue, data + 2, 0, sizeof(int));
  experimental::prefetch(queue, data, sizeof(int));
  experimental::barrier(queue);
  const sycl::event doubled = experimental::submit_with_event(queue, [&](sycl::handler& h) {
    experimental::nd_launch(h, experimental::launch_config{sycl::nd_range<1>(2, 2)},
                            [=](sycl::nd_item<1> item) { data[item.get_global_id(0)] *= 2; });
  });
  experimental::partial_barrier(queue, {doubled});
  experimental::copy(queue, data, data + 3, 1);
  experimental::single_task(queue, [=] { data[4] = data[1] + 1; });
  experimental::parallel_for(
      queue, sycl::range<1>(10), [](sycl::id<1>, auto& sum) { ++sum; },
      sycl::reduction(data + 5, sycl::plus<>()));
  EXPECT_THAT(array.Read(), ElementsAre(2, 2, 0, 2, 3, 19));
}

}  // namespace
}  // namespace syclemu::tests
