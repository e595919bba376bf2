#pragma once

#include <iosfwd>

#define SYCL_BACKEND_EXT_SYCLEMU_EMULATOR 1

namespace sycl {

// No device has any backend but Level Zero or the emulator. Programs compare with the others.
enum class backend : char {
  opencl = 1,
  ext_oneapi_level_zero,
  ext_oneapi_cuda,
  all,
  ext_oneapi_hip,
  ext_oneapi_native_cpu,
  ext_syclemu_emulator,
};

std::ostream& operator<<(std::ostream& out, backend kind);

template <backend Backend>
class backend_traits;

template <backend Backend, class SyclType>
using backend_input_t = typename backend_traits<Backend>::template input_type<SyclType>;

template <backend Backend, class SyclType>
using backend_return_t = typename backend_traits<Backend>::template return_type<SyclType>;

}  // namespace sycl
