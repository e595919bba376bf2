// The ranges that reserve_virtual_mem gave. Kernels may use them, unchecked. Thread-safe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "emulator/checks/program/address_range.h"

namespace syclemu::emulator::checks {

void AddReservation(uintptr_t address, size_t bytes);
void RemoveReservation(uintptr_t address);
std::optional<AddressRange> FindReservation(uintptr_t address);

}  // namespace syclemu::emulator::checks
