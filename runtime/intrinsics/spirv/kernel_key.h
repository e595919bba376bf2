// How the host pass of --level-zero finds what the device pass made of a kernel.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/intrinsics/spirv/embedded.h"

namespace syclemu::intrinsics::spirv {

#if defined(SYCLEMU_LEVEL_ZERO) || defined(__SYCL_DEVICE_ONLY__)

template <class Name, class Body, class Attributes>
struct KernelName;

// The same in both passes, and different for each kernel of a translation unit. This is FNV-1a.
template <class Name, class Body, class Attributes>
constexpr uint64_t KernelKey() {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char* c = __builtin_sycl_unique_stable_name(KernelName<Name, Body, Attributes>);
       *c != '\0'; ++c) {
    hash = (hash ^ static_cast<unsigned char>(*c)) * 0x100000001b3;
  }
  return hash;
}

template <class Name, class Body, class Attributes>
struct DeviceForm : Embedded<KernelKey<Name, Body, Attributes>()> {
  static_assert(DeviceForm::kClosureSize == sizeof(Body) || DeviceForm::kClosureSize == 0,
                "this kernel's closure has one size on the device and another on the host: what it "
                "captures must not depend on __SYCL_DEVICE_ONLY__, and cannot hold a long double");
};

#else

template <class Name, class Body, class Attributes>
using DeviceForm = NoDeviceForm;

#endif

}  // namespace syclemu::intrinsics::spirv
