// What a program sees of the profiles. Runs with SYCLEMU_DEVICE=cpu,pvc,dg2,tgllp,mtl,arl_h,ptl.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sycl/sycl.hpp>
#include <thread>
#include <vector>

namespace {

namespace experimental = sycl::ext::oneapi::experimental;
using sycl::info::device_type;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Profiles, EachThreadHasItsCurrentDevice) {
  const sycl::device cpu(sycl::cpu_selector_v);
  experimental::this_thread::set_current_device(cpu);
  std::thread([] {
    EXPECT_EQ(experimental::this_thread::get_current_device(), sycl::device());
  }).join();
  EXPECT_EQ(experimental::this_thread::get_current_device(), cpu);
}

TEST(Profiles, TheCpuIsChosenOnlyWhenAskedFor) {
  const sycl::device gpu;
  sycl::queue queue(sycl::cpu_selector_v);
  const sycl::device cpu = queue.get_device();
  EXPECT_TRUE(gpu.is_gpu() && !gpu.is_cpu() && cpu.is_cpu() && !cpu.is_gpu());
  EXPECT_EQ(cpu, sycl::device(sycl::aspect_selector(sycl::aspect::usm_atomic_shared_allocations)));
  EXPECT_THAT(sycl::device::get_devices(device_type::cpu), ElementsAre(cpu));
  EXPECT_THAT(queue.get_context().get_devices(), ElementsAre(cpu));

  sycl::buffer<int> sum(1);
  queue.submit([&](sycl::handler& handler) {
    const sycl::accessor out(sum, handler);
    handler.parallel_for(sycl::nd_range<1>(2048, 2048), [=](sycl::nd_item<1> item) {
      const int items = sycl::reduce_over_group(item.get_group(), 1, sycl::plus<>());
      if (item.get_group().leader()) out[0] = items;
    });
  });
  EXPECT_EQ(sycl::host_accessor(sum)[0], 2048);
}

TEST(Profiles, NameTheirArchitectures) {
  std::vector<experimental::architecture> all;
  for (const sycl::device& device : sycl::device::get_devices()) {
    all.push_back(device.get_info<experimental::info::device::architecture>());
  }
  using enum experimental::architecture;
  EXPECT_THAT(all, ElementsAre(intel_gpu_pvc, intel_gpu_dg2_g10, intel_gpu_tgllp, intel_gpu_mtl_h,
                               intel_gpu_arl_h, intel_gpu_ptl_h, x86_64));
}

template <unsigned Registers, uint32_t Lanes>
struct Kernel {
  void operator()(sycl::nd_item<1> /*item*/) const {}
  auto get(experimental::properties_tag /*tag*/) const {
    return experimental::properties{sycl::ext::intel::experimental::grf_size<Registers>,
                                    experimental::sub_group_size<Lanes>};
  }
};

TEST(Profiles, TheLargeRegisterFileHalvesGroupsOfNarrowSubGroups) {
  const auto launch = [](size_t gpu, size_t items, auto kernel) {
    sycl::queue queue(sycl::device::get_devices(device_type::gpu).at(gpu));
    queue.parallel_for(sycl::nd_range<1>(items, items), kernel).wait_and_throw();
  };
  for (const size_t gpu : {0, 1, 5}) {
    EXPECT_THAT(
        [&] { launch(gpu, 1024, Kernel<256, 16>()); },
        ThrowsMessage<sycl::exception>(HasSubstr("512 in a work-group with grf_size<256>")));
    launch(gpu, 512, Kernel<256, 16>());
    launch(gpu, 1024, Kernel<256, 32>());
    launch(gpu, 1024, Kernel<128, 16>());
  }
  launch(2, 512, Kernel<256, 16>());  // tgllp has one size of register file.
}

}  // namespace
