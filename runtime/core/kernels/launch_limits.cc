#include "runtime/core/kernels/launch_limits.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <sycl/detail/kernel_attributes.hpp>
#include <sycl/device.hpp>
#include <vector>

#include "runtime/backend/kernel_name.h"
#include "runtime/core/support/sizes.h"

namespace syclemu::runtime {
namespace {

using std::to_string;
using sycl::errc;

static_assert(sycl::detail::kAspectNames.size() <= 64);

[[noreturn]] void Refuse(errc code, const backend::Launch& launch, const std::string& reason) {
  throw sycl::exception(code, "kernel " + backend::KernelName(*launch.kernel) + ": " + reason);
}

// The rule of Intel's driver: a core holds half as many threads that have 256 registers.
bool RegistersHalveGroups(const backend::KernelAttributes& required,
                          const backend::DeviceDescription& limits) {
  const uint32_t lanes =
      required.sub_group_size != 0 ? required.sub_group_size : limits.default_sub_group_size;
  return required.large_grf && limits.large_grf && !required.explicit_simd && lanes != 32;
}

void CheckWorkGroups(const backend::Launch& launch, const Device& device) {
  const backend::Extent& local = launch.local_size;
  const auto spell = [&](const backend::Extent& size) {
    return SpellExtent(size, launch.dimensions);
  };
  for (int axis = 0; axis < 3; ++axis) {
    if (local[axis] == 0 || launch.global_size[axis] % local[axis] != 0) {
      Refuse(errc::nd_range, launch,
             "the global range " + spell(launch.global_size) +
                 " is not a multiple of the local range " + spell(local));
    }
  }

  const backend::KernelAttributes& required = launch.kernel->attributes;
  if (required.work_group_dimensions != 0 &&
      !std::ranges::equal(local.axes, required.work_group_size.axes)) {
    Refuse(errc::nd_range, launch,
           "the local range " + spell(local) + " is not the required work-group size " +
               SpellExtent(required.work_group_size, required.work_group_dimensions));
  }

  const backend::Extent& most = required.max_work_group_size;
  if (most[0] != 0 && !std::ranges::equal(local.axes, most.axes, std::less_equal())) {
    Refuse(errc::nd_range, launch,
           "the local range " + spell(local) + " exceeds its max_work_group_size " + spell(most));
  }
  const size_t items = SaturatingProduct(local);
  if (required.max_work_group_items != 0 && items > required.max_work_group_items) {
    Refuse(errc::nd_range, launch,
           "the local range " + spell(local) + " exceeds its max_linear_work_group_size of " +
               to_string(required.max_work_group_items));
  }

  if (const size_t limit = MaxWorkGroupSize(*launch.kernel, device); items > limit) {
    Refuse(errc::nd_range, launch,
           "the local range " + spell(local) + " has " + SpellCount(items) + " work-items, but " +
               device.description().name + " allows " + to_string(limit) +
               (required.explicit_simd ? " in an ESIMD work-group" : " in a work-group") +
               (RegistersHalveGroups(required, device.description())
                    ? " with grf_size<256> and sub-groups of fewer than 32"
                    : ""));
  }
}

uint64_t OwnAspects(const backend::DeviceNeeds& needs) {
  return needs.aspects | (needs.fp64 ? sycl::detail::AspectBits(sycl::aspect::fp64) : 0);
}

// With those of the functions that the kernel calls in other sources.
uint64_t AspectsOfDeviceCode(const backend::DeviceNeeds& kernel) {
  if (*kernel.imports == nullptr) return OwnAspects(kernel);
  uint64_t aspects = 0;
  std::vector<const backend::DeviceNeeds*> found = {&kernel};
  for (size_t i = 0; i < found.size(); ++i) {
    aspects |= OwnAspects(*found[i]);
    for (const auto* next = found[i]->imports; *next != nullptr; ++next) {
      if (std::ranges::find(found, *next) == found.end()) found.push_back(*next);
    }
  }
  return aspects;
}

}  // namespace

size_t MaxWorkGroupSize(const backend::Kernel& kernel, const Device& device) {
  const backend::DeviceDescription& limits = device.description();
  if (kernel.attributes.explicit_simd) return limits.max_esimd_work_group_size;
  return limits.max_work_group_size / (RegistersHalveGroups(kernel.attributes, limits) ? 2 : 1);
}

std::string Incompatibility(const backend::Kernel& kernel, const Device& device) {
  const backend::KernelAttributes& required = kernel.attributes;
  const backend::DeviceDescription& limits = device.description();

  const uint64_t aspects =
      required.aspects | (kernel.needs != nullptr ? AspectsOfDeviceCode(*kernel.needs) : 0);
  for (uint64_t left = aspects; left != 0; left &= left - 1) {
    const int index = std::countr_zero(left);
    if (!Wrap<sycl::device>(&device).has(static_cast<sycl::aspect>(index))) {
      return std::string("it needs aspect::") + sycl::detail::kAspectNames.at(index) + ", which " +
             limits.name + " lacks";
    }
  }

  // An ESIMD work-item is a whole hardware thread, and so a sub-group of its own.
  const bool fits = required.sub_group_size == 0 ||
                    (required.explicit_simd && required.sub_group_size == 1) ||
                    std::ranges::count(limits.sub_group_sizes, required.sub_group_size) > 0;
  if (!fits) {
    std::string sizes;
    for (const uint32_t size : limits.sub_group_sizes) {
      sizes += (sizes.empty() ? "" : ", ") + to_string(size);
    }
    return "it requires sub-groups of " + to_string(required.sub_group_size) + ", but " +
           limits.name + " has only " + sizes;
  }

  const size_t items = SaturatingProduct(required.work_group_size);
  if (const size_t limit = MaxWorkGroupSize(kernel, device); items > limit) {
    return "it requires work-groups of " + SpellCount(items) + ", but " + limits.name + " allows " +
           to_string(limit);
  }
  return {};
}

void CheckLaunch(const backend::Launch& launch, const Device& device) {
  const backend::DeviceDescription& limits = device.description();
  const backend::Kernel& kernel = *launch.kernel;
  if (const std::string reason = Incompatibility(kernel, device); !reason.empty()) {
    Refuse(errc::kernel_not_supported, launch, reason);
  }

  const size_t items = SaturatingProduct(launch.global_size);
  if (items > PTRDIFF_MAX) {
    Refuse(errc::nd_range, launch,
           "the range " + SpellExtent(launch.global_size, launch.dimensions) + " has " +
               SpellCount(items) + " work-items, and the limit is 2^63 - 1");
  }
  if (items > 0 && kernel.run_grouped != nullptr) CheckWorkGroups(launch, device);

  if (launch.local_memory_bytes > limits.local_memory_bytes) {
    Refuse(errc::memory_allocation, launch,
           "its local accessors take " + SpellCount(launch.local_memory_bytes) + " bytes, but " +
               limits.name + " has " + to_string(limits.local_memory_bytes) +
               " bytes of local memory");
  }
  if (kernel.closure_size > limits.max_kernel_argument_bytes) {
    Refuse(errc::kernel_argument, launch,
           "it captures " + to_string(kernel.closure_size) + " bytes, but " + limits.name +
               " passes at most " + to_string(limits.max_kernel_argument_bytes) +
               " to a kernel; put the data in USM or a buffer");
  }
}

}  // namespace syclemu::runtime
