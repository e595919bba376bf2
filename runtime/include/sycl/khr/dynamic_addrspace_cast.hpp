// sycl_khr_dynamic_addrspace_cast.
#pragma once

#include <sycl/ext/oneapi/experimental/address_cast.hpp>

namespace sycl::khr {

template <access::address_space Space, class Pointer>
auto dynamic_addrspace_cast(Pointer pointer) {
  return ext::oneapi::experimental::dynamic_address_cast<Space>(pointer);
}

}  // namespace sycl::khr
