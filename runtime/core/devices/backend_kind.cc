#include "runtime/core/devices/backend_kind.h"

#include <atomic>
#include <sycl/exception.hpp>

#include "runtime/core/devices/platforms.h"
#include "runtime/settings/settings.h"

namespace syclemu::runtime {
namespace {

std::atomic<HandleSource> posed_handle_source = nullptr;

}  // namespace

sycl::backend Presented(sycl::backend kind) {
  return ProcessSettings().poses_as_level_zero ? sycl::backend::ext_oneapi_level_zero : kind;
}

void CheckHasNativeHandles(sycl::backend expected, sycl::backend presented) {
  CheckBackend(expected, presented);
  if (!ProcessSettings().poses_as_level_zero) return;
  throw sycl::exception(
      sycl::errc::feature_not_supported,
      "an emulated device has no native Level Zero handles, except those of a "
      "platform, device or context in a program that links the stand-in for "
      "ze_loader (docs/oneapi.md); turn off the program's direct use of Level Zero, "
      "or set SYCLEMU_BACKEND=emulator so that it sees another backend");
}

void SetPosedHandleSource(HandleSource source) { posed_handle_source = source; }

void* PresentedHandle(sycl::backend expected, const HandleOwner& owner, void* native) {
  const sycl::backend presented =
      std::visit([](const auto& object) { return object.get_backend(); }, owner);
  const HandleSource source = posed_handle_source;
  if (source != nullptr && ProcessSettings().poses_as_level_zero && expected == presented) {
    return source(owner);
  }
  CheckHasNativeHandles(expected, presented);
  return native;
}

}  // namespace syclemu::runtime
