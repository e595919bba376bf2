#pragma once

#include <memory>
#include <sycl/usm/usm_enums.hpp>

#include "runtime/backend/backend.h"
#include "runtime/core/devices/platforms.h"

namespace syclemu::runtime {

// Memory from a backend. When the last owner lets go, it is freed as soon as all work submitted
// until then is complete, so no command ever writes to memory that was reused.
using DeviceMemory = std::shared_ptr<void>;

backend::MemoryKind ToBackend(sycl::usm::alloc kind);

// Raises the alignment to kAllocationAlignment. Throws errc::memory_allocation, with the request
// and the limit; `purpose` names the memory there.
DeviceMemory Allocate(const Device& device, backend::Allocation request, const char* purpose);

// Ordinary host memory, aligned to kMinAlignment, refused in the same way, and freed at once.
std::shared_ptr<void> AllocateHost(size_t bytes, size_t alignment, const char* purpose);

}  // namespace syclemu::runtime
