#pragma once

#include <string>
#include <sycl/backend_types.hpp>
#include <sycl/info/info_desc.hpp>

namespace sycl::detail {

// The descriptors that DPC++ gives a backend: the first two are OpenCL's, and the last is Level
// Zero's. They throw errc::backend_mismatch for any other.
std::string BackendInfo(info::platform::version, backend kind);
std::string BackendInfo(info::device::version, backend kind);
std::string BackendInfo(info::device::backend_version, backend kind);

template <class Derived>
class HasBackendInfo {
 public:
  template <class Param>
  typename Param::return_type get_backend_info() const {
    return BackendInfo(Param(), static_cast<const Derived&>(*this).get_backend());
  }
};

}  // namespace sycl::detail
