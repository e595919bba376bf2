// The Level Zero calls that SYCL programs commonly make, done with SYCL on the emulator.
#include <dlfcn.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <exception>
#include <iostream>
#include <sycl/queue.hpp>
#include <sycl/usm.hpp>
#include <vector>

#include "runtime/core/devices/platforms.h"
#include "runtime/settings/settings.h"
#include "tools/ze_loader/handles.h"

namespace syclemu::ze_loader {
namespace {

using enum ze::Result;

// Runs `emulated` while the emulator poses as Level Zero. Otherwise handles are a real driver's, so
// the call goes to the real loader's function of that name.
template <class Emulated, class... Args>
ze::Result Dispatch(const char* name, const Emulated& emulated, Args... args) {
  try {
    if (ProcessSettings().poses_as_level_zero) {
      emulated();
      return SUCCESS;
    }
    static void* const loader = dlopen("libze_loader.so.1", RTLD_NOW | RTLD_LOCAL);
    void* const real = loader != nullptr ? dlsym(loader, name) : nullptr;
    if (real == nullptr) return ERROR_UNINITIALIZED;
    return reinterpret_cast<ze::Result (*)(Args...)>(real)(args...);
  } catch (const Refusal& refusal) {
    return refusal.result;
  } catch (const std::exception& error) {
    std::cerr << "syclemu: " << name << ": " << error.what() << '\n';
    return ERROR_UNKNOWN;
  }
}

void RequirePointers(const auto*... pointers) {
  Require(((pointers != nullptr) && ...), ERROR_INVALID_NULL_POINTER);
}

// A count of zero asks how many there are.
template <class SyclType, class Handle>
void Enumerate(const std::vector<SyclType>& objects, uint32_t* count, Handle* handles) {
  RequirePointers(count);
  const bool fill = *count != 0 && handles != nullptr;
  if (*count == 0 || *count > objects.size()) *count = static_cast<uint32_t>(objects.size());
  for (uint32_t i = 0; fill && i < *count; ++i)
    handles[i] = static_cast<Handle>(HandleOf(objects[i]));
}

void GetProperties(ze::Device handle, ze::DeviceProperties* properties) {
  const auto& device = runtime::Impl(From<sycl::device>(handle))->description();
  RequirePointers(properties);
  Require(properties->header.next == nullptr, ERROR_UNSUPPORTED_FEATURE);
  const auto header = properties->header;
  *properties = {};
  properties->header = header;
  properties->type = device.cpu ? ze::kDeviceTypeCpu : ze::kDeviceTypeGpu;
  properties->vendor_id = device.vendor_id;
  properties->device_id = device.device_id;
  properties->flags = device.integrated ? ze::kDeviceIsIntegrated : 0;
  properties->clock_mhz = device.clock_mhz;
  properties->max_allocation = device.max_allocation_bytes;
  properties->threads_per_eu = device.threads_per_eu;
  properties->eu_simd_width = device.eu_simd_width;
  properties->eus_per_subslice = device.eus_per_subslice;
  properties->subslices_per_slice = device.subslices_per_slice;
  properties->slices = device.slices;
  // The emulator counts nanoseconds. The older form of this structure wants the length of a tick.
  const bool wants_rate = header.type == ze::DeviceProperties{}.header.type;
  properties->ticks_per_second = wants_rate ? 1'000'000'000 : 1;
  properties->timestamp_bits = properties->kernel_timestamp_bits = 64;
  properties->uuid = device.uuid;
  device.name.copy(properties->name.data(), properties->name.size() - 1);
}

// Host and shared memory need no device.
void Allocate(sycl::usm::alloc kind, ze::Context context_handle, size_t bytes, size_t alignment,
              ze::Device device_handle, void** result) {
  const auto& context = From<sycl::context>(context_handle);
  const sycl::device device = device_handle != nullptr || kind == sycl::usm::alloc::device
                                  ? From<sycl::device>(device_handle)
                                  : context.get_devices().front();
  RequirePointers(result);
  Require(bytes != 0 && bytes <= runtime::Impl(device)->description().max_allocation_bytes,
          ERROR_UNSUPPORTED_SIZE);
  Require(alignment == 0 || std::has_single_bit(alignment), ERROR_UNSUPPORTED_ALIGNMENT);
  *result = sycl::aligned_alloc(alignment, bytes, device, context, kind);
  Require(*result != nullptr,
          kind == sycl::usm::alloc::host ? ERROR_OUT_OF_HOST_MEMORY : ERROR_OUT_OF_DEVICE_MEMORY);
}

// A command list is a queue, whose every command is waited for.
sycl::queue& QueueOf(ze::CommandList list) {
  Require(list != nullptr, ERROR_INVALID_NULL_HANDLE);
  return *reinterpret_cast<sycl::queue*>(list);
}

}  // namespace

extern "C" {

ze::Result zeInit(uint32_t flags) {
  return Dispatch(__func__, [] { sycl::platform::get_platforms(); }, flags);
}

ze::Result zeDriverGet(uint32_t* count, ze::Driver* drivers) {
  const auto emulated = [&] { Enumerate(sycl::platform::get_platforms(), count, drivers); };
  return Dispatch(__func__, emulated, count, drivers);
}

ze::Result zeDeviceGet(ze::Driver driver, uint32_t* count, ze::Device* devices) {
  const auto emulated = [&] {
    Enumerate(From<sycl::platform>(driver).get_devices(), count, devices);
  };
  return Dispatch(__func__, emulated, driver, count, devices);
}

ze::Result zeDeviceGetProperties(ze::Device device, ze::DeviceProperties* properties) {
  return Dispatch(__func__, [&] { GetProperties(device, properties); }, device, properties);
}

ze::Result zeMemAllocDevice(ze::Context context, const ze::DeviceMemoryDesc* desc, size_t bytes,
                            size_t alignment, ze::Device device, void** result) {
  const auto emulated = [&] {
    RequirePointers(desc);
    Allocate(sycl::usm::alloc::device, context, bytes, alignment, device, result);
  };
  return Dispatch(__func__, emulated, context, desc, bytes, alignment, device, result);
}

ze::Result zeMemAllocHost(ze::Context context, const ze::HostMemoryDesc* desc, size_t bytes,
                          size_t alignment, void** result) {
  const auto emulated = [&] {
    RequirePointers(desc);
    Allocate(sycl::usm::alloc::host, context, bytes, alignment, nullptr, result);
  };
  return Dispatch(__func__, emulated, context, desc, bytes, alignment, result);
}

ze::Result zeMemAllocShared(ze::Context context, const ze::DeviceMemoryDesc* device_desc,
                            const ze::HostMemoryDesc* host_desc, size_t bytes, size_t alignment,
                            ze::Device device, void** result) {
  const auto emulated = [&] {
    RequirePointers(device_desc, host_desc);
    Allocate(sycl::usm::alloc::shared, context, bytes, alignment, device, result);
  };
  return Dispatch(__func__, emulated, context, device_desc, host_desc, bytes, alignment, device,
                  result);
}

ze::Result zeMemFree(ze::Context context, void* memory) {
  const auto emulated = [&] {
    RequirePointers(memory);
    sycl::free(memory, From<sycl::context>(context));
  };
  return Dispatch(__func__, emulated, context, memory);
}

ze::Result zeCommandListCreateImmediate(ze::Context context, ze::Device device,
                                        const ze::QueueDesc* desc, ze::CommandList* list) {
  const auto emulated = [&] {
    RequirePointers(desc, list);
    *list = reinterpret_cast<ze::CommandList>(
        new sycl::queue(From<sycl::context>(context), From<sycl::device>(device)));
  };
  return Dispatch(__func__, emulated, context, device, desc, list);
}

ze::Result zeCommandListAppendMemoryCopy(ze::CommandList list, void* to, const void* from,
                                         size_t bytes, ze::Event signal, uint32_t wait_count,
                                         ze::Event* waits) {
  const auto emulated = [&] {
    RequirePointers(to, from);
    Require(signal == nullptr && wait_count == 0, ERROR_UNSUPPORTED_FEATURE);
    QueueOf(list).memcpy(to, from, bytes).wait_and_throw();
  };
  return Dispatch(__func__, emulated, list, to, from, bytes, signal, wait_count, waits);
}

ze::Result zeCommandListDestroy(ze::CommandList list) {
  return Dispatch(__func__, [&] { delete &QueueOf(list); }, list);
}

}  // extern "C"
}  // namespace syclemu::ze_loader
