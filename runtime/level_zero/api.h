// Level Zero's functions, taken from the loader when first used. Each call checks its result.
#pragma once

#include <string>
#include <vector>

#include "runtime/backend/error.h"
#include "runtime/level_zero/ze_types.h"

namespace syclemu::level_zero {

// Names the function and its result.
class ResultError : public backend::Error {
 public:
  ResultError(const char* function, ze::Result result, const std::string& detail = "");

  bool device_lost() const {
    return result_ == ze::Result::ERROR_DEVICE_LOST ||
           result_ == ze::Result::ERROR_DEVICE_REQUIRES_RESET;
  }
  ze::Result result() const { return result_; }

 private:
  ze::Result result_;
};

template <class... Args>
struct Function {
  void operator()(Args... args) const {
    const ze::Result result = unchecked(args...);
    if (result != ze::Result::SUCCESS) throw ResultError(name, result);
  }

  const char* name;
  ze::Result (*unchecked)(Args...);
};

// The three parameters that end an append: the event to signal, and those to wait for.
#define SYCLEMU_ZE_SYNC ze::Event, uint32_t, ze::Event*

// Each function's name and parameters.
#define SYCLEMU_ZE_FUNCTIONS(X)                                                                    \
  X(zeInit, uint32_t)                                                                              \
  X(zeDriverGet, uint32_t*, ze::Driver*)                                                           \
  X(zeDriverGetApiVersion, ze::Driver, uint32_t*)                                                  \
  X(zeDriverGetProperties, ze::Driver, ze::DriverProperties*)                                      \
  X(zeDeviceGet, ze::Driver, uint32_t*, ze::Device*)                                               \
  X(zeDeviceGetProperties, ze::Device, ze::DeviceProperties*)                                      \
  X(zeDeviceGetComputeProperties, ze::Device, ze::ComputeProperties*)                              \
  X(zeDeviceGetModuleProperties, ze::Device, ze::ModuleProperties*)                                \
  X(zeDeviceGetCommandQueueGroupProperties, ze::Device, uint32_t*, ze::QueueGroupProperties*)      \
  X(zeDeviceGetMemoryProperties, ze::Device, uint32_t*, ze::MemoryProperties*)                     \
  X(zeDeviceGetMemoryAccessProperties, ze::Device, ze::AccessProperties*)                          \
  X(zeDeviceGetCacheProperties, ze::Device, uint32_t*, ze::CacheProperties*)                       \
  X(zeDevicePciGetPropertiesExt, ze::Device, ze::PciProperties*)                                   \
  X(zeDeviceGetStatus, ze::Device)                                                                 \
  X(zeDeviceGetGlobalTimestamps, ze::Device, uint64_t*, uint64_t*)                                 \
  X(zeContextCreate, ze::Driver, const ze::ContextDesc*, ze::Context*)                             \
  X(zeMemAllocHost, ze::Context, const ze::HostMemoryDesc*, size_t, size_t, void**)                \
  X(zeMemAllocDevice, ze::Context, const ze::DeviceMemoryDesc*, size_t, size_t, ze::Device,        \
    void**)                                                                                        \
  X(zeMemAllocShared, ze::Context, const ze::DeviceMemoryDesc*, const ze::HostMemoryDesc*, size_t, \
    size_t, ze::Device, void**)                                                                    \
  X(zeMemFree, ze::Context, void*)                                                                 \
  X(zeMemGetAllocProperties, ze::Context, const void*, ze::AllocationProperties*, ze::Device*)     \
  X(zeCommandListCreateImmediate, ze::Context, ze::Device, const ze::QueueDesc*, ze::CommandList*) \
  X(zeCommandListAppendBarrier, ze::CommandList, SYCLEMU_ZE_SYNC)                                  \
  X(zeCommandListAppendMemoryCopy, ze::CommandList, void*, const void*, size_t, SYCLEMU_ZE_SYNC)   \
  X(zeCommandListAppendMemoryCopyRegion, ze::CommandList, void*, const ze::CopyRegion*, uint32_t,  \
    uint32_t, const void*, const ze::CopyRegion*, uint32_t, uint32_t, SYCLEMU_ZE_SYNC)             \
  X(zeCommandListAppendMemoryFill, ze::CommandList, void*, const void*, size_t, size_t,            \
    SYCLEMU_ZE_SYNC)                                                                               \
  X(zeCommandListAppendMemoryPrefetch, ze::CommandList, const void*, size_t)                       \
  X(zeCommandListAppendLaunchKernel, ze::CommandList, ze::Kernel, const ze::GroupCount*,           \
    SYCLEMU_ZE_SYNC)                                                                               \
  X(zeEventPoolCreate, ze::Context, const ze::EventPoolDesc*, uint32_t, ze::Device*,               \
    ze::EventPool*)                                                                                \
  X(zeEventCreate, ze::EventPool, const ze::EventDesc*, ze::Event*)                                \
  X(zeEventHostSignal, ze::Event)                                                                  \
  X(zeEventHostReset, ze::Event)                                                                   \
  X(zeEventHostSynchronize, ze::Event, uint64_t)                                                   \
  X(zeEventQueryKernelTimestamp, ze::Event, ze::Timestamps*)                                       \
  X(zeModuleCreate, ze::Context, ze::Device, const ze::ModuleDesc*, ze::Module*, ze::BuildLog*)    \
  X(zeModuleBuildLogGetString, ze::BuildLog, size_t*, char*)                                       \
  X(zeModuleBuildLogDestroy, ze::BuildLog)                                                         \
  X(zeKernelCreate, ze::Module, const ze::KernelDesc*, ze::Kernel*)                                \
  X(zeKernelGetProperties, ze::Kernel, ze::KernelProperties*)                                      \
  X(zeKernelSetIndirectAccess, ze::Kernel, uint32_t)                                               \
  X(zeKernelSetGroupSize, ze::Kernel, uint32_t, uint32_t, uint32_t)                                \
  X(zeKernelSetGlobalOffsetExp, ze::Kernel, uint32_t, uint32_t, uint32_t)                          \
  X(zeKernelSetArgumentValue, ze::Kernel, uint32_t, size_t, const void*)

struct Functions {
#define SYCLEMU_ZE_MEMBER(name, ...) Function<__VA_ARGS__> name;
  SYCLEMU_ZE_FUNCTIONS(SYCLEMU_ZE_MEMBER)
#undef SYCLEMU_ZE_MEMBER

  // From version 1.6. Null with an older loader.
  ze::Result (*zeCommandListHostSynchronize)(ze::CommandList, uint64_t);
};

// Throws backend::Error when the loader is absent or too old.
const Functions& Api();

// Calls a function whose last two parameters are a count and an array to fill.
template <class Item, class Query, class... Args>
std::vector<Item> Enumerate(const Query& query, Args... args) {
  uint32_t count = 0;
  query(args..., &count, nullptr);
  std::vector<Item> items(count);
  if (count != 0) query(args..., &count, items.data());
  items.resize(count);
  return items;
}

template <class Properties, class Handle>
Properties Query(const Function<Handle, Properties*>& query, Handle handle) {
  Properties properties{};
  query(handle, &properties);
  return properties;
}

}  // namespace syclemu::level_zero
