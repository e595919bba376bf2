// The part of sycl_ext_oneapi_device_architecture that kernels use.
#pragma once

#include <sycl/ext/oneapi/experimental/device_architecture.hpp>

#include "runtime/intrinsics/work_item.h"

namespace syclemu::backend {
struct DeviceDescription;
}  // namespace syclemu::backend

namespace sycl::detail {

using Architecture = ext::oneapi::experimental::architecture;

#define SYCLEMU_COUNT(name) +1  // NOLINT(bugprone-macro-parentheses)
inline constexpr Architecture kNewestIntelGpu = static_cast<Architecture>(
    static_cast<int>(Architecture::intel_gpu_bdw) - 1 SYCLEMU_INTEL_GPUS(SYCLEMU_COUNT));
#undef SYCLEMU_COUNT

// Unknown for null.
[[gnu::pure]] Architecture ArchitectureOf(const syclemu::backend::DeviceDescription* device);

// The architectures from First to Last. No device is of another vendor's.
template <Architecture First, Architecture Last>
struct ArchitectureSpan {
  static constexpr bool kIsPossible = First <= Last && (First >= Architecture::intel_gpu_bdw ||
                                                        Last <= Architecture::intel_cpu_dmr);

  static bool HoldsDevice() {
    if constexpr (!kIsPossible) {
      return false;
    } else {
#ifdef SYCLEMU_SPIRV
      constexpr bool kEveryGpu = First == Architecture::intel_gpu_bdw && Last == kNewestIntelGpu;
      static_assert(kEveryGpu || First < Architecture::intel_gpu_bdw,
                    "SPIR-V is made for every Intel GPU, so a kernel can ask only for "
                    "arch_category::intel_gpu: choose the kernel with the device's query");
      return kEveryGpu;
#else
      const Architecture own = ArchitectureOf(syclemu::intrinsics::host::CurrentDevice());
      return First <= own && own <= Last;
#endif
    }
  }
};

// The first and the last architecture of the vendor and kind that `member` has.
constexpr Architecture OldestLike(Architecture member) {
  if (member >= Architecture::intel_gpu_bdw) return Architecture::intel_gpu_bdw;
  return member >= Architecture::nvidia_gpu_sm_50 ? Architecture::nvidia_gpu_sm_50
                                                  : Architecture::x86_64;
}
constexpr Architecture NewestLike(Architecture member) {
  if (member >= Architecture::intel_gpu_bdw) return kNewestIntelGpu;
  return member >= Architecture::nvidia_gpu_sm_50 ? Architecture::amd_gpu_gfx1201
                                                  : Architecture::intel_cpu_dmr;
}
constexpr Architecture Shifted(Architecture from, int by) {
  return static_cast<Architecture>(static_cast<int>(from) + by);
}

// A chain of conditions, of which the first that holds has its function called.
class ArchitectureBranches {
 public:
  template <Architecture... Any, class Function>
  ArchitectureBranches else_if_architecture_is(Function function) const {
    return Try<ArchitectureSpan<Any, Any>...>(function);
  }
  template <ext::oneapi::experimental::arch_category... Any, class Function>
  ArchitectureBranches else_if_architecture_is(Function function) const {
    if constexpr (((Any == ext::oneapi::experimental::arch_category::intel_gpu) || ...)) {
      return else_if_architecture_is_ge<Architecture::intel_gpu_bdw>(function);
    } else {
      return *this;
    }
  }
  template <Architecture First, Architecture Last, class Function>
  ArchitectureBranches else_if_architecture_is_between(Function function) const {
    return Try<ArchitectureSpan<First, Last>>(function);
  }
#define SYCLEMU_COMPARISON(name, first, last)                                    \
  template <Architecture Bound, class Function>                                  \
  ArchitectureBranches else_if_architecture_is_##name(Function function) const { \
    return Try<ArchitectureSpan<first, last>>(function);                         \
  }
  SYCLEMU_COMPARISON(lt, OldestLike(Bound), Shifted(Bound, -1))
  SYCLEMU_COMPARISON(le, OldestLike(Bound), Bound)
  SYCLEMU_COMPARISON(gt, Shifted(Bound, 1), NewestLike(Bound))
  SYCLEMU_COMPARISON(ge, Bound, NewestLike(Bound))
#undef SYCLEMU_COMPARISON

  template <class Function>
  void otherwise(Function function) const {
    if (!taken_) function();
  }

 private:
  // Code for other vendors' devices is not compiled into the kernel.
  template <class... Spans, class Function>
  ArchitectureBranches Try([[maybe_unused]] Function& function) const {
    ArchitectureBranches next = *this;
    if constexpr ((Spans::kIsPossible || ...)) {
      if (!taken_ && (Spans::HoldsDevice() || ...)) {
        function();
        next.taken_ = true;
      }
    }
    return next;
  }

  bool taken_ = false;
};

}  // namespace sycl::detail

namespace sycl::ext::oneapi::experimental {

#define SYCLEMU_IF(name)                                                                   \
  template <auto... Arguments, class Function>                                             \
  sycl::detail::ArchitectureBranches if_architecture_##name(Function function) {           \
    return sycl::detail::ArchitectureBranches().else_if_architecture_##name<Arguments...>( \
        function);                                                                         \
  }
SYCLEMU_IF(is)
SYCLEMU_IF(is_lt)
SYCLEMU_IF(is_le)
SYCLEMU_IF(is_gt)
SYCLEMU_IF(is_ge)
SYCLEMU_IF(is_between)
#undef SYCLEMU_IF

}  // namespace sycl::ext::oneapi::experimental
