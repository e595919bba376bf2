// The emulated backend: Intel GPUs whose kernels run as host code.
#pragma once

#include <memory>

#include "runtime/backend/backend.h"
#include "runtime/settings/settings.h"

namespace syclemu::emulator {

// Uses the process's settings. Throws backend::Error if they, or a profile, are malformed.
std::unique_ptr<backend::Backend> Open();

// The backend must live until the process ends.
std::unique_ptr<backend::Backend> OpenWith(const Settings& settings);

}  // namespace syclemu::emulator
