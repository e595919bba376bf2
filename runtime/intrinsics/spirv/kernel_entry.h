// The SPIR-V form of runtime/intrinsics/kernel_entry.h. Include that header, not this one.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/backend/kernel.h"
#include "runtime/intrinsics/kernel_entry.h"
#include "runtime/intrinsics/spirv/builtins.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::intrinsics {
namespace spirv {

using Failure = SYCLEMU_GLOBAL backend::KernelFailure*;
using Places = const SYCLEMU_GLOBAL backend::DeviceGlobalPlace*;

template <class Name, class Body, class Attributes>
SYCLEMU_INLINE void Announce(SYCLEMU_LOCAL char* local_memory, Failure failure, Places places) {
  constexpr uint32_t kSubGroupSize = WithDefaults(Attributes::Get()).sub_group_size;
  constexpr bool kExplicitSimd = Attributes::Get().explicit_simd;
  __syclemu_kernel(kSubGroupSize, local_memory, failure, places, kExplicitSimd);
}

template <class Name, class Body, class Attributes>
[[clang::sycl_kernel_entry_point(KernelName<Name, Body, Attributes>)]] void RunFlat(Body body,
                                                                                    Failure failure,
                                                                                    Places places) {
  Announce<Name, Body, Attributes>(nullptr, failure, places);
  if (body.Contains(GlobalId(0), GlobalId(1), GlobalId(2))) {
    body(GlobalId(0), GlobalId(1), GlobalId(2));
  }
}

template <class Name, class Body, class Attributes>
[[clang::sycl_kernel_entry_point(KernelName<Name, Body, Attributes>)]] void RunGrouped(
    Body body, SYCLEMU_LOCAL char* local_memory, Failure failure, Places places) {
  Announce<Name, Body, Attributes>(local_memory, failure, places);
  body();
}

// Only the entry points are emitted in this pass. The host code that names them is merely parsed.
const backend::Kernel& HostKernel();

}  // namespace spirv

template <class Name, class Body, class Attributes>
const backend::Kernel& FlatKernel() {
  static_cast<void>(&spirv::RunFlat<Name, Body, Attributes>);
  return spirv::HostKernel();
}

template <class Name, class Body, class Attributes>
const backend::Kernel& GroupedKernel() {
  static_cast<void>(&spirv::RunGrouped<Name, Body, Attributes>);
  return spirv::HostKernel();
}

}  // namespace syclemu::intrinsics
