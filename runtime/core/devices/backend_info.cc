#include <algorithm>
#include <string>
#include <sycl/detail/backend_info.hpp>

#include "runtime/core/devices/backend_kind.h"
#include "runtime/core/devices/platforms.h"

namespace sycl::detail {
namespace {

std::string VersionOf(backend expected, backend actual) {
  runtime::CheckBackend(expected, actual);
  const auto presented = [](const runtime::Platform& each) {
    return runtime::Presented(each.kind);
  };
  return std::ranges::find(runtime::Platforms(), actual, presented)->backend->version();
}

}  // namespace

std::string BackendInfo(info::platform::version /*descriptor*/, backend kind) {
  return VersionOf(backend::opencl, kind);
}

std::string BackendInfo(info::device::version /*descriptor*/, backend kind) {
  return VersionOf(backend::opencl, kind);
}

std::string BackendInfo(info::device::backend_version /*descriptor*/, backend kind) {
  return VersionOf(backend::ext_oneapi_level_zero, kind);
}

}  // namespace sycl::detail
