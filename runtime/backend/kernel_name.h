#pragma once

#include <string>

#include "runtime/backend/kernel.h"

namespace syclemu::backend {

// The kernel's name as its author wrote it, for messages.
std::string KernelName(const Kernel& kernel);

}  // namespace syclemu::backend
