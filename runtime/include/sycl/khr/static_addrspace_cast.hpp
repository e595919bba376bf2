// sycl_khr_static_addrspace_cast.
#pragma once

#include <sycl/ext/oneapi/experimental/address_cast.hpp>

namespace sycl::khr {

template <access::address_space Space, class Pointer>
auto static_addrspace_cast(Pointer pointer) {
  return ext::oneapi::experimental::static_address_cast<Space>(pointer);
}

}  // namespace sycl::khr
