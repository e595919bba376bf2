#include "runtime/level_zero/kernels.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <string>
#include <utility>

#include "runtime/backend/kernel_name.h"
#include "runtime/level_zero/api.h"
#include "runtime/level_zero/module.h"

namespace syclemu::level_zero {
namespace {

using backend::Error;
using backend::KernelFailure;

// Whole sub-groups at every width, and small enough for several groups to share a core.
constexpr size_t kFlatGroupItems = 256;

struct Grid {
  ze::GroupCount size, count, offset;
};

// Gives `request`, which then fits 32 bits.
uint32_t CheckLimit(const backend::Launch& launch, Error::Code code, const char* what,
                    size_t request, size_t limit) {
  if (request <= limit) return static_cast<uint32_t>(request);
  throw Error(code, "Level Zero: kernel " + backend::KernelName(*launch.kernel) + " asks for " +
                        what + " of " + std::to_string(request) + ", over its limit of " +
                        std::to_string(limit) + " on this device");
}

// A flat kernel's grid is rounded up to whole groups; its entry point skips the excess.
backend::Extent FlatGroupSize(const backend::Extent& range, size_t max_items) {
  size_t room = std::bit_floor(std::min(max_items, kFlatGroupItems));
  backend::Extent size{};
  for (int axis = 0; axis < 3; ++axis) {
    size[axis] = std::bit_ceil(std::min(range[axis], room));
    room /= size[axis];
  }
  return size;
}

Grid ChooseGrid(const backend::Launch& launch, const BuiltKernel& kernel, const Gpu& gpu) {
  constexpr Error::Code kCode = Error::Code::kNdRange;
  const backend::Extent size =
      launch.kernel->run_grouped != nullptr
          ? launch.local_size
          : FlatGroupSize(launch.global_size, kernel.limits.work_group_size);
  CheckLimit(launch, kCode, "a work-group size", size.Product(), kernel.limits.work_group_size);
  Grid grid{};
  for (int axis = 0; axis < 3; ++axis) {
    const size_t count = (launch.global_size[axis] - 1) / size[axis] + 1;
    grid.size[axis] = static_cast<uint32_t>(size[axis]);
    grid.count[axis] =
        CheckLimit(launch, kCode, "a work-group count", count, gpu.max_group_count[axis]);
    grid.offset[axis] = CheckLimit(launch, kCode, "a global offset", launch.global_offset[axis],
                                   std::numeric_limits<uint32_t>::max());
  }
  return grid;
}

// The device pass gives every entry point the closure, local memory if it has work-groups, a
// failure record, and the places of device_globals.
void SetArguments(ze::Kernel handle, const backend::Launch& launch, KernelFailure* failure) {
  const auto& set = Api().zeKernelSetArgumentValue;
  uint32_t index = 0;
  set(handle, index++, launch.kernel->closure_size, launch.closure.get());
  if (launch.kernel->run_grouped != nullptr) {
    set(handle, index++, std::max<size_t>(launch.local_memory_bytes, 1), nullptr);
  }
  set(handle, index++, sizeof(void*), static_cast<const void*>(&failure));
  set(handle, index, sizeof(void*), static_cast<const void*>(&launch.device_globals));
}

template <size_t kSize>
std::string Text(const char (&field)[kSize]) {
  return std::string(field, std::find(field, field + kSize, '\0'));
}

void ThrowIfFailed(const backend::Kernel& kernel, const KernelFailure& failure) {
  if (failure.failed == 0) return;
  std::string message = Text(failure.kind) + ": " + Text(failure.message) + "\n  in kernel " +
                        backend::KernelName(kernel);
  if (failure.file[0] != '\0') {
    message += "\n  at " + Text(failure.file) + ":" + std::to_string(failure.line);
  }
  throw Error(Error::Code::kKernel, message);
}

}  // namespace

Work Kernels::Prepare(backend::Launch launch) {
  BuiltKernel& kernel = Find(*launch.kernel);
  const Grid grid = ChooseGrid(launch, kernel, gpu_);
  CheckLimit(launch, Error::Code::kMemoryAllocation, "a local memory size",
             launch.local_memory_bytes + kernel.static_local_bytes,
             gpu_.description.local_memory_bytes);
  const auto failure = failure_records_.Borrow([this] { return NewFailureRecord(); });
  *failure = {};

  Work work;
  work.migrates = true;
  work.check = [failure, source = launch.kernel] { ThrowIfFailed(*source, *failure); };
  work.steps.emplace_back([&kernel, grid, failure = failure.get(), launch = std::move(launch)](
                              ze::CommandList list, const Sync& sync) {
    SetArguments(kernel.handle, launch, failure);
    Api().zeKernelSetGroupSize(kernel.handle, grid.size[0], grid.size[1], grid.size[2]);
    if (kernel.offset != grid.offset) {
      Api().zeKernelSetGlobalOffsetExp(kernel.handle, grid.offset[0], grid.offset[1],
                                       grid.offset[2]);
      kernel.offset = grid.offset;
    }
    Api().zeCommandListAppendLaunchKernel(list, kernel.handle, &grid.count, sync.signal,
                                          sync.wait_count, sync.waits);
  });
  return work;
}

BuiltKernel& Kernels::Find(const backend::Kernel& kernel) {
  const std::lock_guard lock(mutex_);
  if (const auto found = kernels_.find(&kernel); found != kernels_.end()) return found->second;
  if (kernel.image == nullptr) {
    throw Error(Error::Code::kKernelNotSupported,
                "kernel " + backend::KernelName(kernel) +
                    " was built without the device pass, so Level Zero cannot run it. Compile its "
                    "source with syclemu-c++ --level-zero, or with level_zero = True in Bazel");
  }
  const bool large_grf = kernel.attributes.large_grf && gpu_.description.large_grf;
  ze::Module& module = modules_[{kernel.image, large_grf}];
  if (module == nullptr) module = BuildModule(gpu_, *kernel.image, large_grf);

  BuiltKernel built;
  const ze::KernelDesc description = {{}, 0, kernel.entry_point};
  Api().zeKernelCreate(module, &description, &built.handle);
  // The driver cannot see the pointers in a closure's bytes, and would leave their pages out.
  Api().zeKernelSetIndirectAccess(built.handle, ze::kIndirectAccessToAll);
  const auto properties = Query(Api().zeKernelGetProperties, built.handle);
  built.static_local_bytes = properties.local_memory;
  built.limits = {gpu_.description.max_work_group_size, properties.max_sub_group_size};
  if (const size_t items = size_t{properties.max_sub_groups} * properties.max_sub_group_size) {
    built.limits.work_group_size = std::min(built.limits.work_group_size, items);
  }
  return kernels_[&kernel] = built;
}

KernelFailure* Kernels::NewFailureRecord() {
  constexpr size_t kRecords = 128;  // A driver spends at least a page on each allocation.
  if (unused_records_.empty()) {
    const ze::HostMemoryDesc description{};
    void* block = nullptr;
    Api().zeMemAllocHost(gpu_.context, &description, kRecords * sizeof(KernelFailure), 64, &block);
    unused_records_ = {static_cast<KernelFailure*>(block), kRecords};
  }
  return std::exchange(unused_records_, unused_records_.subspan(1)).data();
}

}  // namespace syclemu::level_zero
