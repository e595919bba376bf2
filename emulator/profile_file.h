// Device profiles as JSON. docs/settings.md describes the format.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/backend/device_description.h"

namespace syclemu::emulator {

// Gives an object for one device, and an array for any other number.
std::string ProfilesToJson(std::span<const backend::DeviceDescription> devices);

// Throws backend::Error, naming `file`, the key and what is allowed.
std::vector<backend::DeviceDescription> ProfilesFromJson(std::string_view text,
                                                         const std::string& file);

// Each key of the format with the device's value, for people to read.
std::vector<std::pair<std::string, std::string>> ProfileRows(
    const backend::DeviceDescription& device);

}  // namespace syclemu::emulator
