#pragma once

#include <sycl/handler.hpp>

#include "runtime/backend/library_call.h"

namespace sycl::detail {

// Makes the call the group's action. The group's accessors must have target::device.
void AddLibraryCall(handler& cgh, syclemu::backend::LibraryCall call);

}  // namespace sycl::detail
