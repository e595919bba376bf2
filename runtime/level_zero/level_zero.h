// The hardware backend: Intel GPUs through Level Zero.
#pragma once

#include <memory>

#include "runtime/backend/backend.h"

namespace syclemu::level_zero {

// Offers the GPUs of the first driver that has any. Throws backend::Error, naming the cause, when
// there is no loader, no driver or no GPU.
std::unique_ptr<backend::Backend> Open();

}  // namespace syclemu::level_zero
