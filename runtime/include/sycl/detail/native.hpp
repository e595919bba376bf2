// The backends' own handles behind SYCL's objects. Each throws errc::backend_mismatch unless the
// object belongs to `expected`.
#pragma once

#include <sycl/backend_types.hpp>
#include <sycl/detail/handle.hpp>

namespace sycl::detail {

void* NativeHandle(backend expected, const platform& object);
void* NativeHandle(backend expected, const device& object);
void* NativeHandle(backend expected, const context& object);
void* NativeHandle(backend expected, const queue& object);
void* NativeHandle(backend expected, const event& object);

}  // namespace sycl::detail
