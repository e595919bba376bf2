// sycl_ext_oneapi_address_cast: from a generic pointer to a multi_ptr of one address space.
#pragma once

#include <sycl/multi_ptr.hpp>

namespace sycl::ext::oneapi::experimental {

// The address must be in that space.
template <access::address_space Space, class T, access::decorated IsDecorated>
multi_ptr<T, Space, IsDecorated> static_address_cast(generic_ptr<T, IsDecorated> pointer) {
  return multi_ptr<T, Space, IsDecorated>(pointer.get());
}
template <access::address_space Space, class T>
multi_ptr<T, Space, access::decorated::no> static_address_cast(T* pointer) {
  return multi_ptr<T, Space, access::decorated::no>(pointer);
}

// Null where address_space_cast gives null.
template <access::address_space Space, class T, access::decorated IsDecorated>
multi_ptr<T, Space, IsDecorated> dynamic_address_cast(generic_ptr<T, IsDecorated> pointer) {
  return address_space_cast<Space, IsDecorated>(pointer.get());
}
template <access::address_space Space, class T>
multi_ptr<T, Space, access::decorated::no> dynamic_address_cast(T* pointer) {
  return address_space_cast<Space, access::decorated::no>(pointer);
}

}  // namespace sycl::ext::oneapi::experimental
