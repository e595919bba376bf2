// How a kernel's attributes reach the library: syclemu-c++ gives the kernel object a member
// `AttributeList<...> syclemu_attributes(ARGS) const` beside the call operator that takes ARGS.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "runtime/backend/kernel.h"

#define SYCL_ESIMD_KERNEL

namespace sycl::detail {

template <uint32_t Size>
struct RequiredSubGroupSize {
  static constexpr void Apply(syclemu::backend::KernelAttributes& to) { to.sub_group_size = Size; }
};

template <size_t... Sizes>
struct RequiredWorkGroupSize {
  static constexpr void Apply(syclemu::backend::KernelAttributes& to) {
    int axis = to.work_group_dimensions = sizeof...(Sizes);
    ((to.work_group_size[--axis] = Sizes), ...);
  }
};

template <auto... Aspects>
struct DeviceHas {
  static constexpr void Apply(syclemu::backend::KernelAttributes& to) {
    to.aspects |= (uint64_t{0} | ... | (uint64_t{1} << static_cast<int>(Aspects)));
  }
};

struct ExplicitSimd {
  static constexpr void Apply(syclemu::backend::KernelAttributes& to) { to.explicit_simd = true; }
};

// A list is itself an attribute, so lists nest.
template <class... Attributes>
struct AttributeList {
  static constexpr void Apply([[maybe_unused]] syclemu::backend::KernelAttributes& to) {
    (Attributes::Apply(to), ...);
  }
  static constexpr syclemu::backend::KernelAttributes Get() {
    syclemu::backend::KernelAttributes all;
    Apply(all);
    return all;
  }
};

template <class Kernel, class... Args>
auto FindAttributes(int)
    -> decltype(std::declval<const Kernel&>().syclemu_attributes(std::declval<Args>()...));
template <class Kernel, class... Args>
AttributeList<> FindAttributes(...);

// The attributes of the call operator of Kernel that takes Args.
template <class Kernel, class... Args>
using AttributesOf = decltype(FindAttributes<Kernel, Args...>(0));

}  // namespace sycl::detail
