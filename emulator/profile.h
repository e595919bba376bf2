// The devices that can be emulated.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/backend/device_description.h"

namespace syclemu::emulator {

std::span<const std::string_view> BuiltInProfileNames();
std::optional<backend::DeviceDescription> BuiltInProfile(std::string_view name);

// Takes the name of a built-in profile, or the path of a file of them. Throws backend::Error.
std::vector<backend::DeviceDescription> LoadProfiles(const std::string& name);

// Gives the device an address and a UUID that tell it from those in other slots.
void PlaceInSlot(size_t slot, backend::DeviceDescription& device);

}  // namespace syclemu::emulator
