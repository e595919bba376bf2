// The devices that can be emulated.
#pragma once

#include <cstddef>
#include <string>

#include "runtime/backend/device_description.h"

namespace syclemu::emulator {

// Takes the name of a built-in profile. Throws backend::Error.
backend::DeviceDescription LoadProfile(const std::string& name);

// Gives the device an address and a UUID that tell it from those in other slots.
void PlaceInSlot(size_t slot, backend::DeviceDescription& device);

}  // namespace syclemu::emulator
