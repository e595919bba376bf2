// Judges kernels and launches against a device's description.
#pragma once

#include <cstddef>
#include <string>

#include "runtime/backend/command.h"
#include "runtime/core/devices/platforms.h"

namespace syclemu::runtime {

// Why the device cannot meet the kernel's attributes. Empty if it can.
std::string Incompatibility(const backend::Kernel& kernel, const Device& device);

size_t MaxWorkGroupSize(const backend::Kernel& kernel, const Device& device);

// Throws the exception that SYCL specifies, with the request and the limit.
void CheckLaunch(const backend::Launch& launch, const Device& device);

}  // namespace syclemu::runtime
