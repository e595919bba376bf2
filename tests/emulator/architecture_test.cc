// Branches of a kernel on the device's architecture. The devices are pvc and dg2.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sycl/sycl.hpp>
#include <vector>

#include "tests/sycl/shared_array.h"

namespace syclemu::tests {
namespace {

namespace experimental = sycl::ext::oneapi::experimental;
using ::testing::ElementsAre;

std::vector<int> BranchesTaken(const sycl::device& device) {
  sycl::queue queue(device);
  SharedArray<int> taken(queue, 4);
  queue.single_task([out = taken.data()] {
    using enum experimental::architecture;
    using experimental::arch_category;
    experimental::if_architecture_is<nvidia_gpu_sm_80, intel_gpu_pvc>([&] {
      out[0] += 1;
    }).else_if_architecture_is<arch_category::intel_gpu>([&] {
        out[0] += 2;
      }).otherwise([&] { out[0] += 4; });
    experimental::if_architecture_is_lt<intel_gpu_pvc>([&] {
      out[1] += 1;
    }).else_if_architecture_is_le<intel_gpu_pvc>([&] { out[1] += 2; });
    experimental::if_architecture_is_gt<intel_gpu_pvc>([&] {
      out[2] += 1;
    }).else_if_architecture_is_between<intel_gpu_dg1, intel_gpu_acm_g12>([&] {
        out[2] += 2;
      }).otherwise([&] { out[2] += 4; });
    experimental::if_architecture_is_ge<nvidia_gpu_sm_50>([&] {
      out[3] += 1;
    }).else_if_architecture_is<arch_category::amd_gpu>([&] {
        out[3] += 2;
      }).otherwise([&] { out[3] += 4; });
  });
  return taken.Read();
}

TEST(Architecture, TheFirstConditionThatHoldsIsTaken) {
  const std::vector<sycl::device> devices = sycl::device::get_devices();
  EXPECT_THAT(BranchesTaken(devices.at(0)), ElementsAre(1, 2, 4, 4));
  EXPECT_THAT(BranchesTaken(devices.at(1)), ElementsAre(2, 1, 2, 4));
}

}  // namespace
}  // namespace syclemu::tests
