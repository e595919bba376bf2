// Between SYCL's objects and a backend's own. Only Level Zero has native objects.
#pragma once

#include <sycl/backend_types.hpp>
#include <sycl/detail/native.hpp>
#include <sycl/device.hpp>
#include <sycl/exception.hpp>
#include <sycl/ext/oneapi/backend/level_zero.hpp>
#include <sycl/platform.hpp>
#include <vector>

namespace sycl {

// Throws errc::backend_mismatch when `object` belongs to another backend.
template <backend Backend, class SyclType>
backend_return_t<Backend, SyclType> get_native(const SyclType& object) {
  return backend_traits<Backend>::template FromHandle<SyclType>(
      detail::NativeHandle(Backend, object));
}

namespace detail {

template <class SyclType>
SyclType FindNative(backend kind, const std::vector<SyclType>& candidates, const void* handle) {
  for (const SyclType& candidate : candidates) {
    if (candidate.get_backend() == kind && NativeHandle(kind, candidate) == handle)
      return candidate;
  }
  throw exception(make_error_code(errc::invalid),
                  "the native handle belongs to nothing that ONEAPI_DEVICE_SELECTOR selects");
}

}  // namespace detail

template <backend Backend>
platform make_platform(const backend_input_t<Backend, platform>& handle) {
  return detail::FindNative(Backend, platform::get_platforms(), handle);
}

template <backend Backend>
device make_device(const backend_input_t<Backend, device>& handle) {
  return detail::FindNative(Backend, device::get_devices(), handle);
}

}  // namespace sycl
