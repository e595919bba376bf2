// The stand-in for Level Zero's loader, through Level Zero's own headers. The same cases run on the
// emulator, and on the test driver, which the stand-in reaches through the real loader.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <level_zero/ze_api.h>

#include <array>
#include <cstdlib>
#include <string_view>
#include <sycl/sycl.hpp>

namespace {

constexpr auto kLevelZero = sycl::backend::ext_oneapi_level_zero;

sycl::queue LevelZeroQueue() {
  const char* const selector = std::getenv("ONEAPI_DEVICE_SELECTOR");
  if (selector != nullptr && std::string_view(selector).starts_with("emulator")) {
    setenv("SYCLEMU_BACKEND", "level_zero", 1);
    unsetenv("ONEAPI_DEVICE_SELECTOR");
  }
  return sycl::queue(sycl::property::queue::in_order());
}

class StandIn : public testing::Test {
 protected:
  sycl::queue queue_ = LevelZeroQueue();
  ze_context_handle_t context_ = sycl::get_native<kLevelZero>(queue_.get_context());
  ze_device_handle_t device_ = sycl::get_native<kLevelZero>(queue_.get_device());
  ze_device_mem_alloc_desc_t device_desc_{ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC, nullptr, 0, 0};
  ze_host_mem_alloc_desc_t host_desc_{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC, nullptr, 0};
};

TEST_F(StandIn, ListsAndDescribesTheDevice) {
  ASSERT_EQ(zeInit(0), ZE_RESULT_SUCCESS);
  uint32_t count = 0;
  ASSERT_EQ(zeDriverGet(&count, nullptr), ZE_RESULT_SUCCESS);
  ASSERT_EQ(count, 1);
  ze_driver_handle_t driver = nullptr;
  ze_device_handle_t first = nullptr;
  ASSERT_EQ(zeDriverGet(&count, &driver), ZE_RESULT_SUCCESS);
  ASSERT_EQ(zeDeviceGet(driver, &count, &first), ZE_RESULT_SUCCESS);
  EXPECT_EQ(first, device_);
  const sycl::device device = sycl::make_device<kLevelZero>(first);
  EXPECT_EQ(device, queue_.get_device());

  ze_device_properties_t properties;
  properties.pNext = nullptr;
  properties.stype = ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES;
  ASSERT_EQ(zeDeviceGetProperties(device_, &properties), ZE_RESULT_SUCCESS);
  EXPECT_EQ(properties.type, ZE_DEVICE_TYPE_GPU);
  EXPECT_EQ(properties.name, device.get_info<sycl::info::device::name>());
  EXPECT_EQ(properties.flags & ZE_DEVICE_PROPERTY_FLAG_INTEGRATED, 0);
  EXPECT_EQ(properties.numSlices * properties.numSubslicesPerSlice * properties.numEUsPerSubslice,
            device.get_info<sycl::info::device::max_compute_units>());
}

TEST_F(StandIn, ItsMemoryServesKernels) {
  constexpr size_t kBytes = 3 * sizeof(int);
  std::array<void*, 3> memory{};
  auto& [host, device, shared] = memory;
  ASSERT_EQ(zeMemAllocHost(context_, &host_desc_, kBytes, 0, &host), ZE_RESULT_SUCCESS);
  ASSERT_EQ(zeMemAllocDevice(context_, &device_desc_, kBytes, 64, device_, &device),
            ZE_RESULT_SUCCESS);
  ASSERT_EQ(zeMemAllocShared(context_, &device_desc_, &host_desc_, kBytes, 0, device_, &shared),
            ZE_RESULT_SUCCESS);
  queue_.parallel_for(3, [to = static_cast<int*>(device)](size_t i) { to[i] = 7 * (i + 1); });
  queue_.memcpy(shared, device, kBytes);
  queue_.memcpy(host, shared, kBytes).wait();
  EXPECT_EQ(static_cast<int*>(host)[2], 21);
  for (void* const each : memory) EXPECT_EQ(zeMemFree(context_, each), ZE_RESULT_SUCCESS);
}

TEST_F(StandIn, ASynchronousListCopies) {
  if (!queue_.get_device().has(sycl::aspect::emulated)) {
    GTEST_SKIP() << "The test driver has only asynchronous lists";
  }
  const int from = 42;
  int to = 0;
  ze_command_queue_desc_t desc{
      ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC, nullptr, 0, 0, 0, ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS,
      ZE_COMMAND_QUEUE_PRIORITY_NORMAL};
  ze_command_list_handle_t list = nullptr;
  ASSERT_EQ(zeCommandListCreateImmediate(context_, device_, &desc, &list), ZE_RESULT_SUCCESS);
  EXPECT_EQ(zeCommandListAppendMemoryCopy(list, &to, &from, sizeof(to), nullptr, 0, nullptr),
            ZE_RESULT_SUCCESS);
  EXPECT_EQ(to, 42);
  EXPECT_EQ(zeCommandListDestroy(list), ZE_RESULT_SUCCESS);
}

TEST_F(StandIn, RefusesBadArguments) {
  void* memory = nullptr;
  EXPECT_EQ(zeMemAllocHost(nullptr, &host_desc_, 4, 0, &memory),
            ZE_RESULT_ERROR_INVALID_NULL_HANDLE);
  EXPECT_EQ(zeMemAllocHost(context_, &host_desc_, 0, 0, &memory), ZE_RESULT_ERROR_UNSUPPORTED_SIZE);
  EXPECT_EQ(zeMemAllocHost(context_, &host_desc_, 4, 3, &memory),
            ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT);
  EXPECT_EQ(zeDeviceGetProperties(device_, nullptr), ZE_RESULT_ERROR_INVALID_NULL_POINTER);
}

}  // namespace
