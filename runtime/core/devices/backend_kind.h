// Which backend a program is told that it has. SYCLEMU_BACKEND can make that differ from the truth,
// which Platform::kind always holds.
#pragma once

#include <sycl/backend_types.hpp>
#include <sycl/context.hpp>
#include <sycl/device.hpp>
#include <sycl/platform.hpp>
#include <variant>

namespace syclemu::runtime {

sycl::backend Presented(sycl::backend kind);

// As CheckBackend, and throws errc::feature_not_supported if the emulator only poses as
// `presented`.
void CheckHasNativeHandles(sycl::backend expected, sycl::backend presented);

// What can have a handle while the emulator poses as Level Zero.
using HandleOwner = std::variant<sycl::platform, sycl::device, sycl::context>;
using HandleSource = void* (*)(const HandleOwner&);

// The stand-in for Level Zero's loader calls this as it loads. No other library could use its
// handles.
void SetPosedHandleSource(HandleSource source);

// Gives the stand-in's handle if that applies. Otherwise checks as above, and gives `native`.
void* PresentedHandle(sycl::backend expected, const HandleOwner& owner, void* native);

}  // namespace syclemu::runtime
