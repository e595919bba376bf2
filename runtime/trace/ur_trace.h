// SYCL_UR_TRACE: prints what backends receive, under the names of DPC++'s Unified Runtime.
//
// The value is a mask: 1 prints device selections, 2 prints calls, and -1 prints both. Lines go to
// standard output and are flushed at once. A malformed value makes these throw backend::Error.
#pragma once

#include <memory>
#include <string>

#include "runtime/backend/backend.h"

namespace syclemu::trace {

// Gives `backend` itself unless calls are traced.
std::unique_ptr<backend::Backend> Traced(std::unique_ptr<backend::Backend> backend);

void DeviceSelected(int score, const std::string& platform, const std::string& device);

}  // namespace syclemu::trace
