// What syclemu-c++ --level-zero specialises for each kernel, in a header that it generates.
// That comes before the user's source, so this includes nothing of the standard library.
#pragma once

#include "runtime/backend/device_image.h"

namespace syclemu::intrinsics::spirv {

struct NoDeviceForm {
  static constexpr unsigned long kClosureSize = 0;
  static constexpr const backend::DeviceImage* kImage = nullptr;
  static constexpr const char* kEntryPoint = nullptr;
};

// Keys repeat between translation units, so each has its own. Where the linker merges a kernel that
// several units launch, any unit's image serves.
namespace {  // NOLINT(google-build-namespaces, misc-anonymous-namespace-in-header)

template <unsigned long long Key>
struct Embedded : NoDeviceForm {};

}  // namespace
}  // namespace syclemu::intrinsics::spirv
